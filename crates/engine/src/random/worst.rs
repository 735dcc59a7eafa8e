//! The picker that deals whatever the stack wants least.

use super::Generator;
use crate::{Board, Kind, Placement, Rules};

/// The piece whose best straight drop leaves the highest stack, and then the most new holes. Ties go by chance.
pub(super) fn pick(rules: &Rules, board: &Board, generator: &mut Generator) -> Kind {
    let (kinds, height) = (rules.pieces().len(), board.pile_height());
    let first = generator.below(kinds as u32) as usize;
    let least_harm = |kind: &Kind| {
        let (piece, kind) = (rules.piece(*kind), *kind);
        let drops = (0..).zip(piece.facings()).flat_map(|(facing, lie)| {
            (0..board.width() as i8).map(move |left| Placement {
                kind,
                facing,
                x: left - lie.outline.left,
                y: piece.entry().y,
            })
        });
        drops
            .filter(|&at| rules.fits(board, at))
            .map(|at| harm(rules, board, rules.dropped(board, at), height))
            .min()
    };
    let kinds = (0..kinds).map(|index| Kind::new((first + index) % kinds));
    kinds.max_by_key(|kind| least_harm(kind).unwrap_or((usize::MAX, 0))).unwrap_or_default()
}

/// The stack's height after a lock and its clear, and the empty cells left right under the piece.
fn harm(rules: &Rules, board: &Board, at: Placement, height: usize) -> (usize, u32) {
    let facing = rules.facing(at);
    let (left, bottom) = ((at.x + facing.outline.left) as u32, (at.y + facing.outline.bottom) as usize);
    let row = |y: usize| {
        let own = y.checked_sub(bottom).map_or(0, |rise| facing.outline.masks[rise] << left);
        own | board.rows().get(y).unwrap_or(&0)
    };
    let covered = bottom..bottom + usize::from(facing.outline.height);
    let cleared = covered.clone().filter(|&y| row(y) == board.full_row()).count();
    let holes = covered
        .clone()
        .filter(|&y| y > 0)
        .map(|y| (facing.outline.masks[y - bottom] << left & !row(y - 1)).count_ones());
    (height.max(covered.end) - cleared, holes.sum())
}
