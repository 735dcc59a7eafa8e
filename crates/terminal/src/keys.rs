//! From the terminal's key events to the app's.

use ratatui::crossterm::event::{
    KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, ModifierKeyCode,
};
use stackwell_scene::{Input, Key};

/// A terminal names keys by what they type. With a Cyrillic layout no letter would play, so its usual places
/// are given here, each over what a US keyboard has there.
const CYRILLIC: [&str; 2] = ["йцукенгшщзхъфывапролджэячсмитьбюі", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s"];

/// What a key means to every terminal program.
#[derive(Debug, PartialEq)]
pub(crate) enum Command {
    Quit,
    Suspend,
    Redraw,
}

impl Command {
    /// What this key does with Ctrl.
    pub(crate) fn with_control(key: Key) -> Option<Self> {
        match key.name() {
            "C" => Some(Self::Quit),
            "Z" => Some(Self::Suspend),
            "L" => Some(Self::Redraw),
            _ => None,
        }
    }
}

/// One thing that a key event asks of the program.
#[derive(Debug, PartialEq)]
pub(crate) enum Stroke {
    Command(Command),
    Input(Input),
}

/// `in_text` says that the terminal is sending text, and so no releases.
pub(crate) fn strokes(event: KeyEvent, in_text: bool) -> Vec<Stroke> {
    if let Some(command) = command(event) {
        return vec![Stroke::Command(command)];
    }
    let is_tap = in_text && event.kind == KeyEventKind::Press;
    let release = key(event.code).filter(|_| is_tap).map(|key| Input::Key { key, pressed: false });
    inputs(event).chain(release).map(Stroke::Input).collect()
}

fn command(event: KeyEvent) -> Option<Command> {
    if event.kind != KeyEventKind::Press || !event.modifiers.contains(KeyModifiers::CONTROL) {
        return None;
    }
    Command::with_control(key(event.code)?)
}

/// A terminal without releases cannot tell its repeats from presses, so those all arrive as presses.
fn inputs(event: KeyEvent) -> impl Iterator<Item = Input> {
    let edge = key(event.code).filter(|_| event.kind != KeyEventKind::Repeat);
    let edge = edge.map(|key| Input::Key { key, pressed: event.kind == KeyEventKind::Press });
    edge.into_iter().chain(text(event).map(Input::Text))
}

fn text(event: KeyEvent) -> Option<char> {
    let typing = event.kind != KeyEventKind::Release && (event.modifiers - KeyModifiers::SHIFT).is_empty();
    let character = event.code.as_char().filter(|_| typing)?;
    // The kitty protocol reports a letter as small under Caps Lock, and some terminals under Shift too.
    let capital =
        event.modifiers.contains(KeyModifiers::SHIFT) != event.state.contains(KeyEventState::CAPS_LOCK);
    if capital { character.to_uppercase().next() } else { Some(character) }
}

/// The key that types this character.
pub(crate) fn typing(character: char) -> Option<Key> {
    let small = character.to_lowercase().next()?;
    let latin = CYRILLIC[0].chars().zip(CYRILLIC[1].chars()).find(|pair| pair.0 == small);
    Key::typing(latin.map_or(character, |pair| pair.1))
}

fn key(code: KeyCode) -> Option<Key> {
    Key::named(match code {
        KeyCode::Char(character) => return typing(character),
        KeyCode::F(number) => return Key::named(&format!("F{number}")),
        KeyCode::Left => "Left",
        KeyCode::Right => "Right",
        KeyCode::Up => "Up",
        KeyCode::Down => "Down",
        KeyCode::Enter => "Enter",
        KeyCode::Esc => "Escape",
        KeyCode::Tab | KeyCode::BackTab => "Tab",
        KeyCode::Backspace => "Backspace",
        KeyCode::Insert => "Insert",
        KeyCode::Delete => "Delete",
        KeyCode::Home => "Home",
        KeyCode::End => "End",
        KeyCode::PageUp => "PageUp",
        KeyCode::PageDown => "PageDown",
        KeyCode::CapsLock => "CapsLock",
        KeyCode::Menu => "Menu",
        KeyCode::Pause => "Pause",
        KeyCode::Modifier(ModifierKeyCode::LeftShift) => "ShiftLeft",
        KeyCode::Modifier(ModifierKeyCode::RightShift) => "ShiftRight",
        KeyCode::Modifier(ModifierKeyCode::LeftControl) => "ControlLeft",
        KeyCode::Modifier(ModifierKeyCode::RightControl) => "ControlRight",
        KeyCode::Modifier(ModifierKeyCode::LeftAlt) => "AltLeft",
        KeyCode::Modifier(ModifierKeyCode::RightAlt) => "AltRight",
        KeyCode::Modifier(ModifierKeyCode::LeftSuper) => "SuperLeft",
        KeyCode::Modifier(ModifierKeyCode::RightSuper) => "SuperRight",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn event(character: char, modifiers: KeyModifiers, kind: KeyEventKind) -> KeyEvent {
        KeyEvent::new_with_kind(KeyCode::Char(character), modifiers, kind)
    }

    fn z(pressed: bool) -> Input {
        Input::Key { key: Key::named("Z").unwrap(), pressed }
    }

    #[test]
    fn a_repeat_types_but_is_no_press() {
        let of = |kind| inputs(event('z', KeyModifiers::NONE, kind)).collect::<Vec<_>>();
        assert_eq!(of(KeyEventKind::Press), [z(true), Input::Text('z')]);
        assert_eq!(of(KeyEventKind::Repeat), [Input::Text('z')]);
        assert_eq!(of(KeyEventKind::Release), [z(false)]);
    }

    #[test]
    fn shift_and_a_cyrillic_layout_change_the_text_but_not_the_key() {
        for (reported, typed) in [('z', 'Z'), ('Z', 'Z'), ('я', 'Я'), ('Я', 'Я')] {
            let got: Vec<_> = inputs(event(reported, KeyModifiers::SHIFT, KeyEventKind::Press)).collect();
            assert_eq!(got, [z(true), Input::Text(typed)]);
        }
    }

    #[test]
    fn the_keys_that_edit_a_text_reach_the_app() {
        let codes = [KeyCode::Left, KeyCode::Right, KeyCode::Home, KeyCode::End, KeyCode::Delete];
        for (code, key) in codes.into_iter().zip([Key::LEFT, Key::RIGHT, Key::HOME, Key::END, Key::DELETE]) {
            assert_eq!(inputs(code.into()).collect::<Vec<_>>(), [Input::Key { key, pressed: true }]);
        }
    }

    #[test]
    fn a_key_that_comes_as_text_is_not_left_down() {
        let typed = [z(true), Input::Text('z'), z(false)].map(Stroke::Input);
        assert_eq!(strokes(KeyCode::Char('z').into(), true), typed);
        assert_eq!(strokes(KeyCode::Char('z').into(), false), typed[..2]);
    }

    #[test]
    fn a_key_released_under_control_is_still_released() {
        assert_eq!(command(event('z', KeyModifiers::CONTROL, KeyEventKind::Press)), Some(Command::Suspend));
        let release = event('z', KeyModifiers::CONTROL, KeyEventKind::Release);
        assert_eq!((command(release), inputs(release).next()), (None, Some(z(false))));
    }
}
