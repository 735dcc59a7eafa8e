//! Where a player's files are kept, behind a trait so that tests and the browser can supply their own.

use std::{
    any::Any,
    cell::RefCell,
    collections::BTreeMap,
    io,
    rc::{Rc, Weak},
};

/// The right to a file, which lasts until this is dropped or the program ends.
pub type Claim = Box<dyn Any>;

/// Named files. A path is relative, with `/` between its parts, as in `replays/first.swr`.
pub trait Store {
    /// The file's bytes, or `None` if there is no such file.
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>>;

    /// Replaces the whole file or leaves it as it was, whenever the program is stopped.
    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()>;

    /// Adds to the end of a file, making it if need be. A failure may leave a part of `bytes` there, but
    /// never harms what came before, or what another copy of the program adds at the same time.
    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.write(path, &[&self.read(path)?.unwrap_or_default(), bytes].concat())
    }

    /// Claims a file, which need not exist. `None` if it is claimed already, by this program or another.
    fn claim(&self, _path: &str) -> io::Result<Option<Claim>> {
        Ok(Some(Box::new(())))
    }

    /// The same store for another thread, where writing can be slow and there are threads.
    fn for_thread(&self) -> Option<Box<dyn Store + Send>> {
        None
    }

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
    claims: RefCell<BTreeMap<String, Weak<()>>>,
}

impl Store for MemoryStore {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files.borrow().get(path).cloned())
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.files.borrow_mut().insert(path.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.files.borrow_mut().entry(path.to_owned()).or_default().extend(bytes);
        Ok(())
    }

    fn claim(&self, path: &str) -> io::Result<Option<Claim>> {
        let mut claims = self.claims.borrow_mut();
        claims.retain(|_, claim| claim.strong_count() > 0);
        if claims.contains_key(path) {
            return Ok(None);
        }
        let claim = Rc::new(());
        claims.insert(path.to_owned(), Rc::downgrade(&claim));
        Ok(Some(Box::new(claim)))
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
