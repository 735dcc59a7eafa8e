//! The bot as an advisor: it ranks the moves of a position, and presses nothing.

use stackwell_engine::{Kind, Placement, Spin, View};

use crate::arena::Arena;
use crate::evaluate::Evaluator;
use crate::pilot::Hands;
use crate::planner::Planner;
use crate::search::{Choice, Effort, Search};
use crate::{Bot, Position, Skill};

/// The effort of the first round of a search against the clock, and of each slice between looks at it.
const FIRST_ROUND: u64 = 4000;
const SLICE: u64 = 1000;
const LAST_ROUND: u64 = 1 << 25;

/// A move and its value. Only differences between the values of one position mean anything.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// Where the piece locks. Of the facings that cover the same cells, this is the first.
    pub at: Placement,
    /// Whether to press hold first.
    pub hold: bool,
    /// The spin that the move is meant to be.
    pub spin: Spin,
    /// Higher is better.
    pub value: f32,
}

/// A search of one position, which goes as far as it is told to.
pub struct Analysis {
    bot: Bot,
    search: Search,
}

impl Bot {
    /// Begins a search that will judge about `nodes` stacks, and follow every move to the end of the queue.
    /// The queue ends before any piece that the rules do not have.
    pub fn analyse(&self, position: &Position, nodes: u64) -> Analysis {
        self.analysis(position, Effort { nodes, followed: usize::MAX, guesses: true })
    }

    fn analysis(&self, position: &Position, effort: Effort) -> Analysis {
        let bot =
            position.arena.as_ref().and_then(|arena| self.within(arena)).unwrap_or_else(|| self.clone());
        let exists = |kind: &Kind| kind.index() < bot.model.kinds.len();
        let queue = position.queue.iter().copied().take_while(exists).collect();
        let position = Position { queue, hold: position.hold.filter(exists), ..position.clone() };
        let evaluator = Evaluator::new(&bot.model, &bot.weights, &position);
        Analysis { search: Search::new(&bot.model, evaluator, &position, effort), bot }
    }

    /// Searches ever wider until `out_of_time` says to stop, and returns the last search that was finished.
    /// The first, which is brief, always is.
    pub fn analyse_until(&self, position: &Position, mut out_of_time: impl FnMut() -> bool) -> Analysis {
        let round = |nodes| self.analysis(position, Effort { nodes, followed: 0, guesses: true });
        let (mut finished, mut nodes) = (round(FIRST_ROUND), FIRST_ROUND);
        finished.advance(u64::MAX);
        while nodes < LAST_ROUND {
            nodes *= 3;
            let mut wider = round(nodes);
            while !wider.advance(SLICE) {
                if out_of_time() {
                    return finished;
                }
            }
            finished = wider;
        }
        finished
    }

    /// The position of the piece in play, or of the next one, with only the moves that a player with this
    /// skill's tapping rate still has time for. `None` if it cannot be known yet.
    pub fn position_in_time(&self, view: &View, skill: &Skill) -> Option<Position> {
        let (bot, hands) = (self.within(&Arena::of(view))?, Hands::new(skill.tap_frames(view.rules())));
        Planner::foresee(&bot.model, view, hands).map(|planner| planner.position)
    }
}

impl Analysis {
    /// Judges about this many more stacks, and returns whether the search is done.
    pub fn advance(&mut self, nodes: u64) -> bool {
        self.search.advance(nodes);
        self.search.is_done()
    }

    /// Finishes the search on all cores, with the same result as on one.
    pub fn finish(&mut self) {
        self.search.finish_on_all_cores();
    }

    /// Stacks judged so far.
    pub fn nodes(&self) -> u64 {
        self.search.nodes
    }

    /// Every move, best first, as far as the search has gone.
    pub fn ranking(&self) -> Vec<Advice> {
        let advice = |(choice, value): (Choice, f32)| {
            let spot = choice.landing.spot;
            let at = self.bot.model.kind(spot.kind).placement(spot);
            Advice { at, hold: choice.hold, spin: choice.landing.spin, value }
        };
        self.search.ranking().into_iter().map(advice).collect()
    }

    /// The move that covers the same cells as this one, with this spin if that can be done. `None` if the piece
    /// cannot get there.
    pub fn judge(&self, at: Placement, spin: Spin) -> Option<Advice> {
        let model = &self.bot.model;
        if !model.has(at) {
            return None;
        }
        let same_cells =
            self.ranking().into_iter().filter(|advice| model.cells_of(advice.at) == model.cells_of(at));
        same_cells.min_by_key(|advice| advice.spin != spin)
    }
}
