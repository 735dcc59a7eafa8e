//! A deterministic falling-block engine whose rules are data, for games, bots and tools.
//!
//! A [`Game`] is a pure function of its [`Setup`] and the [`Buttons`] held on each frame. It reads no
//! clock or file, and stepping it never allocates.
//!
//! | To | Use |
//! | --- | --- |
//! | describe a game | a [`spec::RuleSpec`], which [`Rules::check`] makes playable. The `stackwell-rules` crate has presets, and reads rule files |
//! | play it | [`Game::step`], which reports each [`Event`]; for one to eight players, a [`Match`] |
//! | play many frames quickly | [`Game::step_through`] and [`Game::step_for`] |
//! | draw it | [`Game::view`] |
//! | save or rewind it | a copy of the [`Game`] |
//! | search | [`Rules::fits`], [`Rules::turn`] and [`Rules::dropped`] on a [`Board`], or [`View::foresee`] |
//!
//! Column 0 is at the left wall, and row 0 on the floor. A piece's [`Kind`] is its place in [`Rules::pieces`].
//!
//! # Playing
//!
//! ```
//! use stackwell_engine::spec::{PieceSpec, RuleSpec};
//! use stackwell_engine::{Buttons, Event, Game, Rules, Setup};
//!
//! let mut spec = RuleSpec::default();
//! spec.well.width = 4;
//! spec.pieces = vec![PieceSpec::drawn("bar", "####")];
//! let setup = Setup::plain(Rules::check(spec)?, 1);
//!
//! let (mut game, mut events) = (Game::new(&setup), Vec::new());
//! game.step(&setup, Buttons::UP, &mut |event| events.push(event)); // A hard drop.
//! assert!(events.iter().any(|event| matches!(event, Event::Clearing { lines: 1, .. })));
//! assert_eq!(game.view(&setup).score(), 100);
//! # Ok::<(), stackwell_engine::Faults>(())
//! ```
//!
//! # Looking ahead
//!
//! A bot can try buttons on a [`Foresight`], which knows no more than a player does.
//!
//! ```
//! use stackwell_engine::spec::{PieceSpec, RuleSpec};
//! use stackwell_engine::{Buttons, Game, Rules, Setup};
//!
//! let mut spec = RuleSpec::default();
//! spec.well.width = 4;
//! spec.pieces = vec![PieceSpec::drawn("pair", "##")];
//! let setup = Setup::plain(Rules::check(spec)?, 1);
//!
//! let mut game = Game::new(&setup);
//! for _ in 0..2 {
//!     let lines_after = |side: &Buttons| {
//!         let mut trial = game.view(&setup).foresee();
//!         trial.step(*side | Buttons::UP, &mut |_| {});
//!         trial.view().lines()
//!     };
//!     let best = [Buttons::LEFT, Buttons::RIGHT].into_iter().max_by_key(lines_after).unwrap();
//!     game.step(&setup, best | Buttons::UP, &mut |_| {});
//!     game.step(&setup, Buttons::NONE, &mut |_| {});
//! }
//! assert_eq!(game.view(&setup).lines(), 1);
//! # Ok::<(), stackwell_engine::Faults>(())
//! ```
#![warn(missing_docs)]

mod board;
mod buttons;
pub mod colour;
pub mod cursor;
mod digest;
mod event;
mod game;
mod ids;
pub mod keys;
pub mod limits;
mod random;
mod rules;
mod setup;
pub mod spec;
mod versus;
mod view;

pub use board::{Block, Board, Joins, Links};
pub use buttons::Buttons;
pub use colour::{Dealt, Hues};
pub use event::{Ending, Event, Outcome, Spin};
pub use game::{Foresight, Game, Timings};
pub use ids::{Kind, PlayerId, Tick};
pub use random::{BadPieceSet, PieceSet};
pub use rules::{
    Facing, Fault, Faults, Finesse, Footing, Kick, Piece, Placement, Rules, Stroke, Turn, Turned,
};
pub use setup::{Handling, Setup, SetupError, Start};
pub use versus::{Contest, Match, MatchError, Side, Standing, Targeting, Team, Terms, Verdict};
pub use view::{Cell, Count, Goal, Phase, Progress, Roll, Section, Target, View};
