//! `stackwell.Replay`.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use stackwell_engine::{Buttons, Event, Match, PlayerId, Setup, Spin};
use stackwell_records::{self as records, About, MAX_REPLAY_BYTES, MAX_TICKS, Playback, Recorder, fm2, text};

use crate::convert::{Any, array, file_error, read_file, within};
use crate::game::{DEFAULT_TAP_RATE, Game};
use crate::placements::Placement;
use crate::rules::RuleSet;
use crate::session::Session;
use crate::threads::in_slices;

pyo3::create_exception!(
    stackwell,
    ReplayError,
    PyValueError,
    "A replay is damaged, or its buttons do not give the recorded game."
);

/// Ticks played between two looks for Ctrl-C.
const SLICE: usize = 4096;

/// A recorded game or match: its whole setup, and the buttons of each frame. `Replay.load` and `Game.replay` make one.
#[pyclass(frozen, module = "stackwell")]
pub struct Replay(Arc<records::Replay>);

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

impl Replay {
    pub fn record(py: Python, session: &Session, name: &str) -> PyResult<Self> {
        if session.view().frame() > MAX_TICKS {
            return Err(ReplayError::new_err(format!(
                "the game is too long: the limit is {MAX_TICKS} frames"
            )));
        }
        let mut about = About::new(&session.rules.preset, session.rules.choices.clone(), now());
        about.names = vec![text::tidy_name(name)];
        about.marks.bot = true;
        about.marks.set_seed = session.is_seed_chosen;
        let mut recorder = Recorder::new(Match::solo(Setup::clone(&session.setup)), about);
        let mut frames = session.runs().flat_map(|(held, frames)| std::iter::repeat_n(held, frames as usize));
        in_slices(py, || {
            frames.by_ref().take(SLICE).map(|held| recorder.step(&[held], &mut |_, _| {})).count() == 0
        })?;
        Ok(Self(Arc::new(recorder.replay())))
    }

    fn read(bytes: &[u8], partial: bool) -> Result<Self, String> {
        match records::Replay::read(bytes).map_err(|why| why.to_string())? {
            (_, Some(damage)) if !partial => Err(format!("{damage}. Pass partial=True for what can be read")),
            (replay, _) => Ok(Self(Arc::new(replay))),
        }
    }

    fn reader(&self, player: i64) -> PyResult<Reader> {
        let (replay, start) = (self.0.clone(), self.0.start().clone());
        let player = PlayerId::new(within("player", player, 0..=start.players().len() as i64 - 1)?);
        let setup = start.setup(player).clone();
        let rules = RuleSet::new(setup.rules().clone(), &replay.about.preset, replay.about.choices.clone());
        let mut session = Session::new(rules, setup, DEFAULT_TAP_RATE);
        session.is_recorded = start.is_solo() && replay.handling_changes().is_empty();
        Ok(Reader { replay, game: start, player, session })
    }
}

/// One player's way through a replay.
struct Reader {
    replay: Arc<records::Replay>,
    game: Match,
    player: PlayerId,
    /// It keeps step with the match if the player's buttons alone make the game.
    session: Session,
}

impl Reader {
    fn step(&mut self, listen: &mut dyn FnMut(Event)) -> bool {
        let (held, own) = (self.replay.held(self.game.tick()), self.player);
        let stepped = self.replay.step(&mut self.game, &mut |player, event| {
            if player == own {
                listen(event);
            }
        });
        if let Some(held) = held.filter(|_| stepped && self.session.is_recorded) {
            self.session.step(held[0], 1);
        }
        stepped
    }

    fn session(&self) -> Session {
        let mut session = self.session.clone();
        if !session.is_recorded {
            session.jump_to(self.game.game(self.player));
        }
        session
    }
}

