//! Which keys and gamepad buttons do what, for each seat.
//!
//! # Default controls
//!
//! Keys are bound by position. They are named here as on a US keyboard, and gamepad buttons as on an Xbox
//! pad. The left stick does what the D-pad does. An action may have any number of keys and buttons, but each
//! key or button has only one action. Esc always pauses, and cannot be rebound. Players 3 to 8 have no keys
//! until you give them some.
//!
//! In the games with a cursor, whose family is `cursor`, Space swaps or throws, as `turn_right` does.

use stackwell_engine::Rules;
use stackwell_records::{BindingNames, Settings};
use stackwell_scene::{Control, Key, PadButton};

use crate::Seat;

/// The name under which the settings keep the controls of every family that has none of its own.
pub const ALL_GAMES: &str = "all";

/// The family of the games with a cursor, whose buttons have other names and uses.
const CURSOR_GAMES: &str = "cursor";

/// The family whose controls and handling these rules use.
pub fn family(rules: &Rules) -> &str {
    Some(&*rules.spec().family).filter(|family| !family.is_empty()).unwrap_or("Other")
}

/// What the settings call a family of games.
pub fn family_key(family: &str) -> String {
    family.trim().to_lowercase()
}

/// Whether these are the games with a cursor, in which the actions have other names and uses.
pub fn is_cursor_family(family: &str) -> bool {
    family_key(family) == CURSOR_GAMES
}

/// What a key or button can be bound to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    Down,
    Up,
    Anticlockwise,
    Clockwise,
    Half,
    Hold,
    Flip,
    Anticlockwise2,
    Clockwise2,
    Pause,
    Restart,
    HideNext,
    Undo,
    Rewind,
    Slower,
    Faster,
    Edit,
    Hint,
}

pub struct ActionInfo {
    pub action: Action,
    /// Its name in the settings file.
    pub name: &'static str,
    pub label: &'static str,
    /// The default keys of each [`Seat`] that has any.
    keys: [&'static str; 3],
    pad: &'static str,
}

const fn info(
    action: Action,
    name: &'static str,
    label: &'static str,
    keys: [&'static str; 3],
    pad: &'static str,
) -> ActionInfo {
    ActionInfo { action, name, label, keys, pad }
}

pub const ACTIONS: &[ActionInfo] = &[
    info(Action::Left, "left", "Left", ["Left", "A", "Left"], "Left"),
    info(Action::Right, "right", "Right", ["Right", "D", "Right"], "Right"),
    info(Action::Down, "soft_drop", "Soft drop", ["Down", "S", "Down"], "Down"),
    info(Action::Up, "drop", "Hard drop", ["Up Space", "W", "Up"], "Up"),
    info(Action::Anticlockwise, "turn_left", "Turn left", ["Z", "C", "Comma"], "A"),
    info(Action::Clockwise, "turn_right", "Turn right", ["X", "V", "Period"], "B"),
    info(Action::Half, "half_turn", "Half turn (180)", ["A", "F", "L"], "Y"),
    info(Action::Hold, "hold", "Hold", ["C ShiftLeft", "B", "Slash"], "LB RB"),
    info(Action::Flip, "flip", "Flip", ["S", "G", "Semicolon"], "RT"),
    info(Action::Anticlockwise2, "turn_left_2", "Second turn left", ["V", "", ""], "X"),
    info(Action::Clockwise2, "turn_right_2", "Second turn right", ["", "", ""], ""),
    info(Action::Pause, "pause", "Pause", ["P", "", "P"], "Start"),
    info(Action::Restart, "restart", "Restart", ["R", "", ""], "Select"),
    info(Action::HideNext, "hide_next", "Hide next", ["N", "", ""], "LS"),
    info(Action::Undo, "undo", "Practice: undo", ["U Backspace", "", ""], "RS"),
    info(Action::Rewind, "rewind", "Practice: rewind", ["B", "", ""], "LT"),
    info(Action::Slower, "slower", "Practice: slower", ["Minus", "", ""], ""),
    info(Action::Faster, "faster", "Practice: faster", ["Equals", "", ""], ""),
    info(Action::Edit, "edit", "Practice: edit", ["E", "", ""], ""),
    info(Action::Hint, "hint", "Practice: hints", ["H", "", ""], ""),
];

impl Action {
    /// Whether it does anything for this seat. Practice is for one.
    pub fn serves(self, seat: Seat) -> bool {
        seat == Seat::Solo
            || !matches!(
                self,
                Self::Undo | Self::Rewind | Self::Slower | Self::Faster | Self::Edit | Self::Hint
            )
    }

    /// What it is called in the games of `family`.
    pub fn label(self, family: &str) -> &'static str {
        match self {
            _ if !is_cursor_family(family) => self.info().label,
            Self::Down => "Down, or pull",
            Self::Up => "Up, or throw",
            Self::Anticlockwise => "Swap, or pull",
            Self::Clockwise => "Swap, or throw",
            Self::Anticlockwise2 => "Second swap, or pull",
            Self::Clockwise2 => "Second swap, or throw",
            Self::Hold => "Hurry the rows",
            _ => self.info().label,
        }
    }

    /// Whether the games of `family` have a use of its own for it.
    pub fn serves_family(self, family: &str) -> bool {
        !is_cursor_family(family) || !matches!(self, Self::Half | Self::Flip | Self::HideNext)
    }

    pub fn info(self) -> &'static ActionInfo {
        ACTIONS.iter().find(|info| info.action == self).expect("every action is listed")
    }
}

