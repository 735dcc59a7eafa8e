//! Finds where taps can take a piece in time.
//!
//! A piece that gets to a place can also wait there and fall, so a node stands for a whole run of a column.
//! The first pass presses as soon as it can, which finds the plain drops. It is the same above any low stack, and
//! is kept as an [`Opening`]. Later passes, which also wait, run only while the move generator knows of more.

use stackwell_engine::limits::MAX_WIDTH;
use stackwell_engine::spec::{EntryFrame, SpinTest};
use stackwell_engine::{Board, Buttons, Footing, Hues, Kind, Placement, Spin, View};
use stackwell_movegen::{Landing, Stack};

use super::fall::{Flight, Pace};
use super::pilot::Press;
use super::rows::Rows;
use super::shapes::{Exit, Shape, Shapes};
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

/// The first pass in an empty well.
pub struct Opening {
    nodes: Vec<Node>,
    /// The lowest row on which its routes depend.
    lowest: i8,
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
    /// For each facing, the columns that may have anything left to find, from bit [`Exit::CENTRE`].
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

    fn survey(&mut self) {
        let (well, width) = (self.well, self.width);
        self.columns = vec![Column::default(); self.facings.len() * width];
        for (shape, columns) in self.facings.iter().zip(self.columns.chunks_exact_mut(width)) {
            let in_well = R::below((well.board.top() + 1).saturating_sub(shape.rows.len()) as i8);
            let mut blocked = [0; MAX_WIDTH];
            let blocked = &mut blocked[..(width + 1).saturating_sub(shape.width)];
            for &(right, up) in &shape.cells {
                blocked
                    .iter_mut()
                    .zip(&well.columns[right.into()..])
                    .for_each(|(rows, cells)| *rows |= cells >> up);
            }
            for (column, &mut blocked) in columns.iter_mut().zip(blocked) {
                column.fits = in_well & !R::from(blocked);
                column.unseen = column.fits;
            }
        }
    }

    /// Facings that cover the same cells are one move, unless their colours lie differently.
    fn find_twins(&self) -> [u8; MAX_FACINGS] {
        let (rules, mut twins) = (&self.shapes.rules, [0; _]);
        let blocks = |facing| rules.blocks(self.placement(facing, 0, 0), self.hues);
        for (facing, shape) in (0..).zip(self.facings) {
            twins[usize::from(facing)] = match rules.clears_by_colour() {
                true => {
                    (shape.twin..facing).find(|&other| blocks(other).eq(blocks(facing))).unwrap_or(facing)
                }
                false => shape.twin,
            };
        }
        twins
    }

    /// Where the generator begins. It is quickest from the entry.
    fn start(&self) -> Placement {
        if self.root.is_fresh { self.shapes.generator.entry(self.kind) } else { self.root.at }
    }

    #[inline(never)]
    fn set_goal(&mut self) {
        let (generator, stack, start) = (&self.shapes.generator, &self.well.stack, self.start());
        let mut all = 0;
        if self.can_spin || self.shapes.rules.clears_by_colour() {
            let mut landings = Vec::with_capacity(64);
            generator.landings(stack, start, &mut landings);
            for Landing { at, spin, .. } in landings {
                all += merit(spin) * self.ways_to_lie(at);
                if spin != Spin::None {
                    let (x, y) = self.shapes.of(at).box_of(at);
                    let column = self.column_mut(at.facing, x);
                    column.spins = column.spins | R::only(y);
                }
            }
        } else {
            all = generator.count(stack, start) as i32;
        }
        // The generator has nothing for a piece that enters overlapping the stack.
        if all > 0 {
            self.missing = all;
        }
    }

    /// How many ways its colours can lie in the cells of a placement.
    fn ways_to_lie(&self, at: Placement) -> i32 {
        if !self.shapes.rules.clears_by_colour() {
            return 1;
        }
        let same = (0..).zip(self.facings).filter(|(_, shape)| shape.twin == self.shapes.of(at).twin);
        same.filter(|&(facing, _)| self.twins[usize::from(facing)] == facing).count() as i32
    }

