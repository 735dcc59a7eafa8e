//! What conditions read: the stage's totals, the last piece, the well, and the rules' own counters.

use super::{Game, Step};
use crate::limits::MAX_COUNTERS;
use crate::rules::{Gauge, Test};
use crate::spec::{Keeps, Reading};
use crate::{Outcome, Spin};

/// The readings that events add to. They are kept only in rules that have conditions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    /// By [`Reading`]. Those that can be worked out from the game stay at 0.
    counts: [u32; Reading::ALL.len()],
    /// The frame on which the stage began.
    began: u32,
    /// Lines cleared since the well was last empty.
    pub since_empty: u32,
    /// The rules' own counters. `None` is one that has taken no reading.
    pub own: [Option<u32>; MAX_COUNTERS],
}

impl Default for Tally {
    fn default() -> Self {
        Self { counts: [0; _], began: 0, since_empty: 0, own: [None; _] }
    }
}

impl Tally {
    pub fn begin_stage(&mut self, frame: u32) {
        self.counts.fill(0);
        self.began = frame;
    }

    #[inline]
    pub fn add(&mut self, reading: Reading, more: u32) {
        self.counts[reading as usize] = self.counts[reading as usize].saturating_add(more);
    }

    pub fn set(&mut self, reading: Reading, value: u32) {
        self.counts[reading as usize] = value;
    }
}

impl Game {
    /// What a counter reads once `stepped` frames are over.
    pub(crate) fn read(&self, rules: &crate::Rules, gauge: Gauge, stepped: u32) -> u32 {
        let reading = match gauge {
            Gauge::Own(index) => return self.tally.own[index].unwrap_or(0),
            Gauge::Reading(reading) => reading,
        };
        let seconds = |frames: u32| {
            // The inverse of `frames_in`, which rounds down.
            let (rate, per) = rules.clock_rate().terms();
            (((u64::from(frames) + 1) * per - 1) / rate) as u32
        };
        let (board, frames) = (&self.board, stepped.saturating_sub(self.tally.began));
        let height = || board.pile_height().saturating_sub(board.floor()) as u32;
        match reading {
            Reading::Score => self.totals.score.try_into().unwrap_or(u32::MAX),
            Reading::Level => self.totals.level,
            Reading::TotalLines => self.totals.lines,
            Reading::Clock => seconds(self.course.clock_stopped.unwrap_or(stepped)),
            Reading::Seconds => seconds(frames),
            Reading::Frames => frames,
            Reading::Combo => self.totals.run.clears,
            Reading::BackToBack => self.totals.back_to_backs,
            Reading::Height => height(),
            Reading::PerfectHeight => height().saturating_add(self.tally.since_empty),
            Reading::Germs => board.germ_count(),
            Reading::Blocks => board.block_count() + self.cursor.carried_blocks(),
            Reading::GarbageRows => board.garbage_rows().count_ones(),
            Reading::Holes => {
                let count = |(roof, holes): (u32, u32), y| {
                    (roof | board.loose(y), holes + (roof & !board.rows()[y]).count_ones())
                };
                (0..board.pile_height()).rev().fold((0, 0), count).1
            }
            Reading::UnreadyRows => {
                let beside_last = board.inlet() & board.inlet() >> 1;
                board.rows().iter().skip(board.floor()).take(4).filter(|&row| !row & beside_last != 0).count()
                    as u32
            }
            Reading::Zigzag => {
                let (rows, turn) = (&board.rows()[board.floor()..], board.width() - 1);
                let hole = |y: usize| 1 << (turn - turn.abs_diff(y % (2 * turn)));
                let is_step = |(y, pair): &(usize, &[u32])| {
                    pair[0] == board.full_row() ^ hole(*y) && pair[1] & hole(*y) != 0
                };
                rows.windows(2).enumerate().take_while(is_step).count() as u32
            }
            _ => self.tally.counts[reading as usize],
        }
    }
}

