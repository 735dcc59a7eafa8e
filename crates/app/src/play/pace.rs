//! When frames, counts and results fall due.

use std::time::Duration;

use stackwell_engine::spec::Ratio;

/// One count of the countdown.
pub(crate) const BEAT: Duration = Duration::from_millis(500);
/// How long the end of a game is left to sink in. It also outlasts the player's last presses.
pub(crate) const LAST_LOOK: Duration = Duration::from_millis(1600);

/// Frames at an exact rate. Each one's time is worked out from the start, so no error builds up.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pace {
    rate: Ratio,
    start: Duration,
    taken: u64,
}

impl Pace {
    /// `rate` frames a second, the first of them one frame after `start`.
    pub(crate) fn new(rate: Ratio, start: Duration) -> Self {
        Self { rate, start, taken: 0 }
    }

    pub(crate) fn next(&self) -> Duration {
        self.start + duration(self.taken + 1, self.rate)
    }

    /// Takes the next frame if it is due.
    pub(crate) fn take(&mut self, now: Duration) -> bool {
        let due = self.next() <= now;
        self.taken += u64::from(due);
        due
    }
}

/// How long `frames` last at `rate` frames a second.
pub(crate) fn duration(frames: u64, rate: Ratio) -> Duration {
    let nanos = u128::from(frames) * 1_000_000_000 * u128::from(rate.denominator());
    Duration::from_nanos((nanos / rate.numerator().max(1) as u128).try_into().unwrap_or(u64::MAX))
}
