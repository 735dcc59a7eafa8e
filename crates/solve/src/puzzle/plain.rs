//! Whether a solution can be played without stopping a piece in mid-fall, which takes a fine touch.

use stackwell_engine::{Board, Footing, Placement, Rules, Turn};

use crate::{Problem, Solution};

impl Problem {
    pub(super) fn is_plain(&self, solution: &Solution) -> bool {
        let (mut pile, mut has_begun) = (self.pile().clone(), false);
        solution.steps.iter().all(|step| {
            // The game is won as soon as the well is empty, so only the last piece may leave it so.
            let is_won_early = std::mem::replace(&mut has_begun, true) && pile.block_count() == 0;
            let board = self.board_with(&pile);
            pile.place(self.well(), step.at);
            !is_won_early && reaches(self.rules(), &board, step.at)
        })
    }
}

/// Whether shifts, turns and drops to the stack bring a piece to these cells.
fn reaches(rules: &Rules, board: &Board, goal: Placement) -> bool {
    let most_lifts = rules.spec().rotation.floor_kicks;
    let (mut found, mut next) = (vec![(rules.piece(goal.kind).entry(), 0)], 0);
    while let Some(&(at, lifts)) = found.get(next) {
        next += 1;
        let dropped = rules.dropped(board, at);
        if rules.cells(dropped).eq(rules.cells(goal)) {
            return true;
        }
        let footing = Footing::new(dropped == at, most_lifts.is_none_or(|most| lifts < most));
        let turned = Turn::ALL.into_iter().filter_map(|turn| Some(rules.turn(board, at, turn, footing)?.at));
        for to in [at.moved(-1, 0), at.moved(1, 0), dropped].into_iter().chain(turned) {
            let place = (to, lifts + u8::from(to.y > at.y && most_lifts.is_some()));
            if rules.fits(board, to) && !found.iter().any(|&(old, spent)| old == to && spent <= place.1) {
                found.push(place);
            }
        }
    }
    false
}
