//! Where a player's files are kept, behind a trait so that tests and the browser can supply their own.

use std::{cell::RefCell, collections::BTreeMap, io};

/// Named files. A path is relative, with `/` between its parts, as in `replays/first.swr`.
pub trait Store {
    /// The file's bytes, or `None` if there is no such file.
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>>;

    /// Replaces the whole file or leaves it as it was, whenever the program is stopped.
    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()>;

    /// Moves a file, replacing any at `to`.
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;

    /// Deletes a file. One that is already gone is no error.
    fn remove(&self, path: &str) -> io::Result<()>;

    /// The names of the files directly in `folder`, sorted. A missing folder is empty.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// How a message tells the player where `path` is.
    fn locate(&self, path: &str) -> String {
        path.to_owned()
    }

    /// Moves an unreadable file to a name that is not in use, and returns that name.
    fn set_aside(&self, path: &str) -> io::Result<String> {
        let mut aside = format!("{path}.damaged");
        let mut copy = 1;
        while self.read(&aside)?.is_some() {
            copy += 1;
            aside = format!("{path}.damaged-{copy}");
        }
        self.rename(path, &aside)?;
        Ok(aside)
    }
}

/// A store that lasts as long as the program: for tests, and for a machine with nowhere to write.
#[derive(Debug, Default)]
pub struct MemoryStore {
    files: RefCell<BTreeMap<String, Vec<u8>>>,
}

impl Store for MemoryStore {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files.borrow().get(path).cloned())
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.files.borrow_mut().insert(path.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let bytes = self.files.borrow_mut().remove(from).ok_or(io::ErrorKind::NotFound)?;
        self.write(to, &bytes)
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.files.borrow_mut().remove(path);
        Ok(())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let files = self.files.borrow();
        let parts = files.keys().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        Ok(parts.filter(|&(parent, _)| parent == folder).map(|(_, name)| name.to_owned()).collect())
    }
}
