//! Puts a value on locks and stacks, for one pace of play.

use crate::features::Linear;
use crate::model::{Lock, Model, State};
use crate::pace::Pace;
use crate::weights::Weights;

/// The value of losing: below that of any stack.
const LOSS: f32 = -1e5;

#[derive(Clone)]
pub(crate) struct Judge {
    linear: Linear,
    /// The height from which pieces can no longer be brought everywhere.
    safe: u32,
}

/// Whether pieces reach the stack before they can reach a wall, and slide along it.
pub(crate) fn is_grounded(model: &Model, pace: &Pace) -> bool {
    pace.lock_delay.is_some() && 2 * pace.rows_to_wall(model.width) > model.visible as i32
}

impl Judge {
    pub fn new(model: &Model, weights: &Weights, pace: Option<&Pace>) -> Self {
        let grounded = pace.is_some_and(|pace| is_grounded(model, pace));
        let lost =
            pace.filter(|pace| pace.lock_delay.is_none()).map_or(0, |pace| pace.rows_to_wall(model.width));
        Self {
            linear: if grounded { weights.grounded } else { weights.airborne },
            safe: model.visible.saturating_sub(lost as u32).max(model.visible / 4),
        }
    }

    #[inline(always)]
    pub fn loss(&self) -> f32 {
        LOSS
    }

    #[inline(always)]
    pub fn reward(&self, lock: &Lock) -> f32 {
        self.linear.reward(lock)
    }

    #[inline(always)]
    pub fn value(&self, model: &Model, state: &State) -> f32 {
        let choked = if model.is_choked(state) { LOSS / 4.0 } else { 0.0 };
        choked + self.linear.value(state, self.safe)
    }
}
