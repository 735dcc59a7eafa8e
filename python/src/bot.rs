//! `stackwell.Bot`.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use stackwell_bot::{self as bot, Aim, Skill, Weights, WeightsError};
use stackwell_engine::{Buttons, Phase, Rules};
use stackwell_records::text;

use crate::convert::{Reduced, read_file, reduced, value_error, within, word};
use crate::driver::{Gains, MAX_IDLE_FRAMES};
use crate::game::Game;
use crate::placements::{Outcome, Placement};
use crate::session::Session;
use crate::threads::in_slices;

const MAX_NODES: i64 = 100_000_000;
const MAX_WEIGHTS_BYTES: usize = 16 << 20;
/// Stacks judged between two looks for Ctrl-C.
const SLICE: u64 = 2000;
const AIMS: [(&str, Aim); 2] = [("solo", Aim::Solo), ("versus", Aim::Versus)];

/// Stackwell's bot, which plays any rules. It sees only what a player would, keeps to the game's `tap_rate`, and
/// always gives the same answer for the same position.
///
/// - `nodes`: about how many stacks it judges for each piece. More is stronger and slower.
/// - `aim`: `"solo"` to play for what the rules rank games by, such as score, or `"versus"` to attack.
/// - `weights`: the path of a file from the command `stackwell bot tune`, in place of the built-in weights.
///   Games that clear by colour use no weights.
#[pyclass(frozen, module = "stackwell")]
pub struct Bot {
    nodes: u64,
    aim: (&'static str, Aim),
    /// With the text that they were read from.
    weights: Option<(Weights, String)>,
    /// The rules that it has last studied.
    studied: Mutex<Option<Arc<(Rules, bot::Bot)>>>,
}

fn read_weights(json: String) -> Result<(Weights, String), WeightsError> {
    Ok((Weights::from_json(json.as_bytes())?, json))
}

impl Bot {
    fn with(nodes: i64, aim: &str, weights: Option<(Weights, String)>) -> PyResult<Self> {
        let aim = word("aim", aim, &AIMS.map(|aim| (aim.0, aim)))?;
        Ok(Self { nodes: within("nodes", nodes, 1..=MAX_NODES)?, aim, weights, studied: Mutex::default() })
    }

    fn study(&self, rules: &Rules) -> bot::Bot {
        let studied = || self.studied.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = studied().clone().filter(|known| known.0.is(rules) || known.0 == *rules) {
            return known.1.clone();
        }
        let bot = bot::Bot::new(rules, self.aim.1);
        let bot = self.weights.iter().fold(bot, |bot, (weights, _)| bot.with_weights(weights.clone()));
        *studied() = Some(Arc::new((rules.clone(), bot.clone())));
        bot
    }

    fn skill(&self, session: &Session) -> Skill {
        let mut skill = Skill::default();
        skill.nodes = self.nodes;
        skill.tap_rate = session.tap_rate;
        skill
    }
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (nodes=6000, *, aim="solo", weights=None))]
    fn new(nodes: i64, aim: &str, weights: Option<PathBuf>) -> PyResult<Self> {
        let read = |path: PathBuf| {
            let json = text::decoded(&read_file(&path, MAX_WEIGHTS_BYTES)?).into_owned();
            read_weights(json).map_err(|why| value_error(format!("{}: {why}", path.display())))
        };
        Self::with(nodes, aim, weights.map(read).transpose()?)
    }

    /// The game's legal placements, each with its value, best first. Values can be compared only within one list.
    /// A placement to which the bot itself finds no route is left out.
    fn rank(&self, py: Python, game: &Bound<Game>) -> PyResult<Vec<(Placement, f32)>> {
        let session = game.try_borrow()?.0.clone();
        session.rules.need_pieces()?;
        let mut session = session.ahead().unwrap_or(session);
        let listing = session.listing();
        let begin = || {
            let bot = self.study(session.setup.rules());
            let position = bot.position_in_time(&session.view(), &self.skill(&session))?;
            Some(bot.analyse(&position, self.nodes))
        };
        let Some(mut analysis) = py.detach(begin) else { return Ok(Vec::new()) };
        in_slices(py, || analysis.advance(SLICE))?;
        let (mut ranked, mut is_ranked) = (Vec::new(), vec![false; listing.moves.len()]);
        for advice in analysis.ranking() {
            let placement =
                Placement::new(&listing.shapes.rules, advice.at, advice.hues, advice.hold, advice.spin);
            if let Some(index) = placement.index_in(&listing).filter(|&index| !is_ranked[index]) {
                is_ranked[index] = true;
                ranked.push((Placement::of(&listing, &listing.moves[index]), advice.value));
            }
        }
        Ok(ranked)
    }

    /// Plays the game frame by frame until it ends, or until `pieces` more pieces have locked and been scored.
    #[pyo3(signature = (game, pieces=None))]
    fn play(&self, py: Python, game: &Bound<Game>, pieces: Option<i64>) -> PyResult<Outcome> {
        let pieces = pieces.map_or(Ok(u32::MAX), |pieces| within("pieces", pieces, 0..=u32::MAX.into()))?;
        let session = &mut game.try_borrow_mut()?.0;
        let mut player = py.detach(|| self.study(session.setup.rules()).player(self.skill(session)));
        let (mut gains, mut idle) = (Gains::default(), 0);
        in_slices(py, || {
            let view = session.view();
            let held = match view.phase() {
                Phase::Over(_) => return true,
                _ if gains.pieces < pieces => player.play(&view, u64::MAX),
                Phase::Entry(_) | Phase::Falling => return true,
                Phase::Cursor if view.cursor().is_some_and(|cursor| cursor.is_at_rest()) => return true,
                _ => Buttons::NONE,
            };
            let gained = session.step(held, 1);
            idle = if gained.pieces > 0 { 0 } else { idle + 1 };
            gains.add(gained);
            idle >= MAX_IDLE_FRAMES
        })?;
        Ok(gains.into())
    }

    fn __repr__(&self) -> String {
        format!("<Bot: nodes={}, aim={}>", self.nodes, self.aim.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let weights = self.weights.as_ref().map(|(_, json)| json);
        reduced::<Self>(py, (self.nodes, self.aim.0, weights))
    }

    #[staticmethod]
    fn _restore(nodes: i64, aim: &str, weights: Option<String>) -> PyResult<Self> {
        Self::with(nodes, aim, weights.map(read_weights).transpose().map_err(value_error)?)
    }
}
