//! One place in the rules, with all that a form needs to show and change it.

use serde_json::{Map, Value, json};
use stackwell_engine::keys::{Key, Type, Variant};
use stackwell_engine::spec::{Colour, Drawn};
use toml_edit::InlineTable;

use crate::node::Node;
use crate::source::Source;
use crate::{drawing, merge, write};

/// A key, an entry of a list or map, or the whole rule set.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Slot<'d> {
    /// The values that it takes.
    pub kind: &'static Type,
    /// An entry of a list or map has none.
    pub key: Option<&'static Key>,
    /// Null if it is unset.
    pub value: &'d Value,
    /// What the extended file has here, or else the default. Something new may have neither.
    pub inherited: Option<&'d Value>,
    /// What it is a drawing of, if it is one or a list of them.
    drawn: Option<Drawn>,
}

impl<'d> Slot<'d> {
    pub(super) fn root(value: &'d Value, inherited: &'d Value) -> Self {
        Self { kind: Type::root(), key: None, value, inherited: Some(inherited), drawn: None }
    }

    /// Its type, in the form that its value has.
    pub fn form(self) -> &'static Type {
        self.kind.form_of(self.value)
    }

    /// Whether it differs from what is inherited.
    pub fn is_changed(self) -> bool {
        self.inherited != Some(self.value)
    }

    /// The same place in the file that is extended.
    pub fn as_inherited(self) -> Option<Self> {
        self.inherited.map(|value| Self { value, ..self })
    }

    /// Whether it may be unset.
    pub fn is_optional(self) -> bool {
        self.key.is_some_and(Key::is_optional)
    }

    /// What is in it, in order: a table's keys, a map's names or a list's indexes.
    pub fn children(self) -> Vec<(String, Self)> {
        let steps: Vec<_> = match (self.form(), self.value) {
            (Type::Map { .. }, Value::Object(entries)) => entries.keys().cloned().collect(),
            (_, Value::Object(_)) => {
                self.kind.keys_of(self.value).iter().map(|key| key.name.clone()).collect()
            }
            (_, Value::Array(items)) => (0..items.len()).map(|index| index.to_string()).collect(),
            _ => Vec::new(),
        };
        steps.into_iter().filter_map(|step| self.child(&step).map(|child| (step, child))).collect()
    }

    /// What is in it at this key, name or index.
    pub fn child(self, step: &str) -> Option<Self> {
        Some(match self.form() {
            Type::List { item, .. } => {
                let index: usize = step.parse().ok()?;
                let value = self.value.get(index)?;
                let inherited =
                    self.inherited.and_then(Value::as_array).and_then(|items| match value.get("name") {
                        Some(name) if name != "" => items.iter().find(|each| each["name"] == *name),
                        _ => items.get(index),
                    });
                Self { kind: item, key: None, value, inherited, ..self }
            }
            Type::Map { item, .. } => {
                let inherited = self.inherited.and_then(|entries| entries.get(step));
                Self { kind: item, key: None, value: self.value.get(step)?, inherited, ..self }
            }
            _ => {
                let key = self.kind.keys_of(self.value).iter().find(|key| key.name == step)?;
                let same_kind = self.inherited.filter(|table| table["kind"] == self.value["kind"]);
                let inherited = same_kind.and_then(|table| table.get(step)).or(key.default.as_ref());
                let drawn = drawing::held_by(step);
                Self { kind: &key.kind, key: Some(key), value: self.value.get(step)?, inherited, drawn }
            }
        })
    }

    /// Its value as a file would have it, on one line.
    pub fn written(self) -> String {
        match self.value {
            Value::String(text) => text.replace('\n', if self.is_prose() { " " } else { "/" }),
            Value::Object(keys) if matches!(self.kind, Type::Patch) => {
                let table = dotted(keys).to_string();
                table.strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(&table).trim().into()
            }
            value => write::inline(&write::brief(self.kind, value)).to_string(),
        }
    }

    /// Whether it is a text whose lines are not the rows of a drawing.
    fn is_prose(self) -> bool {
        self.drawn.is_none() && self.key.is_some_and(|key| !["board", "fixed"].contains(&&*key.name))
    }

    /// Reads a value for it as a player types it: as in a file, but with no need of quotes round a lone word
    /// or of brackets round a list or a patch. The error says what to type.
    pub fn read(self, typed: &str) -> Result<Value, String> {
        let dotted = self.drawn.filter(|_| matches!(self.kind, Type::Text { .. }));
        let dotted = dotted.and_then(|drawn| drawn.dotted(&[typed]).pop()).map(|dotted| dotted.or(typed));
        let typed = dotted.as_deref().unwrap_or(typed).trim();
        match self.kind {
            _ if typed.is_empty() && self.is_optional() => return Ok(Value::Null),
            Type::Text { max_chars } if typed.chars().count() > *max_chars => {
                return Err(format!("that is too long: the limit is {max_chars} characters"));
            }
            Type::Text { .. } => return Ok(typed.into()),
            _ => {}
        }
        let quoted = |text: &str| toml_edit::Value::from(text.trim()).to_string();
        let words: Vec<_> = typed.split(',').map(quoted).collect();
        let readings = match self.kind {
            Type::Patch if typed.starts_with('{') => vec![typed.into()],
            Type::Patch => vec![format!("{{{typed}}}")],
            _ => vec![
                format!("{typed}\n"),
                format!("[{typed}\n]"),
                quoted(typed),
                format!("[{}]", words.join(",")),
            ],
        };
        let is_list = matches!(self.form(), Type::List { .. });
        let mut trouble = None;
        for reading in readings {
            let Ok(table) = Node::parse(&Source::own("", format!("value = {reading}").as_bytes())?) else {
                continue;
            };
            let node = table.get("value").map(|node| match self.drawn {
                Some(drawn) => drawing::with_dots(node, drawn).0,
                None => node.clone(),
            });
            match node.map(|node| merge::alone(self.kind, &node)) {
                Some(Ok(value)) => return Ok(completed(self.kind, value)),
                Some(Err(why)) if reading.starts_with('[') == is_list => trouble = trouble.or(Some(why)),
                _ => {}
            }
        }
        Err(trouble.unwrap_or_else(|| "write it as a rule file would".into()))
    }

    /// The plainest value of a type.
    pub fn plainest(kind: &Type) -> Value {
        match kind {
            Type::Switch => false.into(),
            Type::Whole { min, max } | Type::Ratio { min, max } => 0.clamp(*min, *max.max(min)).into(),
            Type::Colour => json!(Colour::NAMED[0].1),
            Type::Word(words) => words[0].name.as_str().into(),
            Type::List { item, min, .. } => vec![Self::plainest(item); *min].into(),
            Type::Map { .. } | Type::Patch => json!({}),
            Type::Table(_) => completed(kind, json!({})),
            Type::Mechanism(variants) => completed(kind, json!({ "kind": variants[0].name })),
            Type::Forms { forms, .. } => Self::plainest(&forms[0]),
            _ => "".into(),
        }
    }

    /// Its mechanism changed to `variant`, as inherited if that is the same one.
    pub fn switched(self, variant: &Variant) -> Value {
        let mut known = [Some(self.value), self.inherited].into_iter().flatten();
        let same = known.find(|each| each["kind"] == *variant.name).cloned();
        same.unwrap_or_else(|| completed(self.kind, json!({ "kind": variant.name })))
    }
}

