//! Setting up a match for two at one machine, or against the CPU.

use stackwell_bot::Strength;
use stackwell_play::{Bindings, Opponent, Seat, family, strength_name};
use stackwell_scene::{Card, Element, Item, Row, Scene, Tone, Value};

use crate::services::{Catalog, Choice, Selection};
use crate::ui::{
    Answer, Change, Context, Form, FormRow, Page, PieceSetField, Reminder, Route, Rows, Transition, modes,
    rows,
};

/// The seats of a match at one keyboard, which has room for two.
const SEATS: [Seat; 2] = Seat::VERSUS;

pub(crate) fn open(catalog: &Catalog, context: &Context) -> Transition {
    Versus { forms: forms(catalog, context), set: PieceSetField::default(), catalog: catalog.clone() }
        .open("Versus")
}

struct Versus {
    /// The game that each of [`SEATS`] is setting up.
    forms: Vec<Form>,
    set: PieceSetField,
    catalog: Catalog,
}

enum Id {
    Start,
    Opponent,
    Contest,
    Mode,
    Set,
    Game(usize),
    Handling(usize, Seat),
    Field(usize, FormRow),
}

/// Each side as it was last set up.
fn forms(catalog: &Catalog, context: &Context) -> Vec<Form> {
    let form = |(player, side)| {
        let choice = Choice::last(side, catalog, &context.settings);
        let mut form = Form::new(
            side,
            choice.renewed(seat(player, context).unwrap_or(side), catalog, &context.settings),
        );
        // The other side may have changed the mode.
        form.fit_level();
        form
    };
    SEATS.into_iter().enumerate().map(form).collect()
}

fn cpu(context: &Context) -> Option<Strength> {
    context.settings.versus.cpu.as_deref().and_then(Opponent::strength)
}

/// Whose controls and handling a side has. The CPU has none, and its opponent has the whole keyboard.
fn seat(player: usize, context: &Context) -> Option<Seat> {
    if cpu(context).is_some() { (player == 0).then_some(Seat::Solo) } else { Some(SEATS[player]) }
}

fn label(player: usize, context: &Context) -> &'static str {
    if cpu(context).is_some() { if player == 0 { "You" } else { "CPU" } } else { SEATS[player].label() }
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

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        rows.action(Id::Start, "Start", "Both players get the same seed.");
        rows.add(Id::Opponent, opponent_row(cpu(context)));
        let (contest, help) = match context.settings.versus.for_score {
            true => ("Score", "Nothing is sent, and the higher score wins."),
            false => ("Garbage", "Clears send rows to the other player. The first to top out loses."),
        };
        rows.add(Id::Contest, Row::new("Contest", Value::Choice(contest.into())).help(help));
        self.forms[0].add_mode(rows, Id::Mode, |field| Id::Field(0, field));
        if let Some(row) = self.set.row(&self.forms.iter().collect::<Vec<_>>()) {
            rows.add(Id::Set, row);
        }
        for (player, form) in self.forms.iter().enumerate() {
            let game = form.choice.spec();
            rows.heading(label(player, context));
            rows.add(
                Id::Game(player),
                Row::new("Game", Value::Choice(game.name.clone())).help(&game.description),
            );
            if let Some(level) = form.level_row() {
                rows.add(Id::Field(player, FormRow::Level), level);
            }
            if let Some(seat) = seat(player, context) {
                rows.add(Id::Handling(player, seat), rows::handling(&form.choice));
            }
            form.add_options(rows, |field| Id::Field(player, field));
        }
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        let (for_score, cpu) = (context.settings.versus.for_score, cpu(context));
        let players: Vec<_> = self.forms.iter().map(|form| &form.choice).collect();
        match (id, change) {
            (Id::Start, Change::Activate) => {
                let set = self.set.set(&self.forms.iter().collect::<Vec<_>>())?;
                let choices = self.forms.iter().map(|form| form.choice.with_set(set)).collect();
                let opponent = cpu.map(Opponent::Cpu);
                return Ok(Route::Play(Selection { choices, seed: None, for_score, opponent }).into());
            }
            (Id::Handling(player, seat), Change::Activate) => {
                return Ok(Route::Handling(self.forms[player].choice.clone(), seat).into());
            }
            (Id::Game(player), Change::Activate) => return Ok(Route::ChangeGame(SEATS[player]).into()),
            (Id::Mode, Change::Activate) => return Ok(modes::open(&players, &self.catalog, context)),
            (Id::Mode, Change::Step(_)) => {
                let mode = modes::stepped(&players, change, &self.catalog);
                self.forms[0].set_mode(mode, &mut context.settings);
            }
            (Id::Start | Id::Handling(..) | Id::Mode, _) => {}
            (Id::Set, _) => self.set.change(change, context),
            (Id::Opponent, _) => {
                let place = cpu.map_or(0, |strength| strength as usize + 1);
                let chosen = change.cycle(place, Strength::ALL.len() + 1).checked_sub(1);
                context.settings.versus.cpu = chosen.map(|place| strength_name(Strength::ALL[place]));
            }
            (Id::Contest, _) => context.settings.versus.for_score = change.switch(for_score),
            (Id::Game(player), _) => {
                let game =
                    self.catalog.stepped(&self.forms[player].choice.game, |at, all| change.cycle(at, all));
                Choice::of(game, SEATS[player], &self.catalog, &context.settings)
                    .remember(SEATS[player], &mut context.settings);
            }
            (Id::Field(player, field), _) => self.forms[player].change(field, change, &mut context.settings),
        }
        // The sides share a mode, and the opponent decides whose handling is used.
        self.enter(context);
        Ok(Transition::Stay)
    }

    fn answered(&mut self, answer: Answer, context: &mut Context) {
        if let Answer::Mode(mode) = answer {
            self.forms[0].set_mode(mode, &mut context.settings);
        }
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        let mut items = Vec::new();
        for (player, form) in self.forms.iter().enumerate() {
            let Some(seat) = seat(player, context) else { continue };
            items.push(Item::Text(label(player, context).into(), Tone::Bright));
            let bindings = &Bindings::load(&context.settings, family(form.choice.game.rules()), seat);
            match form.rules() {
                Ok(rules) => {
                    items.extend(Reminder { bindings, rules, context }.hints(&[]).into_iter().map(Item::Keys))
                }
                Err(error) => items.push(Item::Text(error.into(), Tone::Warning)),
            }
        }
        scene.body.push(Element::Card(Card::new("Controls", items)));
    }

    fn enter(&mut self, context: &mut Context) {
        self.forms = forms(&self.catalog, context);
    }
}
