//! Leaderboards. Every release reads version 1 of their files.
//!
//! # Leaderboards
//!
//! A leaderboard's `.jsonl` file has a line of JSON for each game. It is only ever added to, so two running
//! copies cannot undo each other. A later line for the same replay takes the place of an earlier one. A line
//! that cannot be read is passed over, and left there.

mod board;
mod leaderboard;
mod lines;
mod score;
pub mod table;

pub(crate) use board::StoredInfo;
pub use board::{BoardInfo, BoardKey, Class};
pub use leaderboard::Leaderboard;
pub(crate) use lines::Lines;
pub use score::Score;
