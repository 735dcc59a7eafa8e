//! One gamepad: from its raw buttons and axes to clean presses and releases.

/// A stick or trigger is pressed past the first of these and released under the second, so that a
/// trembling pull counts once.
const PRESS: f32 = 0.6;
const RELEASE: f32 = 0.35;

/// A button by its place on the pad.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PadButton {
    /// On the d-pad or the left stick, as are the next three.
    Left,
    /// Right.
    Right,
    /// Up.
    Up,
    /// Down.
    Down,
    /// The lowest face button.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// The left shoulder button.
    LeftBumper,
    /// The right shoulder button.
    RightBumper,
    /// The left trigger.
    LeftTrigger,
    /// The right trigger.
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
    /// The left stick, across.
    StickX,
    /// The left stick, up and down.
    StickY,
    /// A d-pad that arrives as a hat, across.
    HatX,
    /// The same, up and down.
    HatY,
}

/// News of a gamepad.
#[derive(Debug, Clone, PartialEq)]
pub enum PadEvent {
    /// It is there, and has this name.
    Connected(String),
    /// It is gone.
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
    pub(crate) fn named(name: &str) -> Option<Self> {
        let known = NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        known.map(|&(button, _)| button).or_else(|| name.parse().ok().map(Self::Other))
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Other(code) => code.to_string(),
            _ => NAMES.iter().filter(|&&(button, _)| button == self).map(|&(_, name)| name).collect(),
        }
    }

    fn crosses(self, other: Self) -> bool {
        use PadButton::{Down, Left, Right, Up};
        matches!((self, other), (Left | Right, Up | Down) | (Up | Down, Left | Right))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Pad {
    /// The system's number for it.
    pub(crate) id: usize,
    pub(crate) name: String,
    pub(crate) connected: bool,
    /// Each button that is down, oldest first, once for every axis or real button that holds it.
    sources: Vec<(PadButton, Option<PadAxis>)>,
    /// Whether Up went down while Left or Right was held, as it does when a thumb rocks between them.
    brushed: bool,
}

impl Pad {
    pub(crate) fn update(&mut self, event: PadEvent) {
        match event {
            PadEvent::Connected(name) => (self.name, self.connected) = (name, true),
            PadEvent::Disconnected => {
                self.connected = false;
                self.sources.clear();
            }
            PadEvent::Button(button, value) => self.set((button, None), value),
            PadEvent::Axis(axis, value) => {
                let (negative, positive) = match axis {
                    PadAxis::StickX | PadAxis::HatX => (PadButton::Left, PadButton::Right),
                    PadAxis::StickY | PadAxis::HatY => (PadButton::Down, PadButton::Up),
                };
                self.set((negative, Some(axis)), -value);
                self.set((positive, Some(axis)), value);
            }
        }
    }

    fn set(&mut self, source: (PadButton, Option<PadAxis>), value: f32) {
        if value < RELEASE {
            self.sources.retain(|&held| held != source);
        } else if value > PRESS && !self.sources.contains(&source) {
            if source.0 == PadButton::Up {
                self.brushed = self.sources.iter().any(|(held, _)| held.crosses(PadButton::Up));
            }
            self.sources.push(source);
        }
    }

    /// The buttons that count as held. With `four_way`, the older of two crossing directions wins,
    /// and an Up that lost once stays out, since it would drop the piece.
    pub(crate) fn held(&self, four_way: bool) -> Vec<PadButton> {
        let mut held: Vec<PadButton> = Vec::new();
        for &(button, _) in &self.sources {
            let brushed = four_way && self.brushed && button == PadButton::Up;
            if !brushed && !held.iter().any(|&older| older == button || four_way && older.crosses(button)) {
                held.push(button);
            }
        }
        held
    }
}
