//! Opening a window on a desktop.

use std::{
    env,
    path::Path,
    time::{Duration, Instant},
};

use eframe::egui::ViewportBuilder;
use stackwell_app::App;
use stackwell_scene::Input;

use crate::{Window, backdrop};

/// Whether there seems to be a display to open a window on.
pub fn display_available() -> bool {
    let set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) {
        !set("SSH_CONNECTION")
    } else {
        set("DISPLAY") || set("WAYLAND_DISPLAY") || set("WAYLAND_SOCKET")
    }
}

/// Gives the app a file that was dropped on the window. It reads the file itself.
pub(crate) fn drop_file(path: &Path, now: Duration, app: &mut App) {
    app.input(now, Input::Dropped(path.to_string_lossy().into_owned(), None));
}

/// Shows `app` in a window until the player quits. The error says why no window could be had.
pub fn run(mut app: App) -> Result<(), String> {
    let viewport = ViewportBuilder::default()
        .with_title("Stackwell")
        .with_app_id("stackwell")
        .with_icon(backdrop::icon())
        .with_inner_size([1120.0, 700.0])
        .with_min_inner_size([400.0, 340.0]);
    // With its clipboard shortcuts on, egui swallows C, V and X while Ctrl is held.
    let options =
        eframe::NativeOptions { viewport, centered: true, clipboard_shortcuts: false, ..Default::default() };
    let create = Box::new(|creation: &eframe::CreationContext| {
        let context = creation.egui_ctx.clone();
        app.watch_gamepads(move || context.request_repaint());
        #[cfg(target_os = "linux")]
        crate::x11_keys::typed().into_iter().for_each(|typed| app.set_key_labels(typed));
        let start = Instant::now();
        Ok(Box::new(Window::new(app, move || start.elapsed())) as Box<dyn eframe::App>)
    });
    eframe::run_native("Stackwell", options, create).map_err(|error| cause(&error.to_string()).into())
}

/// winit begins an error with the file and line of its own source, which mean nothing to a player.
fn cause(error: &str) -> &str {
    error.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(error, |(_, cause)| cause)
}

#[cfg(test)]
mod tests {
    use super::cause;

    #[test]
    fn an_error_names_no_source_file() {
        let error = "winit EventLoopError: os error at /home/ada/winit/src/mod.rs:89: No compositor: none";
        assert_eq!([error, "glutin: no OpenGL"].map(cause), ["No compositor: none", "glutin: no OpenGL"]);
    }
}
