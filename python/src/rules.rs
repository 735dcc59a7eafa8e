//! `stackwell.Rules`: a preset or a rule file, with its mode and options.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyList, PyMapping, PyTuple};
use stackwell_engine::spec::{Ratio, UpDrop};
use stackwell_engine::{self as engine, Buttons, Setup, Turn};
use stackwell_records::{Examples, Position};
use stackwell_rules::{Choices, Disk, Files, Mode, RuleFile};

use crate::convert::{Any, Reduced, reduced, type_error, value_error};
use crate::grid::Grid;
use crate::moves::{Shapes, button_for};

pyo3::create_exception!(stackwell, RulesError, PyValueError, "A preset, mode, option or rule file is wrong.");

const MAX_CACHED: usize = 256;

/// Rules, where they came from, and what has been compiled from them.
pub struct RuleSet {
    pub rules: engine::Rules,
    pub preset: String,
    pub choices: Choices,
    shapes: OnceLock<Arc<Shapes>>,
    /// For the rules that stages and triggers put in force.
    later_shapes: Mutex<Vec<Arc<Shapes>>>,
}

struct WithExamples;

impl Files for WithExamples {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        Examples.read(path).or_else(|_| Disk.read(path))
    }
}

fn rules_error(error: stackwell_rules::Error) -> PyErr {
    RulesError::new_err(error.to_string())
}

/// A name or a path.
fn name_in(argument: &str, given: &Any) -> PyResult<String> {
    let path: PathBuf = given.extract().map_err(|_| type_error(argument, "a name or a path", given))?;
    path.into_os_string().into_string().map_err(|path| value_error(format!("{path:?} is not Unicode")))
}

/// An option's value as it would be typed on the command line.
fn as_typed(value: &Any) -> PyResult<String> {
    if let Ok(switch) = value.cast::<PyBool>() {
        Ok(if switch.is_true() { "on" } else { "off" }.to_owned())
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        let items: PyResult<Vec<_>> = value.try_iter()?.map(|item| Ok(item?.str()?.to_string())).collect();
        Ok(items?.join(","))
    } else {
        Ok(value.str()?.to_string())
    }
}

fn choices(mode: Option<&Any>, options: Option<&Any>) -> PyResult<Choices> {
    let mut choices = Choices::default();
    if let Some(mode) = mode {
        choices =
            choices.with_mode_file(Mode::load(&name_in("mode", mode)?, &[], &Disk).map_err(rules_error)?);
    }
    if let Some(options) = options {
        for item in
            options.cast::<PyMapping>().map_err(|_| type_error("options", "a dict", options))?.items()?
        {
            let (name, value): (Any, Any) = item.extract()?;
            choices = choices.with_option(&name.str()?.to_str()?.trim().to_lowercase(), &as_typed(&value)?);
        }
    }
    Ok(choices)
}

/// Rows a frame, from a number or from text such as `1/60`.
fn gravity(given: &Any) -> PyResult<Ratio> {
    // Fine enough that every speed of a row in a whole number of frames, up to 16, is exact.
    const PARTS: u64 = 720_720;
    let ratio = given.str()?.to_str()?.parse().ok().or_else(|| {
        let rows: f64 = given.extract().ok().filter(|rows: &f64| rows.is_finite())?;
        Ratio::new((rows * PARTS as f64).round() as i64, PARTS)
    });
    ratio.filter(|ratio| ratio.numerator() >= 0).ok_or_else(|| {
        value_error(format!("`gravity` must be rows a frame, such as 20, 0.5 or \"1/60\", not {given:?}"))
    })
}

impl RuleSet {
    pub fn new(rules: engine::Rules, preset: &str, choices: Choices) -> Arc<Self> {
        let (shapes, later_shapes) = Default::default();
        Arc::new(Self { rules, preset: preset.to_owned(), choices, shapes, later_shapes })
    }

    /// `given` is a `Rules`, a name or a path. `None` is the default preset.
    pub fn of(
        given: Option<&Any>,
        mode: Option<&Any>,
        options: Option<&Any>,
        speed: Option<&Any>,
    ) -> PyResult<Arc<Self>> {
        if let Some(rules) = given.and_then(|given| given.cast::<Rules>().ok()) {
            if mode.or(options).or(speed).is_some() {
                return Err(value_error("give `mode`, `options` and `gravity` when the Rules are made"));
            }
            return Ok(rules.get().0.clone());
        }
        let name = given.map_or_else(|| Ok("modern".to_owned()), |given| name_in("rules", given))?;
        Self::cached((name, choices(mode, options)?, speed.map(gravity).transpose()?))
    }

    /// Reading a preset takes far longer than playing a game of it. A file is read afresh, as it may have changed.
    fn cached(key: (String, Choices, Option<Ratio>)) -> PyResult<Arc<Self>> {
        type Cache = HashMap<(String, Choices, Option<Ratio>), Arc<RuleSet>>;
        static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
        let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = cache().get(&key) {
            return Ok(rules.clone());
        }
        let (name, choices, gravity) = &key;
        let is_preset = stackwell_rules::presets().any(|preset| preset == name);
        let examples: Vec<_> = Examples::paths().map(String::from).collect();
        let file = if is_preset {
            RuleFile::preset(name)
        } else {
            RuleFile::load_among(name, &examples, &WithExamples)
        };
        let file = file.map_err(rules_error)?;
        let mut rules = file.resolve(choices).map_err(rules_error)?;
        if let Some(gravity) = *gravity {
            let mut spec = rules.spec().clone();
            spec.fix_gravity(gravity);
            rules = engine::Rules::check(spec).map_err(|faults| RulesError::new_err(faults.to_string()))?;
        }
        let rules = Self::new(rules, file.id(), file.tidied(choices));
        if is_preset && !choices.has_own_mode() && cache().len() < MAX_CACHED {
            cache().insert(key, rules.clone());
        }
        Ok(rules)
    }

