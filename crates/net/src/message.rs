//! What the members of a room say to each other. The relay reads none of it.
//!
//! Everybody hears the same [`Frame`]s in the same order, and applies them to a copy of the room's
//! [`State`](crate::state::State). Any change to them, or to that state, raises [`PROTOCOL`].

use serde::{Deserialize, Serialize};
use stackwell_engine::{Buttons, PlayerId, Side, Tick};

use crate::bounded::at_most;
use crate::parcel::Part;
use crate::profile::Brought;
use crate::state::{Record, SeatId};
use crate::{Cause, Settings};

const PROTOCOL: u32 = 3;
/// The most in one [`Say`]. Any more wishes go in the next, and a member never has nearly so many moves.
pub(crate) const MAX_WISHES: usize = 64;
pub(crate) const MAX_MOVES: usize = 1024;

/// The release and the protocol, which all members of a room must have in common.
pub(crate) fn release() -> String {
    format!("{} (protocol {PROTOCOL})", env!("CARGO_PKG_VERSION"))
}

/// A message to the whole room.
#[derive(Serialize, Deserialize)]
pub(crate) enum Frame {
    /// Nobody has the state, so the sender's becomes the room's. The number seeds its chance.
    Found(u64),
    /// Asks one member for the state as it is at this frame. It comes privately, in `(nonce, Part)`s.
    Ask {
        donor: u32,
        nonce: u32,
    },
    Say(Say),
    /// Some of a [`Say`] that is too long for one message.
    Part(Part),
}

/// A change to the state. One that is not allowed when its turn comes does nothing.
#[derive(Serialize, Deserialize)]
pub(crate) enum Say {
    /// The number lets the sender know the echo.
    Wishes(u32, #[serde(deserialize_with = "at_most::<MAX_WISHES, _, _>")] Vec<Wish>),
    /// For the round that has this id.
    Moves(u32, #[serde(deserialize_with = "at_most::<MAX_MOVES, _, _>")] Vec<Move>),
    /// The sender remembers more of the latest round than the state does.
    Recall(Box<Record>),
}

/// A change to the lobby.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Wish {
    /// Joins the lobby, or changes a name.
    Enter {
        name: String,
        is_maker: bool,
    },
    /// Takes a seat for the sender or one of its CPUs, or changes what is played in it.
    Sit {
        slot: u32,
        profile: Box<Brought>,
        cpu: Option<String>,
    },
    Unseat(SeatId),
    Side(SeatId, Side),
    Settings(Settings),
    /// Agrees to play, having seen so many changes by others.
    Ready(Option<u32>),
    /// Milliseconds to the relay and back.
    Ping(u16),
    /// This member has been cut off for too long.
    Forget(u32),
}

/// A change to a round's record. Members are named by their ids.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Move {
    /// The buttons of the sender's seats, tick by tick, and by how many ticks it leads the slowest.
    Press { first: Tick, held: Vec<Buttons>, lead: i8 },
    /// The sender's hash of a confirmed moment.
    Check(Tick, u64),
    /// A seat presses no more buttons: it is out, or else it gives up.
    Close(PlayerId),
    /// Play goes on without this member's buttons.
    Excuse(u32),
    /// The sender presses buttons again.
    Return,
    /// A member leaves the round for good. With a tick, only if the record still stands there.
    Drop(u32, Cause, Option<Tick>),
    /// This connection of a member may take part.
    Admit { member: u32, connection: u32 },
    /// A suspended record has all that the sender knows of the round.
    Vouch,
    /// The sender is still here, now that everybody has vouched for this attempt.
    Resume(u32),
    /// The sender's match is over, with this hash. `winners` has a bit for each player who scores a win.
    End { hash: u64, winners: u8 },
    /// A suspended round will not go on.
    Abandon,
}
