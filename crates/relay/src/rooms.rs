//! The rooms of a relay. Each has a lock of its own, so that none waits for another.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use stackwell_net::{
    Code,
    wire::{Hub, Refusal, Ticket},
};

/// Queues a message for a member, and never waits.
pub(crate) type Line = Box<dyn Fn(Vec<u8>) + Send>;
type Room = Arc<Mutex<Hub<Line>>>;

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Rooms {
    by_code: Mutex<HashMap<Code, Room>>,
    limit: usize,
    started: Instant,
}

/// A member's place in a room. Dropping it hangs up.
pub(crate) struct Place {
    room: Room,
    connection: u32,
    started: Instant,
}

impl Rooms {
    pub(crate) fn new(limit: usize) -> Self {
        Self { by_code: Mutex::default(), limit, started: Instant::now() }
    }

    pub(crate) fn admit(&self, ticket: Ticket, line: Line) -> Result<Place, Refusal> {
        let rooms = &mut *locked(&self.by_code);
        if !rooms.contains_key(&ticket.code) {
            if !ticket.makes_room {
                return Err(Refusal::NoRoom);
            } else if rooms.len() >= self.limit {
                return Err(Refusal::Busy);
            }
        }
        let room = rooms.entry(ticket.code).or_default();
        let connection = locked(room).admit(ticket, line, self.started.elapsed())?;
        Ok(Place { room: room.clone(), connection, started: self.started })
    }

    /// Frees kept places and empty rooms, for ever.
    pub(crate) async fn sweep(&self) {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            locked(&self.by_code).retain(|_, room| {
                let mut room = locked(room);
                room.expire(self.started.elapsed());
                !room.is_empty()
            });
        }
    }
}

impl Place {
    pub(crate) fn carry(&self, message: &[u8]) {
        locked(&self.room).carry(self.connection, message, self.started.elapsed());
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        locked(&self.room).hang_up(self.connection, self.started.elapsed());
    }
}
