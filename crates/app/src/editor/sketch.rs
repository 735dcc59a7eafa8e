//! A piece on the editor's grid, and the way between that and its keys in a rule file.

use serde_json::{Value as Json, json};
use stackwell_engine::{
    Rules,
    limits::MAX_SPAN,
    spec::{Colour, PieceSpec, Ratio, RuleSpec},
};

/// A column and a row of the grid. A pivot counts in halves of these.
pub(super) type Point = (i32, i32);
/// In the order in which they take their colours.
type Cells = Vec<Point>;

/// The keys that a sketch stands for.
pub(super) const KEYS: [&str; 4] = ["shape", "cells", "facings", "pivot"];

/// The values of [`KEYS`].
type Keys = [Json; KEYS.len()];

/// The key that holds a piece's blocks, in the order of [`KEYS`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Writing {
    Shape,
    Cells,
    Facings,
}

#[derive(Clone)]
pub(super) struct Sketch {
    pub(super) writing: Writing,
    /// The piece's first facing, or all of them if each is drawn by hand.
    pub(super) facings: Vec<Cells>,
    /// The centre of rotation. Only a piece written as a `shape` may have none.
    pub(super) pivot: Option<Point>,
    /// The grid's width and height.
    pub(super) size: u8,
    /// Whether the order of the blocks matters, as it does where each is dealt a colour.
    pub(super) is_ordered: bool,
    /// The keys that it was read from, and those that it would then have been written as.
    source: Option<[Keys; 2]>,
}

impl Sketch {
    /// Lays a piece in the middle of the grid.
    pub(super) fn read(written: &Json, is_ordered: bool) -> Self {
        let piece: PieceSpec = serde_json::from_value(written.clone()).unwrap_or_default();
        let halves = |at: Ratio| (f64::from(at) * 2.0).round() as i32;
        let pivot = piece.pivot.map(|[x, y]| (halves(x), halves(y)));
        let (writing, facings, own_pivot) = match (&piece.facings, &piece.cells) {
            (Some(drawings), _) if !drawings.is_empty() => {
                let drawn = drawings.iter().map(|text| read_drawing(text).0).collect();
                (Writing::Facings, drawn, Some(read_drawing(&drawings[0]).1))
            }
            (_, Some(cells)) => (
                Writing::Cells,
                vec![cells.iter().map(|&[x, y]| (x.into(), y.into())).collect()],
                Some((0, 0)),
            ),
            // A shape's pivot stays put as it is painted, unless it is a lone block that is yet to be drawn on.
            _ => {
                let cells = read_drawing(piece.shape.as_deref().unwrap_or_default()).0;
                let pivot = origin(written, &cells).filter(|_| cells.len() > 1);
                (Writing::Shape, vec![cells], pivot)
            }
        };
        let mut sketch =
            Self { writing, facings, pivot: pivot.or(own_pivot), size: 0, is_ordered, source: None };
        sketch.centre();
        sketch.source = Some([KEYS.map(|key| written[key].clone()), sketch.keys()]);
        sketch
    }

    fn centre(&mut self) {
        let pivot = self.pivot.map(|(x, y)| (x.div_euclid(2), y.div_euclid(2)));
        let (low, high) = bounds(self.facings.iter().flatten().copied().chain(pivot));
        let size =
            (high.0 - low.0 + 1).max(high.1 - low.1 + 1).clamp(MAX_SPAN as i32, 2 * MAX_SPAN as i32 + 1);
        let by = ((size - 1 - low.0 - high.0).div_euclid(2), (size - low.1 - high.1).div_euclid(2));
        for cells in &mut self.facings {
            *cells = cells.iter().map(|(x, y)| (x + by.0, y + by.1)).collect();
        }
        self.pivot = self.pivot.map(|(x, y)| (x + 2 * by.0, y + 2 * by.1));
        self.size = size as u8;
    }

    /// `piece` with this sketch as its blocks and pivot. A sketch that is as it was read gives back the same
    /// keys, so that the game keeps its leaderboard.
    pub(super) fn written(&self, piece: &Json) -> Json {
        let keys = match (self.keys(), &self.source) {
            (keys, Some([source, unchanged])) if keys == *unchanged => source.clone(),
            (keys, _) => keys,
        };
        let mut piece = piece.clone();
        KEYS.into_iter().zip(keys).for_each(|(key, value)| piece[key] = value);
        piece
    }

    fn keys(&self) -> Keys {
        let (low, high) = bounds(self.facings[0].iter().copied());
        let (x0, y0) = self.turning_point().unwrap_or_default();
        let pivot_from = |(x, y): Point| json!([x0 - 2 * x, y0 - 2 * y].map(|it| Ratio::new(it.into(), 2)));
        let mut piece = json!({});
        match self.writing {
            Writing::Shape => {
                piece["shape"] = self.drawing(&self.facings[0], low, high, "\n").into();
                let needs_key = origin(&piece, &self.facings[0]) != self.turning_point();
                piece["pivot"] = needs_key.then(|| pivot_from(low)).into();
            }
            Writing::Cells => {
                let origin = (x0.div_euclid(2), y0.div_euclid(2));
                let mut cells = self.facings[0].clone();
                if !self.is_ordered {
                    cells.sort_unstable();
                }
                piece["cells"] = cells.iter().map(|(x, y)| json!([x - origin.0, y - origin.1])).collect();
                piece["pivot"] = (x0 % 2 != 0).then(|| pivot_from(origin)).into();
            }
            // The box is as wide on each side of the pivot, which then needs no key.
            Writing::Facings => {
                let cells = self.facings.iter().flatten().flat_map(|&(x, y)| [(x, y), (x0 - x, y0 - y)]);
                let (low, high) = bounds(cells);
                piece["facings"] =
                    self.facings.iter().map(|cells| self.drawing(cells, low, high, "/")).collect();
            }
        }
        KEYS.map(|key| piece[key].take())
    }

