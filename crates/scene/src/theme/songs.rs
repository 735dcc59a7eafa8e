//! The music of a theme.

use std::sync::Arc;

use serde::Deserialize;

use super::read;

/// The most songs in one list.
const MAX_SONGS: usize = 16;

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Songs {
    /// The songs of the menus. If there are none, the title theme plays.
    #[serde(deserialize_with = "read::list::<_, _, MAX_SONGS>")]
    pub menus: Vec<Track>,
    /// The songs of a game. One with sections shares them out in order, and any other plays one song a game.
    /// A song that is chosen in a game's set-up comes first. A game keeps its rules' songs if there are none
    /// here, or while its built-in theme is there only by default.
    #[serde(deserialize_with = "read::list::<_, _, MAX_SONGS>")]
    pub play: Vec<Track>,
}

/// One song.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub struct Track {
    /// A built-in song's name, or that of a file: `.txt` for notation, `.mp3`, `.ogg` or `.wav` for a recording.
    pub name: String,
    /// The file's contents. A built-in song has none.
    pub bytes: Option<Arc<[u8]>>,
}

impl From<String> for Track {
    fn from(name: String) -> Self {
        Self { name, bytes: None }
    }
}
