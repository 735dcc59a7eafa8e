//! Imports FCEUX movies of the NES game.
//!
//! # FCEUX movies
//!
//! `stackwell replay import` reads an `.fm2` movie of Nintendo's NTSC cartridge, in text or binary. It
//! follows the movie from power-on through the menus, in A-type or B-type, and the first game becomes a
//! replay. That goes on no leaderboard. A reset starts the console again, and if that gives several first
//! games, the one with the highest score is taken. When the movie ends, the game plays on with no buttons, as
//! far as the last points that come of it.
//!
//! These are refused, with the line and the cause: a PAL movie, one from a saved state, one with another
//! cartridge's checksum, and one that waits on the title screen until the demonstration begins.
//!
//! The replay is played with `controls.stalls`, which adds the console's timing round pauses:
//!
//! - A paused frame steps the randomizer and the frame counter, and nothing else. The well is then redrawn,
//!   which can stretch the entry delay (ARE).
//! - Holding exactly Left, Right and Down skips the next frame's play.
//! - A lock in a game's first frames waits for the well to be drawn.
//!
//! The nine TASVideos movies in the tests of [meta_nestris](https://github.com/negative-seven/meta_nestris)
//! each reach their published result: six score 999,999, and three win B-type.

mod menus;
mod movie;

use stackwell_engine::{Buttons, Event, Handling, Match, PlayerId, Rules, Setup, Start};
use stackwell_rules::{Choices, RuleFile};

use crate::{About, Recorder, Replay, text};
use menus::Opening;
use movie::{Frame, Movie, Pad};

/// The size of the largest movie: some eight hours.
pub const MAX_MOVIE_BYTES: usize = 40 << 20;

const PRESET: &str = "nes";

/// Why a movie cannot be imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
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

/// The first game of a movie that begins at power-on. Where the console is reset, each run has a first game, and
/// the one with the highest score is taken. `date` is in seconds since 1970.
pub fn import(file: &[u8], date: u64) -> Result<Replay, Error> {
    let Movie { author, frames, .. } = Movie::read(file)?;
    let mut runs = frames.chunk_by(|_, next| !next.resets).peekable();
    let games = std::iter::from_fn(|| Some(first_game(runs.next()?, runs.peek().is_none(), date)));
    let score = |recorder: &Recorder| recorder.game().view(PlayerId::FIRST).score();
    let best = games.max_by_key(|game| game.as_ref().ok().map(score));
    let mut recorder = best.expect("a movie has a frame")?;
    recorder.about_mut().names.extend(author);
    Ok(recorder.replay())
}

fn first_game(run: &[Frame], is_last: bool, date: u64) -> Result<Recorder, Error> {
    let mut frames = run.iter();
    let opening = menus::play(&mut frames)?;
    let (setup, choices) = set_up(&opening).map_err(Error::whole)?;
    let mut about = About::new(PRESET, choices, date);
    about.marks.imported = true;

    let mut recorder = Recorder::new(Match::solo(setup), about);
    let mut stall = Buttons::NONE;
    for frame in frames {
        recorder.step(&[frame.held.buttons() | stall], &mut |_, _| {});
        if recorder.game().is_over() || stall.is_empty() && frame.held == Pad::QUIT {
            return Ok(recorder);
        }
        stall = next_stall(stall, frame);
    }
    if is_last && stall != Buttons::PAUSE {
        run_on(&mut recorder, stall);
    }
    Ok(recorder)
}

/// Whether the console pauses or skips the frame after this one, which had `stall`.
fn next_stall(stall: Buttons, frame: &Frame) -> Buttons {
    match stall {
        Buttons::PAUSE if frame.pressed == Pad::START => Buttons::NONE,
        Buttons::PAUSE => Buttons::PAUSE,
        Buttons::NONE if frame.held == Pad::SKIP => Buttons::SKIP,
        _ if frame.pressed.has(Pad::START) => Buttons::PAUSE,
        _ => Buttons::NONE,
    }
}

/// A tool-assisted movie stops at its last press, and leaves the console to finish. This plays on with no buttons
/// as far as the last points that come of it.
fn run_on(recorder: &mut Recorder, stall: Buttons) {
    let idle = || std::iter::once(stall).chain(std::iter::repeat(Buttons::NONE));
    let (mut ahead, mut scored_at) = (recorder.game().clone(), 0);
    for (tick, held) in (1..).zip(idle()) {
        ahead.step(&[held], &mut |_, event| match event {
            Event::Counted(outcome) if outcome.points > 0 || outcome.lines > 0 => scored_at = tick,
            _ => {}
        });
        if ahead.is_over() {
            break;
        }
    }
    idle().take(scored_at).for_each(|held| recorder.step(&[held], &mut |_, _| {}));
}

fn set_up(opening: &Opening) -> Result<(Setup, Choices), Box<dyn std::error::Error>> {
    let (file, mut choices) = (RuleFile::preset(PRESET)?, Choices::default());
    if let Some(height) = opening.height {
        choices = file.tidied(&choices.with_option("type", "b").with_option("height", &height.to_string()));
    }
    let mut spec = file.resolve(&choices)?.spec().clone();
    spec.randomizer.raw_seed = true;
    spec.controls.stalls = true;
    let mut start = Start::default();
    start.level = Some(opening.level);
    start.frame_counter = opening.counter;
    start.held = opening.held.buttons();
    Ok((Setup::new(Rules::check(spec)?, Handling::default(), opening.register.into(), start)?, choices))
}
