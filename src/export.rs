//! `stackwell replay export`: a replay as a GIF.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::HumanBytes;
use stackwell_app::Reel;
use stackwell_records::text;

use crate::files::{Output, about, read};
use crate::replay::open;
use crate::{Outcome, console};

/// How long the last picture stays before the GIF starts again.
const LAST_LOOK: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Arguments {
    /// A file, or a replay's name from `stackwell scores`
    file: PathBuf,
    /// Where to write the GIF
    #[arg(value_name = "OUT.gif")]
    out: PathBuf,
    /// Start this far into the game, in seconds or as MINUTES:SECONDS
    #[arg(long, value_name = "TIME", value_parser = seconds, default_value = "0")]
    from: Duration,
    /// Stop here, and not at the end
    #[arg(long, value_name = "TIME", value_parser = seconds)]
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
        console::warn(about(&file, fault));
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
    let output = Output::new(&out, "a GIF", |path| read(path, 3).is_ok_and(|head| head.starts_with(b"GIF")))?;
    let bar = console::progress_bar((end - from).as_millis() as u64, "{percent}% drawn, about {eta} to go")?;
    let progress = |done: Duration| bar.set_position(done.as_millis() as u64);
    let bytes = output.write(|gif| stackwell_window::write_gif(&mut reel, from..end, gif, progress))?;
    drop(bar);
    Ok(writeln!(stdout(), "{}", about(&out, format!("{}, {}", time(end - from), HumanBytes(bytes))))?)
}
