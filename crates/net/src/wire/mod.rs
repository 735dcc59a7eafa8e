//! What passes between a client and a relay. Only a relay needs this module.
//!
//! A client connects to `/room/CODE?TICKET`. Every message is binary: four little-endian bytes with a
//! member's id, and then a payload. On the way in the id is the addressee's, and on the way out the
//! sender's. The relay is [`RELAY`]; its payloads are [`Request`]s and [`Notice`]s in the postcard format,
//! and it reads no others. The `v` of a ticket and the bytes of [`Refusal::Version`] never change meaning.

mod seating;

use std::{fmt, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};
use stackwell_engine::PlayerId;

pub use seating::Seating;

/// The version of this protocol.
pub const VERSION: u32 = 1;
/// The size of the largest message, in bytes.
pub const MAX_MESSAGE: usize = 16 * 1024;
/// Players in one room.
pub const SEATS: usize = 2;
/// The most spectators in one room.
pub const MAX_SPECTATORS: usize = 8;
/// How long a seat is kept for a player whose connection broke.
pub(crate) const SEAT_KEPT: Duration = Duration::from_secs(20);
/// The relay's own id.
pub const RELAY: u32 = 0;

/// A message to or from the member `id`.
pub fn envelope(id: u32, payload: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(payload, id.to_le_bytes().to_vec()).unwrap_or_default()
}

/// A message's id and payload.
pub fn open(message: &[u8]) -> Option<(u32, &[u8])> {
    message.split_first_chunk().map(|(id, payload)| (u32::from_le_bytes(*id), payload))
}

/// The place that a client asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JoinAs {
    /// This seat, in a room that is made if need be, as it is after a relay's restart.
    Seat(PlayerId),
    /// Any free seat of a room that exists.
    Player,
    /// A spectator's place in a room that exists.
    Spectator,
}

/// Who is connecting, written as the query of the address.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ticket {
    /// What the other members know this one by.
    pub id: u32,
    /// A secret shared with the relay, and needed to take the same place again.
    pub key: u64,
    /// The place that it asks for.
    pub join_as: JoinAs,
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let join_as = match self.join_as {
            JoinAs::Seat(seat) => &format!("seat{}", seat.index()),
            JoinAs::Player => "player",
            JoinAs::Spectator => "spectator",
        };
        write!(f, "v={VERSION}&as={join_as}&id={}&key={}", self.id, self.key)
    }
}

impl FromStr for Ticket {
    type Err = Refusal;

    fn from_str(query: &str) -> Result<Self, Refusal> {
        let field = |name| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        let read = || {
            field("v").filter(|version| version.parse() == Ok(VERSION))?;
            Some(Self {
                id: field("id")?.parse().ok().filter(|&id| id != RELAY)?,
                key: field("key")?.parse().ok()?,
                join_as: match field("as")? {
                    "player" => JoinAs::Player,
                    "spectator" => JoinAs::Spectator,
                    other => JoinAs::Seat(PlayerId::new(other.strip_prefix("seat")?.parse().ok()?)),
                },
            })
        };
        read().ok_or(Refusal::Version(VERSION))
    }
}

/// What a client may say to the relay itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Asks for this number back.
    Echo(u64),
    /// Gives up the client's place.
    Leave,
}

/// What the relay itself says.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    /// The last message of this connection.
    Refused(Refusal),
    /// Everyone in the room. It is the first message, and follows every change.
    Roster(Vec<Member>),
    /// This member has left on purpose.
    Left(u32),
    /// The answer to [`Request::Echo`].
    Echo(u64),
}

/// One line of a roster.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// The id on the member's ticket.
    pub id: u32,
    /// The member's seat, or None for a spectator.
    pub seat: Option<PlayerId>,
    /// A number that changes when the member connects again. None while a seat is only being kept.
    pub connection: Option<u32>,
}

/// Why a relay turned a client away.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what it is")]
pub enum Refusal {
    #[error("The server is of a different version: it speaks protocol {0}, and this game {VERSION}.")]
    Version(u32),
    #[error("There is no room with that code. Check it, or ask for a new one.")]
    NoRoom,
    #[error("That room already has two players. You can still watch.")]
    Full,
    #[error("That room already has {MAX_SPECTATORS} spectators.")]
    Crowded,
    #[error("The server is full. Try again later.")]
    Busy,
    #[error("A seat is being kept for a player whose connection broke. Try again in {} seconds.", SEAT_KEPT.as_secs())]
    SeatKept,
}
