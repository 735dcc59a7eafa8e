//! The turn and flip buttons.

use super::Step;
use crate::board::set_bits;
use crate::spec::BothTurns;
use crate::{Buttons, Event, Footing, Placement, Turn, Turned};

impl Step<'_> {
    /// The turns that these buttons ask for, in the order in which they are made.
    #[inline(always)]
    pub(super) fn turns_asked(&self, buttons: Buttons) -> impl Iterator<Item = Turn> + use<> {
        const ORDER: [Turn; 4] = [Turn::Anticlockwise, Turn::Clockwise, Turn::Half, Turn::Flip];
        let (clockwise, anticlockwise) = (buttons.has(Buttons::ANY_CW), buttons.has(Buttons::ANY_CCW));
        let both = self.spec.rotation.both_buttons;
        let asked = [
            anticlockwise && !(clockwise && both == BothTurns::Clockwise),
            clockwise && !(anticlockwise && both == BothTurns::Anticlockwise),
            buttons.has(Buttons::HALF),
            buttons.has(Buttons::FLIP),
        ];
        set_bits(asked.iter().rev().fold(0, |bits, &it| bits << 1 | u64::from(it))).map(|place| ORDER[place])
    }

    /// A turn that is blocked in place.
    #[inline(never)]
    fn kick(&mut self, turn: Turn) -> Option<Turned> {
        let piece = &self.game.piece;
        let footing = Footing {
            landed: if self.game.tempo.lands_by_height() { piece.landed } else { self.is_resting() },
            may_floor_kick: self.spec.rotation.floor_kicks.is_none_or(|most| piece.floor_kicks < most),
        };
        self.rules.turn(&self.game.board, piece.at, turn, footing).or_else(|| self.quick_turn(turn))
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
        for turn in self.turns_asked(buttons) {
            let from = self.game.piece.at;
            let in_place = self.rules.facing(from).exit(turn).map(|(facing, _)| Placement { facing, ..from });
            let turned = match in_place {
                Some(at) if self.rules.fits(&self.game.board, at) => {
                    Some(Turned { at, kicked: false, by_last_kick: false })
                }
                _ => self.kick(turn),
            };
            let Some(mut turned) = turned else { continue };
            if rotation.leans_left && !turned.kicked && self.game.held.has(Buttons::LEFT) {
                let (facing, left) = (self.rules.facing(turned.at), turned.at.moved(-1, 0));
                if facing.outline.width > facing.outline.height && self.rules.fits(&self.game.board, left) {
                    turned.at = left;
                }
            }
            self.count_move(|piece| &mut piece.turns_at_rest);
            let piece = &mut self.game.piece;
            piece.locks_at_rest |= rotation.turn_after_floor_kick_locks && piece.floor_kicks > 0;
            piece.floor_kicks = piece.floor_kicks.saturating_add((turned.at.y > from.y).into());
            piece.at = turned.at;
            piece.outline = self.rules.facing(turned.at).outline;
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
