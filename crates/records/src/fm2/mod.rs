//! Imports FCEUX movies of the NES game.

mod menus;
mod movie;

use stackwell_engine::{Handling, Rules, Setup, Start};
use stackwell_rules::{Choices, RuleFile};

use crate::{About, Lineup, Recorder, Replay, text};
use menus::Opening;
use movie::{Frame, Movie, Pad};

/// The size of the largest movie: some eight hours.
pub const MAX_MOVIE_BYTES: usize = 40 << 20;

const PRESET: &str = "nes";

/// Why a movie cannot be imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
#[non_exhaustive]
pub struct Error {
    /// The line of the file, from 1.
    pub line: Option<usize>,
    pub cause: String,
}

impl Error {
    fn whole(cause: impl ToString) -> Self {
        Self { line: None, cause: text::printable(&cause.to_string()) }
    }

    fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), ..Self::whole(cause) }
    }

    fn unsupported(frame: &Frame, what: &str) -> Self {
        Self::at(frame.line, format!("on frame {} {what}, which Stackwell does not reproduce", frame.number))
    }
}

/// The first game of a movie that begins at power-on. `date` is in seconds since 1970.
pub fn import(file: &[u8], date: u64) -> Result<Replay, Error> {
    let Movie { author, frames } = Movie::read(file)?;
    let mut frames = frames.iter();
    let opening = menus::play(&mut frames)?;
    let (setup, choices) = set_up(&opening).map_err(Error::whole)?;
    let mut about = About::new(PRESET, choices, date);
    about.names.extend(author);
    about.marks.imported = true;

    let mut recorder = Recorder::new(Lineup::Solo(setup), about);
    for frame in frames {
        frame.check_console()?;
        recorder.step([frame.held.buttons(); 2], &mut |_, _| {});
        if recorder.games().is_over() {
            break;
        } else if frame.pressed.has(Pad::START) {
            return Err(Error::unsupported(
                frame,
                "Start pauses the game, and a pause shifts the console's timing",
            ));
        } else if frame.held == Pad::SKIP {
            return Err(Error::unsupported(
                frame,
                "Left, Right and Down together make the console skip a frame",
            ));
        }
    }
    Ok(recorder.replay())
}

fn set_up(opening: &Opening) -> Result<(Setup, Choices), Box<dyn std::error::Error>> {
    let (file, mut choices) = (RuleFile::preset(PRESET)?, Choices::default());
    if let Some(height) = opening.height {
        choices = file.tidied(&choices.with_option("type", "b").with_option("height", &height.to_string()));
    }
    let mut spec = file.resolve(&choices)?.spec().clone();
    spec.randomizer.raw_seed = true;
    let mut start = Start::default();
    (start.level, start.frame_counter, start.held) =
        (Some(opening.level), opening.counter, opening.held.buttons());
    Ok((Setup::new(Rules::check(spec)?, Handling::default(), opening.register.into(), start)?, choices))
}
