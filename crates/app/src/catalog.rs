//! The games on offer: the presets, and any files that the player has opened.

use std::{cell::OnceCell, rc::Rc};

use stackwell_rules::{RuleFile, presets};

/// The family of a file that names none.
const NO_FAMILY: &str = "Other";

pub(crate) struct Catalog {
    /// By id. A preset is read when it is first wanted, so that a launch reads only one.
    games: Vec<(String, OnceCell<Rc<RuleFile>>)>,
}

impl Catalog {
    pub(crate) fn of_presets() -> Self {
        Self { games: presets().map(|name| (name.to_owned(), OnceCell::new())).collect() }
    }

    /// Lists `file`, in place of any with its id.
    pub(crate) fn add(&mut self, file: RuleFile) -> Rc<RuleFile> {
        let file = Rc::new(file);
        let entry = (file.id().to_owned(), OnceCell::from(Rc::clone(&file)));
        match self.place(file.id()) {
            Some(place) => self.games[place] = entry,
            None => self.games.push(entry),
        }
        file
    }

    fn place(&self, id: &str) -> Option<usize> {
        self.games.iter().position(|(listed, _)| listed == id)
    }

    fn game(&self, place: usize) -> &Rc<RuleFile> {
        let (id, file) = &self.games[place];
        file.get_or_init(|| Rc::new(RuleFile::preset(id).expect("the presets are valid")))
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = &Rc<RuleFile>> {
        (0..self.games.len()).map(|place| self.game(place))
    }

    pub(crate) fn find_or_default(&self, id: Option<&str>) -> Rc<RuleFile> {
        let place = |id: &str| self.place(id).or_else(|| self.place(&id.trim().to_lowercase()));
        Rc::clone(self.game(id.and_then(place).unwrap_or(0)))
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
