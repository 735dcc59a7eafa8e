//! How two rule sets differ, key by key.

use std::fmt;

use serde_json::{Map, Value, json};
use stackwell_engine::Rules;
use stackwell_engine::keys::Type;

use crate::write::{brief, inline};

/// One key with its two values, written as in a rule file. `None` is a key that is unset or absent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Its full name, such as `well.width`.
    pub key: String,
    /// Its value in the first rules.
    pub before: Option<String>,
    /// Its value in the second.
    pub after: Option<String>,
}

/// A `-` line and a `+` line.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = [('-', &self.before), ('+', &self.after)].into_iter();
        let lines =
            sides.filter_map(|(sign, value)| Some(format!("{sign} {} = {}", self.key, value.as_ref()?)));
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

/// The keys that differ, in the order of a file. Pieces are matched by name.
pub fn diff(before: &Rules, after: &Rules) -> Vec<Difference> {
    let [before, after] = [before, after].map(|rules| {
        let mut lines = Map::new();
        flatten(String::new(), Type::root(), &json!(rules.spec()), &mut lines);
        lines
    });
    let written = |value: Option<&Value>| value.map(one_line);
    let keys = before.keys().chain(after.keys().filter(|key| !before.contains_key(*key)));
    let mut changed: Vec<_> = keys.filter(|key| before.get(*key) != after.get(*key)).collect();
    let parts = Type::root().keys_of(&Value::Null);
    changed.sort_by_key(|key| parts.iter().position(|part| key.split('.').next() == Some(&part.name)));
    let difference = |key: &String| Difference {
        key: key.clone(),
        before: written(before.get(key)),
        after: written(after.get(key)),
    };
    changed.into_iter().map(difference).collect()
}

fn one_line(value: &Value) -> String {
    match value {
        Value::String(text) => inline(&text.replace('\n', "/").into()).to_string(),
        _ => inline(value).to_string(),
    }
}

fn flatten(path: String, kind: &Type, value: &Value, lines: &mut Map<String, Value>) {
    let under = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
    match (kind, value) {
        (_, Value::Null) => {}
        (Type::Table(_) | Type::Mechanism(_), _) => {
            lines.extend(value.get("kind").map(|word| (under("kind"), word.clone())));
            kind.keys_of(value)
                .iter()
                .for_each(|key| flatten(under(&key.name), &key.kind, &value[&key.name], lines));
        }
        (Type::Map { item, .. }, Value::Object(entries)) => {
            entries.iter().for_each(|(name, each)| flatten(under(name), item, &brief(item, each), lines));
        }
        (Type::List { item, .. }, Value::Array(pieces)) if path == "piece" => {
            lines.insert(under("order"), pieces.iter().map(|piece| piece["name"].clone()).collect());
            for piece in pieces {
                flatten(under(piece["name"].as_str().unwrap_or_default()), item, &brief(item, piece), lines);
            }
        }
        _ => drop(lines.insert(path, brief(kind, value))),
    }
}
