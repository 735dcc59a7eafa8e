//! The passes of a search, which try shifts and turns from each node.

use stackwell_engine::{Buttons, Footing, Spin};

use super::{Node, Search};
use crate::moves::fall::Flight;
use crate::moves::pilot::Press;
use crate::moves::rows::Rows;
use crate::moves::shapes::Exit;

impl<R: Rows> Search<'_, R> {
    /// The first pass, from the node `next` on.
    pub(super) fn press_at_once(&mut self, mut next: usize) {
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
    pub(super) fn press_later<const TURNS: bool>(&mut self, mut next: usize) {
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

    /// From now on, their places are seen only once the piece has been there with each finger free. A tuck that must
    /// follow a turn at once, say, is lost if the piece was first brought there by a shift.
    #[inline(never)]
    pub(super) fn mind_fingers(&mut self) {
        self.wanted = [u64::MAX; _];
        self.free = vec![[R::default(); 2]; self.columns.len()];
        for index in std::mem::take(&mut self.too_busy) {
            self.frees_fingers(self.listing.nodes[index]);
        }
    }

    /// Notes the rows at which a node can press, and returns whether any is new.
    #[inline(never)]
    pub(super) fn frees_fingers(&mut self, node: Node) -> bool {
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
}
