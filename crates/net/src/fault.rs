//! What can go wrong, and how a match can end, in words for the player.

use serde::{Deserialize, Serialize};
use stackwell_engine::Verdict;

use crate::wire::Refusal;

/// Why a room cannot be entered or has closed, or why another member was turned away.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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
    #[error("The other player has Stackwell {theirs}, and you have {ours}. You both need the same version.")]
    Version { theirs: String, ours: String },
    #[error("A name has 1 to {0} characters, all of them visible.")]
    Name(usize),
    #[error("These rules cannot be played online: {0}")]
    Rules(String),
    #[error("The other player was turned away. {0}")]
    Peer(Box<Fault>),
    #[error("Their game sent something that makes no sense.")]
    Garbled,
    #[error("This system gives no random numbers, which a room needs.")]
    NoRandomness,
}

/// Why a player lost without the match being played out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cause {
    /// They gave up, and are still in the room.
    Resigned,
    /// They left the room.
    Left,
    /// Their connection was gone for too long.
    Disconnected,
    /// They were connected, but their game stood still for too long, as it does in a hidden tab.
    Away,
    /// Their game broke the protocol.
    Garbled,
}

/// How a match ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Conclusion {
    /// It was played to the end.
    Played(Verdict),
    /// The player in this seat lost it, for this cause.
    Forfeit(usize, Cause),
    /// The two games had different hashes at this tick.
    Mismatch(u32),
    /// A spectator lost sight of it.
    Unseen,
}

impl Conclusion {
    /// Who won, if the match counts.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Played(verdict) => Some(verdict),
            Self::Forfeit(loser, _) => Some(Verdict::Winner(usize::from(loser == 0))),
            Self::Mismatch(_) | Self::Unseen => None,
        }
    }

    /// Why the match was broken off, if it was, for the player in `seat` or for a spectator.
    pub fn explain(self, names: [&str; 2], seat: Option<usize>) -> Option<String> {
        let (loser, cause) = match self {
            Self::Played(_) => return None,
            Self::Forfeit(loser, cause) => (loser, cause),
            Self::Mismatch(tick) => {
                return Some(format!("The two games differed at frame {tick}, so the match does not count."));
            }
            Self::Unseen => return Some("The players can no longer be heard.".into()),
        };
        let name = names.get(loser)?;
        let (who, whose) =
            if seat == Some(loser) { ("You", "Your".into()) } else { (*name, format!("{name}'s")) };
        Some(match cause {
            Cause::Resigned => format!("{who} gave up."),
            Cause::Left => format!("{who} left the room."),
            Cause::Disconnected => format!("{whose} connection was lost."),
            Cause::Away => format!("{whose} tab was hidden, or the game asleep, for too long."),
            Cause::Garbled => format!("{whose} game sent something that makes no sense."),
        })
    }

    pub(crate) fn is_sound(self) -> bool {
        !matches!(self, Self::Forfeit(2.., _) | Self::Played(Verdict::Winner(2..)))
    }
}
