//! The song in play: looping, pausing, hurrying, dying away and its echo.

use crate::Song;
use crate::fader::Fader;
use crate::recording::Deck;
use crate::score::Sequencer;
use crate::song::Track;
use crate::synth::{BLOCK, Block};

const HURRY_SPEED: f32 = 1.4;
const ECHO_STEPS: f32 = 3.0;
const ECHO_FEEDBACK: f32 = 0.45;
const DYING_SECONDS: f32 = 2.0;

pub(crate) struct Music {
    player: Player,
    fader: Fader,
    /// What is left of its level while it dies away, from 1 to 0.
    left: f32,
    pub is_dying: bool,
    pub paused: bool,
    pub hurried: bool,
}

enum Player {
    Synthesizer(Sequencer, Echo),
    /// A recording cannot be hurried without raising its pitch, so it is not.
    Deck(Deck),
}

/// A delay line for each side. What leaves one enters the other.
struct Echo {
    line: Vec<[f32; 2]>,
    at: usize,
}

impl Echo {
    fn add_to(&mut self, block: &mut Block) {
        for frame in block {
            let [left, right] = self.line[self.at];
            self.line[self.at] = [frame.echo + right * ECHO_FEEDBACK, left * ECHO_FEEDBACK];
            self.at = (self.at + 1) % self.line.len();
            frame.left += left;
            frame.right += right;
        }
    }
}

impl Music {
    pub(crate) fn new(song: &Song, rate: f32) -> Self {
        let player = match song.track() {
            Track::Score(score) => {
                let line = vec![[0.0; 2]; (score.step_seconds * ECHO_STEPS * rate) as usize];
                Player::Synthesizer(Sequencer::new(score, 0), Echo { line, at: 0 })
            }
            Track::Recording(recording) => Player::Deck(Deck::new(recording)),
        };
        Self { player, fader: Fader::at(0.0), left: 1.0, is_dying: false, paused: false, hurried: false }
    }

    /// A song that cannot be heard waits, so that the device can rest.
    pub(crate) fn is_waiting(&self, level: f32) -> bool {
        self.fader.is_shut() && (self.paused || level * self.left == 0.0)
    }

    pub(crate) fn add_to(&mut self, mix: &mut Block, level: f32, rate: f32) {
        if self.is_waiting(level) {
            return;
        }
        if self.is_dying {
            self.left = (self.left - BLOCK as f32 / rate / DYING_SECONDS).max(0.0);
        }
        let block = match &mut self.player {
            Player::Synthesizer(sequencer, echo) => {
                sequencer.loop_at_end();
                let mut block = sequencer.render(rate, if self.hurried { HURRY_SPEED } else { 1.0 });
                echo.add_to(&mut block);
                block
            }
            Player::Deck(deck) => deck.render(rate),
        };
        self.fader.add(&block, mix, if self.paused { 0.0 } else { level * self.left * self.left }, rate);
    }
}
