//! `rule-files.md`: how a file is read, and then the tree of declared keys.

use serde_json::Value;
use stackwell_engine::keys::{Key, Type};
use stackwell_engine::spec::Reading;
use stackwell_rules::{NoFiles, RuleFile};

use crate::page::{Page, code};
use crate::source::Source;

pub fn write(page: &mut Page) {
    let source = Source::of(&["crates/rules/src", "crates/engine/src"]);
    page.text(
        "A game is a TOML file. [Inventing a game](../inventing.md) has worked examples. This page says how a file \
         is read, and then lists [every key](#every-key).",
    );
    let topics = [
        "Extending",
        "What a name means",
        "Values",
        "Drawings",
        "Pieces and kicks",
        "Options",
        "Colour games",
        "Shaped wells",
        "Conditions",
    ];
    page.sections(&source, &topics);
    page.heading(2, "Counters");
    page.table(["counter", "what it reads"], Reading::ALL.map(|it| [code(it.name()), it.help().to_owned()]));
    let topics = [
        "Counters of your own",
        "Conditions in a game with a cursor",
        "Triggers",
        "Keys that change during a game",
        "Mistakes",
    ];
    page.sections(&source, &topics);
    for example in page.examples("toml") {
        let file = RuleFile::parse("example.toml", example.as_bytes(), &NoFiles);
        assert_eq!(file.and_then(|file| file.check_options()), Ok(()), "{example}");
    }
    page.heading(2, "Every key");
    section(page, "", "", Type::root());
}

/// Writes the keys of the table at `path`.
pub fn keys_under(page: &mut Page, path: &str) {
    let step = |kind: &'static Type, name| {
        &kind.keys_of(&Value::Null).iter().find(|key| key.name == name).unwrap().kind
    };
    section(page, path, "", path.split('.').fold(Type::root(), step));
}

/// A value as a file would have it.
pub fn as_toml(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(as_toml).collect::<Vec<_>>().join(", ")),
        Value::Object(table) => {
            let keys: Vec<_> =
                table.iter().map(|(name, value)| format!("{name} = {}", as_toml(value))).collect();
            format!("{{ {} }}", keys.join(", "))
        }
        _ => value.to_string(),
    }
}

/// Writes the table of `kind`'s keys, if it has any, and then those of the tables within it.
fn section(page: &mut Page, path: &str, help: &str, kind: &Type) {
    match kind {
        Type::Table(keys) => {
            page.heading(3, &if path.is_empty() { "The top level".to_owned() } else { code(path) });
            page.text(help);
            table(page, keys);
            within(page, path, keys);
        }
        Type::Mechanism(variants) => {
            page.heading(3, &code(path));
            page.text(help);
            for variant in variants {
                page.text(&format!("**`kind = \"{}\"`**: {}", variant.name, variant.help));
                table(page, &variant.keys);
            }
            variants.iter().for_each(|variant| within(page, path, &variant.keys));
        }
        Type::List { item, .. } => section(page, path, help, item),
        Type::Map { item, .. } => section(page, &format!("{path}.NAME"), help, item),
        // One curve stands for them all.
        Type::Forms { forms, .. } if path == "timing.entry" => {
            page.heading(3, "A curve");
            page.text("These are the terms of a curve that is written as a table. They are added up.");
            table(page, forms[2].keys_of(&Value::Null));
        }
        _ => {}
    }
}

fn within(page: &mut Page, path: &str, keys: &[Key]) {
    for key in keys {
        section(page, format!("{path}.{}", key.name).trim_start_matches('.'), &key.help, &key.kind);
    }
}

fn table(page: &mut Page, keys: &[Key]) {
    let row = |key: &Key| {
        let default = match &key.default {
            None => "required".to_owned(),
            Some(Value::Null) => "unset".to_owned(),
            Some(Value::Object(table)) if !matches!(key.kind, Type::Forms { .. }) => {
                table.get("kind").map_or(String::new(), code)
            }
            Some(Value::Array(items)) if items.first().is_some_and(Value::is_object) => code("[{}]"),
            Some(value) => code(as_toml(value)),
        };
        let item = if let Type::List { item, .. } = &key.kind { item } else { &key.kind };
        let words = if let Type::Word(words) = item { &words[..] } else { &[] };
        let words: String =
            words.iter().map(|word| format!("<br>`\"{}\"`: {}", word.name, word.help)).collect();
        [code(&key.name), described(&key.kind), default, key.help.clone() + &words]
    };
    page.table(["key", "value", "default", "meaning"], keys.iter().map(row));
}

fn described(kind: &Type) -> String {
    match kind {
        Type::Switch => "true or false".to_owned(),
        Type::Whole { min, max } if *max == i64::from(u32::MAX) => format!("{min} or more"),
        Type::Whole { min, max } => format!("{min} to {max}"),
        Type::Ratio { min, max } => format!("fraction, {min} to {max}"),
        Type::Colour => "colour".to_owned(),
        Type::Text { max_chars } => format!("text of up to {max_chars} characters"),
        Type::Word(_) => "word".to_owned(),
        Type::List { item, min, max } if min == max => format!("list of {max} ({})", described(item)),
        Type::List { item, max, .. } => format!("list of up to {max} ({})", described(item)),
        Type::Map { item, .. } => format!("table by name ({})", described(item)),
        Type::Forms { name, .. } => name.clone(),
        Type::Mechanism(_) => "mechanism".to_owned(),
        Type::Patch => "any keys".to_owned(),
        _ => "table".to_owned(),
    }
}
