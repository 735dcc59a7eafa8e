//! The stack: a bitboard for play, with each block's kind and joins beside it.

mod fixed;
mod settle;

use serde::{Deserialize, Serialize};

use crate::Kind;
use crate::limits::{MAX_KINDS, MAX_ROWS, MAX_SPAN, MAX_WIDTH, SKY_ROWS};
use crate::rules::{Facing, Outline};
use crate::spec::{ClearGravity, Effect, Hue, RuleSpec};

/// What a filled cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Block {
    /// Part of a piece of this kind.
    Piece(Kind),
    /// Garbage, with a block style from 1 to 3, or 0 for plain.
    Garbage(u8),
    /// Part of the well's own shape. It never moves or clears.
    Fixed,
    /// Part of a piece that has this effect when it is cleared.
    Item(Effect),
    /// Part of a piece that was drawn as colourless brackets.
    Bracket,
    /// A block that was dealt this colour.
    Colour(Hue),
    /// A coloured block that never falls.
    Germ(Hue),
    /// Part of a wild piece, which never stays in the stack.
    Wild,
}

impl Block {
    /// The colour by which it matches, if it has one.
    pub fn hue(self) -> Option<Hue> {
        match self {
            Self::Colour(hue) | Self::Germ(hue) => Some(hue),
            _ => None,
        }
    }
}

/// The joins of a stack: for each row from the floor, the blocks that are joined to the one on their right, and
/// those joined to the one above, with bit `x` for column `x`.
pub type Links = Vec<[u32; 2]>;

/// The neighbours that a block falls with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Joins {
    /// To the block on its left.
    pub left: bool,
    /// To the block on its right.
    pub right: bool,
    /// To the block above.
    pub up: bool,
    /// To the block below.
    pub down: bool,
}

/// A block and the frames for which it stays visible, packed to keep a game cheap to copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PackedBlock(u16);

impl PackedBlock {
    const KIND_BITS: u16 = 7;
    const GARBAGE: u8 = MAX_KINDS as u8;
    const FIXED: u8 = Self::GARBAGE + 4;
    const BRACKET: u8 = Self::FIXED + 1;
    const WILD: u8 = Self::BRACKET + 1;
    const COLOURS: u8 = Self::WILD + 1;
    const GERMS: u8 = Self::COLOURS + Hue::ALL.len() as u8;
    const ITEMS: u8 = Self::GERMS + Hue::ALL.len() as u8;
    const FOR_EVER: u16 = u16::MAX >> Self::KIND_BITS;

    pub fn new(block: Block, life: Option<u16>) -> Self {
        let kind = match block {
            Block::Piece(kind) => kind.0,
            Block::Garbage(tile) => Self::GARBAGE + tile.min(3),
            Block::Fixed => Self::FIXED,
            Block::Bracket => Self::BRACKET,
            Block::Wild => Self::WILD,
            Block::Colour(hue) => Self::COLOURS + hue as u8,
            Block::Germ(hue) => Self::GERMS + hue as u8,
            Block::Item(effect) => Self::ITEMS + effect as u8,
        };
        Self(u16::from(kind) | life.unwrap_or(Self::FOR_EVER) << Self::KIND_BITS)
    }

    fn block(self) -> Block {
        match (self.0 % (1 << Self::KIND_BITS)) as u8 {
            kind @ ..Self::GARBAGE => Block::Piece(Kind(kind)),
            tile @ Self::GARBAGE..Self::FIXED => Block::Garbage(tile - Self::GARBAGE),
            Self::FIXED => Block::Fixed,
            Self::BRACKET => Block::Bracket,
            Self::WILD => Block::Wild,
            hue @ Self::COLOURS..Self::GERMS => Block::Colour(Hue::ALL[usize::from(hue - Self::COLOURS)]),
            hue @ Self::GERMS..Self::ITEMS => Block::Germ(Hue::ALL[usize::from(hue - Self::GERMS)]),
            item => Block::Item(Effect::ALL[usize::from(item - Self::ITEMS)]),
        }
    }

