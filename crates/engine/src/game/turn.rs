//! The turn and flip buttons.

use super::Step;
use crate::spec::BothTurns;
use crate::{Buttons, Event, Footing, Turn, Turned};

impl Step<'_> {
    /// The turns that these buttons ask for, in the order in which they are made.
    pub(super) fn turns_asked(&self, buttons: Buttons) -> [Option<Turn>; 4] {
        let (clockwise, anticlockwise) = (buttons.has(Buttons::ANY_CW), buttons.has(Buttons::ANY_CCW));
        let both = self.spec.rotation.both_buttons;
        [
            (anticlockwise && !(clockwise && both == BothTurns::Clockwise)).then_some(Turn::Anticlockwise),
            (clockwise && !(anticlockwise && both == BothTurns::Anticlockwise)).then_some(Turn::Clockwise),
            buttons.has(Buttons::HALF).then_some(Turn::Half),
            buttons.has(Buttons::FLIP).then_some(Turn::Flip),
        ]
    }

    /// Follows a turn that was refused. The second of two turns the piece over, in rules with a quick turn.
    fn quick_turn(&mut self, turn: Turn) -> Option<Turned> {
        let within = self
            .spec
            .rotation
            .quick_turn
            .filter(|_| matches!(turn, Turn::Clockwise | Turn::Anticlockwise))?;
        let (at, frame) = (self.rules.quick_turn(self.game.piece.at)?, self.game.frame);
        let is_second =
            self.game.piece.refused.replace(frame).is_some_and(|first| frame - first <= within.into());
        is_second.then_some(Turned { at, kicked: true, by_last_kick: false })
    }

    #[inline(never)]
    pub(super) fn turn(&mut self, buttons: Buttons) {
        let rotation = &self.spec.rotation;
        for turn in self.turns_asked(buttons).into_iter().flatten() {
            let from = self.game.piece.at;
            let footing = Footing {
                landed: if self.game.tempo.lands_by_height() {
                    self.game.piece.landed
                } else {
                    self.is_resting()
                },
                may_floor_kick: rotation.floor_kicks.is_none_or(|most| self.game.piece.floor_kicks < most),
            };
            let turned = self.rules.turn(&self.game.board, from, turn, footing);
            let Some(mut turned) = turned.or_else(|| self.quick_turn(turn)) else { continue };
            if rotation.leans_left && !turned.kicked && self.game.held.has(Buttons::LEFT) {
                let (facing, left) = (self.rules.facing(turned.at), turned.at.moved(-1, 0));
                if facing.width > facing.height && self.rules.fits(&self.game.board, left) {
                    turned.at = left;
                }
            }
            self.count_move(|piece| &mut piece.turns_at_rest);
            let piece = &mut self.game.piece;
            piece.locks_at_rest |= rotation.turn_after_floor_kick_locks && piece.floor_kicks > 0;
            piece.floor_kicks = piece.floor_kicks.saturating_add((turned.at.y > from.y).into());
            piece.at = turned.at;
            piece.refused = None;
            piece.just_turned = Some(turned.by_last_kick);
            let feats = &mut piece.feats;
            feats.turns = feats.turns.saturating_add(1);
            feats.kicks = feats.kicks.saturating_add(turned.kicked.into());
            feats.flips = feats.flips.saturating_add((turn == Turn::Flip).into());
            self.cut_charge();
            self.emit(Event::Turned { turn, kicked: turned.kicked, initial: false });
        }
    }
}
