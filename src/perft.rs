//! `stackwell perft`: counts the ways to place a queue of pieces.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Instant;

use stackwell_engine::spec::ClearBy;
use stackwell_engine::{Kind, Rules};
use stackwell_movegen::{Generator, Options, Perft, Stack};

use crate::picks::{GAME, GAME_HELP, Picks};
use crate::{Outcome, console};

/// Each piece multiplies the time by about twenty: nine take an hour, and twelve a year.
const MAX_QUEUE: usize = 12;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = GAME, help = GAME_HELP)]
    rules: String,
    /// Up to 12 pieces in order, such as IOLJSZT; commas or spaces may separate the names
    queue: String,
    #[command(flatten)]
    picks: Picks,
    /// Share the work between this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Count every order of the pieces that holding allows
    #[arg(long)]
    hold: bool,
    /// Use half turns too
    #[arg(long)]
    half_turns: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let rules = &arguments.picks.resolve(&arguments.rules)?;
    if rules.spec().clearing.by != (ClearBy::Rows {}) || rules.has_cursor() {
        return Err("these rules clear by colour, and perft counts only games that clear rows".into());
    }
    if rules.empty_board().has_fixed() {
        return Err("these rules have fixed cells, and perft counts only in a plain well".into());
    }
    if arguments.half_turns && !rules.spec().rotation.half_turns {
        return Err("these rules have no half turns: leave out --half-turns".into());
    }
    let queue = read_queue(rules, &arguments.queue)?;
    let generator = Generator::new(rules, Options::default().half_turns(arguments.half_turns));
    let threads = NonZeroUsize::try_from(usize::from(arguments.threads))?;

    let began = Instant::now();
    let count =
        Perft::new(&generator).hold(arguments.hold).threads(threads).count(&Stack::empty(rules), &queue);
    let seconds = began.elapsed().as_secs_f64();
    writeln!(io::stdout(), "{count}")?;
    let millions = count as f64 / seconds / 1e6;
    console::note(format_args!("{seconds:.3} s, {millions:.1} million sequences a second"));
    Ok(())
}

fn read_queue(rules: &Rules, text: &str) -> Result<Vec<Kind>, String> {
    let names = || rules.pieces().iter().map(|piece| piece.name());
    let (mut queue, mut rest) = (Vec::new(), text);
    while let Some(next) = rest.chars().next() {
        match rules.kind_at_start(rest) {
            Some(_) if queue.len() == MAX_QUEUE => {
                return Err(format!("the queue is too long to count: give at most {MAX_QUEUE} pieces"));
            }
            Some((kind, after)) => {
                queue.push(kind);
                rest = after;
            }
            None if next == ',' || next.is_whitespace() => rest = &rest[next.len_utf8()..],
            None => {
                let names: Vec<_> = names().map(|name| name.escape_debug().to_string()).collect();
                let (number, names) = (queue.len() + 1, names.join(", "));
                return Err(format!(
                    "piece {number} of the queue, {next:?}, is not in these rules: use {names}"
                ));
            }
        }
    }
    if queue.is_empty() { Err("the queue is empty: name at least one piece".to_owned()) } else { Ok(queue) }
}

#[cfg(test)]
mod tests {
    use stackwell_engine::spec::{PieceSpec, RuleSpec};

    use super::*;

    fn read(text: &str) -> Result<Vec<usize>, String> {
        let mut spec = RuleSpec::default();
        spec.pieces = ["I", "I5", "é"].map(|name| PieceSpec::drawn(name, "##")).into();
        Ok(read_queue(&Rules::check(spec).unwrap(), text)?.into_iter().map(Kind::index).collect())
    }

    #[test]
    fn names_may_run_together_or_be_parted() {
        for text in ["II5éI", "i, i5, é, i", " I I5\té,I\r\n"] {
            assert_eq!(read(text), Ok(vec![0, 1, 2, 0]), "{text:?}");
        }
    }

    #[test]
    fn a_bad_queue_says_what_is_wrong() {
        assert_eq!(
            read("IIñ").unwrap_err(),
            "piece 3 of the queue, 'ñ', is not in these rules: use I, I5, é"
        );
        assert!(read(" , ").unwrap_err().contains("empty"));
        assert_eq!(read(&"I".repeat(12)).unwrap().len(), 12);
        assert!(read(&"I".repeat(13)).unwrap_err().contains("at most 12"));
    }
}
