//! `stackwell replay export`: a replay as a GIF.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use indicatif::HumanBytes;
use stackwell_picture::Live;
use stackwell_records::text;
use stackwell_sound::Sound;

use crate::files::{about, read};
use crate::output::{Kind, Output};
use crate::replay::open;
use crate::{Outcome, console};

const GIF: Kind = Kind { name: "a GIF", extension: "gif", needs_extension: true };
/// How long the last picture stays before the GIF starts again.
const FINAL_PAUSE: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Arguments {
    /// A file, or a replay's name from `stackwell scores`
    file: PathBuf,
    /// Where to write the GIF
    #[arg(value_name = "OUT.gif")]
    out: PathBuf,
    /// Start this far into the game, as [[HOURS:]MINUTES:]SECONDS
    #[arg(long, value_name = "TIME", value_parser = seconds, default_value = "0")]
    from: Duration,
    /// Stop here, and not at the end
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    to: Option<Duration>,
    #[arg(long, value_name = "THEME", help = crate::themes::THEME_HELP)]
    theme: Option<String>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let read = || {
        let mut parts = text.rsplit(':').map(str::trim);
        let mut total = parts.next()?.parse::<f64>().ok().filter(|it| *it >= 0.0)?;
        for (unit, count) in [60.0, 3600.0].into_iter().zip(&mut parts) {
            total += unit * f64::from(count.parse::<u32>().ok()?);
        }
        Duration::try_from_secs_f64(total).ok().filter(|_| parts.next().is_none())
    };
    read().ok_or("write a time such as 90, 12.5, 1:30 or 1:00:00")
}

pub fn run(Arguments { file, out, from, to, theme }: Arguments) -> Outcome {
    let mut themes = crate::themes::library();
    if let Some(theme) = &theme {
        crate::themes::insist(&mut themes, theme)?;
    }
    let (replay, damage) = open(&file)?;
    let mut live = Live::of_replay(replay, &Sound::default());
    let divergence = live.playback().divergence().map(|it| it.to_string());
    for fault in damage.map(|it| it.to_string()).into_iter().chain(divergence) {
        console::warn(about(&file, fault));
    }
    let time = |time: Duration| text::time(time.as_millis() as u64);
    let length = live.time_of(live.playback().end());
    if from > length {
        return Err(about(&file, format!("--from is past its end, which is at {}", time(length))).into());
    }
    let end = to.filter(|&to| to < length).unwrap_or(length + FINAL_PAUSE);
    if to.is_some_and(|to| to <= from) {
        return Err("--to must come after --from".into());
    }
    let out = Output { path: out, may_replace: true };
    out.check(&GIF, |path| read(path, 3).is_ok_and(|head| head.starts_with(b"GIF")))?;
    let bar = console::progress_bar((end - from).as_millis() as u64, "{percent}% drawn, about {eta} to go")?;
    let progress = |done: Duration| bar.set_position(done.as_millis() as u64);
    let mut gif = Vec::new();
    let setting = stackwell_picture::setting(live.runner.game().setups()[0].rules(), 0);
    stackwell_window::write_gif(
        &mut live,
        &themes.theme(None, Some(&setting)),
        from..end,
        &mut gif,
        progress,
    )?;
    drop(bar);
    out.write(&gif)?;
    let size = HumanBytes(gif.len() as u64);
    Ok(writeln!(stdout(), "{}", about(&out.path, format!("{}, {size}", time(end - from))))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_time_that_the_program_prints_can_be_typed() {
        for milliseconds in [0, 4_500, 62_250, 3_599_750, 3_600_000, 137_000_500] {
            assert_eq!(seconds(&text::time(milliseconds)), Ok(Duration::from_millis(milliseconds)));
        }
        for hour in ["1:00:00", "60:00", " 3600 "] {
            assert_eq!(seconds(hour), Ok(Duration::from_secs(3600)));
        }
        for wrong in ["", "1:", ":1", "-1", "1:-1", "1:00:00:00", "inf", "1.5:00"] {
            assert!(seconds(wrong).is_err(), "{wrong}");
        }
    }
}
