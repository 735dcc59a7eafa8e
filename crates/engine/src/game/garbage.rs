//! Garbage: sent, waiting and rising.

use super::{Game, Step, Wait};
use crate::board::PackedBlock;
use crate::random::Generator;
use crate::spec::{ClearGravity, TopOut, entry};
use crate::{Block, Event, Outcome, Setup, Spin};

/// The most attacks that wait separately. Any more are added to the newest.
const MAX_ATTACKS: usize = 16;
/// Rows that may rise between two pieces. Any more go on waiting, which bounds the work of one step.
const MAX_RISE: u32 = 1024;

/// The garbage that waits to rise in one well.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GarbageQueue {
    /// The waiting attacks, oldest first.
    attacks: [Waiting; MAX_ATTACKS],
    count: usize,
    /// Rows that are to rise before the next piece.
    admitted: u32,
    /// The hole of the oldest attack's last row, once that attack has begun to rise.
    hole: Option<u32>,
    holes: Generator,
    /// Pieces counted towards the next row of `garbage.tide`, which rises with no attack.
    tide: u32,
    tide_is_due: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Waiting {
    rows: u32,
    may_rise_from: u32,
}

impl GarbageQueue {
    pub fn new(seed: u32) -> Self {
        let holes = Generator::for_holes(seed);
        Self {
            attacks: Default::default(),
            count: 0,
            admitted: 0,
            hole: None,
            holes,
            tide: 0,
            tide_is_due: false,
        }
    }

    pub fn forget_holes(&mut self) {
        self.holes = Generator::for_holes(0);
    }

    pub fn rows(&self) -> u32 {
        self.attacks[..self.count].iter().map(|attack| attack.rows).fold(0, u32::saturating_add)
    }

    /// Removes up to `most` rows, oldest first, and returns how many.
    fn take(&mut self, most: u32) -> u32 {
        let mut taken = 0;
        while taken < most && self.count > 0 {
            let rows = self.attacks[0].rows.min(most - taken);
            self.attacks[0].rows -= rows;
            taken += rows;
            if self.attacks[0].rows == 0 {
                self.attacks.copy_within(1.., 0);
                self.count -= 1;
                self.hole = None;
            }
        }
        taken
    }
}

impl Game {
    /// Adds an attack to the rows waiting to rise. A [`Match`](crate::Match) does this itself.
    pub fn receive(&mut self, setup: &Setup, rows: u32) {
        if rows == 0 {
            return;
        }
        let incoming = &mut self.incoming;
        if incoming.count < MAX_ATTACKS {
            let may_rise_from = self.frame.saturating_add(setup.rules().spec().garbage.delay.into());
            incoming.attacks[incoming.count] = Waiting { rows: 0, may_rise_from };
            incoming.count += 1;
        }
        let newest = &mut incoming.attacks[incoming.count - 1];
        newest.rows = newest.rows.saturating_add(rows);
    }
}

impl Step<'_> {
    pub(super) fn attack_of(&self, outcome: &Outcome) -> u32 {
        let attack = &self.spec.garbage.attack;
        if outcome.lines == 0 || attack.lines.is_empty() {
            return 0;
        }
        let table = match outcome.spin {
            Spin::Full if !attack.spin.is_empty() => &attack.spin,
            Spin::Mini if !attack.mini.is_empty() => &attack.mini,
            _ => &attack.lines,
        };
        let rows = [
            entry(table, u32::from(outcome.lines) - 1),
            entry(&attack.combo, outcome.combo),
            if outcome.back_to_back { attack.back_to_back } else { 0 },
            if outcome.perfect { attack.perfect } else { 0 },
        ];
        rows.into_iter().map(u32::from).sum()
    }

    pub(super) fn send(&mut self, rows: u32) {
        if rows > 0 {
            let cancelled = if self.spec.garbage.cancels { self.game.incoming.take(rows) } else { 0 };
            self.emit(Event::Attacked { rows: rows - cancelled, cancelled });
        }
    }

    /// Decides, once a piece's clears are over, which rows rise before the next.
    pub(super) fn admit_garbage(&mut self) {
        let (rule, cleared, frame) = (&self.spec.garbage, self.game.chain.total, self.game.frame);
        let quota = self.figure(&rule.tide.pieces);
        let incoming = &mut self.game.incoming;
        if quota > 0 {
            incoming.tide =
                (incoming.tide + 1).saturating_sub(if rule.tide.lines_repay { cleared } else { 0 });
            if incoming.tide >= quota {
                incoming.tide = 0;
                incoming.tide_is_due = true;
            }
        }
        if !(rule.held_by_clears && cleared > 0) {
            let ready =
                incoming.attacks[..incoming.count].iter().take_while(|attack| attack.may_rise_from <= frame);
            incoming.admitted = ready.map(|attack| attack.rows).fold(0, u32::saturating_add).min(MAX_RISE);
        }
    }

    /// Raises one row, or goes on to the entry delay if there is none left.
    pub(super) fn raise_garbage(&mut self) {
        let (rule, full) = (&self.spec.garbage, self.game.board.full_row());
        let (cells, joined) = if std::mem::take(&mut self.game.incoming.tide_is_due) {
            let bottom = self.game.board.rows()[0];
            (if rule.tide.copies_bottom { bottom } else { full ^ (1 << self.random_hole()) }, false)
        } else if self.game.incoming.admitted > 0 {
            let last = self.game.incoming.hole;
            let hole = last.filter(|_| rule.shared_hole).unwrap_or_else(|| self.random_hole());
            let incoming = &mut self.game.incoming;
            incoming.hole = Some(hole);
            incoming.admitted -= 1;
            incoming.take(1);
            (full ^ (1 << hole), last.is_some())
        } else {
            return self.await_entry();
        };
        let joined = joined || self.spec.clearing.gravity == ClearGravity::Sticky;
        let lost = self.game.board.push_row(
            cells,
            PackedBlock::new(Block::Garbage(0), self.game.course.fade),
            joined,
        );
        self.emit(Event::GarbageRose { blocks: cells.count_ones() as u8 });
        self.lose_blocks(lost);
        if lost > 0 && self.rules.tops_out(TopOut::PushedOut) && self.top_out() {
            return;
        }
        self.wait(Wait::Rising, rule.rise.into());
    }

    pub(super) fn random_hole(&mut self) -> u32 {
        let margin = u32::from(!self.spec.garbage.holes_at_walls);
        margin + self.game.incoming.holes.below(u32::from(self.spec.well.width) - 2 * margin)
    }
}
