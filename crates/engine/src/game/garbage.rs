//! Garbage, waiting and rising.

use super::{Game, Step, Wait};
use crate::board::{PackedBlock, set_bits};
use crate::random::Generator;
use crate::spec::{Arrival, ClearGravity, TopOut};
use crate::{Block, Event, Hues, Setup};

/// The most attacks that wait separately. Any more are added to the newest.
const MAX_ATTACKS: usize = 16;
/// Rows that may rise between two pieces. Any more go on waiting, which bounds the work of one step.
const MAX_RISE: u32 = 1024;

/// The frame on which an attack may rise while its sender's chain goes on.
const HELD: u32 = u32::MAX;

/// What reaches a player on one tick of a match.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attack {
    pub hues: Hues,
    /// In the receiver's units.
    pub rows: u16,
    /// A sender is in the middle of a chain.
    pub goes_on: bool,
}

/// The garbage that waits to rise in one well.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GarbageQueue {
    /// The waiting attacks, oldest first.
    attacks: [Waiting; MAX_ATTACKS],
    count: usize,
    /// Rows that are to rise before the next piece.
    pub admitted: u32,
    /// The hole of the oldest attack's last row, once that attack has begun to rise.
    hole: Option<u32>,
    /// The hole of the last row to rise, of any attack.
    last_hole: Option<u32>,
    /// Chance for everything but the pieces.
    pub holes: Generator,
    /// Pieces counted towards the next row of `garbage.tide`, which rises with no attack.
    tide: u32,
    tide_is_due: bool,
    /// The colours of the player's own last attack.
    pub last_sent: Hues,
}

#[derive(Clone, Copy, Debug, Default)]
struct Waiting {
    rows: u32,
    may_rise_from: u32,
    hues: Hues,
}

impl GarbageQueue {
    pub fn new(seed: u32) -> Self {
        let holes = Generator::for_holes(seed);
        Self {
            attacks: Default::default(),
            count: 0,
            admitted: 0,
            hole: None,
            last_hole: None,
            holes,
            tide: 0,
            tide_is_due: false,
            last_sent: Hues::NONE,
        }
    }

    pub fn forget_holes(&mut self) {
        self.holes = Generator::for_holes(0);
    }

    /// For a well that may have changed its width.
    pub fn forget_hole(&mut self) {
        self.hole = None;
    }

    pub fn add(&mut self, rows: u32, hues: Hues, may_rise_from: u32) {
        if rows == 0 {
            return;
        }
        let joins_newest = may_rise_from == HELD
            && self.attacks[..self.count].last().is_some_and(|it| it.may_rise_from == HELD);
        if self.count < MAX_ATTACKS && !joins_newest {
            self.attacks[self.count] = Waiting { rows: 0, may_rise_from, hues };
            self.count += 1;
        }
        let newest = &mut self.attacks[self.count - 1];
        newest.rows = newest.rows.saturating_add(rows);
    }

    /// The units and the colours of the attack that has waited longest.
    pub fn oldest(&self) -> (u32, Hues) {
        self.attacks[..self.count].first().map_or((0, Hues::NONE), |attack| (attack.rows, attack.hues))
    }

    pub fn rows(&self) -> u32 {
        self.attacks[..self.count].iter().map(|attack| attack.rows).fold(0, u32::saturating_add)
    }

    /// The rows whose delay is over on this frame.
    pub fn ready(&self, frame: u32) -> u32 {
        let ready = self.attacks[..self.count].iter().take_while(|attack| attack.may_rise_from <= frame);
        ready.map(|attack| attack.rows).fold(0, u32::saturating_add)
    }

    /// Removes up to `most` rows, oldest first, and returns how many.
    pub fn take(&mut self, most: u32) -> u32 {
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
        let delay = setup.rules().variant(self.variant).spec().garbage.delay;
        self.incoming.add(rows, Hues::NONE, self.frame.saturating_add(delay.into()));
    }

