//! What passes between a client and a relay. Only a relay needs this module.
//!
//! A client connects to `/room/SHARD?v=VERSION`, is greeted with [`Notice::Hello`], and answers with
//! [`Request::Enter`]. So no secret is in the address, where a proxy would log it.
//!
//! Every message is binary: four little-endian bytes with an id, and then a payload. On the way in the id is
//! the addressee's, and on the way out the sender's. What is sent to [`ALL`] reaches every member, the sender
//! too, in one order with the relay's own notices. The relay is [`RELAY`]; its payloads are [`Request`]s and
//! [`Notice`]s in the postcard format, and it reads no others. `v` and the bytes of [`Refusal::Version`] never
//! change meaning.

mod hub;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Code;
pub use hub::Hub;

/// The version of this protocol.
pub const VERSION: u32 = 2;
/// The size of the largest message, in bytes.
pub const MAX_MESSAGE: usize = 16 * 1024;
/// The most members of one room, whether they play or watch.
pub const MAX_MEMBERS: usize = 16;
/// How long a place is kept for a member whose connection broke.
pub(crate) const PLACE_KEPT: Duration = Duration::from_secs(20);
/// The relay's own id.
pub const RELAY: u32 = 0;
/// The id that addresses the whole room.
pub const ALL: u32 = u32::MAX;
/// Added to the sender's id on a message for one member. No member's id has this bit.
pub const PRIVATE: u32 = 1 << 31;
const MAX_RELEASE_BYTES: usize = 64;

/// A message to or from `id`.
pub fn envelope(id: u32, payload: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(payload, id.to_le_bytes().to_vec()).unwrap_or_default()
}

/// A message's id and payload.
pub fn open(message: &[u8]) -> Option<(u32, &[u8])> {
    message.split_first_chunk().map(|(id, payload)| (u32::from_le_bytes(*id), payload))
}

/// The relay's first message, to a client whose address has this query. After an error it hangs up.
pub fn greeting(query: &str) -> Result<Vec<u8>, Refusal> {
    let version = query.split('&').find_map(|pair| pair.strip_prefix("v=")?.parse().ok());
    (version == Some(VERSION)).then(|| envelope(RELAY, &Notice::Hello)).ok_or(Refusal::Version(VERSION))
}

/// Who is connecting, and to which room.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    /// The room.
    pub code: Code,
    /// What the other members know this one by.
    pub id: u32,
    /// A secret shared with the relay, and needed to take the same place again.
    pub key: u64,
    /// Tells a game that connects again from another that was given the same id and key.
    pub process: u32,
    /// Whether to make the room if there is none, as after a relay's restart.
    pub makes_room: bool,
    /// The game's version, which all members of a room must have in common.
    pub release: String,
}

impl Ticket {
    /// Reads a client's first message.
    pub fn read(message: &[u8]) -> Result<Self, Refusal> {
        let is_sound =
            |it: &Self| (RELAY + 1..PRIVATE).contains(&it.id) && it.release.len() <= MAX_RELEASE_BYTES;
        match open(message).map(|(to, payload)| (to, postcard::from_bytes(payload))) {
            Some((RELAY, Ok(Request::Enter(ticket)))) if is_sound(&ticket) => Ok(ticket),
            _ => Err(Refusal::Version(VERSION)),
        }
    }
}

/// What a client may say to the relay itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Asks for this number back.
    Echo(u64),
    /// Gives up the client's place.
    Leave,
    /// The first message.
    Enter(Ticket),
}

/// What the relay itself says.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    /// The last message of this connection.
    Refused(Refusal),
    /// Everyone who is connected, oldest connection first. It answers a ticket, and follows every change.
    Roster(Vec<Member>),
    /// This member has left on purpose.
    Left(u32),
    /// The answer to [`Request::Echo`].
    Echo(u64),
    /// Asks for the ticket.
    Hello,
}

/// One line of a roster.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// The id on the member's ticket.
    pub id: u32,
    /// A number that changes when the member connects again.
    pub connection: u32,
    /// Whether the member's game has gone quiet, though its connection lives.
    pub is_away: bool,
}

/// Why a relay turned a client away.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what it is")]
pub enum Refusal {
    #[error("The server is of a different version: it speaks protocol {0}, and this game {VERSION}.")]
    Version(u32),
    #[error("There is no room with that code. Check it, or ask for a new one.")]
    NoRoom,
    #[error("That room is full: it has {MAX_MEMBERS} players and spectators.")]
    Full,
    #[error("The server is full. Try again later.")]
    Busy,
    #[error(
        "The others in that room have Stackwell {}, and you have {}. You all need the same version.",
        crate::profile::excerpt(.0),
        crate::message::release()
    )]
    Release(String),
    #[error("You have entered this room from another tab or window.")]
    Replaced,
}

impl Refusal {
    /// The message that tells a client of it.
    pub fn message(self) -> Vec<u8> {
        envelope(RELAY, &Notice::Refused(self))
    }
}
