//! `stackwell bot`: the bot plays games by itself, or is fitted to a rule file.

use std::io::{Read, Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::json;
use stackwell_bot::{Aim, Bot, Skill, Tuning, Weights};
use stackwell_engine::{Ending, Game, Handling, Setup, Start};
use stackwell_records::{FolderStore, Store};
use stackwell_tbp::Guest;

use crate::Outcome;
use crate::rules::Picks;

const MAX_WEIGHTS_BYTES: u64 = 16 << 20;

type Figure = fn(&Played) -> u64;
type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    conditions: Conditions,
    /// How many games to play, each with the next seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Stop a game after this many pieces
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_pieces: u32,
    /// Play by the weights in this file, not by those that are built in or that `tune` saved
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Let an outside bot play, by the Tetris Bot Protocol
    #[arg(long, value_name = "COMMAND", conflicts_with = "weights")]
    bot: Option<String>,
    /// The time that an outside bot has for each piece
    #[arg(long, value_name = "MS", default_value_t = 20, requires = "bot", value_parser = value_parser!(u64).range(..=60_000))]
    think: u64,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Fit the bot's weights to a game, and save them for `stackwell bot` to find
    Tune {
        #[command(flatten)]
        conditions: Conditions,
        /// Rounds of trial and selection
        #[arg(long, value_name = "N", default_value_t = Tuning::default().rounds)]
        rounds: u32,
        /// Also teach a neural network, from this many million moves at each speed (games without hold)
        #[arg(long, value_name = "MILLIONS", default_value_t = 0)]
        network: u16,
        /// Fit for attacking an opponent, not for playing alone
        #[arg(long, requires = "weights")]
        versus: bool,
        /// Save to this file instead
        #[arg(long, value_name = "FILE")]
        weights: Option<PathBuf>,
    },
}

/// The game, and the limits under which the bot plays it.
#[derive(Args)]
struct Conditions {
    #[arg(value_name = "PRESET|FILE", required = true)]
    rules: Option<String>,
    #[command(flatten)]
    picks: Picks,
    /// The starting level
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// The first game's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// The most presses a second of Left and Right, and of the turn buttons
    #[arg(long, value_name = "HZ", default_value_t = Skill::default().tap_rate, value_parser = tap_rate)]
    tap_rate: f32,
    /// Frames before the bot may act on a new preview
    #[arg(long, value_name = "FRAMES", default_value_t = 0, value_parser = value_parser!(u32).range(..=600))]
    reaction: u32,
    /// About how many stacks to judge for each move: more is stronger and slower
    #[arg(long, value_name = "N", default_value_t = Skill::default().nodes)]
    nodes: u64,
}

fn tap_rate(text: &str) -> Result<f32, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|rate| (0.5..=120.0).contains(rate))
        .ok_or("give a number from 0.5 to 120")
}

impl Conditions {
    fn setup(&self) -> Fallible<Setup> {
        let rules = self.picks.resolve(self.rules.as_deref().unwrap_or_default())?;
        let start = Start::chosen(&rules, self.level);
        Ok(Setup::new(rules, Handling::default(), self.seed, start)?)
    }

