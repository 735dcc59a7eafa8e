//! Real keys, sent to the real program.
//!
//! [`pty::Terminal`] runs it in a pseudo-terminal and [`xvfb::Window`] on a display of its own, each in a
//! [`home::Home`]. Tests wait for what they expect to see, never for a length of time. Those that need Xvfb,
//! xdotool and xclip are ignored unless asked for: `cargo test --test e2e -- --ignored`.
#![cfg(unix)]

#[cfg(feature = "window")]
mod export;
mod home;
mod long_runs;
mod narrow;
mod no_window;
mod pty;
mod terminal;
mod wait;
#[cfg(feature = "window")]
mod window;
#[cfg(feature = "window")]
mod xvfb;
