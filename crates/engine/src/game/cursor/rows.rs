//! What comes into the well: the rows at the start, new rows, and garbage.

use super::CellState;
use crate::board::{PackedBlock, set_bits};
use crate::game::Step;
use crate::limits::MAX_CURSOR_WIDTH;
use crate::random::Generator;
use crate::spec::{Cursor, CursorAction, Hue};
use crate::{Block, Buttons, Event};

/// Rows that the start leaves free.
const FREE_ROWS: usize = 2;
/// Parts the rows' stream of chance from that of the garbage.
const ROWS_STREAM: u32 = 0x5a5a_5a5a;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rows {
    /// It deals nothing else, so that two players with one seed get the same rows.
    chance: Generator,
    pub next: [Hue; MAX_CURSOR_WIDTH],
    /// In each column, how many of the latest rows, the next included, have one colour.
    streaks: [u8; MAX_CURSOR_WIDTH],
    pub count: u32,
    /// Frames that a row takes, and those of them that have passed.
    pub frames: u32,
    pub elapsed: u32,
    pub stop: u16,
    is_hurried: bool,
}

impl Rows {
    pub fn new(seed: u32) -> Self {
        Self {
            chance: Generator::for_holes(seed ^ ROWS_STREAM),
            next: [Hue::Red; _],
            streaks: [0; _],
            count: 0,
            frames: 0,
            elapsed: 0,
            stop: 0,
            is_hurried: false,
        }
    }

    /// Keeps the next row, and nothing that tells of those after it.
    pub fn forget(&mut self) {
        self.chance = Generator::for_holes(0);
    }

    /// Changes the speed, and leaves the stack where it is within its row.
    pub fn set_pace(&mut self, frames: u32) {
        if frames != self.frames {
            self.elapsed =
                (u64::from(self.elapsed) * u64::from(frames) / u64::from(self.frames.max(1))) as u32;
            self.frames = frames;
        }
    }

    pub fn stop_for(&mut self, frames: u16) {
        self.stop = self.stop.max(frames);
        self.is_hurried &= frames == 0;
    }

    /// Deals the next row, with no run in it or with the rows dealt before, if there are colours enough.
    fn deal(&mut self, cursor: &Cursor, hues: &[Hue]) {
        // A swap could match a row with blocks that have not moved, so there no column has two alike.
        let longest_down = if cursor.action == CursorAction::Swap { 1 } else { cursor.run - 1 };
        let mut across = 0;
        for x in 0..MAX_CURSOR_WIDTH {
            let (beside, above) = (self.next[x.saturating_sub(1)], self.next[x]);
            let makes_no_run = |hue: &Hue| {
                (*hue != above || self.streaks[x] < longest_down)
                    && (*hue != beside || across + 1 < cursor.run || cursor.action == CursorAction::Grab)
            };
            let clumps = self.chance.below(100) < cursor.rows.clumping.into();
            let neighbour = if self.chance.below(2) == 0 { beside } else { above };
            let allowed = hues.iter().copied().filter(makes_no_run);
            let nth = self.chance.below(allowed.clone().count().max(1) as u32) as usize;
            let hue = allowed.clone().find(|&hue| clumps && hue == neighbour).or(allowed.clone().nth(nth));
            let hue = hue.unwrap_or(hues[0]);
            across = if hue == beside { across + 1 } else { 1 };
            self.streaks[x] = if hue == above { self.streaks[x].saturating_add(1) } else { 1 };
            self.next[x] = hue;
        }
    }
}

