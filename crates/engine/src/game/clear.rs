//! What follows a lock: full rows, what falls after them, and chains.

use super::{Step, Wait};
use crate::board::set_bits;
use crate::colour::Found;
use crate::spec::{ClearGravity, TestedRows, TopOut};
use crate::{Block, Event, Hues, Spin};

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
    /// What the present link clears, and whether that is marked cells, not rows.
    pub found: Found,
    pub is_by_colour: bool,
    /// The germs of the links that have been counted, and the colours of their first groups or runs.
    pub germs: u32,
    pub hues: Hues,
    /// The block on which a wild piece has landed, until its like have been marked.
    pub wiped: Option<Block>,
    /// Rows that loose blocks have fallen since they last rested.
    pub rows_fallen: u8,
    /// Falling garbage set it off, not a piece.
    pub is_after_garbage: bool,
    /// It has sent an attack, and is not over.
    pub is_attacking: bool,
}

impl Step<'_> {
    pub(super) fn begin_chain(&mut self, spin: Spin, wiped: Option<Block>) {
        let lifetime = self.game.frame - self.game.piece.entered;
        self.game.chain = Chain { spin, lifetime, wiped, ..Chain::default() };
        if self.spec.clearing.splits {
            return self.fall_on();
        }
        self.wait(Wait::Locked, self.figure(&self.spec.timing.after_lock));
    }

    pub(super) fn test_rows(&mut self) {
        let is_by_colour = self.clears_by_colour();
        let (rows, found) = if is_by_colour { (0, self.find_matches()) } else { self.find_full_rows() };
        let (chain, lines) = (&mut self.game.chain, found.clears);
        chain.rows = rows;
        chain.lines = lines;
        chain.found = found;
        chain.is_by_colour = is_by_colour;
        if lines == 0 {
            match chain.link {
                0 if chain.is_after_garbage => {}
                0 => self.count(),
                _ => self.emit(Event::Settled),
            }
            return self.end_chain();
        }
        chain.total += u32::from(lines);
        let (board, marked) = (&self.game.board, &self.game.marked);
        let going = |y: usize| {
            if is_by_colour {
                marked[y]
            } else if rows >> y & 1 == 1 {
                u32::MAX
            } else {
                0
            }
        };
        chain.perfect = (0..board.height()).all(|y| board.loose(y) & !going(y) == 0);
        let blocks =
            if is_by_colour { marked.iter().map(|row| row.count_ones() as u16).sum() } else { found.blocks };
        if self.game.is_judged {
            self.tally_rows(rows);
        }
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

    fn find_full_rows(&mut self) -> (u64, Found) {
        if self.spec.clearing.tested == TestedRows::None {
            return (0, Found::default());
        }
        let top_row = usize::from(self.rules.well().height) - 1;
        let mut tested = 0..self.stack_rows();
        if self.spec.clearing.tested == TestedRows::NearPiece && self.game.chain.link == 0 {
            let (at, facing) = (self.game.piece.at, &self.game.piece.outline);
            let bottom = (at.y + facing.bottom) as usize;
            let covered = bottom..bottom + usize::from(facing.height);
            let near_end = ((at.y + 3).max(0) as usize).min(top_row + 1);
            let near = near_end.saturating_sub(4)..near_end;
            tested = near.start.min(covered.start)..near.end.max(covered.end).min(tested.end);
        }
        let mut lines = 0;
        let board = &self.game.board;
        if self.spec.clearing.top_row_fault
            && tested.contains(&top_row)
            && board.full_rows(top_row..top_row + 1) != 0
        {
            self.clear_top_row(top_row);
            lines = 1;
        }
        let rows = self.game.board.full_rows(tested);
        if rows == 0 {
            return (0, Found { clears: lines, ..Found::default() });
        }
        let mut found = Found { clears: lines + rows.count_ones() as u8, ..Found::default() };
        for y in set_bits(rows) {
            found.blocks += self.game.board.loose(y).count_ones() as u16;
            found.germs += self.game.board.germs(y).count_ones() as u16;
        }
        (rows, found)
    }

    /// The NES game's fault: the whole well moves down a row.
    #[inline(never)]
    fn clear_top_row(&mut self, top_row: usize) {
        let board = &mut self.game.board;
        let before = board.block_count();
        board.remove_row(board.floor(), board.height());
        board.empty_row(top_row);
        let lost = before - board.block_count();
        self.lose_blocks(lost);
    }

    #[inline(never)]
    pub(super) fn remove_rows(&mut self) {
        let (rows, ceiling) = (self.game.chain.rows, self.stack_rows());
        let gravity = self.spec.clearing.gravity;
        // From the top down, so that each row is still where it was found.
        for y in set_bits(rows.reverse_bits()).map(|from_top| 63 - from_top) {
            match gravity {
                ClearGravity::Rows => self.game.board.remove_row(y, ceiling),
                _ => self.game.board.empty_row(y),
            }
        }
        if self.game.chain.is_by_colour {
            self.remove_marked();
        }
        if self.spec.clearing.counted_after_delay {
            self.count();
        }
        let chain = &mut self.game.chain;
        chain.link = chain.link.saturating_add(1);
        chain.spin = Spin::None;
        if self.times_falls() && (gravity != ClearGravity::Rows || self.game.chain.is_by_colour) {
            self.fall_on();
        } else if gravity == ClearGravity::Rows {
            self.emit(Event::Settled);
            self.end_chain();
        } else {
            self.wait(Wait::Settling, self.spec.timing.settle.into());
        }
    }

    #[inline(never)]
    pub(super) fn settle(&mut self) {
        if self.times_falls() {
            self.game.board.settle_one_row();
            self.game.chain.rows_fallen = self.game.chain.rows_fallen.saturating_add(1);
            return self.fall_on();
        }
        if self.game.board.settle_one_row() {
            return self.wait(Wait::Settling, self.spec.timing.settle.into());
        }
        self.game.board.join_if_sticky(self.spec);
        self.test_rows();
    }

    fn end_chain(&mut self) {
        self.game.chain.lines = self.game.chain.total.min(u8::MAX.into()) as u8;
        if !self.spec.garbage.attack.by_move.is_empty() {
            self.send_for_move();
        }
        self.game.chain.is_attacking = false;
        if self.game.chain.is_after_garbage {
            if self.judge_stage() {
                self.await_entry();
            }
            return;
        }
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
        let is_left_hidden = || self.game.board.pile_height() > self.rules.well().height.into();
        if self.rules.tops_out(TopOut::LeftHidden) && is_left_hidden() && self.top_out() {
            return;
        }
        let timing = &self.spec.timing;
        let after_clear = timing.entry_after_clear.as_ref().filter(|_| self.game.chain.total > 0);
        let frames = self.handled(self.game.handling.entry_delay, after_clear.unwrap_or(&timing.entry));
        let pause = std::mem::take(&mut self.game.course.pause);
        self.wait(Wait::Entry, frames.saturating_add(pause.into()));
    }
}
