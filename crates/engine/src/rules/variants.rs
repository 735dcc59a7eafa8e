//! The rules as a stage's or a trigger's `set` leaves them.
//!
//! # Keys that change during a game
//!
//! A stage's `set` holds for that stage. A trigger's `set` takes its place until the next stage or the next
//! `set`.
//!
//! ```toml
//! extends = "modern"
//!
//! [[progress.stage]]
//! lines = 10
//!
//! [[progress.stage]]
//! name = "Blind"
//! lines = 10
//! set.sight = { previews = 0, fade = 60 }
//!
//! [[progress.stage]]
//! name = "Big"
//! lines = 10
//! set.well.scale = 2
//! ```
//!
//! A change to the well's size or fixed cells empties it. These cannot change: the pieces, `start`,
//! `progress`, the frame and clock rates, `rotation.flips`, `controls.stalls`, `controls.free_handling`,
//! `randomizer.source` and `randomizer.steps_each_frame`. To change which pieces come, set a `weighted` or
//! `sequence` picker. Where a preset's own `set` does not fit a file that extends it, that part is left out.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Fault, Faults, ranges};
use crate::keys::Type;
use crate::limits::MAX_SETS;
use crate::spec::{Patch, RuleSpec};

/// The keys that hold for a whole game.
const CONSTANT: [&str; 17] = [
    "name",
    "description",
    "author",
    "family",
    "players",
    "start",
    "piece",
    "progress",
    "rotation.flips",
    "colours.deal",
    "cursor.action",
    "timing.frame_rate",
    "timing.clock_rate",
    "controls.stalls",
    "controls.free_handling",
    "randomizer.source",
    "randomizer.steps_each_frame",
];

/// Which `set` is meant: a stage's, or that of one of its triggers.
pub(crate) type Owner = (u8, Option<u8>);

/// Each `set` that changes something, with its key.
pub(super) fn sets(spec: &RuleSpec) -> Result<Vec<(Owner, String, &Patch)>, Faults> {
    let mut sets = Vec::new();
    for (index, stage) in (0..).zip(&spec.progress.stages) {
        let key = format!("progress.stage.{index}");
        sets.push(((index, None), format!("{key}.set"), &stage.set));
        let triggers = (0..).zip(&stage.triggers);
        sets.extend(
            triggers.map(|(own, it)| ((index, Some(own)), format!("{key}.trigger.{own}.set"), &it.set)),
        );
    }
    sets.retain(|(.., patch)| !patch.0.is_empty());
    match sets.get(MAX_SETS) {
        Some((_, key, _)) => {
            Err(Faults(vec![Fault::at(key, format!("there are too many sets: the limit is {MAX_SETS}"))]))
        }
        None => Ok(sets),
    }
}

/// The `written` rules with `patch` laid over them, and every key in range. Faults have keys from the patch's root.
pub(super) fn patched(written: &Value, patch: &Patch) -> Result<RuleSpec, Faults> {
    let sets = |key: &&&str| {
        let (part, inner) = key.split_once('.').map_or((**key, None), |(part, inner)| (part, Some(inner)));
        patch.0.get(part).is_some_and(|part| inner.is_none_or(|inner| part.get(inner).is_some()))
    };
    if let Some(key) = CONSTANT.iter().find(sets) {
        return Err(Faults(vec![Fault::at(
            key,
            "this cannot change in the course of a game: set it at the top of the file",
        )]));
    }
    let mut value = written.clone();
    lay(Type::root(), &mut value, &patch.0);
    let unreadable =
        |error: serde_json::Error| Fault { key: Vec::new(), problem: error.to_string(), unknown: None };
    let spec = RuleSpec::deserialize(&value).map_err(|error| Faults(vec![unreadable(error)]))?;
    Faults::unless_empty(ranges::faults(&serde_json::to_value(&spec).unwrap_or_default()))?;
    Ok(spec)
}

/// Tables merge, and so does a mechanism that keeps its kind. Anything else is replaced.
fn lay(kind: &Type, base: &mut Value, patch: &Map<String, Value>) {
    for (name, new) in patch {
        let own = match kind {
            Type::Map { item, .. } => Some(&**item),
            _ => kind.keys_of(base).iter().find(|key| key.name == *name).map(|key| &key.kind),
        };
        let Some(table) = base.as_object_mut() else { return };
        match (own, table.get_mut(name), new) {
            (
                Some(own @ (Type::Table(_) | Type::Map { .. } | Type::Mechanism(_))),
                Some(old),
                Value::Object(inner),
            ) if old.is_object() && inner.get("kind").is_none_or(|word| *word == old["kind"]) => {
                lay(own, old, inner);
            }
            (_, _, Value::Null) => drop(table.shift_remove(name)),
            _ => drop(table.insert(name.clone(), new.clone())),
        }
    }
}
