//! What clears and stacks are worth, in blocks cleared.

use stackwell_engine::cursor::{Pile, Resolved};
use stackwell_engine::spec::{CursorAction, Hue};

use super::Position;

const ROW_SENT: f32 = 4.0;
const POINT: f32 = 0.01;
const LINK: f32 = 2.0;
const THAWED: f32 = 1.0;
const PRESS: f32 = 0.12;
const PRESS_IN_A_CHAIN: f32 = 0.6;
/// A column is crowded when it reaches into so many last rows.
const CROWDED_ROWS: usize = 5;
const CROWDING: f32 = 0.6;
const HEIGHT: f32 = 0.02;
/// Where no rows come: an empty well, the chain that a puzzle asks for, and a colour with too few blocks left to clear.
const EMPTIED: f32 = 100.0;
const WON: f32 = 200.0;
const STRANDED: f32 = 30.0;

/// Pairs of one colour that a move or two would make a run of: how far apart, and their worth.
const SWAP_PAIRS: [(usize, i32, f32); 6] =
    [(0, 1, 0.16), (1, 0, 0.12), (0, 2, 0.06), (2, 0, 0.04), (1, 1, 0.05), (1, -1, 0.05)];
const GRAB_PAIRS: [(usize, i32, f32); 2] = [(0, 1, 0.3), (1, 0, 0.15)];

impl Position {
    pub(super) fn gain(&self, chain: &Resolved) -> f32 {
        let wins = self.chain_wanted.is_some_and(|links| u32::from(chain.links) >= links);
        chain.blocks as f32
            + if wins { WON } else { 0.0 }
            + THAWED * chain.thawed as f32
            + LINK * f32::from(chain.links.saturating_sub(1))
            + ROW_SENT * chain.attack as f32 / self.per_row
            + POINT * chain.points as f32
    }

    pub(super) fn cost(&self, presses: u32) -> f32 {
        presses as f32 * if self.is_chain_open { PRESS_IN_A_CHAIN } else { PRESS }
    }

    /// How safe a pile is, or with no rows to come, how near to being cleared.
    pub(super) fn standing(&self, pile: &Pile) -> f32 {
        if self.frames_left.is_none() {
            let counts = Hue::ALL.map(|hue| pile.count(hue));
            let stranded = counts.iter().filter(|count| (1..self.rules.run.into()).contains(*count)).count();
            return if counts == [0; _] { EMPTIED } else { -STRANDED * stranded as f32 };
        }
        let risk = |x| {
            let reach = pile.reach(x);
            let crowding = (reach + CROWDED_ROWS).saturating_sub(pile.height());
            CROWDING * crowding.pow(2) as f32 + HEIGHT * reach.pow(2) as f32
        };
        -(0..pile.width()).map(risk).sum::<f32>()
    }

    /// How near a pile is to making matches.
    pub(super) fn readiness(&self, pile: &Pile) -> f32 {
        let pairs: &[_] = if self.rules.action == CursorAction::Grab { &GRAB_PAIRS } else { &SWAP_PAIRS };
        pairs.iter().map(|&(right, up, worth)| worth * pile.pairs(right, up) as f32).sum()
    }
}
