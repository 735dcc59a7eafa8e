//! The mode files that ship with the program.

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../modes/", $name, ".toml")))),*] };
}

/// Names and texts, in the order of the menu, with each group's modes together. The first is the default.
#[rustfmt::skip]
pub(super) const MODES: &[(&str, &str)] = &embedded![
    "marathon",
    "sprint",
    "ultra",
    "dig",
    "zen",
];
