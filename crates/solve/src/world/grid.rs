//! The general world, which follows the engine through fixed cells, splitting pieces, falling groups and chains.

use stackwell_engine::limits::{MAX_ROWS, MAX_WIDTH};
use stackwell_engine::spec::{ClearGravity, TestedRows};
use stackwell_engine::{Board, Kind, Placement};
use stackwell_movegen::Stack;

use super::columns::{Columns, Lack};
use super::{Move, World, bits, low};
use crate::memo::Room;
use crate::problem::{Problem, Well};
use crate::sums::Sums;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Row {
    blocks: u32,
    /// The blocks that are joined to the one on their right, and to the one above.
    right: u32,
    up: u32,
}

/// The blocks that are not fixed, from the floor of a problem to its height.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pile {
    rows: Box<[Row]>,
    /// The lines left to clear. It is below zero if too many have cleared.
    lines: i32,
}

impl Pile {
    pub fn of(well: &Well, board: &Board, lines: usize, joins_touching: bool) -> Self {
        let (links, loose) =
            (board.links(), |y: usize| board.rows().get(y).map_or(0, |row| row & !board.fixed_rows()[y]));
        let row = |y: usize| {
            let (blocks, own) = (loose(y), links.get(y).copied().unwrap_or_default());
            let [right, up] =
                if joins_touching { [blocks & blocks >> 1, blocks & loose(y + 1)] } else { own };
            Row { blocks, right, up }
        };
        let mut pile =
            Self { rows: (well.floor..well.floor + well.height).map(row).collect(), lines: lines as i32 };
        pile.join(well);
        pile
    }

    pub fn lines(&self) -> usize {
        self.lines.max(0) as usize
    }

    pub fn blocks(&self, y: usize) -> u32 {
        self.rows[y].blocks
    }

    pub fn block_count(&self) -> u32 {
        self.rows.iter().map(|row| row.blocks.count_ones()).sum()
    }

    /// Locks a piece that is within the problem's height, and returns the rows that were then full.
    pub fn place(&mut self, well: &Well, at: Placement) -> u64 {
        let (rules, mut piece) = (well.solver.rules(), [0u32; MAX_ROWS + 1]);
        rules.cells(at).for_each(|(x, y)| piece[y as usize - well.floor] |= 1 << x);
        for (row, cells) in self.rows.iter_mut().zip(piece.windows(2)) {
            row.blocks |= cells[0];
            row.right |= cells[0] & cells[0] >> 1;
            row.up |= cells[0] & cells[1];
        }
        self.join(well);
        let clearing = &rules.spec().clearing;
        if clearing.splits {
            self.settle(well);
        }
        let mut tested = u64::MAX;
        if clearing.tested == TestedRows::NearPiece {
            let (facing, near) =
                (rules.facing(at), ((at.y + 3).max(0) as usize).min(rules.well().height.into()));
            let bottom = (at.y + facing.corner().1) as usize;
            let top = bottom + usize::from(facing.size().1);
            tested = (low(near.max(top)) & !low(near.saturating_sub(4).min(bottom))) >> well.floor;
        }
        self.clear(well, tested)
    }

    /// Clears the full ones of these rows, with any chain that follows, and returns the first.
    pub fn clear(&mut self, well: &Well, tested: u64) -> u64 {
        let is_full = |&y: &usize| self.rows[y].blocks != 0 && self.rows[y].blocks == well.open(y);
        let full = (0..self.rows.len()).filter(is_full).fold(0u64, |all, y| all | 1 << y) & tested;
        self.lines -= full.count_ones() as i32;
        for y in (0..self.rows.len()).rev().filter(|y| full >> y & 1 == 1) {
            self.rows[y] = Row::default();
            self.rows[y.saturating_sub(1)].up = 0;
            if well.gravity() == ClearGravity::Rows {
                let mut columns = well.open(y);
                for above in y + 1..self.rows.len() {
                    columns &= well.open(above);
                    self.lower(above, columns);
                }
            }
        }
        if full != 0 && well.gravity() != ClearGravity::Rows {
            self.settle(well);
            self.clear(well, u64::MAX);
        }
        full
    }

    /// Moves the blocks in some columns of a row down by one, with their joins.
    fn lower(&mut self, y: usize, columns: u32) {
        let (Row { blocks, right, up }, below) = (self.rows[y], self.rows[y - 1]);
        self.rows[y] = Row { blocks: blocks & !columns, right: right & !columns, up: up & !columns };
        self.rows[y - 1] = Row {
            blocks: below.blocks | blocks & columns,
            right: below.right | right & columns,
            up: below.up | up & columns,
        };
    }

    /// Under cascade gravity the joins are kept, and under any other they follow from the blocks.
    fn join(&mut self, well: &Well) {
        if well.gravity() != ClearGravity::Cascade {
            let mut above = 0;
            for row in self.rows.iter_mut().rev() {
                let sticky = if well.gravity() == ClearGravity::Sticky { row.blocks } else { 0 };
                row.right = sticky & sticky >> 1;
                row.up = sticky & above;
                above = row.blocks;
            }
        }
    }

    /// Lets every group fall until it stands on something.
    fn settle(&mut self, well: &Well) {
        loop {
            let (firm, mut has_moved) = (self.firm(well), false);
            for (y, firm) in firm.into_iter().enumerate().take(self.rows.len()).skip(1) {
                let loose = self.rows[y].blocks & !firm;
                has_moved |= loose != 0;
                self.lower(y, loose);
            }
            if !has_moved {
                return self.join(well);
            }
        }
    }

