//! One member's side of a room.

mod members;
mod peer;
mod rounds;

use std::{rc::Rc, time::Duration};

use stackwell_engine::{Buttons, Event, View};

use crate::{
    Cause, Conclusion, Dialer, Fault, Invitation, Profile, Round, link::Link, message::Status, wire::Wish,
};
use peer::{Peer, Trust};
use rounds::Driver;

/// How often a room wants to be advanced between rounds, and while one starts.
const IDLE_POLL: Duration = Duration::from_millis(100);
const BUSY_POLL: Duration = Duration::from_millis(20);
/// A longer gap between two advances means that we were hidden or asleep.
const STALL: Duration = Duration::from_millis(600);

/// What to enter a room as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The player who makes the room.
    Host,
    /// A player in a room that exists.
    Guest,
    /// Someone who only watches.
    Spectator,
}

/// The state of the connection to the relay.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Connection {
    /// We are not in the room yet.
    Connecting,
    /// We are in the room.
    Open,
    /// The connection broke, and may still be mended.
    Reconnecting,
    /// We are out of the room for good: by our own wish, or for this fault.
    Closed(Option<Fault>),
}

/// A player in a seat.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Seated<'a> {
    /// Their name and game.
    pub profile: &'a Profile,
    /// Whether they want the next round to begin.
    pub ready: bool,
    /// False while their seat is only being kept.
    pub connected: bool,
}

/// Gives a room the player's buttons, and hears what happens in it. `()` presses nothing and hears nothing.
pub trait Listener {
    /// The buttons for our game's next frame. It is asked once for each frame.
    fn buttons(&mut self, _view: &View) -> Buttons {
        Buttons::NONE
    }

    /// A round has begun.
    fn began(&mut self, _round: &Round) {}

    /// A tick's time has passed. Each event is told once, by seat: ours at once, and the others when confirmed.
    fn ticked(&mut self, _round: &Round, _events: &[Vec<Event>; 2]) {}

    /// A round has its conclusion. This is told once.
    fn ended(&mut self, _round: &Round) {}

    /// Another player was turned away, and the room stays open.
    fn warned(&mut self, _fault: &Fault) {}
}

impl Listener for () {}

/// A room on a relay: who is in it, and the round that is being played or was played last.
pub struct Room {
    link: Link,
    peers: Vec<Peer>,
    profile: Profile,
    revision: u32,
    /// Whether a player who does not suit us is the one to go, as we were here first.
    is_settled: bool,
    ready_for: Option<u32>,
    tally: [u32; 2],
    round: Option<Round>,
    /// What runs the round, until its end has been told.
    driver: Option<Driver>,
    /// The rounds that a spectator has lately been shown.
    shown: Vec<u32>,
    random: fastrand::Rng,
    /// The caller's time at the first advance, and ours since then.
    origin: Option<Duration>,
    now: Duration,
}

impl Room {
    /// Begins to enter a room. The rounds' seeds are drawn from `entropy`. A spectator's profile is not sent.
    pub fn open(
        dialer: Rc<dyn Dialer>,
        invitation: Invitation,
        role: Role,
        profile: Profile,
        entropy: u64,
    ) -> Result<Self, Fault> {
        let wish = match role {
            Role::Host => Wish::Seat(0),
            Role::Guest => Wish::Play,
            Role::Spectator => Wish::Watch,
        };
        Ok(Self {
            link: Link::open(dialer, invitation, wish)?,
            peers: Vec::new(),
            profile,
            revision: 0,
            is_settled: role == Role::Host,
            ready_for: None,
            tally: [0; 2],
            round: None,
            driver: None,
            shown: Vec::new(),
            random: fastrand::Rng::with_seed(entropy),
            origin: None,
            now: Duration::ZERO,
        })
    }

    /// Reads what has arrived, runs every tick that is due by `now`, and sends what there is to send.
    pub fn advance(&mut self, now: Duration, listener: &mut dyn Listener) {
        let now = now.saturating_sub(*self.origin.get_or_insert(now)).max(self.now);
        let asleep = now > std::mem::replace(&mut self.now, now) + STALL;
        for arrival in self.link.poll(now, asleep) {
            self.take(arrival, listener);
        }
        self.forget_missing(listener);
        self.begin_if_ready(listener);
        self.run_round(asleep, listener);
        self.flush(Some(now));
    }

