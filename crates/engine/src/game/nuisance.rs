//! Garbage that falls from above.

use super::{Step, Wait};
use crate::board::set_bits;
use crate::spec::Arrival;
use crate::{Block, Event};

/// The most coloured blocks that one attack drops.
const MOST_HALVES: u32 = 4;

impl Step<'_> {
    /// Drops the garbage that has been admitted, and returns whether there was any.
    #[cold]
    pub(super) fn drop_garbage(&mut self) -> bool {
        let admitted = std::mem::take(&mut self.game.incoming.admitted);
        let inlet = self.game.board.inlet();
        if admitted == 0 || inlet == 0 {
            return false;
        }
        self.game.marked.fill(0);
        let (before, top) = (self.game.board.block_count(), self.game.board.falling_rows());
        let mut columns = [0; 32];
        let width = set_bits(inlet.into()).zip(&mut columns).map(|(x, slot)| *slot = x).count() as u32;
        let mut lowest = top;
        let mut drop =
            |step: &mut Self, x: usize, block| lowest = lowest.min(step.drop_block(x, block).unwrap_or(top));
        if self.spec.garbage.arrives == (Arrival::Halves {}) {
            let (count, hues) = self.game.incoming.oldest();
            let count = self.game.incoming.take(count.min(admitted).min(MOST_HALVES));
            let beat = self.setup.start().frame_counter.wrapping_add(self.game.frame) % 4;
            let (first, gap) =
                if count == 4 { (beat % 2, 2) } else { (beat, if count == 2 { 4 } else { 2 }) };
            for nth in 0..count {
                let own = &self.spec.colours.hues;
                let sent = hues
                    .block(nth as usize)
                    .filter(|block| block.hue().is_some_and(|hue| own.contains(&hue)));
                let any = own.get(self.game.incoming.holes.below(own.len().max(1) as u32) as usize);
                let block = sent.or(any.copied().map(Block::Colour)).unwrap_or(Block::Garbage(0));
                drop(self, columns[((first + gap * nth) % width) as usize], block);
            }
        } else {
            let count = self.game.incoming.take(admitted);
            for nth in 0..count {
                // The last row's columns are drawn one by one, as a shuffle draws them.
                let place = nth % width;
                if nth >= count - count % width {
                    columns.swap(
                        place as usize,
                        (place + self.game.incoming.holes.below(width - place)) as usize,
                    );
                }
                drop(self, columns[place as usize], Block::Garbage(0));
            }
        }
        self.game.board.join_if_sticky(self.spec);
        self.emit(Event::GarbageFell { blocks: (self.game.board.block_count() - before) as u16 });
        self.wait(Wait::Dropping, (top - lowest) as u32 * u32::from(self.spec.timing.settle));
        true
    }

    /// Puts a block on top of a column, and returns its row. One that has no room is lost.
    fn drop_block(&mut self, x: usize, block: Block) -> Option<usize> {
        let board = &mut self.game.board;
        let y = (0..board.falling_rows()).rev().take_while(|&y| board.rows()[y] >> x & 1 == 0).last()?;
        board.set(x, y, Some(block));
        board.recolour(x, y, block, self.game.course.fade);
        self.game.marked[y] |= 1 << x;
        Some(y)
    }

    /// Coloured garbage may complete a match, which then clears as a chain of its own.
    pub(super) fn land_garbage(&mut self) {
        self.game.marked.fill(0);
        self.emit(Event::Bounced);
        self.game.chain = super::clear::Chain { is_after_garbage: true, ..super::clear::Chain::default() };
        self.test_rows();
    }
}
