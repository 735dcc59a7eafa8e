//! What commands say beside their results. `println!` and `eprintln!` are not used, as a closed pipe makes them
//! panic.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::Outcome;

/// Whether the reader of the output has seen enough, as `head` does. That is no failure.
pub fn reader_has_left(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Prints a line for a command that must go on even if nobody reads it.
pub fn announce(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
        .or_else(|error| if reader_has_left(&error) { Ok(()) } else { Err(error) })
}

/// Prints a line on standard error.
pub fn note(line: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

pub fn report(error: &(dyn Error + 'static)) {
    match error.downcast_ref::<stackwell_rules::Error>() {
        Some(problems) => note(problems.report()),
        None => note(format_args!("error: {}", without_code(&error.to_string()))),
    }
}

/// The system's number for a failure adds nothing to its words.
fn without_code(message: &str) -> &str {
    let is_code = |code: &str| code.strip_suffix(')').is_some_and(|code| code.parse::<i32>().is_ok());
    message.rsplit_once(" (os error ").filter(|(_, code)| is_code(code)).map_or(message, |(words, _)| words)
}

/// Checks every file, and prints each result or error. It fails if any of them did.
pub fn check_each<T>(files: &[T], check: impl Fn(&T) -> Outcome<String>) -> Outcome {
    let mut failed = 0;
    for file in files {
        match check(file) {
            Ok(result) => announce(result)?,
            Err(error) if files.len() == 1 => return Err(error),
            Err(error) => {
                failed += 1;
                report(&*error);
            }
        }
    }
    if failed == 0 {
        Ok(())
    } else {
        Err(format!("{failed} of {} files failed the check", files.len()).into())
    }
}

/// A bar on standard error, if that is a terminal. It has no colour, and goes when it is dropped.
pub fn progress_bar(length: u64, caption: &str) -> Outcome<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{{bar:30}} {caption}"))?;
    Ok(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}
