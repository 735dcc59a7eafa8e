//! Clears by colour, and the falls before and after them.

use super::{Step, Wait};
use crate::board::set_bits;
use crate::colour::{Found, Stack};
use crate::spec::{ClearBy, ClearGravity, entry};
use crate::{Block, Event, Placement};

impl Step<'_> {
    pub(super) fn clears_by_colour(&self) -> bool {
        self.spec.clearing.by != (ClearBy::Rows {}) || self.game.chain.wiped.is_some()
    }

    /// Writes a piece's own colours over the blocks that it has just left, or makes it vanish if it is wild.
    /// Returns the block that a wild piece has landed on.
    #[cold]
    pub(super) fn paint_piece(&mut self, at: Placement) -> Option<Block> {
        let (hues, life, board) = (self.game.piece.hues, self.game.course.fade, &mut self.game.board);
        let blocks = || self.rules.blocks(at, hues).map(|(x, y, block)| (x as usize, y as usize, block));
        if !hues.is_wild() {
            blocks().for_each(|(x, y, block)| board.recolour(x, y, block, life));
            return None;
        }
        let before = board.block_count();
        blocks().for_each(|(x, y, _)| board.set(x, y, None));
        let beneath =
            blocks().filter_map(|(x, y, _)| board.block(x, y.checked_sub(1)?)).find(|&it| it != Block::Fixed);
        let vanished = before - board.block_count();
        self.lose_blocks(vanished);
        if beneath.is_none() {
            self.add_points(self.spec.colours.wild_floor_points.into(), 1);
        }
        beneath
    }

    /// Marks the blocks that match, or those that a wild piece takes.
    pub(super) fn find_matches(&mut self) -> Found {
        match &self.game.board {
            board if Stack::<1>::fits(board) => self.mark_matches::<1>(),
            board if Stack::<4>::fits(board) => self.mark_matches::<4>(),
            _ => self.mark_matches::<16>(),
        }
    }

    fn mark_matches<const N: usize>(&mut self) -> Found {
        let stack = Stack::<N>::of(&self.game.board, self.rules);
        let link = match self.game.chain.wiped.take() {
            Some(block) => stack.wiped(block.hue(), self.rules),
            None => stack.matched(self.rules),
        };
        self.game.marked.fill(0);
        link.cells
            .cells()
            .for_each(|cell| self.game.marked[cell / stack.width()] |= 1 << (cell % stack.width()));
        link.found
    }

    pub(super) fn remove_marked(&mut self) {
        let (board, closes_up) = (&mut self.game.board, self.spec.clearing.gravity == ClearGravity::Rows);
        for y in (0..board.height()).rev() {
            let cells = std::mem::take(&mut self.game.marked[y]);
            set_bits(cells.into()).for_each(|x| board.set(x, y, None));
            if closes_up && cells != 0 {
                board.close_up(y, cells);
            }
        }
    }

    /// Whether falls are timed to the row, with no wait where nothing falls.
    pub(super) fn times_falls(&self) -> bool {
        let clearing = &self.spec.clearing;
        clearing.splits || clearing.gravity == ClearGravity::Blocks || self.game.chain.is_by_colour
    }

    /// Waits for the loose blocks' next row, or for what follows their landing.
    pub(super) fn fall_on(&mut self) {
        let (timing, chain) = (&self.spec.timing, &self.game.chain);
        let (fallen, is_split) = (chain.rows_fallen, chain.link == 0);
        let may_fall = is_split || self.spec.clearing.gravity != ClearGravity::Rows;
        if may_fall && self.game.board.can_settle() {
            let frames = if is_split && !timing.split.is_empty() {
                entry(&timing.split, fallen.into())
            } else {
                timing.settle
            };
            return self.wait(Wait::Settling, frames.into());
        }
        let bounce = if fallen > 0 { timing.bounce.into() } else { 0 };
        self.game.chain.rows_fallen = 0;
        self.game.board.join_if_sticky(self.spec);
        if fallen > 0 {
            self.emit(Event::Bounced);
        }
        self.wait(Wait::Locked, if is_split { self.figure(&self.spec.timing.after_lock) } else { bounce });
    }
}
