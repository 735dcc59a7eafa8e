//! The board that a move leaves once all its clears are over, and before any garbage or trigger changes it.

use std::ops::Range;

use stackwell_engine::colour::{Bits, Stack};
use stackwell_engine::spec::{ClearGravity, Hue, TestedRows, TopOut};
use stackwell_engine::{Block, Board, Placement, Rules};

use super::{Move, Shapes};
use crate::grid::{self, FILLED, Grid};

/// Writes the boards that follow one board.
pub struct Afterstates<'a> {
    shapes: &'a Shapes,
    board: &'a Board,
    grid: Grid,
    /// The board itself, in the grid.
    before: &'a [u8],
    full_row: u32,
    /// The rows that one piece could fill.
    nearly_full: u64,
    /// A lock that fills no row only adds its cells.
    only_adds: bool,
    /// Up to this height, a clear only takes out whole rows.
    plain_height: usize,
    stack: Option<AnyStack>,
}

/// The smallest stack that holds the well.
enum AnyStack {
    Small(Box<Stack<1>>),
    Medium(Box<Stack<4>>),
    Large(Box<Stack<16>>),
}

impl<'a> Afterstates<'a> {
    pub fn new(shapes: &'a Shapes, board: &'a Board, grid: Grid, before: &'a [u8]) -> Self {
        let (rules, full_row) = (&shapes.rules, u32::MAX >> (32 - board.width()));
        let (clearing, height) = (&rules.spec().clearing, board.stack_height());
        let (mut nearly_full, mut has_full_row) = (0, false);
        for (y, (&row, &fixed)) in board.rows().iter().zip(board.fixed_rows()).enumerate() {
            let gaps = full_row & !row;
            nearly_full |= u64::from(gaps.unbounded_shr(gaps.trailing_zeros()) >> shapes.widest == 0) << y;
            has_full_row |= gaps == 0 && fixed != full_row;
        }
        let top = usize::from(rules.well().height) - 1;
        let is_plain = clearing.gravity == ClearGravity::Rows
            && clearing.tested != TestedRows::None
            && !board.has_fixed()
            && height <= top;
        Self {
            shapes,
            board,
            grid,
            before,
            full_row,
            nearly_full,
            only_adds: !(rules.clears_by_colour() || clearing.splits || has_full_row) && grid.holds(rules),
            plain_height: if is_plain { top } else { 0 },
            stack: None,
        }
    }

    /// Returns the lines that the move clears.
    #[inline]
    pub fn write(&mut self, target: &Move, out: &mut [u8]) -> u8 {
        let (shape, width) = (self.shapes.of(target.at), self.grid.width);
        let (left, bottom) = (target.corner.0 as usize, target.corner.1 as usize);
        let top = bottom + shape.rows.len();
        if !self.only_adds
            || top > self.grid.rows
            || !target.fits
            || !target.hues.is_empty() && target.hues.is_wild()
        {
            return self.resolve(target, out);
        }
        let mut full = 0_u8;
        if self.nearly_full >> bottom & ((1 << shape.rows.len()) - 1) != 0 {
            for (up, (cells, row)) in shape.rows.iter().zip(&self.board.rows()[bottom..]).enumerate() {
                full |= u8::from(row | cells << left == self.full_row) << up;
            }
        }
        if full != 0 && top > self.plain_height {
            return self.resolve(target, out);
        }
        out.copy_from_slice(self.before);
        for &(right, up) in &shape.cells {
            out[self.grid.row_of(bottom + usize::from(up)) * width + left + usize::from(right)] = FILLED;
        }
        let mut lines = 0;
        while let Some(up) = full.checked_ilog2() {
            lines += 1;
            // The array's top row is empty, and so stays as it is.
            out.copy_within(..self.grid.row_of(bottom + up as usize) * width, width);
            full ^= 1 << up;
        }
        lines
    }

