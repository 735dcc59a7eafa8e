//! The flood fill: every position of every facing at once.

mod grid;
mod probes;

use std::array::from_fn;
use std::sync::Arc;

use stackwell_engine::Placement;

use self::grid::Grid;
use crate::lanes::{LANES, Lanes};
use crate::listing::{Found, Landing, Lister};
use crate::map::{Map, each_word};
use crate::plan::{Pass, Plan};
use crate::stack::Stack;
use crate::tables::{Side, Turning};

/// A search for one piece in maps of one size. Without a `start` it begins from the sky: every position
/// with nothing over it counts as reached.
pub(crate) trait Search: Send + Sync {
    fn count(&self, stack: &Stack, start: Option<Placement>) -> u32;
    fn placements(&self, stack: &Stack, start: Option<Placement>, list: &mut Vec<Placement>);
    fn landings(&self, stack: &Stack, start: Option<Placement>, list: &mut Vec<Landing>);
}

/// The sizes of map, in words, for which the search is compiled. The last holds the largest well.
pub(crate) const SIZES: [usize; 7] = [1, 2, 3, 4, 8, 16, 36];

pub(crate) fn compile<L: Lanes>(cpu: L::Cpu, plan: &Arc<Plan>, size: usize) -> Box<dyn Search> {
    macro_rules! among {
        ($($index:literal)*) => {
            match (size, plan.sides()) {
                $(($index, 1) => Box::new(Flood::<L, { SIZES[$index] }, 1>::new(cpu, plan)),
                  ($index, _) => Box::new(Flood::<L, { SIZES[$index] }, 2>::new(cpu, plan)),)*
                _ => unreachable!("there is no size {size}"),
            }
        };
    }
    among!(0 1 2 3 4 5 6)
}

struct Flood<L: Lanes, const N: usize, const SIDES: usize> {
    grid: Grid<L>,
    sides: [Side<L, N>; SIDES],
    turnings: Vec<Turning<L, N>>,
    spent_turnings: Vec<Turning<L, N>>,
    plan: Arc<Plan>,
    lister: Lister,
}

/// What is known of one side's positions.
#[derive(Clone, Copy)]
struct Positions<L, const N: usize> {
    fitting: Map<L, N>,
    resting: Map<L, N>,
    reached: Map<L, N>,
    /// Reached by a turn. This and the rest are kept only by a thorough search.
    turned: Map<L, N>,
    by_last_kick: Map<L, N>,
    /// Reached by spending one more floor kick.
    lifted: Map<L, N>,
}

impl<L: Lanes, const N: usize, const SIDES: usize> Search for Flood<L, N, SIDES> {
    fn count(&self, stack: &Stack, start: Option<Placement>) -> u32 {
        L::enter(
            self.grid.cpu,
            #[inline(always)]
            || {
                let mut count = 0;
                for map in self.distinct(&self.quick(stack, start)) {
                    count += map.count();
                }
                count
            },
        )
    }

    fn placements(&self, stack: &Stack, start: Option<Placement>, list: &mut Vec<Placement>) {
        L::enter(
            self.grid.cpu,
            #[inline(always)]
            || {
                for (side, map) in self.distinct(&self.quick(stack, start)).into_iter().enumerate() {
                    self.lister.placements(side, &map.words(), list);
                }
            },
        );
    }

    fn landings(&self, stack: &Stack, start: Option<Placement>, list: &mut Vec<Landing>) {
        let sides = self.thorough(stack, start);
        L::enter(
            self.grid.cpu,
            #[inline(always)]
            || {
                let mut found = [[Found::default(); N]; SIDES];
                for (side, distinct) in self.distinct(&sides).into_iter().enumerate() {
                    let turned = sides[side].turned & sides[side].resting;
                    let (spun, full) = self.spins(stack, side, &sides[side]);
                    for (i, found) in found[side].iter_mut().enumerate() {
                        *found = Found {
                            distinct: distinct.0[i].words(),
                            turned: turned.0[i].words(),
                            spun: (spun.0[i] & turned.0[i]).words(),
                            full: (full.0[i] & turned.0[i]).words(),
                        };
                    }
                }
                self.lister.landings(found.as_flattened(), N, list);
            },
        );
    }
}

impl<L: Lanes, const N: usize, const SIDES: usize> Flood<L, N, SIDES> {
    fn new(cpu: L::Cpu, plan: &Arc<Plan>) -> Self {
        let turnings = |passes: &[Pass]| passes.iter().map(|pass| Turning::new(cpu, plan, pass)).collect();
        Self {
            grid: Grid::new(cpu, plan.layout),
            sides: from_fn(|side| Side::new(cpu, plan, side)),
            turnings: turnings(&plan.passes),
            spent_turnings: turnings(if plan.floor_kicks.is_some() { &plan.spent_passes } else { &[] }),
            plan: Arc::clone(plan),
            lister: Lister::new(plan),
        }
    }

    /// Finds the resting places that are reached, and stops as soon as there are no others.
    #[inline(always)]
    fn quick(&self, stack: &Stack, start: Option<Placement>) -> [Positions<L, N>; SIDES] {
        if start.is_some() {
            return self.thorough(stack, start);
        }
        let mut sides = self.survey(stack, None);
        self.spread::<false>(stack, &mut sides, &self.turnings);
        sides
    }

