//! Holds `docs/rule-files.md` and `examples/` to the product.

use std::fmt::Write;
use std::path::Path;

use serde_json::Value;
use stackwell_engine::keys::{Key, Type};
use stackwell_engine::spec::Reading;
use stackwell_rules::{Disk, RuleFile};

use crate::file;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const REFERENCE_BEGINS: &str =
    "<!-- The rest is written by `UPDATE_DOCS=1 cargo test -p stackwell-rules manual`. -->\n";

fn page(name: &str) -> (std::path::PathBuf, String) {
    let path = Path::new(ROOT).join("docs").join(name);
    let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    (path, text)
}

#[test]
fn the_manuals_examples_load() {
    let text = page("rule-files.md").1 + &page("goals.md").1;
    let examples: Vec<_> =
        text.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        assert_eq!(file(example).check_options(), Ok(()), "{example}");
    }
}

#[test]
fn the_example_games_load() {
    let paths: Vec<_> = std::fs::read_dir(Path::new(ROOT).join("examples"))
        .unwrap()
        .map(|it| it.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    assert_eq!(paths.len(), 11);
    for path in paths {
        let file = RuleFile::load(path.to_str().unwrap(), &Disk).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(file.check_options(), Ok(()));
        assert!(!file.rules().spec().description.is_empty());
    }
}

#[test]
fn the_manual_covers_every_key() {
    let mut reference = String::new();
    section(&mut reference, "", "", Type::root());
    hold_to(page("rule-files.md"), &reference);
}

#[test]
fn the_manual_covers_every_counter() {
    let rows = Reading::ALL.map(|reading| format!("| `{}` | {} |\n", reading.name(), reading.help()));
    hold_to(page("goals.md"), &format!("\n| counter | what it reads |\n| --- | --- |\n{}", rows.concat()));
}

fn hold_to((path, text): (std::path::PathBuf, String), reference: &str) {
    let (prose, written) = text.split_once(REFERENCE_BEGINS).unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, [prose, REFERENCE_BEGINS, reference].concat()).unwrap();
    }
    assert!(written == reference, "the reference is out of date: {REFERENCE_BEGINS}");
}

/// Writes the table of `kind`'s keys, if it has any, and then those of the tables within it.
fn section(out: &mut String, path: &str, help: &str, kind: &Type) {
    match kind {
        Type::Table(keys) => {
            let title = if path.is_empty() { "The top level".to_owned() } else { format!("`{path}`") };
            writeln!(
                out,
                "\n### {title}\n{}",
                if help.is_empty() { String::new() } else { format!("\n{help}\n") }
            )
            .unwrap();
            table(out, keys);
            within(out, path, keys);
        }
        Type::Mechanism(variants) => {
            writeln!(out, "\n### `{path}`\n\n{help}").unwrap();
            for variant in variants {
                writeln!(out, "\n**`kind = \"{}\"`**: {}", variant.name, variant.help).unwrap();
                if !variant.keys.is_empty() {
                    out.push('\n');
                    table(out, &variant.keys);
                }
            }
            variants.iter().for_each(|variant| within(out, path, &variant.keys));
        }
        Type::List { item, .. } => section(out, path, help, item),
        Type::Map { item, .. } => section(out, &format!("{path}.NAME"), help, item),
        // One curve stands for them all.
        Type::Forms { forms, .. } if path == "timing.entry" => {
            section(out, "a curve", "The terms of a curve that is written as a table.", &forms[2])
        }
        _ => {}
    }
}

fn within(out: &mut String, path: &str, keys: &[Key]) {
    for key in keys {
        section(out, format!("{path}.{}", key.name).trim_start_matches('.'), &key.help, &key.kind);
    }
}

fn table(out: &mut String, keys: &[Key]) {
    out.push_str("| key | value | default | meaning |\n| --- | --- | --- | --- |\n");
    for key in keys {
        let default = match &key.default {
            None => "required".to_owned(),
            Some(Value::Null) => "unset".to_owned(),
            Some(Value::Object(table)) if !matches!(key.kind, Type::Forms { .. }) => {
                table.get("kind").map_or(String::new(), |kind| format!("`{kind}`"))
            }
            Some(Value::Array(items)) if items.first().is_some_and(Value::is_object) => "`[{}]`".to_owned(),
            Some(value) => {
                format!("`{}`", value.to_string().replace(',', ", ").replace("\"times\":", "times = "))
            }
        };
        let item = if let Type::List { item, .. } = &key.kind { item } else { &key.kind };
        let words = if let Type::Word(words) = item { &words[..] } else { &[] };
        let words: String =
            words.iter().map(|word| format!("<br>`\"{}\"`: {}", word.name, word.help)).collect();
        writeln!(out, "| `{}` | {} | {default} | {}{words} |", key.name, described(&key.kind), key.help)
            .unwrap();
    }
}

fn described(kind: &Type) -> String {
    match kind {
        Type::Switch => "true or false".to_owned(),
        Type::Whole { min, max } if *max == i64::from(u32::MAX) => format!("{min} or more"),
        Type::Whole { min, max } => format!("{min} to {max}"),
        Type::Ratio { min, max } => format!("fraction, {min} to {max}"),
        Type::Colour => "colour".to_owned(),
        Type::Text { max_chars } => format!("text of up to {max_chars}"),
        Type::Word(_) => "word".to_owned(),
        Type::List { item, min, max } if min == max => format!("{max} × ({})", described(item)),
        Type::List { item, max, .. } => format!("up to {max} × ({})", described(item)),
        Type::Map { item, .. } => format!("names, each {}", described(item)),
        Type::Forms { name, .. } => name.clone(),
        Type::Mechanism(_) => "mechanism".to_owned(),
        Type::Patch => "any keys".to_owned(),
        _ => "table".to_owned(),
    }
}
