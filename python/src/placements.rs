//! `stackwell.Placement`, `Placements` and `Outcome`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice};
use stackwell_engine::{self as engine, Dealt, Hues, Rules, Spin};

use crate::convert::{Any, Reduced, array, reduced, spin_name, spin_named, value_error};
use crate::driver::Gains;
use crate::grid::{self, Grid};
use crate::moves::{Afterstates, Listing, Move};
use crate::session::Session;

/// Where a piece locks. Two placements are equal if they leave the same blocks and agree on using the hold.
#[pyclass(frozen, module = "stackwell")]
pub struct Placement {
    /// The piece's name. In a colour game, the letters of its colours.
    #[pyo3(get)]
    piece: String,
    /// Quarter turns clockwise from the way that the piece enters. Mirror images have the numbers after those.
    #[pyo3(get)]
    facing: u8,
    /// Whether the hold is used first.
    #[pyo3(get)]
    hold: bool,
    kind: usize,
    blocks: Vec<Cell>,
    spin: Spin,
}

/// A block's row and column in a board array, and its code there.
type Cell = (i32, i32, u8);

impl Placement {
    pub fn new(rules: &Rules, at: engine::Placement, hues: Hues, hold: bool, spin: Spin) -> Self {
        let (piece, blocks) =
            (rules.name_of(Dealt { kind: at.kind, hues }), blocks(rules, at, hues).collect());
        Self { piece, facing: at.facing, hold, kind: at.kind.index(), blocks, spin }
    }

    pub fn of(listing: &Listing, &Move { at, hues, hold, spin, .. }: &Move) -> Self {
        Self::new(&listing.shapes.rules, at, hues, hold, spin)
    }

    pub fn with_spin(self, spin: Spin) -> Self {
        Self { spin, ..self }
    }

    /// Its place in the listing. A hold that would change nothing is not listed, and is then left out.
    pub fn index_in(&self, listing: &Listing) -> Option<usize> {
        let (rules, own) = (&listing.shapes.rules, || self.blocks.iter().copied());
        let is_same = |other: &Move| {
            other.at.kind.index() == self.kind && blocks(rules, other.at, other.hues).eq(own())
        };
        let hold = self.hold && listing.moves.iter().any(|other| other.hold);
        listing.moves.iter().position(|other| other.hold == hold && is_same(other))
    }

    pub fn not_legal(&self) -> PyErr {
        value_error(format!(
            "{} is not legal now: the piece is another, or cannot get there in time",
            self.__repr__()
        ))
    }
}

fn blocks(rules: &Rules, at: engine::Placement, hues: Hues) -> impl Iterator<Item = Cell> {
    let top = Grid::of(rules).rows as i32 - 1;
    rules.blocks(at, hues).map(move |(x, y, block)| (top - y, x, grid::code(rules, block)))
}

#[pymethods]
impl Placement {
    /// The row and column of each block in a board array. A row above the array is negative.
    #[getter]
    fn cells(&self) -> Vec<(i32, i32)> {
        let mut cells: Vec<_> = self.blocks.iter().map(|&(row, column, _)| (row, column)).collect();
        cells.sort_unstable();
        cells
    }

    /// The spin that it counts as: `"mini"`, `"full"` or None.
    #[getter]
    fn spin(&self) -> Option<&'static str> {
        spin_name(self.spin)
    }

    fn __eq__(&self, other: &Self) -> bool {
        (self.hold, self.kind, &self.blocks) == (other.hold, other.kind, &other.blocks)
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one((self.hold, &self.blocks))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduced::<Self>(py, (&self.piece, self.facing, self.hold, self.kind, &self.blocks, self.spin()))
    }

    #[staticmethod]
    fn _restore(
        piece: String,
        facing: u8,
        hold: bool,
        kind: usize,
        blocks: Vec<Cell>,
        spin: Option<&str>,
    ) -> Self {
        Self { piece, facing, hold, kind, blocks, spin: spin_named(spin) }
    }

    fn __repr__(&self) -> String {
        let hold = if self.hold { ", by hold" } else { "" };
        let spin = self.spin().map_or(String::new(), |spin| format!(", {spin} spin"));
        format!("<Placement: {} at {:?}{hold}{spin}>", self.piece, self.cells())
    }
}

/// What `Game.placements` returns: a sequence of `Placement`, and arrays with an entry for each, in the same order.
#[pyclass(frozen, sequence, module = "stackwell")]
pub struct Placements {
    listing: Arc<Listing>,
    /// The board that each placement leaves, in an array of shape (placements, rows, columns). It is the board
    /// after all clears and chains, and before any garbage or trigger changes it.
    #[pyo3(get)]
    boards: Py<PyAny>,
    lines: Vec<u8>,
}

