//! What a replay says about its game, apart from how it plays.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use stackwell_engine::PlayerId;
use stackwell_rules::Choices;

use super::format::{HEADER, MAGIC, VERSION, put_chunk, take_chunk};
use crate::stored_setup::{MAX_JSON_BYTES, from_json};
use crate::{Series, YOU, origin, text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct About {
    /// Each player's name, where known.
    pub names: Vec<String>,
    /// For each player, the strength of Stackwell's own CPU, as in `"expert"` or with its speed
    /// `"expert@2.5"`; `"outside"` for an outside bot; or else `null`. It is left out if no bot played.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cpus: Vec<Option<String>>,
    /// The series that the match is part of: `first_to`, and each player's `wins` before this match.
    #[serde(skip_serializing_if = "Series::is_blank")]
    pub series: Series,
    /// What the player has called this replay, if anything.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// When the game began, in seconds since 1970 UTC.
    pub date: u64,
    /// The name of the preset or rule file that it was started from, with no folder.
    #[serde(deserialize_with = "origin::deserialize")]
    pub preset: String,
    /// The `mode` and `options` that were picked.
    pub choices: Choices,
    /// How the game departs from plain play, in ways that its setup does not show.
    pub marks: Marks,
    /// It is a match over the network, which cannot be resumed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub online: bool,
    /// It has no ticks, and stands for a board that was being painted.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub draft: bool,
    /// The name of the replay that it was a race against, if it was one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub races: String,
}

impl About {
    /// `preset` is a preset's name or a rule file's path.
    pub fn new(preset: &str, choices: Choices, date: u64) -> Self {
        Self { preset: origin::name(preset), choices: choices.without_mode_file(), date, ..Self::default() }
    }

    /// The player's name, fit to show, or nothing.
    pub fn name(&self, player: PlayerId) -> String {
        self.names.get(player.index()).map_or(String::new(), |name| text::tidy_name(name))
    }

    /// What to call each of so many players. The only person among bots, if nameless, is whoever is reading.
    pub fn shown_names(&self, players: usize) -> Vec<String> {
        let nameless = PlayerId::all(players).filter(|&player| self.name(player).is_empty()).count();
        let name = |player: PlayerId| match self.name(player) {
            name if !name.is_empty() => name,
            _ if nameless == 1 && players > 1 && self.marks.bot && !self.online => YOU.into(),
            _ => format!("Player {}", player.number()),
        };
        PlayerId::all(players).map(name).collect()
    }

    /// Fills in `cpus` for a match of release 0.1.0, which told its CPU only by the second player's name.
    pub(super) fn find_release_1_cpu(&mut self) {
        let name = self.name(PlayerId::new(1));
        let strengths = ["Beginner", "Casual", "Skilled", "Expert", "Master"];
        let strength = name.strip_suffix(" CPU").filter(|it| strengths.contains(it));
        if let Some(strength) = strength.filter(|_| self.marks.bot && self.cpus.is_empty()) {
            self.cpus = vec![None, Some(strength.to_lowercase())];
        }
    }
}

/// How a game departs from plain play, in ways that its setup does not show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    /// The player chose the seed, or has seen its pieces before.
    pub set_seed: bool,
    /// It was rewound, or taken over from a replay.
    pub rewound: bool,
    /// It was played with some other help, such as slow motion.
    pub assisted: bool,
    /// A bot played.
    pub bot: bool,
    /// It came from another program's movie.
    pub imported: bool,
    /// It is the daily game of the date that its seed spells.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub daily: bool,
}

/// A replay file with these fields of its `about` replaced, and no folder in its `preset`. The rest is left
/// as it is, so nothing is lost of a damaged file or of fields from a later release. `None` if it has no header.
pub(crate) fn with_about(file: &[u8], fields: &[(&str, Value)]) -> Option<Vec<u8>> {
    let mut rest = file.strip_prefix(MAGIC)?.strip_prefix(&[VERSION])?;
    let (HEADER, json) = take_chunk(&mut rest, MAX_JSON_BYTES).ok()? else { return None };
    let mut header: Value = from_json(&json).ok()?;
    let about = header.as_object_mut()?.entry("about").or_insert(Value::Object(Default::default()));
    let before = about.clone();
    about.as_object_mut()?.extend(fields.iter().map(|(name, value)| ((*name).to_owned(), value.clone())));
    origin::drop_folder(about);
    if *about == before {
        return Some(file.to_vec());
    }
    let mut out = [MAGIC, &[VERSION]].concat();
    put_chunk(&mut out, HEADER, header.to_string().as_bytes());
    out.extend(rest);
    Some(out)
}
