//! When frames and counts fall due.

use std::time::Duration;

use stackwell_engine::spec::Ratio;

/// One count of the countdown.
pub const BEAT: Duration = Duration::from_millis(500);

/// Frames at an exact rate. Each one's time is worked out from the start, so no error builds up.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pace {
    rate: Ratio,
    start: Duration,
    taken: u64,
}

impl Pace {
    /// `rate` frames a second, the first of them one frame after `start`.
    pub fn new(rate: Ratio, start: Duration) -> Self {
        Self { rate, start, taken: 0 }
    }

    pub fn next(&self) -> Duration {
        self.start + duration(self.taken + 1, self.rate)
    }

    /// Takes the next frame. The one after it follows at the rate, or else after `length`.
    pub fn take(&mut self, length: Option<Duration>) {
        match length {
            Some(length) => self.skip_to(self.next() + length),
            None => self.taken += 1,
        }
    }

    /// Gives up the frames that fall before `time`.
    pub fn skip_to(&mut self, time: Duration) {
        if self.next() < time {
            *self = Self::new(self.rate, time.saturating_sub(duration(1, self.rate)));
        }
    }
}

/// How long `frames` last at `rate` frames a second.
pub fn duration(frames: u64, rate: Ratio) -> Duration {
    let nanos = u128::from(frames) * 1_000_000_000 * u128::from(rate.denominator());
    Duration::from_nanos((nanos / rate.numerator().max(1) as u128).try_into().unwrap_or(u64::MAX))
}
