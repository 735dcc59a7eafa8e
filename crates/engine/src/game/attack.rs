//! The rows that a clear sends.

use super::Step;
use crate::spec::{Ratio, Reading, entry};
use crate::{Event, Outcome, Spin};

/// The parts of a row in which fractions of an attack are added up. Thirds and short decimals are exact.
const PARTS: u64 = 3_000_000;

impl Step<'_> {
    /// `broken` is the run of back-to-backs that this clear has ended.
    pub(super) fn attack_of(&self, outcome: &Outcome, broken: u32) -> u32 {
        let attack = &self.spec.garbage.attack;
        if outcome.lines == 0 || attack.lines.is_empty() {
            return 0;
        }
        let table = match outcome.spin {
            Spin::Full if !attack.spin.is_empty() => &attack.spin,
            Spin::Mini if !attack.mini.is_empty() => &attack.mini,
            _ => &attack.lines,
        };
        let nth = self.game.totals.back_to_backs.saturating_sub(1) as usize;
        let bonus = attack.chaining.get(nth).or(attack.chaining.last()).copied();
        let bonus = bonus.unwrap_or(Ratio::whole(attack.back_to_back.into()));
        let own = PARTS * u64::from(entry(table, u32::from(outcome.lines) - 1))
            + if outcome.back_to_back { bonus.of(PARTS) } else { 0 };
        let multiplied =
            attack.combo_share.of(own).saturating_mul(outcome.combo.into()).saturating_add(own) / PARTS;
        let rows = [
            u32::try_from(multiplied)
                .unwrap_or(u32::MAX)
                .max(entry(&attack.combo_least, outcome.combo).into()),
            entry(&attack.combo, outcome.combo).into(),
            if outcome.perfect { attack.perfect.into() } else { 0 },
            if attack.surge.is_some_and(|least| broken >= least.into()) { broken } else { 0 },
        ];
        rows.into_iter().fold(0, u32::saturating_add)
    }

    /// Turns the points not yet spent into an attack, in rules that do so.
    pub(super) fn attack_by_points(&mut self, is_perfect: bool) -> u32 {
        let Some(rule) = &self.spec.garbage.attack.by_points else { return 0 };
        let past_margin = rule
            .margin_seconds
            .and_then(|margin| self.game.clock().checked_sub(self.rules.frames_in(margin)));
        let price = match past_margin.filter(|_| !rule.later.is_empty()) {
            Some(frames) => entry(&rule.later, frames / self.rules.frames_in(rule.step_seconds.into())),
            None => rule.points,
        };
        let totals = &mut self.game.totals;
        totals.spent = totals.spent.min(totals.score);
        let units = (totals.score - totals.spent) / u64::from(price);
        totals.spent += units * u64::from(price);
        let owed = std::mem::replace(&mut totals.owed_attack, if is_perfect { rule.perfect } else { 0 });
        u32::try_from(units).unwrap_or(u32::MAX).saturating_add(owed.into())
    }

    #[cold]
    pub(super) fn send_for_move(&mut self) {
        let index = self.game.chain.total.checked_sub(1);
        let rows = index.map_or(0, |index| entry(&self.spec.garbage.attack.by_move, index).into());
        self.game.tally.add(Reading::Attack, rows);
        self.send(rows);
    }

    pub(super) fn send(&mut self, rows: u32) {
        if rows > 0 {
            self.game.chain.is_attacking = true;
            self.game.incoming.last_sent = self.game.chain.hues;
            let cancelled = if self.spec.garbage.cancels { self.game.incoming.take(rows) } else { 0 };
            self.emit(Event::Attacked { rows: rows - cancelled, cancelled });
            if let Some(frames) = self.spec.garbage.returns {
                self.game.incoming.add(
                    rows - cancelled,
                    self.game.chain.hues,
                    self.game.frame.saturating_add(frames.into()),
                );
            }
        }
    }
}
