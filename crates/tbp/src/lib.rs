//! The Tetris Bot Protocol, both ways: [`serve`] lets another game use our bot, and a [`Guest`] is an
//! outside bot that plays in ours.

mod dialect;
mod duel;
mod guest;
mod message;
mod process;
mod server;
mod wire;

pub use duel::{Bout, duel, solo};
pub use guest::{Forfeit, Guest};
pub use process::command_line;
pub use server::serve;
