//! The rules that look at single cells around a piece: the centre column, and spins.

use stackwell_engine::spec::{CentreColumn, SpinTest};

use super::{Flood, Positions};
use crate::lanes::Lanes;
use crate::map::{Map, each_word};
use crate::stack::word_of;
use crate::walk::{Step, Walk};

impl<L: Lanes, const N: usize, const SIDES: usize> Flood<L, N, SIDES> {
    #[inline(always)]
    fn blocks(&self, stack: &[u64]) -> Map<L, N> {
        each_word!(Map::empty(self.grid.cpu), |i| L::splat(self.grid.cpu, word_of(stack, i)))
    }

    /// Moves the blocks on a step, and returns the positions whose cell at that step is solid.
    #[inline(always)]
    fn probe(&self, blocks: &mut Map<L, N>, step: &Step<L, Map<L, N>>) -> Map<L, N> {
        *blocks = step.moved(*blocks).masked(self.grid.used);
        *blocks & step.within | step.beyond
    }

    /// The positions from which a turn is blocked and may not kick.
    #[inline(always)]
    pub(super) fn stopped_by_centre_column(&self, stack: &[u64], cells: &Walk<L, N>) -> Map<L, N> {
        let mut blocks = self.blocks(stack);
        let (mut centre_first, mut off_centre) = (Map::empty(self.grid.cpu), Map::empty(self.grid.cpu));
        for step in cells {
            let solid = self.probe(&mut blocks, step);
            let in_centre = solid.masked(step.marks[0]);
            centre_first |= in_centre.without(off_centre);
            off_centre |= solid.without(in_centre);
        }
        if self.plan.centre_column == CentreColumn::AllBlocked {
            centre_first.without(off_centre)
        } else {
            centre_first
        }
    }

    /// The positions in which a turn would be a spin, and those in which it would be a full one.
    #[inline(always)]
    pub(super) fn spins(
        &self,
        stack: &[u64],
        side: usize,
        positions: &Positions<L, N>,
    ) -> (Map<L, N>, Map<L, N>) {
        let (none, fitting) = (Map::empty(self.grid.cpu), positions.fitting);
        let stuck = match self.plan.spin {
            SpinTest::Never | SpinTest::Corners => none,
            _ => fitting.without(self.grid.beside(fitting) | self.grid.down(fitting)),
        };
        match self.plan.spin {
            SpinTest::Immobile => (stuck, stuck),
            SpinTest::Corners | SpinTest::CornersOrImmobile => {
                let mut blocks = self.blocks(stack);
                let (mut one, mut two, mut three, mut open_front) = (none, none, none, none);
                for step in &self.sides[side].corners {
                    let solid = self.probe(&mut blocks, step);
                    three |= two & solid;
                    two |= one & solid;
                    one |= solid;
                    open_front |= fitting.without(solid).masked(step.marks[0]);
                }
                (three | stuck, three.without(open_front.without(positions.by_last_kick)))
            }
            _ => (stuck, none),
        }
    }
}
