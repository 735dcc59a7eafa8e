//! Setting up a match for two at one machine, or against the CPU.

use stackwell_bot::Strength;

use super::{
    form::{Field, Form},
    games, handling, play,
    reminder::Reminder,
};
use crate::{
    Opponent, catalog,
    choice::Choice,
    context::Context,
    input::bindings::{Bindings, Seat},
    page::{Change, Page, Rows},
    play::plan::Plan,
    scene::{Card, Element, Item, Row, Scene, Tone, Value},
    screen::{Screen, Transition},
};

pub(crate) fn open(context: &Context) -> impl Screen + use<> {
    Versus::load(context).screen()
}

struct Versus([Form; 2]);

enum Id {
    Start,
    Opponent,
    Contest,
    Game(usize),
    Handling(usize, Seat),
    Field(usize, Field),
}

impl Versus {
    fn load(context: &Context) -> Self {
        Self([0, 1].map(|player| {
            let Choice { game, settings, .. } = Choice::last(Seat::VERSUS[player], context);
            let hands = seat(player, context).unwrap_or(Seat::Second);
            Form::new(Seat::VERSUS[player], Choice::new(game, settings, hands, context))
        }))
    }
}

fn cpu(context: &Context) -> Option<Strength> {
    context.settings.versus.cpu.as_deref().and_then(Opponent::strength)
}

/// Whose controls and handling a side has. The CPU has none, and its opponent has the whole keyboard.
fn seat(player: usize, context: &Context) -> Option<Seat> {
    if cpu(context).is_some() { (player == 0).then_some(Seat::Solo) } else { Some(Seat::VERSUS[player]) }
}

fn label(player: usize, context: &Context) -> &'static str {
    if cpu(context).is_some() { ["You", "CPU"][player] } else { Seat::VERSUS[player].label() }
}

fn plan(choices: [&Choice; 2], for_score: bool, cpu: Option<Strength>) -> Result<Plan, String> {
    let plan = Choice::versus(choices, for_score)?;
    match cpu {
        Some(strength) => Opponent::Cpu(strength).join(plan),
        None => Ok(plan),
    }
}

fn opponent_row(cpu: Option<Strength>) -> Row {
    let help = match cpu {
        None => "Someone at this keyboard, or with a gamepad. Change this to play the CPU.",
        Some(Strength::Beginner) => "Slow and careless. It seldom attacks, and tops out.",
        Some(Strength::Casual) => "Unhurried, with a slip now and then.",
        Some(Strength::Skilled) => "Steady and tidy.",
        Some(Strength::Expert) => "Quick, and plans with every preview.",
        Some(Strength::Master) => "Faster than nearly anyone, and it makes no slips.",
        Some(other) => other.name(),
    };
    let name = cpu.map_or("A person".into(), |strength| format!("CPU: {}", strength.name()));
    Row::new("Opponent", Value::Choice(name)).help(help)
}

impl Page for Versus {
    type Id = Id;

    fn title(&self) -> String {
        "Versus".into()
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let mut rows = Rows::new();
        rows.add(Id::Start, Row::action("Start").help("Both players get the same seed."));
        rows.add(Id::Opponent, opponent_row(cpu(context)));
        let (contest, help) = match context.settings.versus.for_score {
            true => ("Score", "Nothing is sent, and the higher score wins."),
            false => ("Garbage", "Clears send rows to the other player. The first to top out loses."),
        };
        rows.add(Id::Contest, Row::new("Contest", Value::Choice(contest.into())).help(help));
        rows.add(Id::Field(0, Field::Mode), self.0[0].mode_row());
        for (player, form) in self.0.iter().enumerate() {
            let game = form.choice.spec();
            rows.heading(label(player, context));
            rows.add(
                Id::Game(player),
                Row::new("Game", Value::Choice(game.name.clone())).help(&game.description),
            );
            if let Some(level) = form.level_row() {
                rows.add(Id::Field(player, Field::Level), level);
            }
            if let Some(seat) = seat(player, context) {
                rows.add(Id::Handling(player, seat), handling::row(&form.choice));
            }
            form.add_options(&mut rows, |field| Id::Field(player, field));
        }
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        let for_score = context.settings.versus.for_score;
        match (id, change) {
            (Id::Start, Change::Activate) => {
                let choices = self.0.iter().map(|form| form.choice.clone()).collect();
                let cpu = cpu(context);
                let plan = move |choices: &[Choice]| plan([&choices[0], &choices[1]], for_score, cpu);
                let opened = play::reload::open(choices, plan, context);
                return context.or_notify(opened);
            }
            (Id::Handling(player, seat), Change::Activate) => {
                return handling::open(&self.0[player].choice, seat, context);
            }
            (Id::Start | Id::Handling(..), _) => {}
            (Id::Opponent, _) => {
                let place = cpu(context).map_or(0, |strength| strength as usize + 1);
                let chosen = change.cycle(place, Strength::ALL.len() + 1).checked_sub(1);
                context.settings.versus.cpu = chosen.map(|place| Strength::ALL[place].name().to_lowercase());
                self.enter(context);
            }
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
        for (player, form) in self.0.iter().enumerate() {
            let Some(seat) = seat(player, context) else { continue };
            items.push(Item::Text(label(player, context).into(), Tone::Bright));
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
