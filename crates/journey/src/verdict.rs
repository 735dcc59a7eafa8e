//! How a try at a challenge ended.

use stackwell_engine::{Ending, View};

use crate::Star;

#[derive(Debug, Clone, PartialEq)]
pub enum Verdict {
    /// The goal was met, and so was each further star's condition that has `true` here.
    Passed(Vec<bool>),
    /// The try has failed, for this reason.
    Missed(String),
}

impl Verdict {
    /// `None` until the game is over.
    pub(crate) fn of(view: &View, stars: &[Star]) -> Option<Self> {
        let reason = match view.ending()? {
            Ending::Finished => return Some(Self::Passed(stars.iter().map(|it| it.is_met(view)).collect())),
            Ending::ToppedOut if view.rules().hangs() => "The blocks reached the floor.",
            Ending::ToppedOut => "The stack reached the top.",
            _ if view.said_last_piece() => view.said(),
            Ending::OutOfTime => "Time ran out.",
            _ if view.rules().has_cursor() => "The moves ran out before the goal was met.",
            _ if view.rules().spec().start.queue_only && view.coming().next().is_none() => {
                "The pieces ran out before the goal was met."
            }
            _ => "The goal was not met.",
        };
        Some(Self::Missed(reason.into()))
    }

    /// One for a pass, and one for each condition that it met.
    pub fn stars(&self) -> u8 {
        match self {
            Self::Passed(met) => 1 + met.iter().filter(|&&met| met).count() as u8,
            Self::Missed(_) => 0,
        }
    }
}