impl Step<'_> {
    pub(super) fn deal_next_row(&mut self, cursor: &Cursor) {
        self.game.cursor.rows.deal(cursor, &self.spec.colours.hues);
    }

    pub(in crate::game) fn lay_rows(&mut self, cursor: &Cursor) {
        let (floor, height) = (self.game.board.floor(), self.game.board.height());
        let rows = usize::from(cursor.rows.start).min(height.saturating_sub(floor + FREE_ROWS));
        for _ in 0..rows {
            self.push_next_row(cursor);
        }
        for x in 0..self.game.board.width() {
            let fewer = self.game.cursor.rows.chance.below(u32::from(cursor.rows.ragged) + 1) as usize;
            (rows.saturating_sub(fewer)..rows).for_each(|y| self.game.board.set(x, floor + y, None));
        }
    }

    /// Pushes the next row in, and returns its blocks and those that it crushed.
    fn push_next_row(&mut self, cursor: &Cursor) -> (u8, u32) {
        let (board, rows) = (&mut self.game.board, &self.game.cursor.rows);
        let (floor, cells) = (board.floor(), board.inlet());
        let lost = board.push_row(cells, PackedBlock::default(), false);
        set_bits(cells.into()).for_each(|x| board.set(x, floor, Some(Block::Colour(rows.next[x]))));
        self.deal_next_row(cursor);
        (cells.count_ones() as u8, lost)
    }

    fn follow_new_row(&mut self) {
        let state = &mut self.game.cursor;
        state.rows.count = state.rows.count.wrapping_add(1);
        state.hand.y = state.hand.y.saturating_add(1);
    }

    fn is_full(&self) -> bool {
        self.game.board.pile_height() == self.game.board.height()
    }

    fn overflow(&mut self, cursor: &Cursor) {
        if !self.top_out() {
            self.game.cursor.rows.is_hurried = false;
            self.game.cursor.rows.stop = cursor.stop.garbage;
        }
    }

    /// Runs the clock of the next row, and returns whether that came.
    pub(super) fn bring_rows(&mut self, cursor: &Cursor, is_busy: bool) -> bool {
        let (reach, is_in_danger, is_full) =
            (self.game.board.pile_height(), self.game.is_in_danger(), self.is_full());
        let rows = &mut self.game.cursor.rows;
        rows.stop_for(std::mem::take(&mut self.game.course.pause));
        if is_busy || rows.frames == 0 {
            return false;
        }
        // Hurrying stops short of the last row, where it could only lose the game.
        let is_low = reach < cursor.rows.fewest.into();
        rows.is_hurried = (rows.is_hurried || is_low || self.game.held.has(Buttons::HOLD)) && !is_in_danger;
        if rows.is_hurried {
            rows.stop = 0;
        } else if rows.stop > 0 {
            rows.stop -= 1;
            return false;
        }
        let step = if rows.is_hurried { rows.frames.div_ceil(cursor.rows.hurried.into()) } else { 1 };
        let elapsed = rows.elapsed.saturating_add(step);
        // A stack that rises does so all the time, and one that hangs jumps a row at a time.
        if is_full && (cursor.action == CursorAction::Swap || elapsed >= rows.frames) {
            self.overflow(cursor);
            return false;
        }
        if elapsed < rows.frames {
            rows.elapsed = elapsed;
            return false;
        }
        (rows.elapsed, rows.is_hurried) = (0, false);
        let (blocks, lost) = self.push_next_row(cursor);
        self.follow_new_row();
        self.emit(Event::RowCame { blocks });
        self.lose_blocks(lost);
        true
    }

    /// Lets in a row of what triggers have fed or opponents sent, and returns whether any came.
    pub(super) fn take_garbage(&mut self, is_busy: bool) -> bool {
        let Some(cursor) = &self.spec.cursor else { return false };
        if !is_busy && let Some(lost) = self.feed_row() {
            self.follow_new_row();
            if lost > 0 {
                self.overflow(cursor);
            }
            return true;
        }
        let ready = self.game.incoming.ready(self.game.frame);
        let taken = match cursor.action {
            _ if ready == 0 => 0,
            // Garbage waits for a chain to end, but not for swaps, which a player could keep up for ever.
            CursorAction::Swap if self.game.cursor.links == 0 => self.drop_blocks(ready),
            CursorAction::Grab if !is_busy && !self.is_full() => {
                let (blocks, lost) = self.push_next_row(cursor);
                self.follow_new_row();
                self.emit(Event::GarbageRose { blocks });
                self.lose_blocks(lost);
                1
            }
            _ => 0,
        };
        if taken > 0 {
            self.game.incoming.take(taken);
            self.game.cursor.rows.stop_for(cursor.stop.garbage);
        }
        taken > 0
    }

    /// Puts up to `most` blocks side by side in the free cells of the last row, and returns how many.
    fn drop_blocks(&mut self, most: u32) -> u32 {
        let (width, top) = (self.game.board.width(), self.game.board.height() - 1);
        let is_free = |step: &Self, x| {
            step.game.board.block(x, top).is_none() && !step.game.cursor.cells[top][x].is_busy()
        };
        if !(0..width).any(|x| is_free(self, x)) {
            return 0;
        }
        let (from_left, mut blocks) = (self.game.incoming.holes.below(2) == 0, 0);
        for x in (0..width).map(|x| if from_left { x } else { width - 1 - x }) {
            if blocks < most && is_free(self, x) {
                self.game.board.set(x, top, Some(Block::Garbage(0)));
                self.game.cursor.cells[top][x] = CellState::Falling;
                blocks += 1;
            }
        }
        self.emit(Event::GarbageRose { blocks: blocks as u8 });
        blocks
    }
}
