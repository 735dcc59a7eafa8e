//! How a try at a lesson ended.

use stackwell_engine::{Ending, View};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Verdict {
    Passed,
    /// The try has failed, for this reason.
    Missed(String),
}

impl Verdict {
    /// `None` until the game is over.
    pub(super) fn of(view: &View) -> Option<Self> {
        let reason = match view.ending()? {
            Ending::Finished => return Some(Self::Passed),
            Ending::ToppedOut => "The stack reached the top.",
            _ if view.said_last_piece() => view.said(),
            Ending::OutOfTime => "Time ran out.",
            _ => "The goal was not met.",
        };
        Some(Self::Missed(reason.into()))
    }
}