/// A key, or a button of whichever pad the seat has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    Key(Key),
    Pad(PadButton),
}

impl Binding {
    pub fn named(name: &str) -> Option<Self> {
        match name.trim().to_ascii_lowercase().strip_prefix("pad") {
            Some(button) => PadButton::named(button.trim()).map(Self::Pad),
            None => Key::named(name).map(Self::Key),
        }
    }

    fn name(self) -> String {
        match self {
            Self::Key(key) => key.name().into(),
            Self::Pad(button) => format!("Pad {}", button.name()),
        }
    }

    /// What the player's own device calls it.
    pub fn label(self, settings: &Settings) -> String {
        match self {
            Self::Key(key) => settings.key_labels.get(key.name()).cloned().unwrap_or_else(|| key.label()),
            Self::Pad(_) => self.name(),
        }
    }
}

impl From<Control> for Binding {
    fn from(control: Control) -> Self {
        match control {
            Control::Key(key) => Self::Key(key),
            Control::Pad(_, button) => Self::Pad(button),
        }
    }
}

/// One seat's controls. A binding has at most one action; an action has any number of bindings.
#[derive(Debug, Clone, PartialEq)]
pub struct Bindings {
    pub seat: Seat,
    /// Whether the first gamepad is the second player's.
    swaps_pads: bool,
    /// How many people share out the gamepads.
    pub(crate) people: usize,
    pairs: Vec<(Binding, Action)>,
}

impl Bindings {
    /// The controls of `seat` in the games of `family`. An action that the settings leave out has its defaults.
    pub fn load(settings: &Settings, family: &str, seat: Seat) -> Self {
        let of = |family| settings.controls.get(&family_key(family))?.get(seat.name());
        let stored = of(family).or_else(|| of(ALL_GAMES));
        let mut bindings = Self { seat, swaps_pads: settings.gamepads.swap, people: 1, pairs: Vec::new() };
        for info in ACTIONS {
            let keys = info
                .keys
                .get(seat as usize)
                .unwrap_or(&"")
                .split(' ')
                .filter_map(Key::named)
                .map(Binding::Key);
            let buttons = info.pad.split(' ').filter_map(PadButton::named).map(Binding::Pad);
            if !stored.is_some_and(|stored| stored.contains_key(info.name)) {
                bindings.pairs.extend(keys.chain(buttons).map(|binding| (binding, info.action)));
            }
        }
        for info in ACTIONS {
            let names = stored.and_then(|stored| stored.get(info.name)).into_iter().flatten();
            for binding in names.filter_map(|name| Binding::named(name)) {
                bindings.bind(binding, info.action);
            }
        }
        // Space drops a piece, but as a second Up it would only move a cursor.
        let space = (Binding::Key(Key::SPACE), Action::Up);
        if is_cursor_family(family) && of(family).is_none() && bindings.pairs.contains(&space) {
            bindings.bind(space.0, Action::Clockwise);
        }
        bindings
    }

    /// The same, for one of so many people.
    #[must_use]
    pub fn among(self, people: usize) -> Self {
        Self { people, ..self }
    }

    /// Whether the gamepad in `slot` works for this seat.
    pub fn has_pad(&self, slot: usize) -> bool {
        let people = self.people.max(self.seat as usize);
        self.seat == Seat::Solo || self.seat == Seat::of_pad(slot, self.swaps_pads, people)
    }

    pub fn store(&self, settings: &mut Settings, family: &str) {
        let names = |info: &ActionInfo| (info.name.into(), self.of(info.action).map(Binding::name).collect());
        let names: BindingNames = ACTIONS.iter().map(names).collect();
        settings.controls.entry(family_key(family)).or_default().insert(self.seat.name().into(), names);
    }

    /// Gives `binding` to `action`, and returns the action that had it.
    pub fn bind(&mut self, binding: Binding, action: Action) -> Option<Action> {
        let former = self.unbind(binding);
        self.pairs.push((binding, action));
        former
    }

    pub fn unbind(&mut self, binding: Binding) -> Option<Action> {
        let at = self.pairs.iter().position(|&(bound, _)| bound == binding)?;
        Some(self.pairs.remove(at).1)
    }

    pub fn of(&self, action: Action) -> impl Iterator<Item = Binding> {
        self.pairs.iter().filter(move |&&(_, bound)| bound == action).map(|&(binding, _)| binding)
    }

    /// What `control` does for this seat.
    pub fn action(&self, control: Control) -> Option<Action> {
        if matches!(control, Control::Pad(slot, _) if !self.has_pad(slot)) {
            return None;
        }
        self.pairs.iter().find(|&&(binding, _)| binding == control.into()).map(|&(_, action)| action)
    }
}

/// The names in the settings' controls that mean nothing, for a message.
pub fn unknown_names(settings: &Settings) -> Vec<&str> {
    let mut unknown = Vec::new();
    for (action, names) in settings.controls.values().flat_map(|seats| seats.values()).flatten() {
        if !ACTIONS.iter().any(|info| info.name == action) {
            unknown.push(&**action);
        }
        unknown.extend(names.iter().map(String::as_str).filter(|name| Binding::named(name).is_none()));
    }
    unknown
}
