//! A stack, and the lines in which it is to be cleared.

use std::sync::Arc;

use stackwell_engine::spec::ClearGravity;
use stackwell_engine::{Block, Board, Rules};

use crate::queues::{Hold, Node, Queues, Supply};
use crate::world::{Pile, low};
use crate::{Error, Pattern, Solver};

/// What stays the same while a problem is solved.
pub(crate) struct Well {
    pub solver: Solver,
    /// The fixed cells of each row of the well, as far up as there are any.
    pub fixed: Vec<u32>,
    /// The rows at the bottom that are wholly fixed. The problem's own rows are counted from above them.
    pub floor: usize,
    /// The rows above those that blocks may fill.
    pub height: usize,
    /// Each of the problem's rows has the same fixed cells.
    pub is_straight: bool,
    full_row: u32,
}

impl Well {
    fn new(solver: &Solver, board: &Board, height: usize) -> Self {
        let (mut fixed, floor) = (board.fixed_rows().to_vec(), board.floor());
        let is_straight = fixed[floor..floor + height].iter().all(|&row| row == fixed[floor]);
        while fixed.pop_if(|row| *row == 0).is_some() {}
        Self {
            solver: solver.clone(),
            fixed,
            floor,
            height,
            is_straight,
            full_row: low(board.width()) as u32,
        }
    }

    /// Whether blocks move only as whole rows, so that a clear is a tiling of the holes.
    fn falls_by_rows(&self) -> bool {
        self.is_straight
            && self.gravity() == ClearGravity::Rows
            && !self.solver.rules().spec().clearing.splits
    }

    /// The cells of one of the problem's rows that are not fixed.
    pub fn open(&self, y: usize) -> u32 {
        self.full_row & !self.fixed.get(self.floor + y).unwrap_or(&0)
    }

    pub fn gravity(&self) -> ClearGravity {
        self.solver.rules().spec().clearing.gravity
    }
}

/// A stack to clear in a number of lines. A clone is a shared reference.
#[derive(Clone)]
pub struct Problem(Arc<Parts>);

struct Parts {
    well: Well,
    board: Board,
    pile: Pile,
}

impl Solver {
    /// The problem of clearing these rows, which are from the floor up and are joined as at the start of a game.
    pub fn problem(&self, rows: &[Vec<Option<Block>>], lines: usize) -> Result<Problem, Error> {
        let mut board = self.rules().empty_board();
        for (y, row) in rows.iter().enumerate() {
            for (x, &block) in row.iter().enumerate().filter(|(_, block)| block.is_some()) {
                if x >= board.width() || y >= board.height() {
                    let (width, height) = (board.width(), board.height());
                    return Err(Error(format!(
                        "the stack does not fit this well of {width} columns and {height} rows"
                    )));
                }
                board.set(x, y, block);
            }
        }
        self.pose(&board, lines, true)
    }

    /// The problem of clearing a game's own board, with the joins that it has.
    pub fn problem_in(&self, board: &Board, lines: usize) -> Result<Problem, Error> {
        let own = self.rules().empty_board();
        if (board.width(), board.height()) != (own.width(), own.height()) {
            return Err(Error("the board is from a well of another size".into()));
        }
        self.pose(board, lines, false)
    }

    /// The most lines that a problem can have in this well.
    pub(crate) fn most_lines(&self, board: &Board) -> usize {
        self.headroom().saturating_sub(board.floor())
    }

    fn pose(&self, board: &Board, lines: usize, joins_touching: bool) -> Result<Problem, Error> {
        let (most, height) = (self.most_lines(board), board.pile_height().saturating_sub(board.floor()));
        if lines == 0 {
            return Err(Error("a perfect clear has at least 1 line".into()));
        } else if lines > most {
            return Err(Error(format!(
                "{lines} lines would reach the rows where pieces enter: the limit in this well is {most}"
            )));
        } else if height > lines {
            return Err(Error(format!(
                "the stack is {height} rows high, and no block may be above the {lines} lines to clear"
            )));
        }
        let well = Well::new(self, board, lines);
        let mut pile = Pile::of(&well, board, lines, joins_touching);
        pile.clear(&well, u64::MAX);
        Ok(Problem(Arc::new(Parts { well, board: *board, pile })))
    }

