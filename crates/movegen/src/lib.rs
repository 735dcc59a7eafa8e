//! Finds every placement that a piece can reach, tucks, spins and flips included, under any rules.
//!
//! A step is left, right, down one row, or a turn as the engine resolves it. Steps are unlimited: gravity,
//! timers and tapping speed are the caller's business.
//!
//! A [`Generator`] is compiled once from the rules, and searches [`Stack`]s. [`Perft`] counts the ways to place a
//! whole queue, to test and time it.
//!
//! ```
//! use stackwell_engine::Rules;
//! use stackwell_engine::spec::{PieceSpec, RuleSpec};
//! use stackwell_movegen::{Generator, Options, Stack};
//!
//! let mut spec = RuleSpec::default();
//! spec.pieces = vec![PieceSpec::drawn("bar", "####")];
//! let rules = Rules::check(spec)?;
//! let generator = Generator::new(&rules, Options::default());
//!
//! let mut stack = Stack::from_rows(&rules, &[0b11_1111_0000]);
//! let mut placements = Vec::new();
//! generator.placements(&stack, generator.entry(0), &mut placements);
//! assert_eq!(placements.len(), 17);
//!
//! let cleared = generator.place(&mut stack, placements[0]);
//! assert_eq!((cleared, stack.height()), (0b1, 0));
//! # Ok::<(), stackwell_engine::Faults>(())
//! ```
#![warn(missing_docs)]

mod generator;
mod lanes;
mod layout;
mod listing;
mod map;
mod perft;
mod plan;
mod search;
mod stack;
mod tables;
mod walk;

pub use generator::{Generator, Options};
pub use lanes::Instructions;
pub use listing::Landing;
pub use perft::Perft;
pub use stack::Stack;
