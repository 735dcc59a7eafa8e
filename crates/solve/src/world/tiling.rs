//! Which pieces could cover a stack's holes, if they could be put anywhere.
//!
//! A piece may be cut between its rows, since rows that lie between them may have cleared by the time it is played.

use std::cmp::Ordering;
use std::sync::Arc;

use stackwell_engine::Kind;
use stackwell_engine::limits::MAX_SPAN;

use super::holes::Layout;
use super::{bits, low};
use crate::memo::{Memo, Room};
use crate::solver::Solver;
use crate::sums::Sums;

/// Past this many holes nearly all can be covered, and the test costs more than it saves.
const MOST_HOLES: u32 = 20;
/// The most work for one test, which keeps a slice of the search short.
const FUEL: u32 = 2000;

/// One of the different ways that the pieces can lie.
struct Shape {
    kind: Kind,
    /// For each row that has cells, its columns as bits, and its cells as if it were on the floor.
    rows: Vec<(u8, u128)>,
    /// The lowest row that has a cell in the first column.
    anchor: usize,
}

pub(super) struct Tiling {
    layout: Layout,
    shapes: Arc<[Shape]>,
    /// What the holes on either side of a wall must be a multiple of.
    unit: u32,
    known: Memo<u128, Sums>,
    fuel: u32,
}

impl Tiling {
    pub fn new(solver: &Solver, layout: Layout, room: Room) -> Self {
        let shape = |(kind, cells): &(Kind, Vec<(usize, usize)>)| {
            let row = |y| {
                let columns = || cells.iter().filter(move |cell| cell.1 == y).map(|cell| cell.0);
                (columns().fold(0, |all, x| all | 1 << x), layout.mask(columns().map(|x| (x, 0))))
            };
            let rows: Vec<(u8, u128)> = (0..MAX_SPAN).map(row).filter(|row| row.0 != 0).collect();
            Shape { kind: *kind, anchor: rows.iter().take_while(|row| row.0 & 1 == 0).count(), rows }
        };
        let shapes: Arc<[Shape]> = solver.shapes().iter().map(shape).collect();
        // A piece with a gap in it can lie on both sides of a wall.
        let is_whole = |shape: &Shape| {
            let (cells, pairs) =
                shape.rows.iter().fold((0, 0), |all, (row, _)| (all.0 | row, all.1 | row & row >> 1));
            u32::from(pairs) == (1 << cells.ilog2()) - 1
        };
        let unit = if shapes.iter().all(is_whole) { solver.unit(u64::MAX) } else { 1 };
        Self { layout, shapes, unit, known: Memo::new(room), fuel: 0 }
    }

    pub fn fillings(&mut self, holes: u128, work: &mut u32) -> Sums {
        if self.is_walled_off(holes) {
            return Sums::IMPOSSIBLE;
        } else if holes.count_ones() > MOST_HOLES {
            return Sums::UNKNOWN;
        }
        self.fuel = FUEL;
        let sums = self.cover(&self.shapes.clone(), holes);
        *work += 2 * (FUEL - self.fuel);
        sums
    }

    /// Whether two columns share no row of holes, and pieces cannot add up to the holes on their left.
    fn is_walled_off(&self, holes: u128) -> bool {
        let (layout, pairs) = (self.layout, holes & holes >> self.layout.height);
        (1..layout.width).any(|x| {
            layout.column(pairs, x - 1) == 0
                && layout.column(holes, x - 1) != 0
                && !(holes << (u128::BITS as usize - x * layout.height))
                    .count_ones()
                    .is_multiple_of(self.unit)
        })
    }

    /// Covers the lowest hole of the first column in every way, and then the rest.
    fn cover(&mut self, shapes: &[Shape], holes: u128) -> Sums {
        if holes == 0 {
            return Sums::NO_PIECES;
        }
        let layout = self.layout;
        let first = holes.trailing_zeros();
        let y = first % layout.height as u32;
        let holes = holes >> (first - y);
        if let Some(sums) = self.known.get(&holes) {
            return sums;
        } else if self.fuel == 0 {
            return Sums::UNKNOWN;
        }
        self.fuel -= 1;
        let columns: [u64; MAX_SPAN] = std::array::from_fn(|x| layout.column(holes, x));
        let mut sums = Sums::IMPOSSIBLE;
        'shapes: for shape in shapes {
            let mut places = [0; MAX_SPAN];
            for (index, (place, row)) in places.iter_mut().zip(&shape.rows).enumerate() {
                let side = match index.cmp(&shape.anchor) {
                    Ordering::Less => low(y as usize),
                    Ordering::Equal => 1 << y,
                    Ordering::Greater => !low(y as usize + 1),
                };
                *place = bits(row.0.into()).fold(side, |rows, x| rows & columns[x % MAX_SPAN]);
                if *place == 0 {
                    continue 'shapes;
                }
            }
            sums |= self.lay(shapes, &shape.rows, &places, u64::MAX, holes).with(shape.kind);
        }
        if self.fuel > 0 {
            self.known.insert(holes, sums);
        }
        sums
    }

    /// Lays each row of a shape in one of its `places`, the first of them in one of the rows `free`.
    fn lay(&mut self, shapes: &[Shape], rows: &[(u8, u128)], places: &[u64], free: u64, holes: u128) -> Sums {
        let Some((row, higher)) = rows.split_first() else {
            return if self.is_walled_off(holes) {
                Sums::IMPOSSIBLE
            } else {
                self.cover(shapes, self.layout.closed_up(holes).0)
            };
        };
        let mut sums = Sums::IMPOSSIBLE;
        for y in bits(places[0] & free) {
            sums |= self.lay(shapes, higher, &places[1..], !low(y + 1), holes ^ row.1 << y);
            if sums == Sums::UNKNOWN {
                break;
            }
        }
        sums
    }
}
