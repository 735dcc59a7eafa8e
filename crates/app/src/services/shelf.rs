//! Where rule files are read and saved: the player's rules folder, and wherever else the platform can reach.

use std::{cell::RefCell, collections::BTreeMap, io, path::Path, rc::Rc};

use stackwell_records::{Examples, RuleFolder, Store};
use stackwell_rules::{Error, Files, RuleFile};

const FOLDER: &str = RuleFolder::PATH;

/// A file in the rules folder goes by the path that [`Store::locate`] gives it.
pub(crate) struct Shelf {
    store: Rc<dyn Store>,
    pub(crate) own: RuleFolder,
    files: Rc<dyn Files>,
    /// Files that came with their bytes and have no place that can be read, as in a browser.
    handed: RefCell<BTreeMap<String, Vec<u8>>>,
}

/// What each file that a load asked for held, if it could be read.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Stamp(Vec<(String, Option<Vec<u8>>)>);

impl Shelf {
    pub(super) fn new(store: Rc<dyn Store>, files: Rc<dyn Files>) -> Self {
        Self { own: RuleFolder::new(store.clone()), store, files, handed: RefCell::default() }
    }

    pub(crate) fn hand(&self, path: &str, bytes: Vec<u8>) {
        self.handed.borrow_mut().insert(path.into(), bytes);
    }

    /// Where the player's rules folder is.
    pub(crate) fn folder(&self) -> String {
        self.store.locate(FOLDER)
    }

    pub(crate) fn path_of(&self, name: &str) -> String {
        self.store.locate(&format!("{FOLDER}/{name}"))
    }

    /// The store's own name for a file under the rules folder.
    fn stored(&self, path: &str) -> Option<String> {
        Some(format!("{FOLDER}/{}", Path::new(path).strip_prefix(self.folder()).ok()?.to_str()?))
    }

    /// The paths of the rule files in the folder.
    pub(super) fn list(&self) -> Vec<String> {
        self.own.names().iter().map(|name| self.path_of(name)).collect()
    }

    pub(crate) fn is_in_folder(&self, path: &str) -> bool {
        Path::new(path).parent() == Some(Path::new(&self.folder()))
    }

    /// A path in the folder for a game of this name, at which there is no file.
    pub(crate) fn free_path(&self, name: &str) -> String {
        self.path_of(&self.own.free_name(&RuleFolder::file_name(name)))
    }

    /// Whether a save to `path` would last.
    pub(crate) fn keeps(&self, path: &str) -> bool {
        !self.handed.borrow().contains_key(path) && !Examples::has(path)
    }

    pub(super) fn load(&self, path: &str) -> (Result<RuleFile, Error>, Stamp) {
        struct Recording<'a>(&'a Shelf, RefCell<Stamp>);
        impl Files for Recording<'_> {
            fn read(&self, path: &str) -> io::Result<Vec<u8>> {
                let read = self.0.read(path);
                self.1.borrow_mut().0.push((path.into(), read.as_ref().ok().cloned()));
                read
            }
        }
        // A file in the working directory may have a preset's name, but is listed by its path.
        if stackwell_rules::presets().any(|preset| preset == path) {
            return (RuleFile::preset(path), Stamp::default());
        }
        let recording = Recording(self, RefCell::default());
        (RuleFile::load(path, &recording), recording.1.into_inner())
    }

    /// What the files of `stamp` hold now.
    pub(crate) fn restamp(&self, stamp: &Stamp) -> Stamp {
        Stamp(stamp.0.iter().map(|(path, _)| (path.clone(), self.read(path).ok())).collect())
    }
}

impl Files for Shelf {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if let Some(bytes) = self.handed.borrow().get(path) {
            return Ok(bytes.clone());
        }
        if let Ok(example) = Examples.read(path) {
            return Ok(example);
        }
        // The platform's reader goes first, since it stops at the limit on a file's size.
        match (self.files.read(path), self.stored(path)) {
            (Err(error), Some(stored)) if error.kind() == io::ErrorKind::NotFound => {
                self.store.read(&stored)?.ok_or(error)
            }
            // A browser gives only names, so a handed file's parent is any of its name: handed too, or kept.
            (Err(error), None)
                if error.kind() == io::ErrorKind::NotFound && !self.handed.borrow().is_empty() =>
            {
                let name = super::catalog::file_name(path);
                self.handed.borrow().get(name).cloned().or_else(|| self.own.read(name).ok()).ok_or(error)
            }
            (read, _) => read,
        }
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        match self.stored(path) {
            Some(stored) => self.store.write(&stored, bytes),
            None => self.files.write(path, bytes),
        }
    }
}
