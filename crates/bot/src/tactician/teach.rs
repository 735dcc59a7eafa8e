//! Teaches a tactician by temporal differences, as it plays the model against itself.

use std::sync::Arc;

use stackwell_engine::{Kind, Setup};

use super::facts::Situation;
use super::layers::{Layers, Numbers};
use super::{Prize, Tactician, outline, speed_of};
use crate::Bot;
use crate::cpu::at_full_speed;
use crate::field::below;
use crate::model::{Model, State};
use crate::network::{HEADS, Heads, blend};
use crate::pace::Pace;
use crate::reach::{Landing, Reach, SearchStart};
use crate::train::MOVES_A_REPORT;

/// How much the next piece's prospects count beside this one's.
const DISCOUNT: f32 = 0.99;
const FIRST_RATE: f32 = 0.0015;
const LAST_RATE: f32 = 0.000_03;
/// The share of moves, at first, before which a well is made for it. There are none in the second half.
const MADE_WELLS: f32 = 0.01;
/// The share of moves made at random among the near best, so that it learns to mend mistakes.
const EXPLORATION: f32 = 0.02;
/// The sizes of an opponent's attacks, each as often as it is listed.
const ATTACKS: [u16; 16] = [1, 1, 1, 2, 2, 3, 4, 4, 4, 5, 5, 5, 5, 6, 7, 10];
/// The chance of one before each piece, in a lull and in a flurry, and the chance that the mood is drawn again.
const ATTACK_CHANCES: [f32; 2] = [0.044, 0.176];
const MOOD_CHANGES: f32 = 0.08;
/// The share that come too late to be seen before they rise.
const UNSEEN_ATTACKS: f32 = 0.4;

/// A game that never ends: after a loss it goes on in an empty well.
struct Lesson<'a> {
    model: &'a Model,
    prize: Prize,
    /// The opponent is in a flurry of attacks.
    is_pressed: bool,
    random: fastrand::Rng,
    /// As the last lock left it, before any garbage is drawn.
    state: State,
    hold: Option<Kind>,
    reach: Reach,
    /// Each move's landing, the hold that it leaves, and its value.
    moves: Vec<(Landing, Option<Kind>, f32)>,
}

impl Bot {
    /// Its tactician, or a new one, after playing at these paces for so many reports. `None` if all are too fast.
    pub(crate) fn teach_tactician(
        &self,
        prize: Prize,
        setup: &Setup,
        paces: &[Pace],
        reports: u64,
        report: &dyn Fn() -> bool,
    ) -> Option<Tactician> {
        let model = &*self.model;
        let paces: Vec<_> = paces.iter().filter_map(|pace| Some((pace, speed_of(model, pace)?))).collect();
        if paces.is_empty() {
            return None;
        }
        let mut random = fastrand::Rng::with_seed(setup.seed().into());
        let known = self.weights.tactician.clone().filter(|known| known.suits(model) && known.prize == prize);
        let mut tactician = known.unwrap_or_else(|| Tactician {
            suits: outline(model, prize),
            prize,
            speeds: 0,
            numbers: Numbers(Arc::new(Layers::untrained(model.width, &mut random))),
        });
        tactician.speeds = paces.iter().fold(0, |speeds, (_, speed)| speeds | 1 << speed);

        let (layers, mut deals) = (Arc::make_mut(&mut tactician.numbers.0), setup.deals());
        let mut kind = deals.next().unwrap_or_default();
        let hold = model.rules.spec().controls.hold.then_some(kind);
        let (state, reach) = (model.state_of(model.empty), Reach::default());
        let mut lesson =
            Lesson { model, prize, is_pressed: false, random, state, hold, reach, moves: Vec::new() };
        let mut paces = paces.iter().cycle();
        for done in 0..reports {
            let left = 1.0 - done as f32 / reports as f32;
            let rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * left * left;
            for (next, &(pace, speed)) in deals.by_ref().take(MOVES_A_REPORT as usize).zip(&mut paces) {
                if lesson.random.f32() < MADE_WELLS * (2.0 * left - 1.0) {
                    lesson.begin_with_a_well();
                }
                at_full_speed(
                    #[inline(always)]
                    || lesson.play(layers, [kind, next], (pace, speed), rate),
                );
                kind = next;
            }
            if !report() {
                break;
            }
        }
        Some(tactician)
    }
}

impl Lesson<'_> {
    /// Starts afresh beside a well of any width, whose worth it might never find by small steps.
    fn begin_with_a_well(&mut self) {
        let (model, random, mut field) = (self.model, &mut self.random, self.model.empty);
        let wide = [1, 2, 2, 2, 3, 4][random.usize(..6)].min(model.width - 1);
        let height = random.u32(1..=(2 * model.room / 3).max(1));
        for column in &mut field.columns_mut()[..model.width - wide] {
            *column |= below(height + random.u32(..2));
        }
        self.state = model.state_of(field);
    }

    /// Raises what the last lock let in, and lets an opponent attack, in flurries.
    fn take_garbage(&mut self, state: &mut State) {
        let (model, random) = (self.model, &mut self.random);
        model.raise(state, random.usize(..model.width));
        if random.f32() < MOOD_CHANGES {
            self.is_pressed = random.bool();
        }
        if random.f32() < ATTACK_CHANCES[usize::from(self.is_pressed)] {
            let rows = ATTACKS[random.usize(..ATTACKS.len())];
            if state.run == 0 && random.f32() < UNSEEN_ATTACKS {
                state.lift += rows;
                model.raise(state, random.usize(..model.width));
            } else {
                state.pending += rows;
            }
        }
    }

    /// Learns what the first piece is worth here, and then plays it in sight of the second.
    #[inline(always)]
    fn play(
        &mut self,
        layers: &mut Layers,
        [kind, next]: [Kind; 2],
        (pace, speed): (&Pace, usize),
        rate: f32,
    ) {
        let (model, mut state) = (self.model, self.state);
        if self.prize == Prize::Attack {
            self.take_garbage(&mut state);
        }
        let mut bests: Heads = [self.prize.loss(); HEADS];
        self.moves.clear();
        let swapped = self.hold.filter(|&held| held != kind).map(|held| (held, Some(kind)));
        let stack = pace.is_leisurely().then(|| state.field.stack(&model.rules));
        for (played, hold) in [(kind, self.hold)].into_iter().chain(swapped) {
            match &stack {
                Some(stack) => self.reach.search_at_leisure(model, stack, played),
                None => self.reach.search(model, pace, &state.field, played, &SearchStart::ENTRY),
            }
            for &landing in &self.reach.landings {
                let mut after = state.fork();
                let lock = model.lock(&mut after, landing);
                if !lock.fatal && !model.is_blocked_out(&after) {
                    let values = layers.values(&Situation { state: &after, hold, speed });
                    let values = values.map(|value| self.prize.reward(&lock) + DISCOUNT * value);
                    bests = std::array::from_fn(|head| bests[head].max(values[head]));
                    self.moves.push((landing, hold, values[next.index() % HEADS]));
                }
            }
        }
        let before = Situation { state: &self.state, hold: self.hold, speed };
        layers.learn(&before, kind.index() % HEADS, blend(&bests, model.heads_after(kind)), rate);

        if self.random.f32() < EXPLORATION {
            self.moves.iter_mut().for_each(|(.., value)| *value += 2.0 * self.random.f32());
        }
        match self.moves.iter().max_by(|a, b| a.2.total_cmp(&b.2)) {
            Some(&(landing, hold, _)) => {
                model.lock(&mut state, landing);
                (self.state, self.hold) = (state, hold);
            }
            None => self.state = model.state_of(model.empty),
        }
    }
}