    /// The digit for the block at this place in a facing's order, where blocks are numbered.
    pub(super) fn digit(&self, cells: &Cells, place: usize) -> Option<char> {
        char::from_digit(place as u32 + 1, 10).filter(|_| self.is_ordered && cells.len() <= 9)
    }

    fn drawing(&self, cells: &Cells, low: Point, high: Point, between_rows: &str) -> String {
        let mark =
            |at| cells.iter().position(|&it| it == at).map_or('.', |it| self.digit(cells, it).unwrap_or('#'));
        let row = |y| (low.0..=high.0).map(|x| mark((x, y))).collect::<String>();
        (low.1..=high.1).rev().map(row).collect::<Vec<_>>().join(between_rows)
    }

    /// The point that it turns about. Left to itself, that is the block nearest the middle, and of equals the
    /// one nearest the centre of mass, as a T's is.
    pub(super) fn turning_point(&self) -> Option<Point> {
        let cells = &self.facings[0];
        let ((low, high), count) = (bounds(cells.iter().copied()), cells.len() as i32);
        let sum = cells.iter().fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
        let remoteness = |&&(x, y): &&Point| {
            let from_middle = (2 * x - low.0 - high.0).pow(2) + (2 * y - low.1 - high.1).pow(2);
            (from_middle, i64::from(count * x - sum.0).pow(2) + i64::from(count * y - sum.1).pow(2), -y, x)
        };
        self.pivot.or_else(|| cells.iter().min_by_key(remoteness).map(|(x, y)| (2 * x, 2 * y)))
    }

    /// The same piece under another key, with so many facings if they are drawn. A new one is the last, turned.
    pub(super) fn rewrite(&mut self, writing: Writing, count: usize) {
        let (x0, y0) = self.turning_point().unwrap_or((self.size.into(), self.size.into()));
        // Only a hand-drawn box can have its middle on the side of a cell, which nothing can turn about.
        let y0 = if writing == self.writing && count <= self.facings.len() { y0 } else { y0 + (x0 + y0) % 2 };
        let turned =
            |cells: &Cells| cells.iter().map(|(x, y)| ((x0 - y0) / 2 + y, (x0 + y0) / 2 - x)).collect();
        while self.facings.len() < count {
            self.facings.extend(self.facings.last().map(turned));
        }
        self.facings.truncate(count);
        self.writing = writing;
        self.pivot = Some((x0, y0));
        self.centre();
    }
}

/// The cell that the engine turns `piece` about, in halves, where its blocks lie on `cells`.
fn origin(piece: &Json, cells: &Cells) -> Option<Point> {
    let (left, bottom) = alone(piece, 0, false)?.piece(stackwell_engine::Kind::new(0)).facings()[0].corner();
    let (low, _) = bounds(cells.iter().copied());
    Some((2 * (low.0 - i32::from(left)), 2 * (low.1 - i32::from(bottom))))
}

/// Rules that have only this piece, so that it can be shown whatever else is wrong. It is the `place`th of its set.
pub(super) fn alone(piece: &Json, place: usize, flips: bool) -> Option<Rules> {
    let mut piece: PieceSpec = serde_json::from_value(piece.clone()).ok()?;
    piece.name = "piece".into();
    piece.kicks = None;
    piece.entry = [0, 0];
    piece.colour = Some(colour(piece.colour, place));
    let mut spec = RuleSpec::default();
    spec.pieces = vec![piece];
    spec.rotation.flips = flips;
    Rules::check(spec).ok()
}

/// The colour of the `place`th piece of a set.
pub(super) fn colour(own: Option<Colour>, place: usize) -> Colour {
    own.unwrap_or(Colour::NAMED[place % Colour::NAMED.len()].1)
}

/// The lowest and the highest column and row.
fn bounds(cells: impl Iterator<Item = Point>) -> (Point, Point) {
    let wider = |(low, high): (Point, Point), ((x, y), _): (Point, Point)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    };
    cells.map(|cell| (cell, cell)).reduce(wider).unwrap_or_default()
}

/// A drawing's blocks, by their digits or else in reading order, and the middle of its box in half cells.
fn read_drawing(text: &str) -> (Cells, Point) {
    let rows: Vec<_> = text.split(['\n', '/']).map(str::trim).filter(|row| !row.is_empty()).collect();
    let marks = (0..rows.len() as i32).rev().zip(&rows);
    let marks = marks.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, mark)| ((x, y), mark)));
    let mut blocks: Vec<_> = marks.filter(|(_, mark)| matches!(mark, '#' | '1'..='9')).collect();
    blocks.sort_by_key(|&(_, mark)| mark);
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    (blocks.into_iter().map(|(at, _)| at).collect(), (width as i32 - 1, rows.len() as i32 - 1))
}