    fn life(self) -> Option<u16> {
        Some(self.0 >> Self::KIND_BITS).filter(|&life| life != Self::FOR_EVER)
    }
}

/// The locked blocks. Column 0 is at the left wall and row 0 on the floor.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// Bit `x` of each row. The spare rows let a fit be tested without a bounds check on each.
    filled: [u32; MAX_ROWS + SKY_ROWS + MAX_SPAN],
    /// Those of the filled cells that are fixed.
    fixed: [u32; MAX_ROWS],
    joined_right: [u32; MAX_ROWS],
    joined_up: [u32; MAX_ROWS],
    /// Each block, row after row and `width` apart. It means nothing where no cell is filled.
    paint: [PackedBlock; MAX_WIDTH * MAX_ROWS],
    width: u8,
    height: u8,
    top: u8,
    has_fixed: bool,
    /// There may be germs, which must then be looked for.
    has_germs: bool,
    pub(crate) top_row_sticks: bool,
}

impl Board {
    pub(crate) fn new(width: u8, height: u8, ceiling: Option<u8>) -> Self {
        Self {
            filled: [0; _],
            fixed: [0; _],
            joined_right: [0; _],
            joined_up: [0; _],
            paint: [PackedBlock::default(); _],
            width,
            height,
            top: ceiling.unwrap_or(height + SKY_ROWS as u8),
            has_fixed: false,
            has_germs: false,
            top_row_sticks: false,
        }
    }

    /// Columns.
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// Rows that can hold blocks, hidden ones included.
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// The lowest row that no piece may reach.
    pub fn top(&self) -> usize {
        self.top.into()
    }

    /// Each row from the floor up, with bit `x` set where column `x` is filled, by a block or a fixed cell.
    pub fn rows(&self) -> &[u32] {
        &self.filled[..self.height()]
    }

    /// Rows from the floor to the highest block or fixed cell.
    pub fn stack_height(&self) -> usize {
        // Rows are tested four at a time, as most are empty. The spare rows are always empty.
        let (fours, _) = self.filled[..self.height().next_multiple_of(4)].as_chunks::<4>();
        let top = fours.iter().rposition(|four| *four != [0; 4]).map_or(0, |four| 4 * four + 4);
        self.filled[..top].iter().rposition(|&row| row != 0).map_or(0, |y| y + 1)
    }

    /// Filled cells, less the fixed ones.
    pub fn block_count(&self) -> u32 {
        (0..self.height()).map(|y| self.loose(y).count_ones()).sum()
    }

    /// The block here, or `None` where the cell is empty or outside the well.
    pub fn block(&self, x: usize, y: usize) -> Option<Block> {
        (x < self.width() && y < self.height() && self.filled[y] >> x & 1 == 1)
            .then(|| self.paint[y * self.width() + x].block())
    }

    /// Fills or empties one cell, joined to nothing. Fixed cells and those outside the well are ignored.
    pub fn set(&mut self, x: usize, y: usize, block: Option<Block>) {
        if x >= self.width() || y >= self.height() || self.fixed[y] >> x & 1 == 1 {
            return;
        }
        self.filled[y] &= !(1 << x);
        self.joined_right[y] &= !(1 << x | 1 << x >> 1);
        self.joined_up[y] &= !(1 << x);
        self.joined_up[y.saturating_sub(1)] &= !(1 << x);
        if let Some(block) = block {
            self.filled[y] |= 1 << x;
            self.fixed[y] |= u32::from(block == Block::Fixed) << x;
            self.has_fixed |= block == Block::Fixed;
            self.has_germs |= matches!(block, Block::Germ(_));
            self.paint[y * self.width() + x] = PackedBlock::new(block, None);
        }
    }

    /// Whether a wall, the floor or a block is here.
    pub(crate) fn is_solid(&self, x: i32, y: i32) -> bool {
        !(0..self.width.into()).contains(&x)
            || y < 0
            || self.filled.get(y as usize).is_some_and(|row| row >> x & 1 == 1)
    }

