//! The filled cells of a well, without their colours.

use stackwell_engine::limits::MAX_ROWS;
use stackwell_engine::{Board, Facing, Placement, Rules};

use crate::layout::Layout;

/// Words in the largest stack, since a word holds at least two rows.
const WORDS: usize = MAX_ROWS / 2;

const LOW: usize = 4;

/// The words of a low stack.
pub(crate) type Low = [u64; LOW];

/// One of a stack's words. Those past the end are empty.
#[inline(always)]
pub(crate) fn word_of(words: &[u64], index: usize) -> u64 {
    words.get(index).copied().unwrap_or(0)
}

/// What a piece that fills no row makes of a stack.
pub(crate) struct Change {
    /// The lower of the two words that it writes.
    pub first: usize,
    pub words: [u64; 2],
    pub height: u8,
}

/// A board that is cheap to copy and to search. Column 0 is at the left wall and row 0 on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    words: [u64; WORDS],
    layout: Layout,
    height: u8,
    /// Only a stack that a caller built can have a full row, since `place` removes them.
    has_full_row: bool,
}

impl From<&Board> for Stack {
    fn from(board: &Board) -> Self {
        Self::packed(Layout::of(board), board.rows())
    }
}

impl Stack {
    /// A well of these rules' size, with nothing in it. For one with their fixed cells, convert
    /// [`Rules::empty_board`].
    pub fn empty(rules: &Rules) -> Self {
        Self::from_rows(rules, &[])
    }

    /// A stack of these rows, from the floor up, with bit `x` set where column `x` is filled. Cells outside the
    /// well are ignored.
    pub fn from_rows(rules: &Rules, rows: &[u32]) -> Self {
        Self::packed(Layout::of(&rules.empty_board()), rows)
    }

    fn packed(layout: Layout, rows: &[u32]) -> Self {
        let mut stack = Self { words: [0; _], layout, height: 0, has_full_row: false };
        for (y, row) in rows.iter().take(layout.rows()).map(|row| row & layout.full_row()).enumerate() {
            if row != 0 {
                let (word, bit) = layout.locate(0, y);
                stack.words[word] |= u64::from(row) << bit;
                stack.height = y as u8 + 1;
                stack.has_full_row |= row == layout.full_row();
            }
        }
        stack
    }

    /// Columns in the well.
    #[inline]
    pub fn width(&self) -> usize {
        self.layout.width()
    }

    /// Rows from the floor to the highest block.
    #[inline]
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// Bit `x` is set where column `x` is filled. Rows above the stack are empty.
    #[inline]
    pub fn row(&self, y: usize) -> u32 {
        if y >= self.height() {
            return 0;
        }
        let (word, bit) = self.layout.locate(0, y);
        (self.words[word] >> bit) as u32 & self.layout.full_row()
    }

    /// Each row from the floor to the highest block.
    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        let (mut word, mut bit) = (0, 0);
        (0..self.height()).map(move |_| {
            let row = (self.words[word % WORDS] >> bit) as u32 & self.layout.full_row();
            bit += self.width();
            if bit == self.layout.word_bits() {
                (word, bit) = (word + 1, 0);
            }
            row
        })
    }

    /// As an assignment, but quicker when both stacks are low.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        if self.layout == other.layout && self.height().max(other.height()) <= LOW * self.layout.word_rows() {
            self.words[..LOW].copy_from_slice(&other.words[..LOW]);
            self.height = other.height;
            self.has_full_row = other.has_full_row;
        } else {
            *self = *other;
        }
    }

    #[inline(always)]
    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    pub(crate) fn low(&self) -> Low {
        std::array::from_fn(|word| self.words[word])
    }

    /// `None` if a row would be full, or if the piece is not within two words.
    #[inline(always)]
    pub(crate) fn change_by(&self, stamp: &Stamp, at: Placement) -> Option<Change> {
        let (x, y) = stamp.corner_of(at);
        let row = stamp.quick_rows.get(y).filter(|_| !self.has_full_row)?;
        let first = usize::from(row.word);
        let words = [0, 1].map(|word| self.words[(first + word) % WORDS] | row.cells[word] << x);
        let is_kept = stamp.full_rows(words[0]) | stamp.full_rows(words[1]) == 0;
        is_kept.then_some(Change { first, words, height: self.height.max(row.top) })
    }

    /// Writes a piece and removes the full rows, which it returns, a bit each.
    #[inline(always)]
    pub(crate) fn place(&mut self, stamp: &Stamp, at: Placement) -> u64 {
        let Some(Change { first, words: [low, high], height }) = self.change_by(stamp, at) else {
            let (x, y) = stamp.corner_of(at);
            return self.place_by_rows(&stamp.rows, x, y);
        };
        self.words[first % WORDS] = low;
        self.words[(first + 1) % WORDS] = high;
        self.height = height;
        0
    }

    #[inline(never)]
    fn place_by_rows(&mut self, piece: &[u32], left: usize, bottom: usize) -> u64 {
        let (mut kept, mut count, mut cleared) = ([0; MAX_ROWS], 0, 0);
        for y in 0..self.height().max(bottom + piece.len()).min(self.layout.rows()) {
            let added = piece.get(y.wrapping_sub(bottom)).map_or(0, |row| row.unbounded_shl(left as u32));
            let row = self.row(y) | added;
            if row == self.layout.full_row() {
                cleared |= 1 << y;
            } else {
                kept[count] = row;
                count += 1;
            }
        }
        *self = Self::packed(self.layout, &kept[..count]);
        cleared
    }
}

/// A facing, ready to be written into a stack.
#[derive(Debug)]
pub(crate) struct Stamp {
    corner: (i8, i8),
    rows: Vec<u32>,
    /// The facing against the left wall with its bottom on each row, while that is in two words of the stack.
    quick_rows: Vec<Packed>,
    first_column: u64,
    last_column: u64,
}

#[derive(Debug)]
struct Packed {
    cells: [u64; 2],
    word: u8,
    top: u8,
}

impl Stamp {
    pub fn new(layout: Layout, facing: &Facing) -> Self {
        let (corner, height) = (facing.corner(), usize::from(facing.size().1));
        let mut rows = vec![0; height];
        for (x, y) in facing.cells() {
            rows[(y - corner.1) as usize] |= 1 << (x - corner.0);
        }
        let packed = |bottom: usize| {
            let (word, mut cells) = (layout.locate(0, bottom).0, [0; 2]);
            for (y, &row) in (bottom..).zip(&rows) {
                let (own_word, bit) = layout.locate(0, y);
                *cells.get_mut(own_word - word)? |= u64::from(row) << bit;
            }
            let is_inside = bottom + height <= layout.rows() && word + 1 < WORDS;
            is_inside.then_some(Packed { cells, word: word as u8, top: (bottom + height) as u8 })
        };
        Self {
            corner,
            quick_rows: (0..).map_while(packed).collect(),
            rows,
            first_column: layout.column(0),
            last_column: layout.column(layout.width() - 1),
        }
    }

    /// The column and row of the bottom left of a placement's bounding box.
    #[inline(always)]
    fn corner_of(&self, at: Placement) -> (usize, usize) {
        let (x, y) = (at.x.wrapping_add(self.corner.0) as u8, at.y.wrapping_add(self.corner.1) as u8);
        (x.into(), y.into())
    }

    /// Adding one to each row carries into its last column only if all the others are filled.
    #[inline(always)]
    fn full_rows(&self, word: u64) -> u64 {
        ((word & !self.last_column) + self.first_column) & word & self.last_column
    }
}
