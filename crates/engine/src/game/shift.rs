//! Left, Right and auto-shift.

use super::{Step, Wait};
use crate::spec::{BetweenPieces, Opposed};
use crate::{Buttons, Event};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shifter {
    /// The side that is repeating, if any.
    side: Buttons,
    /// The auto-shift (DAS) counter. It goes below 0 where the repeat is slower than the first delay.
    pub charge: i32,
}

impl Shifter {
    /// Whether no direction is held, or was on the last frame.
    #[inline]
    pub fn is_idle(&self, held: Buttons) -> bool {
        !(held | self.side).has(Buttons::SIDES)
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
            shifter.charge = rule.press_charge.into();
            if self.pressed & Buttons::SIDES == Buttons::SIDES && rule.opposed == Opposed::NewerOnly {
                self.try_shift(Buttons::LEFT);
            }
            if self.try_shift(side) && delay == 0 && repeat == 0 {
                while self.try_shift(side) {}
            }
        } else if !side.is_empty() {
            shifter.charge += i32::from(rule.charges);
            if shifter.charge >= delay {
                shifter.charge = delay - repeat;
                while self.try_shift(side) && repeat == 0 {}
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
        fresh
    }

    fn try_shift(&mut self, side: Buttons) -> bool {
        let to = self.game.piece.at.moved(if side == Buttons::RIGHT { 1 } else { -1 }, 0);
        if !self.rules.fits(&self.game.board, to) {
            if self.spec.controls.shift.wall_charge {
                self.game.shifter.charge = self.game.tempo.shift_delay;
            }
            return false;
        }
        self.count_move(|piece| &mut piece.shifts_at_rest);
        self.game.piece.at = to;
        self.game.piece.just_turned = None;
        self.emit(Event::Shifted);
        true
    }

    /// Follows Left and Right on a frame when nothing can shift.
    pub(super) fn track_shift(&mut self, wait: Wait) {
        let rule = &self.spec.controls.shift;
        let fresh = self.choose_side();
        let shifter = &mut self.game.shifter;
        match rule.between_pieces {
            BetweenPieces::Frozen => {}
            _ if fresh => shifter.charge = rule.press_charge.into(),
            BetweenPieces::RestsInClear if matches!(wait, Wait::Clearing | Wait::Settling) => {}
            _ if shifter.side.is_empty() || rule.down_blocks && self.game.held.has(Buttons::DOWN) => {}
            _ => shifter.charge = (shifter.charge + i32::from(rule.charges)).min(self.game.tempo.shift_delay),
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
