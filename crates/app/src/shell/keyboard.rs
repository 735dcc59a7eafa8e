//! What the player's keyboard has printed on each key. Keys are bound by position, and prompts must name them.

use std::collections::BTreeMap;

use stackwell_scene::Key;

use super::App;

/// The three rows of letters on a US keyboard, and then what the other common layouts have in those places.
const LAYOUTS: [&str; 5] = [
    "qwertyuiopasdfghjkl;zxcvbnm,./",
    "qwertzuiopasdfghjklöyxcvbnm,.-",
    "azertyuiopqsdfghjklmwxcvbn,;:!",
    "',.pyfgcrlaoeuidhtns;qjkxbmwvz",
    "qwfpgjluy;arstdhneiozxcvbkm,./",
];

pub(super) type Labels = BTreeMap<String, String>;

fn places(layout: &str) -> impl Iterator<Item = (Key, char)> {
    LAYOUTS[0].chars().filter_map(Key::typing).zip(layout.chars())
}

fn label(labels: &mut Labels, key: Key, character: char) {
    // The capital of ß is two letters, and is on no key.
    let capital = character.to_uppercase().to_string().parse().unwrap_or(character).to_string();
    if capital == key.label() {
        labels.remove(key.name());
    } else if !character.is_whitespace() && !character.is_control() {
        labels.insert(key.name().into(), capital);
    }
}

impl App {
    /// Says what each key types with no modifier, where the system can tell. It will tell again, so this is not saved.
    pub fn set_key_labels(&mut self, typed: impl IntoIterator<Item = (Key, char)>) {
        let labels = &mut self.context.settings.key_labels;
        self.labels_set_aside.get_or_insert_with(|| labels.clone());
        for (key, character) in typed.into_iter().filter(|(key, _)| key.has_character()) {
            label(labels, key, character);
        }
    }

    /// Says that the front end names keys by what they type, and not by where they are. The window's labels are
    /// wrong there, and are only kept for it.
    pub fn name_keys_as_typed(&mut self) {
        self.labels_set_aside = Some(std::mem::take(&mut self.context.settings.key_labels));
    }

    /// Notes what a key typed. A letter in an unexpected place tells the layout, and so where the others are:
    /// a player who is asked for Z presses their Z, and never the key that was meant.
    pub(super) fn learn_label(&mut self, key: Key, character: char) {
        if !key.has_character() {
            return;
        }
        let labels = &mut self.context.settings.key_labels;
        let believed = labels.get(key.name()).cloned().unwrap_or_else(|| key.label());
        let is_news =
            character.is_ascii_alphabetic() && !believed.eq_ignore_ascii_case(&character.to_string());
        let seen = (key, character.to_ascii_lowercase());
        if let Some(layout) =
            LAYOUTS.into_iter().find(|layout| is_news && places(layout).any(|it| it == seen))
        {
            labels.clear();
            places(layout).for_each(|(key, character)| label(labels, key, character));
        }
        label(labels, key, character);
    }
}
