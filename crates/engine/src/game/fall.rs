//! Gravity and the drop buttons.

use super::Step;
use super::tempo::{Gravity, Pace};
use crate::spec::{CarriedOver, DropLock, StoppedBy, UpDrop};
use crate::{Buttons, Event};

impl Step<'_> {
    /// Applies gravity and the drop buttons, and returns whether the piece locks on this frame.
    #[inline(always)]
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
        let locks_at_once = blocked && self.game.tempo.lock_delay.is_none();
        locks_at_once || (self.game.tempo.watches_rest && self.rest(down))
    }

    /// Whether Down, which is held, drops the piece on this frame.
    #[inline(always)]
    pub(super) fn down_works(&mut self) -> bool {
        let game = &mut *self.game;
        game.piece.drops.frames_of_down = game.piece.drops.frames_of_down.saturating_add(1);
        let shifting = game.held.has(Buttons::SIDES);
        match self.spec.controls.down.stopped_by {
            StoppedBy::Shift if shifting => false,
            StoppedBy::AnyDirection => {
                // On the frame of its press, only a new press of Up can block Down.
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

    /// Whether a soft drop locks the piece, which has landed.
    pub(super) fn down_locks(&self, was_landed: bool) -> bool {
        match self.spec.controls.down.locks {
            DropLock::Never => false,
            DropLock::Landed => !self.game.stale.has(Buttons::DOWN),
            DropLock::FreshPress => was_landed && self.pressed.has(Buttons::DOWN),
        }
    }

    /// Obeys Up, which is held, and returns whether that locks the piece.
    #[inline(never)]
    pub(super) fn drop_by_up(&mut self) -> bool {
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
        let rows = self.free_rows(most);
        self.game.piece.lower(rows);
        rows
    }

    /// How many rows, up to `most`, the piece can fall.
    #[inline(always)]
    pub(super) fn free_rows(&self, most: u32) -> u32 {
        let at = self.game.piece.at;
        let in_open = i64::from(at.y) - i64::from(most) >= self.game.piece.in_open_from.into();
        if in_open {
            most
        } else if most == 1 {
            self.game.board.has_room_below(&self.game.piece.outline, at.x.into(), at.y.into()).into()
        } else {
            self.room_below(most)
        }
    }

    #[inline(never)]
    fn room_below(&self, most: u32) -> u32 {
        let (at, in_open_from) = (self.game.piece.at, self.game.piece.in_open_from);
        let open = ((i32::from(at.y) - i32::from(in_open_from)).max(0) as u32).min(most);
        let y = i32::from(at.y) - open as i32;
        open + self.game.board.room_below(&self.game.piece.outline, at.x.into(), y, most - open)
    }

    /// Whether the game's first piece is still waiting to fall.
    #[inline]
    pub(super) fn hangs(&mut self) -> bool {
        if self.game.frame < self.game.hangs_until && self.pressed.has(Buttons::DOWN) {
            self.game.hangs_until = 0;
        }
        self.game.frame < self.game.hangs_until
    }

    /// Gravity as frames for each row. Returns whether a fall was due and blocked.
    #[inline(always)]
    pub(super) fn fall_by_timer(&mut self, plain: Pace, soft: Option<Pace>) -> bool {
        self.game.piece.fall += 1;
        if self.hangs() {
            return false;
        }
        let piece = &mut self.game.piece;
        let mut due = if plain.frames > 0 && piece.fall >= plain.frames.into() { plain.rows } else { 0 };
        match soft {
            Some(soft) if soft.frames > 0 && self.spec.controls.down.on_beat => {
                let counter = self.setup.start().frame_counter.wrapping_add(self.game.frame);
                due = if counter % soft.frames == soft.frames - 1 { due.max(soft.rows) } else { due };
            }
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

    /// Gravity as rows for each frame. Returns whether a fall was due and blocked.
    #[inline(always)]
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

    pub(super) fn score_soft_drop(&mut self, rows: u32) {
        let drops = &mut self.game.piece.drops;
        drops.unbroken = drops.unbroken.saturating_add(rows);
        self.score_drop(rows, self.spec.scoring.soft_drop);
    }
}
