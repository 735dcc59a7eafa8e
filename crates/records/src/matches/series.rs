//! Several matches in a row between the same players.

use serde::{Deserialize, Serialize};
use stackwell_engine::{Match, PlayerId, Verdict};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Series {
    /// The wins that take it. Without one, it goes on for ever.
    pub first_to: Option<u8>,
    /// For each player. Everybody on a team has the team's.
    pub wins: Vec<u32>,
}

impl Series {
    pub fn first_to(wins: Option<u8>) -> Self {
        Self { first_to: wins.filter(|&wins| wins > 0), wins: Vec::new() }
    }

    pub fn wins(&self, player: PlayerId) -> u32 {
        self.wins.get(player.index()).copied().unwrap_or(0)
    }

    /// Counts a match that is over. A draw is a win for nobody.
    pub fn add(&mut self, game: &Match) {
        for winner in game.winners().filter(|_| game.verdict() != Some(Verdict::Draw)) {
            self.wins.resize(game.players().len(), 0);
            self.wins[winner] = self.wins[winner].saturating_add(1);
        }
    }

    pub fn is_won(&self) -> bool {
        self.first_to.is_some_and(|needed| self.wins.iter().any(|&wins| wins >= needed.into()))
    }

    /// Whether it has no length and no wins, and so nothing to show.
    pub fn is_blank(&self) -> bool {
        self.first_to.is_none() && self.wins.iter().all(|&wins| wins == 0)
    }
}
