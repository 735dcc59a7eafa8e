//! A bot that plays any rules. It reads [`Rules`], sees a [`View`](stackwell_engine::View), and presses buttons.
//!
//! ```
//! use stackwell_bot::{Aim, Bot, Skill};
//! use stackwell_engine::{Game, Setup};
//!
//! let rules = stackwell_rules::RuleFile::preset("modern")?.rules().clone();
//! let mut player = Bot::new(&rules, Aim::Solo).player(Skill::default());
//! let setup = Setup::plain(rules, 1);
//! let mut game = Game::new(&setup);
//! while game.view(&setup).lines() < 4 {
//!     let buttons = player.play(&game.view(&setup), 2000);
//!     game.step(&setup, buttons, &mut |_| {});
//! }
//! # Ok::<(), stackwell_rules::Error>(())
//! ```

mod advice;
mod chauffeur;
mod cpu;
mod evolve;
mod features;
mod field;
mod judge;
mod model;
mod network;
mod one_piece;
mod pace;
mod pilot;
mod player;
mod position;
mod reach;
mod search;
mod shape;
mod skill;
mod solo;
#[cfg(test)]
mod tests;
mod thought;
mod train;
mod tune;
mod turn;
mod weights;

use std::sync::Arc;

use stackwell_engine::Rules;

pub use advice::{Advice, Analysis};
pub use chauffeur::Chauffeur;
pub use player::Player;
pub use position::Position;
pub use skill::{Skill, Strength};
pub use tune::Tuning;
pub use weights::{Aim, Style, Weights, WeightsError};

use model::Model;

/// What the bot knows of one rule set. A clone is a shared reference.
#[derive(Clone)]
pub struct Bot {
    model: Arc<Model>,
    aim: Aim,
    style: Style,
    weights: Arc<Weights>,
}

impl Bot {
    pub fn new(rules: &Rules, aim: Aim) -> Self {
        let model = Model::new(rules);
        let style = Style::of(&model, aim);
        let mut weights = style.weights();
        // Networks know nothing of attack.
        weights.networks.retain(|network| aim == Aim::Solo && network.is_for(model.fingerprint, model.width));
        Self { model: Arc::new(model), aim, style, weights: Arc::new(weights) }
    }

    /// Plays by these weights in place of those of its style.
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> Self {
        Self { weights: Arc::new(weights), ..self }
    }

    pub fn style(&self) -> Style {
        self.style
    }

    pub fn player(&self, skill: Skill) -> Player {
        Player::new(self.clone(), skill)
    }
}
