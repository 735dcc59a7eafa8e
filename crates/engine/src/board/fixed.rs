//! Fixed cells: floors, walls and shaped wells. They never move, and each holds up the blocks above it.

use super::{Board, PackedBlock, set_bits};
use crate::Block;

impl Board {
    /// The fixed cells of each row from the bottom up, with bit `x` for column `x`.
    pub fn fixed_rows(&self) -> &[u32] {
        &self.fixed[..self.height()]
    }

    /// Whether any cell is fixed.
    pub fn has_fixed(&self) -> bool {
        self.has_fixed
    }

    /// The rows at the bottom that are wholly fixed.
    pub fn floor(&self) -> usize {
        self.fixed_rows().iter().take_while(|&&row| row == self.full_row()).count()
    }

    /// Rows from the bottom to the highest block that is not fixed.
    pub fn pile_height(&self) -> usize {
        (0..self.stack_height()).rposition(|y| self.loose(y) != 0).map_or(0, |y| y + 1)
    }

    /// The blocks of a row that are not fixed.
    pub(crate) fn loose(&self, y: usize) -> u32 {
        self.filled[y] & !self.fixed[y]
    }

    /// The cells of the lowest row that is not wholly fixed, in which garbage comes in.
    pub(crate) fn inlet(&self) -> u32 {
        self.fixed_rows().get(self.floor()).map_or(0, |row| self.full_row() & !row)
    }

    pub(crate) fn fix(&mut self, y: usize, cells: u32) {
        for x in set_bits(cells.into()) {
            self.set(x, y, Some(Block::Fixed));
        }
    }

    /// Removes row `y`. In each column, the blocks between it and the next fixed cell or `ceiling` move down.
    pub(super) fn remove_row_among_fixed(&mut self, y: usize, ceiling: usize) {
        self.empty_row(y);
        let mut columns = self.full_row() & !self.fixed[y];
        for above in y + 1..ceiling {
            columns &= !self.fixed[above];
            self.move_cells(above, above - 1, columns);
        }
    }

    /// Moves the blocks above these empty cells of row `y` down one, as far up as the next that never moves.
    pub(crate) fn close_up(&mut self, y: usize, mut columns: u32) {
        for above in y + 1..self.stack_height() {
            columns &= !self.anchors(above);
            self.move_cells(above, above - 1, columns);
        }
    }

    /// Pushes `cells` in above the floor, and returns how many blocks that crushed against a fixed cell or the top.
    pub(super) fn push_row_among_fixed(&mut self, cells: u32, paint: PackedBlock, joined_above: bool) -> u32 {
        let (floor, inlet) = (self.floor(), self.inlet());
        // The columns that rise in each row: those with no fixed cell between it and the floor.
        let mut rising = [0; crate::limits::MAX_ROWS + 1];
        (floor..self.height()).fold(inlet, |columns, y| {
            rising[y] = columns & !self.fixed[y];
            rising[y]
        });
        let mut lost = 0;
        for y in (floor..self.height()).rev() {
            let crushed = self.filled[y] & rising[y] & !rising[y + 1];
            lost += crushed.count_ones();
            set_bits(crushed.into()).for_each(|x| self.set(x, y, None));
            if rising[y + 1] != 0 {
                self.move_cells(y, y + 1, rising[y + 1]);
            }
        }
        let cells = cells & inlet;
        if cells != 0 {
            self.filled[floor] |= cells;
            self.joined_right[floor] |= cells & cells >> 1;
            self.joined_up[floor] |=
                if joined_above { cells & self.filled[floor + 1] & rising[floor + 1] } else { 0 };
            self.paint_row(floor, cells, paint);
        }
        lost
    }

    /// Moves the blocks of some columns to an empty place one row away. Joins to blocks that stay are cut.
    fn move_cells(&mut self, from: usize, to: usize, columns: u32) {
        let (moving, width) = (self.filled[from] & columns, self.width());
        let across = self.joined_right[from] & moving & moving >> 1;
        let up = self.joined_up[from] & moving;
        self.filled[from] &= !moving;
        self.joined_right[from] &= !(moving | moving >> 1);
        self.joined_up[from] &= !moving;
        self.filled[to] |= moving;
        self.joined_right[to] |= across;
        self.joined_up[to] |= up;
        for x in set_bits(moving.into()) {
            self.paint[to * width + x] = self.paint[from * width + x];
        }
    }
}
