//! Making, joining or watching a room.

use stackwell_net::{Invitation, MAX_NAME_CHARS, Role};

use super::{NAME, RoomScreen, SERVER, Visit, hosting};
use crate::{
    context::Context,
    page::{Change, Page, Rows},
    scene::{Row, Value},
    screen::{Screen, Transition},
};

const MAX_ADDRESS_CHARS: usize = 300;

pub(crate) fn open() -> impl Screen {
    Entrance { typed: String::new() }.screen()
}

struct Entrance {
    /// The code or link.
    typed: String,
}

enum Id {
    Make,
    Host,
    Code,
    Enter(Role),
    Setting(&'static str),
}

impl Entrance {
    fn go_in(&self, role: Role, context: &mut Context) -> Transition {
        let invitation = super::server(context).and_then(|server| {
            match role {
                Role::Host => Invitation::fresh(server),
                _ => Invitation::parse(&self.typed, &server),
            }
            .map_err(|fault| fault.to_string())
        });
        match invitation.and_then(|invitation| RoomScreen::new(Visit::new(invitation, role), None, context)) {
            Ok(room) => Transition::push(room),
            Err(error) => {
                context.notify(error);
                Transition::Stay
            }
        }
    }
}

fn edit(text: &mut String, change: Change, most: usize) {
    match change {
        Change::Type(character) if text.chars().count() < most => text.push(character),
        Change::Erase => drop(text.pop()),
        _ => {}
    }
}

impl Page for Entrance {
    type Id = Id;

    fn title(&self) -> String {
        "Online".into()
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let setting = |key| Value::Text(context.settings.online.get(key).cloned().unwrap_or_default());
        let place = match super::server(context) {
            Ok(server) if server.is_this_computer() && context.network.host.is_some() => {
                "It needs a Server below, or the command \"stackwell serve\" running on this computer.".into()
            }
            Ok(server) => format!("The room is on {server}."),
            Err(error) => error,
        };
        let mut rows = Rows::new();
        rows.add(
            Id::Make,
            Row::action("Make a room").help(format!("Get a code and a link to send to a friend. {place}")),
        );
        if context.network.host.is_some() {
            let help = "Play a friend on the same network, with this computer as the server.";
            rows.add(Id::Host, Row::action("Host a game").help(help));
        }
        rows.heading("A friend's room");
        let help = "Type or paste what your friend sent. Enter joins.";
        rows.add(Id::Code, Row::new("Code or link", Value::Text(self.typed.clone())).help(help));
        rows.add(Id::Enter(Role::Guest), Row::action("Join").help("Play in that room."));
        rows.add(
            Id::Enter(Role::Spectator),
            Row::action("Watch").help("Watch, even a match that has begun."),
        );
        rows.heading("You");
        rows.add(Id::Setting(NAME), Row::new("Name", setting(NAME)).help("What the others see you as."));
        let help = format!("Where \"stackwell serve\" runs. Left empty, it is {}.", context.network.server);
        rows.add(Id::Setting(SERVER), Row::new("Server", setting(SERVER)).help(help));
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        match (id, change) {
            (Id::Make, Change::Activate) => return self.go_in(Role::Host, context),
            (Id::Host, Change::Activate) => return Transition::push(hosting::ask()),
            (Id::Code, Change::Activate) => return self.go_in(Role::Guest, context),
            (Id::Enter(role), Change::Activate) => return self.go_in(role, context),
            (Id::Code, _) => edit(&mut self.typed, change, MAX_ADDRESS_CHARS),
            (Id::Setting(key), _) => {
                let most = if key == NAME { MAX_NAME_CHARS } else { MAX_ADDRESS_CHARS };
                edit(context.settings.online.entry(key.into()).or_default(), change, most);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn enter(&mut self, context: &mut Context) {
        super::name(context);
    }
}
