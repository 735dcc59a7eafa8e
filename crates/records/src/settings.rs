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
    /// Volumes and music.
    pub sound: SoundSettings,
    /// How the game is shown. None of it changes any timing.
    pub display: DisplaySettings,
    /// How gamepads are read.
    pub gamepads: GamepadSettings,
    /// How the last match at this machine was set up.
    pub versus: VersusSettings,
    /// What each seat last played. A seat is `solo`, or `player1` to `player8`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub seats: BTreeMap<String, SeatSettings>,
    /// The controls that you have changed, as `[controls.FAMILY.SEAT]`. A family is named as in the menu, in
    /// any letter case, and `all` stands for every family without controls of its own. Each key is an action,
    /// and holds a list of keys and gamepad buttons, as in `left = ["J", "Pad Left"]`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub controls: BTreeMap<String, BTreeMap<String, BindingNames>>,
    /// The handling that you have changed, as `[handling.FAMILY.SEAT]`. Times are in frames, and whatever is
    /// left out is as the rules have it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub handling: BTreeMap<String, BTreeMap<String, HandlingSettings>>,
    /// Your `name` and `server` for online play.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub online: BTreeMap<String, String>,
    /// What is printed on your keys, where that is not what a US keyboard has in the same position.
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

/// A player's own timings, in frames unless said otherwise. Whatever is left out is as the rules have it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandlingSettings {
    /// The auto-shift delay (DAS), from a press of Left or Right to its first repeat. The menu offers 0 to
    /// 30, in tenths.
    pub shift_delay: Option<Tenths>,
    /// The auto-repeat rate (ARR), between repeats. 0 goes all the way at once. The menu offers 0 to 12, in
    /// tenths.
    pub shift_repeat: Option<Tenths>,
    /// The DAS cut: after a shift that was blocked, a new or turned piece waits this long before it slides.
    /// The menu offers 0 to 20.
    pub shift_cut: Option<u16>,
    /// The soft drop factor (SDF), which is a multiple of gravity. 0 goes all the way at once. The menu
    /// offers 2 to 80.
    pub soft_drop: Option<u16>,
    /// A drop is ignored for this long after a piece has locked by itself. The menu offers 0 to 20.
    pub drop_guard: Option<u16>,
    /// The entry delay (ARE): the wait for the next piece, after any that the rules add to a lock. The menu
    /// offers 0 to 60.
    pub entry_delay: Option<u16>,
    /// The line clear delay: how long full rows are shown. The menu offers 0 to 60.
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
    /// The volume of the music, from 0 to 10.
    pub music: u8,
    /// The volume of the sound effects, from 0 to 10.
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
    /// Whether the picture moves by itself: the well under a drop, attacks in flight, one screen into the
    /// next, and the background.
    pub shake: bool,
    /// The theme of every game and of the menus. Without one, each game has its own.
    pub theme: Option<String>,
    /// Whether the theme's background moves, while `shake` is on.
    pub moving_background: bool,
    /// Whether pieces have colours that a colour-blind player can tell apart, in place of their own.
    pub colour_blind: bool,
    /// What each block carries, so that colour is not needed to tell pieces apart.
    pub marks: BlockMarks,
    /// The size of a window's menus, panels and text, from 75 to 200 per cent.
    #[serde(deserialize_with = "interface_size")]
    pub interface_size: u8,
    /// Whether a game begins with a countdown.
    pub countdown: bool,
    /// Whether the next pieces show.
    pub next: bool,
    /// Whether clears, spins and levels are named beside the well.
    pub callouts: bool,
    /// Whether the results open with all of their statistics.
    pub result_details: bool,
    /// Whether the bot plays a game on the title screen.
    pub demo: bool,
    /// The [panels](statistics.md#panels) that are added to every game.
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
    /// The share of lines that were cleared four or more at a time.
    pub fours: bool,
    /// The score that the game is heading for, or in a race the finishing time.
    pub pace: bool,
    /// Lines cleared since the last clear of four, and all that the game has burned.
    pub burn: bool,
    /// Pieces since the last of the longest kind, and the longest drought so far.
    pub drought: bool,
    /// The auto-shift (DAS) counter.
    pub charge: bool,
    /// Taps a second (Hz) in the last burst of taps.
    pub tapping: bool,
    /// Pieces a second (PPS), over the whole game. A sprint always shows it.
    pub rate: bool,
    /// The buttons that the game sees held.
    pub buttons: bool,
    /// The score when the level first rose.
    pub transition: bool,
    /// The medals earned.
    pub medals: bool,
    /// Rows of attack, and attack a minute (APM).
    pub attack: bool,
    /// Back-to-backs (B2B) in the present run.
    pub back_to_back: bool,
    /// Finesse faults, and the shortest keys for the last one.
    pub finesse: bool,
}

/// How gamepads are read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GamepadSettings {
    /// Whether diagonals are ignored: a direction does nothing while one at right angles to it is held.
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
    /// The actions that you have used, so that the game no longer reminds you of their keys.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub learned: Vec<String>,
    /// How each game was last set up. Whatever is left out is as its rules have it.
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
    /// For each mode, the values of its parameters that are not at their defaults, as in
    /// `parameters.sprint.goal = "100"`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub parameters: ModeParameters,
}
