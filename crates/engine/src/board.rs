//! The stack: a bitboard for play, with each block's kind and joins beside it.

mod fit;
mod fixed;
mod joins;
mod paint;
mod settle;

pub use joins::{Joins, Links};
pub use paint::Block;
pub(crate) use paint::PackedBlock;

use crate::limits::{MAX_ROWS, MAX_SPAN, MAX_WIDTH, SKY_ROWS};

/// The locked blocks. Column 0 is at the left wall and row 0 on the floor.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// Bit `x` of each row. The spare rows let a fit be tested without a bounds check on each.
    filled: [u32; MAX_ROWS + SKY_ROWS + MAX_SPAN],
    /// Those of the filled cells that are fixed.
    fixed: [u32; MAX_ROWS],
    joined_right: [u32; MAX_ROWS],
    joined_up: [u32; MAX_ROWS],
    /// Each block, row after row and `width` apart. It means nothing where no cell is filled.
    paint: [PackedBlock; MAX_WIDTH * MAX_ROWS],
    width: u8,
    height: u8,
    top: u8,
    has_fixed: bool,
    /// There may be germs, which must then be looked for.
    has_germs: bool,
    pub(crate) top_row_sticks: bool,
}

impl Board {
    pub(crate) fn new(width: u8, height: u8, ceiling: Option<u8>) -> Self {
        Self {
            filled: [0; _],
            fixed: [0; _],
            joined_right: [0; _],
            joined_up: [0; _],
            paint: [PackedBlock::default(); _],
            width,
            height,
            top: ceiling.unwrap_or(height + SKY_ROWS as u8),
            has_fixed: false,
            has_germs: false,
            top_row_sticks: false,
        }
    }

    /// Columns.
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// Rows that can hold blocks, hidden ones included.
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// The lowest row that no piece may reach.
    pub fn top(&self) -> usize {
        self.top.into()
    }

    /// Each row from the floor up, with bit `x` set where column `x` is filled, by a block or a fixed cell.
    pub fn rows(&self) -> &[u32] {
        &self.filled[..self.height()]
    }

    /// Rows from the floor to the highest block or fixed cell.
    pub fn stack_height(&self) -> usize {
        // Rows are tested four at a time, as most are empty. The spare rows are always empty.
        let (fours, _) = self.filled[..self.height().next_multiple_of(4)].as_chunks::<4>();
        let top = fours.iter().rposition(|four| *four != [0; 4]).map_or(0, |four| 4 * four + 4);
        self.filled[..top].iter().rposition(|&row| row != 0).map_or(0, |y| y + 1)
    }

    /// Filled cells, less the fixed ones.
    pub fn block_count(&self) -> u32 {
        (0..self.height()).map(|y| self.loose(y).count_ones()).sum()
    }

    /// The block here, or `None` where the cell is empty or outside the well.
    pub fn block(&self, x: usize, y: usize) -> Option<Block> {
        (x < self.width() && y < self.height() && self.filled[y] >> x & 1 == 1)
            .then(|| self.paint[y * self.width() + x].block())
    }

    /// Fills or empties one cell, joined to nothing. Fixed cells and those outside the well are ignored.
    pub fn set(&mut self, x: usize, y: usize, block: Option<Block>) {
        if x >= self.width() || y >= self.height() || self.fixed[y] >> x & 1 == 1 {
            return;
        }
        self.filled[y] &= !(1 << x);
        self.joined_right[y] &= !(1 << x | 1 << x >> 1);
        self.joined_up[y] &= !(1 << x);
        self.joined_up[y.saturating_sub(1)] &= !(1 << x);
        if let Some(block) = block {
            self.filled[y] |= 1 << x;
            self.fixed[y] |= u32::from(block == Block::Fixed) << x;
            self.has_fixed |= block == Block::Fixed;
            self.has_germs |= matches!(block, Block::Germ(_));
            self.paint[y * self.width() + x] = PackedBlock::new(block, None);
        }
    }

    pub(crate) fn full_row(&self) -> u32 {
        u32::MAX >> (32 - self.width)
    }

    /// The full ones among these rows, a bit each. A row of nothing but fixed cells is not one.
    #[inline(always)]
    pub(crate) fn full_rows(&self, among: std::ops::Range<usize>) -> u64 {
        let full = self.full_row();
        // Most locks fill no row, and this test takes many rows at a time.
        let has_full = |four: &[u32]| four.iter().fold(false, |any, &row| any | (row == full));
        if !among.clone().step_by(4).any(|y| has_full(&self.filled[y..y + 4])) {
            return 0;
        }
        among.filter(|&y| self.filled[y] == full && self.fixed[y] != full).fold(0, |rows, y| rows | 1 << y)
    }

    /// Empties a row where it is, cutting its joins for good.
    pub(crate) fn empty_row(&mut self, y: usize) {
        self.filled[y] = self.fixed[y];
        self.joined_right[y] = 0;
        self.joined_up[y] = 0;
        self.joined_up[y.saturating_sub(1)] = 0;
    }

    /// Removes row `y`. The rows above it and below `ceiling` move down.
    pub(crate) fn remove_row(&mut self, y: usize, ceiling: usize) {
        if self.has_fixed {
            return self.remove_row_among_fixed(y, ceiling);
        }
        self.empty_row(y);
        let top = ceiling.min(self.stack_height());
        if y < top {
            self.joined_up[top - 1] = 0;
            self.move_rows(y + 1..top, y);
            self.empty_row(top - 1);
        }
    }

    /// Pushes a row in under the stack, and returns how many blocks that pushed out of the top.
    pub(crate) fn push_row(&mut self, cells: u32, paint: PackedBlock, joined_above: bool) -> u32 {
        if self.has_fixed {
            return self.push_row_among_fixed(cells, paint, joined_above);
        }
        let top = self.height() - 1;
        let lost = self.filled[top].count_ones();
        self.empty_row(top);
        self.move_rows(0..self.stack_height(), 1);
        self.filled[0] = cells;
        self.joined_right[0] = cells & cells >> 1;
        self.joined_up[0] = if joined_above { cells & self.filled[1] } else { 0 };
        self.paint_row(0, cells, paint);
        lost
    }

    fn move_rows(&mut self, from: std::ops::Range<usize>, to: usize) {
        let width = self.width();
        self.paint.copy_within(from.start * width..from.end * width, to * width);
        self.filled.copy_within(from.clone(), to);
        self.joined_right.copy_within(from.clone(), to);
        self.joined_up.copy_within(from, to);
    }
}

/// The positions of the set bits, lowest first.
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
