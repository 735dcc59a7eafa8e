//! Whatever dies when, no two members record different winners.

use std::time::Duration;

use stackwell_net::{Cause, Conclusion, Connection, Fault, PATIENCE, Stage};

use crate::rig::{ANN, BOB, BRAWL, Rig, millis, profile, won_by};

const UNKNOWN: Option<Conclusion> = Some(Conclusion::Unknown);

fn watched() -> Rig {
    let mut rig = Rig::idling();
    rig.watch();
    rig
}

#[test]
fn a_relay_that_stops_for_good_leaves_nobody_a_result() {
    let mut rig = watched();
    rig.network = Default::default();
    rig.run(PATIENCE + millis(100));
    assert_eq!(rig.conclusions(), [UNKNOWN; 3]);
    assert_eq!(rig.assert_one_result_at_most("no relay"), None);
}

#[test]
fn a_host_who_leaves_and_takes_the_relay_along_has_lost() {
    let mut rig = Rig::idling();
    rig.members[0].room.leave();
    rig.network.advance(rig.now);
    rig.network.restart();
    rig.network = Default::default();
    rig.run(millis(100));
    assert_eq!(rig.conclusions(), [UNKNOWN, Some(won_by(BOB))]);
}

#[test]
fn a_short_drop_and_a_restart_of_the_relay_are_ridden_out() {
    let mut rig = watched();
    rig.members[1].line.set_cut(true);
    rig.run(millis(10_000));
    assert!(matches!(rig.members[0].round().stage(), Stage::Waiting(_)));
    assert!(rig.members[0].round().awaited().eq([BOB]));
    assert_eq!(rig.members[1].room.connection(), &Connection::Reconnecting);
    assert_eq!([0, 1].map(|index| rig.members[index].room.ping()), [None; 2]);
    rig.members[1].line.set_cut(false);
    rig.run(millis(2000));
    rig.members.iter().for_each(|member| member.line.set_cut(true));
    rig.network.restart();
    rig.run(millis(14_000));
    // The spectator is back first.
    for index in [2, 1, 0] {
        rig.members[index].line.set_cut(false);
        rig.run(millis(100));
    }
    rig.run(millis(2000));
    assert!(rig.members.iter().all(|member| member.round().stage() == Stage::Playing));
    rig.mash();
    rig.finish(1);
    rig.assert_all_agree(0..3, "after a restart");
}

#[test]
fn a_lost_connection_loses_the_round_for_all_who_can_know() {
    let mut rig = watched();
    rig.members[0].line.set_cut(true);
    rig.run(PATIENCE + millis(1000));
    assert_eq!(rig.conclusions(), [UNKNOWN, Some(won_by(BOB)), Some(won_by(BOB))]);
    assert_eq!(rig.members[2].round().explain().unwrap(), "Ann's connection was lost.");
    assert_eq!(rig.members[0].room.connection(), &Connection::Closed(Some(Fault::ConnectionLost)));
    rig.assert_one_result_at_most("one line was cut");
}

#[test]
fn players_who_are_parted_between_two_relays_do_not_both_win() {
    for reloads in [false, true] {
        let mut rig = watched();
        rig.members[0].line.reroute(&rig.spare);
        rig.members[0].line.set_cut(true);
        rig.step();
        rig.members[0].line.set_cut(false);
        if reloads {
            rig.members[0].reload(1);
        }
        rig.run(PATIENCE + millis(2000));
        assert_eq!(rig.conclusions(), [UNKNOWN.filter(|_| !reloads), Some(won_by(BOB)), Some(won_by(BOB))]);
    }
}

#[test]
fn a_player_who_may_have_resumed_elsewhere_does_not_take_a_win_that_it_left_behind() {
    let move_to = |rig: &mut Rig, index: usize, to_spare| {
        let line = rig.members[index].line.clone();
        line.reroute(if to_spare { &rig.spare } else { &rig.network });
        line.set_cut(true);
        rig.step();
        line.set_cut(false);
    };
    let mut wins_of_bob = 0;
    for stay in (1200..3600).step_by(150) {
        let mut rig = watched();
        // Only the spectator hears Ann give Bob up, and then both go to another relay.
        rig.members[0].line.set_delay(millis(200));
        rig.members[1].asleep_until = Duration::MAX;
        rig.members[1].line.set_delay(millis(5000));
        while rig.members[0].round().stage() != Stage::Waiting(Duration::ZERO) {
            rig.step();
        }
        rig.run(millis(250));
        move_to(&mut rig, 0, true);
        move_to(&mut rig, 1, true);
        rig.members[1].asleep_until = rig.now;
        rig.members[1].line.set_delay(millis(20));
        rig.run(millis(stay));
        move_to(&mut rig, 0, false);
        rig.finish(1);
        rig.assert_one_result_at_most(&format!("Ann went back after {stay} ms"));
        wins_of_bob += u32::from(rig.conclusions()[1] == Some(won_by(BOB)));
    }
    assert!(wins_of_bob > 0, "the round never resumed");
}

