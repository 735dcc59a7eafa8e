//! A deterministic falling-block engine whose rules are data.
//!
//! A [`Game`] is a pure function of its [`Setup`] and the [`Buttons`] held on each frame. It reads no
//! clock or file, and stepping it never allocates.
//!
//! ```
//! use stackwell_engine::spec::{PieceSpec, RuleSpec};
//! use stackwell_engine::{Buttons, Game, Rules, Setup};
//!
//! let mut spec = RuleSpec::default();
//! spec.well.width = 4;
//! spec.pieces = vec![PieceSpec::drawn("bar", "####")];
//! let setup = Setup::plain(Rules::check(spec)?, 1);
//!
//! let mut game = Game::new(&setup);
//! game.step(&setup, Buttons::UP, &mut |event| println!("{event:?}"));
//! assert_eq!(game.view(&setup).lines(), 1);
//! # Ok::<(), stackwell_engine::Faults>(())
//! ```

mod board;
mod buttons;
mod digest;
mod event;
mod game;
pub mod keys;
pub mod limits;
mod random;
mod rules;
mod setup;
pub mod spec;
mod versus;
mod view;

pub use board::{Block, Board, Joins};
pub use buttons::Buttons;
pub use event::{Ending, Event, Outcome, Spin};
pub use game::{Foresight, Game, Timings};
pub use rules::{Facing, Fault, Faults, Footing, Kick, Piece, Placement, Rules, Turn, Turned};
pub use setup::{Handling, Setup, SetupError, Start};
pub use versus::{Contest, Match, Verdict};
pub use view::{Cell, Goal, Phase, Progress, Section, View};
