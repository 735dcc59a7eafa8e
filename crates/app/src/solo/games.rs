//! The gallery from which a game is chosen.

use stackwell_play::Seat;
use stackwell_scene::{Element, Scene};

use crate::services::{Catalog, Choice, Loaded};
use crate::ui::{Context, Gallery, Page, Route, Rows, Transition, gallery, signs};

/// `sets_up` says whether choosing a game goes on to its options, or else back.
pub(crate) fn open(seat: Seat, sets_up: bool, catalog: &Catalog, context: &Context) -> Transition {
    let last = Choice::last(seat, catalog, &context.settings).game;
    let is_last = |id: &Id| matches!(id, Id::Game(Ok(game)) if game.id() == last.id());
    let title = if seat == Seat::Solo { "Choose game" } else { seat.label() };
    let games = Games { seat, sets_up, catalog: catalog.clone(), gallery: Gallery::default() };
    games.open_on(title, is_last, context)
}

struct Games {
    seat: Seat,
    sets_up: bool,
    catalog: Catalog,
    gallery: Gallery,
}

enum Id {
    Game(Loaded),
    Go(Box<Route>),
}

impl Page for Games {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        let last = Choice::last(self.seat, &self.catalog, &context.settings).game;
        self.gallery.add(rows, &self.catalog, last.id(), Id::Game);
        if !self.sets_up {
            return;
        }
        rows.shelf("More", "Daily, invent, open");
        for (route, sign, label, help) in [
            (
                Route::Daily(None),
                signs::DAILY,
                "Daily game",
                "The same rules and pieces for everyone, new each day.",
            ),
            (
                Route::Editor,
                signs::INVENT,
                "Invent a game",
                "Draw your own pieces, change any rule, and try it at once.",
            ),
            (Route::Open, signs::OPEN, "Open", "A link or a file: rules, a replay, a position or a backup."),
        ] {
            rows.add(Id::Go(route.into()), sign.row(label, "").help(help));
        }
    }

    fn activate(&mut self, id: Id, context: &mut Context) -> Result<Transition, String> {
        let game = match id {
            Id::Game(Ok(game)) => game,
            Id::Game(Err(_)) => return Ok(Transition::Stay),
            Id::Go(route) => return Ok(Transition::Go(route)),
        };
        let choice = Choice::of(game, self.seat, &self.catalog, &context.settings);
        choice.remember(self.seat, &mut context.settings);
        Ok(if self.sets_up { Route::SetUp(choice, None).into() } else { Transition::Pop })
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Id>, context: &Context) {
        if let Some(Id::Game(game)) = selected {
            scene.body.push(Element::Card(gallery::card(&game, context)));
        }
    }

    fn enter(&mut self, context: &mut Context) {
        self.gallery = Gallery::new(&self.catalog, context);
    }
}
