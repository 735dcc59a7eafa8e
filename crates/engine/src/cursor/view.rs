//! What a player may see of a game with a cursor.

use std::cmp::Ordering;

use super::Pile;
use crate::game::{CellState, State};
use crate::spec::{Cursor, CursorAction, Hue};
use crate::{Buttons, Progress, Rules, View};

/// The cursor, and what each block is doing. The blocks themselves come from [`View::cell`].
#[derive(Clone, Copy)]
pub struct CursorView<'a> {
    view: View<'a>,
    rules: &'a Cursor,
}

/// What a cell is doing. A block that moves is already in the cell that it is going to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// Nothing, or it is empty.
    Resting,
    /// It is sliding in from the next column.
    Swapping {
        /// It comes from the column on its left.
        from_left: bool,
        /// How far it has come.
        progress: Progress,
    },
    /// It is flying here from the player's edge of the well.
    Thrown(Progress),
    /// It has lost its support, and is about to fall.
    Hovering(Progress),
    /// It falls a row a frame.
    Falling,
    /// It has been matched.
    Flashing(Progress),
    /// It has flashed, and waits for its turn to pop.
    Doomed,
    /// It is popping.
    Popping(Progress),
    /// It is no longer to be drawn, but holds up the stack until the last of its match has popped.
    Popped,
    /// It was garbage, and will be free when the clear beside it ends.
    Thawing,
}

impl Rules {
    /// Whether the player has a cursor. Such rules have no pieces.
    #[inline]
    pub fn has_cursor(&self) -> bool {
        self.spec().cursor.is_some()
    }

    /// Whether blocks hang from the ceiling, so that the board is to be drawn with row 0 at the top.
    pub fn hangs(&self) -> bool {
        self.spec().hangs()
    }
}

impl<'a> View<'a> {
    /// The cursor, in rules that have one.
    pub fn cursor(&self) -> Option<CursorView<'a>> {
        self.rules().spec().cursor.as_ref().map(|rules| CursorView { view: *self, rules })
    }
}

impl<'a> CursorView<'a> {
    /// The keys in force.
    pub fn rules(&self) -> &'a Cursor {
        self.rules
    }

    /// What the player does.
    pub fn action(&self) -> CursorAction {
        self.rules.action
    }

    /// For a swap, the left of its two cells. For a grab, its column and the row at which a throw would stop,
    /// which is outside the well if the column is full.
    pub fn at(&self) -> (usize, usize) {
        let (x, y) = self.view.game.cursor.place(self.view.board(), self.action());
        match self.action() {
            CursorAction::Swap => (x, y),
            CursorAction::Grab => (x, self.pile().reach(x)),
        }
    }

    /// The directions that take the cursor one step towards a cell; none if it is there. A grab has only columns.
    pub fn towards(&self, (x, y): (usize, usize)) -> Buttons {
        let way = |from: usize, to: usize, [less, more]: [Buttons; 2]| match to.cmp(&from) {
            Ordering::Less => less,
            Ordering::Equal => Buttons::NONE,
            Ordering::Greater => more,
        };
        let (at, across) = (self.at(), [Buttons::LEFT, Buttons::RIGHT]);
        match self.action() {
            CursorAction::Swap => way(at.0, x, across) | way(at.1, y, [Buttons::DOWN, Buttons::UP]),
            CursorAction::Grab => way(at.0, x, across),
        }
    }

    /// The colour of the blocks that the player has pulled, and how many there are.
    pub fn carried(&self) -> Option<(Hue, u8)> {
        self.view.game.cursor.carried
    }

    /// What this cell is doing.
    pub fn motion(&self, x: usize, y: usize) -> Motion {
        let state = &self.view.game.cursor;
        let progress = |left: u8, total: u8| Progress {
            elapsed: total.saturating_sub(left).into(),
            total: total.max(left).into(),
        };
        match state.cells.get(y).and_then(|row| row.get(x)).copied().unwrap_or_default() {
            CellState::Resting => Motion::Resting,
            CellState::Swapping { left, from_left } => {
                Motion::Swapping { from_left, progress: progress(left, self.rules.frames) }
            }
            CellState::Thrown { left } => Motion::Thrown(progress(left, self.rules.frames)),
            CellState::Hovering { left } => Motion::Hovering(progress(left, state.delays.hover)),
            CellState::Falling => Motion::Falling,
            CellState::Flashing { left, .. } => Motion::Flashing(progress(left, state.delays.flash)),
            CellState::Popping { left, before: 0, .. } => Motion::Popping(progress(left, state.delays.pop)),
            CellState::Popping { .. } => Motion::Doomed,
            CellState::Popped { .. } => Motion::Popped,
            CellState::Thawing { .. } => Motion::Thawing,
        }
    }

    /// Whether a match with this block would be the next link of a chain.
    pub fn is_chained(&self, x: usize, y: usize) -> bool {
        self.view.board().block(x, y).is_some() && self.view.game.cursor.is_chained(x, y)
    }

    /// The links so far of the chain that is running; 0 if there is none.
    pub fn links(&self) -> u32 {
        self.view.game.cursor.links.into()
    }

    /// How near the next row is, in frames at rest. `None` if no rows come.
    pub fn rise(&self) -> Option<Progress> {
        let rows = &self.view.game.cursor.rows;
        (rows.frames > 0).then_some(Progress { elapsed: rows.elapsed, total: rows.frames })
    }

    /// The colours of the next row, from the left wall.
    pub fn next_row(&self) -> &'a [Hue] {
        &self.view.game.cursor.rows.next[..self.view.board().width()]
    }

    /// The rows that have come in so far. Each has moved every block one row on.
    pub fn rows_come(&self) -> u32 {
        self.view.game.cursor.rows.count
    }

    /// Frames at rest before rows come again.
    pub fn stop_time(&self) -> u32 {
        self.view.game.cursor.rows.stop.into()
    }

    /// Whether a block is in one of the last two rows.
    pub fn is_in_danger(&self) -> bool {
        self.view.game.is_in_danger()
    }

    /// Whether nothing moves or clears.
    pub fn is_at_rest(&self) -> bool {
        !matches!(self.view.game.state, State::Cursor { is_busy: true })
    }

    /// Whether this cell and the one on its right could be exchanged now.
    pub fn can_swap(&self, x: usize, y: usize) -> bool {
        self.action() == CursorAction::Swap && self.view.game.can_swap(x, y)
    }

    /// Whether this column's last run could be pulled now.
    pub fn can_pull(&self, x: usize) -> bool {
        self.action() == CursorAction::Grab && self.view.game.pullable(x).is_some()
    }

    /// The stack, to try moves on. Blocks that are moving or clearing only fill their cells.
    pub fn pile(&self) -> Pile {
        self.view.game.pile()
    }
}
