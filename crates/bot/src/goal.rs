//! What the bot makes of a game's own ways to lose, and of what its triggers do to the well.

use stackwell_engine::spec::{Bound, Reading, RuleSpec};

/// The reading at which a game of one stage is lost, if this counter alone can lose it.
pub(crate) fn loses_at(spec: &RuleSpec, reading: Reading) -> Option<u32> {
    let [stage] = &spec.progress.stages[..] else { return None };
    match stage.lose.get(reading.name()) {
        Some(Bound::Least(least)) if stage.lose.len() == 1 => Some(*least),
        _ => None,
    }
}

/// Whether finesse faults lose the game or take a piece back.
pub(crate) fn minds_finesse(spec: &RuleSpec) -> bool {
    spec.controls.redo_faults
        || spec.progress.stages.iter().any(|stage| stage.lose.contains_key(Reading::Faults.name()))
}

/// Whether triggers put blocks into the well, so that the stack is not all the player's own.
pub(crate) fn is_fed(spec: &RuleSpec) -> bool {
    let mut triggers = spec.progress.stages.iter().flat_map(|stage| &stage.triggers);
    triggers.any(|trigger| trigger.feed.is_some() || trigger.draw.is_some() || trigger.effect.is_some())
}
