//! Reads a piece's `shape`, `cells` or `facings` into the cells of each facing.

use super::drawing::Drawing;
use crate::spec::PieceSpec;

pub(super) type Cells = Vec<(i32, i32)>;

pub(super) struct Shape {
    /// The key that describes it.
    pub key: &'static str,
    /// The facings, clockwise from the one in which the piece enters. Each has the blocks in the same order.
    pub facings: Vec<Cells>,
    /// The point that the piece turns about, in half cells.
    pub pivot: (i32, i32),
}

/// `cells` in the order that a quarter turn of `last` gives them, if they are that shape.
fn as_turned(last: &Cells, cells: &Cells) -> Option<Cells> {
    let turned: Cells = last.iter().map(|&(x, y)| (y, -x)).collect();
    let (from, to) = (turned.iter().min()?, cells.iter().min()?);
    let moved: Cells = turned.iter().map(|(x, y)| (x + to.0 - from.0, y + to.1 - from.1)).collect();
    (moved.len() == cells.len() && moved.iter().all(|cell| cells.contains(cell))).then_some(moved)
}

/// An error is a key of the piece, and its problem.
pub(super) fn read(spec: &PieceSpec) -> Result<Shape, (String, String)> {
    let fault = |key: &str, problem: &str| (key.to_owned(), problem.to_owned());
    let halves = spec.pivot.map(|pivot| {
        pivot.map(|at| (at.denominator() <= 2).then(|| at.numerator() * 2 / at.denominator() as i32))
    });
    let pivot = match halves {
        None => None,
        Some([Some(x), Some(y)]) if (x + y) % 2 == 0 => Some((x, y)),
        Some(_) => return Err(fault("pivot", "make both numbers whole, or both end in .5")),
    };
    let (key, cells, own_pivot) = match (&spec.shape, &spec.cells, &spec.facings) {
        (Some(shape), None, None) => {
            let drawing = Drawing::read(shape).map_err(|problem| fault("shape", &problem))?;
            let pivot = drawing.central_block();
            ("shape", drawing.cells, pivot)
        }
        (None, Some(cells), None) => {
            ("cells", cells.iter().map(|&[x, y]| (x.into(), y.into())).collect(), (0, 0))
        }
        (None, None, Some(facings)) => {
            let read = |(index, text): (usize, &String)| {
                Drawing::read(text).map_err(|why| (format!("facings.{index}"), why))
            };
            let drawings = facings.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
            let pivot = pivot.unwrap_or(drawings[0].middle());
            let mut facings: Vec<Cells> = Vec::new();
            for drawing in drawings {
                let turned = facings
                    .last()
                    .filter(|_| !drawing.is_numbered)
                    .and_then(|last| as_turned(last, &drawing.cells));
                facings.push(turned.unwrap_or(drawing.cells));
            }
            return Ok(Shape { key: "facings", facings, pivot });
        }
        _ => return Err(fault("name", "give the piece exactly one of `shape`, `cells` and `facings`")),
    };
    let (x0, y0) = pivot.unwrap_or(own_pivot);
    let clockwise =
        |cells: &Cells| Some(cells.iter().map(|(x, y)| ((x0 - y0) / 2 + y, (x0 + y0) / 2 - x)).collect());
    let facings = std::iter::successors(Some(cells), clockwise).take(4).collect();
    Ok(Shape { key, facings, pivot: (x0, y0) })
}
