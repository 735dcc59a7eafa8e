//! The songs that ship with the game, and a player's own.
//!
//! # The built-in songs
//!
//! Stackwell ships no recordings. It makes all its sound with a small synthesizer: pulse, triangle and noise
//! waves, with envelopes, vibrato and a stereo echo. The songs were composed for Stackwell, and share its
//! licence. A hurried song plays 1.4 times as fast, at the same pitch, but a recording of your own is not
//! hurried. In a copy of the source, `cargo run -p stackwell-sound --example listen -- lantern` plays one.

use std::fmt;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::notation::Sheet;
use crate::recording::Recording;
use crate::score::Score;

/// A song. Clones are cheap, and equal.
#[derive(Clone)]
pub struct Song(Origin);

#[derive(Clone)]
enum Origin {
    Shipped(&'static Entry),
    Own(Arc<(String, Track)>),
}

/// What a song is played from.
#[derive(Clone)]
pub(crate) enum Track {
    Score(Arc<Score>),
    Recording(Recording),
}

struct Entry {
    id: &'static str,
    title: &'static str,
    score: LazyLock<Arc<Score>>,
}

macro_rules! entry {
    ($id:literal, $title:literal) => {
        Entry {
            id: $id,
            title: $title,
            score: LazyLock::new(|| {
                Sheet::parse(include_str!(concat!("../scores/", $id, ".txt")))
                    .map_or_else(|fault| panic!("{}.txt, {fault}", $id), |sheet| sheet.song.into())
            }),
        }
    };
}

static ENTRIES: [Entry; 15] = [
    entry!("overture", "Overture"),
    entry!("meadow", "Meadow"),
    entry!("lantern", "Lantern"),
    entry!("tailwind", "Tailwind"),
    entry!("skyline", "Skyline"),
    entry!("undertow", "Undertow"),
    entry!("snowfall", "Snowfall"),
    entry!("pocket", "Pocket"),
    entry!("overdrive", "Overdrive"),
    entry!("ember", "Ember"),
    entry!("vertigo", "Vertigo"),
    entry!("zenith", "Zenith"),
    entry!("pellets", "Pellets"),
    entry!("gumdrop", "Gumdrop"),
    entry!("prism", "Prism"),
];

impl Song {
    /// Every song that ships, in the order that a menu lists them.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        ENTRIES.iter().map(|entry| Self(Origin::Shipped(entry)))
    }

    /// The [ids](Self::id) of all those.
    pub fn ids() -> Vec<&'static str> {
        ENTRIES.iter().map(|entry| entry.id).collect()
    }

    /// The song of the title and its menus.
    pub fn of_menus() -> Self {
        Self(Origin::Shipped(&ENTRIES[0]))
    }

    /// The shipped song with this [id](Self::id), in any letter case.
    pub fn named(id: &str) -> Option<Self> {
        Self::all().find(|song| song.id().eq_ignore_ascii_case(id.trim()))
    }

    /// A song in the notation of `docs/reference/songs.md`. The error gives the line and the cause.
    pub fn from_notation(name: &str, text: &str) -> Result<Self, String> {
        let score = Sheet::parse(text)?.song;
        if score.notes.is_empty() {
            return Err("there is nothing to play: a song needs a section with notes, and an `order`".into());
        }
        Ok(Self(Origin::Own(Arc::new((name.into(), Track::Score(score.into()))))))
    }

    /// A song from the bytes of an MP3, Ogg Vorbis or WAV file. It is decoded as it plays.
    pub fn from_recording(name: &str, bytes: impl Into<Arc<[u8]>>) -> Result<Self, String> {
        let track = Track::Recording(Recording::new(bytes.into())?);
        Ok(Self(Origin::Own(Arc::new((name.into(), track)))))
    }

    /// The name that rule files, themes and settings use.
    pub fn id(&self) -> &str {
        match &self.0 {
            Origin::Shipped(entry) => entry.id,
            Origin::Own(own) => &own.0,
        }
    }

    /// The name to show a player.
    pub fn title(&self) -> &str {
        if let Origin::Shipped(entry) = self.0 { entry.title } else { self.id() }
    }

    /// How long it plays, unhurried, before it loops. That is not known of a recording.
    pub fn duration(&self) -> Option<Duration> {
        let Track::Score(score) = self.track() else { return None };
        Some(Duration::from_secs_f32(score.seconds()))
    }

    pub(crate) fn track(&self) -> Track {
        match &self.0 {
            Origin::Shipped(entry) => Track::Score(Arc::clone(&entry.score)),
            Origin::Own(own) => own.1.clone(),
        }
    }
}

impl PartialEq for Song {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Origin::Shipped(one), Origin::Shipped(other)) => one.id == other.id,
            (Origin::Own(one), Origin::Own(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

impl Eq for Song {}

impl fmt::Debug for Song {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Song").field(&self.id()).finish()
    }
}
