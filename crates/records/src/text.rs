//! Players' text and figures, made fit to show.

use std::time::{Duration, UNIX_EPOCH};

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
        text = columns
            .checked_sub(1)
            .map_or(String::new(), |room| longest_start(&text, room, width).to_owned() + "…");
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

/// Seconds since 1970 as `2026-12-25T06:30:00Z`. The first ten bytes are the day.
pub fn date(seconds: u64) -> String {
    const END_OF_9999: u64 = 253_402_300_799;
    humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(seconds.min(END_OF_9999))).to_string()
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
