//! Turning bits into the engine's placements, and back.

use std::sync::Arc;

use stackwell_engine::{Placement, Spin};

use crate::lanes::Words;
use crate::plan::Plan;

/// A placement, and how a piece can get there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Landing {
    /// Where the piece comes to rest.
    pub at: Placement,
    /// The last move can be a turn.
    pub by_turn: bool,
    /// The best spin that such a turn gives.
    pub spin: Spin,
}

/// One word of a thorough search's result. Each of the last three is a part of the one before.
#[derive(Clone, Copy, Default)]
pub(crate) struct Found {
    pub distinct: Words,
    pub turned: Words,
    pub spun: Words,
    pub full: Words,
}

pub(crate) struct Lister {
    plan: Arc<Plan>,
    /// The column and row of each bit of a word.
    cells: [(i8, i8); 64],
    twins: Vec<Vec<usize>>,
}

impl Lister {
    pub fn new(plan: &Arc<Plan>) -> Self {
        let width = plan.layout.width();
        Self {
            plan: Arc::clone(plan),
            cells: std::array::from_fn(|bit| ((bit % width) as i8, (bit / width) as i8)),
            twins: (0..plan.shapes.len()).map(|facing| plan.twins(facing).collect()).collect(),
        }
    }

    /// The side, lane, word and bit of a placement, if it is in the well.
    pub fn locate(&self, at: Placement) -> Option<(usize, usize, usize, usize)> {
        let shape = self.plan.shapes.get(usize::from(at.facing))?;
        let (x, y) = (i32::from(at.x) + shape.corner.0, i32::from(at.y) + shape.corner.1);
        self.plan.holds(shape, (x, y)).then(|| {
            let (side, lane) = self.plan.seat(at.facing.into());
            let (word, bit) = self.plan.layout.locate(x as usize, y as usize);
            (side, lane, word, bit)
        })
    }

    /// The placement of a word's lowest bit.
    #[inline(always)]
    fn first(&self, facing: usize, word: usize) -> Placement {
        let (left, bottom) = self.plan.shapes[facing].corner;
        let y = (word * self.plan.layout.word_rows()) as i32 - bottom;
        Placement { kind: self.plan.entry.kind, facing: facing as u8, x: -left as i8, y: y as i8 }
    }

    #[inline(always)]
    fn at(&self, first: Placement, bit: u32) -> Placement {
        let (x, y) = self.cells[bit as usize % 64];
        Placement { x: first.x + x, y: first.y + y, ..first }
    }

    #[inline(always)]
    pub fn placements(&self, side: usize, map: &[Words], list: &mut Vec<Placement>) {
        for lane in 0..self.plan.turns {
            for (word, lanes) in map.iter().enumerate() {
                let first = self.first(side * self.plan.turns + lane, word);
                list.extend(set_bits(lanes[lane]).map(|bit| self.at(first, bit)));
            }
        }
    }

    /// `found` has `words` entries for each side.
    pub fn landings(&self, found: &[Found], words: usize, list: &mut Vec<Landing>) {
        let read = |facing: usize, word: usize| {
            let (side, lane) = self.plan.seat(facing);
            let Found { distinct, turned, spun, full } = &found[side * words + word];
            (distinct[lane], [turned[lane], spun[lane], full[lane]])
        };
        let merit =
            |maps: [u64; 3], bit: u32| maps.iter().map(|map| (map >> bit & 1) as usize).sum::<usize>();
        for (facing, twins) in self.twins.iter().enumerate() {
            for word in 0..words {
                let ((distinct, maps), first) = (read(facing, word), self.first(facing, word));
                list.extend(set_bits(distinct).map(|bit| {
                    let (mut first, mut best) = (first, merit(maps, bit));
                    for &twin in twins {
                        let other = merit(read(twin, word).1, bit);
                        if other > best {
                            (first, best) = (self.first(twin, word), other);
                        }
                    }
                    let spin = [Spin::None, Spin::None, Spin::Mini, Spin::Full][best];
                    Landing { at: self.at(first, bit), by_turn: best > 0, spin }
                }));
            }
        }
    }
}

/// The positions of the set bits. The iterator knows its length, so a list makes room only once.
#[inline(always)]
fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    (0..bits.count_ones()).map(move |_| {
        let lowest = bits.trailing_zeros();
        bits &= bits - 1;
        lowest
    })
}
