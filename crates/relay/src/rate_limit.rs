//! How fast one connection may send.

use std::time::Duration;

use tokio::time::Instant;

const MESSAGES_A_SECOND: u32 = 500;
const BYTES_A_SECOND: u32 = 256 * 1024;
/// How far a connection may run ahead of those rates, for the burst that follows a stall.
const BURST: Duration = Duration::from_secs(2);

pub(crate) struct RateLimiter {
    /// When everything received so far would have arrived at the permitted rates.
    due: Instant,
}

impl RateLimiter {
    pub(crate) fn new(now: Instant) -> Self {
        Self { due: now }
    }

    /// Counts a message, and returns how long to wait before reading another.
    pub(crate) fn count(&mut self, bytes: usize, now: Instant) -> Duration {
        let second = Duration::from_secs(1);
        self.due =
            self.due.max(now) + (second / MESSAGES_A_SECOND).max(second * bytes as u32 / BYTES_A_SECOND);
        self.due.saturating_duration_since(now + BURST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent_in_ten_seconds(bytes: usize) -> usize {
        let start = Instant::now();
        let mut limiter = RateLimiter::new(start);
        let mut now = start;
        let send = |_: &usize| {
            now += limiter.count(bytes, now);
            now <= start + Duration::from_secs(10)
        };
        (0..).take_while(send).count()
    }

    #[test]
    fn a_flood_is_slowed_to_the_stated_rates() {
        assert_eq!(sent_in_ten_seconds(10), 12 * 500);
        assert_eq!(sent_in_ten_seconds(16 * 1024), 12 * 16);
    }
}
