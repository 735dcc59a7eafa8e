//! Counting the placements on many low stacks together.
//!
//! Whether a search needs another round is seldom predicted. Here every stack gets its round in turn, with no branch
//! on the result, so the processor overlaps them.

use std::sync::Arc;

use super::{Flood, Positions, SIZES};
use crate::lanes::Lanes;
use crate::map::Map;
use crate::plan::Plan;
use crate::stack::Low;

/// The searches that are under way at once.
const POOL: usize = 64;

/// A search from the sky, for a piece whose floor kicks are not counted.
pub(crate) trait Batch: Send + Sync {
    /// The placements on all of these stacks.
    fn count(&self, stacks: &[Low]) -> u64;
}

/// The sizes of map, from the first, that have a batch.
pub(crate) const BATCH_SIZES: usize = 4;

pub(crate) fn compile_batch<L: Lanes>(cpu: L::Cpu, plan: &Arc<Plan>, size: usize) -> Box<dyn Batch> {
    among_sizes!(L, cpu, plan, size, 0 1 2 3)
}

/// A search between two rounds.
#[derive(Clone, Copy)]
struct Paused<'a, L, const N: usize, const SIDES: usize> {
    fitting: [Map<L, N>; SIDES],
    reached: [Map<L, N>; SIDES],
    stack: &'a Low,
}

/// Each result is written to both lists, and only one of them grows.
struct Pool<'a, L, const N: usize, const SIDES: usize> {
    paused: [Paused<'a, L, N, SIDES>; POOL],
    paused_count: usize,
    placements: [[Map<L, N>; SIDES]; POOL],
    finished_count: usize,
}

impl<L: Lanes, const N: usize, const SIDES: usize> Batch for Flood<L, N, SIDES> {
    fn count(&self, mut stacks: &[Low]) -> u64 {
        L::enter(
            self.grid.cpu,
            #[inline(always)]
            move || {
                let none = [Map::empty(self.grid.cpu); SIDES];
                let mut pool = Pool {
                    paused: [Paused { fitting: none, reached: none, stack: &[0; _] }; _],
                    paused_count: 0,
                    placements: [none; _],
                    finished_count: 0,
                };
                let mut count = 0;
                while pool.paused_count > 0 || !stacks.is_empty() {
                    if pool.paused_count < POOL / 2 && !stacks.is_empty() {
                        let (fresh, rest) = stacks.split_at(stacks.len().min(POOL - pool.paused_count));
                        stacks = rest;
                        for stack in fresh {
                            let sides = self.first_slides::<3>(stack);
                            self.file(&mut pool, stack, &sides, self.missing::<false>(&sides).emptiness());
                        }
                    } else {
                        for index in 0..std::mem::take(&mut pool.paused_count) {
                            let Paused { fitting, reached, stack } = pool.paused[index % POOL];
                            let mut sides = [Positions::none(self.grid.cpu); SIDES];
                            for (index, side) in sides.iter_mut().enumerate() {
                                side.fitting = fitting[index];
                                side.resting = self.resting(fitting[index]);
                                side.reached = reached[index];
                            }
                            let finished = self.round(stack, &mut sides);
                            self.file(&mut pool, stack, &sides, finished);
                        }
                    }
                    for map in pool.placements[..std::mem::take(&mut pool.finished_count)].as_flattened() {
                        count += u64::from(map.count());
                    }
                }
                count
            },
        )
    }
}

impl<L: Lanes, const N: usize, const SIDES: usize> Flood<L, N, SIDES> {
    /// Adds a search to the paused ones, or its placements to the results if `finished` is 1.
    #[inline(always)]
    fn file<'a>(
        &self,
        pool: &mut Pool<'a, L, N, SIDES>,
        stack: &'a Low,
        sides: &[Positions<L, N>; SIDES],
        finished: usize,
    ) {
        let paused = &mut pool.paused[pool.paused_count % POOL];
        paused.stack = stack;
        for (index, side) in sides.iter().enumerate() {
            paused.fitting[index] = side.fitting;
            paused.reached[index] = side.reached;
        }
        pool.placements[pool.finished_count % POOL] = self.distinct(sides);
        pool.paused_count += 1 - finished;
        pool.finished_count += finished;
    }
}
