//! Setting up a game for one.

use stackwell_records::Picked;

use super::{
    form::{Field, Form},
    games, handling, option_rows, panels, pieces, play,
    seed::SeedField,
};
use crate::{
    choice::Choice,
    context::Context,
    input::bindings::Seat,
    library::{rules, share},
    page::{Change, Page, Rows},
    scene::{Element, Row, Scene, Value},
    screen::{Screen, Transition},
};

pub(crate) fn open(choice: Choice, seed: Option<u32>) -> impl Screen {
    Solo { form: Form::new(Seat::Solo, choice), typed: String::new(), seed: SeedField::new(seed) }.screen()
}

/// Room for the longest row of codes, and more.
const LONGEST_CODES: usize = 60;

struct Solo {
    form: Form,
    /// The codes that are being typed.
    typed: String,
    seed: SeedField,
}

impl Solo {
    /// Switches on the rows that the typed codes stand for, or says what is wrong with them.
    fn enter_codes(&mut self, context: &mut Context) {
        match option_rows::of_codes(&self.form.choice, &self.typed) {
            Ok(rows) => {
                self.typed.clear();
                for (id, label, on) in rows {
                    if !on {
                        self.form.change(Field::Option(id), Change::Activate, context);
                    }
                    context.notify(format!("{label} is on."));
                }
            }
            Err(error) => context.notify(error),
        }
    }
}

enum Id {
    Start,
    Field(Field),
    Seed,
    Handling,
    Panels,
    Pieces,
    Codes,
    Share,
    Keep,
}

impl Page for Solo {
    type Id = Id;

    fn title(&self) -> String {
        self.form.choice.spec().name.clone()
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let form = &self.form;
        let mut rows = Rows::new();
        rows.add(Id::Start, Row::action("Start").help(&form.choice.spec().description));
        let game = &form.choice.game;
        if !game.paths().is_empty() && !context.catalog.shelf.is_in_folder(game.id()) {
            rows.add(Id::Keep, rules::keep_row());
        }
        rows.add(Id::Field(Field::Mode), form.mode_row());
        if let Some(level) = form.level_row() {
            rows.add(Id::Field(Field::Level), level);
        }
        let option = |id| Id::Field(Field::Option(id));
        option_rows::add_some(&mut rows, &form.choice, false, option);
        rows.add(Id::Field(Field::Song), form.song_row());
        rows.add(Id::Handling, handling::row(&form.choice));
        rows.add(Id::Panels, panels::row(context));
        rows.add(Id::Pieces, Row::action("Pieces and kicks").help("How each piece lies, turns and kicks."));
        rows.add(Id::Seed, self.seed.row());
        option_rows::add_some(&mut rows, &form.choice, true, option);
        if option_rows::has_codes(&form.choice) {
            let help = "Type codes, parted by spaces, and press Enter to switch their rows on.";
            rows.add(Id::Codes, Row::new("Type a code", Value::Text(self.typed.clone())).help(help));
        }
        rows.add(Id::Share, share::row());
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        match id {
            Id::Start if change == Change::Activate => {
                return play::reload::start(self.form.choice.clone(), self.seed.seed, context);
            }
            Id::Seed => self.seed.change(change, context),
            Id::Handling if change == Change::Activate => {
                return handling::open(&self.form.choice, Seat::Solo, context);
            }
            Id::Panels if change == Change::Activate => return Transition::push(panels::open()),
            Id::Pieces if change == Change::Activate => {
                let rules = self.form.rules().unwrap_or(self.form.choice.game.rules());
                return Transition::push(pieces::open(rules.clone()));
            }
            Id::Share if change == Change::Activate => {
                let choice = &self.form.choice;
                let (level, seed) = (choice.settings.level, self.seed.seed);
                return share::game(
                    &choice.game,
                    Picked { choices: choice.in_force(), level, seed },
                    context,
                );
            }
            Id::Keep if change == Change::Activate => {
                self.form.choice.remember(Seat::Solo, context);
                match rules::keep(self.form.choice.game.id(), context) {
                    Ok(()) => self.form = Form::new(Seat::Solo, Choice::last(Seat::Solo, context)),
                    Err(error) => context.notify(error),
                }
            }
            Id::Codes => match change {
                Change::Type(letter) if self.typed.len() < LONGEST_CODES => {
                    self.typed.push(letter.to_ascii_uppercase())
                }
                Change::Erase => drop(self.typed.pop()),
                Change::Activate => self.enter_codes(context),
                _ => {}
            },
            Id::Start | Id::Handling | Id::Panels | Id::Pieces | Id::Share | Id::Keep => {}
            Id::Field(field) => self.form.change(field, change, context),
        }
        Transition::Stay
    }

    /// The handling may have been changed.
    fn enter(&mut self, context: &mut Context) {
        let Choice { game, settings, .. } = self.form.choice.clone();
        self.form = Form::new(Seat::Solo, Choice::new(game, settings, Seat::Solo, context));
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        scene.body.push(Element::Card(games::summary(&self.form.choice.title(), self.form.rules(), context)));
    }
}
