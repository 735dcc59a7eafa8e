//! A tab's copy of the player's files, which lets the app read and write without waiting for the database.
//!
//! It reads as the database would with the queue's changes made. It calls nothing in the browser: the page
//! asks it what to fetch and what to send, one at a time, and reports back.

mod bodies;
mod change;
mod queue;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet},
    io, mem,
    ops::Bound,
};

use stackwell_records::FailedWrite;

use bodies::Bodies;
pub use change::{Change, Edit, Origin, Outcome, SETTINGS, can_merge, is_leaderboard};
pub use queue::{Applied, Batch, Pending, Queue};

/// Files by path, with `None` for one that is not there.
pub type Files = BTreeMap<String, Option<Vec<u8>>>;

/// Whether the file is one of those that are fetched only when they are read.
pub fn is_replay(path: &str) -> bool {
    path.starts_with("replays/")
}

pub fn is_unfinished(path: &str) -> bool {
    path.starts_with("unfinished/")
}

#[derive(Default)]
pub struct Mirror {
    /// Every file that there is. A replay has its bytes here only until they are safe.
    files: BTreeMap<String, Option<Vec<u8>>>,
    bodies: Bodies,
    queue: Queue,
    wanted: BTreeSet<String>,
    fetching: BTreeSet<String>,
    /// Why each fetch failed, until the next retry.
    unreadable: BTreeMap<String, String>,
    /// Whether the app has written since its last advance.
    has_written: bool,
}

impl Mirror {
    /// The mirror of a database with these paths. All but the replays are then [wanted](Self::start_fetch).
    pub fn new(paths: impl Iterator<Item = String>) -> Self {
        let files: BTreeMap<_, _> = paths.map(|path| (path, None)).collect();
        let wanted = files.keys().filter(|path| !is_replay(path)).cloned().collect();
        Self { files, wanted, ..Self::default() }
    }

    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    pub fn exists(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// The paths that begin with `start`, in order.
    pub fn paths<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a str> {
        let onward = self.files.range::<str, _>((Bound::Included(start), Bound::Unbounded));
        onward.map(|(path, _)| &**path).take_while(move |path| path.starts_with(start))
    }

    pub fn read(&mut self, path: &str) -> io::Result<Option<Vec<u8>>> {
        let Some(file) = self.files.get(path) else { return Ok(None) };
        if let Some(bytes) = file.as_deref().or_else(|| self.bodies.get(path)) {
            return Ok(Some(bytes.to_vec()));
        }
        if let Some(cause) = self.unreadable.get(path) {
            return Err(io::Error::other(cause.clone()));
        }
        if !self.fetching.contains(path) {
            self.want(path.into());
        }
        Err(io::Error::new(io::ErrorKind::WouldBlock, "it is still being fetched"))
    }

    pub fn write(&mut self, path: &str, bytes: &[u8], origin: Origin) {
        self.has_written = true;
        if let Some(Some(file)) = self.files.get_mut(path)
            && origin == Origin::Own
            && self.queue.amend(path, file, bytes)
        {
            *file = bytes.into();
        } else {
            self.edit(path, Edit::Write(bytes.into()), origin);
        }
    }

    pub fn append(&mut self, path: &str, bytes: &[u8], origin: Origin) -> io::Result<()> {
        if is_replay(path) {
            let whole = [&self.read(path)?.unwrap_or_default(), bytes].concat();
            self.write(path, &whole, origin);
        } else {
            self.edit(path, Edit::Append(bytes.into()), origin);
        }
        Ok(())
    }

    pub fn rename(&mut self, from: &str, to: &str, origin: Origin) -> io::Result<()> {
        let bytes = self.read(from)?.ok_or(io::ErrorKind::NotFound)?;
        if from != to {
            self.write(to, &bytes, origin);
            self.edit(from, Edit::Remove { waits: true }, origin);
        }
        Ok(())
    }

    pub fn remove(&mut self, path: &str, origin: Origin) {
        // A write and a removal at one moment may be a move. Deleting replays is how a player makes room.
        let waits = is_unfinished(path) || self.has_written && !is_replay(path);
        if self.exists(path) {
            self.edit(path, Edit::Remove { waits }, origin);
        }
    }

    fn edit(&mut self, path: &str, edit: Edit, origin: Origin) {
        self.push(Change::new(path, edit, self.files.get(path).and_then(Option::as_deref)), origin);
    }

    pub fn push(&mut self, change: Change, origin: Origin) {
        let mut file = self.files.remove(&change.path).flatten();
        change.apply(&mut file, origin);
        self.files.extend(file.map(|bytes| (change.path.clone(), Some(bytes))));
        self.queue.push(change, origin);
    }

    pub fn failed_writes(&self) -> Vec<FailedWrite> {
        let Some(cause) = self.queue.failure() else { return Vec::new() };
        let mut listed = BTreeSet::new();
        let paths = self.queue.pending().iter().map(|it| &it.change.path);
        let unsaved = paths.filter(|&path| self.exists(path) && listed.insert(path));
        unsaved.map(|path| FailedWrite { path: path.clone(), cause: cause.into() }).collect()
    }

    /// Call this after each advance of the app.
    pub fn advanced(&mut self) {
        self.has_written = false;
        self.bodies.trim();
    }

    /// Has a file fetched afresh, as when another tab has changed it.
    pub fn want(&mut self, path: String) {
        self.wanted.insert(path);
    }

    /// Whether the database may hold something newer.
    pub fn is_stale(&self, path: &str) -> bool {
        !is_replay(path) && (self.wanted.contains(path) || self.fetching.contains(path))
    }

    /// The files to fetch. Report on them to [`Mirror::fetched`].
    pub fn start_fetch(&mut self) -> BTreeSet<String> {
        self.fetching = mem::take(&mut self.wanted);
        self.fetching.clone()
    }

    pub fn fetched(&mut self, files: Result<Files, String>) {
        let asked = mem::take(&mut self.fetching);
        match files {
            Ok(files) => self.settle(files),
            Err(cause) => self.unreadable.extend(asked.into_iter().map(|path| (path, cause.clone()))),
        }
    }

    /// Takes what the database holds after `batch`, or why that failed.
    pub fn sent(&mut self, batch: &Batch, files: Result<Files, String>) {
        match files {
            Ok(files) => {
                self.queue.done(batch);
                self.settle(files);
            }
            Err(cause) => self.queue.failed(batch, cause),
        }
    }

    /// Lets all that has failed be tried again.
    pub fn retry(&mut self) {
        self.queue.retry();
        self.wanted.extend(mem::take(&mut self.unreadable).into_keys().filter(|path| !is_replay(path)));
    }

    /// Takes files as the database holds them, and makes the queue's changes on top.
    fn settle(&mut self, mut files: Files) {
        let mut unsaved = BTreeSet::new();
        for Pending { change, origin, .. } in self.queue.pending() {
            if let Some(file) = files.get_mut(&change.path) {
                change.apply(file, *origin);
                unsaved.insert(&change.path);
            }
        }
        for (path, file) in files {
            match file {
                None => _ = self.files.remove(&path),
                Some(bytes) if is_replay(&path) && !unsaved.contains(&path) => {
                    self.files.insert(path.clone(), None);
                    self.bodies.put(path, bytes);
                }
                file => _ = self.files.insert(path, file),
            }
        }
    }
}
