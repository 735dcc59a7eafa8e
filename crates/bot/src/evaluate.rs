//! Puts a value on locks and stacks, for one pace of play.

use std::cell::RefCell;
use std::sync::Arc;

use stackwell_engine::Kind;

use crate::course::{Outlook, Situation};
use crate::features::Linear;
use crate::judge::Judge;
use crate::model::{Lock, Model, State};
use crate::network::{Fact, Heads, Layers, blend, list_facts};
use crate::pace::Pace;
use crate::position::Position;
use crate::tactician::Tactics;
use crate::weights::Weights;

/// The value of losing: below that of any stack.
const LOSS: f32 = -1e5;
/// How far a certain loss is below the points that it forfeits, so that a search prefers any stack to it.
const NETWORK_LOSS: f32 = -40.0;
/// Brings a network's values to about the scale of the linear ones.
pub(crate) const NETWORK_SCALE: f32 = 10.0;
/// Lines that a search may clear before a network takes the game to stand still.
const LINES_AHEAD: u32 = 20;

thread_local! {
    static FACTS: RefCell<Vec<Fact>> = RefCell::default();
}

/// A network, and how the game will stand after each count of lines.
#[derive(Clone)]
pub(crate) struct Networked {
    layers: Arc<Layers>,
    pub ahead: Arc<[Situation]>,
}

impl Networked {
    #[inline(always)]
    pub fn judge<'a>(&'a self, model: &'a Model, reaction: i32) -> Judge<'a> {
        Judge { model, layers: &self.layers, ahead: &self.ahead, reaction }
    }

    #[inline(always)]
    fn value(&self, state: &State, coming: &Heads) -> f32 {
        let then = &self.ahead[usize::from(state.cleared).min(self.ahead.len() - 1)];
        let mut facts = FACTS.take();
        facts.clear();
        list_facts(&state.field, &mut facts);
        let value = blend(&self.layers.prospects(&facts, &then.context).values, coming) - then.par;
        FACTS.set(facts);
        value
    }

    fn loss(&self) -> f32 {
        NETWORK_LOSS - self.ahead[0].context.stake
    }
}

#[derive(Clone)]
pub(crate) enum Evaluator {
    Linear {
        weights: Linear,
        /// The height from which pieces can no longer be brought everywhere.
        safe: u32,
    },
    Network(Networked),
    Tactician(Tactics),
}

/// Whether pieces reach the stack before they can reach a wall, and slide along it.
pub(crate) fn is_grounded(model: &Model, pace: &Pace) -> bool {
    pace.lock_delay.is_some() && 2 * pace.rows_to_wall(model.width) > model.visible as i32
}

impl Evaluator {
    pub fn new(model: &Model, weights: &Weights, position: &Position) -> Self {
        let pace = position.timing.as_ref().map(|(pace, _)| pace);
        if let Some(network) =
            weights.network_for(model, position.pace_soon.as_ref().unwrap_or(&Pace::LEISURE))
            && position.pending_garbage == 0
            && pace.is_none_or(|pace| network.course.covers(pace))
        {
            let steady = Outlook::steady(pace.copied().unwrap_or(Pace::LEISURE));
            let ahead = network.course.situations(position.outlook.as_ref().unwrap_or(&steady), LINES_AHEAD);
            return Self::Network(Networked { layers: network.layers.clone(), ahead: ahead.into() });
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
            Self::Network(network) => NETWORK_SCALE * 1.25 * network.loss(),
            Self::Tactician(tactics) => NETWORK_SCALE * 4.0 * tactics.loss(),
        }
    }

    #[inline(always)]
    pub fn reward(&self, lock: &Lock) -> f32 {
        match self {
            Self::Linear { weights, .. } => weights.reward(lock),
            Self::Network(_) => NETWORK_SCALE * lock.worth.points,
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
                        plain = State { field: fixed.plain(&state.field, &model.empty), ..*state };
                        &plain
                    }
                    None => state,
                };
                weights.value(state, *safe) + if choked { LOSS / 4.0 } else { 0.0 }
            }
            Self::Network(network) if choked => NETWORK_SCALE * network.loss(),
            Self::Network(network) => NETWORK_SCALE * network.value(state, coming),
            Self::Tactician(tactics) if choked => NETWORK_SCALE * 3.0 * tactics.loss(),
            Self::Tactician(tactics) => NETWORK_SCALE * blend(&tactics.values(state, hold), coming),
        }
    }
}
