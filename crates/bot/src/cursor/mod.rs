//! The bot for games with a cursor. [`Bot::player`](crate::Bot::player) plays them, and an [`Analysis`] advises.
//!
//! ```
//! use stackwell_bot::cursor::{Analysis, Step};
//! use stackwell_engine::{Game, Setup};
//! use stackwell_rules::{NoFiles, RuleFile};
//!
//! let file = RuleFile::parse("one.toml", b"extends = 'swap'\nstart.board = 'RRPRPP'", &NoFiles)?;
//! let setup = Setup::plain(file.rules().clone(), 1);
//! let mut analysis = Analysis::new(&Game::new(&setup).view(&setup), 2000).unwrap();
//! analysis.advance(u64::MAX);
//! assert_eq!(analysis.ranking()[0].step, Step::Swap { x: 2, y: 0 });
//! # Ok::<(), stackwell_rules::Error>(())
//! ```

mod judge;
mod player;
mod position;
mod search;

use stackwell_engine::View;

pub(crate) use player::CursorPlayer;
use position::Position;
use search::Search;

/// One move. Rows count as the board's do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// Exchange this cell with the one on its right.
    Swap {
        /// Its column.
        x: u8,
        /// Its row.
        y: u8,
    },
    /// Pull from one column, and throw up another.
    Carry {
        /// The column to pull from.
        from: u8,
        /// The column to throw up.
        to: u8,
    },
    /// Throw the blocks that are already being carried.
    Throw {
        /// The column to throw up.
        to: u8,
    },
}

/// A move and its value. Only differences between the values of one position mean anything.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The move.
    pub step: Step,
    /// The moves, this one included, of the best plan that begins with it.
    pub moves: u8,
    /// The links of the chain that ends that plan; 0 if it clears nothing.
    pub links: u8,
    /// Higher is better.
    pub value: f32,
}

/// A search of one position, which goes as far as it is told to.
pub struct Analysis(Search);

impl Analysis {
    /// Begins a search that will judge about `nodes` stacks. Swaps are for the stack as it will be once it is at
    /// rest. `None` in a game that has no cursor, or is over.
    pub fn new(view: &View, nodes: u64) -> Option<Self> {
        Some(Self(Search::new(Position::of(view)?, nodes, u32::MAX)))
    }

    /// Judges about this many more stacks, and returns whether the search is done.
    pub fn advance(&mut self, nodes: u64) -> bool {
        self.0.advance(nodes)
    }

    /// Every move that changes something, best first, as far as the search has gone.
    pub fn ranking(&self) -> Vec<Advice> {
        let advice = |plan: &search::Plan| Advice {
            step: plan.steps()[0],
            moves: plan.steps().len() as u8,
            links: plan.links,
            value: plan.value,
        };
        self.0.plans().iter().map(advice).collect()
    }
}

/// The one move that sets off the longest chain, and that chain's links. `None` if no move clears anything.
pub fn longest_chain(view: &View) -> Option<(Step, u8)> {
    let position = Position::of(view)?;
    let chain = |step| Some((step, position.after(position.pile, step)?.1.links));
    let chains = position.steps(&position.pile, true).into_iter().filter_map(chain);
    chains.filter(|&(_, links)| links > 0).max_by_key(|&(_, links)| links)
}
