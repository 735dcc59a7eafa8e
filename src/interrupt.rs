//! Lets a long run finish its output when Ctrl-C stops it.
//!
//! # Ctrl-C
//!
//! Ctrl-C or `SIGTERM` stops `bot`, `duel` and `solve` in good order: each finishes its table or its JSON
//! with what it has so far. `bot tune` saves the weights that it has. The program then ends by that signal,
//! so that a shell's loop stops too. A second Ctrl-C ends it at once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// A signal this soon after the first is taken for the same one: `timeout` sends two.
const ECHO: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Interrupt {
    /// Set when the run is to stop.
    pub stop: Arc<AtomicBool>,
    /// The signal that came, or 0.
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    /// From now on the first signal only sets `stop`. A later one ends the program at once.
    pub fn catch() -> io::Result<Self> {
        let (interrupt, is_later) = (Self::default(), Arc::new(AtomicBool::new(false)));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, is_later.clone())?;
            flag::register_usize(signal, interrupt.signal.clone(), signal as usize)?;
            flag::register(signal, interrupt.stop.clone())?;
        }
        let stop = interrupt.stop.clone();
        std::thread::spawn(move || {
            loop {
                let had_stopped = stop.load(Ordering::SeqCst);
                std::thread::sleep(ECHO);
                is_later.store(had_stopped, Ordering::SeqCst);
            }
        });
        Ok(interrupt)
    }

    /// Ends the program by the signal that came, if one did, so that a shell's loop stops too.
    pub fn pass_on(self) -> io::Result<()> {
        match self.signal.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}
