//! The themes that come with the game. They are files like any player's.

use std::sync::{Arc, LazyLock};

use stackwell_scene::Theme;

use crate::source::Source;

macro_rules! files {
    ($($id:literal)*) => {
        [$(($id, include_str!(concat!("../themes/", $id, ".toml")))),*]
    };
}

/// The first is the menus', and that of any game which none suits.
const FILES: [(&str, &str); 11] =
    files!("dusk" "neon" "forge" "cartridge" "pocket" "sorbet" "reef" "aurora" "blueprint" "ink" "plain");

/// Each theme with its name in a command.
pub fn built_in() -> &'static [(&'static str, Arc<Theme>)] {
    static THEMES: LazyLock<Vec<(&str, Arc<Theme>)>> = LazyLock::new(|| {
        let read = |(id, text): (&'static str, &str)| {
            let source = Source::read(id, &mut |_| (id.into(), Ok(text.into())));
            (
                id,
                Arc::new(
                    source.unwrap_or_else(|mistake| panic!("a built-in theme is wrong: {mistake}")).theme,
                ),
            )
        };
        FILES.map(read).into()
    });
    &THEMES
}

pub(crate) fn ids() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|file| file.0)
}

pub(crate) fn text(id: &str) -> Option<&'static str> {
    FILES.iter().find(|file| file.0.eq_ignore_ascii_case(id.trim())).map(|file| file.1)
}
