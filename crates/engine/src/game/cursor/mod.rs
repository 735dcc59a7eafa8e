//! The frame of a game with a cursor: blocks move, matches are found, the player acts, and rows come.

mod blocks;
mod hand;
mod matches;
mod rows;

pub(crate) use blocks::CellState;

use super::{Game, State, Step};
use crate::cursor::Pile;
use crate::digest::Digest;
use crate::limits::{MAX_CURSOR_HEIGHT, MAX_CURSOR_WIDTH};
use crate::spec::{Cursor, CursorAction, Curve, Hue, Reading};
use crate::{Board, Event};

/// A block in one of so many last rows is a danger.
const DANGER_ROWS: usize = 2;

/// All that a game with a cursor keeps beside its board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CursorState {
    pub cells: [[CellState; MAX_CURSOR_WIDTH]; MAX_CURSOR_HEIGHT],
    /// The blocks that carry a chain on, with bit `x` of each row.
    chained: [u16; MAX_CURSOR_HEIGHT],
    pub links: u8,
    /// Blocks popped in the present chain or clear.
    popped: u8,
    pub carried: Option<(Hue, u8)>,
    pub delays: Delays,
    pub rows: rows::Rows,
    hand: hand::Hand,
    /// What has happened since all was last at rest.
    has_moved: bool,
    has_cleared: bool,
}

/// The curves' figures at the present level.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Delays {
    pub flash: u8,
    pub pop: u8,
    pub hover: u8,
}

impl CursorState {
    pub fn new(seed: u32) -> Self {
        Self {
            cells: Default::default(),
            chained: [0; _],
            links: 0,
            popped: 0,
            carried: None,
            delays: Delays::default(),
            rows: rows::Rows::new(seed),
            hand: hand::Hand::default(),
            has_moved: false,
            has_cleared: false,
        }
    }

    /// The cursor's cell, held within a well that may have changed its size.
    pub fn place(&self, board: &Board, action: CursorAction) -> (usize, usize) {
        let span = if action == CursorAction::Swap { 2 } else { 1 };
        (usize::from(self.hand.x).min(board.width() - span), usize::from(self.hand.y).min(board.height() - 1))
    }

    pub fn is_chained(&self, x: usize, y: usize) -> bool {
        self.chained[y] >> x & 1 == 1
    }

    fn set_chained(&mut self, x: usize, y: usize, is_chained: bool) {
        self.chained[y] = self.chained[y] & !(1 << x) | u16::from(is_chained) << x;
    }

    pub fn carried_blocks(&self) -> u32 {
        self.carried.map_or(0, |(_, count)| count.into())
    }

    /// Forgets the blocks of a well that has been emptied, and returns how many were being carried.
    pub fn empty(&mut self) -> u32 {
        let carried = self.carried_blocks();
        (self.cells, self.chained, self.links, self.carried) = (Default::default(), [0; _], 0, None);
        carried
    }

    /// Adds what `View::digest` lists for a game with a cursor.
    pub fn digest(&self, board: &Board, action: CursorAction, digest: &mut Digest) {
        let ((x, y), (hue, count)) = (self.place(board, action), self.carried.unwrap_or((Hue::Red, 0)));
        digest.numbers([x as u64, y as u64, hue as u64, count.into(), self.links.into()]);
        digest.numbers([self.rows.elapsed.into(), self.rows.stop.into()]);
        digest.numbers(self.rows.next[..board.width()].iter().map(|&hue| hue as u64));
        for (row, &chained) in self.cells.iter().zip(&self.chained).take(board.height()) {
            digest.numbers(row[..board.width()].iter().map(|cell| cell.number()).chain([chained.into()]));
        }
    }
}

impl Game {
    pub(crate) fn pile(&self) -> Pile {
        Pile::of(&self.board, |x, y| self.cursor.cells[y][x] == CellState::Resting)
    }

    pub(crate) fn is_in_danger(&self) -> bool {
        self.board.pile_height() + DANGER_ROWS > self.board.height()
    }

    fn has_cell(&self, wanted: impl Fn(CellState) -> bool) -> bool {
        self.cursor.cells[..self.board.height()].as_flattened().iter().any(|&cell| wanted(cell))
    }
}

impl Step<'_> {
    /// Sets up what must be in place before the first stage begins.
    pub(super) fn open_cursor(&mut self, cursor: &Cursor) {
        self.deal_next_row(cursor);
        if self.setup.stack().is_empty() {
            self.lay_rows(cursor);
        }
        self.game.chain.is_by_colour = true;
        self.game.cursor.hand = hand::Hand::new(&self.game.board, cursor.action);
        self.game.state = State::Cursor { is_busy: false };
    }

    /// Reads the curves, which any clear or trigger may have moved on.
    pub(super) fn retime_cursor(&mut self, cursor: &Cursor) {
        let frames = |curve: &Curve| self.figure(curve).min(u8::MAX.into()) as u8;
        self.game.cursor.delays =
            Delays { flash: frames(&cursor.flash), pop: frames(&cursor.pop), hover: frames(&cursor.hover) };
        let frames = self.figure(&cursor.rows.frames);
        self.game.cursor.rows.set_pace(frames);
    }

    #[cold]
    #[inline(never)]
    pub(super) fn play_cursor(&mut self) {
        let Some(cursor) = &self.spec.cursor else { return };
        self.retime_cursor(cursor);
        let mut arrived = self.run_cell_timers();
        self.lower_blocks(&mut arrived);
        self.clear_matches(cursor, &arrived);
        self.end_spent_chain();
        self.game.chain.is_attacking &= self.game.cursor.links > 0;
        if !self.game.has_cell(CellState::is_busy) && !self.judge_rest() {
            return;
        }
        // A stage that has just begun may have other keys.
        let Some(cursor) = &self.spec.cursor else { return };
        self.move_cursor(cursor);
        self.act(cursor);
        let mut is_busy = self.game.has_cell(CellState::is_busy);
        is_busy |= self.take_garbage(is_busy);
        if self.game.ending().is_none() {
            is_busy |= self.bring_rows(cursor, is_busy);
        }
        if self.game.ending().is_none() {
            self.game.state = State::Cursor { is_busy };
        }
    }

    /// Does what follows a piece in other games, once the moves and their clears are over. Returns whether the
    /// game goes on.
    fn judge_rest(&mut self) -> bool {
        let state = &mut self.game.cursor;
        let (has_moved, has_cleared) =
            (std::mem::take(&mut state.has_moved), std::mem::take(&mut state.has_cleared));
        if has_cleared {
            self.emit(Event::Settled);
        } else if has_moved {
            self.game.tally.add(Reading::Misses, 1);
            self.count_miss();
        }
        if has_moved || has_cleared {
            if self.game.is_judged {
                self.follow_piece();
            }
            if !self.judge_stage() {
                return false;
            }
        }
        if self.game.is_judged {
            self.pay_triggers();
        }
        true
    }

    /// Starts the readings of "the last piece" afresh, unless earlier moves are still having their effect.
    fn begin_activity(&mut self) {
        if !self.game.cursor.has_moved && !self.game.cursor.has_cleared {
            for reading in [Reading::Cleared, Reading::Chain, Reading::Perfect] {
                self.game.tally.set(reading, 0);
            }
        }
    }
}
