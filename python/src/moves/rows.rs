//! A set of rows, with the floor at bit 0.

use std::ops::{BitAnd, BitOr, Not};

pub trait Rows:
    Copy + Default + PartialEq + From<u64> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// The rows that it can hold, which leaves room for any kick.
    const MOST: usize;

    fn only(row: i8) -> Self;

    fn below(row: i8) -> Self;

    /// The rows from which a rise of `up` leads into these. Those that would be under the floor end up far above.
    fn lowered(self, up: i8) -> Self;

    /// The unbroken runs of these rows whose lowest is among `starts`.
    fn runs_from(self, starts: Self) -> Self;

    /// One more than the highest row, or 0 if there is none.
    fn top(self) -> i8;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::default()
    }

    #[inline]
    fn has(self, row: i8) -> bool {
        !(self & Self::only(row)).is_empty()
    }
}

macro_rules! rows {
    ($($word:ty),*) => {$(
        impl Rows for $word {
            const MOST: usize = Self::BITS as usize - 16;

            #[inline]
            fn only(row: i8) -> Self {
                1 << row
            }

            #[inline]
            fn below(row: i8) -> Self {
                (1 << row) - 1
            }

            #[inline]
            fn lowered(self, up: i8) -> Self {
                self.rotate_right(up as u32)
            }

            #[inline]
            fn runs_from(self, starts: Self) -> Self {
                self & !(self + starts)
            }

            #[inline]
            fn top(self) -> i8 {
                (Self::BITS - self.leading_zeros()) as i8
            }
        }
    )*};
}

rows!(u64, u128);
