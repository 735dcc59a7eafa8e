//! The first screen.

use stackwell_records::Unfinished;

use super::{controls, games, play, scores, settings, versus};
use crate::{
    Nav,
    choice::Choice,
    context::Context,
    input::bindings::Seat,
    page::{Change, Page, Rows},
    play::pace,
    scene::{Heading, Row, Scene},
    screen::{Event, Screen, Transition},
};

pub(crate) fn open() -> impl Screen {
    Title { unfinished: None }.screen()
}

struct Title {
    /// The latest game that can be resumed.
    unfinished: Option<Unfinished>,
}

/// A row is named by what it does.
type Id = fn(&mut Context) -> Transition;

/// The most games that wait to be resumed. Older ones are saved as they stand.
const MAX_UNFINISHED: usize = 3;

impl Page for Title {
    type Id = Id;

    fn title(&self) -> String {
        "Stackwell".into()
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let last = Choice::last(Seat::Solo, context);
        let mut rows = Rows::<Id>::new();
        if let Some(Unfinished { replay, .. }) = &self.unfinished {
            let played = pace::duration(replay.ticks().into(), replay.lineup().rate()).as_secs();
            let (minutes, seconds) = (played / 60, played % 60);
            let help = format!("{}, left after {minutes}:{seconds:02} of play.", replay.title());
            rows.add(resume, Row::action("Resume game").help(help));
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
            |_| Transition::push(crate::editor::open()),
            Row::action("Invent a game").help("Draw your own pieces, change any rule, and try it at once."),
        );
        rows.add(
            |context| Transition::push(controls::open(context)),
            Row::action("Controls").help("Keys and gamepad buttons."),
        );
        rows.add(
            |_| Transition::push(settings::open()),
            Row::action("Settings").help("Accessibility, sound and display."),
        );
        if context.page.is_none() {
            rows.add(|_| Transition::Quit, Row::action("Quit"));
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
    }

    fn intercept(&mut self, event: Event, _: &mut Context) -> Option<Transition> {
        (event.nav() == Some(Nav::Back)).then_some(Transition::Stay)
    }

    fn enter(&mut self, context: &mut Context) {
        context.catalog.refresh();
        for error in context.archive.set_aside_unreadable() {
            context.notify(format!("An unfinished game cannot be resumed: {error}."));
        }
        let (online, games): (Vec<_>, _) =
            context.archive.unfinished().into_iter().partition(|game| game.replay.about.online);
        for old in games.iter().skip(MAX_UNFINISHED).chain(&online) {
            // If this fails, the game stays where it is.
            let _ = context.archive.resume(old).and_then(|(recorder, journal)| journal.finish(&recorder));
        }
        self.unfinished = games.into_iter().next();
    }
}

fn resume(context: &mut Context) -> Transition {
    match context.archive.unfinished().first() {
        Some(game) => play::resume(game, context),
        None => play::start(Err("Another copy of Stackwell has taken up that game.".into()), context),
    }
}
