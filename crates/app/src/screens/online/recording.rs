//! A match's replay, kept on disk as its ticks are confirmed.

use stackwell_net::{Conclusion, Round};
use stackwell_records::{About, Journal, Lineup, Recorder, StoreError};

use crate::context::Context;

pub(super) struct Recording {
    recorder: Recorder,
    journal: Journal,
}

impl Recording {
    pub(super) fn begin(round: &Round, context: &Context) -> Self {
        let mut about = About::default();
        (about.date, about.names, about.online) =
            (context.date(), round.names().map(String::from).into(), true);
        let recorder = Recorder::new(Lineup::Versus(round.setups().clone(), round.contest()), about);
        Self { journal: context.archive.journal(&recorder), recorder }
    }

    /// Call this after each tick. It never waits for the disk.
    pub(super) fn keep(&mut self, round: &Round) {
        self.catch_up(round);
        // A notice would hide the well. If the save at the end fails too, that says why.
        let _ = self.journal.keep(&self.recorder);
    }

    /// Saves a round that is over, and returns whether there was anything to save.
    pub(super) fn finish(mut self, round: &Round) -> Result<bool, StoreError> {
        if round.record().is_empty() {
            return self.journal.discard().map(|()| false);
        }
        self.catch_up(round);
        if let Some(Conclusion::Forfeit(loser, _)) = round.conclusion() {
            self.recorder.forfeit(loser);
        }
        self.journal.finish(&self.recorder).map(|_| true)
    }

    fn catch_up(&mut self, round: &Round) {
        for &held in &round.record()[self.recorder.games().tick() as usize..] {
            self.recorder.step(held, &mut |_, _| {});
        }
    }
}
