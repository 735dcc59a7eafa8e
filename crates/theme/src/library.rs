//! The themes on offer, and which of them a game has.

use std::{collections::BTreeSet, rc::Rc, sync::Arc};

use stackwell_records::{RuleFolder, Store, text::printable};
use stackwell_scene::{Theme, theme::Setting};

use crate::{
    built_in,
    folder::{Folder, Followed},
    mistake::{Mistake, Place},
    source::id_of,
};

/// The most files of the themes folder that are read.
pub(crate) const MAX_THEMES: usize = 200;

/// The built-in themes, and those in the player's folder. One of the player's replaces a built-in one of its name.
pub struct Library {
    pub(crate) folder: Folder,
    pub(crate) own: Vec<Followed>,
    /// The files that are past the limit.
    pub(crate) unread: BTreeSet<String>,
    /// A file from elsewhere that a command has named.
    guest: Option<Followed>,
    /// The theme that a command has named. It comes before the player's choice, and is not saved.
    insisted: Option<String>,
}

/// A line of a list of themes.
pub struct Listed {
    /// Its name in a command, and in the settings.
    pub id: String,
    pub name: String,
    pub description: String,
    /// What it is the theme of, unless the player has chosen one.
    pub suits: Vec<String>,
    /// Its file in the player's folder, unless it is built in.
    pub file: Option<String>,
    pub mistake: Option<Mistake>,
}

impl Library {
    pub fn new(store: Rc<dyn Store>) -> Self {
        let mut library = Self {
            folder: Folder::of_player(store),
            own: Vec::new(),
            unread: BTreeSet::new(),
            guest: None,
            insisted: None,
        };
        library.refresh(true);
        library
    }

    /// Where the player's themes are.
    pub fn place(&self) -> String {
        self.folder.store.locate(RuleFolder::THEMES)
    }

    /// Follows the files, and returns the names of the themes that have changed. Unless `at_once`, it takes two
    /// calls to see a change, since the first may come in the middle of a save.
    pub fn refresh(&mut self, at_once: bool) -> Vec<String> {
        let mut files = BTreeSet::from_iter(RuleFolder::of_themes(self.folder.store.clone()).names());
        let all = self.own.iter_mut().chain(&mut self.guest);
        let changed = all.filter_map(|it| it.follow(at_once).then(|| it.id())).collect();
        // An editor may remove a file for a moment as it saves, so one goes only once it has been missed twice.
        self.own.retain(|it| files.remove(&it.file) || it.mistake().is_none());
        let (mut new, room) = (files.into_iter(), MAX_THEMES - self.own.len());
        self.own.extend(new.by_ref().take(room).map(|file| Followed::open(self.folder.clone(), &file)));
        self.unread = new.collect();
        self.own.sort_by_cached_key(Followed::id);
        changed
    }

    fn past_the_limit(&self, file: &str) -> Mistake {
        let place = Place { file: self.folder.store.locate(&self.folder.path(file)), line: None };
        place.mistake(format_args!("it is not read: the limit is {MAX_THEMES} themes, so delete some"))
    }

    pub fn list(&self) -> Vec<Listed> {
        let listed = |id: String, theme: Option<&Theme>, own: Option<&Followed>| Listed {
            name: theme.map_or_else(|| printable(&id), |theme| theme.name.clone()),
            description: theme.map(|theme| theme.description.clone()).unwrap_or_default(),
            suits: theme.map(|theme| theme.suits.clone()).unwrap_or_default(),
            file: own.map(|own| own.file.clone()),
            mistake: own.and_then(Followed::mistake),
            id,
        };
        let ours = built_in().iter().filter(|(id, _)| self.own.iter().all(|own| own.id() != *id));
        let ours = ours.map(|(id, theme)| listed((*id).into(), Some(theme), None));
        let unread = self.unread.iter().map(|file| Listed {
            file: Some(file.clone()),
            mistake: Some(self.past_the_limit(file)),
            ..listed(id_of(file), None, None)
        });
        ours.chain(self.own.iter().map(|own| listed(own.id(), own.outline(), Some(own))))
            .chain(unread)
            .collect()
    }

