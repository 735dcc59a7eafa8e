//! Follows every press that there is time for, from each place that a piece arrives at.

use stackwell_engine::limits::MAX_WIDTH;
use stackwell_engine::spec::SpinTest;
use stackwell_engine::{Buttons, Spin};

use super::{Arrival, Cue, Landing, Press, Reach, SearchStart};
use crate::field::{Field, below, height_of, lowered};
use crate::model::Model;
use crate::pace::{Pace, ROW};
use crate::shape::{Exit, Facings, Spot};

const NO_PARENT: u16 = u16::MAX;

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

pub(super) struct Flood<'a> {
    pub reach: &'a mut Reach,
    pub model: &'a Model,
    pub pace: &'a Pace,
    pub field: &'a Field,
    pub piece: &'a Facings,
    /// The time from which a finger that holds a kept shift can press again.
    pub held_ready: i32,
}

impl Flood<'_> {
    #[inline(always)]
    pub fn run(&mut self, start: &SearchStart) {
        self.begin(start);
        let mut next = 0;
        while next < self.reach.arrivals.len() {
            self.spread(next);
            next += 1;
        }
    }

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
    fn begin(&mut self, start: &SearchStart) {
        let (pace, spot) = (self.pace, start.at.unwrap_or(self.piece.entry));
        let prepared = start.at.is_none() && start.prepared;
        let charges = prepared && pace.charged_repeat.is_some() && start.shift_ready == 0;
        let first = Arrival {
            spot,
            time: start.time,
            shift_ready: start.shift_ready.max(start.time),
            turn_ready: start.turn_ready.max(start.time),
            locks: pace.lock_delay.map_or(i32::MAX, |frames| start.time + frames - 1 - start.rested),
            charged: match pace.kept_shift {
                Some(_) => start.charge.sides,
                None if charges => Buttons::LEFT | Buttons::RIGHT,
                None => Buttons::NONE,
            },
            repeats_at: start.charge.repeats_at,
            floor_kicks: 0,
            parent: NO_PARENT,
            press: Press { button: Buttons::NONE, cue: Cue::Soon },
        };
        let entry_rows = if start.at.is_none() { pace.entry_rows } else { 0 };
        self.enter(first, spot.x.into(), spot.y.into(), entry_rows);
        if prepared && pace.turns_at_entry && start.turn_ready == 0 {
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
        // The first route to a place is kept, so the order is that of preference: a kept charge, and then the
        // move that leaves the same frame free for the other finger.
        if let Some(shift) = pace.kept_shift.filter(|_| !from.charged.is_empty()) {
            let repeating = window(from.repeats_at);
            self.repeat(&from, index, Buttons::LEFT, -1, &repeating, shift.repeat);
            self.repeat(&from, index, Buttons::RIGHT, 1, &repeating, shift.repeat);
        }
        let (shifting, turning) = (window(from.shift_ready), window(from.turn_ready));
        if pace.shift_first {
            self.shift(&from, index, Buttons::LEFT, -1, &shifting);
            self.shift(&from, index, Buttons::RIGHT, 1, &shifting);
        }
        if turning.rows != 0 && !(self.model.floor_kick_ends_turns && from.floor_kicks > 0) {
            for exit in &self.piece.shape(from.spot).exits {
                self.turn(&from, index, exit, &turning);
            }
        }
        if !pace.shift_first {
            self.shift(&from, index, Buttons::LEFT, -1, &shifting);
            self.shift(&from, index, Buttons::RIGHT, 1, &shifting);
        }
    }

    /// Follows a kept shift, which moves at its own time or not at all.
    #[inline(always)]
    fn repeat(
        &mut self,
        from: &Arrival,
        index: usize,
        side: Buttons,
        right: i32,
        window: &Window,
        frames: i32,
    ) {
        let (facing, x) = (from.spot.facing, i32::from(from.spot.x) + right);
        let rows = window.rows
            & self.fits(facing, x)
            & !self.reach.repeated[usize::from(facing)][x as usize % MAX_WIDTH];
        if from.charged.has(side) && rows >> window.top & 1 == 1 {
            let mut to = self.pressed(from, index, side, window, window.top);
            (to.spot.x, to.spot.y) = (x as u8, window.top as u8);
            to.turn_ready = from.turn_ready.max(to.time + i32::from(!self.pace.shift_first));
            // The button must come up for a frame before it can be tapped.
            to.shift_ready = from.shift_ready.max(self.held_ready).max(to.time + 2);
            to.charged = side;
            to.repeats_at = to.time + frames;
            to.press.cue = Cue::Charged(to.time as i16);
            self.reach.repeated[usize::from(facing)][x as usize] |= self.arrive(to);
        }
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
                    to.charged = button;
                    to.shift_ready = to.time + repeat;
                    to.press.cue = Cue::Charged(to.time as i16);
                }
                _ => (to.charged, to.shift_ready) = (Buttons::NONE, to.time + pace.tap),
            }
            if let Some(shift) = pace.kept_shift {
                to.charged = button;
                to.repeats_at = to.time + shift.delay;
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
                let repeats_at =
                    if self.pace.kept_shift.is_some() { from.repeats_at } else { from.shift_ready };
                if to.time + i32::from(self.pace.shift_first) > repeats_at {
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
