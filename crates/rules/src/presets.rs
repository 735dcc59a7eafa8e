//! The rule files that ship with the program.

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../presets/", $name, ".toml")))),*] };
}

pub(crate) const PRESETS: &[(&str, &str)] = &embedded![
    "lj65-center",
    "lj65-bottom",
    "nes",
    "nes-pal",
    "gameboy",
    "sega",
    "tgm1",
    "tap",
    "death",
    "tgm3",
    "shirase",
    "ace-ars",
    "ace-ars2",
    "modern",
    "league",
    "extreme-classic",
    "extreme",
    "sticky",
    "cascade",
    "pairs",
    "capsules",
    "triples",
    "swap",
    "grab"
];

/// The presets that come before a player's file of the same name. No name may ever be added here, as that would
/// change what a stored `extends` means.
#[rustfmt::skip]
pub(crate) const FIRST_RELEASE: [&str; 14] = [
    "lj65-center", "lj65-bottom", "nes", "nes-pal", "tgm1", "tap", "tgm3", "ace-ars", "ace-ars2", "modern",
    "extreme-classic", "extreme", "sticky", "cascade",
];

/// Whether this name means a preset even where a file has it too.
pub fn is_reserved_for_preset(name: &str) -> bool {
    FIRST_RELEASE.iter().any(|preset| crate::spelling::same(preset, name))
}

/// The presets' names, in the order of a menu. The first is the default game.
pub fn presets() -> impl Iterator<Item = &'static str> + Clone {
    PRESETS.iter().map(|(name, _)| *name)
}
