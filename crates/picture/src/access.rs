//! Colours and patterns for a player who cannot tell a game's own colours apart.

use stackwell_engine::{Rules, spec::Hue};

use crate::tiles::rgb;
use stackwell_scene::{Pattern, Rgb, hue};

/// Red, orange, yellow, green, cyan, blue and purple, each moved until all of them and the grey of garbage
/// stay apart without red, green or blue cones.
const DISTINCT: [Rgb; 7] = [
    [193, 40, 37],
    [214, 122, 4],
    [255, 249, 152],
    [118, 208, 150],
    [153, 255, 255],
    [68, 134, 255],
    [232, 165, 255],
];
/// The hue in degrees that each colour of the palette stands in for.
const HUES: [f32; 7] = [0.0, 30.0, 55.0, 125.0, 190.0, 225.0, 285.0];

/// The pieces that have the same pattern in every game, in the order of the patterns.
const FAMILIAR: [&str; 7] = ["I", "O", "T", "S", "Z", "J", "L"];

/// A colour for each piece, as near to its own as is free. None is used again until all have been.
pub(crate) fn colours(rules: &Rules) -> Vec<Rgb> {
    let mut colours = vec![DISTINCT[0]; rules.pieces().len()];
    for (pieces, colours) in rules.pieces().chunks(DISTINCT.len()).zip(colours.chunks_mut(DISTINCT.len())) {
        let mut pairs = Vec::new();
        for (piece, own) in pieces.iter().map(|piece| hue(rgb(piece.colour()))).enumerate() {
            let apart = |other: f32| 180.0 - ((own - other).abs() - 180.0).abs();
            pairs.extend(HUES.iter().enumerate().map(|(colour, &other)| (apart(other), piece, colour)));
        }
        while let Some(&(_, piece, colour)) = pairs.iter().min_by(|one, other| one.0.total_cmp(&other.0)) {
            colours[piece] = DISTINCT[colour];
            pairs.retain(|pair| pair.1 != piece && pair.2 != colour);
        }
    }
    colours
}

/// The palette's colour for a dealt one.
pub(crate) fn dealt(hue: Hue) -> Rgb {
    DISTINCT[[0, 3, 5, 2, 6, 1][hue as usize]]
}

/// A different pattern for each piece.
pub(crate) fn patterns(rules: &Rules) -> Vec<Pattern> {
    let familiar: Vec<_> =
        rules.pieces().iter().map(|piece| FAMILIAR.iter().position(|&name| name == piece.name())).collect();
    let mut free = (0..).filter(|&number| !familiar.contains(&Some(number)));
    familiar.iter().filter_map(|number| number.or_else(|| free.next())).map(Pattern::numbered).collect()
}
