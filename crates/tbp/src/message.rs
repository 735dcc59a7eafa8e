//! The protocol's messages. Unknown types and keys are ignored, as it asks.
//!
//! # Waiting garbage
//!
//! The protocol has no message for garbage that is about to rise, so Stackwell adds one. A bot that lists
//! `"incoming"` in the `features` of its `info` gets this before `suggest`, whenever rows are waiting:
//!
//! ```json
//! {"type": "incoming", "rows": 4}
//! ```
//!
//! The number holds until the next `play` or `start`. Our own bot has this feature.

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) const WIDTH: usize = 10;
pub(crate) const HEIGHT: usize = 40;
/// The letter of a block that came from no piece.
pub(crate) const GARBAGE: &str = "G";
/// Our extension of the protocol, as a bot lists it among its features.
pub(crate) const INCOMING: &str = "incoming";

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum ToBot {
    Rules {
        randomizer: Option<serde_json::Value>,
    },
    Start(Start),
    Suggest,
    Play {
        #[serde(rename = "move")]
        chosen: Move,
    },
    NewPiece {
        piece: char,
    },
    /// The rows of garbage that wait to rise, for a bot with the feature [`INCOMING`]. It holds until the next move.
    Incoming {
        rows: u32,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum FromBot {
    Info {
        name: String,
        #[serde(default)]
        version: String,
        #[serde(default)]
        author: String,
        #[serde(default)]
        features: Vec<String>,
    },
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<Move>,
        #[serde(default)]
        move_info: serde_json::Value,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Start {
    pub hold: Option<char>,
    /// The pieces, with the one in play first.
    pub queue: Vec<char>,
    #[serde(default)]
    pub combo: u32,
    #[serde(default)]
    pub back_to_back: bool,
    /// The rows, from the floor up.
    pub board: Vec<Vec<Option<String>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub randomizer: Option<serde_json::Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Move {
    pub location: Location,
    #[serde(default)]
    pub spin: Spin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Location {
    #[serde(rename = "type")]
    pub piece: char,
    pub orientation: Orientation,
    pub x: i32,
    pub y: i32,
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { piece, orientation, x, y } = self;
        write!(out, "{piece:?} facing {} at x {x}, y {y}", format!("{orientation:?}").to_lowercase())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Orientation {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Spin {
    #[default]
    None,
    Mini,
    Full,
}
