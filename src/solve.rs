//! `stackwell solve`: counts and lists the perfect clears of a stack.
//!
//! # `stackwell solve`
//!
//! The hold and half turns are used where the rules have them. In a wider well, a fumen's stack stands at the
//! left wall. A `--board` has `/` between its rows, `#` or a letter for a block, and `.` for none. `--json`
//! prints these keys.
//!
//! | key | meaning |
//! | --- | --- |
//! | `solved`, `queues` | How many queues have a clear, and how many there are. |
//! | `tried` | How many queues were searched. |
//! | `complete` | It is false if Ctrl-C or `--limit` cut anything short. |
//! | `failures` | The first 100 queues with no clear. |
//! | `solutions` | With `--solutions`: each as a fumen, or as a drawing with `/` between rows and a space between pages. |
//! | `plays` | For each solution, a `queue` that has it, and its `moves`. A move has `piece`, `hold`, and `cells` as `[x, y]` in the well as it is by then. |

use std::io::{self, Write};
use std::sync::atomic::Ordering;

use serde_json::{Value, json};
use stackwell_engine::{Kind, Rules, Start};
use stackwell_records::{fumen, opening, text};
use stackwell_solve::{Count, Options, Pattern, Problem, Solution, Solutions, Solver, Step, read_stack};

use crate::interrupt::Interrupt;
use crate::picks::{GAME, GAME_HELP, Picks};
use crate::{Outcome, console};

/// The queues with no clear that are named in words. JSON has more.
const FAILURES_SHOWN: usize = 5;

#[derive(clap::Args)]
#[command(
    after_help = "Example: stackwell solve --fumen 'v115@9gD8DeF8CeG8BeH8CeC8JeAgH' --queue '*p4' --lines 4"
)]
pub struct Arguments {
    #[arg(value_name = GAME, help = GAME_HELP, default_value = "modern")]
    rules: String,
    /// The stack, as a fumen string or link. Without this or --board, it is the one that the rules start with
    #[arg(long, value_name = "STRING")]
    fumen: Option<String>,
    /// The fumen's page [default: 1]
    #[arg(long, value_name = "N", requires = "fumen", value_parser = clap::value_parser!(u16).range(1..))]
    page: Option<u16>,
    /// The stack as a drawing, for any well: top row first, as in '####....##/####...###'
    #[arg(long, value_name = "DRAWING", conflicts_with = "fumen")]
    board: Option<String>,
    /// The queues to try, such as TIO, 'T,*p4' or '[SZ]p2,[^T]'. Without it, the fumen's quiz or the rules' own queue
    #[arg(long, value_name = "PATTERN")]
    queue: Option<String>,
    /// The lines to clear. No block may pass that height
    #[arg(long, value_name = "N", default_value_t = 4)]
    lines: usize,
    /// Do not use the hold
    #[arg(long)]
    no_hold: bool,
    /// Do not use half turns
    #[arg(long)]
    no_half_turns: bool,
    /// List the different solutions: as fumens, or as drawings where a fumen cannot hold them
    #[arg(long)]
    solutions: bool,
    /// The most solutions to list
    #[arg(long, value_name = "N", default_value_t = 10_000, requires = "solutions", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    limit: u32,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Share the count between this many threads [default: one for each core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    picks: Picks,
}

impl Arguments {
    fn start(&self, rules: &Rules) -> Outcome<Start> {
        let mut start = opening::in_full(rules, &Start::default());
        if let Some(drawing) = &self.board {
            start.board = read_stack(rules, drawing)?;
        } else if let Some(text) = &self.fumen {
            let (pages, number) = (fumen::decode(text)?, usize::from(self.page.unwrap_or(1)));
            let missing = || format!("there is no page {number}: the fumen ends at page {}", pages.len());
            start = pages.get(number - 1).ok_or_else(missing)?.start(rules)?;
        }
        Ok(start)
    }

