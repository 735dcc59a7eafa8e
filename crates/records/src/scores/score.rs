//! One game's line on a leaderboard, and how it ranks.
//!
//! # Ranking
//!
//! Of two equal games, the earlier is ahead.
//!
//! | `progress.ranking` | order |
//! | --- | --- |
//! | `score` | The highest score. |
//! | `time` | The quickest finish. Unfinished games follow without a rank, by lines or blocks. |
//! | `grade` | The highest grade, then the highest level, then an orange line before a green one, then the quickest. |
//! | `lines` | The most lines, then the quickest. |
//! | `count` | The highest reading of the rules' first counter, then the quickest. |
//! | `survival` | The longest time. |
//!
//! On a puzzle's leaderboard, every solved game ranks above every other, and of two equal scores the quicker
//! is ahead. A puzzle is a game with a goal that either starts from its own board or queue, or can be failed
//! and is not ranked by count or survival. "A new best!" is said only of a game that beats an earlier one,
//! and never of a puzzle that was not solved or of a result of 0.
//!
//! A game that reaches a credit roll has the ending `finished` either way. It earns a green line if it is
//! lost in the roll, and an orange line if it survives. Scores from release 0.1.0 did not store this or their
//! section times, so a leaderboard that ranks by grade reads both from the replays of its best 20 games.

use serde::{Deserialize, Serialize};
use stackwell_engine::spec::Ranking;
use stackwell_engine::{Ending, PlayerId};

use crate::versioned::VERSION;
use crate::{BoardInfo, Figures, Replay, text};

/// One game on a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The version of the format, which is 1.
    version: u32,
    /// The name of its replay.
    pub replay: String,
    /// The player's name, with no control character. It may be empty.
    pub name: String,
    /// When the game began, in seconds since 1970 UTC.
    pub date: u64,
    /// Its result, with the same keys as one of `players` in a replay's result.
    pub figures: Figures,
    /// The seed of a daily game, which is the digits of its date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<u32>,
    /// If it is true, the line takes its replay's score off the leaderboard.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) deleted: bool,
}

impl Score {
    pub(crate) fn new(id: &str, replay: &Replay, figures: Figures) -> Self {
        Self {
            version: VERSION,
            replay: id.to_owned(),
            name: replay.about.name(PlayerId::FIRST),
            date: replay.about.date,
            figures,
            daily: replay.about.marks.daily.then(|| replay.start().setup(PlayerId::FIRST).seed()),
            deleted: false,
        }
    }

    /// The line that deletes this score.
    pub(crate) fn deletion(&self) -> Self {
        Self { name: String::new(), figures: Figures::default(), deleted: true, ..self.clone() }
    }

    /// The score's line. It begins with a line break too, so that a line left unfinished before it cannot spoil
    /// it.
    pub(crate) fn to_line(&self) -> Vec<u8> {
        format!("\n{}\n", serde_json::to_string(self).unwrap_or_default()).into_bytes()
    }

    pub(super) fn read(line: &str) -> Option<Self> {
        let mut score = serde_json::from_str(line).ok().filter(|it: &Self| it.version == VERSION)?;
        let is_plain = |it: u8| it.is_ascii_alphanumeric() || it == b'-';
        let is_long = |name: &str| name.len() > text::MAX_NAME;
        if score.replay.starts_with('-') || is_long(&score.replay) || !score.replay.bytes().all(is_plain) {
            return None;
        }
        let grade = score.figures.grade.as_mut().map(|(_, name)| name);
        let label = score.figures.count.as_mut().map(|count| &mut count.label);
        for shown in [&mut score.name].into_iter().chain(grade).chain(label) {
            if is_long(shown) || !shown.bytes().all(|it| matches!(it, b' '..=b'~')) {
                *shown = text::tidy_name(shown);
            }
        }
        Some(score)
    }

    /// Whether it has the figure that this ranking asks for. A race that was not finished has no time.
    pub fn counts(&self, ranking: Ranking) -> bool {
        ranking != Ranking::Time || self.figures.ending == Some(Ending::Finished)
    }

    /// Whether it is something to beat: it counts, it is not 0, and it solved any puzzle.
    pub fn is_achievement(&self, info: &BoardInfo) -> bool {
        let Figures { ending, lines, pieces, .. } = self.figures;
        match info.ranking {
            _ if info.is_puzzle => ending == Some(Ending::Finished),
            Ranking::Time => self.counts(info.ranking),
            Ranking::Grade => self.measure(info.ranking) > 0 || lines > 0,
            Ranking::Survival => pieces > 0,
            ranking => self.measure(ranking) > 0,
        }
    }

    /// What a progress plot shows: points, milliseconds, the grade's place, lines or a count.
    pub fn measure(&self, ranking: Ranking) -> u64 {
        match ranking {
            Ranking::Time | Ranking::Survival => self.figures.milliseconds,
            Ranking::Count => self.figures.count.as_ref().map_or(0, |count| count.value),
            Ranking::Grade => self.figures.grade.as_ref().map_or(0, |(place, _)| (*place).into()),
            Ranking::Lines => self.figures.lines.into(),
            _ => self.figures.score,
        }
    }

    /// What scores are sorted by. Greater is better.
    pub(crate) fn rank_key(&self, info: &BoardInfo) -> (bool, [u64; 4]) {
        let (figures, measure) = (&self.figures, self.measure(info.ranking));
        let quickness = u64::MAX - figures.milliseconds;
        let roll = figures.roll.map_or(0, |roll| roll as u64 + 1);
        let key = match info.ranking {
            Ranking::Time if self.counts(info.ranking) => [1, quickness, 0, 0],
            Ranking::Time => [0, figures.blocks.unwrap_or(figures.lines).into(), quickness, 0],
            Ranking::Grade => [measure, figures.level.into(), roll, quickness],
            Ranking::Lines | Ranking::Count => [measure, quickness, 0, 0],
            // Every solution of a puzzle may score the same.
            _ => [measure, if info.is_puzzle { quickness } else { 0 }, 0, 0],
        };
        (info.is_puzzle && figures.ending == Some(Ending::Finished), key)
    }
}
