//! Which leaderboard a game belongs on.
//!
//! # Which leaderboard a game goes on
//!
//! There is a leaderboard for each set of rules, starting level and class. A mode, a rule file's own
//! `[start]`, or any option or key that affects play makes other rules. A new name or look does not. A match
//! has a replay, but no score.
//!
//! When a release corrects a preset, or you change one of your rule files, new games go on a new leaderboard.
//! The old one stays in the list, marked "earlier rules", and its replays play as they did.
//!
//! A game has the first class that fits it, in the order `bot`, `daily`, `practice`, `imported`, `modified`
//! and `faithful`.

use std::fmt;

use serde::{Deserialize, Serialize};
use stackwell_engine::spec::{End, Ranking, RuleSpec, Stage};
use stackwell_engine::{PlayerId, Setup, Start};
use stackwell_rules::Choices;

use crate::versioned::VERSION;
use crate::{Marks, Replay, origin, text};

/// How a game was played. Classes never share a leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Class {
    /// Played as the rules have it.
    Faithful,
    /// Played with the player's own handling, in rules that do not leave it to the player.
    Modified,
    /// Rewound, taken over or helped by slow motion; or played from a seed, piece set, board, queue, score or
    /// line count that the player chose.
    Practice,
    /// A daily game, played with no help.
    Daily,
    /// Made from another program's movie.
    Imported,
    /// Played by a bot.
    Bot,
}

impl Class {
    const ALL: [Self; 6] =
        [Self::Faithful, Self::Modified, Self::Practice, Self::Daily, Self::Imported, Self::Bot];

    fn of(setup: &Setup, marks: Marks) -> Self {
        let (start, mut plain) = (setup.start(), Start::default());
        plain.level = start.level;
        plain.held = start.held;
        plain.frame_counter = start.frame_counter;
        match marks {
            Marks { bot: true, .. } => Self::Bot,
            _ if marks.rewound || marks.assisted || *start != plain => Self::Practice,
            Marks { daily: true, .. } if !setup.is_modified() => Self::Daily,
            Marks { set_seed: true, .. } => Self::Practice,
            Marks { imported: true, .. } => Self::Imported,
            _ if setup.is_modified() => Self::Modified,
            _ => Self::Faithful,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Faithful => "faithful",
            Self::Modified => "modified",
            Self::Practice => "practice",
            Self::Daily => "daily",
            Self::Imported => "imported",
            Self::Bot => "bot",
        }
    }
}

/// Names a leaderboard. The mode and options are part of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardKey {
    /// [`Rules::digest`](stackwell_engine::Rules::digest).
    pub rules: u64,
    /// The starting level.
    pub level: u32,
    pub class: Class,
}

impl BoardKey {
    pub fn of(setup: &Setup, marks: Marks) -> Self {
        let level = setup.start().level.unwrap_or(setup.rules().spec().progress.first_level);
        Self { rules: setup.rules().digest(), level, class: Class::of(setup, marks) }
    }

    /// The board of a replay's first player.
    pub fn of_replay(replay: &Replay) -> Self {
        let key = Self::of(&replay.start().setups()[0], replay.about.marks);
        match key.class {
            Class::Faithful if replay.is_modified(PlayerId::FIRST) => Self { class: Class::Modified, ..key },
            Class::Daily if replay.is_modified(PlayerId::FIRST) => Self { class: Class::Practice, ..key },
            _ => key,
        }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (rules, rest) = text.split_once('-')?;
        let (level, class) = rest.split_once('-')?;
        let class = Class::ALL.into_iter().find(|it| it.name() == class)?;
        let key = Self { rules: u64::from_str_radix(rules, 16).ok()?, level: level.parse().ok()?, class };
        (key.to_string() == text).then_some(key)
    }
}

impl fmt::Display for BoardKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}-{}-{}", self.rules, self.level, self.class.name())
    }
}

/// What a list of leaderboards shows of each.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardInfo {
    pub key: BoardKey,
    /// [`Replay::title`] of its latest game.
    pub title: String,
    pub preset: String,
    pub choices: Choices,
    pub ranking: Ranking,
    /// Its games are solved or not, and a solved one ranks above all that were not.
    pub is_puzzle: bool,
    /// Its preset or rule file has changed since, so new games go on another board. Only
    /// [`Archive::boards`](crate::Archive::boards) finds this out.
    pub earlier_rules: bool,
}

