//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! Stackwell in a terminal: [`run`] draws an [`App`](stackwell_app::App)'s scenes and feeds it keys.
#![deny(missing_docs)]

#[cfg(any(windows, test))]
mod console_keys;
mod draw;
mod keys;
mod look;
mod modes;
mod pointer;
mod run;
#[cfg_attr(unix, path = "system/unix.rs")]
#[cfg_attr(not(unix), path = "system/windows.rs")]
mod system;

pub use run::run;
