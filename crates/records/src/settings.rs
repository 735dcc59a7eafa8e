//! What the player has chosen, as `settings.toml` holds it.
//!
//! The file is at version 1. A key added later has a default that means "as before", so every file of
//! an earlier release stays readable.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};
use stackwell_engine::{Handling, spec::SoftDrop};

use crate::{Tenths, VersusSettings};

/// The loudest that a volume goes.
pub const MAX_VOLUME: u8 = 10;
/// The sizes that the interface may have, in per cent.
pub const INTERFACE_SIZES: RangeInclusive<u8> = 75..=200;

/// For each action's name, the names of the keys and gamepad buttons that do it.
pub type BindingNames = BTreeMap<String, Vec<String>>;

/// By a mode's name in lower case and then by parameter, the values that are not its defaults.
pub type ModeParameters = BTreeMap<String, BTreeMap<String, String>>;

/// Everything that is remembered between runs, other than games played.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub sound: SoundSettings,
    pub display: DisplaySettings,
    pub gamepads: GamepadSettings,
    pub versus: VersusSettings,
    /// By seat (`solo`, or `player1` to `player8`), the games last chosen.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub seats: BTreeMap<String, SeatSettings>,
    /// By family of games (`all` for any without its own) and then by seat, the controls that were changed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub controls: BTreeMap<String, BTreeMap<String, BindingNames>>,
    /// By family of games and then by seat, the handling that was changed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub handling: BTreeMap<String, BTreeMap<String, HandlingSettings>>,
    /// The player's `name` and `server` for online play.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub online: BTreeMap<String, String>,
    /// What is printed on the player's keys, where it is not what a US keyboard has in that position.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub key_labels: BTreeMap<String, String>,
}

impl Settings {
    /// The handling that a seat keeps for a family of games, whose name may be in any letter case.
    pub fn handling_of(&self, family: &str, seat: &str) -> HandlingSettings {
        let seats = self.handling.get(&family.trim().to_lowercase());
        seats.and_then(|seats| seats.get(seat)).copied().unwrap_or_default()
    }

    /// Changes what [`Settings::handling_of`] returns.
    pub fn set_handling(&mut self, family: &str, seat: &str, handling: HandlingSettings) {
        let seats = self.handling.entry(family.trim().to_lowercase()).or_default();
        seats.insert(seat.into(), handling);
        seats.retain(|_, handling| *handling != HandlingSettings::default());
        self.handling.retain(|_, seats| !seats.is_empty());
    }
}

/// A player's own figures, in frames unless said otherwise. Whatever is left out is as the rules have it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandlingSettings {
    /// The auto-shift delay (DAS), from a press of Left or Right to its first repeat.
    pub shift_delay: Option<Tenths>,
    /// The auto-repeat rate (ARR), between repeats. 0 goes all the way at once.
    pub shift_repeat: Option<Tenths>,
    /// The DAS cut: for how long a new or turned piece waits, after a shift that was blocked.
    pub shift_cut: Option<u16>,
    /// The soft drop's speed, as a multiple of gravity. 0 goes all the way at once.
    pub soft_drop: Option<u16>,
    /// For how long a drop is ignored after a piece has locked by itself.
    pub drop_guard: Option<u16>,
    /// The entry delay (ARE), before the next piece enters.
    pub entry_delay: Option<u16>,
    /// For how long full rows are shown.
    pub clear_delay: Option<u16>,
}

impl From<HandlingSettings> for Handling {
    fn from(kept: HandlingSettings) -> Self {
        let mut handling = Self::default();
        handling.shift_delay = kept.shift_delay.map(Tenths::frames);
        handling.shift_delay_tenths = kept.shift_delay.map_or(0, Tenths::rest);
        handling.shift_repeat = kept.shift_repeat.map(Tenths::frames);
        handling.shift_repeat_tenths = kept.shift_repeat.map_or(0, Tenths::rest);
        handling.shift_cut = kept.shift_cut.unwrap_or(0);
        handling.entry_delay = kept.entry_delay;
        handling.clear_delay = kept.clear_delay;
        handling.drop_guard = kept.drop_guard.unwrap_or(0);
        handling.soft_drop = kept
            .soft_drop
            .map(|times| if times == 0 { SoftDrop::INSTANT } else { SoftDrop::Times { times } });
        handling
    }
}

