//! The bot as an advisor: it ranks the moves of a position, and presses nothing.

use stackwell_engine::{Hues, Kind, Placement, Spin, View};

use crate::arena::Arena;
use crate::colour::{self, Brief, Move, Sight};
use crate::evaluate::Evaluator;
use crate::hands::Hands;
use crate::pending::Sliced;
use crate::planner::Planner;
use crate::reach::Landing;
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
    /// The colours of the piece, in rules that clear by them. Facings then differ if their colours do.
    pub hues: Hues,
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
    search: Method,
}

enum Method {
    Rows(Box<Search>),
    Colours(colour::Search),
    /// The rules have no pieces, or they clear by colour and the position has none.
    Nothing,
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
        if !bot.has_weights() {
            let brief =
                Brief { aim: bot.aim, chain: u8::MAX, nodes: effort.nodes, follows_all: effort.followed > 0 };
            let search = position.colours.clone().map_or(Method::Nothing, |mut sight| {
                sight.shorten(position.queue.len());
                Method::Colours(colour::Search::new(&bot.model.rules, &sight, brief))
            });
            return Analysis { search, bot };
        }
        let exists = |kind: &Kind| kind.index() < bot.model.kinds.len();
        let queue = position.queue.iter().copied().take_while(exists).collect();
        let position = Position { queue, hold: position.hold.filter(exists), ..position.clone() };
        let evaluator = Evaluator::new(&bot.model, &bot.weights, &position);
        Analysis {
            search: Method::Rows(Box::new(Search::new(&bot.model, evaluator, &position, effort))),
            bot,
        }
    }

    /// A finished search of about `nodes` stacks, which drops poor moves early and so sees further for the best.
    pub fn choose(&self, position: &Position, nodes: u64) -> Analysis {
        let mut analysis = self.analysis(position, Effort { nodes, followed: 0, guesses: true });
        analysis.advance(u64::MAX);
        analysis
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

    /// Locks a piece into the position's stack, as the rules would, and counts its clears. The queue and the hold
    /// are left to the caller. Returns false, and changes nothing, if the piece is not on empty cells of the well.
    pub fn lock(&self, position: &mut Position, at: Placement, spin: Spin) -> bool {
        let (model, mut state) = (&self.model, position.state(&self.model));
        let rows = 0..model.sky.min(u64::BITS) as i32;
        let is_free = |(x, y): (i32, i32)| rows.contains(&y) && state.field.solid(x, 0) >> y & 1 == 0;
        if !model.has(at) || !model.rules.cells(at).all(is_free) {
            return false;
        }
        model.lock(&mut state, Landing { spot: model.cells_of(at), spin });
        position.take_up(&state);
        true
    }

    /// The position of the piece in play, or of the next one, with only the moves that a player with this
    /// skill's tapping rate still has time for. `None` if it cannot be known yet.
    pub fn position_in_time(&self, view: &View, skill: &Skill) -> Option<Position> {
        let (bot, hands) = (self.within(&Arena::of(view))?, Hands::new(skill.tap_frames(view.rules())));
        if colour::is_played(view.rules()) {
            return Some(Position {
                colours: Some(Box::new(Sight::in_time(view, hands)?)),
                ..Position::seen(view)?
            });
        }
        Planner::foresee(&bot.model, view, hands).map(|planner| planner.position)
    }
}

impl Analysis {
    /// Judges about this many more stacks, and returns whether the search is done.
    pub fn advance(&mut self, nodes: u64) -> bool {
        fn advance(search: &mut impl Sliced, nodes: u64) -> bool {
            search.advance(nodes);
            search.is_done()
        }
        match &mut self.search {
            Method::Rows(search) => advance(search.as_mut(), nodes),
            Method::Colours(search) => advance(search, nodes),
            Method::Nothing => true,
        }
    }

    /// Finishes the search on all cores, with the same result as on one.
    pub fn finish(&mut self) {
        match &mut self.search {
            Method::Rows(search) => search.finish(),
            Method::Colours(search) => search.finish(),
            Method::Nothing => {}
        }
    }

    /// Stacks judged so far.
    pub fn nodes(&self) -> u64 {
        match &self.search {
            Method::Rows(search) => search.nodes(),
            Method::Colours(search) => search.nodes(),
            Method::Nothing => 0,
        }
    }

    /// Every move, best first, as far as the search has gone.
    pub fn ranking(&self) -> Vec<Advice> {
        let advice = |(choice, value): (Choice, f32)| {
            let spot = choice.landing.spot;
            let at = self.bot.model.kind(spot.kind).placement(spot);
            Advice { at, hues: Hues::NONE, hold: choice.hold, spin: choice.landing.spin, value }
        };
        let coloured = |(Move { at, hues, hold }, value)| Advice { at, hues, hold, spin: Spin::None, value };
        match &self.search {
            Method::Rows(search) => search.ranking().into_iter().map(advice).collect(),
            Method::Colours(search) => search.ranking().into_iter().map(coloured).collect(),
            Method::Nothing => Vec::new(),
        }
    }

    /// The move that leaves the same blocks as this one, with this spin if that can be done. `None` if the piece
    /// cannot get there.
    pub fn judge(&self, at: Placement, spin: Spin) -> Option<Advice> {
        let model = &self.bot.model;
        if !model.has(at) {
            return None;
        }
        let is_same = |advice: &Advice| {
            let blocks = |at| model.rules.blocks(at, advice.hues);
            model.cells_of(advice.at) == model.cells_of(at) && blocks(advice.at).eq(blocks(at))
        };
        self.ranking().into_iter().filter(is_same).min_by_key(|advice| advice.spin != spin)
    }
}
