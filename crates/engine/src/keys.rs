//! Every key of a rule file, with its type, range, default and help, read from the declarations in
//! [`spec`](crate::spec). Checks, editors and the manual all walk this one tree.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde_json::Value;

use crate::spec::RuleSpec;

/// One key of a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Key {
    /// As a file spells it.
    pub name: String,
    /// What it does.
    pub help: String,
    /// What it may hold.
    pub kind: Type,
    /// What it is when left out. `None` if it must be given, and null if it is then unset.
    pub default: Option<Value>,
}

/// A word of a choice, or one mechanism with its keys.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variant {
    /// As a file spells it.
    pub name: String,
    /// What it does.
    pub help: String,
    /// A mechanism's own keys. A word has none.
    pub keys: Vec<Key>,
}

/// What a key may hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Type {
    /// True or false.
    Switch,
    /// A whole number.
    Whole {
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// A [`Ratio`](crate::spec::Ratio) between two whole numbers.
    Ratio {
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// A [`Colour`](crate::spec::Colour).
    Colour,
    /// A string.
    Text {
        /// Characters in the longest.
        max_chars: usize,
    },
    /// One of these words.
    Word(Vec<Variant>),
    /// A list.
    List {
        /// The type of each entry.
        item: Box<Type>,
        /// The fewest entries.
        min: usize,
        /// The most entries.
        max: usize,
    },
    /// A table whose keys are names of the writer's choosing.
    Map {
        /// The type of each entry.
        item: Box<Type>,
        /// The most entries.
        max: usize,
    },
    /// A table with these keys.
    Table(Vec<Key>),
    /// A table whose `kind` names one of these.
    Mechanism(Vec<Variant>),
    /// A [`Patch`](crate::spec::Patch): any keys of a whole rule set.
    Patch,
    /// One value that may be written in several forms, such as a curve.
    Forms {
        /// What such a value is called.
        name: String,
        /// The type of each form.
        forms: Vec<Type>,
    },
}

/// The bound on any list or map that does not state its own.
const MAX_ITEMS: usize = 64;

impl Key {
    /// Whether it can be unset.
    pub fn is_optional(&self) -> bool {
        self.default == Some(Value::Null)
    }
}

impl Type {
    /// The type of a whole rule set.
    pub fn root() -> &'static Self {
        static ROOT: LazyLock<Type> = LazyLock::new(|| Type::read(&json_schema()));
        &ROOT
    }

    /// The form in which `value` is written. For any type but [`Type::Forms`], the type itself.
    pub fn form_of(&self, value: &Value) -> &Self {
        let Self::Forms { forms, .. } = self else { return self };
        let suits = |form: &&Self| match form {
            Self::List { .. } => value.is_array(),
            Self::Table(_) => value.is_object(),
            _ => !value.is_array() && !value.is_object(),
        };
        forms.iter().find(suits).unwrap_or(&forms[0])
    }

    /// The keys that `value` may have: a table's, or those of the mechanism that it names.
    pub fn keys_of(&self, value: &Value) -> &[Key] {
        match self.form_of(value) {
            Self::Table(keys) => keys,
            Self::Mechanism(variants) => variants
                .iter()
                .find(|variant| value["kind"] == *variant.name)
                .map_or(&[], |variant| &variant.keys),
            _ => &[],
        }
    }

    /// Takes the keys that are at their defaults out of `value`, which still means the same.
    pub fn drop_defaults(&self, value: &mut Value) {
        let keys = self.keys_of(value);
        match (self.form_of(value), value) {
            (Self::List { item, .. }, Value::Array(items)) => {
                items.iter_mut().for_each(|each| item.drop_defaults(each))
            }
            (Self::Map { item, .. }, Value::Object(items)) => {
                items.values_mut().for_each(|each| item.drop_defaults(each))
            }
            (_, Value::Object(table)) => table.retain(|name, each| {
                let Some(key) = keys.iter().find(|key| key.name == *name) else { return true };
                let differs = key.default.as_ref() != Some(each);
                key.kind.drop_defaults(each);
                differs
            }),
            _ => {}
        }
    }

    fn read(schema: &Value) -> Self {
        let bound = |name: &str| schema[name].as_i64();
        let count = |name: &str, otherwise| bound(name).map_or(otherwise, |count| count as usize);
        if let Some(forms) = schema["anyOf"].as_array() {
            let mut forms: Vec<_> =
                forms.iter().filter(|form| form["type"] != "null").map(Self::read).collect();
            return match forms.len() {
                1 => forms.remove(0),
                _ => Self::Forms { name: text(&schema["title"]), forms },
            };
        }
        if let Some(variants) = schema["oneOf"].as_array() {
            let read = |variant: &Value, name: &Value| Variant {
                name: text(name),
                help: text(&variant["description"]),
                keys: read_keys(variant).into_iter().filter(|key| key.name != "kind").collect(),
            };
            return if variants[0]["const"].is_string() {
                Self::Word(variants.iter().map(|word| read(word, &word["const"])).collect())
            } else {
                Self::Mechanism(
                    variants.iter().map(|one| read(one, &one["properties"]["kind"]["const"])).collect(),
                )
            };
        }
        let json_type = schema["type"].as_str().or(schema["type"][0].as_str());
        match (json_type.unwrap_or_default(), schema["format"].as_str()) {
            (_, Some("ratio")) => {
                Self::Ratio { min: bound("minimum").unwrap_or(0), max: bound("maximum").unwrap_or(0) }
            }
            (_, Some("colour")) => Self::Colour,
            (_, Some("patch")) => Self::Patch,
            ("boolean", _) => Self::Switch,
            ("integer", _) => Self::Whole {
                min: bound("minimum").unwrap_or(0),
                max: bound("maximum").unwrap_or(u32::MAX.into()),
            },
            ("array", _) => Self::List {
                item: Box::new(Self::read(&schema["items"])),
                min: count("minItems", 0),
                max: count("maxItems", MAX_ITEMS),
            },
            ("object", _) if schema["additionalProperties"].is_object() => {
                Self::Map { item: Box::new(Self::read(&schema["additionalProperties"])), max: MAX_ITEMS }
            }
            ("object", _) => Self::Table(read_keys(schema)),
            _ => Self::Text { max_chars: count("maxLength", MAX_ITEMS) },
        }
    }
}

fn read_keys(schema: &Value) -> Vec<Key> {
    let read = |(name, key): (&String, &Value)| Key {
        name: name.clone(),
        help: text(&key["description"]),
        kind: Type::read(key),
        default: key.get("default").cloned(),
    };
    schema["properties"].as_object().into_iter().flatten().map(read).collect()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().replace('\n', " ")
}

/// The JSON Schema of a resolved rule set, with nothing referred to by name.
fn json_schema() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<RuleSpec>().to_value()
}
