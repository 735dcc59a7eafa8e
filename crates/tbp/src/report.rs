//! The results of a series, written as they come, as a table or as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;
use stackwell_engine::{Ending, Game, Setup};
use stackwell_records::Replay;

use crate::recording::Recording;
use crate::wire::printable;
use crate::{Forfeit, json_games};

const INTERRUPTED: &str = "interrupted";
pub(crate) const MAX_PIECES: &str = "max-pieces";

/// Writes the games of a [`Series`](crate::Series) in the order of their seeds, each as soon as it can.
pub struct Report<W> {
    out: W,
    as_json: bool,
    first_seed: u32,
    written: Vec<Played>,
    /// Games that ended before an earlier one, by their place in the series.
    waiting: BTreeMap<u32, Played>,
}

/// How one game went.
#[derive(Serialize)]
pub struct Played {
    /// What decided its pieces.
    pub seed: u32,
    /// Its points.
    pub score: u64,
    /// The lines cleared.
    lines: u32,
    /// The pieces that locked.
    pub pieces: u32,
    /// The links of its longest chain, where a plain clear is 1.
    chain: u8,
    /// The level at its end.
    level: u32,
    /// Its length in frames.
    frames: u32,
    /// The grade, in rules that have grades.
    grade: Option<String>,
    /// `topped-out`, `finished`, `failed` (by a condition of the rules), `out-of-time`, `max-pieces`, or
    /// `stalled` in rules where a piece never locks. An outside bot's game can also end as [`forfeit` or
    /// `out-of-reach`](bot-protocol.md#when-a-bot-cannot-go-on).
    ending: &'static str,
    /// Why an outside bot gave it up.
    #[serde(skip)]
    pub forfeit: Option<Forfeit>,
    /// The game, if it was recorded.
    #[serde(skip)]
    pub replay: Option<Box<Replay>>,
}

#[derive(Serialize)]
struct Average {
    score: f64,
    lines: f64,
    pieces: f64,
    chain: f64,
}

pub(crate) fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Finished => "finished",
        Ending::OutOfTime => "out-of-time",
        Ending::Failed => "failed",
        _ => "topped-out",
    }
}

impl Played {
    pub(crate) fn new(
        game: &Game,
        setup: &Setup,
        max_pieces: u32,
        stopped: bool,
        forfeit: Option<Forfeit>,
        recording: Recording,
    ) -> Self {
        let view = game.view(setup);
        Self {
            seed: setup.seed(),
            score: view.score(),
            lines: view.lines(),
            pieces: view.pieces(),
            chain: view.longest_chain(),
            level: view.level(),
            frames: view.frame(),
            grade: view.grade().map(|(_, name)| name.to_owned()),
            replay: recording.finish(game).map(Box::new),
            ending: match view.ending() {
                Some(ending) => ending_name(ending),
                None if view.pieces() >= max_pieces => MAX_PIECES,
                // Ctrl-C ends an outside bot too, which is no forfeit.
                None if stopped => INTERRUPTED,
                None => forfeit.as_ref().map_or("stalled", Forfeit::ending),
            },
            forfeit: forfeit.filter(|_| !stopped),
        }
    }

    /// Whether it was stopped before it had a result. A report leaves such a game out.
    pub fn is_interrupted(&self) -> bool {
        self.ending == INTERRUPTED
    }
}

impl<W: Write> Report<W> {
    /// Nothing is written until there is a game.
    pub fn new(out: W, as_json: bool, first_seed: u32) -> Self {
        Self { out, as_json, first_seed, written: Vec::new(), waiting: BTreeMap::new() }
    }

    /// Writes this game, unless an earlier one is still being played, and any that were waiting for it.
    pub fn add(&mut self, game: Played) -> io::Result<()> {
        if !game.is_interrupted() {
            self.waiting.insert(game.seed.wrapping_sub(self.first_seed), game);
        }
        while let Some(game) = self.waiting.remove(&(self.written.len() as u32)) {
            self.write(game)?;
        }
        Ok(())
    }

