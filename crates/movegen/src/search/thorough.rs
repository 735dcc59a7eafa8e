//! The search that keeps account of turns: for spins, for a floor-kick budget, and from any start.

use stackwell_engine::Placement;

use super::{Flood, Positions};
use crate::lanes::Lanes;
use crate::map::Map;
use crate::stack::Stack;
use crate::tables::Turning;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// The search may stop once every resting place is reached.
    Places,
    /// The search makes every move from every position.
    Spins,
}

impl<L: Lanes, const N: usize, const SIDES: usize> Flood<L, N, SIDES> {
    #[inline(never)]
    pub(super) fn thorough(
        &self,
        stack: &Stack,
        start: Option<&Placement>,
        goal: Goal,
    ) -> Option<[Positions<L, N>; SIDES]> {
        let stack = stack.words();
        L::enter(
            self.grid.cpu,
            #[inline(always)]
            move || {
                let mut sides = self.survey(stack, start);
                let mut earlier = [Map::empty(self.grid.cpu); SIDES];
                // Each number of floor kicks is searched apart, as a piece that has none left kicks differently.
                for left in (0..=self.plan.floor_kicks.unwrap_or(0)).rev() {
                    let is_spent = left == 0 && self.counts_floor_kicks;
                    let turnings = if is_spent { &self.spent_turnings } else { &self.turnings };
                    let mut is_done = self.spread(stack, &mut sides, turnings, goal) || left == 0;
                    if !is_done && start.is_none() {
                        return self.floor_kicks_add_nothing(stack, &sides, goal).then_some(sides);
                    }
                    let mut lifted = Map::empty(self.grid.cpu);
                    for (side, earlier) in sides.iter_mut().zip(&mut earlier) {
                        *earlier |= side.reached;
                        side.reached = std::mem::replace(&mut side.lifted, Map::empty(self.grid.cpu));
                        lifted |= side.reached;
                    }
                    is_done |= lifted.is_empty();
                    if is_done {
                        break;
                    }
                }
                for (side, earlier) in sides.iter_mut().zip(earlier) {
                    side.reached = earlier;
                }
                Some(sides)
            },
        )
    }

    /// Slides and turns until nothing new is reached. Returns whether it met the goal before that.
    #[inline(always)]
    fn spread(
        &self,
        stack: &[u64],
        sides: &mut [Positions<L, N>; SIDES],
        turnings: &[Turning<L, N>],
        goal: Goal,
    ) -> bool {
        loop {
            for side in &mut *sides {
                side.reached = self.grid.slide(side.reached, side.fitting);
            }
            if goal == Goal::Places && self.missing::<true>(sides).is_empty() {
                return true;
            }
            if self.turn_all::<true>(stack, sides, turnings).is_empty() {
                return false;
            }
        }
    }

    /// Whether no floor kick, and no turn of a piece that has none left, leads anywhere new. Then it does
    /// not matter which positions a piece can really be in with its floor kicks spent.
    #[inline(always)]
    fn floor_kicks_add_nothing(&self, stack: &[u64], sides: &[Positions<L, N>; SIDES], goal: Goal) -> bool {
        let mut spent = *sides;
        let mut new = self.turn_all::<true>(stack, &mut spent, &self.spent_turnings);
        for (side, spent) in sides.iter().zip(&spent) {
            new |= side.lifted.without(side.reached);
            if goal == Goal::Spins {
                new |= (spent.turned.without(side.turned) | spent.by_last_kick.without(side.by_last_kick))
                    & side.resting;
            }
        }
        new.is_empty()
    }
}
