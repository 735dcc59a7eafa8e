//! A match's replay, kept on disk as its ticks are confirmed.

use stackwell_net::Round;
use stackwell_records::{About, Archive, Journal, Recorder, StoreError};

pub(super) struct Recording {
    recorder: Recorder,
    journal: Journal,
}

impl Recording {
    pub(super) fn begin(round: &Round, archive: &Archive, date: u64) -> Self {
        let mut about = About::default();
        about.date = date;
        about.names = round.players().map(|player| round.name(player).into()).collect();
        about.online = true;
        let recorder = Recorder::new(round.start().clone(), about);
        Self { journal: archive.journal(&recorder), recorder }
    }

    /// Takes in the ticks that have been confirmed since the last call. It never waits for the disk.
    pub(super) fn keep(&mut self, round: &Round) {
        while let Some(held) =
            round.held(self.recorder.game().tick()).filter(|_| !self.recorder.game().is_over())
        {
            round.retired(self.recorder.game().tick()).for_each(|player| self.recorder.forfeit(player));
            self.recorder.step(held, &mut |_, _| {});
            // A notice would hide the well. If the save at the end fails too, that says why.
            let _ = self.journal.keep(&self.recorder);
        }
    }

    /// Saves a round that is over, and returns whether there was anything to save.
    pub(super) fn finish(mut self, round: &Round) -> Result<bool, StoreError> {
        self.keep(round);
        if self.recorder.game().tick() == Default::default() {
            return self.journal.discard().map(|()| false);
        }
        round.retired(self.recorder.game().tick()).for_each(|player| self.recorder.forfeit(player));
        self.journal.finish(&self.recorder).map(|_| true)
    }
}
