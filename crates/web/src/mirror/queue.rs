//! The changes that have yet to reach the database, and the order in which they go.

use std::{collections::BTreeSet, rc::Rc};

use super::{Change, Edit, Files, Origin, Outcome, is_replay};

/// The most changes in one transaction.
const MOST_AT_ONCE: usize = 512;

#[derive(Clone)]
pub struct Pending {
    /// The change's sequence number.
    number: u64,
    pub change: Rc<Change>,
    pub origin: Origin,
}

impl Pending {
    fn may_overtake(&self) -> bool {
        self.origin == Origin::Own && matches!(self.change.edit, Edit::Remove { waits: false })
    }
}

/// The changes of one transaction.
pub struct Batch {
    changes: Vec<Pending>,
    /// Whether these are removals that go ahead of a failed write, to make room for it.
    overtakes: bool,
}

/// What a batch has made of its files.
pub struct Applied {
    pub files: Files,
    pub changed: BTreeSet<String>,
    pub clashes: Vec<Rc<Change>>,
}

impl Batch {
    /// The files that [`Batch::apply`] has to be given.
    pub fn reads(&self) -> BTreeSet<String> {
        self.changes.iter().map(|it| &it.change.path).filter(|path| !is_replay(path)).cloned().collect()
    }

    pub fn apply(&self, files: Files) -> Applied {
        let mut applied = Applied { files, changed: BTreeSet::new(), clashes: Vec::new() };
        for Pending { change, origin, .. } in &self.changes {
            match change.apply(applied.files.entry(change.path.clone()).or_default(), *origin) {
                Outcome::Changed => _ = applied.changed.insert(change.path.clone()),
                Outcome::Clash => applied.clashes.push(change.clone()),
                Outcome::Unchanged => {}
            }
        }
        applied
    }
}

/// What has failed since the last retry, and is not sent until the next.
#[derive(Default, PartialEq)]
enum Resting {
    #[default]
    Nothing,
    Writes,
    Everything,
}

#[derive(Default)]
pub struct Queue {
    pending: Vec<Pending>,
    count: u64,
    /// Why a write failed, until the queue has caught up.
    failure: Option<String>,
    resting: Resting,
    /// After a failure batches start small, so that whatever fits is saved.
    batch_size: Option<usize>,
}

impl Queue {
    pub fn pending(&self) -> &[Pending] {
        &self.pending
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Stands for every change so far, in [`Queue::is_safe`].
    pub fn mark(&self) -> u64 {
        self.count
    }

    pub fn is_safe(&self, mark: u64) -> bool {
        self.pending.first().is_none_or(|first| first.number > mark)
    }

    pub(super) fn push(&mut self, change: Change, origin: Origin) {
        self.count += 1;
        self.pending.push(Pending { number: self.count, change: change.into(), origin });
    }

    /// Has the last write of `old` to `path` write `new` instead, if it is not in a batch. So a file that is
    /// saved again and again while the store is full takes one place.
    pub(super) fn amend(&mut self, path: &str, old: &[u8], new: &[u8]) -> bool {
        let last = self.pending.iter_mut().rfind(|it| it.change.path == path);
        let change = last.filter(|it| it.origin == Origin::Own).and_then(|it| Rc::get_mut(&mut it.change));
        match change.map(|change| &mut change.edit) {
            Some(Edit::Write(bytes)) if bytes == old => *bytes = new.into(),
            _ => return false,
        }
        true
    }

    /// What to send next. It stays in the queue until it is done.
    pub fn batch(&self) -> Option<Batch> {
        let overtakes = self.resting == Resting::Writes;
        let size = match self.resting {
            Resting::Nothing => self.batch_size.unwrap_or(MOST_AT_ONCE),
            Resting::Writes => MOST_AT_ONCE,
            Resting::Everything => 0,
        };
        let ready = self.pending.iter().filter(|it| !overtakes || it.may_overtake());
        let changes: Vec<_> = ready.take(size).cloned().collect();
        (!changes.is_empty()).then_some(Batch { changes, overtakes })
    }

    pub(super) fn done(&mut self, batch: &Batch) {
        if batch.overtakes {
            // A write that was overtaken must not bring its file back.
            let is_removed = |it: &Pending| {
                let mut removals = batch.changes.iter();
                removals.any(|removal| removal.number >= it.number && removal.change.path == it.change.path)
            };
            self.pending.retain(|it| !is_removed(it));
        } else {
            self.pending.drain(..batch.changes.len());
            self.batch_size = self.batch_size.map(|size| size * 2).filter(|&size| size < MOST_AT_ONCE);
        }
        self.resting = Resting::Nothing;
        if self.pending.is_empty() {
            self.failure = None;
            self.batch_size = None;
        }
    }

    pub(super) fn failed(&mut self, batch: &Batch, cause: String) {
        self.resting = if batch.overtakes { Resting::Everything } else { Resting::Writes };
        self.batch_size = Some(1);
        self.failure = Some(cause);
    }

    pub(super) fn retry(&mut self) {
        self.resting = Resting::Nothing;
    }
}
