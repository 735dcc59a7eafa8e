//! One member's side of a room.

mod members;
mod peer;
mod rounds;

use std::{rc::Rc, time::Duration};

use stackwell_engine::{Match, PlayerId};

use crate::{
    Cause, Conclusion, Dialer, Fault, Invitation, Profile, Round, Stage, link::Link, message::Status,
    round::SpectatorSync, wire::JoinAs,
};
use peer::{Peer, Trust};
use rounds::Driver;

/// How often a room wants to be polled between rounds, and during one.
const IDLE_POLL: Duration = Duration::from_millis(100);
const BUSY_POLL: Duration = Duration::from_millis(20);
/// A longer gap between two polls means that we were hidden or asleep.
const STALL: Duration = Duration::from_millis(600);

/// What to enter a room as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
pub struct Seated<'a> {
    /// Their name and game.
    pub profile: &'a Profile,
    /// Whether they want the next round to begin.
    pub ready: bool,
    /// False while their seat is only being kept.
    pub connected: bool,
}

/// What has happened in a room since the last poll.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum News {
    /// [`Room::round`] is a new round. It is called off without more news if a player was no longer ready.
    Began,
    /// [`Room::round`] has its conclusion.
    Ended,
    /// Another player was turned away for this fault, and the room stays open.
    Warned(Fault),
}

