//! The flood fill: every position of every facing at once.

/// A boxed [`Flood`] for a plan, in one of these places of [`SIZES`].
macro_rules! among_sizes {
    ($lanes:ty, $cpu:ident, $plan:ident, $size:ident, $($index:literal)*) => {
        match ($size, $plan.sides()) {
            $(($index, 1) => Box::new(Flood::<$lanes, { SIZES[$index] }, 1>::new($cpu, $plan)),
              ($index, _) => Box::new(Flood::<$lanes, { SIZES[$index] }, 2>::new($cpu, $plan)),)*
            _ => unreachable!("there is no size {}", $size),
        }
    };
}

mod batch;
mod grid;
mod probes;
mod thorough;

use std::array::from_fn;
use std::sync::Arc;

use stackwell_engine::Placement;

pub(crate) use self::batch::{BATCH_SIZES, Batch, compile_batch};
use self::grid::Grid;
use self::thorough::Goal;
use crate::lanes::{LANES, Lanes};
use crate::listing::{Found, Landing, Lister};
use crate::map::{Map, each_word};
use crate::plan::{Pass, Plan};
use crate::stack::{Stack, word_of};
use crate::tables::{Cell, Side, Turning};

/// A search for one piece in maps of one size. Without a `start` it begins from the sky: every position
/// with nothing over it counts as reached. Such a search gives `None`, and lists nothing, if the result
/// depends on how the piece spends its floor kicks.
pub(crate) trait Search: Send + Sync {
    fn count(&self, stack: &Stack, start: Option<&Placement>) -> Option<u32>;
    fn placements(&self, stack: &Stack, start: Option<&Placement>, list: &mut Vec<Placement>) -> Option<()>;
    fn landings(&self, stack: &Stack, start: Option<&Placement>, list: &mut Vec<Landing>) -> Option<()>;
}

/// The largest map that a processor's registers can make much of.
const SMALL: usize = 4;

/// The sizes of map, in words, for which the search is compiled. The last holds the largest well.
pub(crate) const SIZES: [usize; 7] = [1, 2, 3, 4, 8, 16, 36];

pub(crate) fn compile<L: Lanes>(cpu: L::Cpu, plan: &Arc<Plan>, size: usize) -> Box<dyn Search> {
    among_sizes!(L, cpu, plan, size, 0 1 2 3 4 5 6)
}

struct Flood<L: Lanes, const N: usize, const SIDES: usize> {
    grid: Grid<L>,
    sides: [Side<L, N>; SIDES],
    turnings: Vec<Turning<L, N>>,
    spent_turnings: Vec<Turning<L, N>>,
    counts_floor_kicks: bool,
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

impl<L: Lanes, const N: usize> Positions<L, N> {
    #[inline(always)]
    fn none(cpu: L::Cpu) -> Self {
        let none = Map::empty(cpu);
        Self { fitting: none, resting: none, reached: none, turned: none, by_last_kick: none, lifted: none }
    }
}

impl<L: Lanes, const N: usize, const SIDES: usize> Search for Flood<L, N, SIDES> {
    fn count(&self, stack: &Stack, start: Option<&Placement>) -> Option<u32> {
        L::enter(
            self.grid.cpu,
            #[inline(always)]
            move || {
                let mut count = 0;
                for map in self.distinct(&self.quick(stack, start)?) {
                    count += map.count();
                }
                Some(count)
            },
        )
    }

    fn placements(&self, stack: &Stack, start: Option<&Placement>, list: &mut Vec<Placement>) -> Option<()> {
        L::enter(
            self.grid.cpu,
            #[inline(always)]
            move || {
                for (side, map) in self.distinct(&self.quick(stack, start)?).into_iter().enumerate() {
                    self.lister.placements(side, &map.words(), list);
                }
                Some(())
            },
        )
    }