    /// Takes what a match brings on each tick, which is mostly nothing.
    #[inline]
    pub(crate) fn take_attack(&mut self, setup: &Setup, attack: Attack) {
        if attack.rows == 0 && self.incoming.count == 0 {
            return;
        }
        let garbage = &setup.rules().variant(self.variant).spec().garbage;
        let is_held = attack.goes_on && garbage.arrives == Arrival::Falls {};
        let from = if is_held { HELD } else { self.frame.saturating_add(garbage.delay.into()) };
        let incoming = &mut self.incoming;
        incoming.add(attack.rows.into(), attack.hues, from);
        incoming.attacks[..incoming.count]
            .iter_mut()
            .filter(|it| it.may_rise_from == HELD)
            .for_each(|it| it.may_rise_from = from);
    }
}

impl Step<'_> {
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
            incoming.admitted = incoming.ready(frame).min(rule.cap.map_or(MAX_RISE, u32::from));
        }
    }

    /// Raises one row, or goes on to the entry delay if there is none left.
    pub(super) fn raise_garbage(&mut self) {
        let fed = if self.game.is_judged { self.feed_row() } else { None };
        let Some(lost) = fed.or_else(|| self.raise_waiting_row()) else {
            if self.game.incoming.admitted == 0 || !self.drop_garbage() {
                self.await_entry();
            }
            return;
        };
        if lost > 0 && self.rules.tops_out(TopOut::PushedOut) && self.top_out() {
            return;
        }
        self.wait(Wait::Rising, self.spec.garbage.rise.into());
    }

    /// Raises a row of the tide or of an attack, if one is due, and returns how many blocks it pushed out.
    fn raise_waiting_row(&mut self) -> Option<u32> {
        let (rule, full) = (&self.spec.garbage, self.game.board.full_row());
        let (cells, joined) = if std::mem::take(&mut self.game.incoming.tide_is_due) {
            let bottom = self.game.board.rows().get(self.game.board.floor()).copied().unwrap_or(0);
            (if rule.tide.copies_bottom { bottom } else { full ^ (1 << self.random_hole()) }, false)
        } else if self.game.incoming.admitted > 0 && rule.arrives == (Arrival::Rises {}) {
            let last = self.game.incoming.hole;
            let hole = match &rule.messiness {
                Some(it) if last.is_some() => self.messy_hole(last, it.between_rows),
                Some(it) => self.messy_hole(self.game.incoming.last_hole, it.between_attacks),
                None => last.filter(|_| rule.shared_hole).unwrap_or_else(|| self.random_hole()),
            };
            let incoming = &mut self.game.incoming;
            incoming.hole = Some(hole);
            incoming.last_hole = Some(hole);
            incoming.admitted -= 1;
            incoming.take(1);
            (full ^ (1 << hole), last.is_some())
        } else {
            return None;
        };
        let cells = cells & self.game.board.inlet();
        let lost = self.push_garbage(cells, joined);
        self.emit(Event::GarbageRose { blocks: cells.count_ones() as u8 });
        self.lose_blocks(lost);
        Some(lost)
    }

    /// Raises the stack by a row of garbage, and returns what that pushes out at the top.
    pub(super) fn push_garbage(&mut self, cells: u32, joined: bool) -> u32 {
        let (gravity, block) =
            (self.spec.clearing.gravity, PackedBlock::new(Block::Garbage(0), self.game.course.fade));
        let lost = self.game.board.push_row(cells, block, joined || gravity == ClearGravity::Sticky);
        if gravity == ClearGravity::Blocks {
            self.game.board.cut_joins();
        }
        lost
    }

    pub(super) fn random_hole(&mut self) -> u32 {
        let inlet = self.game.board.inlet();
        let margin = u32::from(!self.spec.garbage.holes_at_walls && inlet.count_ones() > 2);
        let nth = margin + self.game.incoming.holes.below((inlet.count_ones() - 2 * margin).max(1));
        set_bits(inlet.into()).nth(nth as usize).unwrap_or(0) as u32
    }

    /// The hole after `last`, which moves with this chance in percent.
    pub(super) fn messy_hole(&mut self, last: Option<u32>, percent: u8) -> u32 {
        match last.filter(|hole| self.game.board.inlet() >> hole & 1 == 1) {
            Some(hole) if self.game.incoming.holes.below(100) >= percent.into() => hole,
            _ => Some(self.random_hole())
                .filter(|&hole| Some(hole) != last)
                .unwrap_or_else(|| self.random_hole()),
        }
    }
}
