//! A small neural network that values a stack for each piece that might come next.
//!
//! Its inputs are [facts] that are true or false, so the first layer is a sum of one row of numbers for
//! each true fact, and of a few for the game's [place on its course](Context). For each piece it gives the
//! risk of soon topping out, and the points to expect above par otherwise, in the units of
//! [`Worth`](crate::model::Worth).

mod facts;
mod stored;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::facts::count_facts;
pub(crate) use self::facts::{Fact, list_facts};
use crate::course::{CONTEXTS_A_STAGE, Context, Course};

/// Kinds of piece that have an output of their own. Any more share them.
pub(crate) const HEADS: usize = 8;
/// The points for each head, and then the log odds of its risk.
const OUTPUTS: usize = 2 * HEADS;
const HIDDEN: usize = 112;
/// A row feeds each output directly, and then each hidden unit.
const ROW: usize = OUTPUTS + HIDDEN;
/// The numbers that the processor's registers can sum at once.
const STRIP: usize = 64;
/// The sieve has a weight for each number of lines cleared, up to one less than this.
const CLEARS: usize = 5;

/// Rates of learning for the risk, the output layer and the other pieces' heads, against that for the points.
const RISK_RATE: f32 = 4.0;
const OUTPUT_RATE: f32 = 0.5;
const SHARED: f32 = 0.25;
/// How much each point at risk slows the learning of points, and the most that one lesson corrects.
const DAMPING: f32 = 0.2;
const LARGEST_MISS: f32 = 4.0;

pub(crate) const DAMAGED: &str = "a network's numbers are damaged";

pub(crate) type Heads = [f32; HEADS];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "stored::Stored", into = "stored::Stored")]
pub(crate) struct Network {
    /// The [`fingerprint`](crate::model::Model::fingerprint) of the rules that it learnt.
    pub suits: u32,
    pub course: Course,
    pub layers: Arc<Layers>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Row([f32; ROW]);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layers {
    facts: Vec<Row>,
    contexts: Vec<Row>,
    /// For each stage, what each output takes from the hidden units.
    outputs: Vec<[[f32; HIDDEN]; OUTPUTS]>,
    /// A linear guess at which moves deserve the whole network: a weight for each clear, then for each fact.
    /// It is empty if the network has none.
    sieve: Vec<f32>,
}

/// What a network expects of a stack, for each piece that may come.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prospects {
    /// Points above par, with the risk counted in.
    pub values: Heads,
    pub risks: Heads,
}

/// What one output should have been for one stack.
#[derive(Clone, Default)]
pub(crate) struct Lesson {
    pub facts: Vec<Fact>,
    pub context: Context,
    pub head: usize,
    pub value: f32,
    pub risk: f32,
}

#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sum: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += terms[index] * factor;
    }
}

#[inline(always)]
fn total(terms: Heads) -> f32 {
    let part = |index: usize| terms[index] + terms[index + 4];
    (part(0) + part(2)) + (part(1) + part(3))
}

#[inline(always)]
pub(crate) fn blend(heads: &Heads, chances: &Heads) -> f32 {
    total(std::array::from_fn(|head| heads[head] * chances[head]))
}

