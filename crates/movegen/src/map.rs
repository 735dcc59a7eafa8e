//! A set of positions for each of four facings.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use crate::lanes::{LANES, Lanes, Words};

/// A bit stands for the facing of its lane, with the bottom left of its bounding box on that cell. The map
/// covers the lowest `N` words of the well.
#[derive(Clone, Copy)]
pub(crate) struct Map<L, const N: usize>(pub [L; N]);

/// Makes a map word by word. It is a macro because a closure would be compiled without the vector
/// instructions.
macro_rules! each_word {
    ($like:expr, |$index:ident| $word:expr) => {{
        let mut map = $like;
        for $index in 0..map.0.len() {
            map.0[$index] = $word;
        }
        map
    }};
}
pub(crate) use each_word;

impl<L: Lanes, const N: usize> Map<L, N> {
    #[inline(always)]
    pub fn empty(cpu: L::Cpu) -> Self {
        Self([L::splat(cpu, 0); N])
    }

    pub fn new(cpu: L::Cpu, words: &[Words]) -> Self {
        each_word!(Self::empty(cpu), |i| L::new(cpu, words[i]))
    }

    #[inline(always)]
    pub fn words(self) -> [Words; N] {
        let mut words = [Words::default(); N];
        for (words, lanes) in words.iter_mut().zip(self.0) {
            *words = lanes.words();
        }
        words
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        each_word!(self, |i| self.0[i].without(other.0[i]))
    }

    /// Keeps the same bits of every word.
    #[inline(always)]
    pub fn masked(self, mask: L) -> Self {
        each_word!(self, |i| self.0[i] & mask)
    }

    #[inline(always)]
    pub fn shuffled(self, order: L) -> Self {
        each_word!(self, |i| self.0[i].shuffled(order))
    }

    #[inline(always)]
    fn merged(self) -> L {
        let mut any = self.0[0];
        for &word in &self.0[1..] {
            any = any | word;
        }
        any
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.merged().is_empty()
    }

    /// 1 if it is empty, or else 0. Where no branch follows, this compiles to less than `is_empty` does.
    #[inline(always)]
    pub fn emptiness(self) -> usize {
        (self.merged().empty_lanes() + 1) >> LANES
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let mut count = 0;
        for word in self.words().as_flattened() {
            count += word.count_ones();
        }
        count
    }
}

impl<L: Lanes, const N: usize> BitAnd for Map<L, N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        each_word!(self, |i| self.0[i] & other.0[i])
    }
}

impl<L: Lanes, const N: usize> BitOr for Map<L, N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        each_word!(self, |i| self.0[i] | other.0[i])
    }
}

impl<L: Lanes, const N: usize> BitOrAssign for Map<L, N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
