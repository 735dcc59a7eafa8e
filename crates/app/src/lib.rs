//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! What every Stackwell front end shares: the menus, the controls, the pace and the game in play.
//!
//! A front end owns an [`App`] and a monotonic clock. It reports [`Input`]s, advances the app to the
//! present, draws the [`Scene`](scene::Scene), and sleeps until [`App::wake`] or the next input.
//!
//! ```
//! use std::time::Duration;
//! use stackwell_app::{App, Input, Key, Platform};
//!
//! let mut app = App::new(Platform::in_memory());
//! let down = Key::named("Down").unwrap();
//! app.input(Duration::from_millis(10), Input::Key { key: down, pressed: true });
//! app.input(Duration::from_millis(60), Input::Key { key: down, pressed: false });
//! app.advance(Duration::from_millis(70));
//! assert_eq!(app.scene().menu().unwrap().selected, 1);
//! assert_eq!(app.wake(), None); // A menu at rest needs no more frames.
//! ```
#![deny(missing_docs)]

// The shell, and what the features share.
mod services;
mod shell;
mod ui;

// The features. None knows another: each asks the shell for a route.
mod daily;
mod editor;
mod files;
mod game;
mod journey;
mod online;
mod practice;
mod replays;
mod scores;
mod settings;
mod solo;
mod title;
mod versus;

pub use services::{Hosted, Launch, Lineup, Network, Visit};
pub use shell::{App, Platform};
pub use stackwell_play::{Cpu, Opponent, OutsideBot, StartBot};
pub use stackwell_scene::{self as scene, Input, Key, Nav, PadAxis, PadButton, PadEvent, Pick, Touch};
pub use ui::{Clipboard, MAX_UPLOAD_BYTES, Transfer};
