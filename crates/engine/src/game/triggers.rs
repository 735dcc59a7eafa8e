//! Triggers: when they fire, and their actions.

use super::Step;
use super::feed::Feeding;
use super::redraw::Drawing;
use crate::Event;
use crate::board::set_bits;
use crate::limits::MAX_TRIGGERS;
use crate::rules::{Gauge, StageGoals};
use crate::spec::{End, Trigger};

/// The state of the stage's triggers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Triggers {
    pub each: [Armed; MAX_TRIGGERS],
    /// Those that have fired, and those whose change to the well or the rules is still owed, a bit each.
    fired: u16,
    owed: u16,
    /// A trigger has won the stage, or lost the game.
    pub won: bool,
    pub lost: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Armed {
    /// The reading at which its present interval began, and what chance added to that interval.
    since: u32,
    jitter: u8,
    pub feeding: Feeding,
    pub drawing: Drawing,
}

/// The last thing that a trigger said.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Said {
    pub stage: u8,
    pub trigger: u8,
    /// The pieces that had locked by then.
    pub pieces: u32,
}

impl<'a> Step<'a> {
    pub(super) fn stage_goals(&self) -> &'a StageGoals {
        &self.rules.goals().stages[usize::from(self.game.course.stage)]
    }

    pub(super) fn triggers(&self) -> &'a [Trigger] {
        &self.game.course.stage(self.rules).triggers
    }

    /// Starts the stage's triggers, and fires those that open it.
    pub(super) fn arm_triggers(&mut self) {
        self.game.triggers = Triggers::default();
        let mut opening = 0;
        for (index, (goals, trigger)) in self.stage_goals().triggers.iter().zip(self.triggers()).enumerate() {
            let since = goals.every.map_or(0, |gauge| self.game.read(self.rules, gauge, self.game.frame));
            self.game.triggers.each[index].since = since;
            self.game.triggers.each[index].jitter = self.jitter(trigger);
            opening |= u16::from(trigger.at_start) << index;
        }
        self.fire(opening, &[1; _]);
        self.pay_triggers();
        while self.feed_row().is_some() {}
    }

    fn jitter(&mut self, trigger: &Trigger) -> u8 {
        if trigger.jitter == 0 {
            0
        } else {
            self.game.incoming.holes.below(u32::from(trigger.jitter) + 1) as u8
        }
    }

    /// Judges the triggers that run on the clock, or else those that wait for a piece.
    pub(super) fn run_triggers(&mut self, by_clock: bool) {
        let (mut due, mut times) = (0, [1; MAX_TRIGGERS]);
        for (index, (goals, trigger)) in self.stage_goals().triggers.iter().zip(self.triggers()).enumerate() {
            let is_spent = trigger.once && self.game.triggers.fired >> index & 1 == 1;
            if is_spent || goals.every.is_some_and(Gauge::is_clock) != by_clock {
                continue;
            }
            if let Some((gauge, interval)) = goals.every.zip(trigger.every.values().next()) {
                let (now, interval) = (self.read(gauge), self.figure(interval));
                let armed = &mut self.game.triggers.each[index];
                // A counter that was reset starts its interval again.
                armed.since = armed.since.min(now);
                let length = interval.saturating_add(armed.jitter.into());
                times[index] = if interval == 0 { 0 } else { (now - armed.since) / length };
                armed.since = if interval == 0 { now } else { armed.since + times[index] * length };
                if times[index] > 0 {
                    self.game.triggers.each[index].jitter = self.jitter(trigger);
                }
            }
            due |= u16::from(times[index] > 0 && self.meets(&goals.when)) << index;
        }
        self.fire(due, &times);
    }

    /// Takes the actions that can be taken at any moment. `times` says how often each trigger was due.
    fn fire(&mut self, due: u16, times: &[u32; MAX_TRIGGERS]) {
        let mut has_spoken = false;
        for index in set_bits(due.into()) {
            let (trigger, goals) = (&self.triggers()[index], &self.stage_goals().triggers[index]);
            let times = if trigger.once { 1 } else { times[index] };
            let times = goals.per.map_or(1, |gauge| self.read(gauge)).saturating_mul(times);
            if let Some(feed) = &trigger.feed {
                self.order_feed(index, feed, times);
            }
            let score = &mut self.game.totals.score;
            *score = trigger.score.map_or(*score, u64::from);
            match u64::try_from(trigger.points) {
                Ok(0) => {}
                Ok(points) => self.add_points(points, times),
                Err(_) => {
                    *score = score.saturating_sub(u64::from(trigger.points.unsigned_abs()) * u64::from(times))
                }
            }
            if let Some(level) = trigger.level {
                self.go_to_level(level);
            }
            self.game.items.next = trigger.item.or(self.game.items.next);
            let triggers = &mut self.game.triggers;
            triggers.won |= trigger.end == Some(End::Win);
            triggers.lost |= trigger.end == Some(End::Lose);
            if !trigger.say.is_empty() && !std::mem::replace(&mut has_spoken, true) {
                let (stage, pieces) = (self.game.course.stage, self.game.totals.pieces);
                self.game.said = Some(Said { stage, trigger: index as u8, pieces });
                self.emit(Event::Said);
            }
        }
        self.game.triggers.fired |= due;
        self.game.triggers.owed |= due;
    }

    /// Takes the actions that must wait until no piece is in play and nothing is clearing.
    pub(super) fn pay_triggers(&mut self) {
        for index in set_bits(std::mem::take(&mut self.game.triggers.owed).into()) {
            let (trigger, goals) = (&self.triggers()[index], &self.stage_goals().triggers[index]);
            if !trigger.set.0.is_empty() {
                self.change_rules((self.game.course.stage, Some(index as u8)));
            }
            if let Some((layout, drawings)) = trigger.draw.as_ref().zip(goals.drawings.as_ref()) {
                self.draw(index, layout, drawings);
            }
            if let Some(effect) = trigger.effect {
                self.apply(effect);
            }
        }
    }

    /// Puts a stage's or a trigger's keys in force, or the rules as written if it has none.
    pub(super) fn change_rules(&mut self, owner: crate::rules::Owner) {
        let variant = self.setup.rules().variant_of(owner);
        if std::mem::replace(&mut self.game.variant, variant) == variant {
            return;
        }
        let old = std::mem::replace(&mut self.rules, self.setup.rules().variant(variant));
        self.spec = self.rules.spec();
        // The blocks may be of another size now.
        let at = self.game.piece.at;
        let facings = self.rules.pieces().get(at.kind.index()).map_or(&[][..], |piece| piece.facings());
        if let Some(facing) = facings.get(usize::from(at.facing)) {
            self.game.piece.outline = facing.outline;
        }
        self.game.incoming.forget_hole();
        if !old.has_well_of(self.rules) {
            self.empty_well();
        }
        if old.spec().randomizer != self.spec.randomizer {
            self.game.dealer.change_picker(self.rules);
        }
        if old.spec().sight.fade != self.spec.sight.fade {
            let fade = self.game.course.stage(self.rules).fade.or(self.spec.sight.fade);
            self.game.course.fade = fade;
            self.game.board.set_lives(fade);
        }
        self.game.board.join_if_sticky(self.spec);
        self.wind_clocks();
        self.emit(Event::RulesChanged);
    }

    /// Everything that follows a piece in rules with conditions, before its stage is judged.
    #[cold]
    pub(super) fn follow_piece(&mut self) {
        self.use_items();
        self.update_counters();
        self.run_triggers(false);
    }
}
