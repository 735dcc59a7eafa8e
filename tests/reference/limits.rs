//! The page of limits. Its words are in `limits.md.in`, and each figure there is looked up in the product:
//!
//! - `{rules::MAX_CHAIN}` is a constant of that crate, or of `src`. Where a crate has two of one name, a part of the
//!   file's path tells them apart: `{records/link::MAX_TICKS}`.
//! - `{key well.width}` is the most that a rule file's key may be or hold.
//! - `{flag perft --threads}` is the most that a command says it takes.
//!
//! After a `|` comes `least` for the other end of a range, or `bytes`, `hours` or `less one`.

use std::collections::BTreeMap;
use std::process::Command;

use stackwell_engine::keys::Type;
use syn::{BinOp, Expr, ImplItem, Item, Lit};

use crate::page::Page;
use crate::source::{path, read};

const TICKS_AN_HOUR: f64 = 60.0 * 60.0 * 60.0;

pub fn write(page: &mut Page) {
    let (template, mut constants) = (read("tests/reference/limits.md.in"), Constants::default());
    let mut parts = template.split('{');
    let start = parts.next().unwrap().to_owned();
    page.text(&parts.fold(start, |text, part| {
        let (wanted, rest) = part.split_once('}').unwrap();
        text + &figure(wanted, &mut constants) + rest
    }));
}

fn figure(wanted: &str, constants: &mut Constants) -> String {
    let (name, form) = wanted.split_once('|').unwrap_or((wanted, ""));
    let end = |[least, most]: [f64; 2]| if form == "least" { least } else { most };
    let value = match name.split_once(' ') {
        Some(("key", key)) => end(range_of_key(key)),
        Some(("flag", words)) => end(range_of_flag(words)),
        _ => match constants.get(name) {
            Constant::Number(number) => number,
            Constant::Milliseconds(time) => return duration(time),
        },
    };
    match form {
        "" | "least" => grouped(value),
        "bytes" => size(value),
        "hours" => grouped((value / TICKS_AN_HOUR).floor()),
        "less one" => grouped(value - 1.0),
        _ => panic!("`{form}` is no way to write a figure"),
    }
}

fn grouped(number: f64) -> String {
    match number {
        ..1000.0 => number.to_string(),
        _ => format!("{},{:03}", grouped((number / 1000.0).floor()), number % 1000.0),
    }
}

/// An amount in the first of `units` that divides it.
fn in_unit(amount: f64, units: &[(u32, &str)]) -> String {
    let &(size, unit) = units.iter().find(|(size, _)| amount % f64::from(*size) == 0.0).unwrap();
    let count = amount / f64::from(size);
    format!("{} {}", grouped(count), if count == 1.0 { unit.trim_end_matches('s') } else { unit })
}

fn size(bytes: f64) -> String {
    in_unit(bytes, &[(1 << 30, "GB"), (1 << 20, "MB"), (1 << 10, "KB"), (1, "bytes")])
}

fn duration(milliseconds: f64) -> String {
    in_unit(milliseconds, &[(60_000, "minutes"), (1000, "seconds"), (1, "ms")])
}

fn range_of_key(key: &str) -> [f64; 2] {
    let kind = key.split('.').fold(Type::root(), |kind, name| {
        let table = if let Type::List { item, .. } = kind { item } else { kind };
        let found = table.keys_of(&serde_json::json!({})).iter().find(|key| key.name == name);
        &found.unwrap_or_else(|| panic!("there is no key `{key}`")).kind
    });
    match *kind {
        Type::Whole { min, max } | Type::Ratio { min, max } => [min as f64, max as f64],
        Type::List { min, max, .. } => [min as f64, max as f64],
        Type::Text { max_chars } => [0.0, max_chars as f64],
        _ => panic!("`{key}` has no range"),
    }
}

/// The last two numbers in the command's refusal of one that is far too large.
fn range_of_flag(words: &str) -> [f64; 2] {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stackwell"));
    let refusal = command.args(words.split(' ')).arg("99999999999").output().unwrap().stderr;
    let refusal = String::from_utf8(refusal).unwrap().replace("..=", " ");
    let line = refusal.lines().next().filter(|line| line.contains("invalid value"));
    let numbers: Vec<f64> =
        line.iter().flat_map(|it| it.split(' ')).filter_map(|it| it.parse().ok()).collect();
    *numbers.last_chunk().unwrap_or_else(|| panic!("`{words}` names no range: {refusal}"))
}

enum Constant {
    Number(f64),
    Milliseconds(f64),
}

/// For each crate that has been read, every constant's file, name and value.
#[derive(Default)]
struct Constants(BTreeMap<String, Vec<(String, String, Expr)>>);

impl Constants {
    fn get(&mut self, wanted: &str) -> Constant {
        let (place, name) = wanted.split_once("::").unwrap();
        let (owner, part) = place.split_once('/').unwrap_or((place, ""));
        let all = self.0.entry(owner.into()).or_insert_with(|| constants_of(owner));
        let found: Vec<_> = all.iter().filter(|(file, own, _)| own == name && file.contains(part)).collect();
        let [(_, _, value)] = found[..] else { panic!("{} constants answer to `{wanted}`", found.len()) };
        evaluate(value).unwrap_or_else(|| panic!("`{wanted}` is not a plain number or duration"))
    }
}

fn constants_of(owner: &str) -> Vec<(String, String, Expr)> {
    let folder = path(&if owner == "src" { owner.to_owned() } else { format!("crates/{owner}/src") });
    let mut found = Vec::new();
    for file in walkdir::WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path()) {
        let text = file.extension().is_some_and(|extension| extension == "rs").then(|| read(&file));
        let Some(text) = text.filter(|text| text.contains("const ")) else { continue };
        let place = file.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");
        for item in syn::parse_file(&text).unwrap().items {
            match item {
                Item::Const(it) => found.push((place.clone(), it.ident.to_string(), *it.expr)),
                Item::Impl(block) => found.extend(block.items.into_iter().filter_map(|item| match item {
                    ImplItem::Const(it) => Some((place.clone(), it.ident.to_string(), it.expr)),
                    _ => None,
                })),
                _ => {}
            }
        }
    }
    found
}

fn evaluate(value: &Expr) -> Option<Constant> {
    let Expr::Call(call) = value else { return number(value).map(Constant::Number) };
    let Expr::Path(maker) = &*call.func else { return None };
    let amount = number(call.args.first()?)?;
    match &*maker.path.segments.last()?.ident.to_string() {
        "from_millis" => Some(Constant::Milliseconds(amount)),
        "from_secs" => Some(Constant::Milliseconds(amount * 1000.0)),
        _ => None,
    }
}

fn number(value: &Expr) -> Option<f64> {
    match value {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(it) => it.base10_parse().ok(),
            Lit::Float(it) => it.base10_parse().ok(),
            _ => None,
        },
        Expr::Binary(it) => match it.op {
            BinOp::Mul(_) => Some(number(&it.left)? * number(&it.right)?),
            BinOp::Shl(_) => Some(number(&it.left)? * number(&it.right)?.exp2()),
            _ => None,
        },
        _ => None,
    }
}
