//! The list of games, by family.

use stackwell_engine::{Rules, spec::UpDrop};

use super::{own_files, solo};
use crate::{
    catalog::{self, Loaded},
    choice::Choice,
    context::Context,
    input::bindings::Seat,
    page::{Change, Page, Rows},
    picture::Tiles,
    scene::{Card, Element, Item, Row, Scene, Tone, Value},
    screen::{Screen, Transition},
};

pub(crate) fn open(seat: Seat, context: &Context) -> impl Screen + use<> {
    list(seat, seat == Seat::Solo, context)
}

/// Changes the solo player's game, and goes back.
pub(super) fn pick(context: &Context) -> impl Screen + use<> {
    list(Seat::Solo, false, context)
}

fn list(seat: Seat, sets_up: bool, context: &Context) -> impl Screen + use<> {
    let last = Choice::last(seat, context).game;
    Games { seat, sets_up }.screen_on(|game| game.as_ref().is_ok_and(|game| game.id() == last.id()), context)
}

struct Games {
    seat: Seat,
    /// Whether choosing a game goes on to its options.
    sets_up: bool,
}

impl Page for Games {
    type Id = Loaded;

    fn title(&self) -> String {
        if self.seat == Seat::Solo { "Choose game" } else { self.seat.label() }.into()
    }

    fn rows(&self, context: &Context) -> Rows<Self::Id> {
        let last = Choice::last(self.seat, context).game;
        let mut rows = Rows::new();
        for family in context.catalog.families() {
            let games = context.catalog.presets().filter(|game| catalog::family(game.rules()) == family);
            for (place, game) in games.enumerate() {
                if place == 0 {
                    rows.heading(family);
                }
                let spec = game.rules().spec();
                let note = if game.id() == last.id() { "Last chosen" } else { "" };
                rows.add(
                    Ok(game.clone()),
                    Row::new(&spec.name, Value::Action(note.into())).help(&spec.description),
                );
            }
        }
        own_files::add_rows(&mut rows, context, |_, loaded| loaded.clone());
        rows
    }

    fn change(&mut self, game: Self::Id, change: Change, context: &mut Context) -> Transition {
        let (Ok(game), Change::Activate) = (game, change) else { return Transition::Stay };
        let choice = Choice::of(game, self.seat, context);
        choice.remember(self.seat, context);
        if self.sets_up { Transition::push(solo::open(choice, None)) } else { Transition::Pop }
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        scene.body.extend(selected.map(|game| Element::Card(card(&game, context))));
    }

    fn enter(&mut self, context: &mut Context) {
        context.catalog.refresh();
    }
}

/// What a list of games shows beside one.
pub(crate) fn card(game: &Loaded, context: &Context) -> Card {
    game.as_ref()
        .map_or_else(own_files::broken, |game| summary(&game.rules().spec().name, Ok(game.rules()), context))
}

/// The pieces and the main facts of a game, or why it cannot be played.
pub(super) fn summary(title: &str, rules: Result<&Rules, &str>, context: &Context) -> Card {
    let rules = match rules {
        Ok(rules) => rules,
        Err(error) => return Card::new(title, vec![Item::Text(error.into(), Tone::Warning)]),
    };
    let spec = rules.spec();
    let yes_or_no = |has| if has { "Yes" } else { "No" };
    let drop =
        if spec.controls.up.drops == UpDrop::Never { "Soft only" } else { super::reminder::drop_name(rules) };
    let tiles = Tiles::new(rules, spec.progress.first_level, &context.settings.display);
    let items = vec![
        Item::Pieces(tiles.shapes()),
        Item::pair("Well", format!("{} × {}", spec.well.width, spec.well.height)),
        Item::pair("Previews", spec.sight.previews),
        Item::pair("Hold", yes_or_no(spec.controls.hold)),
        Item::pair("Ghost", yes_or_no(spec.sight.ghost)),
        Item::pair("Drop", drop),
    ];
    Card::new(title, items)
}
