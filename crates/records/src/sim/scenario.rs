//! Turns a scenario's JSON into a setup and buttons.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use stackwell_engine::limits::MAX_QUEUE;
use stackwell_engine::spec::Ratio;
use stackwell_engine::{Block, Buttons, Handling, Kind, PieceSet, Placement, Rules, Setup, Start};
use stackwell_rules::{Choices, Files, Mode, RuleFile};

/// Frames in the longest scenario: over 46 hours at 60 a second.
const MAX_FRAMES: u64 = 10_000_000;
const MAX_CACHED_RULES: usize = 256;
const KEYS: [&str; 9] = ["name", "rules", "options", "board", "queue", "active", "inputs", "path", "expect"];

pub(super) struct Scenario {
    pub setup: Setup,
    /// Frames, and the buttons held on each.
    pub runs: Vec<(u32, Buttons)>,
    pub wants_paths: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Active {
    piece: String,
    #[serde(default)]
    facing: u8,
    #[serde(default)]
    flipped: bool,
    cells: Vec<(i8, i8)>,
}

/// Presets, resolved once however many scenarios use them. A file is read afresh, as a tool may rewrite it
/// between two scenarios.
pub(super) struct RulesCache<'a> {
    files: &'a dyn Files,
    resolved: HashMap<(String, Choices, Option<Ratio>), Rules>,
}

impl<'a> RulesCache<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, resolved: HashMap::new() }
    }

    /// Whether a rule file has an option of its own by this name, which then comes before one of `sim`'s.
    fn declares(&self, name: &str, option: &str) -> bool {
        let is_file = stackwell_rules::presets().all(|preset| preset != name);
        is_file
            && RuleFile::load(name, self.files)
                .is_ok_and(|file| file.options().iter().any(|own| own.name == option))
    }

    fn rules(&mut self, name: String, choices: Choices, gravity: Option<Ratio>) -> Result<Rules, String> {
        let key = (name, choices, gravity);
        if let Some(rules) = self.resolved.get(&key) {
            return Ok(rules.clone());
        }
        let file = RuleFile::load(&key.0, self.files).map_err(|error| error.to_string())?;
        let mut rules = file.resolve(&key.1).map_err(|error| error.to_string())?;
        if let Some(gravity) = gravity {
            if gravity.numerator() < 0 {
                return Err("`gravity` cannot be below 0".to_owned());
            }
            let mut spec = rules.spec().clone();
            spec.fix_gravity(gravity);
            rules = Rules::check(spec).map_err(|faults| faults.to_string())?;
        }
        if file.paths().is_empty() && self.resolved.len() < MAX_CACHED_RULES {
            self.resolved.insert(key, rules.clone());
        }
        Ok(rules)
    }
}

/// Takes a key out of an object. Null is the same as absent.
fn take<T: DeserializeOwned>(object: &mut Map<String, Value>, key: &str) -> Result<Option<T>, String> {
    let value = object.shift_remove(key).unwrap_or_default();
    serde_json::from_value(value).map_err(|error| format!("`{key}`: {error}"))
}

/// The same for a whole number, which other languages may write as `18.0` or `"18"`.
fn take_whole<T: DeserializeOwned>(object: &mut Map<String, Value>, key: &str) -> Result<Option<T>, String> {
    if let Some(value) = object.get_mut(key) {
        let typed = as_typed(value);
        if let Ok(whole) = typed.trim().strip_suffix(".0").unwrap_or(typed.trim()).parse::<u64>() {
            *value = whole.into();
        }
    }
    take(object, key)
}

pub(super) fn lower_case_keys(object: Map<String, Value>) -> Map<String, Value> {
    object.into_iter().map(|(key, value)| (key.trim().to_lowercase(), value)).collect()
}

impl Scenario {
    pub fn read(mut keys: Map<String, Value>, cache: &mut RulesCache) -> Result<Self, String> {
        let keys = &mut keys;
        if let Some(key) = keys.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(format!("unknown key {key:?}: use {}", KEYS.join(", ")));
        }
        let mut options = lower_case_keys(take(keys, "options")?.unwrap_or_default());
        let mut start = Start::default();
        start.level = take_whole(&mut options, "level")?;
        start.lines = take_whole(&mut options, "lines")?;
        start.score = take_whole(&mut options, "score")?.unwrap_or(0);
        start.frame_counter = take_whole(&mut options, "frame_counter")?.unwrap_or(0);
        let (seed, gravity) = (take_whole(&mut options, "seed")?, take(&mut options, "gravity")?);
        let name: String = take(keys, "rules")?.ok_or("`rules` is missing: name a preset or a rule file")?;
        if options.contains_key("set") && !cache.declares(&name, "set") {
            let typed = options.shift_remove("set").filter(|set| !set.is_null()).map(|set| as_typed(&set));
            start.set =
                typed.map(|typed| typed.parse()).transpose().map_err(|why| format!("`set`: {why}"))?;
        }
        let seed = seed.or(start.set.map(PieceSet::seed)).unwrap_or(0);
        let mut choices = Choices::default();
        if let Some(mode) = take::<String>(&mut options, "mode")? {
            choices = choices
                .with_mode_file(Mode::load(&mode, &[], cache.files).map_err(|error| error.to_string())?);
        }
        choices.options = options.into_iter().map(|(name, value)| (name, as_typed(&value))).collect();

