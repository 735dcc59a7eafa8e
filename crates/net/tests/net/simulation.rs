//! Seeded matches on a bad network.

use stackwell_net::Profile;

use crate::rig::{BRAWL, Rig, millis, profile};

/// Each way between the players takes 150 ms, give or take 40. Now and then a line stalls for up to 0.9 s,
/// a line breaks for up to 2 s, or a machine freezes for up to 1 s.
fn play(seed: u64, players: usize, games: &[Profile]) -> u32 {
    let mut random = fastrand::Rng::with_seed(seed);
    let game = |_| games[random.usize(..games.len())].clone().for_score(seed.is_multiple_of(5));
    let mut rig = Rig::seated(seed, (0..players).map(game).collect::<Vec<_>>());
    let mut cut_until = vec![rig.now; players];
    rig.mash();
    rig.begin();
    rig.finish_with(1, |rig| {
        for (member, cut_until) in rig.members.iter_mut().zip(&mut cut_until) {
            let mut delay = random.u64(55..=95);
            match random.u32(..4000) {
                0..4 => delay += random.u64(..900),
                4..6 => member.asleep_until = rig.now + millis(random.u64(..1000)),
                6 => *cut_until = rig.now + millis(random.u64(..2000)),
                _ => {}
            }
            member.line.set_delay(millis(delay));
            member.line.set_cut(rig.now < *cut_until);
        }
    });
    rig.assert_all_agree(0..players, &format!("seed {seed}, {players} players"))
}

fn simulate(matches: u64, players: usize) {
    let slow_brawl = format!("timing.frame_rate = 50\n{BRAWL}");
    let games =
        ["modern", "nes", "tgm1", "lj65-center", BRAWL, BRAWL, &slow_brawl].map(|it| profile("Sim", it));
    let half = |first| (first..matches).step_by(2).map(|seed| play(seed, players, &games)).sum::<u32>();
    let rows = std::thread::scope(|scope| {
        let odd = scope.spawn(|| half(1));
        half(0) + odd.join().unwrap()
    });
    assert!(u64::from(rows) > matches, "only {rows} rows of garbage were sent, which proves little");
}

#[test]
fn matches_on_a_bad_network_end_with_equal_hashes() {
    simulate(30, 2);
}

#[test]
fn matches_of_three_to_eight_on_a_bad_network_end_with_equal_hashes() {
    (3..=8).for_each(|players| simulate(4, players));
}

#[test]
#[ignore = "it takes most of a minute"]
fn a_thousand_matches_on_a_bad_network_end_with_equal_hashes() {
    simulate(1000, 2);
}
