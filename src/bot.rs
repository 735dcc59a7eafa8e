//! `stackwell bot`: a bot plays games by itself.
//!
//! # `stackwell bot`
//!
//! With Stackwell's own bot, the same command always gives the same results. Presses are a whole number of
//! frames apart, rounded up, so a `--tap-rate` of 12 on `nes` is a press every 5 frames, and one of 14 is
//! too. `--record` marks the replay as a bot's. An [outside bot](bot-protocol.md) plays one game at a time,
//! and takes no `--nodes`, `--reaction` or `--weights`.
//!
//! After Ctrl-C, standard error says how far the games in play had come, and `--record` saves its game up to
//! there.
//!
//! `--json` prints `games`, `mean` and `median`. The last two have `score`, `lines`, `pieces` and `chain`, or
//! are `null` if no game has finished. Each of `games` has these keys.

use std::io::stdout;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc::channel;
use std::time::Duration;

use clap::{Args, Subcommand, value_parser};
use stackwell_bot::{Aim, Bot, Skill};
use stackwell_engine::{Handling, Setup, Start};
use stackwell_tbp::{Played, Report, Series};

use crate::interrupt::Interrupt;
use crate::picks::{GAME, GAME_HELP, Picks};
use crate::series::{self, Games, Seeds};
use crate::{Outcome, console, tbp, tune, weights};

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    games: Games,
    // Taken only to explain a mistyped command, which would otherwise pass for a game.
    #[arg(hide = true)]
    surplus: Option<String>,
    /// Stop a game after this many pieces
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_pieces: u32,
    /// Let a Tetris Bot Protocol bot play, which this command starts
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["weights", "nodes", "reaction"])]
    bot: Option<String>,
    /// The time that an outside bot has for each piece
    #[arg(long, value_name = "MS", default_value = "20", requires = "bot", value_parser = tbp::think())]
    think: Duration,
}

#[derive(Subcommand)]
enum Command {
    /// Fit the bot's weights to a game, and save them for `stackwell bot` to find
    Tune(tune::Arguments),
}

/// The game, and the limits under which the bot plays it.
#[derive(Args)]
pub struct Conditions {
    #[arg(value_name = GAME, help = GAME_HELP, required = true)]
    rules: Option<String>,
    #[command(flatten)]
    picks: Picks,
    /// The level to start on
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    #[command(flatten)]
    seeds: Seeds,
    /// The most presses a second of Left and Right, and of the turn buttons
    #[arg(long, value_name = "HZ", default_value_t = Skill::default().tap_rate, value_parser = tap_rate)]
    tap_rate: f32,
    /// Frames before the bot may act on a new preview
    #[arg(long, value_name = "FRAMES", default_value_t = 0, value_parser = value_parser!(u32).range(..=600))]
    reaction: u32,
    /// About how many stacks to judge for each move: more is stronger and slower
    #[arg(long, value_name = "N", default_value_t = Skill::default().nodes)]
    nodes: u64,
    /// Use the weights in this file, not those that are built in or that `tune` saved
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
}

fn tap_rate(text: &str) -> Result<f32, &'static str> {
    let rate = text.trim().parse().ok();
    rate.filter(|rate| (0.5..=120.0).contains(rate)).ok_or("give a number from 0.5 to 120")
}

impl Conditions {
    pub fn setup(&self) -> Outcome<Setup> {
        let rules = self.picks.resolve(self.rules.as_deref().unwrap_or_default())?;
        let mut start = Start::chosen(&rules, self.level);
        start.set = self.seeds.set;
        Ok(Setup::new(rules, Handling::default(), self.seeds.first(), start)?)
    }

    pub fn bot(&self, setup: &Setup, aim: Aim) -> Result<Bot, String> {
        weights::bot(setup.rules(), aim, self.weights.as_deref())
    }

    pub fn skill(&self) -> Skill {
        let mut skill = Skill::default();
        skill.tap_rate = self.tap_rate;
        skill.reaction = self.reaction;
        skill.nodes = self.nodes;
        skill
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { command, conditions, games, surplus, max_pieces, bot, think } = arguments;
    if let Some(Command::Tune(arguments)) = command {
        return tune::run(arguments);
    }
    if let Some((first, second)) = conditions.rules.as_ref().zip(surplus) {
        return Err(format!("{first:?} is not `tune`, and so {second:?} is one game too many").into());
    }
    let about = || series::about(conditions.rules.as_deref().unwrap_or_default(), &conditions.picks);
    let (setup, about) = (conditions.setup()?, games.record.is_some().then(about).transpose()?);
    let series = Series { setup, games: games.count, max_pieces, skill: conditions.skill(), record: about };
    games.check_outputs(series.setup.seed())?;
    let player = match bot {
        Some(command) => {
            series.caveat().into_iter().for_each(console::note);
            WhichBot::Outside(command)
        }
        None => WhichBot::Ours(Box::new(conditions.bot(&series.setup, Aim::Solo)?)),
    };
    let bar = console::progress_bar(games.count.into(), "{pos}/{len} games, {elapsed} {msg}")?;
    let mut report = Report::new(stdout(), games.json, series.setup.seed());
    let mut take = |mut game: Played| -> Outcome {
        if let Some(forfeit) = &game.forfeit {
            console::warn(format_args!("seed {}: {forfeit}", game.seed));
        }
        if game.is_interrupted() {
            let Played { seed, score, pieces, .. } = game;
            console::note(format_args!("seed {seed} was stopped at {score} points, after {pieces} pieces"));
        }
        let saved = game.replay.take().map(|replay| games.save(game.seed, &replay)).transpose();
        let printed = report.add(game);
        saved?;
        Ok(printed?)
    };
    let each_piece = |seed, pieces: u32| {
        if pieces.is_multiple_of(100) {
            bar.set_message(format!("(seed {seed}: {pieces} pieces)"));
        }
    };

    let (interrupt, (sender, results)) = (Interrupt::catch()?, channel());
    let (taken, played) = std::thread::scope(|scope| {
        let players = scope.spawn(|| {
            let each_game = move |game| drop(sender.send(game));
            match &player {
                WhichBot::Outside(command) => return series.host(command, think, &interrupt.stop, each_game),
                WhichBot::Ours(bot) => series.play(bot, &interrupt.stop, each_piece, each_game),
            }
            Ok(())
        });
        let taken = results.iter().try_for_each(|game| bar.suspend(|| take(game)).map(|()| bar.inc(1)));
        interrupt.stop.store(true, Ordering::Relaxed);
        (taken, players.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    drop(bar);
    let finished = if played.is_err() && report.is_empty() { Ok(()) } else { report.finish() };
    taken?;
    interrupt.pass_on()?;
    played?;
    Ok(finished?)
}

enum WhichBot {
    Ours(Box<Bot>),
    /// The command that starts it.
    Outside(String),
}
