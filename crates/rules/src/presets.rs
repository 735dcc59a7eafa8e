//! The rule files and modes that ship with the program.

use std::sync::LazyLock;

use crate::node::Node;
use crate::source::Source;
use crate::{Choice, OptionKind, RuleOption, options};

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../presets/", $name, ".toml")))),*] };
}

pub(crate) const PRESETS: &[(&str, &str)] = &embedded![
    "lj65-center",
    "lj65-bottom",
    "nes",
    "nes-pal",
    "tgm1",
    "tap",
    "tgm3",
    "ace-ars",
    "ace-ars2",
    "modern",
    "extreme-classic",
    "extreme",
    "sticky",
    "cascade"
];

/// The presets that come before a player's file of the same name. No name may ever be added here, as that would
/// change what a stored `extends` means.
#[rustfmt::skip]
pub(crate) const FIRST_RELEASE: [&str; 14] = [
    "lj65-center", "lj65-bottom", "nes", "nes-pal", "tgm1", "tap", "tgm3", "ace-ars", "ace-ars2", "modern",
    "extreme-classic", "extreme", "sticky", "cascade",
];

/// The presets' names, in the order of a menu. The first is the default game.
pub fn presets() -> impl Iterator<Item = &'static str> + Clone {
    PRESETS.iter().map(|(name, _)| *name)
}

/// The modes are one more option, which every file has and which is applied last.
pub(crate) fn mode_option() -> &'static RuleOption {
    static MODE: LazyLock<RuleOption> = LazyLock::new(|| {
        let mut declared = Vec::new();
        Node::parse(&Source::built_in("modes", include_str!("../modes.toml")))
            .and_then(|table| options::declare(&mut declared, &table))
            .expect("the built-in modes are valid");
        declared.remove(0)
    });
    &MODE
}

/// The modes, which fit any rules. The first is the default: the game as its file has it.
pub fn modes() -> &'static [Choice] {
    match &mode_option().kind {
        OptionKind::Choice(modes) => modes,
        _ => &[],
    }
}
