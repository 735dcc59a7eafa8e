//! Rules made ready for solving.

use std::sync::Arc;

use stackwell_engine::spec::{ClearBy, TestedRows};
use stackwell_engine::{Facing, Kind, Piece, Rules};
use stackwell_movegen::Generator;

use crate::Error;

/// What a player may use. By default that is all that the rules have.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    hold: bool,
    half_turns: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { hold: true, half_turns: true }
    }
}

impl Options {
    /// Uses the hold, where the rules have one.
    #[must_use]
    pub fn hold(self, hold: bool) -> Self {
        Self { hold, ..self }
    }

    /// Uses half turns, where the rules have them.
    #[must_use]
    pub fn half_turns(self, half_turns: bool) -> Self {
        Self { half_turns, ..self }
    }
}

/// Rules compiled for finding perfect clears. A clone is a shared reference.
#[derive(Clone)]
pub struct Solver(Arc<Compiled>);

/// A piece's cells, from the bottom left of their box.
pub(crate) type Cells = Vec<(usize, usize)>;

struct Compiled {
    rules: Rules,
    generator: Generator,
    has_hold: bool,
    shapes: Vec<(Kind, Cells)>,
    sizes: Vec<u32>,
}

pub(crate) fn cells_of(facing: &Facing) -> impl Iterator<Item = (usize, usize)> + '_ {
    let (left, bottom) = facing.corner();
    facing.cells().iter().map(move |&(x, y)| ((x - left) as usize, (y - bottom) as usize))
}

impl Solver {
    /// Fails for rules that have no perfect clears of rows.
    pub fn check(rules: &Rules) -> Result<(), Error> {
        let clearing = &rules.spec().clearing;
        let why = if rules.has_cursor() {
            "have a cursor, and no falling pieces"
        } else if rules.has_colours() || clearing.by != (ClearBy::Rows {}) {
            "deal colours"
        } else if clearing.tested == TestedRows::None {
            "never clear a row"
        } else {
            return Ok(());
        };
        Err(Error(format!("these rules {why}: the solver is for games of plain pieces that clear rows")))
    }

    /// Reads the shapes and kicks of every piece. It fails as [`check`](Self::check) does.
    pub fn new(rules: &Rules, options: Options) -> Result<Self, Error> {
        Self::check(rules)?;
        let lies = |kind| rules.piece(kind).facings().iter().map(move |it| (kind, cells_of(it).collect()));
        let mut shapes: Vec<(Kind, Cells)> = rules.kinds().flat_map(lies).collect();
        shapes.sort_unstable();
        shapes.dedup();
        Ok(Self(Arc::new(Compiled {
            rules: rules.clone(),
            generator: Generator::new(
                rules,
                stackwell_movegen::Options::default().half_turns(options.half_turns),
            ),
            has_hold: options.hold && rules.spec().controls.hold,
            shapes,
            sizes: rules.pieces().iter().map(|piece| piece.facings()[0].cells().len() as u32).collect(),
        })))
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub(crate) fn generator(&self) -> &Generator {
        &self.0.generator
    }

    pub(crate) fn has_hold(&self) -> bool {
        self.0.has_hold
    }

    /// The different ways that each piece can lie.
    pub(crate) fn shapes(&self) -> &[(Kind, Cells)] {
        &self.0.shapes
    }

    /// The cells of a piece.
    pub(crate) fn size(&self, kind: Kind) -> u32 {
        self.0.sizes[kind]
    }

    /// The sizes of these pieces, which are a bit each.
    pub(crate) fn sizes(&self, kinds: u64) -> impl Iterator<Item = u32> + '_ {
        crate::world::bits(kinds).filter_map(|kind| self.0.sizes.get(kind).copied())
    }

    /// The greatest number that divides the size of each of these pieces.
    pub(crate) fn unit(&self, kinds: u64) -> u32 {
        let divides = |unit: &u32| self.sizes(kinds).all(|size| size.is_multiple_of(*unit));
        (1..=self.sizes(kinds).min().unwrap_or(1)).rfind(divides).unwrap_or(1)
    }

    /// The first row at which a block could be in the way of a piece that enters, or be treated apart by a clear.
    pub(crate) fn headroom(&self) -> usize {
        let (rules, well) = (self.rules(), self.rules().well());
        let entry = |piece: &Piece| (piece.entry().y + rules.facing(piece.entry()).corner().1) as usize;
        let is_top_row_apart = well.top_row_sticks || rules.spec().clearing.top_row_fault;
        rules
            .pieces()
            .iter()
            .map(entry)
            .fold(usize::from(well.height) - usize::from(is_top_row_apart), usize::min)
    }
}
