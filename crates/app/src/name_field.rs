//! A name, typed or spelled out with a gamepad.

use stackwell_records::text::{self, MAX_NAME};

use crate::{Nav, PadButton, context::Context, input::Control, page::Change, scene::Hint, screen::Event};

pub(crate) struct NameField {
    pub(crate) text: String,
    /// Whether the text is still the one offered, which typing replaces.
    offered: bool,
}

/// What Left and Right step the last letter through.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_ ";

impl NameField {
    pub(crate) fn offering(text: &str) -> Self {
        Self { text: text.into(), offered: true }
    }

    /// The name as it is stored.
    pub(crate) fn name(&self) -> String {
        text::tidy_name(&self.text)
    }

    pub(crate) fn hints(context: &Context, cancels: bool) -> Vec<Hint> {
        let (erase, back) =
            (context.hint(Nav::Erase, "Erase"), cancels.then(|| context.hint(Nav::Back, "Cancel")));
        let confirm =
            context.hint(Nav::Confirm, if context.devices.on_pad { "Add a letter" } else { "Done" });
        if !context.devices.on_pad {
            return [confirm].into_iter().chain(back).chain([erase]).collect();
        }
        let done = Hint { keys: vec!["Pad Start".into()], label: "Done".into(), nav: None };
        [confirm, context.hint(Nav::Left, "Change it"), erase, done].into_iter().chain(back).collect()
    }

    /// Returns whether `event` was an edit.
    pub(crate) fn edit(&mut self, event: Event) -> bool {
        match (event, event.nav()) {
            (Event::Text(character), _) => {
                if self.offered {
                    self.text.clear();
                }
                self.add(character);
            }
            (Event::Press(Control::Pad(_, PadButton::South)), _) => self.add('A'),
            (_, Some(Nav::Left)) => self.step(-1),
            (_, Some(Nav::Right)) => self.step(1),
            (_, Some(Nav::Erase)) => drop(self.text.pop()),
            _ => return false,
        }
        self.offered = false;
        true
    }

    fn add(&mut self, character: char) {
        if self.text.chars().count() < MAX_NAME {
            self.text += &text::printable(&character.to_string());
        }
    }

    fn step(&mut self, by: i64) {
        let last = self.text.pop().map(|letter| letter.to_ascii_uppercase());
        let place = LETTERS.iter().position(|&letter| Some(letter.into()) == last);
        self.add(LETTERS[place.map_or(0, |place| Change::Step(by).cycle(place, LETTERS.len()))].into());
    }
}