        let rules = cache.rules(name, choices, gravity)?;
        start.board = read_board(&rules, &take::<Vec<String>>(keys, "board")?.unwrap_or_default())?;
        start.queue = read_queue(&rules, take(keys, "queue")?.unwrap_or_default())?;
        start.active = take(keys, "active")?.map(|active| place(&rules, active)).transpose()?;
        let setup = Setup::new(rules, Handling::default(), seed, start).map_err(|error| error.to_string())?;
        let inputs: String =
            take(keys, "inputs")?.ok_or("`inputs` is missing: give runs such as \"10:- 1:A\"")?;
        Ok(Self { setup, runs: read_runs(&inputs)?, wants_paths: take(keys, "path")?.unwrap_or(false) })
    }
}

/// An option's value as it would be typed on the command line.
fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_typed).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

fn read_board(rules: &Rules, rows: &[String]) -> Result<Vec<Vec<Option<Block>>>, String> {
    let width = usize::from(rules.well().width);
    let read_row = |(index, row): (usize, &String)| {
        let number = index + 1;
        let cells = row.trim().chars().map(|mark| match mark {
            '#' => Ok(Some(Block::Garbage(0))),
            '.' => Ok(None),
            _ => Err(format!("`board` row {number} has {mark:?}: use `#` and `.`")),
        });
        let cells = cells.collect::<Result<Vec<_>, _>>()?;
        match cells.len() {
            count if count == width => Ok(cells),
            count => Err(format!("`board` row {number} has {count} cells, and the well is {width} wide")),
        }
    };
    rows.iter().enumerate().rev().map(read_row).collect()
}

fn kind(rules: &Rules, name: &str) -> Result<Kind, String> {
    rules.kind_named(name.trim()).ok_or_else(|| {
        let names: Vec<_> = rules.pieces().iter().map(|piece| piece.name()).collect();
        format!("there is no piece {name:?}: these rules have {}", names.join(", "))
    })
}

fn read_queue(rules: &Rules, queue: Value) -> Result<Vec<Kind>, String> {
    match queue {
        Value::Null => Ok(Vec::new()),
        Value::String(letters) => letters
            .chars()
            .filter(|letter| !letter.is_whitespace())
            // One too many is enough for the setup to refuse.
            .take(MAX_QUEUE + 1)
            .map(|letter| kind(rules, &letter.to_string()))
            .collect(),
        Value::Array(names) => names.iter().map(|name| kind(rules, &as_typed(name))).collect(),
        _ => Err("`queue` must be a string of one-letter names, or a list of names".to_owned()),
    }
}

fn place(rules: &Rules, mut active: Active) -> Result<Placement, String> {
    let kind = kind(rules, &active.piece)?;
    let (piece, turns) = (rules.piece(kind), rules.piece(kind).turns());
    let facing = active.facing % turns + if active.flipped { turns } else { 0 };
    let lie = piece.facings().get(usize::from(facing));
    let lie = lie.ok_or("`active` is flipped, and these rules have no flip")?;
    active.cells.sort_unstable();
    let ((x, y), (dx, dy)) = (active.cells.first().copied().unwrap_or_default(), lie.cells()[0]);
    let at = Placement { kind, facing, x: x.saturating_sub(dx), y: y.saturating_sub(dy) };
    if !rules.cells(at).eq(active.cells.iter().map(|&(x, y)| (x.into(), y.into()))) {
        let (name, facing) = (piece.name(), active.facing);
        return Err(format!("the `active` cells are not the shape of {name} in facing {facing}"));
    }
    Ok(at)
}

fn read_runs(inputs: &str) -> Result<Vec<(u32, Buttons)>, String> {
    let mut total = 0;
    let read_run = |run: &str| {
        let bad = |why: &str| format!("`inputs` has {:?}: {why}", run.chars().take(40).collect::<String>());
        let (frames, letters) =
            run.split_once(':').ok_or_else(|| bad("write frames, a colon and buttons, as in 10:LA"))?;
        let frames: u64 = frames.parse().map_err(|_| bad("the frames must be a whole number"))?;
        total = frames.saturating_add(total);
        if total > MAX_FRAMES {
            return Err(format!("`inputs` is too long: the limit is {MAX_FRAMES} frames"));
        }
        let mut buttons = letters.chars().filter(|&letter| letter != '-');
        let held = buttons.try_fold(Buttons::NONE, |held, letter| {
            Some(held | Buttons::from_letter(letter.to_ascii_uppercase())?)
        });
        Ok((frames as u32, held.ok_or_else(|| bad("the buttons are L R D U A B X H F, or - for none"))?))
    };
    inputs.split_whitespace().map(read_run).collect()
}
