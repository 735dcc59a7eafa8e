//! The usual benchmark of an evaluation: no preview, no search, and pieces dropped straight from above.

use crate::cpu::at_full_speed;
use crate::evolve::evolve;
use crate::features::Linear;
use crate::field::Field;
use crate::model::State;
use crate::reach::Landing;
use crate::shape::Spot;
use crate::{Bot, Weights};

/// Pieces in one trial of the fitting.
const TRIAL: u32 = 30_000;

impl Bot {
    /// The lines cleared before a piece has to stick out of the visible rows.
    #[doc(hidden)]
    pub fn one_piece_game(&self, seed: u32) -> u64 {
        let (mut state, mut random) = self.one_piece_start(seed);
        std::iter::from_fn(|| self.drop_one(&self.weights.airborne, &mut state, &mut random))
            .map(u64::from)
            .sum()
    }

    /// Weights fitted to that game.
    #[doc(hidden)]
    pub fn one_piece_weights(&self, rounds: u32, seed: u32) -> Weights {
        let fitness = |linear: &Linear, seed| {
            let (empty, mut random) = self.one_piece_start(seed);
            let (mut state, mut risk) = (empty, 0.0);
            for _ in 0..TRIAL {
                if self.drop_one(linear, &mut state, &mut random).is_none() {
                    (state, risk) = (empty, risk + 1.0);
                }
                // Losses are rare. A well that is nearly full foretells them.
                let blocks: u32 = state.field.columns().iter().map(|column| column.count_ones()).sum();
                risk += (blocks as f32 / (self.model.width as f32 * self.model.visible as f32 * 0.8)).powi(8);
            }
            -risk
        };
        Weights {
            airborne: evolve(self.weights.airborne, rounds, seed, fitness, &|| {}),
            ..Weights::clone(&self.weights)
        }
    }

    fn one_piece_start(&self, seed: u32) -> (State, fastrand::Rng) {
        (State::new(Field::from_rows(self.model.width, &[])), fastrand::Rng::with_seed(seed.into()))
    }

    /// Plays one piece and returns its lines, or `None` if it has no place.
    fn drop_one(&self, linear: &Linear, state: &mut State, random: &mut fastrand::Rng) -> Option<u8> {
        let (model, kind) = (&*self.model, random.u8(..self.model.kinds.len() as u8));
        let mut best: Option<(f32, Landing)> = None;
        at_full_speed(
            #[inline(always)]
            || {
                for (facing, shape) in
                    (0..).zip(&model.kind(kind).shapes).filter(|(facing, shape)| shape.twin == *facing)
                {
                    for x in 0..model.width {
                        let y = shape.rest_from_above(&state.field, x);
                        if y + u32::from(shape.height) > model.visible {
                            continue;
                        }
                        let landing = Landing {
                            spot: Spot { kind, facing, x: x as u8, y: y as u8 },
                            ..Landing::default()
                        };
                        let mut after = *state;
                        let value = linear.reward(&model.lock(&mut after, landing))
                            + linear.value(&after, model.visible);
                        if best.is_none_or(|(best, _)| value > best) {
                            best = Some((value, landing));
                        }
                    }
                }
            },
        );
        best.map(|(_, landing)| model.lock(state, landing).lines)
    }
}
