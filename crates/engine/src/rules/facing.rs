//! One facing of a piece: its cells, their masks, and the turns that lead from it.

use super::Turn;
use super::shape::Cells;
use crate::limits::{MAX_CELLS, MAX_SPAN};

/// One way that a piece can lie.
#[derive(Clone, Debug)]
pub struct Facing {
    cells: Vec<(i8, i8)>,
    order: Vec<u8>,
    pub(crate) outline: Outline,
    pub(super) exits: [Option<(u8, Vec<Kick>)>; 4],
}

/// All that is needed to tell whether a facing fits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outline {
    /// Rows of its bounding box from the bottom, with bit 0 at the left.
    pub masks: [u32; MAX_SPAN],
    pub left: i8,
    pub bottom: i8,
    pub width: u8,
    pub height: u8,
}

/// An offset that a blocked turn tries. One that goes up is a floor kick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kick {
    /// Columns to the right.
    pub x: i8,
    /// Rows up.
    pub y: i8,
    /// It is tried only if the piece had landed.
    pub if_landed: bool,
}

impl Facing {
    /// Offsets from the origin, by rising x and then y.
    pub fn cells(&self) -> &[(i8, i8)] {
        &self.cells
    }

    /// For each of its cells, which of the piece's blocks is there: its place in a piece's [`Hues`](crate::Hues).
    pub fn order(&self) -> &[u8] {
        &self.order
    }

    /// The offset of its bounding box's bottom left cell.
    pub fn corner(&self) -> (i8, i8) {
        (self.outline.left, self.outline.bottom)
    }

    /// The width and height of its bounding box.
    pub fn size(&self) -> (u8, u8) {
        (self.outline.width, self.outline.height)
    }

    /// The facing that a turn leads to, and the kicks to try if it is blocked in place. `None` if the rules
    /// do not have this turn.
    #[inline]
    pub fn exit(&self, turn: Turn) -> Option<(u8, &[Kick])> {
        self.exits[turn as usize].as_ref().map(|(facing, kicks)| (*facing, kicks.as_slice()))
    }

    pub(super) fn new(mut cells: Cells) -> Result<Self, String> {
        let mut order: Vec<u8> = (0..).take(cells.len().min(MAX_CELLS)).collect();
        order.sort_by_key(|&block| cells[usize::from(block)]);
        cells.sort_unstable();
        let span = |axis: fn(&(i32, i32)) -> i32| {
            let low = cells.iter().map(axis).min().unwrap_or(0);
            (low, cells.iter().map(axis).max().unwrap_or(0) - low + 1)
        };
        let ((left, width), (bottom, height)) = (span(|cell| cell.0), span(|cell| cell.1));
        if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(format!("the cell [{}, {}] is listed twice: remove one", pair[0].0, pair[0].1));
        }
        if cells.len() > MAX_CELLS {
            return Err(format!("the piece has {} blocks: the limit is {MAX_CELLS}", cells.len()));
        }
        if width.max(height) > MAX_SPAN as i32 {
            return Err(format!(
                "the piece spans {width} × {height} cells: the limit is {MAX_SPAN} × {MAX_SPAN}"
            ));
        }
        if cells.iter().any(|(x, y)| x.abs().max(y.abs()) > MAX_SPAN as i32) {
            return Err(format!(
                "a block is over {MAX_SPAN} cells from the point that the piece turns about"
            ));
        }
        let mut masks = [0; MAX_SPAN];
        for (x, y) in &cells {
            masks[(y - bottom) as usize] |= 1 << (x - left);
        }
        Ok(Self {
            cells: cells.iter().map(|&(x, y)| (x as i8, y as i8)).collect(),
            order,
            outline: Outline {
                masks,
                left: left as i8,
                bottom: bottom as i8,
                width: width as u8,
                height: height as u8,
            },
            exits: Default::default(),
        })
    }
}
