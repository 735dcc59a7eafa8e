//! Matches: what clears, which link of a chain it is, and what it earns.

use super::CellState;
use crate::cursor::Cells;
use crate::game::Step;
use crate::spec::{Cursor, Reading};
use crate::{Block, Event, Outcome};

impl Step<'_> {
    pub(super) fn clear_matches(&mut self, cursor: &Cursor, arrived: &Cells) {
        let pile = self.game.pile();
        let (cells, lines) = pile.matched(cursor, arrived);
        if cells.is_empty() {
            return;
        }
        self.begin_activity();
        let (state, blocks) = (&mut self.game.cursor, cells.count() as u8);
        let is_link = cells.each().any(|(x, y)| state.is_chained(x, y));
        let link = if is_link { state.links.max(1) } else { 0 };
        state.links = state.links.max(link.saturating_add(1));
        state.has_cleared = true;

        // Blocks pop from the last row to the first, and from the left.
        let rows = (0..pile.height()).rev().flat_map(|y| (0..pile.width()).map(move |x| (x, y)));
        for ((x, y), before) in rows.filter(|&(x, y)| cells.has(x, y)).zip(0u8..) {
            state.cells[y][x] =
                CellState::Flashing { left: state.delays.flash, before, after: blocks - 1 - before };
            state.set_chained(x, y, is_link);
        }
        let frames = u16::from(state.delays.flash) + u16::from(state.delays.pop) * u16::from(blocks);
        self.thaw(&pile.thawed_by(&cells), frames);

        let germs: usize = cells
            .each()
            .filter(|&(x, y)| matches!(self.game.board.block(x, y), Some(Block::Germ(_))))
            .count();
        let perfect = self.game.cursor.carried.is_none()
            && (0..pile.height()).all(|y| {
                let is_going = |x: usize| self.game.cursor.cells[y][x].is_clearing();
                crate::board::set_bits(self.game.board.loose(y).into()).all(is_going)
            });
        self.emit(Event::Clearing { rows: 0, lines, blocks: blocks.into() });
        self.earn_stop_time(cursor, blocks, link);
        let outcome = Outcome {
            lines,
            link,
            perfect,
            blocks: blocks.into(),
            germs: germs as u16,
            ..Outcome::default()
        };
        self.count_match(cursor, outcome);
    }

    /// Turns garbage into colours, which stay put for as long as the clear beside them lasts.
    fn thaw(&mut self, cells: &Cells, frames: u16) {
        let garbage_rows = self.game.board.garbage_rows();
        for (x, y) in cells.each() {
            let hues = &self.spec.colours.hues;
            let hue = hues[self.game.incoming.holes.below(hues.len() as u32) as usize];
            self.game.board.set(x, y, Some(Block::Colour(hue)));
            self.game.cursor.cells[y][x] = CellState::Thawing { left: frames };
        }
        let dug = garbage_rows & !self.game.board.garbage_rows();
        self.game.tally.add(Reading::GarbageCleared, dug.count_ones());
    }

    fn earn_stop_time(&mut self, cursor: &Cursor, blocks: u8, link: u8) {
        let (stop, is_combo) = (&cursor.stop, blocks > cursor.run);
        let earned = [
            (is_combo, stop.combo),
            (link > 0, stop.chain),
            ((is_combo || link > 0) && self.game.is_in_danger(), stop.danger),
        ];
        for (_, frames) in earned.into_iter().filter(|(is_earned, _)| *is_earned) {
            self.game.cursor.rows.stop_for(frames);
        }
    }

    fn count_match(&mut self, cursor: &Cursor, mut outcome: Outcome) {
        let (before, blocks) = (self.game.totals, u32::from(outcome.blocks));
        self.count_lines(outcome.lines);
        self.count_blocks(outcome.blocks);
        self.game.totals.longest_chain = before.longest_chain.max(outcome.link.saturating_add(1));
        let points = cursor.earned(&cursor.points, blocks, outcome.link);
        self.add_points(points.into(), self.factor(self.scoring_level(before.level)));
        outcome.points = self.game.totals.score.saturating_sub(before.score);
        outcome.attack = cursor.earned(&cursor.attack, blocks, outcome.link);

        // Matches that overlap in time need not be links of one chain.
        let longest = self.read(crate::rules::Gauge::Reading(Reading::Chain));
        self.tally_link(&outcome);
        self.game.tally.set(Reading::Chain, longest.max(u32::from(outcome.link) + 1));
        self.emit(Event::Counted(outcome));
        self.send(outcome.attack);
        self.note_level(before.level, true);
        self.regrade();
        self.retime();
    }
}
