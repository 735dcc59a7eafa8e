//! A recorded game as something to race: the same start, and the same pieces.

use std::cmp::Ordering;

use stackwell_engine::limits::MAX_QUEUE;
use stackwell_engine::{Buttons, Event, Handling, Kind, PlayerId, Setup, SetupError, Verdict};

use super::{Replay, untimed};
use crate::{BoardInfo, Figures, Score};

impl Replay {
    /// The player whom a race is against: of a match, its winner.
    pub fn rival(&self) -> PlayerId {
        match self.summary().and_then(|summary| summary.verdict) {
            Some(Verdict::Winner(winner)) => winner,
            _ => PlayerId::FIRST,
        }
    }

    /// The [rival](Self::rival)'s game, for a player with this handling.
    pub fn race_setup(&self, handling: Handling) -> Result<Setup, SetupError> {
        let setup = self.start().setup(self.rival());
        let (mut start, untimed) = (setup.start().clone(), untimed(setup.rules()));
        start.held = Buttons::NONE;
        // These pieces came of the rival's timing, so the seed alone would not deal them again.
        if untimed.is_some() {
            start.queue = self.dealt(self.rival());
        }
        Setup::new(untimed.unwrap_or_else(|| setup.rules().clone()), handling, setup.seed(), start)
    }

    /// Whether these figures of a race rank above the rival's, as a leaderboard would have them.
    pub fn compare(&self, figures: &Figures) -> Option<Ordering> {
        let (rival, info) = (self.rival(), BoardInfo::of_player(self, self.rival()));
        let rank = |figures: &Figures| Score::new("", self, figures.clone()).rank_key(&info);
        Some(rank(figures).cmp(&rank(self.summary()?.players.get(rival.index())?)))
    }

    /// The pieces that came out of a player's queue, and those that it showed at the end.
    fn dealt(&self, player: PlayerId) -> Vec<Kind> {
        let (mut game, mut dealt, mut events) = (self.start().clone(), Vec::new(), Vec::new());
        let (mut has_held, mut comes_again) = (game.view(player).hold().is_some(), false);
        while self.step(&mut game, &mut |whose, event| events.extend((whose == player).then_some(event))) {
            let mut is_swapped = false;
            for event in events.drain(..) {
                match event {
                    Event::Held => is_swapped = true,
                    Event::Redone(_) => comes_again = true,
                    Event::Entered { .. } if std::mem::take(&mut comes_again) => {}
                    Event::Entered { kind, by_hold } => {
                        // A piece that is held as it enters never shows in play.
                        dealt.extend(game.view(player).hold().filter(|_| is_swapped && !by_hold));
                        dealt.extend((!is_swapped || !has_held).then_some(kind));
                        has_held |= std::mem::take(&mut is_swapped);
                    }
                    _ => {}
                }
            }
        }
        dealt.extend(game.view(player).previews());
        dealt.truncate(MAX_QUEUE);
        dealt
    }
}
