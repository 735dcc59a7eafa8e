//! The colours of a piece's blocks.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::limits::MAX_CELLS;
use crate::spec::{ClearBy, Hue};
use crate::{Block, Kind, Placement, Rules};

const BITS: usize = 3;
const WILD: u64 = 7;

/// A colour for each block of a piece, in the order in which its first facing is written. The default is none.
/// As text it is their letters, with `*` for a wild block.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Hues(u64);

/// Text that is not [`Hues`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("colours are up to {MAX_CELLS} of the letters R, G, B, Y, P and O, or `*` for wild")]
pub struct BadHues;

/// A piece as it is dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dealt {
    /// Its shape.
    pub kind: Kind,
    /// Its colours, in rules that deal them.
    pub hues: Hues,
}

impl Hues {
    /// No colours.
    pub const NONE: Self = Self(0);

    /// This many wild blocks.
    pub fn wild(blocks: usize) -> Self {
        (0..blocks).fold(Self::NONE, |all, _| all.then(WILD))
    }

    /// How many blocks have a colour.
    pub fn len(self) -> usize {
        ((u64::BITS - self.0.leading_zeros()) as usize).div_ceil(BITS)
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the piece is wild.
    pub fn is_wild(self) -> bool {
        self.block(0) == Some(Block::Wild)
    }

    /// The block at this place in the order: a [`Block::Colour`] or [`Block::Wild`].
    pub fn block(self, index: usize) -> Option<Block> {
        match self.0.checked_shr((BITS * index) as u32)? & WILD {
            0 => None,
            WILD => Some(Block::Wild),
            code => Some(Block::Colour(Hue::ALL[code as usize - 1])),
        }
    }

    /// Each block, in order.
    pub fn blocks(self) -> impl Iterator<Item = Block> {
        (0..).map_while(move |index| self.block(index))
    }

    /// The same with one more, unless there is no room.
    #[must_use]
    pub fn with(self, hue: Hue) -> Self {
        self.then(hue as u64 + 1)
    }

    fn then(self, code: u64) -> Self {
        if self.len() < MAX_CELLS { Self(self.0 | code << (BITS * self.len())) } else { self }
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
    }
}

impl FromIterator<Hue> for Hues {
    fn from_iter<I: IntoIterator<Item = Hue>>(hues: I) -> Self {
        hues.into_iter().fold(Self::NONE, Self::with)
    }
}

impl FromStr for Hues {
    type Err = BadHues;

    fn from_str(text: &str) -> Result<Self, BadHues> {
        match text.chars().count() {
            count if count > MAX_CELLS => Err(BadHues),
            count if text.chars().all(|mark| mark == '*') => Ok(Self::wild(count)),
            _ => text.chars().map(|letter| Hue::from_letter(letter).ok_or(BadHues)).collect(),
        }
    }
}

impl TryFrom<String> for Hues {
    type Error = BadHues;

    fn try_from(text: String) -> Result<Self, BadHues> {
        text.parse()
    }
}

impl From<Hues> for String {
    fn from(hues: Hues) -> Self {
        hues.blocks().map(|block| block.hue().map_or('*', Hue::letter)).collect()
    }
}

impl fmt::Debug for Hues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from(*self).fmt(f)
    }
}

impl Rules {
    /// Whether blocks are dealt colours of their own.
    #[inline]
    pub fn has_colours(&self) -> bool {
        !self.spec().colours.hues.is_empty()
    }

    /// Whether matching colours clear, and not full rows.
    pub fn clears_by_colour(&self) -> bool {
        self.spec().clearing.by != (ClearBy::Rows {}) || self.spec().cursor.is_some()
    }

    /// The cells that a piece covers, as [`Rules::cells`] has them, each with its block.
    pub fn blocks(&self, at: Placement, hues: Hues) -> impl Iterator<Item = (i32, i32, Block)> + '_ {
        let block = move |((x, y), &index): (_, &u8)| {
            (x, y, hues.block(index.into()).unwrap_or(Block::Piece(at.kind)))
        };
        self.cells(at).zip(self.facing(at).order()).map(block)
    }

    /// A piece's name in queues: its colours, after its kind and a colon if the rules have several kinds.
    pub fn name_of(&self, Dealt { kind, hues }: Dealt) -> String {
        match (self.piece(kind).name(), String::from(hues)) {
            (name, colours) if colours.is_empty() => name.to_owned(),
            (_, colours) if self.pieces().len() == 1 => colours,
            (name, colours) => format!("{name}:{colours}"),
        }
    }
}
