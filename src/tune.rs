//! `stackwell bot tune`: fits the bot to a game.

use std::io::{Write, stdout};
use std::path::PathBuf;

use stackwell_bot::{Aim, Tuning};

use crate::bot::Conditions;
use crate::files::{self, Kind};
use crate::{Outcome, console, weights};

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
}

pub fn run(Arguments { conditions, rounds, network, versus, out }: Arguments) -> Outcome {
    let setup = conditions.setup()?;
    let bot = conditions.bot(&setup, if versus { Aim::Versus } else { Aim::Solo })?;
    if !bot.has_weights() {
        return Err("the bot has no weights to tune in a game that clears by colour".into());
    }
    if network > 0 && !bot.can_learn_network() {
        return Err("a network can only learn a solo game without hold, or one that is played for combos or for attack by spins: leave out --network".into());
    }
    let path = match out {
        Some(path) => path,
        None => {
            let path = weights::saved_path(setup.rules())?;
            std::fs::create_dir_all(path.with_file_name(""))
                .map_err(|error| files::unwritable(&path, error))?;
            path
        }
    };
    files::check_output(&path, &WEIGHTS, |path| weights::read(path).is_ok())?;

    let mut tuning = Tuning::default();
    tuning.rounds = rounds;
    tuning.network_moves = u64::from(network) * 1_000_000;
    let bar = console::progress_bar(STEPS.into(), "{percent}% tuned, about {eta} to go")?;
    let progress = |share| bar.set_position((share * f32::from(STEPS)) as u64);
    let weights = bot.tune(&setup, conditions.skill(), tuning, &progress);
    drop(bar);
    files::write(&path, weights.to_json().as_bytes())?;
    Ok(writeln!(stdout(), "Saved the weights in {}.", files::shown(&path))?)
}
