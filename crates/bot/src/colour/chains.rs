//! Judges a stack by the longest chain that a few more blocks of one colour would set off.

use stackwell_engine::colour::{Bits, Chain, Stack};

use super::Sight;
use super::sketch::{Bonds, NUISANCE, Sketch};
use super::well::{Heights, Well};

/// The most blocks that a probe drops.
const KEYS: usize = 3;

/// Values are in tenths of a link.
struct Weights {
    link: f32,
    /// For a probe: each block that it drops, each row of its height, and each column beside it that is no higher.
    key: f32,
    trigger_height: f32,
    trigger_room: f32,
    /// Blocks with one bond or more, and with two: now, and once a probe's chain is over.
    bonded: f32,
    bonded_twice: f32,
    left_bonded: f32,
    left_bonded_twice: f32,
    /// Each row by which a column is off a bowl, whose sides rise by `bowl` rows a column.
    uneven: f32,
    bowl: f32,
    /// Each row by which a column is below both of its neighbours, or above both.
    pit: f32,
    peak: f32,
    crowding: f32,
    nuisance: f32,
    /// Each block that is cleared by a chain that was not meant to be the last.
    waste: f32,
    /// The share of the well that is filled when a chain is worth as much fired as kept, and what firing gains
    /// for each further hundredth.
    ripe: f32,
    urgency: f32,
    /// The least that firing gains while a row of nuisance or more is waiting.
    answer: f32,
    /// Each piece that is played before a chain is fired.
    delay: f32,
}

const WEIGHTS: Weights = Weights {
    link: 10.0,
    key: -2.5,
    trigger_height: 1.5,
    trigger_room: 1.5,
    bonded: 0.75,
    bonded_twice: 0.3,
    left_bonded: 0.75,
    left_bonded_twice: 0.3,
    uneven: -0.8,
    bowl: 0.7,
    pit: -1.0,
    peak: -1.0,
    crowding: -1.0,
    nuisance: -2.5,
    waste: -1.0,
    ripe: 0.66,
    urgency: 3.5,
    answer: 30.0,
    delay: -3.0,
};

/// What firing gains where there is no more to wait for. It outweighs all that a stack has besides its chain.
const AT_ONCE: f32 = 100.0;

/// The cells of the well that the weights suit. A larger stack is worth more, and so firing must gain more.
const TUNED_CELLS: f32 = 72.0;

pub(super) struct Builder {
    size: u8,
    /// A chain of this many links is fired at once, and gains `at_once`.
    wanted: u8,
    at_once: f32,
    /// What firing a shorter one gains or loses.
    eagerness: f32,
    /// How far above the mean each column should be.
    bowl: Vec<f32>,
}

fn peril<const N: usize>(well: &Well<N>, stack: &Stack<N>, heights: &Heights) -> f32 {
    WEIGHTS.crowding * well.crowding(heights, 3) + WEIGHTS.nuisance * well.nuisance(stack).count() as f32
}

impl Builder {
    pub fn new<const N: usize>(
        well: &Well<N>,
        stack: &Stack<N>,
        size: u8,
        wanted: u8,
        sight: &Sight,
    ) -> Self {
        // Fast pieces cannot be lifted over a high stack.
        let rows = (well.visible as f32 - well.rows_to_wall()).max(well.visible as f32 / 3.0);
        let room = rows * well.width as f32 - (well.fixed & well.matching).count() as f32;
        let filled = (stack.filled() & !well.fixed).count() as f32 / room.max(1.0);
        let ripeness = 100.0 * (filled - WEIGHTS.ripe) * WEIGHTS.urgency;
        let eagerness = match sight.pending as usize {
            _ if sight.is_ending => AT_ONCE,
            pending if pending >= well.width => ripeness.clamp(WEIGHTS.answer, AT_ONCE),
            _ => ripeness.min(AT_ONCE),
        };
        let scale = ((well.width * well.visible) as f32 / TUNED_CELLS).max(1.0);
        let from_middle =
            |x: usize| (x as f32 - (well.width - 1) as f32 / 2.0).abs() - well.width as f32 / 4.0;
        Self {
            size,
            wanted,
            eagerness: scale * eagerness,
            at_once: scale * AT_ONCE,
            bowl: (0..well.width).map(|x| WEIGHTS.bowl * from_middle(x)).collect(),
        }
    }

