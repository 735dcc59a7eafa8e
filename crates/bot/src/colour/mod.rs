//! The bot for falling pieces that clear by colour. Each move takes three steps.
//!
//! 1. **Reach** (`routes`). It presses buttons on copies of the game, so it finds each kick, quick turn and slide that
//!    there is time for.
//! 2. **Search** (`beam`). A beam search plays the previews and the hold, with straight drops after the first piece.
//!    The engine's [`Stack`](stackwell_engine::colour::Stack) resolves each move. Only the probes for possible chains
//!    use a quicker count of links (`sketch`), which a test holds to the engine's.
//! 3. **Guesses.** With enough effort it plays on through several made-up queues, of four pieces for chains and one
//!    otherwise, and takes the move that does best on average. These queues owe nothing to the game's seed.
//!
//! For each piece it chooses one of three styles (`style`):
//!
//! | style | when | it judges a stack by |
//! | --- | --- | --- |
//! | `germs` | The well has germs | The blocks that it would take to clear each column from the top, and runs across that are nearly whole |
//! | `chains` | Groups clear, pieces split, each block falls alone, and later links pay more | The longest chain that one to three more blocks of one colour would set off, touching colours, and a shallow bowl |
//! | `tidy` | Otherwise | Height, and runs or groups that are nearly whole |
//!
//! It fires a chain once the well is about two thirds full, and sooner when pieces fall fast or the last piece is in
//! sight. In versus it also fires at its skill's length of chain, and weighs firing against being buried when a row
//! of nuisance or more waits.
//!
//! The style for chains takes its ideas from [Ama](https://github.com/citrus610/ama): beam search over made-up queues,
//! and probes for the chain that a few more blocks would set off.

mod beam;
mod chains;
mod germs;
mod player;
mod routes;
mod sketch;
mod style;
#[cfg(test)]
mod tests;
mod tidy;
mod well;

use stackwell_engine::spec::ClearBy;
use stackwell_engine::{Block, Board, Dealt, Hues, Placement, Rules, View};

pub(crate) use beam::{Brief, Search};
pub(crate) use player::ColourPlayer;
use routes::Routes;

use crate::hands::Hands;

/// Whether these rules are played by this module, and not as a game of rows.
pub(crate) fn is_played(rules: &Rules) -> bool {
    rules.spec().clearing.by != ClearBy::Rows {}
}

/// Where a piece locks, and which piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub at: Placement,
    pub hues: Hues,
    pub hold: bool,
}

impl Move {
    /// Whether both leave the same blocks in the same cells, whatever their facings.
    pub fn is_like(&self, other: &Self, rules: &Rules) -> bool {
        self.hold == other.hold && self.blocks(rules).eq(other.blocks(rules))
    }

    fn blocks<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = (i32, i32, Block)> + use<'a> {
        rules.blocks(self.at, self.hues)
    }
}

/// What a player sees of a game while a piece is in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sight {
    board: Blocks,
    /// The piece in play, and then the previews.
    pub queue: Vec<Dealt>,
    hold: Option<Dealt>,
    can_hold: bool,
    /// The game has no pieces beyond the queue.
    is_ending: bool,
    pending: u32,
    /// What there is time for. Without it, the piece drops straight from any column.
    timing: Option<Timing>,
}

/// A board that equals any other with the same blocks.
#[derive(Clone, Debug)]
struct Blocks(Board);

impl PartialEq for Blocks {
    fn eq(&self, Self(other): &Self) -> bool {
        let mut cells = (0..other.stack_height()).flat_map(|y| (0..other.width()).map(move |x| (x, y)));
        self.0.rows() == other.rows() && cells.all(|(x, y)| self.0.block(x, y) == other.block(x, y))
    }
}

impl Eq for Blocks {}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Timing {
    moves: Vec<Move>,
    /// Sixteenths of a row that a piece falls between two taps.
    fall: u32,
    /// The waiting garbage comes in after this piece. Otherwise its sender's chain is still going on.
    is_garbage_due: bool,
}

impl Sight {
    pub fn of(view: &View) -> Option<Self> {
        let active =
            Dealt { kind: view.active().filter(|_| is_played(view.rules()))?.kind, hues: view.active_hues() };
        Some(Self {
            board: Blocks(*view.board()),
            queue: std::iter::once(active).chain(view.coming()).collect(),
            hold: view.held_piece(),
            can_hold: view.can_hold(),
            is_ending: view.previews().len() < view.rules().spec().sight.previews.into(),
            pending: view.pending_garbage(),
            timing: None,
        })
    }

    /// The same, with only the moves that these hands have time for.
    pub fn in_time(view: &View, hands: Hands) -> Option<Self> {
        Some(Self::of(view)?.along(view, hands, &Routes::find(view, hands, 0)))
    }

    fn along(self, view: &View, hands: Hands, routes: &Routes) -> Self {
        let (rows, frames) = (view.gravity().numerator() as u64, u64::from(view.gravity().denominator()));
        let timing = Timing {
            moves: routes.moves().collect(),
            fall: (16 * rows * u64::from(hands.tap) / frames).min(1024) as u32,
            is_garbage_due: self.pending > 0 && routes.lets_garbage_in(view),
        };
        Self { timing: Some(timing), ..self }
    }

    /// Forgets all but this many pieces.
    pub fn shorten(&mut self, pieces: usize) {
        self.is_ending &= pieces >= self.queue.len();
        self.queue.truncate(pieces);
    }
}
