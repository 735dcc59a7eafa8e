//! A bot that plays any falling-block rules. It reads [`Rules`], sees a [`View`](stackwell_engine::View), and
//! presses buttons.
//!
//! A [`Bot`] is what it knows of one rule set. From that come a [`Player`], which plays a game frame by frame
//! within the limits of a [`Skill`]; an [`Analysis`], which ranks the moves of a [`Position`]; and an
//! [`Autopilot`], which makes moves that are chosen elsewhere. [`Bot::tune`] fits its [`Weights`] to new rules.
//!
//! # Playing
//!
//! ```
//! use stackwell_bot::{Aim, Bot, Skill};
//! use stackwell_engine::{Game, Setup};
//!
//! let rules = stackwell_rules::RuleFile::preset("modern")?.rules().clone();
//! let mut player = Bot::new(&rules, Aim::Solo).player(Skill::default());
//! let setup = Setup::plain(rules, 1);
//! let mut game = Game::new(&setup);
//! while game.view(&setup).pieces() < 30 && game.ending().is_none() {
//!     let buttons = player.play(&game.view(&setup), 2000);
//!     game.step(&setup, buttons, &mut |_| {});
//! }
//! assert!(game.view(&setup).lines() >= 4);
//! # Ok::<(), stackwell_rules::Error>(())
//! ```
//!
//! # Advising
//!
//! ```
//! use stackwell_bot::{Aim, Bot, Position};
//!
//! let rules = stackwell_rules::RuleFile::preset("nes")?.rules().clone();
//! let bar = rules.kind_named("I").unwrap();
//! // Four rows that lack only the rightmost column.
//! let position = Position::new(&[0b01_1111_1111; 4], &[bar]);
//!
//! let mut analysis = Bot::new(&rules, Aim::Solo).analyse(&position, 5000);
//! analysis.finish();
//! let best = analysis.ranking()[0];
//! assert!(rules.cells(best.at).eq([(9, 0), (9, 1), (9, 2), (9, 3)]));
//! # Ok::<(), stackwell_rules::Error>(())
//! ```
//!
//! # How it works
//!
//! In a game that clears rows, each move takes four steps. Games that clear by colour have their own module,
//! `colour`, and so do games with a [`cursor`].
//!
//! 1. **Reach** (`reach`). A model of gravity, lock delay, initial turns, charged auto-shift and the tapping rate
//!    finds each placement that there is time for, and a route to it. Where time sets no limit, the move generator
//!    of `stackwell-movegen` does this instead.
//! 2. **Search** (`search`). A beam search plays the previews and the hold. With three pieces or fewer in sight, it
//!    then averages over the next piece, by how often the randomizer deals it after the last. The network for
//!    `nes` has its own search (`lookahead`), which plays up to three unknown pieces on from the best few moves.
//! 3. **Opening** (`planner`). Until its reaction time lets it act on a new preview, it follows the route that keeps
//!    the best moves open for each piece that might appear. Then it adjusts.
//! 4. **Proof** (`pilot`). The route is played on a copy of the game that has no randomizer in it. If the piece does
//!    not lock where it should, the next best move is tried.
//!
//! The search values a stack in one of three ways (`evaluate`): by a weighted sum of its `features`; by a `network`
//! that has learnt a whole game's speeds; or by the `tactician`, a smaller network for combos, chains and attack.
//! The rules decide the `style` of play, and so the `weights`. `built_in` says how those were made.
#![warn(missing_docs)]

mod advice;
mod arena;
mod autopilot;
mod built_in;
mod charge;
mod colour;
mod course;
mod cpu;
pub mod cursor;
mod evaluate;
mod evolve;
mod falling;
mod features;
mod field;
mod fixed;
mod goal;
mod hands;
mod judge;
mod lock;
mod lookahead;
mod model;
mod network;
mod one_piece;
mod pace;
mod pending;
mod pilot;
mod planner;
mod player;
mod position;
mod reach;
mod search;
mod shape;
mod skill;
mod solo;
mod style;
mod tactician;
#[cfg(test)]
mod tests;
mod train;
mod tune;
mod weights;

use std::sync::Arc;

use stackwell_engine::Rules;

pub use advice::{Advice, Analysis};
pub use autopilot::Autopilot;
#[cfg(feature = "supplied-weights")]
pub use built_in::supply_weights;
pub use player::Player;
pub use position::Position;
pub use skill::{Skill, Strength};
pub use solo::play_out_with;
pub use style::Aim;
pub use tune::Tuning;
pub use weights::{Weights, WeightsError};

use arena::Latest;
use model::Model;
use style::Style;

/// What the bot knows of one rule set. A clone is a shared reference.
#[derive(Clone)]
pub struct Bot {
    model: Arc<Model>,
    aim: Aim,
    style: Style,
    weights: Arc<Weights>,
    latest: Latest,
}

impl Bot {
    /// Studies the rules, and takes the built-in weights that suit their scoring and this aim.
    pub fn new(rules: &Rules, aim: Aim) -> Self {
        let model = Model::new(rules);
        let style = Style::of(&model, aim);
        let weights = style.weights_for(&model, aim);
        Self { model: Arc::new(model), aim, style, weights, latest: Latest::default() }
    }

    /// Plays by these weights in place of the built-in ones.
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> Self {
        Self { weights: Arc::new(weights), latest: Latest::default(), ..self }
    }

    /// A player for one side of a game.
    pub fn player(&self, skill: Skill) -> Player {
        Player::new(self.clone(), skill)
    }
}
