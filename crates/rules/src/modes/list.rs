//! The mode files that ship with the program.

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
