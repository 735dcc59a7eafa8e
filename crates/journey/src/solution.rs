//! The buttons that solve a challenge.

use std::{fmt, str::FromStr};

use stackwell_engine::{Buttons, Event, Game, Setup};

/// Frames after its last button within which a solution must have ended the game.
const LAST_WAIT: usize = 3000;
/// Frames in the longest solution: ten minutes at 60 a second.
const MAX_FRAMES: usize = 36_000;

/// The buttons held on each frame. It is written as `stackwell sim` takes its inputs: `30:- 4:LA`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solution(pub Vec<Buttons>);

impl FromStr for Solution {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut frames = Vec::new();
        for run in text.split_whitespace() {
            let run =
                read_run(run).ok_or_else(|| format!("{run:?} is not frames and buttons, such as 4:LA"))?;
            frames.extend(run.take(MAX_FRAMES + 1));
            if frames.len() > MAX_FRAMES {
                return Err(format!("it is too long: the limit is {MAX_FRAMES} frames"));
            }
        }
        Ok(Self(frames))
    }
}

fn read_run(run: &str) -> Option<impl Iterator<Item = Buttons>> {
    let (frames, letters) = run.split_once(':')?;
    let mut held = Buttons::NONE;
    for letter in letters.chars().filter(|&letter| letter != '-') {
        held |= Buttons::from_letter(letter.to_ascii_uppercase())?;
    }
    Some(std::iter::repeat_n(held, frames.parse().ok()?))
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.0.chunk_by(|one, next| one == next).map(|run| format!("{}:{}", run.len(), run[0]));
        f.write_str(&runs.collect::<Vec<_>>().join(" "))
    }
}

impl Solution {
    /// The buttons of this frame. There are none after the last.
    pub fn on(&self, frame: u32) -> Buttons {
        self.0.get(frame as usize).copied().unwrap_or_default()
    }

    /// The game after these buttons and a last wait. `listen` gets each event, with the game before its frame.
    pub fn play(&self, setup: &Setup, mut listen: impl FnMut(&Game, Event)) -> Game {
        let mut game = Game::new(setup);
        for frame in 0..(self.0.len() + LAST_WAIT) as u32 {
            let before = game;
            game.step(setup, self.on(frame), &mut |event| listen(&before, event));
            if game.ending().is_some() {
                break;
            }
        }
        game
    }
}
