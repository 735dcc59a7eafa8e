//! A piece against the stack: whether it fits, how far it falls, and writing it in.

use super::{Board, PackedBlock};
use crate::limits::{MAX_ROWS, MAX_SPAN};
use crate::rules::{Facing, Outline};

impl Board {
    /// Whether a wall, the floor or a block is here.
    pub(crate) fn is_solid(&self, x: i32, y: i32) -> bool {
        !(0..self.width.into()).contains(&x)
            || y < 0
            || self.filled.get(y as usize).is_some_and(|row| row >> x & 1 == 1)
    }

    /// Whether the facing, with its origin here, is between the walls, the floor and the top of the sky.
    #[inline]
    pub(crate) fn holds(&self, facing: &Outline, x: i32, y: i32) -> bool {
        let (left, bottom) = (x + i32::from(facing.left), y + i32::from(facing.bottom));
        left >= 0
            && bottom >= 0
            && left + i32::from(facing.width) <= self.width.into()
            && bottom + i32::from(facing.height) <= self.top.into()
    }

    #[inline(always)]
    pub(crate) fn fits(&self, facing: &Outline, x: i32, y: i32) -> bool {
        self.holds(facing, x, y)
            && self.is_clear(
                facing,
                (x + i32::from(facing.left)) as u32,
                (y + i32::from(facing.bottom)) as usize,
            )
    }

    #[inline(always)]
    fn is_clear(&self, facing: &Outline, left: u32, bottom: usize) -> bool {
        const HALF: usize = MAX_SPAN / 2;
        let rows = &self.filled[bottom..bottom + MAX_SPAN];
        let hits = |from: usize| {
            (from..from + HALF).fold(0, |hits, at| hits | (rows[at] >> left & facing.masks[at]))
        };
        // Most pieces have nothing in the upper half of their span.
        hits(0) == 0 && (usize::from(facing.height) <= HALF || hits(HALF) == 0)
    }

    /// Whether a facing that is within the well can fall a row.
    #[inline(always)]
    pub(crate) fn has_room_below(&self, facing: &Outline, x: i32, y: i32) -> bool {
        let (left, bottom) = (x + i32::from(facing.left), y + i32::from(facing.bottom));
        bottom > 0 && self.is_clear(facing, left as u32, bottom as usize - 1)
    }

    /// How many rows, up to `most`, a facing that is within the well can fall.
    #[inline(always)]
    pub(crate) fn room_below(&self, facing: &Outline, x: i32, y: i32, most: u32) -> u32 {
        let (left, bottom) = ((x + i32::from(facing.left)) as u32, (y + i32::from(facing.bottom)) as u32);
        let most = most.min(bottom);
        (0..most).find(|fallen| !self.is_clear(facing, left, (bottom - fallen - 1) as usize)).unwrap_or(most)
    }

    /// Writes a piece with its touching cells joined, and returns how many blocks were lost in doing so.
    pub(crate) fn stamp(&mut self, facing: &Facing, x: i32, y: i32, paint: PackedBlock) -> u32 {
        let (cells, facing) = (facing.cells(), &facing.outline);
        let (left, bottom) = ((x + i32::from(facing.left)) as usize, (y + i32::from(facing.bottom)) as usize);
        if self.stamp_in_open(facing, left, bottom) {
            let origin = y as isize * self.width() as isize + x as isize;
            for &(right, up) in cells {
                self.paint
                    [(origin + isize::from(up) * self.width() as isize + isize::from(right)) as usize] =
                    paint;
            }
            return 0;
        }
        self.stamp_by_rows(facing, left, bottom, paint)
    }

    /// Fills and joins the cells of a piece of up to four rows, all at once, unless any is filled or above the well.
    #[inline(always)]
    fn stamp_in_open(&mut self, facing: &Outline, left: usize, bottom: usize) -> bool {
        const ROWS: usize = 4;
        let is_inside = bottom + usize::from(facing.height) <= self.height() && bottom <= MAX_ROWS - ROWS;
        if !is_inside || usize::from(facing.height) > ROWS {
            return false;
        }
        let rows: [u32; ROWS] = std::array::from_fn(|rise| facing.masks[rise] << left);
        if (0..ROWS).fold(0, |hits, rise| hits | rows[rise] & self.filled[bottom + rise]) != 0 {
            return false;
        }
        for (rise, row) in rows.into_iter().enumerate() {
            self.filled[bottom + rise] |= row;
            self.joined_right[bottom + rise] |= row & row >> 1;
            self.joined_up[bottom + rise] |= row & facing.masks[rise + 1] << left;
        }
        true
    }

    #[inline(never)]
    fn stamp_by_rows(&mut self, facing: &Outline, left: usize, bottom: usize, paint: PackedBlock) -> u32 {
        let mut lost = 0;
        for (rise, &mask) in facing.masks[..facing.height.into()].iter().enumerate() {
            let (y, row) = (bottom + rise, mask << left);
            if y >= self.height() {
                lost += covered(row);
                continue;
            }
            let above = facing.masks.get(rise + 1).filter(|_| y + 1 < self.height());
            if self.filled[y] & row != 0 {
                lost += covered(self.filled[y] & row);
            }
            let row = row & !self.fixed[y];
            self.filled[y] |= row;
            self.joined_right[y] |= row & row >> 1;
            self.joined_up[y] |= row & above.map_or(0, |mask| mask << left & !self.fixed[y + 1]);
            self.paint_row(y, row, paint);
        }
        lost
    }
}

/// The blocks in a row that a lock loses. It is rare, and counting bits is slow on the oldest processors.
#[cold]
#[inline(never)]
fn covered(row: u32) -> u32 {
    row.count_ones()
}
