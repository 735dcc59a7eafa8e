//! Where rule files are read and saved: the player's rules folder, and wherever else the platform can reach.

use std::{cell::RefCell, collections::BTreeMap, io, path::Path, rc::Rc};

use stackwell_records::Store;
use stackwell_rules::{Error, Files, RuleFile};

const FOLDER: &str = "rules";
const MAX_STEM_CHARS: usize = 40;

/// A file in the rules folder goes by the path that [`Store::locate`] gives it.
pub(crate) struct Shelf {
    store: Rc<dyn Store>,
    files: Rc<dyn Files>,
    /// Files that came with their bytes and have no place that can be read, as in a browser.
    handed: BTreeMap<String, Vec<u8>>,
}

/// What each file that a load asked for held, if it could be read.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Stamp(Vec<(String, Option<Vec<u8>>)>);

impl Shelf {
    pub(super) fn new(store: Rc<dyn Store>, files: Rc<dyn Files>) -> Self {
        Self { store, files, handed: BTreeMap::new() }
    }

    pub(super) fn hand(&mut self, path: &str, bytes: Vec<u8>) {
        self.handed.insert(path.into(), bytes);
    }

    /// Where the player's rules folder is.
    pub(crate) fn folder(&self) -> String {
        self.store.locate(FOLDER)
    }

    fn path_of(&self, name: &str) -> String {
        self.store.locate(&format!("{FOLDER}/{name}"))
    }

    /// The store's own name for a file under the rules folder.
    fn stored(&self, path: &str) -> Option<String> {
        Some(format!("{FOLDER}/{}", Path::new(path).strip_prefix(self.folder()).ok()?.to_str()?))
    }

    /// The rule files in the folder, less the hidden ones that text editors leave there.
    pub(super) fn list(&self) -> Vec<String> {
        let names = self.store.list(FOLDER).unwrap_or_default().into_iter();
        let names = names.filter(|name| name.to_lowercase().ends_with(".toml") && !name.starts_with('.'));
        names.map(|name| self.path_of(&name)).collect()
    }

    pub(super) fn is_in_folder(&self, path: &str) -> bool {
        Path::new(path).parent() == Some(Path::new(&self.folder()))
    }

    /// A path in the folder for a game of this name, at which there is no file.
    pub(crate) fn free_path(&self, name: &str) -> String {
        let name: String = name.to_lowercase().chars().take(MAX_STEM_CHARS).collect();
        let words: Vec<_> =
            name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let stem = if words.is_empty() { "game".into() } else { words.join("-") };
        let taken: Vec<_> = self.list().iter().map(|path| path.to_lowercase()).collect();
        let numbered = (2..).map(|copy| format!("{stem}-{copy}"));
        let mut paths =
            [stem.clone()].into_iter().chain(numbered).map(|stem| self.path_of(&format!("{stem}.toml")));
        paths.find(|path| !taken.contains(&path.to_lowercase())).unwrap_or_default()
    }

    /// Whether a save to `path` would last.
    pub(crate) fn keeps(&self, path: &str) -> bool {
        !self.handed.contains_key(path)
    }

    pub(super) fn load(&self, path: &str) -> (Result<RuleFile, Error>, Stamp) {
        struct Noting<'a>(&'a Shelf, RefCell<Stamp>);
        impl Files for Noting<'_> {
            fn read(&self, path: &str) -> io::Result<Vec<u8>> {
                let read = self.0.read(path);
                self.1.borrow_mut().0.push((path.into(), read.as_ref().ok().cloned()));
                read
            }
        }
        let noting = Noting(self, RefCell::default());
        (RuleFile::load(path, &noting), noting.1.into_inner())
    }

    /// What the files of `stamp` hold now.
    pub(crate) fn restamp(&self, stamp: &Stamp) -> Stamp {
        Stamp(stamp.0.iter().map(|(path, _)| (path.clone(), self.read(path).ok())).collect())
    }
}

impl Files for Shelf {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if let Some(bytes) = self.handed.get(path) {
            return Ok(bytes.clone());
        }
        // The platform's reader goes first, since it stops at the limit on a file's size.
        match (self.files.read(path), self.stored(path)) {
            (Err(error), Some(stored)) if error.kind() == io::ErrorKind::NotFound => {
                self.store.read(&stored)?.ok_or(error)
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