    /// The theme of this name, unless there is none or it has never been without a mistake.
    pub fn get(&self, id: &str) -> Option<Arc<Theme>> {
        let ours =
            || built_in().iter().find(|it| it.0.eq_ignore_ascii_case(id.trim())).map(|it| it.1.clone());
        self.followed(id).and_then(Followed::theme).or_else(ours)
    }

    /// What is wrong with the file of this theme.
    pub fn mistake(&self, id: &str) -> Option<Mistake> {
        match self.followed(id) {
            Some(followed) => followed.mistake(),
            None => self
                .unread
                .iter()
                .find(|file| id_of(file) == id_of(id.trim()))
                .map(|it| self.past_the_limit(it)),
        }
    }

    /// Whether this theme is a file, which may be saved again.
    pub fn is_file(&self, id: &str) -> bool {
        self.followed(id).is_some()
    }

    fn followed(&self, id: &str) -> Option<&Followed> {
        let id = id_of(id.trim());
        self.guest.iter().chain(&self.own).find(|it| it.id() == id)
    }

    /// The name of the theme that is wanted for a game, or with no `setting` for the menus.
    pub fn wanted(&self, chosen: Option<&str>, setting: Option<&Setting>) -> String {
        self.named(chosen).unwrap_or_else(|| self.suited(setting))
    }

    /// The theme for everything, if a command insists on one or the player has `chosen` one.
    pub fn named(&self, chosen: Option<&str>) -> Option<String> {
        let id = self.insisted.as_deref().or(chosen)?.trim();
        (!id.is_empty()).then(|| id_of(id))
    }

    /// Whether the theme that is wanted is the player's doing, and not the one that a game comes with.
    pub fn is_picked(&self, chosen: Option<&str>, setting: Option<&Setting>) -> bool {
        self.named(chosen).is_some() || self.is_file(&self.suited(setting))
    }

    /// The theme that is [wanted](Self::wanted), or failing that the game's own.
    pub fn theme(&self, chosen: Option<&str>, setting: Option<&Setting>) -> Arc<Theme> {
        let wanted = self.get(&self.wanted(chosen, setting));
        wanted.or_else(|| self.get(&self.suited(setting))).unwrap_or_default()
    }

    /// The name of a game's own theme. The player's are asked first, and each for the closest match first.
    pub fn suited(&self, setting: Option<&Setting>) -> String {
        let names = || setting.iter().flat_map(|setting| &setting.names).filter(|name| !name.is_empty());
        let suits =
            |theme: &Theme, name: &str| theme.suits.iter().any(|it| it.eq_ignore_ascii_case(name.trim()));
        let own = |name: &String| self.own.iter().find(|own| own.outline().is_some_and(|it| suits(it, name)));
        let ours = |name: &String| built_in().iter().find(|(_, theme)| suits(theme, name));
        let built_in = || names().find_map(ours).unwrap_or(&built_in()[0]).0.into();
        names().find_map(own).map_or_else(built_in, Followed::id)
    }

    /// Uses the theme of this name for everything. The error is for the player.
    pub fn insist(&mut self, id: &str) -> Result<(), String> {
        match (self.get(id), self.mistake(id)) {
            (_, Some(mistake)) => Err(mistake.to_string()),
            (Some(_), None) => {
                self.insisted = Some(id.into());
                Ok(())
            }
            (None, None) => {
                let ids: Vec<_> = self.list().into_iter().map(|it| it.id).collect();
                Err(printable(&format!("there is no theme or file `{id}`: use one of {}", ids.join(", "))))
            }
        }
    }

    /// As [`Library::insist`], for a file in another folder.
    pub fn insist_on_file(&mut self, folder: Folder, file: &str) -> Result<(), String> {
        self.guest = Some(Followed::open(folder, file));
        self.insist(file)
    }

    /// Gives the choice back to the player.
    pub fn relent(&mut self) {
        self.guest = None;
        self.insisted = None;
    }
}
