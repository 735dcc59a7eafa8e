//! Finds where taps can take a piece in time.
//!
//! A piece that gets to a place can also wait there and fall, so a node stands for a whole run of a column.
//! The first pass presses as soon as it can, which finds the plain drops. It is the same above any low stack, and
//! is kept as an [`Opening`]. Later passes, which also wait, run only while the move generator knows of more.

mod opening;
mod presses;
mod survey;

use stackwell_engine::limits::MAX_WIDTH;
use stackwell_engine::spec::SpinTest;
use stackwell_engine::{Board, Hues, Kind, Placement, Spin, View};
use stackwell_movegen::Stack;

pub use self::opening::Opening;
use super::fall::{Flight, Pace};
use super::pilot::Press;
use super::rows::Rows;
use super::shapes::{Shape, Shapes};
use super::{Listing, Move};

const MAX_FACINGS: usize = 8;
const NO_PARENT: u16 = u16::MAX;

/// A piece just after a press.
#[derive(Clone, Copy)]
pub struct Node {
    flight: Flight,
    /// The times from which the shifting finger and the turning one can press.
    ready: [u32; 2],
    pub press: Press,
    pub parent: u16,
    /// The row on which it would come to rest.
    floor: i8,
}

/// The rows of one column, for the box of one facing.
#[derive(Clone, Copy, Default)]
struct Column<R> {
    fits: R,
    unseen: R,
    /// Resting places that a turn might make a spin.
    spins: R,
    landed: R,
}

/// A board as the search reads it.
pub struct Well<'a> {
    board: &'a Board,
    columns: [u64; MAX_WIDTH],
    stack: Stack,
}

impl<'a> Well<'a> {
    pub fn new(board: &'a Board) -> Self {
        let (stack, mut columns) = (Stack::from(board), [0; MAX_WIDTH]);
        let rows = &board.rows()[..stack.height()];
        for (x, column) in columns[..board.width()].iter_mut().enumerate() {
            *column = rows.iter().rev().fold(0, |cells, row| cells << 1 | u64::from(row >> x & 1));
        }
        Self { board, columns, stack }
    }
}

/// The piece to search for.
pub struct Root<'a> {
    pub view: View<'a>,
    pub at: Placement,
    pub hold: bool,
    /// It entered on the last frame, and nothing has moved it but gravity.
    pub is_fresh: bool,
}

/// Adds the root's moves to the listing, and returns whether the engine is sure to agree with their routes.
pub fn search(shapes: &Shapes, well: &Well, pace: &Pace, root: &Root, listing: &mut Listing) -> bool {
    if well.board.top() <= u64::MOST {
        Search::<u64>::new(shapes, well, pace, root, listing).run()
    } else {
        Search::<u128>::new(shapes, well, pace, root, listing).run()
    }
}

struct Search<'a, R> {
    shapes: &'a Shapes,
    facings: &'a [Shape],
    well: &'a Well<'a>,
    pace: &'a Pace<'a>,
    root: &'a Root<'a>,
    listing: &'a mut Listing,
    kind: Kind,
    hues: Hues,
    can_spin: bool,
    twins: [u8; MAX_FACINGS],
    /// Frames from a press until the other finger can press, for a shift and for a turn.
    gaps: [u32; 2],
    columns: Vec<Column<R>>,
    /// For each facing, the columns that may have anything left to find, from bit `Exit::CENTRE`.
    wanted: [u64; MAX_FACINGS],
    /// Nodes that fell past a way on while the finger for it was busy.
    too_busy: Vec<usize>,
    /// Once fingers are minded: for each column, the rows at which each is known to be free to press.
    free: Vec<[R; 2]>,
    width: usize,
    /// How much is still to be found: one for each placement, and one more for each grade of its spin.
    missing: i32,
}

fn merit(spin: Spin) -> i32 {
    match spin {
        Spin::Full => 3,
        Spin::Mini => 2,
        _ => 1,
    }
}