    /// The root as a node, and whether that is all that the engine knows of the piece.
    fn first_node(&self) -> (Node, bool) {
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
    fn make_opening(&self, first: Node) -> Opening {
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
    fn follow(&mut self, opening: &Opening) {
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

    /// Leaves unseen only the runs that the piece has not been in, and that end where the generator says it can.
    #[inline(never)]
    fn narrow(&mut self) {
        let mut placements = Vec::with_capacity(64);
        self.shapes.generator.placements(&self.well.stack, self.start(), &mut placements);
        let mut ends = [[R::default(); MAX_WIDTH]; MAX_FACINGS];
        for &at in &placements {
            let (shape, (x, y)) = (self.shapes.of(at), self.shapes.of(at).box_of(at));
            let rows = &mut ends[usize::from(shape.twin)][x as usize];
            *rows = *rows | R::only(y);
        }
        let facings = self.facings.iter().zip(self.columns.chunks_exact_mut(self.width));
        for ((shape, columns), wanted) in facings.zip(&mut self.wanted).filter(|_| !placements.is_empty()) {
            *wanted = 0;
            for (x, (column, &ends)) in columns.iter_mut().zip(&ends[usize::from(shape.twin)]).enumerate() {
                column.unseen = column.fits.runs_from(ends & column.unseen);
                *wanted |= u64::from(!(column.unseen | column.spins).is_empty()) << (x + Exit::CENTRE);
            }
        }
    }

    /// From now on, their places are seen only once the piece has been there with each finger free. A tuck that must
    /// follow a turn at once, say, is lost if the piece was first brought there by a shift.
    #[inline(never)]
    fn mind_fingers(&mut self) {
        self.wanted = [u64::MAX; _];
        self.free = vec![[R::default(); 2]; self.columns.len()];
        for index in std::mem::take(&mut self.too_busy) {
            self.frees_fingers(self.listing.nodes[index]);
        }
    }

    /// Notes the rows at which a node can press, and returns whether any is new.
    #[inline(never)]
    fn frees_fingers(&mut self, node: Node) -> bool {
        let index = usize::from(node.flight.facing) * self.width + node.flight.x as usize;
        let (free, column) = (&mut self.free[index], &mut self.columns[index]);
        let before = *free;
        for (rows, ready) in free.iter_mut().zip(node.ready) {
            let mut flight = node.flight;
            if self.pace.wait(&mut flight, node.floor, ready, i8::MAX) {
                *rows = *rows | R::below(flight.y + 1) & !R::below(node.floor);
            }
        }
        column.unseen = column.fits & !(free[0] & free[1]);
        *free != before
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

    /// The first pass, from the node `next` on.
    fn press_at_once(&mut self, mut next: usize) {
        // Whichever finger the engine obeys first goes first, so that the other can share its frame.
        let fingers = if self.gaps[0] > 0 { [1, 0] } else { [0, 1] };
        while let Some(&node) = self.listing.nodes.get(next).filter(|_| self.missing > 0) {
            for finger in fingers {
                let mut flight = node.flight;
                if !self.pace.wait(&mut flight, node.floor, node.ready[finger], i8::MAX) {
                    continue;
                }
                let Flight { facing, x, y, .. } = flight;
                if finger == 0 {
                    for right in [-1, 1] {
                        if self.unseen(facing, x + right).has(y) {
                            self.shift(next, flight, right);
                        }
                    }
                } else {
                    for exit in &self.facings[usize::from(facing)].exits {
                        if !self.turns_from(x, R::only(y), exit).is_empty() {
                            self.turn(next, flight, exit);
                        }
                    }
                }
            }
            next += 1;
        }
    }

    /// A later pass, from the node `next` on.
    fn press_later<const TURNS: bool>(&mut self, mut next: usize) {
        while let Some(node) = self.listing.nodes.get(next).filter(|_| self.missing > 0) {
            let Flight { facing, x, y, .. } = node.flight;
            let run = R::below(y + 1) & !R::below(node.floor);
            for right in [-1, 1] {
                self.descend(next, 0, self.unseen(facing, x + right) & run, |search, flight| {
                    search.shift(next, flight, right);
                    search.unseen(facing, x + right)
                });
            }
            for exit in self.facings[usize::from(facing)].exits.iter().filter(|_| TURNS) {
                if self.wanted[usize::from(exit.facing)] >> x & exit.columns != 0 {
                    self.descend(next, 1, self.turns_from(x, run, exit), |search, flight| {
                        search.turn(next, flight, exit);
                        search.turns_from(x, run & R::below(flight.y), exit)
                    });
                }
            }
            next += 1;
        }
    }

    /// Takes a node down past each of `rows` once a finger is ready, and tries a press there. The press returns
    /// the rows that are still worth trying.
    #[inline(always)]
    fn descend(&mut self, index: usize, finger: usize, mut rows: R, press: impl Fn(&mut Self, Flight) -> R) {
        if rows.is_empty() {
            return;
        }
        let Node { mut flight, floor, ready, .. } = self.listing.nodes[index];
        let is_in_time = self.pace.wait(&mut flight, floor, ready[finger], i8::MAX);
        if !is_in_time || rows.top() > flight.y + 1 {
            self.too_busy.push(index);
        }
        while is_in_time && !rows.is_empty() && self.pace.wait(&mut flight, floor, 0, rows.top() - 1) {
            if rows.has(flight.y) {
                rows = rows & press(self, flight);
            }
            rows = rows & R::below(flight.y);
        }
    }

    #[inline]
    fn unseen(&self, facing: u8, x: i8) -> R {
        self.column(facing, x).map_or(R::default(), |column| column.unseen)
    }

    fn shift(&mut self, parent: usize, flight: Flight, right: i8) {
        let button = if right < 0 { Buttons::LEFT } else { Buttons::RIGHT };
        let node = self.pressed(parent, flight, button, (flight.facing, flight.x + right, flight.y));
        self.add(node, Spin::None);
    }

    /// Those of `rows` from which this turn may lead somewhere new. It has all that do.
    #[inline]
    fn turns_from(&self, x: i8, mut rows: R, exit: &Exit) -> R {
        let columns = &self.columns[usize::from(exit.facing) * self.width..][..self.width];
        let mut found = R::default();
        for attempt in &exit.tries {
            let Some(to) = columns.get((x + attempt.right) as usize) else { continue };
            found = found | rows & (to.unseen | to.spins).lowered(attempt.up);
            if attempt.is_always_tried {
                rows = rows & !to.fits.lowered(attempt.up);
                if rows.is_empty() {
                    break;
                }
            }
        }
        found
    }

    fn turn(&mut self, parent: usize, flight: Flight, exit: &Exit) {
        let (rules, from) = (&self.shapes.rules, self.placement(flight.facing, flight.x, flight.y));
        let (rotation, board) = (&rules.spec().rotation, self.well.board);
        let footing = Footing::new(
            self.pace.is_landed(&flight, self.listing.nodes[parent].floor),
            rotation.floor_kicks.is_none_or(|most| flight.floor_kicks < most),
        );
        let Some(turned) = rules.turn(board, from, exit.turn, footing) else { return };
        let (x, y) = self.facings[usize::from(exit.facing)].box_of(turned.at);
        let mut node = self.pressed(parent, flight, exit.button, (exit.facing, x, y));
        node.flight.is_spent |= rotation.turn_after_floor_kick_locks && flight.floor_kicks > 0;
        node.flight.floor_kicks = flight.floor_kicks.saturating_add((turned.at.y > from.y).into());
        let spins = self.can_spin && y == node.floor;
        self.add(node, if spins { rules.spin(board, turned.at, turned.by_last_kick) } else { Spin::None });
    }

    #[inline(always)]
    fn pressed(
        &self,
        parent: usize,
        mut flight: Flight,
        button: Buttons,
        (facing, x, y): (u8, i8, i8),
    ) -> Node {
        let before = &self.listing.nodes[parent];
        let finger = Press::finger_of(button);
        let press = Press {
            button,
            time: flight.time,
            row: self.placement(flight.facing, flight.x, flight.y).y,
            is_at_rest: flight.y == before.floor,
            is_late: flight.time > before.ready[finger].max(before.flight.time),
        };
        let mut ready = before.ready.map(|time| time.max(flight.time + self.gaps[finger]));
        ready[finger] = flight.time + self.listing.tap;
        self.pace.count_move(&mut flight, before.floor, finger == 1);
        (flight.facing, flight.x, flight.y) = (facing, x, y);
        Node { flight, floor: self.floor(facing, x, y), ready, parent: parent as u16, press }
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
