//! The songs that ship with the game.

use std::fmt;
use std::sync::LazyLock;
use std::time::Duration;

use crate::notation::Sheet;
use crate::score::Score;

/// One of the built-in songs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Song(usize);

struct Entry {
    id: &'static str,
    title: &'static str,
    score: LazyLock<Score>,
}

macro_rules! entry {
    ($id:literal, $title:literal) => {
        Entry {
            id: $id,
            title: $title,
            score: LazyLock::new(|| {
                Sheet::parse(include_str!(concat!("../scores/", $id, ".txt")))
                    .map_or_else(|fault| panic!("{}.txt, {fault}", $id), |sheet| sheet.song)
            }),
        }
    };
}

static ENTRIES: [Entry; Song::ALL.len()] = [
    entry!("lantern", "Lantern"),
    entry!("tailwind", "Tailwind"),
    entry!("snowfall", "Snowfall"),
    entry!("overdrive", "Overdrive"),
    entry!("pellets", "Pellets"),
    entry!("gumdrop", "Gumdrop"),
    entry!("prism", "Prism"),
];

impl Song {
    /// Every song, in the order that a menu lists them.
    pub const ALL: &[Self] = &[Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    /// The song with this [id](Self::id), in any letter case.
    pub fn named(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|song| song.id().eq_ignore_ascii_case(id.trim()))
    }

    /// The name that rule files and settings use.
    pub fn id(self) -> &'static str {
        ENTRIES[self.0].id
    }

    /// The name to show a player.
    pub fn title(self) -> &'static str {
        ENTRIES[self.0].title
    }

    /// How long it plays, unhurried, before it loops.
    pub fn duration(self) -> Duration {
        Duration::from_secs_f32(self.score().seconds())
    }

    pub(crate) fn score(self) -> &'static Score {
        &ENTRIES[self.0].score
    }
}

impl fmt::Debug for Song {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Song").field(&self.id()).finish()
    }
}
