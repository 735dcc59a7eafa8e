//! Setting up a match for two at one machine.

use super::{
    form::{Field, Form},
    games, handling, play,
    reminder::Reminder,
};
use crate::{
    catalog,
    choice::Choice,
    context::Context,
    input::bindings::{Bindings, Seat},
    page::{Change, Page, Rows},
    scene::{Card, Element, Item, Row, Scene, Tone, Value},
    screen::{Screen, Transition},
};

pub(crate) fn open(context: &Context) -> impl Screen + use<> {
    Versus::load(context).screen()
}

struct Versus([Form; 2]);

enum Id {
    Start,
    Contest,
    Game(usize),
    Handling(usize),
    Field(usize, Field),
}

impl Versus {
    fn load(context: &Context) -> Self {
        Self(Seat::VERSUS.map(|seat| Form::new(seat, Choice::last(seat, context))))
    }
}

impl Page for Versus {
    type Id = Id;

    fn title(&self) -> String {
        "Versus".into()
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let mut rows = Rows::new();
        rows.add(Id::Start, Row::action("Start").help("Both players get the same seed."));
        let (contest, help) = match context.settings.versus.for_score {
            true => ("Score", "Nothing is sent, and the higher score wins."),
            false => ("Garbage", "Clears send rows to the other player. The first to top out loses."),
        };
        rows.add(Id::Contest, Row::new("Contest", Value::Choice(contest.into())).help(help));
        rows.add(Id::Field(0, Field::Mode), self.0[0].mode_row());
        for (player, form) in self.0.iter().enumerate() {
            let game = form.choice.spec();
            rows.heading(Seat::VERSUS[player].label());
            rows.add(
                Id::Game(player),
                Row::new("Game", Value::Choice(game.name.clone())).help(&game.description),
            );
            if let Some(level) = form.level_row() {
                rows.add(Id::Field(player, Field::Level), level);
            }
            rows.add(Id::Handling(player), handling::row(&form.choice));
            form.add_options(&mut rows, |field| Id::Field(player, field));
        }
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        let for_score = context.settings.versus.for_score;
        match (id, change) {
            (Id::Start, Change::Activate) => {
                let choices = self.0.iter().map(|form| form.choice.clone()).collect();
                let plan = move |choices: &[Choice]| Choice::versus([&choices[0], &choices[1]], for_score);
                let opened = play::reload::open(choices, plan, context);
                return opened.unwrap_or_else(|error| play::start(Err(error), context));
            }
            (Id::Handling(player), Change::Activate) => {
                return handling::open(&self.0[player].choice, Seat::VERSUS[player], context);
            }
            (Id::Start | Id::Handling(_), _) => {}
            (Id::Contest, _) => context.settings.versus.for_score = change.switch(for_score),
            (Id::Game(player), Change::Activate) => {
                return Transition::push(games::open(Seat::VERSUS[player], context));
            }
            (Id::Game(player), _) => {
                let games: Vec<_> = context.catalog.games().cloned().collect();
                let place =
                    games.iter().position(|game| game.id() == self.0[player].choice.game.id()).unwrap_or(0);
                let (game, seat) = (games[change.cycle(place, games.len())].clone(), Seat::VERSUS[player]);
                Choice::of(game, seat, context).remember(seat, context);
                self.enter(context);
            }
            (Id::Field(player, field), _) => {
                self.0[player].change(field, change, context);
                // The two share a mode.
                self.enter(context);
            }
        }
        Transition::Stay
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        let mut items = Vec::new();
        for (seat, form) in Seat::VERSUS.into_iter().zip(&self.0) {
            items.push(Item::Text(seat.label().into(), Tone::Bright));
            let bindings =
                &Bindings::load(&context.settings, catalog::family(form.choice.game.rules()), seat);
            match form.rules() {
                Ok(rules) => items.extend(Reminder { seat, bindings, context }.items(rules, &[])),
                Err(error) => items.push(Item::Text(error.into(), Tone::Warning)),
            }
        }
        scene.body.push(Element::Card(Card::new("Controls", items)));
    }

    fn enter(&mut self, context: &mut Context) {
        *self = Self::load(context);
    }
}
