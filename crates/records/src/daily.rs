//! The daily game. It follows from the date alone, so every player has the same one without a server.

use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate, TimeDelta};

use crate::text;

/// The preset, mode and level of each day in turn. Players of different releases compare their results, so
/// this list never changes. Its length is no multiple of seven, so that no game belongs to one weekday.
const GAMES: [(&str, Option<&str>, Option<u32>); 12] = [
    ("modern", Some("sprint"), None),
    ("nes", Some("b-type"), Some(9)),
    ("pairs", Some("ultra"), None),
    ("tgm1", None, None),
    ("league", Some("cheese"), None),
    ("lj65-center", Some("ultra"), None),
    ("triples", Some("ultra"), None),
    ("league", Some("blitz"), None),
    ("nes", None, Some(18)),
    ("cascade", Some("ultra"), None),
    ("capsules", None, Some(10)),
    ("extreme", Some("ultra"), None),
];

/// One day's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Daily(NaiveDate);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a date is a year from 2000 to 9999, a month and a day, as in 2027-01-31")]
pub struct NotADate;

impl Daily {
    /// The game for this many seconds since 1970, by the player's own calendar.
    pub fn at(seconds: u64) -> Self {
        Self(text::local_date(seconds))
    }

    /// The game this many days earlier.
    #[must_use]
    pub fn before(self, days: u32) -> Self {
        Self(self.0.checked_sub_signed(TimeDelta::days(days.into())).unwrap_or(self.0))
    }

    /// The date's digits, as in 20270131.
    pub fn seed(self) -> u32 {
        self.0.year().unsigned_abs() * 10_000 + self.0.month() * 100 + self.0.day()
    }

    /// The preset, any mode, and any level.
    pub fn game(self) -> (&'static str, Option<&'static str>, Option<u32>) {
        GAMES[self.0.num_days_from_ce().unsigned_abs() as usize % GAMES.len()]
    }
}

impl FromStr for Daily {
    type Err = NotADate;

    fn from_str(text: &str) -> Result<Self, NotADate> {
        let date = text.trim().parse::<NaiveDate>().ok();
        date.filter(|date| (2000..=9999).contains(&date.year())).map(Self).ok_or(NotADate)
    }
}

impl fmt::Display for Daily {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
