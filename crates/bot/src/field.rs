//! The stack as the bot sees it: one word a column.

use stackwell_engine::Rules;
use stackwell_engine::limits::{MAX_ROWS, MAX_WIDTH};
use stackwell_movegen::Stack;

const USUAL_WIDTH: usize = 10;

/// Bit `y` of a column is row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    columns: [u64; MAX_WIDTH],
    width: usize,
}

/// A mask of the rows below `y`.
#[inline(always)]
pub(crate) fn below(y: u32) -> u64 {
    !u64::MAX.unbounded_shl(y)
}

#[inline(always)]
pub(crate) fn height_of(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

/// Moves every bit down by `rows`, or up if that is negative.
#[inline(always)]
pub(crate) fn lowered(bits: u64, rows: i32) -> u64 {
    if rows >= 0 { bits >> rows } else { bits << -rows }
}

/// Sets bit `x` of each row in which column `x` has its bit set.
#[inline(always)]
pub(crate) fn write_rows(columns: &[u64], rows: &mut [u32]) {
    for (x, column) in columns.iter().enumerate() {
        rows.iter_mut().enumerate().for_each(|(y, row)| *row |= (column >> y & 1) as u32 * (1 << x));
    }
}

impl Field {
    pub fn from_rows(width: usize, rows: &[u32]) -> Self {
        let mut field = Self { columns: [0; _], width };
        for (y, row) in rows.iter().take(64).enumerate().filter(|(_, row)| **row != 0) {
            for (x, column) in field.columns_mut().iter_mut().enumerate() {
                *column |= u64::from(row >> x & 1) << y;
            }
        }
        field
    }

    /// From the floor to the highest block.
    pub fn rows(&self) -> Vec<u32> {
        let mut rows = vec![0; self.height() as usize];
        write_rows(self.columns(), &mut rows);
        rows
    }

    #[inline(always)]
    pub fn stack(&self, rules: &Rules) -> Stack {
        let mut rows = [0; MAX_ROWS];
        let rows = &mut rows[..self.height() as usize];
        write_rows(self.columns(), rows);
        Stack::from_rows(rules, rows)
    }

    #[inline(always)]
    pub fn columns(&self) -> &[u64] {
        &self.columns[..self.width]
    }

    /// Calls `work` with the columns. Its loops are unrolled for the usual width.
    #[inline(always)]
    pub fn unrolled<T>(&self, mut work: impl FnMut(&[u64]) -> T) -> T {
        if self.width == USUAL_WIDTH { work(&self.columns[..USUAL_WIDTH]) } else { work(self.columns()) }
    }

    #[inline(always)]
    pub fn columns_mut(&mut self) -> &mut [u64] {
        &mut self.columns[..self.width]
    }

    /// Bit `y` says whether a wall, the floor or a block is at `(x, y + up)`.
    #[inline(always)]
    pub fn solid(&self, x: i32, up: i32) -> u64 {
        self.columns()
            .get(x as usize)
            .map_or(u64::MAX, |column| !lowered(!column, up) & u64::MAX >> up.max(0))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.columns().iter().all(|&column| column == 0)
    }

    #[inline(always)]
    pub fn height(&self) -> u32 {
        height_of(self.columns().iter().fold(0, |rows, column| rows | column))
    }

    #[inline(always)]
    pub fn full_rows(&self) -> u64 {
        self.unrolled(
            #[inline(always)]
            |columns| columns.iter().fold(u64::MAX, |rows, column| rows & column),
        )
    }

    #[inline(always)]
    pub fn remove_rows(&mut self, mut rows: u64) {
        while rows != 0 {
            let kept = below(height_of(rows) - 1);
            for column in self.columns_mut() {
                *column = *column & kept | *column >> 1 & !kept;
            }
            rows &= kept;
        }
    }

    /// Takes the blocks out of these rows. Those above move down, as far up as the next fixed cell.
    #[inline(never)]
    pub fn remove_rows_among(&mut self, fixed: &Self, mut rows: u64) {
        while rows != 0 {
            let y = height_of(rows) - 1;
            for (column, fixed) in self.columns_mut().iter_mut().zip(fixed.columns()) {
                let moving = below((fixed & !below(y)).trailing_zeros()) & !below(y);
                *column = *column & !moving | (*column & moving) >> 1 & moving;
            }
            rows &= below(y);
        }
    }

    /// Pushes in a row of garbage under the stack.
    pub fn raise(&mut self, hole: usize) {
        for (x, column) in self.columns_mut().iter_mut().enumerate() {
            *column = *column << 1 | u64::from(x != hole);
        }
    }

    #[inline(always)]
    pub fn fingerprint(&self) -> u64 {
        let mix =
            |hash: u64, column: &u64| (hash.rotate_left(23) ^ column).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.columns().iter().fold(1, mix)
    }
}
