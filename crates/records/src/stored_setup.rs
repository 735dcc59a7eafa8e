//! A setup in the JSON of replays and positions.
//!
//! # A setup
//!
//! The rules are checked before they are played, and a missing key takes its default. Every key of release
//! 0.1.0 is written out. A later key is written only when it is not at its default, so an earlier release
//! opens any game that does not use it. Release 0.1.0 opens games of one or two players.

mod cosmetic;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use stackwell_engine::keys::Type;
use stackwell_engine::spec::RuleSpec;
use stackwell_engine::{Handling, Rules, Setup, Start};

pub(crate) use cosmetic::{lenient, shared_rule_file};

/// The most JSON that is read for one position, or for the header of a replay.
pub(crate) const MAX_JSON_BYTES: usize = 4 << 20;
/// The most JSON objects: each `{}` can become a table of hundreds of bytes before the rules are checked.
const MAX_OBJECTS: usize = 50_000;
/// The most JSON values: each `0,` becomes tens of bytes. Two setups with every list full have fewer.
const MAX_VALUES: usize = 500_000;
/// The keys of rules that are newer than version 1 of the formats. Each is stored only when it is not at its
/// default, so that earlier releases read every game that does not use it, and a replay keeps its name.
const LATER_KEYS: &[&str] = &[
    "author",
    "start",
    "well.scale",
    "well.ceiling",
    "well.floor",
    "well.walls",
    "well.fixed",
    "rotation.anticlockwise_only",
    "controls.stalls",
    "controls.redo_faults",
    "controls.shift.tap_gap",
    "randomizer.redeal",
    "randomizer.loops_after",
    "scoring.factor",
    "scoring.steady",
    "scoring.clears.perfect_factor",
    "progress.last_level",
    "progress.counter",
    "progress.stage.win",
    "progress.stage.lose",
    "progress.stage.gates_lead_on",
    "progress.stage.time_bonus",
    "progress.stage.loss_scores_nothing",
    "progress.stage.repeats",
    "progress.stage.set",
    "progress.stage.trigger",
    "progress.grades.regret_is_no_debt",
    "progress.grades.section_seconds",
    "garbage.messiness",
    "garbage.cap",
    "garbage.returns",
    "garbage.attack.chaining",
    "garbage.attack.surge",
    "garbage.attack.combo_share",
    "garbage.attack.combo_least",
    "look.score_style",
    "look.pace_goal",
    "look.marks_flaws",
    "look.brackets_from",
    "look.medals",
    "look.secret_grades",
    "look.guide",
    "look.guide.stars",
    "look.guide.outlines",
    "colours",
    "cursor",
    "well.top_row_sticks",
    "rotation.kick_headroom",
    "rotation.quick_turn",
    "rotation.leans_left",
    "controls.falls_first",
    "controls.down.on_beat",
    "timing.split",
    "timing.bounce",
    "timing.lock.max_landings",
    "clearing.by",
    "clearing.hidden_rows_match",
    "clearing.takes_garbage",
    "clearing.splits",
    "progress.pacing",
    "progress.stage.advances",
    "garbage.arrives",
    "garbage.per_row",
    "garbage.attack.by_points",
    "garbage.attack.by_move",
];

/// Parses JSON that holds setups.
pub(crate) fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    let limits = [(b'{', "objects", MAX_OBJECTS), (b',', "values", MAX_VALUES), (b'[', "lists", MAX_VALUES)];
    for (mark, what, limit) in limits {
        if json.iter().filter(|&&byte| byte == mark).count() > limit {
            return Err(format!("it has too many {what}: the limit is {limit}"));
        }
    }
    serde_json::from_slice(json).map_err(|error| error.to_string())
}

/// A [`Setup`] as replays and positions store it.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSetup {
    /// What decides the pieces and the garbage.
    seed: u32,
    /// The player's own timings, in frames. Each that is set takes the place of the rules' own.
    handling: Handling,
    /// The position in which the game begins. What is at its default is as the rules have it.
    start: Start,
    /// The whole [rules](rule-files.md) as they were played, with any goal that a match takes out already
    /// gone.
    rules: Value,
}

impl StoredSetup {
    pub fn of(setup: &Setup) -> Self {
        let mut rules = json!(setup.rules().spec());
        LATER_KEYS.iter().for_each(|path| drop_default(Type::root(), &mut rules, path));
        Self { seed: setup.seed(), handling: *setup.handling(), start: setup.start().clone(), rules }
    }

    pub fn check(mut self) -> Result<Setup, String> {
        let rules = checked(&self.rules).or_else(|_| {
            cosmetic::drop_unreadable(&mut self.rules);
            checked(&self.rules)
        })?;
        Setup::new(rules, self.handling, self.seed, self.start).map_err(|error| error.to_string())
    }
}

fn checked(rules: &Value) -> Result<Rules, String> {
    let spec = RuleSpec::deserialize(rules).map_err(|error| error.to_string())?;
    Rules::check(spec).map_err(|faults| format!("its rules cannot be played: {faults}"))
}

/// Removes the key at `path`, whose names are parted by dots, wherever it is at its default.
fn drop_default(kind: &Type, value: &mut Value, path: &str) {
    let (name, rest) = path.split_once('.').unwrap_or((path, ""));
    let key = kind.keys_of(value).iter().find(|key| key.name == name);
    match (kind, key, value) {
        (Type::List { item, .. }, _, Value::Array(items)) => {
            items.iter_mut().for_each(|each| drop_default(item, each, path));
        }
        (Type::Map { item, .. }, _, Value::Object(items)) => {
            items.values_mut().for_each(|each| drop_default(item, each, path));
        }
        (_, Some(key), Value::Object(table)) if !rest.is_empty() => {
            table.get_mut(name).into_iter().for_each(|inner| drop_default(&key.kind, inner, rest));
        }
        (_, Some(key), Value::Object(table)) if table.get(name) == key.default.as_ref() => {
            table.shift_remove(name);
        }
        _ => {}
    }
}