impl Step<'_> {
    /// What a counter reads at the end of this frame.
    pub(super) fn read(&self, gauge: Gauge) -> u32 {
        self.game.read(self.rules, gauge, self.game.frame.saturating_add(1))
    }

    /// Whether every test holds, as it does if there is none.
    pub(super) fn meets(&self, condition: &[Test]) -> bool {
        condition.iter().all(|test| match *test {
            Test::Within { gauge, min, max } => (min..=max.unwrap_or(u32::MAX)).contains(&self.read(gauge)),
            Test::Piece(kinds) => {
                let last = self.game.tally.counts[Reading::Piece as usize];
                last.checked_sub(1).is_some_and(|kind| kinds >> kind & 1 == 1)
            }
        })
    }

    /// Notes the piece that has just been written into the stack.
    #[cold]
    pub(super) fn tally_lock(&mut self, spin: Spin) {
        let (piece, board, tally) = (&self.game.piece, &self.game.board, &mut self.game.tally);
        let (feats, facing) = (piece.feats, self.rules.facing(piece.at));
        tally.add(Reading::Pieces, 1);
        for (reading, value) in [
            (Reading::Piece, piece.at.kind.index() as u32 + 1),
            (Reading::Column, (piece.at.x + facing.outline.left) as u32),
            (Reading::Row, (piece.at.y + facing.outline.bottom) as u32),
            (Reading::Spin, spin as u32),
            (Reading::Turns, feats.turns.into()),
            (Reading::Kicks, feats.kicks.into()),
            (Reading::Flips, feats.flips.into()),
            (Reading::InitialTurn, feats.entered_turned.into()),
            (Reading::Charged, feats.entered_charged.into()),
            (Reading::Reach, board.pile_height().saturating_sub(board.floor()) as u32),
            (Reading::Cleared, 0),
            (Reading::Chain, 0),
            (Reading::Perfect, 0),
        ] {
            tally.set(reading, value);
        }
    }

    /// Notes the full rows that have been found, while they are still in the stack.
    #[cold]
    pub(super) fn tally_rows(&mut self, rows: u64) {
        if rows == 0 {
            return;
        }
        let (board, tally) = (&self.game.board, &mut self.game.tally);
        tally.add(Reading::GarbageCleared, (rows & board.garbage_rows()).count_ones());
        tally.add(Reading::BottomClears, (rows.trailing_zeros() as usize == board.floor()).into());
        self.collect_items(rows);
    }

    #[cold]
    pub(super) fn tally_link(&mut self, outcome: &Outcome) {
        let (tally, lines) = (&mut self.game.tally, u32::from(outcome.lines));
        if outcome.link == 0 && !self.game.chain.is_after_garbage {
            tally.add(if lines > 0 { Reading::Clears } else { Reading::Misses }, 1);
        }
        for (reading, more) in [
            (Reading::Lines, lines),
            (Reading::BlocksCleared, outcome.blocks.into()),
            (Reading::GermsCleared, outcome.germs.into()),
            (Reading::Cleared, lines),
            (Reading::Chain, (lines > 0).into()),
            (
                Reading::Fours,
                (outcome.lines >= super::score::DIFFICULT_LINES && !self.game.chain.is_by_colour).into(),
            ),
            (Reading::Spins, (lines > 0 && outcome.spin == Spin::Full).into()),
            (Reading::PerfectClears, outcome.perfect.into()),
            (Reading::Perfect, outcome.perfect.into()),
            (Reading::Attack, outcome.attack),
        ] {
            tally.add(reading, more);
        }
        tally.since_empty = if outcome.perfect { 0 } else { tally.since_empty.saturating_add(lines) };
    }

    /// Brings the rules' own counters up to date, in order, so that each may read those before it.
    pub(super) fn update_counters(&mut self) {
        let counters = self.rules.goals().counters.iter().zip(&self.spec.progress.counters);
        for (index, (goals, counter)) in counters.enumerate() {
            if !goals.reset.is_empty() && self.meets(&goals.reset) {
                self.game.tally.own[index] = None;
            }
            if self.meets(&goals.when) {
                let new = goals.of.map_or(1, |gauge| self.read(gauge));
                let kept = &mut self.game.tally.own[index];
                *kept = Some(kept.map_or(new, |old| match counter.keeps {
                    Keeps::Sum => old.saturating_add(new),
                    Keeps::Last => new,
                    Keeps::Most => old.max(new),
                    Keeps::Least => old.min(new),
                }));
            }
        }
    }
}
