//! What a theme is told of a game.

use stackwell_engine::{Rules, spec::Levels};
use stackwell_records::Tradition;
use stackwell_scene::theme::Setting;

/// The setting of a game of `rules` at `level`.
pub fn setting(rules: &Rules, level: u32) -> Setting {
    let spec = rules.spec();
    let tradition = match Tradition::of(rules) {
        Tradition::Classic => "classic",
        Tradition::Arcade => "arcade",
        Tradition::Modern => "modern",
        Tradition::Colour => "colour",
        Tradition::Other => "",
    };
    let stage = match spec.progress.levels {
        Levels::Pieces { section, .. } => level / u32::from(section.max(1)),
        _ => level.saturating_sub(spec.progress.first_level),
    };
    Setting { names: [spec.name.clone(), spec.family.clone(), tradition.into()], stage }
}
