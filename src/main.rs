//! The `stackwell` command: arguments in, one call out.

mod bot;
mod export;
mod files;
mod fumen;
mod guest;
mod online;
mod open;
mod perft;
mod play;
mod replay;
mod rules;
mod scores;
mod serve;
mod tbp;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A falling-block game that plays the great rule sets exactly, and any that you invent.
///
/// With no command, it opens the game's menu.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    front_end: play::FrontEnd,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game at once
    Play(play::Arguments),
    /// List, check, show and compare rule files
    #[command(subcommand)]
    Rules(rules::Command),
    /// Let the bot play games, or fit it to a rule file
    Bot(bot::Arguments),
    /// Open a link that holds rules, a position or a replay
    Open(open::Arguments),
    /// Serve the bot to another game, by the Tetris Bot Protocol on standard input and output
    Tbp(tbp::Serve),
    /// Play versus games between the bot and an outside one
    Duel(tbp::Duel),
    /// Print the leaderboards
    Scores(scores::Arguments),
    /// Watch, check, draw and import replays
    Replay(replay::Arguments),
    /// Print the pages of a fumen string or link
    Fumen(fumen::Arguments),
    /// Make an online room, and print its link
    Room(online::RoomArguments),
    /// Play or watch in an online room
    Join(online::JoinArguments),
    /// Run the server: the relay for online rooms, and perhaps a site
    Serve(serve::Arguments),
    /// Play JSON scenarios from standard input, one a line, and print each result
    Sim,
    /// Count the ways to place a queue of pieces in an empty well
    Perft(perft::Arguments),
}

/// A command's error is the message for the player.
type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let Arguments { command, front_end } = Arguments::parse();
    let outcome = match command {
        None => play::menu(front_end),
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::Rules(command)) => rules::run(command),
        Some(Command::Bot(arguments)) => bot::run(arguments),
        Some(Command::Open(arguments)) => open::run(arguments),
        Some(Command::Tbp(arguments)) => tbp::serve(arguments),
        Some(Command::Duel(arguments)) => tbp::duel(arguments),
        Some(Command::Scores(arguments)) => scores::run(arguments),
        Some(Command::Replay(arguments)) => replay::run(arguments),
        Some(Command::Fumen(arguments)) => fumen::run(arguments),
        Some(Command::Room(arguments)) => online::room(arguments),
        Some(Command::Join(arguments)) => online::join(arguments),
        Some(Command::Serve(arguments)) => serve::run(arguments),
        Some(Command::Sim) => simulate(),
        Some(Command::Perft(arguments)) => perft::run(arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen enough, as `head` does.
        Err(error)
            if error.downcast_ref().is_some_and(|it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            // A rule file's report labels each of its problems itself.
            eprintln!("error: {}", error.to_string().trim_start_matches("error: "));
            ExitCode::FAILURE
        }
    }
}

fn simulate() -> Outcome {
    let output = io::BufWriter::new(io::stdout().lock());
    Ok(stackwell_records::simulate(io::stdin().lock(), output, &stackwell_rules::Disk)?)
}
