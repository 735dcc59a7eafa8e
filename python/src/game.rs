//! `stackwell.Game`.

use std::hash::{BuildHasher, RandomState};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use stackwell_engine::limits::MAX_START_LEVEL;
use stackwell_engine::{Buttons, Dealt, Ending, Setup, Spin, Start};
use stackwell_records::opening;

use crate::convert::{self, Any, Reduced, array, reduced, type_error, value_error, within};
use crate::driver::{Gains, Run};
use crate::grid::Grid;
use crate::placements::{Outcome, Placement, Placements, index_among};
use crate::replay::Replay;
use crate::rules::{RuleSet, Rules};
use crate::session::Session;
use crate::threads::in_slices;
use crate::{draw, start};

pub const DEFAULT_TAP_RATE: f32 = 30.0;
/// Frames that take too little time to let go of the GIL for.
const BRIEF_FRAMES: u32 = 2000;
/// A run of buttons in a pickle: their bits, and then the frames.
const RUN_BYTES: usize = 6;

/// One player's game, which is played frame by frame with `step`, a piece at a time with `place`, or both.
///
/// - `rules`, `mode`, `options` and `gravity`: as for `Rules`. `rules` may also be a `Rules`.
/// - `level`: the level to start at.
/// - `seed`: a number below 2³² that decides the pieces and the garbage. The same seed and buttons always give
///   the same game. By default it is random.
/// - `board`: the stack to start with, top row first. It is an array like `Game.board`, a list of rows such as
///   `["#..#######"]`, or a fumen.
/// - `queue`: the pieces that come before the random ones, such as `"TIO"`, or a list of their names.
/// - `hold`: the name of the piece that starts in the hold.
/// - `handling`: a dict of timings that replace the rules' own. `shift_delay` (DAS), `shift_repeat` (ARR),
///   `entry_delay` (ARE) and `clear_delay` are in frames, and `soft_drop` is in rows a frame.
/// - `tap_rate`: the most shifts a second, and likewise the most turns, that `placements` and a `Bot` may use.
///   The default of 30 is a press on every other frame.
///
/// A new game has not had its first frame, so no piece is in play until it is stepped. `print(game)` draws it
/// as text. A pickle of a game holds its setup and its buttons, and plays them again as it loads.
#[pyclass(module = "stackwell")]
pub struct Game(pub Session);

impl Game {
    fn play_runs(&mut self, py: Python, mut runs: Vec<Run>) -> PyResult<Gains> {
        let mut gains = Gains::default();
        runs.reverse();
        in_slices(py, || {
            let mut left = BRIEF_FRAMES;
            while let Some((held, frames)) = runs.last_mut().filter(|_| left > 0) {
                let now = left.min(*frames);
                gains.add(self.0.step(*held, now));
                (left, *frames) = (left - now, *frames - now);
                runs.pop_if(|(_, frames)| *frames == 0);
            }
            runs.is_empty() || self.0.view().ending().is_some()
        })?;
        Ok(gains)
    }

    fn place_in(session: &mut Session, placement: &Any) -> PyResult<Gains> {
        if session.view().ending().is_some() {
            return Err(value_error("the game is over"));
        }
        let listing = session.listing();
        let index = match placement.cast::<Placement>().map(Bound::get) {
            Ok(placement) => placement.index_in(&listing).ok_or_else(|| placement.not_legal())?,
            Err(_) => {
                let wrong = |_| type_error("placement", "a Placement or an index", placement);
                index_among(placement.extract().map_err(wrong)?, listing.moves.len())?
            }
        };
        Ok(session.place(&listing, index))
    }

