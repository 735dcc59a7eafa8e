//! A well as a set of cells for each colour, in which matches are found and whole chains resolved.

use super::{Bits, Found};
use crate::board::set_bits;
use crate::spec::{ClearBy, ClearGravity, ClearScore, Hue, entry};
use crate::{Block, Board, Rules};

/// A well of at most `N` × 128 cells, hidden rows included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack<const N: usize> {
    /// By hue, germs included.
    hues: [Bits<N>; Hue::ALL.len()],
    /// Every cell that is not empty.
    filled: Bits<N>,
    germs: Bits<N>,
    fixed: Bits<N>,
    joined_right: Bits<N>,
    joined_up: Bits<N>,
    /// Every cell; those not in the first column; those in which blocks can match; those from which none falls.
    all: Bits<N>,
    past_left: Bits<N>,
    matching: Bits<N>,
    sticking: Bits<N>,
    width: u32,
}

/// The cells that clear together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link<const N: usize> {
    /// The matched blocks, and any garbage that goes with them.
    pub cells: Bits<N>,
    /// What they amount to.
    pub found: Found,
}

/// All the links that follow one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain {
    /// How many.
    pub links: u8,
    /// Groups or runs.
    pub clears: u32,
    /// Coloured blocks, germs included.
    pub blocks: u32,
    /// Germs.
    pub germs: u32,
    /// The sum of [`Rules::link_points`].
    pub points: u64,
}

impl<const N: usize> Stack<N> {
    /// Whether a stack of this size can hold the board.
    pub fn fits(board: &Board) -> bool {
        board.width() * board.height() <= N * 128
    }

    /// The blocks of `board`.
    ///
    /// # Panics
    /// Unless it [fits](Self::fits).
    pub fn of(board: &Board, rules: &Rules) -> Self {
        let (width, height, none) = (board.width(), board.height(), Bits::NONE);
        let stack_up = |rows: usize, row: u32| {
            let mut lowest = none;
            lowest.0[0] = row.into();
            (0..rows).fold(none, |all, _| all << width as u32 | lowest)
        };
        let (full, all) = (board.full_row(), stack_up(height, board.full_row()));
        let mut stack = Self {
            hues: [none; _],
            filled: none,
            germs: none,
            fixed: none,
            joined_right: none,
            joined_up: none,
            all,
            past_left: stack_up(height, full & !1),
            matching: if rules.spec().clearing.hidden_rows_match {
                all
            } else {
                stack_up(rules.well().height.into(), full)
            },
            sticking: all & !stack_up(board.falling_rows(), full),
            width: width as u32,
        };
        let has_joins = rules.spec().clearing.gravity.joins();
        for (y, &row) in board.rows().iter().enumerate() {
            for x in set_bits(row.into()) {
                let cell = Bits::one(y * width + x);
                board.block(x, y).into_iter().for_each(|block| stack.fill(cell, block));
                if has_joins {
                    let joins = board.joins(x, y);
                    stack.joined_right |= if joins.right { cell } else { none };
                    stack.joined_up |= if joins.up { cell } else { none };
                }
            }
        }
        stack
    }

    /// Columns.
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// Every cell that is not empty.
    pub fn filled(&self) -> Bits<N> {
        self.filled
    }

    /// The blocks and germs of one colour.
    pub fn of_hue(&self, hue: Hue) -> Bits<N> {
        self.hues[hue as usize]
    }

    /// The germs.
    pub fn germs(&self) -> Bits<N> {
        self.germs
    }

