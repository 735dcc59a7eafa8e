//! What a room's screen shows.

use stackwell_engine::PlayerId;
use stackwell_net::{Connection, Fault, Room, Round, Stage};
use stackwell_picture::{Live, ending};
use stackwell_play::pace::BEAT;
use stackwell_scene::{Banner, Card, Dialog, Element, Heading, Hint, Item, Nav, Scene, Tone, Well};

use super::{RoomScreen, lobby::Id, room::Showing};
use crate::ui::{Context, Reminder, games, page};

impl RoomScreen {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let (menu, selected) = self.cursor.menu(self.rows());
        let mut scene = Scene { hints: page::hints(&menu, context), ..Scene::default() };
        if *self.room().connection() == Connection::Reconnecting {
            scene.notices.push("The connection broke. Trying again...".into());
        }
        match (self.showing, self.attendance.live()) {
            (Showing::Match | Showing::Quitting | Showing::Results, Some((live, round))) => {
                let others = round.players().filter(|&it| Some(it) != round.seat());
                scene.body = round
                    .seat()
                    .into_iter()
                    .chain(others)
                    .map(|seat| Element::Well(self.well(seat, live, round, context)))
                    .collect();
                scene.notices.extend(self.hold_up(round).filter(|_| scene.notices.is_empty()));
                let reminder = round.seat().and_then(|seat| Reminder::of(&live.runner, seat, context));
                scene.buttons = reminder.map_or(Vec::new(), |reminder| reminder.buttons());
                let card = match self.showing {
                    Showing::Results => self.results(round),
                    Showing::Quitting => Card::new("The match goes on", Vec::new()),
                    _ => return Scene { hints: self.match_hints(round, context), ..scene },
                };
                scene.dialog = Some(Dialog { card, menu });
            }
            (Showing::Closed, _) => {
                scene.heading = Heading::Title("Online".into());
                let items = self.fault().into_iter().chain(self.advice()).collect();
                scene.dialog = Some(Dialog { card: Card::new("", items), menu });
            }
            (Showing::Modes, _) => {
                scene.heading = Heading::Title("Choose mode".into());
                scene.body = vec![Element::Menu(menu)];
                let row = if let Some(Id::PickMode(row)) = selected { Some(row) } else { None };
                if let Some(list) = &self.modes {
                    list.describe(&mut scene, row, context);
                }
            }
            _ => {
                let card = match selected {
                    Some(Id::Pick(game)) => {
                        games::summary(&game.rules().spec().name, Ok(game.rules()), context)
                    }
                    _ => self.summary(),
                };
                scene.heading = Heading::Title(format!("Room {}", self.room().invitation().code));
                scene.body = vec![Element::Menu(menu), Element::Card(card)];
            }
        }
        scene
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
        let text = "That address is this computer. In Online, choose Host a game, name a Server, or enter your \
            friend's whole link.";
        applies.then(|| Item::text(text))
    }

    fn ping(&self) -> Option<String> {
        self.room().ping().map(|ping| format!("{} ms", ping.as_millis()))
    }

    /// The seats from left to right: our own first.
    pub(super) fn order(&self) -> impl Iterator<Item = PlayerId> {
        let own = self.room().seat();
        own.into_iter().chain(self.room().players().map(|it| it.0).filter(move |&seat| Some(seat) != own))
    }

    pub(super) fn wins(&self) -> String {
        self.order().map(|seat| self.room().wins(seat).to_string()).collect::<Vec<_>>().join(" - ")
    }

    /// Who is in the room, and how to ask someone in.
    fn summary(&self) -> Card {
        if *self.room().connection() == Connection::Connecting {
            return Card::new(
                "",
                vec![Item::text(format!("Connecting to {}...", self.room().invitation().server))],
            );
        }
        let players: Vec<_> = self.order().filter_map(|seat| self.room().player(seat)).collect();
        let has_free_seat = players.len() < 2;
        let mut items = Vec::new();
        if has_free_seat {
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
            if !self.is_for_score() && !has_free_seat {
                items.push(Item::Text(game(player.profile), Tone::Quiet));
            }
        }
        if let Some(host) = self.room().player(PlayerId::FIRST).filter(|_| self.is_for_score()) {
            items.push(Item::Text(
                format!("The same pieces, for score: {}", game(host.profile)),
                Tone::Bright,
            ));
        }
        items.extend((!has_free_seat).then(|| Item::pair("Wins", self.wins())));
        items.extend(self.ping().map(|ping| Item::pair("Ping", ping)));
        items.extend(self.watchers().map(|count| Item::pair("Watching", count)));
        Card::new(if has_free_seat { "Waiting for a player" } else { "Players" }, items)
    }

    fn watchers(&self) -> Option<usize> {
        Some(self.room().spectators()).filter(|&count| count > 0)
    }

    fn well(&self, seat: PlayerId, live: &Live<Room>, round: &Round, context: &Context) -> Well {
        let mut well = live.well(seat, &context.settings.display);
        well.title = format!("{}: {}", round.name(seat), round.title(seat));
        well.rival = round.seat().is_some_and(|own| own != seat);
        let word = |verdict| ending::word(Some(verdict), seat, &round.view(seat));
        well.field.banner = match round.stage() {
            Stage::Starting => Some(Banner::shown_for("Ready", BEAT)),
            _ => live.banner(seat, round.verdict().map_or("Stopped", word), context.now),
        };
        let reminder = Reminder::of(&live.runner, seat, context).filter(|_| self.showing != Showing::Results);
        well.right.extend(reminder.and_then(|reminder| reminder.card()));
        well
    }

    /// Who a match that stands still is waiting for.
    fn hold_up(&self, round: &Round) -> Option<String> {
        let Stage::Waiting(left) = round.stage() else { return None };
        let seconds = left.as_secs() + 1;
        let others = round.players().filter(|&player| round.seat().is_some_and(|own| own != player));
        let is_connected = |player| self.room().player(player).is_some_and(|it| it.connected);
        let Some(opponent) = others.min_by_key(|&player| is_connected(player)) else {
            return Some(format!("Waiting {seconds} s for the players."));
        };
        let why =
            if is_connected(opponent) { "whose game is hidden or asleep" } else { "whose connection broke" };
        Some(format!("Waiting {seconds} s for {}, {why}.", round.name(opponent)))
    }

    fn match_hints(&self, round: &Round, context: &Context) -> Vec<Hint> {
        let facts = [
            Some(format!("Wins {}", self.wins())),
            self.ping().map(|ping| format!("Ping {ping}")),
            self.watchers().map(|count| format!("{count} watching")),
        ];
        let facts = facts.into_iter().flatten().map(page::remark);
        let limits = context.limits().filter(|_| round.seat().is_some());
        facts.chain([context.hint(Nav::Back, "Menu")]).chain(limits).collect()
    }
}

/// What a player has brought, with anything that its title does not show.
pub(super) fn game(profile: &stackwell_net::Profile) -> String {
    let setup = profile.setup();
    let level = setup.start().level.filter(|&level| level != setup.rules().spec().progress.first_level);
    let level = level.map(|level| format!(", level {level}")).unwrap_or_default();
    format!("{}{level}{}", profile.title(), if setup.is_modified() { ", own handling" } else { "" })
}
