//! Left, Right and auto-shift.

use super::tempo::Tempo;
use super::{Step, Wait};
use crate::spec::{BetweenPieces, Opposed};
use crate::{Buttons, Event};

/// Auto-shift counts in tenths of a frame.
pub(crate) const TENTHS: i32 = 10;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shifter {
    /// The side that is repeating, if any.
    side: Buttons,
    /// The auto-shift (DAS) counter. It goes below 0 where the repeat is slower than the first delay.
    pub charge: i32,
    /// The side's last try at a shift failed.
    is_blocked: bool,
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

    #[inline(never)]
    fn shift_held(&mut self) {
        let (rule, tempo) = (&self.spec.controls.shift, &self.game.tempo);
        let (delay, repeat) = (tempo.shift_delay, tempo.shift_repeat);
        let fresh = self.choose_side();
        let shifter = &mut self.game.shifter;
        let side = shifter.side;
        if fresh {
            shifter.charge = i32::from(rule.press_charge) * TENTHS;
            let (last_side, when) = shifter.last;
            if self.game.frame - when < rule.tap_gap.into()
                && last_side == side
                && when >= self.game.piece.entered
            {
                return;
            }
            if self.pressed & Buttons::SIDES == Buttons::SIDES && rule.opposed == Opposed::NewerOnly {
                self.try_shift(Buttons::LEFT);
            }
            if self.try_shift(side) && delay == 0 && repeat == 0 {
                while self.try_shift(side) {}
            }
        } else if !side.is_empty() {
            shifter.charge += i32::from(rule.charges) * TENTHS;
            if shifter.charge >= delay {
                // Only a fraction of a frame carries over, and it may hold several quick repeats.
                let spare = (shifter.charge - delay) % TENTHS;
                let shifts = spare.checked_div(repeat).map_or(i32::MAX, |more| more + 1);
                shifter.charge = delay + spare - shifts * repeat - if repeat == 0 { spare } else { 0 };
                (0..shifts).all(|_| self.try_shift(side));
            }
        }
    }

    /// Settles which side has the counter, and returns whether it has only now taken it.
    fn choose_side(&mut self) -> bool {
        let right_first = |sides: Buttons| if sides.has(Buttons::RIGHT) { Buttons::RIGHT } else { sides };
        let (held, pressed) = (self.game.held & Buttons::SIDES, self.pressed & Buttons::SIDES);
        let before = self.game.shifter.side;
        let (side, fresh) = match self.spec.controls.shift.opposed {
            Opposed::Right => (right_first(held), !pressed.is_empty()),
            _ if !pressed.is_empty() => (right_first(pressed), true),
            Opposed::Newer if !held.has(before) => (right_first(held), !held.is_empty()),
            Opposed::Newer | Opposed::NewerOnly => (before & held, false),
        };
        self.game.shifter.side = side;
        self.game.shifter.is_blocked &= !fresh;
        fresh
    }

    fn try_shift(&mut self, side: Buttons) -> bool {
        let to = self.game.piece.at.moved(if side == Buttons::RIGHT { 1 } else { -1 }, 0);
        self.game.shifter.is_blocked = !self.rules.fits(&self.game.board, to);
        if self.game.shifter.is_blocked {
            if self.spec.controls.shift.wall_charge {
                self.game.shifter.charge = self.game.tempo.shift_delay;
            }
            return false;
        }
        self.count_move(|piece| &mut piece.shifts_at_rest);
        self.game.shifter.last = (side, self.game.frame);
        self.game.piece.at = to;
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
    pub(super) fn track_shift(&mut self, wait: Wait) {
        let rule = &self.spec.controls.shift;
        let fresh = self.choose_side();
        let shifter = &mut self.game.shifter;
        match rule.between_pieces {
            BetweenPieces::Frozen => {}
            _ if fresh => shifter.charge = i32::from(rule.press_charge) * TENTHS,
            BetweenPieces::RestsInClear if matches!(wait, Wait::Clearing | Wait::Settling) => {}
            _ if shifter.side.is_empty() || rule.down_blocks && self.game.held.has(Buttons::DOWN) => {}
            _ => {
                shifter.charge =
                    (shifter.charge + i32::from(rule.charges) * TENTHS).min(self.game.tempo.shift_delay)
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