    /// Whether it has no game.
    pub fn is_empty(&self) -> bool {
        self.written.is_empty() && self.waiting.is_empty()
    }

    /// Writes the games that are still waiting, and the averages. The JSON is an object with `games`, `mean` and
    /// `median`; with no game, the last two are `null`.
    pub fn finish(mut self) -> io::Result<()> {
        std::mem::take(&mut self.waiting).into_values().try_for_each(|game| self.write(game))?;
        let averages = [("mean", self.average(mean)), ("median", self.average(median))];
        if self.as_json {
            let (is_empty, rest) =
                (self.is_empty(), json!({ "mean": averages[0].1, "median": averages[1].1 }));
            json_games::finish(&mut self.out, is_empty, &rest)?;
        } else if self.written.len() > 1 {
            for (label, average) in averages {
                let Some(Average { score, lines, pieces, chain }) = average else { continue };
                writeln!(self.out, "{label:>10} {score:>14.0} {lines:>8.0} {pieces:>8.0} {chain:>6.1}")?;
            }
        }
        self.out.flush()
    }

    fn write(&mut self, game: Played) -> io::Result<()> {
        let (out, is_first) = (&mut self.out, self.written.is_empty());
        if self.as_json {
            json_games::add(out, is_first, &json!(game))?;
        } else {
            if is_first {
                writeln!(out, "      seed          score    lines   pieces  chain  level  ending")?;
            }
            let Played { seed, score, lines, pieces, chain, level, grade, ending, .. } = &game;
            let grade = grade.as_ref().map_or(String::new(), |grade| format!(", grade {}", printable(grade)));
            writeln!(
                out,
                "{seed:>10} {score:>14} {lines:>8} {pieces:>8} {chain:>6} {level:>6}  {ending}{grade}"
            )?;
        }
        self.written.push(game);
        self.out.flush()
    }

    fn average(&self, of: fn(&mut [u64]) -> f64) -> Option<Average> {
        let average =
            |figure: fn(&Played) -> u64| of(&mut self.written.iter().map(figure).collect::<Vec<_>>());
        (!self.written.is_empty()).then(|| Average {
            score: average(|game| game.score),
            lines: average(|game| game.lines.into()),
            pieces: average(|game| game.pieces.into()),
            chain: average(|game| game.chain.into()),
        })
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

    fn played(seed: u32, ending: &'static str) -> Played {
        let (grade, forfeit, replay) = (None, None, None);
        Played {
            seed,
            score: 10,
            lines: 1,
            pieces: 3,
            chain: 1,
            level: 0,
            frames: 9,
            grade,
            ending,
            forfeit,
            replay,
        }
    }

    #[test]
    fn games_keep_their_order_and_one_that_was_interrupted_holds_none_back() {
        let mut out = Vec::new();
        let mut report = Report::new(&mut out, true, u32::MAX);
        for (seed, ending) in [(0, "finished"), (2, "finished"), (u32::MAX, "finished"), (1, INTERRUPTED)] {
            report.add(played(seed, ending)).unwrap();
        }
        assert_eq!(report.written.len(), 2);
        report.finish().unwrap();
        let average = json!({ "score": 10.0, "lines": 1.0, "pieces": 3.0, "chain": 1.0 });
        let games = [u32::MAX, 0, 2].map(|seed| played(seed, "finished"));
        let whole = json!({ "games": games, "mean": average, "median": average });
        assert_eq!(String::from_utf8(out).unwrap(), format!("{whole:#}\n"));
    }

    #[test]
    fn a_report_of_no_games_is_still_json() {
        let mut out = Vec::new();
        Report::new(&mut out, true, 1).finish().unwrap();
        let read: serde_json::Value = serde_json::from_slice(&out).unwrap();
        assert_eq!(read, json!({ "games": [], "mean": null, "median": null }));
    }

    #[test]
    fn the_median_is_the_middle_figure_or_the_mean_of_two() {
        assert_eq!([median(&mut [7]), median(&mut [9, 1, 2]), median(&mut [9, 1, 3, 2])], [7.0, 2.0, 2.5]);
    }
}
