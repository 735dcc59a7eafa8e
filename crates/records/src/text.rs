//! Players' text and figures, made fit to show.

use chrono::{DateTime, Local, NaiveDate, SecondsFormat, Timelike, Utc};
use stackwell_engine::spec::Ratio;
pub use stackwell_rules::text::{decoded, printable};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Characters in the longest name that is kept.
pub const MAX_NAME: usize = 64;

/// A name as it is stored: printable, trimmed, and no longer than [`MAX_NAME`].
pub fn tidy_name(name: &str) -> String {
    longest_start(printable(name).trim(), MAX_NAME, |it| it.chars().count()).trim_end().to_owned()
}

/// The columns that printable text takes in a terminal.
pub fn width(text: &str) -> usize {
    text.graphemes(true).map(UnicodeWidthStr::width).sum()
}

/// The text, printable and exactly `columns` wide: padded on the right, or cut short with an ellipsis.
pub fn fitted(text: &str, columns: usize) -> String {
    let mut text = printable(text);
    if width(&text) > columns {
        let cut = |room| longest_start(&text, room, width).to_owned() + "…";
        text = columns.checked_sub(1).map_or(String::new(), cut);
    }
    let padding = " ".repeat(columns.saturating_sub(width(&text)));
    text + &padding
}

fn longest_start(text: &str, room: usize, size: fn(&str) -> usize) -> &str {
    let mut used = 0;
    let overflow = text.grapheme_indices(true).find(|(_, letter)| {
        used += size(letter);
        used > room
    });
    overflow.map_or(text, |(at, _)| &text[..at])
}

fn moment(seconds: u64) -> DateTime<Utc> {
    // A day short of the year 10000, so that a year has four digits in every time zone.
    const LATEST: u64 = 253_402_214_399;
    DateTime::from_timestamp(seconds.min(LATEST) as i64, 0).unwrap_or_default()
}

/// Seconds since 1970 as `2026-12-25T06:30:00Z`, for programs and file names.
pub fn date(seconds: u64) -> String {
    moment(seconds).to_rfc3339_opts(SecondsFormat::Secs, true)
}

/// The day on the player's own calendar, as `2026-12-24`.
pub fn local_day(seconds: u64) -> String {
    local_date(seconds).to_string()
}

pub(crate) fn local_date(seconds: u64) -> NaiveDate {
    moment(seconds).with_timezone(&Local).date_naive()
}

/// The day and the time on the player's own clock, as `2026-12-24 22:30`.
pub fn local_time(seconds: u64) -> String {
    let local = moment(seconds).with_timezone(&Local);
    format!("{} {:02}:{:02}", local.date_naive(), local.hour(), local.minute())
}

/// How long this many frames last at `rate` frames a second, rounded down.
pub fn milliseconds(frames: u32, rate: Ratio) -> u64 {
    let exact = u128::from(frames) * 1000 * u128::from(rate.denominator()) / rate.numerator().max(1) as u128;
    exact.try_into().unwrap_or(u64::MAX)
}

/// A time as `1:02.50`, or from an hour as `1:02:03.50`.
pub fn time(milliseconds: u64) -> String {
    let (minutes, seconds, hundredths) =
        (milliseconds / 60_000, milliseconds / 1000 % 60, milliseconds / 10 % 100);
    match minutes {
        0..60 => format!("{minutes}:{seconds:02}.{hundredths:02}"),
        _ => format!("{}:{:02}:{seconds:02}.{hundredths:02}", minutes / 60, minutes % 60),
    }
}
