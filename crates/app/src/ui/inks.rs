//! The blocks that a board can be painted with.

use stackwell_engine::{Block, Rules, spec::Hue};

/// Every block that suits the rules, with its name. The first is the usual one.
pub(crate) fn all(rules: &Rules) -> Vec<(Block, String)> {
    if !rules.has_colours() {
        let pieces = rules.kinds().map(|kind| (Block::Piece(kind), rules.piece(kind).name().into()));
        return [(Block::Garbage(0), "Garbage".into())].into_iter().chain(pieces).collect();
    }
    let hues = rules.spec().colours.hues.iter().copied();
    let blocks = hues.clone().map(|hue| (Block::Colour(hue), hue_name(hue)));
    let germs = hues.map(|hue| (Block::Germ(hue), format!("{} germ", hue_name(hue))));
    let germs = germs.filter(|_| !rules.has_cursor());
    blocks.chain(germs).chain([(Block::Garbage(0), "Nuisance".into())]).collect()
}

pub(crate) fn hue_name(hue: Hue) -> String {
    format!("{hue:?}")
}
