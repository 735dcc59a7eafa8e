//! A quick count of the links in a chain of groups, for the dozen probes that judge each stack. Every colour is
//! matched at once, nothing is scored, and each block falls alone. Moves themselves are resolved by the engine.

use stackwell_engine::colour::{Bits, Stack};
use stackwell_engine::spec::Hue;

use super::well::Well;

/// The code of a block with no colour. That of an empty cell is 0, and that of a colour is its place plus 1.
pub(super) const NUISANCE: usize = 7;

/// The three bits of each cell's code.
#[derive(Clone, Copy)]
pub(super) struct Sketch<const N: usize>([Bits<N>; 3]);

/// Which blocks touch one of their own colour.
#[derive(Clone, Copy)]
pub(super) struct Bonds<const N: usize> {
    /// Those that do so on their right, and above.
    right: Bits<N>,
    up: Bits<N>,
    /// Those that do so on any side, on two or more, and on three or more.
    pub once: Bits<N>,
    pub twice: Bits<N>,
    thrice: Bits<N>,
}

#[inline(always)]
fn differing<const N: usize>(one: Bits<N>, other: Bits<N>) -> Bits<N> {
    (one | other) & !(one & other)
}

impl<const N: usize> Bonds<N> {
    /// These cells, and those that are bonded to them.
    #[inline(always)]
    pub fn spread(&self, cells: Bits<N>, row: u32) -> Bits<N> {
        cells
            | (cells & self.right) << 1
            | cells >> 1 & self.right
            | (cells & self.up) << row
            | cells >> row & self.up
    }

    #[inline(always)]
    fn flood(&self, mut cells: Bits<N>, row: u32) -> Bits<N> {
        loop {
            let wider = self.spread(cells, row);
            if wider == cells {
                return cells;
            }
            cells = wider;
        }
    }

    /// The groups of at least `size`. One of four has a block with three bonds, or a bond between two with two.
    #[inline(always)]
    fn groups(&self, size: u8, row: u32) -> Bits<N> {
        let mut seeds = match size {
            ..=2 => self.once,
            3 => self.twice,
            _ => self.thrice | self.twice & (self.twice >> 1 & self.right | self.twice >> row & self.up),
        };
        if size <= 4 {
            return if seeds.is_empty() { seeds } else { self.flood(seeds, row) };
        }
        let mut groups = Bits::NONE;
        while let Some(first) = seeds.first() {
            let group = self.flood(Bits::one(first), row);
            seeds &= !group;
            groups |= if group.count() >= size.into() { group } else { Bits::NONE };
        }
        groups
    }
}

impl<const N: usize> Sketch<N> {
    pub fn of(stack: &Stack<N>, well: &Well<N>) -> Self {
        let mut sketch = Self([well.nuisance(stack) & well.all; 3]);
        Hue::ALL.into_iter().for_each(|hue| sketch.add(stack.of_hue(hue) & well.all, hue as usize + 1));
        sketch
    }

    #[inline(always)]
    pub fn add(&mut self, cells: Bits<N>, code: usize) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane |= if code >> bit & 1 == 1 { cells } else { Bits::NONE };
        }
    }

    #[inline(always)]
    pub fn code(&self, cell: usize) -> usize {
        let bit = |bit: usize| usize::from(self.0[bit].has(cell)) << bit;
        bit(0) | bit(1) | bit(2)
    }

    #[inline(always)]
    pub fn bonds(&self, well: &Well<N>) -> Bonds<N> {
        let ([a, b, c], row) = (self.0, well.row());
        let coloured = (a | b | c) & !(a & b & c) & well.matching;
        let right = coloured
            & well.before_last
            & !(differing(a, a >> 1) | differing(b, b >> 1) | differing(c, c >> 1));
        let up =
            coloured >> row & !(differing(a, a >> row) | differing(b, b >> row) | differing(c, c >> row));
        let (left, down) = (right << 1, up << row);
        let (across, upright, both_sides, both_ends) = (right | left, up | down, right & left, up & down);
        Bonds {
            right,
            up,
            once: across | upright,
            twice: both_sides | both_ends | across & upright,
            thrice: both_sides & upright | both_ends & across,
        }
    }

    /// Clears groups of `size` until there are none. Returns the links, and the bonds that are left.
    #[inline]
    pub fn resolve(mut self, well: &Well<N>, size: u8, takes_garbage: bool) -> (u8, Bonds<N>) {
        let (row, mut links) = (well.row(), 0u8);
        loop {
            let bonds = self.bonds(well);
            let mut cells = bonds.groups(size, row);
            if cells.is_empty() {
                return (links, bonds);
            }
            let nuisance = self.0[0] & self.0[1] & self.0[2] & well.matching;
            if takes_garbage && !nuisance.is_empty() {
                let across = (cells & well.before_last) << 1 | cells >> 1 & well.before_last;
                cells |= nuisance & (across | cells << row | cells >> row);
            }
            self.close_up(cells, well);
            links = links.saturating_add(1);
        }
    }

    /// Takes out the lowest of these cells in each column, until none is left.
    #[inline(always)]
    fn close_up(&mut self, mut cells: Bits<N>, well: &Well<N>) {
        let row = well.row();
        while !cells.is_empty() {
            let (mut above, mut reached, mut step) = (cells, row, row);
            while reached < row * well.rows as u32 {
                above |= above << (step & 63);
                reached += step;
                step = if reached < 64 { reached } else { step };
            }
            self.0 = self.0.map(|plane| plane & !above | plane >> row & above);
            cells = cells >> row & above;
        }
    }
}
