//! The last two pieces of a perft: one is placed, and the other's placements are counted.

use stackwell_engine::{Kind, Placement};

use super::Generator;
use crate::search::BATCH_SIZES;
use crate::stack::{Low, Stack};

/// Enough stacks that a batch's beginning and end cost little.
const BATCH: usize = 512;

/// Stacks on which one piece's placements are still to be counted, by the size of map that they need.
#[derive(Default)]
pub(crate) struct Waiting {
    kind: Kind,
    by_size: [Vec<Low>; BATCH_SIZES],
}

impl Generator {
    /// The ways to place `first` and then `last` on each of these stacks, but for those that are left `waiting`.
    /// `list` is only scratch space.
    pub(crate) fn count_pairs(
        &self,
        stacks: &[Stack],
        [first, last]: [Kind; 2],
        list: &mut Vec<Placement>,
        waiting: &mut Waiting,
    ) -> u64 {
        let (stamps, piece) = (&self.kinds[first].stamps, &self.kinds[last]);
        let sizes = piece.sky_sizes.get(piece.margins[0]..).filter(|_| piece.plan.floor_kicks.is_none());
        let sizes = sizes.unwrap_or_default();
        let mut count = if waiting.kind == last { 0 } else { self.count_waiting(waiting, 1) };
        waiting.kind = last;
        for stack in stacks {
            self.placements(stack, self.entry(first), list);
            let low = stack.low();
            for &at in &*list {
                let stamp = &stamps[usize::from(at.facing)];
                if let Some(change) = stack.change_by(stamp, at)
                    && change.first + 2 <= low.len()
                    && let Some(&size) = sizes.get(usize::from(change.height))
                    && let Some(alike) = waiting.by_size.get_mut(usize::from(size))
                {
                    alike.push_mut(low)[change.first..][..2].copy_from_slice(&change.words);
                } else {
                    let mut child = *stack;
                    child.place(stamp, at);
                    count += u64::from(self.count(&child, piece.entry));
                }
            }
        }
        count + self.count_waiting(waiting, BATCH)
    }

    /// Counts the placements on the waiting stacks of each size that has `fewest` or more.
    pub(crate) fn count_waiting(&self, waiting: &mut Waiting, fewest: usize) -> u64 {
        let mut count = 0;
        for (size, alike) in waiting.by_size.iter_mut().enumerate().filter(|(_, alike)| alike.len() >= fewest)
        {
            let piece = &self.kinds[waiting.kind];
            count += piece.batches[size].get_or_init(|| self.compile_batch(&piece.plan, size)).count(alike);
            alike.clear();
        }
        count
    }
}
