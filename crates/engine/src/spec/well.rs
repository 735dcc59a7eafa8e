//! The well, and what clears in it.
//!
//! # Shaped wells
//!
//! `well.floor`, `well.walls` and the drawing `well.fixed` make cells that never move or clear. They count
//! towards a full row. When a row clears, each column's blocks move down, as far up as the next fixed cell.
//! Garbage comes in at the lowest row that has an open cell.

use super::ClearBy;

table! {
    /// The size of the well, where pieces enter, and what ends the game.
    Well {
        /// Columns.
        #[schemars(range(min = 4, max = 32))]
        width: u8 = 10,
        /// Visible rows.
        #[schemars(range(min = 4, max = 64))]
        height: u8 = 20,
        /// Rows above the visible ones that keep their blocks; fewer if the well would pass 64 rows in all.
        #[schemars(range(max = 60))]
        hidden: u8 = 4,
        /// The hidden rows are outside the stack: they never clear, and under `rows` gravity their blocks
        /// stay put.
        hidden_rows_fixed: bool = false,
        /// A block that locks in the very top row never falls, and no garbage lands there.
        top_row_sticks: bool = false,
        /// The rows in which a piece enters.
        entry: Entry = Entry::Inside,
        /// Where a piece that cannot be centred exactly enters.
        entry_lean: Lean = Lean::Left,
        /// Each block is this many cells wide and high, as in Big: at 2, a well of 10 × 20 holds 5 × 10 blocks,
        /// and gravity takes twice as long over each. Drawings and rows count blocks.
        #[schemars(range(min = 1, max = 4))]
        scale: u8 = 1,
        /// No piece may reach above the visible rows.
        ceiling: bool = false,
        /// Rows of fixed cells at the bottom. Fixed cells never move or clear, and count towards a full row.
        #[schemars(range(max = 60))]
        floor: u8 = 0,
        /// Columns of fixed cells, at the left wall and at the right.
        #[schemars(inner(range(max = 28)))]
        walls: [u8; 2] = [0, 0],
        /// A drawing of more fixed cells, as wide as the well and resting on its bottom: `#` for one, `.` for none.
        #[schemars(length(max = 2200))]
        fixed: String = String::new(),
        /// What ends the game. It must have `enter-overlapped`, `lock-overlapped` or `lock-at-entry-twice`.
        #[schemars(length(max = 8))]
        top_out: Vec<TopOut> = vec![TopOut::EnterOverlapped],
    }
}

words! {
    /// The rows in which a piece enters.
    Entry {
        /// Its top cells are on the top visible row.
        Inside,
        /// Its lowest cells are just above the visible rows.
        Above,
    }
}

words! {
    /// Where a piece that cannot be centred exactly enters.
    Lean {
        /// Half a cell to the left.
        Left,
        /// Half a cell to the right.
        Right,
    }
}

words! {
    /// A way to lose the game.
    TopOut {
        /// A piece enters overlapping the stack.
        EnterOverlapped,
        /// A piece locks overlapping the stack. It is not written.
        LockOverlapped,
        /// A piece locks wholly above the visible rows.
        LockHidden,
        /// A piece locks with a cell above the hidden rows.
        LockOutside,
        /// Garbage pushes a block above the hidden rows.
        PushedOut,
        /// For the second time in the game, a piece locks where it entered.
        LockAtEntryTwice,
        /// A block is still above the visible rows when the next piece is due.
        LeftHidden,
    }
}

table! {
    /// What clears, and what falls afterwards.
    Clearing {
        /// What clears. All but `rows` need `colours.hues`.
        by: ClearBy = ClearBy::Rows {},
        /// Blocks in the hidden rows can be part of a group or a run.
        hidden_rows_match: bool = true,
        /// Colourless blocks that share an edge with a group or a run clear with it.
        takes_garbage: bool = true,
        /// Whatever is loose falls as soon as a piece locks, before anything is tested.
        splits: bool = false,
        /// What falls after a clear.
        gravity: ClearGravity = ClearGravity::Rows,
        /// Which rows are tested when a piece locks.
        tested: TestedRows = TestedRows::All,
        /// A full top row first drops the whole stack by one, losing the bottom row, and so counts twice.
        top_row_fault: bool = false,
        /// Lines and points are counted when the clear delay ends, not when it starts.
        counted_after_delay: bool = false,
    }
}

words! {
    /// What falls after a clear.
    ClearGravity {
        /// Everything above moves down by the number of cleared cells beneath it.
        Rows,
        /// Blocks that touch fall as one, and may clear again in a chain.
        Sticky,
        /// As `sticky`, but only blocks that arrived in one piece are joined.
        Cascade,
        /// As `sticky`, but each block falls alone.
        Blocks,
    }
}

impl ClearGravity {
    /// Whether blocks can be joined to each other.
    pub fn joins(self) -> bool {
        matches!(self, Self::Sticky | Self::Cascade)
    }
}

words! {
    /// Which rows are tested when a piece locks.
    TestedRows {
        /// Every row.
        All,
        /// Four visible rows, down from two above the piece's origin, and any others that it covers.
        NearPiece,
        /// None, so that nothing ever clears.
        None,
    }
}
