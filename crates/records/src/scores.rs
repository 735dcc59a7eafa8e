//! Leaderboards: which one a game belongs on, how they sort, and their lines. `docs/scores.md` specifies the
//! files; every release reads version 1.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use stackwell_engine::spec::Ranking;
use stackwell_engine::{Ending, Setup, Start};
use stackwell_rules::Choices;

use crate::{Figures, Marks, Replay, text};

const VERSION: u32 = 1;

/// How a game was played. Classes never share a leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Class {
    Faithful,
    /// With the player's own handling, in rules that have their own.
    Modified,
    /// From a set start or seed, or rewound, or with other help.
    Practice,
    Imported,
    Bot,
}

impl Class {
    const ALL: [Self; 5] = [Self::Faithful, Self::Modified, Self::Practice, Self::Imported, Self::Bot];

    pub fn of(setup: &Setup, marks: Marks) -> Self {
        let (start, mut plain) = (setup.start(), Start::default());
        (plain.level, plain.held, plain.frame_counter) = (start.level, start.held, start.frame_counter);
        match marks {
            Marks { bot: true, .. } => Self::Bot,
            _ if marks.set_seed || marks.rewound || marks.assisted || *start != plain => Self::Practice,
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
            Self::Imported => "imported",
            Self::Bot => "bot",
        }
    }
}

/// Names a leaderboard. The mode and options are part of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct BoardInfo {
    pub key: BoardKey,
    /// [`Replay::title`] of its latest game.
    pub title: String,
    pub preset: String,
    pub choices: Choices,
    pub ranking: Ranking,
}

#[derive(Serialize, Deserialize)]
struct StoredInfo {
    version: u32,
    title: String,
    preset: String,
    choices: Choices,
    ranking: Ranking,
}

impl BoardInfo {
    pub(crate) fn of(replay: &Replay) -> Self {
        let (setup, about) = (&replay.lineup().setups()[0], &replay.about);
        Self {
            key: BoardKey::of(setup, about.marks),
            title: replay.title(),
            preset: text::printable(&about.preset),
            choices: about.choices.clone(),
            ranking: setup.rules().spec().progress.ranking,
        }
    }

    /// For a board whose description is lost, and whose replays are too.
    pub(crate) fn unknown(key: BoardKey) -> Self {
        let title = format!("Rules {:016x}", key.rules);
        Self { key, title, preset: String::new(), choices: Choices::default(), ranking: Ranking::Score }
    }

    pub(crate) fn read(key: BoardKey, bytes: &[u8]) -> Option<Self> {
        let StoredInfo { version, title, preset, choices, ranking } =
            serde_json::from_str(&text::decoded(bytes)).ok()?;
        let (title, preset) = (text::printable(&title), text::printable(&preset));
        (version == VERSION).then_some(Self { key, title, preset, choices, ranking })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let Self { title, preset, choices, ranking, .. } = self.clone();
        serde_json::to_vec(&StoredInfo { version: VERSION, title, preset, choices, ranking })
            .unwrap_or_default()
    }

    /// The title with the level and class, as in `NES, level 18 (practice)`.
    pub fn heading(&self) -> String {
        match self.key.class {
            Class::Faithful => format!("{}, level {}", self.title, self.key.level),
            class => format!("{}, level {} ({})", self.title, self.key.level, class.name()),
        }
    }
}

/// One game on a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    version: u32,
    /// The name that [`Archive::replay`](crate::Archive::replay) opens.
    pub replay: String,
    /// The player's name, with no control character. It may be empty.
    pub name: String,
    /// Seconds since 1970 UTC.
    pub date: u64,
    pub figures: Figures,
}

impl Score {
    pub(crate) fn new(id: &str, replay: &Replay, figures: Figures) -> Self {
        Self {
            version: VERSION,
            replay: id.to_owned(),
            name: replay.about.name(0),
            date: replay.about.date,
            figures,
        }
    }

    /// It begins with a line break too, so that a line left unfinished before it cannot spoil it.
    pub(crate) fn to_line(&self) -> Vec<u8> {
        format!("\n{}\n", serde_json::to_string(self).unwrap_or_default()).into_bytes()
    }

