//! `stackwell replay`: tools for recorded games.
//!
//! # `stackwell replay verify`
//!
//! It exits with 1 if any replay is unreadable, cut off or altered, or no longer gives the recorded game. It
//! shows that the buttons give the result, and cannot show who or what pressed them.
//!
//! # `stackwell replay moves`
//!
//! [Moves](moves.md) lists the keys of each line.
//!
//! # `stackwell replay export`
//!
//! The GIF is 480 pixels high, has 25 pictures a second and runs at the game's real speed. Making it needs no
//! display, and it leaves out flashes and shake. If it reaches the end of the game, it holds its last picture
//! for two seconds. An export that fails or is interrupted writes nothing. A name with any extension but
//! `.gif` is refused, and an existing file is replaced only if it is a GIF.
//!
//! # `stackwell replay import`
//!
//! It prints the result of the [movie's first game](stored-files.md#fceux-movies).

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use clap::{Args, Subcommand};
use stackwell_records::{Damage, MAX_REPLAY_BYTES, Playback, Replay, fm2, text};
use stackwell_review::Moves;

use crate::files::{about, read};
use crate::output::{Force, Kind, Output};
use crate::{Outcome, console, export, play, scores};

#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The replay to watch: a file, or a replay's name from `stackwell scores`
    #[arg(required = true)]
    file: Option<PathBuf>,
    // Taken only to explain a mistyped command, which would otherwise pass for a file.
    #[arg(hide = true)]
    surplus: Vec<PathBuf>,
    #[command(flatten)]
    pub front_end: play::FrontEnd,
}

#[derive(Subcommand)]
enum Command {
    /// Play replays again, and check that each gives the result that it records
    Verify {
        /// A file, or a replay's name from `stackwell scores`
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Print each move of a replay as a line of JSON: the position, the placement and what came of it
    #[command(
        after_help = "Example: stackwell replay moves game.swr | jq -c 'select(.clear.lines == 4).board'"
    )]
    Moves {
        /// A file, or a replay's name from `stackwell scores`
        file: PathBuf,
        /// Add the bot's verdict on each move, and the move that it prefers
        #[arg(long)]
        review: bool,
    },
    /// Draw a replay as a GIF
    Export(export::Arguments),
    /// Turn an FCEUX movie of the NES game into a replay
    Import {
        /// A movie that starts from power-on
        #[arg(value_name = "MOVIE.fm2")]
        movie: PathBuf,
        /// Where to write it; without this it joins your other replays
        out: Option<PathBuf>,
        #[command(flatten)]
        replacing: Force,
    },
}

pub fn run(arguments: Arguments) -> Outcome {
    match arguments.command {
        Some(Command::Verify { files }) => console::check_each(&files, |path| Ok(verify(path)?)),
        Some(Command::Moves { file, review }) => moves(&file, review),
        Some(Command::Import { movie, out, replacing }) => {
            import(&movie, out.map(|path| output(path, &replacing)))
        }
        Some(Command::Export(arguments)) => export::run(arguments),
        None if !arguments.surplus.is_empty() => {
            let fault = "this is not `verify`, `moves`, `export` or `import`, and only one replay can be watched at a time";
            Err(about(&arguments.file.unwrap_or_default(), fault).into())
        }
        None => {
            let (replay, damage) = open(&arguments.file.unwrap_or_default())?;
            let mut app = play::open();
            app.watch(replay, damage);
            arguments.front_end.show(app)
        }
    }
}

/// As much as can be read of a replay file, or of the player's own replay with this name.
pub fn open(path: &Path) -> Result<(Replay, Option<Damage>), String> {
    let saved = || {
        Some(PathBuf::from(scores::archive().ok()?.locate_replay(path.to_str()?))).filter(|it| it.exists())
    };
    let file = if path.exists() { None } else { saved() };
    let bytes = read(file.as_deref().unwrap_or(path), MAX_REPLAY_BYTES)?;
    let is_movie = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("fm2"));
    let advice = if is_movie { ". `stackwell replay import` makes one of a movie" } else { "" };
    Replay::read(&bytes).map_err(|error| about(path, format_args!("{error}{advice}")))
}

/// A place for a replay. An imported movie, or a bot's game alone, can be made again and so may be replaced.
pub fn output(path: PathBuf, replacing: &Force) -> Output {
    let is_made = |(old, _): (Replay, _)| {
        let marks = &old.about.marks;
        old.start().players().len() == 1 && (marks.bot || marks.imported) && !marks.rewound
    };
    let may_replace = replacing.force || path.is_file() && open(&path).is_ok_and(is_made);
    Output { path, may_replace }
}

/// Refuses a place where a replay cannot go.
pub fn check_output(output: &Output) -> Result<(), String> {
    const REPLAY: Kind = Kind { name: "a replay", extension: Replay::EXTENSION, needs_extension: false };
    output.check(&REPLAY, |path| open(path).is_ok())
}

fn verify(path: &Path) -> Result<String, String> {
    let (replay, damage) = open(path)?;
    let playback = Playback::new(replay);
    let result = format!("{}: {}", playback.replay().title(), playback.replay().describe(playback.summary()));
    match fault(&playback, damage) {
        None => Ok(about(path, format!("ok: {result}"))),
        Some(fault) => Err(about(path, format!("{fault}\n  What plays: {result}"))),
    }
}

/// What is wrong with a replay, if anything is.
fn fault(playback: &Playback, damage: Option<Damage>) -> Option<String> {
    let version = playback.replay().engine();
    let divergence = playback.divergence().map(|it| format!("{it} (recorded by Stackwell {version})"));
    let faults: Vec<String> = damage.map(|it| it.to_string()).into_iter().chain(divergence).collect();
    (!faults.is_empty()).then(|| faults.join(", and "))
}

fn moves(path: &Path, review: bool) -> Outcome {
    let (replay, damage) = open(path)?;
    let playback = Playback::new(replay);
    let mut moves = if review { Moves::new(&playback).reviewed() } else { Moves::new(&playback) };
    let mut out = stdout().lock();
    let printed = moves.try_for_each(|made| writeln!(out, "{made}"));
    match fault(&playback, damage) {
        Some(fault) => Err(about(path, format!("{fault}\n  Only the moves before that are printed.")).into()),
        None => Ok(printed?),
    }
}

fn import(movie: &Path, out: Option<Output>) -> Outcome {
    let bytes = read(movie, fm2::MAX_MOVIE_BYTES)?;
    // The movie's own date makes a second import the same file as the first.
    let made =
        movie.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
    let replay =
        fm2::import(&bytes, made.unwrap_or_default().as_secs()).map_err(|error| about(movie, error))?;
    let place = match out {
        Some(output) => {
            check_output(&output)?;
            output.write(&replay.to_bytes())?;
            output.path.display().to_string()
        }
        None => {
            let archive = scores::archive()?;
            archive.locate_replay(&archive.save_replay(&replay)?)
        }
    };
    if let Some(summary) = replay.summary() {
        writeln!(stdout(), "{}: {}", replay.title(), replay.describe(summary))?;
    }
    Ok(writeln!(stdout(), "Saved as {}", text::printable(&place))?)
}
