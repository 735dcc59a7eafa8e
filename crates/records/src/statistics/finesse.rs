//! The fewest presses that put a piece in its place.

use std::collections::HashSet;

use stackwell_engine::{Board, Footing, Placement, Rules, Turn};

/// Searches deeper than this would only be of wells and pieces where finesse means little.
const MAX_PRESSES: u32 = 12;

/// The fewest taps, held shifts and turns after which a piece, dropped straight, covers the cells of
/// `target`. `None` if it takes more, as a tuck or a spin does. A `grounded` piece falls after every move.
pub(super) fn fewest(rules: &Rules, board: &Board, target: Placement, grounded: bool) -> Option<u32> {
    let settle = |at| if grounded { rules.dropped(board, at) } else { at };
    let tap = |at: Placement, way| Some(at.moved(way, 0)).filter(|&to| rules.fits(board, to)).map(settle);
    let repeats = rules.spec().controls.shift.charges;
    let entry = rules.piece(target.kind).entry();
    let (mut seen, mut reached) = (HashSet::from([entry]), vec![entry]);
    for presses in 0..=MAX_PRESSES {
        if reached.iter().any(|&at| rules.cells(rules.dropped(board, at)).eq(rules.cells(target))) {
            return Some(presses);
        }
        let mut next = Vec::new();
        for at in reached {
            let footing = Footing::new(!rules.fits(board, at.moved(0, -1)), true);
            let turns = Turn::ALL.into_iter().filter_map(|turn| rules.turn(board, at, turn, footing));
            next.extend(turns.map(|turned| settle(turned.at)));
            for way in [-1, 1] {
                let first = tap(settle(at), way);
                let last = std::iter::successors(first, |&at| tap(at, way)).last();
                next.extend(first.into_iter().chain(last.filter(|_| repeats)));
            }
        }
        next.retain(|&at| seen.insert(at));
        reached = next;
    }
    None
}
