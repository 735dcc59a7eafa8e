//! The results of a series, as a table or as JSON.

use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};
use stackwell_engine::{Ending, Game, Setup};
use stackwell_records::Replay;

use crate::tape::Tape;
use crate::wire::printable;

/// How each game of a [`Series`](crate::Series) went. It displays as a table.
pub struct Report(pub(crate) Vec<Played>);

#[derive(Serialize)]
pub(crate) struct Played {
    seed: u32,
    score: u64,
    lines: u32,
    pieces: u32,
    level: u32,
    frames: u32,
    grade: Option<String>,
    ending: &'static str,
    #[serde(skip)]
    replay: Option<Box<Replay>>,
}

#[derive(Serialize)]
struct Average {
    score: f64,
    lines: f64,
    pieces: f64,
}

impl Played {
    pub fn new(game: &Game, setup: &Setup, max_pieces: u32, forfeited: bool, tape: Tape) -> Self {
        let view = game.view(setup);
        Self {
            seed: setup.seed(),
            score: view.score(),
            lines: view.lines(),
            pieces: view.pieces(),
            level: view.level(),
            frames: view.frame(),
            grade: view.grade().map(|(_, name)| name.to_owned()),
            replay: tape.finish(game).map(Box::new),
            ending: match view.ending() {
                _ if forfeited => "forfeit",
                Some(Ending::Finished) => "finished",
                Some(Ending::OutOfTime) => "out-of-time",
                Some(_) => "topped-out",
                None if view.pieces() >= max_pieces => "max-pieces",
                None => "stalled",
            },
        }
    }
}

impl Report {
    /// An object with `games`, `mean` and `median`.
    pub fn to_json(&self) -> Value {
        json!({ "games": self.0, "mean": self.average(mean), "median": self.average(median) })
    }

    /// The first game, if it was recorded.
    pub fn replay(&self) -> Option<&Replay> {
        self.0.first()?.replay.as_deref()
    }

    fn average(&self, of: fn(&mut [u64]) -> f64) -> Average {
        let average = |figure: fn(&Played) -> u64| of(&mut self.0.iter().map(figure).collect::<Vec<_>>());
        Average {
            score: average(|game| game.score),
            lines: average(|game| game.lines.into()),
            pieces: average(|game| game.pieces.into()),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "{:>10} {:>14} {:>8} {:>8} {:>6}  ending",
            "seed", "score", "lines", "pieces", "level"
        )?;
        for Played { seed, score, lines, pieces, level, grade, ending, .. } in &self.0 {
            let grade = grade.as_ref().map_or(String::new(), |grade| format!(", grade {}", printable(grade)));
            writeln!(out, "{seed:>10} {score:>14} {lines:>8} {pieces:>8} {level:>6}  {ending}{grade}")?;
        }
        if self.0.len() > 1 {
            for (label, average) in [("mean", self.average(mean)), ("median", self.average(median))] {
                let Average { score, lines, pieces } = average;
                writeln!(out, "{label:>10} {score:>14.0} {lines:>8.0} {pieces:>8.0}")?;
            }
        }
        Ok(())
    }
}

fn mean(figures: &mut [u64]) -> f64 {
    figures.iter().map(|&figure| figure as f64).sum::<f64>() / figures.len() as f64
}

fn median(figures: &mut [u64]) -> f64 {
    figures.sort_unstable();
    let outer = figures.len().saturating_sub(1) / 2;
    let middle = outer..figures.len() - outer;
    mean(&mut figures[middle])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_is_the_middle_figure_or_the_mean_of_two() {
        assert_eq!([median(&mut [7]), median(&mut [9, 1, 2]), median(&mut [9, 1, 3, 2])], [7.0, 2.0, 2.5]);
    }
}
