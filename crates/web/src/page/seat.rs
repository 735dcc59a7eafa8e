//! The player's seat in a room, kept over a reload.
//!
//! It is in `sessionStorage`, which is one tab's own, and outlasts a crash or a phone's discarding of the tab.

use stackwell_app::{App, Visit};
use stackwell_net::Pass;
use web_sys::Storage;

use super::dom;

const ITEM: &str = "stackwell-seat";

/// The pass that is in the storage.
pub(super) struct KeptSeat(Option<Pass>);

fn storage() -> Option<Storage> {
    dom::window().session_storage().ok().flatten()
}

impl KeptSeat {
    /// Returns to the room that this tab was in, if it was in one.
    pub(super) fn take_up(app: &mut App) -> Self {
        let pass = storage().and_then(|storage| storage.get_item(ITEM).ok()??.parse::<Pass>().ok());
        if let Some(Err(error)) = pass.clone().map(|pass| app.visit(Visit::again(pass))) {
            app.notify(error);
        }
        Self(pass)
    }

    /// Stores the app's pass, if it has changed. An app that has been unloaded has none, but will want it back.
    pub(super) fn follow(&mut self, app: &App) {
        let pass = app.pass();
        if app.is_finished() || pass == self.0 {
            return;
        }
        // Without the storage the room still works, until a reload.
        let _ = storage().map(|storage| match &pass {
            Some(pass) => storage.set_item(ITEM, &pass.to_string()),
            None => storage.remove_item(ITEM),
        });
        self.0 = pass;
    }
}
