//! Blocks that fall in groups after a clear: sticky, cascade, and each block alone.

use stackwell_engine::Links;
use stackwell_engine::limits::MAX_WIDTH;

use crate::field::{Field, write_rows};

/// The blocks that are joined to the one on their right, and those joined to the one above, by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Joins {
    right: [u64; MAX_WIDTH],
    up: [u64; MAX_WIDTH],
}

impl Joins {
    pub const NONE: Self = Self { right: [0; _], up: [0; _] };

    /// Joins every pair of blocks that touch. `fixed` has the cells that are not blocks.
    pub fn touching(field: &Field, fixed: &Field) -> Self {
        let (mut joins, mut blocks) = (Self::NONE, *field);
        blocks.columns_mut().iter_mut().zip(fixed.columns()).for_each(|(column, fixed)| *column &= !fixed);
        joins.add_piece(0, blocks.columns().iter().copied());
        joins
    }

    pub fn links(&self, field: &Field) -> Links {
        let [right, up] = [&self.right, &self.up].map(|columns| {
            let mut rows = vec![0; field.height() as usize];
            write_rows(columns, &mut rows);
            rows
        });
        right.into_iter().zip(up).map(Into::into).collect()
    }

    /// Keeps only these joins.
    pub fn keep(&mut self, width: usize, links: &[[u32; 2]]) {
        for (side, joins) in [&mut self.right, &mut self.up].into_iter().enumerate() {
            let kept = Field::from_rows(width, &links.iter().map(|row| row[side]).collect::<Vec<_>>());
            joins.iter_mut().zip(kept.columns()).for_each(|(joins, kept)| *joins &= kept);
        }
    }

    /// Joins the touching cells of a piece whose first column is `left`.
    #[inline(always)]
    pub fn add_piece(&mut self, left: usize, columns: impl Iterator<Item = u64>) {
        let mut before = 0;
        for (x, column) in (left..).zip(columns) {
            self.up[x] |= column & column >> 1;
            self.right[x.saturating_sub(1)] |= before & column;
            before = column;
        }
    }

    /// Makes way for a row of garbage with these cells, which is a piece of its own.
    pub fn raise(&mut self, row: impl Iterator<Item = u64>) {
        self.right.iter_mut().chain(&mut self.up).for_each(|joins| *joins <<= 1);
        self.add_piece(0, row);
    }

    /// Empties these rows where they are, which cuts their joins for good.
    pub fn empty_rows(&mut self, field: &mut Field, fixed: &Field, rows: u64) {
        for (x, (column, fixed)) in field.columns_mut().iter_mut().zip(fixed.columns()).enumerate() {
            *column &= !rows | fixed;
            self.right[x] &= !rows;
            self.up[x] &= !(rows | rows >> 1);
        }
    }

    /// Lets groups fall until each stands on something. Those that meet as they fall do not stick.
    pub fn settle(&mut self, field: &mut Field, fixed: &Field) {
        let width = field.columns().len();
        loop {
            let firm = self.supported(field, fixed);
            if field.columns() == &firm[1..=width] {
                return;
            }
            for ((x, column), firm) in field.columns_mut().iter_mut().enumerate().zip(&firm[1..]) {
                for bits in [column, &mut self.right[x], &mut self.up[x]] {
                    *bits = *bits & firm | (*bits & !firm) >> 1;
                }
            }
        }
    }

    /// The cells that are held up. Column `x` is at `x + 1`, so that each has two neighbours.
    fn supported(&self, field: &Field, fixed: &Field) -> [u64; MAX_WIDTH + 2] {
        let (mut firm, mut grew) = ([0; MAX_WIDTH + 2], true);
        while std::mem::take(&mut grew) {
            for (x, (&column, fixed)) in field.columns().iter().zip(fixed.columns()).enumerate() {
                let beside = firm[x] & self.right[x.saturating_sub(1)] | firm[x + 2] & self.right[x];
                let seeds = column & 1 | fixed | firm[x + 1] | firm[x + 1] >> 1 & self.up[x] | beside;
                // The addition's carry runs up each unbroken run of blocks.
                let standing = seeds | column & !column.wrapping_add(seeds);
                grew |= std::mem::replace(&mut firm[x + 1], standing) != standing;
            }
        }
        firm
    }

    pub fn fingerprint(&self) -> u64 {
        let mix = |hash: u64, (right, up): (&u64, &u64)| hash.rotate_left(7) ^ right ^ up.rotate_left(32);
        self.right.iter().zip(&self.up).fold(0, mix)
    }
}
