//! What is to be played, alone or in a match, and how it is stored.

use serde::{Deserialize, Serialize};
use stackwell_engine::spec::{Ratio, RuleSpec};
use stackwell_engine::{Contest, Handling, Match, Rules, Setup, Start};

/// The most JSON that is read for one position, or for the header of a replay.
pub(crate) const MAX_JSON_BYTES: usize = 4 << 20;

/// The games to be played, before they begin.
#[derive(Clone, Debug)]
pub enum Lineup {
    Solo(Setup),
    Versus([Setup; 2], Contest),
}

impl Lineup {
    pub fn setups(&self) -> &[Setup] {
        match self {
            Self::Solo(setup) => std::slice::from_ref(setup),
            Self::Versus(setups, _) => setups,
        }
    }

    pub fn setups_mut(&mut self) -> &mut [Setup] {
        match self {
            Self::Solo(setup) => std::slice::from_mut(setup),
            Self::Versus(setups, _) => setups,
        }
    }

    pub fn contest(&self) -> Option<Contest> {
        match self {
            Self::Solo(_) => None,
            Self::Versus(_, contest) => Some(*contest),
        }
    }

    /// Ticks a second.
    pub fn rate(&self) -> Ratio {
        match self {
            Self::Solo(setup) => setup.rules().spec().timing.frame_rate,
            Self::Versus(setups, _) => Match::tick_rate(setups),
        }
    }
}

/// A [`Setup`] as replays and positions store it.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSetup {
    seed: u32,
    handling: Handling,
    start: Start,
    rules: RuleSpec,
}

impl StoredSetup {
    pub fn of(setup: &Setup) -> Self {
        let (rules, start) = (setup.rules().spec().clone(), setup.start().clone());
        Self { seed: setup.seed(), handling: *setup.handling(), start, rules }
    }

    pub fn check(self) -> Result<Setup, String> {
        let rules =
            Rules::check(self.rules).map_err(|faults| format!("its rules cannot be played: {faults}"))?;
        Setup::new(rules, self.handling, self.seed, self.start).map_err(|error| error.to_string())
    }
}
