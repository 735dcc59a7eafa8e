//! The screen of a room. It is one screen whatever it shows, and stays on top, since only the top screen runs.

use std::time::Duration;

use stackwell_engine::PlayerId;
use stackwell_net::{Connection, Invitation, Pass, Role, Room};
use stackwell_play::{Action, Phase};
use stackwell_records::Archive;
use stackwell_scene::{Nav, Scene};
use stackwell_sound::Effect;

use super::{entry::Entry, leaving::Leaving, lobby::Id, round::Attendance, terms::Dealing};
use crate::services::{Catalog, Hosted, Network, Visit};
use crate::ui::{
    Change, Context, Cursor, Event, Gallery, Route, Screen, Transition, modes::ModeList, reminder,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Showing {
    Lobby,
    /// The list of games.
    Games,
    /// The mode, level and options of the player's game.
    Options,
    /// The list of modes.
    Modes,
    /// What the match is won by, and how it is dealt.
    Terms,
    /// One player's team and handicap, and a CPU's skill and game.
    Seat(PlayerId),
    Match,
    /// The match goes on behind a menu.
    Quitting,
    Results,
    /// Why we are out of the room.
    Closed,
}

pub(super) struct RoomScreen {
    pub(super) attendance: Attendance,
    /// Declared after the room, which must say goodbye before its relay stops.
    hosted: Option<Hosted>,
    pub(super) catalog: Catalog,
    /// Whether this computer could be the server itself.
    pub(super) can_host: bool,
    pub(super) entry: Entry,
    pub(super) dealing: Dealing,
    /// The list of modes, as it was last opened.
    pub(super) modes: Option<ModeList>,
    /// The gallery of games, likewise.
    pub(super) gallery: Option<Gallery>,
    pub(super) showing: Showing,
    pub(super) cursor: Cursor,
    /// The question that is over all of it, if the player seems to want to leave.
    pub(super) leaving: Option<Leaving>,
    /// Whose well has been asked for, by a player who is out or a spectator.
    pub(super) watched: Option<PlayerId>,
    /// The players' names, as last seen.
    seated: Vec<String>,
    /// When the room was opened, which is when it wants its first advance.
    opened: Duration,
}

impl RoomScreen {
    /// Begins to enter a room. The error is for the player.
    pub(super) fn new(
        visit: Visit,
        hosted: Option<Hosted>,
        archive: &Archive,
        catalog: &Catalog,
        network: &Network,
        context: &mut Context,
    ) -> Result<Self, String> {
        let name = visit.name.unwrap_or_else(|| super::name(archive, context));
        let mut entry = Entry::new(&name, visit.game, catalog, &mut context.settings);
        if visit.role == Role::Host {
            entry.suit(visit.for_score);
        }
        let (dialer, profile, entropy) =
            (network.dialer.clone(), entry.profile()?, context.fresh_seed().into());
        let is_back = visit.pass.is_some();
        let room = match visit.pass {
            Some(pass) => Room::come_back(dialer, pass, profile, entropy),
            None => Room::open(dialer, visit.invitation, visit.role, profile, entropy),
        };
        let mut room = room.map_err(|fault| fault.to_string())?;
        if visit.role == Role::Host {
            let mut settings = room.settings().clone();
            settings.for_score = visit.for_score;
            settings.first_to = visit.first_to;
            room.set_settings(settings);
        }
        let mut screen = Self {
            attendance: Attendance::new(room, is_back, archive),
            hosted,
            catalog: catalog.clone(),
            can_host: network.host.is_some(),
            entry,
            dealing: Dealing::default(),
            modes: None,
            gallery: None,
            showing: Showing::Lobby,
            cursor: Cursor::default(),
            leaving: None,
            watched: None,
            seated: Vec::new(),
            opened: context.now,
        };
        screen.add_cpus(&visit.cpus)?;
        Ok(screen)
    }

    pub(super) fn room(&self) -> &Room {
        self.attendance.room()
    }

    pub(super) fn is_closed(&self) -> bool {
        matches!(self.room().connection(), Connection::Closed(_))
    }

    /// Whether we have got in, and are not yet out for good.
    pub(super) fn is_inside(&self) -> bool {
        matches!(self.room().connection(), Connection::Open | Connection::Reconnecting)
    }

    /// What to send to a friend.
    pub(super) fn invitation(&self) -> Invitation {
        let own = self.room().invitation();
        let server = self.hosted.as_ref().map_or(&own.server, |hosted| &hosted.public);
        Invitation { server: server.clone(), code: own.code }
    }

    /// Whether this computer is the server.
    pub(super) fn is_serving(&self) -> bool {
        self.hosted.is_some()
    }

    /// Shows something else, with the row that leads back from it selected.
    pub(super) fn show(&mut self, showing: Showing) {
        let before = std::mem::replace(&mut self.showing, showing);
        if before != showing {
            self.cursor = Cursor::on(&self.rows(), |id| matches!(id, &Id::Open(to) if to == before));
        }
    }

    /// Tells the room the player's name and game as they now are.
    pub(super) fn offer(&mut self, context: &mut Context) {
        match self.entry.profile() {
            Ok(profile) => self.attendance.room_mut().set_profile(profile),
            Err(error) => context.notify(error),
        }
    }

    /// Lets go of every control, since a menu is about to get the releases.
    pub(super) fn let_go(&mut self, context: &Context) {
        if let Some(runner) = self.attendance.runner_mut() {
            context
                .devices
                .held()
                .iter()
                .for_each(|&control| runner.edge((control, false), &context.devices));
        }
    }

    fn event_in_match(&mut self, event: Event, context: &mut Context) {
        let is_playing = self.attendance.is_playing();
        let Some(runner) = self.attendance.runner_mut() else { return };
        if runner.is_over() {
            if event.skips() {
                runner.enter(Phase::Done, context.now);
                self.show(Showing::Results);
            }
        } else if event.is_escape()
            || event.action(runner) == Some(Action::Pause)
            || runner.people().next().is_none() && event.nav() == Some(Nav::Back)
        {
            self.let_go(context);
            self.show(Showing::Quitting);
        } else if is_playing {
            reminder::play(runner, event, context);
        } else if let Some(nav @ (Nav::Left | Nav::Right)) = event.nav() {
            self.watch_another(if nav == Nav::Left { -1 } else { 1 });
        }
    }

    /// Announces the players who have come or gone, and keeps a seat's page on the same player.
    fn follow_seats(&mut self, context: &mut Context) {
        if !self.is_inside() {
            return;
        }
        let names = self.seated_names();
        let before = std::mem::replace(&mut self.seated, names);
        if before.len() == self.seated.len() {
            return;
        }
        if before.is_empty() && self.showing == Showing::Lobby && self.entry.is_nameless() {
            self.cursor = Cursor::on(&self.rows(), |id| matches!(id, Id::Name));
        }
        if let Showing::Seat(seat) = self.showing {
            match self.seated.iter().position(|name| before.get(seat.index()) == Some(name)) {
                Some(place) => self.showing = Showing::Seat(PlayerId::new(place)),
                None => self.show(Showing::Lobby),
            }
        }
        if before.len() < self.seated.len() {
            context.audio.play(Effect::MenuAccept);
        } else if !matches!(self.showing, Showing::Match | Showing::Quitting | Showing::Results) {
            let gone: Vec<_> = before.iter().filter(|name| !self.seated.contains(name)).collect();
            match gone[..] {
                _ if self.seated.is_empty() => {}
                [name] if *name != self.entry.typed.name() => context.notify(format!("{name} has gone.")),
                [_, _, ..] => context.notify(format!("{} players have gone.", gone.len())),
                _ => {}
            }
        }
    }
}

impl Screen for RoomScreen {
    fn scene(&self, context: &Context) -> Scene {
        self.picture(context)
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        if self.leaving.is_some() {
            return self.answer_on_leaving(event, context);
        }
        if self.showing == Showing::Match {
            self.event_in_match(event, context);
            return Transition::Stay;
        }
        if event.nav() == Some(Nav::Back) {
            context.audio.play(Effect::MenuBack);
            self.show(match self.showing {
                Showing::Lobby | Showing::Closed => return self.change(Id::Leave, Change::Activate, context),
                Showing::Results if self.is_closed() => return Transition::Pop,
                Showing::Quitting => Showing::Match,
                Showing::Modes => Showing::Options,
                _ => Showing::Lobby,
            });
            return Transition::Stay;
        }
        if self.showing == Showing::Modes && self.modes.as_mut().is_some_and(|list| list.turn(event, context))
        {
            return Transition::Stay;
        }
        let is_on_name = matches!(self.cursor.menu(self.rows()).1, Some(Id::Name));
        if is_on_name
            && matches!(event.nav(), Some(Nav::Left | Nav::Right))
            && self.entry.typed.spell(event, context)
        {
            return self.change(Id::Name, Change::Caret, context);
        }
        let rows = self.rows();
        match self.cursor.event(event, rows, context) {
            Some((id, change)) => self.change(id, change, context),
            None => Transition::Stay,
        }
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.attendance.advance(context);
        self.follow_seats(context);
        if self.is_inside() && self.entry.suit(self.room().settings().for_score) {
            self.offer(context);
        }
        let in_match = matches!(self.showing, Showing::Match | Showing::Quitting);
        match self.attendance.live().map(|(live, _)| live.runner.phase()) {
            Some(Phase::Done) if in_match => self.show(Showing::Results),
            None | Some(Phase::Done) => {}
            Some(_) if !in_match => {
                // The question would hide the start of a match that the player has asked for.
                self.leaving = None;
                self.watched = None;
                self.show(Showing::Match);
            }
            Some(Phase::Over) => self.show(Showing::Match),
            Some(_) => {}
        }
        if self.is_closed() && !matches!(self.showing, Showing::Match | Showing::Quitting | Showing::Results)
        {
            self.show(Showing::Closed);
        }
        Transition::Stay
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        let room = self.room().wake().map(|wake| wake.max(self.opened));
        room.into_iter().chain(self.attendance.live().and_then(|(live, _)| live.wake(context.now))).min()
    }

    fn is_menu(&self) -> bool {
        self.showing != Showing::Match || self.leaving.is_some()
    }

    fn leave(&mut self, context: &mut Context) {
        self.attendance.leave(context);
        context.audio.give_up_music();
    }

    fn make_way(&mut self, next: Transition, context: &mut Context) -> Transition {
        let code = match &next {
            Transition::Go(route) if let Route::Room(visit) = &**route => Some(visit.invitation.code),
            _ => None,
        };
        if code == Some(self.room().invitation().code) && !self.is_closed() {
            if self.is_inside() {
                context.notify("You are in that room.");
            }
            return Transition::Stay;
        }
        // One who opens another room's link means to leave this one, but may not know what else that ends.
        if !self.is_inside() || code.is_some() && self.stakes().is_empty() {
            return Transition::pop_then(next);
        }
        self.ask_to_leave(Some(next), context);
        Transition::Stay
    }

    fn pass(&self) -> Option<Pass> {
        (!self.is_closed()).then(|| self.room().pass())
    }
}
