//! Finds perfect clears under any rules that clear rows.
//!
//! A [`Problem`] is a stack and a number of lines. It is solved when just that many lines have cleared, the well is
//! empty, and no block has been above that height. Pieces move as in `stackwell-movegen`, with all the time they need.
//!
//! ```
//! use stackwell_rules::RuleFile;
//! use stackwell_solve::{Options, Pattern, Solver, read_stack};
//!
//! let rules = RuleFile::preset("modern")?.rules().clone();
//! let stack = read_stack(&rules, "####....##/####...###/####..####/####...###")?;
//! let problem = Solver::new(&rules, Options::default().half_turns(false))?.problem(&stack, 4)?;
//! let count = problem.count(&Pattern::parse(&rules, "*p4")?, 1, &|_| true)?;
//! assert_eq!((count.solved, count.queues), (514, 840));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]

mod count;
mod drawing;
mod memo;
mod pattern;
mod problem;
mod puzzle;
mod queues;
mod search;
mod solutions;
mod solver;
mod sums;
mod walk;
mod world;

pub use count::{Count, Progress};
pub use drawing::{Rows, read_stack};
pub use pattern::Pattern;
pub use problem::Problem;
pub use puzzle::{Lesson, Maker, Puzzle, at_leisure};
pub use search::{Hand, Search};
pub use solutions::{Solution, Solutions, Step};
pub use solver::{Options, Solver};

/// Why rules, a stack or a pattern cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);