    #[inline(never)]
    fn resolve(&mut self, target: &Move, out: &mut [u8]) -> u8 {
        let (rules, board, grid) = (&self.shapes.rules, self.board, self.grid);
        let stack = self.stack.get_or_insert_with(|| match board {
            _ if Stack::<1>::fits(board) => AnyStack::Small(Stack::of(board, rules).into()),
            _ if Stack::<4>::fits(board) => AnyStack::Medium(Stack::of(board, rules).into()),
            _ => AnyStack::Large(Stack::of(board, rules).into()),
        });
        match stack {
            AnyStack::Small(stack) => Lock { rules, board, stack: **stack }.write(target, grid, out),
            AnyStack::Medium(stack) => Lock { rules, board, stack: **stack }.write(target, grid, out),
            AnyStack::Large(stack) => Lock { rules, board, stack: **stack }.write(target, grid, out),
        }
    }
}

/// A lock under any rules.
struct Lock<'a, const N: usize> {
    rules: &'a Rules,
    board: &'a Board,
    stack: Stack<N>,
}

impl<const N: usize> Lock<'_, N> {
    fn write(mut self, target: &Move, grid: Grid, out: &mut [u8]) -> u8 {
        let lines = self.play(target);
        out.fill(0);
        let (width, stack) = (self.board.width(), &self.stack);
        let mut paint = |cells: Bits<N>, block| {
            let code = grid::code(self.rules, block);
            cells.cells().for_each(|cell| grid.put(out, cell % width, cell / width, code));
        };
        paint(stack.filled(), Block::Fixed);
        for hue in Hue::ALL.into_iter().filter(|_| self.rules.clears_by_colour()) {
            paint(stack.of_hue(hue), Block::Colour(hue));
            paint(stack.of_hue(hue) & stack.germs(), Block::Germ(hue));
        }
        lines.min(u8::MAX.into()) as u8
    }

    fn play(&mut self, &Move { at, hues, .. }: &Move) -> u32 {
        let (rules, board, spec) = (self.rules, self.board, self.rules.spec());
        let ends_by = |way| spec.well.top_out.contains(&way);
        if ends_by(TopOut::LockOverlapped) && !rules.fits(board, at) {
            return 0;
        }
        let blocks = || rules.blocks(at, hues).map(|(x, y, block)| (x as usize, y as usize, block));
        let kept =
            || blocks().filter(|&(x, y, _)| y < board.height() && board.block(x, y) != Some(Block::Fixed));
        let cells = kept().fold(Bits::NONE, |all, (x, y, _)| all | Bits::one(y * board.width() + x));
        self.stack.remove(cells);
        if !hues.is_wild() {
            kept().for_each(|(x, y, block)| self.stack.set(x, y, block));
            self.stack.join(cells);
        }
        if ends_by(TopOut::LockHidden) && blocks().all(|(_, y, _)| y >= rules.well().height.into())
            || ends_by(TopOut::LockOutside) && blocks().any(|(_, y, _)| y >= board.height())
        {
            return 0;
        }
        let mut beneath = blocks().filter_map(|(x, y, _)| board.block(x, y.checked_sub(1)?));
        let mut lines = 0;
        if let Some(block) = beneath.find(|&block| hues.is_wild() && block != Block::Fixed) {
            self.split();
            let link = self.stack.wiped(block.hue(), rules);
            lines = link.found.clears.into();
            self.stack.remove(link.cells);
            if spec.clearing.gravity == ClearGravity::Rows {
                self.close_up(link.cells, board.falling_rows(), self.stack.germs());
                if !rules.clears_by_colour() {
                    return lines;
                }
            } else {
                self.stack.settle();
            }
        }
        lines + if rules.clears_by_colour() { self.stack.resolve(rules).clears } else { self.clear_rows(at) }
    }

    fn split(&mut self) {
        self.rejoin();
        if self.rules.spec().clearing.splits {
            self.stack.settle();
            self.rejoin();
        }
    }

    fn rejoin(&mut self) {
        match self.rules.spec().clearing.gravity {
            ClearGravity::Cascade => {}
            ClearGravity::Sticky => self.stack.join(self.stack.filled() & !self.fixed()),
            _ => self.stack = self.unjoined(),
        }
    }

    fn unjoined(&self) -> Stack<N> {
        let (mut stack, loose, width) = (self.stack, self.stack.filled() & !self.fixed(), self.board.width());
        stack.remove(loose);
        loose.cells().for_each(|cell| stack.set(cell % width, cell / width, self.block(cell)));
        stack
    }

    fn clear_rows(&mut self, at: Placement) -> u32 {
        let (spec, board) = (self.rules.spec(), self.board);
        let top_row = usize::from(self.rules.well().height) - 1;
        let ceiling = if spec.well.hidden_rows_fixed { top_row + 1 } else { board.height() };
        let (mut tested, mut lines) = (self.first_tested(at, ceiling), 0);
        if spec.clearing.splits || spec.clearing.gravity != ClearGravity::Rows {
            self.split();
        }
        loop {
            if spec.clearing.top_row_fault && tested.contains(&top_row) && self.is_full(top_row) {
                self.stack.remove(self.row(board.floor()));
                self.close_up(self.row(board.floor()), board.height(), Bits::NONE);
                self.stack.remove(self.row(top_row));
                lines += 1;
            }
            let full = tested.filter(|&y| self.is_full(y));
            let (count, gone) = full.fold((0, Bits::NONE), |(count, all), y| (count + 1, all | self.row(y)));
            lines += count;
            if count == 0 {
                return lines;
            }
            self.stack.remove(gone);
            if spec.clearing.gravity == ClearGravity::Rows {
                self.close_up(gone, ceiling, Bits::NONE);
                return lines;
            }
            self.stack.settle();
            self.rejoin();
            tested = 0..ceiling;
        }
    }

    fn first_tested(&self, at: Placement, ceiling: usize) -> Range<usize> {
        let facing = self.rules.facing(at);
        let bottom = (at.y + facing.corner().1) as usize;
        let near = ((at.y + 3).max(0) as usize).min(self.rules.well().height.into());
        match self.rules.spec().clearing.tested {
            TestedRows::None => 0..0,
            TestedRows::NearPiece => {
                near.saturating_sub(4).min(bottom)
                    ..near.max(bottom + usize::from(facing.size().1)).min(ceiling)
            }
            _ => 0..ceiling,
        }
    }

    fn is_full(&self, y: usize) -> bool {
        let width = self.board.width();
        (y * width..(y + 1) * width).all(|cell| self.stack.filled().has(cell)) && !self.row(y).is_empty()
    }

    fn is_fixed(&self, x: usize, y: usize) -> bool {
        self.board.fixed_rows()[y] >> x & 1 == 1
    }

    /// The cells of a row that are not fixed.
    fn row(&self, y: usize) -> Bits<N> {
        let open = (0..self.board.width()).filter(|&x| !self.is_fixed(x, y));
        open.fold(Bits::NONE, |all, x| all | Bits::one(y * self.board.width() + x))
    }

    fn fixed(&self) -> Bits<N> {
        let width = self.board.width();
        let cells = self.stack.filled().cells().take(if self.board.has_fixed() { usize::MAX } else { 0 });
        cells
            .filter(|cell| self.is_fixed(cell % width, cell / width))
            .fold(Bits::NONE, |all, cell| all | Bits::one(cell))
    }

    fn block(&self, cell: usize) -> Block {
        match Hue::ALL.into_iter().find(|&hue| self.stack.of_hue(hue).has(cell)) {
            Some(hue) if self.stack.germs().has(cell) => Block::Germ(hue),
            Some(hue) => Block::Colour(hue),
            None => Block::Garbage(0),
        }
    }

    /// Lowers each block under `ceiling` by the cells that have gone between it and the fixed cell or anchor below.
    fn close_up(&mut self, gone: Bits<N>, ceiling: usize, anchors: Bits<N>) {
        let width = self.board.width();
        for x in 0..width {
            let mut fall = 0;
            for (y, cell) in (0..ceiling).map(|y| (y, y * width + x)) {
                if self.is_fixed(x, y) || anchors.has(cell) {
                    fall = 0;
                } else if gone.has(cell) {
                    fall += 1;
                } else if fall > 0 && self.stack.filled().has(cell) {
                    let block = self.block(cell);
                    self.stack.remove(Bits::one(cell));
                    self.stack.set(x, y - fall, block);
                }
            }
        }
    }
}
