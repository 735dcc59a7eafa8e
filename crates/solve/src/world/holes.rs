//! The quick world, where whole rows fall: a stack is just its empty cells, in one number.

use stackwell_engine::limits::MAX_ROWS;
use stackwell_engine::{Facing, Kind, Placement};
use stackwell_movegen::Stack;

use super::tiling::Tiling;
use super::{Move, World, bits, low};
use crate::memo::Room;
use crate::problem::Problem;
use crate::solver::cells_of;
use crate::sums::Sums;

/// With no more holes than this, so few moves pass the tiling that their order is not worth finding.
const SORTED_PAST: u32 = 20;

/// Where the cells are in a number: column after column, each from the floor up.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub width: usize,
    pub height: usize,
    /// The lowest cell of every column.
    bottoms: u128,
}

impl Layout {
    #[inline]
    pub fn column(self, holes: u128, x: usize) -> u64 {
        holes.unbounded_shr((x * self.height) as u32) as u64 & low(self.height)
    }

    /// The rows that have a hole, a bit each.
    #[inline]
    fn rows(self, mut holes: u128) -> u64 {
        let mut columns = 1;
        while columns < self.width {
            holes |= holes >> (columns * self.height);
            columns *= 2;
        }
        self.column(holes, 0)
    }

    /// Takes out the rows that have no hole, and returns the holes and the rows that were kept.
    #[inline]
    pub fn closed_up(self, mut holes: u128) -> (u128, u64) {
        let kept = self.rows(holes);
        let mut gaps = !kept & low((u64::BITS - kept.leading_zeros()) as usize);
        while let Some(y) = gaps.checked_ilog2() {
            let below = (self.bottoms << y) - self.bottoms;
            holes = holes & below | (holes & !below) >> 1;
            gaps ^= 1 << y;
        }
        (holes, kept)
    }

    pub fn mask(self, cells: impl Iterator<Item = (usize, usize)>) -> u128 {
        cells.fold(0, |mask, (x, y)| mask | 1u128.unbounded_shl((x * self.height + y) as u32))
    }

    /// The length of the holes' roofs and right sides, which is short where they are easy to fill.
    #[inline]
    fn outline(self, holes: u128) -> u32 {
        let covered = holes & !(holes >> 1) & !(self.bottoms << (self.height - 1));
        covered.count_ones() + (holes & !(holes >> self.height)).count_ones()
    }
}

#[derive(Clone, Copy)]
struct Stamp {
    cells: u128,
    corner: (i8, i8),
    height: u8,
}

pub(crate) struct Holes {
    problem: Problem,
    layout: Layout,
    /// The first column that has a hole. Those to its left, and those past the layout, stay full.
    left: usize,
    start: u128,
    stamps: Vec<Vec<Stamp>>,
    tiling: Tiling,
    placements: Vec<Placement>,
    work: u32,
}

impl Holes {
    /// `None` if blocks fall in any other way than by whole rows, or the holes are spread too far for one number.
    pub fn new(problem: &Problem, room: Room) -> Option<Self> {
        let (rules, height) = (problem.rules(), problem.pile().lines());
        let rows: Vec<u32> = (0..height).map(|y| problem.holes(y)).collect();
        let columns = rows.iter().fold(0, |all, row| all | row);
        let left = columns.trailing_zeros() as usize;
        let width = columns.checked_ilog2()? as usize + 1 - left;
        if !problem.falls_by_rows() || width * height > u128::BITS as usize {
            return None;
        }
        let bottoms = (0..width).fold(0, |all, x| all | 1 << (x * height));
        let layout = Layout { width, height, bottoms };
        let cells =
            rows.iter().enumerate().flat_map(|(y, &row)| bits(row.into()).map(move |x| (x - left, y)));
        let stamp = |facing: &Facing| Stamp {
            cells: layout.mask(cells_of(facing)),
            corner: facing.corner(),
            height: facing.size().1,
        };
        Some(Self {
            start: layout.mask(cells),
            stamps: rules.pieces().iter().map(|piece| piece.facings().iter().map(stamp).collect()).collect(),
            tiling: Tiling::new(problem.solver(), layout, room),
            problem: problem.clone(),
            layout,
            left,
            placements: Vec::new(),
            work: 0,
        })
    }

    fn stack(&self, holes: u128, lines: usize) -> Stack {
        let (fixed, floor, mut rows) = (self.problem.fixed(), self.problem.floor(), [0; MAX_ROWS]);
        rows[..fixed.len()].copy_from_slice(fixed);
        rows[floor..floor + lines].fill(u32::MAX);
        for x in 0..self.layout.width {
            bits(self.layout.column(holes, x)).for_each(|y| rows[floor + y] ^= 1 << (self.left + x));
        }
        Stack::from_rows(self.problem.rules(), &rows[..fixed.len().max(floor + lines)])
    }
}

impl World for Holes {
    type State = u128;

    fn start(&self) -> u128 {
        self.start
    }

    fn is_clear(&self, holes: &u128) -> bool {
        *holes == 0
    }

    fn lines_left(&self, &holes: &u128) -> usize {
        self.layout.rows(holes).trailing_ones() as usize
    }

    fn cells_left(&self, holes: &u128) -> Option<u32> {
        Some(holes.count_ones())
    }

    fn moves(&mut self, &holes: &u128, kind: Kind, list: &mut Vec<Move<u128>>) {
        let (layout, generator) = (self.layout, self.problem.solver().generator());
        let rows = layout.rows(holes);
        let lines = rows.trailing_ones() as usize;
        generator.placements(&self.stack(holes, lines), generator.entry(kind), &mut self.placements);
        self.work += 8;
        list.clear();
        for &at in &self.placements {
            let stamp = self.stamps[kind][usize::from(at.facing)];
            let y = (at.y + stamp.corner.1) as usize - self.problem.floor();
            if y + usize::from(stamp.height) <= lines {
                let x = (at.x + stamp.corner.0) as usize - self.left;
                let (after, kept) = layout.closed_up(holes ^ stamp.cells << (x * layout.height + y));
                list.push(Move { at, cleared: rows & !kept, after });
            }
        }
        if holes.count_ones() > SORTED_PAST {
            list.sort_by_cached_key(|it| layout.outline(it.after));
        }
    }

    fn fillings(&mut self, &holes: &u128) -> Sums {
        self.tiling.fillings(holes, &mut self.work)
    }

    fn take_work(&mut self) -> u32 {
        std::mem::take(&mut self.work)
    }
}
