//! The legal placements: those to which taps can take the piece in time. Each has a route of real buttons, so a
//! game played by placement is like any other, and has a replay.

mod after;
mod fall;
mod pilot;
mod rows;
mod search;
mod shapes;

use std::sync::Arc;

use stackwell_engine::{Buttons, Dealt, Hues, Placement, Setup, Spin, View};

pub use after::Afterstates;
use fall::Pace;
use pilot::Route;
use search::{Node, Root, Well, search};
pub use shapes::{Shapes, button_for};

use crate::driver::{Driver, Live};

#[derive(Clone, Copy)]
pub struct Move {
    pub at: Placement,
    pub hues: Hues,
    pub hold: bool,
    pub spin: Spin,
    /// The first facing that leaves the same blocks.
    pub twin: u8,
    /// The bottom left of its bounding box.
    pub corner: (i8, i8),
    /// It is clear of the stack, as all are but a piece that entered overlapping it.
    fits: bool,
    /// The node at which its route ends.
    end: u16,
}

/// The moves of one piece and of the one that a hold brings. The first presses nothing but the drop.
pub struct Listing {
    pub shapes: Arc<Shapes>,
    pub moves: Vec<Move>,
    nodes: Vec<Node>,
    /// Frames between two presses of one finger.
    tap: u32,
}

impl Listing {
    fn empty(shapes: Arc<Shapes>, tap: u32) -> Self {
        Self { shapes, moves: Vec::with_capacity(96), nodes: Vec::with_capacity(128), tap }
    }

    /// It is empty unless a piece is in play.
    pub fn of(live: &Live, setup: &Setup, shapes: Arc<Shapes>, tap: u32) -> Self {
        let view = live.game.view(setup);
        let tap = tap.max(view.rules().spec().controls.shift.tap_gap.into());
        let mut listing = Self::empty(shapes.clone(), tap);
        let Some(at) = view.active() else { return listing };
        let (well, pace) = (Well::new(view.board()), Pace::of(&view));
        let root = Root { view, at, hold: false, is_fresh: live.is_fresh(&view) };
        let mut is_sure = search(&shapes, &well, &pace, &root, &mut listing);
        if view.can_hold() && view.held_piece() != Some(Dealt { kind: at.kind, hues: view.active_hues() }) {
            let (mut held, mut log) = (*live, Vec::new());
            Driver::new(setup, &mut held, &mut log).hold();
            let after = held.game.view(setup);
            // A piece that has no room to enter may lock at once, or have the well emptied for it.
            let meets_the_stack =
                after.pieces() == view.pieces() && after.board().rows() == view.board().rows();
            if let Some(at) = after.active().filter(|_| meets_the_stack) {
                let root = Root { view: after, at, hold: true, is_fresh: held.is_fresh(&after) };
                is_sure &= search(&shapes, &well, &pace, &root, &mut listing);
            }
        }
        if !(is_sure && pace.is_exact) || has_quirks(&view) {
            listing.prove(live, setup);
        }
        listing
    }

    /// Keeps the moves whose routes work in a copy of the game.
    fn prove(&mut self, live: &Live, setup: &Setup) {
        let (mut moves, mut log) = (std::mem::take(&mut self.moves), Vec::new());
        moves.retain(|target| {
            log.clear();
            self.play(target, &mut Driver::new(setup, &mut { *live }, &mut log))
        });
        self.moves = moves;
    }

    /// Plays one of its moves in the game that it was made from, and returns whether the piece locked there.
    pub fn play(&self, target: &Move, driver: &mut Driver) -> bool {
        let node = |index: u16| self.nodes.get(usize::from(index));
        let back = std::iter::successors(node(target.end), |later| node(later.parent));
        let mut presses = Vec::with_capacity(16);
        presses.extend(back.map(|node| node.press).filter(|press| press.button != Buttons::NONE));
        presses.reverse();
        Route { target, presses, tap: self.tap }.play(driver)
    }
}

/// Whether the piece may do something that the search does not know of.
fn has_quirks(view: &View) -> bool {
    let (spec, board) = (view.rules().spec(), view.board());
    // A first piece that hangs only has more time, unless the way down matters.
    let hangs = view.frame() < spec.timing.first_wait.into()
        && (board.stack_height() > 0 || view.gravity().of(1) > 0);
    let taps_may_slide = view.shift_charge().total == 0;
    hangs || taps_may_slide || spec.controls.redo_faults
}
