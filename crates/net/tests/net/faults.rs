//! Refusals, and members whose games are at fault.

use std::{cell::RefCell, rc::Rc};

use stackwell_engine::Tick;
use stackwell_net::{
    Cause, Conclusion, Connection, Dialer, Fault, Heard, PATIENCE, Role, Socket,
    memory::Line,
    wire::{ALL, MAX_MEMBERS, Refusal},
};

use crate::rig::{ANN, BOB, BRAWL, Rig, millis, profile, won_by};

fn closed(fault: impl Into<Fault>) -> Connection {
    Connection::Closed(Some(fault.into()))
}

/// A line on which what a member sends, or what it hears, is changed.
#[derive(Clone)]
struct Faulty<Inner> {
    inner: Inner,
    sent: Tampering,
    heard: Tampering,
}

type Tampering = Rc<dyn Fn(&mut Vec<u8>)>;

impl Dialer for Faulty<Line> {
    fn dial(&self, url: &str) -> Box<dyn Socket> {
        Box::new(Faulty { inner: self.inner.dial(url), sent: self.sent.clone(), heard: self.heard.clone() })
    }
}

impl Socket for Faulty<Box<dyn Socket>> {
    fn send(&mut self, mut message: Vec<u8>) {
        (self.sent)(&mut message);
        self.inner.send(message);
    }

    fn receive(&mut self) -> Option<Heard> {
        let mut heard = self.inner.receive()?;
        if let Heard::Message { bytes, .. } = &mut heard {
            (self.heard)(bytes);
        }
        Some(heard)
    }
}

fn with_faulty_guest(sent: Tampering, heard: Tampering) -> Rig {
    let mut rig = Rig::seated(1, [profile("Ann", BRAWL)]);
    rig.join_through(Role::Guest, profile("Bob", BRAWL), |inner| Rc::new(Faulty { inner, sent, heard }));
    rig.run(millis(200));
    rig
}

fn unchanged() -> Tampering {
    Rc::new(|_| {})
}

fn replacing(right: &'static str, wrong: &'static str) -> Tampering {
    Rc::new(move |message| {
        if let Some(at) = message.windows(right.len()).position(|it| it == right.as_bytes()) {
            message[at..at + wrong.len()].copy_from_slice(wrong.as_bytes());
        }
    })
}

#[test]
fn a_wrong_code_a_full_room_and_a_dead_server_are_told_apart() {
    let (mut rig, profile) = (Rig::new(1), profile("Ann", BRAWL));
    let roles = [Role::Guest, Role::Host].into_iter().chain([Role::Guest; MAX_MEMBERS + 1]);
    roles.for_each(|role| rig.join(role, profile.clone()));
    rig.members[18].line.set_cut(true);
    rig.run(millis(200));
    let state = |index: usize| rig.members[index].room.connection().clone();
    assert_eq!([0, 17].map(state), [Refusal::NoRoom, Refusal::Full].map(closed));
    assert_eq!([1, 2, 16].map(state), [const { Connection::Open }; 3]);
    assert!(matches!(state(18), Connection::Closed(Some(Fault::Unreachable { .. }))));
    assert_eq!((rig.members[16].names().len(), rig.members[16].room.spectators()), (8, 8));
}

#[test]
fn another_version_is_named() {
    let rig = with_faulty_guest(replacing("(protocol 3)", "(protocol 1)"), unchanged());
    let Connection::Closed(Some(fault)) = rig.members[1].room.connection() else { panic!("it got in") };
    assert!(fault.to_string().contains("(protocol 3), and you have"), "{fault}");
    assert_eq!(rig.members[0].names(), ["Ann"]);
}

#[test]
fn a_peers_rules_and_name_are_checked() {
    for (right, wrong, why) in [
        ("width = 4", "width = 0", "width"),
        ("width = 4", "width = 5", "do not read as they were written"),
        ("Bob", "B\u{1b}b", "A name has"),
    ] {
        let rig = with_faulty_guest(replacing(right, wrong), unchanged());
        let [warning] = &rig.members[0].notes.warnings[..] else { panic!("one warning for {wrong}") };
        assert!(warning.to_string().contains(why), "{warning}");
        assert!(
            matches!(rig.members[1].room.connection(), Connection::Closed(Some(it)) if it.to_string().contains(why))
        );
        assert_eq!(
            (rig.members[0].room.connection(), rig.members[0].names()),
            (&Connection::Open, vec!["Ann"])
        );
    }
}

