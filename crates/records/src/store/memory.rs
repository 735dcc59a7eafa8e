//! A store in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::{Rc, Weak};

use crate::{Claim, Store};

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

    fn paths(&self) -> io::Result<Vec<String>> {
        Ok(self.files.borrow().keys().cloned().collect())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let files = self.files.borrow();
        let parts = files.keys().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        Ok(parts.filter(|&(parent, _)| parent == folder).map(|(_, name)| name.to_owned()).collect())
    }
}
