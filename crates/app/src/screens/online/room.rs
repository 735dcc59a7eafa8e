//! The screen of a room. It is one screen whatever it shows, since only the top screen runs.

use std::time::Duration;

use stackwell_net::{Connection, Invitation, Profile, Room};
use stackwell_sound::{Cue, Effect};

use super::{
    Hosted, Visit,
    bout::{Bout, Ears, home_seat},
    lobby::Id,
};
use crate::{
    Key, Nav,
    choice::Choice,
    context::Context,
    input::{
        Control,
        bindings::{Action, Seat},
    },
    page::{Change, Cursor},
    play::{Source, pace::LAST_LOOK},
    scene::Scene,
    screen::{Event, Screen, Transition},
    screens::{form::Form, reminder::Reminder},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Showing {
    Lobby,
    /// The list of games.
    Games,
    Match,
    /// The match goes on behind a question.
    Quitting,
    Results,
    /// Why we are out of the room.
    Closed,
}

pub(crate) struct RoomScreen {
    pub(super) room: Room,
    /// Declared after the room, which must say goodbye before its relay stops.
    hosted: Option<Hosted>,
    name: String,
    pub(super) form: Form,
    pub(super) for_score: bool,
    pub(super) bout: Option<Bout>,
    pub(super) showing: Showing,
    pub(super) cursor: Cursor,
    /// The opponent's name, as last seen.
    opponent: Option<String>,
    /// When the room was opened, which is when it wants its first advance.
    opened: Duration,
}

fn profile(name: &str, choice: &Choice, for_score: bool) -> Result<Profile, String> {
    let profile = Profile::new(name, &choice.title(), &choice.setup()?).map_err(|fault| fault.to_string())?;
    Ok(profile.for_score(for_score))
}

impl RoomScreen {
    /// Begins to enter a room. The error is for the player.
    pub(crate) fn new(visit: Visit, hosted: Option<Hosted>, context: &mut Context) -> Result<Self, String> {
        let name = visit.name.unwrap_or_else(|| super::name(context));
        let choice = match visit.game {
            Some(launch) => {
                Choice::new(context.catalog.add(launch.game), launch.settings, Seat::Solo, context)
            }
            None => Choice::last(Seat::Solo, context),
        };
        let for_score = visit.for_score.unwrap_or(context.settings.versus.for_score);
        let (dialer, profile) = (context.network.dialer.clone(), profile(&name, &choice, for_score)?);
        let room = Room::open(dialer, visit.invitation, visit.role, profile, context.fresh_seed().into());
        Ok(Self {
            room: room.map_err(|fault| fault.to_string())?,
            hosted,
            name,
            form: Form::new(Seat::Solo, choice),
            for_score,
            bout: None,
            showing: Showing::Lobby,
            cursor: Cursor::default(),
            opponent: None,
            opened: context.now,
        })
    }

    /// What to send to a friend.
    pub(super) fn invitation(&self) -> Invitation {
        let own = self.room.invitation();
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
        match profile(&self.name, &self.form.choice, self.for_score) {
            Ok(profile) => self.room.set_profile(profile),
            Err(error) => context.notify(error),
        }
    }

    fn event_in_match(&mut self, event: Event, context: &mut Context) {
        let Some(bout) = &mut self.bout else { return };
        let action = match event {
            Event::Press(control) => bout.bindings.action(control, &context.settings),
            _ => None,
        };
        let backs_out = matches!(event, Event::Press(Control::Key(Key::ESCAPE)) | Event::Nav(Nav::Back));
        let skips = backs_out || event == Event::Press(Control::Key(Key::ENTER));
        match (event, &mut bout.human) {
            _ if bout.end.is_some() && skips => self.show(Showing::Results),
            _ if bout.end.is_some() => {}
            (_, human) if backs_out || action == Some(Action::Pause) => {
                // The menu gets the releases, so nothing may stay held.
                for &control in context.devices.held() {
                    human.iter_mut().for_each(|human| human.edge((control, false), context));
                }
                self.show(Showing::Quitting);
            }
            (Event::Press(control), Some(human)) => {
                human.edge((control, true), context);
                if let Some((action, round)) = action.zip(self.room.round()) {
                    let rules = round.setups()[home_seat(round)].rules();
                    Reminder::learn(Seat::Solo, action, rules, &mut context.settings);
                }
            }
            (Event::Release(control), Some(human)) => human.edge((control, false), context),
            _ => {}
        }
    }

    /// Announces an opponent who has come or gone.
    fn notice_opponent(&mut self, context: &mut Context) {
        let opponent = self.room.seat().and_then(|seat| self.room.player(1 - seat));
        let name = opponent.map(|opponent| opponent.profile.name().to_owned());
        match (std::mem::replace(&mut self.opponent, name), &self.opponent) {
            (None, Some(_)) => context.play(Effect::MenuAccept),
            (Some(name), None) if self.showing != Showing::Match => {
                context.notify(format!("{name} has gone."))
            }
            _ => {}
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
            context.play(Effect::MenuBack);
            let id = match self.showing {
                Showing::Quitting => Id::Show(Showing::Match),
                Showing::Games | Showing::Results => Id::Show(Showing::Lobby),
                _ => Id::Leave,
            };
            return self.change(id, Change::Activate, context);
        }
        let rows = self.rows(context);
        match self.cursor.event(event, rows, context) {
            Some((id, change)) => self.change(id, change, context),
            None => Transition::Stay,
        }
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.room.advance(context.now, &mut Ears { bout: &mut self.bout, context });
        self.notice_opponent(context);
        let in_match = matches!(self.showing, Showing::Match | Showing::Quitting);
        match (&mut self.bout, self.room.round()) {
            (Some(bout), Some(round)) if in_match || bout.end.is_none() => {
                bout.advance(round, context);
                match bout.end {
                    Some((at, _)) if context.now >= at + LAST_LOOK => self.show(Showing::Results),
                    None if in_match => {}
                    _ => self.show(Showing::Match),
                }
            }
            _ if in_match => self.show(Showing::Lobby),
            _ => {}
        }
        if matches!(self.showing, Showing::Lobby | Showing::Games)
            && matches!(self.room.connection(), Connection::Closed(_))
        {
            self.show(Showing::Closed);
        }
        Transition::Stay
    }

    fn wake(&self, _: &Context) -> Option<Duration> {
        let ending = self.bout.as_ref().and_then(|bout| bout.end).filter(|_| self.showing == Showing::Match);
        let room = self.room.wake().map(|wake| wake.max(self.opened));
        room.into_iter().chain(ending.map(|(_, pace)| pace.next())).min()
    }

    fn repeats_keys(&self) -> bool {
        self.showing != Showing::Match
    }

    fn leave(&mut self, context: &mut Context) {
        self.room.leave(&mut Ears { bout: &mut self.bout, context });
        context.sound.send(Cue::Stop);
    }
}
