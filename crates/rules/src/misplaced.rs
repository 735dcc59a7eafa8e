//! What to say of a key that its table does not have.

use serde_json::json;
use stackwell_engine::keys::{Key, Type};

use crate::node::{Content, Entry};
use crate::{Problem, spelling};

/// The keys that say how a file is put together, and are not rules.
const FILE_KEYS: [&str; 3] = ["extends", "with", "option"];

/// What players call some keys, with each one's name and heading.
const NICKNAMES: [(&str, &str, &str); 5] = [
    ("das", "delay", "controls.shift"),
    ("arr", "repeat", "controls.shift"),
    ("sdf", "speed", "controls.down"),
    ("are", "entry", "timing"),
    ("lock_delay", "frames", "timing.lock"),
];

/// A key of the name that was written.
struct Namesake<'k> {
    /// The heading that it goes under.
    heading: String,
    key: &'k Key,
}

/// `path` leads to the table that `entry` is in, which has these `keys`.
///
/// A key is said to belong elsewhere only if its heading was left out or cut short. One of the same name under
/// another heading may be about something else, so it is only pointed out, with what it does.
pub(crate) fn unknown_key(entry: &Entry, path: &[String], keys: &[Key]) -> Problem {
    let (name, top) = (&entry.key, Type::root().keys_of(&json!({})));
    let is_table = matches!(entry.value.content, Content::Table(_));
    let fits = |key: &Key| spelling::same(&key.name, name) && is_table == matches!(key.kind, Type::Table(_));
    if FILE_KEYS.iter().any(|key| spelling::same(key, name)) || top.iter().any(fits) {
        return entry.problem(format!("`{name}` belongs at the top of the file, before any [table]"));
    }
    if let Some((_, key, heading)) = NICKNAMES.iter().find(|(nickname, ..)| spelling::same(nickname, name)) {
        return entry
            .problem(format!("unknown key `{name}`: it is called `{key}`, and goes under [{heading}]"));
    }
    let file_keys = FILE_KEYS.into_iter().filter(|_| std::ptr::eq(keys, top));
    let names = keys.iter().map(|key| key.name.as_str()).chain(file_keys);
    let path: Vec<_> =
        path.iter().map(String::as_str).filter(|step| step.parse::<usize>().is_err()).collect();
    let message = match (&namesakes(name, keys, &path)[..], &namesakes(name, top, &[])[..]) {
        ([only], _) => {
            format!("`{name}` belongs under {}, where it means: {}", only.heading, only.key.help)
        }
        (below @ [_, ..], _) => format!("`{name}` needs a heading: there is one under {}", headings(below)),
        ([], elsewhere) if elsewhere.is_empty() || spelling::nearest(name, names.clone()).is_some() => {
            return entry.unknown(names);
        }
        ([], elsewhere) => {
            let (table, advice) = (path.join("."), spelling::advice(name, names));
            let meaning =
                if let [only] = elsewhere { format!(", meaning: {}", only.key.help) } else { ".".into() };
            let headings = headings(elsewhere);
            format!("`{table}` has no key `{name}`: {advice}. There is one under {headings}{meaning}")
        }
    };
    entry.problem(message)
}

/// The keys of this name in the tables below the one at `path`, which has these `keys`.
fn namesakes<'k>(name: &str, keys: &'k [Key], path: &[&str]) -> Vec<Namesake<'k>> {
    let mut found = Vec::new();
    for key in keys {
        let path = [path, &[key.name.as_str()]].concat();
        let (plain, double) = (format!("[{}]", path.join(".")), format!("[[{}]]", path.join(".")));
        let tables: Vec<(String, &[Key])> = match &key.kind {
            Type::Table(keys) => vec![(plain, keys)],
            Type::Mechanism(kinds) => kinds.iter().map(|kind| (plain.clone(), &kind.keys[..])).collect(),
            Type::List { item, .. } => vec![(double, item.keys_of(&json!([])))],
            Type::Map { item, .. } => vec![(plain.replace(']', ".NAME]"), item.keys_of(&json!([])))],
            _ => Vec::new(),
        };
        for (heading, keys) in tables {
            let own = keys.iter().find(|key| spelling::same(&key.name, name));
            found.extend(own.map(|key| Namesake { heading, key }));
            found.extend(namesakes(name, keys, &path));
        }
    }
    found.dedup_by(|one, other| one.heading == other.heading);
    found
}

fn headings(namesakes: &[Namesake]) -> String {
    namesakes.iter().map(|it| it.heading.as_str()).collect::<Vec<_>>().join(" and ")
}