    /// Whether the facing, with its origin here, is between the walls, the floor and the top of the sky.
    #[inline]
    pub(crate) fn holds(&self, facing: &Outline, x: i32, y: i32) -> bool {
        let (left, bottom) = (x + i32::from(facing.left), y + i32::from(facing.bottom));
        left >= 0
            && bottom >= 0
            && left + i32::from(facing.width) <= self.width.into()
            && bottom + i32::from(facing.height) <= self.top.into()
    }

    #[inline(always)]
    pub(crate) fn fits(&self, facing: &Outline, x: i32, y: i32) -> bool {
        self.holds(facing, x, y)
            && self.is_clear(
                facing,
                (x + i32::from(facing.left)) as u32,
                (y + i32::from(facing.bottom)) as usize,
            )
    }

    #[inline(always)]
    fn is_clear(&self, facing: &Outline, left: u32, bottom: usize) -> bool {
        const HALF: usize = MAX_SPAN / 2;
        let rows = &self.filled[bottom..bottom + MAX_SPAN];
        let hits = |from: usize| {
            (from..from + HALF).fold(0, |hits, at| hits | (rows[at] >> left & facing.masks[at]))
        };
        // Most pieces have nothing in the upper half of their span.
        hits(0) == 0 && (usize::from(facing.height) <= HALF || hits(HALF) == 0)
    }

    /// Whether a facing that is within the well can fall a row.
    #[inline(always)]
    pub(crate) fn has_room_below(&self, facing: &Outline, x: i32, y: i32) -> bool {
        let (left, bottom) = (x + i32::from(facing.left), y + i32::from(facing.bottom));
        bottom > 0 && self.is_clear(facing, left as u32, bottom as usize - 1)
    }

    /// How many rows, up to `most`, a facing that is within the well can fall.
    #[inline(always)]
    pub(crate) fn room_below(&self, facing: &Outline, x: i32, y: i32, most: u32) -> u32 {
        let (left, bottom) = ((x + i32::from(facing.left)) as u32, (y + i32::from(facing.bottom)) as u32);
        let most = most.min(bottom);
        (0..most).find(|fallen| !self.is_clear(facing, left, (bottom - fallen - 1) as usize)).unwrap_or(most)
    }

    /// Writes a piece with its touching cells joined, and returns how many blocks were lost in doing so.
    pub(crate) fn stamp(&mut self, facing: &Facing, x: i32, y: i32, paint: PackedBlock) -> u32 {
        let (cells, facing) = (facing.cells(), &facing.outline);
        let (left, bottom) = ((x + i32::from(facing.left)) as usize, (y + i32::from(facing.bottom)) as usize);
        if self.stamp_in_open(facing, left, bottom) {
            let origin = y as isize * self.width() as isize + x as isize;
            for &(right, up) in cells {
                self.paint
                    [(origin + isize::from(up) * self.width() as isize + isize::from(right)) as usize] =
                    paint;
            }
            return 0;
        }
        self.stamp_by_rows(facing, left, bottom, paint)
    }

    /// Fills and joins the cells of a piece of up to four rows, all at once, unless any is filled or above the well.
    #[inline(always)]
    fn stamp_in_open(&mut self, facing: &Outline, left: usize, bottom: usize) -> bool {
        const ROWS: usize = 4;
        let is_inside = bottom + usize::from(facing.height) <= self.height() && bottom <= MAX_ROWS - ROWS;
        if !is_inside || usize::from(facing.height) > ROWS {
            return false;
        }
        let rows: [u32; ROWS] = std::array::from_fn(|rise| facing.masks[rise] << left);
        if (0..ROWS).fold(0, |hits, rise| hits | rows[rise] & self.filled[bottom + rise]) != 0 {
            return false;
        }
        for (rise, row) in rows.into_iter().enumerate() {
            self.filled[bottom + rise] |= row;
            self.joined_right[bottom + rise] |= row & row >> 1;
            self.joined_up[bottom + rise] |= row & facing.masks[rise + 1] << left;
        }
        true
    }

