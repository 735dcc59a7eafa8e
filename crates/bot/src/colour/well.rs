//! The game a piece at a time: the shape of the well, where a piece can drop, and what a lock does.

use std::ops::RangeInclusive;

use stackwell_engine::colour::{Bits, Chain, Stack};
use stackwell_engine::limits::MAX_WIDTH;
use stackwell_engine::spec::{Hue, TopOut};
use stackwell_engine::{Block, Board, Dealt, Placement, Rules};

use super::Move;

/// The row in which a block would land, by column.
pub(super) type Heights = [u8; MAX_WIDTH];

pub(super) struct Well<const N: usize> {
    pub rules: Rules,
    pub width: usize,
    pub visible: usize,
    /// The rows from which blocks fall.
    pub rows: usize,
    /// The cells of those rows; those that are not in the last column; and those in which blocks can match.
    pub all: Bits<N>,
    pub before_last: Bits<N>,
    pub matching: Bits<N>,
    pub fixed: Bits<N>,
    /// The cells of each column that a dropped block can land on.
    columns: Vec<Bits<N>>,
    /// A block in any of these ends the game.
    fatal: Bits<N>,
    /// The columns in which pieces enter, and the lowest row.
    pub entry: RangeInclusive<usize>,
    entry_row: usize,
    /// Sixteenths of a row that a piece falls between two taps.
    fall: u32,
}

impl<const N: usize> Well<N> {
    pub fn new(rules: &Rules, board: &Board, fall: u32) -> Self {
        let (width, visible, rows) = (board.width(), usize::from(rules.well().height), board.falling_rows());
        let cells = |is_one: &dyn Fn(usize, usize) -> bool| {
            let chosen = (0..width * board.height()).filter(|cell| is_one(cell % width, cell / width));
            chosen.fold(Bits::NONE, |all, cell| all | Bits::one(cell))
        };
        let entering = rules.pieces().iter().flat_map(|piece| rules.cells(piece.entry()));
        let entering: Vec<_> = entering.map(|(x, y)| (x as usize, y as usize)).collect();
        let across = || entering.iter().map(|cell| cell.0);
        let entry_row = entering.iter().map(|cell| cell.1).min().unwrap_or(visible);
        let is_fixed = |x, y| board.block(x, y) == Some(Block::Fixed);
        let ends_if_hidden = rules.spec().well.top_out.contains(&TopOut::LeftHidden);
        let column = |own| cells(&|x, y| x == own && y < rows && !(y > entry_row && is_fixed(x, y)));
        Self {
            all: cells(&|_, y| y < rows),
            before_last: cells(&|x, _| x + 1 < width),
            matching: cells(&|_, y| y < if rules.spec().clearing.hidden_rows_match { rows } else { visible }),
            fixed: cells(&is_fixed),
            columns: (0..width).map(column).collect(),
            fatal: cells(&|x, y| {
                !is_fixed(x, y) && (entering.contains(&(x, y)) || ends_if_hidden && y >= visible)
            }),
            entry: across().min().unwrap_or(0)..=across().max().unwrap_or(0),
            rules: rules.clone(),
            width,
            visible,
            rows,
            entry_row,
            fall,
        }
    }

    /// The shift that moves a set of cells by a row. The mask tells the compiler that it is a short one.
    #[inline(always)]
    pub fn row(&self) -> u32 {
        self.width as u32 & 63
    }

    /// Rows that a piece falls on its way from the middle to a wall.
    pub fn rows_to_wall(&self) -> f32 {
        (self.fall as usize * self.width) as f32 / 32.0
    }

    pub fn heights(&self, stack: &Stack<N>) -> Heights {
        let mut heights = [0; _];
        for (height, &column) in heights.iter_mut().zip(&self.columns) {
            let words = (stack.filled() & column).0;
            let top = words
                .iter()
                .enumerate()
                .rev()
                .find_map(|(nth, word)| Some(128 * nth as u32 + word.checked_ilog2()?));
            *height = top.map_or(0, |cell| cell / self.row() + 1) as u8;
        }
        heights
    }

    /// The columns that a piece can be shifted to before the stack stops it.
    pub fn open_columns(&self, heights: &Heights) -> RangeInclusive<usize> {
        let reach = |from: usize, columns: &mut dyn Iterator<Item = usize>| {
            let (mut last, mut sixteenths) = (from, 16 * self.entry_row as u32 + 15);
            for x in columns {
                sixteenths = sixteenths.saturating_sub(self.fall).max(16 * u32::from(heights[last]));
                if 16 * u32::from(heights[x]) > sixteenths {
                    break;
                }
                last = x;
            }
            last
        };
        let (first, last) = (*self.entry.start(), *self.entry.end());
        reach(first, &mut (0..first).rev())..=reach(last, &mut (last + 1..self.width))
    }

    /// A move at the origin for each way in which the piece can lie.
    pub fn lies(&self, Dealt { kind, hues }: Dealt) -> Vec<Move> {
        let mut lies = Vec::<Move>::new();
        for (facing, shape) in (0..).zip(self.rules.piece(kind).facings()) {
            let (left, bottom) = shape.corner();
            let lie = Move { at: Placement { kind, facing, x: -left, y: -bottom }, hues, hold: false };
            if !lies.iter().any(|known| known.is_like(&lie, &self.rules)) {
                lies.push(lie);
            }
        }
        lies
    }