    pub fn need_recording(&self) -> PyResult<()> {
        let why =
            "this game is from a match or had its handling changed, so its own buttons cannot make it again";
        if self.0.is_recorded { Ok(()) } else { Err(value_error(why)) }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        rules=None, *, mode=None, options=None, gravity=None, level=None, seed=None, board=None, queue=None,
        hold=None, handling=None, tap_rate=30.0
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        rules: Option<&Any>,
        mode: Option<&Any>,
        options: Option<&Any>,
        gravity: Option<&Any>,
        level: Option<i64>,
        seed: Option<i64>,
        board: Option<&Any>,
        queue: Option<&Any>,
        hold: Option<&str>,
        handling: Option<&Any>,
        tap_rate: f32,
    ) -> PyResult<Self> {
        let set = RuleSet::of(rules, mode, options, gravity)?;
        let rules = &set.rules;
        if tap_rate.is_nan() || tap_rate < 1.0 {
            return Err(value_error(format!("`tap_rate` must be at least 1 press a second, not {tap_rate}")));
        }
        let level = level.map(|level| within("level", level, 0..=MAX_START_LEVEL.into())).transpose()?;
        let chosen = seed.map(|seed| within("seed", seed, 0..=u32::MAX.into())).transpose()?;
        let mut start = start::with_board(rules, board)?;
        start.level = Start::chosen(rules, level).level;
        if let Some(queue) = queue {
            opening::set_queue(&mut start, start::queue(rules, queue)?);
        }
        if let Some(name) = hold {
            if !rules.spec().controls.hold {
                return Err(value_error(format!("`hold`: {} has no hold", set.title())));
            }
            let dealt = rules.dealt_named(name).map_err(|why| value_error(format!("`hold`: {why}")))?;
            opening::set_hold(&mut start, Some(dealt));
        }
        let handling = handling.map(start::handling).transpose()?.unwrap_or_default();
        // A fork has its parent's keys, so the process and the time go in too.
        let any_seed = || RandomState::new().hash_one((std::process::id(), std::time::Instant::now())) as u32;
        let setup = Setup::new(rules.clone(), handling, chosen.unwrap_or_else(any_seed), start);
        let mut session = Session::new(set, setup.map_err(value_error)?, tap_rate);
        session.is_seed_chosen = chosen.is_some();
        Ok(Self(session))
    }

    /// Holds these buttons for some frames, and lets go of all others. `buttons` is a `Button`, several joined
    /// by `|`, or their letters. To press a button twice, let go of it for a frame in between.
    #[pyo3(signature = (buttons=None, frames=1))]
    fn step(&mut self, py: Python, buttons: Option<&Any>, frames: i64) -> PyResult<Outcome> {
        let held = buttons.map_or(Ok(Buttons::NONE), convert::buttons)?;
        let frames = within("frames", frames, 0..=u32::MAX.into())?;
        let gains = if frames <= BRIEF_FRAMES {
            self.0.step(held, frames)
        } else {
            self.play_runs(py, vec![(held, frames)])?
        };
        Ok(gains.into())
    }

    /// Plays one frame for each entry of a list or an array of buttons, such as a column of `Replay.buttons`.
    fn run(&mut self, py: Python, buttons: &Any) -> PyResult<Outcome> {
        let mut runs: Vec<Run> = Vec::new();
        let listed = buttons.call_method0("tolist").unwrap_or_else(|_| buttons.clone());
        listed.len().map_err(|_| type_error("buttons", "a list or an array", buttons))?;
        for held in listed.try_iter()? {
            let held = convert::buttons(&held?)?;
            match runs.last_mut() {
                Some((last, frames)) if *last == held && *frames < u32::MAX => *frames += 1,
                _ => runs.push((held, 1)),
            }
        }
        Ok(self.play_runs(py, runs)?.into())
    }

    /// Presses nothing until a piece is in play, or the game is over.
    fn wait_for_piece(&mut self) -> PyResult<Outcome> {
        self.0.rules.need_pieces()?;
        Ok(self.0.drive(|driver| driver.await_piece()).into())
    }

