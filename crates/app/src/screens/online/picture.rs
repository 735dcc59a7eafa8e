//! What a room's screen shows.

use stackwell_net::{Connection, Fault, Round, Stage};

use super::{
    RoomScreen,
    bout::{Bout, beats, home_seat},
    lobby::Id,
    room::Showing,
};
use crate::{
    Nav,
    context::Context,
    input::bindings::Seat,
    page, picture,
    play::pace::BEAT,
    scene::{Banner, Card, Dialog, Element, Heading, Hint, Item, Scene, Tone, Well},
    screens::{games, reminder::Reminder},
};

impl RoomScreen {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let (menu, selected) = self.cursor.menu(self.rows(context));
        let mut scene = Scene { hints: page::hints(&menu, context), ..Scene::default() };
        if *self.room.connection() == Connection::Reconnecting {
            scene.notices.push("The connection broke. Trying again...".into());
        }
        match (self.showing, self.bout.as_ref().zip(self.room.round())) {
            (Showing::Match | Showing::Quitting | Showing::Results, Some((bout, round))) => {
                scene.body =
                    order(round).map(|seat| Element::Well(self.well(seat, bout, round, context))).into();
                scene.notices.extend(self.hold_up(round).filter(|_| scene.notices.is_empty()));
                let reminder = Reminder { seat: Seat::Solo, bindings: &bout.bindings, context };
                scene
                    .buttons
                    .extend(round.seat().iter().flat_map(|&it| reminder.buttons(round.view(it).rules())));
                let card = match self.showing {
                    Showing::Results => self.results(bout, round),
                    Showing::Quitting => Card::new("The match goes on", Vec::new()),
                    _ => return Scene { hints: self.match_hints(round, context), ..scene },
                };
                scene.dialog = Some(Dialog { card, menu });
            }
            (Showing::Closed, _) => {
                scene.heading = Heading::Title("Online".into());
                let items = self.fault().into_iter().chain(self.advice(context)).collect();
                scene.dialog = Some(Dialog { card: Card::new("", items), menu });
            }
            _ => {
                let card = match selected {
                    Some(Id::Pick(game)) => {
                        games::summary(&game.rules().spec().name, Ok(game.rules()), context)
                    }
                    _ => self.summary(),
                };
                scene.heading = Heading::Title(format!("Room {}", self.room.invitation().code));
                scene.body = vec![Element::Menu(menu), Element::Card(card)];
            }
        }
        scene
    }

    pub(super) fn fault(&self) -> Option<Item> {
        let Connection::Closed(Some(fault)) = self.room.connection() else { return None };
        Some(Item::Text(fault.to_string(), Tone::Warning))
    }

    /// For a player who has named no server, and so has been looking for one on this computer.
    fn advice(&self, context: &Context) -> Option<Item> {
        let is_unreachable =
            matches!(self.room.connection(), Connection::Closed(Some(Fault::Unreachable { .. })));
        let applies = is_unreachable
            && self.room.invitation().server.is_this_computer()
            && context.network.host.is_some();
        let text = "That address is this computer. In Online, choose Host a game, name a Server, or enter your \
            friend's whole link.";
        applies.then(|| Item::text(text))
    }

    fn ping(&self) -> Option<String> {
        self.room.ping().map(|ping| format!("{} ms", ping.as_millis()))
    }

    pub(super) fn tally(&self) -> String {
        let (tally, home) = (self.room.tally(), self.room.seat().unwrap_or(0));
        format!("{} - {}", tally[home], tally[1 - home])
    }

    /// Who is in the room, and how to ask someone in.
    fn summary(&self) -> Card {
        if *self.room.connection() == Connection::Connecting {
            return Card::new(
                "",
                vec![Item::text(format!("Connecting to {}...", self.room.invitation().server))],
            );
        }
        let home = self.room.seat().unwrap_or(0);
        let players: Vec<_> =
            [home, 1 - home].into_iter().filter_map(|seat| self.room.player(seat)).collect();
        let mut items = Vec::new();
        if players.len() < 2 {
            items.push(Item::figure("Code", self.invitation().code));
            if self.is_hosting() {
                items.push(Item::figure("Server", self.invitation().server.to_string().replace("ws://", "")));
            }
            let lead = match self.invitation().server.is_this_computer() {
                true => "This link works on this computer only:",
                false => "Send a friend this link:",
            };
            items.push(Item::Text(lead.into(), Tone::Quiet));
            items.push(Item::text(self.invitation().to_string()));
        }
        for player in &players {
            let state = match (player.connected, player.ready) {
                (false, _) => "Cut off",
                (_, true) => "Ready",
                _ => "Not ready",
            };
            items.push(Item::pair(player.profile.name(), state));
            if !self.is_for_score() && players.len() == 2 {
                items.push(Item::Text(game(player.profile), Tone::Quiet));
            }
        }
        if let Some(host) = self.room.player(0).filter(|_| self.is_for_score()) {
            items.push(Item::Text(
                format!("The same pieces, for score: {}", game(host.profile)),
                Tone::Bright,
            ));
        }
        items.extend((players.len() == 2).then(|| Item::pair("Wins", self.tally())));
        items.extend(self.ping().map(|ping| Item::pair("Ping", ping)));
        items.extend(self.watchers().map(|count| Item::pair("Watching", count)));
        Card::new(if players.len() < 2 { "Waiting for a player" } else { "Players" }, items)
    }

    fn watchers(&self) -> Option<usize> {
        Some(self.room.spectators()).filter(|&count| count > 0)
    }

    fn well(&self, seat: usize, bout: &Bout, round: &Round, context: &Context) -> Well {
        let view = round.view(seat);
        let mut well = picture::well(&view, &bout.animations[seat], &context.settings.display);
        well.title = format!("{}: {}", round.names()[seat], round.title(seat));
        well.rival = round.seat() == Some(1 - seat);
        let banner = Banner::shown_for;
        well.field.banner = match (round.stage(), bout.end) {
            (Stage::Starting, _) => Some(banner("Ready", BEAT)),
            (Stage::Countdown(left), _) => Some(banner(&beats(left).to_string(), BEAT * beats(left) - left)),
            (Stage::Over(conclusion), Some((at, _))) if self.showing == Showing::Match => {
                let word = |verdict| picture::ending::word(Some(verdict), seat, view.ending());
                let text = conclusion.verdict().map_or("Stopped", word);
                Some(banner(text, context.now.saturating_sub(at)))
            }
            _ => None,
        };
        if self.showing == Showing::Results {
            well.field.sparks.clear();
            well.field.callouts.clear();
        } else if round.seat() == Some(seat) {
            well.right
                .extend(Reminder { seat: Seat::Solo, bindings: &bout.bindings, context }.card(view.rules()));
        }
        well
    }

    /// Who a match that stands still is waiting for.
    fn hold_up(&self, round: &Round) -> Option<String> {
        let Stage::Waiting(left) = round.stage() else { return None };
        let seconds = left.as_secs() + 1;
        let Some(opponent) = round.seat().map(|seat| 1 - seat) else {
            return Some(format!("Waiting {seconds} s for the players."));
        };
        let why = match self.room.player(opponent).is_some_and(|player| player.connected) {
            true => "whose game is hidden or asleep",
            false => "whose connection broke",
        };
        Some(format!("Waiting {seconds} s for {}, {why}.", round.names()[opponent]))
    }

    fn match_hints(&self, round: &Round, context: &Context) -> Vec<Hint> {
        let facts = [
            Some(format!("Wins {}", self.tally())),
            self.ping().map(|ping| format!("Ping {ping}")),
            self.watchers().map(|count| format!("{count} watching")),
        ];
        let facts = facts.into_iter().flatten().map(|label| Hint { keys: Vec::new(), label, nav: None });
        let limits = context.limits().filter(|_| round.seat().is_some());
        facts.chain([context.hint(Nav::Back, "Menu")]).chain(limits).collect()
    }
}

/// The seats from left to right.
pub(super) fn order(round: &Round) -> [usize; 2] {
    [home_seat(round), 1 - home_seat(round)]
}

/// What a player has brought, with anything that its title does not show.
pub(super) fn game(profile: &stackwell_net::Profile) -> String {
    let setup = profile.setup();
    let level = setup.start().level.filter(|&level| level != setup.rules().spec().progress.first_level);
    let level = level.map(|level| format!(", level {level}")).unwrap_or_default();
    format!("{}{level}{}", profile.title(), if setup.is_modified() { ", own handling" } else { "" })
}
