//! What a lock does: the stack that it leaves, its clears and their chain, and the garbage that rises after it.

use stackwell_engine::Spin;
use stackwell_engine::spec::{ClearGravity, SpinTest};

use crate::falling::Joins;
use crate::field::{Field, below};
use crate::model::{DIFFICULT_LINES, Lock, Model, State};
use crate::reach::Landing;

impl Model {
    #[inline(always)]
    pub fn lock(&self, state: &mut State, Landing { spot, spin }: Landing) -> Lock {
        let (kind, spec) = (self.kind(spot.kind), self.rules.spec());
        let (shape, kept) = (kind.shape(spot), below(self.rows));
        let cells = shape.columns.iter().map(|cells| cells << spot.y & kept);
        for (column, cells) in state.field.columns_mut()[spot.x.into()..].iter_mut().zip(cells.clone()) {
            *column |= cells;
        }
        if let Some(joins) = &mut state.joins {
            joins.add_piece(spot.x.into(), cells.clone());
        }
        if spec.clearing.splits {
            self.fall(state, 0);
        }
        let bottom = u32::from(spot.y) + u32::from(state.lift);
        let mut lock = Lock {
            half_rows: 2 * spot.y + shape.height - 1,
            unspun: kind.spin != SpinTest::Never,
            fatal: bottom >= self.fatal_bottom || bottom + u32::from(shape.height) > self.fatal_top,
            ..Lock::default()
        };
        let full = state.field.full_rows() & self.clearable;
        if full == 0 {
            (state.run, state.run_lines) = (0, 0);
            lock.fatal |= self.must_clear;
        } else {
            lock.eroded = cells.map(|cells| (cells & full).count_ones() as u8).sum();
            lock.unspun &= spin != Spin::Full;
            self.clear(state, &mut lock, full, spin);
        }
        if state.pending > 0 && !(full != 0 && spec.garbage.held_by_clears) {
            let rising = state.pending.min(spec.garbage.cap.map_or(u16::MAX, u16::from));
            state.pending -= rising;
            state.lift = state.lift.saturating_add(rising);
        }
        lock
    }

    /// Clears these rows, and those that fill as blocks fall. Each link of the chain scores as a clear of its own.
    #[inline(always)]
    fn clear(&self, state: &mut State, lock: &mut Lock, mut full: u64, mut spin: Spin) {
        let spec = self.rules.spec();
        while full != 0 {
            let lines = full.count_ones() as u8;
            full = if spec.clearing.gravity == ClearGravity::Rows {
                match self.fixed {
                    Some(_) => state.field.remove_rows_among(&self.empty, full),
                    None => state.field.remove_rows(full),
                }
                0
            } else {
                self.fall(state, full);
                state.field.full_rows() & self.clearable
            };
            let difficult = lines >= DIFFICULT_LINES || spin != Spin::None;
            let is_empty = state.field.columns() == self.empty.columns();
            let worth = |run| {
                self.worth(lines, spin, run, difficult && state.back_to_back, state.lift == 0 && is_empty)
            };
            let attack = worth(state.run).attack;
            lock.worth.points +=
                worth(if self.combo_counts_lines { state.run_lines } else { state.run }).points;
            lock.worth.attack += attack;
            lock.lines = lock.lines.saturating_add(lines);
            lock.links += 1;
            state.cleared = state.cleared.saturating_add(lines);
            lock.difficult |= difficult;
            state.run = state.run.saturating_add(1);
            state.run_lines = state.run_lines.saturating_add(lines);
            state.back_to_back = difficult;
            if spec.garbage.cancels {
                state.pending = state.pending.saturating_sub(attack);
            }
            spin = Spin::None;
        }
    }

    /// Empties these rows, and lets what is loose fall.
    #[inline(never)]
    fn fall(&self, state: &mut State, rows: u64) {
        let mut found;
        let joins = match &mut state.joins {
            Some(joins) => joins,
            None => {
                let sticks = self.rules.spec().clearing.gravity == ClearGravity::Sticky;
                found = if sticks { Joins::touching(&state.field, &self.empty) } else { Joins::NONE };
                &mut found
            }
        };
        joins.empty_rows(&mut state.field, &self.empty, rows);
        joins.settle(&mut state.field, &self.empty);
    }

    /// A stack whose history is unknown, which under cascade gravity counts as one piece.
    pub fn state_of(&self, field: Field) -> State {
        let cascades = self.rules.spec().clearing.gravity == ClearGravity::Cascade;
        State { joins: cascades.then(|| Joins::touching(&field, &self.empty)), ..State::new(field) }
    }

    /// Puts the garbage that has risen into the field, as one attack with this hole. Among fixed cells it stays a
    /// lift, as raising the field would move them.
    pub fn raise(&self, state: &mut State, hole: usize) {
        if self.fixed.is_some() {
            return;
        }
        for _ in 0..std::mem::take(&mut state.lift) {
            state.field.raise(hole);
            if let Some(joins) = &mut state.joins {
                joins.raise(state.field.columns().iter().map(|column| column & 1));
            }
        }
    }
}
