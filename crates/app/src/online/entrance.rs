//! Making, joining or watching a room.

use stackwell_net::{Invitation, MAX_NAME_CHARS, Role};
use stackwell_records::Archive;
use stackwell_scene::{Row, Value};

use super::RoomScreen;
use crate::services::{Catalog, Hosted, Network, Visit};
use crate::ui::{Change, Context, Page, Question, Rows, TextField, Transition};

const MAX_ADDRESS_CHARS: usize = 300;
/// A whole message may be pasted, with the link somewhere in it.
const MAX_PASTED_CHARS: usize = 4000;

pub(crate) fn open(archive: &Archive, catalog: &Catalog, network: &Network, context: &Context) -> Transition {
    let (archive, catalog, network) = (archive.clone(), catalog.clone(), network.clone());
    let must_host = lacks_server(&network, context);
    let page = Entrance { archive, catalog, network, typed: TextField::offering("", MAX_PASTED_CHARS) };
    page.open_on("Online", |id| must_host && matches!(id, Id::Host), context)
}

/// Whether no other computer is set as the server, where this one could be it.
fn lacks_server(network: &Network, context: &Context) -> bool {
    network.host.is_some() && network.server_of(&context.settings).is_ok_and(|it| it.is_this_computer())
}

#[derive(Clone)]
struct Entrance {
    archive: Archive,
    catalog: Catalog,
    network: Network,
    /// The code or link.
    typed: TextField,
}

enum Id {
    Make,
    Host,
    Code,
    Enter(Role),
    Setting(&'static str),
}

impl Entrance {
    /// Enters a room: on `hosted` if this computer is the server. The error is for the player.
    fn go_in(&self, role: Role, hosted: Option<Hosted>, context: &mut Context) -> Result<Transition, String> {
        let server = hosted
            .as_ref()
            .map_or_else(|| self.network.server_of(&context.settings), |it| Ok(it.local.clone()))?;
        let invitation = if role == Role::Host {
            Invitation::fresh(server)
        } else {
            Invitation::parse(&self.typed.text, &server)
        };
        let visit = Visit::new(invitation.map_err(|fault| fault.to_string())?, role);
        RoomScreen::new(visit, hosted, &self.archive, &self.catalog, &self.network, context)
            .map(Transition::push)
    }

    /// Asks before this computer becomes a server.
    fn ask_to_host(self) -> Transition {
        let text = "This opens a port on this computer to your network, until you leave the room. Only those \
            who have the room's code can enter it. Your firewall may ask you too.";
        let host = move |context: &mut Context| {
            let hosted = self.network.host.as_ref().ok_or("This game cannot be a server.")?()?;
            self.go_in(Role::Host, Some(hosted), context)
        };
        Question::new("Let others connect?", &[text])
            .answer("Start the server", host)
            .refusal("Cancel")
            .open()
    }
}

impl Page for Entrance {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        let setting = |key| Value::Text(context.settings.online.get(key).cloned().unwrap_or_default());
        let place = match self.network.server_of(&context.settings) {
            _ if lacks_server(&self.network, context) => {
                "First set a Server below, or choose Host a game.".into()
            }
            Ok(server) => format!("The room is on {server}."),
            Err(error) => error,
        };
        rows.action(
            Id::Make,
            "Make a room",
            format!("Get a code and a link to send to up to seven friends. {place}"),
        );
        if self.network.host.is_some() {
            let help = "Play friends on the same network, with this computer as the server.";
            rows.action(Id::Host, "Host a game", help);
        }
        rows.heading("A friend's room");
        let help = "Type or paste what your friend sent. Enter joins.";
        rows.add(Id::Code, self.typed.row("Code or link").help(help));
        rows.action(Id::Enter(Role::Guest), "Join", "Play in that room.");
        rows.action(Id::Enter(Role::Spectator), "Watch", "Watch, even a match that has begun.");
        rows.heading("You");
        let help = "What the others see you as.";
        rows.add(Id::Setting(Network::NAME), Row::new("Name", setting(Network::NAME)).help(help));
        let help = format!(
            "The address of the Stackwell server that holds your rooms. Left empty, it is {}.",
            self.network.server
        );
        rows.add(Id::Setting(Network::SERVER), Row::new("Server", setting(Network::SERVER)).help(help));
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        match (id, change) {
            (Id::Make, Change::Activate) => return self.go_in(Role::Host, None, context),
            (Id::Host, Change::Activate) => return Ok(self.clone().ask_to_host()),
            (Id::Code, Change::Activate) => return self.go_in(Role::Guest, None, context),
            (Id::Enter(role), Change::Activate) => return self.go_in(role, None, context),
            (Id::Code, _) => self.typed.change(change),
            (Id::Setting(key), _) => {
                let most = if key == Network::NAME { MAX_NAME_CHARS } else { MAX_ADDRESS_CHARS };
                let text = context.settings.online.entry(key.into()).or_default();
                if matches!(change, Change::Type { .. }) && super::is_made_up(text) {
                    text.clear();
                }
                change.edit(text, most);
            }
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn enter(&mut self, context: &mut Context) {
        // The next link would otherwise be pasted after the last.
        self.typed.is_offered = true;
        super::name(&self.archive, context);
    }
}
