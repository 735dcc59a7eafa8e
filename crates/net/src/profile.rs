//! What a player brings to a room.

use std::{cell::RefCell, collections::VecDeque};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use stackwell_engine::{Handling, Rules, Setup, Start};
use stackwell_rules::{NoFiles, RuleFile, to_toml};

use crate::Fault;

/// Characters in a player's name.
pub const MAX_NAME_CHARS: usize = 20;
const MAX_TITLE_CHARS: usize = 80;
const MAX_OPTIONS_CHARS: usize = 200;
/// Several times the longest that a game writes.
const MAX_HANDLING_BYTES: usize = 2048;
const RULES_REMEMBERED: usize = 16;
const MAX_EXCERPT_CHARS: usize = 160;

/// A profile as it is sent, and not yet checked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RawProfile {
    name: String,
    title: String,
    options: String,
    /// A rule file that stands alone.
    rules: String,
    rules_digest: u64,
    /// The [`Handling`], in JSON.
    handling: String,
    level: Option<u32>,
}

/// A player's name and game, checked. Our own passes the same check as a peer's.
#[derive(Debug, Clone)]
pub struct Profile {
    raw: RawProfile,
    setup: Setup,
}

impl Profile {
    /// `title` names the game. Of `setup`, the rules, the handling and the level are used.
    pub fn new(name: &str, title: &str, setup: &Setup) -> Result<Self, Fault> {
        RawProfile {
            name: name.trim().into(),
            title: cut(title, MAX_TITLE_CHARS),
            options: String::new(),
            rules: to_toml(setup.rules()),
            rules_digest: setup.rules().digest(),
            handling: serde_json::to_string(setup.handling()).unwrap_or_default(),
            level: setup.start().level,
        }
        .check()
    }

    /// Adds a line on the options that the player has chosen, for the others to read.
    #[must_use]
    pub fn with_options(mut self, options: &str) -> Self {
        self.raw.options = cut(options, MAX_OPTIONS_CHARS);
        self
    }

    /// The player's name.
    pub fn name(&self) -> &str {
        &self.raw.name
    }

    /// What the player calls their game.
    pub fn title(&self) -> &str {
        &self.raw.title
    }

    /// What the player says of their options.
    pub fn options(&self) -> &str {
        &self.raw.options
    }

    /// The player's game, with a seed that is yet to be chosen.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether the two play alike, whatever they are called.
    pub(crate) fn has_game_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.raw, &other.raw);
        (ours.rules_digest, &ours.handling, ours.level)
            == (theirs.rules_digest, &theirs.handling, theirs.level)
    }

    /// The game of this player in a round, which for score is that of the `first` seat.
    pub(crate) fn setup_under(&self, first: Option<&Self>, seed: u32) -> Setup {
        let Some(first) = first else { return self.setup.with_seed(seed) };
        let rules = first.setup.rules();
        // A contest for score is only fair if the delays are the same for everyone.
        let mut handling = *self.setup.handling();
        handling.entry_delay = None;
        handling.clear_delay = None;
        let handling = if rules.spec().controls.free_handling { handling } else { Handling::default() };
        Setup::new(rules.clone(), handling, seed, first.setup.start().clone())
            .unwrap_or_else(|_| first.setup.with_seed(seed))
    }
}

impl PartialEq for Profile {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.raw.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Brought::deserialize(deserializer)?.0.map_err(serde::de::Error::custom)
    }
}

/// A profile that a member has sent, or why it is refused.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(from = "RawProfile")]
pub(crate) struct Brought(pub(crate) Result<Profile, Fault>);

impl Brought {
    pub(crate) fn boxed(profile: Profile) -> Box<Self> {
        Box::new(Self(Ok(profile)))
    }
}

impl From<RawProfile> for Brought {
    fn from(raw: RawProfile) -> Self {
        Self(raw.check())
    }
}

impl Serialize for Brought {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl RawProfile {
    fn check(self) -> Result<Profile, Fault> {
        check_name(&self.name)?;
        if !fits(&self.title, MAX_TITLE_CHARS)
            || !fits(&self.options, MAX_OPTIONS_CHARS)
            || self.handling.len() > MAX_HANDLING_BYTES
        {
            return Err(Fault::Garbled);
        }
        let rules = read_rules(&self.rules)?;
        if rules.digest() != self.rules_digest {
            return Err(unplayable("they do not read as they were written."));
        }
        let handling: Handling = serde_json::from_str(&self.handling).map_err(unplayable)?;
        let mut start = Start::default();
        start.level = self.level;
        Ok(Profile { setup: Setup::new(rules, handling, 0, start).map_err(unplayable)?, raw: self })
    }
}

/// A room's state names the same few rule files many times, so the latest are read only once.
fn read_rules(text: &str) -> Result<Rules, Fault> {
    thread_local!(static READ: RefCell<VecDeque<(String, Rules)>> = RefCell::default());
    READ.with_borrow_mut(|read| {
        if let Some((_, rules)) = read.iter().find(|it| it.0 == text) {
            return Ok(rules.clone());
        }
        let file = RuleFile::parse("rules.toml", text.as_bytes(), &NoFiles).map_err(unplayable)?;
        read.push_front((text.into(), file.rules().clone()));
        read.truncate(RULES_REMEMBERED);
        Ok(file.rules().clone())
    })
}

pub(crate) fn check_name(name: &str) -> Result<(), Fault> {
    (!name.trim().is_empty() && fits(name, MAX_NAME_CHARS)).then_some(()).ok_or(Fault::Name(MAX_NAME_CHARS))
}

pub(crate) fn fits(text: &str, most: usize) -> bool {
    text.chars().count() <= most && text.chars().all(is_visible)
}

/// As much of the text as [`fits`].
pub(crate) fn cut(text: &str, most: usize) -> String {
    text.chars().filter(|&it| is_visible(it)).take(most).collect()
}

/// False for control characters, and for the marks that hide or reorder text.
fn is_visible(character: char) -> bool {
    let hides = matches!(character, '\u{200b}' | '\u{2060}'..='\u{2065}' | '\u{feff}');
    let breaks_line = matches!(character, '\u{2028}' | '\u{2029}');
    let reorders = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    !(character.is_control() || hides || breaks_line || reorders)
}

/// The start of a peer's text, fit to be shown.
pub(crate) fn excerpt(text: &str) -> String {
    cut(text.lines().next().unwrap_or_default(), MAX_EXCERPT_CHARS)
}

fn unplayable(why: impl ToString) -> Fault {
    Fault::Rules(excerpt(why.to_string().trim_start_matches("error: ")))
}
