//! Fixed cells: floors, walls and shaped wells. They are in the field, and never move or clear.

use crate::field::{Field, below, height_of};

pub(crate) struct FixedCells {
    pub field: Field,
    /// The columns between any that are fixed all the way up, at either wall.
    pub open: std::ops::Range<usize>,
    /// Rows at the bottom that are wholly fixed.
    pub floor: u32,
}

impl FixedCells {
    /// `None` if there are none. `visible` is the well's height.
    pub fn new(width: usize, visible: u32, rows: &[u32]) -> Option<Self> {
        let field = Some(Field::from_rows(width, rows)).filter(|field| !field.is_empty())?;
        let is_open = |column: &u64| column.trailing_ones() < visible;
        let left = field.columns().iter().position(is_open).unwrap_or(0);
        let right = field.columns().iter().rposition(is_open).map_or(width, |x| x + 1);
        // The features need two columns to compare.
        let open = if right - left < 2 { 0..width } else { left..right };
        Some(Self { field, open, floor: field.full_rows().trailing_ones().min(visible - 1) })
    }

    /// Takes the blocks out of these rows. Those above move down, as far up as the next fixed cell.
    #[inline(never)]
    pub fn remove_rows(&self, field: &mut Field, mut rows: u64) {
        while rows != 0 {
            let y = height_of(rows) - 1;
            for (column, fixed) in field.columns_mut().iter_mut().zip(self.field.columns()) {
                let moving = below((fixed & !below(y)).trailing_zeros()) & !below(y);
                *column = *column & !moving | (*column & moving) >> 1 & moving;
            }
            rows &= below(y);
        }
    }

    /// The field as a plain well, for judging: without the walls and the floor, and without overhanging cells
    /// that the stack has not reached, which would make holes of all the room under them.
    #[inline(never)]
    pub fn plain(&self, field: &Field) -> Field {
        let pairs = || field.columns().iter().zip(self.field.columns());
        let reached = below(height_of(pairs().fold(0, |rows, (column, fixed)| rows | column & !fixed)));
        let mut plain = Field::from_rows(self.open.len(), &[]);
        for (to, (column, fixed)) in plain.columns_mut().iter_mut().zip(pairs().skip(self.open.start)) {
            *to = (column & (reached | below(fixed.trailing_ones()))) >> self.floor;
        }
        plain
    }
}
