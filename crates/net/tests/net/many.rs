//! Rounds of three to eight players.

use stackwell_engine::{PlayerId, Verdict};
use stackwell_net::{Cause, Conclusion, PATIENCE, Role};

use crate::rig::{BRAWL, Rig, millis, profile};

/// Players on lines of different speeds, and then a spectator.
fn room(players: usize, rules: &str) -> Rig {
    let mut rig = Rig::seated(players as u64, vec![profile("Ann", rules); players]);
    rig.join(Role::Spectator, profile("Cy", "nes"));
    rig.members.iter().zip(0..).for_each(|(member, index)| member.line.set_delay(millis(index * 37 % 90)));
    rig.run(millis(500));
    rig
}

fn idling(players: usize) -> Rig {
    let mut rig = room(players, "modern");
    rig.begin();
    rig.run(millis(3500));
    rig
}

#[test]
fn everyone_is_placed_and_the_winner_counted_on_every_screen() {
    for players in 3..=8 {
        let mut rig = room(players, BRAWL);
        rig.mash();
        rig.begin();
        rig.finish(1);
        rig.run(millis(500));
        assert!(rig.assert_all_agree(0..=players, &format!("{players} players")) > 0);
        let round = rig.members[0].round();
        assert_eq!(round.confirmed().placings().iter().flatten().count(), players);
        let wins: Vec<_> =
            round.players().map(|it| u32::from(round.verdict() == Some(Verdict::Winner(it)))).collect();
        assert!(rig.members.iter().all(|member| member.wins() == wins));
    }
}

#[test]
fn the_others_play_on_when_players_resign_or_leave() {
    for players in 4..=8 {
        let mut rig = idling(players);
        rig.members[0].room.leave();
        rig.run(millis(1000));
        rig.members[2].room.resign();
        rig.run(millis(1000));
        rig.mash();
        rig.finish(1);
        rig.assert_all_agree([1].into_iter().chain(3..=players), &format!("{players} players"));
        let placings = rig.members[players].round().confirmed().placings();
        assert_eq!([placings[0], placings[2]], [players, players - 1].map(|place| Some(place as u8)));
        assert_eq!(rig.members[2].round().verdict(), None);
    }
}

#[test]
fn the_last_player_left_wins() {
    let mut rig = idling(3);
    rig.members[0].room.resign();
    rig.members[2].room.leave();
    rig.finish(1);
    rig.assert_all_agree([1, 3], "two of three gave up");
    assert_eq!(rig.members[1].round().verdict(), Some(Verdict::Winner(PlayerId::new(1))));
}

#[test]
fn a_player_who_vanishes_is_blamed_by_all_and_nobody_wins() {
    for gone in 0..4 {
        let mut rig = idling(4);
        rig.members[gone].line.set_cut(true);
        rig.run(PATIENCE + millis(2000));
        for member in &rig.members {
            assert_eq!(
                member.notes.conclusions,
                [Conclusion::Forfeit(PlayerId::new(gone), Cause::Disconnected)]
            );
            assert_eq!(member.round().verdict(), None);
        }
    }
}

#[test]
fn one_player_who_thinks_again_calls_the_round_off_for_all() {
    let mut rig = room(5, "modern");
    rig.begin();
    while rig.members[0].room.round().is_none() {
        rig.step();
    }
    rig.members[3].room.set_ready(false);
    rig.run(millis(1000));
    assert!(rig.members.iter().all(|it| it.room.round().is_none() && it.notes.conclusions.is_empty()));
}

#[test]
fn lines_of_different_speeds_settle_at_the_full_pace() {
    let mut rig = idling(8);
    rig.run(millis(10_000));
    let before = rig.members[0].round().confirmed().tick();
    rig.run(millis(10_000));
    let ticks = rig.members[0].round().confirmed().tick().since(before);
    assert!((594..=606).contains(&ticks), "{ticks}");
}
