//! The song in play: looping, pausing, hurrying and its echo.

use crate::Song;
use crate::fader::Fader;
use crate::score::Sequencer;
use crate::synth::Block;

const HURRY_SPEED: f32 = 1.4;
const ECHO_STEPS: f32 = 3.0;
const ECHO_FEEDBACK: f32 = 0.45;

pub(crate) struct Music {
    sequencer: Sequencer,
    fader: Fader,
    /// A delay line for each side. What leaves one enters the other.
    echo: Vec<[f32; 2]>,
    echo_at: usize,
    pub paused: bool,
    pub hurried: bool,
}

impl Music {
    pub(crate) fn new(song: Song, rate: f32) -> Self {
        let score = song.score();
        Self {
            sequencer: Sequencer::new(score, 0),
            fader: Fader::at(0.0),
            echo: vec![[0.0; 2]; (score.step_seconds * ECHO_STEPS * rate) as usize],
            echo_at: 0,
            paused: false,
            hurried: false,
        }
    }

    /// A song that cannot be heard waits, so that the device can rest.
    pub(crate) fn is_waiting(&self, level: f32) -> bool {
        self.fader.is_shut() && (self.paused || level == 0.0)
    }

    pub(crate) fn add_to(&mut self, mix: &mut Block, level: f32, rate: f32) {
        if self.is_waiting(level) {
            return;
        }
        self.sequencer.loop_at_end();
        let mut block = self.sequencer.render(rate, if self.hurried { HURRY_SPEED } else { 1.0 });
        for frame in &mut block {
            let [left, right] = self.echo[self.echo_at];
            self.echo[self.echo_at] = [frame.echo + right * ECHO_FEEDBACK, left * ECHO_FEEDBACK];
            self.echo_at = (self.echo_at + 1) % self.echo.len();
            frame.left += left;
            frame.right += right;
        }
        self.fader.add(&block, mix, if self.paused { 0.0 } else { level }, rate);
    }
}
