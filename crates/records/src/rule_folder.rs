//! The player's own rule files, in the store's `rules` folder, their mode files in `modes`, and their
//! theme files in `themes`.

use std::collections::HashSet;
use std::io;
use std::rc::Rc;

use stackwell_rules::{Files, RuleFile, is_reserved_for_preset};
use toml_edit::{DocumentMut, Value};

use crate::{Store, StoreError, text, windows_name};

const SUFFIX: &str = ".toml";
const MAX_STEM_CHARS: usize = 40;

/// The rule files of a store. Each goes by its path within the folder, as in `narrow.toml`.
#[derive(Clone)]
pub struct RuleFolder {
    store: Rc<dyn Store>,
    folder: &'static str,
}

pub(crate) fn stem(name: &str) -> &str {
    let start = name.len().saturating_sub(SUFFIX.len());
    if name.get(start..).is_some_and(|end| end.eq_ignore_ascii_case(SUFFIX)) { &name[..start] } else { name }
}

fn document(file: &[u8]) -> Option<DocumentMut> {
    text::decoded(file).replace('\u{a0}', " ").parse().ok()
}

/// What a rule file says that it extends.
pub(crate) fn extends(file: &[u8]) -> Option<String> {
    let document = document(file)?;
    let (_, value) = document.iter().find(|(key, _)| key.eq_ignore_ascii_case("extends"))?;
    Some(value.as_str()?.trim().to_owned())
}

/// Whether `extends = written` finds the file `name` beside it.
pub(crate) fn finds(written: &str, name: &str) -> bool {
    written == name || written == stem(name) && !is_reserved_for_preset(written)
}

/// The file with one top-level text replaced, and its comments as they were. `None` if it is not TOML.
pub(crate) fn with_key(file: &[u8], wanted: &str, text: &str) -> Option<Vec<u8>> {
    let mut document = document(file)?;
    let old = document.iter_mut().find(|(key, _)| key.eq_ignore_ascii_case(wanted));
    match old.and_then(|(_, item)| item.as_value_mut()) {
        Some(value) => {
            let decor = value.decor().clone();
            *value = Value::from(text);
            *value.decor_mut() = decor;
        }
        None => document[wanted] = toml_edit::value(text),
    }
    Some(document.to_string().into_bytes())
}

impl RuleFolder {
    /// The folder's path in the store.
    pub const PATH: &str = "rules";
    /// The path of the folder of mode files.
    pub const MODES: &str = "modes";
    /// The path of the folder of theme files, with their pictures and songs.
    pub const THEMES: &str = "themes";

    pub fn new(store: Rc<dyn Store>) -> Self {
        Self { store, folder: Self::PATH }
    }

    pub fn of_modes(store: Rc<dyn Store>) -> Self {
        Self { store, folder: Self::MODES }
    }

    pub fn of_themes(store: Rc<dyn Store>) -> Self {
        Self { store, folder: Self::THEMES }
    }

    fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }

    /// The rule files, less the hidden ones that text editors leave there.
    pub fn names(&self) -> Vec<String> {
        let names = self.store.list(self.folder).unwrap_or_default().into_iter();
        names.filter(|name| stem(name) != name && !name.starts_with('.')).collect()
    }

    /// A file name, safe on any system, for a game of this name.
    pub fn file_name(game: &str) -> String {
        let game: String = game.to_lowercase().chars().take(MAX_STEM_CHARS).collect();
        let words: Vec<_> =
            game.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        if words.is_empty() {
            "game".to_owned() + SUFFIX
        } else {
            windows_name::allowed(&(words.join("-") + SUFFIX))
        }
    }

    /// `wanted` or a numbered form of it, which no file has in any letter case.
    pub fn free_name(&self, wanted: &str) -> String {
        self.place(wanted, &self.taken(), |_| false)
    }

    /// The names of the files, in lower case.
    pub(crate) fn taken(&self) -> HashSet<String> {
        self.names().iter().map(|name| name.to_lowercase()).collect()
    }

    fn place(&self, wanted: &str, taken: &HashSet<String>, is_same: impl Fn(&str) -> bool) -> String {
        // A backup from another system may bring any name.
        let wanted = &if cfg!(windows) { windows_name::allowed(wanted) } else { wanted.to_owned() };
        let is_free =
            |name: &String| !taken.contains(&name.to_lowercase()) && !self.store.exists(&self.path(name));
        let numbered = (2..).map(|copy| format!("{}-{copy}{SUFFIX}", stem(wanted)));
        let mut names = [wanted.to_owned()].into_iter().chain(numbered);
        names.find(|name| is_free(name) || is_same(name)).unwrap_or_default()
    }

    /// Adds a file, and returns its name and whether it is new. It replaces nothing: where a different file
    /// has the `wanted` name, it takes a numbered one.
    pub fn add(&self, wanted: &str, file: &[u8]) -> Result<(String, bool), StoreError> {
        self.add_among(&mut self.taken(), wanted, file)
    }

    /// The same for one of many files, so that the folder is listed only once.
    pub(crate) fn add_among(
        &self,
        taken: &mut HashSet<String>,
        wanted: &str,
        file: &[u8],
    ) -> Result<(String, bool), StoreError> {
        let name = self.place(wanted, taken, |name| self.read(name).is_ok_and(|old| old == file));
        let is_new = !self.store.exists(&self.path(&name));
        if is_new {
            self.save(&name, file)?;
        }
        // One that was here already may be in a subfolder, which `taken` has not listed.
        taken.insert(name.to_lowercase());
        Ok((name, is_new))
    }

    /// Copies in a file from elsewhere, and returns its name here. `chain` is its name and bytes, and then
    /// those of each file that it extends in turn, which are copied too.
    pub fn keep(&self, chain: &[(String, Vec<u8>)]) -> Result<String, StoreError> {
        let mut parent = String::new();
        for (name, file) in chain.iter().rev() {
            let is_astray = !parent.is_empty() && !extends(file).is_some_and(|it| finds(&it, &parent));
            let mended = is_astray.then(|| with_key(file, "extends", &parent)).flatten();
            let wanted = format!("{}{SUFFIX}", stem(name).trim_start_matches('.'));
            parent = self.add(&wanted, mended.as_deref().unwrap_or(file))?.0;
        }
        Ok(parent)
    }

    /// The files that extend this one.
    pub fn children(&self, name: &str) -> Vec<String> {
        let parent = |child: &String| extends(&self.read(child).ok()?);
        let is_child =
            |child: &String| parent(child).is_some_and(|it| finds(it.trim_start_matches("./"), name));
        self.names().into_iter().filter(|child| child != name).filter(is_child).collect()
    }

    /// Gives a game another name, and its file one to match, which is returned. Its children follow it.
    pub fn rename(&self, name: &str, game: &str) -> Result<String, StoreError> {
        let old = self
            .read(name)
            .map_err(|error| StoreError::new(&*self.store, "read", &self.path(name), error))?;
        let renamed = self.place(&Self::file_name(game), &self.taken(), |other| other == name);
        self.save(&renamed, &with_key(&old, "name", game).unwrap_or(old))?;
        if renamed != name {
            for child in self.children(name).into_iter().filter(|child| *child != renamed) {
                if let Some(file) = self.read(&child).ok().and_then(|it| with_key(&it, "extends", &renamed)) {
                    self.save(&child, &file)?;
                }
            }
            self.remove(name)?;
        }
        Ok(renamed)
    }

    pub fn remove(&self, name: &str) -> Result<(), StoreError> {
        self.store
            .remove(&self.path(name))
            .map_err(|error| StoreError::new(&*self.store, "remove", &self.path(name), error))
    }

    /// The game in this file, if it can be played.
    pub(crate) fn load(&self, name: &str) -> Option<RuleFile> {
        RuleFile::parse(name, &self.read(name).ok()?, self).ok()
    }

    fn save(&self, name: &str, file: &[u8]) -> Result<(), StoreError> {
        self.store
            .write(&self.path(name), file)
            .map_err(|error| StoreError::new(&*self.store, "save", &self.path(name), error))
    }
}

impl Files for RuleFolder {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.store.read(&self.path(name))?.ok_or(io::ErrorKind::NotFound.into())
    }
}
