//! The search for one known queue, in slices.

use std::task::Poll;

use stackwell_engine::{Board, Kind, Placement};

use crate::memo::Room;
use crate::pattern::MAX_LENGTH;
use crate::queues::{Hold, Node, Queues};
use crate::walk::{Scout, Walk};
use crate::world::{Grid, Holes, World};
use crate::{Problem, Solution, Solver};

/// The pieces that a player has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    /// The piece in play, and those that follow it.
    pub queue: Vec<Kind>,
    /// The piece in the hold.
    pub held: Option<Kind>,
    /// The hold has not been used for the piece in play.
    pub may_hold: bool,
}

/// A search that does a little at a time, and keeps little in memory.
pub struct Search {
    hand: Hand,
    /// The problems that are yet to be tried, the next last.
    waiting: Vec<Problem>,
    walk: Option<(Problem, Box<dyn Slices + Send>)>,
}

/// The work of beginning a walk.
const SETTING_OUT: u32 = 500;

trait Slices {
    fn advance(&mut self, work: &mut u32) -> Poll<Option<Vec<Placement>>>;
}

impl<W: World> Slices for Walk<W> {
    fn advance(&mut self, work: &mut u32) -> Poll<Option<Vec<Placement>>> {
        Walk::advance(self, work)
            .map_or(Poll::Pending, |solved| Poll::Ready((solved != 0).then(|| self.path())))
    }
}

impl Solver {
    /// Begins to look for any way to empty a game's board with a hand, in however many lines. Blocks may go anywhere
    /// below the rows where pieces enter.
    ///
    /// # Panics
    /// If the board or a piece is from other rules.
    pub fn search(&self, board: &Board, hand: &Hand) -> Search {
        let cells = hand.queue.iter().chain(&hand.held).map(|&kind| self.size(kind)).sum();
        let waiting = self.problems_in(board, cells).into_iter().rev().collect();
        Search { hand: hand.clone(), waiting, walk: None }
    }
}

impl Problem {
    /// Begins to look for a clear with the first 64 pieces of a hand.
    ///
    /// # Panics
    /// If the rules have no such piece.
    pub fn search(&self, hand: &Hand) -> Search {
        Search { hand: hand.clone(), waiting: vec![self.clone()], walk: None }
    }

    fn slices(&self, hand: &Hand) -> Box<dyn Slices + Send> {
        match Holes::new(self, Room::SMALL) {
            Some(world) => Box::new(self.walk(world, hand)),
            None => Box::new(self.walk(Grid::new(self, Room::SMALL), hand)),
        }
    }

    fn walk<W: World>(&self, world: W, hand: &Hand) -> Walk<W> {
        let (mut pieces, mut supply) =
            (hand.queue[..hand.queue.len().min(MAX_LENGTH)].to_vec(), self.supply(Node::END));
        if supply.hold == Hold::Free {
            supply.spare = hand.held;
            match (&mut supply.spare, pieces.first_mut()) {
                _ if !hand.may_hold => supply.hold = Hold::Used,
                // The spare is tried first, and a player would rather not hold for nothing.
                (Some(held), Some(in_play)) => std::mem::swap(held, in_play),
                _ => {}
            }
        }
        let mut queues = Queues::empty();
        supply.node = queues.prefixed(&pieces, Node::END);
        let mut walk = Walk::new(Scout::new(self.solver(), world, queues, Room::SMALL), Room::SMALL);
        walk.begin(walk.scout.world.start(), supply);
        walk
    }
}

impl Search {
    /// Does about this much work, of which a desktop does 10,000 in a few milliseconds at most. The answer is a clear, or
    /// `None` if there is none.
    pub fn advance(&mut self, mut work: u32) -> Poll<Option<Solution>> {
        self.spend(&mut work)
    }

    /// As [`advance`](Self::advance), and takes what it does from `work`.
    pub(crate) fn spend(&mut self, work: &mut u32) -> Poll<Option<Solution>> {
        loop {
            if let Some((_, walk)) = &mut self.walk
                && let Some(path) = std::task::ready!(walk.advance(work))
            {
                return Poll::Ready(Some(Solution::new(&self.hand, &path)));
            }
            let Some(problem) = self.waiting.pop() else { return Poll::Ready(None) };
            *work = work.saturating_sub(SETTING_OUT);
            self.walk = Some((problem.clone(), problem.slices(&self.hand)));
        }
    }

    /// The problem that is being tried, or that was solved.
    pub(crate) fn problem(&self) -> Option<&Problem> {
        self.walk.as_ref().map(|(problem, _)| problem)
    }
}
