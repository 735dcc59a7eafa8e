//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! The Tetris Bot Protocol, both ways: [`serve`] lets another game use our bot, and an [`OutsideBot`] plays in
//! ours. With no screen, either bot plays a [`Series`] alone, and two play a [`BotMatch`].
#![warn(missing_docs)]

mod dialect;
mod duel;
mod forfeit;
mod json_games;
mod message;
mod outside;
mod process;
mod recording;
mod report;
mod series;
mod server;
mod standard;
mod standings;
mod wire;

pub use dialect::protocol_rules;
pub use duel::{BotMatch, MatchResult};
pub use forfeit::Forfeit;
pub use outside::OutsideBot;
pub use process::command_line;
pub use report::{Played, Report};
pub use series::{Series, solo};
pub use server::{Thinking, serve};
pub use standard::caveat;
pub use standings::Standings;
