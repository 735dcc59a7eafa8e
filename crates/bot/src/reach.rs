//! The placements that a piece can reach in time, and the presses that lead to each.
//!
//! A piece that gets to a place can also wait there and fall, so the search visits whole runs of a column
//! at once, each from the earliest arrival. It is a model: the pilot proves the chosen route on the engine.

use stackwell_engine::limits::MAX_WIDTH;
use stackwell_engine::spec::SpinTest;
use stackwell_engine::{Buttons, Placement, Spin};
use stackwell_movegen::Stack;

use crate::field::{Field, below, height_of, lowered};
use crate::model::Model;
use crate::pace::{Pace, ROW};
use crate::shape::{Exit, Kind, Spot};

const MAX_FACINGS: usize = 8;
const NO_PARENT: u16 = u16::MAX;

/// A set of rows for each facing and column.
type Map = [[u64; MAX_WIDTH]; MAX_FACINGS];

/// Where a piece locks, named by its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Landing {
    pub spot: Spot,
    pub spin: Spin,
}

/// A piece, and the player's hands, as a search begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outset {
    /// `None` if it is yet to enter.
    pub at: Option<Spot>,
    /// Buttons can be down before it enters.
    pub prepared: bool,
    pub time: i32,
    pub shift_ready: i32,
    pub turn_ready: i32,
    /// Frames of lock delay that it has used.
    pub rested: i32,
}

impl Outset {
    pub const ENTRY: Self =
        Self { at: None, prepared: true, time: 0, shift_ready: 0, turn_ready: 0, rested: 0 };
}

/// When a route's press is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// The button is down as the piece enters.
    Entry,
    /// Auto-shift makes this move at this time.
    Charged(i16),
    /// On the frame of the press before.
    Together,
    /// As soon as the finger is ready.
    Soon,
    /// Once the piece has fallen to this row.
    Row(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Press {
    pub button: Buttons,
    pub cue: Cue,
}

/// A piece just after a press, before that frame's gravity.
#[derive(Clone, Copy)]
struct Arrival {
    spot: Spot,
    time: i32,
    shift_ready: i32,
    turn_ready: i32,
    /// The last frame of a lock delay that was already running.
    locks: i32,
    /// The directions in which auto-shift can make the next move, at `shift_ready`.
    charged: Buttons,
    floor_kicks: u8,
    parent: u16,
    press: Press,
}

/// The rows from which a piece can make its next move with one finger.
#[derive(Clone, Copy)]
struct Window {
    rows: u64,
    /// The earliest time, and the row then.
    time: i32,
    top: u32,
    floor: u32,
    locks: i32,
}

/// A search's results, and its working space.
#[derive(Default)]
pub(crate) struct Reach {
    pub landings: Vec<Landing>,
    /// The arrival that ends each landing's route.
    ends: Vec<u16>,
    arrivals: Vec<Arrival>,
    fits: Map,
    seen: Map,
    landed: Map,
    /// What the move generator found.
    placements: Vec<Placement>,
    spins: Vec<stackwell_movegen::Landing>,
}

impl Reach {
    #[inline(always)]
    pub fn search(&mut self, model: &Model, pace: &Pace, field: &Field, kind: u8, outset: &Outset) {
        let piece = model.kind(kind);
        self.landings.clear();
        self.ends.clear();
        self.arrivals.clear();
        for (facing, shape) in piece.shapes.iter().enumerate() {
            let in_well = below(model.sky + 1 - u32::from(shape.height));
            shape.fits_anywhere(field, in_well, &mut self.fits[facing]);
            self.seen[facing] = [0; _];
            self.landed[facing] = [0; _];
        }
        let mut flood = Flood { reach: self, model, pace, field, piece };
        flood.begin(outset);
        let mut next = 0;
        while next < flood.reach.arrivals.len() {
            flood.spread(next);
            next += 1;
        }
    }

    /// Where there is time for anything and no route is needed, the move generator is quicker.
    #[inline(always)]
    pub fn search_at_leisure(&mut self, model: &Model, stack: &Stack, kind: u8) {
        let (generator, named) = (&model.generator, |at, spin| Landing { spot: model.cells_of(at), spin });
        self.landings.clear();
        if model.kind(kind).spin == SpinTest::Never {
            generator.placements(stack, generator.entry(kind), &mut self.placements);
            self.landings.extend(self.placements.iter().map(|&at| named(at, Spin::None)));
        } else {
            generator.landings(stack, generator.entry(kind), &mut self.spins);
            self.landings.extend(self.spins.iter().map(|found| named(found.at, found.spin)));
        }
    }

    pub fn route(&self, landing: Landing) -> Option<Vec<Press>> {
        let end = self.ends[self.landings.iter().position(|&other| other == landing)?];
        let arrival = |index: u16| self.arrivals.get(usize::from(index));
        let back = std::iter::successors(arrival(end), |later| arrival(later.parent));
        let mut presses: Vec<_> = back.map(|at| at.press).filter(|press| !press.button.is_empty()).collect();
        presses.reverse();
        Some(presses)
    }
}

struct Flood<'a> {
    reach: &'a mut Reach,
    model: &'a Model,
    pace: &'a Pace,
    field: &'a Field,
    piece: &'a Kind,
}

