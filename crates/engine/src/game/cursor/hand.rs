//! The player's part: moving the cursor, and swapping, pulling and throwing.

use super::CellState;
use crate::game::{Game, Step, TENTHS};
use crate::limits::MAX_CURSOR_HEIGHT;
use crate::rules::{Gauge, Test};
use crate::spec::{Cursor, CursorAction, Hue, Reading};
use crate::{Block, Board, Buttons, Event};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hand {
    pub x: u8,
    pub y: u8,
    /// Auto-shift across, and up or down.
    axes: [Axis; 2],
    /// A swap or a pull was pressed while its blocks were still on their way.
    is_owed: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    /// The direction that repeats.
    way: Buttons,
    /// Tenths of a frame until it does.
    wait: i32,
}

impl Hand {
    pub fn new(board: &Board, action: CursorAction) -> Self {
        let y = if action == CursorAction::Swap { board.pile_height().saturating_sub(1) / 2 } else { 0 };
        Self { x: (board.width() as u8 - 1) / 2, y: y as u8, ..Self::default() }
    }
}

impl Axis {
    /// The cells to move by on this frame, towards `more` or away from it. The newer direction wins.
    fn steps(
        &mut self,
        [less, more]: [Buttons; 2],
        held: Buttons,
        pressed: Buttons,
        (delay, repeat): (i32, i32),
    ) -> i32 {
        let steps = if pressed.has(less | more) {
            *self = Self { way: if pressed.has(more) { more } else { less }, wait: delay };
            1
        } else if held.has(self.way) {
            self.wait -= TENTHS;
            let due = if self.wait > 0 {
                0
            } else {
                (-self.wait).checked_div(repeat).map_or(MAX_CURSOR_HEIGHT as i32, |it| it + 1)
            };
            self.wait = (self.wait + due * repeat).max(0);
            due
        } else {
            *self = Self { way: held & (less | more), wait: delay };
            0
        };
        if self.way == more { steps } else { -steps }
    }
}

impl Game {
    pub(crate) fn can_swap(&self, x: usize, y: usize) -> bool {
        let is_free = |x: usize| {
            matches!(self.cursor.cells[y][x], CellState::Resting | CellState::Falling)
                && matches!(self.board.block(x, y), None | Some(Block::Colour(_)))
        };
        x < self.board.width() - 1
            && y < self.board.height()
            && is_free(x)
            && is_free(x + 1)
            && self.board.rows()[y] >> x & 0b11 != 0
    }

    /// The run that a pull would take from this column.
    pub(crate) fn pullable(&self, x: usize) -> Option<(Hue, u8)> {
        let run = (x < self.board.width()).then(|| self.pile().pull(x))??;
        self.cursor
            .carried
            .is_none_or(|(hue, count)| hue == run.0 && count.checked_add(run.1).is_some())
            .then_some(run)
    }
}

