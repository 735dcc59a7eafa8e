//! From a front end's inputs to the top screen's events.

use std::time::Duration;

use stackwell_play::Edge;
use stackwell_scene::{Control, Input, Key, Nav, PadEvent, Pick};

use super::{App, paste};
use crate::ui::{Event, Interruption};

/// How a held key repeats in a menu.
const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_EVERY: Duration = Duration::from_millis(70);
/// The longest gap between the repeats of a held key.
const SLOWEST_REPEAT: Duration = Duration::from_millis(200);

impl App {
    pub(super) fn take(&mut self, input: Input) {
        let is_editing = paste::is_editing(&input, self.is_editing);
        self.notice_presence(&input);
        match input {
            Input::Paste(text) => self.paste(&text),
            Input::Key { key, .. } if self.is_left_over(key) => {}
            Input::Key { key, pressed } => {
                self.edge((Control::Key(key), pressed));
                if !self.context.devices.key_releases {
                    self.edge((Control::Key(key), false));
                }
            }
            Input::KeyLabel(key, character) => self.learn_label(key, character),
            Input::Text(character) if character.is_control() => {}
            Input::Text(character) => self.send(Event::Text(character)),
            Input::Pick(row, pick @ (Pick::Hover | Pick::Slide(_))) => self.send(Event::Pick(row, pick)),
            Input::Pick(row, pick) => {
                self.send(Event::Pick(row, pick));
                self.keep_changes();
            }
            Input::Cell(x, y, touch) => self.send(Event::Cell(x, y, touch)),
            Input::Nav(nav) => self.send(Event::Nav(nav)),
            Input::Dropped(path, bytes) => self.open_dropped(&path, bytes),
            Input::FocusLost => {
                for control in self.context.devices.held().to_vec() {
                    self.edge((control, false));
                }
                self.send(Event::Interrupted(Interruption::FocusLost));
            }
            Input::Pad(id, event) => self.take_pad(id, event),
        }
        self.is_editing = is_editing;
    }

    /// With no key releases, whether this is the system's repeat of a key that has been held since play ended.
    fn is_left_over(&mut self, key: Key) -> bool {
        let now = self.context.now;
        let was_held = self.play_key.is_some_and(|(held, at)| held == key && now < at + SLOWEST_REPEAT);
        let is_play_key = !self.context.devices.key_releases && key != Key::ENTER && key != Key::ESCAPE;
        self.play_key = (is_play_key && (was_held || !self.in_menu())).then_some((key, now));
        self.play_key.is_some() && self.in_menu() && Control::Key(key).nav().is_some()
    }

    fn take_pad(&mut self, id: usize, event: PadEvent) {
        let lost = event == PadEvent::Disconnected;
        if let PadEvent::Connected(name) = &event {
            self.context.notify(format!("Gamepad connected: {name}"));
        }
        for edge in self.context.devices.pad_edges(id, event, self.context.settings.gamepads.four_way) {
            self.edge(edge);
        }
        if lost {
            self.context.notify("Gamepad disconnected");
            self.send(Event::Interrupted(Interruption::PadLost));
        }
    }

    fn edge(&mut self, edge @ (control, pressed): Edge) {
        if !self.context.devices.set(edge) {
            return;
        }
        if !pressed {
            self.repeat.take_if(|&mut (held, ..)| held == control);
            self.send(Event::Release(control));
            self.keep_changes();
        } else if control == Control::Key(Key::FULLSCREEN) {
            self.context.settings.display.fullscreen ^= self.context.front_end.is_window;
        } else {
            let repeats = |nav: &Nav| !matches!(nav, Nav::Confirm | Nav::Back);
            // A key that is pressed during play is no menu key, even if a menu opens while it is held.
            let nav = control.nav().filter(repeats).filter(|_| self.in_menu());
            self.repeat = nav.map(|nav| (control, nav, self.context.now + REPEAT_DELAY));
            self.send(Event::Press(control));
        }
    }

    /// Repeats the menu key that is held, if that is due.
    pub(super) fn repeat_held_key(&mut self) {
        let now = self.context.now;
        if let Some((control, nav, _)) = self.repeat.filter(|&(.., due)| due <= now) {
            self.repeat = Some((control, nav, now + REPEAT_EVERY));
            self.send(Event::Nav(nav));
        }
    }
}
