//! What can go wrong, and how a match can end, in words for the player.

use serde::{Deserialize, Serialize};
use stackwell_engine::{Tick, Verdict};

use crate::wire::Refusal;

/// Why a room cannot be entered or has closed, or why another member was turned away.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what it is")]
pub enum Fault {
    #[error("That is no room code or link. A code has ten letters and digits, like 4F7KQ-M2XW9.")]
    NotACode,
    #[error("That is no server address. One looks like 192.168.1.5:7878 or wss://example.org.")]
    NotAServer,
    #[error("Cannot reach the server at {server}: {reason}.")]
    Unreachable { server: String, reason: String },
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The connection to the server was lost.")]
    ConnectionLost,
    #[error("Every seat is taken. You can watch, and play when one is free.")]
    NoSeat,
    #[error("A name has 1 to {0} characters, all of them visible.")]
    Name(usize),
    #[error("These rules cannot be played online: {0}")]
    Rules(String),
    #[error("Another member was turned away. {0}")]
    Peer(Box<Fault>),
    #[error("A game sent something that makes no sense.")]
    Garbled,
    #[error("This system gives no random numbers, which a room needs.")]
    NoRandomness,
}

/// Why a player lost without the match being played out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// They gave up, and are still in the room.
    Resigned,
    /// They left the room.
    Left,
    /// Their connection was gone for too long.
    Disconnected,
    /// They were connected, but their game stood still or lagged for too long, as it does in a hidden tab.
    Away,
    /// Their game broke the protocol.
    Garbled,
}

impl Cause {
    /// A sentence about the player who has this name, or with none, about the reader.
    pub(crate) fn explain(self, name: Option<&str>) -> String {
        let who = name.unwrap_or("You");
        let whose = name.map_or("Your".into(), |name| format!("{name}'s"));
        match self {
            Self::Resigned => format!("{who} gave up."),
            Self::Left => format!("{who} left the room."),
            Self::Disconnected => format!("{whose} connection was lost."),
            Self::Away => format!("{whose} game was hidden, asleep or lagging for too long."),
            Self::Garbled => format!("{whose} game sent something that makes no sense."),
        }
    }
}

/// How a round ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Conclusion {
    /// The match came to its end, by play or by forfeits.
    Played(Verdict),
    /// Two members had different hashes at this moment.
    Mismatch(Tick),
    /// We left or were cut off, or the match could not go on. Others may know who won.
    Unknown,
    /// The players have gone, and we only watched.
    Deserted,
}
