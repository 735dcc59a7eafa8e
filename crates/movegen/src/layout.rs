//! How the cells of a well are packed into words.

use stackwell_engine::Board;

/// As many whole rows as fit share a word, the lowest row and the leftmost column in the lowest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    width: u8,
    rows: u8,
    ceiling: u8,
    word_rows: u8,
    word_bits: u8,
}

impl Layout {
    pub fn of(board: &Board) -> Self {
        let (width, rows) = (board.width() as u8, board.height() as u8);
        Self { width, rows, ceiling: board.top() as u8, word_rows: 64 / width, word_bits: 64 / width * width }
    }

    #[inline]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// Rows that can hold blocks.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// Rows that a piece can be in.
    pub fn ceiling(self) -> usize {
        self.ceiling.into()
    }

    #[inline]
    pub fn word_rows(self) -> usize {
        self.word_rows.into()
    }

    #[inline]
    pub fn word_bits(self) -> usize {
        self.word_bits.into()
    }

    /// The bits of a word that are in use.
    #[inline]
    pub fn word_mask(self) -> u64 {
        u64::MAX >> (64 - self.word_bits())
    }

    #[inline]
    pub fn full_row(self) -> u32 {
        u32::MAX >> (32 - self.width)
    }

    /// The bits of one column in a word.
    pub fn column(self, x: usize) -> u64 {
        (self.word_mask() / u64::from(self.full_row())) << x
    }

    /// The word and the bit of a cell.
    #[inline]
    pub fn locate(self, x: usize, y: usize) -> (usize, usize) {
        let (word, row) = (y as u8 / self.word_rows, y as u8 % self.word_rows);
        (word.into(), usize::from(row) * self.width() + x)
    }
}
