//! A match's replay, kept on disk as its ticks are confirmed.

use stackwell_engine::Tick;
use stackwell_net::Round;
use stackwell_records::{About, Archive, Journal, Recorder, Replay, StoreError};

pub(super) struct Recording {
    pub(super) recorder: Recorder,
    journal: Journal,
}

impl Recording {
    pub(super) fn begin(round: &Round, archive: &Archive, date: u64) -> Self {
        let mut about = About::default();
        about.date = date;
        about.names = super::wells::names(round);
        about.series = super::wells::series(round);
        about.online = true;
        let recorder = Recorder::new(round.start().clone(), about);
        Self { journal: archive.journal(&recorder), recorder }
    }

    /// Takes in what has been confirmed since the last call, and nothing else: the round holds back a result
    /// that is in doubt. It never waits for the disk.
    pub(super) fn keep(&mut self, round: &Round) {
        loop {
            let tick = self.recorder.game().tick();
            round.retired(tick).for_each(|player| self.recorder.forfeit(player));
            let Some(held) = round.held(tick).filter(|_| !self.recorder.game().is_over()) else { return };
            self.recorder.step(held, &mut |_, _| {});
            // A notice would hide the well. If the save at the end fails too, that says why.
            let _ = self.journal.keep(&self.recorder);
        }
    }

    /// Saves the round as far as it is known, and returns its replay if there was anything to save.
    pub(super) fn finish(mut self, round: &Round) -> Result<Option<Replay>, StoreError> {
        self.keep(round);
        if self.recorder.game().tick() == Tick::START {
            return self.journal.discard().map(|()| None);
        }
        self.journal.finish(&self.recorder).map(|_| Some(self.recorder.replay()))
    }
}

/// The newest replay at the time of a return to a room, which may be the match so far.
pub(super) struct CutShort(String);

impl CutShort {
    pub(super) fn find(archive: &Archive) -> Option<Self> {
        let name = archive.replays().ok()?.into_iter().next()?;
        // A browser has to fetch it before it can be read.
        archive.is_fetching_replay(&name);
        Some(Self(name))
    }

    /// Deletes it if `whole` has all of it and more, so that one match is one replay.
    pub(super) fn supersede(self, whole: &Replay, archive: &Archive) {
        let Ok((part, _)) = archive.replay(&self.0) else { return };
        let is_start = part.about.online
            && part.about.names == whole.about.names
            && part.start().setups()[0].seed() == whole.start().setups()[0].seed()
            && part.ticks() <= whole.ticks()
            && whole.forfeits().starts_with(part.forfeits())
            && part.buttons().zip(whole.buttons()).all(|(old, new)| old == new);
        if is_start && self.0 != whole.id() {
            // If it stays, nothing is lost.
            let _ = archive.remove_replay(&self.0);
        }
    }
}
