//! Online versus: the way into a room, the room between matches, and the match.

mod entrance;
mod lobby;
mod picture;
mod recording;
mod results;
mod room;
mod round;

use stackwell_net::MAX_NAME_CHARS;
use stackwell_records::Archive;

pub(crate) use self::entrance::open;
use self::room::RoomScreen;
use crate::services::{Catalog, Network, Visit};
use crate::ui::{Context, Transition};

/// Begins to enter a room. The error is for the player.
pub(crate) fn enter(
    visit: Visit,
    archive: &Archive,
    catalog: &Catalog,
    network: &Network,
    context: &mut Context,
) -> Result<Transition, String> {
    RoomScreen::new(visit, None, archive, catalog, network, context).map(Transition::push)
}

/// The player's name. One who has never given any gets a number, so that two such can be told apart.
fn name(archive: &Archive, context: &mut Context) -> String {
    if context.settings.online.get(Network::NAME).is_none_or(|name| name.trim().is_empty()) {
        let known: String = archive.last_name().chars().take(MAX_NAME_CHARS).collect();
        let name =
            if known.is_empty() { format!("Player {}", 10 + context.fresh_seed() % 90) } else { known };
        context.settings.online.insert(Network::NAME.into(), name);
    }
    context.settings.online[Network::NAME].trim().into()
}
