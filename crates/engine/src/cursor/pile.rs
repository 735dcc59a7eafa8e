//! The stack with four bits for each cell and a word for each column, so that a whole column is compared at once.

use crate::board::set_bits;
use crate::limits::{MAX_CURSOR_HEIGHT, MAX_CURSOR_WIDTH};
use crate::spec::{Cursor, CursorAction, Hue};
use crate::{Block, Board};

/// The lowest bit of every cell of a column.
const EACH: u64 = 0x1111_1111_1111_1111;
/// Below this are the empty cell and the six colours.
const GARBAGE: u64 = 7;
/// Added for a block that does not move. Alone, it is a cell that takes no part.
const ANCHORED: u64 = 8;

/// A set of cells: the lowest of each one's four bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cells([u64; MAX_CURSOR_WIDTH]);

/// The blocks of a game with a cursor, with no timing. The game finds its own matches with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pile {
    columns: [u64; MAX_CURSOR_WIDTH],
    width: u8,
    height: u8,
}

/// What a move sets off, if everything settles before each match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resolved {
    /// The links of the chain; 0 if nothing clears.
    pub links: u8,
    /// Blocks cleared.
    pub blocks: u32,
    /// Blocks of garbage that turn into colours. The pile still has them as garbage.
    pub thawed: u32,
    /// Points, before `scoring.factor`.
    pub points: u32,
    /// Garbage sent.
    pub attack: u32,
}

fn filled(column: u64) -> u64 {
    (column | column >> 1 | column >> 2 | column >> 3) & EACH
}

fn uncoloured(column: u64) -> u64 {
    !(column | column >> 1 | column >> 2) & EACH
}

fn garbage(column: u64) -> u64 {
    uncoloured(!column)
}

/// The cells in which both columns have one colour.
fn alike(one: u64, other: u64) -> u64 {
    uncoloured(one ^ other) & !uncoloured(one) & !garbage(one)
}

impl Cells {
    pub fn add(&mut self, x: usize, y: usize) {
        self.0[x] |= 1 << (4 * y);
    }

    pub fn has(&self, x: usize, y: usize) -> bool {
        self.0[x] >> (4 * y) & 1 == 1
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&column| column == 0)
    }

    pub fn each(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.0.into_iter().enumerate().flat_map(|(x, column)| set_bits(column).map(move |bit| (x, bit / 4)))
    }
}

impl Pile {
    /// The board's blocks. Those that are not `at_rest` only fill their cells.
    pub(crate) fn of(board: &Board, at_rest: impl Fn(usize, usize) -> bool) -> Self {
        let mut columns = [0; _];
        for (y, &row) in board.rows().iter().enumerate() {
            for x in set_bits(row.into()) {
                let code = match board.block(x, y).filter(|_| at_rest(x, y)) {
                    Some(Block::Colour(hue)) => hue as u64 + 1,
                    Some(Block::Germ(hue)) => hue as u64 + 1 + ANCHORED,
                    Some(Block::Fixed) | None => ANCHORED,
                    Some(_) => GARBAGE,
                };
                columns[x] |= code << (4 * y);
            }
        }
        Self { columns, width: board.width() as u8, height: board.height() as u8 }
    }

    /// Columns.
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// Rows of the well.
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// The rows of a column, as far as its last filled cell.
    pub fn reach(&self, x: usize) -> usize {
        MAX_CURSOR_HEIGHT - self.columns[x].leading_zeros() as usize / 4
    }

    fn code(&self, x: usize, y: usize) -> u64 {
        self.columns[x] >> (4 * y) & 15
    }

    /// The colour of the block here, if it has one and can be moved.
    pub fn hue(&self, x: usize, y: usize) -> Option<Hue> {
        Hue::ALL.get((self.code(x, y) as usize).checked_sub(1)?).copied()
    }

    /// Whether column `x` is that of an `earlier` pile, now that so many `rows` have come in.
    pub fn has_column_of(&self, earlier: &Self, x: usize, rows: u32) -> bool {
        self.columns[x].checked_shr(rows.saturating_mul(4)) == Some(earlier.columns[x])
    }

    /// How many pairs of blocks of one colour lie so far apart.
    pub fn pairs(&self, right: usize, up: i32) -> u32 {
        let shifted = |column: u64| if up < 0 { column << (-4 * up) } else { column >> (4 * up) };
        let pairs = self.columns.iter().zip(&self.columns[right..self.width()]);
        pairs.map(|(&one, &other)| alike(one, shifted(other)).count_ones()).sum()
    }

    /// How many blocks have this colour.
    pub fn count(&self, hue: Hue) -> u32 {
        self.columns.iter().map(|&column| alike(column, EACH * (hue as u64 + 1)).count_ones()).sum()
    }

    /// Whether this cell and the one on its right may be exchanged.
    pub(crate) fn can_swap(&self, x: usize, y: usize) -> bool {
        x + 1 < self.width() && y < self.height() && {
            let most = self.code(x, y).max(self.code(x + 1, y));
            (1..GARBAGE).contains(&most)
        }
    }

    /// Exchanges this cell with the one on its right, and clears all that follows. `None` if that cannot be done,
    /// or would change nothing.
    pub fn swap(&mut self, rules: &Cursor, x: usize, y: usize) -> Option<Resolved> {
        let change =
            self.can_swap(x, y).then(|| self.code(x, y) ^ self.code(x + 1, y)).filter(|&it| it != 0)?;
        self.columns[x] ^= change << (4 * y);
        self.columns[x + 1] ^= change << (4 * y);
        Some(self.resolve(rules, Cells::default()))
    }

