//! What a piece does to a stack. [`Holes`] is quick, and suits most problems; [`Grid`] suits all.

mod columns;
mod grid;
mod holes;
mod tiling;

use std::hash::Hash;

use stackwell_engine::{Kind, Placement};

pub(crate) use self::grid::{Grid, Pile};
pub(crate) use self::holes::Holes;
use crate::sums::Sums;

pub(crate) struct Move<S> {
    pub at: Placement,
    /// The rows that were full as the piece locked, a bit each from the floor of the problem.
    pub cleared: u64,
    pub after: S,
}

pub(crate) trait World {
    /// A stack, with the lines that are left to clear.
    type State: Clone + Eq + Hash;

    fn start(&self) -> Self::State;

    fn is_clear(&self, state: &Self::State) -> bool;

    fn lines_left(&self, state: &Self::State) -> usize;

    /// The cells that pieces must still bring, unless that depends on which rows clear.
    fn cells_left(&self, state: &Self::State) -> Option<u32>;

    /// Replaces the contents of `list` with the moves that stay within the lines, the likeliest first.
    fn moves(&mut self, state: &Self::State, kind: Kind, list: &mut Vec<Move<Self::State>>);

    /// Every handful of pieces that could finish the clear, and perhaps others.
    fn fillings(&mut self, state: &Self::State) -> Sums;

    /// The work done since the last call, in units of about one look-up.
    fn take_work(&mut self) -> u32;
}

/// The positions of the set bits, lowest first.
pub(crate) fn bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// A mask of the lowest `count` bits.
pub(crate) fn low(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}
