//! `stackwell replay`: tools for recorded games.

use std::fs::File;
use std::io::{self, Read, Write, stdout};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use clap::{Args, Subcommand};
use stackwell_records::{Damage, FolderStore, MAX_REPLAY_BYTES, Playback, Replay, Store, fm2, text};

use crate::{Outcome, export, play, scores};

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
    #[command(flatten)]
    front_end: play::FrontEnd,
}

#[derive(Subcommand)]
enum Command {
    /// Play replays again, and check that each gives the result that it records
    Verify {
        /// A file, or a replay's name from `stackwell scores`
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Draw a replay as a GIF
    Export(export::Arguments),
    /// Turn an FCEUX movie of the NES game into a replay
    Import {
        #[arg(value_name = "MOVIE.fm2")]
        movie: PathBuf,
        /// Where to write it; without this it joins your other replays
        out: Option<PathBuf>,
    },
}

pub fn run(arguments: Arguments) -> Outcome {
    match arguments.command {
        Some(Command::Verify { files }) => verify(&files),
        Some(Command::Import { movie, out }) => import(&movie, out),
        Some(Command::Export(arguments)) => export::run(arguments),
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
    Replay::read(&bytes).map_err(|error| about(path, error))
}

/// Reads one byte past the limit, so that the reader can refuse the file.
fn read(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| about(path, format!("cannot be read: {error}")))
}

pub fn about(path: &Path, message: impl std::fmt::Display) -> String {
    format!("{}: {message}", text::printable(&path.to_string_lossy()))
}

fn verify(files: &[PathBuf]) -> Outcome {
    let mut failed = 0;
    for path in files {
        match check(path) {
            Ok(result) => writeln!(stdout(), "{result}")?,
            Err(fault) => {
                failed += 1;
                eprintln!("{fault}");
            }
        }
    }
    if failed == 0 { Ok(()) } else { Err(format!("{failed} of {} failed the check", files.len()).into()) }
}

fn check(path: &Path) -> Result<String, String> {
    let (replay, damage) = open(path)?;
    let playback = Playback::new(replay);
    let result = format!("{}: {}", playback.replay().title(), playback.summary());
    let version = playback.replay().engine();
    let divergence = playback.divergence().map(|it| format!("{it} (recorded by Stackwell {version})"));
    let faults: Vec<String> = damage.map(|it| it.to_string()).into_iter().chain(divergence).collect();
    match faults.is_empty() {
        true => Ok(about(path, format!("ok: {result}"))),
        false => Err(about(path, format!("{}\n  What plays: {result}", faults.join(", and ")))),
    }
}

fn import(movie: &Path, out: Option<PathBuf>) -> Outcome {
    let bytes = read(movie, fm2::MAX_MOVIE_BYTES)?;
    // The movie's own date makes a second import the same file as the first.
    let made =
        movie.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
    let replay =
        fm2::import(&bytes, made.unwrap_or_default().as_secs()).map_err(|error| about(movie, error))?;
    let place = match out {
        Some(path) => {
            write(&path, &replay).map_err(|error| about(&path, format!("cannot be written: {error}")))?;
            path.display().to_string()
        }
        None => {
            let archive = scores::archive()?;
            archive.locate_replay(&archive.save_replay(&replay)?)
        }
    };
    if let Some(summary) = replay.summary() {
        writeln!(stdout(), "{}: {summary}", replay.title())?;
    }
    Ok(writeln!(stdout(), "Saved as {}", text::printable(&place))?)
}

/// Replaces a file whole, unless it holds something other than a replay.
fn write(path: &Path, replay: &Replay) -> io::Result<()> {
    if path.metadata().is_ok_and(|it| !it.is_file() || it.len() > 0 && open(path).is_err()) {
        return Err(io::Error::other("it exists, and is not a replay"));
    }
    let path = std::path::absolute(path)?;
    let name = path.file_name().and_then(|it| it.to_str()).ok_or(io::ErrorKind::InvalidFilename)?;
    FolderStore::new(path.with_file_name("")).write(name, &replay.to_bytes())
}
