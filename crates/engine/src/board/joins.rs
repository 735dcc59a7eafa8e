//! The joins between blocks that fall together.

use super::Board;
use crate::spec::{ClearGravity, RuleSpec};

/// The joins of a stack: for each row from the floor, the blocks that are joined to the one on their right, and
/// those joined to the one above, with bit `x` for column `x`.
pub type Links = Vec<[u32; 2]>;

/// The neighbours that a block falls with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Joins {
    /// To the block on its left.
    pub left: bool,
    /// To the block on its right.
    pub right: bool,
    /// To the block above.
    pub up: bool,
    /// To the block below.
    pub down: bool,
}

impl Board {
    /// The neighbours that the block here is joined to.
    pub fn joins(&self, x: usize, y: usize) -> Joins {
        Joins {
            left: self.joined_right[y] << 1 >> x & 1 == 1,
            right: self.joined_right[y] >> x & 1 == 1,
            up: self.joined_up[y] >> x & 1 == 1,
            down: y > 0 && self.joined_up[y - 1] >> x & 1 == 1,
        }
    }

    /// The joins of the stack.
    pub fn links(&self) -> Links {
        (0..self.stack_height()).map(|y| [self.joined_right[y], self.joined_up[y]]).collect()
    }

    /// Keeps only these of the joins between blocks that touch.
    pub(crate) fn link(&mut self, links: &[[u32; 2]]) {
        self.join_touching();
        for y in 0..self.height() {
            let ([right, up], germs) = (links.get(y).copied().unwrap_or_default(), self.germs(y));
            self.joined_right[y] &= right & !(germs | germs >> 1);
            self.joined_up[y] &= up & !(germs | self.germs(y + 1));
        }
    }

    /// Joins every pair of blocks that touch.
    pub(crate) fn join_touching(&mut self) {
        for y in 0..self.height() {
            let (row, above) = (self.loose(y), self.filled[y + 1] & !self.fixed.get(y + 1).unwrap_or(&0));
            self.joined_right[y] = row & row >> 1;
            self.joined_up[y] = row & above;
        }
    }

    /// Joins every block, or none, where the gravity has them so.
    #[inline]
    pub(crate) fn join_if_sticky(&mut self, spec: &RuleSpec) {
        match spec.clearing.gravity {
            ClearGravity::Sticky => self.join_touching(),
            ClearGravity::Blocks => self.cut_joins(),
            ClearGravity::Rows if spec.clearing.splits => self.cut_joins(),
            ClearGravity::Rows | ClearGravity::Cascade => {}
        }
    }

    pub(crate) fn cut_joins(&mut self) {
        self.joined_right.fill(0);
        self.joined_up.fill(0);
    }
}
