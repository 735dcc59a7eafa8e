//! Choosing what is shown beside the well.

use stackwell_picture::meters::METERS;

use super::Id;
use crate::ui::{Change, Context, Page, Rows, Transition};

pub(crate) fn open() -> Transition {
    Panels.open("Panels")
}

struct Panels;

impl Page for Panels {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        let settings = &mut context.settings.clone();
        let help = "Hide them for a harder game. The Hide next key switches this in play.";
        Id::Switch(|all| &mut all.display.next).add(rows, "Next pieces", help, settings);
        rows.heading("In every game");
        for meter in &METERS {
            Id::Panel(meter.switch).add(rows, meter.label, meter.help, settings);
        }
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        Ok(super::apply(id, change, context))
    }
}
