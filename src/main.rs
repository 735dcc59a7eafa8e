//! The `stackwell` command: arguments in, one call out.

mod play;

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
}

/// A command's error is the message for the player.
type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let Arguments { command, front_end } = Arguments::parse();
    let outcome = match command {
        None => play::menu(front_end),
        Some(Command::Play(arguments)) => play::run(arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
