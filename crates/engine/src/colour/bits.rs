//! A set of cells.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Shl, Shr};

/// A set of `N` × 128 cells. Cell (x, y) of a well is bit y × width + x. A shift is by less than 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize>(pub [u128; N]);

impl<const N: usize> Bits<N> {
    /// No cell.
    pub const NONE: Self = Self([0; N]);

    /// One cell.
    #[inline]
    pub fn one(index: usize) -> Self {
        let mut bits = Self::NONE;
        bits.0[index / 128] = 1 << (index % 128);
        bits
    }

    /// Whether there is no cell.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Whether this cell is one.
    #[inline]
    pub fn has(&self, index: usize) -> bool {
        self.0[index / 128] >> (index % 128) & 1 == 1
    }

    /// How many cells.
    #[inline]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lowest cell.
    #[inline]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(128 * word + self.0[word].trailing_zeros() as usize)
    }

    /// Every cell, lowest first.
    pub fn cells(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let index = self.first()?;
            self.0[index / 128] ^= 1 << (index % 128);
            Some(index)
        })
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> BitAndAssign for Bits<N> {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl<const N: usize> Shl<u32> for Bits<N> {
    type Output = Self;
    #[inline]
    fn shl(self, by: u32) -> Self {
        let carried = |word: usize| word.checked_sub(1).and_then(|below| self.0[below].checked_shr(128 - by));
        Self(std::array::from_fn(|word| self.0[word] << by | carried(word).unwrap_or(0)))
    }
}

impl<const N: usize> Shr<u32> for Bits<N> {
    type Output = Self;
    #[inline]
    fn shr(self, by: u32) -> Self {
        let carried = |word: usize| self.0.get(word + 1).and_then(|above| above.checked_shl(128 - by));
        Self(std::array::from_fn(|word| self.0[word] >> by | carried(word).unwrap_or(0)))
    }
}
