//! Leaderboards. `docs/scores.md` specifies their files; every release reads version 1.

mod board;
mod leaderboard;
mod score;
pub mod table;

pub use board::{BoardInfo, BoardKey, Class};
pub use leaderboard::Leaderboard;
pub use score::Score;

const VERSION: u32 = 1;
