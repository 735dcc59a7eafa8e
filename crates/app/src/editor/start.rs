//! What to edit: one of the player's files, or a new game that extends a preset.

use std::rc::Rc;

use stackwell_records::Store;
use stackwell_scene::{Element, Row, Scene, Value};

use super::{Editor, work::Work};
use crate::services::{Catalog, Loaded};
use crate::ui::{Context, Page, Rows, Transition, games};

pub(crate) fn open(catalog: &Catalog, store: &Rc<dyn Store>) -> Transition {
    Start { catalog: catalog.clone(), store: store.clone() }.open("Invent a game")
}

struct Start {
    catalog: Catalog,
    store: Rc<dyn Store>,
}

impl Page for Start {
    /// A preset's name or a file's path, and its game.
    type Id = (String, Loaded);

    fn rows(&self, rows: &mut Rows<Self::Id>, _: &Context) {
        games::add_files(rows, &self.catalog, |path, loaded| (path.into(), loaded.clone()));
        rows.heading("A new game, starting from");
        for game in self.catalog.presets() {
            let spec = game.rules().spec();
            let row = Row::new(&spec.name, Value::Action(String::new())).help(&spec.description);
            rows.add((game.id().into(), Ok(game.clone())), row);
        }
    }

    fn activate(&mut self, (id, loaded): Self::Id, context: &mut Context) -> Result<Transition, String> {
        let work = match loaded {
            Ok(preset) if preset.paths().is_empty() => Work::new(&preset, &self.catalog.shelf),
            _ => Work::open(&id, &self.catalog.shelf),
        };
        let work = work.map_err(|why| format!("Fix this in a text editor first. {why}"))?;
        Ok(Transition::push(Editor::new(work, &self.catalog, &self.store, context)))
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        scene.body.extend(selected.map(|(_, loaded)| Element::Card(games::card(&loaded, context))));
    }

    fn enter(&mut self, _: &mut Context) {
        self.catalog.refresh();
    }
}
