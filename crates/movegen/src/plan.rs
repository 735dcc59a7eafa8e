//! One piece's rules, restated for bounding boxes and sorted into lanes.

use stackwell_engine::spec::{CentreColumn, SpinTest};
use stackwell_engine::{Facing, Kick, Kind, Piece, Placement, Rules, Turn};

use crate::lanes::LANES;
use crate::layout::Layout;

/// Columns to the right, and rows up.
pub(crate) type Offset = (i32, i32);

/// A piece has one *side* of up to four facings, a lane each, and a second for its mirror image.
#[derive(Debug)]
pub(crate) struct Plan {
    pub layout: Layout,
    pub entry: Placement,
    /// Each facing's shape, by the engine's facing index.
    pub shapes: Vec<Shape>,
    /// Facings on a side.
    pub turns: usize,
    pub passes: Vec<Pass>,
    /// The budget of upward kicks, if there is one and the piece can spend it.
    pub floor_kicks: Option<u8>,
    /// What takes the place of `passes` once the budget is spent.
    pub spent_passes: Vec<Pass>,
    /// The lowest row to which no upward kick may lift the origin.
    kick_ceiling: Option<i32>,
    pub centre_column: CentreColumn,
    pub spin: SpinTest,
}

#[derive(Debug)]
pub(crate) struct Shape {
    /// The cells, from the bottom left of the bounding box, by rising x and then y.
    pub cells: Vec<Offset>,
    /// The bottom left of the bounding box, from the origin.
    pub corner: Offset,
    pub size: Offset,
}

/// One turn button, pressed in every facing of a side. Lanes are those of the facing turned to.
#[derive(Debug, PartialEq)]
pub(crate) struct Pass {
    pub from_side: usize,
    pub to_side: usize,
    pub from_lanes: [usize; LANES],
    /// It applies only to pieces that have landed, or only to those that have not.
    pub landed: Option<bool>,
    /// The turn in place, and then the kicks.
    pub attempts: [Vec<Attempt>; LANES],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Attempt {
    /// How the bounding box moves.
    pub offset: Offset,
    pub is_floor_kick: bool,
    pub is_last_kick: bool,
}

impl Shape {
    fn new(facing: &Facing) -> Self {
        let ((left, bottom), (width, height)) = (facing.corner(), facing.size());
        Self {
            cells: facing.cells().iter().map(|(x, y)| ((x - left).into(), (y - bottom).into())).collect(),
            corner: (left.into(), bottom.into()),
            size: (width.into(), height.into()),
        }
    }
}

impl Plan {
    pub fn new(rules: &Rules, layout: Layout, kind: Kind, half_turns: bool) -> Self {
        let piece = rules.piece(kind);
        let turns: Vec<Turn> =
            Turn::ALL.into_iter().filter(|&turn| half_turns || turn != Turn::Half).collect();
        let (passes, spent_passes) = (passes(piece, &turns, true), passes(piece, &turns, false));
        Self {
            layout,
            entry: piece.entry(),
            shapes: piece.facings().iter().map(Shape::new).collect(),
            turns: piece.turns().into(),
            floor_kicks: rules.spec().rotation.floor_kicks.filter(|_| passes != spent_passes),
            passes,
            spent_passes,
            kick_ceiling: rules
                .spec()
                .rotation
                .kick_headroom
                .map(|rows| i32::from(rules.well().height) + i32::from(rows)),
            centre_column: piece.centre_column(),
            spin: rules.spec().pieces[kind].spin,
        }
    }

    pub fn sides(&self) -> usize {
        self.shapes.len() / self.turns
    }

    pub fn shape(&self, side: usize, lane: usize) -> Option<&Shape> {
        (lane < self.turns).then(|| &self.shapes[side * self.turns + lane])
    }

    /// The side and lane of a facing.
    #[inline]
    pub fn seat(&self, facing: usize) -> (usize, usize) {
        if facing < self.turns { (0, facing) } else { (1, facing - self.turns) }
    }

    /// The other facings that have the same cells as this one.
    pub fn twins(&self, facing: usize) -> impl Iterator<Item = usize> {
        (0..self.shapes.len())
            .filter(move |&other| other != facing && self.shapes[other].cells == self.shapes[facing].cells)
    }

    /// Whether the shape, with its box here, is between the walls, the floor and the ceiling.
    pub fn holds(&self, shape: &Shape, (x, y): Offset) -> bool {
        (0..=self.layout.width() as i32 - shape.size.0).contains(&x)
            && (0..=self.layout.ceiling() as i32 - shape.size.1).contains(&y)
    }

