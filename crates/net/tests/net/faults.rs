//! Each fault gives one message and one result, in bounded time.

use std::rc::Rc;

use stackwell_engine::{PlayerId, Tick};
use stackwell_net::{
    Cause, Conclusion, Connection, Dialer, Fault, Heard, PATIENCE, Role, Socket, Stage,
    memory::Line,
    wire::{self, MAX_SPECTATORS, RELAY, Refusal},
};

use crate::rig::{ANN, BOB, BRAWL, Rig, millis, profile};

fn closed(fault: impl Into<Fault>) -> Connection {
    Connection::Closed(Some(fault.into()))
}

/// A line on which what a member sends to other members is changed.
#[derive(Clone)]
struct Faulty<Inner>(Inner, Tampering);

type Tampering = Rc<dyn Fn(&mut Vec<u8>)>;

impl Dialer for Faulty<Line> {
    fn dial(&self, url: &str) -> Box<dyn Socket> {
        Box::new(Faulty(self.0.dial(url), self.1.clone()))
    }
}

impl Socket for Faulty<Box<dyn Socket>> {
    fn send(&mut self, mut message: Vec<u8>) {
        if !message.starts_with(&RELAY.to_le_bytes()) {
            self.1(&mut message);
        }
        self.0.send(message);
    }

    fn receive(&mut self) -> Option<Heard> {
        self.0.receive()
    }
}

fn with_faulty_guest(change: impl Fn(&mut Vec<u8>) + 'static) -> Rig {
    let mut rig = Rig::new(1);
    rig.join(Role::Host, profile("Ann", BRAWL));
    rig.join_through(Role::Guest, profile("Bob", BRAWL), |line| Rc::new(Faulty(line, Rc::new(change))));
    rig.run(millis(200));
    rig
}

fn with_guest_who_says(right: &'static str, wrong: &'static str) -> Rig {
    with_faulty_guest(move |message| {
        if let Some(at) = message.windows(right.len()).position(|it| it == right.as_bytes()) {
            message[at..at + wrong.len()].copy_from_slice(wrong.as_bytes());
        }
    })
}

#[test]
fn a_wrong_code_a_full_room_and_a_dead_server_are_told_apart() {
    let mut rig = Rig::new(1);
    let mut roles = vec![Role::Guest, Role::Host, Role::Guest, Role::Guest];
    roles.extend([Role::Spectator; MAX_SPECTATORS + 2]);
    roles.into_iter().for_each(|role| rig.join(role, profile("Ann", BRAWL)));
    rig.members[13].line.set_cut(true);
    rig.run(millis(100));
    let state = |index: usize| rig.members[index].room.connection().clone();
    assert_eq!([0, 3, 12].map(state), [Refusal::NoRoom, Refusal::Full, Refusal::Crowded].map(closed));
    assert_eq!([1, 2, 11].map(state), [const { Connection::Open }; 3]);
    assert!(matches!(state(13), Connection::Closed(Some(Fault::Unreachable { .. }))));
}

#[test]
fn another_version_is_named() {
    let rig = with_guest_who_says("(protocol 2)", "(protocol 1)");
    let [warning] = &rig.members[0].notes.warnings[..] else { panic!("one warning") };
    assert!(warning.to_string().contains("(protocol 1), and you have"), "{warning}");
    assert!(rig.members[0].room.player(BOB).is_none());
}

#[test]
fn a_peers_rules_and_name_are_checked() {
    for (right, wrong, why) in [
        ("width = 4", "width = 0", "width"),
        ("width = 4", "width = 5", "do not read as they were written"),
        ("Bob", "B\u{1b}b", "A name has"),
    ] {
        let rig = with_guest_who_says(right, wrong);
        let [warning] = &rig.members[0].notes.warnings[..] else { panic!("one warning for {wrong}") };
        assert!(warning.to_string().contains(why), "{warning}");
        assert_eq!(rig.members[0].room.connection(), &Connection::Open);
        assert!(rig.members[0].room.player(BOB).is_none());
    }
}

#[test]
fn games_that_differ_are_stopped_and_do_not_count() {
    let mut rig =
        with_guest_who_says("\"drop_guard\":0,\"entry_delay\":null", "\"drop_guard\":0,\"entry_delay\":  30");
    rig.mash();
    rig.begin();
    rig.finish(1);
    for member in &rig.members {
        assert_eq!(member.notes.conclusions, [Conclusion::Mismatch(Tick(60))]);
        assert_eq!(member.wins(), [0, 0]);
        assert!(member.record().len() >= 60);
    }
}

