//! What follows a lock: full rows, what falls after them, and chains.

use super::{Step, Wait};
use crate::board::set_bits;
use crate::spec::{ClearGravity, TestedRows};
use crate::{Event, Spin};

/// The clears that follow one lock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chain {
    /// The full rows of the present link, a bit each.
    pub rows: u64,
    /// The lines that they count as.
    pub lines: u8,
    /// Links finished so far.
    pub link: u8,
    /// The lines of every link.
    pub total: u32,
    pub spin: Spin,
    /// Nothing but the full rows is in the well.
    pub perfect: bool,
    /// Frames for which the piece was in play.
    pub lifetime: u32,
}

impl Step<'_> {
    pub(super) fn begin_chain(&mut self, spin: Spin) {
        let lifetime = self.game.frame - self.game.piece.entered;
        self.game.chain = Chain { spin, lifetime, ..Chain::default() };
        self.wait(Wait::Locked, self.figure(&self.spec.timing.after_lock));
    }

    pub(super) fn test_rows(&mut self) {
        let (rows, lines) = self.find_full_rows();
        let chain = &mut self.game.chain;
        chain.rows = rows;
        chain.lines = lines;
        if lines == 0 {
            match chain.link {
                0 => self.count(),
                _ => self.emit(Event::Settled),
            }
            return self.end_chain();
        }
        chain.total += u32::from(lines);
        chain.perfect =
            (0..self.game.board.height()).all(|y| self.game.board.loose(y) == 0 || rows >> y & 1 == 1);
        if self.game.is_judged {
            self.tally_rows(rows);
        }
        let blocks = set_bits(rows).map(|y| self.game.board.loose(y).count_ones() as u16).sum();
        self.emit(Event::Clearing { rows, lines, blocks });
        if !self.spec.clearing.counted_after_delay {
            self.count();
        }
        let beat = u64::from(self.spec.timing.clear_beat);
        let counter = u64::from(self.setup.start().frame_counter) + u64::from(self.game.frame);
        let frames = self.handled(self.game.handling.clear_delay, &self.spec.timing.clear);
        self.wait(Wait::Clearing, frames.saturating_add((counter.next_multiple_of(beat) - counter) as u32));
    }

    /// Rows from the floor that a clear moves.
    fn stack_rows(&self) -> usize {
        if self.spec.well.hidden_rows_fixed {
            self.rules.well().height.into()
        } else {
            self.game.board.height()
        }
    }

    fn find_full_rows(&mut self) -> (u64, u8) {
        if self.spec.clearing.tested == TestedRows::None {
            return (0, 0);
        }
        let top_row = usize::from(self.rules.well().height) - 1;
        let mut tested = 0..self.stack_rows();
        if self.spec.clearing.tested == TestedRows::NearPiece && self.game.chain.link == 0 {
            let at = self.game.piece.at;
            let facing = self.rules.facing(at);
            let bottom = (at.y + facing.bottom) as usize;
            let covered = bottom..bottom + usize::from(facing.height);
            let near_end = ((at.y + 3).max(0) as usize).min(top_row + 1);
            let near = near_end.saturating_sub(4)..near_end;
            tested = near.start.min(covered.start)..near.end.max(covered.end).min(tested.end);
        }
        let mut lines = 0;
        let board = &mut self.game.board;
        if self.spec.clearing.top_row_fault
            && tested.contains(&top_row)
            && board.full_rows(top_row..top_row + 1) != 0
        {
            let before = board.block_count();
            board.remove_row(board.floor(), board.height());
            board.empty_row(top_row);
            let lost = before - board.block_count();
            self.lose_blocks(lost);
            lines = 1;
        }
        let rows = self.game.board.full_rows(tested);
        (rows, lines + rows.count_ones() as u8)
    }

    pub(super) fn remove_rows(&mut self) {
        let (rows, ceiling) = (self.game.chain.rows, self.stack_rows());
        let gravity = self.spec.clearing.gravity;
        // From the top down, so that each row is still where it was found.
        for y in set_bits(rows.reverse_bits()).map(|from_top| 63 - from_top) {
            match gravity {
                ClearGravity::Rows => self.game.board.remove_row(y, ceiling),
                ClearGravity::Sticky | ClearGravity::Cascade => self.game.board.empty_row(y),
            }
        }
        if self.spec.clearing.counted_after_delay {
            self.count();
        }
        let chain = &mut self.game.chain;
        chain.link = chain.link.saturating_add(1);
        chain.spin = Spin::None;
        if gravity == ClearGravity::Rows {
            self.emit(Event::Settled);
            self.end_chain();
        } else {
            self.wait(Wait::Settling, self.spec.timing.settle.into());
        }
    }

    pub(super) fn settle(&mut self) {
        if self.game.board.settle_one_row() {
            return self.wait(Wait::Settling, self.spec.timing.settle.into());
        }
        self.game.board.join_if_sticky(self.spec);
        self.test_rows();
    }

    fn end_chain(&mut self) {
        self.game.chain.lines = self.game.chain.total.min(u8::MAX.into()) as u8;
        if self.game.is_judged {
            self.follow_piece();
        }
        if self.judge_stage() {
            if self.game.is_judged {
                self.pay_triggers();
            }
            self.admit_garbage();
            self.wait(Wait::Rising, 0);
        }
    }

    /// Starts the wait for the next piece.
    pub(super) fn await_entry(&mut self) {
        let timing = &self.spec.timing;
        let after_clear = timing.entry_after_clear.as_ref().filter(|_| self.game.chain.total > 0);
        let frames = self.handled(self.game.handling.entry_delay, after_clear.unwrap_or(&timing.entry));
        let pause = std::mem::take(&mut self.game.course.pause);
        self.wait(Wait::Entry, frames.saturating_add(pause.into()));
    }
}
