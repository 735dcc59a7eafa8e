//! The file in hand: its changes, the way back through them, and saving it.

use std::{io, rc::Rc};

use stackwell_records::Store;
use stackwell_rules::{Document, Error, Files, RuleFile};
use stackwell_sound::{EffectSet, Song};

use super::{Path, draft};
use crate::services::{Loaded, Shelf, catalog};

const MAX_UNDO: usize = 200;

pub(super) struct Work {
    pub(super) document: Document,
    /// The rules of `document`, or why they do not load.
    pub(super) checked: Loaded,
    /// What `rules check` would find in rules that do load.
    pub(super) flaws: Option<Error>,
    saved: Document,
    /// What its file held when it was last read or written. A new game has no file yet.
    on_disk: Option<Vec<u8>>,
    /// Earlier and later states, each with the page on which it was changed.
    history: [Vec<(Document, Path)>; 2],
}

/// Undo or redo.
#[derive(Clone, Copy)]
pub(super) enum Travel {
    Undo,
    Redo,
}

/// Where a save goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Save {
    /// Saves to the game's own file, unless another program has changed it.
    Carefully,
    /// Saves to the game's own file, whatever is there.
    Over,
    /// Saves to a new file in the rules folder.
    Copy,
}

pub(super) enum Unsaved {
    ChangedElsewhere,
    Failed(String),
}

impl Work {
    pub(super) fn new(preset: &RuleFile, shelf: &Shelf) -> Result<Self, String> {
        let name = format!("My {}", preset.rules().spec().name);
        let document = Document::new(&shelf.free_path("game"), &name, preset.id());
        Ok(Self::of(document.map_err(|error| catalog::first_problem(&error))?, None, shelf))
    }

    pub(super) fn open(path: &str, shelf: &Shelf) -> Result<Self, String> {
        let bytes = shelf.read(path).map_err(|error| format!("{path} cannot be read: {error}"))?;
        let document = Document::open(path, &bytes, shelf).map_err(|error| catalog::first_problem(&error))?;
        Ok(Self::of(document, shelf.keeps(path).then_some(bytes), shelf))
    }

    fn of(document: Document, on_disk: Option<Vec<u8>>, shelf: &Shelf) -> Self {
        let (checked, flaws) = judged(&document, shelf);
        Self { saved: document.clone(), document, checked, flaws, on_disk, history: Default::default() }
    }

    pub(super) fn name(&self) -> &str {
        self.document.root().value["name"].as_str().unwrap_or_default()
    }

    /// The path of the game's file, once it has one.
    pub(super) fn file(&self) -> Option<&str> {
        self.on_disk.as_ref().map(|_| self.document.path())
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.document != self.saved
    }

    /// Takes `next` as the document, and says whether it differs. A change that `continues` the last is undone
    /// with it.
    pub(super) fn change(&mut self, next: Document, page: &Path, continues: bool, shelf: &Shelf) -> bool {
        if next == self.document {
            return false;
        }
        let before = self.put(next, shelf);
        let [earlier, later] = &mut self.history;
        if !continues {
            earlier.push((before, page.clone()));
            earlier.drain(..earlier.len().saturating_sub(MAX_UNDO));
        }
        later.clear();
        true
    }

    pub(super) fn can(&self, travel: Travel) -> bool {
        !self.history[travel as usize].is_empty()
    }

    /// Returns the page of the change that was taken back or made again.
    pub(super) fn travel(&mut self, travel: Travel, shelf: &Shelf) -> Option<Path> {
        let (document, page) = self.history[travel as usize].pop()?;
        let left = self.put(document.moved(self.document.path()), shelf);
        self.history[1 - travel as usize].push((left, page.clone()));
        Some(page)
    }

    fn put(&mut self, document: Document, shelf: &Shelf) -> Document {
        (self.checked, self.flaws) = judged(&document, shelf);
        std::mem::replace(&mut self.document, document)
    }

    /// Returns the path of the file.
    pub(super) fn save(&mut self, how: Save, shelf: &Shelf, store: &dyn Store) -> Result<String, Unsaved> {
        let path = match self.file().filter(|_| how != Save::Copy) {
            None => {
                let name = self.name().to_owned();
                return self.write_new(&name, shelf, store).map_err(Unsaved::Failed);
            }
            Some(path) => match shelf.read(path) {
                _ if how == Save::Over => path.to_owned(),
                Ok(bytes) if Some(&bytes) == self.on_disk.as_ref() => path.to_owned(),
                Err(error) if error.kind() == io::ErrorKind::NotFound => path.to_owned(),
                _ => return Err(Unsaved::ChangedElsewhere),
            },
        };
        self.write(&path, shelf).map_err(Unsaved::Failed).map(|()| path)
    }

    /// Keeps unsaved work in a file of its own, when there is no time to ask.
    pub(super) fn rescue(&mut self, shelf: &Shelf, store: &dyn Store) -> Result<String, String> {
        self.write_new(&self.rescue_name(), shelf, store)
    }

    pub(super) fn rescue_name(&self) -> String {
        format!("unsaved {}", self.name())
    }

    /// Drops the unsaved changes, and their draft.
    pub(super) fn discard(&mut self) {
        self.saved = self.document.clone();
    }

    fn write_new(&mut self, name: &str, shelf: &Shelf, store: &dyn Store) -> Result<String, String> {
        let reserved = draft::reserve(name, shelf, store);
        let (path, _claim) = reserved.map_err(|error| format!("{name} could not be saved: {error}"))?;
        self.write(&path, shelf).map(|()| path)
    }

    fn write(&mut self, path: &str, shelf: &Shelf) -> Result<(), String> {
        let document = self.document.moved(path);
        let bytes = document.text().into_bytes();
        shelf.write(path, &bytes).map_err(|error| format!("{path} could not be saved: {error}"))?;
        self.saved = document.clone();
        self.on_disk = Some(bytes);
        self.document = document;
        Ok(())
    }
}

fn judged(document: &Document, shelf: &Shelf) -> (Loaded, Option<Error>) {
    let songs = Song::ids();
    let effects: Vec<_> = EffectSet::ALL.iter().map(|set| set.id()).collect();
    let checked = document.check(shelf).map(Rc::new);
    let flaws = checked.as_ref().ok().and_then(|file| file.review(&songs, &effects).err());
    (checked, flaws)
}
