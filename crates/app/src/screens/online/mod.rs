//! Online versus: the way into a room, the room between matches, and the match.

mod bout;
mod entrance;
mod hosting;
mod lobby;
mod picture;
mod recording;
mod results;
mod room;

use std::{any::Any, rc::Rc};

use stackwell_net::{Dialer, Invitation, MAX_NAME_CHARS, Role, Server, memory};

pub(crate) use entrance::open;
pub(crate) use room::RoomScreen;

use crate::{Launch, context::Context};

/// What the app needs of the machine to play online. The default reaches nothing.
#[derive(Clone)]
#[non_exhaustive]
pub struct Network {
    /// Opens sockets.
    pub dialer: Rc<dyn Dialer>,
    /// The server of a player who has named none.
    pub server: Server,
    /// Starts a relay for the local network, where that is possible. The error is for the player.
    pub host: Option<Rc<dyn Fn() -> Result<Hosted, String>>>,
}

impl Default for Network {
    fn default() -> Self {
        Self { dialer: Rc::new(memory::Network::default().line()), server: Server::default(), host: None }
    }
}

/// A relay that runs inside the game.
pub struct Hosted {
    /// Its address from this machine.
    pub local: Server,
    /// Its address from others.
    pub public: Server,
    /// Dropping this stops it.
    pub relay: Box<dyn Any>,
}

/// A room to enter from outside the menus. What is left out is as the player last had it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Visit {
    /// The room.
    pub invitation: Invitation,
    /// Whether to make it, play in it or watch.
    pub role: Role,
    /// The player's name.
    pub name: Option<String>,
    /// The player's game. Its seed is not used.
    pub game: Option<Launch>,
    /// Whether the room's maker wants the same pieces for score.
    pub for_score: Option<bool>,
}

impl Visit {
    /// A visit with the player's usual name and game.
    pub fn new(invitation: Invitation, role: Role) -> Self {
        Self { invitation, role, name: None, game: None, for_score: None }
    }
}

/// Keys of the settings' `online` table.
const NAME: &str = "name";
const SERVER: &str = "server";

fn setting<'a>(key: &str, context: &'a Context) -> &'a str {
    context.settings.online.get(key).map_or("", |text| text.trim())
}

/// The server that a bare code is on.
pub(crate) fn server(context: &Context) -> Result<Server, String> {
    match setting(SERVER, context) {
        "" => Ok(context.network.server.clone()),
        typed => typed.parse::<Server>().map_err(|fault| fault.to_string()),
    }
}

/// The player's name. One who has never given any gets a number, so that two such can be told apart.
fn name(context: &mut Context) -> String {
    if setting(NAME, context).is_empty() {
        let known: String = context.archive.last_name().chars().take(MAX_NAME_CHARS).collect();
        let name =
            if known.is_empty() { format!("Player {}", 10 + context.fresh_seed() % 90) } else { known };
        context.settings.online.insert(NAME.into(), name);
    }
    setting(NAME, context).into()
}
