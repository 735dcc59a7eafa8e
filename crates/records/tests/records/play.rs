//! Games for the tests and the benchmark to record.

use stackwell_engine::{Buttons, Match, Setup};
use stackwell_records::{About, Recorder};
use stackwell_rules::{Choices, RuleFile};

pub const DATE: u64 = 1_798_180_200;

pub fn setup(preset: &str, mode: &str, seed: u32) -> Setup {
    let rules = RuleFile::preset(preset).unwrap().resolve(&Choices::default().with_mode(mode)).unwrap();
    Setup::plain(rules, seed)
}

pub fn recorder(preset: &str, mode: &str, seed: u32) -> Recorder {
    let about = About::new(preset, Choices::default().with_mode(mode), DATE + u64::from(seed));
    Recorder::new(Match::solo(setup(preset, mode, seed)), about)
}

/// Hands as quick and as uneven as a fast player's: 3 to 4 pieces a second, at 3.5 presses each, overlapping.
pub fn hands(seed: u64) -> impl Iterator<Item = Buttons> {
    use Buttons as B;
    let mut random = fastrand::Rng::with_seed(seed);
    let piece = move || {
        let moves = [B::LEFT, B::RIGHT, B::LEFT, B::RIGHT, B::CW, B::CCW, B::HALF, B::HOLD, B::DOWN];
        let mut presses: Vec<Buttons> =
            (0..random.usize(1..=4)).map(|_| moves[random.usize(..moves.len())]).collect();
        presses.push(B::UP);
        let (mut frames, mut at) = (Vec::new(), 0);
        for button in presses {
            at += random.usize(1..=6);
            let release = at + random.usize(2..=6);
            frames.resize(frames.len().max(release), B::NONE);
            frames[at..release].iter_mut().for_each(|held| *held |= button);
        }
        frames
    };
    std::iter::repeat_with(piece).flatten()
}

pub fn play(recorder: &mut Recorder, seed: u64, ticks: usize) {
    for (first, second) in hands(seed).zip(hands(!seed)).take(ticks) {
        recorder.step(&[first, second], &mut |_, _| {});
    }
}

/// A game that never tops out.
pub fn zen(seed: u32, ticks: usize) -> Recorder {
    let mut recorder = recorder("modern", "zen", seed);
    play(&mut recorder, seed.into(), ticks);
    recorder
}
