//! One room of a relay: who is connected, and the order of what they say.

use std::time::Duration;

use super::{
    ALL, MAX_MEMBERS, Member, Notice, PLACE_KEPT, PRIVATE, RELAY, Refusal, Request, Ticket, envelope, open,
};

/// A running game asks for an echo every second, so one that says nothing for this long is not running.
const AWAY_AFTER: Duration = Duration::from_secs(10);

/// All that a relay knows of a room. Messages for a member go to its `Line`, which is dropped when the
/// member has gone or has connected again.
pub struct Hub<Line> {
    places: Vec<Place<Line>>,
    connections: u32,
}

struct Place<Line> {
    member: Member,
    ticket: Ticket,
    /// None while the place is only being kept.
    line: Option<Line>,
    /// When the member last spoke, or its line broke.
    heard: Duration,
}

impl<Line> Default for Hub<Line> {
    fn default() -> Self {
        Self { places: Vec::new(), connections: 0 }
    }
}

impl<Line: Fn(Vec<u8>)> Hub<Line> {
    /// Whether the room can be forgotten.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Gives a client a place, and returns the number of its connection.
    pub fn admit(&mut self, ticket: Ticket, line: Line, now: Duration) -> Result<u32, Refusal> {
        let other = self.places.iter().find(|it| it.line.is_some() && it.ticket.id != ticket.id);
        if let Some(other) = other.filter(|it| it.ticket.release != ticket.release) {
            return Err(Refusal::Release(other.ticket.release.clone()));
        }
        match self.places.iter().position(|place| place.ticket.id == ticket.id) {
            Some(index) if self.places[index].ticket.key == ticket.key => {
                let old = self.places.remove(index);
                // Otherwise two tabs would take the place from each other for ever.
                if old.ticket.process != ticket.process {
                    old.send(Refusal::Replaced.message());
                }
            }
            None if self.is_empty() && !ticket.makes_room => return Err(Refusal::NoRoom),
            None if self.places.len() < MAX_MEMBERS => {}
            _ => return Err(Refusal::Full),
        }
        self.connections = self.connections.wrapping_add(1);
        let member = Member { id: ticket.id, connection: self.connections, is_away: false };
        self.places.push(Place { member, ticket, line: Some(line), heard: now });
        self.send_roster();
        Ok(self.connections)
    }

    /// Passes on or answers a message that came in on a connection.
    pub fn carry(&mut self, connection: u32, message: &[u8], now: Duration) {
        let (Some(index), Some((to, payload))) = (self.find(connection), open(message)) else { return };
        let place = &mut self.places[index];
        let sender = place.member.id;
        place.heard = now;
        if std::mem::take(&mut place.member.is_away) {
            self.send_roster();
        }
        let from = |id: u32| [&id.to_le_bytes(), payload].concat();
        match to {
            ALL => self.places.iter().for_each(|place| place.send(from(sender))),
            RELAY => match postcard::from_bytes(payload) {
                Ok(Request::Echo(number)) => self.places[index].send(envelope(RELAY, &Notice::Echo(number))),
                Ok(Request::Leave) => {
                    self.places.remove(index);
                    self.tell(&Notice::Left(sender));
                    self.send_roster();
                }
                Ok(Request::Enter(_)) | Err(_) => {}
            },
            _ => {
                let addressee = self.places.iter().filter(|place| place.member.id == to);
                addressee.for_each(|place| place.send(from(sender | PRIVATE)));
            }
        }
    }

    /// Notes that a connection has ended. The member's place is kept for a while.
    pub fn hang_up(&mut self, connection: u32, now: Duration) {
        let Some(index) = self.find(connection) else { return };
        self.places[index].line = None;
        self.places[index].heard = now;
        self.send_roster();
    }

    /// Frees the places that have been kept for long enough, and tells the room who has gone quiet.
    pub fn expire(&mut self, now: Duration) {
        self.places.retain(|place| place.line.is_some() || now < place.heard + PLACE_KEPT);
        let mut has_news = false;
        for place in self.places.iter_mut().filter(|it| it.line.is_some() && it.heard + AWAY_AFTER <= now) {
            has_news |= !std::mem::replace(&mut place.member.is_away, true);
        }
        if has_news {
            self.send_roster();
        }
    }

    fn find(&self, connection: u32) -> Option<usize> {
        self.places.iter().position(|place| place.line.is_some() && place.member.connection == connection)
    }

    fn send_roster(&self) {
        let connected = self.places.iter().filter(|place| place.line.is_some());
        self.tell(&Notice::Roster(connected.map(|place| place.member).collect()));
    }

    fn tell(&self, notice: &Notice) {
        let message = envelope(RELAY, notice);
        self.places.iter().for_each(|place| place.send(message.clone()));
    }
}

impl<Line: Fn(Vec<u8>)> Place<Line> {
    fn send(&self, message: Vec<u8>) {
        if let Some(line) = &self.line {
            line(message);
        }
    }
}
