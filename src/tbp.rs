//! `stackwell tbp` and `stackwell duel`: the Tetris Bot Protocol, both ways.

use std::io::{Write, stdin, stdout};
use std::time::Duration;

use clap::{Args, value_parser};
use stackwell_bot::{Aim, Bot, Skill};
use stackwell_engine::spec::{Levels, SoftDrop, Stage};
use stackwell_engine::{Handling, Rules, Setup, Start, Verdict};
use stackwell_tbp::Guest;

use crate::Outcome;
use crate::rules::Picks;

/// The least time that a piece takes in a duel, so that a simple move is no quicker than a clever one.
const PIECE_SECONDS: f32 = 0.4;

#[derive(Args)]
pub struct Serve {
    /// The rules that the other game has
    #[arg(value_name = "PRESET|FILE", default_value = "modern")]
    rules: String,
    #[command(flatten)]
    picks: Picks,
    /// Think at least this long before a suggestion, even if it is asked for sooner
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u64).range(..=60_000))]
    think: u64,
}

#[derive(Args)]
pub struct Duel {
    #[arg(value_name = "PRESET|FILE", default_value = "modern")]
    rules: String,
    /// The command of an outside bot
    #[arg(long, value_name = "COMMAND")]
    bot: String,
    /// The command of its opponent, if that is not to be our own bot
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// How many games to play, each with the next seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    games: u32,
    /// The first game's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// The time that each bot has for each piece
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = value_parser!(u64).range(..=60_000))]
    think: u64,
    /// A game is drawn after this many pieces each
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_pieces: u32,
}

/// The protocol has no half turn, and no time: the speed must not rise, nor a goal end the game.
fn as_the_protocol_has_them(rules: &Rules) -> Result<Rules, stackwell_engine::Faults> {
    let mut spec = rules.spec().clone();
    spec.rotation.half_turns = false;
    (spec.progress.levels, spec.progress.stages) = (Levels::Fixed {}, vec![Stage::default()]);
    Rules::check(spec)
}

pub fn serve(arguments: Serve) -> Outcome {
    let rules = as_the_protocol_has_them(&arguments.picks.resolve(&arguments.rules)?)?;
    let (bot, think) = (Bot::new(&rules, Aim::Versus), Duration::from_millis(arguments.think));
    Ok(stackwell_tbp::serve(&bot, &rules, think, stdin(), stdout(), |why| eprintln!("warning: {why}"))?)
}

pub fn duel(arguments: Duel) -> Outcome {
    let file = stackwell_rules::RuleFile::load(&arguments.rules, &stackwell_rules::Disk)?;
    let rules = as_the_protocol_has_them(file.rules())?;
    let (mut handling, mut skill) = (Handling::default(), Skill::default());
    (handling.soft_drop, skill.linger) = (Some(SoftDrop::INSTANT), PIECE_SECONDS);
    let setup = Setup::new(rules.clone(), handling, arguments.seed, Start::default())?;
    let ours =
        stackwell_tbp::command_line([&std::env::current_exe()?.to_string_lossy(), "tbp", &arguments.rules]);
    let launch = |command| Guest::launch(command, &rules, Duration::from_millis(arguments.think), skill);

    let bar = crate::bot::progress_bar(arguments.games.into(), "{bar:30} {pos}/{len} games, {elapsed}")?;
    let (mut wins, mut names) = ([0; 2], [String::new(), String::new()]);
    for seed in (0..arguments.games).map(|game| arguments.seed.wrapping_add(game)) {
        let mut guests = [launch(arguments.against.as_ref().unwrap_or(&ours))?, launch(&arguments.bot)?];
        names = guests.each_ref().map(|guest| guest.name().to_owned());
        let bout = stackwell_tbp::duel(&mut guests, &setup.with_seed(seed), arguments.max_pieces);
        let result = match bout.verdict {
            Verdict::Winner(side) => {
                wins[side] += 1;
                format!("{} wins after {} pieces", names[side], bout.pieces[side])
            }
            Verdict::Draw => "drawn".to_owned(),
        };
        let forfeit = bout.forfeit.map_or(String::new(), |forfeit| format!(" ({forfeit})"));
        bar.suspend(|| writeln!(stdout(), "seed {seed}: {result}{forfeit}"))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    let drawn = arguments.games - wins[0] - wins[1];
    Ok(writeln!(stdout(), "{} {}, {} {}, drawn {drawn}", names[0], wins[0], names[1], wins[1])?)
}
