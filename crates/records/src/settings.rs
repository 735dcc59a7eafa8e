//! What the player has chosen, as `settings.toml` holds it.
//!
//! The file is at version 1. A key added later has a default that means "as before", so every file of
//! an earlier release stays readable.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The loudest that a volume goes.
pub const MAX_VOLUME: u8 = 10;

/// For each action's name, the names of the keys and gamepad buttons that do it.
pub type BindingNames = BTreeMap<String, Vec<String>>;

/// Everything that is remembered between runs, other than games played.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// The volumes.
    pub sound: SoundSettings,
    /// How the game is shown.
    pub display: DisplaySettings,
    /// How gamepads are read.
    pub gamepads: GamepadSettings,
    /// What both sides of a local match share.
    pub versus: VersusSettings,
    /// By seat (`solo`, `player1`, `player2`), the games last chosen.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub seats: BTreeMap<String, SeatSettings>,
    /// By family of games (`all` for any without its own) and then by seat, the controls that were changed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub controls: BTreeMap<String, BTreeMap<String, BindingNames>>,
    /// What is printed on the player's keys, where it is not what a US keyboard has in that position.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub key_labels: BTreeMap<String, String>,
}

/// Volumes, from 0 to [`MAX_VOLUME`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SoundSettings {
    /// Of the songs.
    pub music: u8,
    /// Of the effects.
    pub effects: u8,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self { music: 7, effects: 10 }
    }
}

/// How the game is shown. None of it changes any timing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DisplaySettings {
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// Whether locks and clears flash and throw sparks.
    pub flash: bool,
    /// Whether the well moves under a drop or a big clear.
    pub shake: bool,
    /// Whether each block carries its piece's letter, so that colour is not needed to tell them apart.
    pub letters: bool,
    /// Whether a game begins with a countdown.
    pub countdown: bool,
}

impl Default for DisplaySettings {
    fn default() -> Self {
        Self { fullscreen: false, flash: true, shake: true, letters: false, countdown: true }
    }
}

/// How gamepads are read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GamepadSettings {
    /// Whether a direction is ignored while one at right angles to it is held.
    pub four_way: bool,
    /// Whether, in versus, the first gamepad is the second player's.
    pub swap: bool,
}

/// What both sides of a local match share.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct VersusSettings {
    /// Whether the match is for the higher score, with no garbage sent.
    pub for_score: bool,
    /// The mode's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
}

/// What one seat last played.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SeatSettings {
    /// The preset's name or the rule file's path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// The actions that the player has used, and so needs no reminder of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub learned: Vec<String>,
    /// By game, how it was last set up.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub games: BTreeMap<String, GameSettings>,
}

/// How a game is set up. Whatever is left out is as its rules have it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GameSettings {
    /// The mode's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    /// The starting level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
    /// The song to play in place of the game's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub song: Option<String>,
    /// Each option's value, as it is written after `--option NAME=`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
}