    pub fn shapes(&self, in_force: &engine::Rules) -> Arc<Shapes> {
        if in_force.is(&self.rules) {
            return self.shapes.get_or_init(|| Arc::new(Shapes::new(in_force))).clone();
        }
        let mut later = self.later_shapes.lock().unwrap_or_else(PoisonError::into_inner);
        let known = later.iter().find(|shapes| shapes.rules.is(in_force)).cloned();
        known.unwrap_or_else(|| later.push_mut(Arc::new(Shapes::new(in_force))).clone())
    }

    pub fn need_pieces(&self) -> PyResult<()> {
        if self.rules.has_cursor() {
            let name = &self.rules.spec().name;
            return Err(value_error(format!("{name} has a cursor and no pieces to place: step it by frame")));
        }
        Ok(())
    }

    /// A setup of these rules as bytes, for a pickle.
    pub fn store<'py>(&self, py: Python<'py>, setup: Setup) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &Position::new("", &self.preset, self.choices.clone(), setup).to_bytes())
    }

    pub fn restore(bytes: &[u8]) -> PyResult<(Arc<Self>, Setup)> {
        let Position { preset, choices, setup, .. } = Position::read(bytes).map_err(value_error)?;
        Ok((Self::new(setup.rules().clone(), &preset, choices), setup))
    }

    pub fn title(&self) -> String {
        let name = Some(&self.rules.spec().name).filter(|name| !name.is_empty()).unwrap_or(&self.preset);
        [vec![name.clone()], self.choices.summary()].concat().join(", ")
    }

    pub fn buttons(&self) -> Vec<Buttons> {
        let (rules, controls) = (&self.rules, &self.rules.spec().controls);
        let mut buttons = vec![Buttons::LEFT, Buttons::RIGHT, Buttons::DOWN];
        buttons.extend((controls.up.drops != UpDrop::Never || rules.has_cursor()).then_some(Buttons::UP));
        let has = |&turn: &Turn| rules.pieces().iter().any(|piece| piece.facings()[0].exit(turn).is_some());
        buttons.extend(Turn::ALL.into_iter().filter(has).map(button_for));
        buttons.extend((rules.has_cursor() && !rules.hangs()).then_some(Buttons::CW));
        buttons.extend((controls.hold || rules.has_cursor()).then_some(Buttons::HOLD));
        buttons
    }
}

/// The rules of a game: a preset or a rule file, with its mode and options.
///
/// - `rules`: one of `presets()`, the name of an example such as `"pentominoes"`, or the path of a rule file.
///   The default is `"modern"`.
/// - `mode`: one of `modes()`, or the path of a mode file.
/// - `options`: a dict such as `{"type": "b", "height": 3}`. The command `stackwell rules list PRESET` shows a
///   preset's modes and options.
/// - `gravity`: a fixed speed in rows a frame, such as `20` or `"1/60"`, in place of the rules' own speeds.
#[pyclass(frozen, module = "stackwell")]
pub struct Rules(pub Arc<RuleSet>);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (rules=None, *, mode=None, options=None, gravity=None))]
    fn new(
        rules: Option<&Any>,
        mode: Option<&Any>,
        options: Option<&Any>,
        gravity: Option<&Any>,
    ) -> PyResult<Self> {
        RuleSet::of(rules, mode, options, gravity).map(Self)
    }

    /// Reads rules from the text of a rule file, with no need for a file.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        let file = RuleFile::parse("<text>", text.as_bytes(), &Disk).map_err(rules_error)?;
        Ok(Self(RuleSet::new(file.rules().clone(), "", Choices::default())))
    }

    /// The game's name, with its mode and options.
    #[getter]
    fn title(&self) -> String {
        self.0.title()
    }

    /// The rows and columns of a board array, which has up to four hidden rows above the visible ones.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        let grid = Grid::of(&self.0.rules);
        (grid.rows, grid.width)
    }

    /// The number of visible rows.
    #[getter]
    fn height(&self) -> u8 {
        self.0.rules.well().height
    }

    /// The names of the pieces. A game with a cursor has none.
    #[getter]
    fn pieces(&self) -> Vec<&str> {
        self.0.rules.pieces().iter().map(|piece| piece.name()).collect()
    }

    /// Frames a second.
    #[getter]
    fn frame_rate(&self) -> f64 {
        self.0.rules.spec().timing.frame_rate.into()
    }

    /// The buttons that do something in these rules.
    #[getter]
    fn buttons<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let button = py.import("stackwell")?.getattr("Button")?;
        self.0.buttons().into_iter().map(|one| button.call1((one.bits(),))).collect()
    }

    /// The text of a rule file that has every key, and extends no other file.
    fn to_toml(&self) -> String {
        stackwell_rules::to_toml(&self.0.rules)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.rules == other.0.rules
    }

    fn __hash__(&self) -> u64 {
        self.0.rules.digest()
    }

    fn __repr__(&self) -> String {
        format!("<Rules: {}>", self.0.title())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduced::<Self>(py, (self.0.store(py, Setup::plain(self.0.rules.clone(), 0)),))
    }

    #[staticmethod]
    fn _restore(stored: &[u8]) -> PyResult<Self> {
        Ok(Self(RuleSet::restore(stored)?.0))
    }
}

/// The names of the built-in games.
#[pyfunction]
pub fn presets() -> Vec<&'static str> {
    stackwell_rules::presets().collect()
}

/// The names of the built-in modes.
#[pyfunction]
pub fn modes() -> Vec<&'static str> {
    stackwell_rules::mode_names().collect()
}
