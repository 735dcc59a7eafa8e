//! The connection to the relay, which is made again when it breaks.

use std::{collections::VecDeque, rc::Rc, time::Duration};

use crate::wire::{self, MAX_MEMBERS, Member, Notice, PRIVATE, RELAY, Refusal, Request, Ticket};
use crate::{Connection, Dialer, Fault, Heard, Invitation, PATIENCE, Socket};

const ECHO_EVERY: Duration = Duration::from_secs(1);
/// A connection that has been silent for this long is given up for a new one.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(4);
/// How long the first connection may take.
const FIRST_DIAL: Duration = Duration::from_secs(10);
const REDIAL_AFTER: Duration = Duration::from_millis(500);

/// What the relay has put in order.
pub(crate) enum Arrival {
    /// We are in the room by a new connection, which has this number, and may have missed anything.
    Entered(u32),
    Roster(Vec<Member>),
    /// The member with this id left on purpose.
    Left(u32),
    /// What the member with this id said to everybody.
    Public(u32, Vec<u8>),
    /// What some member said to us alone.
    Private(u32, Vec<u8>),
}

pub(crate) struct Link {
    dialer: Rc<dyn Dialer>,
    pub(crate) invitation: Invitation,
    pub(crate) ticket: Ticket,
    socket: Option<Box<dyn Socket>>,
    pub(crate) state: Connection,
    /// How many connections have got into the room.
    pub(crate) entries: u32,
    /// The time there and back to the relay.
    pub(crate) round_trip: Option<Duration>,
    now: Duration,
    /// When the room was last heard from.
    heard: Duration,
    /// When a socket was last opened, greeted or lost.
    dialled: Duration,
    next_echo: Duration,
}

impl Link {
    pub(crate) fn open(dialer: Rc<dyn Dialer>, invitation: Invitation, ticket: Ticket) -> Self {
        Self {
            socket: Some(dialer.dial(&invitation.socket_url())),
            dialer,
            invitation,
            ticket,
            state: Connection::Connecting,
            entries: 0,
            round_trip: None,
            now: Duration::ZERO,
            heard: Duration::ZERO,
            dialled: Duration::ZERO,
            next_echo: Duration::ZERO,
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.state == Connection::Open
    }

    pub(crate) fn is_closed(&self) -> bool {
        matches!(self.state, Connection::Closed(_))
    }

    pub(crate) fn send(&mut self, message: Vec<u8>) {
        if let (Some(socket), Connection::Open) = (&mut self.socket, &self.state) {
            socket.send(message);
        }
    }

    /// Gives up our place for good.
    pub(crate) fn close(&mut self, why: Option<Fault>) {
        self.send(wire::envelope(RELAY, &Request::Leave));
        self.hang_up(why);
    }

    /// Ends the connection, and lets the relay keep our place.
    pub(crate) fn hang_up(&mut self, why: Option<Fault>) {
        self.socket = None;
        if !self.is_closed() {
            self.state = Connection::Closed(why);
        }
    }

    /// Adds what has arrived by `now`. If we were `asleep` since the last call, that time is not the relay's fault.
    pub(crate) fn poll(&mut self, now: Duration, asleep: bool, arrivals: &mut VecDeque<Arrival>) {
        if asleep && self.is_open() {
            self.heard = now;
        }
        self.now = now;
        while let Some(heard) = self.socket.as_mut().and_then(|socket| socket.receive()) {
            match heard {
                Heard::Message { bytes, waited } => self.take(&bytes, waited, arrivals),
                Heard::Closed(reason) => self.lose(reason),
            }
        }
        let silence = now - self.heard;
        let redial = self.dialled + if self.socket.is_some() { SILENCE_TIMEOUT } else { REDIAL_AFTER };
        match self.state {
            Connection::Connecting if now >= self.dialled + FIRST_DIAL => {
                self.lose("it does not answer".into());
            }
            Connection::Open if silence >= SILENCE_TIMEOUT => self.lose(String::new()),
            Connection::Open if now >= self.next_echo => {
                self.next_echo = now + ECHO_EVERY;
                self.send(wire::envelope(RELAY, &Request::Echo(now.as_micros() as u64)));
            }
            Connection::Reconnecting if silence >= PATIENCE => self.close(Some(Fault::ConnectionLost)),
            Connection::Reconnecting if now >= redial => {
                self.socket = Some(self.dialer.dial(&self.invitation.socket_url()));
                self.dialled = now;
            }
            _ => {}
        }
    }

    fn take(&mut self, message: &[u8], waited: Duration, arrivals: &mut VecDeque<Arrival>) {
        match wire::open(message) {
            Some((RELAY, payload)) => {
                postcard::from_bytes(payload).into_iter().for_each(|it| self.note(it, waited, arrivals));
            }
            Some((from, payload)) if self.is_open() => arrivals.push_back(match from & PRIVATE {
                0 => Arrival::Public(from, payload.into()),
                _ => Arrival::Private(from ^ PRIVATE, payload.into()),
            }),
            _ => {}
        }
        if self.is_open() {
            self.heard = self.now;
        }
    }

    fn note(&mut self, notice: Notice, waited: Duration, arrivals: &mut VecDeque<Arrival>) {
        match notice {
            Notice::Hello => {
                self.dialled = self.now;
                let ticket = wire::envelope(RELAY, &Request::Enter(self.ticket.clone()));
                self.socket.iter_mut().for_each(|socket| socket.send(ticket.clone()));
            }
            Notice::Refused(Refusal::Busy) if self.state == Connection::Reconnecting => {}
            Notice::Refused(refusal) => self.hang_up(Some(refusal.into())),
            Notice::Roster(members) if members.len() <= MAX_MEMBERS => {
                if std::mem::replace(&mut self.state, Connection::Open) != Connection::Open {
                    self.ticket.makes_room = true;
                    self.entries += 1;
                    arrivals.push_back(Arrival::Entered(self.entries));
                }
                arrivals.push_back(Arrival::Roster(members));
            }
            Notice::Roster(_) => {}
            Notice::Left(id) => arrivals.push_back(Arrival::Left(id)),
            Notice::Echo(sent) => {
                self.round_trip =
                    Some(self.now.saturating_sub(waited).saturating_sub(Duration::from_micros(sent)));
            }
        }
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
