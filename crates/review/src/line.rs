//! One move as data. `docs/moves.md` specifies its JSON, and programs rely on it: keys may be added, but none may
//! change.

use std::fmt;

use serde::Serialize;
use stackwell_bot::cursor::Step;
use stackwell_engine::{Dealt, Rules, Stroke, Turn, View};
use stackwell_records::notation::{self, Cells, Clear, Placed, Totals};

use crate::{Comparison, Finding, Verdict};

/// A piece that locked, or a swap or a throw. It displays as one line of JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// Whose it is, from 0.
    pub player: usize,
    /// The player's name, in a match that has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// How many moves the player made before it.
    pub index: u32,
    /// What the player saw.
    #[serde(flatten)]
    pub position: Position,
    /// Whether the piece came by a hold.
    pub held: bool,
    /// Where it went.
    pub placement: Placed,
    /// The frame on which that piece entered.
    pub spawn: u32,
    /// The frame on which it locked.
    pub lock: u32,
    /// All that cleared before the next move.
    pub clear: Clear,
    /// Its attack before cancelling.
    pub attack: u32,
    /// Its attack after cancelling.
    pub sent: u32,
    /// Its presses, where those are judged.
    pub finesse: Option<Finesse>,
    /// The game's figures once its clears were counted.
    #[serde(flatten)]
    pub totals: Totals,
    /// In a review, the bot's opinion, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<Option<Opinion>>,
}

/// A game before a move, and before any hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Position {
    /// The stack, as [`notation::board`] draws it.
    pub board: Vec<String>,
    /// Its joins, as [`notation::links`] draws them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub links: Option<Vec<String>>,
    /// The piece that was dealt, and then the previews.
    pub queue: Vec<String>,
    /// The piece in the hold.
    pub hold: Option<String>,
    /// Blocks that were already being carried, as after a throw that had no room for all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub carried: Option<String>,
    /// Clears since the last piece that cleared nothing.
    pub combo: u32,
    /// Whether a spin or a clear of four would be back-to-back.
    pub back_to_back: bool,
    /// Garbage that was waiting.
    pub incoming: u32,
}

/// The presses of shifts and turns that a piece took.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finesse {
    /// How many there were.
    pub presses: u32,
    /// How many of them were not needed.
    pub faults: u32,
    /// The shortest keys for the same cells.
    pub shortest: Vec<&'static str>,
}

/// What the bot makes of a move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Opinion {
    /// How bad it is.
    pub verdict: Verdict,
    /// [`Finding::loss`], to two places.
    pub loss: f64,
    /// The bot's move. With a cursor, there is one only if it makes a longer chain.
    pub best: Option<Best>,
}

/// The bot's move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Best {
    /// A place for a piece.
    Place {
        /// Whether to hold first.
        held: bool,
        /// Where it goes.
        #[serde(flatten)]
        placement: Placed,
        /// The spin that it makes.
        spin: Option<&'static str>,
    },
    /// A swap.
    Swap {
        /// The two cells.
        cells: Cells,
        /// The links of its chain.
        chain: u8,
    },
    /// A pull and a throw.
    Carry {
        /// The column to pull from.
        from: u8,
        /// The column to throw up.
        to: u8,
        /// The links of its chain.
        chain: u8,
    },
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl Position {
    pub(crate) fn of(view: &View, dealt: Option<Dealt>) -> Self {
        let name = |piece| view.rules().name_of(piece);
        Self {
            board: notation::board(view),
            links: notation::links(view),
            queue: dealt
                .into_iter()
                .flat_map(|first| [first].into_iter().chain(view.coming()))
                .map(name)
                .collect(),
            hold: view.held_piece().map(name),
            carried: notation::carried(view),
            combo: view.clears_running(),
            back_to_back: view.back_to_back(),
            incoming: view.pending_garbage(),
        }
    }
}

impl Finesse {
    pub(crate) fn new(presses: u32, fewest: &stackwell_engine::Finesse) -> Self {
        let name = |stroke: &Stroke| match *stroke {
            Stroke::Tap(..0) => "left",
            Stroke::Tap(_) => "right",
            Stroke::Slide(..0) => "das-left",
            Stroke::Slide(_) => "das-right",
            Stroke::Turn(Turn::Clockwise) => "clockwise",
            Stroke::Turn(Turn::Anticlockwise) => "anticlockwise",
            Stroke::Turn(Turn::Half) => "half-turn",
            Stroke::Turn(Turn::Flip) => "flip",
        };
        let shortest = fewest.keys().iter().map(name).collect();
        Self { presses, faults: presses.saturating_sub(fewest.allowed()), shortest }
    }
}

impl Opinion {
    pub(crate) fn of(finding: &Finding, rules: &Rules) -> Self {
        let best = match finding.comparison {
            Comparison::Place { best, .. } => Some(Best::Place {
                held: best.hold,
                placement: Placed::new(rules, best.at, best.hues),
                spin: notation::spin(best.spin),
            }),
            Comparison::Chain { longer: Some((Step::Swap { x, y }, chain)), .. } => {
                Some(Best::Swap { cells: Placed::swap(x, y).cells, chain })
            }
            Comparison::Chain { longer: Some((Step::Carry { from, to }, chain)), .. } => {
                Some(Best::Carry { from, to, chain })
            }
            Comparison::Chain { .. } => None,
        };
        Self { verdict: finding.verdict(), loss: (f64::from(finding.loss) * 100.0).round() / 100.0, best }
    }
}
