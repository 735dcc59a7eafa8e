//! Two players and a spectator in a room in memory, whose messages are meddled with. The input is a script:
//! each step is a letter, a member's number, a length and that many bytes.
#![no_main]

use std::{cell::RefCell, rc::Rc, sync::LazyLock, time::Duration};

use stackwell_engine::{Buttons, Setup};
use stackwell_fuzz::assert_harmless;
use stackwell_net::memory::{Line, Network};
use stackwell_net::{Dialer, Heard, Invitation, News, Profile, Role, Room, Server, Socket, wire};
use stackwell_rules::{NoFiles, RuleFile};

const STEP: Duration = Duration::from_millis(50);
const MAX_STEPS: u32 = 140;
/// Random play clears rows, attacks and ends soon.
const RULES: &str = "well.width = 4\nwell.height = 10\ngarbage.attack.lines = [1, 2]\n\
    [[piece]]\nname = 'bar'\nshape = '####'\n[[piece]]\nname = 'pair'\nshape = '##'";

static PROFILE: LazyLock<Profile> = LazyLock::new(|| {
    let file = RuleFile::parse("own.toml", RULES.as_bytes(), &NoFiles).unwrap();
    Profile::new("Ann", "Own", &Setup::plain(file.rules().clone(), 0)).unwrap()
});

/// What is about to be done to one member's messages.
#[derive(Default)]
struct Meddling {
    /// A message that the member receives as it is.
    forged: Option<Vec<u8>>,
    /// A message that is sent to the relay as it is.
    sent: Option<Vec<u8>>,
    /// A position in the next message, and the bytes to XOR into it from there.
    noise: Option<(usize, Vec<u8>)>,
}

impl Meddling {
    fn alter(&mut self, mut message: Vec<u8>) -> Vec<u8> {
        if let Some((from, noise)) = self.noise.take() {
            let from = from % message.len().max(1);
            message[from..].iter_mut().zip(noise).for_each(|(byte, noise)| *byte ^= noise);
        }
        message
    }
}

struct Meddled<T>(T, Rc<RefCell<Meddling>>);

impl Dialer for Meddled<Line> {
    fn dial(&self, url: &str) -> Box<dyn Socket> {
        Box::new(Meddled(self.0.dial(url), self.1.clone()))
    }
}

impl Socket for Meddled<Box<dyn Socket>> {
    fn send(&mut self, message: Vec<u8>) {
        self.0.send(message);
    }

    fn receive(&mut self) -> Option<Heard> {
        let meddling = &mut *self.1.borrow_mut();
        if let Some(message) = meddling.sent.take() {
            self.0.send(message);
        }
        if let Some(bytes) = meddling.forged.take() {
            return Some(Heard::Message { bytes, waited: Duration::ZERO });
        }
        Some(match self.0.receive()? {
            Heard::Message { bytes, waited } => Heard::Message { bytes: meddling.alter(bytes), waited },
            other => other,
        })
    }
}

/// Polls a room and runs the ticks of one step, pressing buttons in a cycle.
fn frame(room: &mut Room, now: Duration) {
    for news in room.poll(now) {
        match news {
            News::Began => assert!(room.round().is_some()),
            News::Ended => assert!(room.round().unwrap().conclusion().is_some()),
            News::Warned(fault) => assert_harmless(&fault.to_string()),
        }
    }
    let cycle = [Buttons::LEFT, Buttons::CW, Buttons::RIGHT, Buttons::UP, Buttons::NONE];
    for _ in 0..room.tick_length().map_or(0, |length| STEP.div_duration_f32(length).round() as u32) {
        let frame = room.round().and_then(|round| Some(round.view(round.seat()?).frame())).unwrap_or(0);
        room.step(&[cycle[frame as usize / 3 % cycle.len()]; 8], &mut |_, _| {});
    }
    room.flush();
}

fn look_at(room: &Room) {
    for (_, seated) in room.players() {
        assert_harmless(&format!("{}{}", seated.profile.name(), seated.profile.title()));
        assert_harmless(&format!("{}{}", seated.profile.options(), seated.cpu.unwrap_or_default()));
    }
    if let Some(round) = room.round() {
        assert_harmless(&round.explain().unwrap_or_default());
        std::hint::black_box((round.verdict(), round.players().map(|it| round.view(it).digest()).max()));
    }
    assert_harmless(room.host().unwrap_or_default());
    std::hint::black_box((room.ping(), room.wake(), room.obstacle(), room.champions().count()));
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let network = Network::default();
    let invitation = Invitation::parse("4F7KQ-M2XW9", &Server::default()).unwrap();
    let mut members = [Role::Host, Role::Guest, Role::Spectator].map(|role| {
        let dialer = Rc::new(Meddled(network.line(), Rc::default()));
        (Room::open(dialer.clone(), invitation.clone(), role, PROFILE.clone(), role as u64).unwrap(), dialer)
    });
    let mut script = input;
    let mut steps = 0;
    let mut strangers = Vec::new();
    while let [letter, who, length, rest @ ..] = script {
        let bytes;
        (bytes, script) = rest.split_at(rest.len().min((*length).into()));
        let (room, dialer) = &mut members[usize::from(who % 3)];
        match (letter, bytes) {
            (b'f', _) => dialer.1.borrow_mut().forged = Some(bytes.to_vec()),
            (b's', _) => dialer.1.borrow_mut().sent = Some(bytes.to_vec()),
            (b'l', _) => dialer.1.borrow_mut().sent = Some([&wire::ALL.to_le_bytes(), bytes].concat()),
            (b'x', [low, high, noise @ ..]) => {
                dialer.1.borrow_mut().noise =
                    Some((u16::from_le_bytes([*low, *high]).into(), noise.to_vec()));
            }
            (b'r', _) => room.set_ready(true),
            (b'q', _) => room.resign(),
            (b'c', _) => dialer.0.set_cut(!bytes.is_empty()),
            (b'p', _) => room.set_playing(!bytes.is_empty()),
            (b'u', _) => room.add_cpu(PROFILE.clone(), &String::from_utf8_lossy(bytes)),
            (b'n', _) => network.restart(),
            (b'b', _) => {
                let pass = format!("{}{}", room.pass(), String::from_utf8_lossy(bytes));
                room.suspend();
                *room = Room::come_back(dialer.clone(), pass.parse().unwrap(), PROFILE.clone(), 7).unwrap();
            }
            (b't', _) => {
                let mut stranger = network.line().dial(&format!("/room/0?v={}", wire::VERSION));
                stranger.send(bytes.to_vec());
                strangers.push(stranger);
            }
            (b'i', _) => {
                if let Ok(read) = Invitation::parse(&String::from_utf8_lossy(bytes), &invitation.server) {
                    assert_eq!(Invitation::parse(&read.to_string(), &invitation.server), Ok(read));
                }
            }
            // Time passes.
            _ => {
                for _ in 0..u32::from(*who).min(MAX_STEPS - steps) {
                    steps += 1;
                    network.advance(STEP * steps);
                    members.iter_mut().for_each(|(room, _)| frame(room, STEP * steps));
                }
                members.iter().for_each(|(room, _)| look_at(room));
            }
        }
    }
});
