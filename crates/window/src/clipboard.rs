//! Copying and pasting.

use eframe::egui::{Context, Event, Key, ViewportCommand};
use stackwell_app::{App, Clipboard};
use stackwell_scene::Menu;

/// Does what the app or the paste keys ask. A paste comes back as an event in the next pass.
///
/// egui's own shortcuts are off, since Ctrl with V may be someone's controls. So the keys are read here, and
/// only while a text is being typed.
pub(crate) fn serve(app: &mut App, context: &Context) {
    let paste_keys = |event: &Event| match *event {
        Event::Key { key, pressed: true, repeat: false, modifiers, .. } => {
            key == Key::V && modifiers.command || key == Key::Insert && modifiers.shift || key == Key::Paste
        }
        _ => false,
    };
    let pasting = context.input(|input| input.events.iter().any(paste_keys))
        && app.scene().menu().is_some_and(Menu::takes_text);
    match app.take_clipboard().or(pasting.then_some(Clipboard::Paste)) {
        Some(Clipboard::Copy(text)) => context.copy_text(text),
        Some(Clipboard::Paste) => context.send_viewport_cmd(ViewportCommand::RequestPaste),
        None => {}
    }
}
