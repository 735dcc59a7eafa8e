//! The controls of a game, for a front end that draws them on a touch screen.

use crate::Key;

/// A control that does something in the rules being played.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Button {
    pub purpose: Purpose,
    /// The key to report as held while the button is touched.
    pub key: Key,
}

/// What a [`Button`] does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    Left,
    Right,
    /// Soft drop, or a cursor's move down.
    SoftDrop,
    /// Hard drop, or sonic drop.
    Drop,
    /// Rotates the piece anticlockwise.
    TurnLeft,
    /// Rotates the piece clockwise.
    TurnRight,
    /// Rotates the piece by 180°.
    HalfTurn,
    /// Swaps the piece with the one in hold.
    Hold,
    /// Mirrors the piece.
    Flip,
    /// Moves a cursor up.
    Up,
    /// Exchanges a cursor's two cells.
    Swap,
    Pull,
    Throw,
    /// Brings the next row of blocks in.
    Hurry,
    /// Opens the game's menu.
    Menu,
}
