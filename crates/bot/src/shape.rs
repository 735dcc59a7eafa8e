//! Pieces in the bot's terms: every position is the bottom left corner of a bounding box.

use std::cmp::Reverse;

use stackwell_engine::limits::{MAX_SPAN, MAX_WIDTH};
use stackwell_engine::spec::{CentreColumn, SpinTest};
use stackwell_engine::{Buttons, Facing, Kind, Piece, Placement, Spin, Turn};

use crate::field::{Field, height_of, lowered};

/// A placement, by the bottom left corner of its bounding box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    pub kind: Kind,
    pub facing: u8,
    pub x: u8,
    pub y: u8,
}

/// One kind of piece, with the shape of each facing.
#[derive(Debug)]
pub(crate) struct Facings {
    pub shapes: Vec<Shape>,
    pub entry: Spot,
    pub spin: SpinTest,
    centre_column: CentreColumn,
}

#[derive(Debug)]
pub(crate) struct Shape {
    pub cells: Vec<(u8, u8)>,
    pub columns: Vec<u64>,
    pub height: u8,
    /// The first facing that has the same cells.
    pub twin: u8,
    pub exits: Vec<Exit>,
    /// The offset of the box from the engine's origin.
    corner: (i8, i8),
}

/// One turn from one facing. Offsets are from the box before the turn.
#[derive(Debug)]
pub(crate) struct Exit {
    pub button: Buttons,
    pub facing: u8,
    /// The turn in place, and then each kick.
    pub tries: Vec<Try>,
    /// The cells of the turn in place in reading order, and whether each is in the centre column.
    cells: Vec<(i32, i32, bool)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Try {
    pub x: i32,
    pub y: i32,
    pub if_landed: bool,
    pub floor_kick: bool,
}

pub(crate) fn button_for(turn: Turn) -> Buttons {
    match turn {
        Turn::Clockwise => Buttons::CW,
        Turn::Anticlockwise => Buttons::CCW,
        Turn::Half => Buttons::HALF,
        Turn::Flip => Buttons::FLIP,
    }
}

fn boxed_cells(facing: &Facing) -> Vec<(u8, u8)> {
    let (left, bottom) = facing.corner();
    facing.cells().iter().map(|(x, y)| ((x - left) as u8, (y - bottom) as u8)).collect()
}

impl Exit {
    fn new(piece: &Piece, from: &Facing, turn: Turn) -> Option<Self> {
        let (facing, kicks) = from.exit(turn)?;
        let to = &piece.facings()[usize::from(facing)];
        let offset = |(x, y): (i8, i8)| (i32::from(x - from.corner().0), i32::from(y - from.corner().1));
        let (x, y) = offset(to.corner());
        let mut tries = vec![Try { x, y, if_landed: false, floor_kick: false }];
        tries.extend(kicks.iter().map(|kick| Try {
            x: x + i32::from(kick.x),
            y: y + i32::from(kick.y),
            if_landed: kick.if_landed,
            floor_kick: kick.y > 0,
        }));
        let mut cells: Vec<_> =
            to.cells().iter().map(|&at| (offset(at).0, offset(at).1, at.0 == 0)).collect();
        cells.sort_by_key(|&(x, y, _)| (Reverse(y), x));
        Some(Self { button: button_for(turn), facing, tries, cells })
    }
}

impl Shape {
    /// Bit `y` says whether the shape is clear of the stack with its box at `(x, y)`.
    #[inline(always)]
    pub fn fits(&self, field: &Field, x: usize) -> u64 {
        let columns = field.columns();
        if x + self.columns.len() > columns.len() {
            return 0;
        }
        !self.cells.iter().fold(0, |hits, &(right, up)| hits | columns[x + usize::from(right)] >> up)
    }

    /// As `fits`, for every column. Those in which the shape would cross a wall are zero.
    #[inline(always)]
    pub fn fits_anywhere(&self, field: &Field, within: u64, fits: &mut [u64; MAX_WIDTH]) {
        field.unrolled(
            #[inline(always)]
            |columns| {
                let mut padded = [0; MAX_WIDTH + MAX_SPAN];
                padded[..columns.len()].copy_from_slice(columns);
                let fits = &mut fits[..columns.len()];
                fits.fill(within);
                fits[(columns.len() + 1).saturating_sub(self.columns.len())..].fill(0);
                for &(right, up) in &self.cells {
                    let beside = &padded[usize::from(right) % MAX_SPAN..][..columns.len()];
                    fits.iter_mut().zip(beside).for_each(|(fits, column)| *fits &= !(column >> up));
                }
            },
        );
    }

