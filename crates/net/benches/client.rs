//! What one frame of a match of eight costs a client: reading the room, confirming, guessing and sending.
//!
//! Eight members play on the network in memory, 400 ms apart, so that nearly the whole window is guessed.
//! Only frames in which all eight wells are in play are counted.

use std::rc::Rc;
use std::time::{Duration, Instant};

use stackwell_engine::{Buttons, Match, Setup};
use stackwell_net::{Invitation, Profile, Role, Room, Server, memory::Network};
use stackwell_rules::{RuleFile, presets};

const FRAME: Duration = Duration::from_micros(16_667);
const DELAY: Duration = Duration::from_millis(200);
const SAMPLES: usize = 20_000;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    println!("one frame of eight wells, with its guesses (target: under 1 ms)");
    presets().try_for_each(measure)
}

fn measure(preset: &str) -> Outcome<()> {
    let profile = Profile::new("Ann", preset, &Setup::plain(RuleFile::preset(preset)?.rules().clone(), 0))?;
    let (network, invitation) = (Network::default(), Invitation::fresh(Server::default())?);
    let mut rooms = Vec::new();
    for index in 0..Match::MAX_PLAYERS {
        let (line, role) = (network.line(), if index == 0 { Role::Host } else { Role::Guest });
        line.set_delay(DELAY);
        rooms.push(Room::open(Rc::new(line), invitation.clone(), role, profile.clone(), index as u64)?);
    }
    let choices = [Buttons::LEFT, Buttons::RIGHT, Buttons::CW, Buttons::DOWN, Buttons::NONE];
    let (mut random, mut now) = (fastrand::Rng::with_seed(1), Duration::ZERO);
    let (mut times, mut guessed) = (Vec::new(), 0);
    while times.len() < SAMPLES {
        now += FRAME;
        network.advance(now);
        for room in &mut rooms {
            let held = [choices[random.usize(..choices.len())]; Match::MAX_PLAYERS];
            let started = Instant::now();
            room.poll(now);
            room.step(&held, &mut |_, _| {});
            room.flush();
            let time = started.elapsed();
            match room.round().filter(|_| room.tick_length().is_some()) {
                Some(round) if round.players().all(|player| round.confirmed().is_playing(player)) => {
                    let seat = round.seat().ok_or("a member has no seat")?;
                    guessed += round.view(seat).frame().saturating_sub(round.confirmed().view(seat).frame());
                    times.push(time);
                }
                Some(_) => room.resign(),
                None => room.set_ready(room.players().count() == Match::MAX_PLAYERS),
            }
        }
    }
    times.sort();
    let [median, high, worst] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    let guessed = guessed as usize / times.len();
    println!(
        "{preset:>16}: median {median:.0?}, 99th percentile {high:.0?}, worst {worst:.0?}; {guessed} ticks guessed"
    );
    Ok(())
}
