//! The pieces of one rule set, restated for their bounding boxes.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use stackwell_engine::{Buttons, Facing, Kind, Placement, Rules, Turn};
use stackwell_movegen::{Generator, Options};

use super::search::Opening;

/// Gravity that grows with each piece could ask for any number.
const MAX_OPENINGS: usize = 4096;

/// A piece, its speed, and the frames between taps.
type OpeningKey = (Kind, (u32, u32), u32);

pub struct Shapes {
    pub rules: Rules,
    pub generator: Generator,
    /// The columns of the widest facing.
    pub widest: u8,
    kinds: Vec<Vec<Shape>>,
    openings: RwLock<BTreeMap<OpeningKey, Arc<Opening>>>,
}

pub struct Shape {
    /// From the bottom left of the box.
    pub cells: Vec<(u8, u8)>,
    /// The same cells as rows from the bottom, with bit 0 at the left.
    pub rows: Vec<u32>,
    pub corner: (i8, i8),
    pub width: usize,
    /// The first facing that has the same cells.
    pub twin: u8,
    pub exits: Vec<Exit>,
}

/// A turn, and where it may take the box.
pub struct Exit {
    pub turn: Turn,
    pub button: Buttons,
    pub facing: u8,
    /// The turn in place, and then each kick.
    pub tries: Vec<Attempt>,
    /// How far to the right those go, as bits from [`Exit::CENTRE`].
    pub columns: u64,
}

impl Exit {
    pub const CENTRE: usize = 31;
}

pub struct Attempt {
    pub right: i8,
    pub up: i8,
    pub is_always_tried: bool,
}

pub fn button_for(turn: Turn) -> Buttons {
    match turn {
        Turn::Clockwise => Buttons::CW,
        Turn::Anticlockwise => Buttons::CCW,
        Turn::Half => Buttons::HALF,
        Turn::Flip => Buttons::FLIP,
    }
}

impl Shapes {
    pub fn new(rules: &Rules) -> Self {
        let shapes = |all: &[Facing]| all.iter().map(|facing| Shape::new(rules, all, facing)).collect();
        Self {
            rules: rules.clone(),
            generator: Generator::new(rules, Options::default().half_turns(true)),
            kinds: rules.pieces().iter().map(|piece| shapes(piece.facings())).collect(),
            widest: rules
                .pieces()
                .iter()
                .flat_map(|piece| piece.facings())
                .map(|it| it.size().0)
                .max()
                .unwrap_or(0),
            openings: RwLock::default(),
        }
    }

    pub fn opening(&self, key: OpeningKey, make: impl FnOnce() -> Opening) -> Arc<Opening> {
        if let Some(known) = self.openings.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return known.clone();
        }
        let opening = Arc::new(make());
        let mut openings = self.openings.write().unwrap_or_else(PoisonError::into_inner);
        if openings.len() >= MAX_OPENINGS {
            openings.clear();
        }
        openings.entry(key).or_insert(opening).clone()
    }

    pub fn of_kind(&self, kind: Kind) -> &[Shape] {
        &self.kinds[kind]
    }

    pub fn of(&self, at: Placement) -> &Shape {
        &self.kinds[at.kind][usize::from(at.facing)]
    }
}

fn cells_in_box(facing: &Facing) -> Vec<(u8, u8)> {
    let (left, bottom) = facing.corner();
    facing.cells().iter().map(|(x, y)| ((x - left) as u8, (y - bottom) as u8)).collect()
}

impl Shape {
    fn new(rules: &Rules, all: &[Facing], facing: &Facing) -> Self {
        let (cells, corner, rotation) = (cells_in_box(facing), facing.corner(), &rules.spec().rotation);
        let mut rows = vec![0; facing.size().1.into()];
        cells.iter().for_each(|&(x, y)| rows[usize::from(y)] |= 1 << x);
        let may_refuse_rises = rotation.floor_kicks.is_some() || rotation.kick_headroom.is_some();
        let exit = |turn| {
            let (to, kicks) = facing.exit(turn)?;
            let (left, bottom) = all[usize::from(to)].corner();
            let (x, y) = (left - corner.0, bottom - corner.1);
            let kicks = kicks.iter().map(|kick| Attempt {
                right: x + kick.x,
                up: y + kick.y,
                is_always_tried: !(kick.if_landed || kick.y > 0 && may_refuse_rises),
            });
            let tries: Vec<_> =
                [Attempt { right: x, up: y, is_always_tried: true }].into_iter().chain(kicks).collect();
            let bit = |attempt: &Attempt| {
                1_u64.unbounded_shl((Exit::CENTRE as i32 + i32::from(attempt.right)) as u32)
            };
            let columns = tries.iter().fold(0, |all, attempt| all | bit(attempt));
            Some(Exit { turn, button: button_for(turn), facing: to, tries, columns })
        };
        Self {
            twin: all.iter().position(|other| cells_in_box(other) == cells).unwrap_or(0) as u8,
            exits: Turn::ALL.into_iter().filter_map(exit).collect(),
            width: facing.size().0.into(),
            cells,
            rows,
            corner,
        }
    }

    /// The bottom left of the box.
    pub fn box_of(&self, at: Placement) -> (i8, i8) {
        (at.x + self.corner.0, at.y + self.corner.1)
    }
}
