//! The games on offer: the presets, the examples, the files in the player's rules folder, and any others that were opened.

use std::{
    cell::{OnceCell, RefCell, RefMut},
    collections::BTreeSet,
    path::Path,
    rc::Rc,
};

use stackwell_play::{Seat, family};
use stackwell_records::{Examples, Link, RuleFolder, Settings, Store};
use stackwell_rules::{Error, Files, RuleFile, presets};

use crate::services::{Choice, OwnModes, Shelf, Stamp};

pub(crate) type Loaded = Result<Rc<RuleFile>, Error>;

/// Clones share one list.
#[derive(Clone)]
pub(crate) struct Catalog {
    /// The presets and then the examples come first. A game is read when it is first wanted, so that a launch reads
    /// only one.
    entries: Rc<RefCell<Vec<Entry>>>,
    pub(crate) shelf: Rc<Shelf>,
    pub(crate) modes: Rc<OwnModes>,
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
        let entries = Rc::new(RefCell::new(presets().chain(Examples::paths()).map(Entry::new).collect()));
        Self {
            entries,
            modes: Rc::new(OwnModes::new(store.clone())),
            shelf: Rc::new(Shelf::new(store, files)),
        }
    }

    /// Takes in the files that have come, gone or changed.
    pub(crate) fn refresh(&self) {
        self.modes.refresh();
        let (mut unlisted, mut entries) = (BTreeSet::from_iter(self.shelf.list()), self.entries.borrow_mut());
        entries.retain(|entry| unlisted.remove(&entry.id) || !self.shelf.is_in_folder(&entry.id));
        entries.iter_mut().for_each(|entry| entry.forget_if_stale(&self.shelf));
        entries.extend(unlisted.into_iter().map(Entry::new));
        entries[built_in()..].sort_by_cached_key(|entry| file_name(&entry.id).to_lowercase());
    }

    /// Lists `file`, in place of any with its id.
    pub(crate) fn add(&self, file: RuleFile) -> Rc<RuleFile> {
        let file = Rc::new(file);
        self.entry(file.id()).loaded = OnceCell::from((Ok(Rc::clone(&file)), self.shelf.load(file.id()).1));
        file
    }

    /// Lists the file at `path`, and reads it as it is now. `bytes` stand in for a file that cannot be read.
    pub(crate) fn open(&self, path: &str, bytes: Option<Vec<u8>>) -> (Loaded, Stamp) {
        bytes.into_iter().for_each(|bytes| self.shelf.hand(path, bytes));
        let mut entry = self.entry(path);
        entry.forget_if_stale(&self.shelf);
        entry.loaded(&self.shelf).clone()
    }

    /// As [`Catalog::open`], and makes it the game that Play starts. The error is for the player.
    pub(crate) fn choose(
        &self,
        path: &str,
        bytes: Option<Vec<u8>>,
        settings: &mut Settings,
    ) -> Result<Rc<RuleFile>, String> {
        let game = self.open(path, bytes).0.map_err(|error| first_problem(&error))?;
        Choice::of(game.clone(), Seat::Solo, self, settings).remember(Seat::Solo, settings);
        self.refresh();
        Ok(game)
    }

    /// Copies `game` into the rules folder with the files that it extends, and lists the copies in their place.
    /// Returns what to tell the player, whether or not it fails.
    pub(crate) fn keep(&self, game: &RuleFile, settings: &mut Settings) -> Result<String, String> {
        let read = |path: &String| match self.shelf.read(path) {
            Ok(file) => Ok((file_name(path).to_owned(), file)),
            Err(error) => Err(format!("{path} cannot be read: {error}")),
        };
        let mut chain = game.paths().iter().map(read).collect::<Result<Vec<_>, _>>()?;
        if let Some((name, _)) = chain.first_mut().filter(|(name, _)| name == Link::RULES_FILE) {
            *name = RuleFolder::file_name(&game.rules().spec().name);
        }
        let kept = self.shelf.own.keep(&chain).map_err(|error| error.to_string())?;
        self.entries
            .borrow_mut()
            .retain(|entry| Examples::has(&entry.id) || !game.paths().contains(&entry.id));
        self.moved(game.id(), Some(&kept), settings);
        Ok(format!("Kept as {kept}, under Choose game."))
    }

    /// Has each seat's memory of the game at `old` go to the file `new` in the rules folder, or be forgotten.
    pub(crate) fn moved(&self, old: &str, new: Option<&str>, settings: &mut Settings) {
        let new = new.map(|name| self.shelf.path_of(name));
        for seat in settings.seats.values_mut() {
            if seat.game.as_deref() == Some(old) {
                seat.game.clone_from(&new);
            }
            let game = seat.games.remove(old);
            seat.games.extend(new.clone().zip(game));
        }
        self.refresh();
    }

    /// The entry with this id, which is added if there is none.
    fn entry(&self, id: &str) -> RefMut<'_, Entry> {
        RefMut::map(self.entries.borrow_mut(), |entries| {
            let place = entries.iter().position(|entry| entry.id == id).unwrap_or(entries.len());
            entries.extend((place == entries.len()).then(|| Entry::new(id)));
            &mut entries[place]
        })
    }

    /// The entries in this range of the list by their ids, the broken ones too.
    fn list(&self, skipped: usize, most: usize) -> Vec<(String, Loaded)> {
        let entries = self.entries.borrow();
        let listed = entries.iter().skip(skipped).take(most);
        listed.map(|entry| (entry.id.clone(), entry.loaded(&self.shelf).0.clone())).collect()
    }

    /// Every game that can be played.
    pub(crate) fn games(&self) -> Vec<Rc<RuleFile>> {
        self.list(0, usize::MAX).into_iter().filter_map(|(_, game)| game.ok()).collect()
    }

    pub(crate) fn presets(&self) -> Vec<Rc<RuleFile>> {
        self.list(0, presets().count()).into_iter().filter_map(|(_, game)| game.ok()).collect()
    }

    pub(crate) fn examples(&self) -> Vec<Rc<RuleFile>> {
        let listed = self.list(presets().count(), Examples::paths().count());
        listed.into_iter().filter_map(|(_, game)| game.ok()).collect()
    }

    /// The player's own files by their paths.
    pub(crate) fn files(&self) -> Vec<(String, Loaded)> {
        self.list(built_in(), usize::MAX)
    }

    /// The game that `step` picks, given the place of `game` among all and their number.
    pub(crate) fn stepped(&self, game: &RuleFile, step: impl FnOnce(usize, usize) -> usize) -> Rc<RuleFile> {
        let mut games = self.games();
        games.swap_remove(step(games.iter().position(|it| it.id() == game.id()).unwrap_or(0), games.len()))
    }

    pub(crate) fn find_or_default(&self, id: Option<&str>) -> Rc<RuleFile> {
        let entries = self.entries.borrow();
        let find = |id: &str| entries.iter().find(|entry| entry.id == id);
        let game = |entry: &Entry| entry.loaded(&self.shelf).0.clone().ok();
        let found = id.and_then(|id| find(id).or_else(|| find(&id.trim().to_lowercase())));
        found.and_then(game).or_else(|| game(&entries[0])).expect("the presets are valid")
    }

    /// The families of games, in the order of their first games.
    pub(crate) fn families(&self) -> Vec<String> {
        let (games, mut seen) = (self.games(), BTreeSet::new());
        games
            .iter()
            .map(|game| family(game.rules()))
            .filter(|name| seen.insert(*name))
            .map(String::from)
            .collect()
    }
}

/// How many entries ship with the program.
fn built_in() -> usize {
    presets().count() + Examples::paths().count()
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

pub(crate) fn first_problem(error: &Error) -> String {
    problems(error).next().unwrap_or_default()
}
