//! A player's name, typed or spelled out with a gamepad.

use stackwell_records::text::{self, MAX_NAME};

use crate::{
    Nav, PadButton,
    context::Context,
    input::Control,
    page::Change,
    scene::{Hint, Row, Value},
    screen::Event,
};

/// What Left and Right step the last letter through.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_ ";

pub(super) struct Name {
    text: String,
    /// Whether the text is still the one offered, which typing replaces.
    offered: bool,
    unsaved: bool,
}

impl Name {
    pub(super) fn offering(text: String) -> Self {
        Self { text, offered: true, unsaved: false }
    }

    pub(super) fn row(&self) -> Row {
        Row::new("Your name", Value::Text(self.text.clone()))
    }

    pub(super) fn hints(context: &Context) -> Vec<Hint> {
        let erase = context.hint(Nav::Erase, "Erase");
        if context.devices.on_pad {
            let (add, done) = (context.hint(Nav::Confirm, "Add a letter"), context.hint(Nav::Back, "Done"));
            return vec![add, context.hint(Nav::Left, "Change it"), erase, done];
        }
        let remark = Hint { keys: Vec::new(), label: "Type your name".into(), nav: None };
        vec![remark, context.hint(Nav::Confirm, "Done"), erase]
    }

    /// Returns whether `event` was an edit.
    pub(super) fn edit(&mut self, event: Event) -> bool {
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
        (self.offered, self.unsaved) = (false, true);
        true
    }

    /// The name as it is stored, if it has been edited since this was last asked.
    pub(super) fn take_change(&mut self) -> Option<String> {
        std::mem::take(&mut self.unsaved).then(|| text::tidy_name(&self.text))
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
