//! The usual benchmark of an evaluation: no preview or hold, and pieces dropped straight from above.

use stackwell_engine::Kind;

use crate::Bot;
use crate::cpu::at_full_speed;
use crate::field::Field;
use crate::model::State;
use crate::reach::Landing;
use crate::shape::Spot;

/// What a piece with no place counts as, against the sums of the published weights.
const NO_PLACE: f32 = -1000.0;
/// A careful player looks ahead once the stack is within this many rows of the top.
const MARGIN: u32 = 3;

struct Drop {
    reward: f32,
    value: f32,
    lines: u8,
    after: State,
}

impl Bot {
    /// The lines cleared before a piece has to stick out of the visible rows. With one `candidate` it plays the
    /// highest weighted sum. With more, on a high stack, it tries that many against every piece that may follow.
    ///
    /// It is public only for `benches/one_piece.rs`, and may change in any release.
    #[doc(hidden)]
    pub fn one_piece_game(&self, seed: u32, candidates: usize) -> u64 {
        let (model, mut random) = (&self.model, fastrand::Rng::with_seed(seed.into()));
        let (mut state, mut lines) = (State::new(Field::from_rows(model.width, &[])), 0);
        let kinds = model.rules.kinds();
        let best_value =
            |state: &State, kind| self.best_drops(state, kind, 1).first().map_or(NO_PLACE, |it| it.value);
        let outlook =
            |drop: &Drop| kinds.clone().map(|kind| drop.reward + best_value(&drop.after, kind)).sum::<f32>();
        loop {
            let high = state.field.height() + MARGIN >= model.visible;
            let drops = self.best_drops(
                &state,
                random.u8(0..kinds.len() as u8).into(),
                if high { candidates } else { 1 },
            );
            let weighed = drops.iter().map(|drop| (if drops.len() > 1 { outlook(drop) } else { 0.0 }, drop));
            let Some((_, drop)) = weighed.max_by(|a, b| a.0.total_cmp(&b.0)) else { return lines };
            state = drop.after;
            lines += u64::from(drop.lines);
        }
    }

    fn best_drops(&self, state: &State, kind: Kind, most: usize) -> Vec<Drop> {
        let (model, weights, mut best) = (&self.model, &self.weights.airborne, Vec::<Drop>::new());
        let shapes = (0..).zip(&model.kind(kind).shapes).filter(|(facing, shape)| shape.twin == *facing);
        at_full_speed(
            #[inline(always)]
            || {
                for ((facing, shape), x) in shapes.flat_map(|shape| (0..model.width).map(move |x| (shape, x)))
                {
                    let (y, mut after) = (shape.rest_from_above(&state.field, x), *state);
                    if y + u32::from(shape.height) > model.visible {
                        continue;
                    }
                    let spot = Spot { kind, facing, x: x as u8, y: y as u8 };
                    let lock = model.lock(&mut after, Landing { spot, ..Landing::default() });
                    let reward = weights.reward(&lock);
                    let value = reward + weights.value(&after, model.visible);
                    let place = best.partition_point(|other| other.value >= value);
                    if place < most {
                        best.truncate(most - 1);
                        best.insert(place, Drop { reward, value, lines: lock.lines, after });
                    }
                }
            },
        );
        best
    }
}
