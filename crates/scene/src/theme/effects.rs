//! What moves when something happens, and how a well is read.

use serde::Deserialize;

use super::{Rgb, read};

/// What each event throws.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effects {
    pub rows: Vanish,
    /// A hard drop.
    pub drop: Effect,
    pub clear: Effect,
    /// A clear of four rows or more.
    pub four: Effect,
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
    pub particle: Particle,
    /// If there are none, particles have the colours of the blocks.
    #[serde(deserialize_with = "read::colours")]
    pub colours: Vec<Rgb>,
    /// How many and how fast, from 0 to 2 times the usual.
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
    pub next: NextPlace,
    pub stack: StackLook,
}

/// Where the next pieces stand.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NextPlace {
    /// Above the well in a game that reaches 20G, and otherwise beside it.
    #[default]
    Auto,
    Beside,
    Above,
}

/// How the stack is told from the piece in play.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StackLook {
    /// Dimmed and outlined at 20G, and otherwise plain.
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
    Sweep,
    Dissolve,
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
