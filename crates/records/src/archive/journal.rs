//! Keeps a game on disk while it is played, so that it can be resumed after a kill.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use super::replays::replay_path;
use super::{Archive, Saved, StoreError, backlog};
use crate::replay::format;
use crate::{About, Claim, Playback, Recorder, Replay, Store, Unreadable};

pub(crate) const UNFINISHED: &str = "unfinished";
/// Seconds of play between writes.
const EVERY: u64 = 2;

enum Job {
    Rewrite(Box<Replay>),
    Append(Vec<u8>),
}

impl Job {
    fn run(self, store: &dyn Store, path: &str) -> Result<(), StoreError> {
        let written = match self {
            Self::Rewrite(replay) => store.write(path, &replay.to_bytes()),
            Self::Append(bytes) => store.append(path, &bytes),
        };
        written.map_err(|error| StoreError::new(store, "save", path, error))
    }
}

/// The thread that waits for the disk, so that no frame has to.
struct Writer {
    jobs: Sender<Job>,
    outcomes: Receiver<Result<(), StoreError>>,
    thread: JoinHandle<()>,
}

impl Writer {
    fn start(store: &dyn Store, path: String) -> Option<Self> {
        let store = store.for_thread()?;
        let ((jobs, queue), (report, outcomes)) = (channel::<Job>(), channel());
        let work = move || queue.into_iter().for_each(|job| drop(report.send(job.run(&*store, &path))));
        Some(Self { jobs, outcomes, thread: thread::Builder::new().name("journal".into()).spawn(work).ok()? })
    }
}

/// What the file holds.
struct Written {
    ticks: u32,
    revision: u32,
    about: About,
}

/// The file of one game in progress. While this lives, no other copy of the program offers to resume the
/// game. Dropping it leaves the game to be resumed from the last write.
pub struct Journal {
    archive: Archive,
    path: String,
    /// The claim on the file. `None` if the store could not be asked, in which case writes will fail and say
    /// why.
    claim: Option<Claim>,
    writer: Option<Writer>,
    /// What the file holds, or `None` when it has to be written afresh.
    written: Option<Written>,
    /// Calls of `keep` since the last write.
    waited: u64,
    /// Why the last write failed, if it did.
    failure: Option<StoreError>,
}

/// A game that was left unfinished, and that no running copy of the program is playing.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub replay: Replay,
    path: String,
}

impl Archive {
    /// Begins to keep a game. Nothing is written until [`Journal::keep`] has been called for a while.
    pub fn journal(&self, recorder: &Recorder) -> Journal {
        let id = recorder.recorded().id();
        let mut copy = 0;
        loop {
            copy += 1;
            let path = replay_path(UNFINISHED, &format!("{id}-{copy}"));
            match self.store.claim(&path) {
                Ok(None) => {}
                Ok(_) if self.store.exists(&path) => {}
                claim => return Journal::new(self, path, claim.ok().flatten()),
            }
        }
    }

    /// The games that can be resumed, newest first.
    pub fn unfinished(&self) -> Vec<Unfinished> {
        let stems = self.stems(UNFINISHED, Replay::EXTENSION).unwrap_or_default();
        let open = |path: String| {
            let _claim = self.claim(&path).ok()?;
            Some(Unfinished { replay: self.parse(&path, Replay::read).ok()?.0, path })
        };
        stems.iter().rev().map(|stem| replay_path(UNFINISHED, stem)).filter_map(open).collect()
    }

    /// Moves away each unfinished game of which nothing can be played, and says so once. One from a newer
    /// Stackwell is left for that.
    pub fn set_aside_unreadable(&self) -> Vec<StoreError> {
        let stems = self.stems(UNFINISHED, Replay::EXTENSION).unwrap_or_default();
        let set_aside = |path: String| {
            let _claim = self.claim(&path).ok()?;
            let why = Replay::read(&self.read(&path).ok()??).err()?;
            if matches!(why, Unreadable::Newer(_) | Unreadable::Setup(_)) {
                return None;
            }
            let aside = self.store.set_aside(&path).ok()?;
            Some(self.error("resume", &path, format!("{why}. It was set aside as {aside}")))
        };
        stems.iter().map(|stem| replay_path(UNFINISHED, stem)).filter_map(set_aside).collect()
    }

    /// Takes a game up where it was left. If it was killed while being saved, it is already over.
    pub fn resume(&self, game: &Unfinished) -> Result<(Recorder, Journal), StoreError> {
        let claim = self.claim(&game.path)?;
        let (replay, _) = self.parse(&game.path, Replay::read)?;
        Ok((Playback::new(replay).resume(), Journal::new(self, game.path.clone(), claim)))
    }

    fn claim(&self, path: &str) -> Result<Option<Claim>, StoreError> {
        match self.store.claim(path) {
            Ok(None) => Err(self.error("resume", path, "another copy of Stackwell is playing it")),
            claim => Ok(claim.ok().flatten()),
        }
    }
}

