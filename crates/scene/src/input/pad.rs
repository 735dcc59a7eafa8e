//! What a gamepad has, and what it reports.

/// A button by its place on the pad.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PadButton {
    /// The four directions are those of the d-pad or the left stick.
    Left,
    Right,
    Up,
    Down,
    /// The lowest face button.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    /// The left stick, pushed in.
    LeftStick,
    /// The right stick, pushed in.
    RightStick,
    /// Select, Back or Share.
    Select,
    /// Start or Options.
    Start,
    /// A button that the pad's mapping does not name, by the system's code.
    Other(u32),
}

/// An axis that stands for two directions. Right and up are positive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PadAxis {
    StickX,
    StickY,
    /// A d-pad that arrives as a hat, across.
    HatX,
    /// A d-pad that arrives as a hat, up and down.
    HatY,
}

/// Something that a gamepad reports.
#[derive(Debug, Clone, PartialEq)]
pub enum PadEvent {
    /// The pad was plugged in, and has this name.
    Connected(String),
    Disconnected,
    /// A button is this far down, from 0 to 1.
    Button(PadButton, f32),
    /// An axis is here, from -1 to 1.
    Axis(PadAxis, f32),
}

const NAMES: [(PadButton, &str); 16] = [
    (PadButton::Left, "Left"),
    (PadButton::Right, "Right"),
    (PadButton::Up, "Up"),
    (PadButton::Down, "Down"),
    (PadButton::South, "A"),
    (PadButton::East, "B"),
    (PadButton::West, "X"),
    (PadButton::North, "Y"),
    (PadButton::LeftBumper, "LB"),
    (PadButton::RightBumper, "RB"),
    (PadButton::LeftTrigger, "LT"),
    (PadButton::RightTrigger, "RT"),
    (PadButton::LeftStick, "LS"),
    (PadButton::RightStick, "RS"),
    (PadButton::Select, "Select"),
    (PadButton::Start, "Start"),
];

impl PadButton {
    pub fn named(name: &str) -> Option<Self> {
        let known = NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        known.map(|&(button, _)| button).or_else(|| name.parse().ok().map(Self::Other))
    }

    pub fn name(self) -> String {
        match self {
            Self::Other(code) => code.to_string(),
            _ => NAMES.iter().filter(|&&(button, _)| button == self).map(|&(_, name)| name).collect(),
        }
    }

    /// Whether the two are directions at right angles, as in a diagonal.
    pub fn crosses(self, other: Self) -> bool {
        use PadButton::{Down, Left, Right, Up};
        matches!((self, other), (Left | Right, Up | Down) | (Up | Down, Left | Right))
    }
}
