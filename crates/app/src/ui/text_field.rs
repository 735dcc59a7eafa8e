//! The text of a row that is typed into, or spelled out with a gamepad.

use stackwell_records::text;
use stackwell_scene::{Control, Hint, Nav, PadButton, Row, Value};

use crate::ui::{Change, Context, Event, page};

/// What Left and Right step the last letter through on a gamepad.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_ ";

#[derive(Clone)]
pub(crate) struct TextField {
    pub(crate) text: String,
    /// Whether the text is still the one offered, which typing replaces.
    pub(crate) is_offered: bool,
    /// The longest text, in characters.
    limit: usize,
}

impl TextField {
    pub(crate) fn offering(text: &str, limit: usize) -> Self {
        Self { text: text.into(), is_offered: true, limit }
    }

    /// A field for the name of a player, a replay, a position or a game.
    pub(crate) fn for_name(text: &str) -> Self {
        Self::offering(text, text::MAX_NAME)
    }

    /// The text as a name is stored.
    pub(crate) fn name(&self) -> String {
        text::tidy_name(&self.text)
    }

    pub(crate) fn row(&self, label: &str) -> Row {
        Row::new(label, Value::Text(self.text.clone()))
    }

    pub(crate) fn change(&mut self, change: Change) {
        if std::mem::take(&mut self.is_offered) && matches!(change, Change::Type { .. }) {
            self.text.clear();
        }
        change.edit(&mut self.text, self.limit);
    }

    /// Takes a gamepad's way of spelling, and returns whether `event` was a part of it.
    pub(crate) fn spell(&mut self, event: Event, context: &Context) -> bool {
        let letter = match (event, event.nav()) {
            _ if !context.devices.on_pad => return false,
            (Event::Press(Control::Pad(_, PadButton::South)), _) => 0,
            (_, Some(nav @ (Nav::Left | Nav::Right))) => {
                let last = self.text.pop().map(|letter| letter.to_ascii_uppercase());
                let place = LETTERS.iter().position(|&letter| Some(letter.into()) == last);
                let step = Change::Step(if nav == Nav::Left { -1 } else { 1 });
                place.map_or(0, |place| step.cycle(place, LETTERS.len()))
            }
            _ => return false,
        };
        self.is_offered = false;
        self.change(Change::Type { letter: LETTERS[letter].into(), caret: 0 });
        true
    }

    /// `cancel` is the hint for Back, if that does anything but end the typing.
    pub(crate) fn hints(context: &Context, cancel: Option<Hint>) -> Vec<Hint> {
        let erase = context.hint(Nav::Erase, "Erase");
        if !context.devices.on_pad {
            return [context.hint(Nav::Confirm, "Done")].into_iter().chain(cancel).chain([erase]).collect();
        }
        let done = Hint { keys: vec!["Pad Start".into()], ..page::remark("Done") };
        let spelling = [context.hint(Nav::Confirm, "Add a letter"), context.hint(Nav::Left, "Change it")];
        spelling.into_iter().chain([erase, done]).chain(cancel).collect()
    }
}
