use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Serialize};

/// The buttons held on one frame. The bit of each is stored in replays and never changes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "u16", into = "u16")]
pub struct Buttons(u16);

const LETTERS: &str = "LRDUABXHFabps";

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);
    /// Shift left.
    pub const LEFT: Self = Self(1);
    /// Shift right.
    pub const RIGHT: Self = Self(1 << 1);
    /// The soft drop.
    pub const DOWN: Self = Self(1 << 2);
    /// The hard or firm drop.
    pub const UP: Self = Self(1 << 3);
    /// Turn clockwise.
    pub const CW: Self = Self(1 << 4);
    /// Turn anticlockwise.
    pub const CCW: Self = Self(1 << 5);
    /// A half turn.
    pub const HALF: Self = Self(1 << 6);
    /// Swap with the held piece.
    pub const HOLD: Self = Self(1 << 7);
    /// Mirror the piece.
    pub const FLIP: Self = Self(1 << 8);
    /// A second clockwise button, which turns again while the first is still held.
    pub const CW2: Self = Self(1 << 9);
    /// A second anticlockwise button.
    pub const CCW2: Self = Self(1 << 10);
    /// The game is paused on this frame. Only rules with `controls.stalls` heed it.
    pub const PAUSE: Self = Self(1 << 11);
    /// This frame is drawn but not played. Only rules with `controls.stalls` heed it.
    pub const SKIP: Self = Self(1 << 12);

    pub(crate) const SIDES: Self = Self(Self::LEFT.0 | Self::RIGHT.0);
    pub(crate) const ANY_CW: Self = Self(Self::CW.0 | Self::CW2.0);
    pub(crate) const ANY_CCW: Self = Self(Self::CCW.0 | Self::CCW2.0);
    pub(crate) const TURNS: Self = Self(Self::ANY_CW.0 | Self::ANY_CCW.0 | Self::HALF.0 | Self::FLIP.0);

    /// A bit for each button, from [`Buttons::LEFT`] at bit 0.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Bits that name no button are dropped.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & ((1 << LETTERS.len()) - 1))
    }

    /// Whether any of `these` is held.
    pub const fn has(self, these: Self) -> bool {
        self.0 & these.0 != 0
    }

    /// Whether nothing is held.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many of them shift or turn a piece.
    pub const fn moves(self) -> u32 {
        (self.0 & (Self::SIDES.0 | Self::TURNS.0)).count_ones()
    }

    /// The button that `sim` writes as this letter: one of `LRDUABXHF`, `a` and `b` for the second
    /// turn buttons, or `p` and `s` for a paused and a skipped frame.
    pub fn from_letter(letter: char) -> Option<Self> {
        LETTERS.find(letter).map(|bit| Self(1 << bit))
    }
}

impl From<u16> for Buttons {
    fn from(bits: u16) -> Self {
        Self::from_bits(bits)
    }
}

impl From<Buttons> for u16 {
    fn from(buttons: Buttons) -> Self {
        buttons.0
    }
}

impl BitOr for Buttons {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Buttons {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Buttons {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The letters of the `sim` format, or `-` for none.
impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("-");
        }
        let mut held = LETTERS.chars().enumerate().filter(|(bit, _)| self.0 >> bit & 1 == 1);
        held.try_for_each(|(_, letter)| write!(f, "{letter}"))
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
