//! Leaderboards. `docs/your-files.md` specifies their files; every release reads version 1.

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
