//! The first screen.

use crate::{
    Nav,
    context::Context,
    page::{Change, Page, Rows},
    scene::{Heading, Row, Scene},
    screen::{Event, Screen, Transition},
    screens::{controls, settings},
};

pub(crate) fn open() -> impl Screen {
    Title.screen()
}

struct Title;

enum Id {
    Controls,
    Settings,
    Quit,
}

impl Page for Title {
    type Id = Id;

    fn title(&self) -> String {
        "Stackwell".into()
    }

    fn rows(&self, _: &Context) -> Rows<Id> {
        let mut rows = Rows::new();
        rows.add(Id::Controls, Row::action("Controls"));
        rows.add(Id::Settings, Row::action("Settings").help("Sound, display and effects."));
        rows.add(Id::Quit, Row::action("Quit"));
        rows
    }

    fn change(&mut self, id: Id, change: Change, _: &mut Context) -> Transition {
        match (id, change) {
            (Id::Settings, Change::Activate) => Transition::push(settings::open()),
            (Id::Controls, Change::Activate) => Transition::push(controls::open(Vec::new())),
            (Id::Quit, Change::Activate) => Transition::Quit,
            _ => Transition::Stay,
        }
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, _: &Context) {
        scene.heading = Heading::Logo;
    }

    fn intercept(&mut self, event: Event, _: &mut Context) -> Option<Transition> {
        (event.nav() == Some(Nav::Back)).then_some(Transition::Stay)
    }
}
