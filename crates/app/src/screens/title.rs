//! The first screen.

use stackwell_records::Unfinished;

use super::{controls, games, play, scores, settings, versus};
use crate::{
    Nav,
    choice::Choice,
    context::Context,
    input::bindings::Seat,
    library::{open, unfinished},
    page::{Change, Page, Rows},
    prompt::Question,
    scene::{Heading, Row, Scene},
    screen::{Event, Screen, Transition},
};

pub(crate) fn open() -> impl Screen {
    Title { unfinished: Vec::new() }.screen()
}

struct Title {
    /// The games that can be resumed, newest first.
    unfinished: Vec<Unfinished>,
}

/// A row is named by what it does.
type Id = fn(&mut Context) -> Transition;

impl Page for Title {
    type Id = Id;

    fn title(&self) -> String {
        "Stackwell".into()
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let last = Choice::last(Seat::Solo, context);
        let mut rows = Rows::<Id>::new();
        if let Some(game) = self.unfinished.first() {
            rows.add(resume, Row::action("Resume game").help(unfinished::description(game)));
        }
        if self.unfinished.len() > 1 {
            let help = format!("All {} games that wait to be resumed.", self.unfinished.len());
            rows.add(|_| Transition::push(unfinished::list()), Row::action("Saved games").help(help));
        }
        rows.add(
            |context| play::reload::start(Choice::last(Seat::Solo, context), None, context),
            Row::action("Play").help(format!("{}. {}", last.title(), last.spec().description)),
        );
        rows.add(
            |context| Transition::push(games::open(Seat::Solo, context)),
            Row::action("Choose game").help("The rules, the mode, the level and the options."),
        );
        rows.add(
            |context| Transition::push(super::practice::lessons::open(context)),
            Row::action("Lessons").help("Learn by playing: first steps, kicks, T-spins and more."),
        );
        rows.add(
            |context| Transition::push(super::practice::open(context)),
            Row::action("Practice").help("Undo, rewind, slow motion, your own boards and fumens."),
        );
        rows.add(
            |context| Transition::push(versus::open(context)),
            Row::action("Versus")
                .help("Against the CPU or a friend at this machine, each with their own rules."),
        );
        rows.add(
            |_| Transition::push(super::online::open()),
            Row::action("Online").help("Play a friend by code or link, or watch their match."),
        );
        rows.add(
            |_| Transition::push(scores::open()),
            Row::action("Scores").help("Your leaderboards and your progress. Each score opens its replay."),
        );
        rows.add(
            |context| Transition::push(crate::viewer::list::open(context)),
            Row::action("Replays").help("Watch any of your games again, or take one over."),
        );
        rows.add(
            |context| Transition::push(open::screen(context)),
            Row::action("Open").help("A link or a file: a replay, a position, rules or a backup."),
        );
        rows.add(
            |_| Transition::push(crate::editor::open()),
            Row::action("Invent a game").help("Draw your own pieces, change any rule, and try it at once."),
        );
        rows.add(
            |context| Transition::push(controls::open(context)),
            Row::action("Controls").help("Keys and gamepad buttons."),
        );
        rows.add(
            |_| Transition::push(settings::open()),
            Row::action("Settings").help("Accessibility, sound, display, your files and backups."),
        );
        if context.page.is_none() {
            rows.add(quit, Row::action("Quit"));
        }
        rows
    }

    fn change(&mut self, open: Id, change: Change, context: &mut Context) -> Transition {
        if change == Change::Activate { open(context) } else { Transition::Stay }
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        scene.heading = Heading::Logo;
        scene.hints.retain(|hint| hint.nav != Some(Nav::Back));
        scene.hints.extend(context.limits());
        let warning = |unsaved| format!("Not saved yet: {unsaved}. Make room, and it will be.");
        scene.notices.extend(context.archive.unsaved().map(warning));
    }

    fn intercept(&mut self, event: Event, _: &mut Context) -> Option<Transition> {
        (event.nav() == Some(Nav::Back)).then_some(Transition::Stay)
    }

    fn enter(&mut self, context: &mut Context) {
        context.catalog.refresh();
        self.store_changed(context);
    }

    fn store_changed(&mut self, context: &mut Context) {
        self.unfinished = unfinished::all(context);
    }
}

fn resume(context: &mut Context) -> Transition {
    match unfinished::all(context).first() {
        Some(game) => unfinished::resume(game, context),
        None => context.or_notify(Err("Another copy of Stackwell has taken up that game.")),
    }
}

fn quit(context: &mut Context) -> Transition {
    context.archive.retry();
    let Some(unsaved) = context.archive.unsaved() else { return Transition::Quit };
    Question::new("Quit and lose it?", &[&format!("Not saved yet: {unsaved}."), "Make room, and it will be."])
        .refusal("Stay")
        .answer("Quit", |_| Ok(Transition::Quit))
        .ask()
}
