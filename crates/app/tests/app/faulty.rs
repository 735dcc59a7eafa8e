//! A store with the faults of real ones.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    io,
    rc::Rc,
};

use stackwell_records::{FailedWrite, MemoryStore, Store};

/// By default it has none.
#[derive(Default)]
pub struct FaultyStore {
    pub files: Rc<MemoryStore>,
    pub is_full: Cell<bool>,
    /// Writes that were taken, and have failed since, as a browser's do.
    pub failed: RefCell<Vec<FailedWrite>>,
    /// Whether, like a browser's, it has to fetch each replay.
    pub is_slow: bool,
    pub asked: RefCell<BTreeSet<String>>,
    pub fetched: RefCell<BTreeSet<String>>,
}

impl FaultyStore {
    pub fn full() -> Self {
        Self { is_full: true.into(), ..Self::default() }
    }

    fn room(&self) -> io::Result<()> {
        if self.is_full.get() { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

impl Store for FaultyStore {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        if self.is_slow && path.starts_with("replays/") && !self.fetched.borrow().contains(path) {
            self.asked.borrow_mut().insert(path.into());
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.files.read(path)
    }

    fn revision(&self) -> u64 {
        self.fetched.borrow().len() as u64
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.room()?;
        self.files.write(path, bytes)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.room()?;
        self.files.rename(from, to)
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.files.remove(path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.list(folder)
    }

    fn paths(&self) -> io::Result<Vec<String>> {
        self.files.paths()
    }

    fn failed_writes(&self) -> Vec<FailedWrite> {
        self.failed.borrow().clone()
    }
}
