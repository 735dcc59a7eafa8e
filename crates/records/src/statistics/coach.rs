//! Finesse: the presses spent on each piece, against the fewest that would have done.
//!
//! # Finesse
//!
//! The fewest presses are searched for with the rules' own turns and kicks, over the real stack. A tap, a
//! shift that is held until it is blocked (DAS) and a turn each count as one press. At 1G and above, a longer
//! way along the stack is allowed, and a spin may take two presses more. A hold starts the count afresh.
//! Tucks are not judged, and nor are pieces that lock on the frame on which they enter.

use std::sync::Arc;

use stackwell_engine::{Board, Buttons, Finesse, Kind, Placement, Rules, Stroke, View};

/// The last piece that took more presses than it needed.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: Kind,
    /// The shortest keys that would have put it in the same cells.
    pub keys: Vec<Stroke>,
}

/// One player's finesse so far.
#[derive(Clone, Debug, Default)]
pub struct Coach {
    /// Presses of shifts and turns beyond the fewest.
    pub faults: u32,
    /// Pieces that took more presses than they needed.
    pub faulty_pieces: u32,
    /// Pieces that were judged: all but tucks and those that locked as they entered.
    pub judged_pieces: u32,
    pub last_fault: Option<Fault>,
    /// The presses that the last piece took, and the shortest way, if it was judged.
    pub last: Option<(u32, Finesse)>,
    /// Pressed since the last lock, while no piece was in play, and still down.
    early: Buttons,
    /// The rules and stack that the piece in play entered under, and the presses spent on it.
    attempt: Option<(Arc<(Rules, Board)>, u32)>,
}

impl Coach {
    pub(super) fn press(&mut self, pressed: Buttons, held: Buttons) {
        match &mut self.attempt {
            Some((_, presses)) => *presses += pressed.moves(),
            None => self.early = (self.early | pressed) & held,
        }
    }

    /// A piece that locked as it entered is not judged: the stack that it entered over is gone.
    pub(super) fn begin_piece(&mut self, view: &View, pressed: Buttons) {
        let presses = (std::mem::take(&mut self.early) | pressed).moves();
        self.attempt = view.active().map(|_| (Arc::new((view.rules().clone(), *view.board())), presses));
    }

    pub(super) fn judge(&mut self, view: &View, at: Placement) {
        self.last = None;
        let Some((entered, presses)) = self.attempt.take() else { return };
        let Some(finesse) = entered.0.finesse(&entered.1, at, view.gravity()) else { return };
        self.last = Some((presses, finesse));
        self.judged_pieces += 1;
        if presses > finesse.allowed() {
            self.faulty_pieces += 1;
            self.faults += presses - finesse.allowed();
            self.last_fault = Some(Fault { kind: at.kind, keys: finesse.keys().to_vec() });
        }
    }
}
