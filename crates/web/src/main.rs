//! Stackwell in a browser: the desktop's window, with what a page has in place of files, threads and sockets.
//!
//! `cargo xtask site` builds it.

#[cfg(target_arch = "wasm32")]
mod page;

fn main() {
    #[cfg(target_arch = "wasm32")]
    wasm_bindgen_futures::spawn_local(page::start());
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("This runs in a browser. `cargo xtask site` builds it.");
}