    fn skill(&self) -> Skill {
        let mut skill = Skill::default();
        (skill.tap_rate, skill.reaction, skill.nodes) = (self.tap_rate, self.reaction, self.nodes);
        skill
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let Some(Command::Tune { conditions, rounds, network, versus, weights }) = arguments.command else {
        return play(&arguments);
    };
    let mut tuning = Tuning::default();
    (tuning.rounds, tuning.network_moves) = (rounds, u64::from(network) * 1_000_000);
    tune(&conditions, tuning, if versus { Aim::Versus } else { Aim::Solo }, weights.as_deref())
}

/// Where `tune` keeps the weights for these rules, in the player's store.
fn saved_name(setup: &Setup) -> String {
    format!("weights/{:016x}.json", setup.rules().digest())
}

fn read_weights(path: &Path) -> Fallible<Weights> {
    let mut bytes = Vec::new();
    let read =
        std::fs::File::open(path).and_then(|file| file.take(MAX_WEIGHTS_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok(Weights::from_json(&bytes).map_err(|error| format!("{}: {error}", path.display()))?)
}

/// The bot, with any weights that were saved for these rules.
fn tuned_bot(setup: &Setup) -> Bot {
    let bot = Bot::new(setup.rules(), Aim::Solo);
    let saved = FolderStore::home().map(|store| store.root().join(saved_name(setup)));
    let Some(path) = saved.filter(|path| path.exists()) else { return bot };
    match read_weights(&path) {
        Ok(weights) => {
            eprintln!("Using the weights in {}.", path.display());
            bot.with_weights(weights)
        }
        Err(error) => {
            eprintln!("warning: {error}. Using the built-in weights.");
            bot
        }
    }
}

pub fn progress_bar(length: u64, template: &str) -> Fallible<ProgressBar> {
    Ok(ProgressBar::new(length).with_style(ProgressStyle::with_template(template)?))
}

fn play(arguments: &Arguments) -> Outcome {
    let (setup, skill) = (arguments.conditions.setup()?, arguments.conditions.skill());
    let bot = match &arguments.weights {
        Some(path) => Bot::new(setup.rules(), Aim::Solo).with_weights(read_weights(path)?),
        None => tuned_bot(&setup),
    };
    let bar = progress_bar(arguments.games.into(), "{bar:30} {pos}/{len} games, {elapsed} {msg}")?;
    let play_one = |number: u32| {
        let setup = setup.with_seed(setup.seed().wrapping_add(number));
        let game = bot.play_out(&setup, skill, arguments.max_pieces, |game| {
            let pieces = game.view(&setup).pieces();
            if pieces % 100 == 0 {
                bar.set_message(format!("(seed {}: {pieces} pieces)", setup.seed()));
            }
        });
        bar.inc(1);
        Played::new(&game, &setup, arguments.max_pieces)
    };
    let host_one = |number: u32, command: &str| -> Fallible<_> {
        let setup = setup.with_seed(setup.seed().wrapping_add(number));
        let mut guest = Guest::launch(command, setup.rules(), Duration::from_millis(arguments.think), skill)?;
        let (game, forfeit) = stackwell_tbp::solo(&mut guest, &setup, arguments.max_pieces);
        let played = Played::new(&game, &setup, arguments.max_pieces);
        bar.inc(1);
        let Some(forfeit) = forfeit else { return Ok(played) };
        bar.suspend(|| eprintln!("seed {}: {forfeit}", setup.seed()));
        Ok(Played { ending: "forfeit", ..played })
    };
    let games: Vec<_> = match &arguments.bot {
        Some(command) => {
            (0..arguments.games).map(|number| host_one(number, command)).collect::<Fallible<_>>()?
        }
        None => (0..arguments.games).into_par_iter().with_max_len(1).map(play_one).collect(),
    };
    bar.finish_and_clear();
    let figures: [(_, Figure); 3] = [
        ("score", |game| game.score),
        ("lines", |game| game.lines.into()),
        ("pieces", |game| game.pieces.into()),
    ];
    let summaries = figures.map(|(name, figure)| (name, mean_and_median(games.iter().map(figure).collect())));
    let out = &mut stdout().lock();
    if arguments.json {
        let mut report = json!({ "games": games });
        for (name, [mean, median]) in summaries {
            (report["mean"][name], report["median"][name]) = (mean.into(), median.into());
        }
        return Ok(writeln!(out, "{report:#}")?);
    }
    writeln!(out, "{:>10} {:>14} {:>8} {:>8} {:>6}  ending", "seed", "score", "lines", "pieces", "level")?;
    for Played { seed, score, lines, pieces, level, grade, ending, .. } in &games {
        let grade = grade.as_ref().map_or(String::new(), |grade| format!(", grade {}", grade.escape_debug()));
        writeln!(out, "{seed:>10} {score:>14} {lines:>8} {pieces:>8} {level:>6}  {ending}{grade}")?;
    }
    for (index, label) in ["mean", "median"].into_iter().enumerate().filter(|_| games.len() > 1) {
        let [score, lines, pieces] = summaries.map(|(_, summary)| summary[index]);
        writeln!(out, "{label:>10} {score:>14.0} {lines:>8.0} {pieces:>8.0}")?;
    }
    Ok(())
}

#[derive(serde::Serialize)]
struct Played {
    seed: u32,
    score: u64,
    lines: u32,
    pieces: u32,
    level: u32,
    frames: u32,
    grade: Option<String>,
    ending: &'static str,
}

impl Played {
    fn new(game: &Game, setup: &Setup, max_pieces: u32) -> Self {
        let view = game.view(setup);
        Self {
            seed: setup.seed(),
            score: view.score(),
            lines: view.lines(),
            pieces: view.pieces(),
            level: view.level(),
            frames: view.frame(),
            grade: view.grade().map(|(_, name)| name.to_owned()),
            ending: match view.ending() {
                Some(Ending::Finished) => "finished",
                Some(Ending::OutOfTime) => "out-of-time",
                Some(_) => "topped-out",
                None if view.pieces() >= max_pieces => "max-pieces",
                None => "stalled",
            },
        }
    }
}

/// Of one figure or more.
fn mean_and_median(mut figures: Vec<u64>) -> [f64; 2] {
    figures.sort_unstable();
    let mean =
        |figures: &[u64]| figures.iter().map(|&figure| figure as f64).sum::<f64>() / figures.len() as f64;
    [mean(&figures), mean(&figures[(figures.len() - 1) / 2..=figures.len() / 2])]
}

fn tune(conditions: &Conditions, tuning: Tuning, aim: Aim, path: Option<&Path>) -> Outcome {
    let setup = conditions.setup()?;
    if tuning.network_moves > 0 && (setup.rules().spec().controls.hold || aim != Aim::Solo) {
        return Err("a network can only learn a solo game without hold: leave out --network".into());
    }
    let (store, name) = match path {
        Some(path) => {
            let name =
                path.file_name().and_then(|name| name.to_str()).ok_or("--weights needs a file's name")?;
            let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            (FolderStore::new(folder), name.to_owned())
        }
        None => {
            (FolderStore::home().ok_or("there is no home folder: give --weights FILE")?, saved_name(&setup))
        }
    };
    let bot = if aim == Aim::Solo { tuned_bot(&setup) } else { Bot::new(setup.rules(), aim) };
    let bar = progress_bar(1000, "{bar:30} {percent}% tuned, about {eta} to go")?;
    let weights =
        bot.tune(&setup, conditions.skill(), tuning, &|share| bar.set_position((share * 1000.0) as u64));
    bar.finish_and_clear();
    let place = store.locate(&name);
    store
        .write(&name, weights.to_json().as_bytes())
        .map_err(|error| format!("cannot write {place}: {error}"))?;
    Ok(writeln!(stdout(), "Saved the weights in {place}.")?)
}