impl Step<'_> {
    pub(super) fn move_cursor(&mut self, cursor: &Cursor) {
        let (game, pressed) = (&mut *self.game, self.pressed);
        let (from, shift) = (
            game.cursor.place(&game.board, cursor.action),
            (game.tempo.shift_delay, game.tempo.shift_repeat),
        );
        let hand = &mut game.cursor.hand;
        let moved = |from: usize, steps: i32| (from as i32 + steps).clamp(0, u8::MAX.into()) as u8;
        hand.x =
            moved(from.0, hand.axes[0].steps([Buttons::LEFT, Buttons::RIGHT], game.held, pressed, shift));
        if cursor.action == CursorAction::Swap {
            hand.y =
                moved(from.1, hand.axes[1].steps([Buttons::DOWN, Buttons::UP], game.held, pressed, shift));
        }
        let to = game.cursor.place(&game.board, cursor.action);
        (game.cursor.hand.x, game.cursor.hand.y) = (to.0 as u8, to.1 as u8);
        if to != from {
            game.cursor.hand.is_owed = false;
            self.emit(Event::Shifted);
        }
    }

    pub(super) fn act(&mut self, cursor: &Cursor) {
        let is_owed = std::mem::take(&mut self.game.cursor.hand.is_owed);
        let (x, y) = self.game.cursor.place(&self.game.board, cursor.action);
        let (pulls, throws) = (Buttons::DOWN | Buttons::ANY_CCW, Buttons::UP | Buttons::ANY_CW);
        match cursor.action {
            _ if self.has_used_its_moves() => {}
            CursorAction::Swap if is_owed || self.pressed.has(Buttons::TURNS) => self.swap(cursor, x, y),
            CursorAction::Grab if self.pressed.has(throws) && self.game.cursor.carried.is_some() => {
                self.throw(cursor, x)
            }
            CursorAction::Grab if is_owed || self.pressed.has(pulls) => self.pull(x),
            _ => {}
        }
    }

    /// Whether the stage's limit on `pieces` has been reached. It is judged only at rest, and a quick player could
    /// otherwise pass it during the last move's clear.
    fn has_used_its_moves(&self) -> bool {
        let lose = &self.stage_goals().lose[..];
        matches!(lose, [Test::Within { gauge: Gauge::Reading(Reading::Pieces), min: 1.., .. }])
            && self.meets(lose)
    }

    fn count_cursor_move(&mut self, x: usize, y: usize) {
        self.begin_activity();
        self.game.cursor.has_moved = true;
        self.game.totals.pieces = self.game.totals.pieces.saturating_add(1);
        self.game.tally.add(Reading::Pieces, 1);
        self.game.tally.set(Reading::Column, x as u32);
        self.game.tally.set(Reading::Row, y as u32);
    }

    fn swap(&mut self, cursor: &Cursor, x: usize, y: usize) {
        if !self.game.can_swap(x, y) {
            let cells = &self.game.cursor.cells[y][x..=x + 1];
            self.game.cursor.hand.is_owed =
                cells.iter().any(|cell| matches!(cell, CellState::Swapping { .. }));
            return;
        }
        let (board, state) = (&mut self.game.board, &mut self.game.cursor);
        let [left, right] = [x, x + 1].map(|x| (board.block(x, y), state.is_chained(x, y)));
        for (to, (block, is_chained)) in [(x, right), (x + 1, left)] {
            board.set(to, y, block);
            state.set_chained(to, y, is_chained && block.is_some());
            state.cells[y][to] = CellState::Swapping { left: cursor.frames, from_left: to > x };
        }
        self.count_cursor_move(x, y);
        self.emit(Event::Swapped { x: x as u8, y: y as u8 });
    }

    fn pull(&mut self, x: usize) {
        let reach = self.game.pile().reach(x);
        let Some((hue, blocks)) = self.game.pullable(x) else {
            let last = self.game.cursor.cells[reach.saturating_sub(1)][x];
            self.game.cursor.hand.is_owed = matches!(last, CellState::Thrown { .. });
            return;
        };
        let first = reach - usize::from(blocks);
        for y in first..reach {
            self.game.board.set(x, y, None);
            self.game.cursor.set_chained(x, y, false);
        }
        self.game.cursor.carried = Some((hue, self.game.cursor.carried_blocks() as u8 + blocks));
        self.emit(Event::Pulled { x: x as u8, y: first as u8, blocks });
    }

    /// Throws as many of the carried blocks as the column has room for.
    fn throw(&mut self, cursor: &Cursor, x: usize) {
        let Some((hue, carried)) = self.game.cursor.carried else { return };
        let first = self.game.pile().reach(x);
        let blocks = carried.min((self.game.board.height() - first) as u8);
        if blocks == 0 {
            return;
        }
        let extends_chain = self.game.cursor.links > 0
            && self.game.has_cell(|cell| !matches!(cell, CellState::Resting | CellState::Thrown { .. }));
        for y in first..first + usize::from(blocks) {
            self.game.board.set(x, y, Some(Block::Colour(hue)));
            self.game.cursor.cells[y][x] = CellState::Thrown { left: cursor.frames };
            self.game.cursor.set_chained(x, y, extends_chain);
        }
        self.game.cursor.carried = (blocks < carried).then_some((hue, carried - blocks));
        self.count_cursor_move(x, first);
        self.emit(Event::Thrown { x: x as u8, y: first as u8, blocks });
    }
}