    /// Each straight drop of a piece that has these [lies](Self::lies).
    pub fn drops(&self, stack: &Stack<N>, lies: &[Move], hold: bool, drops: &mut Vec<Move>) {
        let heights = self.heights(stack);
        let open = self.open_columns(&heights);
        for lie in lies {
            let span = usize::from(self.rules.facing(lie.at).size().0);
            for left in *open.start()..(open.end() + 2).saturating_sub(span) {
                let rests = self.rules.cells(lie.at).map(|(x, y)| i32::from(heights[left + x as usize]) - y);
                drops.push(Move {
                    at: lie.at.moved(left as i8, rests.max().unwrap_or(0) as i8),
                    hold,
                    ..*lie
                });
            }
        }
    }

    /// Locks a piece, and plays out all that follows.
    pub fn lock(&self, stack: &mut Stack<N>, made: &Move) -> Chain {
        if made.hues.is_wild() {
            return self.lock_wild(stack, made);
        }
        let before = stack.filled();
        made.blocks(&self.rules).for_each(|(x, y, block)| stack.set(x as usize, y as usize, block));
        stack.join(stack.filled() & !before);
        stack.resolve(&self.rules)
    }

    fn lock_wild(&self, stack: &mut Stack<N>, made: &Move) -> Chain {
        let beneath = self.rules.cells(made.at).filter(|&(_, y)| y > 0);
        let mut beneath = beneath.map(|(x, y)| (y as usize - 1) * self.width + x as usize);
        let Some(cell) = beneath.find(|&cell| cell < 128 * N && (stack.filled() & !self.fixed).has(cell))
        else {
            return Chain::default();
        };
        let link = stack.wiped(Hue::ALL.into_iter().find(|&hue| stack.of_hue(hue).has(cell)), &self.rules);
        stack.remove(link.cells);
        stack.settle();
        let mut chain = stack.resolve(&self.rules);
        chain.links = chain.links.saturating_add(1);
        chain.clears += 1;
        chain.blocks += u32::from(link.found.blocks);
        chain
    }

    /// Whether the game ends with this move, which has left this stack.
    pub fn is_fatal(&self, stack: &Stack<N>, made: &Move) -> bool {
        let is_hidden = || self.rules.cells(made.at).all(|(_, y)| y as usize >= self.visible);
        !(stack.filled() & self.fatal).is_empty()
            || self.rules.spec().well.top_out.contains(&TopOut::LockHidden) && is_hidden()
    }

    /// About how much garbage a chain sends.
    pub fn attack(&self, chain: &Chain) -> u32 {
        let (attack, Some(nth)) = (&self.rules.spec().garbage.attack, chain.clears.checked_sub(1)) else {
            return 0;
        };
        let by_points = attack.by_points.as_ref().map_or(0, |rule| chain.points / u64::from(rule.points));
        let listed =
            |table: &[u8]| table.get(nth as usize).or(table.last()).map_or(0, |&units| u32::from(units));
        by_points.min(u16::MAX.into()) as u32 + listed(&attack.by_move) + listed(&attack.lines)
    }

    /// Drops nuisance in whole rows. The columns of a part of a row cannot be known, so half a row or more counts
    /// as one, and less as none.
    pub fn bury(&self, stack: &mut Stack<N>, blocks: u32) {
        let (heights, rows) = (self.heights(stack), (blocks as usize + self.width / 2) / self.width);
        for (x, &height) in heights[..self.width].iter().enumerate() {
            (height.into()..self.rows).take(rows).for_each(|y| stack.set(x, y, Block::Garbage(0)));
        }
    }

    /// The blocks that have no colour, and can be cleared.
    pub fn nuisance(&self, stack: &Stack<N>) -> Bits<N> {
        Hue::ALL.into_iter().fold(stack.filled() & !self.fixed, |rest, hue| rest & !stack.of_hue(hue))
    }

    /// How near the stack has come to the entry: the square of the rows that it has taken of the last `margin`.
    pub fn crowding(&self, heights: &Heights, margin: usize) -> f32 {
        let top = self.entry.clone().map(|x| usize::from(heights[x])).max().unwrap_or(0);
        (top + margin).saturating_sub(self.entry_row).pow(2) as f32
    }

    /// The places for a run of `length` in this direction that have only cells of `own` and of `open`. Each is
    /// named by its first cell: first those that lack one block, and then those that lack two.
    #[inline]
    pub fn near_runs(
        &self,
        own: Bits<N>,
        open: Bits<N>,
        length: u8,
        (right, up): (i8, bool),
    ) -> [Bits<N>; 2] {
        let back = |cells: Bits<N>| {
            let cells = if up { cells >> self.row() } else { cells };
            match right {
                0 => cells,
                1 => cells >> 1 & self.before_last,
                _ => (cells & self.before_last) << 1,
            }
        };
        let (mut whole, mut one, mut two) = (own, open, Bits::NONE);
        for _ in 1..length {
            let shorter = [back(whole), back(one), back(two)];
            whole = own & shorter[0];
            one = own & shorter[1] | open & shorter[0];
            two = own & shorter[2] | open & shorter[1];
        }
        [one, two]
    }
}
