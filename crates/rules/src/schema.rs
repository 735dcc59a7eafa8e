//! A JSON Schema of rule files, for editors. Unlike a resolved rule set, a file may leave anything out.

use serde_json::{Map, Value, json};
use stackwell_engine::keys::{Key, Type, Variant};
use stackwell_engine::spec::Colour;

use crate::merge::UNSET;
use crate::presets;

/// The JSON Schema (draft 7) of a rule file.
pub fn schema() -> Value {
    let mut schema = describe(Type::root());
    let text = |help: &str| json!({ "type": "string", "description": help });
    let set = json!({ "$ref": "#", "description": "The keys that it changes." });
    let (label, help) = (text("Its name in menus."), text("One line on what it does."));
    let choice = closed(json!({
        "label": label, "help": help, "set": set,
        "codes": { "type": "array", "items": { "type": "string" }, "description": "Codes that pick it, together." },
        "group": text("No two choices of one group can be on at once."),
    }));
    let option = closed(json!({
        "label": label, "help": help, "set": set,
        "needs": { "type": "object", "description": "Another option, and the value at which this one applies." },
        "choice": { "type": "object", "additionalProperties": choice, "description": "The first is the default." },
        "many": { "type": "boolean", "description": "Any number of the choices can be on." },
        "misprints": { "type": "object", "description": "Wrong spellings of codes, each with the right one." },
        "without": { "type": "array", "items": { "type": "string" }, "description": "Inherited choices to withdraw." },
        "key": text("The key that a number sets, such as \"well.width\"."),
        "min": { "type": "integer" }, "max": { "type": "integer" }, "default": { "type": "integer" },
    }));
    let keys = &mut schema["properties"];
    let listed = keys["piece"].take();
    let by_name = json!({ "type": "object", "additionalProperties": or_unset(listed["items"].clone()) });
    keys["piece"] = json!({ "description": listed["description"], "anyOf": [listed, by_name] });
    keys["extends"] = text("A preset, or a file beside this one, that gives every key left out here.");
    keys["extends"]["examples"] = presets().collect();
    keys["with"] = json!({ "type": "object", "description": "Inherited options to fix at these values." });
    keys["option"] = json!({
        "type": "object",
        "description": "Options that the player can set. `false` withdraws an inherited one.",
        "additionalProperties": { "anyOf": [option, { "const": false }] },
    });
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Stackwell rule file".into();
    schema
}

fn closed(properties: Value) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn or_unset(schema: Value) -> Value {
    json!({ "anyOf": [schema, { "const": UNSET }] })
}

fn word(variant: &Variant) -> Value {
    json!({ "const": variant.name, "description": variant.help })
}

fn table(keys: &[Key]) -> Value {
    let property = |key: &Key| {
        let mut schema = if key.is_optional() { or_unset(describe(&key.kind)) } else { describe(&key.kind) };
        schema["description"] = key.help.as_str().into();
        if let Some(default) =
            key.default.as_ref().filter(|default| !default.is_null() && !default.is_object())
        {
            schema["default"] = default.clone();
        }
        (key.name.clone(), schema)
    };
    closed(keys.iter().map(property).collect::<Map<_, _>>().into())
}

fn describe(kind: &Type) -> Value {
    let any_of = |forms: Vec<Value>| json!({ "anyOf": forms });
    match kind {
        Type::Switch => json!({ "type": "boolean" }),
        Type::Whole { min, max } => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Type::Ratio { min, max } => {
            json!({ "type": ["number", "string"], "minimum": min, "maximum": max, "pattern": r"^-?\d+([./]\d+)?$" })
        }
        Type::Colour => {
            let names: Vec<_> = Colour::NAMED.iter().map(|(name, _)| *name).collect();
            any_of(vec![
                json!({ "enum": names }),
                json!({ "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" }),
            ])
        }
        Type::Text { max_chars } => json!({ "type": "string", "maxLength": max_chars }),
        Type::Word(words) => any_of(words.iter().map(word).collect()),
        Type::List { item, min, max } => {
            json!({ "type": "array", "items": describe(item), "minItems": min, "maxItems": max })
        }
        Type::Map { item, max } => {
            json!({ "type": "object", "additionalProperties": or_unset(describe(item)), "maxProperties": max })
        }
        Type::Table(keys) => table(keys),
        Type::Mechanism(variants) => {
            let in_full = |variant: &Variant| {
                let mut schema = table(&variant.keys);
                schema["properties"]["kind"] = word(variant);
                schema
            };
            any_of(variants.iter().flat_map(|variant| [in_full(variant), word(variant)]).collect())
        }
        Type::Forms { forms, .. } => any_of(forms.iter().map(describe).collect()),
        Type::Patch => json!({ "$ref": "#" }),
        _ => json!({}),
    }
}
