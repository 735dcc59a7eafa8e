//! What each block is made of, and how long it stays visible.

use serde::{Deserialize, Serialize};

use super::{Board, set_bits};
use crate::Kind;
use crate::limits::MAX_KINDS;
use crate::spec::{Effect, Hue};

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

    pub(super) fn block(self) -> Block {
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

impl Board {
    pub(super) fn paint_row(&mut self, y: usize, cells: u32, paint: PackedBlock) {
        for x in set_bits(cells.into()) {
            self.paint[y * self.width() + x] = paint;
        }
    }

    /// Changes what one block is made of, and keeps its joins.
    pub(crate) fn recolour(&mut self, x: usize, y: usize, block: Block, life: Option<u16>) {
        if self.block(x, y).is_some_and(|old| old != Block::Fixed) {
            self.paint[y * self.width() + x] = PackedBlock::new(block, life);
        }
    }

    /// Turns every block of one sort into another.
    pub(crate) fn repaint(&mut self, old: Block, new: Block) {
        for paint in self.paint.iter_mut().filter(|paint| paint.block() == old) {
            *paint = PackedBlock::new(new, paint.life());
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

    /// The rows that have garbage in them, a bit each.
    pub(crate) fn garbage_rows(&self) -> u64 {
        let has_garbage = |y| (0..self.width()).any(|x| matches!(self.block(x, y), Some(Block::Garbage(_))));
        (0..self.stack_height()).filter(|&y| has_garbage(y)).fold(0, |rows, y| rows | 1 << y)
    }

    /// Frames until the block here turns invisible, if it ever does.
    pub(crate) fn life(&self, x: usize, y: usize) -> Option<u16> {
        self.paint[y * self.width() + x].life()
    }

    /// Gives every block that is not fixed these frames to stay visible.
    pub(crate) fn set_lives(&mut self, life: Option<u16>) {
        for paint in self.paint.iter_mut().filter(|paint| paint.block() != Block::Fixed) {
            *paint = PackedBlock::new(paint.block(), life);
        }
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
}