    #[inline(never)]
    fn stamp_by_rows(&mut self, facing: &Outline, left: usize, bottom: usize, paint: PackedBlock) -> u32 {
        let mut lost = 0;
        for (rise, &mask) in facing.masks[..facing.height.into()].iter().enumerate() {
            let (y, row) = (bottom + rise, mask << left);
            if y >= self.height() {
                lost += covered(row);
                continue;
            }
            let above = facing.masks.get(rise + 1).filter(|_| y + 1 < self.height());
            if self.filled[y] & row != 0 {
                lost += covered(self.filled[y] & row);
            }
            let row = row & !self.fixed[y];
            self.filled[y] |= row;
            self.joined_right[y] |= row & row >> 1;
            self.joined_up[y] |= row & above.map_or(0, |mask| mask << left & !self.fixed[y + 1]);
            self.paint_row(y, row, paint);
        }
        lost
    }

    fn paint_row(&mut self, y: usize, cells: u32, paint: PackedBlock) {
        for x in set_bits(cells.into()) {
            self.paint[y * self.width() + x] = paint;
        }
    }

    pub(crate) fn full_row(&self) -> u32 {
        u32::MAX >> (32 - self.width)
    }

    /// The full ones among these rows, a bit each. A row of nothing but fixed cells is not one.
    #[inline(always)]
    pub(crate) fn full_rows(&self, among: std::ops::Range<usize>) -> u64 {
        let full = self.full_row();
        // Most locks fill no row, and this test takes many rows at a time.
        let has_full = |four: &[u32]| four.iter().fold(false, |any, &row| any | (row == full));
        if !among.clone().step_by(4).any(|y| has_full(&self.filled[y..y + 4])) {
            return 0;
        }
        among.filter(|&y| self.filled[y] == full && self.fixed[y] != full).fold(0, |rows, y| rows | 1 << y)
    }

    /// Empties a row where it is, cutting its joins for good.
    pub(crate) fn empty_row(&mut self, y: usize) {
        self.filled[y] = self.fixed[y];
        self.joined_right[y] = 0;
        self.joined_up[y] = 0;
        self.joined_up[y.saturating_sub(1)] = 0;
    }

    /// Removes row `y`. The rows above it and below `ceiling` move down.
    pub(crate) fn remove_row(&mut self, y: usize, ceiling: usize) {
        if self.has_fixed {
            return self.remove_row_among_fixed(y, ceiling);
        }
        self.empty_row(y);
        let top = ceiling.min(self.stack_height());
        if y < top {
            self.joined_up[top - 1] = 0;
            self.move_rows(y + 1..top, y);
            self.empty_row(top - 1);
        }
    }

    /// Pushes a row in under the stack, and returns how many blocks that pushed out of the top.
    pub(crate) fn push_row(&mut self, cells: u32, paint: PackedBlock, joined_above: bool) -> u32 {
        if self.has_fixed {
            return self.push_row_among_fixed(cells, paint, joined_above);
        }
        let top = self.height() - 1;
        let lost = self.filled[top].count_ones();
        self.empty_row(top);
        self.move_rows(0..self.stack_height(), 1);
        self.filled[0] = cells;
        self.joined_right[0] = cells & cells >> 1;
        self.joined_up[0] = if joined_above { cells & self.filled[1] } else { 0 };
        self.paint_row(0, cells, paint);
        lost
    }

    fn move_rows(&mut self, from: std::ops::Range<usize>, to: usize) {
        let width = self.width();
        self.paint.copy_within(from.start * width..from.end * width, to * width);
        self.filled.copy_within(from.clone(), to);
        self.joined_right.copy_within(from.clone(), to);
        self.joined_up.copy_within(from, to);
    }

    /// Joins every pair of blocks that touch.
    pub(crate) fn join_touching(&mut self) {
        for y in 0..self.height() {
            let (row, above) = (self.loose(y), self.filled[y + 1] & !self.fixed.get(y + 1).unwrap_or(&0));
            self.joined_right[y] = row & row >> 1;
            self.joined_up[y] = row & above;
        }
    }

    /// Joins every block, or none, where the gravity has them so.
    #[inline]
    pub(crate) fn join_if_sticky(&mut self, spec: &RuleSpec) {
        match spec.clearing.gravity {
            ClearGravity::Sticky => self.join_touching(),
            ClearGravity::Blocks => self.cut_joins(),
            ClearGravity::Rows if spec.clearing.splits => self.cut_joins(),
            ClearGravity::Rows | ClearGravity::Cascade => {}
        }
    }

