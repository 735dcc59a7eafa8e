//! Left, Right and auto-shift.

use super::tempo::Tempo;
use super::{Step, Wait};
use crate::spec::{BetweenPieces, Opposed};
use crate::{Buttons, Event};

/// Auto-shift counts in tenths of a frame.
pub(crate) const TENTHS: i32 = 10;

#[derive(Clone, Copy, Debug, Default)]
// As in `Game`, the order keeps `side` off a multiple of four bytes.
#[repr(C)]
pub(crate) struct Shifter {
    /// The side's last try at a shift failed.
    is_blocked: bool,
    /// The side that is repeating, if any.
    side: Buttons,
    /// The auto-shift (DAS) counter. It goes below 0 where the repeat is slower than the first delay.
    pub charge: i32,
    /// The side and the frame of the last shift.
    last: (Buttons, u32),
}

impl Shifter {
    /// Whether no direction is held, or was on the last frame.
    #[inline]
    pub fn is_idle(&self, held: Buttons) -> bool {
        !(held | self.side).has(Buttons::SIDES)
    }

    pub fn is_charged(&self, tempo: &Tempo) -> bool {
        !self.side.is_empty() && self.charge >= tempo.shift_delay
    }
}

impl Step<'_> {
    #[inline]
    pub(super) fn shift(&mut self) {
        if !self.game.held.has(Buttons::SIDES) {
            self.game.shifter.side = Buttons::NONE;
        } else if !(self.spec.controls.shift.down_blocks && self.game.held.has(Buttons::DOWN)) {
            self.shift_held();
        }
    }

    /// A frame's shift where that is only to charge the counter. Returns false, and does nothing, if there is more.
    #[inline(always)]
    pub(super) fn charges_only(&mut self) -> bool {
        let (shifter, held) = (&mut self.game.shifter, self.game.held & (Buttons::SIDES | Buttons::DOWN));
        let charge = shifter.charge + TENTHS;
        let charges = held == shifter.side
            && !held.is_empty()
            && self.pressed.is_empty()
            && self.spec.controls.shift.charges
            && charge < self.game.tempo.shift_delay;
        if charges {
            shifter.charge = charge;
        }
        charges
    }

    #[inline(never)]
    fn shift_held(&mut self) {
        let (rule, tempo) = (&self.spec.controls.shift, &self.game.tempo);
        let (delay, repeat) = (tempo.shift_delay, tempo.shift_repeat);
        let fresh = self.choose_side();
        let shifter = &mut self.game.shifter;
        let side = shifter.side;
        let shifts = if fresh {
            shifter.charge = i32::from(rule.press_charge) * TENTHS;
            let (last_side, when) = shifter.last;
            if self.game.frame - when < rule.tap_gap.into()
                && last_side == side
                && when >= self.game.piece.entered
            {
                return;
            }
            if self.pressed & Buttons::SIDES == Buttons::SIDES && rule.opposed == Opposed::NewerOnly {
                self.shift_up_to(Buttons::LEFT, 1);
            }
            if delay == 0 && repeat == 0 { i32::MAX } else { 1 }
        } else {
            if side.is_empty() {
                return;
            }
            shifter.charge += i32::from(rule.charges) * TENTHS;
            if shifter.charge < delay {
                return;
            }
            // Only a fraction of a frame carries over, and it may hold several quick repeats.
            let spare = (shifter.charge - delay) % TENTHS;
            let shifts =
                if spare < repeat { 1 } else { spare.checked_div(repeat).map_or(i32::MAX, |more| more + 1) };
            shifter.charge = delay + spare - shifts * repeat - if repeat == 0 { spare } else { 0 };
            shifts
        };
        if self.try_shift(side) && shifts > 1 {
            self.shift_up_to(side, shifts - 1);
        }
    }

    #[inline(never)]
    fn shift_up_to(&mut self, side: Buttons, most: i32) {
        (0..most).all(|_| self.try_shift(side));
    }

    /// With no button pressed or released and Down not held: the frames on which the piece will not shift, and what
    /// each adds to the counter.
    #[inline(always)]
    pub(super) fn frames_without_shift(&self) -> (u32, i32) {
        let (rule, tempo, shifter) = (&self.spec.controls.shift, &self.game.tempo, &self.game.shifter);
        if shifter.is_idle(self.game.held) {
            return (u32::MAX, 0);
        }
        if shifter.side.is_empty() || self.next_side() != (shifter.side, false) {
            return (0, 0);
        }
        let to_go = tempo.shift_delay - shifter.charge;
        if to_go > 0 {
            return if rule.charges { (((to_go - 1) / TENTHS) as u32, TENTHS) } else { (u32::MAX, 0) };
        }
        // Against a wall, each frame's failed shift leaves the counter full.
        let (at, facing) = (self.game.piece.at, &self.game.piece.outline);
        let left = i32::from(at.x) + i32::from(facing.left);
        let wall = self.game.board.width() as i32 - i32::from(facing.width);
        let is_at_wall = left == if shifter.side == Buttons::RIGHT { wall } else { 0 };
        let stays_full = to_go == 0 && shifter.is_blocked && (rule.wall_charge || tempo.shift_repeat == 0);
        (if is_at_wall && stays_full { u32::MAX } else { 0 }, 0)
    }

    /// Settles which side has the counter, and returns whether it has only now taken it.
    #[inline(always)]
    fn choose_side(&mut self) -> bool {
        let (side, fresh) = self.next_side();
        self.game.shifter.side = side;
        self.game.shifter.is_blocked &= !fresh;
        fresh
    }

    #[inline(always)]
    fn next_side(&self) -> (Buttons, bool) {
        let right_first = |sides: Buttons| if sides.has(Buttons::RIGHT) { Buttons::RIGHT } else { sides };
        let (held, pressed) = (self.game.held & Buttons::SIDES, self.pressed & Buttons::SIDES);
        let before = self.game.shifter.side;
        match self.spec.controls.shift.opposed {
            Opposed::Right => (right_first(held), !pressed.is_empty()),
            _ if !pressed.is_empty() => (right_first(pressed), true),
            Opposed::Newer if !held.has(before) => (right_first(held), !held.is_empty()),
            Opposed::Newer | Opposed::NewerOnly => (before & held, false),
        }
    }

    #[inline(always)]
    fn try_shift(&mut self, side: Buttons) -> bool {
        let right = if side == Buttons::RIGHT { 1 } else { -1 };
        self.game.shifter.is_blocked = !self.fits_moved(right.into(), 0);
        if self.game.shifter.is_blocked {
            if self.spec.controls.shift.wall_charge {
                self.game.shifter.charge = self.game.tempo.shift_delay;
            }
            return false;
        }
        self.count_move(|piece| &mut piece.shifts_at_rest);
        self.game.shifter.last = (side, self.game.frame);
        self.game.piece.at.x += right;
        self.game.piece.just_turned = None;
        self.emit(Event::Shifted);
        true
    }

    /// The DAS cut, at an entry or a turn.
    #[inline]
    pub(super) fn cut_charge(&mut self) {
        let (cut, shifter) = (i32::from(self.game.handling.shift_cut) * TENTHS, &mut self.game.shifter);
        if cut > 0 && shifter.is_blocked {
            shifter.charge = shifter.charge.min(self.game.tempo.shift_delay - cut);
        }
    }

    /// Follows Left and Right on a frame when nothing can shift.
    #[inline(always)]
    pub(super) fn track_shift(&mut self, wait: Wait) {
        if !self.game.shifter.is_idle(self.game.held) {
            self.track_held_shift(wait);
        }
    }

    #[inline(never)]
    fn track_held_shift(&mut self, wait: Wait) {
        let rule = &self.spec.controls.shift;
        if !self.choose_side() {
            self.charge_in_wait(wait, 1);
        } else if rule.between_pieces != BetweenPieces::Frozen {
            self.game.shifter.charge = i32::from(rule.press_charge) * TENTHS;
        }
    }

    /// Charges auto-shift for some frames of a wait, in which the side does not change.
    #[inline(always)]
    pub(super) fn charge_in_wait(&mut self, wait: Wait, frames: u32) {
        let (rule, shifter) = (&self.spec.controls.shift, &mut self.game.shifter);
        match rule.between_pieces {
            BetweenPieces::Frozen => {}
            _ if frames == 0 => {}
            BetweenPieces::RestsInClear if matches!(wait, Wait::Clearing | Wait::Settling) => {}
            _ if shifter.side.is_empty() || rule.down_blocks && self.game.held.has(Buttons::DOWN) => {}
            _ => {
                let gain = i64::from(rule.charges) * i64::from(TENTHS) * i64::from(frames);
                shifter.charge =
                    (i64::from(shifter.charge) + gain).min(self.game.tempo.shift_delay.into()) as i32;
            }
        }
    }

    /// Charges auto-shift for a direction that was held through the countdown.
    pub(super) fn precharge_shift(&mut self) {
        self.pressed = self.game.held;
        let rule = &self.spec.controls.shift;
        if self.choose_side() && rule.charges && rule.between_pieces != BetweenPieces::Frozen {
            self.game.shifter.charge = self.game.tempo.shift_delay;
        }
    }
}