/// Volumes, from 0 to [`MAX_VOLUME`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SoundSettings {
    pub music: u8,
    pub effects: u8,
    /// Whether the title and its menus have a song.
    pub menu_music: bool,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self { music: 7, effects: 10, menu_music: true }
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
    /// Whether the picture moves of itself: the well under a drop, one screen into the next, the background.
    pub shake: bool,
    /// The theme of every game and of the menus. Without one, each game has its own.
    pub theme: Option<String>,
    /// Whether the theme's background moves, while `shake` is on.
    pub moving_background: bool,
    /// Whether pieces have colours that a colour-blind player can tell apart, in place of their own.
    pub colour_blind: bool,
    /// What each block carries, so that colour is not needed to tell pieces apart.
    pub marks: BlockMarks,
    /// The size of a window's menus, panels and text, within [`INTERFACE_SIZES`].
    #[serde(deserialize_with = "interface_size")]
    pub interface_size: u8,
    /// Whether a game begins with a countdown.
    pub countdown: bool,
    /// Whether the next pieces show.
    pub next: bool,
    /// Whether clears, spins and levels are named beside the well.
    pub callouts: bool,
    /// Whether the results open with all of their figures.
    pub result_details: bool,
    /// Whether the bot plays a game on the title screen.
    pub demo: bool,
    /// The panels added to every game.
    pub panels: PanelSettings,
}

impl Default for DisplaySettings {
    fn default() -> Self {
        Self {
            fullscreen: false,
            flash: true,
            shake: true,
            theme: None,
            moving_background: true,
            colour_blind: false,
            marks: BlockMarks::None,
            interface_size: 100,
            countdown: true,
            next: true,
            callouts: true,
            result_details: false,
            demo: true,
            panels: PanelSettings::default(),
        }
    }
}

fn interface_size<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<u8, D::Error> {
    let (least, most) = INTERFACE_SIZES.into_inner();
    Ok(i64::deserialize(reader)?.clamp(least.into(), most.into()) as u8)
}

/// What is drawn on each block.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum BlockMarks {
    #[default]
    None,
    /// A pattern for each piece.
    Patterns,
    /// The first letter of its piece's name.
    Letters,
}

impl TryFrom<String> for BlockMarks {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        match &*word.trim().to_lowercase() {
            "none" => Ok(Self::None),
            "patterns" => Ok(Self::Patterns),
            "letters" => Ok(Self::Letters),
            _ => Err(format!("marks is {word:?}, but must be none, patterns or letters")),
        }
    }
}

/// Which of the optional panels are on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PanelSettings {
    /// The share of lines cleared in fours.
    pub fours: bool,
    /// The score that the game is heading for.
    pub pace: bool,
    /// Lines since the last four.
    pub burn: bool,
    /// Pieces since the last of the longest kind.
    pub drought: bool,
    /// The auto-shift counter.
    pub charge: bool,
    /// Taps a second.
    pub tapping: bool,
    /// Pieces a second.
    pub rate: bool,
    /// The buttons held.
    pub buttons: bool,
    /// The score when the level first rose.
    pub transition: bool,
    /// The medals earned.
    pub medals: bool,
    /// Rows of attack, and how many a minute.
    pub attack: bool,
    /// Back-to-backs in a row.
    pub back_to_back: bool,
    /// Finesse faults, and the shortest keys for the last one.
    pub finesse: bool,
}

/// How gamepads are read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GamepadSettings {
    /// Whether a direction is ignored while one at right angles to it is held.
    pub four_way: bool,
    /// Whether, in versus, the first gamepad is the second player's.
    pub swap: bool,
}

/// What one seat last played.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SeatSettings {
    /// The preset's name or the rule file's path.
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
    /// A built-in mode's name, or that of a file in the modes folder.
    pub mode: Option<String>,
    /// The starting level.
    pub level: Option<u32>,
    /// The song to play in place of the game's own.
    pub song: Option<String>,
    /// Each option's value, as it is written after `--option NAME=`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub parameters: ModeParameters,
}
