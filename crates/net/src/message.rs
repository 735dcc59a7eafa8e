//! What the members of a room say to each other. The relay reads none of it.
//!
//! [`Message::Hello`] comes first and keeps its bytes in every version. Any other change raises [`PROTOCOL`].
//! Each list has an entry for every player, in the order of their seats, unless it says otherwise.

use serde::{Deserialize, Serialize};
use stackwell_engine::{Buttons, PlayerId, Tick};

use crate::{Conclusion, profile::RawProfile};

const PROTOCOL: u32 = 2;

/// The release and the protocol, which all members of a room must have in common.
pub(crate) fn version() -> String {
    format!("{} (protocol {PROTOCOL})", env!("CARGO_PKG_VERSION"))
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Message {
    /// The sender's [`version`].
    Hello(String),
    /// A player's name and game. `revision` rises with each change.
    Profile { revision: u32, profile: RawProfile },
    /// A player's status, sent whenever it changes.
    Status(Status),
    /// The first player proposes a round between the profiles that have these revisions.
    Begin { round: u32, seed: u32, revisions: Vec<u32>, wins: Vec<u32> },
    /// To a spectator: a round is being played.
    Show { round: u32, seed: u32, profiles: Vec<RawProfile> },
    /// A message about the round that has this id.
    Round(u32, InRound),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status {
    /// The revisions of the profiles that this player is ready to play with.
    pub(crate) ready_for: Option<Vec<u32>>,
    /// Rounds won. It is empty until somebody wins.
    pub(crate) wins: Vec<u32>,
    /// The time to the relay and back.
    pub(crate) round_trip_millis: Option<u16>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum InRound {
    /// The sender agrees to the round that was proposed.
    Accept,
    /// A player was no longer ready, so the round is called off.
    Decline,
    /// From the first player: everyone has accepted, and the countdown begins.
    Start,
    /// The sender's next tick, and how many ticks it is ahead of the buttons that it has received.
    Buttons { held: Buttons, lead: i16 },
    /// What the sender has confirmed, sent at intervals and at the end.
    Checksum(Checksum),
    /// To a spectator: every player's confirmed buttons, tick by tick from `first`, and all retirements so far.
    Ticks { first: Tick, held: Vec<Buttons>, retirements: Vec<(Tick, PlayerId)>, checksum: Option<Checksum> },
    /// The sender's last message of the round.
    End(Conclusion),
}

/// The hash of each game, and the places that are known, at a confirmed moment.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Checksum {
    pub(crate) tick: Tick,
    pub(crate) digests: Vec<u64>,
    pub(crate) placings: Vec<Option<u8>>,
}
