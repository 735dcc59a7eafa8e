//! Four words that are worked on together, one for each facing, on each kind of processor.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
pub(crate) mod portable;

use std::ops::{BitAnd, BitOr};

pub(crate) const LANES: usize = 4;

/// One word for each lane, as plain data.
pub(crate) type Words = [u64; LANES];

/// The processor instructions that a generator uses. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instructions {
    /// Ordinary arithmetic, for any processor and the browser.
    Portable,
    /// AVX2, with BMI2 and POPCNT.
    Avx2,
}

impl Instructions {
    /// Those that this processor has, slowest first.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        if avx2::detect().is_some() {
            return vec![Self::Portable, Self::Avx2];
        }
        vec![Self::Portable]
    }
}

/// Every method must be inlined into [`Lanes::enter`], where the instructions are switched on.
pub(crate) trait Lanes:
    Copy + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + 'static
{
    /// Proof that the processor has the instructions.
    type Cpu: Copy + Send + Sync;

    fn enter<R>(cpu: Self::Cpu, work: impl FnOnce() -> R) -> R;
    fn new(cpu: Self::Cpu, words: Words) -> Self;
    fn words(self) -> Words;
    fn without(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    /// A bit for each lane that is zero.
    fn empty_lanes(self) -> usize;
    /// Shifts each lane left by its own count. A count of 64 or more leaves nothing.
    fn raised(self, bits: Self) -> Self;
    /// As `raised`, to the right.
    fn lowered(self, bits: Self) -> Self;
    /// Takes from `other` the lanes in which `mask` is all ones. The rest of `mask` is zero.
    fn blended(self, other: Self, mask: Self) -> Self;
    /// Prepares an argument for `shuffled` from the lane that each lane is to take.
    fn order(cpu: Self::Cpu, sources: [usize; LANES]) -> Self;
    fn shuffled(self, order: Self) -> Self;

    #[inline(always)]
    fn splat(cpu: Self::Cpu, word: u64) -> Self {
        Self::new(cpu, [word; LANES])
    }
}

/// A lane mask.
pub(crate) fn lanes_where(chosen: impl Fn(usize) -> bool) -> Words {
    std::array::from_fn(|lane| if chosen(lane) { u64::MAX } else { 0 })
}