impl Journal {
    fn new(archive: &Archive, path: String, claim: Option<Claim>) -> Self {
        let writer = Writer::start(&*archive.store, path.clone());
        Self { archive: archive.clone(), path, claim, writer, written: None, waited: 0, failure: None }
    }

    /// Call this after each tick. It writes every two seconds of play, and does not wait for the disk. It
    /// returns an error for as long as the writes fail, and goes on trying.
    pub fn keep(&mut self, recorder: &Recorder) -> Result<(), StoreError> {
        self.waited += 1;
        if self.waited >= recorder.game().rate().of(EVERY) {
            return self.flush(recorder);
        }
        self.check().and_then(|()| self.check_length(recorder))
    }

    /// As [`Journal::keep`], but writes now, so that a crash in a pause loses nothing.
    pub fn flush(&mut self, recorder: &Recorder) -> Result<(), StoreError> {
        let _ = self.check();
        self.write(recorder);
        if let Some(late) = self.archive.store.failed_writes().into_iter().next() {
            self.failure = Some(self.archive.error("save", &self.path, late.cause));
        }
        self.check().and_then(|()| self.check_length(recorder))
    }

    /// Past the longest replay, play goes on and is not kept.
    fn check_length(&self, recorder: &Recorder) -> Result<(), StoreError> {
        if recorder.game().tick().0 <= recorder.recorded().ticks() {
            return Ok(());
        }
        Err(self.archive.error(
            "add to",
            &self.path,
            "it is as long as a replay can be, so its score ends there",
        ))
    }

    /// As [`Journal::flush`], for a recording that takes the place of the one so far.
    pub fn replace(&mut self, recorder: &Recorder) -> Result<(), StoreError> {
        self.written = None;
        self.flush(recorder)
    }

    /// Saves the game, over or not, as [`Archive::save`] does. If that fails, [`Archive::retry`] takes it on.
    pub fn finish(mut self, recorder: &Recorder) -> Result<Saved, StoreError> {
        // With the last tick in the journal, a game resumed after a kill in this save is the same game.
        let _ = self.catch_up(recorder);
        let replay = recorder.replay();
        let saved = self.archive.save(&replay).inspect_err(|failure| {
            let (journal, _claim) = (self.path.clone(), self.claim.take());
            let job = backlog::Job::Finish { replay: Box::new(replay.clone()), journal, _claim };
            self.archive.hold(job, Some(failure.clone()));
        })?;
        let _ = self.archive.remove(&self.path);
        Ok(saved)
    }

    /// Leaves the game to be resumed from its present tick. If that fails, [`Archive::retry`] takes it on.
    pub fn suspend(mut self, recorder: &Recorder) -> Result<(), StoreError> {
        self.catch_up(recorder).inspect_err(|failure| {
            let (journal, _claim) = (self.path.clone(), self.claim.take());
            let job =
                backlog::Job::Suspend { replay: Box::new(recorder.recorded().clone()), journal, _claim };
            self.archive.hold(job, Some(failure.clone()));
        })
    }

    /// Forgets the game.
    pub fn discard(mut self) -> Result<(), StoreError> {
        self.stop_writer();
        self.archive.remove(&self.path)
    }

    fn catch_up(&mut self, recorder: &Recorder) -> Result<(), StoreError> {
        self.stop_writer();
        self.write(recorder);
        self.check()
    }

    /// Takes in what the writer has done, and returns how the last write went.
    fn check(&mut self) -> Result<(), StoreError> {
        while let Some(outcome) = self.writer.as_ref().and_then(|it| it.outcomes.try_recv().ok()) {
            self.note(outcome);
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn note(&mut self, outcome: Result<(), StoreError>) {
        self.written.take_if(|_| outcome.is_err());
        self.failure = outcome.err();
    }

    fn write(&mut self, recorder: &Recorder) {
        let (replay, revision) = (recorder.recorded(), recorder.revision);
        let job = match self.written.take() {
            Some(old) if old.revision == revision && old.about == replay.about => {
                Job::Append(format::buttons_from(replay, old.ticks))
            }
            _ => Job::Rewrite(Box::new(replay.clone())),
        };
        self.written = Some(Written { ticks: replay.ticks(), revision, about: replay.about.clone() });
        self.waited = 0;
        match (&self.writer, job) {
            (_, Job::Append(bytes)) if bytes.is_empty() => self.failure = None,
            (Some(writer), job) => {
                if writer.jobs.send(job).is_err() {
                    self.stop_writer();
                }
            }
            (None, job) => self.note(job.run(&*self.archive.store, &self.path)),
        }
    }

    fn stop_writer(&mut self) {
        let Some(Writer { jobs, outcomes, thread }) = self.writer.take() else { return };
        drop(jobs);
        if thread.join().is_err() || outcomes.try_iter().any(|outcome| outcome.is_err()) {
            self.written = None;
        }
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        self.stop_writer();
    }
}
