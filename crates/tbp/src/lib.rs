//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! The Tetris Bot Protocol, both ways: [`serve`] lets another game use our bot, and a [`Guest`] is an
//! outside bot that plays in ours. With no screen, either bot plays a [`Series`] alone, and two play a [`Duel`].
#![warn(missing_docs)]

mod dialect;
mod duel;
mod guest;
mod message;
mod process;
mod report;
mod series;
mod server;
mod tape;
mod wire;

pub use dialect::protocol_rules;
pub use duel::{Bout, Duel, Standings};
pub use guest::{Forfeit, Guest};
pub use process::command_line;
pub use report::{Played, Report};
pub use series::{Series, solo};
pub use server::serve;
