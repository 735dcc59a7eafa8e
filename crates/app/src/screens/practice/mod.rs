//! Practice: any game for one, with undo, rewind, slow motion and positions of the player's own making.

mod board;
mod drill;
mod fumen;
mod game;
pub(crate) mod lessons;
mod menu;
mod positions;
mod preview;
mod standstill;

use stackwell_records::{Journal, Recorder};

use self::drill::{Drill, Then};
use super::{
    form::{Field, Form},
    games,
};
use crate::{
    choice::Choice,
    context::Context,
    input::bindings::Seat,
    page::{Change, Page, Rows},
    scene::{Element, Row, Scene, Value},
    screen::{Screen, Transition},
    screens::seed::SeedField,
};

pub(crate) fn open(context: &Context) -> impl Screen + use<> {
    Practice { form: last_form(context), seed: SeedField::default() }.screen()
}

/// Practice in `choice`, from a fumen's first page if there is one. The error is for the player.
pub(crate) fn launch(
    choice: &Choice,
    seed: Option<u32>,
    fumen: Option<&str>,
    context: &mut Context,
) -> Result<Transition, String> {
    let mut drill = Drill::of(choice, seed)?;
    if let Some(text) = fumen {
        drill = drill.with_page(&fumen::pages(text)?[0])?;
    }
    Ok(Transition::push(game::Game::new(drill, context)))
}

/// Practice that goes on from where a game for one stands, as does each retry.
pub(crate) fn take_over(recorder: Recorder, context: &mut Context) -> Transition {
    Transition::push(game::Game::new(Drill::going_on(recorder), context))
}

/// Goes on with practice, or with a painted board, that the program's end cut off.
pub(crate) fn resume(recorder: Recorder, journal: Journal, context: &mut Context) -> Transition {
    let drill = Drill::like(&recorder);
    match recorder.about().draft {
        true => Transition::push(board::open(drill, Then::Play, Some(journal))),
        false => Transition::push(game::Game::resumed(drill, recorder, journal, context)),
    }
}

/// Practice from a position.
pub(crate) fn drill(position: &stackwell_records::Position, context: &mut Context) -> Transition {
    Then::Play.take(Drill::saved(position), context)
}

fn last_form(context: &Context) -> Form {
    Form::new(Seat::Solo, Choice::last(Seat::Solo, context))
}

struct Practice {
    form: Form,
    seed: SeedField,
}

enum Id {
    Start,
    Edit,
    Fumen,
    Positions,
    Game,
    Seed,
    Field(Field),
}

impl Page for Practice {
    type Id = Id;

    fn title(&self) -> String {
        "Practice".into()
    }

    fn rows(&self, _: &Context) -> Rows<Id> {
        let mut rows = Rows::new();
        let help = "With undo, rewind and slow motion. Scores are kept apart.";
        rows.add(Id::Start, Row::action("Start").help(help));
        rows.add(Id::Edit, Row::action("Edit a board").help("Draw a stack, and choose the pieces to come."));
        rows.add(Id::Fumen, fumen::paste_row());
        rows.add(Id::Positions, Row::action("Saved positions").help("Drill a position that you have saved."));
        rows.heading("Rules");
        let spec = self.form.choice.spec();
        rows.add(Id::Game, Row::new("Game", Value::Action(spec.name.clone())).help(&spec.description));
        rows.add(Id::Field(Field::Mode), self.form.mode_row());
        if let Some(level) = self.form.level_row() {
            rows.add(Id::Field(Field::Level), level);
        }
        rows.add(Id::Seed, self.seed.row());
        self.form.add_options(&mut rows, Id::Field);
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        let open: fn(Drill, &mut Context) -> Transition = match id {
            Id::Seed => {
                self.seed.change(change, context);
                return Transition::Stay;
            }
            Id::Field(field) => {
                self.form.change(field, change, context);
                return Transition::Stay;
            }
            _ if change != Change::Activate => return Transition::Stay,
            Id::Game => return Transition::push(games::pick(context)),
            Id::Positions => return Transition::push(positions::list()),
            Id::Start => |drill, context| Transition::push(game::Game::new(drill, context)),
            Id::Edit => |drill, _| Transition::push(board::open(drill, Then::Play, None)),
            Id::Fumen => |drill, _| Transition::push(fumen::paste(drill, Then::Play)),
        };
        match Drill::of(&self.form.choice, self.seed.seed) {
            Ok(drill) => open(drill, context),
            Err(error) => {
                context.notify(error);
                Transition::Stay
            }
        }
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        scene.body.push(Element::Card(games::summary(&self.form.choice.title(), self.form.rules(), context)));
    }

    fn enter(&mut self, context: &mut Context) {
        self.form = last_form(context);
    }
}