#[test]
fn damaged_messages_never_panic_or_hang() {
    for seed in 0..40 {
        let random = std::cell::RefCell::new(fastrand::Rng::with_seed(seed));
        let mut rig = with_faulty_guest(move |message| {
            let random = &mut *random.borrow_mut();
            if random.u32(..40) == 0 {
                let at = random.usize(message.len() / 2..message.len());
                message[at] = random.u8(..);
            }
        });
        rig.mash();
        rig.begin();
        rig.run(millis(1000));
        if rig.members[0].room.round().is_some() {
            rig.run(PATIENCE * 2);
            assert_eq!(rig.members[0].notes.conclusions.len(), 1, "seed {seed}");
        }
    }
}

#[test]
fn a_short_drop_and_a_restart_of_the_relay_are_ridden_out() {
    let mut rig = Rig::idling();
    rig.join(Role::Spectator, profile("Cy", "nes"));
    rig.members[1].line.set_cut(true);
    rig.run(millis(10_000));
    assert!(matches!(rig.members[0].round().stage(), Stage::Waiting(_)));
    assert_eq!(rig.members[1].room.connection(), &Connection::Reconnecting);
    assert_eq!([0, 1].map(|index| rig.members[index].room.ping()), [None; 2]);
    rig.members[1].line.set_cut(false);
    rig.run(millis(2000));
    rig.network.restart();
    rig.run(millis(2000));
    assert!(rig.members.iter().all(|member| member.round().stage() == Stage::Playing));
    rig.mash();
    rig.finish(1);
    for member in &rig.members {
        member.assert_true_to_record();
    }
}

#[test]
fn a_lost_connection_loses_the_round_on_every_screen() {
    let mut rig = Rig::idling();
    rig.join(Role::Spectator, profile("Cy", "nes"));
    rig.run(millis(500));
    rig.members[0].line.set_cut(true);
    rig.run(PATIENCE + millis(1000));
    for member in &rig.members {
        assert_eq!(member.notes.conclusions, [Conclusion::Forfeit(ANN, Cause::Disconnected)]);
        assert!(member.record().len() > 100);
    }
    assert_eq!(rig.members[0].room.connection(), &closed(Fault::ConnectionLost));

    rig.join(Role::Guest, profile("Di", "nes"));
    rig.run(millis(200));
    assert_eq!(rig.members.pop().unwrap().room.connection(), &closed(Refusal::SeatKept));

    rig.run(millis(5000));
    rig.join(Role::Guest, profile("Di", "nes"));
    rig.run(millis(200));
    assert_eq!(rig.members[1].room.player(ANN).unwrap().profile.name(), "Di");
    assert_eq!([1, 2].map(|index| rig.members[index].wins()), [[0, 0]; 2]);
}

#[test]
fn a_hidden_tab_is_harmless_in_the_lobby_and_loses_a_round() {
    let mut rig = Rig::new(1);
    rig.join(Role::Host, profile("Ann", "modern"));
    rig.run(millis(100));
    rig.members[0].asleep_until = rig.now + millis(120_000);
    rig.join(Role::Guest, profile("Bob", "modern"));
    rig.run(millis(121_000));
    rig.begin();
    rig.run(millis(3000));
    assert_eq!(rig.members[0].round().stage(), Stage::Playing);

    rig.members[1].asleep_until = rig.now + PATIENCE * 2;
    rig.run(PATIENCE + millis(100));
    let conclusion = Conclusion::Forfeit(BOB, Cause::Away);
    assert_eq!(rig.members[0].notes.conclusions, [conclusion]);
    rig.run(PATIENCE);
    assert_eq!(rig.members[1].notes.conclusions, [conclusion]);
    let words = |seat: usize| rig.members[seat].round().explain().unwrap();
    assert!(words(0).starts_with("Bob's tab was hidden") && words(1).starts_with("Your tab was hidden"));
}

