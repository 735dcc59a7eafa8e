//! The bounds that let a game be a plain value of fixed size.

/// Columns of the widest well.
pub const MAX_WIDTH: usize = 32;
/// Rows of the tallest well, hidden ones included.
pub const MAX_ROWS: usize = 64;
/// Rows above the hidden ones that a piece may reach. Cells that lock there are lost.
pub const SKY_ROWS: usize = 8;
/// Columns of the widest well with a cursor.
pub const MAX_CURSOR_WIDTH: usize = 12;
/// Rows of the tallest well with a cursor.
pub const MAX_CURSOR_HEIGHT: usize = 16;
/// Kinds of piece in one rule set.
pub const MAX_KINDS: usize = 64;
/// Cells in one piece.
pub const MAX_CELLS: usize = 16;
/// Width and height of the box that holds any facing.
pub const MAX_SPAN: usize = 8;
/// Pieces shown in advance.
pub const MAX_PREVIEWS: usize = 6;
/// Pieces in one bag or pool.
pub(crate) const MAX_SLOTS: usize = 256;
/// Sections whose times are kept.
pub(crate) const MAX_SECTIONS: usize = 16;
/// The highest level at which a game may start.
pub const MAX_START_LEVEL: u32 = 9999;
/// Pieces in a start's queue.
pub const MAX_QUEUE: usize = 100_000;
/// Pieces in the queue of a trigger's drawing.
pub const MAX_DRAWN_QUEUE: usize = 32;
/// A rule set's own counters.
pub(crate) const MAX_COUNTERS: usize = 8;
/// Triggers in one stage.
pub(crate) const MAX_TRIGGERS: usize = 16;
/// Stages and triggers that change keys, in one rule set.
pub const MAX_SETS: usize = 32;
