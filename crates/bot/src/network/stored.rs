//! A network as a weights file has it. Both forms stay readable in every release.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use stackwell_engine::limits::MAX_WIDTH;

use super::facts::{count_facts, count_outline_facts};
use super::{CLEARS, DAMAGED, HEADS, HIDDEN, Layers, Network, OUTPUTS, ROW, Row};
use crate::course::{CONTEXTS_A_STAGE, Course, Stage};

/// Numbers are stored as whole multiples of one over `FINE`. The facts' rows, which are nearly all of the file,
/// are then rounded to multiples of one over `COARSE`.
const COARSE: f32 = 128.0;
const FINE: f32 = 1024.0;
/// The digits of a packed number. Each has five bits, low ones first; the last 32 say that another follows.
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// The hidden units of a network for one speed.
const NARROW: usize = 40;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stored {
    suits: u32,
    /// With a course, `numbers` are packed: the output layers, the contexts, the sieve and then the facts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    course: Option<Course>,
    /// For one speed, they are Base64 of 16 bits each: a narrow output layer, and then the outline's facts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rows_a_tap: Option<f32>,
    numbers: String,
}

/// Small numbers take one character, so that the text compresses to about what they hold. Base64 of postcard's
/// integers, as a tactician has, would take a third more, and this network is half of what a browser fetches for the bot.
fn pack(text: &mut String, numbers: &[f32], scale: f32) {
    for number in numbers {
        let fine = (number * FINE).round() as i16;
        let whole = (f32::from(fine) * scale / FINE).round() as i32;
        let mut bits = (whole << 1 ^ whole >> 31) as usize;
        while bits >= 32 {
            text.push(DIGITS[32 + bits % 32].into());
            bits /= 32;
        }
        text.push(DIGITS[bits].into());
    }
}

fn unpack(text: &str) -> Option<Vec<f32>> {
    let mut worths = [None; 256];
    (0..).zip(DIGITS).for_each(|(worth, &digit)| worths[usize::from(digit)] = Some(worth));
    let (mut numbers, mut bits, mut shift) = (Vec::new(), 0_i32, 0);
    for digit in text.bytes() {
        let worth: i32 = worths[usize::from(digit)].filter(|_| shift < 20)?;
        bits |= (worth % 32) << shift;
        shift += 5;
        if worth < 32 {
            numbers.push((bits >> 1 ^ -(bits & 1)) as f32);
            (bits, shift) = (0, 0);
        }
    }
    (shift == 0).then_some(numbers)
}

impl From<Network> for Stored {
    fn from(Network { suits, course, layers }: Network) -> Self {
        let mut numbers = String::new();
        pack(&mut numbers, layers.outputs.as_flattened().as_flattened(), FINE);
        layers.contexts.iter().for_each(|row| pack(&mut numbers, &row.0, FINE));
        let mut sieve = layers.sieve.clone();
        sieve.resize(CLEARS + layers.facts.len(), 0.0);
        pack(&mut numbers, &sieve, FINE);
        layers.facts.iter().for_each(|row| pack(&mut numbers, &row.0, COARSE));
        Self { suits, course: Some(course), rows_a_tap: None, numbers }
    }
}

impl TryFrom<Stored> for Network {
    type Error = &'static str;

    fn try_from(Stored { suits, course, rows_a_tap, numbers }: Stored) -> Result<Self, Self::Error> {
        let (course, layers) = match (course, rows_a_tap) {
            (Some(course), None) if !course.is_sound() => return Err("a network's course is impossible"),
            (Some(course), None) => {
                let layers = read_packed(&numbers, course.stages.len());
                (course, layers)
            }
            (None, Some(rows_a_tap)) => {
                (Course { stages: vec![Stage { rows_a_tap, lines: 0 }], ends: false }, read_narrow(&numbers))
            }
            _ => return Err("a network needs either `course` or `rows_a_tap`"),
        };
        Ok(Self { suits, course, layers: Arc::new(layers.ok_or(DAMAGED)?) })
    }
}

fn read_packed(text: &str, stages: usize) -> Option<Layers> {
    let mut numbers = unpack(text)?;
    let (outputs, rest) = numbers.split_at_mut_checked(stages * OUTPUTS * HIDDEN)?;
    let (contexts, rest) = rest.split_at_mut_checked(stages * CONTEXTS_A_STAGE * ROW)?;
    let count = rest.len().checked_sub(CLEARS).filter(|numbers| numbers % (ROW + 1) == 0)? / (ROW + 1);
    let (sieve, facts) = rest.split_at_mut(CLEARS + count);
    [&mut *outputs, contexts, sieve].into_iter().flatten().for_each(|number| *number /= FINE);
    facts.iter_mut().for_each(|number| *number /= COARSE);
    let rows = |numbers: &[f32]| numbers.as_chunks().0.iter().copied().map(Row).collect();
    Some(Layers {
        facts: rows(facts),
        contexts: rows(contexts),
        outputs: outputs.as_chunks().0.as_chunks().0.to_vec(),
        sieve: if sieve.iter().all(|&weight| weight == 0.0) { Vec::new() } else { sieve.to_vec() },
    })
}

/// Such a network is one in which all that it lacks is zero, and which sees no risk.
fn read_narrow(text: &str) -> Option<Layers> {
    let bytes = BASE64_STANDARD.decode(text).ok()?;
    let numbers: Vec<_> =
        bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / FINE).collect();
    let (by_unit, rows) = numbers.split_at_checked(NARROW * HEADS)?;
    let (rows, []) = rows.as_chunks::<{ HEADS + NARROW }>() else { return None };
    let mut outputs = [[0.0; HIDDEN]; OUTPUTS];
    by_unit.iter().enumerate().for_each(|(index, &weight)| outputs[index % HEADS][index / HEADS] = weight);
    let width = (1..=MAX_WIDTH).find(|&width| count_outline_facts(width) == rows.len());
    let mut facts = vec![Row::ZERO; width.map_or(0, count_facts)];
    for (fact, row) in facts.iter_mut().zip(rows) {
        fact.0[..HEADS].copy_from_slice(&row[..HEADS]);
        fact.0[OUTPUTS..][..NARROW].copy_from_slice(&row[HEADS..]);
    }
    let mut contexts = vec![Row::ZERO; CONTEXTS_A_STAGE];
    contexts[0].0[HEADS..OUTPUTS].fill(-12.0);
    Some(Layers { facts, contexts, outputs: vec![outputs], sieve: Vec::new() })
}
