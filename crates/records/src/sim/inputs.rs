//! A scenario's buttons.
//!
//! # Buttons
//!
//! `inputs` is a string of runs, such as `"10:- 16:L 1:LA"`. Each run is a number of frames, and the buttons
//! that are held on them. The buttons are `L`, `R`, `D`, `U`, `A` (clockwise), `B` (anticlockwise), `X` (half
//! turn), `H` (hold) and `F` (flip), and `-` is none. Nothing is held before frame 0, and the scenario stops
//! early if the game ends.
//!
//! `inputs` may instead be a list with a string for each piece, which starts on that piece's first frame.
//! When the string runs out, Down is held until the piece locks. Nothing is held between pieces, and the
//! scenario ends as the piece after the last one enters.
//!
//! ```json
//! {"rules": "pairs", "options": {"no_drop_points": true}, "board": ["RRR..."], "queue": "RG", "inputs": ["1:R"]}
//! ```
//!
//! A game with a cursor takes `inputs` as one string. One that swaps can take `swaps` instead, which has the
//! cursor's left cell for each swap. Each swap is made once all is at rest, and the scenario ends when the
//! last has come to rest.
//!
//! ```json
//! {"rules": "swap", "options": {"no_rise": true}, "board": ["RRPRPP"], "swaps": [[2, 0]]}
//! ```

use serde_json::Value;
use stackwell_engine::spec::CursorAction;
use stackwell_engine::{Buttons, Game, Rules, Setup};

/// Frames in the longest scenario: over 46 hours at 60 a second.
const MAX_FRAMES: u64 = 10_000_000;

/// Frames, and the buttons held on each.
type Runs = Vec<(u32, Buttons)>;

pub(super) enum Inputs {
    /// From frame 0.
    Frames(Runs),
    /// For each piece, from its first frame. Down is then held until it locks.
    Pieces(Vec<Runs>),
    /// The cursor's left cell for each swap, which is made once all is at rest.
    Swaps(Vec<(usize, usize)>),
}

impl Inputs {
    pub fn swaps(cells: Vec<(usize, usize)>, rules: &Rules) -> Result<Self, String> {
        if rules.spec().cursor.as_ref().is_none_or(|cursor| cursor.action != CursorAction::Swap) {
            return Err("these rules have no cursor that swaps: give `inputs` in place of `swaps`".to_owned());
        }
        let last = (usize::from(rules.well().width) - 2, usize::from(rules.well().height) - 1);
        match cells.iter().find(|&&(x, y)| x > last.0 || y > last.1) {
            Some((x, y)) => {
                Err(format!("`swaps` has [{x}, {y}]: the last left cell is [{}, {}]", last.0, last.1))
            }
            None => Ok(Self::Swaps(cells)),
        }
    }

    pub fn read(inputs: Value, rules: &Rules) -> Result<Self, String> {
        let total = &mut 0;
        let mut runs = |text: &Value| {
            read_runs(text.as_str().ok_or("`inputs` must be a string, or a list of strings")?, total)
        };
        match &inputs {
            Value::Null => Err("`inputs` is missing: give runs such as \"10:- 1:A\"".to_owned()),
            Value::Array(_) if rules.has_cursor() => {
                Err("these rules have no pieces: give `inputs` as one string".to_owned())
            }
            Value::Array(pieces) => pieces.iter().map(runs).collect::<Result<_, _>>().map(Self::Pieces),
            text => runs(text).map(Self::Frames),
        }
    }

    /// Calls `step` with each frame's buttons, until they or the game end. `step` must step the game.
    pub fn play(
        &self,
        setup: &Setup,
        game: &mut Game,
        step: &mut dyn FnMut(&mut Game, Buttons) -> Result<(), String>,
    ) -> Result<(), String> {
        let mut step = |game: &mut Game, held| match game.frame() {
            frame if u64::from(frame) < MAX_FRAMES => step(game, held),
            _ => Err(too_long()),
        };
        let pieces = match self {
            Self::Pieces(pieces) => pieces,
            Self::Swaps(cells) => return play_swaps(cells, setup, game, &mut step),
            Self::Frames(runs) => {
                for held in frames(runs) {
                    if game.ending().is_some() {
                        break;
                    }
                    step(game, held)?;
                }
                return Ok(());
            }
        };
        let is_waiting = |game: &Game| game.ending().is_none() && game.view(setup).active().is_none();
        for runs in pieces {
            while is_waiting(game) && !is_entering(game, setup) {
                step(game, Buttons::NONE)?;
            }
            let (locked, mut buttons) = (game.view(setup).pieces(), frames(runs));
            while game.ending().is_none() && game.view(setup).pieces() == locked {
                step(game, buttons.next().unwrap_or(Buttons::DOWN))?;
            }
        }
        while is_waiting(game) {
            step(game, Buttons::NONE)?;
        }
        Ok(())
    }
}

fn play_swaps(
    cells: &[(usize, usize)],
    setup: &Setup,
    game: &mut Game,
    step: &mut dyn FnMut(&mut Game, Buttons) -> Result<(), String>,
) -> Result<(), String> {
    let mut cells = cells.iter().peekable();
    loop {
        // This frame parts one press from the next, and the first lets the starting stack match or fall.
        step(game, Buttons::NONE)?;
        let view = game.view(setup);
        let Some(cursor) = view.cursor().filter(|_| view.ending().is_none()) else { return Ok(()) };
        match cells.peek().map(|&&cell| cursor.towards(cell)) {
            _ if !cursor.is_at_rest() => {}
            None => return Ok(()),
            Some(Buttons::NONE) => {
                cells.next();
                step(game, Buttons::CW)?;
            }
            Some(way) => step(game, way)?,
        }
    }
}

/// Whether a piece enters on the next frame.
fn is_entering(game: &Game, setup: &Setup) -> bool {
    let (mut trial, mut enters) = (*game, false);
    trial.step(setup, Buttons::NONE, &mut |event| {
        enters |= matches!(event, stackwell_engine::Event::Entered { .. })
    });
    enters
}

fn frames(runs: &Runs) -> impl Iterator<Item = Buttons> {
    runs.iter().flat_map(|&(frames, held)| std::iter::repeat_n(held, frames as usize))
}

fn too_long() -> String {
    format!("`inputs` is too long: the limit is {MAX_FRAMES} frames")
}

fn read_runs(inputs: &str, total: &mut u64) -> Result<Runs, String> {
    let read_run = |run: &str| {
        let bad = |why: &str| format!("`inputs` has {:?}: {why}", run.chars().take(40).collect::<String>());
        let (frames, letters) =
            run.split_once(':').ok_or_else(|| bad("write frames, a colon and buttons, as in 10:LA"))?;
        let frames: u64 = frames.parse().map_err(|_| bad("the frames must be a whole number"))?;
        *total = frames.saturating_add(*total);
        if *total > MAX_FRAMES {
            return Err(too_long());
        }
        let mut buttons = letters.chars().filter(|&letter| letter != '-');
        let held = buttons.try_fold(Buttons::NONE, |held, letter| {
            Some(held | Buttons::from_letter(letter.to_ascii_uppercase())?)
        });
        Ok((frames as u32, held.ok_or_else(|| bad("the buttons are L R D U A B X H F, or - for none"))?))
    };
    inputs.split_whitespace().map(read_run).collect()
}