    pub(crate) fn cut_joins(&mut self) {
        self.joined_right.fill(0);
        self.joined_up.fill(0);
    }

    /// Changes what one block is made of, and keeps its joins.
    pub(crate) fn recolour(&mut self, x: usize, y: usize, block: Block, life: Option<u16>) {
        if self.block(x, y).is_some_and(|old| old != Block::Fixed) {
            self.paint[y * self.width() + x] = PackedBlock::new(block, life);
        }
    }

    /// The joins of the stack.
    pub fn links(&self) -> Links {
        (0..self.stack_height()).map(|y| [self.joined_right[y], self.joined_up[y]]).collect()
    }

    /// Keeps only these of the joins between blocks that touch.
    pub(crate) fn link(&mut self, links: &[[u32; 2]]) {
        self.join_touching();
        for y in 0..self.height() {
            let ([right, up], germs) = (links.get(y).copied().unwrap_or_default(), self.germs(y));
            self.joined_right[y] &= right & !(germs | germs >> 1);
            self.joined_up[y] &= up & !(germs | self.germs(y + 1));
        }
    }

    /// The germs of a row, with bit `x` for column `x`.
    pub fn germs(&self, y: usize) -> u32 {
        let row = self.rows().get(y).filter(|_| self.has_germs).map_or(0, |&row| row);
        let is_germ = |&x: &usize| matches!(self.block(x, y), Some(Block::Germ(_)));
        set_bits(row.into()).filter(is_germ).fold(0, |all, x| all | 1 << x)
    }

    /// Germs in the well.
    pub fn germ_count(&self) -> u32 {
        (0..self.height()).map(|y| self.germs(y).count_ones()).sum()
    }

    /// Turns every block of one sort into another.
    pub(crate) fn repaint(&mut self, old: Block, new: Block) {
        for paint in self.paint.iter_mut().filter(|paint| paint.block() == old) {
            *paint = PackedBlock::new(new, paint.life());
        }
    }

    /// Gives every block that is not fixed these frames to stay visible.
    pub(crate) fn set_lives(&mut self, life: Option<u16>) {
        for paint in self.paint.iter_mut().filter(|paint| paint.block() != Block::Fixed) {
            *paint = PackedBlock::new(paint.block(), life);
        }
    }

    /// The neighbours that the block here is joined to.
    pub fn joins(&self, x: usize, y: usize) -> Joins {
        Joins {
            left: self.joined_right[y] << 1 >> x & 1 == 1,
            right: self.joined_right[y] >> x & 1 == 1,
            up: self.joined_up[y] >> x & 1 == 1,
            down: y > 0 && self.joined_up[y - 1] >> x & 1 == 1,
        }
    }

    /// Frames until the block here turns invisible, if it ever does.
    pub(crate) fn life(&self, x: usize, y: usize) -> Option<u16> {
        self.paint[y * self.width() + x].life()
    }

    /// Takes a frame from the life of each fading block.
    pub(crate) fn fade(&mut self) {
        let cells = self.stack_height() * self.width();
        for paint in &mut self.paint[..cells] {
            if paint.life().is_some_and(|life| life > 0) {
                paint.0 -= 1 << PackedBlock::KIND_BITS;
            }
        }
    }

    /// The rows that have garbage in them, a bit each.
    pub(crate) fn garbage_rows(&self) -> u64 {
        let has_garbage = |y| (0..self.width()).any(|x| matches!(self.block(x, y), Some(Block::Garbage(_))));
        (0..self.stack_height()).filter(|&y| has_garbage(y)).fold(0, |rows, y| rows | 1 << y)
    }
}

/// The blocks in a row that a lock loses. It is rare, and counting bits is slow on the oldest processors.
#[cold]
#[inline(never)]
fn covered(row: u32) -> u32 {
    row.count_ones()
}

/// The positions of the set bits, lowest first.
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
