//! Flood-fill gravity: groups of joined blocks fall until they stand on something.

use super::{Board, set_bits};
use crate::limits::MAX_ROWS;

impl Board {
    /// The rows from which blocks can fall: all, or all but the top one.
    pub fn falling_rows(&self) -> usize {
        self.height() - usize::from(self.top_row_sticks)
    }

    /// The cells of a row that never move.
    pub(super) fn anchors(&self, y: usize) -> u32 {
        if y < self.falling_rows() { self.fixed[y] | self.germs(y) } else { self.filled[y] }
    }

    /// Whether any block is not held up.
    pub(crate) fn can_settle(&self) -> bool {
        let top = self.stack_height();
        self.supported(top)[..top] != self.filled[..top]
    }

    /// For each row of the stack, the blocks that are not held up.
    pub(crate) fn unsupported(&self) -> impl Iterator<Item = u32> + '_ {
        let top = self.stack_height();
        self.filled[..top].iter().zip(self.supported(top)).map(|(filled, firm)| filled & !firm)
    }

    /// The blocks that are anchored, stand on the floor or on such a block, or are joined to one.
    fn supported(&self, top: usize) -> [u32; MAX_ROWS + 1] {
        let mut firm = [0; MAX_ROWS + 1];
        let mut joins = 0;
        for y in 0..top {
            firm[y] = self.anchors(y) | self.filled[y] & if y == 0 { u32::MAX } else { firm[y - 1] };
            joins |= self.joined_right[y] | self.joined_up[y];
        }
        if joins == 0 {
            return firm;
        }
        loop {
            let mut grew = false;
            for y in (0..top).chain((0..top).rev()) {
                let below = if y == 0 { u32::MAX } else { firm[y - 1] };
                let (standing, hanging) = (below & self.filled[y], firm[y + 1] & self.joined_up[y]);
                let mut row = firm[y] | standing | hanging;
                let joined = self.joined_right[y];
                loop {
                    let wider = row | ((row & joined) << 1) | ((row >> 1) & joined);
                    if wider == row {
                        break;
                    }
                    row = wider;
                }
                grew |= row != firm[y];
                firm[y] = row;
            }
            if !grew {
                return firm;
            }
        }
    }

    /// Moves every unsupported group down one row, together. Returns whether there was any.
    pub(crate) fn settle_one_row(&mut self) -> bool {
        let (top, width) = (self.stack_height(), self.width());
        let firm = self.supported(top);
        let mut moved = false;
        for (y, firm) in firm.into_iter().enumerate().take(top).skip(1) {
            let loose = self.filled[y] & !firm;
            if loose == 0 {
                continue;
            }
            moved = true;
            for rows in [&mut self.filled[..], &mut self.joined_right, &mut self.joined_up] {
                rows[y - 1] |= rows[y] & loose;
                rows[y] &= !loose;
            }
            for x in set_bits(loose.into()) {
                self.paint[(y - 1) * width + x] = self.paint[y * width + x];
            }
        }
        moved
    }
}
