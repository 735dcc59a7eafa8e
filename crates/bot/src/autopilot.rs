//! Presses the buttons for moves that someone else chooses.

use std::collections::VecDeque;

use stackwell_engine::{Buttons, Placement, Spin, View};

use crate::arena::Arena;
use crate::hands::Hands;
use crate::pilot::PlannedFrame;
use crate::planner::Planner;
use crate::reach::Landing;
use crate::search::Choice;
use crate::{Bot, Skill};

/// Steers each piece to where it is told, at a [`Skill`]'s tapping rate and pace.
pub struct Autopilot {
    bot: Bot,
    linger: u32,
    hands: Hands,
    plan: VecDeque<PlannedFrame>,
}

impl Bot {
    /// An autopilot, to make moves that are chosen elsewhere, as by another program.
    pub fn autopilot(&self, skill: Skill) -> Autopilot {
        let rules = &self.model.rules;
        let hands = Hands::new(skill.tap_frames(rules));
        Autopilot { bot: self.clone(), linger: skill.linger_frames(rules), hands, plan: VecDeque::new() }
    }
}

impl Autopilot {
    /// Plans a route to the cells of `at`, with this spin if that can be done, holding first if `at` is another
    /// piece than the one in play. Returns false if the piece cannot get there, or not in time.
    pub fn steer_to(&mut self, view: &View, at: Placement, spin: Spin) -> bool {
        let Some(Bot { model, .. }) = &self.bot.within(&Arena::of(view)).filter(|bot| bot.model.has(at))
        else {
            return false;
        };
        let (Some(active), Some(planner)) = (view.active(), Planner::foresee(model, view, self.hands)) else {
            return false;
        };
        let (hold, spot) = (active.kind != at.kind, model.cells_of(at));
        let spins = [spin, Spin::None, Spin::Full, Spin::Mini].into_iter();
        let choices = spins.map(|spin| Choice { hold, landing: Landing { spot, spin } });
        let proven = planner.prove(choices, planner.entry.saturating_add(self.linger));
        self.plan = proven.map(|(_, plan)| plan.into()).unwrap_or_default();
        !self.plan.is_empty()
    }

    /// Forgets its route and its last presses, for a new game.
    pub fn reset(&mut self) {
        self.hands = Hands::new(self.hands.tap);
        self.plan = VecDeque::new();
    }

    /// The buttons for the game's next frame, or `None` if it is not under way.
    pub fn play(&mut self, view: &View) -> Option<Buttons> {
        let on_course =
            |planned: &PlannedFrame| (planned.frame, planned.active) == (view.frame(), view.active());
        let Some(planned) = self.plan.pop_front().filter(on_course) else {
            self.plan.clear();
            return None;
        };
        self.hands.hold_down(view, planned.buttons);
        Some(planned.buttons)
    }
}
