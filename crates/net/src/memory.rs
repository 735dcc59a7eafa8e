//! A relay and a network in memory, on the caller's clock, for tests and simulations.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::{Rc, Weak};
use std::time::Duration;

use crate::wire::{self, Hub, Refusal, Ticket};
use crate::{Code, Dialer, Heard, Socket};

type Shared<T> = Rc<RefCell<T>>;
type Rooms = HashMap<Code, Hub<Box<dyn Fn(Vec<u8>)>>>;

/// A relay that admits clients and carries their messages as the real one does.
#[derive(Default)]
pub struct Network(Shared<Relay>);

#[derive(Default)]
struct Relay {
    now: Duration,
    rooms: Rooms,
    clients: Vec<Client>,
}

/// One client's way to the relay. A clone is the same line.
#[derive(Clone)]
pub struct Line {
    relay: Shared<Weak<RefCell<Relay>>>,
    quality: Shared<Quality>,
}

#[derive(Default, Clone, Copy)]
struct Quality {
    delay: Duration,
    is_cut: bool,
}

/// One connection, as the relay has it.
struct Client {
    /// The query of the address, until it has been answered.
    query: Option<String>,
    pipe: Shared<Pipe>,
    /// The room and the connection's number, once admitted.
    place: Option<(Code, u32)>,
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

    fn deliver(&mut self, message: Vec<u8>) {
        self.down.push_back((self.arrival(), message));
    }

    fn sever(&mut self) {
        self.up.clear();
        // What is behind a lost message is lost too, even if it would have been quicker.
        self.down.truncate(self.down.iter().take_while(|(at, _)| *at <= self.now).count());
        self.is_closed = true;
    }
}

impl Network {
    /// A line with no delay.
    pub fn line(&self) -> Line {
        Line { relay: Rc::new(RefCell::new(Rc::downgrade(&self.0))), quality: Rc::default() }
    }

    /// Breaks every connection, loses what was on its way, and forgets every room.
    pub fn restart(&self) {
        let relay = &mut *self.0.borrow_mut();
        relay.rooms.clear();
        relay.clients.drain(..).for_each(|client| client.pipe.borrow_mut().sever());
    }

    /// Carries all that is due by `now`.
    pub fn advance(&self, now: Duration) {
        let relay = &mut *self.0.borrow_mut();
        relay.now = now;
        relay.clients.iter().for_each(|client| client.pipe.borrow_mut().now = now);
        relay.clients.retain_mut(|client| client.serve(&mut relay.rooms, now));
        relay.rooms.values_mut().for_each(|room| room.expire(now));
    }
}

impl Client {
    /// Carries what the client has sent, and returns whether the connection is still open.
    fn serve(&mut self, rooms: &mut Rooms, now: Duration) -> bool {
        if self.pipe.borrow().quality.borrow().is_cut {
            self.pipe.borrow_mut().sever();
        } else if let Some(query) = self.query.take() {
            let greeting = wire::greeting(&query).map(|greeting| self.pipe.borrow_mut().deliver(greeting));
            greeting.unwrap_or_else(|refusal| self.refuse(refusal));
        }
        loop {
            let Some((_, message)) = self.pipe.borrow_mut().up.pop_front_if(|(at, _)| *at <= now) else {
                break;
            };
            match self.place {
                Some((code, number)) => rooms.entry(code).or_default().carry(number, &message, now),
                None => self.admit(&message, rooms, now).unwrap_or_else(|refusal| self.refuse(refusal)),
            }
        }
        let has_ended = self.pipe.borrow().is_closed && self.pipe.borrow().up.is_empty();
        if let Some((code, number)) = self.place.filter(|_| has_ended) {
            rooms.entry(code).or_default().hang_up(number, now);
        }
        !has_ended
    }

    fn admit(&mut self, message: &[u8], rooms: &mut Rooms, now: Duration) -> Result<(), Refusal> {
        let (ticket, pipe) = (Ticket::read(message)?, self.pipe.clone());
        let (code, deliver) = (ticket.code, move |message| pipe.borrow_mut().deliver(message));
        self.place = Some((code, rooms.entry(code).or_default().admit(ticket, Box::new(deliver), now)?));
        Ok(())
    }

    fn refuse(&self, refusal: Refusal) {
        let pipe = &mut *self.pipe.borrow_mut();
        pipe.deliver(refusal.message());
        pipe.up.clear();
        pipe.is_closed = true;
    }
}

impl Line {
    /// Leads new connections to another relay, as a proxy may. Those that are open stay where they are.
    pub fn reroute(&self, network: &Network) {
        self.relay.replace(Rc::downgrade(&network.0));
    }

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
        let relay = self.relay.borrow().upgrade();
        let pipe = Rc::new(RefCell::new(Pipe {
            quality: self.quality.clone(),
            now: relay.as_ref().map(|relay| relay.borrow().now).unwrap_or_default(),
            is_closed: relay.is_none(),
            ..Pipe::default()
        }));
        if let Some(relay) = relay {
            let query = Some(url.split_once('?').unwrap_or_default().1.into());
            relay.borrow_mut().clients.push(Client { query, pipe: pipe.clone(), place: None });
        }
        Box::new(MemorySocket(pipe))
    }
}

/// The client's end of a pipe.
struct MemorySocket(Shared<Pipe>);

impl Socket for MemorySocket {
    fn send(&mut self, message: Vec<u8>) {
        let pipe = &mut *self.0.borrow_mut();
        if !pipe.is_closed {
            pipe.up.push_back((pipe.arrival(), message));
        }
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