    fn landings(&self, stack: &Stack, start: Option<&Placement>, list: &mut Vec<Landing>) -> Option<()> {
        let sides = self.thorough(stack, start, Goal::Spins)?;
        L::enter(
            self.grid.cpu,
            #[inline(always)]
            move || {
                let mut found = [[Found::default(); N]; SIDES];
                for (side, distinct) in self.distinct(&sides).into_iter().enumerate() {
                    let turned = sides[side].turned & sides[side].resting;
                    let (spun, full) = self.spins(stack.words(), side, &sides[side]);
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
        Some(())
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
            counts_floor_kicks: plan.floor_kicks.is_some(),
            plan: Arc::clone(plan),
            lister: Lister::new(plan),
        }
    }

    /// Finds the resting places that are reached. Most stacks need a few slides and one round of turns,
    /// and a wrongly predicted branch costs more than a slide, so it tests only once a round.
    #[inline(always)]
    fn quick(&self, stack: &Stack, start: Option<&Placement>) -> Option<[Positions<L, N>; SIDES]> {
        if N > SMALL || start.is_some() || self.counts_floor_kicks {
            return self.thorough(stack, start, Goal::Places);
        }
        let mut sides = self.first_slides::<2>(stack.words());
        let mut is_done = self.missing::<false>(&sides).is_empty();
        while !is_done {
            is_done = self.round(stack.words(), &mut sides) == 1;
        }
        Some(sides)
    }

    /// Begins a search from the sky.
    #[inline(always)]
    fn first_slides<const SLIDES: usize>(&self, stack: &[u64]) -> [Positions<L, N>; SIDES] {
        let mut sides = self.survey(stack, None);
        for side in &mut sides {
            side.reached |= self.grid.beside(side.reached) & side.fitting;
            for _ in 1..SLIDES {
                side.reached |= self.grid.neighbours(side.reached) & side.fitting;
            }
        }
        sides
    }

    /// Makes each turn and a slide, and returns 1 if there is no resting place left to find, or else 0.
    #[inline(always)]
    fn round(&self, stack: &[u64], sides: &mut [Positions<L, N>; SIDES]) -> usize {
        let (mut new, before) = (Map::empty(self.grid.cpu), *sides);
        self.turn_all::<false>(stack, sides, &self.turnings);
        for (side, before) in sides.iter_mut().zip(&before) {
            side.reached |= self.grid.neighbours(side.reached) & side.fitting;
            new |= side.reached.without(before.reached);
        }
        new.emptiness() | self.missing::<true>(sides).emptiness()
    }

    #[inline(always)]
    fn resting(&self, fitting: Map<L, N>) -> Map<L, N> {
        fitting.without(self.grid.up(fitting))
    }

    /// The resting places that are not reached. `AFTER_TURNS` is worth its cost once opposite facings with the same
    /// cells can differ.
    #[inline(always)]
    fn missing<const AFTER_TURNS: bool>(&self, sides: &[Positions<L, N>; SIDES]) -> Map<L, N> {
        let mut missing = Map::empty(self.grid.cpu);
        for (side, tables) in sides.iter().zip(&self.sides) {
            missing |= side.resting.without(match tables.opposites {
                Some(order) if AFTER_TURNS => side.reached | side.reached.shuffled(order),
                _ => side.reached,
            });
        }
        missing
    }

    /// Finds where the piece fits and rests, and where the search begins.
    #[inline(always)]
    fn survey(&self, stack: &[u64], start: Option<&Placement>) -> [Positions<L, N>; SIDES] {
        let (cpu, none) = (self.grid.cpu, Map::empty(self.grid.cpu));
        let mut sides = [Positions::none(cpu); SIDES];
        for (side, tables) in sides.iter_mut().zip(&self.sides) {
            let mut blocked = none;
            for cell in &tables.near_cells {
                blocked |= self.under_cell(stack, cell, 0);
            }
            for cell in &tables.far_cells {
                blocked |= self.under_cell(stack, cell, cell.words);
            }
            side.fitting = tables.inside.without(blocked);
            side.resting = self.resting(side.fitting);
            if start.is_none() {
                side.reached = tables.inside.without(self.grid.shadow(blocked));
            }
        }
        if let Some((side, lane, word, bit)) = start.and_then(|start| self.lister.locate(*start)) {
            let mut words = [0; LANES];
            words[lane] = 1 << bit;
            sides[side].reached.0[word] = L::new(cpu, words) & sides[side].fitting.0[word];
        }
        sides
    }

    /// The positions in which one cell of the piece is on a block. The whole stack is on the map.
    #[inline(always)]
    fn under_cell(&self, stack: &[u64], cell: &Cell<L>, words: usize) -> Map<L, N> {
        let cpu = self.grid.cpu;
        each_word!(Map::empty(cpu), |i| {
            let own = L::splat(cpu, word_of(stack, words + i)).lowered(cell.down);
            if i + 1 == N {
                own
            } else {
                own | L::splat(cpu, word_of(stack, words + i + 1)).raised(cell.carry)
            }
        })
    }

    /// Makes each turn once, and returns what that newly reached.
    #[inline(always)]
    fn turn_all<const THOROUGH: bool>(
        &self,
        stack: &[u64],
        sides: &mut [Positions<L, N>; SIDES],
        turnings: &[Turning<L, N>],
    ) -> Map<L, N> {
        let (mut new, before) = (Map::empty(self.grid.cpu), *sides);
        for turning in turnings {
            // All turns start from the same positions, so the processor can work on them side by side.
            let (from, to) = (&before[turning.from_side % SIDES], &mut sides[turning.to_side % SIDES]);
            let arrived = self.turn::<THOROUGH>(stack, from, to, turning);
            new |= arrived.without(to.reached);
            to.reached |= arrived;
        }
        new
    }

    /// Where one turn takes all that is reached.
    #[inline(always)]
    fn turn<const THOROUGH: bool>(
        &self,
        stack: &[u64],
        from: &Positions<L, N>,
        to: &mut Positions<L, N>,
        turning: &Turning<L, N>,
    ) -> Map<L, N> {
        let pieces = match turning.landed {
            None => from.reached,
            Some(true) => from.reached & from.resting,
            Some(false) => from.reached.without(from.resting),
        };
        let mut pieces = pieces.shuffled(turning.order);
        if !turning.cells.is_empty() {
            pieces = pieces.without(self.stopped_by_centre_column(stack, &turning.cells));
        }
        let mut arrived = Map::empty(self.grid.cpu);
        for step in &turning.attempts {
            pieces = step.moved(pieces);
            let mut fitted = pieces & (to.fitting & step.within);
            pieces = pieces.without(to.fitting & step.within | step.beyond);
            if THOROUGH {
                let [floor_kicks, last_kicks] = step.marks;
                to.turned |= fitted;
                to.by_last_kick |= fitted.masked(last_kicks);
                if self.counts_floor_kicks {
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
