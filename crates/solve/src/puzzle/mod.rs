//! Makes puzzles: a stack is proposed by chance, and kept if the search clears it.

mod carve;
mod leisure;
mod plain;

use std::task::Poll;

use fastrand::Rng;
use stackwell_engine::limits::MAX_PREVIEWS;
use stackwell_engine::{Block, Board, Kind, Placement, Setup};

use self::carve::Slab;
pub use self::leisure::at_leisure;
use crate::{Hand, Problem, Rows, Search, Solution, Solver};

/// The piece in play and the previews.
const IN_SIGHT: usize = MAX_PREVIEWS + 1;
/// Work is done in steps of this size, so that a seed gives the same puzzle however it is sliced.
const STEP: u32 = 1000;
/// The work after which one proposal is given up, and after which an easier kind of puzzle is tried.
const PATIENCE: u32 = 100_000;
const PATIENCE_IN_ALL: u32 = 400_000;
/// The work of carving a stack.
const CARVING: u32 = 200;
/// Pieces that are dealt for a carving in case others do not fit.
const RESERVES: usize = 3;
/// The most pieces of a clear from an empty well that can be searched while a player waits.
const LONGEST_OPENING: u32 = 10;

/// What a puzzle is to be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The pieces to place.
    pieces: usize,
    /// It is the end of a clear from an empty well, with pieces as the rules deal them.
    is_opening: bool,
    /// Pieces that go under an overhang.
    tucks: u32,
    /// The pieces come in an order that may need the hold.
    is_shuffled: bool,
    /// There is one piece more than is needed.
    has_spare: bool,
}

impl Lesson {
    /// The most pieces that a puzzle has in these rules. Where blocks do not fall as whole rows the search is far slower,
    /// and a hint should not keep a player waiting.
    pub fn most_pieces(solver: &Solver) -> usize {
        match solver.problem(&[], solver.most_lines(&solver.rules().empty_board())) {
            Ok(all) if all.falls_by_rows() => IN_SIGHT,
            Ok(all) if all.well().is_straight => 5,
            _ => 4,
        }
    }

    /// A puzzle of this level, from 1. Past 30 they grow no harder.
    pub fn level(level: u32) -> Self {
        let reached = |levels: &[u32]| levels.iter().filter(|&&from| level >= from).count();
        Self {
            pieces: 2 + reached(&[3, 7, 12, 18, 25]),
            is_opening: false,
            tucks: reached(&[9, 21, 30]) as u32,
            is_shuffled: level >= 5,
            has_spare: level >= 15,
        }
    }

    /// The last pieces of a clear that began in an empty well. In rules where such clears are too long or too rare, it
    /// is a puzzle of as many pieces.
    pub fn ending(pieces: usize) -> Self {
        let pieces = pieces.max(1);
        Self { pieces, is_opening: true, tucks: 0, is_shuffled: true, has_spare: true }
    }

    fn eased(self) -> Option<Self> {
        Some(match self {
            Self { is_opening: true, .. } => Self { is_opening: false, ..self },
            Self { tucks: 1.., .. } => Self { tucks: self.tucks / 2, ..self },
            Self { pieces: 2.., .. } => Self { pieces: self.pieces - 1, ..self },
            _ => return None,
        })
    }
}

/// A stack, and pieces with which it can be cleared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The stack, without the well's fixed cells.
    pub stack: Rows,
    /// The pieces. They are all in sight with six previews.
    pub hand: Hand,
    /// The lines of `solution`.
    pub lines: usize,
    /// One way to clear it, in which no piece has to be stopped in mid-fall.
    pub solution: Solution,
}

/// Makes one puzzle, a little at a time. The same rules, lesson and seed give the same puzzle.
pub struct Maker {
    solver: Solver,
    well: Board,
    lesson: Lesson,
    rng: Rng,
    trial: Option<Trial>,
    /// The work done since the lesson was last eased.
    spent: u32,
}

/// A proposal that is being searched.
struct Trial {
    /// `None` for a whole clear from the empty well, of which the puzzle will be the end.
    stack: Option<Rows>,
    hand: Hand,
    search: Search,
    spent: u32,
}

impl Maker {
    /// It does no work until [`advance`](Self::advance).
    pub fn new(solver: &Solver, mut lesson: Lesson, seed: u64) -> Self {
        let well = solver.rules().empty_board();
        lesson.pieces = lesson.pieces.min(Lesson::most_pieces(solver));
        // Among fixed cells even a spare piece can be played into a clear, and so must be searched.
        lesson.has_spare &=
            solver.problem(&[], solver.most_lines(&well)).is_ok_and(|all| all.well().is_straight);
        Self { solver: solver.clone(), well, lesson, rng: Rng::with_seed(seed), trial: None, spent: 0 }
    }

    /// Does about this much [work](Search::advance). The answer is `None` if not even a puzzle of one piece was found.
    pub fn advance(&mut self, work: u32) -> Poll<Option<Puzzle>> {
        let mut done = 0;
        while done < work {
            if self.spent > PATIENCE_IN_ALL && self.trial.is_none() {
                let Some(easier) = self.lesson.eased() else { return Poll::Ready(None) };
                (self.lesson, self.spent) = (easier, 0);
            }
            let mut left = STEP;
            match self.trial.take() {
                None => {
                    left -= CARVING;
                    self.trial = if self.lesson.is_opening { self.opening() } else { self.carved() };
                }
                Some(mut trial) => match trial.search.spend(&mut left) {
                    Poll::Pending if trial.spent < PATIENCE => {
                        self.trial = Some(Trial { spent: trial.spent + STEP, ..trial })
                    }
                    Poll::Pending | Poll::Ready(None) => {}
                    Poll::Ready(Some(solution)) => {
                        left = 0;
                        if let Some(puzzle) = self.take_up(trial, solution) {
                            return Poll::Ready(Some(puzzle));
                        }
                    }
                },
            }
            let used = (STEP - left).max(1);
            (done, self.spent) = (done.saturating_add(used), self.spent.saturating_add(used));
        }
        Poll::Pending
    }

