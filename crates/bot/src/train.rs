//! Teaches a network by temporal differences, as it plays its course against itself.

use std::sync::Arc;

use stackwell_engine::{Game, Kind, Setup};

use crate::course::{Course, Situation};
use crate::cpu::at_full_speed;
use crate::judge::{Judge, Moves, SIFTED, Turn};
use crate::model::Model;
use crate::network::{HEADS, Layers, Lesson, Network, list_facts};
use crate::pace::Pace;
use crate::{Bot, Skill};

/// How much the next piece's risk counts. It is less than for points, so that a risk is one of the near future.
const RISK_DISCOUNT: f32 = 0.95;
/// The share of moves made at random among the near best, so that it learns to mend mistakes.
const EXPLORATION: f32 = 0.03;
const FIRST_RATE: f32 = 0.002;
const LAST_RATE: f32 = 0.000_01;
const LESSONS_A_MOVE: usize = 2;
/// Lessons are learnt in a random order from this many of the latest, so that one game does not sway the network.
const REMEMBERED: usize = 1 << 14;
/// One turn in this many has all its moves valued, and teaches the sieve.
const UNSIFTED: u64 = 24;
/// Lines of the last stage after which a game starts again.
const LAST_LINES: usize = 100;
/// Moves between reports of progress.
pub(crate) const MOVES_A_REPORT: u64 = 100_000;

struct Trainer<'a> {
    model: &'a Model,
    layers: &'a mut Layers,
    ahead: Vec<Situation>,
    /// The lines of the course, up to and with the first of its last stage.
    length: usize,
    reaction: i32,
    random: fastrand::Rng,
    turn: Turn,
    moves: Moves,
    lessons: Vec<Lesson>,
    played: u64,
    /// How often each fact has been true, and what that makes of its rate of learning.
    counts: Vec<u64>,
    boosts: Vec<f32>,
}

impl Bot {
    /// A network for games like this one. It carries on from the bot's own, if that has one.
    pub(crate) fn teach_network(
        &self,
        setup: &Setup,
        skill: Skill,
        reports: u64,
        report: &(dyn Fn() -> bool + Sync),
    ) -> Network {
        let (model, mut random) = (&*self.model, fastrand::Rng::with_seed(setup.seed().into()));
        let game = Game::new(setup);
        let start = game.view(setup).foresee();
        let tap = skill.tap_frames(&model.rules);
        let (course, outlook) = Course::of(model, start, tap);
        let (mut network, first_rate) = match self.weights.network_for(model, &Pace::of(&start, tap)) {
            Some(known) => (known.adapted_to(course, &mut random), FIRST_RATE / 4.0),
            None => (Network::untrained(model.fingerprint, model.width, course, &mut random), FIRST_RATE),
        };
        let (facts, length) = (network.layers.count_facts(), network.course.length() as usize + 1);
        let mut trainer = Trainer {
            model,
            ahead: network.course.situations(&outlook, (length + LAST_LINES + 8) as u32),
            length,
            layers: Arc::make_mut(&mut network.layers),
            reaction: skill.reaction.min(1000) as i32,
            random,
            turn: Turn { field: model.empty, kind: Kind::default(), lines: 0 },
            moves: Moves::default(),
            lessons: vec![Lesson::default(); REMEMBERED],
            played: 0,
            counts: vec![0; facts],
            boosts: vec![1.0; facts],
        };
        for done in 0..reports {
            let left = 1.0 - done as f32 / reports as f32;
            trainer.practise(LAST_RATE + (first_rate - LAST_RATE) * (left * left));
            if !report() {
                break;
            }
        }
        network
    }
}

impl Trainer<'_> {
    fn practise(&mut self, rate: f32) {
        at_full_speed(
            #[inline(always)]
            || {
                for _ in 0..MOVES_A_REPORT {
                    self.play();
                    for _ in 0..LESSONS_A_MOVE {
                        let lesson = self.random.u64(..self.played.min(REMEMBERED as u64)) as usize;
                        self.layers.learn(&self.lessons[lesson], rate, &self.boosts);
                    }
                }
            },
        );
        // A rare fact takes larger steps, since it gets fewer.
        for (boost, &count) in self.boosts.iter_mut().zip(&self.counts) {
            *boost = (0.1 / (count as f32 / self.played as f32 + 0.01)).sqrt();
        }
    }

    /// The piece after this one, by the model's odds.
    #[inline(always)]
    fn deal(&mut self, last: Kind) -> Kind {
        let mut roll = self.random.f32();
        let is_dealt = |chance: &f32| {
            roll -= chance;
            roll < 0.0
        };
        Kind::new(self.model.odds_after(last).iter().position(is_dealt).unwrap_or(0))
    }

    /// Plays one turn, and remembers what it showed.
    #[inline(always)]
    fn play(&mut self) {
        let (turn, next) = (self.turn, self.deal(self.turn.kind));
        let judge =
            Judge { model: self.model, layers: self.layers, ahead: &self.ahead, reaction: self.reaction };
        let is_sifted = !self.played.is_multiple_of(UNSIFTED);
        judge.weigh(&turn, if is_sifted { SIFTED } else { usize::MAX }, &mut self.moves);
        let verdict = judge.choose(&turn, &mut self.moves);

        let lesson = &mut self.lessons[self.played as usize % REMEMBERED];
        lesson.facts.clear();
        list_facts(&turn.field, &mut lesson.facts);
        lesson.facts.iter().for_each(|&fact| self.counts[usize::from(fact)] += 1);
        lesson.context = judge.situation(turn.lines).context;
        lesson.head = turn.kind.index() % HEADS;
        lesson.value = verdict.map_or(judge.loss(turn.lines), |verdict| verdict.value);
        lesson.risk = verdict.map_or(1.0, |verdict| RISK_DISCOUNT * verdict.risk);
        self.played += 1;

        let length = self.length;
        let Some(verdict) = verdict.filter(|_| turn.lines < length + LAST_LINES) else {
            // Starting anywhere gives most practice at the end, which is the hardest part.
            let lines = self.random.usize(..length + length / 16);
            self.turn = Turn { field: self.model.empty, kind: next, lines };
            return;
        };
        let (head, list) = (next.index() % HEADS, &self.moves.list);
        let mut pick = verdict.picks[head];
        if self.random.f32() < EXPLORATION {
            let rolls = list.iter().map(|it| it.prospects.values[head] + 4.0 * self.random.f32());
            pick = rolls.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(pick, |(index, _)| index);
        }
        self.turn = judge.after(&turn, list[pick].landing, next);
        if !is_sifted {
            self.teach_sieve(verdict.picks[head], head);
        }
    }

    /// Makes the sieve rank the best move above each other, by as much as it is better, up to a limit.
    fn teach_sieve(&mut self, best: usize, head: usize) {
        let (moves, layers) = (&self.moves, &mut *self.layers);
        for (other, it) in moves.list.iter().enumerate() {
            let lead = (moves.list[best].prospects.values[head] - it.prospects.values[head]).min(3.0);
            let sifted = |index: usize| layers.sift(moves.list[index].lines, moves.facts_of(index));
            if lead > 0.0 && sifted(best) - sifted(other) < lead {
                layers.favour(moves.list[best].lines, moves.facts_of(best), 0.002 * lead);
                layers.favour(it.lines, moves.facts_of(other), -0.002 * lead);
            }
        }
    }
}
