//! The buttons that solve a lesson.

use std::str::FromStr;

use stackwell_engine::{Buttons, Event, Game, Placement, Setup, View};
use stackwell_play::Source;

/// Frames after its last button within which a solution must have locked every piece.
const LAST_WAIT: u32 = 600;
/// Frames in the longest solution: ten minutes at 60 a second.
const MAX_FRAMES: usize = 36_000;

/// The buttons held on each frame. It is written as `stackwell sim` takes its inputs: `30:- 4:LA`.
#[derive(Clone)]
pub(super) struct Solution(pub(super) Vec<Buttons>);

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
        held |= Buttons::from_letter(letter)?;
    }
    Some(std::iter::repeat_n(held, frames.parse().ok()?))
}

impl Solution {
    fn on(&self, frame: u32) -> Buttons {
        self.0.get(frame as usize).copied().unwrap_or_default()
    }

    /// Where the solution locks each piece.
    pub(super) fn places(&self, setup: &Setup) -> Vec<Placement> {
        let (mut game, mut places) = (Game::new(setup), Vec::new());
        let frames = if self.0.is_empty() { 0 } else { self.0.len() as u32 + LAST_WAIT };
        for frame in 0..frames {
            game.step(setup, self.on(frame), &mut |event| {
                if let Event::Locked(at) = event {
                    places.push(at);
                }
            });
        }
        places
    }
}

impl Source for Solution {
    fn buttons(&mut self, view: &View) -> Buttons {
        self.on(view.frame())
    }
}
