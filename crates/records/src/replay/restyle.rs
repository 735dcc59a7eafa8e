//! Changes how a game's rules look while it is being recorded.

use stackwell_engine::{Rules, Setup};

use super::Recorder;
use super::timeline::Timeline;

impl Recorder {
    /// Puts in each player's `rules`, and goes on with the same game. Returns false, and changes nothing,
    /// unless they differ from the present ones only in what does not affect play.
    pub fn restyle(&mut self, rules: &[Rules]) -> bool {
        let Timeline { replay, game, .. } = &mut self.timeline;
        let setups = game.setups().iter().zip(rules).map(|(setup, rules)| restyled(setup, rules));
        let Some(setups) = setups.collect::<Option<_>>().filter(|_| rules.len() == game.setups().len())
        else {
            return false;
        };
        replay.start = game.with_setups(setups);
        let present = std::mem::replace(game, replay.start.clone());
        game.restore(&present);
        self.revision += 1;
        true
    }
}

fn restyled(setup: &Setup, rules: &Rules) -> Option<Setup> {
    let mut forms = [rules.clone()].into_iter().chain(untimed(rules));
    let same = forms.find(|rules| rules.digest() == setup.rules().digest())?;
    Setup::new(same, *setup.handling(), setup.seed(), setup.start().clone()).ok()
}

/// A copy of `rules` whose pieces do not depend on the player's timing, as a chosen seed promises. `None` if
/// the rules are like that already.
pub fn untimed(rules: &Rules) -> Option<Rules> {
    let mut spec = Some(rules.spec()).filter(|spec| spec.randomizer.steps_each_frame)?.clone();
    spec.randomizer.steps_each_frame = false;
    Rules::check(spec).ok()
}
