//! Two players and a spectator in a room in memory, whose messages are meddled with. The input is a script:
//! each step is a letter, a member's number, a length and that many bytes.
#![no_main]

use std::{cell::RefCell, collections::HashMap, rc::Rc, sync::LazyLock, time::Duration};

use stackwell_engine::{Buttons, Setup, View};
use stackwell_fuzz::assert_harmless;
use stackwell_net::memory::{Line, Network};
use stackwell_net::{Dialer, Fault, Heard, Invitation, Listener, Profile, Role, Room, Server, Socket, wire};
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

/// A packet between members: the epochs, the bytes acknowledged, and a piece of the stream with its offset.
type Packet = ((u32, Option<u32>), u64, u64, Vec<u8>);

/// What is about to be done to one member's messages.
#[derive(Default)]
struct Meddling {
    /// Arrives as it is.
    forged: Option<Vec<u8>>,
    /// Is sent to the relay as it is.
    sent: Option<Vec<u8>>,
    /// Goes into a peer's stream, soundly framed, ahead of its next packet.
    letter: Option<Vec<u8>>,
    /// Is XORed into the next message, from this byte.
    noise: Option<(usize, Vec<u8>)>,
    /// Bytes that have gone into each peer's stream.
    inserted: HashMap<u32, u64>,
}

impl Meddling {
    fn alter(&mut self, mut message: Vec<u8>) -> Vec<u8> {
        if let Some((from, payload)) = wire::open(&message).filter(|(from, _)| *from != wire::RELAY)
            && let Ok((epochs, acknowledged, offset, mut bytes)) = postcard::from_bytes::<Packet>(payload)
        {
            let inserted = self.inserted.entry(from).or_default();
            let offset = offset.wrapping_add(*inserted);
            if let Some(letter) = self.letter.take() {
                *inserted += 4 + letter.len() as u64;
                bytes = [&(letter.len() as u32).to_le_bytes()[..], &letter, &bytes].concat();
            }
            message = wire::envelope(from, &(epochs, acknowledged, offset, bytes));
        }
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

struct Masher;

impl Listener for Masher {
    fn buttons(&mut self, view: &View) -> Buttons {
        [Buttons::LEFT, Buttons::CW, Buttons::RIGHT, Buttons::UP, Buttons::NONE]
            [view.frame() as usize / 3 % 5]
    }

    fn warned(&mut self, fault: &Fault) {
        assert_harmless(&fault.to_string());
    }
}

fn look_at(room: &Room) {
    for seated in [0, 1].into_iter().filter_map(|seat| room.player(seat)) {
        assert_harmless(&format!("{}{}", seated.profile.name(), seated.profile.title()));
    }
    std::hint::black_box((
        room.ping(),
        room.wake(),
        room.round().map(|it| [0, 1].map(|seat| it.view(seat).digest())),
    ));
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let network = Network::default();
    let invitation = Invitation::parse("4F7KQ-M2XW9", &Server::default()).unwrap();
    let mut members = [Role::Host, Role::Guest, Role::Spectator].map(|role| {
        let dialer = Rc::new(Meddled(network.line(), Rc::default()));
        (Room::open(dialer.clone(), invitation.clone(), role, PROFILE.clone(), role as u64).unwrap(), dialer)
    });
    let (mut script, mut steps, mut strangers) = (input, 0, Vec::new());
    while let [letter, who, length, rest @ ..] = script {
        let bytes;
        (bytes, script) = rest.split_at(rest.len().min((*length).into()));
        let (room, dialer) = &mut members[usize::from(who % 3)];
        match (letter, bytes) {
            (b'f', _) => dialer.1.borrow_mut().forged = Some(bytes.to_vec()),
            (b's', _) => dialer.1.borrow_mut().sent = Some(bytes.to_vec()),
            (b'l', _) => dialer.1.borrow_mut().letter = Some(bytes.to_vec()),
            (b'x', [low, high, noise @ ..]) => {
                dialer.1.borrow_mut().noise =
                    Some((u16::from_le_bytes([*low, *high]).into(), noise.to_vec()));
            }
            (b'r', _) => room.set_ready(true),
            (b'q', _) => room.resign(&mut Masher),
            (b'c', _) => dialer.0.set_cut(!bytes.is_empty()),
            (b't', _) => {
                let (server, code, ticket) =
                    (&invitation.server, invitation.code, String::from_utf8_lossy(bytes));
                strangers.push(network.line().dial(&format!("{server}/room/{code}?{ticket}")));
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
                    members.iter_mut().for_each(|(room, _)| room.advance(STEP * steps, &mut Masher));
                }
                members.iter().for_each(|(room, _)| look_at(room));
            }
        }
    }
});
