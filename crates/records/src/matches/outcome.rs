//! Who won a match and why, in words.

use stackwell_engine::{Contest, Ending, Match, PlayerId, Verdict};

use crate::{Replay, Summary};

/// The name of whoever is reading.
pub const YOU: &str = "You";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    /// As in `Ada wins`.
    pub headline: String,
    /// As in `Ada won`.
    pub past: String,
    /// A sentence.
    pub reason: String,
}

impl Outcome {
    /// Of a match of two or more as it stands, with a name for each player.
    pub fn of(game: &Match, names: &[String], you: Option<PlayerId>) -> Self {
        let name = |player| if you == Some(player) { YOU.into() } else { names[player].clone() };
        let left = game.players().filter(|&player| game.standing(player).has_left).collect();
        let (summary, names) = (&Summary::of(game, &[]), game.players().map(name).collect());
        Facts { game, summary, left, names }.outcome()
    }
}

impl Replay {
    /// What the file claims of its match.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_by(self.summary()?)
    }

    /// `None` unless `summary` is of a match with this replay's players.
    pub fn outcome_by(&self, summary: &Summary) -> Option<Outcome> {
        let (game, left) = (self.start(), self.forfeits().iter().map(|it| it.player).collect());
        let count = game.players().len();
        let has_winner = !matches!(summary.verdict, Some(Verdict::Winner(it)) if it.index() >= count);
        (count > 1 && summary.players.len() == count && has_winner)
            .then(|| Facts { game, summary, left, names: self.about.shown_names(count) }.outcome())
    }
}

/// A place, as in `3rd`.
pub fn ordinal(place: u8) -> String {
    let ending = ["st", "nd", "rd"].get(usize::from(place).wrapping_sub(1)).unwrap_or(&"th");
    format!("{place}{ending}")
}

struct Facts<'a> {
    /// The match at any moment, for its setup.
    game: &'a Match,
    summary: &'a Summary,
    left: Vec<PlayerId>,
    names: Vec<String>,
}

impl Facts<'_> {
    fn outcome(&self) -> Outcome {
        let plain = |words: &str, reason| Outcome { headline: words.into(), past: words.into(), reason };
        let winner = match self.summary.verdict {
            None => return plain("No result", "The match was not played to its end.".into()),
            Some(Verdict::Draw) => return plain("Draw", self.why_drawn()),
            Some(Verdict::Winner(winner)) => self.names[winner].clone(),
            Some(Verdict::Team(team)) => format!("{} team", team.name()),
        };
        Outcome {
            headline: format!("{winner} {}", if winner == YOU { "win" } else { "wins" }),
            past: format!("{winner} won"),
            reason: self.why_won(&winner),
        }
    }

    fn placed(&self, place: Option<u8>) -> Vec<PlayerId> {
        let has = |player: &PlayerId| self.summary.placings.get(player.index()) == Some(&place);
        self.game.players().filter(has).collect()
    }

    fn ending(&self, player: PlayerId) -> Option<Ending> {
        self.summary.players[player].ending
    }

    fn has_lost(&self, player: PlayerId) -> bool {
        self.ending(player).is_some_and(|ending| ending != Ending::Finished)
    }

    fn has_won_race(&self, player: PlayerId) -> bool {
        self.game.is_race(player) && self.ending(player) == Some(Ending::Finished)
    }

    fn is_for_score(&self) -> bool {
        self.game.contest() == Some(Contest::Score)
    }

    /// Their names, for the start of a sentence.
    fn list(&self, players: &[PlayerId]) -> String {
        let mut names: Vec<_> = players.iter().map(|&player| &*self.names[player]).collect();
        names.sort_by_key(|&name| name != YOU);
        match &names[..] {
            [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
            _ => names.concat(),
        }
    }

    fn why_drawn(&self) -> String {
        let first = self.placed(Some(1));
        let how = match () {
            () if first.iter().any(|&it| self.has_won_race(it)) => "reached the goal together",
            () if !self.is_for_score() && first.iter().all(|&it| self.has_lost(it)) => "went out together",
            () => "ended on the same score",
        };
        format!("{} {how}.", self.list(&first))
    }

    fn why_won(&self, winner: &str) -> String {
        let first = self.placed(Some(1));
        let second = self.placed(self.summary.placings.iter().flatten().copied().filter(|&it| it > 1).min());
        let is_out = |&player: &PlayerId| self.has_lost(player) || self.left.contains(&player);
        let (losers, time) = (self.list(&second), |&it: &PlayerId| self.summary.players[it].milliseconds);
        if let Some(&racer) = first.iter().find(|&&player| self.has_won_race(player)) {
            format!("{} reached the goal first.", self.names[racer])
        } else if second.iter().all(|player| self.left.contains(player)) {
            format!("{losers} left the match.")
        } else if !self.is_for_score() && second.iter().all(is_out) {
            let how = match second[..] {
                [only] if self.ending(only) == Some(Ending::OutOfTime) => "ran out of time",
                [only] if self.ending(only) == Some(Ending::Failed) => "failed the game's conditions",
                [_] => "topped out",
                _ => "went out",
            };
            let last = if first.len() + second.len() < self.names.len() { " last" } else { "" };
            format!("{losers} {how}{last}.")
        } else if first.iter().any(|&it| self.ending(it).is_none())
            && first.iter().map(time).max() > second.iter().map(time).max().map(|it| it.saturating_add(50))
        {
            format!("{winner} won the chase, by passing the score to beat.")
        } else {
            format!("{losers} ended with a lower score.")
        }
    }
}
