//! Finesse: the fewest presses that put a piece in its place.

use super::{Footing, Placement, Rules, Turn};
use crate::spec::Ratio;
use crate::{Board, Spin};

/// Longer searches than these would only be of wells and pieces where finesse means little.
const MAX_PRESSES: usize = 12;
const MAX_PLACES: usize = 512;
/// The presses that a spin may take beyond the fewest.
const SPIN_ALLOWANCE: u32 = 2;

/// One press. A way is -1 for left and 1 for right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// A tap, which shifts one column.
    Tap(i8),
    /// A shift that is held until the piece stops (DAS).
    Slide(i8),
    /// A turn or a flip.
    Turn(Turn),
}

/// The shortest way to a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finesse {
    keys: [Stroke; MAX_PRESSES],
    count: usize,
    allowed: u32,
}

impl Finesse {
    /// The presses, in order, before the drop.
    pub fn keys(&self) -> &[Stroke] {
        &self.keys[..self.count]
    }

    /// The most presses that are no fault.
    pub fn allowed(&self) -> u32 {
        self.allowed
    }
}

impl Rules {
    /// The fewest taps, slides and turns after which a piece, dropped straight, covers the cells of `target`.
    /// `None` if it takes more, as a tuck does. `gravity` is in rows a frame.
    pub fn finesse(&self, board: &Board, target: Placement, gravity: Ratio) -> Option<Finesse> {
        let in_air = self.shortest(board, target, false);
        // A piece that falls fast may have to be steered along the stack, so the longer way is allowed.
        let mut finesse = if gravity.of(1) >= 1 { self.shortest(board, target, true)? } else { in_air? };
        finesse.allowed = finesse.allowed.max(in_air.map_or(0, |it| it.allowed));
        if self.spin(board, target, false) != Spin::None {
            finesse.allowed += SPIN_ALLOWANCE;
        }
        Some(finesse)
    }

    /// A breadth-first search that does not allocate. A `grounded` piece falls after every move.
    fn shortest(&self, board: &Board, target: Placement, grounded: bool) -> Option<Finesse> {
        let settle = |at| if grounded { self.dropped(board, at) } else { at };
        let tap = |at: Placement, way| Some(at.moved(way, 0)).filter(|&to| self.fits(board, to)).map(settle);
        let slides = self.spec().controls.shift.charges;
        // Each place, with the one that it was reached from, the press, and the presses so far.
        let mut places = [(self.piece(target.kind).entry(), 0_u16, Stroke::Tap(0), 0_u8); MAX_PLACES];
        let (mut next, mut found) = (0, 1);
        while let Some(&(at, .., presses)) = places[..found].get(next) {
            if self.cells(self.dropped(board, at)).eq(self.cells(target)) {
                let mut keys = [Stroke::Tap(0); _];
                for key in keys[..presses.into()].iter_mut().rev() {
                    *key = places[next].2;
                    next = places[next].1.into();
                }
                return Some(Finesse { keys, count: presses.into(), allowed: presses.into() });
            }
            let footing = Footing::new(!self.fits(board, at.moved(0, -1)), true);
            let turns = Turn::ALL
                .map(|turn| Some((Stroke::Turn(turn), settle(self.turn(board, at, turn, footing)?.at))));
            let shifts = [-1, 1].into_iter().flat_map(|way| {
                let first = tap(settle(at), way);
                let last = std::iter::successors(first, |&at| tap(at, way)).last().filter(|_| slides);
                [first.map(|to| (Stroke::Tap(way), to)), last.map(|to| (Stroke::Slide(way), to))]
            });
            for (stroke, to) in shifts.chain(turns).flatten().filter(|_| usize::from(presses) < MAX_PRESSES) {
                if found < MAX_PLACES && places[..found].iter().all(|place| place.0 != to) {
                    places[found] = (to, next as u16, stroke, presses + 1);
                    found += 1;
                }
            }
            next += 1;
        }
        None
    }
}