    /// Makes every move from every position.
    #[inline(never)]
    fn thorough(&self, stack: &Stack, start: Option<Placement>) -> [Positions<L, N>; SIDES] {
        L::enter(
            self.grid.cpu,
            #[inline(always)]
            || {
                let mut sides = self.survey(stack, start);
                let mut earlier = [Map::empty(self.grid.cpu); SIDES];
                // Each number of floor kicks is searched apart, as a piece that has none left kicks differently.
                for left in (0..=self.plan.floor_kicks.unwrap_or(0)).rev() {
                    let is_spent = left == 0 && self.plan.floor_kicks.is_some();
                    let turnings = if is_spent { &self.spent_turnings } else { &self.turnings };
                    self.spread::<true>(stack, &mut sides, turnings);
                    let mut is_done = true;
                    for (side, earlier) in sides.iter_mut().zip(&mut earlier) {
                        *earlier |= side.reached;
                        side.reached = std::mem::replace(&mut side.lifted, Map::empty(self.grid.cpu));
                        is_done &= side.reached.is_empty();
                    }
                    if is_done {
                        break;
                    }
                }
                for (side, earlier) in sides.iter_mut().zip(earlier) {
                    side.reached = earlier;
                }
                sides
            },
        )
    }

    /// Finds where the piece fits and rests, and where the search begins.
    #[inline(always)]
    fn survey(&self, stack: &Stack, start: Option<Placement>) -> [Positions<L, N>; SIDES] {
        let (cpu, none) = (self.grid.cpu, Map::empty(self.grid.cpu));
        let mut sides = [Positions {
            fitting: none,
            resting: none,
            reached: none,
            turned: none,
            by_last_kick: none,
            lifted: none,
        }; SIDES];
        for (side, tables) in sides.iter_mut().zip(&self.sides) {
            let mut blocked = none;
            for cell in &tables.cells {
                // A cell is never more than three words up; saying so spares the bounds checks.
                let first = cell.words % 4;
                blocked |= each_word!(none, |i| L::splat(cpu, stack.word(first + i)).lowered(cell.down)
                    | L::splat(cpu, stack.word(first + i + 1)).raised(cell.carry));
            }
            side.fitting = tables.inside.without(blocked);
            side.resting = side.fitting.without(self.grid.up(side.fitting));
            if start.is_none() {
                side.reached = tables.inside.without(self.grid.shadow(blocked));
            }
        }
        if let Some((side, lane, word, bit)) = start.and_then(|start| self.lister.locate(start)) {
            let mut words = [0; LANES];
            words[lane] = 1 << bit;
            sides[side].reached.0[word] = L::new(cpu, words) & sides[side].fitting.0[word];
        }
        sides
    }

    /// Slides and turns until nothing new is reached.
    #[inline(always)]
    fn spread<const THOROUGH: bool>(
        &self,
        stack: &Stack,
        sides: &mut [Positions<L, N>; SIDES],
        turnings: &[Turning<L, N>],
    ) {
        loop {
            let mut missing = Map::empty(self.grid.cpu);
            for side in &mut *sides {
                side.reached = self.grid.slide(side.reached, side.fitting);
                missing |= side.resting.without(side.reached);
            }
            if !THOROUGH && missing.is_empty() {
                return;
            }
            let mut new = Map::empty(self.grid.cpu);
            for turning in turnings {
                let arrived = self.turn::<THOROUGH>(stack, sides, turning);
                let to = &mut sides[turning.to_side % SIDES];
                new |= arrived.without(to.reached);
                to.reached |= arrived;
            }
            if new.is_empty() {
                return;
            }
        }
    }

    /// Where one turn takes all that is reached.
    #[inline(always)]
    fn turn<const THOROUGH: bool>(
        &self,
        stack: &Stack,
        sides: &mut [Positions<L, N>; SIDES],
        turning: &Turning<L, N>,
    ) -> Map<L, N> {
        let from = &sides[turning.from_side % SIDES];
        let pieces = match turning.landed {
            None => from.reached,
            Some(true) => from.reached & from.resting,
            Some(false) => from.reached.without(from.resting),
        };
        let mut pieces = pieces.shuffled(turning.order);
        if !turning.cells.is_empty() {
            pieces = pieces.without(self.stopped_by_centre_column(stack, &turning.cells));
        }
        let to = &mut sides[turning.to_side % SIDES];
        let mut arrived = Map::empty(self.grid.cpu);
        for step in &turning.attempts {
            pieces = step.moved(pieces);
            let mut fitted = pieces & (to.fitting & step.within);
            pieces = pieces.without(to.fitting & step.within | step.beyond);
            if THOROUGH {
                let [floor_kicks, last_kicks] = step.marks;
                to.turned |= fitted;
                to.by_last_kick |= fitted.masked(last_kicks);
                if self.plan.floor_kicks.is_some() {
                    to.lifted |= fitted.masked(floor_kicks);
                    fitted = fitted.without(fitted.masked(floor_kicks));
                }
            }
            arrived |= fitted;
        }
        arrived
    }

    /// The placements, each in the first facing that reaches its cells.
    #[inline(always)]
    fn distinct(&self, sides: &[Positions<L, N>; SIDES]) -> [Map<L, N>; SIDES] {
        let mut maps = [Map::empty(self.grid.cpu); SIDES];
        for (index, map) in maps.iter_mut().enumerate() {
            *map = sides[index].reached & sides[index].resting;
            for twins in &self.sides[index].twins {
                *map = map.without(
                    sides[twins.from_side % SIDES].reached.shuffled(twins.order).masked(twins.lanes),
                );
            }
        }
        maps
    }
}
