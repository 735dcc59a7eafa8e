//! The fall of a piece that has a height within its row.

use super::Step;
use crate::Buttons;

/// The height of a row, in the unit of a piece's height within it.
const ROW_HEIGHT: u64 = 256;

/// Splits 65536ths of a row into whole rows and the 256ths left over.
fn rows_and_fraction(speed: u32) -> (u32, u64) {
    (speed >> 16, u64::from(speed >> 8) % ROW_HEIGHT)
}

impl Step<'_> {
    /// A whole frame's fall, with the soft drop's speed if Down works. Returns whether the piece locks.
    #[inline(never)]
    pub(super) fn fall_by_height(&mut self, gravity: u32, soft: Option<u32>) -> bool {
        let (gravity, soft) = if self.hangs() { (0, None) } else { (gravity, soft) };
        let (rows, mut fraction) = rows_and_fraction(gravity);
        if self.game.piece.landed && self.fall_rows(1) == 1 {
            self.game.piece.fall = ROW_HEIGHT - 1;
        }
        if self.fall_rows(rows) < rows {
            self.game.piece.fall = 0;
        }
        let mut drops_slowly = false;
        match soft.map(rows_and_fraction) {
            None => self.game.piece.drops.unbroken = 0,
            Some(_) if self.game.piece.landed && self.down_locks(true) => return true,
            Some(_) if self.game.piece.landed => {}
            Some((0, soft_fraction)) => (fraction, drops_slowly) = (fraction.max(soft_fraction), true),
            Some((soft_rows, _)) => {
                // Emptying the height leaves the last row to gravity's fraction, so there must be one.
                let fell = self.fall_rows(soft_rows - 1);
                self.game.piece.fall = 0;
                if (rows, fraction) == (0, 0) {
                    fraction = 1;
                }
                let last_row_scores = self.spec.scoring.landing_scores || !self.is_resting();
                self.score_soft_drop(fell + u32::from(last_row_scores));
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
            if drops_slowly {
                self.score_soft_drop(1);
            }
            return false;
        } else {
            self.game.piece.fall = 0;
        }
        self.game.piece.fall == 0 && self.is_resting() && self.rest_at_no_height()
    }

    /// Runs a resting piece's lock delay, from the frame after landing, and returns whether the piece locks.
    fn rest_at_no_height(&mut self) -> bool {
        let locks_on_landing = self.game.tempo.lock_delay.is_none() || self.is_out_of_moves();
        if !self.game.piece.landed && !locks_on_landing {
            self.land();
            return false;
        }
        locks_on_landing || self.spend_lock_delay()
    }
}
