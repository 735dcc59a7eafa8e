//! A preset's `set` was written for that preset's mechanisms and well. What no longer fits a file that has changed
//! those is left out, since the file's writer cannot mend it.

use serde::Deserialize;
use serde_json::Value;
use stackwell_engine::spec::RuleSpec;
use stackwell_engine::{Faults, Rules};

/// The rules of `written`, which has these `faults`, without the entries of presets' sets that cause them.
pub(crate) fn without_misfits(
    written: &Value,
    faults: Faults,
    is_a_presets: &dyn Fn(&[String]) -> bool,
) -> Result<Rules, Faults> {
    let mut value = written.clone();
    let mut taken = Vec::new();
    for key in set_keys(written).into_iter().filter(|key| is_a_presets(key)) {
        let pointer = format!("/{}", key.join("/"));
        taken.extend(
            value
                .pointer_mut(&pointer)
                .and_then(Value::as_object_mut)
                .map(|set| (pointer, std::mem::take(set))),
        );
    }
    if taken.is_empty() {
        return Err(faults);
    }
    let check =
        |value: &Value| RuleSpec::deserialize(value).map_or_else(|_| Err(faults.clone()), Rules::check);
    let mut rules = check(&value)?;
    for (pointer, set) in taken {
        for (part, table) in &set {
            for (name, entry) in table.as_object().into_iter().flatten() {
                let mut trial = value.clone();
                trial.pointer_mut(&pointer).into_iter().for_each(|set| set[part][name] = entry.clone());
                if let Ok(fuller) = check(&trial) {
                    (value, rules) = (trial, fuller);
                }
            }
        }
    }
    Ok(rules)
}

fn set_keys(written: &Value) -> Vec<Vec<String>> {
    let mut keys = Vec::new();
    for (index, stage) in written["progress"]["stage"].as_array().into_iter().flatten().enumerate() {
        let triggers =
            (0..stage["trigger"].as_array().map_or(0, Vec::len)).map(|own| format!(".trigger.{own}"));
        for owner in triggers.chain([String::new()]) {
            keys.push(format!("progress.stage.{index}{owner}.set").split('.').map(str::to_owned).collect());
        }
    }
    keys
}