/// A patch as it is usually written: `sight.previews = 0`, not `sight = { previews = 0 }`.
pub(super) fn dotted(keys: &Map<String, Value>) -> InlineTable {
    let entry = |value: &Value| match value {
        Value::Object(inner) if !inner.is_empty() => {
            let mut table = dotted(inner);
            table.set_dotted(true);
            table.into()
        }
        _ => write::inline(value),
    };
    keys.iter().map(|(name, value)| (name, entry(value))).collect()
}

/// The keys that have defaults.
pub(super) fn defaults(keys: &[Key]) -> Value {
    keys.iter().filter_map(|key| Some((key.name.clone(), key.default.clone()?))).collect()
}

/// `value` with every key that it leaves out.
fn completed(kind: &Type, mut value: Value) -> Value {
    let keys = kind.keys_of(&value);
    match (kind.form_of(&value), &mut value) {
        (Type::List { item, .. }, Value::Array(items)) => {
            items.iter_mut().for_each(|each| *each = completed(item, each.take()));
        }
        (Type::Map { item, .. }, Value::Object(entries)) => {
            entries.values_mut().for_each(|each| *each = completed(item, each.take()));
        }
        (_, Value::Object(table)) => {
            for key in keys {
                let given = table.shift_remove(&key.name).map(|each| completed(&key.kind, each));
                let each = given.or_else(|| key.default.clone()).unwrap_or_else(|| Slot::plainest(&key.kind));
                table.insert(key.name.clone(), each);
            }
        }
        _ => {}
    }
    value
}