    /// The value of ending a line of play with this chain, after `waited` other pieces.
    pub fn fired<const N: usize>(
        &self,
        well: &Well<N>,
        stack: &Stack<N>,
        chain: &Chain,
        waited: usize,
    ) -> f32 {
        let eagerness = if chain.links >= self.wanted { self.at_once } else { self.eagerness };
        WEIGHTS.link * f32::from(chain.links)
            + eagerness
            + WEIGHTS.delay * waited as f32
            + peril(well, stack, &well.heights(stack))
    }

    /// The value of making this chain and building on.
    pub fn reward(&self, chain: &Chain) -> f32 {
        WEIGHTS.waste * chain.blocks as f32
    }

    pub fn judge<const N: usize>(&self, well: &Well<N>, stack: &Stack<N>) -> f32 {
        let (heights, sketch) = (well.heights(stack), Sketch::of(stack, well));
        let bonds = sketch.bonds(well);
        self.best_probe(well, &heights, &sketch, &bonds)
            + self.shape(&heights[..well.width])
            + WEIGHTS.bonded * bonds.once.count() as f32
            + WEIGHTS.bonded_twice * bonds.twice.count() as f32
            + peril(well, stack, &heights)
    }

    fn shape(&self, heights: &[u8]) -> f32 {
        let mean = heights.iter().map(|&height| f32::from(height)).sum::<f32>() / heights.len() as f32;
        let column = |(x, &height): (usize, &u8)| {
            let [left, right] =
                [x.wrapping_sub(1), x + 1].map(|x| heights.get(x).copied().unwrap_or(u8::MAX));
            WEIGHTS.uneven * (f32::from(height) - mean - self.bowl[x]).abs()
                + WEIGHTS.pit * f32::from(left.min(right).saturating_sub(height))
                + WEIGHTS.peak * f32::from(height.saturating_sub(left.max(right)))
        };
        heights.iter().enumerate().map(column).sum()
    }

    /// Drops each colour in each column, a block at a time, until it completes a group that is there.
    fn best_probe<const N: usize>(
        &self,
        well: &Well<N>,
        heights: &Heights,
        sketch: &Sketch<N>,
        bonds: &Bonds<N>,
    ) -> f32 {
        let (width, takes_garbage) = (well.width, well.rules.spec().clearing.takes_garbage);
        let (in_threes, mut best) = (bonds.spread(bonds.twice, well.row()), 0f32);
        for x in well.open_columns(heights) {
            let height = usize::from(heights[x]);
            // By code, at least as many blocks as the keys touch, or any number where groups are larger than four.
            let (mut touched, mut keys, mut done) = ([0; 8], Bits::NONE, 1 | 1 << NUISANCE);
            for (count, y) in (1..=KEYS).zip(height..well.visible.min(well.rows)) {
                let cell = y * width + x;
                keys |= Bits::one(cell);
                let beside = [
                    (x > 0, cell.wrapping_sub(1)),
                    (x + 1 < width, cell + 1),
                    (count == 1 && y > 0, cell.wrapping_sub(width)),
                ];
                for (_, other) in beside.into_iter().filter(|side| side.0) {
                    touched[sketch.code(other)] +=
                        1 + usize::from(bonds.once.has(other)) + usize::from(in_threes.has(other));
                }
                for (code, &blocks) in touched.iter().enumerate() {
                    if blocks == 0 || blocks + count < self.size.min(4).into() || done >> code & 1 == 1 {
                        continue;
                    }
                    let mut probed = *sketch;
                    probed.add(keys, code);
                    let (links, left) = probed.resolve(well, self.size, takes_garbage);
                    if links == 0 {
                        continue;
                    }
                    done |= 1 << code;
                    let is_low = |&&other: &&u8| other <= heights[x];
                    let room = heights[..x].iter().rev().take_while(is_low).count()
                        + heights[x + 1..width].iter().take_while(is_low).count();
                    best = best.max(
                        WEIGHTS.link * f32::from(links.min(self.wanted))
                            + WEIGHTS.key * count as f32
                            + WEIGHTS.trigger_height * height as f32
                            + WEIGHTS.trigger_room * room as f32
                            + WEIGHTS.left_bonded * left.once.count() as f32
                            + WEIGHTS.left_bonded_twice * left.twice.count() as f32,
                    );
                }
            }
        }
        best
    }
}