    /// The blocks that stand on the floor, a fixed cell or such a block, or are joined to one.
    fn firm(&self, well: &Well) -> [u32; MAX_ROWS + 1] {
        let (mut firm, mut has_grown) = ([0; MAX_ROWS + 1], true);
        while std::mem::take(&mut has_grown) {
            for (y, row) in self.rows.iter().enumerate() {
                let ground = y.checked_sub(1).map_or(u32::MAX, |below| firm[below] | !well.open(below));
                let beside = (firm[y] & row.right) << 1 | firm[y] >> 1 & row.right;
                let grown = firm[y] | row.blocks & ground | row.up & firm[y + 1] | beside;
                has_grown |= grown != firm[y];
                firm[y] = grown;
            }
        }
        firm
    }

    /// The blocks that each open column lacks. `None` if one has more than the lines can take from it.
    fn lack(&self, well: &Well) -> Option<Lack> {
        let mut lack = [0; MAX_WIDTH];
        let lines = u8::try_from(self.lines).ok()?;
        bits((0..well.height).fold(0, |all, y| all | well.open(y)).into()).for_each(|x| lack[x] = lines);
        for x in self.rows.iter().flat_map(|row| bits(row.blocks.into())) {
            lack[x] = lack[x].checked_sub(1)?;
        }
        Some(lack)
    }
}

pub(crate) struct Grid {
    problem: Problem,
    columns: Columns,
    /// The columns that are open in every row; and for each column, those that are open wherever it is.
    always_open: u32,
    companions: [u32; MAX_WIDTH],
    placements: Vec<Placement>,
    work: u32,
}

impl Grid {
    pub fn new(problem: &Problem, room: Room) -> Self {
        let rows = || (0..problem.well().height).map(|y| problem.well().open(y)).filter(|&row| row != 0);
        Self {
            always_open: rows().reduce(|all, row| all & row).unwrap_or(0),
            companions: std::array::from_fn(|x| {
                rows().filter(|row| row >> x & 1 == 1).reduce(|all, row| all & row).unwrap_or(0)
            }),
            problem: problem.clone(),
            columns: Columns::new(problem.solver(), room),
            placements: Vec::new(),
            work: 0,
        }
    }

    /// The fewest cells that can finish the clear in a well whose rows differ. Each block of a column takes a line, and
    /// each such line a block from all its companions.
    fn least_cells(&self, pile: &Pile, lack: &Lack) -> u32 {
        let (lines, mut taken) = (pile.lines() as u32, [0; MAX_WIDTH]);
        bits(self.always_open.into()).for_each(|x| taken[x] = lines);
        for (&companions, &lacking) in self.companions.iter().zip(lack) {
            bits(companions.into()).for_each(|x| taken[x] = taken[x].max(lines - u32::from(lacking)));
        }
        taken.iter().sum::<u32>() - pile.block_count()
    }
}

impl World for Grid {
    type State = Pile;

    fn start(&self) -> Pile {
        self.problem.pile().clone()
    }

    fn is_clear(&self, pile: &Pile) -> bool {
        pile.lines == 0 && pile.block_count() == 0
    }

    fn lines_left(&self, pile: &Pile) -> usize {
        pile.lines()
    }

    fn cells_left(&self, pile: &Pile) -> Option<u32> {
        let well = self.problem.well();
        well.is_straight
            .then(|| (pile.lines() as u32 * well.open(0).count_ones()).saturating_sub(pile.block_count()))
    }

    fn moves(&mut self, pile: &Pile, kind: Kind, list: &mut Vec<Move<Pile>>) {
        let (well, generator, mut rows) =
            (self.problem.well(), self.problem.solver().generator(), [0; MAX_ROWS]);
        let rules = self.problem.rules();
        rows[..well.fixed.len()].copy_from_slice(&well.fixed);
        rows[well.floor..].iter_mut().zip(&pile.rows).for_each(|(row, own)| *row |= own.blocks);
        let stack = Stack::from_rows(rules, &rows[..well.fixed.len().max(well.floor + well.height)]);
        generator.placements(&stack, generator.entry(kind), &mut self.placements);
        // Where whole rows fall, a block above the lines that are left could never clear.
        let height = well.floor + if self.problem.falls_by_rows() { pile.lines() } else { well.height };
        list.clear();
        for &at in self.placements.iter().filter(|&&at| rules.cells(at).all(|(_, y)| (y as usize) < height)) {
            let mut after = pile.clone();
            let cleared = after.place(well, at);
            if after.lack(well).is_some() {
                list.push(Move { at, cleared, after });
            }
        }
        self.work += 8 + 4 * self.placements.len() as u32;
        list.sort_by_key(|it| (it.after.lines, it.at.y + rules.facing(it.at).corner().1));
    }

    fn fillings(&mut self, pile: &Pile) -> Sums {
        self.work += 2;
        match pile.lack(self.problem.well()) {
            None => Sums::IMPOSSIBLE,
            Some(lack) if self.problem.well().is_straight => self.columns.fillings(&lack, &mut self.work),
            Some(lack) => Sums::from_cells(self.least_cells(pile, &lack)),
        }
    }

    fn take_work(&mut self) -> u32 {
        std::mem::take(&mut self.work)
    }
}
