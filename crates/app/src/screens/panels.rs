//! Choosing what is shown beside the well.

use super::settings::{self, Id};
use crate::{
    context::Context,
    page::{Change, Page, Rows},
    picture::meters::METERS,
    scene::{Row, Value},
    screen::{Screen, Transition},
};

pub(super) fn open() -> impl Screen {
    Panels.screen()
}

/// The row that leads here.
pub(super) fn row(context: &Context) -> Row {
    let mut chosen = context.settings.display.panels;
    let on = METERS.iter().filter(|meter| *(meter.switch)(&mut chosen)).count();
    Row::new("Panels", Value::Action(format!("{on} of {} on", METERS.len())))
        .help("More to read beside the well, in every game: pace, drought, tapping rate and others.")
}

struct Panels;

impl Page for Panels {
    type Id = Id;

    fn title(&self) -> String {
        "Panels".into()
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let mut rows = Rows::new();
        let help = "Hide them for a harder game. The Hide next key switches this in play.";
        Id::Switch(|all| &mut all.display.next).add(&mut rows, "Next pieces", help, context);
        rows.heading("In every game");
        for meter in &METERS {
            Id::Panel(meter.switch).add(&mut rows, meter.label, meter.help, context);
        }
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        settings::apply(id, change, context)
    }
}
