//! `stackwell replay export`: a replay as a GIF.

use std::io::{self, BufWriter, Read, Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use stackwell_app::Reel;
use stackwell_records::text;

use crate::Outcome;
use crate::replay::{about, open};

/// How long the last picture stays before the GIF starts again.
const LAST_LOOK: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Arguments {
    /// A file, or a replay's name from `stackwell scores`
    file: PathBuf,
    #[arg(value_name = "OUT.gif")]
    out: PathBuf,
    /// Start this far into the game, in seconds or as MINUTES:SECONDS
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0")]
    from: Duration,
    /// Stop here, and not at the end
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    to: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let (minutes, seconds) = text.trim().split_once(':').unwrap_or(("0", text.trim()));
    let parts = minutes.parse::<u32>().ok().zip(seconds.parse::<f64>().ok().filter(|it| *it >= 0.0));
    parts
        .and_then(|(minutes, seconds)| Duration::try_from_secs_f64(f64::from(minutes) * 60.0 + seconds).ok())
        .ok_or("write a time such as 90, 12.5 or 1:30")
}

pub fn run(Arguments { file, out, from, to }: Arguments) -> Outcome {
    let (replay, damage) = open(&file)?;
    let mut reel = Reel::new(replay);
    let divergence = reel.playback().divergence().map(|it| it.to_string());
    for fault in damage.map(|it| it.to_string()).into_iter().chain(divergence) {
        eprintln!("warning: {}", about(&file, fault));
    }
    let time = |time: Duration| text::time(time.as_millis() as u64);
    let length = reel.time_of(reel.playback().ticks());
    if from > length {
        return Err(about(&file, format!("--from is past its end, which is at {}", time(length))).into());
    }
    let end = to.filter(|&to| to < length).unwrap_or(length + LAST_LOOK);
    if to.is_some_and(|to| to <= from) {
        return Err("--to must come after --from".into());
    }
    let style = ProgressStyle::with_template("Drawing {wide_bar} {percent:>3}%, {eta} left")?;
    let bar = ProgressBar::new((end - from).as_millis() as u64).with_style(style);
    let bar = bar.with_finish(ProgressFinish::AndClear);
    let bytes = write(&out, |gif| {
        stackwell_window::write_gif(&mut reel, from..end, gif, |done| {
            bar.set_position(done.as_millis() as u64)
        })
    });
    drop(bar);
    let bytes = bytes.map_err(|error| about(&out, format!("cannot be written: {error}")))?;
    Ok(writeln!(stdout(), "{}", about(&out, format!("{}, {}", time(end - from), HumanBytes(bytes))))?)
}

/// Replaces a file whole, unless it holds something other than a GIF, and returns its size.
fn write(path: &Path, draw: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<u64> {
    let is_gif = || {
        let mut head = [0; 3];
        std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok() && head == *b"GIF"
    };
    if path.metadata().is_ok_and(|it| !it.is_file() || it.len() > 0 && !is_gif()) {
        return Err(io::Error::other("it exists, and is not a GIF"));
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.with_file_name("");
    // The drawing goes to a file with no name, so that even a kill leaves nothing behind.
    let mut drawn = tempfile::tempfile_in(&folder)?;
    draw(&mut BufWriter::new(&drawn))?;
    io::Seek::rewind(&mut drawn)?;
    let mut whole = tempfile::Builder::new().make_in(&folder, |path| std::fs::File::create_new(path))?;
    let bytes = io::copy(&mut drawn, &mut whole)?;
    whole.as_file().sync_all()?;
    whole.persist(&path)?;
    Ok(bytes)
}
