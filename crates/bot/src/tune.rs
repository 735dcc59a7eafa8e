//! Fits the weights to a rule set by drills: short games on the bot's model, at the speeds that a real game
//! meets.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use stackwell_engine::{Game, Setup};

use crate::evaluate::{Evaluator, is_grounded};
use crate::evolve::evolve;
use crate::features::Linear;
use crate::pace::Pace;
use crate::pending::Sliced;
use crate::search::{Effort, Search};
use crate::style::Style;
use crate::tactician::Prize;
use crate::train::MOVES_A_REPORT;
use crate::{Aim, Bot, Skill, Weights};

/// Pieces of the real game whose speeds are noted.
const SURVEYED: u32 = 700;
/// Pieces in one drill, and the most that it looks at.
const DRILLED: usize = 1500;
const SEEN: usize = 4;
/// Lines of play that a drill follows at once.
const DRILL_WIDTH: u64 = 4;

/// How long to tune for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning {
    /// Rounds of trial and selection for the linear weights.
    pub rounds: u32,
    /// Moves from which to teach a network. With 0 none is taught.
    pub network_moves: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { rounds: 20, network_moves: 0 }
    }
}

impl Bot {
    /// Whether it plays by [`Weights`]. In rules that clear by colour it does not, and tuning changes nothing.
    pub fn has_weights(&self) -> bool {
        !crate::colour::is_played(&self.model.rules) && !self.model.rules.has_cursor()
    }

    /// Whether a network can judge its game: one that it plays for combos, chains or attack by spins, or one
    /// that is played alone and has no hold.
    pub fn can_learn_network(&self) -> bool {
        let is_plain = self.aim == Aim::Solo && !self.model.rules.spec().controls.hold;
        self.has_weights() && (is_plain || Prize::of(self.style).is_some())
    }

    /// Weights fitted to games like this one, on all cores. The same arguments give the same weights.
    /// `report` is told the share of the work that is done, and returns false to stop with what has been learnt.
    /// Linear weights that do not come out better in fresh drills stay as they were. Networks are taught only if it
    /// [can learn one](Self::can_learn_network).
    ///
    /// # Panics
    /// If the setup has other rules than the bot.
    pub fn tune(
        &self,
        setup: &Setup,
        skill: Skill,
        tuning: Tuning,
        report: &(dyn Fn(f32) -> bool + Sync),
    ) -> Weights {
        let (model, mut weights) = (&self.model, Weights::clone(&self.weights));
        assert!(setup.rules().digest() == model.rules.digest(), "the setup has other rules than the bot");
        if !self.has_weights() {
            return weights;
        }
        let paces = self.survey(setup, skill);
        let (grounded, airborne): (Vec<_>, Vec<_>) = paces.iter().partition(|pace| is_grounded(model, pace));
        let mut drills = [(&mut weights.airborne, airborne), (&mut weights.grounded, grounded)];
        let is_common = |count: usize| count * 8 > paces.len();
        let drills: Vec<_> = drills.iter_mut().filter(|(_, paces)| is_common(paces.len())).collect();
        let reports = tuning.network_moves.div_ceil(MOVES_A_REPORT);
        let prize = Prize::of(self.style).filter(|_| reports > 0);
        let teaches = reports > 0 && self.can_learn_network() && prize.is_none();
        let steps =
            drills.len() as u64 * u64::from(tuning.rounds) + u64::from(teaches || prize.is_some()) * reports;
        let (done, is_stopped) = (AtomicU64::new(0), AtomicBool::new(!report(0.0)));
        let goes_on = || !is_stopped.load(Ordering::Relaxed);
        let step = || {
            let share = (done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / steps as f32;
            is_stopped.store(!report(share), Ordering::Relaxed);
            goes_on()
        };

        for (linear, paces) in drills.into_iter().filter(|_| tuning.rounds > 0 && goes_on()) {
            // Where survival comes easily, only garbage tells good weights from bad.
            let easy = self.style == Style::Survive && self.drill(linear, setup, paces, false).1 == 0;
            let fitness = |linear: &Linear, seed| self.drill(linear, &setup.with_seed(seed), paces, easy).0;
            **linear = evolve(**linear, tuning.rounds, setup.seed(), fitness, &step);
        }
        if let Some(prize) = prize.filter(|_| goes_on()) {
            weights.tactician = self.teach_tactician(prize, setup, &paces, reports, &step);
            // They would be asked first.
            weights.networks.clear();
        }
        if teaches && goes_on() {
            weights.networks = vec![self.teach_network(setup, skill, reports, &step)];
        }
        weights.networks.retain(|network| network.is_for(model.fingerprint, model.width));
        weights.tactician.take_if(|tactician| !tactician.suits(model));
        weights
    }

    /// The pace of each piece in a real game.
    fn survey(&self, setup: &Setup, skill: Skill) -> Vec<Pace> {
        let (mut paces, tap) = (Vec::new(), skill.tap_frames(&self.model.rules));
        self.play_out(setup, skill, SURVEYED, |game: &Game| {
            paces.push(Pace::of(&game.view(setup).foresee(), tap))
        });
        paces
    }

    /// Plays one drill, through any losses, and returns its fitness and the number of losses.
    fn drill(&self, linear: &Linear, setup: &Setup, paces: &[Pace], flooded: bool) -> (f32, u32) {
        let (model, spec) = (&self.model, self.model.rules.spec());
        let (mut deals, mut random) = (setup.deals(), fastrand::Rng::with_seed(setup.seed().into()));
        let mut queue: Vec<_> = deals.by_ref().take(SEEN.min(usize::from(spec.sight.previews) + 1)).collect();
        let for_a_layer = model.typical_landings() * (1 + u64::from(spec.controls.hold)) * DRILL_WIDTH;
        let effort = Effort { nodes: for_a_layer * (queue.len() as u64 - 1), followed: 0, guesses: false };
        let empty = model.state_of(model.empty);
        let (mut state, mut hold, mut fitness, mut losses) = (empty, None, 0.0, 0);
        for piece in 0..DRILLED {
            let pace = paces[piece * paces.len() / DRILLED];
            let evaluator = Evaluator::linear(model, *linear, Some(&pace));
            let mut search = Search::of_state(model, evaluator, pace, queue.clone(), (state, hold), effort);
            search.advance(u64::MAX);
            let choice = search.ranking().first().map(|&(choice, _)| choice);
            let mut used = 1;
            if choice.is_some_and(|choice| choice.hold) && hold.replace(queue[0]).is_none() {
                used = 2;
            }
            queue.extend(deals.by_ref().take(used));
            queue.drain(..used);
            let Some(lock) =
                choice.map(|choice| model.lock(&mut state, choice.landing)).filter(|lock| !lock.fatal)
            else {
                state = empty;
                losses += 1;
                continue;
            };
            model.raise(&mut state, random.usize(..model.width));
            let (rows, roll) = (random.u16(1..=5), random.f32());
            let (reward, garbage) = match self.aim {
                Aim::Versus => (lock.worth.attack.into(), if roll < 0.13 { rows } else { 0 }),
                Aim::Solo if self.style == Style::Survive => (0.0, u16::from(flooded && roll < 0.2)),
                Aim::Solo => (lock.worth.points, 0),
            };
            state.pending += garbage;
            // A high stack counts against the weights, since losses are too rare to learn from alone.
            fitness += reward - (state.field.height() as f32 / model.visible as f32).powi(4);
        }
        (fitness - 40.0 * losses as f32, losses)
    }
}
