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

    #[inline(always)]
    pub fn stack(&self, rules: &Rules) -> Stack {
        let mut rows = [0; MAX_ROWS];
        let rows = &mut rows[..self.height() as usize];
        for (x, column) in self.columns().iter().enumerate() {
            rows.iter_mut().enumerate().for_each(|(y, row)| *row |= (column >> y & 1) as u32 * (1 << x));
        }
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

    /// Empties the full rows, lets groups of touching blocks fall, and so on along the chain. Returns the
    /// lines cleared.
    #[inline(never)]
    pub fn collapse(&mut self) -> u32 {
        let mut lines = 0;
        while let full @ 1.. = self.full_rows() {
            lines += full.count_ones();
            self.columns_mut().iter_mut().for_each(|column| *column &= !full);
            self.settle();
        }
        lines
    }

    /// Lets groups fall. They are found once, so those that meet as they fall do not stick.
    fn settle(&mut self) {
        // Each has a spare entry at both ends, so that column `x` is at `x + 1`.
        let (mut joined_right, mut joined_up) = ([0; MAX_WIDTH + 2], [0; MAX_WIDTH + 2]);
        for (x, &column) in self.columns().iter().enumerate() {
            joined_right[x + 1] = column & self.columns().get(x + 1).unwrap_or(&0);
            joined_up[x + 1] = column & column >> 1;
        }
        loop {
            let (mut firm, mut grew) = ([0; MAX_WIDTH + 2], true);
            while std::mem::take(&mut grew) {
                for (x, &column) in (1..).zip(self.columns()) {
                    let beside = firm[x - 1] & joined_right[x - 1] | firm[x + 1] & joined_right[x];
                    let seeds = column & 1 | firm[x] | firm[x] >> 1 & joined_up[x] | beside;
                    // The addition's carry runs up each unbroken run of blocks.
                    let standing = seeds | column & !column.wrapping_add(seeds);
                    grew |= std::mem::replace(&mut firm[x], standing) != standing;
                }
            }
            if self.columns() == &firm[1..=self.width] {
                return;
            }
            for (x, column) in (1..).zip(self.columns_mut()) {
                for bits in [column, &mut joined_right[x], &mut joined_up[x]] {
                    *bits = *bits & firm[x] | (*bits & !firm[x]) >> 1;
                }
            }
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
