//! An evolution strategy for the linear weights. It scales each, so signs stay and zeros stay zero.

use rayon::prelude::*;

use crate::features::Linear;

/// Changes tried in a round, each in both directions.
const PAIRS: usize = 12;
const PARENTS: usize = 6;
const FIRST_SPREAD: f32 = 0.7;
const LAST_SPREAD: f32 = 0.3;
/// Trials that decide whether the result beats the start.
const FINAL_TRIALS: u32 = 12;

/// Improves the weights. `fitness` plays a trial from a seed, and all the trials of a round have the same seed.
pub(crate) fn evolve(
    start: Linear,
    rounds: u32,
    seed: u32,
    fitness: impl Fn(&Linear, u32) -> f32 + Sync,
    report: &(dyn Fn() -> bool + Sync),
) -> Linear {
    let (mut mean, mut random) = (start, fastrand::Rng::with_seed(seed.into()));
    let scaled = |mut weights: Linear, changes: &[f32]| {
        weights
            .each_mut()
            .zip(changes)
            .for_each(|(weight, change)| *weight = (*weight * change.exp()).clamp(-1e3, 1e3));
        weights
    };
    for round in 0..rounds {
        let spread = FIRST_SPREAD + (LAST_SPREAD - FIRST_SPREAD) * round as f32 / rounds as f32;
        let mut changes: Vec<Vec<f32>> = Vec::new();
        for _ in 0..PAIRS {
            let change: Vec<_> = mean.each_mut().map(|_| spread * (random.f32() - random.f32())).collect();
            changes.extend([change.iter().map(|change| -change).collect(), change]);
        }
        let seed = random.u32(..);
        let mut tried: Vec<_> =
            changes.par_iter().map(|change| (fitness(&scaled(mean, change), seed), change)).collect();
        tried.sort_by(|a, b| b.0.total_cmp(&a.0));
        let average = |index: usize| {
            tried[..PARENTS].iter().map(|(_, change)| change[index]).sum::<f32>() / PARENTS as f32
        };
        mean = scaled(mean, &(0..changes[0].len()).map(average).collect::<Vec<_>>());
        if !report() {
            break;
        }
    }
    mean.each_mut().for_each(|weight| *weight = (*weight * 1000.0).round() / 1000.0);
    let seeds: Vec<_> = (0..FINAL_TRIALS).map(|_| random.u32(..)).collect();
    let gains: Vec<_> = seeds.par_iter().map(|&seed| fitness(&mean, seed) - fitness(&start, seed)).collect();
    if gains.iter().sum::<f32>() > 0.0 { mean } else { start }
}
