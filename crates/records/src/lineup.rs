//! What is to be played, alone or in a match.

use stackwell_engine::spec::Ratio;
use stackwell_engine::{Contest, Match, Rules, Setup};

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

/// `rules` with pieces that do not depend on the player's timing, if their own do. A chosen seed promises that.
pub fn untimed(rules: &Rules) -> Option<Rules> {
    let mut spec = Some(rules.spec()).filter(|spec| spec.randomizer.steps_each_frame)?.clone();
    spec.randomizer.steps_each_frame = false;
    Rules::check(spec).ok()
}
