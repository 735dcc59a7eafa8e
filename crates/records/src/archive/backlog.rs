//! Saves that have failed, as on a full disk. They are held in memory, and tried again.

use serde_json::Value;

use super::{Archive, POSITIONS, REPLAYS, SCORES, StoreError, UNFINISHED};
use crate::{Claim, Replay, RuleFolder};

/// What the player calls the files under each folder, the most valued first. The last takes in any other.
const KINDS: [(&str, &str); 7] = [
    (REPLAYS, "replays"),
    (UNFINISHED, "unfinished games"),
    (SCORES, "scores"),
    (POSITIONS, "positions"),
    (RuleFolder::PATH, "rule files"),
    (RuleFolder::MODES, "modes"),
    ("", "settings or progress"),
];

fn kind(path: &str) -> Option<&'static str> {
    KINDS.into_iter().find_map(|(folder, name)| path.starts_with(folder).then_some(name))
}

pub(super) enum Job {
    /// Saves a game that has ended, and then removes its journal.
    Finish { replay: Box<Replay>, journal: String, _claim: Option<Claim> },
    /// Writes the journal of a game that is to be resumed.
    Suspend { replay: Box<Replay>, journal: String, _claim: Option<Claim> },
    /// Sets a field of a saved replay's `about`.
    Edit { replay: String, field: &'static str, value: Value },
}

pub(super) struct Entry {
    job: Job,
    /// Why the job failed, or `None` while it only waits for a file to be fetched.
    failure: Option<StoreError>,
}

impl Archive {
    /// Does a job now if it can be done, and otherwise holds it.
    pub(super) fn attempt(&self, job: Job) -> Result<(), StoreError> {
        let outcome = match &job {
            Job::Finish { replay, journal, .. } => self.save(replay).map(|_| drop(self.remove(journal))),
            Job::Suspend { replay, journal, .. } => self.write(journal, &replay.to_bytes()),
            Job::Edit { replay, .. } if self.is_fetching_replay(replay) => {
                self.hold(job, None);
                return Ok(());
            }
            Job::Edit { replay, field, value } => self.write_about(replay, field, value),
        };
        outcome.inspect_err(|failure| self.hold(job, Some(failure.clone())))
    }

    pub(super) fn hold(&self, job: Job, failure: Option<StoreError>) {
        self.backlog.borrow_mut().push(Entry { job, failure });
    }

    /// Whether [`Archive::retry`] has anything to do.
    pub fn has_backlog(&self) -> bool {
        !self.backlog.borrow().is_empty()
    }

    /// Whether any job in the backlog has failed, and is not just waiting for a fetch.
    pub fn has_failures(&self) -> bool {
        self.backlog.borrow().iter().any(|entry| entry.failure.is_some())
    }

    /// Tries again each save that has failed.
    pub fn retry(&self) {
        self.backlog.take().into_iter().for_each(|entry| drop(self.attempt(entry.job)));
    }

    /// What would be lost if the program ended now, and why, in a sentence or two.
    pub fn unsaved(&self) -> Option<String> {
        const MOST_NAMED: usize = 3;
        let backlog = self.backlog.borrow();
        let held = backlog.iter().filter_map(|Entry { job, failure }| {
            let what = match job {
                Job::Finish { replay, .. } => format!("a game of {}", replay.title()),
                Job::Suspend { replay, .. } => format!("an unfinished game of {}", replay.title()),
                Job::Edit { .. } => "a replay's new name".to_owned(),
            };
            Some((what, failure.as_ref()?.to_string()))
        });
        let failed = self.store.failed_writes();
        let late = KINDS.into_iter().filter_map(|(_, name)| {
            Some((name.to_owned(), failed.iter().find(|it| kind(&it.path) == Some(name))?.cause.clone()))
        });
        let (mut names, causes): (Vec<_>, Vec<_>) = held.chain(late).unzip();
        let cause = causes.first()?;
        if names.len() > MOST_NAMED {
            let more = format!("and {} more", names.len() - MOST_NAMED);
            names.splice(MOST_NAMED.., [more]);
        }
        Some(format!("{} ({cause})", names.join("; ")))
    }
}
