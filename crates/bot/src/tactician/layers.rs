//! The tactician's numbers: a row for each fact, summed, and one layer of hidden units.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::facts::{SPEEDS, Situation, count_facts};
use crate::network::{DAMAGED, HEADS, Heads, add_scaled};

const HIDDEN: usize = 32;
/// A row feeds each output directly, and then each hidden unit.
const ROW: usize = HEADS + HIDDEN;
/// Stored numbers are multiples of this, which most often fit in a byte.
const GRAIN: f32 = 1.0 / 64.0;
/// The few numbers of the output layer are kept so many times finer.
const OUTPUT_FINENESS: f32 = 16.0;

/// Layers as a weights file has them: Base64 of the output layer and then the rows, as variable-length integers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Numbers(pub Arc<Layers>);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layers {
    rows: Vec<Row>,
    outputs: [Heads; HIDDEN],
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
struct Row([f32; ROW]);

impl From<Numbers> for String {
    fn from(Numbers(layers): Numbers) -> Self {
        let outputs = layers.outputs.as_flattened().iter().map(|number| number * OUTPUT_FINENESS);
        let numbers = outputs.chain(layers.rows.iter().flat_map(|row| row.0));
        let numbers: Vec<_> = numbers.map(|number| (number / GRAIN).round() as i16).collect();
        BASE64_STANDARD.encode(postcard::to_allocvec(&numbers).unwrap_or_default())
    }
}

impl TryFrom<String> for Numbers {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes = BASE64_STANDARD.decode(text).map_err(|_| DAMAGED)?;
        let numbers: Vec<i16> = postcard::from_bytes(&bytes).map_err(|_| DAMAGED)?;
        let numbers: Vec<_> = numbers.into_iter().map(|number| f32::from(number) * GRAIN).collect();
        let (outputs, rows) = numbers.split_at_checked(HIDDEN * HEADS).ok_or(DAMAGED)?;
        let outputs: [Heads; HIDDEN] = outputs.as_chunks().0.try_into().map_err(|_| DAMAGED)?;
        let (rows, []) = rows.as_chunks() else { return Err(DAMAGED) };
        let outputs = outputs.map(|unit| unit.map(|number| number / OUTPUT_FINENESS));
        Ok(Self(Arc::new(Layers { rows: rows.iter().copied().map(Row).collect(), outputs })))
    }
}

impl Layers {
    pub fn untrained(width: usize, random: &mut fastrand::Rng) -> Self {
        let mut small = |size: f32| (random.f32() - 0.5) * size;
        let mut rows = vec![Row([0.0; ROW]); count_facts(width)];
        // The rows of rare facts stay at zero, so that they add no noise and take no room.
        for (fact, row) in rows.iter_mut().enumerate() {
            if fact < SPEEDS || fact >= count_facts(0) {
                row.0[HEADS..].fill_with(|| small(0.2));
            }
        }
        let outputs = std::array::from_fn(|_| {
            let shared = small(0.5);
            std::array::from_fn(|_| shared + small(0.3))
        });
        Self { rows, outputs }
    }

    pub fn fits(&self, width: usize) -> bool {
        self.rows.len() == count_facts(width)
    }

    #[inline(always)]
    fn first_layer(&self, situation: &Situation) -> [f32; ROW] {
        let mut sum = [0.0; ROW];
        situation.true_facts(
            #[inline(always)]
            |fact| add_scaled(&mut sum, &self.rows[fact].0, 1.0),
        );
        sum
    }

    #[inline(always)]
    fn second_layer(&self, sum: &[f32; ROW]) -> Heads {
        let active: [f32; HIDDEN] =
            std::array::from_fn(|unit| if sum[HEADS + unit] > 0.0 { sum[HEADS + unit] } else { 0.0 });
        // Separate sums let the processor add them side by side.
        let mut parts = [[0.0; HEADS]; 4];
        for unit in (0..HIDDEN).step_by(4) {
            for (lane, part) in parts.iter_mut().enumerate() {
                add_scaled(part, &self.outputs[unit + lane], active[unit + lane]);
            }
        }
        let mut heads = std::array::from_fn(|head| sum[head]);
        parts.iter().for_each(|part| add_scaled(&mut heads, part, 1.0));
        heads
    }

    #[inline(always)]
    pub fn values(&self, situation: &Situation) -> Heads {
        self.second_layer(&self.first_layer(situation))
    }

    /// Moves one output a step towards the target.
    #[inline(always)]
    pub fn learn(&mut self, situation: &Situation, head: usize, target: f32, rate: f32) {
        let sum = self.first_layer(situation);
        let step = rate * (target - self.second_layer(&sum)[head]).clamp(-10.0, 10.0);
        // Most of what is true for one piece is true for all.
        let mut change = [0.0; ROW];
        change[..HEADS].fill(0.25);
        change[head] = 1.0;
        for (unit, outputs) in self.outputs.iter_mut().enumerate().filter(|(unit, _)| sum[HEADS + unit] > 0.0)
        {
            change[HEADS + unit] = outputs[head];
            outputs[head] += 0.1 * step * sum[HEADS + unit];
        }
        situation.true_facts(|fact| add_scaled(&mut self.rows[fact].0, &change, step));
    }
}
