//! Typing with no keyboard, in a field of the page's own. `prompt()` would cut a long text short.

use stackwell_app::App;
use stackwell_scene::{Input, Key, Nav, Value};
use web_sys::{Event, HtmlInputElement};

use super::{Shared, dom, now};

/// A text that begins with this many of its old characters has been edited, and not replaced.
const SAME_START: usize = 4;

/// Asks for the text of the selected row.
pub(super) fn ask(label: &str, text: &str) {
    let field: HtmlInputElement = dom::element("ask-text");
    dom::write("ask-label", label);
    field.set_default_value(text);
    field.set_value(text);
    dom::show_dialog("ask");
    field.select();
}

pub(super) fn listen_for_answers(game: Shared) {
    dom::listen("submit", move |event: Event| {
        let field: HtmlInputElement = dom::element("ask-text");
        if event.target() == field.form().map(Into::into) {
            game.change(|game| retype(game.app(), &field.default_value(), &field.value()));
        }
    });
}

/// The selected row's text, which of a long text is only the end.
fn shown(app: &App) -> Option<String> {
    let scene = app.scene();
    let menu = scene.menu()?;
    let Value::Text(text) = &menu.rows.get(menu.selected)?.value else { return None };
    Some(text.clone())
}

fn retype(app: &mut App, old: &str, new: &str) {
    // The screen may have moved on behind the field.
    let Some(mut text) = shown(app) else { return };
    let is_edit = old.chars().zip(new.chars()).take_while(|(old, new)| old == new).count() >= SAME_START;
    // Erasing works back from the text cursor.
    [true, false].into_iter().for_each(|pressed| app.input(now(), Input::Key { key: Key::END, pressed }));
    for _ in 0..u16::MAX {
        text.chars().for_each(|_| app.input(now(), Input::Nav(Nav::Erase)));
        app.advance(now());
        text = shown(app).unwrap_or_default();
        // An edit keeps the start that the row does not show.
        if is_edit || text.is_empty() {
            break;
        }
    }
    let time = now();
    new.chars().map(Input::Text).chain([Input::Nav(Nav::Confirm)]).for_each(|input| app.input(time, input));
}
