//! What the bot measures of a lock and of the stack that it leaves. A value is their weighted sum.

use stackwell_engine::limits::MAX_WIDTH;

use crate::field::{Field, below, height_of};
use crate::model::{DIFFICULT_LINES, Lock, State};

/// Declares the features once: a weight for each, and their names in a weights file.
macro_rules! features {
    ($($(#[$help:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct Linear { $($(#[$help])* pub $name: f32,)* }

        impl Linear {
            pub fn each_mut(&mut self) -> impl Iterator<Item = &mut f32> {
                [$(&mut self.$name),*].into_iter()
            }
        }
    };
}

features! {
    /// The height of the piece's middle.
    landing,
    /// Lines cleared × the piece's cells in them.
    eroded,
    /// Lines cleared by neither a spin nor a clear of four.
    burn,
    points,
    attack,
    /// A piece that can spin was used without a clearing spin.
    unspun,
    /// Changes between full and empty along the rows, and up the columns.
    row_changes,
    column_changes,
    holes,
    /// Blocks with a hole somewhere below.
    hole_depth,
    holed_rows,
    /// For each empty cell between two full ones, 1 + the empty cells under it. The lowest column's count apart.
    wells,
    main_well,
    /// How many of −2…2 occur as steps between neighbouring columns.
    diversity,
    /// The steps between columns, passing over the lowest, and the squares of what each exceeds 2 by.
    bumps,
    cliffs,
    /// Steps up, on the way from the middle to a wall, which a piece on the stack must climb.
    climbs,
    /// Steps down on that way, up to 1 each.
    slopes,
    height,
    /// The mean square of the columns' heights above half of the safe height.
    danger,
    /// Rows, up to four, that lack only the lowest column; and whether there are four.
    ready,
    four_ready,
    /// The lowest column is not at the right wall, or not at either.
    well_off_right,
    well_off_wall,
    /// Blocks in the rightmost column.
    right_blocks,
    /// Rows that are full but for the two rightmost columns.
    pair_ready,
    /// A slot for a T to spin into, and the lines that it would clear.
    slot,
    slot_lines,
    back_to_back,
    combo,
}

impl Linear {
    #[inline(always)]
    pub fn reward(&self, lock: &Lock) -> f32 {
        let mut value = self.landing * 0.5 * f32::from(lock.half_rows) + self.unspun * f32::from(lock.unspun);
        if lock.lines > 0 {
            let lines = f32::from(lock.lines);
            value += self.eroded * lines * f32::from(lock.eroded)
                + self.burn * if lock.difficult { 0.0 } else { lines }
                + self.points * lock.worth.points
                + self.attack * f32::from(lock.worth.attack);
        }
        value
    }

    /// `safe` is the height from which pieces can no longer be brought everywhere.
    #[inline(always)]
    pub fn value(&self, state: &State, safe: u32) -> f32 {
        let mut value = self.back_to_back * f32::from(state.back_to_back) + self.combo * f32::from(state.run);
        let (mut field, spun);
        field = &state.field;
        if self.slot != 0.0
            && let Some((after, lines)) = spin_into_slot(field)
        {
            value += self.slot + self.slot_lines * lines as f32;
            spun = after;
            field = &spun;
        }
        let raised = i32::from(state.lift) + i32::from(state.pending) / 2;
        value
            + field.unrolled(
                #[inline(always)]
                |columns| self.cells(columns) + self.surface(columns, raised - safe as i32 / 2),
            )
    }

    #[inline(always)]
    fn cells(&self, columns: &[u64]) -> f32 {
        let (mut row_changes, mut column_changes, mut wells) = (0, 0, 0);
        let (mut holes, mut hole_depth, mut holed_rows) = (0, 0, 0);
        let mut left = u64::MAX;
        for (x, &column) in columns.iter().enumerate() {
            row_changes += (left ^ column).count_ones();
            let empty = !column & below(height_of(column));
            if empty != 0 {
                column_changes += 2 * (empty & column >> 1).count_ones();
                holes += empty.count_ones();
                hole_depth += (column >> empty.trailing_zeros()).count_ones();
                holed_rows |= empty;
            }
            wells += well_sum(left, column, columns.get(x + 1).copied().unwrap_or(u64::MAX));
            left = column;
        }
        // An empty row has two changes, and so has any other, unless it is full and has not cleared.
        let row_changes = (row_changes + left.count_zeros()) as i32 - 2 * u64::BITS as i32;
        self.row_changes * row_changes as f32
            + self.column_changes * column_changes as f32
            + self.holes * holes as f32
            + self.hole_depth * hole_depth as f32
            + self.holed_rows * holed_rows.count_ones() as f32
            + self.wells * wells as f32
    }

    /// `excess` is added to a height to give how dangerous it is.
    #[inline(always)]
    fn surface(&self, columns: &[u64], excess: i32) -> f32 {
        let (last, mut heights) = (columns.len() - 1, [0; MAX_WIDTH]);
        let (mut lowest, mut top, mut danger) = (i32::MAX, 0, 0);
        for (x, (&column, height)) in columns.iter().zip(&mut heights).enumerate() {
            *height = height_of(column) as i32;
            lowest = lowest.min(*height << 8 | (last - x) as i32);
            top = top.max(*height);
            danger += (*height + excess).clamp(0, 100).pow(2);
        }
        let (well, floor) = (last - (lowest & 0xff) as usize, lowest >> 8);
        let (mut steps, mut bumps, mut cliffs, mut climbs, mut slopes) = (0_u32, 0, 0, 0, 0);
        let mut before = heights[usize::from(well == 0)];
        for x in 1..=last {
            let step = heights[x] - heights[x - 1];
            steps |= 1 << (step + 3).clamp(0, 6);
            let outwards = if 2 * x <= last { -step } else { step };
            let mid_step = i32::from(2 * x != last + 1);
            climbs += outwards.max(0) * mid_step;
            slopes += i32::from(outwards < 0) * mid_step;
            let height = if x == well { before } else { heights[x] };
            let bump = (height - before).abs();
            bumps += bump;
            cliffs += (bump - 2).max(0).pow(2);
            before = height;
        }
        let column = |x: usize| columns.get(x).copied().unwrap_or(u64::MAX);
        let main_well = well_sum(column(well.wrapping_sub(1)), columns[well], column(well + 1));
        let all = |columns: &[u64]| columns.iter().fold(u64::MAX, |rows, column| rows & column);
        let ready = rows_ready(columns, well).unbounded_shr(floor as u32);
        let ready = ready.trailing_ones().min(DIFFICULT_LINES.into());
        let pair_ready = if self.pair_ready == 0.0 { 0 } else { all(&columns[..last - 1]).count_ones() };
        (self.main_well - self.wells) * main_well as f32
            + self.diversity * (steps & 0b11_1110).count_ones() as f32
            + self.bumps * bumps as f32
            + self.cliffs * cliffs as f32
            + self.climbs * climbs as f32
            + self.slopes * slopes as f32
            + self.height * top as f32
            + self.danger * danger as f32 / columns.len() as f32
            + self.ready * ready as f32
            + self.four_ready * f32::from(ready == u32::from(DIFFICULT_LINES))
            + self.well_off_right * f32::from(well != last)
            + self.well_off_wall * f32::from(well != last && well != 0)
            + self.right_blocks * columns[last].count_ones() as f32
            + self.pair_ready * pair_ready as f32
    }
}

/// The rows that are full, but perhaps for this column.
#[inline(always)]
pub(crate) fn rows_ready(columns: &[u64], well: usize) -> u64 {
    columns
        .iter()
        .enumerate()
        .fold(u64::MAX, |rows, (x, &column)| rows & if x == well { u64::MAX } else { column })
}

#[inline(always)]
fn well_sum(left: u64, column: u64, right: u64) -> u32 {
    let (mut cells, mut sum) = (left & right & !column, 0);
    while cells != 0 {
        sum += cells.count_ones();
        cells = cells >> 1 & !column;
    }
    sum
}

/// If a T could spin, pointing down, into a slot under an overhang: the field after that, and its lines.
#[inline(always)]
pub(crate) fn spin_into_slot(field: &Field) -> Option<(Field, u32)> {
    let (x, y) = field.columns().windows(3).enumerate().find_map(|(x, three)| {
        let y = height_of(three[1]).min(60);
        let (left, right) = (three[0] >> y, three[2] >> y);
        (left & 7 == 0b101 && right == 1 || right & 7 == 0b101 && left == 1).then_some((x, y))
    })?;
    let mut after = *field;
    for (column, cells) in after.columns_mut()[x..].iter_mut().zip([0b10, 0b11, 0b10]) {
        *column |= cells << y;
    }
    let full = after.full_rows();
    after.remove_rows(full);
    (full != 0).then_some((after, full.count_ones()))
}
