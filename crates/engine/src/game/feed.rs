//! The rows that triggers feed in under the stack.

use super::Step;
use crate::Event;
use crate::board::set_bits;
use crate::limits::MAX_ROWS;
use crate::spec::{Feed, Holes};

/// What one trigger has fed, and is yet to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Feeding {
    pub waiting: u8,
    /// No row of the waiting ones has risen yet.
    is_fresh: bool,
    hole: Option<u8>,
    fed: u32,
}

impl Step<'_> {
    pub(super) fn order_feed(&mut self, trigger: usize, feed: &Feed, times: u32) {
        let Feeding { waiting, fed, .. } = self.game.triggers.each[trigger].feeding;
        let rows = match (feed.refill, feed.fewest) {
            (Some(full), _) => {
                let held = self.game.board.garbage_rows().count_ones() + u32::from(waiting);
                u32::from(full.min(self.rules.well().height / 2)).saturating_sub(held)
            }
            (_, Some(fewest)) if fewest < feed.rows => {
                let more = self.game.incoming.holes.below(u32::from(feed.rows - fewest) + 1);
                (u32::from(fewest) + more).saturating_mul(times)
            }
            _ => u32::from(feed.rows).saturating_mul(times),
        };
        let most = feed.total.unwrap_or(u32::MAX).saturating_sub(fed).min(MAX_ROWS as u32);
        let feeding = &mut self.game.triggers.each[trigger].feeding;
        feeding.is_fresh |= waiting == 0;
        feeding.waiting = rows.saturating_add(waiting.into()).min(most) as u8;
    }

    /// Raises one waiting row, if there is any, and returns how many blocks it pushed out.
    pub(super) fn feed_row(&mut self) -> Option<u32> {
        let index = self.game.triggers.each.iter().position(|armed| armed.feeding.waiting > 0)?;
        let (feed, mut feeding) =
            (self.triggers()[index].feed.as_ref()?, self.game.triggers.each[index].feeding);
        let (board, inlet) = (&self.game.board, self.game.board.inlet());
        let floor = board.floor();
        let holes = match &feed.holes {
            Holes::Random(messiness) => {
                let chance =
                    if feeding.is_fresh { messiness.between_attacks } else { messiness.between_rows };
                let hole = self.messy_hole(feeding.hole.map(u32::from), chance);
                feeding.hole = Some(hole as u8);
                1 << hole
            }
            Holes::Pattern { columns } => {
                let open = |&column: &i8| {
                    set_bits(inlet.into())
                        .nth(i32::from(column).rem_euclid(inlet.count_ones().max(1) as i32) as usize)
                };
                columns[feeding.fed as usize % columns.len()]
                    .iter()
                    .filter_map(open)
                    .fold(0, |all, x| all | 1 << x)
            }
            Holes::UnderGap {} => {
                let gaps = inlet & !board.rows().get(floor).unwrap_or(&0);
                1 << if gaps == 0 { inlet.max(1) } else { gaps }.ilog2()
            }
            Holes::Solid {} => 0,
        };
        let joined = !feeding.is_fresh;
        feeding.waiting -= 1;
        feeding.is_fresh = false;
        feeding.fed = feeding.fed.saturating_add(1);
        self.game.triggers.each[index].feeding = feeding;

        let is_solid = matches!(feed.holes, Holes::Solid {});
        let cells = if is_solid { 0 } else { inlet & !holes };
        let lost = self.push_garbage(cells, joined);
        if is_solid {
            self.game.board.fix(floor, inlet);
        }
        self.emit(Event::GarbageRose { blocks: cells.count_ones() as u8 });
        self.lose_blocks(lost);
        Some(lost)
    }
}
