//! Names the keys and variants that rules use, as `keys.txt` lists them.

use std::collections::BTreeSet;

use serde_json::Value;
use stackwell_engine::keys::Type;

/// Adds each key that is not at its default, as `well.width`, and each word or mechanism, as `well.entry=above`.
/// A mechanism's keys come after its name, and those of a curve, kick or speed are counted wherever it stands.
pub fn note_used(kind: &Type, value: &Value, path: &str, used: &mut BTreeSet<String>) {
    let mut path = path.to_owned();
    if let Type::Forms { name, .. } = kind {
        let form = match value {
            Value::Null => return,
            Value::Array(_) => "list",
            Value::Object(_) => "table",
            _ => "number",
        };
        used.insert(format!("{name}={form}"));
        path.clone_from(name);
    }
    match (kind.form_of(value), value) {
        (Type::Word(_), Value::String(word)) => drop(used.insert(format!("{path}={word}"))),
        (Type::List { item, .. }, Value::Array(items)) => {
            items.iter().for_each(|it| note_used(item, it, &path, used))
        }
        (Type::Map { item, .. }, Value::Object(items)) => {
            items.values().for_each(|it| note_used(item, it, &path, used))
        }
        (_, Value::Object(_)) => {
            if let Some(mechanism) = value["kind"].as_str() {
                path = format!("{path}={mechanism}");
                used.insert(path.clone());
            }
            for key in kind.keys_of(value) {
                let path = if path.is_empty() { key.name.clone() } else { format!("{path}.{}", key.name) };
                note_used(&key.kind, &value[&key.name], &path, used);
                if key.default.as_ref() != Some(&value[&key.name]) {
                    used.insert(path);
                }
            }
        }
        _ => {}
    }
}
