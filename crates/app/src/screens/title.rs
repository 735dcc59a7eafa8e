//! The first screen.

use super::{controls, games, play, settings, versus};
use crate::{
    Nav,
    choice::Choice,
    context::Context,
    input::bindings::Seat,
    page::{Change, Page, Rows},
    scene::{Heading, Row, Scene},
    screen::{Event, Screen, Transition},
};

pub(crate) fn open() -> impl Screen {
    Title.screen()
}

struct Title;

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
        rows.add(
            |context| play::start(Choice::last(Seat::Solo, context).plan(), context),
            Row::action("Play").help(format!("{}. {}", last.title(), last.spec().description)),
        );
        rows.add(
            |context| Transition::push(games::open(Seat::Solo, context)),
            Row::action("Choose game").help("The rules, the mode, the level and the options."),
        );
        rows.add(
            |context| Transition::push(versus::open(context)),
            Row::action("Versus")
                .help("Two players, on one keyboard or with gamepads, each with their own rules."),
        );
        rows.add(
            |context| Transition::push(controls::open(context)),
            Row::action("Controls").help("Keys and gamepad buttons."),
        );
        rows.add(|_| Transition::push(settings::open()), Row::action("Settings").help("Sound and display."));
        rows.add(|_| Transition::Quit, Row::action("Quit"));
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
}
