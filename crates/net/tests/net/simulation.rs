//! Seeded matches of two to eight on a bad network, with leavers, reloads and dying relays.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use stackwell_engine::{PlayerId, Side, Targeting, Team};
use stackwell_net::{Conclusion, Profile};

use crate::rig::{BRAWL, Rig, millis, profile};

/// What goes wrong in a match, beyond its lines.
#[derive(Clone, Copy, PartialEq)]
enum Weather {
    /// Nothing, so everybody must have the result.
    Fair,
    /// Members give up, leave, vanish and reload.
    Leavers,
    /// So they do, and relays restart, stop for good, or each get some of the members.
    Storm,
}

#[derive(Default, Debug)]
struct Totals {
    /// The seeds of the matches that broke an assertion.
    failed: Vec<u64>,
    rows: u32,
    /// Matches in which somebody has a result, and in which a forfeit is part of it.
    results: u32,
    forfeits: u32,
    /// Matches in which some have a result and others cannot know, and in which nobody can.
    partly_known: u32,
    unknown: u32,
}

fn set_up(seed: u64, games: &[Profile], random: &mut fastrand::Rng) -> Rig {
    let players = 2 + seed as usize % 7;
    // Half the wells are small, which keeps the garbage flying and the matches short.
    let game = |random: &mut fastrand::Rng| {
        let kinds = if random.bool() { 2 } else { games.len() };
        games[random.usize(..kinds)].clone()
    };
    let people = if random.bool() { players } else { random.usize(2..=players) };
    let mut rig = Rig::seated(seed, (0..people).map(|_| game(random)).collect::<Vec<_>>());
    for _ in people..players {
        rig.members[random.usize(..people)].room.add_cpu(game(random), "random");
    }
    rig.watch();
    if random.u32(..4) == 0 {
        for seat in PlayerId::all(players) {
            let side =
                Side { team: Some(Team::ALL[seat.index() % 2]), attack: random.u16(50..200), points: 0 };
            rig.members[0].room.set_side(seat, side);
        }
    }
    rig.agree(|settings| {
        settings.for_score = seed.is_multiple_of(5);
        settings.terms.targeting = Targeting::ALL[random.usize(..Targeting::ALL.len())];
        (settings.terms.badges, settings.terms.defence) = (random.bool(), random.bool());
        settings.terms.pressure = Some(10);
    });
    rig
}

/// Each way between two members takes 150 ms, give or take 40. Now and then a line stalls for up to 0.9 s,
/// a line breaks for up to 2 s, or a machine freezes for up to 1 s.
fn play(seed: u64, games: &[Profile], totals: &mut Totals) {
    let random = &mut fastrand::Rng::with_seed(seed);
    let weather = [Weather::Fair, Weather::Leavers, Weather::Storm][seed as usize % 3];
    let mut rig = set_up(seed, games, random);
    let mut cut_until = vec![rig.now; rig.members.len()];
    rig.mash();
    rig.begin();
    rig.run(millis(100));
    let (began, when) = (rig.now, format!("seed {seed}"));
    // A member who reloads after the end has no round, and one that never gets in again has no news.
    let is_busy =
        |rig: &Rig| rig.members.iter().filter_map(|it| it.room.round()).any(|it| it.conclusion().is_none());
    while is_busy(&rig) {
        assert!(rig.now < began + Duration::from_secs(1200), "the round never ends: {when}");
        let count = rig.members.len() as u32;
        for (member, cut_until) in rig.members.iter_mut().zip(&mut cut_until) {
            let mut delay = random.u64(55..=95);
            match random.u32(..4000) {
                0..4 => delay += random.u64(..900),
                4..6 => member.asleep_until = rig.now + millis(random.u64(..1000)),
                6 => *cut_until = (*cut_until).max(rig.now + millis(random.u64(..2000))),
                _ => {}
            }
            let has_ended = member.room.round().is_some_and(|round| round.conclusion().is_some());
            match random.u32(..3000 * count) {
                _ if weather == Weather::Fair || has_ended => {}
                0 => member.room.resign(),
                1 => member.room.leave(),
                2 => *cut_until = Duration::MAX,
                3 | 4 => member.reload(random.u64(..)),
                _ => {}
            }
            member.line.set_delay(millis(delay));
            member.line.set_cut(rig.now < *cut_until);
        }
        // A relay is likelier to fail just as the match is decided, which is when it could do most harm.
        let is_ending =
            rig.members.iter().filter_map(|it| it.room.round()).any(|it| it.confirmed().is_over());
        match random.u32(..if is_ending { 100 } else { 3000 }) {
            _ if weather != Weather::Storm => {}
            0 | 1 => [&rig.network, &rig.spare].iter().for_each(|relay| relay.restart()),
            2 => cut_until.fill(Duration::MAX),
            3 | 4 => {
                for (member, cut_until) in rig.members.iter().zip(&mut cut_until).filter(|_| random.bool()) {
                    member.line.reroute(if seed.is_multiple_of(2) == is_ending {
                        &rig.network
                    } else {
                        &rig.spare
                    });
                    *cut_until = (*cut_until).max(rig.now + millis(50));
                }
            }
            _ => {}
        }
        rig.step();
    }
    if weather == Weather::Fair {
        rig.assert_all_agree(0..rig.members.len(), &when);
    }
    let Some(rows) = rig.assert_one_result_at_most(&when) else { return totals.unknown += 1 };
    let rounds = || rig.members.iter().filter_map(|member| member.room.round());
    totals.rows += rows;
    totals.results += 1;
    totals.forfeits +=
        u32::from(rounds().any(|round| round.players().any(|it| round.departure(it).is_some())));
    totals.partly_known += u32::from(rounds().any(|round| round.conclusion() == Some(Conclusion::Unknown)));
}

fn simulate(matches: u32) {
    let slow_brawl = format!("timing.frame_rate = 50\n{BRAWL}");
    let games = [BRAWL, &slow_brawl].into_iter().chain(stackwell_rules::presets().map(|it| -> &str { it }));
    let games: Vec<_> = games.map(|game| profile("Sim", game)).collect();
    let half = |first: u64| {
        let mut totals = Totals::default();
        (first..matches.into()).step_by(2).for_each(|seed| {
            let played = catch_unwind(AssertUnwindSafe(|| play(seed, &games, &mut totals)));
            totals.failed.extend(played.is_err().then_some(seed));
        });
        totals
    };
    let halves = std::thread::scope(|scope| {
        let odd = scope.spawn(|| half(1));
        [half(0), odd.join().unwrap()]
    });
    println!("{halves:?}");
    assert!(halves.iter().all(|half| half.failed.is_empty()), "{halves:?}");
    let total = |figure: fn(&Totals) -> u32| halves.iter().map(figure).sum::<u32>();
    let is_varied = total(|it| it.rows) > matches
        && total(|it| it.results) > matches / 2
        && [total(|it| it.forfeits), total(|it| it.partly_known), total(|it| it.unknown)]
            .iter()
            .all(|&it| it > matches / 50);
    assert!(is_varied, "these matches prove little: {halves:?}");
}

#[test]
fn matches_on_a_bad_network_agree_on_every_hash_and_never_on_two_winners() {
    simulate(42);
}

#[test]
#[ignore = "it takes a minute or two"]
fn a_thousand_matches_on_a_bad_network_agree_on_every_hash_and_never_on_two_winners() {
    simulate(1000);
}