#[pymethods]
impl Replay {
    /// Reads a replay file, or an FCEUX movie of the NES game if its name ends in `.fm2`. A file that is damaged
    /// or cut off is refused, unless `partial` asks for as much as can be read.
    #[staticmethod]
    #[pyo3(signature = (path, *, partial=false))]
    fn load(py: Python, path: PathBuf, partial: bool) -> PyResult<Self> {
        py.detach(|| {
            let replay = if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("fm2")) {
                let movie = fm2::import(&read_file(&path, fm2::MAX_MOVIE_BYTES)?, now());
                movie.map(|replay| Self(Arc::new(replay))).map_err(|why| why.to_string())
            } else {
                Self::read(&read_file(&path, MAX_REPLAY_BYTES)?, partial)
            };
            replay.map_err(|why| ReplayError::new_err(format!("{}: {why}", path.display())))
        })
    }

    /// As `load`, from the bytes of a replay file.
    #[staticmethod]
    #[pyo3(signature = (data, partial=false))]
    fn from_bytes(py: Python, data: &[u8], partial: bool) -> PyResult<Self> {
        py.detach(|| Self::read(data, partial)).map_err(ReplayError::new_err)
    }

    /// Writes a file that the command `stackwell replay` plays. Its name should end in `.swr`.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| records::write_whole(&path, &self.0.to_bytes()))
            .map_err(|error| file_error(&path, error))
    }

    /// The bytes of its file.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| self.0.to_bytes()))
    }

    /// Plays it again, and describes the result. It raises a ReplayError if the buttons do not give the recorded game.
    fn verify(&self, py: Python) -> PyResult<String> {
        let playback = py.detach(|| Playback::new(records::Replay::clone(&self.0)));
        match playback.divergence() {
            Some(divergence) => Err(ReplayError::new_err(divergence.to_string())),
            None => Ok(self.0.describe(playback.summary())),
        }
    }

    /// A player's `Game` after this many frames, or by default at the end, to look at or to play on from. A game
    /// that is taken from a match plays on without its opponents, and cannot be pickled or saved as a replay.
    #[pyo3(signature = (frame=None, *, player=0))]
    fn game(&self, py: Python, frame: Option<i64>, player: i64) -> PyResult<Game> {
        let end = self.0.ticks();
        let frame = frame.map_or(Ok(end), |frame| within("frame", frame, 0..=end.into()))?;
        let mut reader = self.reader(player)?;
        in_slices(py, || (0..SLICE).any(|_| reader.game.tick().0 >= frame || !reader.step(&mut |_| {})))?;
        Ok(Game(reader.session()))
    }

    /// Yields a pair for each piece that a player locked: the `Game` as the piece entered, and the `Placement` that
    /// was made.
    #[pyo3(signature = (*, player=0))]
    fn moves(&self, player: i64) -> PyResult<Moves> {
        let reader = self.reader(player)?;
        reader.session.rules.need_pieces()?;
        // A game may begin with its piece in play.
        let entered = Some(reader.session());
        Ok(Moves { reader, entered, has_held: false, locked: None, ready: VecDeque::new() })
    }

    /// The buttons held, with a row for each frame and a column for each player.
    #[getter]
    fn buttons<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let held = self.0.buttons().flatten().map(|held| held.bits()).collect();
        array(py, &[self.0.ticks() as usize, self.0.start().players().len()], held)
    }

    /// The rules' name, with the mode and options.
    #[getter]
    fn title(&self) -> String {
        self.0.title()
    }

    /// Its length in frames. A match counts the frames of its fastest game.
    #[getter]
    fn frames(&self) -> u32 {
        self.0.ticks()
    }

    /// The name of each player, which may be empty.
    #[getter]
    fn players(&self) -> Vec<String> {
        self.0.start().players().map(|player| self.0.about.name(player)).collect()
    }

    fn __repr__(&self) -> String {
        format!("<Replay: {}, frames={}>", self.title(), self.frames())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (Bound<'py, PyBytes>, bool))> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(py), true)))
    }
}

#[pyclass(module = "stackwell")]
pub struct Moves {
    reader: Reader,
    /// The game as the piece in play entered.
    entered: Option<Session>,
    has_held: bool,
    /// A lock whose spin is yet to be counted.
    locked: Option<(Game, Placement)>,
    ready: VecDeque<(Game, Placement)>,
}

impl Moves {
    fn next(&mut self) -> Option<(Game, Placement)> {
        while self.ready.is_empty() {
            if !self.step() {
                return self.locked.take();
            }
        }
        self.ready.pop_front()
    }

    fn step(&mut self) -> bool {
        let is_waiting = self.reader.game.view(self.reader.player).active().is_none();
        let (mut before, mut events) = (is_waiting.then(|| self.reader.session()), Vec::new());
        let stepped = self.reader.step(&mut |event| events.push(event));
        for event in events {
            match event {
                Event::Entered { by_hold: false, .. } => {
                    self.entered = before.take();
                    // What the player pressed on the frame of entry is part of the move, and not of the position.
                    if let Some(session) = &mut self.entered {
                        session.step(Buttons::NONE, 1);
                    }
                }
                Event::Held => self.has_held = true,
                Event::Locked(at) => {
                    let view = self.reader.game.view(self.reader.player);
                    let hold = std::mem::take(&mut self.has_held);
                    let placement = Placement::new(view.rules(), at, view.active_hues(), hold, Spin::None);
                    self.locked = self.entered.take().map(|session| (Game(session), placement));
                }
                Event::Counted(outcome) => {
                    let counted =
                        self.locked.take().map(|(game, placement)| (game, placement.with_spin(outcome.spin)));
                    self.ready.extend(counted);
                }
                _ => {}
            }
        }
        stepped
    }
}

#[pymethods]
impl Moves {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> Option<(Game, Placement)> {
        py.detach(|| self.next())
    }
}
