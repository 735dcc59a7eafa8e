//! The tactician's inputs: facts that are true or false, such as "the lowest two columns lack nine rows".

use stackwell_engine::Kind;
use stackwell_engine::limits::MAX_WIDTH;

use crate::features::spin_into_slot;
use crate::field::{below, height_of};
use crate::model::State;
use crate::network::HEADS;

pub(super) const SPEEDS: usize = 4;
/// The height given to a wall.
const WALL: i32 = 100;
/// The widest well that is measured.
const WIDEST_WELL: usize = 4;

/// One sort of fact: a range of numbers, of which a stack has none, one or several.
#[derive(Clone, Copy)]
struct Sort {
    first: usize,
    count: usize,
}

impl Sort {
    const fn then(self, count: usize) -> Self {
        Self { first: self.first + self.count, count }
    }

    /// The fact with this number, or else the last.
    #[inline(always)]
    fn nth(self, number: usize) -> usize {
        self.first + number.min(self.count - 1)
    }
}

const SPEED: Sort = Sort { first: 0, count: SPEEDS };
const HOLD_AND_BACK_TO_BACK: Sort = SPEED.then(2 * HEADS);
const RUN_LINES: Sort = HOLD_AND_BACK_TO_BACK.then(24);
const RUN: Sort = RUN_LINES.then(12);
const PENDING: Sort = RUN.then(14);
const LIFT: Sort = PENDING.then(14);
/// The stack's top once all garbage has risen.
const TOP: Sort = LIFT.then(26);
const ROW_CHANGES: Sort = TOP.then(24);
const HOLED_ROWS: Sort = ROW_CHANGES.then(16);
/// The steps up from the middle to the walls, at each speed.
const CLIMBS: Sort = HOLED_ROWS.then(8 * SPEEDS);
/// The lines that a spin into a slot would clear, with each piece in the hold.
const SLOT: Sort = CLIMBS.then(2 * HEADS);
/// For wells of each width, the rows that lack only their columns; and those beside the length of the run.
const READY: Sort = SLOT.then(20 * WIDEST_WELL);
const READY_AND_RUN: Sort = READY.then(9 * 7 * (WIDEST_WELL - 1));
/// The four cells on each side above the lowest column's top, and above any other's that has an overhang there.
const WELL_NOTCH: Sort = READY_AND_RUN.then(256);
const NOTCH: Sort = WELL_NOTCH.then(256);
/// The steps on both sides of a column, and the three between four columns.
const TWO_STEPS: Sort = NOTCH.then(9 * 9);
const THREE_STEPS: Sort = TWO_STEPS.then(5 * 5 * 5);
/// A column's highest hole: its cover, with the rows that it alone keeps from clearing; and the cells round it.
const HOLE_COVER: Sort = THREE_STEPS.then(8 * 5);
const HOLE_SHAPE: Sort = HOLE_COVER.then(128);
const LOWER_HOLES: Sort = HOLE_SHAPE.then(8);
const SHARED: usize = LOWER_HOLES.first + LOWER_HOLES.count;

/// These are counted from the first fact of a column.
const HEIGHT: Sort = Sort { first: 0, count: 22 };
const STEP: Sort = HEIGHT.then(13);
/// It is the lowest, with so many rows ready.
const WELL: Sort = STEP.then(6);
/// The blocks that it has more than the emptiest column, which are what a chain would leave.
const SURPLUS: Sort = WELL.then(6);
const FOR_A_COLUMN: usize = SURPLUS.first + SURPLUS.count;

pub(super) fn count_facts(width: usize) -> usize {
    SHARED + width * FOR_A_COLUMN
}

#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub state: &'a State,
    pub hold: Option<Kind>,
    pub speed: usize,
}

/// The columns and their heights between two walls, so that column `x` is at `x + 1`.
struct Walled {
    width: usize,
    columns: [u64; MAX_WIDTH + 2],
    heights: [i32; MAX_WIDTH + 2],
}

impl Walled {
    #[inline(always)]
    fn new(columns: &[u64]) -> Self {
        let mut walled = Self { width: columns.len(), columns: [u64::MAX; _], heights: [WALL; _] };
        for (x, &column) in (1..).zip(columns) {
            (walled.columns[x], walled.heights[x]) = (column, height_of(column).min(60) as i32);
        }
        walled
    }

    /// The step up from column `x` to the next, counted from a step of `most` down.
    #[inline(always)]
    fn step(&self, x: usize, most: i32) -> usize {
        ((self.heights[x + 1] - self.heights[x]).clamp(-most, most) + most) as usize
    }

    #[inline(always)]
    fn notch(&self, x: usize) -> usize {
        let side = |column: u64| (column >> self.heights[x] & 15) as usize;
        side(self.columns[x - 1]) << 4 | side(self.columns[x + 1])
    }
}

