//! A plan compiled into shift counts and masks, for maps of one size.

use std::array::from_fn;
use std::cmp::Reverse;

use stackwell_engine::spec::{CentreColumn, SpinTest};

use crate::lanes::{LANES, Lanes, Words, lanes_where};
use crate::map::Map;
use crate::plan::{Attempt, Offset, Pass, Plan, Shape};
use crate::walk::{Cargo, Route, Stop, Walk};

/// A shift by this count leaves nothing.
const NOTHING: u64 = 64;

pub(crate) struct Side<L, const N: usize> {
    /// Positions between the walls, the floor and the ceiling.
    pub inside: Map<L, N>,
    /// The piece's cells that are less than a word from the corner, which is most often all of them.
    pub near_cells: Vec<Cell<L>>,
    pub far_cells: Vec<Cell<L>>,
    /// The cells diagonal to the origin, if they decide spins. The first mark is on those beside the point.
    pub corners: Walk<L, N>,
    pub twins: Vec<Twins<L>>,
    /// Lines up each facing with the opposite one, if all such pairs have the same cells.
    pub opposites: Option<L>,
}

/// Brings the block under one cell of each facing to the corner of its box.
pub(crate) struct Cell<L> {
    /// Whole words between the two.
    pub words: usize,
    pub down: L,
    pub carry: L,
}

/// Lines up facings with earlier ones that have the same cells.
pub(crate) struct Twins<L> {
    pub from_side: usize,
    pub order: L,
    pub lanes: L,
}

pub(crate) struct Turning<L, const N: usize> {
    pub from_side: usize,
    pub to_side: usize,
    pub order: L,
    pub landed: Option<bool>,
    /// The marks are on floor kicks, and on last kicks.
    pub attempts: Walk<L, N>,
    /// The turned piece's cells in reading order, if there is a centre-column rule. The first mark is on
    /// those in that column.
    pub cells: Walk<L, N>,
}

impl<L: Lanes, const N: usize> Side<L, N> {
    pub fn new(cpu: L::Cpu, plan: &Plan, side: usize) -> Self {
        let load = |cell: Cell<Words>| Cell {
            words: cell.words,
            down: L::new(cpu, cell.down),
            carry: L::new(cpu, cell.carry),
        };
        let (near_cells, far_cells) =
            cells(plan, side).into_iter().map(load).partition(|cell| cell.words == 0);
        let twins = twins(plan, side).into_iter().map(|(from_side, order, lanes)| Twins {
            from_side,
            order: L::order(cpu, order),
            lanes: L::new(cpu, lanes),
        });
        let cells_of = |lane| plan.shape(side, lane).map(|shape| &shape.cells);
        let is_symmetric = cells_of(0) == cells_of(2) && cells_of(1) == cells_of(3);
        let corners = from_fn(|lane| {
            plan.shape(side, lane)
                .filter(|_| matches!(plan.spin, SpinTest::Corners | SpinTest::CornersOrImmobile))
                .map_or(Vec::new(), corners)
        });
        Self {
            inside: Map::new(cpu, &inside(plan, side, N)),
            near_cells,
            far_cells,
            corners: probe(cpu, plan, corners),
            twins: twins.collect(),
            opposites: is_symmetric.then(|| L::order(cpu, [2, 3, 0, 1])),
        }
    }
}

impl<L: Lanes, const N: usize> Turning<L, N> {
    pub fn new(cpu: L::Cpu, plan: &Plan, pass: &Pass) -> Self {
        let stops = from_fn(|lane| {
            let stop = |to: &Attempt| Stop {
                offset: to.offset,
                marks: [to.is_floor_kick, to.is_last_kick],
                ceiling: plan.shape(pass.to_side, lane).and_then(|shape| plan.ceiling_of(to, shape)),
            };
            pass.attempts[lane].iter().map(stop).collect()
        });
        // Above the map there are no blocks, so a piece that gets there has made its turn.
        let escapes = |lane, at| plan.shape(pass.to_side, lane).is_some_and(|shape| plan.holds(shape, at));
        let cells = from_fn(|lane| {
            let shape = plan.shape(pass.to_side, lane).filter(|_| plan.centre_column != CentreColumn::Off);
            shape.map_or(Vec::new(), |shape| reading_order(shape, pass.attempts[lane][0].offset))
        });
        Self {
            from_side: pass.from_side,
            to_side: pass.to_side,
            order: L::order(cpu, pass.from_lanes),
            landed: pass.landed,
            attempts: Route { layout: plan.layout, cargo: Cargo::Pieces, stops, matters: &escapes }.walk(cpu),
            cells: probe(cpu, plan, cells),
        }
    }
}

