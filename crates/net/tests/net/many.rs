//! Rounds of three to eight players.

use stackwell_engine::{PlayerId, Side, Team, Verdict};
use stackwell_net::{Cause, Conclusion, PATIENCE, Stage};

use crate::rig::{ANN, BRAWL, Rig, millis, profile, won_by};

/// Players on lines of different speeds, and then a spectator.
fn room(players: usize, rules: &str) -> Rig {
    let mut rig = Rig::seated(players as u64, vec![profile("Ann", rules); players]);
    rig.watch();
    rig.members.iter().zip(0..).for_each(|(member, index)| member.line.set_delay(millis(index * 37 % 90)));
    rig
}

fn idling(players: usize) -> Rig {
    let mut rig = room(players, "modern");
    rig.begin();
    rig.run(millis(3500));
    rig
}

/// The ticks that a member confirms while `run` runs.
fn ticks_during(rig: &mut Rig, member: usize, run: impl FnOnce(&mut Rig)) -> u32 {
    let before = rig.members[member].round().confirmed().tick();
    run(rig);
    rig.members[member].round().confirmed().tick().since(before)
}

#[test]
fn everyone_is_placed_and_the_winner_counted_on_every_screen() {
    for players in 3..=8 {
        let mut rig = room(players, BRAWL);
        rig.mash();
        rig.begin();
        rig.finish(1);
        assert!(rig.assert_all_agree(0..=players, &format!("{players} players")) > 0);
        let round = rig.members[0].round();
        assert_eq!(round.confirmed().placings().iter().flatten().count(), players);
        let wins: Vec<_> =
            round.players().map(|it| u32::from(round.verdict() == Some(Verdict::Winner(it)))).collect();
        assert!(rig.members.iter().all(|member| member.wins() == wins));
        rig.members.iter().for_each(|member| member.assert_heard_everything());
    }
}

#[test]
fn a_team_of_people_and_cpus_wins_together() {
    let mut rig = room(2, BRAWL);
    // The spectator's machine plays too.
    for owner in [0, 1, 1, 2] {
        rig.members[owner].room.add_cpu(profile("CPU", BRAWL), "novice");
        rig.run(millis(400));
    }
    for seat in PlayerId::all(6) {
        rig.members[0].room.set_side(seat, Side { team: Some(Team::Red), ..Side::default() });
    }
    rig.run(millis(400));
    rig.begin();
    rig.run(millis(400));
    assert!(rig.members.iter().all(|it| it.room.round().is_none() && it.room.obstacle().is_some()));
    for seat in PlayerId::all(3) {
        rig.members[0].room.set_side(seat, Side { team: Some(Team::Blue), ..Side::default() });
    }
    rig.run(millis(400));
    rig.mash();
    rig.begin();
    rig.finish(1);
    rig.assert_all_agree(0..3, "teams");
    let round = rig.members[1].round();
    assert_eq!(
        round.players().map(|it| round.is_ours(it)).collect::<Vec<_>>(),
        [false, true, false, true, true, false]
    );
    assert_eq!([ANN, PlayerId::new(5)].map(|it| round.cpu(it)), [None, Some("novice")]);
    let Some(Verdict::Team(team)) = round.verdict() else { panic!("{:?}", round.verdict()) };
    assert_eq!(
        rig.members[2].wins(),
        if team == Team::Blue { [1, 1, 1, 0, 0, 0] } else { [0, 0, 0, 1, 1, 1] }
    );
}

#[test]
fn the_others_play_on_when_players_resign_or_leave() {
    for players in [4, 8] {
        let mut rig = idling(players);
        rig.members[0].room.leave();
        rig.run(millis(1000));
        rig.members[2].room.resign();
        rig.run(millis(1000));
        assert_eq!(rig.members[2].round().stage(), Stage::Playing);
        rig.mash();
        rig.finish(1);
        rig.assert_all_agree(1..=players, &format!("{players} players"));
        let round = rig.members[players].round();
        let placings = round.confirmed().placings();
        assert_eq!([placings[0], placings[2]], [players, players - 1].map(|place| Some(place as u8)));
        assert_eq!(
            [0, 1, 2].map(|it| round.departure(PlayerId::new(it))),
            [Some(Cause::Left), None, Some(Cause::Resigned)]
        );
        assert_eq!(rig.members[0].notes.conclusions, [Conclusion::Unknown]);
    }
}

