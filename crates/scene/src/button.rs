//! The controls of a game, for a front end that draws them on a touch screen.

use crate::Key;

/// A control that does something in the rules being played.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Button {
    /// What it does.
    pub purpose: Purpose,
    /// What to report as held while it is touched.
    pub key: Key,
}

/// What a [`Button`] does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Moves the piece left.
    Left,
    /// Moves it right.
    Right,
    /// Lowers it.
    SoftDrop,
    /// Drops it all the way.
    Drop,
    /// Turns it anticlockwise.
    TurnLeft,
    /// Turns it clockwise.
    TurnRight,
    /// Turns it half way round.
    HalfTurn,
    /// Puts it by.
    Hold,
    /// Mirrors it.
    Flip,
    /// Opens the game's menu.
    Menu,
}
