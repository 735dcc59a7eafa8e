//! How a search begins: the piece as it is now, and a first pass that is the same above any low stack.

use stackwell_engine::spec::EntryFrame;
use stackwell_engine::{Placement, Spin};

use super::{NO_PARENT, Node, Search, Well};
use crate::moves::Listing;
use crate::moves::fall::Flight;
use crate::moves::pilot::Press;
use crate::moves::rows::Rows;

/// The first pass in an empty well.
pub struct Opening {
    nodes: Vec<Node>,
    /// The lowest row on which its routes depend.
    pub(super) lowest: i8,
}

impl<R: Rows> Search<'_, R> {
    /// The root as a node, and whether that is all that the engine knows of the piece.
    pub(super) fn first_node(&self) -> (Node, bool) {
        let (controls, pace, root) = (&self.shapes.rules.spec().controls, self.pace, self.root);
        let (x, y) = self.shapes.of(root.at).box_of(root.at);
        let floor = self.floor(root.at.facing, x, y);
        let entry = self.shapes.generator.entry(self.kind);
        let mut flight = pace.start(0, x, self.shapes.of(entry).box_of(entry).1);
        let mut is_exact = root.is_fresh && root.at == Placement { y: root.at.y, ..entry } && flight.y >= y;
        match controls.entry_frame {
            EntryFrame::Plays => is_exact = is_exact && !pace.locks_in_frame(&mut flight, floor),
            _ => flight.descend(flight.y - y),
        }
        if !is_exact || flight.y != y {
            (flight, is_exact) = (pace.start(root.at.facing, x, y), false);
            if let Some(rest) = root.view.lock_progress() {
                (flight.has_landed, flight.rest) = (true, rest.elapsed);
            }
        }
        // Buttons that are down must be let go for a frame.
        let ready = u32::from(root.view.held().moves() > 0);
        if controls.falls_first && pace.locks_in_frame(&mut flight, floor) {
            // It locks before any press, so the routes that follow will fail their proof.
            is_exact = false;
        }
        (Node { flight, floor, ready: [ready; 2], parent: NO_PARENT, press: Press::default() }, is_exact)
    }

    #[cold]
    pub(super) fn make_opening(&self, first: Node) -> Opening {
        let board = self.shapes.rules.empty_board();
        let well = Well::new(&board);
        let mut listing = Listing::empty(self.listing.shapes.clone(), self.listing.tap);
        let mut search = Search::<R>::new(self.shapes, &well, self.pace, self.root, &mut listing);
        let floor = search.floor(first.flight.facing, first.flight.x, first.flight.y);
        search.add(Node { floor, ..first }, Spin::None);
        search.press_at_once(0);
        let lowest = |node: &Node| {
            let Some(&Node { mut flight, floor, .. }) = listing.nodes.get(usize::from(node.parent)) else {
                return node.flight.y;
            };
            self.pace.wait(&mut flight, floor, node.press.time, i8::MAX);
            // A turn that kicks off a wall also looks at the cells in which it would not fit.
            let exits = self.facings[usize::from(flight.facing)].exits.iter();
            let turns = exits.filter(|exit| exit.button == node.press.button);
            turns.map(|exit| flight.y + exit.tries[0].up).fold(flight.y.min(node.flight.y), i8::min)
        };
        Opening { lowest: listing.nodes.iter().map(lowest).min().unwrap_or(0), nodes: listing.nodes }
    }

    #[inline(never)]
    pub(super) fn follow(&mut self, opening: &Opening) {
        let first = self.listing.nodes.len() as u16;
        for node in &opening.nodes {
            let Flight { facing, x, y, .. } = node.flight;
            let parent = node.parent.saturating_add(first);
            self.add(Node { floor: self.floor(facing, x, y), parent, ..*node }, Spin::None);
            if self.missing <= 0 {
                return;
            }
        }
    }
}
