//! What to edit: one of the player's files, or a new game that extends a preset.

use super::{Editor, work::Work};
use crate::{
    catalog::Loaded,
    context::Context,
    page::{Change, Page, Rows},
    scene::{Element, Row, Scene, Value},
    screen::{Screen, Transition},
    screens::{games, own_files},
};

pub(crate) fn open() -> impl Screen {
    Start.screen()
}

struct Start;

impl Page for Start {
    /// A preset's name or a file's path, and its game.
    type Id = (String, Loaded);

    fn title(&self) -> String {
        "Invent a game".into()
    }

    fn rows(&self, context: &Context) -> Rows<Self::Id> {
        let mut rows = Rows::new();
        own_files::add_rows(&mut rows, context, |path, loaded| (path.into(), loaded.clone()));
        rows.heading("A new game, starting from");
        for game in context.catalog.presets() {
            let spec = game.rules().spec();
            let row = Row::new(&spec.name, Value::Action(String::new())).help(&spec.description);
            rows.add((game.id().into(), Ok(game.clone())), row);
        }
        rows
    }

    fn change(&mut self, (id, loaded): Self::Id, change: Change, context: &mut Context) -> Transition {
        let work = match loaded {
            _ if change != Change::Activate => return Transition::Stay,
            Ok(preset) if preset.paths().is_empty() => Work::new(&preset, &context.catalog.shelf),
            _ => Work::open(&id, &context.catalog.shelf),
        };
        match work {
            Ok(work) => Transition::push(Editor::new(work, context)),
            Err(why) => {
                context.notify(format!("Put this right in a text editor first. {why}"));
                Transition::Stay
            }
        }
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        scene.body.extend(selected.map(|(_, loaded)| Element::Card(games::card(&loaded, context))));
    }

    fn enter(&mut self, context: &mut Context) {
        context.catalog.refresh();
    }
}
