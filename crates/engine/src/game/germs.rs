//! Lays the germs of a level.

use super::Step;
use crate::Block;
use crate::spec::{Germs, Hue};

/// Visible rows that are kept free, for pieces to enter.
const FREE_ROWS: u32 = 3;
/// A crowded well may have no place left for a germ, and is then left with fewer.
const MAX_TRIES: u32 = 2000;
/// The colour, by a random 0 to 15, of each germ that takes no colour in turn.
const SPARE_COLOURS: [u8; 16] = [0, 1, 2, 2, 1, 0, 0, 1, 2, 2, 1, 0, 0, 1, 2, 1];

impl Step<'_> {
    pub(super) fn lay_germs(&mut self, germs: &Germs) {
        let (hues, level) = (&self.spec.colours.hues, self.game.totals.level);
        let height = u32::from(self.rules.well().height);
        let rows = self.figure_at(&germs.rows, level).min(height - FREE_ROWS);
        let mut left = self.figure_at(&germs.count, level).min(rows * self.game.board.width() as u32);
        let (board, generator) = (&mut self.game.board, &mut self.game.dealer.generator);
        let (width, colours) = (board.width(), hues.len());
        for _ in 0..MAX_TRIES * u32::from(colours > 0) {
            if left == 0 {
                return;
            }
            generator.skip(1);
            let (y, x) =
                (generator.peek() % height.next_power_of_two(), generator.peek_low() as usize % width);
            if y >= rows {
                continue;
            }
            let mut colour = left as usize % (colours + 1);
            if colour == colours {
                generator.skip(1);
                colour = usize::from(SPARE_COLOURS[generator.peek_low() as usize % 16]) % colours;
            }
            let is_near = |(x, y): (usize, usize), hue: Hue| {
                let near = [(x.wrapping_sub(2), y), (x + 2, y), (x, y.wrapping_sub(2)), (x, y + 2)];
                near.into_iter().any(|(x, y)| board.block(x, y) == Some(Block::Germ(hue)))
            };
            let mut scan = (0..=y as usize).rev().flat_map(|y| (0..width).map(move |x| (x, y))).skip(x);
            let placed = scan.find_map(|cell| {
                let mut in_order = (0..colours).map(|less| hues[(colour + colours - less) % colours]);
                Some((
                    cell,
                    in_order.find(|&hue| board.block(cell.0, cell.1).is_none() && !is_near(cell, hue))?,
                ))
            });
            if let Some(((x, y), hue)) = placed {
                board.set(x, y, Some(Block::Germ(hue)));
                left -= 1;
            }
        }
    }
}
