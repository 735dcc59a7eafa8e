//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! Stackwell in a window. It turns egui's events into [`Input`](stackwell_scene::Input)s and paints the
//! app's scenes; it knows no rule of play and no screen by name.
#![deny(missing_docs)]

mod arena;
mod backdrop;
mod bench;
mod block;
mod canvas;
mod card;
mod clipboard;
mod colour;
mod dialog;
mod events;
#[cfg(not(target_arch = "wasm32"))]
mod film;
mod fonts;
mod footer;
mod frame;
mod gallery;
mod glance;
mod headline;
mod hint;
mod labels;
mod lettering;
mod marks;
mod menu;
mod mesh;
mod motion;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod palette;
mod pane;
mod plot;
mod reading;
mod scene;
mod sheet;
mod skin;
mod table;
mod tiles;
mod timeline;
mod touch;
mod well;
mod window;
#[cfg(target_os = "linux")]
mod x11_keys;

#[cfg(not(target_arch = "wasm32"))]
pub use film::write_gif;
#[cfg(not(target_arch = "wasm32"))]
pub use native::{display_available, run};
pub use window::Window;