    /// A problem for each number of lines in which so many cells might clear a game's board, the lowest first. Blocks
    /// may go as high as they like.
    pub(crate) fn problems_in(&self, board: &Board, cells: u32) -> Vec<Problem> {
        let (most, height) = (self.most_lines(board), board.pile_height().saturating_sub(board.floor()));
        if height > most || most == 0 {
            return Vec::new();
        }
        let whole = Well::new(self, board, most);
        let narrowest =
            (0..most).map(|y| whole.open(y).count_ones()).filter(|&cells| cells > 0).min().unwrap_or(1);
        let (least, enough) = (
            if whole.falls_by_rows() { height.max(1) } else { 1 },
            (board.block_count() + cells) / narrowest,
        );
        let problem = |lines| {
            let well = Well::new(self, board, if whole.falls_by_rows() { lines } else { most });
            Problem(Arc::new(Parts { pile: Pile::of(&well, board, lines, false), well, board: *board }))
        };
        (least..=most.min(enough as usize)).map(problem).collect()
    }
}

impl Problem {
    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.solver().rules()
    }

    /// The most pieces of a pattern that can matter: those that fit in the lines, and one for the hold.
    pub fn pieces_used(&self, pattern: &Pattern) -> usize {
        let smallest = self.solver().sizes(pattern.kinds()).min().unwrap_or(1);
        (self.most_cells() / smallest) as usize + usize::from(self.solver().has_hold())
    }

    /// Why no queue of a pattern can be solved, if that is plain from counting cells.
    pub fn obstacle(&self, pattern: &Pattern) -> Option<String> {
        let (cells, solver) = (self.well().is_straight.then(|| self.most_cells())?, self.solver());
        let (unit, largest) = (solver.unit(pattern.kinds()), solver.sizes(pattern.kinds()).max()?);
        let (needed, length) = (cells.div_ceil(largest) as usize, pattern.length());
        if !cells.is_multiple_of(unit) {
            Some(format!("the number of empty cells in the lines, {cells}, is not a multiple of {unit}"))
        } else {
            (needed > length)
                .then(|| format!("the clear takes at least {needed} pieces, and the queue has {length}"))
        }
    }

    /// The cells that pieces would bring if every line were as wide as the widest.
    fn most_cells(&self) -> u32 {
        let widest = (0..self.well().height).map(|y| self.well().open(y).count_ones()).max().unwrap_or(0);
        (self.pile().lines() as u32 * widest).saturating_sub(self.pile().block_count())
    }

    pub(crate) fn queues(&self, pattern: &Pattern) -> Result<Queues, Error> {
        let has_stranger = pattern.alternatives.iter().flatten().any(|draw| draw.bag == 0);
        if has_stranger || pattern.kinds() & !low(self.rules().pieces().len()) != 0 {
            return Err(Error("the queue has a piece that these rules do not".into()));
        }
        Queues::of(pattern, self.pieces_used(pattern))
    }

    /// These queues, with nothing held.
    pub(crate) fn supply(&self, node: Node) -> Supply {
        Supply { node, spare: None, hold: if self.solver().has_hold() { Hold::Free } else { Hold::Off } }
    }

    pub(crate) fn solver(&self) -> &Solver {
        &self.0.well.solver
    }

    pub(crate) fn well(&self) -> &Well {
        &self.0.well
    }

    /// The stack as it was given.
    pub(crate) fn board(&self) -> &Board {
        &self.0.board
    }

    /// The stack once its full rows have cleared.
    pub(crate) fn pile(&self) -> &Pile {
        &self.0.pile
    }

    /// The well with a pile in it, in grey.
    pub(crate) fn board_with(&self, pile: &Pile) -> Board {
        let (mut board, floor) = (*self.board(), self.floor());
        for (x, y) in (0..board.width()).flat_map(|x| (0..self.well().height).map(move |y| (x, y))) {
            board.set(x, floor + y, (pile.blocks(y) >> x & 1 == 1).then_some(Block::Garbage(0)));
        }
        board
    }

    pub(crate) fn fixed(&self) -> &[u32] {
        &self.well().fixed
    }

    pub(crate) fn floor(&self) -> usize {
        self.well().floor
    }

    /// The empty cells of one of the problem's rows, once the full ones have cleared.
    pub(crate) fn holes(&self, y: usize) -> u32 {
        self.well().open(y) & !self.pile().blocks(y)
    }

    pub(crate) fn falls_by_rows(&self) -> bool {
        self.well().falls_by_rows()
    }
}
