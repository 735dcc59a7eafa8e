//! The stacking trainer's colours.

use stackwell_engine::Board;
use stackwell_scene::{BlockStyle, Rgb, Tile};

use crate::tiles::GREY;

const OVERHANG: (Rgb, char) = ([255, 92, 108], '!');
const LONE: (Rgb, char) = ([255, 220, 90], '^');
const BESIDE_GAP: (Rgb, char) = ([90, 170, 255], '|');

/// The tile of the block at `x`, `y`: grey, unless it is a flaw of the stack.
pub(crate) fn marked(board: &Board, x: usize, y: usize, tile: Tile) -> Tile {
    // A gap against a wall is where the long bar goes, so a wall makes neither a gap nor a lone block.
    let beside = |step| x.checked_add_signed(step).filter(|&x| x < board.width()).map(|x| board.block(x, y));
    let is_empty = |step| beside(step) == Some(None);
    let is_filled =
        |step| beside(step).flatten().is_some_and(|block| block != stackwell_engine::Block::Fixed);
    let (color, letter) = if y > 0 && board.block(x, y - 1).is_none() {
        OVERHANG
    } else if is_empty(-1) && is_empty(1) {
        LONE
    } else if [-1, 1].into_iter().any(|way| is_empty(way) && is_filled(2 * way)) {
        BESIDE_GAP
    } else {
        (GREY, '#')
    };
    Tile { color, style: BlockStyle::Bevel, letter: Some(letter), mark: None, ..tile }
}
