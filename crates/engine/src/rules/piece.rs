//! A piece's facings, masks and kick tables, compiled from its description.

use super::drawing::Drawing;
use super::{Fault, Placement, Turn};
use crate::Board;
use crate::limits::{MAX_CELLS, MAX_SPAN};
use crate::spec::{CentreColumn, Colour, Entry, KickSet, KickSpec, Lean, PieceSpec, RuleSpec, SpinTest};

/// One kind of piece.
#[derive(Clone, Debug)]
pub struct Piece {
    name: String,
    colour: Colour,
    tile: u8,
    entry: Placement,
    facings: Vec<Facing>,
    turns: u8,
    centre_column: CentreColumn,
    pub(crate) spin: SpinTest,
    /// How far below its origin any facing reaches.
    pub(crate) depth: i8,
}

/// One way that a piece can lie.
#[derive(Clone, Debug)]
pub struct Facing {
    cells: Vec<(i8, i8)>,
    /// Rows of its bounding box from the bottom, with bit 0 at the left.
    pub(crate) masks: [u32; MAX_SPAN],
    pub(crate) left: i8,
    pub(crate) bottom: i8,
    pub(crate) width: u8,
    pub(crate) height: u8,
    exits: [Option<(u8, Vec<Kick>)>; 4],
}

/// An offset that a blocked turn tries. One that goes up is a floor kick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kick {
    pub x: i8,
    pub y: i8,
    /// It is tried only if the piece had landed.
    pub if_landed: bool,
}

type Cells = Vec<(i32, i32)>;

impl Facing {
    /// Offsets from the origin, by rising x and then y.
    pub fn cells(&self) -> &[(i8, i8)] {
        &self.cells
    }

    /// The offset of its bounding box's bottom left cell.
    pub fn corner(&self) -> (i8, i8) {
        (self.left, self.bottom)
    }

    /// The width and height of its bounding box.
    pub fn size(&self) -> (u8, u8) {
        (self.width, self.height)
    }

    /// The facing that a turn leads to, and the kicks to try if it is blocked in place. `None` if the rules
    /// do not have this turn.
    #[inline]
    pub fn exit(&self, turn: Turn) -> Option<(u8, &[Kick])> {
        self.exits[turn as usize].as_ref().map(|(facing, kicks)| (*facing, kicks.as_slice()))
    }

    fn new(mut cells: Cells) -> Result<Self, String> {
        cells.sort_unstable();
        let span = |axis: fn(&(i32, i32)) -> i32| {
            let low = cells.iter().map(axis).min().unwrap_or(0);
            (low, cells.iter().map(axis).max().unwrap_or(0) - low + 1)
        };
        let ((left, width), (bottom, height)) = (span(|cell| cell.0), span(|cell| cell.1));
        if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(format!("the cell [{}, {}] is listed twice: remove one", pair[0].0, pair[0].1));
        }
        if cells.len() > MAX_CELLS {
            return Err(format!("the piece has {} blocks: the limit is {MAX_CELLS}", cells.len()));
        }
        if width.max(height) > MAX_SPAN as i32 {
            return Err(format!(
                "the piece spans {width} × {height} cells: the limit is {MAX_SPAN} × {MAX_SPAN}"
            ));
        }
        if cells.iter().any(|(x, y)| x.abs().max(y.abs()) > MAX_SPAN as i32) {
            return Err(format!(
                "a block is over {MAX_SPAN} cells from the point that the piece turns about"
            ));
        }
        let mut masks = [0; MAX_SPAN];
        for (x, y) in &cells {
            masks[(y - bottom) as usize] |= 1 << (x - left);
        }
        Ok(Self {
            cells: cells.iter().map(|&(x, y)| (x as i8, y as i8)).collect(),
            masks,
            left: left as i8,
            bottom: bottom as i8,
            width: width as u8,
            height: height as u8,
            exits: Default::default(),
        })
    }
}

impl Piece {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// Its block style, 1 to 3, for rules with level colours.
    pub fn tile(&self) -> u8 {
        self.tile
    }

    /// Where it enters the well.
    pub fn entry(&self) -> Placement {
        self.entry
    }

    /// Its facings clockwise from the one in which it enters; then, if the rules have a flip, the same for
    /// its mirror image.
    #[inline]
    pub fn facings(&self) -> &[Facing] {
        &self.facings
    }

    /// Facings before a turn comes full circle: 1 to 4.
    pub fn turns(&self) -> u8 {
        self.turns
    }

    pub fn centre_column(&self) -> CentreColumn {
        self.centre_column
    }

