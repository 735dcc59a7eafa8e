//! The menu over a paused game.

use stackwell_engine::PlayerId;
use stackwell_play::{Plan, Seat, family};
use stackwell_scene::{Card, Dialog, Item, Nav, Row, Tone};

use super::Reply;
use crate::ui::{Change, Context, Cursor, Event, Route, Rows, Transition};

fn rows(plan: &Plan) -> Rows<Reply> {
    let mut rows = Rows::new();
    rows.add(Reply::Resume, Row::action("Resume"));
    rows.add(Reply::Restart, Row::action("Restart"));
    let (player, seat) = plan.seats().next().unwrap_or((PlayerId::FIRST, Seat::Solo));
    let rules = plan.start.setup(player).rules();
    let controls = Route::ControlsInPlay(family(rules).into(), seat);
    rows.add(Reply::Go(controls.into()), Row::action("Controls"));
    for (player, seat) in plan.seats() {
        let label = if seat == Seat::Solo { "Handling".into() } else { format!("{} handling", seat.label()) };
        let note = if plan.start.setup(player).is_modified() { " (modified)" } else { "" };
        rows.add(Reply::Handling(player, seat), Row::action(format!("{label}{note}")));
    }
    rows.add(Reply::Go(Route::SettingsInPlay(rules.clone(), seat).into()), Row::action("Settings"));
    rows.add(Reply::Go(Transition::Pop), Row::action("Save for later"));
    rows.add(Reply::Leave, Row::action(if super::is_endless(plan) { "Finish" } else { "Leave game" }));
    rows
}

pub(super) fn dialog(cursor: Cursor, plan: &Plan, warning: Option<&str>) -> Dialog {
    let warning = warning.map(|text| Item::Text(text.into(), Tone::Warning));
    let items = warning.into_iter().chain(plan.caveat.as_deref().map(Item::text)).collect();
    Dialog { card: Card::new("Paused", items), menu: cursor.menu(rows(plan)).0 }
}

pub(super) fn event(cursor: &mut Cursor, event: Event, plan: &Plan, context: &Context) -> Option<Reply> {
    if event.nav() == Some(Nav::Back) {
        return Some(Reply::Resume);
    }
    let (reply, change) = cursor.event(event, rows(plan), context)?;
    (change == Change::Activate).then_some(reply)
}
