//! Holds each value to the range that its key declares.

use serde::Deserialize;
use serde_json::Value;

use super::Fault;
use crate::keys::Type;
use crate::spec::Ratio;

pub(super) fn faults(written: &Value) -> Vec<Fault> {
    let mut faults = Vec::new();
    walk(Type::root(), written, &mut Vec::new(), &mut faults);
    faults
}

fn walk(kind: &Type, value: &Value, key: &mut Vec<String>, faults: &mut Vec<Fault>) {
    let kind = kind.form_of(value);
    if let Some(problem) = problem(kind, value) {
        faults.push(Fault { key: key.clone(), problem, unknown: None });
        return;
    }
    let mut descend = |name: String, kind, value| {
        key.push(name);
        walk(kind, value, key, faults);
        key.pop();
    };
    match (kind, value) {
        (Type::List { item, .. }, Value::Array(items)) => {
            items.iter().enumerate().for_each(|(index, each)| descend(index.to_string(), item, each));
        }
        (Type::Map { item, .. }, Value::Object(items)) => {
            items.iter().for_each(|(name, each)| descend(name.clone(), item, each));
        }
        (_, Value::Object(_)) => {
            kind.keys_of(value)
                .iter()
                .for_each(|each| descend(each.name.clone(), &each.kind, &value[&each.name]));
        }
        _ => {}
    }
}

fn problem(kind: &Type, value: &Value) -> Option<String> {
    match (kind, value) {
        (Type::Whole { min, max } | Type::Ratio { min, max }, Value::Number(_) | Value::String(_)) => {
            let exact =
                || Ratio::deserialize(value).ok().map(|it| (it.numerator().into(), it.denominator().into()));
            let (number, scale) = value.as_i64().map(|whole| (whole, 1)).or_else(exact)?;
            (!(min * scale..=max * scale).contains(&number))
                .then(|| format!("{value} is out of range: use {min} to {max}"))
        }
        (Type::Text { max_chars }, Value::String(text)) => (text.chars().count() > *max_chars)
            .then(|| format!("the text is too long: the limit is {max_chars} characters")),
        (Type::List { max, .. }, Value::Array(items)) if items.len() > *max => {
            Some(too_many(items.len(), *max))
        }
        (Type::Map { max, .. }, Value::Object(items)) if items.len() > *max => {
            Some(too_many(items.len(), *max))
        }
        (Type::List { min, .. }, Value::Array(items)) if items.len() < *min => {
            Some(format!("give at least {min}"))
        }
        _ => None,
    }
}

fn too_many(count: usize, max: usize) -> String {
    format!("there are {count} entries: the limit is {max}")
}
