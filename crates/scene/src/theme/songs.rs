//! The music of a theme.

use std::sync::Arc;

use serde::Deserialize;

use super::read;

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Songs {
    /// If there are none, the title theme plays.
    #[serde(deserialize_with = "read::list::<_, _, 16>")]
    pub menus: Vec<Track>,
    /// If there are none, a game has the songs that its rules name.
    #[serde(deserialize_with = "read::list::<_, _, 16>")]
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
