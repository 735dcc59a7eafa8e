//! Boards as arrays: the top row first, as a player sees them.

use stackwell_engine::spec::Hue;
use stackwell_engine::{Block, Board, Rules, View};

/// A block whose colour does not matter. The colours follow it, and then the germs.
pub const FILLED: u8 = 1;
const COLOURS: u8 = FILLED + 1;
const GERMS: u8 = COLOURS + Hue::ALL.len() as u8;
pub const LAST_CODE: u8 = GERMS + Hue::ALL.len() as u8 - 1;
/// Some rules keep twenty hidden rows, which would double an array with nothing.
const MAX_HIDDEN_ROWS: usize = 4;

/// The eight bits of each byte, as eight bytes.
const SPREAD: [[u8; 8]; 256] = {
    let (mut table, mut bit) = ([[0; 8]; 256], 0);
    while bit < 256 * 8 {
        table[bit / 8][bit % 8] = ((bit / 8) >> (bit % 8)) as u8 & 1;
        bit += 1;
    }
    table
};

#[inline]
pub fn code(rules: &Rules, block: Block) -> u8 {
    match block {
        Block::Colour(hue) if rules.clears_by_colour() => COLOURS + hue as u8,
        Block::Germ(hue) if rules.clears_by_colour() => GERMS + hue as u8,
        _ => FILLED,
    }
}

/// `code` is at most [`LAST_CODE`].
pub fn block(code: u8) -> Option<Block> {
    match code {
        0 => None,
        FILLED => Some(Block::Garbage(0)),
        COLOURS..GERMS => Some(Block::Colour(Hue::ALL[usize::from(code - COLOURS)])),
        _ => Some(Block::Germ(Hue::ALL[usize::from(code - GERMS)])),
    }
}

/// The size of an array. A well of another size, such as a later stage may have, is cut or padded to it.
#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    pub rows: usize,
    pub width: usize,
    /// Row 0 of the engine is at the top.
    pub hangs: bool,
}

impl Grid {
    pub fn of(rules: &Rules) -> Self {
        let well = rules.well();
        let rows = usize::from(well.height) + usize::from(well.hidden).min(MAX_HIDDEN_ROWS);
        Self {
            rows: rows.min(stackwell_engine::limits::MAX_ROWS),
            width: well.width.into(),
            hangs: rules.hangs(),
        }
    }

    pub fn holds(self, rules: &Rules) -> bool {
        self == Self::of(rules)
    }

    pub fn size(self) -> usize {
        self.rows * self.width
    }

    /// The array's row for the engine's, and the other way round.
    #[inline]
    pub fn row_of(self, y: usize) -> usize {
        if self.hangs { y } else { self.rows - 1 - y }
    }

    #[inline]
    pub fn put(self, out: &mut [u8], x: usize, y: usize, code: u8) {
        if x < self.width && y < self.rows {
            out[self.row_of(y) * self.width + x] = code;
        }
    }

    /// Writes the stack over zeros.
    #[inline]
    pub fn write_board(self, rules: &Rules, board: &Board, out: &mut [u8]) {
        let rows = &board.rows()[..board.height().min(self.rows)];
        if rules.clears_by_colour() || board.width() != self.width {
            for (y, _) in rows.iter().enumerate().filter(|(_, row)| **row != 0) {
                for x in 0..self.width {
                    self.put(out, x, y, board.block(x, y).map_or(0, |block| code(rules, block)));
                }
            }
            return;
        }
        match self.width {
            ..=8 => self.spread::<1>(rows, out),
            9..=16 => self.spread::<2>(rows, out),
            _ => self.spread::<4>(rows, out),
        }
    }

    /// Writes `N` times eight cells for each row, from the top down, so that the next row covers what spills over.
    #[inline]
    fn spread<const N: usize>(self, rows: &[u32], out: &mut [u8]) {
        let cells =
            |row: u32| std::array::from_fn::<_, N, _>(|byte| SPREAD[usize::from((row >> (8 * byte)) as u8)]);
        // The lowest rows have no room to spill into.
        let (lowest, rest) = rows.split_at(rows.len().min((8 * N - 1) / self.width));
        let mut start = (self.rows - rows.len()) * self.width;
        for &row in rest.iter().rev() {
            out[start..][..8 * N].copy_from_slice(cells(row).as_flattened());
            start += self.width;
        }
        for (&row, out) in lowest.iter().rev().zip(out[start..].chunks_exact_mut(self.width)) {
            out.copy_from_slice(&cells(row).as_flattened()[..self.width]);
        }
    }

    /// Writes the piece in play, or the cursor, over zeros.
    #[inline]
    pub fn write_piece(self, view: &View, out: &mut [u8]) {
        let (rules, hues) = (view.rules(), view.active_hues());
        let Some(at) = view.active() else {
            return self.cursor_cells(view).for_each(|(x, y)| self.put(out, x, y, FILLED));
        };
        let facing = rules.facing(at);
        for (&(right, up), &place) in facing.cells().iter().zip(facing.order()) {
            let code = if hues.is_empty() {
                FILLED
            } else {
                hues.block(place.into()).map_or(FILLED, |it| code(rules, it))
            };
            self.put(out, (at.x + right) as usize, (at.y + up) as usize, code);
        }
    }

    /// The two cells that a swap would exchange, or the one at which a throw would stop.
    #[inline]
    pub fn cursor_cells(self, view: &View) -> impl Iterator<Item = (usize, usize)> {
        let ((x, y), count) =
            view.cursor().map_or(((0, 0), 0), |it| (it.at(), if self.hangs { 1 } else { 2 }));
        (x..x + count).map(move |x| (x, y.min(self.rows - 1)))
    }
}