#[test]
fn games_that_differ_are_stopped_and_do_not_count() {
    let slower = replacing("\"drop_guard\":0,\"entry_delay\":null", "\"drop_guard\":0,\"entry_delay\":  30");
    let mut rig = with_faulty_guest(unchanged(), slower);
    rig.mash();
    rig.begin();
    rig.finish(1);
    for member in &rig.members {
        assert_eq!(member.notes.conclusions, [Conclusion::Mismatch(Tick(60))]);
        assert_eq!(member.wins(), [0, 0]);
        assert!(member.record().len() >= 60);
        member.assert_true_to_record();
    }
}

#[test]
fn damaged_messages_never_panic_or_hang() {
    let mut rounds = 0;
    for seed in 0..40 {
        let random = RefCell::new(fastrand::Rng::with_seed(seed));
        let damage: Tampering = Rc::new(move |message| {
            let random = &mut *random.borrow_mut();
            if random.u32(..40) == 0 && message.len() > 4 {
                let at = random.usize(4..message.len());
                message[at] = random.u8(..);
            }
        });
        let mut rig = with_faulty_guest(damage, unchanged());
        rig.mash();
        rig.begin();
        rig.run(millis(1000));
        if rig.members[0].room.round().is_some() {
            let deadline = rig.now + PATIENCE * 3;
            rig.finish_with(1, |rig| assert!(rig.now < deadline, "seed {seed}"));
            let [ours, theirs] = [0, 1].map(|index| rig.members[index].round().verdict());
            assert!(ours.zip(theirs).is_none_or(|(ours, theirs)| ours == theirs), "seed {seed}");
            rounds += 1;
        }
    }
    assert!(rounds > 20);
}

#[test]
fn a_player_who_talks_nonsense_forfeits() {
    let is_broken = Rc::new(RefCell::new(false));
    let breaks = is_broken.clone();
    let garble = move |message: &mut Vec<u8>| {
        if *breaks.borrow() && message.starts_with(&ALL.to_le_bytes()) {
            message[4] = 99;
        }
    };
    let mut rig = with_faulty_guest(Rc::new(garble), unchanged());
    rig.begin();
    rig.run(millis(2000));
    is_broken.replace(true);
    rig.run(millis(200));
    assert_eq!(rig.conclusions(), [Some(won_by(ANN)), Some(Conclusion::Unknown)]);
    assert_eq!(rig.members[0].round().departure(BOB), Some(Cause::Garbled));
}

#[test]
fn a_hidden_tab_is_harmless_in_the_lobby() {
    let mut rig = Rig::seated(1, [profile("Ann", "modern")]);
    rig.agree(|settings| settings.first_to = Some(5));
    rig.members[0].asleep_until = rig.now + millis(120_000);
    rig.join(Role::Guest, profile("Bob", "modern"));
    rig.run(millis(121_000));
    rig.begin();
    rig.run(millis(3000));
    assert!(rig.members.iter().all(|it| it.room.tick_length().is_some() && it.round().first_to() == Some(5)));
}

#[test]
fn a_player_runs_no_further_ahead_than_garbage_travels() {
    let mut rig = Rig::idling();
    rig.members[1].asleep_until = rig.now + millis(5000);
    rig.run(millis(3000));
    let round = rig.members[0].round();
    assert_eq!(round.view(ANN).frame() - round.confirmed().view(ANN).frame(), 30);
    assert!(!rig.members[0].room.reads(ANN));
}

#[test]
fn no_member_of_eight_hears_much_more_than_a_hundred_messages_a_second() {
    let count = Rc::new(RefCell::new(0));
    let counted = count.clone();
    let mut rig = Rig::seated(1, vec![profile("Ann", "modern"); 7]);
    let heard: Tampering = Rc::new(move |_| *counted.borrow_mut() += 1);
    rig.join_through(Role::Guest, profile("Bob", "modern"), |inner| {
        Rc::new(Faulty { inner, sent: unchanged(), heard })
    });
    rig.run(millis(200));
    rig.begin();
    rig.run(millis(2000));
    count.take();
    rig.run(millis(5000));
    assert!((5 * 8 * 10..5 * 105).contains(&*count.borrow()), "{count:?}");
}

#[test]
fn a_member_who_sends_a_list_past_its_limit_is_turned_away() {
    // `Frame::Say`, `Say::Moves`, a round's id, and 2,048 of `Move::Return`.
    let moves = [&ALL.to_le_bytes()[..], &[2, 1, 0, 0x80, 0x10], &[4; 2048]].concat();
    let swap = move |message: &mut Vec<u8>| {
        if message.starts_with(&moves[..5]) {
            message.clone_from(&moves);
        }
    };
    let rig = with_faulty_guest(Rc::new(swap), unchanged());
    assert_eq!(rig.members[0].notes.warnings, [Fault::Peer(Fault::Garbled.into())]);
    assert_eq!(rig.members[1].room.connection(), &closed(Fault::Garbled));
}