    /// The first pieces of a new game.
    fn deal(&mut self, count: usize) -> Vec<Kind> {
        let setup = Setup::plain(self.solver.rules().clone(), self.rng.u32(..));
        setup.deals().skip(setup.queue().len()).take(count).collect()
    }

    /// A clear from the empty well in four lines, or as few more as the pieces can fill.
    fn opening(&mut self) -> Option<Trial> {
        let (solver, smallest) = (&self.solver, self.solver.sizes(u64::MAX).min()?);
        let cells = |problem: &Problem| problem.well().open(0).count_ones() * problem.pile().lines() as u32;
        let suits = |it: &Problem| {
            cells(it).is_multiple_of(solver.unit(u64::MAX))
                && (cells(it) / smallest) as usize >= self.lesson.pieces
        };
        let problem = (4..).map_while(|lines| solver.problem(&[], lines).ok()).find(suits);
        let Some(problem) =
            problem.filter(|it| it.falls_by_rows() && cells(it) / smallest <= LONGEST_OPENING)
        else {
            self.lesson.is_opening = false;
            return None;
        };
        let queue = self.deal((cells(&problem) / smallest) as usize + usize::from(solver.has_hold()));
        let hand = Hand { queue, held: None, may_hold: true };
        Some(Trial { stack: None, search: problem.search(&hand), hand, spent: 0 })
    }

    fn carved(&mut self) -> Option<Trial> {
        let Lesson { pieces, tucks, is_shuffled, has_spare, .. } = self.lesson;
        let mut queue = self.deal(pieces + RESERVES);
        let (solver, rng) = (&self.solver, &mut self.rng);
        let cells: u32 = queue[..pieces].iter().map(|&kind| solver.size(kind)).sum();
        let mut slab = Slab::new(solver, &self.well, cells, rng.u32(..3) as usize);
        let mut tucks_left = tucks;
        // The first piece out is the last one in, and has no hole beside it to be tucked from.
        for place in (0..pieces).rev() {
            let is_tucked = place + 1 < pieces && rng.u32(..=place as u32) < tucks_left;
            tucks_left -= u32::from(is_tucked);
            // In a tight well few pieces fit, so each that is left gets a try.
            let fitting = (0..=place)
                .rev()
                .chain(pieces..queue.len())
                .find(|&it| slab.take(queue[it], is_tucked, rng))?;
            queue.swap(fitting, place);
        }
        queue.truncate(pieces + usize::from(has_spare && solver.has_hold()));
        let stack = slab.stack().filter(|_| tucks == 0 || slab.has_overhang())?;
        if is_shuffled && solver.has_hold() {
            // A piece that comes early can wait in the hold.
            for later in (1..queue.len()).rev().filter(|_| rng.bool()) {
                queue.swap(later - 1, later);
            }
        }
        self.propose(stack, queue)
    }

    fn propose(&self, stack: Rows, mut queue: Vec<Kind>) -> Option<Trial> {
        let held = (queue.len() > IN_SIGHT).then(|| queue.remove(0));
        let hand = Hand { queue, held, may_hold: true };
        let problem = self.solver.problem(&stack, stack.len() - self.well.floor()).ok()?;
        // Where it costs little, the search is the coach's, which finds any shorter clear first.
        let search = if problem.falls_by_rows() {
            self.solver.search(problem.board(), &hand)
        } else {
            problem.search(&hand)
        };
        Some(Trial { search, stack: Some(stack), hand, spent: 0 })
    }

    /// The puzzle that a trial has proved, if it will do. The end of a whole clear becomes the next trial.
    fn take_up(&mut self, trial: Trial, solution: Solution) -> Option<Puzzle> {
        let problem = trial.search.problem()?;
        let Some(stack) = trial.stack else {
            let (mut stack, mut queue) = (
                vec![vec![None; self.well.width()]; problem.floor() + problem.well().height],
                trial.hand.queue,
            );
            for step in &solution.steps[..solution.steps.len().checked_sub(self.lesson.pieces)?] {
                queue.remove(queue.iter().position(|&kind| kind == step.at.kind)?);
                self.lock(&mut stack, step.at);
            }
            queue.truncate(self.lesson.pieces + usize::from(self.solver.has_hold()));
            // Players seldom build over a hole, so for a while only stacks with none are taken.
            let covers = |rows: &[Vec<Option<Block>>]| {
                rows[0].iter().zip(&rows[1]).any(|(low, high)| low.is_none() && high.is_some())
            };
            if self.spent > PATIENCE || !stack[problem.floor()..].windows(2).any(covers) {
                self.trial = self.propose(stack, queue);
            }
            return None;
        };
        let is_good = solution.steps.len() >= self.lesson.pieces && problem.is_plain(&solution);
        is_good.then(|| Puzzle { stack, hand: trial.hand, lines: problem.pile().lines(), solution })
    }

    /// Paints a piece into a stack whose rows fall whole, and takes out those that are full.
    fn lock(&self, stack: &mut Rows, at: Placement) {
        self.solver
            .rules()
            .cells(at)
            .for_each(|(x, y)| stack[y as usize][x as usize] = Some(Block::Piece(at.kind)));
        let width = self.well.width() - self.well.fixed_rows()[self.well.floor()].count_ones() as usize;
        stack.retain(|row| row.iter().flatten().count() < width);
    }
}