    fn pattern(&self, rules: &Rules, start: &Start) -> Outcome<Pattern> {
        let held = start.hold.filter(|_| !self.no_hold);
        match &self.queue {
            Some(text) => Ok(Pattern::parse(rules, text)?),
            None if start.queue.is_empty() => {
                Err("there are no pieces to play: give --queue, as in --queue TIOLJSZTIOL or, with a stack, --queue '*p7'".into())
            }
            None => Ok(Pattern::of(&held.into_iter().chain(start.queue.iter().copied()).collect::<Vec<_>>())),
        }
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let rules = &arguments.picks.resolve(&arguments.rules)?;
    let solver =
        Solver::new(rules, Options::default().hold(!arguments.no_hold).half_turns(!arguments.no_half_turns))?;
    let start = arguments.start(rules)?;
    let pattern = &arguments.pattern(rules, &start)?;
    let problem = &solver.problem(&start.board, arguments.lines)?;
    if let Some(obstacle) = problem.obstacle(pattern) {
        console::warn(obstacle);
    } else if problem.pieces_used(pattern) < pattern.length() {
        let used = problem.pieces_used(pattern);
        console::note(format_args!(
            "note: each queue is cut to the pieces that can matter, its first {used}"
        ));
    }

    let interrupt = Interrupt::catch()?;
    let goes_on = || !interrupt.stop.load(Ordering::Relaxed);
    // Each thread has tables of its own, so a large machine would run out of memory before it ran out of cores.
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8));
    let bar = console::progress_bar(1, "{pos} of {len} queues, about {eta} to go")?;
    let count = problem.count(pattern, arguments.threads.map_or_else(cores, usize::from), &|progress| {
        bar.set_length(progress.queues);
        bar.set_position(progress.tried);
        goes_on()
    })?;
    drop(bar);
    let mut found = None;
    if arguments.solutions {
        let bar = console::progress_bar(arguments.limit.into(), "{pos} solutions, {elapsed}")?;
        let mut watch = |found: usize| {
            bar.set_position(found as u64);
            goes_on()
        };
        found = Some(match count.solved {
            _ if count.tried < count.queues => Solutions { list: Vec::new(), is_complete: false },
            0 => Solutions { list: Vec::new(), is_complete: true },
            _ => problem.solutions(pattern, arguments.limit as usize, &mut watch)?,
        });
    }

    let out = &mut io::BufWriter::new(io::stdout().lock());
    if arguments.json {
        writeln!(out, "{}", to_json(problem, &count, found.as_ref()))?;
    } else {
        write_words(out, problem, &count, found.as_ref())?;
    }
    out.flush()?;
    if goes_on() && found.is_some_and(|found| !found.is_complete) {
        console::warn(format_args!(
            "there are more solutions than {}: raise --limit for the rest",
            arguments.limit
        ));
    }
    Ok(interrupt.pass_on()?)
}

/// A queue as a pattern would give it.
fn queue_text(rules: &Rules, queue: &[Kind]) -> String {
    let are_letters = rules.pieces().iter().all(|piece| piece.name().chars().count() == 1);
    let names: Vec<_> = queue.iter().map(|&kind| rules.piece(kind).name()).collect();
    text::printable(&names.join(if are_letters { "" } else { "," }))
}

fn as_fumen(problem: &Problem, solution: &Solution) -> Option<String> {
    fumen::encode_stacks(problem.rules(), &problem.pictures(solution)).ok()
}

fn to_json(problem: &Problem, count: &Count, found: Option<&Solutions>) -> Value {
    let rules = problem.rules();
    let failures: Vec<_> = count.failures.iter().map(|queue| queue_text(rules, queue)).collect();
    let is_complete = count.tried == count.queues && found.is_none_or(|found| found.is_complete);
    let mut answer = json!({
        "solved": count.solved, "queues": count.queues, "tried": count.tried, "complete": is_complete, "failures": failures,
    });
    if let Some(Solutions { list, .. }) = found {
        let step = |&Step { at, hold }: &Step| json!({ "piece": rules.piece(at.kind).name(), "hold": hold, "cells": rules.cells(at).collect::<Vec<_>>() });
        let play = |it: &Solution| json!({ "queue": queue_text(rules, &it.queue), "moves": Value::from_iter(it.steps.iter().map(step)) });
        answer["solutions"] =
            list.iter().map(|it| as_fumen(problem, it).unwrap_or_else(|| problem.drawing(it))).collect();
        answer["plays"] = list.iter().map(play).collect();
    }
    answer
}

fn write_words(
    out: &mut impl Write,
    problem: &Problem,
    count: &Count,
    found: Option<&Solutions>,
) -> io::Result<()> {
    let (rules, &Count { solved, tried, queues, .. }) = (problem.rules(), count);
    if tried < queues {
        writeln!(out, "Stopped after {tried} of {queues} queues, with {solved} solved")?;
    } else {
        // Rounding must not turn "nearly all" into all, or "a few" into none.
        let percent = 100.0 * solved as f64 / queues as f64;
        let percent = if solved == 0 || solved == queues { percent } else { percent.clamp(0.01, 99.99) };
        writeln!(out, "Solved {solved} of {queues} ({percent:.2}%)")?;
    }
    if solved > 0 && solved < tried {
        let shown: Vec<_> =
            count.failures.iter().take(FAILURES_SHOWN).map(|it| queue_text(rules, it)).collect();
        let more = Some(tried - solved - shown.len() as u64).filter(|&more| more > 0);
        writeln!(
            out,
            "No clear: {}{}",
            shown.join(" "),
            more.map_or(String::new(), |more| format!(" and {more} more"))
        )?;
    }
    for solution in found.iter().flat_map(|found| &found.list) {
        if let Some(fumen) = as_fumen(problem, solution) {
            writeln!(out, "{fumen}")?;
            continue;
        }
        let order: Vec<_> = solution.steps.iter().map(|step| step.at.kind).collect();
        writeln!(out, "\n{}", queue_text(rules, &order))?;
        let drawing = problem.drawing(solution);
        let pages: Vec<Vec<&str>> = drawing.split(' ').map(|page| page.split('/').collect()).collect();
        for row in 0..pages[0].len() {
            writeln!(out, "{}", pages.iter().map(|page| page[row]).collect::<Vec<_>>().join("  "))?;
        }
    }
    Ok(())
}
