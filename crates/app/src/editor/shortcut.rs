//! The editor's own keys.

use stackwell_scene::{Control, Hint, Key, Nav, PadButton};

use crate::ui::{Context, Event};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shortcut {
    Try,
    Undo,
    Redo,
    Save,
}

/// A gamepad's button, and its name in a hint.
type Button = (PadButton, &'static str);

/// Each with its letter, the letter that does the same with Ctrl, and its button.
const SHORTCUTS: [(Shortcut, char, char, Option<Button>); 4] = [
    (Shortcut::Try, 't', 't', Some((PadButton::Select, "Pad Select"))),
    (Shortcut::Undo, 'u', 'z', Some((PadButton::North, "Pad Y"))),
    (Shortcut::Redo, 'r', 'y', None),
    (Shortcut::Save, 's', 's', None),
];

/// Whether `event` is a press of Tab, which goes between the form and the well.
pub(super) fn is_tab(event: Event) -> bool {
    matches!(event, Event::Press(Control::Key(key)) if key.name() == "Tab")
}

impl Shortcut {
    pub(super) fn of(event: Event, context: &Context) -> Option<Self> {
        let holds = |start: &str| {
            context
                .devices
                .held()
                .iter()
                .any(|it| matches!(it, Control::Key(key) if key.name().starts_with(start)))
        };
        let label = |key: Key| {
            context
                .settings
                .key_labels
                .get(key.name())
                .filter(|it| it.is_ascii())
                .cloned()
                .unwrap_or_else(|| key.label())
        };
        let found = SHORTCUTS.iter().find(|&&(shortcut, letter, with_control, button)| match event {
            _ if is_tab(event) => shortcut == Self::Try,
            Event::Nav(Nav::Command(command)) => command == shortcut as u8,
            // Shortcuts are key presses and not typed text, so that a stray paste sets none off.
            Event::Press(Control::Key(key)) => {
                let wanted = if holds("Control") || holds("Super") { with_control } else { letter };
                label(key).eq_ignore_ascii_case(&wanted.to_string())
            }
            Event::Press(Control::Pad(_, pressed)) => button.is_some_and(|(button, _)| button == pressed),
            _ => false,
        });
        found.map(|found| if found.0 == Self::Undo && holds("Shift") { Self::Redo } else { found.0 })
    }

    /// The shortcut's hint, unless the device in use has no key for it.
    pub(super) fn hint(self, context: &Context) -> Option<Hint> {
        let (_, letter, _, button) = SHORTCUTS[self as usize];
        let key = match self {
            _ if context.devices.on_pad => button?.1.into(),
            Self::Try => "Tab".into(),
            _ => letter.to_uppercase().to_string(),
        };
        let label = ["Try", "Undo", "Redo", "Save"][self as usize].into();
        Some(Hint { keys: vec![key], label, nav: Some(Nav::Command(self as u8)) })
    }
}
