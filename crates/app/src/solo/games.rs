//! The list of games, by family.

use stackwell_play::Seat;
use stackwell_scene::{Element, Row, Scene, Value};

use crate::services::{Catalog, Choice, Loaded};
use crate::ui::{Context, Page, Route, Rows, Transition, games};

/// `sets_up` says whether choosing a game goes on to its options, or else back.
pub(crate) fn open(seat: Seat, sets_up: bool, catalog: &Catalog, context: &Context) -> Transition {
    let last = Choice::last(seat, catalog, &context.settings).game;
    let is_last = |game: &Loaded| game.as_ref().is_ok_and(|game| game.id() == last.id());
    let title = if seat == Seat::Solo { "Choose game" } else { seat.label() };
    Games { seat, sets_up, catalog: catalog.clone() }.open_on(title, is_last, context)
}

struct Games {
    seat: Seat,
    sets_up: bool,
    catalog: Catalog,
}

impl Page for Games {
    type Id = Loaded;

    const GROUP: Option<&str> = Some("Family");

    fn rows(&self, rows: &mut Rows<Self::Id>, context: &Context) {
        let last = Choice::last(self.seat, &self.catalog, &context.settings).game;
        for family in self.catalog.families() {
            let games = self
                .catalog
                .presets()
                .into_iter()
                .filter(|game| stackwell_play::family(game.rules()) == family);
            for (place, game) in games.enumerate() {
                if place == 0 {
                    rows.heading(&family);
                }
                let spec = game.rules().spec();
                let note = if game.id() == last.id() { "Last chosen" } else { "" };
                rows.add(
                    Ok(game.clone()),
                    Row::new(&spec.name, Value::Action(note.into())).help(&spec.description),
                );
            }
        }
        games::add_examples(rows, &self.catalog, Ok);
        games::add_files(rows, &self.catalog, |_, loaded| loaded.clone());
    }

    fn activate(&mut self, game: Self::Id, context: &mut Context) -> Result<Transition, String> {
        let Ok(game) = game else { return Ok(Transition::Stay) };
        let choice = Choice::of(game, self.seat, &self.catalog, &context.settings);
        choice.remember(self.seat, &mut context.settings);
        Ok(if self.sets_up { Route::SetUp(choice, None).into() } else { Transition::Pop })
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        scene.body.extend(selected.map(|game| Element::Card(games::card(&game, context))));
    }

    fn enter(&mut self, _: &mut Context) {
        self.catalog.refresh();
    }
}
