//! The games on offer: the presets, the files in the player's rules folder, and any others that were opened.

mod shelf;

use std::{cell::OnceCell, path::Path, rc::Rc};

use stackwell_records::{Link, RuleFolder, Store};
use stackwell_rules::{Error, Files, RuleFile, presets};

pub(crate) use self::shelf::{Shelf, Stamp};

/// The family of a file that names none.
const NO_FAMILY: &str = "Other";

pub(crate) type Loaded = Result<Rc<RuleFile>, Error>;

pub(crate) struct Catalog {
    /// The presets come first. A game is read when it is first wanted, so that a launch reads only one.
    entries: Vec<Entry>,
    pub(crate) shelf: Shelf,
}

struct Entry {
    /// A preset's name, or a file's path.
    id: String,
    loaded: OnceCell<(Loaded, Stamp)>,
}

impl Entry {
    fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), loaded: OnceCell::new() }
    }

    fn loaded(&self, shelf: &Shelf) -> &(Loaded, Stamp) {
        self.loaded.get_or_init(|| {
            let (file, stamp) = shelf.load(&self.id);
            (file.map(Rc::new), stamp)
        })
    }

    fn forget_if_stale(&mut self, shelf: &Shelf) {
        if self.loaded.get().is_some_and(|(_, stamp)| shelf.restamp(stamp) != *stamp) {
            self.loaded.take();
        }
    }
}

impl Catalog {
    pub(crate) fn new(store: Rc<dyn Store>, files: Rc<dyn Files>) -> Self {
        let mut catalog =
            Self { entries: presets().map(Entry::new).collect(), shelf: Shelf::new(store, files) };
        catalog.refresh();
        catalog
    }

    /// Takes in the files that have come, gone or changed.
    pub(crate) fn refresh(&mut self) {
        let (listed, shelf) = (self.shelf.list(), &self.shelf);
        self.entries.retain(|entry| !shelf.is_in_folder(&entry.id) || listed.contains(&entry.id));
        self.entries.iter_mut().for_each(|entry| entry.forget_if_stale(shelf));
        let new: Vec<_> = listed.into_iter().filter(|path| self.place(path).is_none()).collect();
        self.entries.extend(new.into_iter().map(Entry::new));
        self.entries[presets().count()..].sort_by_cached_key(|entry| file_name(&entry.id).to_lowercase());
    }

    /// Lists `file`, in place of any with its id.
    pub(crate) fn add(&mut self, file: RuleFile) -> Rc<RuleFile> {
        let (file, place) = (Rc::new(file), self.entries.len());
        let place = self.place(file.id()).unwrap_or(place);
        let loaded = OnceCell::from((Ok(Rc::clone(&file)), self.shelf.load(file.id()).1));
        self.entries
            .splice(place..self.entries.len().min(place + 1), [Entry { id: file.id().into(), loaded }]);
        file
    }

    /// Lists the file at `path`, and reads it as it is now. `bytes` stand in for a file that cannot be read.
    pub(crate) fn open(&mut self, path: &str, bytes: Option<Vec<u8>>) -> &(Loaded, Stamp) {
        if let Some(bytes) = bytes {
            self.shelf.hand(path, bytes);
        }
        let place = self.place(path).unwrap_or_else(|| {
            self.entries.push(Entry::new(path));
            self.entries.len() - 1
        });
        self.entries[place].forget_if_stale(&self.shelf);
        self.entries[place].loaded(&self.shelf)
    }

    /// Copies `game` into the rules folder with the files that it extends, lists the copies in their place, and
    /// returns its new path. The error is for the player.
    pub(crate) fn keep(&mut self, game: &RuleFile) -> Result<String, String> {
        let read = |path: &String| match self.shelf.read(path) {
            Ok(file) => Ok((file_name(path).to_owned(), file)),
            Err(error) => Err(format!("{path} cannot be read: {error}")),
        };
        let mut chain = game.paths().iter().map(read).collect::<Result<Vec<_>, _>>()?;
        if let Some((name, _)) = chain.first_mut().filter(|(name, _)| name == Link::RULES_FILE) {
            *name = RuleFolder::file_name(&game.rules().spec().name);
        }
        let kept = self.shelf.own.keep(&chain).map_err(|error| error.to_string())?;
        self.entries.retain(|entry| !game.paths().contains(&entry.id));
        self.refresh();
        Ok(self.shelf.path_of(&kept))
    }

    fn place(&self, id: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.id == id)
    }

    fn game(&self, place: usize) -> Option<&Rc<RuleFile>> {
        self.entries[place].loaded(&self.shelf).0.as_ref().ok()
    }

    /// Every game that can be played.
    pub(crate) fn games(&self) -> impl Iterator<Item = &Rc<RuleFile>> {
        (0..self.entries.len()).filter_map(|place| self.game(place))
    }

    pub(crate) fn presets(&self) -> impl Iterator<Item = &Rc<RuleFile>> {
        self.games().take(presets().count())
    }

    /// The player's own files by their paths, the broken ones too.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &Loaded)> {
        self.entries[presets().count()..].iter().map(|entry| (&*entry.id, &entry.loaded(&self.shelf).0))
    }

    pub(crate) fn find_or_default(&self, id: Option<&str>) -> Rc<RuleFile> {
        let place = |id: &str| self.place(id).or_else(|| self.place(&id.trim().to_lowercase()));
        let found = id.and_then(place).and_then(|place| self.game(place));
        Rc::clone(found.or_else(|| self.game(0)).expect("the presets are valid"))
    }

    /// In the order of their first games.
    pub(crate) fn families(&self) -> Vec<&str> {
        let mut families = Vec::new();
        for family in self.games().map(|game| family(game.rules())) {
            if !families.contains(&family) {
                families.push(family);
            }
        }
        families
    }
}

pub(crate) fn family(rules: &stackwell_engine::Rules) -> &str {
    Some(&*rules.spec().family).filter(|family| !family.is_empty()).unwrap_or(NO_FAMILY)
}

pub(crate) fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

/// Each problem with its file and line, short enough for a card.
pub(crate) fn problems(error: &Error) -> impl Iterator<Item = String> {
    error.problems().iter().map(|problem| match problem.file().zip(problem.line()) {
        Some((file, line)) => format!("{}, line {line}: {}", file_name(file), problem.message()),
        None => problem.message().into(),
    })
}
