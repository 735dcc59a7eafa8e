//! Slow motion and fast forward.

use std::fmt;

use stackwell_engine::spec::Ratio;

/// The speeds on offer, as fractions of full speed.
const SPEEDS: [(i64, u64); 9] = [(1, 8), (1, 4), (1, 2), (3, 4), (1, 1), (2, 1), (4, 1), (8, 1), (16, 1)];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(usize);

impl Speed {
    pub const FULL: Self = Self(4);

    /// The next slower speed, or after the slowest full speed.
    pub fn slower_or_full(self) -> Self {
        self.0.checked_sub(1).map_or(Self::FULL, Self)
    }

    /// The next faster speed, or after the fastest the slowest.
    pub fn faster_or_slowest(self) -> Self {
        Self((self.0 + 1) % SPEEDS.len())
    }

    /// The speed this many steps faster, or the nearest that there is.
    pub fn stepped(self, places: i32) -> Self {
        Self(self.0.saturating_add_signed(places as isize).min(SPEEDS.len() - 1))
    }

    /// Frames a second, for a game that has `rate` at full speed.
    pub fn of(self, rate: Ratio) -> Ratio {
        let (times, over) = SPEEDS[self.0];
        Ratio::new(i64::from(rate.numerator()) * times, u64::from(rate.denominator()) * over).unwrap_or(rate)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match SPEEDS[self.0] {
            (times, 1) => write!(f, "{times}×"),
            (times, over) => write!(f, "{times}/{over}×"),
        }
    }
}
