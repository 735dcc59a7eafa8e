//! `stackwell duel`: two bots play each other.
//!
//! # `stackwell duel`
//!
//! [The bot protocol](bot-protocol.md#duels) says how a duel is played. Each result is printed as it comes,
//! and the standings at the end or on Ctrl-C. A game that was interrupted is neither counted nor recorded.
//! With `--record duel.swr`, several games become `duel-1.swr`, `duel-2.swr` and so on, by their seeds. If
//! any of those names is taken, nothing is played.
//!
//! `--json` prints one object. Its `names`, `wins` and `draws` are the standings, with the bot of `--bot`
//! first, and `names` is `null` if no game ended. Each of its `games` has `replay`, which is its file or
//! `null`, and these keys.

use std::io::stdout;
use std::path::{Path, PathBuf};
use std::time::Duration;

use stackwell_engine::{PieceSet, SetupError};
use stackwell_records::Replay;
use stackwell_tbp::{BotMatch, Standings};

use crate::interrupt::Interrupt;
use crate::picks::{GAME, GAME_HELP, Picks, SET_HELP};
use crate::{Outcome, bot, console, files, play, replay, tbp};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = GAME, help = GAME_HELP, default_value = "modern")]
    rules: String,
    /// The command that starts a Tetris Bot Protocol bot
    #[arg(long, value_name = "COMMAND")]
    bot: String,
    /// The command of its opponent, if that is not to be our own bot
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    #[command(flatten)]
    picks: Picks,
    /// How many games to play, each with the next seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = bot::games())]
    games: u32,
    /// The first game's seed [default: 1, or that of the piece set]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    #[arg(long, value_name = "DIGITS", help = SET_HELP)]
    set: Option<PieceSet>,
    /// The time that each bot has for each piece
    #[arg(long, value_name = "MS", default_value = "50", value_parser = tbp::think())]
    think: Duration,
    /// A game is drawn after this many pieces each
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_pieces: u32,
    /// Save the game as a new replay. Of several games, each has its seed added to the name
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { rules, bot, against, picks, games, seed, set, think, max_pieces, record, json } =
        arguments;
    let first_seed = bot::first_seed(seed, set);
    let seeds = (0..games).map(|game| first_seed.wrapping_add(game));
    let against = against.map_or_else(|| our_bot(&rules, &picks), Ok)?;
    let (resolved, about) = (picks.resolve(&rules)?, bot::about(&rules, &picks)?);
    let rules = stackwell_tbp::protocol_rules(&resolved)?;
    if set.is_some() && !PieceSet::suits(&rules) {
        return Err(SetupError::Set.into());
    }
    let path_of =
        |seed| record.as_deref().map(|path| if games > 1 { with_seed(path, seed) } else { path.into() });
    if let Some(folder) = record.as_deref().filter(|path| names_a_folder(path)) {
        return Err(
            files::unwritable(folder, "it names a folder: add a file's name, such as duel.swr").into()
        );
    }
    seeds.clone().map_while(path_of).try_for_each(|path| files::check_new(&path))?;
    path_of(first_seed).as_deref().map(replay::check_output).transpose()?;

    let mut duel = BotMatch { rules, set, commands: [bot, against], think, max_pieces, about };
    duel.caveat().into_iter().for_each(console::note);
    let bar = console::progress_bar(games.into(), "{pos}/{len} games, {elapsed}")?;
    let (interrupt, mut standings) = (Interrupt::catch()?, Standings::new(stdout(), json));
    let play = || -> Outcome {
        for seed in seeds {
            duel.about.date = play::now();
            let Some(result) = duel.play(seed, &interrupt.stop)? else { break };
            let path = path_of(seed);
            let saved =
                path.as_deref().map_or(Ok(()), |path| files::write_new(path, &result.replay.to_bytes()));
            let saved_as = path.as_deref().filter(|_| saved.is_ok()).map(Path::to_string_lossy);
            let printed = bar.suspend(|| standings.add(&result, saved_as.as_deref()));
            saved?;
            printed?;
            bar.inc(1);
        }
        Ok(())
    };
    let played = play();
    drop(bar);
    let printed = if played.is_err() && standings.is_empty() { Ok(()) } else { standings.finish() };
    interrupt.pass_on()?;
    played?;
    Ok(printed?)
}

fn names_a_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// `duel.swr` becomes `duel-7.swr`.
fn with_seed(path: &Path, seed: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{seed}."));
    name.push(path.extension().unwrap_or(Replay::EXTENSION.as_ref()));
    path.with_file_name(name)
}

/// The command that starts this program again, as a bot for these rules.
fn our_bot(rules: &str, picks: &Picks) -> Outcome<String> {
    let (program, flags) = (std::env::current_exe()?, picks.to_arguments());
    let program = program.to_string_lossy();
    let words = [&program, "tbp"].into_iter().chain(flags.iter().map(String::as_str)).chain(["--", rules]);
    Ok(stackwell_tbp::command_line(words))
}
