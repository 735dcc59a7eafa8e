//! What the members of a room say to each other. The relay reads none of it.
//!
//! [`Message::Hello`] comes first and keeps its bytes in every version. Any other change raises [`PROTOCOL`].

use serde::{Deserialize, Serialize};
use stackwell_engine::Buttons;

use crate::{Conclusion, profile::Card};

const PROTOCOL: u32 = 1;

/// What two members must have in common.
pub(crate) fn version() -> String {
    format!("{} (protocol {PROTOCOL})", env!("CARGO_PKG_VERSION"))
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Message {
    Hello(String),
    /// A player's name and game. `revision` rises with each change.
    Profile {
        revision: u32,
        card: Card,
    },
    Status(Status),
    /// Seat 0 begins a round with the profile of seat 1 that has this revision.
    Begin {
        round: u32,
        seed: u32,
        revision: u32,
        tally: [u32; 2],
    },
    /// To a spectator: a round is being played.
    Show {
        round: u32,
        seed: u32,
        cards: Box<[Card; 2]>,
    },
    Round(u32, InRound),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status {
    /// The revision of the opponent's profile that this player is ready to play against.
    pub(crate) ready_for: Option<u32>,
    pub(crate) tally: [u32; 2],
    /// To the relay and back.
    pub(crate) round_trip_millis: Option<u16>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum InRound {
    /// Seat 1 was no longer ready when the round began.
    Decline,
    /// A message of GGRS.
    Rollback(Vec<u8>),
    /// How many ticks the sender is ahead of what it has heard of us.
    Lead(i16),
    Check(Check),
    /// To a spectator: confirmed buttons from tick `first` on.
    Ticks {
        first: u32,
        held: Vec<[Buttons; 2]>,
        check: Option<Check>,
    },
    End(Conclusion),
}

/// The hash of a match after a number of confirmed ticks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Check {
    pub(crate) tick: u32,
    pub(crate) digests: [u64; 2],
}
