//! A relay and a network in memory, on the caller's clock, for tests and simulations.

use std::{
    cell::RefCell,
    collections::{HashMap, VecDeque},
    rc::{Rc, Weak},
    time::Duration,
};

use crate::{
    Dialer, Heard, Socket,
    wire::{self, Notice, RELAY, Seating},
};

type Shared<T> = Rc<RefCell<T>>;
type Deliver = Box<dyn Fn(Vec<u8>)>;

/// A relay that seats clients and carries their messages as the real one does.
#[derive(Default)]
pub struct Network(Shared<Relay>);

#[derive(Default)]
struct Relay {
    now: Duration,
    rooms: HashMap<String, Seating<Deliver>>,
    calls: Vec<Call>,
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
struct Call {
    url: String,
    pipe: Shared<Pipe>,
    /// The room and the connection's number, once admitted.
    place: Option<(String, u32)>,
}

/// Messages with their times of arrival. None overtakes another, as in TCP.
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
    /// A line with no delay.
    pub fn line(&self) -> Line {
        Line { relay: Rc::downgrade(&self.0), quality: Rc::default() }
    }

    /// Breaks every connection and forgets every room.
    pub fn restart(&self) {
        let relay = &mut *self.0.borrow_mut();
        relay.rooms.clear();
        relay.calls.drain(..).for_each(|call| call.pipe.borrow_mut().is_closed = true);
    }

    /// Carries all that is due by `now`.
    pub fn advance(&self, now: Duration) {
        let relay = &mut *self.0.borrow_mut();
        relay.now = now;
        relay.calls.iter().for_each(|call| call.pipe.borrow_mut().now = now);
        relay.calls.retain_mut(|call| call.serve(&mut relay.rooms, now));
        relay.rooms.values_mut().for_each(|room| room.expire(now));
    }
}

impl Call {
    /// Returns whether the call goes on.
    fn serve(&mut self, rooms: &mut HashMap<String, Seating<Deliver>>, now: Duration) -> bool {
        let is_cut = self.pipe.borrow().quality.borrow().is_cut;
        if is_cut {
            let pipe = &mut *self.pipe.borrow_mut();
            (pipe.up, pipe.down, pipe.is_closed) = (VecDeque::new(), VecDeque::new(), true);
        } else if self.place.is_none() {
            self.admit(rooms);
        }
        let Some((room, connection)) = &self.place else { return false };
        let room = rooms.entry(room.clone()).or_default();
        let due = || self.pipe.borrow_mut().up.pop_front_if(|(at, _)| *at <= now);
        std::iter::from_fn(due).for_each(|(_, message)| room.carry(*connection, message));
        let has_ended = self.pipe.borrow().is_closed && self.pipe.borrow().up.is_empty();
        if has_ended {
            room.hang_up(*connection, now);
        }
        !has_ended
    }

    fn admit(&mut self, rooms: &mut HashMap<String, Seating<Deliver>>) {
        let (room, query) = self.url.split_once('?').unwrap_or_default();
        let pipe = self.pipe.clone();
        let deliver = move |message| {
            let arrival = pipe.borrow().arrival();
            pipe.borrow_mut().down.push_back((arrival, message));
        };
        let seating = rooms.entry(room.into()).or_default();
        match query.parse().and_then(|ticket| seating.admit(ticket, Box::new(deliver.clone()))) {
            Ok(connection) => self.place = Some((room.into(), connection)),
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
            up: VecDeque::new(),
            down: VecDeque::new(),
            is_closed: relay.is_none(),
        }));
        if let Some(relay) = relay {
            relay.borrow_mut().calls.push(Call { url: url.into(), pipe: pipe.clone(), place: None });
        }
        Box::new(End(pipe))
    }
}

/// The client's end of a pipe.
struct End(Shared<Pipe>);

impl Socket for End {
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

impl Drop for End {
    fn drop(&mut self) {
        self.0.borrow_mut().is_closed = true;
    }
}
