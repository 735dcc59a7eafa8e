//! What moves when something happens, and how a well is read.

use serde::Deserialize;

use super::{Rgb, read};

/// What each event throws.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effects {
    /// How full rows go. Rules with `look.clear = "centre-out"` keep their own wipe.
    pub rows: Vanish,
    /// A hard drop.
    pub drop: Effect,
    /// A clear.
    pub clear: Effect,
    /// A clear of four rows or more.
    pub four: Effect,
    /// A spin.
    pub spin: Effect,
    /// A combo, or a chain's later links.
    pub chain: Effect,
    /// A clear that empties the well.
    pub perfect: Effect,
    /// Garbage on its way to another well.
    pub attack: Effect,
    /// A new level, section or grade.
    pub level: Effect,
    /// A win, or a personal best.
    pub win: Effect,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effect {
    /// What is thrown.
    pub particle: Particle,
    /// The particles' colours. If there are none, they have those of the blocks or of the palette.
    #[serde(deserialize_with = "read::colours")]
    pub colours: Vec<Rgb>,
    /// How many there are and how fast they fly, as a multiple of the usual. 0 shows nothing.
    #[serde(deserialize_with = "read::within::<_, 0, 200>")]
    pub strength: f32,
}

impl Default for Effect {
    fn default() -> Self {
        Self { particle: Particle::Sparks, colours: Vec::new(), strength: 1.0 }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Particle {
    #[default]
    Sparks,
    Shards,
    Pixels,
    Confetti,
    Embers,
    Bubbles,
    Stars,
    Petals,
    Snow,
    Bolts,
    None,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Layout {
    /// Where the next pieces stand. Above the well there is room for three, and the rest stay beside it under
    /// **Then**.
    pub next: NextPlace,
    /// How the stack is told from the piece in play.
    pub stack: StackLook,
}

/// Where the next pieces stand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NextPlace {
    /// Above the well in a game that goes by sections or starts at 20G, and otherwise beside it.
    #[default]
    Auto,
    Beside,
    Above,
}

/// How the stack is told from the piece in play.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StackLook {
    /// Dimmed and outlined in a game that goes by sections or starts at 20G, and in any other while it is at
    /// 20G. A colour game's is always plain.
    #[default]
    Auto,
    Plain,
    Dimmed,
    /// Always dimmed and outlined.
    Outlined,
}

/// How full rows go.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Vanish {
    #[default]
    Flash,
    /// A beam crosses them.
    Sweep,
    /// They turn to dots.
    Dissolve,
    /// They shrink to a line.
    Squash,
    Tumble,
    Burn,
    Float,
}

/// How one screen gives way to the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transition {
    #[default]
    Slide,
    Fade,
    Zoom,
    Wipe,
    Blocks,
    None,
}
