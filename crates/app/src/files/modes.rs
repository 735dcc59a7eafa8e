//! What can be done with one of the player's mode files.

use stackwell_rules::Files;
use stackwell_scene::{Element, Row, Scene, Value};

use crate::services::{Catalog, LoadedMode};
use crate::ui::{Context, Page, Question, Route, Rows, Transition, games, modes};

/// Adds a row for each file in the modes folder, under a heading.
pub(super) fn add_rows<Id>(rows: &mut Rows<Id>, catalog: &Catalog, id: impl Fn(String, LoadedMode) -> Id) {
    for (place, (name, mode)) in catalog.modes.files().into_iter().enumerate() {
        if place == 0 {
            rows.heading("Your modes");
        }
        let row = match &mode {
            Ok(mode) => Row::new(&mode.label, Value::Action(name.clone())).help(&mode.help),
            Err(error) => games::broken_row(&name, error),
        };
        rows.add(id(name, mode), row);
    }
}

pub(super) fn open(name: String, mode: LoadedMode, catalog: &Catalog) -> Transition {
    ModePage { catalog: catalog.clone(), name: name.clone(), mode }.open(name)
}

struct ModePage {
    catalog: Catalog,
    name: String,
    mode: LoadedMode,
}

enum Id {
    File,
    Delete,
}

impl Page for ModePage {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        rows.action(Id::File, "Save as a file", "To keep elsewhere, or send to a friend.");
        rows.action(Id::Delete, "Delete", "You are asked first.");
    }

    fn activate(&mut self, id: Id, _: &mut Context) -> Result<Transition, String> {
        let (name, own) = (self.name.clone(), self.catalog.modes.clone());
        Ok(match id {
            Id::File => {
                let file = own.folder.read(&name).map_err(|error| format!("{name}: {error}"))?;
                Route::SaveFile(name, file).into()
            }
            Id::Delete => Question::new(
                format!("Delete {name}?"),
                &["This cannot be undone. Its scores and replays stay."],
            )
            .refusal("Keep it")
            .answer("Delete the file", move |context| {
                own.folder.remove(&name).map_err(|error| error.to_string())?;
                own.refresh();
                context.notify("Deleted.");
                Ok(Transition::Pop)
            })
            .open(),
        })
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, _: &Context) {
        let card = self.mode.as_deref().map_or_else(games::broken, |mode| modes::card(mode, None));
        scene.body.push(Element::Card(card));
    }
}
