//! The menu over a paused game.

use super::{controls, play::Reply, settings};
use crate::{
    Nav,
    context::Context,
    page::{Change, Cursor, Rows},
    scene::{Card, Dialog, Item, Row, Tone},
    screen::{Event, Transition},
};

/// A row is named by what it does.
type Id = fn(&Context) -> Reply;

fn rows() -> Rows<Id> {
    let mut rows = Rows::<Id>::new();
    rows.add(|_| Reply::Resume, Row::action("Resume"));
    rows.add(|_| Reply::Restart, Row::action("Restart"));
    rows.add(|context| Reply::Go(Transition::push(controls::open(context))), Row::action("Controls"));
    rows.add(|_| Reply::Go(Transition::push(settings::open())), Row::action("Settings"));
    rows.add(|_| Reply::Go(Transition::Pop), Row::action("Save for later"));
    rows.add(|_| Reply::Leave, Row::action("Leave game"));
    rows
}

pub(super) fn dialog(cursor: Cursor, warning: Option<&str>) -> Dialog {
    let warning = warning.map(|text| Item::Text(text.into(), Tone::Warning));
    Dialog { card: Card::new("Paused", warning.into_iter().collect()), menu: cursor.menu(rows()).0 }
}

pub(super) fn event(cursor: &mut Cursor, event: Event, context: &Context) -> Option<Reply> {
    if event.nav() == Some(Nav::Back) {
        return Some(Reply::Resume);
    }
    let (reply, change) = cursor.event(event, rows(), context)?;
    (change == Change::Activate).then(|| reply(context))
}
