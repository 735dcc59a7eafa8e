//! Moving a whole map through a list of offsets, each lane through its own.
//!
//! The words of a map are treated as a ring, so a bit that passes a wall, the floor or the top is not lost
//! and can move on to the next offset. That costs one shift for each offset, where going there and back
//! would cost two. Masks say which bits are really where they seem to be.

use crate::lanes::{LANES, Lanes, Words, lanes_where};
use crate::layout::Layout;
use crate::map::{Map, each_word};
use crate::plan::Offset;

/// One move of a walk. `M` holds its maps, and `L` its lanes.
pub(crate) struct Step<L, M> {
    up: L,
    /// The rest of a word: what takes bits on into the next.
    carry: L,
    /// Lanes that also go down a whole word.
    back: L,
    /// Bits whose cell and offset cell are both on the map.
    pub within: M,
    /// Bits whose offset cell is off the map in a way that matters to the walk, and unused bits.
    pub beyond: M,
    /// Two lane masks for the walk's own use.
    pub marks: [L; 2],
}

pub(crate) type Walk<L, const N: usize> = Vec<Step<L, Map<L, N>>>;

impl<L: Lanes, const N: usize> Step<L, Map<L, N>> {
    /// The map after this step. It may have unused bits set, which must be cleared before the next step.
    #[inline(always)]
    pub fn moved(&self, map: Map<L, N>) -> Map<L, N> {
        let up = each_word!(map, |i| map.0[i].raised(self.up) | map.0[(i + N - 1) % N].lowered(self.carry));
        if N == 1 { up } else { each_word!(up, |i| up.0[i].blended(up.0[(i + 1) % N], self.back)) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub offset: Offset,
    pub marks: [bool; 2],
    /// Bits that would be in this row or higher pass on to the next stop.
    pub ceiling: Option<i32>,
}

/// What a walk moves.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cargo {
    /// Each bit goes to its offset cell.
    Pieces,
    /// Each bit comes from its offset cell.
    Blocks,
}

pub(crate) struct Route<'a> {
    pub layout: Layout,
    pub cargo: Cargo,
    pub stops: [Vec<Stop>; LANES],
    /// Whether a lane's offset cell, which is off the map, belongs in [`Step::beyond`].
    pub matters: &'a dyn Fn(usize, Offset) -> bool,
}

impl Route<'_> {
    pub fn walk<L: Lanes, const N: usize>(&self, cpu: L::Cpu) -> Walk<L, N> {
        let load = |step: &Step<Words, Vec<Words>>| Step {
            up: L::new(cpu, step.up),
            carry: L::new(cpu, step.carry),
            back: L::new(cpu, step.back),
            within: Map::new(cpu, &step.within),
            beyond: Map::new(cpu, &step.beyond),
            marks: step.marks.map(|mark| L::new(cpu, mark)),
        };
        self.steps(N).iter().map(load).collect()
    }

    fn steps(&self, words: usize) -> Vec<Step<Words, Vec<Words>>> {
        let word_bits = self.layout.word_bits() as i32;
        let ring = word_bits * words as i32;
        let (mut steps, mut travelled) = (Vec::new(), [0; LANES]);
        for index in 0..self.stops.iter().map(Vec::len).max().unwrap_or(0) {
            let stops = self.stops.each_ref().map(|stops| stops.get(index));
            let mut to_go: [i32; LANES] = std::array::from_fn(|lane| {
                let goal = stops[lane].map_or(travelled[lane], |stop| self.distance(stop.offset));
                let way = goal - std::mem::replace(&mut travelled[lane], goal);
                (way + ring / 2).rem_euclid(ring) - ring / 2
            });
            // A step goes at most a word, so a distant stop takes several.
            let mut step = loop {
                let hops = to_go.map(|bits| bits.clamp(-word_bits, word_bits - 1));
                to_go = std::array::from_fn(|lane| to_go[lane] - hops[lane]);
                let up = hops.map(|bits| bits.rem_euclid(word_bits) as u64);
                let step = Step {
                    up,
                    carry: up.map(|up| word_bits as u64 - up),
                    back: lanes_where(|lane| hops[lane] < 0),
                    within: vec![[0; LANES]; words],
                    beyond: vec![[!self.layout.word_mask(); LANES]; words],
                    marks: [[0; LANES]; 2],
                };
                if to_go == [0; LANES] {
                    break step;
                }
                steps.push(step);
            };
            step.marks =
                [0, 1].map(|mark| lanes_where(|lane| stops[lane].is_some_and(|stop| stop.marks[mark])));
            for (lane, stop) in stops.iter().enumerate() {
                if let Some(stop) = stop {
                    self.draw_masks(&mut step, lane, stop);
                }
            }
            steps.push(step);
        }
        steps
    }

    /// How far round the ring the bits are at an offset.
    fn distance(&self, (right, up): Offset) -> i32 {
        let bits = up * self.layout.width() as i32 + right;
        if self.cargo == Cargo::Pieces { bits } else { -bits }
    }

    fn draw_masks(&self, step: &mut Step<Words, Vec<Words>>, lane: usize, stop: &Stop) {
        let offset = stop.offset;
        let (width, word_bits) = (self.layout.width() as i32, self.layout.word_bits() as i32);
        let ring = word_bits * step.within.len() as i32;
        let carried = if self.cargo == Cargo::Pieces { self.distance(offset) } else { 0 };
        for cell in 0..ring {
            let (x, y) = (cell % width + offset.0, cell / width + offset.1);
            let mask = if stop.ceiling.is_some_and(|row| y >= row) {
                continue;
            } else if (0..width).contains(&x) && (0..ring / width).contains(&y) {
                &mut step.within
            } else if (self.matters)(lane, (x, y)) {
                &mut step.beyond
            } else {
                continue;
            };
            let bit = (cell + carried).rem_euclid(ring);
            mask[(bit / word_bits) as usize][lane] |= 1 << (bit % word_bits);
        }
    }
}
