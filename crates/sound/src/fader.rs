//! Changes of level, spread out so that they do not click.

use crate::synth::Block;

const FADE_SECONDS: f32 = 0.012;

pub(crate) struct Fader {
    level: f32,
}

impl Fader {
    pub(crate) fn at(level: f32) -> Self {
        Self { level }
    }

    pub(crate) fn is_shut(&self) -> bool {
        self.level == 0.0
    }

    /// Adds `source` to `mix` while moving toward the `target` level.
    pub(crate) fn add(&mut self, source: &Block, mix: &mut Block, target: f32, rate: f32) {
        let most = 1.0 / (FADE_SECONDS * rate);
        for (from, to) in source.iter().zip(mix) {
            self.level = target.clamp(self.level - most, self.level + most);
            to.left += from.left * self.level;
            to.right += from.right * self.level;
        }
    }
}
