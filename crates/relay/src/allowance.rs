//! How fast one connection may send.

use std::time::Duration;

use tokio::time::Instant;

const MESSAGES_A_SECOND: u32 = 500;
const BYTES_A_SECOND: u32 = 256 * 1024;
/// How much unused allowance can be saved up, for the burst that follows a stall.
const BURST: Duration = Duration::from_secs(2);

pub(crate) struct Allowance {
    /// When everything sent so far has been paid for.
    paid: Instant,
}

impl Allowance {
    pub(crate) fn new(now: Instant) -> Self {
        Self { paid: now }
    }

    /// Counts a message, and returns how long to wait before reading another.
    pub(crate) fn spend(&mut self, bytes: usize, now: Instant) -> Duration {
        let second = Duration::from_secs(1);
        self.paid =
            self.paid.max(now) + (second / MESSAGES_A_SECOND).max(second * bytes as u32 / BYTES_A_SECOND);
        self.paid.saturating_duration_since(now + BURST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent_in_ten_seconds(bytes: usize) -> usize {
        let start = Instant::now();
        let (mut allowance, mut now) = (Allowance::new(start), start);
        let send = |_: &usize| {
            now += allowance.spend(bytes, now);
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
