//! `stackwell fumen`: prints a fumen's pages.

use std::io::{Write, stdout};

use clap::Args;
use stackwell_records::fumen;

use crate::Outcome;

#[derive(Args)]
pub struct Arguments {
    /// A string such as v115@vhAAgH, or a link that holds one; put it in quotes
    #[arg(value_name = "STRING")]
    fumen: String,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (pages, out) = (fumen::decode(&arguments.fumen)?, &mut stdout().lock());
    if arguments.json {
        return Ok(writeln!(out, "{}", fumen::to_json(&arguments.fumen, &pages))?);
    }
    for (number, page) in (1..).zip(&pages) {
        let gap = if number > 1 { "\n" } else { "" };
        writeln!(out, "{gap}Page {number} of {}\n{}", pages.len(), page.drawing())?;
    }
    Ok(())
}