impl Flood<'_> {
    #[inline(always)]
    fn fits(&self, facing: u8, x: i32) -> u64 {
        if (x as usize) < self.model.width { self.reach.fits[usize::from(facing)][x as usize] } else { 0 }
    }

    /// The row on which a piece that fits here comes to rest.
    #[inline(always)]
    fn floor(&self, spot: Spot) -> u32 {
        height_of(!self.fits(spot.facing, spot.x.into()) & below(spot.y.into()))
    }

    #[inline(always)]
    fn begin(&mut self, outset: &Outset) {
        let (pace, spot) = (self.pace, outset.at.unwrap_or(self.piece.entry));
        let prepared = outset.at.is_none() && outset.prepared;
        let charges = prepared && pace.charged_repeat.is_some() && outset.shift_ready == 0;
        let first = Arrival {
            spot,
            time: outset.time,
            shift_ready: outset.shift_ready.max(outset.time),
            turn_ready: outset.turn_ready.max(outset.time),
            locks: pace.lock_delay.map_or(i32::MAX, |frames| outset.time + frames - 1 - outset.rested),
            charged: if charges { Buttons::LEFT | Buttons::RIGHT } else { Buttons::NONE },
            floor_kicks: 0,
            parent: NO_PARENT,
            press: Press { button: Buttons::NONE, cue: Cue::Soon },
        };
        let entry_rows = if outset.at.is_none() { pace.entry_rows } else { 0 };
        self.enter(first, spot.x.into(), spot.y.into(), entry_rows);
        if prepared && pace.turns_at_entry && outset.turn_ready == 0 {
            for exit in &self.piece.shape(spot).exits {
                let turned = Arrival {
                    spot: Spot { facing: exit.facing, ..spot },
                    turn_ready: pace.tap,
                    press: Press { button: exit.button, cue: Cue::Entry },
                    ..first
                };
                let (x, y) = (i32::from(spot.x) + exit.tries[0].x, i32::from(spot.y) + exit.tries[0].y);
                self.enter(turned, x, y, entry_rows);
            }
        }
    }

    fn enter(&mut self, mut arrival: Arrival, x: i32, y: i32, rows: u8) {
        if self.fits(arrival.spot.facing, x).unbounded_shr(y as u32) & 1 == 1 {
            (arrival.spot.x, arrival.spot.y) = (x as u8, y as u8);
            arrival.spot.y = arrival.spot.y.saturating_sub(rows).max(self.floor(arrival.spot) as u8);
            self.arrive(arrival);
        }
    }

    /// Records an arrival and the landing under it, and returns the rows that it covers.
    #[inline(always)]
    fn arrive(&mut self, arrival: Arrival) -> u64 {
        let (spot, floor) = (arrival.spot, self.floor(arrival.spot));
        let run = below(u32::from(spot.y) + 1) & !below(floor);
        let rest = self.piece.by_cells(Spot { y: floor as u8, ..spot });
        let reach = &mut *self.reach;
        reach.seen[usize::from(spot.facing)][usize::from(spot.x)] |= run;
        let landed = &mut reach.landed[usize::from(rest.facing)][usize::from(rest.x)];
        if *landed >> floor & 1 == 0 {
            *landed |= 1 << floor;
            reach.landings.push(Landing { spot: rest, spin: Spin::None });
            reach.ends.push(reach.arrivals.len() as u16);
        }
        reach.arrivals.push(arrival);
        run
    }

    #[inline(always)]
    fn spread(&mut self, index: usize) {
        let (from, pace) = (self.reach.arrivals[index], self.pace);
        let floor = self.floor(from.spot);
        let room = i32::from(from.spot.y) - floor as i32;
        let locks = match pace.lock_delay {
            None => pace.frame_of_fall(from.time, room + 1),
            Some(_) if room == 0 => from.locks,
            Some(frames) => pace.frame_of_fall(from.time, room) + frames - i32::from(!pace.lands_free),
        };
        let window = |time: i32| {
            let top = floor + (room - (pace.fallen(time) - pace.fallen(from.time))).max(0) as u32;
            let rows = match pace.lock_delay {
                _ if time > locks => 0,
                _ if pace.gravity <= ROW => below(top + 1) & !below(floor),
                Some(2..) => 1 << top | 1 << floor,
                _ => 1 << top,
            };
            Window { rows, time, top, floor, locks }
        };
        let turning = window(from.turn_ready);
        if turning.rows != 0 && !(self.model.floor_kick_ends_turns && from.floor_kicks > 0) {
            for exit in &self.piece.shape(from.spot).exits {
                self.turn(&from, index, exit, &turning);
            }
        }
        let shifting = window(from.shift_ready);
        self.shift(&from, index, Buttons::LEFT, -1, &shifting);
        self.shift(&from, index, Buttons::RIGHT, 1, &shifting);
    }

    /// What any press made from `row` of a window leads to, before the piece moves.
    #[inline(always)]
    fn pressed(&self, from: &Arrival, index: usize, button: Buttons, window: &Window, row: u32) -> Arrival {
        let pace = self.pace;
        let (time, cue) = if row < window.top {
            (pace.frame_of_fall(from.time, i32::from(from.spot.y) - row as i32) + 1, Cue::Row(row as u8))
        } else {
            (window.time, if window.time == from.time { Cue::Together } else { Cue::Soon })
        };
        let rested = row == window.floor && !pace.moves_restart;
        let afresh = time + pace.lock_delay.unwrap_or(0) - 1;
        Arrival {
            time,
            locks: if rested { window.locks.min(afresh) } else { afresh },
            parent: index as u16,
            press: Press { button, cue },
            ..*from
        }
    }

    #[inline(always)]
    fn shift(&mut self, from: &Arrival, index: usize, button: Buttons, right: i32, window: &Window) {
        let (facing, x, pace) = (from.spot.facing, i32::from(from.spot.x) + right, self.pace);
        let mut rows = window.rows & self.fits(facing, x);
        rows &= !self.reach.seen[usize::from(facing)][x as usize % MAX_WIDTH];
        while rows != 0 {
            let row = height_of(rows) - 1;
            let mut to = self.pressed(from, index, button, window, row);
            (to.spot.x, to.spot.y) = (x as u8, row as u8);
            to.turn_ready = from.turn_ready.max(to.time + i32::from(!pace.shift_first));
            match pace.charged_repeat {
                Some(repeat) if from.charged.has(button) && row == window.top => {
                    (to.charged, to.shift_ready) = (button, to.time + repeat);
                    to.press.cue = Cue::Charged(to.time as i16);
                }
                _ => (to.charged, to.shift_ready) = (Buttons::NONE, to.time + pace.tap),
            }
            rows &= !self.arrive(to);
        }
    }

    #[inline(always)]
    fn turn(&mut self, from: &Arrival, index: usize, exit: &Exit, window: &Window) {
        let mut blocked = window.rows;
        for (number, attempt) in exit.tries.iter().enumerate() {
            if number == 1 {
                blocked &= !self.piece.barred_from_kicks(self.field, exit, from.spot.x.into());
            }
            if attempt.floor_kick && from.floor_kicks >= self.model.floor_kicks {
                continue;
            }
            let x = i32::from(from.spot.x) + attempt.x;
            let fits = self.fits(exit.facing, x);
            let allowed = if attempt.if_landed { 1 << window.floor } else { u64::MAX };
            let turned = blocked & allowed & lowered(fits, attempt.y);
            blocked &= !turned;
            let ends = lowered(turned, -attempt.y);
            let may_spin = if self.piece.spin == SpinTest::Never { 0 } else { ends & !(fits << 1) };
            let mut fresh = ends & !self.reach.seen[usize::from(exit.facing)][x as usize % MAX_WIDTH];
            let mut rows = fresh | may_spin;
            while rows != 0 {
                let row = height_of(rows) - 1;
                let mut to = self.pressed(from, index, exit.button, window, (row as i32 - attempt.y) as u32);
                to.spot = Spot { facing: exit.facing, x: x as u8, y: row as u8, ..from.spot };
                to.floor_kicks = from.floor_kicks.saturating_add(attempt.floor_kick.into());
                to.turn_ready = to.time + self.pace.tap;
                to.shift_ready = from.shift_ready.max(to.time + i32::from(self.pace.shift_first));
                if to.shift_ready != from.shift_ready {
                    to.charged = Buttons::NONE;
                }
                if may_spin >> row & 1 == 1 {
                    let quarter = exit.button.has(Buttons::CW | Buttons::CCW);
                    self.spin(to, quarter && number > 0 && number + 1 == exit.tries.len());
                }
                if fresh >> row & 1 == 1 {
                    fresh &= !self.arrive(to);
                }
                rows = (fresh | may_spin) & below(row);
            }
            if blocked == 0 {
                return;
            }
        }
    }

    /// Records the landing of a piece that has turned into a resting place, if that is a spin.
    fn spin(&mut self, arrival: Arrival, by_last_kick: bool) {
        let spin = self.piece.spin_at(self.field, arrival.spot, by_last_kick);
        let (landing, reach) = (Landing { spot: self.piece.by_cells(arrival.spot), spin }, &mut *self.reach);
        if spin != Spin::None && !reach.landings.contains(&landing) {
            reach.landings.push(landing);
            reach.ends.push(reach.arrivals.len() as u16);
            reach.arrivals.push(arrival);
        }
    }
}
