//! What a room's screen shows.

use stackwell_net::{Connection, Fault};
use stackwell_scene::{Card, Dialog, Element, Heading, Item, Menu, Nav, Scene, Tone};

use super::{RoomScreen, lobby::Id, room::Showing, seats};
use crate::ui::{Context, gallery, games, page};

/// With more players than this, the card has room only for the one who is selected.
const MOST_DESCRIBED: usize = 4;

impl RoomScreen {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let (menu, selected) = self.cursor.menu(self.rows());
        let mut scene = Scene { hints: page::hints(&menu, context), ..Scene::default() };
        if *self.room().connection() == Connection::Reconnecting {
            scene.notices.push("The connection broke. Trying again...".into());
        }
        match (self.showing, self.attendance.live()) {
            (Showing::Match | Showing::Quitting | Showing::Results, Some((live, round))) => {
                self.draw_match(&mut scene, live, round, context);
                match self.showing {
                    Showing::Results => scene.dialog = Some(Dialog { card: self.results(round), menu }),
                    Showing::Quitting => {
                        scene.dialog =
                            Some(Dialog { card: Card::new("The match goes on", Vec::new()), menu });
                    }
                    _ => scene.hints = self.match_hints(round, context),
                }
            }
            _ if !self.is_inside() => {
                let waiting = Item::text(format!("Connecting to {}...", self.room().invitation().server));
                let items = [self.fault().unwrap_or(waiting)].into_iter().chain(self.advice()).collect();
                scene.heading = Heading::Title("Online".into());
                scene.dialog = Some(Dialog { card: Card::new("", items), menu });
            }
            _ => self.draw_page(&mut scene, menu, selected, context),
        }
        if let Some(question) = self.question() {
            scene.hints = vec![context.hint(Nav::Confirm, "Select"), context.hint(Nav::Back, "Stay")];
            scene.dialog = Some(question);
        }
        scene
    }

    fn draw_page(&self, scene: &mut Scene, menu: Menu, selected: Option<Id>, context: &Context) {
        let room = self.room();
        scene.body = vec![Element::Menu(menu)];
        scene.heading = Heading::Title(match self.showing {
            Showing::Games => "Choose game".into(),
            Showing::Modes => "Choose mode".into(),
            Showing::Options => "Options".into(),
            Showing::Terms => "Match".into(),
            Showing::Seat(seat) if let Some(seated) = room.player(seat) => self.label(seat, seated),
            _ => format!("Room {}", room.invitation().code),
        });
        let card = match (self.showing, selected) {
            (Showing::Modes, selected) => {
                let row = if let Some(Id::PickMode(row)) = selected { Some(row) } else { None };
                self.modes.iter().for_each(|list| list.describe(scene, row.clone(), context));
                return;
            }
            (_, Some(Id::Pick(game))) => gallery::card(&game, context),
            (Showing::Options, _) => return scene.body.push(self.entry.form.card(context)),
            (Showing::Terms, _) => {
                let host = room.host().map(|host| Item::pair("Host", host));
                Card::new("", host.into_iter().chain([Item::text(self.terms_in_full())]).collect())
            }
            (Showing::Seat(seat), _) | (_, Some(Id::Open(Showing::Seat(seat))))
                if let Some(seated) = room.player(seat) =>
            {
                let game = self.game_of(seated);
                let mut card = games::summary(seated.profile.name(), Ok(game.setup().rules()), context);
                card.items.insert(0, Item::text(self.particulars(seat, seated)));
                card
            }
            (_, Some(Id::CopyLink)) => self.invitation_card(),
            _ if room.players().all(|(_, seated)| seated.is_ours && seated.wins == 0) => self.empty_room(),
            _ => self.players_card(),
        };
        scene.body.push(Element::Card(card));
        scene.hints.extend(self.facts().map(page::remark));
    }

    pub(super) fn fault(&self) -> Option<Item> {
        let Connection::Closed(Some(fault)) = self.room().connection() else { return None };
        Some(Item::Text(fault.to_string(), Tone::Warning))
    }

    /// For a player who has named no server, and so has been looking for one on this computer.
    fn advice(&self) -> Option<Item> {
        let is_unreachable =
            matches!(self.room().connection(), Connection::Closed(Some(Fault::Unreachable { .. })));
        let applies = is_unreachable && self.room().invitation().server.is_this_computer() && self.can_host;
        let text = "That address is this computer. Go back and choose Host a game, set a Server, or enter your \
            friend's whole link.";
        applies.then(|| Item::text(text))
    }

    /// The ping and the number of spectators, for the bottom line.
    pub(super) fn facts(&self) -> impl Iterator<Item = String> {
        let ping = self.room().ping().map(|ping| format!("Ping {} ms", ping.as_millis()));
        let watchers = Some(self.room().spectators()).filter(|&count| count > 0);
        ping.into_iter().chain(watchers.map(|count| format!("{count} watching")))
    }

    fn empty_room(&self) -> Card {
        let mut card = self.invitation_card();
        if self.room().players().count() < 2 {
            card.title = "Waiting for a player".into();
        }
        if self.room().players().next().is_none() {
            card.items.insert(0, Item::Text("The players have gone.".into(), Tone::Warning));
        }
        card
    }

    /// How to ask someone in.
    fn invitation_card(&self) -> Card {
        let invitation = self.invitation();
        let mut items = vec![Item::figure("Code", invitation.code)];
        if self.is_serving() {
            items.push(Item::figure("Server", invitation.server.to_string().replace("ws://", "")));
        }
        let lead = match invitation.server.is_this_computer() {
            true => "This link works on this computer only:",
            false => "Send your friends this link:",
        };
        items.push(Item::Text(lead.into(), Tone::Quiet));
        items.push(Item::text(invitation.to_string()));
        Card::new("Invitation", items)
    }

    /// Who is ready, the tally, and what the players have brought. In a crowd, the CPUs are left out first.
    fn players_card(&self) -> Card {
        let room = self.room();
        let is_crowd = room.players().count() > MOST_DESCRIBED;
        let listed: Vec<_> =
            room.players().filter(|(_, it)| !is_crowd || it.cpu.is_none() || it.wins > 0).collect();
        let mut items = Vec::new();
        for &(seat, seated) in &listed {
            let note = match seated.wins {
                0 if seated.cpu.is_some() => String::new(),
                0 => seats::state(seated).into(),
                wins => format!("{wins} won"),
            };
            items.push(Item::pair(seated.profile.name(), note));
            if listed.len() <= MOST_DESCRIBED {
                items.push(Item::Text(self.particulars(seat, seated), Tone::Quiet));
            }
        }
        if listed.len() > MOST_DESCRIBED {
            items.push(Item::Text("Select a player to see their game and options.".into(), Tone::Quiet));
        }
        Card::new("Players", items)
    }
}
