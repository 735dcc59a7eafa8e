//! `stackwell bot tune`: fits the bot to a game.
//!
//! # `stackwell bot tune`
//!
//! A round is one step of an evolution strategy over the linear weights. `--network` is for solo games
//! without hold, and for the styles combos, chains and attack. It carries on from a network that suits the
//! rules. `--versus` needs `--out`.
//!
//! A weights file is JSON, of at most 16 MB. It has its `version`, the tables `airborne` and `grounded`, and
//! perhaps `networks` or a `tactician`, which is the network for set-ups. `crates/bot/src/features.rs`
//! defines each weight.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use stackwell_bot::{Aim, Tuning};

use crate::bot::Conditions;
use crate::interrupt::Interrupt;
use crate::output::{Force, Kind, Output};
use crate::{Outcome, console, files, weights};

const WEIGHTS: Kind = Kind { name: "a file of weights", extension: "json", needs_extension: false };
/// The parts in which progress is counted.
const STEPS: u16 = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    conditions: Conditions,
    /// Rounds of trial and selection
    #[arg(long, value_name = "N", default_value_t = Tuning::default().rounds)]
    rounds: u32,
    /// Also teach a neural network, from this many million moves of self-play
    #[arg(long, value_name = "MILLIONS", default_value_t = 0)]
    network: u16,
    /// Fit for attacking an opponent, as `stackwell tbp --weights` does, not for playing alone
    #[arg(long, requires = "out")]
    versus: bool,
    /// Save to this file instead
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    replacing: Force,
}

pub fn run(Arguments { conditions, rounds, network, versus, out, replacing }: Arguments) -> Outcome {
    let setup = conditions.setup()?;
    let bot = conditions.bot(&setup, if versus { Aim::Versus } else { Aim::Solo })?;
    if !bot.has_weights() {
        return Err("the bot has no weights to tune in a game that clears by colour".into());
    }
    if network > 0 && !bot.can_learn_network() {
        return Err("a network can only learn a solo game without hold, or one that is played for combos or for attack by spins: leave out --network".into());
    }
    let saved = weights::saved_path(setup.rules());
    let is_named = out.is_some();
    let path = match out {
        Some(path) => path,
        None => {
            let path = saved.clone()?;
            std::fs::create_dir_all(path.with_file_name(""))
                .map_err(|error| files::unwritable(&path, error))?;
            path
        }
    };
    // Weights that tuning carries on from are improved, not lost.
    let source = conditions.weights.clone().or(saved.ok().filter(|_| !versus));
    let carries_on = source.is_some_and(|source| is_same_file(&source, &path));
    let output = Output { path, may_replace: replacing.force || is_named || carries_on };
    output.check(&WEIGHTS, |path| weights::read(path).is_ok())?;

    let mut tuning = Tuning::default();
    tuning.rounds = rounds;
    tuning.network_moves = u64::from(network) * 1_000_000;
    let caption = "{percent}% tuned, about {eta} to go. Ctrl-C stops soon, and saves";
    let (bar, interrupt) = (console::progress_bar(STEPS.into(), caption)?, Interrupt::catch()?);
    let weights = bot.tune(&setup, conditions.skill(), tuning, &|share| {
        bar.set_position((share * f32::from(STEPS)) as u64);
        !interrupt.stop.load(Ordering::Relaxed)
    });
    let (done, is_stopped) = (bar.position(), interrupt.stop.load(Ordering::Relaxed));
    drop(bar);
    if is_stopped && done == 0 {
        console::note("Stopped before anything was learnt, so nothing is saved.");
        return Ok(interrupt.pass_on()?);
    }
    output.write(weights.to_json().as_bytes())?;
    if is_stopped && done < STEPS.into() {
        let percent = done * 100 / u64::from(STEPS);
        let caveat = if network > 0 { " A network plays badly until it has learnt enough." } else { "" };
        console::note(format_args!("Stopped at {percent}%. Tuning can carry on from these weights.{caveat}"));
    }
    console::announce(format_args!("Saved the weights in {}.", files::shown(&output.path)))?;
    Ok(interrupt.pass_on()?)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
