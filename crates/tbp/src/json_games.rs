//! A JSON object whose list of `games` is written as they end.
//!
//! Only whole lines are written, which a progress bar leaves alone. So a game's closing brace waits until it is
//! known whether a comma follows.

use std::io::{self, Write};

use serde_json::Value;

pub(crate) fn add(out: &mut impl Write, is_first: bool, game: &Value) -> io::Result<()> {
    writeln!(out, "{}", if is_first { "{\n  \"games\": [" } else { "    }," })?;
    format!("{game:#}").lines().filter(|&line| line != "}").try_for_each(|line| writeln!(out, "    {line}"))
}

/// Ends the list, and then the object with the keys of `rest`.
pub(crate) fn finish(out: &mut impl Write, is_empty: bool, rest: &Value) -> io::Result<()> {
    let games_end = if is_empty { "{\n  \"games\": []" } else { "    }\n  ]" };
    writeln!(out, "{games_end},{}", &format!("{rest:#}")[1..])
}