/// A walk that looks for blocks, walls and the floor at each stop.
fn probe<L: Lanes, const N: usize>(cpu: L::Cpu, plan: &Plan, stops: [Vec<Stop>; LANES]) -> Walk<L, N> {
    let solid = |_, (x, y): Offset| y < 0 || !(0..plan.layout.width() as i32).contains(&x);
    Route { layout: plan.layout, cargo: Cargo::Blocks, stops, matters: &solid }.walk(cpu)
}

fn inside(plan: &Plan, side: usize, words: usize) -> Vec<Words> {
    let mut map = vec![[0; LANES]; words];
    for (lane, shape) in plan.shapes[side * plan.turns..][..plan.turns].iter().enumerate() {
        for (x, y) in
            (0..words * plan.layout.word_rows()).flat_map(|y| (0..plan.layout.width()).map(move |x| (x, y)))
        {
            if plan.holds(shape, (x as i32, y as i32)) {
                let (word, bit) = plan.layout.locate(x, y);
                map[word][lane] |= 1 << bit;
            }
        }
    }
    map
}

fn cells(plan: &Plan, side: usize) -> Vec<Cell<Words>> {
    let (width, word_bits) = (plan.layout.width(), plan.layout.word_bits());
    let mut cells: Vec<Cell<Words>> = Vec::new();
    for (lane, shape) in plan.shapes[side * plan.turns..][..plan.turns].iter().enumerate() {
        for &(x, y) in &shape.cells {
            let bits = y as usize * width + x as usize;
            let (words, down) = (bits / word_bits, bits % word_bits);
            let free = cells.iter().position(|cell| cell.words == words && cell.down[lane] == NOTHING);
            let index = free.unwrap_or_else(|| {
                cells.push(Cell { words, down: [NOTHING; LANES], carry: [NOTHING; LANES] });
                cells.len() - 1
            });
            (cells[index].down[lane], cells[index].carry[lane]) = (down as u64, (word_bits - down) as u64);
        }
    }
    cells
}

fn twins(plan: &Plan, side: usize) -> Vec<(usize, [usize; LANES], Words)> {
    let mut found = Vec::new();
    for (from_side, turned) in (0..=side).flat_map(|from| (0..LANES).map(move |turned| (from, turned))) {
        let order: [usize; LANES] = from_fn(|lane| (lane + turned) % LANES);
        let lanes = lanes_where(|lane| match (plan.shape(from_side, order[lane]), plan.shape(side, lane)) {
            (Some(earlier), Some(shape)) => {
                (from_side, order[lane]) < (side, lane) && earlier.cells == shape.cells
            }
            _ => false,
        });
        if lanes != [0; LANES] {
            found.push((from_side, order, lanes));
        }
    }
    found
}

fn corners(shape: &Shape) -> Vec<Stop> {
    let (left, bottom) = shape.corner;
    let point = shape.cells.iter().fold((0, 0), |sum, (x, y)| (sum.0 + x + left, sum.1 + y + bottom));
    let stop = |(x, y): Offset| Stop {
        offset: (x - left, y - bottom),
        marks: [x * point.0 + y * point.1 > 0, false],
        ceiling: None,
    };
    [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(stop).into()
}

fn reading_order(shape: &Shape, in_place: Offset) -> Vec<Stop> {
    let mut cells = shape.cells.clone();
    cells.sort_by_key(|&(x, y)| (Reverse(y), x));
    let stop = |(x, y): Offset| Stop {
        offset: (in_place.0 + x, in_place.1 + y),
        marks: [x + shape.corner.0 == 0, false],
        ceiling: None,
    };
    cells.into_iter().map(stop).collect()
}
