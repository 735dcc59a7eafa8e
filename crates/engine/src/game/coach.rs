//! Counts the presses spent on each piece, in rules that act on finesse faults.

use super::{State, Step};
use crate::spec::Reading;
use crate::{Buttons, Event};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Coach {
    pub is_watching: bool,
    /// Presses of shifts and turns for the piece in play, up to the last frame.
    presses: u32,
    /// Buttons that have been down since the last piece, and so were not pressed for this one.
    carried: Buttons,
    /// The score as the piece entered, to which a redo takes it back.
    pub score: u64,
}

impl Step<'_> {
    /// Ends a frame.
    pub(super) fn count_presses(&mut self) {
        let game = &mut *self.game;
        let held = game.held;
        let coach = &mut game.coach;
        match game.state {
            State::Falling if game.piece.entered == game.frame => {
                coach.presses = (held - coach.carried).moves()
            }
            State::Falling => coach.presses = coach.presses.saturating_add(self.pressed.moves()),
            _ => return coach.carried = coach.carried & held,
        }
        coach.carried = held;
    }

    /// Judges the piece that is about to lock, and returns whether it was taken back.
    #[cold]
    pub(super) fn judge_finesse(&mut self) -> bool {
        let (piece, presses) =
            (self.game.piece, self.game.coach.presses.saturating_add(self.pressed.moves()));
        self.game.coach.carried = self.game.held;
        let finesse = self.rules.finesse(&self.game.board, piece.at, self.game.tempo.rows_a_frame());
        let is_fault = piece.entered < self.game.frame && finesse.is_some_and(|it| presses > it.allowed());
        self.game.tally.add(Reading::Faults, is_fault.into());
        let redoes = is_fault && self.spec.controls.redo_faults;
        if redoes {
            self.emit(Event::Redone(piece.at));
            self.game.totals.score = self.game.coach.score;
            self.game.redone = Some(piece.dealt());
            self.wait(super::Wait::Entry, 1);
            self.judge_stage();
        }
        redoes
    }
}
