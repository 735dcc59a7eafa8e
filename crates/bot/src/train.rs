//! Teaches a network by temporal differences, as it plays the model against itself.

use stackwell_engine::Setup;

use crate::cpu::at_full_speed;
use crate::evaluate::{NETWORK_LOSS, shortfall};
use crate::model::{Model, State};
use crate::network::{HEADS, Heads, Layers, blend};
use crate::pace::Pace;
use crate::reach::{Reach, SearchStart};

/// How much the next piece's prospects count beside this one's.
const DISCOUNT: f32 = 0.985;
/// The share of moves made at random among the near best, so that it learns to mend mistakes.
const EXPLORATION: f32 = 0.03;
const FIRST_RATE: f32 = 0.002;
const LAST_RATE: f32 = 0.000_05;
/// Moves between reports of progress.
pub(crate) const MOVES_A_REPORT: u64 = 100_000;

pub(crate) fn train(
    model: &Model,
    network: &mut Layers,
    setup: &Setup,
    pace: &Pace,
    reports: u64,
    report: &(dyn Fn() + Sync),
) {
    let (mut random, mut deals) = (fastrand::Rng::with_seed(setup.seed().into()), setup.deals());
    let empty = model.empty_field();
    let (mut field, mut kind) = (empty, deals.next().unwrap_or_default());
    let (mut reach, mut moves) = (Reach::default(), Vec::new());
    for lesson in 0..reports {
        let left = 1.0 - lesson as f32 / reports as f32;
        let rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * left * left;
        for next in deals.by_ref().take(MOVES_A_REPORT as usize) {
            at_full_speed(
                #[inline(always)]
                || {
                    reach.search(model, pace, &field, kind, &SearchStart::ENTRY);
                    moves.clear();
                    let mut bests: Heads = [NETWORK_LOSS; HEADS];
                    for &landing in &reach.landings {
                        let mut state = State::new(field);
                        let lock = model.lock(&mut state, landing);
                        if !lock.fatal && !model.is_blocked_out(&state) {
                            let values =
                                network.values(&state.field).map(|value| shortfall(&lock) + DISCOUNT * value);
                            bests = std::array::from_fn(|head| bests[head].max(values[head]));
                            moves.push((landing, values[next.index() % HEADS]));
                        }
                    }
                    network.learn(&field, kind.index() % HEADS, blend(&bests, model.heads_after(kind)), rate);
                },
            );
            if random.f32() < EXPLORATION {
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