/// A room on a relay: who is in it, and the round that is being played or was played last.
pub struct Room {
    link: Link,
    peers: Vec<Peer>,
    profile: Profile,
    revision: u32,
    /// Whether we were here first. If so, an incompatible player is turned away; if not, we leave.
    is_settled: bool,
    is_ready: bool,
    wins: Vec<u32>,
    round: Option<Round>,
    /// What runs the round, until it ends.
    driver: Option<Driver>,
    /// The ids of the rounds that a spectator has lately been shown, newest first.
    shown: Vec<u32>,
    /// Those of them that are yet to be watched.
    upcoming: Vec<(Round, SpectatorSync)>,
    news: Vec<News>,
    random: fastrand::Rng,
    /// The caller's time at the first poll.
    origin: Option<Duration>,
    /// The time from the first poll to the latest.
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
        let join_as = match role {
            Role::Host => JoinAs::Seat(PlayerId::FIRST),
            Role::Guest => JoinAs::Player,
            Role::Spectator => JoinAs::Spectator,
        };
        Ok(Self {
            link: Link::open(dialer, invitation, join_as)?,
            peers: Vec::new(),
            profile,
            revision: 0,
            is_settled: role == Role::Host,
            is_ready: false,
            wins: Vec::new(),
            round: None,
            driver: None,
            shown: Vec::new(),
            upcoming: Vec::new(),
            news: Vec::new(),
            random: fastrand::Rng::with_seed(entropy),
            origin: None,
            now: Duration::ZERO,
        })
    }

    /// Makes this a room of 2 to 8 seats, which must all be filled before a round. Its relay must seat as many.
    #[must_use]
    pub fn with_seats(mut self, seats: usize) -> Self {
        self.link.seats = seats.clamp(2, Match::MAX_PLAYERS);
        self
    }

    /// Reads what has arrived, times out what is overdue at `now`, and sends what there is to send.
    pub fn poll(&mut self, now: Duration) -> Vec<News> {
        let now = now.saturating_sub(*self.origin.get_or_insert(now)).max(self.now);
        let asleep = now > std::mem::replace(&mut self.now, now) + STALL;
        for arrival in self.link.poll(now, asleep) {
            self.take(arrival);
        }
        self.forget_missing();
        self.begin_if_ready();
        self.watch_next();
        self.poll_round(asleep);
        self.flush();
        std::mem::take(&mut self.news)
    }

    /// Sends what the ticks since the last poll have produced.
    pub fn flush(&mut self) {
        self.send(Some(self.now));
    }

    /// When to poll again. None once the room has closed and has no more news.
    pub fn wake(&self) -> Option<Duration> {
        let wait = match self.round.as_ref().map(Round::stage) {
            _ if !self.news.is_empty() || !self.upcoming.is_empty() => Duration::ZERO,
            _ if matches!(self.link.state, Connection::Closed(_)) => return None,
            Some(Stage::Countdown(left)) => left.min(BUSY_POLL),
            None | Some(Stage::Over(_)) if !self.is_ready => IDLE_POLL,
            _ => BUSY_POLL,
        };
        Some(self.origin.map_or(Duration::ZERO, |origin| origin + self.now + wait))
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
    pub fn seat(&self) -> Option<PlayerId> {
        self.link.seat
    }

    /// Who is in a seat.
    pub fn player(&self, seat: PlayerId) -> Option<Seated<'_>> {
        if self.seat() == Some(seat) {
            let connected = self.link.is_open();
            return Some(Seated { profile: &self.profile, ready: self.is_ready, connected });
        }
        let peer = self.peer_in(seat)?;
        let ready = peer.status.ready_for.is_some()
            && (self.seat().is_none() || peer.status.ready_for == self.revisions());
        Some(Seated { profile: &peer.profile.as_ref()?.1, ready, connected: peer.is_connected() })
    }

    /// Everyone who is in a seat, in order.
    pub fn players(&self) -> impl Iterator<Item = (PlayerId, Seated<'_>)> {
        self.seats().filter_map(|seat| Some((seat, self.player(seat)?)))
    }

    /// Every seat, filled or not.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = PlayerId> + use<> {
        PlayerId::all(self.link.seats)
    }

    /// How many are watching, ourselves included.
    pub fn spectators(&self) -> usize {
        let others = self.peers.iter().filter(|peer| peer.member.seat.is_none() && peer.is_connected());
        others.count() + usize::from(self.seat().is_none() && self.link.is_open())
    }

    /// The rounds that a player has won since these players met.
    pub fn wins(&self, player: PlayerId) -> u32 {
        self.wins.get(player.index()).copied().unwrap_or(0)
    }

    /// The time to the furthest opponent and back, through the relay. Without an opponent, it is the time to
    /// the relay and back. None while any player is cut off.
    pub fn ping(&self) -> Option<Duration> {
        let opponents = || self.seats().filter_map(|seat| self.seat().and(self.peer_in(seat)));
        if !self.link.is_open() || opponents().any(|peer| !peer.is_connected()) {
            return None;
        }
        let theirs = opponents().filter_map(|peer| peer.status.round_trip_millis).max().unwrap_or(0);
        Some(self.link.round_trip? + Duration::from_millis(theirs.into()))
    }

    /// The round in play, or the last one.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    /// Changes our name or game. No player is then ready.
    pub fn set_profile(&mut self, profile: Profile) {
        if profile.raw != self.profile.raw {
            self.profile = profile;
            self.revision += 1;
            self.is_ready = false;
        }
    }

    /// Says whether we want to play the others as they now are. A round begins when every player does.
    pub fn set_ready(&mut self, ready: bool) {
        self.is_ready = ready && self.revisions().is_some() && self.driver.is_none() && self.news.is_empty();
        self.send(None);
    }

    /// Gives up the round in play, and stays in the room. The next poll tells of the end.
    pub fn resign(&mut self) {
        if let Some(seat) = self.seat() {
            self.break_off(Conclusion::Forfeit(seat, Cause::Resigned));
        }
    }

    /// Leaves the room, and ends any round in play. The next poll tells of the end.
    pub fn leave(&mut self) {
        self.break_off(self.own_forfeit(Cause::Left));
        self.upcoming.clear();
        self.send(None);
        self.link.close(None);
    }

    fn own_forfeit(&self, cause: Cause) -> Conclusion {
        self.seat().map_or(Conclusion::Unseen, |seat| Conclusion::Forfeit(seat, cause))
    }

    fn peer_in(&self, seat: PlayerId) -> Option<&Peer> {
        self.peers.iter().find(|peer| peer.member.seat == Some(seat) && peer.trust == Trust::Greeted)
    }

    /// The revision of each player's profile, if we have a seat and all the others are filled.
    fn revisions(&self) -> Option<Vec<u32>> {
        let ours = self.seat()?;
        let theirs = |seat| Some(self.peer_in(seat)?.profile.as_ref()?.0);
        self.seats().map(|seat| if seat == ours { Some(self.revision) } else { theirs(seat) }).collect()
    }

    /// Brings every peer up to date. With no time, nothing waits to be batched.
    fn send(&mut self, now: Option<Duration>) {
        let round_trip_millis = self.link.round_trip.map(|it| it.as_millis().try_into().unwrap_or(u16::MAX));
        let ready_for = self.revisions().filter(|_| self.is_ready);
        let status = Status { ready_for, wins: self.wins.clone(), round_trip_millis };
        for peer in &mut self.peers {
            if self.link.seat.is_some() {
                peer.update(self.revision, &self.profile, &status);
                if let (Some(round), None) = (&self.round, peer.member.seat) {
                    peer.feed(round, self.now);
                }
            }
            if self.link.is_open() && peer.is_connected() {
                peer.channel.flush(peer.member.id, now, |packet| self.link.send(packet));
            }
        }
    }
}

/// Dropping a room leaves it, so that the other players hear of the forfeit at once.
impl Drop for Room {
    fn drop(&mut self) {
        self.leave();
    }
}