impl<'a, R: Rows> Search<'a, R> {
    fn new(
        shapes: &'a Shapes,
        well: &'a Well,
        pace: &'a Pace,
        root: &'a Root,
        listing: &'a mut Listing,
    ) -> Self {
        let (spec, kind) = (shapes.rules.spec(), root.at.kind);
        // A turn that leans is another move while Left is down.
        let (leans, shift_first) = (spec.rotation.leans_left, spec.controls.shift_first);
        let mut search = Self {
            shapes,
            facings: shapes.of_kind(kind),
            well,
            pace,
            root,
            listing,
            kind,
            hues: root.view.active_hues(),
            can_spin: spec.pieces[kind].spin != SpinTest::Never,
            twins: [0; _],
            gaps: [leans || !shift_first, leans || shift_first].map(u32::from),
            columns: Vec::new(),
            wanted: [u64::MAX; _],
            too_busy: Vec::new(),
            free: Vec::new(),
            width: well.board.width(),
            missing: i32::MAX,
        };
        search.survey();
        search.twins = search.find_twins();
        search
    }

    fn run(mut self) -> bool {
        self.set_goal();
        let (first, (node, is_exact)) = (self.listing.nodes.len(), self.first_node());
        let height = self.well.stack.height() as i8;
        let opening = (is_exact && node.flight.y > height).then(|| {
            let key = (self.kind, self.pace.speed(), self.listing.tap);
            self.shapes.opening(key, || self.make_opening(node))
        });
        if let Some(opening) = opening.filter(|opening| opening.lowest > height) {
            self.follow(&opening);
        } else {
            self.add(node, Spin::None);
            self.press_at_once(first);
        }
        if self.missing <= 0 {
            return is_exact;
        }
        self.narrow();
        // Most tucks need no turn, and turns are dearer to try.
        self.press_later::<false>(first);
        self.press_later::<true>(first);
        if self.missing > 0 && !self.too_busy.is_empty() {
            self.mind_fingers();
            self.press_later::<true>(first);
        }
        is_exact
    }

    #[inline]
    fn column(&self, facing: u8, x: i8) -> Option<&Column<R>> {
        ((x as usize) < self.width).then(|| &self.columns[usize::from(facing) * self.width + x as usize])
    }

    #[inline]
    fn column_mut(&mut self, facing: u8, x: i8) -> &mut Column<R> {
        &mut self.columns[usize::from(facing) * self.width + x as usize]
    }

    #[inline]
    fn floor(&self, facing: u8, x: i8, y: i8) -> i8 {
        self.column(facing, x).map_or(0, |column| (!column.fits & R::below(y)).top())
    }

    #[inline]
    fn placement(&self, facing: u8, x: i8, y: i8) -> Placement {
        let (left, bottom) = self.facings[usize::from(facing)].corner;
        Placement { kind: self.kind, facing, x: x - left, y: y - bottom }
    }

    /// Keeps a node that is somewhere new, or that makes a better spin of a known move.
    #[inline(always)]
    fn add(&mut self, node: Node, spin: Spin) {
        let Flight { facing, x, y, .. } = node.flight;
        let (twin, end) = (self.twins[usize::from(facing)], self.listing.nodes.len() as u16);
        let column = self.column_mut(facing, x);
        let (mut is_needed, fits) = (column.unseen.has(y), column.fits.has(node.floor));
        column.unseen = column.unseen & (!R::below(y + 1) | R::below(node.floor));
        if !self.free.is_empty() {
            is_needed = self.frees_fingers(node);
        }
        let (at, hold) = (self.placement(facing, x, node.floor), self.root.hold);
        let found = Move { at, hues: self.hues, hold, spin, twin, corner: (x, node.floor), fits, end };
        let landed = &mut self.column_mut(twin, x).landed;
        if !landed.has(node.floor) {
            *landed = *landed | R::only(node.floor);
            self.missing -= merit(spin);
            self.listing.moves.push(found);
            is_needed = true;
        } else if spin != Spin::None {
            is_needed |= self.improve(found);
        }
        if spin == Spin::Full {
            let column = self.column_mut(facing, x);
            column.spins = column.spins & !R::only(y);
        }
        if is_needed {
            self.listing.nodes.push(node);
        }
    }

    fn improve(&mut self, new: Move) -> bool {
        let is_same = |old: &&mut Move| (old.hold, old.twin, old.corner) == (new.hold, new.twin, new.corner);
        let worse =
            self.listing.moves.iter_mut().find(is_same).filter(|old| merit(old.spin) < merit(new.spin));
        let Some(old) = worse else { return false };
        self.missing -= merit(new.spin) - merit(old.spin);
        *old = new;
        true
    }
}
