//! How the players of a match come to their places.
//!
//! # How a match is played
//!
//! On each tick, every player who is still in the game plays a frame, unless a lower frame rate skips that
//! tick. Attacks then go to the targets that were chosen before the tick began. They arrive after `travel`
//! ticks, as pressure does. Nothing else passes between games. Places are then given in this order:
//!
//! 1. Players who finish a race take the best open place. A race is any game that is not ranked by score.
//! 2. In a garbage contest, players who top out or run out of time take the worst open place.
//! 3. The players with the lowest score take the worst open place, if their games have all ended. This
//!    repeats, and a player who is left alone takes the last open place.
//!
//! A team finishes with its first player, is out with its last, and has the sum of its scores. A forfeit
//! takes the worst open place, unless an ally is still in the match.

use serde::{Deserialize, Serialize};

use super::{Contest, Match, Team};
use crate::spec::Ranking;
use crate::{Ending, PlayerId};

/// How a match of two or more ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// This player came first alone.
    Winner(PlayerId),
    /// This team of two or more came first alone.
    Team(Team),
    /// First place is shared, as when the last two top out on one tick.
    Draw,
}

/// Seconds for which an attack earns its sender the knockout.
const CREDIT_SECONDS: u64 = 30;

/// What a player has done in a match. Garbage is counted in the units of the player's own game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// All the garbage that the player has made, whether it was sent or cancelled.
    pub attack: u32,
    /// What was left after cancelling, before any handicap or bonus.
    pub sent: u32,
    /// What rivals have sent to the player.
    pub received: u32,
    /// Rivals knocked out.
    pub knockouts: u8,
    /// One for each knockout, and those of the victims.
    pub badges: u8,
    /// The rival whose attack arrived last, if the player lost within half a minute of it.
    pub knocked_out_by: Option<PlayerId>,
    /// The player has [retired](Match::retire).
    pub has_left: bool,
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
    /// Each player's place from 1, once it is known. Players who tie share the better place, as in 1, 2, 2, 4,
    /// and so does a team.
    pub fn placings(&self) -> &[Option<u8>] {
        &self.placings.places[..self.seats.len()]
    }

    /// Whether every player has a place.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.placings.contenders == 0
    }

    /// Whether this player's game goes on: it has not ended, and the player has neither left nor got a place.
    #[inline]
    pub fn is_playing(&self, player: PlayerId) -> bool {
        let seat = &self.seats[player];
        self.placings()[player].is_none() && seat.game.ending().is_none() && !seat.standing.has_left
    }

    /// Whether this player wins by reaching the goal first, whatever the scores.
    pub fn is_race(&self, player: PlayerId) -> bool {
        let progress = &self.setup(player).rules().spec().progress;
        progress.ranking != Ranking::Score || progress.stages.iter().any(|it| it.advances.is_some())
    }

    /// What one player has done so far.
    pub fn standing(&self, player: PlayerId) -> Standing {
        self.seats[player].standing
    }

    /// The score of this player's team, or the player's own.
    pub fn team_score(&self, player: PlayerId) -> u64 {
        self.allies(player).map(|ally| self.view(ally).score()).fold(0, u64::saturating_add)
    }

    /// The players in first place, once a match of two or more is over.
    pub fn winners(&self) -> impl Iterator<Item = PlayerId> {
        let is_decided = self.is_over() && !self.is_solo();
        self.players().filter(move |&player| is_decided && self.placings()[player] == Some(1))
    }

    /// Who won, once the match is over. A player alone has no verdict.
    pub fn verdict(&self) -> Option<Verdict> {
        let first = self.winners().next()?;
        Some(match self.team(first) {
            _ if self.winners().any(|other| !self.are_allies(first, other)) => Verdict::Draw,
            Some(team) if self.winners().count() > 1 => Verdict::Team(team),
            _ => Verdict::Winner(first),
        })
    }

    /// A forfeit: the player's game stops as it stands, and takes the worst place still open, unless allies play
    /// on. Returns false, and does nothing, for a player who is alone, has left, or already has a place.
    pub fn retire(&mut self, player: PlayerId) -> bool {
        let retires = !self.is_solo() && self.placings()[player].is_none() && !self.standing(player).has_left;
        if retires {
            self.seats[player].standing.has_left = true;
            self.place(End::Worst, |this, other| this.allies(other).all(|ally| this.standing(ally).has_left));
            self.judge();
            self.aim(true);
        }
        retires
    }

    /// Gives every place that the games now decide.
    pub(super) fn judge(&mut self) {
        let has_won_race = |this: &Self, player| {
            this.is_race(player) && this.game(player).ending() == Some(Ending::Finished)
        };
        self.place(End::Best, |this, player| this.allies(player).any(|ally| has_won_race(this, ally)));
        if self.contest != Some(Contest::Score) {
            self.credit_knockouts();
            let is_out = |this: &Self, player| this.has_lost(player) || this.standing(player).has_left;
            self.place(End::Worst, |this, player| this.allies(player).all(|ally| is_out(this, ally)));
        }
        // A game that has ended keeps its chance until every other contender has a higher score, or has
        // ended on the same.
        while let Some(last) = self.contenders().min_by_key(|&player| self.team_score(player)) {
            let lowest = self.team_score(last);
            let is_last = |this: &Self, player| this.team_score(player) == lowest;
            let can_climb = |player| is_last(self, player) && self.is_playing(player);
            if self.contenders().any(|other| !self.are_allies(last, other))
                && self.contenders().any(can_climb)
            {
                break;
            }
            self.place(End::Worst, is_last);
        }
    }

    fn has_lost(&self, player: PlayerId) -> bool {
        self.game(player).ending().is_some_and(|ending| ending != Ending::Finished)
    }

    fn credit_knockouts(&mut self) {
        let before: [u8; Self::MAX_PLAYERS] =
            std::array::from_fn(|index| self.seats.get(index).map_or(0, |seat| seat.standing.badges));
        for player in self.players() {
            if !self.has_lost(player) || std::mem::replace(&mut self.seats[player].is_counted_out, true) {
                continue;
            }
            let is_recent = |at| u64::from(self.tick.since(at)) <= self.rate.of(CREDIT_SECONDS);
            if let Some((by, _)) = self.seats[player].last_hit.filter(|&(_, at)| is_recent(at)) {
                self.seats[player].standing.knocked_out_by = Some(by);
                let winner = &mut self.seats[by].standing;
                winner.knockouts += 1;
                winner.badges = winner.badges.saturating_add(before[player.index()].saturating_add(1));
            }
        }
    }

    fn allies(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> {
        self.players().filter(move |&other| self.are_allies(player, other))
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
