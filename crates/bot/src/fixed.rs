//! Fixed cells: floors, walls and shaped wells. They are in the field, and never move or clear.

use crate::field::{Field, below, height_of};

/// The part of a well that its fixed cells leave open. The cells themselves are the model's empty field.
pub(crate) struct FixedCells {
    /// The columns between any that are fixed all the way up, at either wall.
    pub open: std::ops::Range<usize>,
    /// Rows at the bottom that are wholly fixed.
    pub floor: u32,
}

impl FixedCells {
    /// `None` if there are none. `visible` is the well's height.
    pub fn new(field: &Field, visible: u32) -> Option<Self> {
        if field.is_empty() {
            return None;
        }
        let width = field.columns().len();
        let is_open = |column: &u64| column.trailing_ones() < visible;
        let left = field.columns().iter().position(is_open).unwrap_or(0);
        let right = field.columns().iter().rposition(is_open).map_or(width, |x| x + 1);
        // The features need two columns to compare.
        let open = if right - left < 2 { 0..width } else { left..right };
        Some(Self { open, floor: field.full_rows().trailing_ones().min(visible - 1) })
    }

    /// The field as a plain well, for judging: without the walls and the floor, and without overhanging cells
    /// that the stack has not reached, which would make holes of all the room under them.
    #[inline(never)]
    pub fn plain(&self, field: &Field, fixed: &Field) -> Field {
        let pairs = || field.columns().iter().zip(fixed.columns());
        let reached = below(height_of(pairs().fold(0, |rows, (column, fixed)| rows | column & !fixed)));
        let mut plain = Field::from_rows(self.open.len(), &[]);
        for (to, (column, fixed)) in plain.columns_mut().iter_mut().zip(pairs().skip(self.open.start)) {
            *to = (column & (reached | below(fixed.trailing_ones()))) >> self.floor;
        }
        plain
    }
}
