//! The question that comes before leaving a room.

use stackwell_scene::{Card, Dialog, Item, Nav, Row};

use super::RoomScreen;
use crate::ui::{Change, Context, Cursor, Event, Rows, Transition};

pub(super) struct Leaving {
    /// What a link or a file is waiting to open.
    next: Option<Transition>,
    cursor: Cursor,
}

/// The answers, each named by whether it leaves.
fn rows() -> Rows<bool> {
    let mut rows = Rows::new();
    rows.add(false, Row::action("Stay"));
    rows.add(true, Row::action("Leave"));
    rows
}

impl RoomScreen {
    pub(super) fn ask_to_leave(&mut self, next: Option<Transition>, context: &Context) {
        self.let_go(context);
        self.leaving = Some(Leaving { next, cursor: Cursor::default() });
    }

    /// What leaving now would cost, in sentences.
    pub(super) fn stakes(&self) -> Vec<&'static str> {
        let room = self.room();
        let has_company = room.players().any(|(_, seated)| !seated.is_ours)
            || room.spectators() > usize::from(room.seat().is_none());
        let stakes = [
            self.attendance.is_playing().then_some("You give up the match, which goes on meanwhile."),
            (self.is_serving() && has_company)
                .then_some("This computer is the server, so the room closes for everyone."),
        ];
        stakes.into_iter().flatten().collect()
    }

    pub(super) fn question(&self) -> Option<Dialog> {
        let leaving = self.leaving.as_ref()?;
        let reason = leaving.next.is_some().then_some("To open that, you have to leave this room.");
        let is_last = self.room().players().all(|(_, seated)| seated.is_ours)
            && self.room().spectators() <= usize::from(self.room().seat().is_none());
        let end = is_last.then_some("Nobody else is here, so its link will stop working.");
        let items = reason.into_iter().chain(self.stakes()).chain(end).map(Item::text).collect();
        Some(Dialog { card: Card::new("Leave the room?", items), menu: leaving.cursor.menu(rows()).0 })
    }

    pub(super) fn answer_on_leaving(&mut self, event: Event, context: &Context) -> Transition {
        let Some(leaving) = &mut self.leaving else { return Transition::Stay };
        let leaves = match leaving.cursor.event(event, rows(), context) {
            Some((leaves, Change::Activate)) => leaves,
            _ if event.nav() == Some(Nav::Back) => false,
            _ => return Transition::Stay,
        };
        let next = self.leaving.take().and_then(|leaving| leaving.next).unwrap_or_default();
        if leaves { Transition::pop_then(next) } else { Transition::Stay }
    }
}
