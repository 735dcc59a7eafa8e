//! A piece at rest: its lock delay, and the moves that restart it.

use super::Step;
use super::piece::Active;
use crate::Event;
use crate::spec::Lock;

impl Step<'_> {
    /// Tells the lock delay of a shift or turn that is about to be made.
    #[inline]
    pub(super) fn count_move(&mut self, count: fn(&mut Active) -> &mut u16) {
        if let Lock::Delay(delay) = &self.spec.timing.lock {
            self.count_move_in_delay(delay.moves_restart, count);
        }
    }

    #[inline(never)]
    fn count_move_in_delay(&mut self, restarts: bool, count: fn(&mut Active) -> &mut u16) {
        if restarts {
            self.game.piece.rest = 0;
        }
        if self.is_resting() {
            let count = count(&mut self.game.piece);
            *count = count.saturating_add(1);
        }
    }

    #[inline]
    pub(super) fn is_resting(&self) -> bool {
        self.game.piece.at.y <= self.game.piece.in_open_from && !self.fits_moved(0, -1)
    }

    /// Ends a frame under timer or rate gravity, and returns whether the piece locks. The lock delay counts the
    /// frame of landing too.
    #[inline(never)]
    pub(super) fn rest(&mut self, down: bool) -> bool {
        self.refill_moves();
        let was_landed = self.game.piece.landed;
        self.game.piece.landed = self.is_resting();
        if !self.game.piece.landed {
            return false;
        }
        if self.game.tempo.lock_delay.is_some() {
            self.game.piece.fall = 0;
        }
        self.game.piece.landings = self.game.piece.landings.saturating_add((!was_landed).into());
        let locks = (down && self.down_locks(was_landed)) || self.spend_lock_delay();
        if !was_landed && !locks {
            self.emit(Event::Landed);
        }
        locks
    }

    pub(super) fn refill_moves(&mut self) {
        let piece = &mut self.game.piece;
        let bottom = piece.at.y + piece.outline.bottom;
        if bottom < piece.lowest_row {
            piece.lowest_row = bottom;
            if matches!(&self.spec.timing.lock, Lock::Delay(delay) if delay.new_low_refills) {
                (piece.shifts_at_rest, piece.turns_at_rest) = (0, 0);
            }
        }
    }

    /// Uses one frame of the lock delay, and returns whether that has run out.
    pub(super) fn spend_lock_delay(&mut self) -> bool {
        self.game.piece.rest = self.game.piece.rest.saturating_add(1);
        self.game.tempo.lock_delay.is_some_and(|frames| self.game.piece.rest >= frames)
            || self.is_out_of_moves()
    }

    pub(super) fn is_out_of_moves(&self) -> bool {
        let Lock::Delay(delay) = &self.spec.timing.lock else { return false };
        let piece = &self.game.piece;
        let spent = |most: Option<u16>, count: u16| most.is_some_and(|most| count >= most);
        piece.locks_at_rest
            || spent(delay.max_landings.map(u16::from), piece.landings.into())
            || spent(delay.max_shifts, piece.shifts_at_rest)
            || spent(delay.max_turns, piece.turns_at_rest)
            || spent(delay.max_moves, piece.shifts_at_rest.saturating_add(piece.turns_at_rest))
    }

    pub(super) fn land(&mut self) {
        self.game.piece.landed = true;
        self.game.piece.rest = 0;
        self.emit(Event::Landed);
    }
}
