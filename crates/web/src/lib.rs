//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! Stackwell in a browser: the desktop's window, with what a page has in place of files, threads and sockets.
//!
//! `cargo xtask site` builds it.
#![cfg(any(target_arch = "wasm32", test))]

pub mod mirror;
#[cfg(target_arch = "wasm32")]
mod page;

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    wasm_bindgen_futures::spawn_local(page::start());
}