    /// Where the box stops if it falls from far above.
    #[inline(always)]
    pub fn rest_from_above(&self, field: &Field, x: usize) -> u32 {
        height_of(!self.fits(field, x))
    }
}

impl Facings {
    pub fn new(piece: &Piece, spin: SpinTest) -> Self {
        let facings = piece.facings();
        let shape = |(index, facing): (usize, &Facing)| {
            let cells = boxed_cells(facing);
            let mut columns = [0; MAX_SPAN];
            cells.iter().for_each(|&(x, y)| columns[usize::from(x)] |= 1 << y);
            let exits = Turn::ALL.into_iter().filter_map(|turn| Exit::new(piece, facing, turn));
            Shape {
                twin: facings.iter().position(|other| boxed_cells(other) == cells).unwrap_or(index) as u8,
                columns: columns[..facing.size().0.into()].to_vec(),
                height: facing.size().1,
                exits: exits.filter(|exit| usize::from(exit.facing) != index).collect(),
                corner: facing.corner(),
                cells,
            }
        };
        let shapes = facings.iter().enumerate().map(shape).collect();
        let mut kind = Self { shapes, entry: Spot::default(), spin, centre_column: piece.centre_column() };
        kind.entry = kind.spot(piece.entry());
        kind
    }

    #[inline(always)]
    pub fn shape(&self, spot: Spot) -> &Shape {
        &self.shapes[usize::from(spot.facing)]
    }

    /// A piece in the sky above the tallest well is taken to be on its top row.
    #[inline(always)]
    pub fn spot(&self, at: Placement) -> Spot {
        let (left, bottom) = self.shapes[usize::from(at.facing)].corner;
        let (x, y) = (at.x.saturating_add(left), at.y.saturating_add(bottom).min(63));
        Spot { kind: at.kind, facing: at.facing, x: x as u8, y: y as u8 }
    }

    pub fn placement(&self, spot: Spot) -> Placement {
        let (left, bottom) = self.shape(spot).corner;
        Placement { kind: spot.kind, facing: spot.facing, x: spot.x as i8 - left, y: spot.y as i8 - bottom }
    }

    /// The one spot that stands for all those which cover these cells.
    #[inline(always)]
    pub fn by_cells(&self, spot: Spot) -> Spot {
        Spot { facing: self.shape(spot).twin, ..spot }
    }

    /// The rows of a box in column `x` from which a blocked turn may not kick.
    #[inline(always)]
    pub fn barred_from_kicks(&self, field: &Field, exit: &Exit, x: i32) -> u64 {
        if self.centre_column == CentreColumn::Off {
            return 0;
        }
        let (mut centre, mut off_centre) = (0, 0);
        for &(right, up, in_centre) in &exit.cells {
            let solid = field.solid(x + right, up);
            if in_centre { centre |= solid & !off_centre } else { off_centre |= solid }
        }
        if self.centre_column == CentreColumn::AllBlocked { centre & !off_centre } else { centre }
    }

    /// As [`Rules::spin`](stackwell_engine::Rules::spin), which needs a whole board.
    pub fn spin_at(&self, field: &Field, spot: Spot, by_last_kick: bool) -> Spin {
        let if_stuck = |spin| if self.is_stuck(field, spot) { spin } else { Spin::None };
        match self.spin {
            SpinTest::Immobile => if_stuck(Spin::Full),
            SpinTest::ImmobileMini => if_stuck(Spin::Mini),
            _ => match self.spin_by_corners(field, spot, by_last_kick) {
                Spin::None if self.spin == SpinTest::CornersOrImmobile => if_stuck(Spin::Mini),
                spin => spin,
            },
        }
    }

    fn is_stuck(&self, field: &Field, spot: Spot) -> bool {
        let (shape, x) = (self.shape(spot), usize::from(spot.x));
        let beside = shape.fits(field, x + 1) | x.checked_sub(1).map_or(0, |x| shape.fits(field, x));
        (beside | lowered(shape.fits(field, x), 1)) >> spot.y & 1 == 0
    }

    fn spin_by_corners(&self, field: &Field, spot: Spot, by_last_kick: bool) -> Spin {
        let (shape, x) = (self.shape(spot), usize::from(spot.x));
        let (left, bottom) = (i32::from(shape.corner.0), i32::from(shape.corner.1));
        let lean = |sum: (i32, i32), &(x, y): &(u8, u8)| {
            (sum.0 + i32::from(x) + left, sum.1 + i32::from(y) + bottom)
        };
        let point = shape.cells.iter().fold((0, 0), lean);
        let (mut filled, mut open_in_front) = (0, false);
        for (right, up) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let solid = field.solid(x as i32 - left + right, up - bottom) >> spot.y & 1 == 1;
            filled += u32::from(solid);
            open_in_front |= !solid && right * point.0 + up * point.1 > 0;
        }
        match filled {
            0..3 => Spin::None,
            _ if open_in_front && !by_last_kick => Spin::Mini,
            _ => Spin::Full,
        }
    }
}
