//! What the players of a match agree on, beyond their own rules and the contest.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Match, Targeting};
use crate::spec::{End, Ranking, Reading};
use crate::{PlayerId, Rules, Setup};

/// Teams, handicaps, and what becomes of attacks. By default each player attacks the next, and that is all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terms {
    /// Who receives each attack.
    pub targeting: Targeting,
    /// A knockout takes the victim's badges and one more. Two badges add a quarter to every attack, and six a half.
    pub badges: bool,
    /// A player who is the target of 2, 3, 4, 5, or 6 or more rivals adds 1, 3, 5, 7 or 9 rows to every attack.
    pub defence: bool,
    /// After this many seconds, everybody is sent a row every five seconds, and one row more in each wave
    /// every half minute.
    pub pressure: Option<u16>,
    /// Each player's team and handicap. A player beyond the end of the list has the defaults.
    pub sides: Vec<Side>,
}

/// One player's team and handicap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Side {
    /// Allies do not attack each other, add up their scores, and share a place.
    pub team: Option<Team>,
    /// How much of each attack is sent, in percent: from 10 to 400, and 100 by default.
    pub attack: u16,
    /// A head start in a contest for score.
    pub points: u32,
}

impl Default for Side {
    fn default() -> Self {
        Self { team: None, attack: 100, points: 0 }
    }
}

impl Side {
    /// What [`Side::attack`] may be.
    pub const ATTACK: RangeInclusive<u16> = 10..=400;
}

/// Players who win or lose together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs)]
pub enum Team {
    Red,
    Blue,
    Green,
    Gold,
}

impl Team {
    /// Every team.
    pub const ALL: [Self; 4] = [Self::Red, Self::Blue, Self::Green, Self::Gold];

    /// Its place in [`Team::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }

    /// Its name, with a capital.
    pub fn name(self) -> &'static str {
        ["Red", "Blue", "Green", "Gold"][self.index()]
    }
}

/// Why there can be no such match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// There are too few setups, or too many.
    #[error("a match has 1 to {max} players, not {0}", max = Match::MAX_PLAYERS)]
    Players(usize),
    /// The terms have more sides than there are players.
    #[error("there are teams or handicaps for {0} players, which is more than are playing")]
    Sides(usize),
    /// Nobody has a rival.
    #[error("everybody is on one team, so there is nobody to play against")]
    OneTeam,
    /// A [`Side::attack`] is out of range.
    #[error("a player may send {least} to {most} percent of an attack, not {0}", least = Side::ATTACK.start(), most = Side::ATTACK.end())]
    Attack(u16),
}

impl Terms {
    /// The terms that a new match is offered.
    pub fn usual() -> Self {
        Self { targeting: Targeting::Random, pressure: Some(180), ..Self::default() }
    }

    /// One player's team and handicap.
    pub fn side(&self, player: PlayerId) -> Side {
        self.sides.get(player.index()).copied().unwrap_or_default()
    }

    /// As [`Terms::side`], to change.
    pub fn side_mut(&mut self, player: PlayerId) -> &mut Side {
        self.sides.resize(self.sides.len().max(player.number()), Side::default());
        &mut self.sides[player]
    }

    /// Whether so many players can play on these terms.
    pub fn check(&self, players: usize) -> Result<(), MatchError> {
        let team = self.side(PlayerId::FIRST).team;
        if self.sides.len() > players {
            Err(MatchError::Sides(self.sides.len()))
        } else if team.is_some() && PlayerId::all(players).all(|player| self.side(player).team == team) {
            Err(MatchError::OneTeam)
        } else {
            let unfit = self.sides.iter().find(|side| !Side::ATTACK.contains(&side.attack));
            unfit.map_or(Ok(()), |side| Err(MatchError::Attack(side.attack)))
        }
    }
}

/// The readings that rise in any game that lasts, so that a goal of them would cut a contest short.
const COUNTS: [Reading; 9] = [
    Reading::Score,
    Reading::Level,
    Reading::TotalLines,
    Reading::Lines,
    Reading::BlocksCleared,
    Reading::Pieces,
    Reading::Clock,
    Reading::Seconds,
    Reading::Frames,
];

/// `setup` as it is played for garbage: it can be lost, and no count of lines, blocks, levels or seconds ends it.
/// A goal in the well itself, such as its germs, stays, and is a race.
pub(super) fn to_the_last(setup: Setup) -> Setup {
    let mut spec = setup.rules().spec().clone();
    let progress = &mut spec.progress;
    let played = progress.stages.iter().position(|stage| stage.roll || stage.needs_top_grade);
    progress.stages.truncate(played.unwrap_or(usize::MAX).max(1));
    for stage in &mut progress.stages {
        stage.forgiving = false;
        stage.gates.clear();
    }
    if let Some(last) = progress.stages.last_mut().filter(|it| !it.repeats && it.advances.is_none()) {
        (last.lines, last.level, last.seconds, last.frames) = (None, None, None, None);
        if last.win.keys().all(|name| COUNTS.iter().any(|count| count.name() == name)) {
            last.win.clear();
        }
        let wins = last.triggers.iter().any(|trigger| trigger.end == Some(End::Win));
        let is_race = last.dig || !last.win.is_empty() || wins;
        progress.ranking = if is_race { Ranking::Time } else { Ranking::Score };
    }
    if spec == *setup.rules().spec() {
        return setup;
    }
    let changed = Rules::check(spec).ok();
    changed
        .and_then(|rules| Setup::new(rules, *setup.handling(), setup.seed(), setup.start().clone()).ok())
        .unwrap_or(setup)
}
