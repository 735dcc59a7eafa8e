//! Gravity, the drop buttons, and the decision to lock. Each function that returns a bool says whether
//! the piece locks on this frame.

use super::Step;
use super::tempo::{Gravity, Pace};
use crate::spec::{CarriedOver, DropLock, Lock, StoppedBy, UpDrop};
use crate::{Buttons, Event};

/// The height of a row, in the unit of a piece's height within it.
const ROW_HEIGHT: u64 = 256;

impl Step<'_> {
    #[inline]
    pub(super) fn fall(&mut self) -> bool {
        let down = self.game.held.has(Buttons::DOWN) && self.down_works();
        let gravity = self.game.tempo.gravity;
        let blocked = match gravity {
            Gravity::Height { plain, soft } => return self.fall_by_height(plain, down.then_some(soft)),
            _ if self.game.held.has(Buttons::UP) && self.drop_by_up() => return true,
            Gravity::Timer { plain, soft } => self.fall_by_timer(plain, down.then_some(soft)),
            Gravity::Rate { plain, soft, cost } => {
                self.fall_by_rate(if down { soft } else { plain }, cost, down)
            }
        };
        blocked && self.game.tempo.lock_delay.is_none() || self.game.tempo.watches_rest && self.rest(down)
    }

    /// Down is held: does it drop the piece?
    fn down_works(&mut self) -> bool {
        let game = &mut *self.game;
        game.piece.drops.frames_of_down = game.piece.drops.frames_of_down.saturating_add(1);
        let shifting = game.held.has(Buttons::SIDES);
        match self.spec.controls.down.stopped_by {
            StoppedBy::Shift if shifting => false,
            StoppedBy::AnyDirection => {
                // On the frame of its press, Down minds only a new Up.
                let others = if self.pressed.has(Buttons::DOWN) { self.pressed } else { game.held };
                game.piece.down_stopped &= !self.pressed.has(Buttons::DOWN);
                game.piece.down_stopped |= shifting || others.has(Buttons::UP);
                !game.piece.down_stopped && !self.down_is_ignored()
            }
            _ => !self.down_is_ignored(),
        }
    }

    fn down_is_ignored(&self) -> bool {
        self.game.stale.has(Buttons::DOWN) && self.game.tempo.carried_down == CarriedOver::Ignored
    }

    /// Down works, and the piece has landed.
    fn down_locks(&self, was_landed: bool) -> bool {
        match self.spec.controls.down.locks {
            DropLock::Never => false,
            DropLock::Landed => !self.game.stale.has(Buttons::DOWN),
            DropLock::FreshPress => was_landed && self.pressed.has(Buttons::DOWN),
        }
    }

    /// Up is held.
    #[inline(never)]
    fn drop_by_up(&mut self) -> bool {
        let (up, fresh) = (&self.spec.controls.up, self.pressed.has(Buttons::UP));
        let asked = up.drops == UpDrop::WhileHeld || up.drops == UpDrop::OnPress && fresh;
        let stopped = up.stopped_by_shift && self.game.held.has(Buttons::SIDES);
        if !asked || stopped || self.game.frame < self.game.guarded_until {
            return false;
        }
        let by_height = self.game.tempo.lands_by_height();
        let was_landed = self.game.piece.landed && (by_height || self.is_resting());
        if was_landed && (up.locks == DropLock::Landed || up.locks == DropLock::FreshPress && fresh) {
            return true;
        }
        let rows = self.fall_rows(u32::MAX);
        let drops = &mut self.game.piece.drops;
        drops.longest_firm = drops.longest_firm.max(rows);
        let landing = self.spec.scoring.landing_scores && !was_landed;
        self.score_drop(rows + u32::from(landing), self.spec.scoring.hard_drop);
        if rows > 0 {
            self.emit(Event::Dropped { rows: rows as u8 });
        }
        if by_height && !was_landed && up.locks != DropLock::Landed {
            self.game.piece.fall = 0;
            self.land();
        }
        up.locks == DropLock::Landed
    }

    /// Moves the piece down by up to `most` rows, and returns how many.
    #[inline]
    pub(super) fn fall_rows(&mut self, most: u32) -> u32 {
        let at = self.game.piece.at;
        let in_open = i64::from(at.y) - i64::from(most) >= self.game.piece.in_open_from.into();
        let rows = if in_open { most } else { self.room_below(most) };
        if rows > 0 {
            let piece = &mut self.game.piece;
            piece.at.y -= rows as i8;
            piece.rest = 0;
            piece.landed = false;
            piece.just_turned = None;
        }
        rows
    }

    #[inline(never)]
    fn room_below(&self, most: u32) -> u32 {
        let at = self.game.piece.at;
        self.game.board.room_below(self.rules.facing(at), at.x.into(), at.y.into(), most)
    }

    /// Whether the game's first piece is still waiting to fall.
    #[inline]
    fn hangs(&mut self) -> bool {
        if self.game.frame < self.game.hangs_until && self.pressed.has(Buttons::DOWN) {
            self.game.hangs_until = 0;
        }
        self.game.frame < self.game.hangs_until
    }

    /// Returns whether a fall was due and blocked.
    #[inline]
    fn fall_by_timer(&mut self, plain: Pace, soft: Option<Pace>) -> bool {
        self.game.piece.fall += 1;
        if self.hangs() {
            return false;
        }
        let piece = &mut self.game.piece;
        let mut due = if plain.frames > 0 && piece.fall >= plain.frames.into() { plain.rows } else { 0 };
        match soft {
            Some(soft) if soft.frames > 0 => {
                piece.soft_timer += 1;
                if piece.soft_timer > soft.frames {
                    piece.soft_timer = 1;
                    piece.drops.unbroken = piece.drops.unbroken.saturating_add(1);
                    due = due.max(soft.rows);
                }
            }
            _ => (piece.soft_timer, piece.drops.unbroken) = (0, 0),
        }
        if due == 0 {
            return false;
        }
        piece.fall = 0;
        let fell = self.fall_rows(due);
        if soft.is_some() {
            self.score_drop(fell, self.spec.scoring.soft_drop);
        }
        fell == 0
    }

    /// Returns whether a fall was due and blocked.
    fn fall_by_rate(&mut self, gain: u64, cost: u64, down: bool) -> bool {
        if self.hangs() {
            return false;
        }
        let piece = &mut self.game.piece;
        piece.fall += gain;
        if !down {
            piece.drops.unbroken = 0;
        }
        if piece.fall < cost {
            return false;
        }
        let due = (piece.fall / cost) as u32;
        piece.fall %= cost;
        let fell = self.fall_rows(due);
        if down {
            self.score_soft_drop(fell);
        }
        fell < due
    }

    fn score_soft_drop(&mut self, rows: u32) {
        let drops = &mut self.game.piece.drops;
        drops.unbroken = drops.unbroken.saturating_add(rows);
        self.score_drop(rows, self.spec.scoring.soft_drop);
    }

    /// Ends a frame under a timer or a rate. The lock delay counts the frame of landing too.
    #[inline(never)]
    fn rest(&mut self, down: bool) -> bool {
        self.refill_moves();
        let was_landed = self.game.piece.landed;
        self.game.piece.landed = self.is_resting();
        if !self.game.piece.landed {
            return false;
        }
        if self.game.tempo.lock_delay.is_some() {
            self.game.piece.fall = 0;
        }
        let locks = down && self.down_locks(was_landed) || self.spend_lock_delay();
        if !was_landed && !locks {
            self.emit(Event::Landed);
        }
        locks
    }

    fn refill_moves(&mut self) {
        let piece = &mut self.game.piece;
        let bottom = piece.at.y + self.rules.facing(piece.at).bottom;
        if bottom < piece.lowest_row {
            piece.lowest_row = bottom;
            if matches!(&self.spec.timing.lock, Lock::Delay(delay) if delay.new_low_refills) {
                (piece.shifts_at_rest, piece.turns_at_rest) = (0, 0);
            }
        }
    }

    fn spend_lock_delay(&mut self) -> bool {
        self.game.piece.rest = self.game.piece.rest.saturating_add(1);
        self.game.tempo.lock_delay.is_some_and(|frames| self.game.piece.rest >= frames)
            || self.is_out_of_moves()
    }

    fn is_out_of_moves(&self) -> bool {
        let Lock::Delay(delay) = &self.spec.timing.lock else { return false };
        let piece = &self.game.piece;
        let spent = |most: Option<u16>, count: u16| most.is_some_and(|most| count >= most);
        piece.locks_at_rest
            || spent(delay.max_shifts, piece.shifts_at_rest)
            || spent(delay.max_turns, piece.turns_at_rest)
            || spent(delay.max_moves, piece.shifts_at_rest.saturating_add(piece.turns_at_rest))
    }

    fn land(&mut self) {
        self.game.piece.landed = true;
        self.game.piece.rest = 0;
        self.emit(Event::Landed);
    }

    /// A whole frame for a piece that has a height within its row. The lock delay starts on the frame
    /// after landing.
    #[inline(never)]
    fn fall_by_height(&mut self, gravity: u32, soft: Option<u32>) -> bool {
        let gravity = if self.hangs() { 0 } else { gravity };
        let mut fraction = u64::from(gravity >> 8 & 0xff);
        if self.game.piece.landed && self.fall_rows(1) == 1 {
            self.game.piece.fall = ROW_HEIGHT - 1;
        }
        if self.fall_rows(gravity >> 16) < gravity >> 16 {
            self.game.piece.fall = 0;
        }
        match soft {
            None => self.game.piece.drops.unbroken = 0,
            Some(_) if self.game.piece.landed && self.down_locks(true) => return true,
            Some(_) if self.game.piece.landed => {}
            Some(soft) if soft >> 16 == 0 => fraction = fraction.max((soft >> 8).into()),
            // Emptying the height makes gravity's fraction take the last row.
            Some(soft) => {
                let rows = self.fall_rows((soft >> 16) - 1);
                self.game.piece.fall = 0;
                self.score_soft_drop(
                    rows + u32::from(self.spec.scoring.landing_scores || !self.is_resting()),
                );
            }
        }
        if self.game.held.has(Buttons::UP) && self.drop_by_up() {
            return true;
        }
        self.refill_moves();
        if let Some(height) = self.game.piece.fall.checked_sub(fraction) {
            self.game.piece.fall = height;
        } else if self.fall_rows(1) == 1 {
            self.game.piece.fall += ROW_HEIGHT - fraction;
            return false;
        } else {
            self.game.piece.fall = 0;
        }
        if self.game.piece.fall > 0 || !self.is_resting() {
            return false;
        }
        let locks_on_landing = self.game.tempo.lock_delay.is_none() || self.is_out_of_moves();
        if !self.game.piece.landed && !locks_on_landing {
            self.land();
            return false;
        }
        locks_on_landing || self.spend_lock_delay()
    }
}
