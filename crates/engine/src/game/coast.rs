//! A piece that is left to itself: where some frames take it, without playing them.

use super::Step;
use super::tempo::{Gravity, Pace};
use crate::Buttons;
use crate::spec::UpDrop;

impl Step<'_> {
    /// Does what up to `most` frames would, as far as the next shift, landing or lock, and returns how many those
    /// are. The buttons are those of the last frame, without Down. The caller counts the frames.
    #[inline(never)]
    pub(super) fn coast(&mut self, most: u32) -> u32 {
        let drops = self.game.held.has(Buttons::UP) && self.spec.controls.up.drops == UpDrop::WhileHeld;
        let (quiet, gain) = self.frames_without_shift();
        let most = most.min(quiet);
        if most == 0 || drops || !self.game.piece.owed_turns.is_empty() {
            return 0;
        }
        let hanging = self.game.hangs_until.saturating_sub(self.game.frame);
        let watches_rest = self.game.tempo.watches_rest;
        let is_resting = watches_rest && self.is_resting();
        if watches_rest && !self.is_settled(is_resting) || is_resting && hanging > 0 {
            return 0;
        }
        let frames = match self.game.tempo.gravity {
            Gravity::Height { .. } => return 0,
            Gravity::Timer { .. } if hanging > 0 => {
                self.game.piece.fall += u64::from(most.min(hanging));
                most.min(hanging)
            }
            _ if hanging > 0 => most.min(hanging),
            _ if is_resting => self.coast_at_rest(most),
            Gravity::Timer { plain, .. } => self.coast_by_timer(plain, most),
            Gravity::Rate { plain, cost, .. } => self.coast_by_rate(plain, cost, most).unwrap_or(0),
        };
        if frames > 0 && hanging == 0 {
            self.game.piece.drops.unbroken = 0;
            if matches!(self.game.tempo.gravity, Gravity::Timer { .. }) {
                self.game.piece.soft_timer = 0;
            }
        }
        if watches_rest {
            self.refill_moves();
        }
        self.game.shifter.charge += gain * frames as i32;
        frames
    }

    /// Whether [`Step::rest`] has already seen the piece where it is.
    fn is_settled(&self, is_resting: bool) -> bool {
        let piece = &self.game.piece;
        piece.landed == is_resting && piece.at.y + piece.outline.bottom >= piece.lowest_row
    }

    /// Spends the lock delay, but for its last frame.
    fn coast_at_rest(&mut self, most: u32) -> u32 {
        let Some(delay) = self.game.tempo.lock_delay.filter(|_| !self.is_out_of_moves()) else { return 0 };
        let piece = &mut self.game.piece;
        let frames = most.min(delay.saturating_sub(piece.rest).saturating_sub(1));
        if frames > 0 {
            piece.rest += frames;
            piece.fall = 0;
        }
        frames
    }

    #[inline(always)]
    fn coast_by_timer(&mut self, pace: Pace, most: u32) -> u32 {
        let first = u64::from(pace.frames).saturating_sub(self.game.piece.fall).max(1) as u32;
        if most < first || pace.frames == 0 || pace.rows == 0 {
            self.game.piece.fall += u64::from(most);
            return most;
        }
        let (mut frames, mut falls) = (most, 1 + (most - first) / pace.frames);
        let wanted = falls.saturating_mul(pace.rows);
        let rows = self.quiet_rows(wanted);
        if rows < wanted {
            falls = rows / pace.rows;
            frames = first - 1 + falls * pace.frames;
        }
        self.game.piece.fall = match falls.checked_sub(1) {
            Some(later) => (frames - first - later * pace.frames).into(),
            None => self.game.piece.fall + u64::from(frames),
        };
        self.game.piece.lower(falls * pace.rows);
        frames
    }

    /// `None` where a figure would overflow, or the very next frame is not quiet.
    fn coast_by_rate(&mut self, gain: u64, cost: u64, most: u32) -> Option<u32> {
        let fall = self.game.piece.fall;
        let wanted = u32::try_from(gain.checked_mul(most.into())?.checked_add(fall)? / cost).ok()?;
        let (rows, mut frames) = (self.quiet_rows(wanted), most);
        if rows < wanted {
            let spare = cost.checked_mul(u64::from(rows) + 1)?.checked_sub(fall + 1)?;
            frames = spare.checked_div(gain).filter(|&frames| frames > 0)? as u32;
        }
        let fall = fall + gain * u64::from(frames);
        self.game.piece.fall = fall % cost;
        self.game.piece.lower((fall / cost) as u32);
        Some(frames)
    }

    /// How many rows, up to `most`, the piece can fall without a landing that the rules would notice.
    #[inline(always)]
    fn quiet_rows(&self, most: u32) -> u32 {
        let landing = u32::from(self.game.tempo.watches_rest);
        self.free_rows(most.saturating_add(landing)).saturating_sub(landing)
    }
}
