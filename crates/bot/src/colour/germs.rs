//! Judges a well with germs by the blocks that it would take to clear each column from the top.

use stackwell_engine::colour::Stack;
use stackwell_engine::spec::Hue;

use super::well::Well;

/// Values are about 4 for each block that is needed.
struct Weights {
    germ: f32,
    /// Each block that a run lacks: one with a germ in it, one over a germ, and any other.
    lacking: f32,
    lacking_over: f32,
    lacking_aside: f32,
    /// The share by which those costs grow towards the top of the well.
    high: f32,
    /// Each block that a run lacks, if there is no room above to finish it.
    cramped: f32,
    /// A run of loose blocks that will fall on its own colour.
    poised: f32,
    /// Each block that is not a germ.
    loose: f32,
    /// A place for a run across that lacks one block, or two, which would be held up.
    across_one: f32,
    across_two: f32,
    /// Each block near the top, by the square of how near, and again for the entry's columns.
    top: f32,
    crowding: f32,
}

const WEIGHTS: Weights = Weights {
    germ: -10.0,
    lacking: -4.0,
    lacking_over: -4.0,
    lacking_aside: -1.5,
    high: 1.0,
    cramped: -4.0,
    poised: 5.0,
    loose: -1.0,
    across_one: 5.0,
    across_two: 2.0,
    top: -1.0,
    crowding: -3.0,
};

/// The rows that count as near the top.
const TOP_ROWS: usize = 4;
/// The code of a block with no colour. That of an empty cell is 0, and that of a colour is its place plus 1.
const COLOURLESS: u8 = 7;

/// `length` is the fewest blocks that clear.
pub(super) fn judge<const N: usize>(well: &Well<N>, stack: &Stack<N>, length: u8) -> f32 {
    let (filled, germs, heights) = (stack.filled(), stack.germs(), well.heights(stack));
    let open = well.matching & !filled & (filled << well.row() | !(well.all << well.row()));
    let mut value = WEIGHTS.germ * germs.count() as f32
        + WEIGHTS.loose * (filled & !germs).count() as f32
        + WEIGHTS.crowding * well.crowding(&heights, TOP_ROWS - 1);
    let mut codes = [[0; 128]; N];
    let codes = codes.as_flattened_mut();
    well.nuisance(stack).cells().for_each(|cell| codes[cell] = COLOURLESS);
    for hue in Hue::ALL.into_iter().filter(|&hue| !stack.of_hue(hue).is_empty()) {
        stack.of_hue(hue).cells().for_each(|cell| codes[cell] = hue as u8 + 1);
        let [one, two] = well.near_runs(stack.of_hue(hue), open, length, (1, false));
        value += WEIGHTS.across_one * one.count() as f32 + WEIGHTS.across_two * two.count() as f32;
    }
    for (x, &height) in heights[..well.width].iter().enumerate() {
        let (mut y, mut is_over_germ, mut beneath) = (0, false, 0);
        let (code_at, height) = (|y: usize| codes[y * well.width + x], usize::from(height));
        while y < height {
            let (code, bottom, mut has_germ) = (code_at(y), y, false);
            while y < height && code_at(y) == code {
                has_germ |= germs.has(y * well.width + x);
                y += 1;
            }
            if code == 0 {
                continue;
            }
            let lacking = usize::from(length).saturating_sub(y - bottom).max(1);
            let each = match (has_germ, is_over_germ) {
                (true, _) => WEIGHTS.lacking,
                (_, true) => WEIGHTS.lacking_over,
                _ => WEIGHTS.lacking_aside,
            };
            let each = each * (1.0 + WEIGHTS.high * (y as f32 / well.visible as f32).powi(2));
            value += lacking as f32 * (each + if y + lacking > well.visible { WEIGHTS.cramped } else { 0.0 });
            value += if code == beneath && !has_germ { WEIGHTS.poised } else { 0.0 };
            is_over_germ |= has_germ;
            beneath = code;
        }
        value += WEIGHTS.top * (height + TOP_ROWS).saturating_sub(well.visible).pow(2) as f32;
    }
    value
}
