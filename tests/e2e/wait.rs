//! Waiting on a machine of any speed.

use std::{
    thread,
    time::{Duration, Instant},
};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Looks until there is an `Ok`, and panics with the last `Err` if that takes too long.
#[track_caller]
pub fn until<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match look() {
            Ok(found) => return found,
            Err(seen) if start.elapsed() > PATIENCE => panic!("gave up waiting: {seen}"),
            Err(_) => thread::sleep(Duration::from_millis(20)),
        }
    }
}
