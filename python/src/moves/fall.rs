//! A falling piece, without the rest of its game. This follows the engine frame for frame, for a player who only
//! taps: a `Game` is too large to copy at every branch of a search.

use stackwell_engine::View;
use stackwell_engine::spec::{Curve, Fall, Lock, LockDelay};

/// A piece that takes more frames than this to fall a row has to be dropped by hand.
pub const SLOWEST: u32 = 600;
/// The frames a row at which such a piece is searched.
const BY_HAND: u32 = 64;
/// The parts of a row under `Fall::Height`, and those that a piece has fallen as it enters.
const ROW_PARTS: u32 = 256;
const ENTRY_PARTS: u32 = 252;

#[derive(Clone, Copy, PartialEq)]
enum Gravity {
    Timer,
    Rate,
    Height,
}

/// How the piece in play falls and locks.
pub struct Pace<'a> {
    gravity: Gravity,
    /// Each frame gains `gain` parts, and a row costs `cost`.
    gain: u32,
    cost: u32,
    lock: Option<(u32, &'a LockDelay)>,
    /// Whether the engine is sure to do the same.
    pub is_exact: bool,
}

/// A piece on a frame, at the point where it obeys the buttons. Its place is that of its bounding box.
#[derive(Clone, Copy, Default)]
pub struct Flight {
    pub facing: u8,
    pub x: i8,
    pub y: i8,
    /// Frames since the search began.
    pub time: u32,
    pub has_landed: bool,
    pub floor_kicks: u8,
    /// It locks as soon as it rests.
    pub is_spent: bool,
    /// Frames of lock delay used.
    pub rest: u32,
    parts: u32,
    lowest: i8,
    landings: u8,
    /// Shifts and turns made at rest.
    moves: [u8; 2],
}

impl<'a> Pace<'a> {
    pub fn of(view: &View<'a>) -> Self {
        let (timing, speed) = (&view.rules().spec().timing, view.gravity());
        let (rows, frames) = (speed.numerator() as u32, speed.denominator());
        let (gravity, gain, cost, is_exact) = match &timing.fall {
            // A ratio cannot tell two rows every two frames from one row every frame.
            Fall::Timer { rows: each, .. } => (Gravity::Timer, rows, frames, *each == Curve::Fixed(1)),
            Fall::Height { .. } => (Gravity::Height, speed.of(ROW_PARTS.into()) as u32, ROW_PARTS, true),
            Fall::Accumulator { unit, .. } => (Gravity::Rate, rows, frames, *unit <= 1 << 16),
            Fall::Interval { .. } => (Gravity::Rate, rows, frames, frames != 1 << 16),
            _ => (Gravity::Rate, rows, frames, false),
        };
        let lock = match &timing.lock {
            Lock::Delay(delay @ LockDelay { frames: Curve::Fixed(frames), .. }) => Some((*frames, delay)),
            Lock::Delay(delay) => view.foresee().timings().lock_delay.map(|frames| (frames, delay)),
            _ => None,
        };
        if cost / SLOWEST >= gain {
            return Self { gravity, gain: ROW_PARTS / BY_HAND, cost: ROW_PARTS, lock, is_exact: false };
        }
        Self { gravity, gain, cost, lock, is_exact }
    }

    pub fn speed(&self) -> (u32, u32) {
        (self.gain, self.cost)
    }

    pub fn start(&self, facing: u8, x: i8, y: i8) -> Flight {
        let parts = if self.gravity == Gravity::Height { ENTRY_PARTS } else { 0 };
        Flight { facing, x, y, lowest: y, parts, ..Flight::default() }
    }

    /// Whether a kick would take the piece to have landed.
    pub fn is_landed(&self, flight: &Flight, floor: i8) -> bool {
        if self.gravity == Gravity::Height { flight.has_landed } else { flight.y == floor }
    }

    /// Tells the lock delay of a shift or a turn that is about to be made.
    #[inline]
    pub fn count_move(&self, flight: &mut Flight, floor: i8, is_turn: bool) {
        let Some((_, delay)) = self.lock else { return };
        if delay.moves_restart {
            flight.rest = 0;
        }
        let count = &mut flight.moves[usize::from(is_turn)];
        *count = count.saturating_add((flight.y == floor).into());
    }

    /// Lets the piece fall towards `floor` until `time` has come and it is no higher than `row`. Returns false if
    /// it locks first.
    #[inline(always)]
    pub fn wait(&self, flight: &mut Flight, floor: i8, time: u32, row: i8) -> bool {
        let frames = time.saturating_sub(flight.time);
        let gained = u64::from(flight.parts) + u64::from(frames) * u64::from(self.gain);
        let hangs = flight.y > floor && !flight.has_landed && gained < self.cost.into();
        if flight.y <= row && (frames == 0 || hangs) {
            (flight.parts, flight.time) = (gained as u32, flight.time + frames);
            return true;
        }
        self.fall(flight, floor, time, row)
    }

