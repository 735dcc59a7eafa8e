//! A fingerprint of which pieces could fill a gap, or could be played from a queue.

use std::ops::BitOrAssign;

use stackwell_engine::Kind;
use stackwell_engine::limits::MAX_KINDS;

/// Stands for a set of handfuls of pieces. Each kind has a weight, and each handful sets the bit at the sum of its
/// weights, modulo 128. So adding a piece to every handful is a rotation, and two sets with no bit in common have
/// no handful in common.
///
/// In a well whose rows differ, the cells that a clear takes are not known in advance. There every cell weighs 1,
/// and sums stop at 127.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sums(u128);

/// The powers of a primitive root of 127: all different, and with few equal sums.
const WEIGHTS: [u8; MAX_KINDS] = {
    let (mut weights, mut kind) = ([1; MAX_KINDS], 1);
    while kind < MAX_KINDS {
        weights[kind] = (weights[kind - 1] as u32 * 23 % 127) as u8;
        kind += 1;
    }
    weights
};

impl Sums {
    pub const IMPOSSIBLE: Self = Self(0);
    /// Only the empty handful.
    pub const NO_PIECES: Self = Self(1);
    pub const UNKNOWN: Self = Self(u128::MAX);

    /// The handfuls of at least so many cells.
    pub fn from_cells(least: u32) -> Self {
        Self(u128::MAX << least.min(127))
    }

    /// The handfuls of at most so many cells.
    pub fn up_to_cells(most: u32) -> Self {
        Self(u128::MAX >> (127 - most.min(127)))
    }

    #[inline]
    pub fn with(self, kind: Kind) -> Self {
        Self(self.0.rotate_left(WEIGHTS[kind.index() % MAX_KINDS].into()))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOrAssign for Sums {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
