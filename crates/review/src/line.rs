//! One move as data. Programs rely on its JSON: keys may be added, but none may change.
//!
//! # A line for each move
//!
//! `stackwell replay moves FILE` prints one line of JSON for each move of a replay, and `--review` adds the
//! bot's verdict. Later releases only add keys. Boards, cells and the names of pieces are [written as in
//! `sim`](sim.md#boards-cells-and-pieces).
//!
//! ```sh
//! stackwell bot modern --max-pieces 100 --record game.swr
//! stackwell replay moves game.swr | jq -c 'select(.clear.lines == 4) | .board'
//! stackwell replay moves game.swr --review | jq -c 'select(.review.verdict == "blunder") | [.index, .review.best]'
//! ```
//!
//! In this line, which is spread out here, the player holds an S and then clears two rows with a T:
//!
//! ```json
//! {"player": 0, "index": 0,
//!  "board": ["#######...", "########.#"], "queue": ["S", "T", "I", "O", "L", "J"], "hold": null,
//!  "combo": 0, "back_to_back": false, "incoming": 0, "held": true,
//!  "placement": {"piece": "T", "facing": 2, "cells": [[7, 1], [8, 0], [8, 1], [9, 1]]}, "spawn": 0, "lock": 14,
//!  "clear": {"lines": 2, "blocks": 20, "chain": 1, "spin": null, "combo": 1, "back_to_back": false, "perfect": true},
//!  "attack": 7, "sent": 7, "finesse": {"presses": 6, "faults": 4, "shortest": ["das-right", "half-turn"]},
//!  "score": 2138, "lines": 2, "level": 1}
//! ```
//!
//! `FILE` may also be a name from `stackwell scores`. An NES movie has to be
//! [imported](stored-files.md#fceux-movies) first. A move that was undone is not in a replay, and so has no
//! line. If a file is cut off or no longer gives its recorded game, the moves up to the fault are printed,
//! and the exit status is 1. In Rust, `stackwell_review::Moves` is an iterator over the same moves.
//!
//! With a cursor, as in `swap` and `grab`, a move is a `swap` or a `throw`, and the `queue` is empty. A
//! throw's `board` and `spawn` are those of its first pull.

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
    /// Whose move it is, from 0. The lines of a match are mixed, with each player's in order.
    pub player: usize,
    /// The player's name, in a match that has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// How many moves the player made before it.
    pub index: u32,
    /// What the player saw.
    #[serde(flatten)]
    pub position: Position,
    /// Whether hold was used.
    pub held: bool,
    /// The piece that locked, and where.
    pub placement: Placed,
    /// The frame on which that piece entered.
    pub spawn: u32,
    /// The frame on which it locked.
    pub lock: u32,
    /// All that cleared before the next move.
    pub clear: Clear,
    /// Its attack before cancelling, even with no opponent.
    pub attack: u32,
    /// Its attack after cancelling.
    pub sent: u32,
    /// Its presses. It is `null` for a tuck, for a piece that locks as it enters, and in games with colours.
    pub finesse: Option<Finesse>,
    /// The game's totals once its clears were counted.
    #[serde(flatten)]
    pub totals: Totals,
    /// Only with `--review`: the bot's opinion, or `null` if it has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<Option<Opinion>>,
}

/// A game before a move, and before any hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Position {
    /// The stack before the move, invisible blocks included.
    pub board: Vec<String>,
    /// Which of its blocks are joined, in a game such as `capsules`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub links: Option<Vec<String>>,
    /// The piece that was dealt, and then the previews, before any hold.
    pub queue: Vec<String>,
    /// The piece in the hold before the move, or `null`.
    pub hold: Option<String>,
    /// Blocks that were already being carried, as after a throw that had no room for all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub carried: Option<String>,
    /// The clears since the last piece that cleared nothing, before the move.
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
    /// The presses of shifts and turns that the piece took.
    pub presses: u32,
    /// How many of them were not needed.
    pub faults: u32,
    /// The shortest keys for the same cells, each of which is `left`, `right`, `das-left`, `das-right`,
    /// `clockwise`, `anticlockwise`, `half-turn` or `flip`.
    pub shortest: Vec<&'static str>,
}

/// What the bot makes of a move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Opinion {
    /// `good`, `mistake` or `blunder`. With pieces, a loss of 10 or more is a mistake, and one of 40 or more
    /// a blunder. With a cursor, those are 1 and 3.
    pub verdict: Verdict,
    /// How much worse the move is than the bot's, to two decimal places. A new hole costs about 20. With a
    /// cursor, it is the links by which one other move would have made a longer chain.
    pub loss: f64,
    /// The bot's move: its `held`, `piece`, `facing`, `cells` and `spin`. With a cursor, it is the move with
    /// the longer chain, or `null`: its `cells`, or its columns `from` and `to`, and its `chain`.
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
