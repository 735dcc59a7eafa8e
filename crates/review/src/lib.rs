//! A replay move by move. [`Moves`] lists them as data, and a [`Review`] has the bot judge them.
//!
//! The JSON of a [`Move`] is stable, and `docs/reference/moves.md` lists its keys. The Rust interface may
//! change in any release.
//!
//! ```
//! use stackwell_engine::{Buttons, Match, Setup};
//! use stackwell_records::{About, Playback, Recorder};
//! use stackwell_review::Moves;
//!
//! let rules = stackwell_rules::RuleFile::preset("modern")?.rules().clone();
//! let mut recorder = Recorder::new(Match::solo(Setup::plain(rules, 1)), About::default());
//! recorder.step(&[Buttons::UP], &mut |_, _| {});
//!
//! let playback = Playback::new(recorder.replay());
//! let moves: Vec<_> = Moves::new(&playback).reviewed().collect();
//! assert_eq!((moves.len(), moves[0].position.queue.len()), (1, 6));
//! # Ok::<(), stackwell_rules::Error>(())
//! ```
#![warn(missing_docs)]

mod adviser;
mod chains;
mod finding;
mod follower;
mod line;
mod moves;
mod review;

pub use adviser::{HUMAN_TAPS, bot_for, within_reach};
pub use finding::{Comparison, Finding, Verdict};
pub use line::{Best, Finesse, Move, Opinion, Position};
pub use moves::Moves;
pub use review::Review;
