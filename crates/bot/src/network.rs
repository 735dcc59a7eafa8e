//! A small neural network that values a stack for each piece that might come next.
//!
//! Its inputs are facts that are true or false, such as "column 3 is 7 high", so the first layer is a sum of
//! one row of numbers for each true fact. Values are in the units of [`Worth`](crate::model::Worth) points:
//! what will be lost, against clearing every line in the best way.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use stackwell_engine::limits::MAX_WIDTH;

use crate::features::rows_ready;
use crate::field::{Field, below, height_of};

/// Kinds of piece that have an output of their own. Any more share them.
pub(crate) const HEADS: usize = 8;
const HIDDEN: usize = 40;
/// A row feeds each output directly, and then each hidden unit.
const ROW: usize = HEADS + HIDDEN;
/// Stored numbers are 16-bit multiples of this.
const GRAIN: f32 = 1.0 / 1024.0;

/// How many facts of each sort there are for one column.
const HEIGHTS: usize = 24;
const STEPS: usize = 9;
const RISES: usize = 10;
const COVERS: usize = 6 * 2;
const READY: usize = 6;
const FOR_A_COLUMN: usize = HEIGHTS + STEPS * STEPS + RISES + COVERS + READY;
/// The same for the whole stack: where each holed row is against the lowest column's top, and how many there
/// are.
const HOLED_PLACES: usize = 16;
const HOLED_COUNTS: usize = 8;

pub(crate) type Heads = [f32; HEADS];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Network {
    /// The [`fingerprint`](crate::model::Model::fingerprint) of the rules that it learnt.
    pub suits: u32,
    /// Rows that a piece fell between two presses.
    pub rows_a_tap: f32,
    pub layers: Arc<Layers>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layers {
    rows: Vec<[f32; ROW]>,
    outputs: [Heads; HIDDEN],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    suits: u32,
    rows_a_tap: f32,
    /// Base64 of little-endian numbers: the output layer, and then the rows.
    numbers: String,
}

impl From<Network> for Stored {
    fn from(network: Network) -> Self {
        let numbers = network.layers.outputs.as_flattened().iter().chain(network.layers.rows.as_flattened());
        let bytes: Vec<_> =
            numbers.flat_map(|number| ((number / GRAIN).round() as i16).to_le_bytes()).collect();
        Self { suits: network.suits, rows_a_tap: network.rows_a_tap, numbers: BASE64_STANDARD.encode(bytes) }
    }
}

impl TryFrom<Stored> for Network {
    type Error = &'static str;

    fn try_from(Stored { suits, rows_a_tap, numbers }: Stored) -> Result<Self, Self::Error> {
        const DAMAGED: &str = "a network's numbers are damaged";
        let bytes = BASE64_STANDARD.decode(numbers).map_err(|_| DAMAGED)?;
        let numbers: Vec<_> =
            bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) * GRAIN).collect();
        let (outputs, rows) = numbers.split_at_checked(HIDDEN * HEADS).ok_or(DAMAGED)?;
        let outputs = outputs.as_chunks().0.try_into().map_err(|_| DAMAGED)?;
        let (rows, []) = rows.as_chunks() else { return Err(DAMAGED) };
        Ok(Self { suits, rows_a_tap, layers: Arc::new(Layers { rows: rows.to_vec(), outputs }) })
    }
}

fn count_facts(width: usize) -> usize {
    HOLED_PLACES + HOLED_COUNTS + width * FOR_A_COLUMN
}

/// Calls `each` with the number of every fact that is true of the stack.
#[inline(always)]
fn true_facts(columns: &[u64], mut each: impl FnMut(usize)) {
    let (mut heights, mut lowest) = ([0; MAX_WIDTH], u32::MAX);
    for (x, (height, &column)) in heights.iter_mut().zip(columns).enumerate() {
        *height = height_of(column);
        lowest = lowest.min(*height << 8 | (MAX_WIDTH - x) as u32);
    }
    let (well, floor) = (MAX_WIDTH - (lowest & 0xff) as usize, lowest >> 8);
    let step = |x: usize| {
        (heights[x + 1] as i32 - heights[x] as i32 + STEPS as i32 / 2).clamp(0, STEPS as i32 - 1) as usize
    };
    let first_of = |x: usize| HOLED_PLACES + HOLED_COUNTS + x * FOR_A_COLUMN;
    let (mut holed, ready) = (0, rows_ready(columns, well));
    for (x, &column) in columns.iter().enumerate() {
        let (first, height) = (first_of(x), heights[x]);
        each(first + (height as usize).min(HEIGHTS - 1));
        each(first + HEIGHTS + ((height - floor) as usize).min(RISES - 1));
        if x + 2 < columns.len() {
            each(first + HEIGHTS + RISES + step(x) * STEPS + step(x + 1));
        }
        let holes = !column & below(height);
        if holes != 0 {
            let top = height_of(holes);
            let is_open = |x: usize| x < columns.len() && heights[x] < top;
            let can_be_tucked =
                is_open(x + 1) && is_open(x + 2) || is_open(x.wrapping_sub(1)) && is_open(x.wrapping_sub(2));
            let cover = ((height - top) as usize).min(COVERS / 2) - 1;
            each(first + HEIGHTS + RISES + STEPS * STEPS + 2 * cover + usize::from(can_be_tucked));
            holed |= holes;
        }
    }
    each(first_of(well + 1) - READY + (ready.unbounded_shr(floor).trailing_ones() as usize).min(READY - 1));
    each(HOLED_PLACES + (holed.count_ones() as usize).min(HOLED_COUNTS - 1));
    while holed != 0 {
        each((holed.trailing_zeros() as i32 - floor as i32 + 6).clamp(0, HOLED_PLACES as i32 - 1) as usize);
        holed &= holed - 1;
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += terms[index] * factor;
    }
}

#[inline(always)]
pub(crate) fn blend(heads: &Heads, chances: &Heads) -> f32 {
    let part = |index: usize| heads[index] * chances[index] + heads[index + 4] * chances[index + 4];
    (part(0) + part(2)) + (part(1) + part(3))
}

impl Network {
    pub fn untrained(suits: u32, width: usize, random: &mut fastrand::Rng) -> Self {
        let mut small = |size: f32| (random.f32() - 0.5) * size;
        let rows = (0..count_facts(width))
            .map(|_| std::array::from_fn(|index| small(if index < HEADS { 0.0 } else { 0.2 })));
        let rows = rows.collect();
        let outputs = std::array::from_fn(|_| {
            let shared = small(0.4);
            std::array::from_fn(|_| shared + small(0.1))
        });
        Self { suits, rows_a_tap: 0.0, layers: Arc::new(Layers { rows, outputs }) }
    }

    pub fn is_for(&self, fingerprint: u32, width: usize) -> bool {
        self.suits == fingerprint && self.layers.rows.len() == count_facts(width)
    }
}

impl Layers {
    #[inline(always)]
    fn first_layer(&self, field: &Field) -> [f32; ROW] {
        let mut sum = [0.0; ROW];
        true_facts(
            field.columns(),
            #[inline(always)]
            |fact| add_scaled(&mut sum, &self.rows[fact], 1.0),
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
    pub fn values(&self, field: &Field) -> Heads {
        self.second_layer(&self.first_layer(field))
    }

    /// Moves one output for this stack a step towards the target.
    #[inline(always)]
    pub fn learn(&mut self, field: &Field, head: usize, target: f32, rate: f32) {
        let sum = self.first_layer(field);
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
        true_facts(field.columns(), |fact| add_scaled(&mut self.rows[fact], &change, step));
    }
}