    /// The lowest row to which an attempt may not take this shape's box, if there is one.
    pub fn ceiling_of(&self, attempt: &Attempt, shape: &Shape) -> Option<i32> {
        self.kick_ceiling.filter(|_| attempt.is_floor_kick).map(|row| row + shape.corner.1)
    }

    /// Each turn that a lane makes: the facings from and to, and the attempts.
    fn exits(&self) -> impl Iterator<Item = (usize, usize, &[Attempt])> {
        self.passes.iter().chain(&self.spent_passes).flat_map(move |pass| {
            (0..self.turns).map(move |lane| {
                let from = pass.from_side * self.turns + pass.from_lanes[lane];
                (from, pass.to_side * self.turns + lane, pass.attempts[lane].as_slice())
            })
        })
    }

    /// Each column in which a facing is between the walls, with the first attempt that keeps it so.
    fn open_turns(&self, from: usize, to: usize, attempts: &[Attempt]) -> impl Iterator<Item = usize> {
        let fits = move |facing: usize, x| self.holds(&self.shapes[facing], (x, 0));
        (0..self.layout.width() as i32)
            .filter(move |&x| fits(from, x))
            .filter_map(move |x| attempts.iter().position(|attempt| fits(to, x + attempt.offset.0)))
    }

    /// The most rows that a turn in open air takes the box down. A piece further than this above the stack
    /// cannot turn into it.
    pub fn deepest_turn(&self) -> usize {
        let drops = self.exits().flat_map(|(from, to, attempts)| {
            self.open_turns(from, to, attempts).map(|first| -attempts[first].offset.1)
        });
        drops.max().unwrap_or(0).max(0) as usize
    }

    /// A row that the piece reaches from its entry in every facing and column, without going below it.
    pub fn open_row(&self) -> Option<usize> {
        let mut rows = vec![None; self.shapes.len()];
        rows[0] = Some(i32::from(self.entry.y) + self.shapes[0].corner.1);
        for _ in 0..self.shapes.len() {
            for (from, to, attempts) in self.exits() {
                if let (Some(row), None) = (rows[from], rows[to])
                    && self.open_turns(from, to, attempts).any(|first| first == 0)
                {
                    let turned = row + attempts[0].offset.1;
                    rows[to] = self.holds(&self.shapes[to], (0, turned)).then_some(turned);
                }
            }
        }
        rows.into_iter().min().flatten().map(|row| row as usize)
    }
}

fn passes(piece: &Piece, turns: &[Turn], may_floor_kick: bool) -> Vec<Pass> {
    let mut passes = Vec::new();
    for side in 0..piece.facings().len() / usize::from(piece.turns()) {
        for &turn in turns {
            let with = |landed: bool| {
                let allowed = |kick: &Kick| (landed || !kick.if_landed) && (may_floor_kick || kick.y <= 0);
                pass(piece, side, turn, allowed)
            };
            let (Some(landed), Some(falling)) = (with(true), with(false)) else { continue };
            let new = if landed == falling {
                vec![landed]
            } else {
                vec![Pass { landed: Some(true), ..landed }, Pass { landed: Some(false), ..falling }]
            };
            for pass in new {
                if !passes.contains(&pass) {
                    passes.push(pass);
                }
            }
        }
    }
    passes
}

fn pass(piece: &Piece, from_side: usize, turn: Turn, allowed: impl Fn(&Kick) -> bool) -> Option<Pass> {
    let turns = usize::from(piece.turns());
    let mut pass =
        Pass { from_side, to_side: 0, from_lanes: [0, 1, 2, 3], landed: None, attempts: Default::default() };
    for (lane, facing) in piece.facings()[from_side * turns..][..turns].iter().enumerate() {
        let (to, kicks) = facing.exit(turn)?;
        let (to, turned) = (usize::from(to), &piece.facings()[usize::from(to)]);
        let (from_corner, to_corner) = (facing.corner(), turned.corner());
        let attempt = |x: i8, y: i8, is_last_kick| Attempt {
            offset: (
                i32::from(x) + i32::from(to_corner.0 - from_corner.0),
                i32::from(y) + i32::from(to_corner.1 - from_corner.1),
            ),
            is_floor_kick: y > 0,
            is_last_kick,
        };
        let is_quarter = matches!(turn, Turn::Clockwise | Turn::Anticlockwise);
        let attempts = &mut pass.attempts[to % turns];
        attempts.push(attempt(0, 0, false));
        // A turn that changes no cell is never blocked.
        if facing.cells() != turned.cells() {
            for (index, kick) in kicks.iter().enumerate().filter(|(_, kick)| allowed(kick)) {
                attempts.push(attempt(kick.x, kick.y, is_quarter && index + 1 == kicks.len()));
            }
        }
        pass.to_side = to / turns;
        pass.from_lanes[to % turns] = lane;
    }
    Some(pass)
}
