//! The mode files that ship with the program.
//!
//! # General modes
//!
//! A mode is laid over a game's rules, so a sprint in `nes` has the console's
//! controls, and one in `modern` has hold and kicks. Each mode, and each setting of its parameters, has its
//! own leaderboard, unless it changes only what is shown.
//!
//! # Classic modes
//!
//! These and the drills follow TetrisGYM, the practice cartridge for the NES game. None of them caps the
//! score. TetrisGYM's score displays, starts up to level 39 and double speed from level 39 are also [options
//! of `nes`](games.md#nes), so they combine with any mode.
//!
//! # Classic drills modes
//!
//! TetrisGYM's drills are endless, as these are with `tries=none`. A round of so many tries gives a result to
//! rank.
//!
//! # Arcade modes
//!
//! These follow the extra modes and the practice habits of the arcade games.
//!
//! # Modern modes
//!
//! These follow Techmino and Jstris. All but `blitz` stay at the speed of the starting level.
//!
//! # Colour modes
//!
//! These are for games that clear by colour, and stay at the speed of the starting level. A puzzle with
//! falling pieces gives one to three of them, which fall only while Down is held. The puzzles' boards are
//! Stackwell's own.
//!
//! # Cursor modes
//!
//! These are puzzles for the games with a cursor. Their boards are Stackwell's own.

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../modes/", $name, ".toml")))),*] };
}

/// Names and texts, in the order of the menu, with each group's modes together. The first is the default.
#[rustfmt::skip]
pub(super) const MODES: &[(&str, &str)] = &embedded![
    "marathon", "sprint", "ultra", "dig", "zen",
    "b-type", "transition", "pace", "steady", "killscreen", "level-cap", "line-cap",
    "das-only", "drought", "blind", "hard-drop", "hz", "input-display",
    "t-spins", "setups", "stacking", "floor", "crunch", "quick-tap", "tap-quantity",
    "checkerboard", "garbage", "das-delay", "low-stack",
    "big", "20g", "normal", "tgm-plus", "section", "roll", "secret-grade",
    "cheese", "survival", "four-wide", "perfect-clear", "perfect-endless", "perfect-trainer", "tsd",
    "blitz", "invisible", "backfire", "finesse", "finesse-coach",
    "block-race", "germ-hunt", "nuisance-dig", "nuisance-tide", "chain-trainer", "longest-chain",
    "chain-puzzles", "germ-puzzles", "column-puzzles",
    "swap-puzzles", "swap-chains", "grab-puzzles",
];