    pub(super) fn compile(rules: &RuleSpec, kind: usize, board: &Board) -> Result<Self, Fault> {
        let spec = &rules.pieces[kind];
        let fault = |key: &str, problem: String| Fault::at(&format!("piece.{kind}.{key}"), problem);
        let (source, mut lies, pivot) = read_shape(spec).map_err(|(key, problem)| fault(&key, problem))?;
        let turns = lies.len();
        if rules.rotation.flips {
            let mirrored =
                |turn: usize| lies[(turns - turn) % turns].iter().map(|&(x, y)| (pivot.0 - x, y)).collect();
            lies.extend((0..turns).map(mirrored).collect::<Vec<Cells>>());
        }
        let origin = (pivot.0.div_euclid(2), pivot.1.div_euclid(2));
        let from_origin =
            |cells: Cells| Facing::new(cells.iter().map(|(x, y)| (x - origin.0, y - origin.1)).collect());
        let facings: Result<Vec<_>, _> = lies.into_iter().map(from_origin).collect();
        let mut facings = facings.map_err(|problem| fault(source, problem))?;
        if facings.iter().any(|facing| facing.cells.len() != facings[0].cells.len()) {
            return Err(fault(
                source,
                "the facings differ in their number of blocks: make them equal".to_owned(),
            ));
        }

        let no_kicks = KickSet::default();
        let sets = &rules.rotation.kicks;
        let kicks = match &spec.kicks {
            None => sets.get("default").unwrap_or(&no_kicks),
            Some(name) => sets.get(name).ok_or_else(|| {
                let known = sets.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
                fault(
                    "kicks",
                    format!("there is no kick set {name:?}: add it to [rotation.kicks], which has [{known}]"),
                )
            })?,
        };
        for (index, facing) in facings.iter_mut().enumerate() {
            facing.exits = Turn::ALL.map(|turn| exit(rules, kicks, turns, index, turn));
        }

        let entry_key = if spec.entry == [0, 0] { source } else { "entry" };
        let entry = entry(rules, kind, &facings[0], board).map_err(|problem| fault(entry_key, problem))?;
        Ok(Self {
            name: spec.name.clone(),
            colour: spec.colour.unwrap_or(Colour::NAMED[kind % Colour::NAMED.len()].1),
            tile: spec.tile.unwrap_or(kind as u8 % 3 + 1),
            entry,
            depth: facings.iter().map(|facing| -facing.bottom).max().unwrap_or(0),
            facings,
            turns: turns as u8,
            centre_column: kicks.centre_column,
            spin: spec.spin,
        })
    }
}

/// The key that describes the shape, the cells of each facing, and the pivot in half cells.
type Shape = (&'static str, Vec<Cells>, (i32, i32));

/// An error is a key of the piece, and its problem.
fn read_shape(spec: &PieceSpec) -> Result<Shape, (String, String)> {
    let fault = |key: &str, problem: &str| (key.to_owned(), problem.to_owned());
    let halves = spec.pivot.map(|pivot| {
        pivot.map(|at| (at.denominator() <= 2).then(|| at.numerator() * 2 / at.denominator() as i32))
    });
    let pivot = match halves {
        None => None,
        Some([Some(x), Some(y)]) if (x + y) % 2 == 0 => Some((x, y)),
        Some(_) => return Err(fault("pivot", "make both numbers whole, or both end in .5")),
    };
    let (source, cells, own_pivot) = match (&spec.shape, &spec.cells, &spec.facings) {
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
            return Ok(("facings", drawings.into_iter().map(|drawing| drawing.cells).collect(), pivot));
        }
        _ => return Err(fault("name", "give the piece exactly one of `shape`, `cells` and `facings`")),
    };
    let (x0, y0) = pivot.unwrap_or(own_pivot);
    let clockwise =
        |cells: &Cells| Some(cells.iter().map(|(x, y)| ((x0 - y0) / 2 + y, (x0 + y0) / 2 - x)).collect());
    Ok((source, std::iter::successors(Some(cells), clockwise).take(4).collect(), (x0, y0)))
}

fn exit(rules: &RuleSpec, set: &KickSet, turns: usize, facing: usize, turn: Turn) -> Option<(u8, Vec<Kick>)> {
    let (from, side) = (facing % turns, facing - facing % turns);
    let (to, side, general) = match turn {
        Turn::Clockwise => ((from + 1) % turns, side, &set.quarter),
        Turn::Anticlockwise => ((from + turns - 1) % turns, side, &set.quarter),
        Turn::Half if rules.rotation.half_turns => ((from + 2) % turns, side, &set.half),
        Turn::Flip if rules.rotation.flips => ((turns - from) % turns, turns - side, &set.flip),
        Turn::Half | Turn::Flip => return None,
    };
    let listed = set.between.get(&format!("{from}>{to}")).filter(|_| turn != Turn::Flip);
    let kick = |spec: &KickSpec| match *spec {
        KickSpec::Always([x, y]) => Kick { x, y, if_landed: false },
        KickSpec::Landed { if_landed: [x, y] } => Kick { x, y, if_landed: true },
    };
    Some(((side + to) as u8, listed.unwrap_or(general).iter().map(kick).collect()))
}

fn entry(rules: &RuleSpec, kind: usize, facing: &Facing, board: &Board) -> Result<Placement, String> {
    let (well, [right, up]) = (&rules.well, rules.pieces[kind].entry);
    let spare = i32::from(well.width) - i32::from(facing.width);
    let left = (spare + i32::from(well.entry_lean == Lean::Right)).div_euclid(2);
    let bottom = i32::from(well.height) - if well.entry == Entry::Inside { facing.height.into() } else { 0 };
    let (x, y) =
        (left + i32::from(right) - i32::from(facing.left), bottom + i32::from(up) - i32::from(facing.bottom));
    if !board.fits(facing, x, y) {
        let cure = if [right, up] == [0, 0] {
            "make the well larger or the piece smaller"
        } else {
            "change `entry`"
        };
        return Err(format!(
            "this piece of {} × {} cells cannot enter a well of {} × {}: {cure}",
            facing.width, facing.height, well.width, well.height
        ));
    }
    Ok(Placement { kind: kind as u8, facing: 0, x: x as i8, y: y as i8 })
}
