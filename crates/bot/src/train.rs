//! Teaches a network by temporal differences, as it plays the model against itself.

use stackwell_engine::Setup;

use crate::cpu::at_full_speed;
use crate::field::Field;
use crate::judge::{NETWORK_LOSS, shortfall};
use crate::model::{Model, State};
use crate::network::{HEADS, Heads, Layers, blend};
use crate::pace::Pace;
use crate::reach::{Outset, Reach};

/// How much the next piece's prospects count beside this one's.
const DISCOUNT: f32 = 0.985;
/// The share of moves made at random among the near best, so that it learns to mend mistakes.
const WANDERING: f32 = 0.03;
const FIRST_RATE: f32 = 0.002;
const LAST_RATE: f32 = 0.000_05;
/// Moves between reports of progress.
pub(crate) const LESSON: u64 = 100_000;

pub(crate) fn train(
    model: &Model,
    network: &mut Layers,
    setup: &Setup,
    pace: &Pace,
    lessons: u64,
    report: &(dyn Fn() + Sync),
) {
    let (mut random, mut deals) = (fastrand::Rng::with_seed(setup.seed().into()), setup.deals());
    let empty = Field::from_rows(model.width, &[]);
    let (mut field, mut kind) = (empty, deals.next().unwrap_or_default());
    let (mut reach, mut moves) = (Reach::default(), Vec::new());
    for lesson in 0..lessons {
        let left = 1.0 - lesson as f32 / lessons as f32;
        let rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * left * left;
        for next in deals.by_ref().take(LESSON as usize) {
            at_full_speed(
                #[inline(always)]
                || {
                    reach.search(model, pace, &field, kind, &Outset::ENTRY);
                    moves.clear();
                    let mut bests: Heads = [NETWORK_LOSS; HEADS];
                    for &landing in &reach.landings {
                        let mut state = State::new(field);
                        let lock = model.lock(&mut state, landing);
                        if !lock.fatal && !model.is_choked(&state) {
                            let values =
                                network.values(&state.field).map(|value| shortfall(&lock) + DISCOUNT * value);
                            bests = std::array::from_fn(|head| bests[head].max(values[head]));
                            moves.push((landing, values[next.index() % HEADS]));
                        }
                    }
                    network.learn(&field, kind.index() % HEADS, blend(&bests, model.heads_after(kind)), rate);
                },
            );
            if random.f32() < WANDERING {
                moves.iter_mut().for_each(|(_, value)| *value += 4.0 * random.f32());
            }
            field = moves.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(empty, |&(landing, _)| {
                let mut state = State::new(field);
                model.lock(&mut state, landing);
                state.field
            });
            kind = next;
        }
        report();
    }
}
