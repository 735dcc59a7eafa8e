//! A relay and a network in memory, on the caller's clock, for tests and simulations.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::{Rc, Weak};
use std::time::Duration;

use crate::wire::{self, Notice, RELAY, Seating};
use crate::{Dialer, Heard, Socket};

type Shared<T> = Rc<RefCell<T>>;
type Deliver = Box<dyn Fn(Vec<u8>)>;

/// A relay that seats clients and carries their messages as the real one does.
#[derive(Default)]
pub struct Network(Shared<Relay>);

#[derive(Default)]
struct Relay {
    /// The seats in each room, if not as many as on a real relay.
    seats: Option<usize>,
    now: Duration,
    rooms: HashMap<String, Seating<Deliver>>,
    clients: Vec<Client>,
}

/// One client's way to the relay. A clone is the same line.
#[derive(Clone)]
pub struct Line {
    relay: Weak<RefCell<Relay>>,
    quality: Shared<Quality>,
}

#[derive(Default, Clone, Copy)]
struct Quality {
    delay: Duration,
    is_cut: bool,
}

/// One connection, as the relay has it.
struct Client {
    url: String,
    pipe: Shared<Pipe>,
    /// The connection's number, once admitted.
    number: Option<u32>,
}

/// Messages with their times of arrival. None overtakes another, as in TCP.
#[derive(Default)]
struct Pipe {
    quality: Shared<Quality>,
    now: Duration,
    up: VecDeque<(Duration, Vec<u8>)>,
    down: VecDeque<(Duration, Vec<u8>)>,
    is_closed: bool,
}

impl Pipe {
    fn arrival(&self) -> Duration {
        self.now + self.quality.borrow().delay
    }
}

impl Network {
    /// A relay whose rooms seat this many players.
    pub fn with_seats(seats: usize) -> Self {
        Self(Rc::new(RefCell::new(Relay { seats: Some(seats), ..Relay::default() })))
    }

    /// A line with no delay.
    pub fn line(&self) -> Line {
        Line { relay: Rc::downgrade(&self.0), quality: Rc::default() }
    }

    /// Breaks every connection and forgets every room.
    pub fn restart(&self) {
        let relay = &mut *self.0.borrow_mut();
        relay.rooms.clear();
        relay.clients.drain(..).for_each(|client| client.pipe.borrow_mut().is_closed = true);
    }

    /// Carries all that is due by `now`.
    pub fn advance(&self, now: Duration) {
        let relay = &mut *self.0.borrow_mut();
        relay.now = now;
        relay.clients.iter().for_each(|client| client.pipe.borrow_mut().now = now);
        let seats = relay.seats.unwrap_or(wire::SEATS);
        relay.clients.retain_mut(|client| {
            let (room, _) = client.url.split_once('?').unwrap_or_default();
            client.serve(relay.rooms.entry(room.into()).or_insert_with(|| Seating::new(seats)), now)
        });
        relay.rooms.values_mut().for_each(|room| room.expire(now));
    }
}

impl Client {
    /// Carries what the client has sent, and returns whether the connection is still open.
    fn serve(&mut self, room: &mut Seating<Deliver>, now: Duration) -> bool {
        let is_cut = self.pipe.borrow().quality.borrow().is_cut;
        if is_cut {
            let pipe = &mut *self.pipe.borrow_mut();
            pipe.up.clear();
            pipe.down.clear();
            pipe.is_closed = true;
        } else if self.number.is_none() {
            self.admit(room);
        }
        let Some(number) = self.number else { return false };
        let due = || self.pipe.borrow_mut().up.pop_front_if(|(at, _)| *at <= now);
        std::iter::from_fn(due).for_each(|(_, message)| room.carry(number, message));
        let has_ended = self.pipe.borrow().is_closed && self.pipe.borrow().up.is_empty();
        if has_ended {
            room.hang_up(number, now);
        }
        !has_ended
    }

    fn admit(&mut self, room: &mut Seating<Deliver>) {
        let (_, query) = self.url.split_once('?').unwrap_or_default();
        let pipe = self.pipe.clone();
        let deliver = move |message| {
            let arrival = pipe.borrow().arrival();
            pipe.borrow_mut().down.push_back((arrival, message));
        };
        match query.parse().and_then(|ticket| room.admit(ticket, Box::new(deliver.clone()))) {
            Ok(number) => self.number = Some(number),
            Err(refusal) => {
                deliver(wire::envelope(RELAY, &Notice::Refused(refusal)));
                self.pipe.borrow_mut().is_closed = true;
            }
        }
    }
}

impl Line {
    /// Sets how long messages that are sent from now on take, each way.
    pub fn set_delay(&self, delay: Duration) {
        self.quality.borrow_mut().delay = delay;
    }

    /// While a line is cut its connections break, what was on its way is lost, and no new one can be made.
    pub fn set_cut(&self, is_cut: bool) {
        self.quality.borrow_mut().is_cut = is_cut;
    }
}

impl Dialer for Line {
    fn dial(&self, url: &str) -> Box<dyn Socket> {
        let relay = self.relay.upgrade();
        let pipe = Rc::new(RefCell::new(Pipe {
            quality: self.quality.clone(),
            now: relay.as_ref().map(|relay| relay.borrow().now).unwrap_or_default(),
            is_closed: relay.is_none(),
            ..Pipe::default()
        }));
        if let Some(relay) = relay {
            relay.borrow_mut().clients.push(Client { url: url.into(), pipe: pipe.clone(), number: None });
        }
        Box::new(MemorySocket(pipe))
    }
}

/// The client's end of a pipe.
struct MemorySocket(Shared<Pipe>);

impl Socket for MemorySocket {
    fn send(&mut self, message: Vec<u8>) {
        let pipe = &mut *self.0.borrow_mut();
        pipe.up.push_back((pipe.arrival(), message));
    }

    fn receive(&mut self) -> Option<Heard> {
        let pipe = &mut *self.0.borrow_mut();
        match pipe.down.pop_front_if(|(at, _)| *at <= pipe.now || pipe.is_closed) {
            Some((at, bytes)) => Some(Heard::Message { bytes, waited: pipe.now.saturating_sub(at) }),
            None => pipe.is_closed.then(|| Heard::Closed("the line is cut".into())),
        }
    }
}

impl Drop for MemorySocket {
    fn drop(&mut self) {
        self.0.borrow_mut().is_closed = true;
    }
}
