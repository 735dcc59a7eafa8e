//! The `stackwell` command: arguments in, one call out.
//!
//! # Environment variables
//!
//! | variable | effect |
//! | --- | --- |
//! | `STACKWELL_HOME` | The [folder](stored-files.md#the-data-folder) for your scores, replays and settings. |
//! | `STACKWELL_HOST_BIND` | The one address that **Host a game** listens on, in place of all of this machine's. |
//! | `NO_COLOR` | If it is set and not empty, the terminal game has no colour. |
//! | `COLORTERM` | If it is `truecolor` or `24bit`, the terminal game uses true colour. |
//! | `TERM` | `vt…` or `…mono…` means no colour. Otherwise a terminal that is known to have true colour gets it, a name with `256` in it gets 256 colours, and any other gets 16. |
//! | `LC_ALL`, `LC_CTYPE`, `LANG` | Unless the locale is UTF-8, the terminal game sends only ASCII. |
//! | `DISPLAY`, `WAYLAND_DISPLAY`, `WAYLAND_SOCKET` | On Linux, the game plays in the terminal if none of these is set. |
//! | `SSH_CONNECTION` | On Windows and macOS, the game plays in the terminal if this is set. |
//! | `SSL_CERT_FILE` | The certificates to trust for a `wss://` server, in place of the system's. |

mod backup;
mod bot;
mod console;
mod duel;
#[cfg_attr(not(feature = "window"), path = "no_export.rs")]
mod export;
mod files;
mod fumen;
mod guest;
mod help;
mod interrupt;
mod listing;
mod online;
mod open;
mod output;
#[cfg(all(windows, feature = "window"))]
mod own_console;
mod perft;
mod picks;
mod play;
mod race;
mod replay;
mod rules;
mod scores;
mod series;
mod serve;
mod solve;
mod tbp;
mod themes;
mod tune;
mod versus;
mod weights;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const AFTER_HELP: &str = "\
Scores, replays and settings are kept in the folder that STACKWELL_HOME names, or else in the system's place for a \
program's data (~/.local/share/stackwell on Linux, %APPDATA%\\Stackwell\\data on Windows). NO_COLOR turns off \
colour in a terminal.

The exit status is 0 for success, 1 for a failure, and 2 for arguments that cannot be understood.";

/// A falling-block game that plays the great rule sets exactly, and any that you invent.
///
/// With no command, it opens the game's menu.
#[derive(Parser)]
#[command(version, after_long_help = AFTER_HELP, max_term_width = 110)]
#[cfg_attr(not(feature = "window"), command(before_help = play::NO_WINDOW))]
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
    /// Play today's game, which has the same rules and pieces for everyone
    Daily(race::DailyArguments),
    /// Play beside a replay, on the same pieces
    Race(race::Arguments),
    /// Make an online room, and print its link
    Room(online::RoomArguments),
    /// Play or watch in an online room
    Join(online::JoinArguments),
    /// Open a link that holds rules, a position or a replay
    Open(open::Arguments),
    /// Print the leaderboards
    Scores(scores::Arguments),
    /// Watch, check, list the moves of, export and import replays
    Replay(replay::Arguments),
    /// Save all your scores, replays, positions, rule files and settings in one file
    Backup(backup::BackupArguments),
    /// Add what a backup holds to your files, replacing nothing
    Restore(backup::RestoreArguments),
    /// List, begin, check, show and compare rule files
    #[command(subcommand)]
    Rules(rules::Command),
    /// List, check and show themes
    Themes(themes::Arguments),
    /// Print the pages of a fumen string or link
    Fumen(fumen::Arguments),
    /// Run the server: the relay for online rooms, and perhaps a site
    Serve(serve::Arguments),
    /// Let the bot play games, or fit it to a rule file
    Bot(Box<bot::Arguments>),
    /// Play versus games between an outside bot and ours, or another
    Duel(duel::Arguments),
    /// Serve the bot to another game, by the Tetris Bot Protocol on standard input and output
    Tbp(tbp::Arguments),
    /// Play JSON scenarios from standard input, one a line, and print each result
    #[command(
        after_help = r#"Example: echo '{"rules": "modern", "queue": "I", "inputs": "1:U"}' | stackwell sim"#
    )]
    Sim,
    /// Find the perfect clears of a stack, for a queue or a pattern of queues
    Solve(solve::Arguments),
    /// Count the ways to place a queue of pieces in an empty well
    Perft(perft::Arguments),
    /// Print the script with which a shell completes these commands
    Completions(help::Completions),
    /// Write the manual pages into a folder
    Manual(help::Manual),
}

impl Command {
    fn front_end(&mut self) -> Option<&mut play::FrontEnd> {
        match self {
            Self::Play(arguments) => Some(&mut arguments.front_end),
            Self::Daily(arguments) => Some(&mut arguments.front_end),
            Self::Race(arguments) => Some(&mut arguments.front_end),
            Self::Room(arguments) => Some(&mut arguments.entry.front_end),
            Self::Join(arguments) => Some(&mut arguments.entry.front_end),
            Self::Open(arguments) => Some(&mut arguments.front_end),
            Self::Replay(arguments) => Some(&mut arguments.front_end),
            _ => None,
        }
    }
}

/// An error is the message for the player.
type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let Arguments { mut command, front_end } = Arguments::parse();
    // The flag may come before the command, as it does from an alias.
    if let Some(own) = command.as_mut().and_then(Command::front_end) {
        own.terminal |= front_end.terminal;
    }
    let outcome = match command {
        None => front_end.show(play::open()),
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::Daily(arguments)) => race::daily(arguments),
        Some(Command::Race(arguments)) => race::run(arguments),
        Some(Command::Room(arguments)) => online::room(arguments),
        Some(Command::Join(arguments)) => online::join(arguments),
        Some(Command::Open(arguments)) => open::run(arguments),
        Some(Command::Scores(arguments)) => scores::run(arguments),
        Some(Command::Replay(arguments)) => replay::run(arguments),
        Some(Command::Backup(arguments)) => backup::backup(arguments),
        Some(Command::Restore(arguments)) => backup::restore(arguments),
        Some(Command::Rules(command)) => rules::run(command),
        Some(Command::Themes(arguments)) => themes::run(arguments),
        Some(Command::Fumen(arguments)) => fumen::run(arguments),
        Some(Command::Serve(arguments)) => serve::run(arguments),
        Some(Command::Bot(arguments)) => bot::run(*arguments),
        Some(Command::Duel(arguments)) => duel::run(arguments),
        Some(Command::Tbp(arguments)) => tbp::run(arguments),
        Some(Command::Sim) => simulate(),
        Some(Command::Solve(arguments)) => solve::run(arguments),
        Some(Command::Perft(arguments)) => perft::run(arguments),
        Some(Command::Completions(arguments)) => help::completions(arguments, Arguments::command()),
        Some(Command::Manual(arguments)) => help::manual(arguments, Arguments::command()),
    };
    match outcome {
        Err(error) if !error.downcast_ref().is_some_and(console::reader_has_left) => {
            console::report(&*error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn simulate() -> Outcome {
    let output = io::BufWriter::new(io::stdout().lock());
    Ok(stackwell_records::simulate(io::stdin().lock(), output, &picks::WithExamples, &picks::known_files())?)
}
