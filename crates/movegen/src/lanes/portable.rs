//! Lanes in ordinary arithmetic.

use std::ops::{BitAnd, BitOr};

use super::{LANES, Lanes, Words};

#[derive(Clone, Copy)]
pub(crate) struct Portable(Words);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        Self([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])])
    }
}

impl BitAnd for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Lanes for Portable {
    type Cpu = ();

    #[inline(always)]
    fn enter<R>((): (), work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn new((): (), words: Words) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn words(self) -> Words {
        self.0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    fn empty_lanes(self) -> usize {
        self.0.iter().rev().fold(0, |lanes, &word| lanes << 1 | usize::from(word == 0))
    }

    #[inline(always)]
    fn raised(self, bits: Self) -> Self {
        self.zip(bits, |word, bits| word.unbounded_shl(bits as u32))
    }

    #[inline(always)]
    fn lowered(self, bits: Self) -> Self {
        self.zip(bits, |word, bits| word.unbounded_shr(bits as u32))
    }

    #[inline(always)]
    fn blended(self, other: Self, mask: Self) -> Self {
        self.without(mask) | other & mask
    }

    fn order((): (), sources: [usize; LANES]) -> Self {
        Self(sources.map(|lane| lane as u64))
    }

    #[inline(always)]
    fn shuffled(self, order: Self) -> Self {
        self.zip(order, |_, lane| self.0[lane as usize % LANES])
    }
}
