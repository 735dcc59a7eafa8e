//! `stackwell.Solver`, `Count` and `Solution`.

use std::sync::Arc;
use std::task::Poll;

use pyo3::prelude::*;
use stackwell_engine::{Hues, Rules, Spin};
use stackwell_records::fumen;
use stackwell_solve::{self as solve, Hand, Options, Pattern, Problem};

use crate::convert::{Any, Reduced, reduced, value_error, within};
use crate::game::Game;
use crate::placements::Placement;
use crate::rules::{self, RuleSet};
use crate::start;
use crate::threads::{self, in_slices, watched};

/// The work between two looks for Ctrl-C.
const SLICE: u32 = 10_000;

/// Finds perfect clears, in any rules that clear rows. It ignores gravity, and so gives each piece all the time that
/// it needs.
///
/// - `rules`: as for `Game`.
/// - `hold` and `half_turns`: whether it may use the hold and half turns, in rules that have them.
#[pyclass(frozen, module = "stackwell")]
pub struct Solver {
    rules: Arc<RuleSet>,
    solver: solve::Solver,
    hold: bool,
    half_turns: bool,
}

/// What `Solver.count` returns: how many of a pattern's queues have a perfect clear.
#[pyclass(frozen, get_all, module = "stackwell")]
pub struct Count {
    /// The number of queues that have a perfect clear.
    solved: u64,
    /// The number of queues in the pattern.
    queues: u64,
    /// The first hundred queues that have no perfect clear, each as a list of pieces.
    failures: Vec<Vec<String>>,
    /// Why no queue has a perfect clear, if counting cells shows that. Otherwise None.
    obstacle: Option<String>,
}

/// One perfect clear, from `Solver.solutions`.
#[pyclass(frozen, module = "stackwell")]
pub struct Solution {
    problem: Problem,
    solution: solve::Solution,
}

fn line_count(lines: i64) -> PyResult<usize> {
    within("lines", lines, 1..=stackwell_engine::limits::MAX_ROWS as i64)
}

fn placements(rules: &Rules, solution: &solve::Solution) -> Vec<Placement> {
    solution
        .steps
        .iter()
        .map(|step| Placement::new(rules, step.at, Hues::NONE, step.hold, Spin::None))
        .collect()
}