    /// When to advance again. None once the room has closed.
    pub fn wake(&self) -> Option<Duration> {
        let next = match &self.driver {
            _ if matches!(self.link.state, Connection::Closed(_)) => return None,
            Some(driver) => driver.next_tick().min(self.now + BUSY_POLL),
            None if self.ready_for.is_some() => self.now + BUSY_POLL,
            None => self.now + IDLE_POLL,
        };
        Some(self.origin.map_or(Duration::ZERO, |origin| origin + next))
    }

    /// Where the room is.
    pub fn invitation(&self) -> &Invitation {
        &self.link.invitation
    }

    /// The state of the connection to the relay.
    pub fn connection(&self) -> &Connection {
        &self.link.state
    }

    /// Our seat. None for a spectator, and until we are in.
    pub fn seat(&self) -> Option<usize> {
        self.link.seat
    }

    /// Who is in seat 0 or 1.
    pub fn player(&self, seat: usize) -> Option<Seated<'_>> {
        if self.seat() == Some(seat) {
            let (ready, connected) = (self.ready_for.is_some(), self.link.is_open());
            return Some(Seated { profile: &self.profile, ready, connected });
        }
        let peer = self.peer_in(seat)?;
        let ready = peer.status.ready_for.is_some_and(|it| it == self.revision || self.seat().is_none());
        Some(Seated { profile: &peer.profile.as_ref()?.1, ready, connected: peer.is_connected() })
    }

    /// How many are watching, ourselves included.
    pub fn spectators(&self) -> usize {
        let others = self.peers.iter().filter(|peer| peer.seat().is_none() && peer.is_connected());
        others.count() + usize::from(self.seat().is_none() && self.link.is_open())
    }

    /// The rounds that each seat has won since these two players met.
    pub fn tally(&self) -> [u32; 2] {
        self.tally
    }

    /// The time to the opponent and back, through the relay. Without an opponent, to the relay and back.
    /// None while either is cut off.
    pub fn ping(&self) -> Option<Duration> {
        if !self.link.is_open() || self.opponent().is_some_and(|peer| !peer.is_connected()) {
            return None;
        }
        let theirs = self.opponent().and_then(|peer| peer.status.round_trip_millis).unwrap_or(0);
        Some(self.link.round_trip? + Duration::from_millis(theirs.into()))
    }

    /// The round in play, or the last one.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    /// Changes our name or game. Neither player is then ready.
    pub fn set_profile(&mut self, profile: Profile) {
        if profile.card != self.profile.card {
            (self.profile, self.revision, self.ready_for) = (profile, self.revision + 1, None);
        }
    }

    /// Says whether we want to play the opponent as they now are. A round begins when both do.
    pub fn set_ready(&mut self, ready: bool) {
        let revision = self.opponent().and_then(|peer| Some(peer.profile.as_ref()?.0));
        self.ready_for = revision.filter(|_| ready && self.driver.is_none());
        self.flush(None);
    }

    /// Gives up the round in play, and stays in the room.
    pub fn resign(&mut self, listener: &mut dyn Listener) {
        if let Some(seat) = self.seat() {
            self.break_off(Conclusion::Forfeit(seat, Cause::Resigned), listener);
        }
    }

    /// Leaves the room, and ends any round in play. Dropping the room leaves it too, but tells no listener.
    pub fn leave(&mut self, listener: &mut dyn Listener) {
        self.break_off(self.own_forfeit(Cause::Left), listener);
        self.flush(None);
        self.link.close(None);
    }

    fn own_forfeit(&self, cause: Cause) -> Conclusion {
        self.seat().map_or(Conclusion::Unseen, |seat| Conclusion::Forfeit(seat, cause))
    }

    fn peer_in(&self, seat: usize) -> Option<&Peer> {
        self.peers.iter().find(|peer| peer.seat() == Some(seat) && peer.trust == Trust::Greeted)
    }

    fn opponent(&self) -> Option<&Peer> {
        self.peer_in(1 - self.seat()?)
    }

    /// Brings every peer up to date. With no time, nothing waits to be batched.
    fn flush(&mut self, now: Option<Duration>) {
        let round_trip_millis = self.link.round_trip.map(|it| it.as_millis().try_into().unwrap_or(u16::MAX));
        let status = Status { ready_for: self.ready_for, tally: self.tally, round_trip_millis };
        for peer in &mut self.peers {
            if self.link.seat.is_some() {
                peer.update(self.revision, &self.profile, status);
                if let (Some(round), None) = (&self.round, peer.seat()) {
                    peer.narrate(round, self.now);
                }
            }
            if self.link.is_open() && peer.is_connected() {
                peer.channel.flush(peer.member.id, now, |packet| self.link.send(packet));
            }
        }
    }
}
