//! From the Windows console's key records to the app's inputs.
//!
//! Crossterm's own reading drops Shift, Ctrl and Alt as keys, and cannot tell AltGr from a shortcut.

use stackwell_scene::{Input, Key};

use crate::keys::{self, Command, Stroke};

/// Bits of a record's `state`, as in `wincon.h`.
const RIGHT_ALT: u32 = 0x1;
const ALT: u32 = RIGHT_ALT | 0x2;
const CONTROL: u32 = 0x4 | 0x8;
/// Marks the right-hand Ctrl and Alt.
const ENHANCED: u32 = 0x100;

const VK_SHIFT: u16 = 0x10;
const VK_CONTROL: u16 = 0x11;
const VK_ALT: u16 = 0x12;
const RIGHT_SHIFT_SCAN_CODE: u16 = 0x36;

/// The console's `KEY_EVENT_RECORD`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Record {
    pub is_down: bool,
    pub virtual_key: u16,
    pub scan_code: u16,
    /// What it types, in UTF-16.
    pub unit: u16,
    pub state: u32,
}

#[derive(Default)]
pub(crate) struct ConsoleKeys {
    /// The punctuation keys that are down, by virtual key. Shift may change a key's character before it comes up.
    punctuation: Vec<(u16, Key)>,
    /// The first half of a character that takes two records.
    surrogate: Option<u16>,
}

impl ConsoleKeys {
    /// A repeat comes out as a press, which the app ignores while the key is down.
    pub fn read(&mut self, record: Record) -> Vec<Stroke> {
        let Record { is_down, virtual_key, state, .. } = record;
        let (control, alt) = (state & CONTROL != 0, state & ALT != 0);
        // A character that is typed by its number comes as Alt is let go. AltGr is Ctrl and Alt together.
        let types = if virtual_key == VK_ALT { !is_down } else { is_down && control == alt };
        let character = self.character(record.unit, types);
        let key = named(record).or_else(|| self.punctuation(record, character));
        if let Some(command) = key.filter(|_| is_down && control && !alt).and_then(Command::with_control) {
            return vec![Stroke::Command(command)];
        }
        let mut inputs = Vec::from_iter(key.map(|key| Input::Key { key, pressed: is_down }));
        if virtual_key == VK_ALT && is_down && control && state & RIGHT_ALT != 0 {
            // The Ctrl that came before it was part of AltGr.
            inputs.extend(Key::named("ControlLeft").map(|key| Input::Key { key, pressed: false }));
        }
        inputs.into_iter().chain(character.map(Input::Text)).map(Stroke::Input).collect()
    }

    fn character(&mut self, unit: u16, types: bool) -> Option<char> {
        if !types || unit == 0 {
            return None;
        }
        let decoded = char::decode_utf16(self.surrogate.take().into_iter().chain([unit])).last()?;
        self.surrogate = decoded.is_err().then_some(unit);
        decoded.ok().filter(|character| !character.is_control())
    }

    /// The key that is named by the character that it typed as it went down.
    fn punctuation(&mut self, record: Record, character: Option<char>) -> Option<Key> {
        let held = self.punctuation.iter().position(|&(code, _)| code == record.virtual_key);
        let key = held.map(|at| self.punctuation.swap_remove(at).1).or_else(|| keys::typing(character?))?;
        self.punctuation.extend(record.is_down.then_some((record.virtual_key, key)));
        Some(key)
    }
}

/// The key, if its virtual key names it on every layout.
fn named(Record { virtual_key, scan_code, state, .. }: Record) -> Option<Key> {
    let is_right = state & ENHANCED != 0;
    Key::named(match virtual_key {
        0x20 | 0x30..=0x39 | 0x41..=0x5a => return Key::typing(char::from(virtual_key as u8)),
        0x60..=0x69 => return Key::named(&(virtual_key - 0x60).to_string()),
        0x70..=0x7b => return Key::named(&format!("F{}", virtual_key - 0x6f)),
        VK_SHIFT if scan_code == RIGHT_SHIFT_SCAN_CODE => "ShiftRight",
        VK_SHIFT => "ShiftLeft",
        VK_CONTROL if is_right => "ControlRight",
        VK_CONTROL => "ControlLeft",
        VK_ALT if is_right => "AltRight",
        VK_ALT => "AltLeft",
        0x08 => "Backspace",
        0x09 => "Tab",
        0x0d => "Enter",
        0x13 => "Pause",
        0x14 => "CapsLock",
        0x1b => "Escape",
        0x21 => "PageUp",
        0x22 => "PageDown",
        0x23 => "End",
        0x24 => "Home",
        0x25 => "Left",
        0x26 => "Up",
        0x27 => "Right",
        0x28 => "Down",
        0x2d => "Insert",
        0x2e => "Delete",
        0x5d => "Menu",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn down(virtual_key: u16, typed: char, state: u32) -> Record {
        Record { is_down: true, virtual_key, unit: typed as u16, state, ..Record::default() }
    }

    fn up(record: Record) -> Record {
        Record { is_down: false, ..record }
    }

    /// `+Key`, `-Key`, each typed character and each command.
    fn read(records: &[Record]) -> String {
        let mut keys = ConsoleKeys::default();
        let words = records.iter().flat_map(|&record| keys.read(record)).map(|stroke| match stroke {
            Stroke::Input(Input::Key { key, pressed }) => {
                format!("{}{}", if pressed { '+' } else { '-' }, key.name())
            }
            Stroke::Input(Input::Text(character)) => character.to_string(),
            other => format!("{other:?}"),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_shift_is_a_key() {
        let left = down(VK_SHIFT, '\0', 0);
        let right = Record { scan_code: RIGHT_SHIFT_SCAN_CODE, ..left };
        assert_eq!(
            read(&[left, right, up(left), up(right)]),
            "+ShiftLeft +ShiftRight -ShiftLeft -ShiftRight"
        );
    }

    #[test]
    fn alt_gr_types_and_is_no_shortcut() {
        let alt_gr = [down(VK_CONTROL, '\0', CONTROL), down(VK_ALT, '\0', CONTROL | RIGHT_ALT | ENHANCED)];
        assert_eq!(read(&alt_gr), "+ControlLeft +AltRight -ControlLeft");
        assert_eq!(read(&[down(0x51, '@', CONTROL | ALT), down(0x43, 'ć', CONTROL | ALT)]), "+Q @ +C ć");
        assert_eq!(read(&[down(0x43, '\x03', CONTROL), down(0x51, 'q', ALT)]), "Command(Quit) +Q");
    }

    #[test]
    fn a_key_comes_up_as_it_went_down_whatever_shift_does() {
        // On a German keyboard, Shift makes a semicolon of the comma.
        let records = [down(0xbc, ',', 0), down(0xbc, ';', 0), up(down(0xbc, ';', 0))];
        assert_eq!(read(&records), "+Comma , +Comma ; -Comma");
    }

    #[test]
    fn a_pasted_character_of_two_units_is_one() {
        let [high, low] = [0xd83d, 0xde42].map(|unit| Record { is_down: true, unit, ..Record::default() });
        assert_eq!(read(&[high, up(high), low, up(low)]), "🙂");
    }
}