    fn fall(&self, flight: &mut Flight, floor: i8, time: u32, row: i8) -> bool {
        while flight.time < time || flight.y > row {
            let frames = time.saturating_sub(flight.time);
            if flight.y > floor && !flight.has_landed && (flight.y > row || frames > 2) {
                self.glide(flight, floor, frames, row);
            }
            if self.locks_in_frame(flight, floor) {
                return false;
            }
            flight.time += 1;
        }
        true
    }

    /// Skips all but the last frame of a wait in the air.
    fn glide(&self, flight: &mut Flight, floor: i8, frames: u32, row: i8) {
        let (gain, cost, parts) = (u64::from(self.gain), u64::from(self.cost), u64::from(flight.parts));
        let frames_to = |y: i8| ((flight.y - y).max(0) as u64 * cost).saturating_sub(parts).div_ceil(gain);
        let skipped = frames_to(row).max(frames.into()).min(frames_to(floor)) - 1;
        let gained = parts + skipped * gain;
        flight.descend((gained / cost) as i8);
        flight.parts = (gained % cost) as u32;
        flight.time += skipped as u32;
    }

    /// Applies one frame's gravity and lock delay.
    #[inline]
    pub fn locks_in_frame(&self, flight: &mut Flight, floor: i8) -> bool {
        if self.gravity == Gravity::Height {
            return self.locks_by_height(flight, floor);
        }
        flight.parts += self.gain;
        if flight.parts >= self.cost {
            let due = flight.parts / self.cost;
            flight.parts %= self.cost;
            let fell = due.min((flight.y - floor) as u32);
            flight.descend(fell as i8);
            if self.lock.is_none() {
                return if self.gravity == Gravity::Timer { fell == 0 } else { fell < due };
            }
        }
        if self.lock.is_none() {
            return false;
        }
        self.refill_moves(flight);
        let had_landed = std::mem::replace(&mut flight.has_landed, flight.y == floor);
        if !flight.has_landed {
            return false;
        }
        flight.parts = 0;
        flight.landings = flight.landings.saturating_add((!had_landed).into());
        self.spends_lock_delay(flight)
    }

    fn locks_by_height(&self, flight: &mut Flight, floor: i8) -> bool {
        const BOTTOM: u32 = ROW_PARTS - 1;
        if flight.has_landed && flight.y > floor {
            flight.descend(1);
            flight.parts = 0;
        }
        let (rows, room) = (self.gain / ROW_PARTS, (flight.y - floor) as u32);
        flight.descend(rows.min(room) as i8);
        if room < rows {
            flight.parts = BOTTOM;
        }
        self.refill_moves(flight);
        flight.parts += self.gain % ROW_PARTS;
        if flight.parts > BOTTOM && flight.y > floor {
            flight.descend(1);
            flight.parts -= ROW_PARTS;
            return false;
        }
        flight.parts = flight.parts.min(BOTTOM);
        if flight.parts < BOTTOM || flight.y > floor {
            return false;
        }
        if self.lock.is_none() || self.is_out_of_moves(flight) {
            return true;
        }
        if !flight.has_landed {
            (flight.has_landed, flight.rest) = (true, 0);
            return false;
        }
        self.spends_lock_delay(flight)
    }

    fn refill_moves(&self, flight: &mut Flight) {
        if flight.y < flight.lowest {
            flight.lowest = flight.y;
            if self.lock.is_some_and(|(_, delay)| delay.new_low_refills) {
                flight.moves = [0; 2];
            }
        }
    }

    fn spends_lock_delay(&self, flight: &mut Flight) -> bool {
        flight.rest += 1;
        self.lock.is_some_and(|(frames, _)| flight.rest >= frames) || self.is_out_of_moves(flight)
    }

    fn is_out_of_moves(&self, flight: &Flight) -> bool {
        let Some((_, delay)) = self.lock else { return false };
        let [shifts, turns] = flight.moves.map(u16::from);
        let reaches = |most: Option<u16>, count: u16| most.is_some_and(|most| count >= most);
        flight.is_spent
            || reaches(delay.max_landings.map(u16::from), flight.landings.into())
            || reaches(delay.max_shifts, shifts)
            || reaches(delay.max_turns, turns)
            || reaches(delay.max_moves, shifts + turns)
    }
}

impl Flight {
    #[inline]
    pub fn descend(&mut self, rows: i8) {
        if rows > 0 {
            self.y -= rows;
            self.rest = 0;
            self.has_landed = false;
        }
    }
}