/// The sum of two lists' products, in lanes that the processor adds side by side.
#[inline(always)]
fn dot(a: &[f32; HIDDEN], b: &[f32; HIDDEN]) -> f32 {
    let mut lanes = [0.0; HEADS];
    for (a, b) in a.as_chunks::<HEADS>().0.iter().zip(b.as_chunks::<HEADS>().0) {
        for lane in 0..HEADS {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    // Left to itself, the compiler splits the lanes to suit the total.
    total(std::hint::black_box(lanes))
}

/// Nearly the logistic function, in plain arithmetic, which gives the same on every machine.
#[inline(always)]
fn chance(log_odds: f32) -> f32 {
    let odds = (0..6).fold(1.0 + log_odds.clamp(-30.0, 10.0) / 64.0, |power, _| power * power);
    odds / (1.0 + odds)
}

impl Row {
    const ZERO: Self = Self([0.0; ROW]);

    #[inline(always)]
    fn active(&self) -> [f32; HIDDEN] {
        let mut active = [0.0; HIDDEN];
        for (active, &sum) in active.iter_mut().zip(&self.0[OUTPUTS..]) {
            *active = if sum > 0.0 { sum } else { 0.0 };
        }
        active
    }
}

impl Network {
    pub fn untrained(suits: u32, width: usize, course: Course, random: &mut fastrand::Rng) -> Self {
        let mut small = |size: f32| (random.f32() - 0.5) * size;
        let mut row = || Row(std::array::from_fn(|index| small(if index < OUTPUTS { 0.0 } else { 0.05 })));
        let facts: Vec<_> = (0..count_facts(width)).map(|_| row()).collect();
        let mut contexts = vec![Row::ZERO; course.stages.len() * CONTEXTS_A_STAGE];
        contexts.iter_mut().step_by(CONTEXTS_A_STAGE).for_each(|stage| stage.0[HEADS..OUTPUTS].fill(-4.0));
        let shared: [[f32; HIDDEN]; 2] = [(); 2].map(|()| std::array::from_fn(|_| small(0.3)));
        let outputs = std::array::from_fn(|output| shared[output / HEADS].map(|shared| shared + small(0.15)));
        let (outputs, sieve) = (vec![outputs; course.stages.len()], vec![0.0; CLEARS + facts.len()]);
        Self { suits, course, layers: Arc::new(Layers { facts, contexts, outputs, sieve }) }
    }

    /// A copy to be taught another course. Each stage starts from what it knows of the nearest speed.
    pub fn adapted_to(&self, course: Course, random: &mut fastrand::Rng) -> Self {
        let known = || course.stages.iter().map(|stage| self.course.nearest(stage.rows_a_tap));
        let contexts = |stage: usize| &self.layers.contexts[stage * CONTEXTS_A_STAGE..][..CONTEXTS_A_STAGE];
        let mut layers = Layers {
            contexts: known().flat_map(contexts).copied().collect(),
            outputs: known().map(|stage| self.layers.outputs[stage]).collect(),
            ..Layers::clone(&self.layers)
        };
        layers.sieve.resize(CLEARS + layers.facts.len(), 0.0);
        // A unit that feeds nothing, as in a network that was stored narrower, would never learn.
        for unit in 0..HIDDEN {
            if layers.outputs.as_flattened().iter().all(|weights| weights[unit] == 0.0) {
                layers.facts.iter_mut().for_each(|row| row.0[OUTPUTS + unit] = (random.f32() - 0.5) * 0.05);
            }
        }
        Self { suits: self.suits, course, layers: Arc::new(layers) }
    }

    pub fn is_for(&self, fingerprint: u32, width: usize) -> bool {
        self.suits == fingerprint && self.layers.facts.len() == count_facts(width)
    }
}

impl Layers {
    pub fn count_facts(&self) -> usize {
        self.facts.len()
    }

    #[inline(always)]
    fn first_layer(&self, facts: &[Fact], context: &Context) -> Row {
        let mut sums = Row::ZERO;
        for (index, strip) in sums.0.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
            let mut sum = [0.0; STRIP];
            for &(row, share) in &context.rows {
                add_scaled(&mut sum, &self.contexts[row].0.as_chunks().0[index], share);
            }
            for &fact in facts {
                add_scaled(&mut sum, &self.facts[usize::from(fact)].0.as_chunks().0[index], 1.0);
            }
            *strip = sum;
        }
        sums
    }

    #[inline(always)]
    pub fn prospects(&self, facts: &[Fact], context: &Context) -> Prospects {
        let sums = self.first_layer(facts, context);
        let (active, mut outputs) = (sums.active(), [0.0; OUTPUTS]);
        for (index, weights) in self.outputs[context.stage].iter().enumerate() {
            outputs[index] = sums.0[index] + dot(weights, &active);
        }
        let mut prospects = Prospects::default();
        for head in 0..HEADS {
            prospects.risks[head] = chance(outputs[HEADS + head]);
            prospects.values[head] = outputs[head] - prospects.risks[head] * (outputs[head] + context.stake);
        }
        prospects
    }

    /// Moves one head a step towards the lesson. `boosts` multiplies the rate for each fact.
    #[inline(always)]
    pub fn learn(&mut self, lesson: &Lesson, rate: f32, boosts: &[f32]) {
        let Lesson { facts, context, head, .. } = lesson;
        let sums = self.first_layer(facts, context);
        let (active, outputs) = (sums.active(), &mut self.outputs[context.stage]);
        let output = |index: usize| sums.0[index] + dot(&outputs[index], &active);
        let risk = chance(output(HEADS + head));
        let points = output(*head);
        let value = points - risk * (points + context.stake);
        // Values near a top-out are large and rough, and would drown the fine differences of ordinary play.
        let miss = (lesson.value - value) * (1.0 - risk) / (1.0 + DAMPING * risk * context.stake);
        let steps = [rate * miss.clamp(-LARGEST_MISS, LARGEST_MISS), rate * RISK_RATE * (lesson.risk - risk)];
        let (mut change, mut back) = (Row::ZERO, [0.0; HIDDEN]);
        for (first, step) in [0, HEADS].into_iter().zip(steps) {
            add_scaled(&mut back, &outputs[first + head], step);
            for (other, weights) in outputs[first..][..HEADS].iter_mut().enumerate() {
                // Most of what is true for one piece is true for all.
                let step = if other == *head { step } else { SHARED * step };
                change.0[first + other] = step;
                add_scaled(weights, &active, OUTPUT_RATE * step);
            }
        }
        for ((change, back), active) in change.0[OUTPUTS..].iter_mut().zip(back).zip(active) {
            *change = if active > 0.0 { back } else { 0.0 };
        }
        for &(row, share) in &context.rows {
            add_scaled(&mut self.contexts[row].0, &change.0, share);
        }
        for fact in facts.iter().map(|&fact| usize::from(fact)) {
            add_scaled(&mut self.facts[fact].0, &change.0, boosts[fact]);
        }
    }

    pub fn has_sieve(&self) -> bool {
        !self.sieve.is_empty()
    }

    /// The sieve's guess at a move that clears these lines and leaves these facts.
    #[inline(always)]
    pub fn sift(&self, lines: u8, facts: &[Fact]) -> f32 {
        let (clears, weights) = self.sieve.split_at(CLEARS);
        let mut sum = clears[usize::from(lines).min(CLEARS - 1)];
        for &fact in facts {
            sum += weights[usize::from(fact)];
        }
        sum
    }

    /// Raises the sieve's guess at such a move.
    pub fn favour(&mut self, lines: u8, facts: &[Fact], step: f32) {
        self.sieve[usize::from(lines).min(CLEARS - 1)] += step;
        facts.iter().for_each(|&fact| self.sieve[CLEARS + usize::from(fact)] += step);
    }
}