/// What a leaderboard's `.json` file holds. If the file is lost, a replay supplies all this again.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredInfo {
    /// The version of the format, which is 1.
    version: u32,
    /// The title of its latest game.
    title: String,
    /// The preset or rule file that it was played from.
    preset: String,
    /// The `mode` and `options` that were picked.
    choices: Choices,
    /// What it is [sorted by](statistics.md#ranking).
    ranking: Ranking,
    /// Whether its games are solved or not solved, with the solved ones first.
    #[serde(default, rename = "puzzle", skip_serializing_if = "std::ops::Not::not")]
    is_puzzle: bool,
}

/// Whether the rules have a goal, and either set a position or can be failed. Rules that rank by a count or by
/// survival are meant to be played until they are failed.
fn is_puzzle(spec: &RuleSpec) -> bool {
    let ends = |stage: &Stage, end| stage.triggers.iter().any(|trigger| trigger.end == Some(end));
    let has_goal = |it: &Stage| {
        let is_counted = it.lines.or(it.level).or(it.seconds).or(it.frames).is_some();
        !it.repeats && (is_counted || it.dig || !it.win.is_empty() || ends(it, End::Win))
    };
    let stages = &spec.progress.stages;
    let has_position = !spec.start.board.trim().is_empty() || !spec.start.queue.trim().is_empty();
    let can_fail = stages.iter().any(|stage| !stage.lose.is_empty() || ends(stage, End::Lose));
    let goes_on = matches!(spec.progress.ranking, Ranking::Count | Ranking::Survival);
    stages.iter().all(has_goal) && (has_position || can_fail && !goes_on)
}

impl StoredInfo {
    pub fn of(info: &BoardInfo) -> Self {
        let BoardInfo { title, preset, choices, ranking, is_puzzle, .. } = info.clone();
        Self { version: VERSION, title, preset, choices, ranking, is_puzzle }
    }

    pub fn into_info(self, key: BoardKey) -> BoardInfo {
        let Self { title, preset, choices, ranking, is_puzzle, .. } = self;
        let (title, preset) = (text::printable(&title), text::printable(&origin::name(&preset)));
        BoardInfo { key, title, preset, choices, ranking, is_puzzle, earlier_rules: false }
    }
}

impl BoardInfo {
    pub(crate) fn of(replay: &Replay) -> Self {
        Self::of_player(replay, PlayerId::FIRST)
    }

    /// The same, ranked as this player's rules rank.
    pub(crate) fn of_player(replay: &Replay, player: PlayerId) -> Self {
        let (setup, about) = (replay.start().setup(player), &replay.about);
        Self {
            key: BoardKey::of_replay(replay),
            title: replay.title(),
            preset: text::printable(&about.preset),
            choices: about.choices.clone(),
            ranking: setup.rules().spec().progress.ranking,
            is_puzzle: is_puzzle(setup.rules().spec()),
            earlier_rules: false,
        }
    }

    /// For a board whose description is lost, and whose replays are too.
    pub(crate) fn unknown(key: BoardKey) -> Self {
        let (title, preset) = (format!("Rules {:016x}", key.rules), String::new());
        Self {
            key,
            title,
            preset,
            choices: Choices::default(),
            ranking: Ranking::Score,
            is_puzzle: false,
            earlier_rules: false,
        }
    }

    /// What sets it apart from the usual board of its game and level: its class, and `earlier rules`.
    pub fn distinctions(&self) -> Vec<&'static str> {
        let class = (self.key.class != Class::Faithful).then(|| self.key.class.name());
        class.into_iter().chain(self.earlier_rules.then_some("earlier rules")).collect()
    }

    /// The title with the level and class, as in `NES, level 18 (practice)`.
    pub fn heading(&self) -> String {
        match self.distinctions().join(", ").as_str() {
            "" => format!("{}, level {}", self.title, self.key.level),
            distinctions => format!("{}, level {} ({distinctions})", self.title, self.key.level),
        }
    }
}
