//! What a player brings to a room.

use serde::{Deserialize, Serialize};
use stackwell_engine::{Handling, Setup, Start};
use stackwell_rules::{NoFiles, RuleFile, to_toml};

use crate::Fault;

/// Characters in a player's name.
pub const MAX_NAME_CHARS: usize = 20;
const MAX_TITLE_CHARS: usize = 80;
const MAX_EXCERPT_CHARS: usize = 160;

/// A profile as it is sent, and not yet checked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RawProfile {
    name: String,
    title: String,
    /// A rule file that stands alone.
    rules: String,
    rules_digest: u64,
    /// The [`Handling`], in JSON.
    handling: String,
    level: Option<u32>,
    for_score: bool,
}

/// A player's name and game, checked. Our own passes the same check as a peer's.
#[derive(Debug, Clone)]
pub struct Profile {
    pub(crate) raw: RawProfile,
    setup: Setup,
}

impl Profile {
    /// `title` names the game. Of `setup`, the rules, the handling and the level are used.
    pub fn new(name: &str, title: &str, setup: &Setup) -> Result<Self, Fault> {
        Self::check(RawProfile {
            name: name.trim().into(),
            title: visible(title).take(MAX_TITLE_CHARS).collect(),
            rules: to_toml(setup.rules()),
            rules_digest: setup.rules().digest(),
            handling: serde_json::to_string(setup.handling()).unwrap_or_default(),
            level: setup.start().level,
            for_score: false,
        })
    }

    /// From the first seat, asks that everyone play this game, on the same pieces, for the highest score.
    #[must_use]
    pub fn for_score(mut self, for_score: bool) -> Self {
        self.raw.for_score = for_score;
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

    /// Whether this player asks for a contest for score.
    pub fn is_for_score(&self) -> bool {
        self.raw.for_score
    }

    /// The player's game, with a seed that is yet to be chosen.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn check(raw: RawProfile) -> Result<Self, Fault> {
        let fits = |text: &str, most| text.chars().count() <= most && text.chars().all(is_visible);
        if raw.name.trim().is_empty() || !fits(&raw.name, MAX_NAME_CHARS) {
            return Err(Fault::Name(MAX_NAME_CHARS));
        }
        if !fits(&raw.title, MAX_TITLE_CHARS) {
            return Err(Fault::Garbled);
        }
        let file = RuleFile::parse("rules.toml", raw.rules.as_bytes(), &NoFiles).map_err(unplayable)?;
        if file.rules().digest() != raw.rules_digest {
            return Err(unplayable("they do not read as they were written."));
        }
        let handling: Handling = serde_json::from_str(&raw.handling).map_err(unplayable)?;
        let mut start = Start::default();
        start.level = raw.level;
        Ok(Self { setup: Setup::new(file.rules().clone(), handling, 0, start).map_err(unplayable)?, raw })
    }

    /// The game of this player in a round that `host` has set.
    pub(crate) fn setup_under(&self, host: &Self, seed: u32) -> Setup {
        if !host.is_for_score() {
            return self.setup.with_seed(seed);
        }
        let rules = host.setup.rules();
        // A contest for score is only fair if the delays are the same for everyone.
        let mut handling = *self.setup.handling();
        handling.entry_delay = None;
        handling.clear_delay = None;
        let handling = if rules.spec().controls.free_handling { handling } else { Handling::default() };
        Setup::new(rules.clone(), handling, seed, host.setup.start().clone())
            .unwrap_or_else(|_| host.setup.with_seed(seed))
    }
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
    visible(text.lines().next().unwrap_or_default()).take(MAX_EXCERPT_CHARS).collect()
}

fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&it| is_visible(it))
}

fn unplayable(why: impl ToString) -> Fault {
    Fault::Rules(excerpt(why.to_string().trim_start_matches("error: ")))
}
