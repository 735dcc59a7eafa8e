//! The garbage that the rules lay in the well before frame 0.

use super::Step;
use crate::Block;
use crate::board::PackedBlock;
use crate::limits::MAX_ROWS;
use crate::spec::{ClearGravity, StartGarbage};

/// The block style for each roll of a scattered cell; 0 leaves it empty.
const SCATTERED_TILES: [u8; 8] = [0, 1, 0, 2, 3, 3, 0, 0];

impl StartGarbage {
    /// The rows that are asked for, and the most that are laid in a well with so many visible rows.
    pub(crate) fn rows(&self, visible: u8) -> (usize, usize) {
        let visible = usize::from(visible);
        match *self {
            Self::None {} | Self::Germs(_) => (0, 0),
            Self::Holes { rows } => (rows.into(), visible / 2),
            Self::Scattered { rows } => (rows.into(), visible * 3 / 5),
            Self::Heaped { rows } => (rows.into(), visible.saturating_sub(2)),
        }
    }
}

impl Step<'_> {
    /// Joins the blocks that a well begins with: coloured ones by these links, and any others wherever they touch.
    pub(super) fn join_opening(&mut self, links: &[[u32; 2]]) {
        match self.spec.clearing.gravity {
            ClearGravity::Blocks => self.game.board.cut_joins(),
            ClearGravity::Cascade if self.rules.has_colours() => self.game.board.link(links),
            _ => self.game.board.join_touching(),
        }
    }

    pub(super) fn lay_garbage(&mut self) {
        let (rows, most) = self.spec.garbage.start.rows(self.rules.well().height);
        match self.spec.garbage.start {
            StartGarbage::None {} => {}
            StartGarbage::Germs(ref germs) => self.lay_germs(germs),
            StartGarbage::Holes { .. } => {
                let mut last = None;
                for _ in 0..rows.min(most) {
                    // A well with one open column has no other hole to offer.
                    let mut holes = std::iter::repeat_with(|| self.random_hole()).take(MAX_ROWS);
                    last = holes.find(|&hole| Some(hole) != last).or(last);
                    let cells = self.game.board.full_row() ^ 1 << last.unwrap_or(0);
                    self.game.board.push_row(cells, PackedBlock::new(Block::Garbage(0), None), true);
                }
            }
            StartGarbage::Scattered { .. } | StartGarbage::Heaped { .. } => self.scatter(rows, most),
        }
    }

    /// Rolls every row up to `most`, however few are kept, as that decides the pieces that follow.
    fn scatter(&mut self, rows: usize, most: usize) {
        let (board, generator) = (&mut self.game.board, &mut self.game.dealer.generator);
        let (width, floor, rows) = (board.width(), board.floor(), rows.min(most));
        let mut roll = || {
            generator.skip(1);
            generator.peek() as usize
        };
        for y in (0..most).rev() {
            roll();
            for x in (0..width).rev() {
                let tile = SCATTERED_TILES[roll() % SCATTERED_TILES.len()];
                board.set(x, floor + y, (tile > 0 && y < rows).then_some(Block::Garbage(tile)));
            }
            let hole = std::iter::repeat_with(|| roll() % width.next_power_of_two()).find(|&x| x < width);
            board.set(hole.unwrap_or(0), floor + y, None);
        }
        board.set(0, floor + rows.saturating_sub(1), None);
    }
}
