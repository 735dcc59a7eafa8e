//! The lock: a piece becomes part of the stack, or ends the game.

use super::piece::Active;
use super::{State, Step};
use crate::board::PackedBlock;
use crate::spec::{CarriedOver, TopOut};
use crate::{Buttons, Event, Spin};

impl Step<'_> {
    #[inline(never)]
    pub(super) fn lock(&mut self) {
        let Active { at, just_turned, .. } = self.game.piece;
        if self.rules.tops_out(TopOut::LockOverlapped) && !self.piece_fits() && self.top_out() {
            return;
        }
        if self.game.coach.is_watching && self.judge_finesse() {
            return;
        }
        let spin = just_turned
            .map_or(Spin::None, |by_last_kick| self.rules.spin(&self.game.board, at, by_last_kick));
        let facing = self.rules.facing(at);
        let paint = PackedBlock::new(
            self.game.piece.block(self.rules, self.game.totals.level),
            self.game.course.fade,
        );
        let lost = self.game.board.stamp(facing, at.x.into(), at.y.into(), paint);
        let wiped = if self.game.piece.hues.is_empty() { None } else { self.paint_piece(at) };
        self.game.board.join_if_sticky(self.spec);
        if self.game.is_judged {
            self.tally_lock(spin);
        }
        self.game.totals.pieces = self.game.totals.pieces.saturating_add(1);
        self.emit(Event::Locked(at));
        self.lose_blocks(lost);

        let bottom = (at.y + facing.outline.bottom) as u8;
        let hidden = bottom >= self.rules.well().height && self.rules.tops_out(TopOut::LockHidden);
        let outside = usize::from(bottom + facing.outline.height) > self.game.board.height()
            && self.rules.tops_out(TopOut::LockOutside);
        let entry = self.rules.piece(at.kind).entry();
        let at_entry_again = (at.x, at.y) == (entry.x, entry.y)
            && self.rules.tops_out(TopOut::LockAtEntryTwice)
            && std::mem::replace(&mut self.game.totals.locked_at_entry, true);
        if (hidden || outside || at_entry_again) && self.top_out() {
            return;
        }
        if self.game.tempo.carried_down == CarriedOver::NoLock {
            self.game.stale = self.game.held & Buttons::DOWN;
        }
        if !self.game.held.has(Buttons::UP) {
            self.game.guarded_until =
                self.game.frame.saturating_add(1 + u32::from(self.game.handling.drop_guard));
        }
        self.begin_chain(spin, wiped);
        if matches!(self.game.state, State::Waiting { until, .. } if self.game.frame >= until) {
            self.end_waits(None);
        }
    }
}
