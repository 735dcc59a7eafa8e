//! What players agree on before a match, and what is said of it afterwards.

mod outcome;
mod series;
mod settings;

use serde::{Deserialize, Serialize};
use stackwell_engine::{Contest, Match, Rules, Setup, Terms};

pub use outcome::{Outcome, YOU, ordinal};
pub use series::Series;
pub use settings::{KeyColour, VersusSettings};

/// All that the players of a match share, other than their mode and seed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Format {
    /// Whether it is for the higher score, with no garbage sent.
    pub for_score: bool,
    /// The wins that take a series. Without one, wins are only counted.
    pub first_to: Option<u8>,
    pub terms: Terms,
}

impl Format {
    /// The longest series.
    pub const MOST_WINS: u8 = 25;

    /// What a new player is offered.
    pub fn usual() -> Self {
        Self { terms: Terms::usual(), ..Self::default() }
    }

    pub fn contest(&self, travel: u8) -> Contest {
        if self.for_score { Contest::Score } else { Contest::Garbage { travel } }
    }

    /// The match before its first tick. The error is for the player.
    pub fn begin(&self, setups: Vec<Setup>, travel: u8) -> Result<Match, String> {
        if self.for_score && setups.len() > 1 && !setups.iter().all(|setup| can_be_lost(setup.rules())) {
            return Err(
                "A game that cannot be lost, such as Zen, would never end a contest for score.".into()
            );
        }
        let mut terms = self.terms.clone();
        terms.sides.truncate(setups.len());
        // Two players are not offered these, which may be left from a larger match.
        if setups.len() <= 2 {
            terms = Terms { pressure: terms.pressure, sides: terms.sides, ..Terms::default() };
            terms.sides.iter_mut().for_each(|side| side.team = None);
        }
        Match::versus(setups, self.contest(travel), terms)
            .map_err(|error| format!("No match can begin: {error}."))
    }
}

/// Whether a top-out ends the game.
pub fn can_be_lost(rules: &Rules) -> bool {
    !rules.spec().progress.stages.iter().any(|stage| stage.forgiving)
}

/// Whether a mode that makes `rules` out of `usual` ones sets a goal, and so is no contest for garbage.
pub fn adds_goal(rules: &Rules, usual: &Rules) -> bool {
    let goal = |rules: &Rules| {
        let last = rules.spec().progress.stages.iter().rfind(|stage| !stage.roll && !stage.repeats)?;
        let counts = [last.lines, last.level, last.seconds, last.frames];
        (counts != [None; 4] || !last.win.is_empty()).then(|| (counts, last.win.clone()))
    };
    goal(rules).is_some() && goal(rules) != goal(usual)
}