#[test]
fn the_last_player_left_wins() {
    let mut rig = idling(3);
    rig.members[0].room.resign();
    rig.members[2].room.leave();
    rig.finish(1);
    rig.assert_all_agree([0, 1, 3], "two of three gave up");
    assert_eq!(rig.members[1].notes.conclusions, [won_by(PlayerId::new(1))]);
}

#[test]
fn a_player_who_is_out_may_leave_or_vanish_without_harm() {
    for (for_score, vanishes) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut rig = room(3, "modern");
        rig.agree(|settings| settings.for_score = for_score);
        rig.members[0].notes.fingers = Some(fastrand::Rng::with_seed(1));
        rig.begin();
        rig.run(millis(500));
        while rig.members[1].round().confirmed().is_playing(ANN) {
            rig.step();
        }
        if vanishes {
            rig.members[0].line.set_cut(true)
        } else {
            rig.members[0].room.leave()
        }
        assert!(ticks_during(&mut rig, 1, |rig| rig.run(millis(2000))) > 110);
        rig.network.restart();
        rig.mash();
        rig.finish(1);
        rig.assert_all_agree(1..4, "one was out");
        assert_eq!(rig.members[1].round().departure(ANN), None);
    }
}

#[test]
fn a_player_who_vanishes_stops_the_others_for_under_a_second_and_leaves_on_one_tick() {
    for gone in [0, 3] {
        let (mut rig, player) = (idling(4), PlayerId::new(gone));
        rig.members[gone].line.set_cut(true);
        let ticks = ticks_during(&mut rig, 1, |rig| rig.run(millis(5000)));
        assert!(ticks > 4 * 60, "{ticks}");
        assert!(rig.members[1].round().is_absent(player));
        rig.run(PATIENCE);
        rig.mash();
        rig.finish(1);
        rig.assert_all_agree((0..5).filter(|&it| it != gone), "one vanished");
        assert_eq!(rig.members[4].round().departure(player), Some(Cause::Disconnected));
        assert_eq!(rig.members[gone].notes.conclusions, [Conclusion::Unknown]);
    }
}

#[test]
fn a_slow_player_costs_the_others_little() {
    for is_the_line in [true, false] {
        let mut rig = idling(4);
        let ticks = ticks_during(&mut rig, 1, |rig| {
            for _ in 0..75 {
                match is_the_line {
                    true => rig.members[2].line.set_delay(millis(700)),
                    false => rig.members[2].asleep_until = rig.now + millis(380),
                }
                rig.run(millis(400));
            }
        });
        assert!(ticks > 30 * 60 * 85 / 100, "{ticks}");
    }
}

#[test]
fn a_player_who_was_cut_off_or_reloaded_plays_again() {
    for reloads in [false, true] {
        let (mut rig, player) = (idling(4), PlayerId::new(2));
        rig.members[2].line.set_cut(true);
        rig.run(millis(5000));
        rig.members[2].line.set_cut(false);
        if reloads {
            rig.members[2].reload(9);
        }
        rig.run(millis(3000));
        assert!(!rig.members[0].round().is_absent(player));
        rig.mash();
        rig.finish(1);
        rig.assert_all_agree(0..5, "one came back");
        assert_eq!(rig.members[0].round().departure(player), None);
        assert!(rig.members[0].record().iter().any(|held| held[player] != Default::default()));
    }
}

#[test]
fn lines_of_different_speeds_settle_at_the_full_pace() {
    let mut rig = idling(8);
    rig.run(millis(10_000));
    let ticks = ticks_during(&mut rig, 0, |rig| rig.run(millis(10_000)));
    assert!((590..=606).contains(&ticks), "{ticks}");
}
