//! Keeps a recorded match in the archive as it is played, so that it survives a kill.

use stackwell_engine::Match;
use stackwell_records::{Archive, Journal, Recorder, Saved, StoreError};

/// Whether no piece has been played.
pub fn is_unplayed(game: &Match) -> bool {
    !game.is_over() && game.views().all(|view| view.pieces() == 0)
}

/// Whether there is nothing to come back to: no piece has been played, and nobody has painted the start.
pub fn is_blank(game: &Match) -> bool {
    let mut starts = game.setups().iter().map(|setup| setup.start());
    is_unplayed(game) && starts.all(|it| it.board.is_empty() && it.queue.is_empty() && it.hold.is_none())
}

pub struct Autosave {
    archive: Archive,
    /// The game's file, from the first write until the game is saved or suspended.
    journal: Option<Journal>,
    /// Why the file cannot be written, if so. A notice would hide the well, so the screen shows this.
    pub trouble: Option<String>,
}

impl Autosave {
    /// `journal` is the file that the game has been resumed from, if it has.
    pub fn new(archive: &Archive, journal: Option<Journal>) -> Self {
        Self { archive: archive.clone(), journal, trouble: None }
    }

    /// Call this after each tick. It never waits for the disk.
    pub fn keep(&mut self, recorder: &Recorder) {
        self.write(Journal::keep, recorder);
    }

    /// Writes the game out now, as it stands still. It never waits for the disk.
    pub fn flush(&mut self, recorder: &Recorder) {
        self.write(Journal::flush, recorder);
    }

    fn write(&mut self, write: fn(&mut Journal, &Recorder) -> Result<(), StoreError>, recorder: &Recorder) {
        let outcome = write(self.journal.get_or_insert_with(|| self.archive.journal(recorder)), recorder);
        self.trouble = outcome.err().map(|error| format!("This game is not being saved: {error}"));
    }

    /// Saves the replay and score, whether or not the game is over, and waits for the disk. A game that was given
    /// up before its first piece is forgotten. The error is for the player.
    pub fn finish(&mut self, recorder: &Recorder) -> Result<Option<Saved>, String> {
        match self.journal.take() {
            Some(journal) if !is_unplayed(recorder.game()) => {
                journal.finish(recorder).map(Some).map_err(unsaved)
            }
            // At worst an empty game is left to resume.
            journal => Ok(journal.and_then(|journal| journal.discard().ok()).and(None)),
        }
    }

    /// Leaves the game to be resumed from the title screen. The error is for the player.
    pub fn suspend(&mut self, recorder: &Recorder) -> Result<(), String> {
        match self.journal.take_if(|_| !is_blank(recorder.game())) {
            Some(journal) => journal.suspend(recorder).map_err(unsaved),
            None => self.finish(recorder).map(drop),
        }
    }
}

fn unsaved(error: StoreError) -> String {
    format!("The game is not saved yet, and will be tried again: {error}")
}
