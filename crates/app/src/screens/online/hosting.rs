//! Asking before this computer becomes a server.

use stackwell_net::{Invitation, Role};

use super::{RoomScreen, Visit};
use crate::{
    context::Context,
    page::{Change, Page, Rows},
    scene::{Card, Dialog, Item, Row, Scene},
    screen::{Screen, Transition},
};

pub(super) fn ask() -> impl Screen {
    Question.screen()
}

struct Question;

fn host(context: &mut Context) -> Result<RoomScreen, String> {
    let hosted = context.network.host.as_ref().ok_or("This game cannot be a server.")?()?;
    let invitation = Invitation::fresh(hosted.local.clone()).map_err(|fault| fault.to_string())?;
    RoomScreen::new(Visit::new(invitation, Role::Host), Some(hosted), context)
}

impl Page for Question {
    /// Whether the answer is yes.
    type Id = bool;

    fn title(&self) -> String {
        "Host a game".into()
    }

    fn rows(&self, _: &Context) -> Rows<bool> {
        let mut rows = Rows::new();
        rows.add(true, Row::action("Start the server"));
        rows.add(false, Row::action("Cancel"));
        rows
    }

    fn change(&mut self, yes: bool, change: Change, context: &mut Context) -> Transition {
        if change != Change::Activate {
            return Transition::Stay;
        }
        match yes.then(|| host(context)) {
            Some(Ok(room)) => Transition::replace(room),
            Some(Err(error)) => {
                context.notify(error);
                Transition::Stay
            }
            None => Transition::Pop,
        }
    }

    fn decorate(&self, scene: &mut Scene, _: Option<bool>, _: &Context) {
        let text = "This opens a port on this computer to your network, until you leave the room. Only those \
            who have the room's code can enter it. Your firewall may ask you too.";
        scene.dialog = scene
            .menu()
            .cloned()
            .map(|menu| Dialog { card: Card::new("Let others connect?", vec![Item::text(text)]), menu });
        scene.body.clear();
    }
}
