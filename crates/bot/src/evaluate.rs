//! Puts a value on locks and stacks, for one pace of play.

use std::sync::Arc;

use stackwell_engine::Kind;

use crate::features::Linear;
use crate::model::{Lock, Model, State};
use crate::network::{Heads, Layers, blend};
use crate::pace::Pace;
use crate::position::Position;
use crate::tactician::Tactics;
use crate::weights::Weights;

/// The value of losing: below that of any stack.
const LOSS: f32 = -1e5;
/// The value of losing that a network is trained on, in the units of its points.
pub(crate) const NETWORK_LOSS: f32 = -70.0;
/// Brings a network's values to about the scale of the linear ones.
const NETWORK_SCALE: f32 = 10.0;

#[derive(Clone)]
pub(crate) enum Evaluator {
    Linear {
        weights: Linear,
        /// The height from which pieces can no longer be brought everywhere.
        safe: u32,
    },
    Network(Arc<Layers>),
    Tactician(Tactics),
}

/// Whether pieces reach the stack before they can reach a wall, and slide along it.
pub(crate) fn is_grounded(model: &Model, pace: &Pace) -> bool {
    pace.lock_delay.is_some() && 2 * pace.rows_to_wall(model.width) > model.visible as i32
}

/// A lock's points, less the most that its lines could have earned.
#[inline(always)]
pub(crate) fn shortfall(lock: &Lock) -> f32 {
    lock.worth.points - f32::from(lock.lines)
}

impl Evaluator {
    pub fn new(model: &Model, weights: &Weights, position: &Position) -> Self {
        let pace = position.timing.as_ref().map(|(pace, _)| pace);
        if let Some(network) =
            weights.network_for(model, position.pace_soon.as_ref().unwrap_or(&Pace::LEISURE))
            && position.pending_garbage == 0
        {
            return Self::Network(network.layers.clone());
        }
        if let Some(tactics) = weights.tactician.as_ref().and_then(|it| it.at(model, pace)) {
            return Self::Tactician(tactics);
        }
        let grounded = pace.is_some_and(|pace| is_grounded(model, pace));
        Self::linear(model, if grounded { weights.grounded } else { weights.airborne }, pace)
    }

    pub fn linear(model: &Model, weights: Linear, pace: Option<&Pace>) -> Self {
        let lost =
            pace.filter(|pace| pace.lock_delay.is_none()).map_or(0, |pace| pace.rows_to_wall(model.width));
        Self::Linear { weights, safe: model.room.saturating_sub(lost as u32).max(model.room / 4) }
    }

    #[inline(always)]
    pub fn loss(&self) -> f32 {
        match self {
            Self::Linear { .. } => LOSS,
            Self::Network(_) => NETWORK_SCALE * 2.0 * NETWORK_LOSS,
            Self::Tactician(tactics) => NETWORK_SCALE * 4.0 * tactics.loss(),
        }
    }

    #[inline(always)]
    pub fn reward(&self, lock: &Lock) -> f32 {
        match self {
            Self::Linear { weights, .. } => weights.reward(lock),
            Self::Network(_) => NETWORK_SCALE * shortfall(lock),
            Self::Tactician(tactics) => NETWORK_SCALE * tactics.reward(lock),
        }
    }

    /// A stack's value. `coming` has the chances of the next piece.
    #[inline(always)]
    pub fn value(&self, model: &Model, state: &State, hold: Option<Kind>, coming: &Heads) -> f32 {
        let choked = model.is_blocked_out(state);
        match self {
            Self::Linear { weights, safe } => {
                let plain;
                let state = match &model.fixed {
                    Some(fixed) => {
                        plain = State { field: fixed.plain(&state.field), ..*state };
                        &plain
                    }
                    None => state,
                };
                weights.value(state, *safe) + if choked { LOSS / 4.0 } else { 0.0 }
            }
            Self::Network(_) if choked => NETWORK_SCALE * 1.5 * NETWORK_LOSS,
            Self::Network(network) => NETWORK_SCALE * blend(&network.values(&state.field), coming),
            Self::Tactician(tactics) if choked => NETWORK_SCALE * 3.0 * tactics.loss(),
            Self::Tactician(tactics) => NETWORK_SCALE * blend(&tactics.values(state, hold), coming),
        }
    }
}