#[test]
fn a_winner_who_forgets_cannot_play_the_round_again() {
    let mut rig = Rig::idling();
    rig.members[1].line.set_cut(true);
    rig.members[1].asleep_until = rig.now + PATIENCE + millis(1000);
    rig.run(PATIENCE + millis(500));
    assert_eq!(rig.conclusions()[0], Some(won_by(ANN)));
    rig.members[0].reload(1);
    rig.members[1].line.set_cut(false);
    rig.run(millis(5000));
    assert!(rig.members.iter().all(|member| member.round().id() == rig.members[1].round().id()));
    rig.members[0].room.resign();
    rig.run(PATIENCE);
    assert_eq!(rig.conclusions(), [UNKNOWN; 2]);
}

#[test]
fn a_player_who_reloads_returns_to_the_match() {
    for seat in [ANN, BOB] {
        let mut rig = watched();
        rig.run(millis(20_000));
        rig.members[seat].room.suspend();
        rig.run(millis(5000));
        rig.members[seat].reload(1);
        rig.members[seat].notes.conclusions.clear();
        rig.run(millis(1000));
        assert!(rig.members.iter().all(|member| member.round().stage() == Stage::Playing));
        assert_eq!(rig.members[seat].round().seat(), Some(seat));
        rig.mash();
        rig.finish(1);
        rig.assert_all_agree(0..3, "after a reload");
        assert_eq!(rig.members[2].round().explain(), None);
    }
}

#[test]
fn a_hidden_tab_loses_a_round_and_learns_of_it() {
    let mut rig = Rig::idling();
    rig.members[1].asleep_until = rig.now + PATIENCE * 2;
    rig.run(PATIENCE + millis(200));
    assert_eq!(rig.conclusions(), [Some(won_by(ANN)), None]);
    rig.run(PATIENCE);
    assert_eq!(rig.conclusions(), [Some(won_by(ANN)); 2]);
    assert_eq!(rig.members[1].round().departure(BOB), Some(Cause::Away));
    let words = |seat: usize| rig.members[seat].round().explain().unwrap();
    assert!(words(0).starts_with("Bob's game was hidden") && words(1).starts_with("Your game was hidden"));
}

#[test]
fn a_spectator_is_told_that_the_players_have_gone() {
    for says_goodbye in [true, false] {
        let mut rig = watched();
        for member in &mut rig.members[..2] {
            if says_goodbye { member.room.leave() } else { member.room.suspend() }
        }
        rig.run(millis(if says_goodbye { 1000 } else { 21_000 }));
        assert_eq!(rig.conclusions()[2], Some(Conclusion::Deserted));
        assert!(rig.members[2].names().is_empty());
        assert_eq!(rig.assert_one_result_at_most("both left"), None);
    }
}

/// A short match over slow lines, which is the same each time. The spectator's line is quick.
fn brawl() -> Rig {
    let mut rig = Rig::seated(5, [profile("Ann", BRAWL), profile("Bob", BRAWL)]);
    rig.watch();
    rig.members.iter().zip([40, 70]).for_each(|(member, delay)| member.line.set_delay(millis(delay)));
    rig.mash();
    rig.begin();
    rig.run(millis(200));
    rig
}

/// For each seat, the brawl in its countdown, in play, and at every other step round its winning frame.
fn at_every_phase(harm: impl Fn(&mut Rig, usize), check: impl Fn(&Rig, usize, &str)) {
    let mut steps = 0;
    brawl().finish_with(1, |rig| steps += u32::from(rig.conclusions()[..2].contains(&None)));
    for after in [0, 150, 250].into_iter().chain((steps - 50..=steps).step_by(2)) {
        for seat in 0..2 {
            let (mut rig, when) = (brawl(), format!("seat {seat}, after {after} of {steps} steps"));
            (0..after).for_each(|_| rig.step());
            harm(&mut rig, seat);
            let deadline = rig.now + PATIENCE + millis(4000);
            rig.finish_with(1, |rig| assert!(rig.now < deadline, "{:?}: {when}", rig.conclusions()));
            rig.assert_one_result_at_most(&when);
            check(&rig, seat, &when);
        }
    }
}

#[test]
fn whoever_stays_has_a_result_whenever_the_other_leaves_or_is_cut_off() {
    let check = |rig: &Rig, gone: usize, when: &str| _ = rig.assert_all_agree([1 - gone, 2], when);
    at_every_phase(|rig, seat| rig.members[seat].room.leave(), check);
    at_every_phase(|rig, seat| rig.members[seat].line.set_cut(true), check);
}

#[test]
fn everybody_has_the_result_whenever_the_relay_restarts() {
    at_every_phase(|rig, _| rig.network.restart(), |rig, _, when| _ = rig.assert_all_agree(0..3, when));
}

#[test]
fn there_is_one_winner_at_most_whenever_the_relay_dies_or_the_room_is_parted() {
    at_every_phase(|rig, _| rig.members.iter().for_each(|it| it.line.set_cut(true)), |_, _, _| {});
    let move_on = |rig: &mut Rig, seat: usize| {
        // One gives up as both move to another relay, and the spectator stays behind.
        rig.members[seat].room.resign();
        rig.run(millis(80));
        for member in &rig.members[..2] {
            member.line.reroute(&rig.spare);
            member.line.set_cut(true);
        }
        rig.step();
        rig.members.iter().for_each(|member| member.line.set_cut(false));
    };
    at_every_phase(move_on, |rig, _, when| _ = rig.assert_all_agree(0..2, when));
}