/// A short match over a slow line, which is the same each time.
fn brawl() -> Rig {
    let mut rig = Rig::seated(5, [profile("Ann", BRAWL), profile("Bob", BRAWL)]);
    rig.members.iter().for_each(|member| member.line.set_delay(millis(40)));
    rig.mash();
    rig.begin();
    rig.run(millis(200));
    rig
}

/// For each seat, the brawl while it gets in step, in its countdown, in play, and at every step round its
/// winning frame.
fn at_every_phase(check: impl Fn(Rig, usize, &str)) {
    let mut steps = 0;
    brawl().finish_with(1, |_| steps += 1);
    for after in [0, 150, 350].into_iter().chain(steps - 40..=steps) {
        for seat in 0..2 {
            let mut rig = brawl();
            (0..after).for_each(|_| rig.step());
            check(rig, seat, &format!("seat {seat}, after {after} of {steps} steps"));
        }
    }
}

#[test]
fn leaving_at_any_moment_gives_one_result_at_once() {
    at_every_phase(|mut rig, leaver, when| {
        rig.members[leaver].room.leave();
        rig.run(millis(200));
        let [first, second] = [0, 1].map(|index| &rig.members[index].notes.conclusions);
        assert_eq!((first.len(), first), (1, second), "{when}");
    });
}

/// A side that has the last frame goes by it. If the cut kept it from the other, they may differ.
#[test]
fn a_line_cut_at_any_moment_gives_each_side_one_result_in_bounded_time() {
    let mut whole = brawl();
    whole.finish(1);
    let played = whole.members[0].notes.conclusions[0];
    at_every_phase(|mut rig, cut, when| {
        rig.members[cut].line.set_cut(true);
        rig.run(PATIENCE + millis(2000));
        for member in &rig.members {
            let [conclusion] = member.notes.conclusions[..] else { panic!("not one result: {when}") };
            assert!(
                [played, Conclusion::Forfeit(PlayerId::new(cut), Cause::Disconnected)].contains(&conclusion),
                "{conclusion:?}: {when}"
            );
        }
    });
}

/// The host's room after the guest's stream has had these messages, in postcard's bytes, slipped into it.
fn with_forged(message: &'static [u8], count: usize) -> Rig {
    type Packet = ((u32, Option<u32>), u64, u64, Vec<u8>);
    let is_forged = std::cell::Cell::new(false);
    let mut rig = with_faulty_guest(move |envelope| {
        let (to, payload) = wire::open(envelope).unwrap();
        let (epochs, acknowledged, offset, mut bytes): Packet = postcard::from_bytes(payload).unwrap();
        // `Message::Round` with `InRound::Buttons`, which gives the round's id away.
        if let Ok((_, 5, round, 3)) = postcard::from_bytes::<([u8; 4], u8, u32, u8)>(&bytes)
            && !is_forged.replace(true)
        {
            let forged = [&postcard::to_allocvec(&(5u8, round)).unwrap(), message].concat();
            bytes.extend([&(forged.len() as u32).to_le_bytes()[..], &forged].concat().repeat(count));
            *envelope = wire::envelope(to, &(epochs, acknowledged, offset, bytes));
        }
    });
    rig.begin();
    rig.run(millis(2000));
    rig
}

#[test]
fn a_player_who_forges_messages_or_runs_away_forfeits() {
    for (what, message, count) in [
        ("buttons far beyond ours", &[3, 0, 0][..], 40),
        ("a flood of checksums", &[4, 60, 0, 0], 9),
        ("a start that is not the host's", &[2], 1),
        ("a refusal in mid-round", &[1], 1),
        ("ticks that are meant for a spectator", &[5, 0, 0, 0, 0], 1),
        ("the forfeit of a third player", &[6, 1, 2, 0], 1),
    ] {
        let rig = with_forged(message, count);
        assert_eq!(rig.members[0].notes.conclusions, [Conclusion::Forfeit(BOB, Cause::Garbled)], "{what}");
        assert_eq!(rig.members[0].wins(), [1, 0], "{what}");
    }
}

#[test]
fn a_player_runs_no_further_ahead_than_garbage_travels() {
    let mut rig = Rig::idling();
    rig.members[1].asleep_until = rig.now + millis(5000);
    rig.run(millis(3000));
    let round = rig.members[0].round();
    assert_eq!(round.view(ANN).frame() - round.confirmed().view(ANN).frame(), 30);
    assert_eq!(rig.members[0].room.wants_buttons(), None);
}