impl Situation<'_> {
    /// Calls `each` with the number of every fact that is true.
    #[inline(always)]
    pub fn true_facts(&self, mut each: impl FnMut(usize)) {
        let state = self.state;
        // An empty hold counts as one with the last piece in it, which is seldom a good one.
        let hold = self.hold.map_or(HEADS - 2, |kind| kind.index() % HEADS);
        each(SPEED.nth(self.speed));
        each(HOLD_AND_BACK_TO_BACK.nth(2 * hold + usize::from(state.back_to_back)));
        let counts = [state.run_lines.into(), state.run.into(), state.pending, state.lift];
        for (sort, count) in [RUN_LINES, RUN, PENDING, LIFT].into_iter().zip(counts) {
            if count > 0 {
                each(sort.nth(count.into()));
            }
        }
        if let Some((_, lines)) = spin_into_slot(&state.field) {
            each(SLOT.nth(2 * hold + usize::from(lines > 1)));
        }
        state.field.unrolled(
            #[inline(always)]
            |columns| {
                let stack = Walled::new(columns);
                self.surface(&stack, &mut each);
                self.holes(&stack, &mut each);
                self.wells(&stack, &mut each);
            },
        );
    }

    #[inline(always)]
    fn surface(&self, stack: &Walled, each: &mut impl FnMut(usize)) {
        let (lift, width) = (usize::from(self.state.lift), stack.width);
        let (mut top, mut climbs) = (0, 0);
        for x in 1..=width {
            let (first, height) = (count_facts(x - 1), stack.heights[x]);
            top = top.max(height);
            each(first + HEIGHT.nth(height as usize + lift));
            each(TWO_STEPS.nth(9 * stack.step(x - 1, 4) + stack.step(x, 4)));
            if x < width {
                each(first + STEP.nth(stack.step(x, 6)));
                let step = stack.heights[x + 1] - height;
                climbs += if 2 * x < width { -step } else { step * i32::from(2 * x > width) }.max(0);
            }
            if x + 3 <= width {
                each(
                    THREE_STEPS.nth(25 * stack.step(x, 2) + 5 * stack.step(x + 1, 2) + stack.step(x + 2, 2)),
                );
            }
            let notch = stack.notch(x);
            if notch & !(notch << 1) & 0xee != 0 {
                each(NOTCH.nth(notch));
            }
        }
        each(TOP.nth(top as usize + lift + usize::from(self.state.pending)));
        each(CLIMBS.nth(8 * self.speed + climbs.min(7) as usize));
    }

    #[inline(always)]
    fn holes(&self, stack: &Walled, each: &mut impl FnMut(usize)) {
        let (mut holed, mut changes, mut emptiest) = (0, 0, u32::MAX);
        // The rows that lack at least one cell, and at least two.
        let (mut lack_one, mut lack_two) = (0, 0);
        for x in 1..=stack.width {
            changes += (stack.columns[x - 1] ^ stack.columns[x]).count_ones();
            emptiest = emptiest.min(stack.columns[x].count_ones());
            lack_two |= lack_one & !stack.columns[x];
            lack_one |= !stack.columns[x];
        }
        changes += stack.columns[stack.width].count_zeros();
        each(ROW_CHANGES.nth((changes.saturating_sub(2 * u64::BITS) / 2) as usize));
        for x in 1..=stack.width {
            let (column, height) = (stack.columns[x], stack.heights[x] as u32);
            if self.state.joins.is_some() {
                each(count_facts(x - 1) + SURPLUS.nth((column.count_ones() - emptiest).div_ceil(2) as usize));
            }
            let holes = !column & below(height);
            if holes == 0 {
                continue;
            }
            holed |= holes;
            let top = height_of(holes);
            let highest = holes & !below(height_of(column & below(top)));
            let alone = (highest & !lack_two).count_ones().min(4);
            each(HOLE_COVER.nth((5 * height.saturating_sub(top + 1).min(7) + alone) as usize));
            // The hole's row, the one under it and the one over it. The floor is full.
            let round = |column: u64| ((column << 1 | 1) >> (top - 1) & 7) as usize;
            let under = round(column) & 1;
            each(HOLE_SHAPE.nth(round(stack.columns[x - 1]) << 4 | round(stack.columns[x + 1]) << 1 | under));
            if holes != highest {
                each(LOWER_HOLES.nth((column >> height_of(holes ^ highest)).count_ones() as usize / 2));
            }
        }
        each(HOLED_ROWS.nth(holed.count_ones() as usize));
    }

    /// A well begins as the lowest column, and widens towards the lower side.
    #[inline(always)]
    fn wells(&self, stack: &Walled, each: &mut impl FnMut(usize)) {
        let width = stack.width;
        let lowest = (1..=width).map(|x| stack.heights[x] << 8 | (width - x) as i32).min().unwrap_or(0);
        let (well, floor) = (width - (lowest & 0xff) as usize, lowest >> 8);
        each(WELL_NOTCH.nth(stack.notch(well)));
        // The rows that are full up to each column, and from each on.
        let (mut up_to, mut from) = ([u64::MAX; MAX_WIDTH + 2], [u64::MAX; MAX_WIDTH + 2]);
        for x in 1..=width {
            up_to[x] = up_to[x - 1] & stack.columns[x];
            from[width + 1 - x] = from[width + 2 - x] & stack.columns[width + 1 - x];
        }
        let run = [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6][usize::from(self.state.run_lines).min(13)];
        let (mut left, mut right) = (well, well);
        for wide in 0..WIDEST_WELL.min(width - 1) {
            let ready = ((up_to[left - 1] & from[right + 1]) >> floor).trailing_ones().min(19) as usize;
            each(READY.nth(20 * wide + ready));
            if wide == 0 {
                each(count_facts(well - 1) + WELL.nth(ready));
            } else if self.state.run > 0 {
                each(READY_AND_RUN.nth(((wide - 1) * 9 + ready.div_ceil(2).min(8)) * 7 + run));
            }
            if stack.heights[left - 1] < stack.heights[right + 1] { left -= 1 } else { right += 1 }
        }
    }
}
