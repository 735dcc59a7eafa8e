//! The screen of a room. It is one screen whatever it shows, since only the top screen runs.

use std::time::Duration;

use stackwell_engine::PlayerId;
use stackwell_net::{Connection, Invitation, Profile, Room, Seated};
use stackwell_play::{Action, Phase, Seat};
use stackwell_records::Archive;
use stackwell_scene::{Nav, Scene};
use stackwell_sound::{Cue, Effect};

use super::{lobby::Id, round::Attendance};
use crate::services::{Catalog, Choice, Hosted, Network, Visit};
use crate::ui::{Change, Context, Cursor, Event, Form, Screen, Transition, modes::ModeList, reminder};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Showing {
    Lobby,
    /// The list of games.
    Games,
    /// The list of modes.
    Modes,
    Match,
    /// The match goes on behind a question.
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
    name: String,
    pub(super) form: Form,
    /// The list of modes, as it was last opened.
    pub(super) modes: Option<ModeList>,
    pub(super) for_score: bool,
    pub(super) showing: Showing,
    pub(super) cursor: Cursor,
    /// The opponents' names, as last seen.
    opponents: Vec<String>,
    /// When the room was opened, which is when it wants its first advance.
    opened: Duration,
}

fn profile(name: &str, choice: &Choice) -> Result<Profile, String> {
    Profile::new(name, &choice.title(), &choice.setup()?).map_err(|fault| fault.to_string())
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
        let choice = match visit.game {
            Some(launch) => {
                Choice::new(catalog.add(launch.game), launch.settings, Seat::Solo, &context.settings)
            }
            None => Choice::last(Seat::Solo, catalog, &context.settings),
        };
        let for_score = visit.for_score.unwrap_or(context.settings.versus.for_score);
        let (dialer, profile) = (network.dialer.clone(), profile(&name, &choice)?);
        let room = Room::open(dialer, visit.invitation, visit.role, profile, context.fresh_seed().into());
        let mut room = room.map_err(|fault| fault.to_string())?;
        room.set_settings(stackwell_net::Settings { for_score, ..Default::default() });
        Ok(Self {
            attendance: Attendance::new(room, archive),
            hosted,
            catalog: catalog.clone(),
            can_host: network.host.is_some(),
            name,
            form: Form::new(Seat::Solo, choice),
            modes: None,
            for_score,
            showing: Showing::Lobby,
            cursor: Cursor::default(),
            opponents: Vec::new(),
            opened: context.now,
        })
    }

    pub(super) fn room(&self) -> &Room {
        self.attendance.room()
    }

    /// The other players, if we are one.
    pub(super) fn opponents(&self) -> impl Iterator<Item = (PlayerId, Seated<'_>)> {
        let seat = self.room().seat();
        self.room().players().filter(move |&(player, _)| seat.is_some_and(|seat| seat != player))
    }

    /// What to send to a friend.
    pub(super) fn invitation(&self) -> Invitation {
        let own = self.room().invitation();
        let server = self.hosted.as_ref().map_or(&own.server, |hosted| &hosted.public);
        Invitation { server: server.clone(), code: own.code }
    }

    pub(super) fn is_hosting(&self) -> bool {
        self.hosted.is_some()
    }

    pub(super) fn show(&mut self, showing: Showing) {
        if std::mem::replace(&mut self.showing, showing) != showing {
            self.cursor = Cursor::default();
        }
    }

    /// Tells the room what the form now holds.
    pub(super) fn offer(&mut self, context: &mut Context) {
        let settings = stackwell_net::Settings { for_score: self.for_score, ..Default::default() };
        self.attendance.room_mut().set_settings(settings);
        match profile(&self.name, &self.form.choice) {
            Ok(profile) => self.attendance.room_mut().set_profile(profile),
            Err(error) => context.notify(error),
        }
    }

    fn event_in_match(&mut self, event: Event, context: &mut Context) {
        let Some(runner) = self.attendance.runner_mut() else { return };
        if runner.is_over() {
            if event.skips() {
                runner.enter(Phase::Done, context.now);
                self.show(Showing::Results);
            }
        } else if event.is_escape() || event.action(runner) == Some(Action::Pause) {
            // The menu gets the releases, so nothing may stay held.
            context
                .devices
                .held()
                .iter()
                .for_each(|&control| runner.edge((control, false), &context.devices));
            self.show(Showing::Quitting);
        } else {
            reminder::play(runner, event, context);
        }
    }

    /// Announces opponents who have come or gone.
    fn notice_opponents(&mut self, context: &mut Context) {
        let names = self.opponents().map(|(_, seated)| seated.profile.name().to_owned()).collect();
        let before = std::mem::replace(&mut self.opponents, names);
        if before.len() < self.opponents.len() {
            context.audio.play(Effect::MenuAccept);
        } else if before.len() > self.opponents.len() && self.showing != Showing::Match {
            let gone = before.iter().filter(|name| !self.opponents.contains(name));
            gone.for_each(|name| context.notify(format!("{name} has gone.")));
        }
    }
}

impl Screen for RoomScreen {
    fn scene(&self, context: &Context) -> Scene {
        self.picture(context)
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        if self.showing == Showing::Match {
            self.event_in_match(event, context);
            return Transition::Stay;
        }
        if event.nav() == Some(Nav::Back) {
            context.audio.play(Effect::MenuBack);
            let id = match self.showing {
                Showing::Quitting => Id::Show(Showing::Match),
                Showing::Games | Showing::Modes | Showing::Results => Id::Show(Showing::Lobby),
                _ => Id::Leave,
            };
            return self.change(id, Change::Activate, context);
        }
        if self.showing == Showing::Modes && self.modes.as_mut().is_some_and(|list| list.turn(event, context))
        {
            return Transition::Stay;
        }
        let rows = self.rows();
        match self.cursor.event(event, rows, context) {
            Some((id, change)) => self.change(id, change, context),
            None => Transition::Stay,
        }
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.attendance.advance(context);
        self.notice_opponents(context);
        let in_match = matches!(self.showing, Showing::Match | Showing::Quitting);
        match self.attendance.live().map(|(live, _)| live.runner.phase()) {
            Some(Phase::Done) if in_match => self.show(Showing::Results),
            Some(Phase::Done) => {}
            Some(phase) if !in_match || phase == Phase::Over => self.show(Showing::Match),
            None if in_match => self.show(Showing::Lobby),
            _ => {}
        }
        if matches!(self.showing, Showing::Lobby | Showing::Games | Showing::Modes)
            && matches!(self.room().connection(), Connection::Closed(_))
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
        self.showing != Showing::Match
    }

    fn leave(&mut self, context: &mut Context) {
        self.attendance.leave(context);
        context.audio.send(Cue::Stop);
    }
}
