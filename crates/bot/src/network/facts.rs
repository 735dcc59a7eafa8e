//! What a network is told of a stack: a list of the facts that are true of it, such as "column 3 is 7 high".
//!
//! Stored networks have a row for each fact, so facts keep their numbers, and new ones go at the end.

use stackwell_engine::limits::MAX_WIDTH;

use crate::features::rows_ready;
use crate::field::{Field, below, height_of};

pub(crate) type Fact = u16;

/// For the whole stack: where each holed row is against the lowest column's top, and how many there are.
const HOLED_PLACES: usize = 16;
const HOLED_COUNTS: usize = 8;
/// How many facts of each sort there are for one column.
const HEIGHTS: usize = 24;
const STEPS: usize = 9;
const RISES: usize = 10;
const COVERS: usize = 6 * 2;
const READY: usize = 6;
const FOR_A_COLUMN: usize = HEIGHTS + STEPS * STEPS + RISES + COVERS + READY;

/// For a column's highest gap: its place against the lowest column's top, and the rows that filling it clears.
const GAP_PLACES: usize = 12;
const GAP_CLEARS: usize = 5;
const FOR_A_GAP: usize = GAP_PLACES + GAP_CLEARS;
/// For such a gap in any column: the way in from each side, its depth, and whether its roof is thin.
const WAYS_IN: usize = 7;
const GAP_SHAPES: usize = WAYS_IN * WAYS_IN * 3 * 2;
/// For each of the highest three holed rows: the blocks that the row above it lacks.
const LIDS: usize = 3;
const LID_LACKS: usize = 8;

/// The facts of the outline, which come before those that describe gaps.
pub(super) fn count_outline_facts(width: usize) -> usize {
    HOLED_PLACES + HOLED_COUNTS + width * FOR_A_COLUMN
}

pub(super) fn count_facts(width: usize) -> usize {
    count_outline_facts(width) + width * FOR_A_GAP + GAP_SHAPES + LIDS * LID_LACKS
}

/// Adds the facts that are true of the stack to the list.
#[inline(always)]
pub(crate) fn list_facts(field: &Field, facts: &mut Vec<Fact>) {
    field.unrolled(
        #[inline(always)]
        |columns| {
            let (mut heights, mut lowest, mut holed) = ([0; MAX_WIDTH], u32::MAX, 0);
            for (x, (height, &column)) in heights.iter_mut().zip(columns).enumerate() {
                *height = height_of(column);
                lowest = lowest.min(*height << 8 | (MAX_WIDTH - x) as u32);
                holed |= !column & below(*height);
            }
            let (well, floor) = (MAX_WIDTH - (lowest & 0xff) as usize, lowest >> 8);
            let stack = Stack { columns, heights: &heights[..columns.len()], floor };
            stack.outline(well, holed, facts);
            if holed != 0 {
                stack.gaps(holed, facts);
            }
        },
    );
}

struct Stack<'a> {
    columns: &'a [u64],
    heights: &'a [u32],
    /// The height of the lowest column.
    floor: u32,
}

#[inline(always)]
fn first_of(x: usize) -> usize {
    HOLED_PLACES + HOLED_COUNTS + x * FOR_A_COLUMN
}

impl Stack<'_> {
    #[inline(always)]
    fn outline(&self, well: usize, holed: u64, facts: &mut Vec<Fact>) {
        let (heights, width) = (self.heights, self.heights.len());
        let step = |x: usize| {
            (heights[x + 1] as i32 - heights[x] as i32 + STEPS as i32 / 2).clamp(0, STEPS as i32 - 1) as usize
        };
        let height = |x: usize| first_of(x) + (heights[x] as usize).min(HEIGHTS - 1);
        let rise = |x: usize| first_of(x) + HEIGHTS + ((heights[x] - self.floor) as usize).min(RISES - 1);
        let steps = |x: usize| first_of(x) + HEIGHTS + RISES + step(x) * STEPS + step(x + 1);
        let (mut found, windows) = ([0; 3 * MAX_WIDTH], width.saturating_sub(2));
        for x in 0..width {
            found[x] = height(x) as Fact;
            found[width + x] = rise(x) as Fact;
        }
        for x in 0..windows {
            found[2 * width + x] = steps(x) as Fact;
        }
        facts.extend_from_slice(&found[..2 * width + windows]);
        let ready = rows_ready(self.columns, well).unbounded_shr(self.floor).trailing_ones() as usize;
        facts.push((first_of(well + 1) - READY + ready.min(READY - 1)) as Fact);
        facts.push((HOLED_PLACES + (holed.count_ones() as usize).min(HOLED_COUNTS - 1)) as Fact);
    }

    #[inline(always)]
    fn gaps(&self, mut holed: u64, facts: &mut Vec<Fact>) {
        let (width, mut each) = (self.columns.len(), |fact: usize| facts.push(fact as Fact));
        let place =
            |row: u32, places: usize| (row + 6).saturating_sub(self.floor).min(places as u32 - 1) as usize;
        let first_shape = count_outline_facts(width) + width * FOR_A_GAP;
        for (x, (&column, &height)) in self.columns.iter().zip(self.heights).enumerate() {
            let top = height_of(!column & below(height));
            if top == 0 {
                continue;
            }
            let (bottom, roof) = (height_of(column & below(top)), (height - top) as usize);
            let open = |right: isize| self.heights.get(x.wrapping_add_signed(right)).filter(|&&it| it < top);
            let way_in = |side: isize| {
                let step = |beside: &u32| (beside.cmp(&bottom) as i32 + 2) as usize;
                open(side).map_or(0, |beside| step(beside) + 3 * usize::from(open(2 * side).is_some()))
            };
            let (left, right) = (way_in(-1), way_in(1));
            let cover = 2 * (roof.min(COVERS / 2) - 1) + usize::from(left.max(right) > 3);
            each(first_of(x) + HEIGHTS + RISES + STEPS * STEPS + cover);
            let first = count_outline_facts(width) + x * FOR_A_GAP;
            each(first + place(top - 1, GAP_PLACES));
            let clears = (rows_ready(self.columns, x) & below(top) & !below(bottom)).count_ones() as usize;
            each(first + GAP_PLACES + clears.min(GAP_CLEARS - 1));
            let depth = (top - bottom).min(3) as usize - 1;
            each(first_shape + ((left * WAYS_IN + right) * 3 + depth) * 2 + usize::from(roof == 1));
        }
        let mut lid = 0;
        while holed != 0 {
            let above = height_of(holed);
            each(place(above - 1, HOLED_PLACES));
            if lid < LIDS {
                let lacks = self.columns.iter().filter(|column| column.unbounded_shr(above) & 1 == 0).count();
                each(first_shape + GAP_SHAPES + lid * LID_LACKS + lacks.min(LID_LACKS - 1));
                lid += 1;
            }
            holed &= below(above - 1);
        }
    }
}
