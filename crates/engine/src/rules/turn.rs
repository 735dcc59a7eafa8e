//! The one function that resolves a turn, for the engine and for bots alike.

use std::cmp::Reverse;

use super::{Placement, Rules};
use crate::spec::{CentreColumn, SpinTest};
use crate::{Board, Spin};

/// A way to change a piece's facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A quarter turn clockwise.
    Clockwise,
    /// A quarter turn anticlockwise.
    Anticlockwise,
    /// A half turn.
    Half,
    /// A mirror image, left to right.
    Flip,
}

impl Turn {
    /// Every turn.
    pub const ALL: [Self; 4] = [Self::Clockwise, Self::Anticlockwise, Self::Half, Self::Flip];
}

/// What kicks may ask about a piece, besides where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footing {
    /// It had landed before the turn.
    pub landed: bool,
    /// It has not used up `rotation.floor_kicks`.
    pub may_floor_kick: bool,
}

impl Footing {
    /// A footing with these fields.
    pub const fn new(landed: bool, may_floor_kick: bool) -> Self {
        Self { landed, may_floor_kick }
    }
}

/// A turn that worked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turned {
    /// Where the piece now is.
    pub at: Placement,
    /// It did not fit in place.
    pub kicked: bool,
    /// It was a quarter turn by the last kick of its list.
    pub by_last_kick: bool,
}

impl Rules {
    /// Tries a turn in place and then at each kick. `None` if nothing fits.
    pub fn turn(&self, board: &Board, from: Placement, turn: Turn, footing: Footing) -> Option<Turned> {
        let (facing, kicks) = self.facing(from).exit(turn)?;
        let in_place = Placement { facing, ..from };
        if self.fits(board, in_place) {
            return Some(Turned { at: in_place, kicked: false, by_last_kick: false });
        }
        if kicks.is_empty() || self.centre_column_forbids(board, in_place) {
            return None;
        }
        kicks.iter().enumerate().find_map(|(index, kick)| {
            let allowed = (footing.landed || !kick.if_landed) && (footing.may_floor_kick || kick.y <= 0);
            let at = in_place.moved(kick.x, kick.y);
            let is_too_high =
                |rows: u8| kick.y > 0 && i16::from(at.y) >= i16::from(self.well().height) + i16::from(rows);
            let allowed = allowed && !self.spec().rotation.kick_headroom.is_some_and(is_too_high);
            let by_last_kick =
                index + 1 == kicks.len() && matches!(turn, Turn::Clockwise | Turn::Anticlockwise);
            (allowed && self.fits(board, at)).then_some(Turned { at, kicked: true, by_last_kick })
        })
    }

    /// The piece turned over in the very same cells, if it is upright and the rules have a quick turn.
    pub fn quick_turn(&self, from: Placement) -> Option<Placement> {
        self.spec().rotation.quick_turn?;
        let (piece, old) = (self.piece(from.kind), self.facing(from));
        let side = from.facing - from.facing % piece.turns();
        let facing = side + (from.facing + 2) % piece.turns();
        let new = &piece.facings()[usize::from(facing)];
        let at = Placement { facing, ..from }
            .moved(old.outline.left - new.outline.left, old.outline.bottom - new.outline.bottom);
        (old.outline.height > old.outline.width && old.outline.masks == new.outline.masks).then_some(at)
    }

    fn centre_column_forbids(&self, board: &Board, at: Placement) -> bool {
        let mut blocked = self.cells(at).filter(|&(x, y)| board.is_solid(x, y));
        let in_centre = |(x, _): (i32, i32)| x == i32::from(at.x);
        match self.piece(at.kind).centre_column() {
            CentreColumn::Off => false,
            CentreColumn::FirstBlocked => {
                blocked.min_by_key(|&(x, y)| (Reverse(y), x)).is_some_and(in_centre)
            }
            CentreColumn::AllBlocked => blocked.next().is_some_and(in_centre) && blocked.all(in_centre),
        }
    }

    /// The spin that a piece makes if it locks here straight after a turn.
    pub fn spin(&self, board: &Board, at: Placement, by_last_kick: bool) -> Spin {
        let is_immobile =
            || ![(-1, 0), (1, 0), (0, 1)].iter().any(|&(x, y)| self.fits(board, at.moved(x, y)));
        let test = self.piece(at.kind).spin;
        let by_corners = match test {
            SpinTest::Corners | SpinTest::CornersOrImmobile => self.spin_by_corners(board, at, by_last_kick),
            _ => Spin::None,
        };
        match (test, by_corners) {
            (SpinTest::Immobile, _) if is_immobile() => Spin::Full,
            (SpinTest::ImmobileMini | SpinTest::CornersOrImmobile, Spin::None) if is_immobile() => Spin::Mini,
            _ => by_corners,
        }
    }

    fn spin_by_corners(&self, board: &Board, at: Placement, by_last_kick: bool) -> Spin {
        // The piece points the way that its cells lean from its origin.
        let add = |sum: (i32, i32), &(x, y): &(i8, i8)| (sum.0 + i32::from(x), sum.1 + i32::from(y));
        let point = self.facing(at).cells().iter().fold((0, 0), add);
        let filled = |&(x, y): &(i32, i32)| board.is_solid(i32::from(at.x) + x, i32::from(at.y) + y);
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter();
        let mut front = corners.clone().filter(|(x, y)| x * point.0 + y * point.1 > 0);
        match corners.filter(filled).count() {
            0..3 => Spin::None,
            _ if by_last_kick || front.all(|corner| filled(&corner)) => Spin::Full,
            _ => Spin::Mini,
        }
    }
}
