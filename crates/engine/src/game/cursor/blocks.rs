//! What each block is doing: its timer, hovering and falling, and the marks that carry a chain on.

use crate::cursor::Cells;
use crate::game::Step;
use crate::{Block, Event};

/// What one cell is doing. `left` is the frames until that ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CellState {
    #[default]
    Resting,
    /// An empty cell has this state too, so that nothing falls into it meanwhile.
    Swapping {
        left: u8,
        from_left: bool,
    },
    Thrown {
        left: u8,
    },
    Hovering {
        left: u8,
    },
    Falling,
    /// `before` and `after` count the blocks of its match that pop earlier and later.
    Flashing {
        left: u8,
        before: u8,
        after: u8,
    },
    /// It pops when `left` runs out with none `before` it.
    Popping {
        left: u8,
        before: u8,
        after: u8,
    },
    Popped {
        left: u8,
        after: u8,
    },
    Thawing {
        left: u16,
    },
}

impl CellState {
    pub fn is_busy(self) -> bool {
        self != Self::Resting
    }

    pub fn is_clearing(self) -> bool {
        matches!(self, Self::Flashing { .. } | Self::Popping { .. } | Self::Popped { .. })
    }

    /// The state in a digest.
    pub fn number(self) -> u64 {
        let bytes = match self {
            Self::Resting => [0; 4],
            Self::Swapping { left, from_left } => [1, left, from_left.into(), 0],
            Self::Thrown { left } => [2, left, 0, 0],
            Self::Hovering { left } => [3, left, 0, 0],
            Self::Falling => [4, 0, 0, 0],
            Self::Flashing { left, before, after } => [5, left, before, after],
            Self::Popping { left, before, after } => [6, left, before, after],
            Self::Popped { left, after } => [7, left, after, 0],
            Self::Thawing { left } => [8, left as u8, (left >> 8) as u8, 0],
        };
        u32::from_le_bytes(bytes).into()
    }
}

impl Step<'_> {
    /// Takes a frame from every timer, and returns the thrown blocks that have arrived.
    pub(super) fn run_cell_timers(&mut self) -> Cells {
        let mut arrived = Cells::default();
        for y in 0..self.game.board.height() {
            for x in 0..self.game.board.width() {
                let mut cell = self.game.cursor.cells[y][x];
                match &mut cell {
                    CellState::Resting | CellState::Falling => continue,
                    CellState::Thawing { left } => *left = left.saturating_sub(1),
                    CellState::Swapping { left, .. }
                    | CellState::Thrown { left }
                    | CellState::Hovering { left }
                    | CellState::Flashing { left, .. }
                    | CellState::Popping { left, .. }
                    | CellState::Popped { left, .. } => *left = left.saturating_sub(1),
                }
                if cell == (CellState::Thrown { left: 0 }) {
                    arrived.add(x, y);
                }
                self.game.cursor.cells[y][x] = self.moved_on(cell, x, y);
            }
        }
        arrived
    }

    /// The state after any that have run out, so that one of no frames takes none.
    fn moved_on(&mut self, mut cell: CellState, x: usize, y: usize) -> CellState {
        let pop = self.game.cursor.delays.pop;
        loop {
            cell = match cell {
                CellState::Swapping { left: 0, .. } | CellState::Thrown { left: 0 } => CellState::Resting,
                CellState::Thawing { left: 0 } => {
                    self.game.cursor.set_chained(x, y, true);
                    CellState::Resting
                }
                CellState::Hovering { left: 0 } => CellState::Falling,
                CellState::Flashing { left: 0, before, after } => {
                    CellState::Popping { left: pop, before, after }
                }
                CellState::Popping { left: 0, before: 0, after } => {
                    let nth = self.game.cursor.popped;
                    self.game.cursor.popped = nth.saturating_add(1);
                    self.emit(Event::Popped { x: x as u8, y: y as u8, nth });
                    CellState::Popped { left: 0, after }
                }
                CellState::Popping { left: 0, before, after } => {
                    CellState::Popping { left: pop, before: before - 1, after }
                }
                CellState::Popped { left: 0, after: 0 } => {
                    self.remove_block(x, y);
                    CellState::Resting
                }
                CellState::Popped { left: 0, after } => CellState::Popped { left: pop, after: after - 1 },
                _ => return cell,
            };
        }
    }

    /// Takes a cleared block away, and marks those that it held up.
    fn remove_block(&mut self, x: usize, y: usize) {
        self.game.board.set(x, y, None);
        self.game.cursor.set_chained(x, y, false);
        for above in y + 1..self.game.board.height() {
            if !self.can_fall(x, above) || self.game.cursor.cells[above][x].is_clearing() {
                break;
            }
            self.game.cursor.set_chained(x, above, true);
        }
    }

    fn can_fall(&self, x: usize, y: usize) -> bool {
        !matches!(self.game.board.block(x, y), None | Some(Block::Fixed | Block::Germ(_)))
    }

    /// Lets unsupported blocks hover and fall, from row 0 on so that a column moves as one.
    pub(super) fn lower_blocks(&mut self, arrived: &mut Cells) {
        let mut has_landed = false;
        for y in 0..self.game.board.stack_height() {
            for x in 0..self.game.board.width() {
                let cell = self.game.cursor.cells[y][x];
                if !matches!(cell, CellState::Resting | CellState::Falling) || !self.can_fall(x, y) {
                    continue;
                }
                let state = &mut self.game.cursor;
                let below = y.checked_sub(1).map(|y| (state.cells[y][x], self.game.board.block(x, y)));
                match (cell, below) {
                    (_, Some((hovering @ CellState::Hovering { .. }, _))) => {
                        state.cells[y][x] = hovering;
                        state.chained[y] |= state.chained[y - 1] & 1 << x;
                    }
                    (CellState::Resting, Some((CellState::Resting, None))) if state.delays.hover > 0 => {
                        state.cells[y][x] = CellState::Hovering { left: state.delays.hover };
                    }
                    (_, Some((CellState::Resting, None))) => self.lower_block(x, y),
                    (CellState::Falling, _) => {
                        state.cells[y][x] = CellState::Resting;
                        arrived.add(x, y);
                        has_landed = true;
                    }
                    _ => {}
                }
            }
        }
        if has_landed {
            self.emit(Event::Landed);
        }
    }

    fn lower_block(&mut self, x: usize, y: usize) {
        let (board, state) = (&mut self.game.board, &mut self.game.cursor);
        board.set(x, y - 1, board.block(x, y));
        board.set(x, y, None);
        state.cells[y - 1][x] = CellState::Falling;
        state.cells[y][x] = CellState::Resting;
        state.set_chained(x, y - 1, state.is_chained(x, y));
        state.set_chained(x, y, false);
    }

    /// Unmarks the blocks that have come to rest unmatched, and ends the chain with the last of them. A block
    /// above a swap keeps its mark, as it may yet fall or be matched with what slides in.
    pub(super) fn end_spent_chain(&mut self) {
        let state = &mut self.game.cursor;
        for x in 0..self.game.board.width() {
            let mut is_above_swap = false;
            for y in 0..self.game.board.height() {
                match state.cells[y][x] {
                    CellState::Resting if !is_above_swap => state.set_chained(x, y, false),
                    CellState::Swapping { .. } => is_above_swap = true,
                    _ => {}
                }
            }
        }
        if state.chained == [0; _] {
            let is_clearing = self.game.has_cell(CellState::is_clearing);
            let state = &mut self.game.cursor;
            state.links = is_clearing.into();
            state.popped = if is_clearing { state.popped } else { 0 };
        }
    }
}