impl Solver {
    fn problem(&self, board: Option<&Any>, queue: &str, lines: i64) -> PyResult<(Problem, Pattern)> {
        let rows = start::with_board(&self.rules.rules, board)?.board;
        let problem = self.solver.problem(&rows, line_count(lines)?).map_err(value_error)?;
        let pattern = Pattern::parse(&self.rules.rules, queue);
        Ok((problem, pattern.map_err(|why| value_error(format!("`queue`: {why}")))?))
    }
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (rules=None, *, hold=true, half_turns=true))]
    fn new(rules: Option<&Any>, hold: bool, half_turns: bool) -> PyResult<Self> {
        let rules = RuleSet::of(rules, None, None, None)?;
        let solver = solve::Solver::new(&rules.rules, Options::default().hold(hold).half_turns(half_turns));
        Ok(Self { solver: solver.map_err(value_error)?, rules, hold, half_turns })
    }

    /// Counts the queues that can clear the board in `lines` lines. `board` is as for `Game`, or None for an empty
    /// well. `queue` is a pattern as solution-finder writes it, such as `"T,*p4"`. It uses all cores, unless
    /// `threads` gives a number.
    #[pyo3(signature = (board, queue, lines=4, *, threads=None))]
    fn count(
        &self,
        py: Python,
        board: Option<&Any>,
        queue: &str,
        lines: i64,
        threads: Option<i64>,
    ) -> PyResult<Count> {
        let ((problem, pattern), threads) = (self.problem(board, queue, lines)?, threads::count(threads)?);
        let count =
            watched(py, |goes_on| problem.count(&pattern, threads, &|_| goes_on()))?.map_err(value_error)?;
        let names = |queue: &Vec<_>| {
            queue.iter().map(|&kind| self.rules.rules.piece(kind).name().to_owned()).collect()
        };
        Ok(Count {
            solved: count.solved,
            queues: count.queues,
            failures: count.failures.iter().map(names).collect(),
            obstacle: problem.obstacle(&pattern),
        })
    }

    /// Lists the different perfect clears of a pattern's queues, up to `limit` of them. The other arguments are
    /// those of `count`.
    #[pyo3(signature = (board, queue, lines=4, *, limit=1000))]
    fn solutions(
        &self,
        py: Python,
        board: Option<&Any>,
        queue: &str,
        lines: i64,
        limit: i64,
    ) -> PyResult<Vec<Solution>> {
        let ((problem, pattern), limit) =
            (self.problem(board, queue, lines)?, within("limit", limit, 1..=u32::MAX.into())?);
        let found = watched(py, |goes_on| problem.solutions(&pattern, limit, &mut |_| goes_on()))?
            .map_err(value_error)?;
        Ok(found.list.into_iter().map(|solution| Solution { problem: problem.clone(), solution }).collect())
    }

    /// The placements that empty a game's well in `lines` lines, using only the pieces that the player can see.
    /// Give each to `Game.place` in turn. None if there is no such clear.
    #[pyo3(signature = (game, lines=4))]
    fn solve(&self, py: Python, game: &Bound<Game>, lines: i64) -> PyResult<Option<Vec<Placement>>> {
        let session = game.try_borrow()?.0.clone();
        if session.rules.rules.digest() != self.rules.rules.digest() {
            let (own, other) = (self.rules.title(), session.rules.title());
            return Err(value_error(format!(
                "the solver has other rules ({own}) than the game ({other}): use Solver(game.rules)"
            )));
        }
        let session = session.ahead().unwrap_or(session);
        let (view, lines) = (session.view(), line_count(lines)?);
        let Some(active) = view.active() else { return Ok(None) };
        // A stage or a trigger may have changed the rules.
        let options = Options::default().hold(self.hold).half_turns(self.half_turns);
        let solver = match view.rules().is(view.written_rules()) {
            true => self.solver.clone(),
            false => solve::Solver::new(view.rules(), options).map_err(value_error)?,
        };
        let hand = Hand {
            queue: [&[active.kind], view.previews()].concat(),
            held: view.hold(),
            may_hold: view.can_hold(),
        };
        let mut search = solver.problem_in(view.board(), lines).map_err(value_error)?.search(&hand);
        let mut answer = Poll::Pending;
        in_slices(py, || {
            answer = search.advance(SLICE);
            answer.is_ready()
        })?;
        let Poll::Ready(Some(solution)) = answer else { return Ok(None) };
        Ok(Some(placements(view.rules(), &solution)))
    }

    fn __repr__(&self) -> String {
        format!("<Solver: {}>", self.rules.title())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduced::<Self>(py, (rules::Rules(self.rules.clone()), self.hold, self.half_turns))
    }

    #[staticmethod]
    fn _restore(rules: &Any, hold: bool, half_turns: bool) -> PyResult<Self> {
        Self::new(Some(rules), hold, half_turns)
    }
}

#[pymethods]
impl Count {
    fn __repr__(&self) -> String {
        let why = self.obstacle.as_ref().map_or(String::new(), |why| format!(": {why}"));
        format!("<Count: solved={}, queues={}{why}>", self.solved, self.queues)
    }
}

#[pymethods]
impl Solution {
    /// Its placements in the order of play, for one of the queues that has this clear.
    #[getter]
    fn placements(&self) -> Vec<Placement> {
        placements(self.problem.rules(), &self.solution)
    }

    /// Its rows as text, top first and separated by `/`, with the pieces lettered in the order of play.
    #[getter]
    fn drawing(&self) -> String {
        self.problem.drawing(&self.solution)
    }

    /// The clear as a fumen. None if a fumen cannot hold the well or the pieces.
    #[getter]
    fn fumen(&self) -> Option<String> {
        fumen::encode_stacks(self.problem.rules(), &self.problem.pictures(&self.solution)).ok()
    }

    fn __repr__(&self) -> String {
        format!("<Solution: {}>", self.drawing())
    }
}
