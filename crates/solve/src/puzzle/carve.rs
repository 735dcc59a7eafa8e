//! Makes a stack by taking pieces out of full rows, from the top down.

use fastrand::Rng;
use stackwell_engine::{Block, Board, Kind};

use crate::world::{bits, low};
use crate::{Rows, Solver};

/// Full rows, less the pieces that have been taken out.
pub(super) struct Slab<'a> {
    solver: &'a Solver,
    floor: usize,
    /// For each row above the floor, the cells that are not fixed, and those of them that are still filled.
    open: Vec<u32>,
    filled: Vec<u32>,
    width: usize,
}

impl<'a> Slab<'a> {
    /// The rows that it takes to hold so many cells, but at least two, and `extra` more.
    pub fn new(solver: &'a Solver, well: &Board, cells: u32, extra: usize) -> Self {
        let rows = well.fixed_rows().iter().skip(well.floor()).take(solver.most_lines(well));
        let mut open: Vec<u32> = rows.map(|fixed| low(well.width()) as u32 & !fixed).collect();
        let holds = |lines: &usize| open[..*lines].iter().map(|row| row.count_ones()).sum::<u32>() >= cells;
        open.truncate((2..open.len()).find(holds).unwrap_or(open.len()) + extra);
        Self { solver, floor: well.floor(), filled: open.clone(), open, width: well.width() }
    }

    fn is_filled(&self, x: usize, y: usize) -> bool {
        self.filled.get(y).is_some_and(|row| row.unbounded_shr(x as u32) & 1 == 1)
    }

    fn is_hole(&self, x: usize, y: usize) -> bool {
        !self.is_filled(x, y) && self.open.get(y).is_some_and(|row| row.unbounded_shr(x as u32) & 1 == 1)
    }

    /// Takes out a piece, most likely beside other holes, with just one block over it if it is `tucked` and otherwise
    /// with none. Returns whether there was such a place.
    pub fn take(&mut self, kind: Kind, tucked: bool, rng: &mut Rng) -> bool {
        let (mut chosen, mut total) = (None, 0);
        for (_, shape) in self.solver.shapes().iter().filter(|(own, _)| *own == kind) {
            for (left, bottom) in (0..self.width).flat_map(|x| (0..self.filled.len()).map(move |y| (x, y))) {
                let cells = || shape.iter().map(|&(x, y)| (left + x, bottom + y));
                let is_roof = |&(x, y): &(usize, usize)| {
                    self.is_filled(x, y + 1) && !cells().any(|it| it == (x, y + 1))
                };
                if !cells().all(|(x, y)| self.is_filled(x, y))
                    || cells().filter(is_roof).count() != usize::from(tucked)
                {
                    continue;
                }
                let beside = |(x, y): (usize, usize)| [(x.wrapping_sub(1), y), (x + 1, y), (x, y + 1)];
                let contact = cells().flat_map(beside).filter(|&(x, y)| self.is_hole(x, y)).count() as u32;
                let weight = 1 + 8 * contact * contact;
                total += weight;
                if rng.u32(..total) < weight {
                    chosen = Some((shape, left, bottom));
                }
            }
        }
        let Some((shape, left, bottom)) = chosen else { return false };
        shape.iter().for_each(|&(x, y)| self.filled[bottom + y] ^= 1 << (left + x));
        true
    }

    pub fn has_overhang(&self) -> bool {
        self.filled.windows(2).zip(&self.open).any(|(rows, open)| rows[1] & open & !rows[0] != 0)
    }

    /// The stack, if it looks like one: no row is full, and every block rests on the well or is held by one that does.
    pub fn stack(&self) -> Option<Rows> {
        let mut held = vec![0u32; self.filled.len() + 1];
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (y, row) in self.filled.iter().enumerate() {
                let ground = y.checked_sub(1).map_or(u32::MAX, |below| held[below] | !self.open[below]);
                let grown = row & (ground | held[y] | held[y] << 1 | held[y] >> 1 | held[y + 1]);
                has_grown |= std::mem::replace(&mut held[y], grown) != grown;
            }
        }
        if !held.starts_with(&self.filled)
            || self.filled.iter().zip(&self.open).any(|(row, open)| row == open)
        {
            return None;
        }
        let mut rows = vec![vec![None; self.width]; self.floor + self.filled.len()];
        for (row, &filled) in rows[self.floor..].iter_mut().zip(&self.filled) {
            bits(filled.into()).for_each(|x| row[x] = Some(Block::Garbage(0)));
        }
        Some(rows)
    }
}
