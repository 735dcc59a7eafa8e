//! Stacks and solutions as drawings.

use stackwell_engine::limits::{MAX_ROWS, MAX_WIDTH};
use stackwell_engine::{Block, Board, Rules};

use crate::world::{bits, low};
use crate::{Error, Problem, Solution};

/// A stack's rows from the floor up, each from the left wall.
pub type Rows = Vec<Vec<Option<Block>>>;

/// The marks of a solution's pieces, in the order of play.
const MARKS: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+*";

/// Reads a drawing of a stack, top row first, with `/` or line breaks between the rows. `.` and `_` are empty, `=`
/// is a fixed cell, and `#` or any letter or digit is a block.
pub fn read_stack(rules: &Rules, text: &str) -> Result<Rows, Error> {
    let (well, text) = (rules.empty_board(), text.trim_start_matches('\u{feff}'));
    let lines = text.split(['/', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let mut rows = Vec::new();
    for (number, line) in (1..).zip(lines.take(MAX_ROWS + 1)) {
        let cell = |mark: char| match mark {
            '.' | '_' => Ok(None),
            '=' => Ok(Some(Block::Fixed)),
            _ if mark == '#' || mark.is_alphanumeric() => Ok(Some(
                rules.kind_named(mark.encode_utf8(&mut [0; 4])).map_or(Block::Garbage(0), Block::Piece),
            )),
            _ => Err(Error(format!(
                "row {number} of the board has {mark:?}: use # for a block and . for none"
            ))),
        };
        let marks = || line.chars().filter(|it| !it.is_whitespace());
        let row: Vec<_> = marks().take(MAX_WIDTH + 1).map(cell).collect::<Result<_, _>>()?;
        if row.len() != well.width() {
            let (own, width) = (marks().count(), well.width());
            return Err(Error(format!(
                "row {number} of the board has a width of {own}, and the well of {width}"
            )));
        }
        rows.push(row);
    }
    if rows.len() > well.height() {
        return Err(Error(format!("the board is higher than this well's {} rows", well.height())));
    }
    rows.reverse();
    Ok(rows)
}

/// A cell of a picture: the block that is there, or the number of the step that fills it.
#[derive(Clone, Copy)]
enum Cell {
    Old(Option<Block>),
    New(usize),
}

impl Problem {
    /// A solution as stacks. Where whole rows fall, one stack has every piece, in the rows as they were at the start.
    /// Otherwise there is one for each piece as it locks.
    pub fn pictures(&self, solution: &Solution) -> Vec<Rows> {
        self.pages(solution, |cell| match cell {
            Cell::Old(block) => block.map(|it| if it == Block::Fixed { it } else { Block::Garbage(0) }),
            Cell::New(step) => Some(Block::Piece(solution.steps[step].at.kind)),
        })
    }

    /// The [`pictures`](Self::pictures) as text, with a space between them and `/` between their rows, top first. The
    /// pieces are marked a, b, c and so on, in the order of play.
    pub fn drawing(&self, solution: &Solution) -> String {
        let pages = self.pages(solution, |cell| match cell {
            Cell::Old(None) => '.',
            Cell::Old(Some(Block::Fixed)) => '=',
            Cell::Old(Some(_)) => '#',
            Cell::New(step) => char::from(MARKS[step % MARKS.len()]),
        });
        let page =
            |rows: &Vec<Vec<char>>| rows.iter().rev().map(String::from_iter).collect::<Vec<_>>().join("/");
        pages.iter().map(page).collect::<Vec<_>>().join(" ")
    }

    fn pages<T>(&self, solution: &Solution, show: impl Fn(Cell) -> T) -> Vec<Vec<Vec<T>>> {
        let (well, board, mut pile) = (self.well(), self.board(), self.pile().clone());
        let page = |board: &Board| -> Vec<Vec<Cell>> {
            let row = |y| (0..board.width()).map(|x| Cell::Old(board.block(x, y))).collect();
            (0..well.floor + well.height).map(row).collect()
        };
        // Where each row of the stack is in the picture.
        let mut rows: Vec<usize> = (well.floor..well.floor + well.height).collect();
        let mut pages = Vec::new();
        if self.falls_by_rows() || solution.steps.is_empty() {
            rows.retain(|&y| u64::from(board.rows()[y]) != low(board.width()));
            pages.push(page(board));
        }
        for (number, step) in solution.steps.iter().enumerate() {
            pages.extend((!self.falls_by_rows()).then(|| page(&self.board_with(&pile))));
            let last = pages.len() - 1;
            for (x, y) in self.rules().cells(step.at) {
                pages[last][rows[y as usize - well.floor]][x as usize] = Cell::New(number);
            }
            let cleared = pile.place(well, step.at);
            if self.falls_by_rows() {
                rows = bits(!cleared & low(rows.len())).map(|y| rows[y]).collect();
            }
        }
        let row = |row: Vec<Cell>| row.into_iter().map(&show).collect();
        pages.into_iter().map(|page| page.into_iter().map(row).collect()).collect()
    }
}
