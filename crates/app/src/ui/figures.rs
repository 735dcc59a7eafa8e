//! A game's figures, as the results, the leaderboards and the statistics write them.

use stackwell_engine::spec::Ranking;
use stackwell_picture::panels::grouped;
use stackwell_play::Seat;
use stackwell_records::{Figures, Playback, Replay, Score, Statistics, text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Figure {
    Score,
    Grade,
    Lines,
    Level,
    Time,
    PiecesASecond,
    KeysAPiece,
    FinesseFaults,
    Pieces,
}

impl Figure {
    /// The figures that the results show, in order.
    pub(crate) const MAIN: [Self; 8] = [
        Self::Score,
        Self::Grade,
        Self::Lines,
        Self::Level,
        Self::Time,
        Self::PiecesASecond,
        Self::KeysAPiece,
        Self::FinesseFaults,
    ];

    /// The figure that a leaderboard is sorted by.
    pub(crate) fn ranked_by(ranking: Ranking) -> Self {
        match ranking {
            Ranking::Time => Self::Time,
            Ranking::Grade => Self::Grade,
            Ranking::Lines => Self::Lines,
            _ => Self::Score,
        }
    }

    pub(crate) fn label(self) -> &'static str {
        [
            "Score",
            "Grade",
            "Lines",
            "Level",
            "Time",
            "Pieces a second",
            "Keys a piece",
            "Finesse faults",
            "Pieces",
        ][self as usize]
    }

    /// The figure's value, if a stored result has it.
    pub(crate) fn of(self, figures: &Figures) -> Option<String> {
        Some(match self {
            Self::Score => grouped(figures.score),
            Self::Grade => figures.grade.clone()?.1,
            Self::Lines => figures.lines.to_string(),
            Self::Level => figures.level.to_string(),
            Self::Time => text::time(figures.milliseconds),
            Self::Pieces => figures.pieces.to_string(),
            Self::PiecesASecond | Self::KeysAPiece | Self::FinesseFaults => return None,
        })
    }
}

/// The figure that a score is ranked by.
pub(crate) fn measure(score: &Score, ranking: Ranking) -> String {
    Figure::ranked_by(ranking).of(&score.figures).unwrap_or("–".into())
}

/// One player's part in a recorded game.
pub(crate) struct Played {
    pub(crate) name: String,
    pub(crate) figures: Figures,
    pub(crate) statistics: Statistics,
}

impl Played {
    pub(crate) fn all(replay: &Replay) -> Vec<Self> {
        let claimed = replay.summary().filter(|it| it.players.len() == replay.start().setups().len());
        let summary = claimed.cloned().unwrap_or_else(|| Playback::new(replay.clone()).summary().clone());
        let players = summary.players.into_iter().zip(Statistics::of(replay)).zip(replay.start().players());
        let name = |player| Some(replay.about.name(player)).filter(|name| !name.is_empty());
        let played = |((figures, statistics), player)| Self {
            name: name(player).unwrap_or(Seat::player_name(player)),
            figures,
            statistics,
        };
        players.map(played).collect()
    }

    /// `None` if the game has no such figure.
    pub(crate) fn figure(&self, figure: Figure) -> Option<String> {
        match figure {
            Figure::Level if self.figures.level == 0 => None,
            Figure::PiecesASecond => Some(format!("{:.2}", self.statistics.pieces_a_second())),
            Figure::KeysAPiece => Some(format!("{:.2}", self.statistics.keys_a_piece())),
            Figure::FinesseFaults => Some(self.statistics.finesse_faults.to_string()),
            _ => figure.of(&self.figures),
        }
    }
}