    /// Takes the run of one colour at a column's end: its colour, and how many blocks it has.
    pub fn pull(&mut self, x: usize) -> Option<(Hue, u8)> {
        let reach = self.reach(x);
        let hue = self.hue(x, reach.checked_sub(1)?)?;
        let count = (0..reach).rev().take_while(|&y| self.hue(x, y) == Some(hue)).count();
        self.columns[x] &= (1 << (4 * (reach - count))) - 1;
        Some((hue, count as u8))
    }

    /// Adds blocks at a column's end, and clears all that follows. `None` if they do not all fit.
    pub fn throw(&mut self, rules: &Cursor, x: usize, (hue, count): (Hue, u8)) -> Option<Resolved> {
        let (reach, mut thrown) = (self.reach(x), Cells::default());
        let end = Some(reach + usize::from(count)).filter(|&end| end <= self.height())?;
        (reach..end).for_each(|y| thrown.add(x, y));
        self.columns[x] |= thrown.0[x] * (hue as u64 + 1);
        Some(self.resolve(rules, thrown))
    }

    fn resolve(&mut self, rules: &Cursor, mut arrived: Cells) -> Resolved {
        let mut chain = Resolved::default();
        loop {
            self.settle(&mut arrived);
            let (cells, lines) = self.matched(rules, &arrived);
            if lines == 0 {
                return chain;
            }
            let blocks = cells.count();
            chain.points += rules.earned(&rules.points, blocks, chain.links);
            chain.attack += rules.earned(&rules.attack, blocks, chain.links);
            chain.thawed = chain.thawed.max(self.thawed_by(&cells).count());
            chain.blocks += blocks;
            chain.links += 1;
            self.columns.iter_mut().zip(cells.0).for_each(|(column, cells)| *column &= !(cells * 15));
            arrived = Cells::default();
        }
    }

    fn settle(&mut self, arrived: &mut Cells) {
        for (column, arrived) in self.columns[..self.width.into()].iter_mut().zip(&mut arrived.0) {
            loop {
                let loose = filled(*column) & !(*column >> 3);
                let lowest = loose & (!filled(*column) & EACH) << 4;
                if lowest == 0 {
                    break;
                }
                // The carry runs through each unbroken stretch of loose blocks above a gap.
                let falling = (loose * 15) & !(loose * 15).wrapping_add(lowest);
                *column = *column & !falling | (*column & falling) >> 4;
                *arrived = *arrived & !falling | falling >> 4 & EACH;
            }
        }
    }

    /// The blocks that clear, and how many runs or groups they are. A grab needs a block that has just `arrived`.
    pub(crate) fn matched(&self, rules: &Cursor, arrived: &Cells) -> (Cells, u8) {
        match rules.action {
            CursorAction::Swap => self.runs(rules.run.into()),
            CursorAction::Grab => self.groups(rules.run.into(), arrived),
        }
    }

    /// The cells of a column's runs, and the first cell of each.
    fn upright_runs(&self, x: usize, length: usize) -> (u64, u64) {
        let joins = alike(self.columns[x], self.columns[x] >> 4);
        let starts = (1..length - 1).fold(joins, |starts, up| starts & joins >> (4 * up));
        ((0..length).fold(0, |cells, up| cells | starts << (4 * up)), starts & !(joins << 4))
    }

    fn runs(&self, length: usize) -> (Cells, u8) {
        let (mut cells, mut lines, mut before) = (Cells::default(), 0, 0);
        for x in 0..self.width() {
            let (upright, firsts) = self.upright_runs(x, length);
            let rest = self.columns.get(x + 1..x + length);
            let starts =
                rest.map_or(0, |rest| rest.iter().fold(EACH, |all, &it| all & alike(self.columns[x], it)));
            if upright | starts != 0 {
                cells.0[x] |= upright;
                cells.0[x..].iter_mut().take(length).for_each(|column| *column |= starts);
                lines += firsts.count_ones() + (starts & !before).count_ones();
            }
            before = starts;
        }
        (cells, lines.min(u8::MAX.into()) as u8)
    }

    fn groups(&self, length: usize, arrived: &Cells) -> (Cells, u8) {
        let (mut cells, mut lines) = (Cells::default(), 0);
        for x in (0..self.width()).filter(|&x| arrived.0[x] != 0) {
            for y in set_bits(self.upright_runs(x, length).0 & arrived.0[x]).map(|bit| bit / 4) {
                if !cells.has(x, y) {
                    let (mut group, colour) = (Cells::default(), EACH * self.code(x, y));
                    group.add(x, y);
                    let group = self.flood(group, |column| alike(column, colour));
                    cells.0.iter_mut().zip(group.0).for_each(|(all, more)| *all |= more);
                    lines += 1;
                }
            }
        }
        (cells, lines)
    }

    /// The garbage that touches these cells, or other garbage that does.
    pub(crate) fn thawed_by(&self, cells: &Cells) -> Cells {
        let reached = self.flood(*cells, garbage);
        Cells(std::array::from_fn(|x| reached.0[x] & !cells.0[x]))
    }

    /// Spreads a set by edges into the cells that `open` gives for each column.
    fn flood(&self, Cells(mut cells): Cells, open: impl Fn(u64) -> u64) -> Cells {
        let open = self.columns.map(open);
        loop {
            let before = cells;
            for x in 0..self.width() {
                let beside = cells[x.saturating_sub(1)] | cells.get(x + 1).unwrap_or(&0);
                cells[x] |= (beside | cells[x] << 4 | cells[x] >> 4) & open[x];
            }
            if cells == before {
                return Cells(cells);
            }
        }
    }
}