    /// Lists everywhere that the piece in play can lock, with and without the hold, tucks and spins included.
    /// Between pieces it lists those of the next piece. Once the game is over there are none.
    ///
    /// A placement is legal if taps at the game's `tap_rate` get the piece there before it locks. So there are
    /// fewer at NES level 29 or at 20G, and `gravity="1/60"` leaves time for any. The taps begin on the frame after
    /// the piece enters. To use auto-shift (DAS), initial rotation, initial hold or quick turns, play by `step`.
    ///
    /// Each set of cells is listed once, with the best spin that reaches it. In a colour game, the same cells with
    /// their colours in another order are another placement.
    ///
    /// Listing is several times slower with no gravity, or for a piece that has been stepped by frame, since each
    /// route is then tried in a copy of the game. Games with a cursor (`swap` and `grab`) have no pieces, and raise
    /// a ValueError.
    fn placements(&mut self, py: Python) -> PyResult<Placements> {
        self.0.rules.need_pieces()?;
        Placements::of(py, self.0.ahead().as_mut().unwrap_or(&mut self.0))
    }

    /// Makes a placement, which is a `Placement` or an index into `placements()`, and plays on until the next
    /// piece is in play. It presses real buttons, so scores, timing and replays are exactly those of the rules.
    /// A placement that is not legal raises a ValueError, and leaves the game as it was.
    fn place(&mut self, placement: &Any) -> PyResult<Outcome> {
        self.0.rules.need_pieces()?;
        if !self.0.is_between_pieces() {
            return Ok(Self::place_in(&mut self.0, placement)?.into());
        }
        // A placement that is refused leaves the game as it was.
        let mut ahead = self.0.clone();
        let mut gains = ahead.drive(|driver| driver.await_piece());
        gains.add(Self::place_in(&mut ahead, placement)?);
        self.0 = ahead;
        Ok(gains.into())
    }

    /// An independent copy, with the same pieces to come, even those that are not shown yet. Copying is quick, and
    /// the `copy` module does the same.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// The game so far as a `Replay`, marked as a bot's. `name` is the player's name.
    #[pyo3(signature = (name=""))]
    fn replay(&self, py: Python, name: &str) -> PyResult<Replay> {
        self.need_recording()?;
        Replay::record(py, &self.0, name)
    }