    fn read(line: &str) -> Option<Self> {
        let mut score = serde_json::from_str(line).ok().filter(|it: &Self| it.version == VERSION)?;
        let is_plain = |it: u8| it.is_ascii_alphanumeric() || it == b'-';
        if score.replay.starts_with('-') || !score.replay.bytes().all(is_plain) {
            return None;
        }
        let grade = score.figures.grade.as_mut().map(|(_, name)| name);
        for shown in [&mut score.name].into_iter().chain(grade) {
            if !shown.bytes().all(|it| matches!(it, b' '..=b'~')) {
                *shown = text::printable(shown);
            }
        }
        Some(score)
    }

    /// Whether it has the figure that this ranking asks for. A race that was not finished has no time.
    pub fn counts(&self, ranking: Ranking) -> bool {
        ranking != Ranking::Time || self.figures.ending == Some(Ending::Finished)
    }

    /// What a progress plot shows: points, milliseconds, the grade's place or lines.
    pub fn measure(&self, ranking: Ranking) -> u64 {
        match ranking {
            Ranking::Time => self.figures.milliseconds,
            Ranking::Grade => self.figures.grade.as_ref().map_or(0, |(place, _)| (*place).into()),
            Ranking::Lines => self.figures.lines.into(),
            _ => self.figures.score,
        }
    }

    /// Greater is better.
    fn merit(&self, ranking: Ranking) -> [u64; 3] {
        let (figures, measure) = (&self.figures, self.measure(ranking));
        let quickness = u64::MAX - figures.milliseconds;
        match ranking {
            Ranking::Time if self.counts(ranking) => [1, quickness, 0],
            Ranking::Time => [0, figures.lines.into(), quickness],
            Ranking::Grade => [measure, figures.level.into(), quickness],
            Ranking::Lines => [measure, quickness, 0],
            _ => [measure, 0, 0],
        }
    }
}

/// Every game played under one [`BoardKey`].
#[derive(Clone, Debug)]
pub struct Leaderboard {
    pub info: BoardInfo,
    /// Lines of the file that could not be read. They are left in it.
    pub unreadable: usize,
    /// Oldest first.
    scores: Vec<Score>,
    /// Indexes into `scores`, best first.
    ranked: Vec<usize>,
}

impl Leaderboard {
    /// Every readable score, oldest first, and the number of other lines.
    pub(crate) fn read_scores(bytes: &[u8]) -> (Vec<Score>, usize) {
        let file = text::decoded_utf8(bytes);
        let mut unreadable = 0;
        let lines = file.lines().map(str::trim).filter(|line| !line.is_empty());
        let mut scores: Vec<Score> =
            lines.map(Score::read).inspect(|it| unreadable += usize::from(it.is_none())).flatten().collect();
        // A later line for the same replay, as a renaming writes, takes the place of an earlier one.
        let mut seen = HashSet::with_capacity(scores.len());
        let mut latest: Vec<bool> =
            scores.iter().rev().map(|score| seen.insert(score.replay.as_str())).collect();
        scores.retain(|_| latest.pop() == Some(true));
        scores.sort_by_key(|score| score.date);
        (scores, unreadable)
    }

    pub(crate) fn new(info: BoardInfo, scores: Vec<Score>, unreadable: usize) -> Self {
        let mut ranked: Vec<usize> = (0..scores.len()).collect();
        ranked.sort_by_cached_key(|&index| Reverse(scores[index].merit(info.ranking)));
        Self { info, unreadable, scores, ranked }
    }

    /// Best first. Of two equal games the earlier is ahead, and unfinished races come last.
    pub fn ranked(&self) -> impl ExactSizeIterator<Item = &Score> + DoubleEndedIterator + Clone {
        self.ranked.iter().map(|&index| &self.scores[index])
    }

    /// Oldest first.
    pub fn history(&self) -> &[Score] {
        &self.scores
    }

    /// The personal best.
    pub fn best(&self) -> Option<&Score> {
        self.ranked().next().filter(|score| score.counts(self.info.ranking))
    }

    /// The place, from 1, of the score with this replay.
    pub fn place(&self, replay: &str) -> Option<usize> {
        self.ranked().position(|score| score.replay == replay).map(|index| index + 1)
    }
}
