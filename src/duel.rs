//! `stackwell duel`: two bots play each other.

use std::io::{Write, stdout};
use std::time::Duration;

use stackwell_engine::{PieceSet, SetupError};
use stackwell_tbp::{BotMatch, Standings};

use crate::interrupt::Interrupt;
use crate::picks::{GAME, GAME_HELP, Picks, SET_HELP};
use crate::{Outcome, bot, console, tbp};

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
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { rules, bot, against, picks, games, seed, set, think, max_pieces } = arguments;
    let seed = bot::first_seed(seed, set);
    let against = against.map_or_else(|| our_bot(&rules, &picks), Ok)?;
    let rules = stackwell_tbp::protocol_rules(&picks.resolve(&rules)?)?;
    if set.is_some() && !PieceSet::suits(&rules) {
        return Err(SetupError::Set.into());
    }
    let duel = BotMatch { rules, set, commands: [bot, against], think, max_pieces };
    let bar = console::progress_bar(games.into(), "{pos}/{len} games, {elapsed}")?;
    let (interrupt, mut standings) = (Interrupt::catch()?, Standings::default());
    let mut play = || -> Outcome {
        for seed in (0..games).map(|game| seed.wrapping_add(game)) {
            let Some(result) = duel.play(seed, &interrupt.stop)? else { break };
            bar.suspend(|| writeln!(stdout(), "seed {seed}: {result}"))?;
            standings.add(result);
            bar.inc(1);
        }
        Ok(())
    };
    let played = play();
    drop(bar);
    let printed = if standings.is_empty() { Ok(()) } else { writeln!(stdout(), "{standings}") };
    interrupt.pass_on()?;
    played?;
    Ok(printed?)
}

/// The command that starts this program again, as a bot for these rules.
fn our_bot(rules: &str, picks: &Picks) -> Outcome<String> {
    let (program, flags) = (std::env::current_exe()?, picks.to_arguments());
    let program = program.to_string_lossy();
    let words = [&program, "tbp"].into_iter().chain(flags.iter().map(String::as_str)).chain(["--", rules]);
    Ok(stackwell_tbp::command_line(words))
}
