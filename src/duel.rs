//! `stackwell duel`: two bots play each other.
//!
//! # `stackwell duel`
//!
//! [The bot protocol](bot-protocol.md#duels) says how a duel is played. Each result is printed as it comes,
//! and the standings at the end or on Ctrl-C. A game that was interrupted is neither counted nor recorded.
//! With `--record duel.swr`, several games become `duel-1.swr`, `duel-2.swr` and so on, by their seeds. If
//! any of those names holds an earlier match or a person's game, nothing is played without `--force`.
//!
//! `--json` prints one object. Its `names`, `wins` and `draws` are the standings, with the bot of `--bot`
//! first, and `names` is `null` if no game ended. Each of its `games` has `replay`, which is its file or
//! `null`, and these keys.

use std::io::stdout;
use std::time::Duration;

use stackwell_engine::{PieceSet, SetupError};
use stackwell_tbp::{BotMatch, Standings};

use crate::interrupt::Interrupt;
use crate::picks::{GAME, GAME_HELP, Picks};
use crate::series::{self, Games, Seeds};
use crate::{Outcome, console, play, tbp};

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
    #[command(flatten)]
    seeds: Seeds,
    #[command(flatten)]
    games: Games,
    /// The time that each bot has for each piece
    #[arg(long, value_name = "MS", default_value = "50", value_parser = tbp::think())]
    think: Duration,
    /// A game is drawn after this many pieces each
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_pieces: u32,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { rules, bot, against, picks, seeds, games, think, max_pieces } = arguments;
    let set = seeds.set;
    let against = against.map_or_else(|| our_bot(&rules, &picks), Ok)?;
    let (resolved, about) = (picks.resolve(&rules)?, series::about(&rules, &picks)?);
    let rules = stackwell_tbp::protocol_rules(&resolved)?;
    if set.is_some() && !PieceSet::suits(&rules) {
        return Err(SetupError::Set.into());
    }
    games.check_outputs(seeds.first())?;

    let mut duel = BotMatch { rules, set, commands: [bot, against], think, max_pieces, about };
    duel.caveat().into_iter().for_each(console::note);
    let bar = console::progress_bar(games.count.into(), "{pos}/{len} games, {elapsed}")?;
    let (interrupt, mut standings) = (Interrupt::catch()?, Standings::new(stdout(), games.json));
    let mut play = || -> Outcome {
        for seed in games.seeds(seeds.first()) {
            duel.about.date = play::now();
            let Some(result) = duel.play(seed, &interrupt.stop)? else { break };
            let saved = games.save(seed, &result.replay);
            let saved_as = saved.iter().flatten().next().map(|path| path.to_string_lossy());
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

/// The command that starts this program again, as a bot for these rules.
fn our_bot(rules: &str, picks: &Picks) -> Outcome<String> {
    let (program, flags) = (std::env::current_exe()?, picks.to_arguments());
    let program = program.to_string_lossy();
    let words = [&program, "tbp"].into_iter().chain(flags.iter().map(String::as_str)).chain(["--", rules]);
    Ok(stackwell_tbp::command_line(words))
}
