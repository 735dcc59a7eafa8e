//! Turns a scenario's JSON into a setup and buttons.
//!
//! # A scenario
//!
//! | key | meaning |
//! | --- | --- |
//! | `name` | Anything. It is echoed in the result. |
//! | `rules` | A game that `stackwell rules list` names, or the path of a rule file. It is required. |
//! | `inputs` | The [buttons](#buttons). It is required, unless there are `swaps`. |
//! | `swaps` | In a game whose cursor swaps, a list of swaps in place of `inputs`. |
//! | `options` | An object with any of the options below. |
//! | `board` | The starting stack. With one, the rules lay no stack of their own. |
//! | `links` | Which blocks of `board` are joined, in a colour game. |
//! | `queue` | The pieces to deal before the randomizer takes over: a string of one-letter names, or a list of names. In a colour game, spaces separate the names in a string. |
//! | `hold` | The piece in the hold, in rules that have one. |
//! | `active` | A piece that is already falling, with its timers at zero, as `{"piece", "facing", "cells"}` and perhaps `flipped`. Without it, the first piece enters on frame 0. |
//! | `path` | `true` to get each piece's path. |
//! | `expect` | It is ignored, so that a test case can carry its answer. |
//!
//! A whole-number option may be written `18`, `18.0` or `"18"`.
//!
//! | option | meaning |
//! | --- | --- |
//! | `level`, `lines`, `score` | Their values at the start. Where levels come every so many lines, `lines` adds its levels. In `nes` it does not. |
//! | `mode` | A mode that `stackwell rules list` names, such as `sprint`, or the path of a mode file. Its parameters are options too. |
//! | `set` | Six hexadecimal digits, such as `"1A2B3C"`: the pieces that this seed deals in TetrisGYM. |
//! | `seed` | A number of 32 bits. The default is 0. |
//! | `gravity` | Fixed rows a frame, in place of the rules' curve. `0` stops the fall, and leaves the soft drop working. |
//! | `incoming` | The garbage that is waiting at the start, in the game's own units. |
//! | `frame_counter` | The frame counter's value on frame 0, for rules whose clears wait for it. |
//! | any other | One of the [game's own options](games.md), such as `"speed": "high"`, `"codes": ["ZESAKPAE"]`, `"no_drop_points": true` or `"no_rise": true`. |

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use stackwell_engine::limits::MAX_QUEUE;
use stackwell_engine::spec::Ratio;
use stackwell_engine::{Block, Dealt, Handling, Hues, PieceSet, Placement, Rules, Setup, Start};
use stackwell_rules::{Choices, Files, Mode, RuleFile};

use super::KnownFiles;
use super::inputs::Inputs;

const MAX_CACHED_RULES: usize = 256;
const KEYS: [&str; 12] = [
    "name", "rules", "options", "board", "links", "queue", "hold", "active", "inputs", "swaps", "path",
    "expect",
];

pub(super) struct Scenario {
    pub setup: Setup,
    pub inputs: Inputs,
    /// Garbage that is waiting at the start.
    pub incoming: u32,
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
    known: &'a KnownFiles,
    resolved: HashMap<(String, Choices, Option<Ratio>), Rules>,
}

impl<'a> RulesCache<'a> {
    pub fn new(files: &'a dyn Files, known: &'a KnownFiles) -> Self {
        Self { files, known, resolved: HashMap::new() }
    }

    fn load(&self, name: &str) -> Result<RuleFile, String> {
        RuleFile::load_among(name, &self.known.rules, self.files).map_err(|error| error.to_string())
    }

    /// Whether a rule file has an option of its own by this name, which then comes before one of `sim`'s.
    fn declares(&self, name: &str, option: &str) -> bool {
        let is_file = stackwell_rules::presets().all(|preset| preset != name);
        is_file && self.load(name).is_ok_and(|file| file.options().iter().any(|own| own.name == option))
    }

    fn rules(&mut self, name: String, choices: Choices, gravity: Option<Ratio>) -> Result<Rules, String> {
        let key = (name, choices, gravity);
        if let Some(rules) = self.resolved.get(&key) {
            return Ok(rules.clone());
        }
        let file = self.load(&key.0)?;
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
        let takes_incoming = options.contains_key("incoming") && !cache.declares(&name, "incoming");
        let incoming = if takes_incoming { take_whole(&mut options, "incoming")?.unwrap_or(0) } else { 0 };
        let seed = seed.or(start.set.map(PieceSet::seed)).unwrap_or(0);
        let mut choices = Choices::default();
        if let Some(mode) = take::<String>(&mut options, "mode")? {
            let mode = Mode::load(&mode, &cache.known.modes, cache.files);
            choices = choices.with_mode_file(mode.map_err(|error| error.to_string())?);
        }
        choices.options = options.into_iter().map(|(name, value)| (name, as_typed(&value))).collect();

        let rules = cache.rules(name, choices, gravity)?;
        start.board = read_board(&rules, &take::<Vec<String>>(keys, "board")?.unwrap_or_default())?;
        let links = take::<Vec<String>>(keys, "links")?.unwrap_or_default();
        start.links = rules.read_links(&links.join("/")).map_err(|why| format!("`links` {why}"))?;
        let queue = read_queue(&rules, take(keys, "queue")?.unwrap_or_default())?;
        (start.queue, start.queue_hues) = queue.into_iter().map(|dealt| (dealt.kind, dealt.hues)).unzip();
        let hold = take::<String>(keys, "hold")?.map(|name| rules.dealt_named(&name)).transpose()?;
        if hold.is_some() && !rules.spec().controls.hold {
            return Err("`hold` names a piece, and these rules have no hold".to_owned());
        }
        crate::opening::set_hold(&mut start, hold);
        if let Some(active) = take(keys, "active")? {
            let (at, hues) = place(&rules, active)?;
            start.active = Some(at);
            start.active_hues = hues;
        }
        let setup = Setup::new(rules, Handling::default(), seed, start).map_err(|error| error.to_string())?;
        let inputs = match (take(keys, "swaps")?, take(keys, "inputs")?) {
            (Some(_), Some(_)) => return Err("there are both `swaps` and `inputs`: give one".to_owned()),
            (Some(cells), None) => Inputs::swaps(cells, setup.rules())?,
            (None, inputs) => Inputs::read(inputs.unwrap_or_default(), setup.rules())?,
        };
        Ok(Self { setup, inputs, incoming, wants_paths: take(keys, "path")?.unwrap_or(false) })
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
    if rules.has_colours() {
        return rules.read_board(&rows.join("/")).map_err(|why| format!("`board`: {why}"));
    }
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

fn read_queue(rules: &Rules, queue: Value) -> Result<Vec<Dealt>, String> {
    // One too many is enough for the setup to refuse.
    let most = MAX_QUEUE + 1;
    match queue {
        Value::Null => Ok(Vec::new()),
        Value::String(names) if rules.has_colours() => {
            names.split_whitespace().take(most).map(|name| rules.dealt_named(name)).collect()
        }
        Value::String(letters) => {
            let letters = letters.chars().filter(|letter| !letter.is_whitespace());
            letters.take(most).map(|letter| rules.dealt_named(&letter.to_string())).collect()
        }
        Value::Array(names) => names.iter().map(|name| rules.dealt_named(&as_typed(name))).collect(),
        _ => Err("`queue` must be a string of one-letter names, or a list of names".to_owned()),
    }
}

fn place(rules: &Rules, mut active: Active) -> Result<(Placement, Hues), String> {
    let Dealt { kind, hues } = rules.dealt_named(&active.piece)?;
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
    Ok((at, hues))
}
