//! The connection to the relay, which is made again when it breaks.

use std::{rc::Rc, time::Duration};

use stackwell_engine::PlayerId;

use crate::invitation::random;
use crate::wire::{self, JoinAs, MAX_SPECTATORS, Member, Notice, RELAY, Refusal, Request, Ticket};
use crate::{Connection, Dialer, Fault, Heard, Invitation, PATIENCE, Socket};

const ECHO_EVERY: Duration = Duration::from_secs(1);
/// A connection that has been silent for this long is given up for a new one.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(4);
/// How long the first connection may take.
const FIRST_DIAL: Duration = Duration::from_secs(10);
const REDIAL_AFTER: Duration = Duration::from_millis(500);

pub(crate) enum Arrival {
    /// Everyone else in the room. With `anew`, messages to any of them may have been lost.
    Roster { others: Vec<Member>, anew: bool },
    /// The member with this id left on purpose.
    Left(u32),
    /// A packet from the member with this id.
    Packet(u32, Vec<u8>),
}

pub(crate) struct Link {
    dialer: Rc<dyn Dialer>,
    pub(crate) invitation: Invitation,
    ticket: Ticket,
    socket: Option<Box<dyn Socket>>,
    pub(crate) state: Connection,
    pub(crate) seat: Option<PlayerId>,
    /// How many seats the room has.
    pub(crate) seats: usize,
    /// The time there and back to the relay.
    pub(crate) round_trip: Option<Duration>,
    now: Duration,
    /// When the relay was last heard from.
    heard: Duration,
    /// When a socket was last opened or lost.
    dialled: Duration,
    next_echo: Duration,
}

impl Link {
    pub fn open(dialer: Rc<dyn Dialer>, invitation: Invitation, join_as: JoinAs) -> Result<Self, Fault> {
        let id = u32::from_le_bytes(random()?).max(RELAY + 1);
        let ticket = Ticket { id, key: u64::from_le_bytes(random()?), join_as };
        Ok(Self {
            socket: Some(dialer.dial(&invitation.socket_url(&ticket))),
            dialer,
            invitation,
            ticket,
            state: Connection::Connecting,
            seat: None,
            seats: wire::SEATS,
            round_trip: None,
            now: Duration::ZERO,
            heard: Duration::ZERO,
            dialled: Duration::ZERO,
            next_echo: Duration::ZERO,
        })
    }

    pub(crate) fn is_open(&self) -> bool {
        self.state == Connection::Open
    }

    pub(crate) fn send(&mut self, message: Vec<u8>) {
        if let (Some(socket), Connection::Open) = (&mut self.socket, &self.state) {
            socket.send(message);
        }
    }

    /// Gives up our place for good.
    pub(crate) fn close(&mut self, why: Option<Fault>) {
        self.send(wire::envelope(RELAY, &Request::Leave));
        self.socket = None;
        if !matches!(self.state, Connection::Closed(_)) {
            self.state = Connection::Closed(why);
        }
    }

    /// What has arrived by `now`. If we were `asleep` since the last call, that time is not the relay's fault.
    pub(crate) fn poll(&mut self, now: Duration, asleep: bool) -> Vec<Arrival> {
        if asleep && self.is_open() {
            self.heard = now;
        }
        self.now = now;
        let mut arrivals = Vec::new();
        while let Some(heard) = self.socket.as_mut().and_then(|socket| socket.receive()) {
            match heard {
                Heard::Message { bytes, waited } => arrivals.extend(self.take(&bytes, waited)),
                Heard::Closed(reason) => self.lose(reason),
            }
        }
        let silence = now - self.heard;
        let redial = self.dialled + if self.socket.is_some() { SILENCE_TIMEOUT } else { REDIAL_AFTER };
        match self.state {
            Connection::Connecting if now >= FIRST_DIAL => self.lose("it does not answer".into()),
            Connection::Open if silence >= SILENCE_TIMEOUT => self.lose(String::new()),
            Connection::Open if now >= self.next_echo => {
                self.next_echo = now + ECHO_EVERY;
                self.send(wire::envelope(RELAY, &Request::Echo(now.as_micros() as u64)));
            }
            Connection::Reconnecting if silence >= PATIENCE => self.close(Some(Fault::ConnectionLost)),
            Connection::Reconnecting if now >= redial => {
                self.socket = Some(self.dialer.dial(&self.invitation.socket_url(&self.ticket)));
                self.dialled = now;
            }
            _ => {}
        }
        arrivals
    }

    fn take(&mut self, message: &[u8], waited: Duration) -> Option<Arrival> {
        let (from, payload) = wire::open(message)?;
        if from != RELAY {
            self.heard = self.now;
            return Some(Arrival::Packet(from, payload.into()));
        }
        let arrival = match postcard::from_bytes(payload).ok()? {
            // After a restart of the relay, a spectator may be back before the players are.
            Notice::Refused(Refusal::NoRoom | Refusal::Busy) if self.state == Connection::Reconnecting => {
                return None;
            }
            Notice::Refused(refusal) => {
                self.close(Some(refusal.into()));
                None
            }
            Notice::Roster(members) => Some(self.enter(members)?),
            Notice::Left(id) => Some(Arrival::Left(id)),
            Notice::Echo(sent) => {
                self.round_trip =
                    Some(self.now.saturating_sub(waited).saturating_sub(Duration::from_micros(sent)));
                None
            }
        };
        self.heard = self.now;
        arrival
    }

    fn enter(&mut self, mut members: Vec<Member>) -> Option<Arrival> {
        let is_beyond = |member: &Member| member.seat.is_some_and(|it| it.index() >= self.seats);
        if members.len() > MAX_SPECTATORS + self.seats || members.iter().any(is_beyond) {
            return None;
        }
        let own = members.remove(members.iter().position(|member| member.id == self.ticket.id)?);
        if self.state == Connection::Connecting {
            self.seat = own.seat;
            self.ticket.join_as = own.seat.map_or(JoinAs::Spectator, JoinAs::Seat);
        }
        members.retain(|member| member.seat != self.seat || self.seat.is_none());
        let anew = std::mem::replace(&mut self.state, Connection::Open) != Connection::Open;
        Some(Arrival::Roster { others: members, anew })
    }

    fn lose(&mut self, reason: String) {
        self.socket = None;
        self.dialled = self.now;
        match self.state {
            Connection::Connecting => {
                self.close(Some(Fault::Unreachable { server: self.invitation.server.to_string(), reason }));
            }
            Connection::Open => self.state = Connection::Reconnecting,
            _ => {}
        }
    }
}
