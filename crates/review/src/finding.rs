//! What a review makes of one move.

use std::ops::Range;

use serde::Serialize;
use stackwell_bot::{Advice, cursor::Step};
use stackwell_engine::{Game, Placement, PlayerId, Tick};

/// The least loss that counts as a mistake, in the bot's values, where a new hole costs about 20.
pub(crate) const MISTAKE: f32 = 10.0;
const BLUNDER: f32 = 40.0;
/// With a cursor, any missed link is a mistake, and this many are a blunder.
const BLUNDER_LINKS: f32 = 3.0;

/// A move that has been judged.
#[derive(Clone)]
pub struct Finding {
    /// Whose it is.
    pub player: PlayerId,
    /// The player's moves that it is about, from 0: one piece, or all that a cursor did between two rests.
    pub moves: Range<u32>,
    /// When `game` was seen. `None` for a piece that locked on the very tick that it entered.
    pub entered: Option<Tick>,
    /// The last tick before the move was made.
    pub until: Tick,
    /// The player's game before the move.
    pub game: Box<Game>,
    /// How much worse it is than the best: in the bot's values, or with a cursor in links.
    pub loss: f32,
    /// What was played, and what is best.
    pub comparison: Comparison,
}

/// What was played, and what is best.
#[derive(Clone)]
pub enum Comparison {
    /// Of a falling piece.
    Place {
        /// Where it locked.
        played: Placement,
        /// The bot's choice.
        best: Advice,
        /// The moves that would have been no mistake, the best first.
        good: Vec<Placement>,
    },
    /// Of a clear with a cursor.
    Chain {
        /// The links of the chain that was made.
        made: u8,
        /// The one move that offered a longer chain, if one did, and that chain's links.
        longer: Option<(Step, u8)>,
    },
}

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The best move, or nearly.
    Good,
    /// Clearly worse than the best.
    Mistake,
    /// Far worse.
    Blunder,
}

impl Finding {
    /// What its loss amounts to.
    pub fn verdict(&self) -> Verdict {
        let (mistake, blunder) = match self.comparison {
            Comparison::Place { .. } => (MISTAKE, BLUNDER),
            Comparison::Chain { .. } => (1.0, BLUNDER_LINKS),
        };
        match self.loss {
            loss if loss >= blunder => Verdict::Blunder,
            loss if loss >= mistake => Verdict::Mistake,
            _ => Verdict::Good,
        }
    }
}