impl Placements {
    pub fn of(py: Python, session: &mut Session) -> PyResult<Self> {
        let (listing, view) = (session.listing(), session.view());
        let (grid, count) = (Grid::of(view.rules()), listing.moves.len());
        let (mut before, mut boards) = (vec![0; grid.size()], vec![0; count * grid.size()]);
        grid.write_board(view.rules(), view.board(), &mut before);
        let mut after = Afterstates::new(&listing.shapes, view.board(), grid, &before);
        let each = listing.moves.iter().zip(boards.chunks_exact_mut(grid.size()));
        let lines = each.map(|(target, out)| after.write(target, out)).collect();
        Ok(Self { boards: array(py, &[count, grid.rows, grid.width], boards)?.unbind(), lines, listing })
    }

    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.listing.moves.iter().map(|it| Placement::of(&self.listing, it)))
    }
}

/// An index into `count` placements, which may count from the end.
pub fn index_among(index: i64, count: usize) -> PyResult<usize> {
    let from_start = if index < 0 { index.saturating_add(count as i64) } else { index };
    let found = usize::try_from(from_start).ok().filter(|&index| index < count);
    found.ok_or_else(|| PyIndexError::new_err(format!("there is no placement {index}: there are {count}")))
}

#[pymethods]
impl Placements {
    /// The lines that each placement clears, over its whole chain. In a colour game, the groups or runs.
    #[getter]
    fn lines<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        array(py, &[self.lines.len()], self.lines.iter().map(|&lines| i64::from(lines)).collect())
    }

    /// Whether each placement uses the hold.
    #[getter]
    fn holds<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        array(py, &[self.lines.len()], self.listing.moves.iter().map(|it| it.hold).collect())
    }

    /// The spin of each placement: 0 for none, 1 for a mini and 2 for a full one.
    #[getter]
    fn spins<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        array(py, &[self.lines.len()], self.listing.moves.iter().map(|it| it.spin as i64).collect())
    }

    /// The index of a placement. It raises a ValueError if the placement is not in the list.
    fn index(&self, placement: &Placement) -> PyResult<usize> {
        placement.index_in(&self.listing).ok_or_else(|| placement.not_legal())
    }

    fn __contains__(&self, item: &Any) -> bool {
        item.cast::<Placement>().is_ok_and(|placement| placement.get().index_in(&self.listing).is_some())
    }

    fn __len__(&self) -> usize {
        self.lines.len()
    }

    fn __getitem__<'py>(&self, index: &Any<'py>) -> PyResult<Any<'py>> {
        if index.is_instance_of::<PySlice>() {
            return self.list(index.py())?.into_any().get_item(index);
        }
        let target = &self.listing.moves[index_among(index.extract()?, self.lines.len())?];
        Placement::of(&self.listing, target).into_bound_py_any(index.py())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("<Placements: {}>", self.lines.len())
    }
}

/// What happened during one call of `Game.step`, `Game.run`, `Game.place` or `Bot.play`.
#[pyclass(frozen, get_all, module = "stackwell")]
pub struct Outcome {
    /// The change in the score.
    points: i64,
    /// Lines cleared. In a colour game, groups or runs.
    lines: u32,
    /// Rows of garbage that the clears would send to an opponent.
    attack: u32,
    /// Pieces locked. In a game with a cursor, swaps or throws made.
    pieces: u32,
    /// Frames played.
    frames: u32,
    /// The links of the longest chain, which is 1 for a plain clear.
    chain: u32,
    /// The last spin: `"mini"`, `"full"` or None.
    spin: Option<&'static str>,
    /// Whether a clear emptied the well.
    perfect: bool,
}

impl From<Gains> for Outcome {
    fn from(Gains { points, lines, attack, pieces, frames, chain, spin, is_perfect, .. }: Gains) -> Self {
        Self { points, lines, attack, pieces, frames, chain, spin: spin_name(spin), perfect: is_perfect }
    }
}

#[pymethods]
impl Outcome {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let counts = [self.lines, self.attack, self.pieces, self.frames, self.chain];
        reduced::<Self>(py, (self.points, counts, self.spin, self.perfect))
    }

    #[staticmethod]
    fn _restore(points: i64, counts: [u32; 5], spin: Option<&str>, perfect: bool) -> Self {
        let [lines, attack, pieces, frames, chain] = counts;
        Self { points, lines, attack, pieces, frames, chain, spin: spin_name(spin_named(spin)), perfect }
    }

    fn __repr__(&self) -> String {
        let Self { points, lines, attack, pieces, frames, chain, .. } = self;
        let spin = self.spin.map_or(String::new(), |spin| format!(", {spin} spin"));
        let perfect = if self.perfect { ", perfect" } else { "" };
        format!(
            "<Outcome: points={points}, lines={lines}, attack={attack}, pieces={pieces}, frames={frames}, chain={chain}{spin}{perfect}>"
        )
    }
}