    /// A picture of the game, as an array of shape (height, width, 3) with red, green and blue bytes.
    fn image<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let image = draw::image(&self.0.view());
        array(py, &[image.height, image.width, 3], image.pixels.into_flattened())
    }

    /// The rules that the game began with.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules.clone())
    }

    /// The number that decides the pieces and the garbage.
    #[getter]
    fn seed(&self) -> u32 {
        self.0.setup.seed()
    }

    /// The stack, without the piece in play, as an array of shape `Rules.shape`. The top row is first, and up to
    /// four hidden rows come before the visible ones. Invisible blocks are shown too.
    ///
    /// A cell is 0 if it is empty, and 1 for a block or a fixed cell. In games that clear by colour, 2 to 7 are red,
    /// green, blue, yellow, purple and orange, and 8 to 13 are germs of those colours.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let view = self.0.view();
        let grid = Grid::of(view.rules());
        let mut cells = vec![0; grid.size()];
        grid.write_board(view.rules(), view.board(), &mut cells);
        array(py, &[grid.rows, grid.width], cells)
    }

    /// The piece in play, where it is now. None between pieces, and before the first frame.
    #[getter]
    fn active(&self) -> Option<Placement> {
        let view = self.0.view();
        Some(Placement::new(view.rules(), view.active()?, view.active_hues(), false, Spin::None))
    }

    /// The name of the piece in play, if there is one.
    #[getter]
    fn piece(&self) -> Option<String> {
        let view = self.0.view();
        Some(view.rules().name_of(Dealt { kind: view.active()?.kind, hues: view.active_hues() }))
    }

    /// The names of the pieces in the previews, next first.
    #[getter]
    fn queue(&self) -> Vec<String> {
        let view = self.0.view();
        view.coming().map(|dealt| view.rules().name_of(dealt)).collect()
    }

    /// The name of the held piece, if there is one.
    #[getter]
    fn hold(&self) -> Option<String> {
        let view = self.0.view();
        view.held_piece().map(|dealt| view.rules().name_of(dealt))
    }

    /// Whether the hold can be used for this piece.
    #[getter]
    fn can_hold(&self) -> bool {
        self.0.view().can_hold()
    }

    /// The rows and columns of the cursor's cells, in a game that has one.
    #[getter]
    fn cursor(&self) -> Vec<(usize, usize)> {
        let view = self.0.view();
        let grid = Grid::of(view.rules());
        grid.cursor_cells(&view).map(|(x, y)| (grid.row_of(y), x)).collect()
    }

    /// The score.
    #[getter]
    fn score(&self) -> u64 {
        self.0.view().score()
    }

    /// Lines cleared.
    #[getter]
    fn lines(&self) -> u32 {
        self.0.view().lines()
    }

    /// The level.
    #[getter]
    fn level(&self) -> u32 {
        self.0.view().level()
    }

    /// Pieces locked. In a game with a cursor, swaps or throws made.
    #[getter]
    fn pieces(&self) -> u32 {
        self.0.view().pieces()
    }

    /// Frames played.
    #[getter]
    fn frame(&self) -> u32 {
        self.0.view().frame()
    }

    /// Clears since the last piece that cleared nothing.
    #[getter]
    fn combo(&self) -> u32 {
        self.0.view().clears_running()
    }

    /// Whether a spin or a clear of four would now be back-to-back.
    #[getter]
    fn back_to_back(&self) -> bool {
        self.0.view().back_to_back()
    }

    /// Rows of garbage that are waiting to rise.
    #[getter]
    fn garbage(&self) -> u32 {
        self.0.view().pending_garbage()
    }

    /// The grade, in rules that have them.
    #[getter]
    fn grade(&self) -> Option<&str> {
        self.0.view().grade().map(|(_, name)| name)
    }

    /// Whether the game has ended.
    #[getter]
    fn over(&self) -> bool {
        self.0.view().ending().is_some()
    }

    /// How the game ended: `"topped-out"`, `"finished"`, `"out-of-time"` or `"failed"`. None while it goes on.
    #[getter]
    fn ending(&self) -> Option<&'static str> {
        self.0.view().ending().map(|ending| match ending {
            Ending::ToppedOut => "topped-out",
            Ending::Finished => "finished",
            Ending::OutOfTime => "out-of-time",
            _ => "failed",
        })
    }

    /// A checksum of all that the player sees, the same on every machine and in every release.
    #[getter]
    fn digest(&self) -> u64 {
        self.0.view().digest()
    }

    fn __str__(&self) -> String {
        draw::text(&self.0.view())
    }

    fn __repr__(&self) -> String {
        let state = self.ending().map_or(String::new(), |ending| format!(", {ending}"));
        let (title, frame, lines, score) = (self.0.rules.title(), self.frame(), self.lines(), self.score());
        format!("<Game: {title}, frame={frame}, lines={lines}, score={score}{state}>")
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Any) -> Self {
        self.copy()
    }

    /// A pickle has the setup and the buttons, and so does not depend on how the engine is laid out in memory.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        self.need_recording()?;
        let bytes = |(held, frames): Run| held.bits().to_le_bytes().into_iter().chain(frames.to_le_bytes());
        let runs = PyBytes::new(py, &self.0.runs().flat_map(bytes).collect::<Vec<_>>());
        let setup = self.0.rules.store(py, Setup::clone(&self.0.setup));
        reduced::<Self>(py, (setup, runs, self.0.tap_rate, self.0.is_seed_chosen))
    }

    #[staticmethod]
    fn _restore(
        py: Python,
        setup: &[u8],
        runs: &[u8],
        tap_rate: f32,
        is_seed_chosen: bool,
    ) -> PyResult<Self> {
        let (rules, setup) = RuleSet::restore(setup)?;
        let mut game = Self(Session::new(rules, setup, tap_rate.max(1.0)));
        game.0.is_seed_chosen = is_seed_chosen;
        let run = |&[low, high, ref frames @ ..]: &[u8; RUN_BYTES]| {
            (Buttons::from_bits(u16::from_le_bytes([low, high])), u32::from_le_bytes(*frames))
        };
        game.play_runs(py, runs.as_chunks().0.iter().map(run).collect())?;
        Ok(game)
    }
}
