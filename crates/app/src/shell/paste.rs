//! Pasting into a row of text.

use stackwell_scene::{Input, Key, Nav, Pick, Value};

use super::App;
use crate::ui::Event;

/// No row that is pasted into a character at a time holds more than this.
const MOST_TYPED: usize = 12_000;

/// Whether the player is editing the selected row's text after `input`, given whether they were before it.
pub(super) fn is_editing(input: &Input, was: bool) -> bool {
    match *input {
        Input::Text(_) | Input::Key { key: Key::LEFT | Key::RIGHT | Key::HOME | Key::END, .. } => true,
        Input::Key { key: Key::UP | Key::DOWN | Key::ENTER | Key::ESCAPE, pressed: true } => false,
        Input::Paste(_) | Input::Pick(_, Pick::Click) | Input::Nav(_) => false,
        _ => was,
    }
}

impl App {
    /// Puts `text` in place of the row's own, as a link, a code or a fumen is whole by itself. It goes in at the
    /// text cursor only while the player is editing the row.
    pub(super) fn paste(&mut self, text: &str) {
        // Every row has one line, and a copied line often brings its ending along.
        let text = text.trim_matches(['\r', '\n']).replace(['\n', '\t'], " ").replace(char::is_control, "");
        if text.is_empty() {
            return;
        }
        // A screen that begins with a row of text is there to be pasted into.
        if self.selected_text().is_none() && self.text_of_row(|_| 0).is_some() {
            self.send(Event::Pick(0, Pick::Hover));
            self.is_editing = false;
        }
        self.put_text(&text, !self.is_editing);
    }

    /// Gives the selected row the `text` that a front end has asked the player for, and confirms it. A row may
    /// show only the end of a long text: an edit changes what is shown, and anything else replaces it all.
    pub fn retype(&mut self, text: &str, is_edit: bool) {
        // The screen may have moved on while the player typed.
        if self.selected_text().is_none() {
            return;
        }
        if is_edit {
            self.erase_shown();
        }
        self.put_text(&text.replace(char::is_control, ""), !is_edit);
        self.send(Event::Nav(Nav::Confirm));
    }

    fn put_text(&mut self, text: &str, replaces: bool) {
        let context = &mut self.context;
        if self.screens.last_mut().is_some_and(|screen| screen.paste(text, replaces, context)) {
            return;
        }
        if replaces {
            self.erase_text();
        }
        text.chars().take(MOST_TYPED).for_each(|letter| self.send(Event::Text(letter)));
    }

    fn erase_text(&mut self) {
        // A row may show only the end of its text, and the same end again once that is erased.
        for _ in 0..u8::MAX {
            if !self.erase_shown() {
                return;
            }
        }
    }

    /// Erases as much as the selected row shows, and says whether that was anything.
    fn erase_shown(&mut self) -> bool {
        let caret = self.scene().menu().filter(|menu| menu.takes_text()).map_or(0, |menu| menu.caret);
        (0..caret).for_each(|_| self.send(Event::Nav(Nav::Right)));
        let shown = self.selected_text().unwrap_or_default();
        shown.chars().for_each(|_| self.send(Event::Nav(Nav::Erase)));
        !shown.is_empty()
    }

    fn selected_text(&self) -> Option<String> {
        self.text_of_row(|selected| selected)
    }

    fn text_of_row(&self, index: fn(usize) -> usize) -> Option<String> {
        let scene = self.scene();
        let menu = scene.menu()?;
        let Value::Text(text) = &menu.rows.get(index(menu.selected))?.value else { return None };
        Some(text.clone())
    }
}
