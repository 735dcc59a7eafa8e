//! The songs that ship with the game.

/// One of the built-in songs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Song {
    id: &'static str,
    title: &'static str,
}

impl Song {
    /// Every song, in the order that a menu lists them.
    pub const ALL: &[Self] = &[
        Self { id: "lantern", title: "Lantern" },
        Self { id: "tailwind", title: "Tailwind" },
        Self { id: "snowfall", title: "Snowfall" },
        Self { id: "overdrive", title: "Overdrive" },
        Self { id: "pellets", title: "Pellets" },
    ];

    /// The song with this [id](Self::id), in any letter case.
    pub fn named(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|song| song.id.eq_ignore_ascii_case(id.trim()))
    }

    /// The name that rule files and settings use.
    pub fn id(self) -> &'static str {
        self.id
    }

    /// The name to show a player.
    pub fn title(self) -> &'static str {
        self.title
    }
}
