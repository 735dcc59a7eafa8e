//! A replay's result.

use std::fmt;

use serde::{Deserialize, Serialize};
use stackwell_engine::{Ending, Match, PlayerId, Tick, Verdict, View};

use super::Forfeit;
use crate::text;

/// Where one player's game stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    /// The time on the game's clock.
    pub milliseconds: u64,
    /// The grade's place on the ladder, from 0, and its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<(u32, String)>,
    /// `None` if the game was left before its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
}

impl Figures {
    /// The ending in words.
    pub fn outcome(&self) -> &'static str {
        match self.ending {
            Some(Ending::Finished) => "finished",
            Some(Ending::OutOfTime) => "out of time",
            Some(_) => "topped out",
            None => "unfinished",
        }
    }

    pub fn of(view: &View) -> Self {
        Self {
            score: view.score(),
            lines: view.lines(),
            level: view.level(),
            pieces: view.pieces(),
            milliseconds: text::milliseconds(view.clock(), view.rules().clock_rate()),
            grade: view.grade().map(|(place, name)| (place, text::printable(name))),
            ending: view.ending(),
        }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { score, lines, level, pieces, .. } = self;
        write!(f, "score {score}, lines {lines}, level {level}, pieces {pieces}, ")?;
        if let Some((_, grade)) = &self.grade {
            write!(f, "grade {}, ", text::printable(grade))?;
        }
        write!(f, "time {}, {}", text::time(self.milliseconds), self.outcome())
    }
}

/// Where a replay's games stand at its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub ticks: u32,
    pub players: Vec<Figures>,
    pub verdict: Option<Verdict>,
    /// Each player's place from 1, if it was decided. Only a match of three or more stores them.
    #[serde(default, skip_serializing_if = "are_implied")]
    pub placings: Vec<Option<u8>>,
    /// In a match of two, the player who lost it without its being played out. A match of any size has
    /// [`Replay::forfeits`](crate::Replay::forfeits).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<PlayerId>,
    digest: u32,
}

fn are_implied(placings: &[Option<u8>]) -> bool {
    placings.len() <= 2
}

impl Summary {
    pub(super) fn of(game: &Match, forfeits: &[Forfeit]) -> Self {
        let forfeit = forfeits.first().filter(|_| game.players().len() == 2).map(|it| it.player);
        // Release 0.1.0 could store a forfeit after the games had given a verdict, and the forfeit prevailed.
        let by_forfeit = forfeit.and_then(|loser| game.players().find(|&player| player != loser));
        let summary = Self {
            ticks: game.tick().since(Tick::START),
            players: game.views().map(|view| Figures::of(&view)).collect(),
            verdict: by_forfeit.map(Verdict::Winner).or(game.verdict()),
            placings: game.placings().to_vec(),
            forfeit,
            digest: game.digest(),
        };
        summary.with_implied_placings()
    }

    /// Works out the placings of one or two players, which a file leaves to the ending or the verdict.
    pub(super) fn with_implied_placings(mut self) -> Self {
        let place = |verdict, player| match verdict {
            Verdict::Winner(winner) if winner != player => 2,
            _ => 1,
        };
        self.placings = match &self.players[..] {
            [only] => vec![only.ending.map(|_| 1)],
            [_, _] => PlayerId::all(2).map(|player| self.verdict.map(|it| place(it, player))).collect(),
            _ => self.placings,
        };
        self
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.players[..] {
            return only.fmt(f);
        }
        match self.verdict {
            Some(Verdict::Winner(player)) => write!(f, "player {} won", player.number())?,
            Some(Verdict::Draw) => f.write_str("a draw")?,
            None => f.write_str("no winner")?,
        }
        if self.forfeit.is_some() {
            f.write_str(" by forfeit")?;
        }
        for (player, figures) in PlayerId::all(self.players.len()).zip(&self.players) {
            write!(f, "\n  player {}: {figures}", player.number())?;
            if let Some(Some(place)) = self.placings.get(player.index()).filter(|_| self.players.len() > 2) {
                write!(f, ", place {place}")?;
            }
        }
        Ok(())
    }
}
