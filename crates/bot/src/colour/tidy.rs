//! Judges a stack that is only to be kept low, with like colours together.

use stackwell_engine::colour::Stack;
use stackwell_engine::spec::{ClearBy, Hue};

use super::sketch::Sketch;
use super::well::Well;

/// Values are about 4 for each block in the well.
struct Weights {
    block: f32,
    /// Each column, by the square of the share of the well's height that it takes.
    height: f32,
    /// Each row between neighbouring columns, and each empty cell under a block.
    step: f32,
    hole: f32,
    crowding: f32,
    /// A block that touches its own colour, and one that does so twice.
    bonded: f32,
    /// A place for a run that lacks one block, which would be held up; and one that lacks one or two anywhere.
    ready: f32,
    lacks_one: f32,
    lacks_two: f32,
}

const WEIGHTS: Weights = Weights {
    block: -3.0,
    height: -30.0,
    step: -0.4,
    hole: -3.0,
    crowding: -4.0,
    bonded: 1.2,
    ready: 1.0,
    lacks_one: 1.5,
    lacks_two: 0.2,
};

pub(super) fn judge<const N: usize>(well: &Well<N>, stack: &Stack<N>) -> f32 {
    let (all_heights, filled) = (well.heights(stack), stack.filled());
    let heights = &all_heights[..well.width];
    let holes = heights.iter().map(|&height| u32::from(height)).sum::<u32>().saturating_sub(filled.count());
    let squares = heights.iter().map(|&height| (f32::from(height) / well.visible as f32).powi(2));
    let steps = heights.windows(2).map(|pair| f32::from(pair[0].abs_diff(pair[1])));
    WEIGHTS.block * filled.count() as f32
        + WEIGHTS.height * squares.sum::<f32>()
        + WEIGHTS.step * steps.sum::<f32>()
        + WEIGHTS.hole * holes as f32
        + WEIGHTS.crowding * well.crowding(&all_heights, 6)
        + togetherness(well, stack)
}

fn togetherness<const N: usize>(well: &Well<N>, stack: &Stack<N>) -> f32 {
    let ClearBy::Runs { length, diagonal } = well.rules.spec().clearing.by else {
        let bonds = Sketch::of(stack, well).bonds(well);
        return WEIGHTS.bonded * (bonds.once.count() + bonds.twice.count()) as f32;
    };
    let empty = well.matching & !stack.filled();
    let held_up = empty & (stack.filled() << well.row() | !(well.all << well.row()));
    let mut value = 0.0;
    for own in Hue::ALL.map(|hue| stack.of_hue(hue)).into_iter().filter(|own| !own.is_empty()) {
        for &way in &[(1, false), (0, true), (1, true), (-1, true)][..if diagonal { 4 } else { 2 }] {
            let [one, two] = well.near_runs(own, empty, length, way);
            value += WEIGHTS.lacks_two * two.count() as f32;
            if !one.is_empty() {
                value += WEIGHTS.lacks_one * one.count() as f32
                    + WEIGHTS.ready * well.near_runs(own, held_up, length, way)[0].count() as f32;
            }
        }
    }
    value
}
