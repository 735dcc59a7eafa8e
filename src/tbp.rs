//! `stackwell tbp`: our bot, for another game.

use std::io::{stdin, stdout};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::TypedValueParser;
use stackwell_bot::Aim;
use stackwell_tbp::Thinking;

use crate::picks::{GAME, Picks};
use crate::{Outcome, console, weights};

const MAX_NODES: u64 = 30_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The rules that the other game has: a preset or a rule file
    #[arg(value_name = GAME, default_value = "modern")]
    rules: String,
    #[command(flatten)]
    picks: Picks,
    /// Think at least this long before a suggestion, even if it is asked for sooner
    #[arg(long, value_name = "MS", default_value = "0", value_parser = think())]
    think: Duration,
    /// Judge about this many stacks for each suggestion, so that the same messages always get the same answers
    #[arg(long, value_name = "N", conflicts_with = "think", value_parser = clap::value_parser!(u64).range(1..=MAX_NODES))]
    nodes: Option<u64>,
    /// Use the weights in this file, not those that are built in
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

pub fn think() -> impl TypedValueParser<Value = Duration> {
    clap::value_parser!(u64).range(0..=60_000).map(Duration::from_millis)
}

pub fn run(arguments: Arguments) -> Outcome {
    let rules = stackwell_tbp::protocol_rules(&arguments.picks.resolve(&arguments.rules)?)?;
    let bot = weights::bot(&rules, Aim::Versus, arguments.weights.as_deref())?;
    let thinking = arguments.nodes.map_or(Thinking::AtLeast(arguments.think), Thinking::Nodes);
    Ok(stackwell_tbp::serve(&bot, &rules, thinking, stdin(), stdout(), |why| console::warn(why))?)
}
