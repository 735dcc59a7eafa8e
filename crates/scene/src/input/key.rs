//! Keys by position.

/// A position on the keyboard, named for what a US keyboard has there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(&'static str);

const ALPHANUMERIC: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const SHIFTED_DIGITS: &str = ")!@#$%^&*(";
/// Each punctuation key, with the characters that it types without and with Shift.
const PUNCTUATION: [(&str, char, char); 11] = [
    ("Comma", ',', '<'),
    ("Period", '.', '>'),
    ("Slash", '/', '?'),
    ("Semicolon", ';', ':'),
    ("Quote", '\'', '"'),
    ("OpenBracket", '[', '{'),
    ("CloseBracket", ']', '}'),
    ("Backslash", '\\', '|'),
    ("Minus", '-', '_'),
    ("Equals", '=', '+'),
    ("Backtick", '`', '~'),
];
const OTHERS: &str = "Left Right Up Down Enter Escape Space Tab Backspace Insert Delete Home End PageUp \
    PageDown ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight CapsLock \
    IntlBackslash Plus Menu Pause F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

impl Key {
    pub const LEFT: Self = Self("Left");
    pub const RIGHT: Self = Self("Right");
    pub const UP: Self = Self("Up");
    pub const DOWN: Self = Self("Down");
    pub const PAGE_UP: Self = Self("PageUp");
    pub const PAGE_DOWN: Self = Self("PageDown");
    pub const HOME: Self = Self("Home");
    pub const END: Self = Self("End");
    pub const SPACE: Self = Self("Space");
    pub const TAB: Self = Self("Tab");
    pub const ENTER: Self = Self("Enter");
    pub const ESCAPE: Self = Self("Escape");
    pub const BACKSPACE: Self = Self("Backspace");
    pub const DELETE: Self = Self("Delete");
    pub const FULLSCREEN: Self = Self("F11");

    /// The key with this name, in any letter case: `A` to `Z`, `0` to `9`, `F1` to `F12`, `Left`, `Enter`,
    /// `Escape`, `Space`, `PageUp`, `ShiftLeft`, `ControlRight`, `Comma`, `OpenBracket` and so on.
    ///
    /// ```
    /// use stackwell_scene::Key;
    /// assert_eq!(Key::named("comma"), Key::typing('<'));
    /// assert_eq!(Key::named("Hyper"), None);
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        (0..ALPHANUMERIC.len())
            .map(|at| &ALPHANUMERIC[at..=at])
            .chain(PUNCTUATION.iter().map(|&(name, ..)| name))
            .chain(OTHERS.split(' '))
            .find(|known| known.eq_ignore_ascii_case(name.trim()))
            .map(Self)
    }

    /// The key that types `character` on a US keyboard, for a front end that is told only characters.
    pub fn typing(character: char) -> Option<Self> {
        if let Some(&(name, ..)) = PUNCTUATION.iter().find(|key| key.1 == character || key.2 == character) {
            return Some(Self(name));
        }
        match SHIFTED_DIGITS.find(character) {
            Some(digit) => Self::named(&digit.to_string()),
            None if character == ' ' => Self::named("Space"),
            None => Self::named(&character.to_string()),
        }
    }

    /// The name that [`Key::named`] and the settings file know it by.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Whether it types a character, which depends on the layout.
    pub fn has_character(self) -> bool {
        self.label().len() == 1 || self.0 == "IntlBackslash"
    }

    /// What a US keyboard has printed on it.
    pub fn label(self) -> String {
        if let Some((_, character, _)) = PUNCTUATION.iter().find(|key| key.0 == self.0) {
            return character.to_string();
        }
        let name = self.0.replace("Control", "Ctrl").replace("Escape", "Esc");
        let sided = |side| Some(format!("{side} {}", name.strip_suffix(side).filter(|key| !key.is_empty())?));
        sided("Left").or_else(|| sided("Right")).unwrap_or(name)
    }
}
