//! Typing with no keyboard, in a field of the page's own. `prompt()` would cut a long text short.

use web_sys::{Event, HtmlInputElement};

use super::{Shared, dom};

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
            let (old, new) = (field.default_value(), field.value());
            let kept = old.chars().zip(new.chars()).take_while(|(old, new)| old == new).count();
            game.change(|game| game.app().retype(&new, kept >= SAME_START));
        }
    });
}
