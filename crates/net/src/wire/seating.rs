//! Who is where in one room of a relay.

use std::time::Duration;

use stackwell_engine::PlayerId;

use super::{
    JoinAs, MAX_SPECTATORS, Member, Notice, RELAY, Refusal, Request, SEAT_KEPT, Ticket, envelope, open,
};

/// All that a relay knows of a room. Messages for a member go to its `Line`, which is dropped when the
/// member has gone or has connected again.
pub struct Seating<Line> {
    seats: usize,
    places: Vec<Place<Line>>,
    connections: u32,
}

struct Place<Line> {
    member: Member,
    key: u64,
    /// The line, or when it broke.
    line: Result<Line, Duration>,
}

impl<Line: Fn(Vec<u8>)> Seating<Line> {
    /// An empty room for this many players.
    pub fn new(seats: usize) -> Self {
        Self { seats, places: Vec::new(), connections: 0 }
    }

    /// Whether the room can be forgotten.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Gives a client a place, and returns the number of its connection.
    pub fn admit(&mut self, ticket: Ticket, line: Line) -> Result<u32, Refusal> {
        let known = self.places.iter().position(|place| place.member.id == ticket.id);
        let seat = match known {
            Some(index) if self.places[index].key == ticket.key => self.places.remove(index).member.seat,
            Some(_) => return Err(Refusal::Full),
            None => self.free_place(ticket.join_as)?,
        };
        self.connections = self.connections.wrapping_add(1);
        let member = Member { id: ticket.id, seat, connection: Some(self.connections) };
        self.places.push(Place { member, key: ticket.key, line: Ok(line) });
        self.send_roster();
        Ok(self.connections)
    }

    fn free_place(&self, join_as: JoinAs) -> Result<Option<PlayerId>, Refusal> {
        let taken = |seat| self.places.iter().filter(|place| place.member.seat == seat).count();
        let is_kept = self.places.iter().any(|place| place.line.is_err());
        let no_seat = if is_kept { Refusal::SeatKept } else { Refusal::Full };
        let mut free = PlayerId::all(self.seats).map(Some).filter(|&seat| taken(seat) == 0);
        match join_as {
            JoinAs::Player | JoinAs::Spectator if self.is_empty() => Err(Refusal::NoRoom),
            JoinAs::Spectator if taken(None) >= MAX_SPECTATORS => Err(Refusal::Crowded),
            JoinAs::Spectator => Ok(None),
            JoinAs::Player => free.next().ok_or(no_seat),
            JoinAs::Seat(seat) => free.find(|&it| it == Some(seat)).ok_or(Refusal::Full),
        }
    }

    /// Passes on or answers a message that came in on a connection.
    pub fn carry(&mut self, connection: u32, mut message: Vec<u8>) {
        let (Some(index), Some((to, payload))) = (self.find(connection), open(&message)) else { return };
        let sender = self.places[index].member;
        if to != RELAY {
            let addressee = self.places.iter().find(|place| place.member.id == to);
            // Spectators have nothing to say to each other.
            if let Some(place) = addressee.filter(|place| place.member.seat.or(sender.seat).is_some()) {
                message[..size_of::<u32>()].copy_from_slice(&sender.id.to_le_bytes());
                place.send(message);
            }
            return;
        }
        match postcard::from_bytes(payload) {
            Ok(Request::Echo(number)) => self.places[index].send(envelope(RELAY, &Notice::Echo(number))),
            Ok(Request::Leave) => {
                self.places.remove(index);
                self.tell(&Notice::Left(sender.id));
                self.send_roster();
            }
            Err(_) => {}
        }
    }

    /// Notes that a connection has ended. A player's seat is kept for a while.
    pub fn hang_up(&mut self, connection: u32, now: Duration) {
        let Some(index) = self.find(connection) else { return };
        let place = &mut self.places[index];
        place.member.connection = None;
        place.line = Err(now);
        if place.member.seat.is_none() {
            self.places.remove(index);
        }
        self.send_roster();
    }

    /// Frees the seats that have been kept for long enough.
    pub fn expire(&mut self, now: Duration) {
        let before = self.places.len();
        self.places.retain(|place| !matches!(place.line, Err(since) if since + SEAT_KEPT <= now));
        if self.places.len() != before {
            self.send_roster();
        }
    }

    fn find(&self, connection: u32) -> Option<usize> {
        self.places.iter().position(|place| place.member.connection == Some(connection))
    }

    fn send_roster(&self) {
        self.tell(&Notice::Roster(self.places.iter().map(|place| place.member).collect()));
    }

    fn tell(&self, notice: &Notice) {
        self.places.iter().for_each(|place| place.send(envelope(RELAY, notice)));
    }
}

impl<Line: Fn(Vec<u8>)> Place<Line> {
    fn send(&self, message: Vec<u8>) {
        if let Ok(line) = &self.line {
            line(message);
        }
    }
}
