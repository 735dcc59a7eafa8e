//! The digest that says which rule sets play alike. Leaderboards are keyed by it, so it never changes.

use serde_json::Value;

use crate::digest::Digest;
use crate::keys::Type;

fn each<'v>(table: &'v mut Value, list: &str) -> impl Iterator<Item = &'v mut Value> {
    table.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
}

/// FNV-1a of the compact JSON, with sorted keys, of the keys that affect play and are not at their defaults.
pub(super) fn play_digest(mut written: Value) -> u64 {
    let remove = |table: &mut Value, keys: &[&str]| {
        if let Some(table) = table.as_object_mut() {
            table.retain(|key, _| !keys.contains(&key.as_str()));
        }
    };
    Type::root().drop_defaults(&mut written);
    remove(&mut written, &["name", "description", "author", "family", "players", "look"]);
    for piece in written["piece"].as_array_mut().into_iter().flatten() {
        remove(piece, &["colour", "tile"]);
    }
    // These only say which levels a menu offers; the start has the level itself.
    if let Some(progress) = written.get_mut("progress") {
        remove(progress, &["highest_start", "start_step", "start_boost"]);
        each(progress, "counter").for_each(|counter| remove(counter, &["label"]));
        for stage in each(progress, "stage") {
            each(stage, "trigger").for_each(|trigger| remove(trigger, &["say"]));
        }
    }
    if let Some(table) = written.as_object_mut() {
        table.retain(|_, part| part.as_object().is_none_or(|part| !part.is_empty()));
    }
    written.sort_all_objects();
    let mut digest = Digest::new();
    digest.bytes(written.to_string().as_bytes());
    digest.finish()
}