    /// Puts a block, joined to nothing, in an empty cell. One above the well is lost.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, block: Block) {
        let index = y * self.width() + x;
        if index < N * 128 {
            self.fill(Bits::one(index) & self.all, block);
        }
    }

    /// Joins those of these blocks that touch, as the blocks of one piece are.
    pub fn join(&mut self, cells: Bits<N>) {
        self.joined_right |= cells & self.left(cells);
        self.joined_up |= cells & self.down(cells);
    }

    #[inline]
    fn fill(&mut self, cell: Bits<N>, block: Block) {
        self.filled |= cell;
        block.hue().into_iter().for_each(|hue| self.hues[hue as usize] |= cell);
        match block {
            Block::Germ(_) => self.germs |= cell,
            Block::Fixed => self.fixed |= cell,
            _ => {}
        }
    }

    #[inline]
    fn left(&self, cells: Bits<N>) -> Bits<N> {
        (cells & self.past_left) >> 1
    }

    #[inline]
    fn right(&self, cells: Bits<N>) -> Bits<N> {
        cells << 1 & self.past_left
    }

    #[inline]
    fn up(&self, cells: Bits<N>) -> Bits<N> {
        cells << self.width & self.all
    }

    #[inline]
    fn down(&self, cells: Bits<N>) -> Bits<N> {
        cells >> self.width
    }

    /// The cells that share an edge with any of these.
    #[inline]
    pub fn around(&self, cells: Bits<N>) -> Bits<N> {
        self.left(cells) | self.right(cells) | self.up(cells) | self.down(cells)
    }

    /// Flood fill: the cells of `among` that are joined by edges to `from`.
    #[inline]
    pub fn flood(&self, mut from: Bits<N>, among: Bits<N>) -> Bits<N> {
        loop {
            let wider = from | self.around(from) & among;
            if wider == from {
                return from;
            }
            from = wider;
        }
    }

    /// What clears now.
    pub fn matched(&self, rules: &Rules) -> Link<N> {
        let spec = rules.spec();
        let (mut cells, mut found) = (Bits::NONE, Found::default());
        for hue in Hue::ALL {
            let own = self.hues[hue as usize] & self.matching;
            let (matched, clears) = match spec.clearing.by {
                ClearBy::Groups { size } => {
                    self.groups(own, size.into(), &spec.scoring.clears, &mut found.group_bonus)
                }
                ClearBy::Runs { length, diagonal } => self.runs(own, length, diagonal),
                ClearBy::Rows {} => (Bits::NONE, 0),
            };
            cells |= matched;
            found.colours += u8::from(clears > 0);
            found.clears = found.clears.saturating_add(clears.try_into().unwrap_or(u8::MAX));
            found.hues = (0..clears).fold(found.hues, |all, _| all.with(hue));
        }
        self.link(cells, found, rules)
    }

    /// What a wild piece clears that lands on a block of this colour, or on one with none.
    pub fn wiped(&self, hue: Option<Hue>, rules: &Rules) -> Link<N> {
        let cells = hue.map_or_else(|| self.colourless(), |hue| self.hues[hue as usize]);
        let any = u8::from(!cells.is_empty());
        self.link(
            cells,
            Found { clears: any, colours: any, hues: hue.into_iter().collect(), ..Found::default() },
            rules,
        )
    }

    fn colourless(&self) -> Bits<N> {
        self.hues.iter().fold(self.filled & !self.fixed, |rest, &hue| rest & !hue)
    }

    #[inline]
    fn link(&self, mut cells: Bits<N>, mut found: Found, rules: &Rules) -> Link<N> {
        if found.clears > 0 {
            found.blocks = cells.count() as u16;
            found.germs = (cells & self.germs).count() as u16;
            if rules.spec().clearing.takes_garbage {
                cells |= self.around(cells) & self.colourless() & self.matching;
            }
        }
        Link { cells, found }
    }

    #[inline]
    fn groups(&self, own: Bits<N>, size: u32, scoring: &ClearScore, bonus: &mut u32) -> (Bits<N>, u32) {
        let (mut matched, mut count) = (Bits::NONE, 0);
        let mut rest = own & self.around(own);
        while let Some(first) = rest.first().filter(|_| rest.count() >= size) {
            let group = self.flood(Bits::one(first), rest);
            rest &= !group;
            if let Some(spare) = group.count().checked_sub(size) {
                matched |= group;
                count += 1;
                if let ClearScore::Chain(rule) = scoring {
                    *bonus += u32::from(entry(&rule.groups, spare));
                }
            }
        }
        (matched, count)
    }

    #[inline]
    fn runs(&self, own: Bits<N>, length: u8, diagonal: bool) -> (Bits<N>, u32) {
        let step = |cells: Bits<N>, (right, up): (i8, i8)| {
            let cells = [self.left(cells), cells, self.right(cells)][(right + 1) as usize];
            [self.down(cells), cells, self.up(cells)][(up + 1) as usize]
        };
        let (mut matched, mut count) = (Bits::NONE, 0);
        for &(right, up) in &[(1, 0), (0, 1), (1, 1), (-1, 1)][..if diagonal { 4 } else { 2 }] {
            let ends = (1..length).fold(own, |ends, _| own & step(ends, (right, up)));
            if !ends.is_empty() {
                count += (ends & !step(ends, (right, up))).count();
                matched |= (1..length).fold(ends, |run, _| run | step(run, (-right, -up)));
            }
        }
        (matched, count)
    }

    /// Empties these cells, and cuts their joins.
    #[inline]
    pub fn remove(&mut self, cells: Bits<N>) {
        self.hues.iter_mut().for_each(|hue| *hue &= !cells);
        self.filled &= !cells;
        self.germs &= !cells;
        self.joined_right &= !(cells | self.left(cells));
        self.joined_up &= !(cells | self.down(cells));
    }

    /// The cells that never move.
    #[inline]
    fn anchors(&self) -> Bits<N> {
        self.germs | self.fixed | self.filled & self.sticking
    }

    #[inline]
    fn lower(&mut self, moving: Bits<N>) {
        let width = self.width;
        for plane in
            self.hues.iter_mut().chain([&mut self.filled, &mut self.joined_right, &mut self.joined_up])
        {
            *plane = *plane & !moving | (*plane & moving) >> width;
        }
    }

    /// Lets everything fall until it is held up.
    pub fn settle(&mut self) {
        loop {
            let mut firm = self.anchors() | self.filled & !self.up(self.all);
            loop {
                let across = self.right(firm & self.joined_right) | self.left(firm) & self.joined_right;
                let wider = firm | across | self.filled & self.up(firm) | self.down(firm) & self.joined_up;
                if wider == firm {
                    break;
                }
                firm = wider;
            }
            if firm == self.filled {
                return;
            }
            self.lower(self.filled & !firm);
        }
    }

    /// Moves the blocks above each of these empty cells down by one, as far up as the next anchor.
    fn close_up(&mut self, mut cells: Bits<N>) {
        while !cells.is_empty() {
            let (open, mut above) = (self.all & !self.anchors(), Bits::NONE);
            while let Some(wider) = Some(self.up(above | cells) & open).filter(|&wider| wider != above) {
                above = wider;
            }
            self.lower(above);
            cells = self.down(cells & above);
        }
    }

    /// Plays out all that follows a lock: any split, and each link of the chain.
    pub fn resolve(&mut self, rules: &Rules) -> Chain {
        let (clearing, mut chain) = (&rules.spec().clearing, Chain::default());
        self.rejoin(clearing.gravity);
        if clearing.splits {
            self.settle();
        }
        loop {
            self.rejoin(clearing.gravity);
            let Link { cells, found } = self.matched(rules);
            if found.clears == 0 {
                return chain;
            }
            chain.points =
                chain.points.saturating_add(rules.link_points(&found, chain.links, chain.germs).unwrap_or(0));
            chain.links = chain.links.saturating_add(1);
            chain.clears += u32::from(found.clears);
            chain.blocks += u32::from(found.blocks);
            chain.germs += u32::from(found.germs);
            self.remove(cells);
            if clearing.gravity == ClearGravity::Rows { self.close_up(cells) } else { self.settle() }
        }
    }

    #[inline]
    fn rejoin(&mut self, gravity: ClearGravity) {
        match gravity {
            ClearGravity::Sticky => self.join(self.filled & !self.fixed),
            ClearGravity::Cascade => {}
            _ => (self.joined_right, self.joined_up) = (Bits::NONE, Bits::NONE),
        }
    }
}
