//! Why an outside bot is out of the game, in words that blame it only for its own faults.
//!
//! # When a bot cannot go on
//!
//! | ending | cause |
//! | --- | --- |
//! | `forfeit` | The bot takes over 10 seconds to be ready or over 5 to answer, dies, writes anything but messages (a line is at most 1 MB), or suggests no move that the protocol allows. |
//! | `out-of-reach` | The protocol allows the bot's move, but this game's speed or rules do not. The message says that this is not the bot's fault. |
//!
//! Either ending loses a match. A duel's standings say how many games ended out of reach.

use serde::{Serialize, Serializer};

/// Why an outside bot is out of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Forfeit {
    /// It broke the protocol, or could not be run.
    #[error("{bot} forfeits: {why}")]
    Fault {
        /// Its name.
        bot: String,
        /// What it did.
        why: String,
    },
    /// Its move is legal in the protocol's game, and cannot be made in this one.
    #[error(
        "{bot} cannot go on, through no fault of its own: the protocol allows its move, {chosen}, but this \
         game's speed or rules put it out of reach"
    )]
    OutOfReach {
        /// Its name.
        bot: String,
        /// The move, in words.
        chosen: String,
    },
    /// The protocol cannot describe the rules, so no bot was started.
    #[error("{0}")]
    Rules(String),
}

impl Forfeit {
    /// Whether the bot did nothing wrong.
    pub fn is_blameless(&self) -> bool {
        !matches!(self, Self::Fault { .. })
    }

    /// What results call the end of its game.
    pub(crate) fn ending(&self) -> &'static str {
        if self.is_blameless() { "out-of-reach" } else { "forfeit" }
    }

    /// The forfeit with no folder in its text, since a bot's error output often names its files.
    pub(crate) fn without_folders(self) -> Self {
        match self {
            Self::Fault { bot, why } => Self::Fault { bot, why: without_folders(&why) },
            other => other,
        }
    }
}

impl Serialize for Forfeit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A text without what lies between the root of its first path and its last separator. A folder's name may have
/// spaces, so where one path ends cannot be told.
pub(crate) fn without_folders(text: &str) -> String {
    let is_separator = |letter| matches!(letter, '/' | '\\');
    let is_root =
        |&at: &usize| !text[..at].ends_with(char::is_alphanumeric) && !text[at + 1..].starts_with(' ');
    let root = text.match_indices(is_separator).map(|(at, _)| at).find(is_root);
    match root.zip(text.rfind(is_separator)).filter(|(root, last)| root < last) {
        Some((root, last)) => format!("{}…{}", &text[..root], &text[last..]),
        None => text.to_owned(),
    }
}
