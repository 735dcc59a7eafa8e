//! The window.

use crate::{home::Home, narrow, xvfb::Window};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_line_clears() {
    let home = Home::new();
    narrow::clear_a_line(&mut Window::open(&home, &["play", &narrow::install(&home)]));
}
