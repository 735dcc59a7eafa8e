//! The player's own modes: the files in their modes folder, and any that came with a command or a link.

use std::{
    cell::{RefCell, RefMut},
    rc::Rc,
    sync::Arc,
};

use stackwell_records::{RuleFolder, Store};
use stackwell_rules::{Error, Files, Mode};

pub(crate) type LoadedMode = Result<Arc<Mode>, Error>;

pub(crate) struct OwnModes {
    pub(crate) folder: RuleFolder,
    /// The folder's files by name. They are read when they are first wanted, since a launch seldom needs them.
    listed: RefCell<Option<Vec<(String, LoadedMode)>>>,
    /// Modes that last until the program ends. Each hides a file of its name.
    guests: RefCell<Vec<Arc<Mode>>>,
}

impl OwnModes {
    pub(super) fn new(store: Rc<dyn Store>) -> Self {
        Self { folder: RuleFolder::of_modes(store), listed: RefCell::default(), guests: RefCell::default() }
    }

    /// Has the folder read again.
    pub(crate) fn refresh(&self) {
        self.listed.take();
    }

    /// The folder's files by name, the broken ones too.
    pub(crate) fn files(&self) -> Vec<(String, LoadedMode)> {
        self.listed().clone()
    }

    fn listed(&self) -> RefMut<'_, Vec<(String, LoadedMode)>> {
        let load = |name: String| {
            let mode = Mode::load(&name, &[], &self.folder);
            (name, mode)
        };
        let list = || {
            let mut names = self.folder.names();
            names.sort_by_cached_key(|name| name.to_lowercase());
            names.into_iter().map(load).collect()
        };
        RefMut::map(self.listed.borrow_mut(), |listed| listed.get_or_insert_with(list))
    }

    /// The same, after the guests.
    pub(crate) fn all(&self) -> Vec<(String, LoadedMode)> {
        let (guests, mut files) = (self.guests.borrow(), self.files());
        files.retain(|(name, _)| guests.iter().all(|guest| guest.name != *name));
        guests.iter().map(|mode| (mode.name.clone(), Ok(mode.clone()))).chain(files).collect()
    }

    /// The mode of this name, built in or the player's own, if it can be read.
    pub(crate) fn find(&self, name: &str) -> Option<Arc<Mode>> {
        let guest = || self.guests.borrow().iter().find(|guest| guest.name == name).cloned();
        let file = || self.listed().iter().find(|(own, _)| own == name)?.1.clone().ok();
        Mode::named(name).ok().or_else(guest).or_else(file)
    }

    /// Offers `mode` until the program ends, unless it is on offer already.
    pub(crate) fn add_guest(&self, mode: &Arc<Mode>) {
        if self.find(&mode.name).is_none_or(|known| known.text() != mode.text()) {
            let mut guests = self.guests.borrow_mut();
            guests.retain(|guest| guest.name != mode.name);
            guests.push(mode.clone());
        }
    }

    pub(crate) fn is_guest(&self, mode: &Mode) -> bool {
        self.guests.borrow().iter().any(|guest| guest.name == mode.name)
    }

    /// Copies `mode` into the folder, where it replaces nothing, and returns the copy. The error is for the player.
    pub(crate) fn keep(&self, mode: &Mode) -> Result<Arc<Mode>, String> {
        let is_shared = mode.name == stackwell_records::Link::RULES_FILE;
        let wanted = if is_shared { RuleFolder::file_name(&mode.label) } else { mode.name.clone() };
        let name = self.folder.keep(&[(wanted, mode.text().into())]).map_err(|error| error.to_string())?;
        self.guests.borrow_mut().retain(|guest| guest.name != mode.name && guest.name != name);
        self.refresh();
        let file = self.folder.read(&name).map_err(|error| format!("{name} cannot be read: {error}"))?;
        Mode::parse(&name, &file).map_err(|error| error.to_string())
    }
}
