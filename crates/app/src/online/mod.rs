//! Online versus: the way into a room, the room between matches, and the match.

mod entrance;
mod entry;
mod leaving;
mod lobby;
mod picture;
mod recording;
mod results;
mod room;
mod round;
mod seats;
mod terms;
mod wells;

use stackwell_net::MAX_NAME_CHARS;
use stackwell_records::Archive;

pub(crate) use self::entrance::open;
use self::room::RoomScreen;
use crate::services::{Catalog, Network, Visit};
use crate::ui::{Context, Transition};

/// How the name of a player who has never given one begins.
const NAMELESS: &str = "Player ";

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
    let kept = context.settings.online.get(Network::NAME).map_or("", |name| name.trim()).to_owned();
    let on_scores: String = archive.last_name().chars().take(MAX_NAME_CHARS).collect();
    let name = match kept.is_empty() || is_made_up(&kept) {
        true if !on_scores.is_empty() => on_scores,
        true if kept.is_empty() => format!("{NAMELESS}{}", 10 + context.fresh_seed() % 90),
        _ => kept,
    };
    context.settings.online.insert(Network::NAME.into(), name.clone());
    name
}

/// Whether it is a name that [`name`] makes up.
fn is_made_up(name: &str) -> bool {
    name.strip_prefix(NAMELESS).and_then(|number| number.parse().ok()).is_some_and(|it: u8| it >= 10)
}
