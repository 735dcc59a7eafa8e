//! Games with a cursor and no falling piece: what a player sees of one, and its stack as a bot searches it.
//!
//! Blocks always settle towards row 0, and new rows come in there. Where the rules [hang](crate::Rules::hangs)
//! their blocks, row 0 is at the ceiling.

mod pile;
mod view;

pub(crate) use pile::Cells;
pub use pile::{Pile, Resolved};
pub use view::{CursorView, Motion};
