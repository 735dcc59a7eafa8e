//! Games with a cursor in place of falling pieces.
//!
//! # Conditions in a game with a cursor
//!
//! Each swap or throw counts as one of `pieces`, and each run or group that clears as one of `lines`.
//! Conditions, counters and triggers are judged when everything comes to rest, so moves that are made during
//! a clear share one judgement. If `lose` has only `pieces`, no move past that number is taken.
//!
//! ```toml
//! extends = "swap"
//! start.board = "RRPRPP"
//! cursor.rows.frames = 0
//! progress.stage = [{ win = { blocks = { max = 0 } }, lose = { pieces = 1 } }]
//! ```
//!
//! Where the cursor grabs, `blocks` includes those that are being carried. A drawing is written as it is
//! seen, and hangs from the ceiling. `row` and `height` count from the ceiling.

use super::{Curve, RuleSpec, entry};

table! {
    /// A game in which the player moves blocks that are already in the well. It has no pieces and no hidden rows,
    /// and its well is at most 12 × 16.
    Cursor {
        /// What the player does.
        action: CursorAction = CursorAction::Swap,
        /// Frames that a swap or a throw takes.
        #[schemars(range(min = 1))]
        frames: u8 = 4,
        /// The shortest run of one colour that clears.
        #[schemars(range(min = 2, max = 8))]
        run: u8 = 3,
        /// Frames for which matched blocks flash, up to 255.
        flash: Curve = Curve::Fixed(61),
        /// Frames that each of them then takes to pop, up to 255. All stay in the stack until the last has popped.
        pop: Curve = Curve::Fixed(9),
        /// Frames for which an unsupported block hovers, up to 255. It then falls a row a frame.
        hover: Curve = Curve::Fixed(12),
        /// The rows at the start, and those that keep coming.
        rows: NewRows = NewRows::default(),
        /// Frames for which no row comes, counted while all is at rest.
        stop: StopTime = StopTime::default(),
        /// Points, in place of `scoring.clears`.
        points: Reward = Reward::default(),
        /// Garbage sent, in place of `garbage.attack`.
        attack: Reward = Reward::default(),
    }
}

words! {
    /// What the player does with the cursor.
    CursorAction {
        /// A turn button exchanges two cells side by side. Runs across and down clear.
        Swap,
        /// Blocks hang from the ceiling. The player pulls a column's lowest run and throws it up another. A run
        /// down a column clears, with all of its colour that is joined to it.
        Grab,
    }
}

table! {
    /// The rows of colours in a game with a cursor.
    NewRows {
        /// Rows at the start, unless a board is given. Two rows of the well are always left free.
        #[schemars(range(max = 14))]
        start: u8 = 5,
        /// Each column starts with up to this many blocks fewer.
        #[schemars(range(max = 14))]
        ragged: u8 = 0,
        /// Frames at rest between new rows. At 0 none come.
        frames: Curve = Curve::Fixed(600),
        /// Frames that a row takes once the hold button has hurried it.
        #[schemars(range(min = 1))]
        hurried: u8 = 16,
        /// Rows hurry by themselves while the stack is lower than this.
        #[schemars(range(max = 14))]
        fewest: u8 = 0,
        /// The chance, in percent, that a new block takes the colour of a neighbour where that makes no run.
        #[schemars(range(max = 100))]
        clumping: u8 = 0,
    }
}

table! {
    /// Frames for which no row comes. The longest that is earned counts.
    StopTime {
        /// After a match of more blocks than the shortest run.
        combo: u16 = 0,
        /// After a chain's second or later link.
        chain: u16 = 0,
        /// After either, with a block in one of the last two rows.
        danger: u16 = 0,
        /// After garbage arrives.
        garbage: u16 = 0,
    }
}

table! {
    /// What a match earns: the sum of these. The last entry of a list repeats.
    Reward {
        /// For each block.
        block: u16 = 0,
        /// For a combo: 1, 2, 3… blocks more than the shortest run, matched on one frame.
        #[schemars(length(max = 64))]
        combo: Vec<u16> = Vec::new(),
        /// For a chain's second, third, fourth… link.
        #[schemars(length(max = 64))]
        chain: Vec<u16> = Vec::new(),
    }
}

impl RuleSpec {
    /// As [`Rules::hangs`](crate::Rules::hangs).
    pub fn hangs(&self) -> bool {
        self.cursor.as_ref().is_some_and(|cursor| cursor.action == CursorAction::Grab)
    }
}

impl Cursor {
    /// What a match of so many blocks earns as this link of a chain, counted from 0.
    pub(crate) fn earned(&self, reward: &Reward, blocks: u32, link: u8) -> u32 {
        let nth = |list: &[u16], index: Option<u32>| index.map_or(0, |index| u32::from(entry(list, index)));
        u32::from(reward.block) * blocks
            + nth(&reward.combo, blocks.checked_sub(u32::from(self.run) + 1))
            + nth(&reward.chain, u32::from(link).checked_sub(1))
    }
}
