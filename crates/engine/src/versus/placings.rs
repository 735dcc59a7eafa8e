//! How the players of a match come to their places.

use serde::{Deserialize, Serialize};

use super::{Contest, Match};
use crate::spec::Ranking;
use crate::{Ending, PlayerId};

/// How a match of two or more ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// This player came first alone.
    Winner(PlayerId),
    /// First place is shared, as when the last two top out on one tick.
    Draw,
}

/// Places are given from both ends: the best to players who finish a race, and the worst to those who lose.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placings {
    places: [Option<u8>; Match::MAX_PLAYERS],
    /// Players who have finished a race.
    ahead: u8,
    /// Players who have no place yet.
    contenders: u8,
}

impl Placings {
    pub fn new(players: usize) -> Self {
        Self { places: [None; _], ahead: 0, contenders: players as u8 }
    }
}

/// Which of the places still open a group of players is to share.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Best,
    Worst,
}

impl Match {
    /// Each player's place from 1, once it is known. Players who tie share the better place, as in 1, 2, 2, 4.
    pub fn placings(&self) -> &[Option<u8>] {
        &self.placings.places[..self.seats.len()]
    }

    /// Whether every player has a place.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.placings.contenders == 0
    }

    /// Who won, once the match is over. A player alone has no verdict.
    pub fn verdict(&self) -> Option<Verdict> {
        let mut first = self.players().filter(|&player| self.placings()[player] == Some(1));
        let winner = first.next().filter(|_| self.is_over() && !self.is_solo())?;
        Some(if first.next().is_none() { Verdict::Winner(winner) } else { Verdict::Draw })
    }

    /// A forfeit: the player's game stops as it stands, and takes the worst place still open. Returns false,
    /// and does nothing, for a player who is alone or already has a place.
    pub fn retire(&mut self, player: PlayerId) -> bool {
        let retires = !self.is_solo() && self.placings()[player].is_none();
        if retires {
            self.place(End::Worst, |_, other| other == player);
            self.judge();
        }
        retires
    }

    /// Gives every place that the games now decide, and turns attacks away from players who are out.
    pub(super) fn judge(&mut self) {
        self.place(End::Best, |this, player| {
            let progress = &this.setup(player).rules().spec().progress;
            let is_race =
                progress.ranking != Ranking::Score || progress.stages.iter().any(|it| it.advances.is_some());
            is_race && this.game(player).ending() == Some(Ending::Finished)
        });
        if self.contest != Some(Contest::Score) {
            self.place(End::Worst, |this, player| {
                this.game(player).ending().is_some_and(|ending| ending != Ending::Finished)
            });
        }
        // A game that has ended keeps its chance until every other contender has a higher score, or has
        // ended on the same.
        while let Some(lowest) = self.contenders().map(|player| self.view(player).score()).min() {
            let is_last = |this: &Self, player| this.view(player).score() == lowest;
            let can_climb = |player| is_last(self, player) && self.game(player).ending().is_none();
            if self.placings.contenders > 1 && self.contenders().any(can_climb) {
                break;
            }
            self.place(End::Worst, is_last);
        }
        for player in self.players() {
            let rivals = self.contenders().filter(|&rival| rival != player);
            let next = rivals.min_by_key(|&rival| (self.game(rival).ending().is_some(), rival < player));
            self.seats[player].target = next.unwrap_or(self.target(player));
        }
    }

    fn contenders(&self) -> impl Iterator<Item = PlayerId> {
        self.players().filter(|&player| self.placings()[player].is_none())
    }

    /// Gives one place to all the contenders for whom `chosen` is true.
    fn place(&mut self, end: End, chosen: impl Fn(&Self, PlayerId) -> bool) {
        let mut after = self.placings;
        let group = || self.contenders().filter(|&player| chosen(self, player));
        let count = group().count() as u8;
        after.contenders -= count;
        let place = after.ahead + 1 + if end == End::Worst { after.contenders } else { 0 };
        group().for_each(|player| after.places[player] = Some(place));
        if end == End::Best {
            after.ahead += count;
        }
        self.placings = after;
    }
}
