//! `stackwell scores`: prints the leaderboards.

use std::io::{BufWriter, Write, stdout};
use std::rc::Rc;

use clap::Args;
use stackwell_records::{Archive, score_table};

use crate::{Outcome, console, files};

#[derive(Args)]
pub struct Arguments {
    /// Print every score as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print every score as CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,
    /// Print this many scores of each leaderboard [default: 10, or all with --json or --csv]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

/// The player's own records.
pub fn archive() -> Result<Archive, &'static str> {
    Ok(Archive::new(Rc::new(files::home()?)))
}

pub fn run(Arguments { json, csv, top }: Arguments) -> Outcome {
    let archive = archive()?;
    let (mut boards, mut failure) = (Vec::new(), None);
    for info in archive.boards()? {
        match archive.scores_of(info) {
            Ok(board) => boards.push(board),
            Err(error) => failure = Some(error),
        }
    }
    let out = &mut BufWriter::new(stdout().lock());
    let printed = if json {
        score_table::write_json(out, &boards, top.unwrap_or(usize::MAX))
    } else if csv {
        score_table::write_csv(out, &boards, top.unwrap_or(usize::MAX))
    } else if boards.is_empty() && failure.is_none() {
        writeln!(out, "No games have been played yet.")
    } else {
        score_table::write_text(out, &boards, top.unwrap_or(10))
    };
    let printed = printed.and_then(|()| out.flush());
    boards.iter().flat_map(|board| archive.remarks(board)).for_each(console::warn);
    // A leaderboard that cannot be read is a failure even if the reader has left.
    failure.map_or_else(|| Ok(printed?), |error| Err(error.into()))
}
