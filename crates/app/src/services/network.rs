//! The way to online rooms.

use std::{any::Any, rc::Rc};

use stackwell_net::{Dialer, Invitation, Pass, Role, Server, memory};
use stackwell_play::Cpu;
use stackwell_records::Settings;

use super::Launch;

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

impl Network {
    /// Keys of the settings' `online` table.
    pub(crate) const NAME: &str = "name";
    pub(crate) const SERVER: &str = "server";

    /// The server that a bare code is on: the player's, or else the platform's.
    pub(crate) fn server_of(&self, settings: &Settings) -> Result<Server, String> {
        match settings.online.get(Self::SERVER).map_or("", |text| text.trim()) {
            "" => Ok(self.server.clone()),
            typed => typed.parse::<Server>().map_err(|fault| fault.to_string()),
        }
    }

    /// A visit to the room of a code or link, as a player.
    pub(crate) fn guest_visit(&self, link: &str, settings: &Settings) -> Result<Visit, String> {
        let invitation = Invitation::parse(link, &self.server_of(settings)?).map_err(|it| it.to_string())?;
        Ok(Visit::new(invitation, Role::Guest))
    }
}

/// A relay that runs inside the game.
pub struct Hosted {
    /// The relay's address from this machine.
    pub local: Server,
    /// The relay's address from other machines.
    pub public: Server,
    /// Dropping this stops the relay.
    pub relay: Box<dyn Any>,
}

/// A room to enter from outside the menus. What is left out is as the player last had it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Visit {
    /// The room.
    pub invitation: Invitation,
    /// Whether to make the room, play in it or watch.
    pub role: Role,
    /// The player's name.
    pub name: Option<String>,
    /// The player's game. Its seed is not used.
    pub game: Option<Launch>,
    /// Whether the room's maker wants the same pieces for score.
    pub for_score: bool,
    /// How many wins take a series, if the room's maker wants one.
    pub first_to: Option<u8>,
    /// The CPUs that the player brings, each with the player's game.
    pub cpus: Vec<Cpu>,
    /// The seat to return to, in place of a new one.
    pub(crate) pass: Option<Pass>,
}

impl Visit {
    /// A visit with the player's usual name and game.
    pub fn new(invitation: Invitation, role: Role) -> Self {
        Self {
            invitation,
            role,
            name: None,
            game: None,
            for_score: false,
            first_to: None,
            cpus: Vec::new(),
            pass: None,
        }
    }

    /// A return to the seat that [`App::pass`](crate::App::pass) gave this for.
    pub fn again(pass: Pass) -> Self {
        let invitation = pass.invitation().clone();
        Self { pass: Some(pass), ..Self::new(invitation, Role::Guest) }
    }
}
