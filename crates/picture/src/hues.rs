//! What blocks look like in rules that deal colours.

use std::collections::HashMap;

use stackwell_engine::{
    Block, Rules,
    spec::{ClearBy, Hue},
};
use stackwell_scene::{BlockStyle, Emblem, Joins, Rgb, Role, Tile};

/// In the order of [`Hue::ALL`].
const COLOURS: [Rgb; 6] =
    [[240, 66, 84], [70, 204, 92], [62, 134, 250], [250, 214, 56], [178, 96, 240], [250, 140, 44]];
const STONE: Rgb = [150, 156, 174];
const WILD: Rgb = [240, 240, 252];

/// The style that shows how these rules clear.
pub(crate) fn style(rules: &Rules) -> BlockStyle {
    let clearing = &rules.spec().clearing;
    match clearing.by {
        _ if rules.hangs() => BlockStyle::Bead,
        _ if rules.has_cursor() => BlockStyle::Panel,
        ClearBy::Groups { .. } => BlockStyle::Blob,
        _ if clearing.gravity.joins() && !clearing.splits => BlockStyle::Pill,
        ClearBy::Runs { .. } => BlockStyle::Gem,
        _ => BlockStyle::Panel,
    }
}

/// The tile of a coloured block, a germ, a wild block or nuisance, where there are no rules to choose its style.
pub fn colour_tile(block: Block) -> Option<Tile> {
    let of = |hue: Hue, style| (COLOURS[hue as usize], Emblem::COLOURS[hue as usize], style);
    let (color, emblem, style) = match block {
        Block::Colour(hue) => of(hue, BlockStyle::Panel),
        Block::Germ(hue) => of(hue, BlockStyle::Germ),
        Block::Wild => (WILD, Emblem::Sparkle, BlockStyle::Gem),
        Block::Garbage(_) => (STONE, Emblem::Cross, BlockStyle::Stone),
        _ => return None,
    };
    Some(Tile { color, style, emblem: Some(emblem), letter: Some(emblem.letter()), ..Tile::default() })
}

/// Whether touching tiles like this one flow together.
pub(crate) fn flows(tile: &Tile) -> bool {
    matches!(tile.style, BlockStyle::Blob | BlockStyle::Bead)
}

/// Joins the touching blocks of one colour that move as one, in the rows under `top`.
pub(crate) fn join(blocks: &mut [stackwell_scene::Block], top: u8) {
    let kind = |block: &stackwell_scene::Block| {
        let joins = flows(&block.tile) && block.role == Role::Stack && block.size == 1.0 && block.y < top;
        joins.then_some((block.tile.emblem, block.lift, block.slide))
    };
    let kinds: HashMap<_, _> = blocks.iter().filter_map(|it| Some(((it.x, it.y), kind(it)?))).collect();
    for block in blocks {
        let (Some(own), x, y, joins) = (kind(block), block.x, block.y, block.tile.joins) else { continue };
        let is_alike = |x, y| kinds.get(&(x, y)) == Some(&own);
        block.tile.joins = Joins {
            left: joins.left || is_alike(x.wrapping_sub(1), y),
            right: joins.right || is_alike(x + 1, y),
            up: joins.up || is_alike(x, y + 1),
            down: joins.down || is_alike(x, y.wrapping_sub(1)),
        };
    }
}
