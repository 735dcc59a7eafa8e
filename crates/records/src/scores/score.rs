//! One game's line on a leaderboard, and how it ranks.

use serde::{Deserialize, Serialize};
use stackwell_engine::spec::Ranking;
use stackwell_engine::{Ending, PlayerId};

use crate::versioned::VERSION;
use crate::{Figures, Replay, text};

/// One game on a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    version: u32,
    /// The name that [`Archive::replay`](crate::Archive::replay) opens.
    pub replay: String,
    /// The player's name, with no control character. It may be empty.
    pub name: String,
    /// Seconds since 1970 UTC.
    pub date: u64,
    pub figures: Figures,
    /// The line takes its replay's score off the leaderboard.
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
        for shown in [&mut score.name].into_iter().chain(grade) {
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

    /// What a progress plot shows: points, milliseconds, the grade's place or lines.
    pub fn measure(&self, ranking: Ranking) -> u64 {
        match ranking {
            Ranking::Time => self.figures.milliseconds,
            Ranking::Grade => self.figures.grade.as_ref().map_or(0, |(place, _)| (*place).into()),
            Ranking::Lines => self.figures.lines.into(),
            _ => self.figures.score,
        }
    }

    /// What scores are sorted by. Greater is better.
    pub(super) fn rank_key(&self, ranking: Ranking) -> [u64; 3] {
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
