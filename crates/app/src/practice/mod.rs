//! Practice: any game for one, with undo, rewind, slow motion and positions of the player's own making.

mod board;
mod clears;
mod cursor_hint;
mod drill;
mod fumen;
mod game;
mod hint;
mod menu;
mod positions;
mod preview;
mod queue;

use stackwell_play::{Plan, Seat};
use stackwell_records::{Archive, Journal, Position, Recorder};
use stackwell_scene::{Row, Scene, Value};

use self::{
    drill::{Drill, Then},
    game::Game,
};
use crate::services::{Catalog, Choice};
use crate::ui::{Answer, Change, Context, Form, FormRow, Page, Route, Rows, SeedField, Transition};

pub(crate) fn open(archive: &Archive, catalog: &Catalog, context: &Context) -> Transition {
    let (archive, form) = (archive.clone(), last_form(catalog, context));
    Practice { archive, catalog: catalog.clone(), form, seed: SeedField::default() }.open("Practice")
}

/// Practice in `choice`, from a fumen's first page if there is one. The error is for the player.
pub(crate) fn launch(
    choice: &Choice,
    seed: Option<u32>,
    fumen: Option<&str>,
    archive: &Archive,
    context: &mut Context,
) -> Result<Transition, String> {
    let mut drill = Drill::of(choice, seed)?;
    if let Some(text) = fumen {
        drill = drill.with_page(&fumen::pages(text)?[0])?;
    }
    Ok(Game::open(drill, archive, context))
}

/// Practice that goes on from where a game for one stands, as does each retry.
pub(crate) fn take_over(recorder: Recorder, archive: &Archive, context: &mut Context) -> Transition {
    let plan = Plan::like(&recorder);
    Game::open(Drill::new(Plan { opening: Some(Box::new(recorder)), ..plan }), archive, context)
}

/// Goes on with practice, or with a painted board, that the program's end cut off.
pub(crate) fn resume(
    recorder: &Recorder,
    journal: Journal,
    archive: &Archive,
    context: &mut Context,
) -> Transition {
    let (mut plan, recorder) = (Plan::like(recorder), &mut recorder.clone());
    if !recorder.about().draft {
        plan.renew_handling(recorder, &context.settings).into_iter().for_each(|word| context.notify(word));
    }
    let drill = Drill::new(plan);
    if recorder.about().draft {
        return board::open(drill, Then::Play, Some(journal), archive);
    }
    let live = context.resume(drill.plan(), recorder);
    Game::resume(drill, live, Some(journal), archive)
}

/// Practice from a position.
pub(crate) fn drill(position: &Position, archive: &Archive, context: &mut Context) -> Transition {
    Game::open(Drill::saved(position), archive, context)
}

fn last_form(catalog: &Catalog, context: &Context) -> Form {
    Form::new(Seat::Solo, Choice::last(Seat::Solo, catalog, &context.settings))
}

struct Practice {
    archive: Archive,
    catalog: Catalog,
    form: Form,
    seed: SeedField,
}

enum Id {
    Start,
    Edit,
    Fumen,
    Positions,
    Trainer,
    Puzzles,
    Game,
    Seed,
    Mode,
    Field(FormRow),
}

impl Page for Practice {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        let help = "With undo, rewind and slow motion. Scores are kept apart.";
        rows.start(Id::Start, help);
        rows.action(Id::Edit, "Edit a board", "Draw a stack, and choose the pieces to come.");
        rows.add(Id::Fumen, fumen::paste_row());
        rows.action(Id::Positions, "Saved positions", "Drill a position that you have saved.");
        rows.action(
            Id::Trainer,
            "Perfect clears",
            "Finish one after another, with a coach who knows if you still can.",
        );
        rows.action(
            Id::Puzzles,
            "Endless puzzles",
            "Empty the well with the pieces given. Each level is a little harder.",
        );
        rows.heading("Rules");
        let spec = self.form.choice.spec();
        rows.add(Id::Game, Row::new("Game", Value::Action(spec.name.clone())).help(&spec.description));
        self.form.add_mode(rows, Id::Mode, Id::Field);
        if let Some(level) = self.form.level_row() {
            rows.add(Id::Field(FormRow::Level), level);
        }
        rows.add(Id::Seed, self.seed.row());
        self.form.add_options(rows, Id::Field);
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        let drill = || Drill::of(&self.form.choice, self.seed.seed);
        match id {
            Id::Seed => self.seed.change(change, context),
            Id::Mode => return Ok(self.form.change_mode(change, &self.catalog, context)),
            Id::Field(field) => self.form.change(field, change, &mut context.settings),
            _ if change != Change::Activate => {}
            Id::Game => return Ok(Route::ChangeGame(Seat::Solo).into()),
            Id::Positions => return Ok(positions::list(&self.archive)),
            Id::Trainer | Id::Puzzles => {
                let choice = &self.form.choice;
                let subject = if matches!(id, Id::Trainer) {
                    clears::TRAINER
                } else {
                    clears::puzzles(choice, &self.archive)
                };
                return clears::open(subject, choice, self.seed.seed, &self.archive, context);
            }
            Id::Start => return Ok(Game::open(drill()?, &self.archive, context)),
            Id::Edit => return Ok(board::open(drill()?, Then::Play, None, &self.archive)),
            Id::Fumen => return fumen::paste(drill()?, Then::Play, &self.archive),
        }
        Ok(Transition::Stay)
    }

    fn answered(&mut self, answer: Answer, context: &mut Context) {
        if let Answer::Mode(mode) = answer {
            self.form.set_mode(mode, &mut context.settings);
        }
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        scene.body.push(self.form.card(context));
    }

    fn enter(&mut self, context: &mut Context) {
        self.form = last_form(&self.catalog, context);
    }
}
