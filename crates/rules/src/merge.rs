//! Lays a file's keys over those that it inherits, checking each against its declared type.
//!
//! # Values
//!
//! Columns count from 0 at the left wall, and rows from 0 at the floor, so y is up. Times are in frames
//! unless a key says otherwise.
//!
//! | value | how it is written |
//! | --- | --- |
//! | fraction | `2`, `0.5` or `"2/3"`. It is always exact. |
//! | colour | `"#rrggbb"`, or cyan, orange, purple, green, red, blue, yellow, magenta, teal, pink, lime, brown, sky, mint, white or grey. |
//! | kick | `[x, y]`, or `{ if_landed = [x, y] }`. One that goes up is a floor kick. |
//! | speed | Rows a frame, where `0` is off and `72` is instant. Or a multiple of gravity (SDF), as in `{ times = 20 }`. |
//! | bound | What a counter in a [condition](#conditions) must read. |
//! | curve | One number; or a list with an entry for each level, from the first; or a table of [terms](#a-curve) to add up. |
//!
//! In any list of numbers, the last entry repeats. Curves are read at the speed level, which is the level
//! shown plus whatever COOLs have added.
//!
//! ```toml
//! extends = "modern"
//!
//! [timing]
//! entry = [20, 15, 10, 5]                            # by level, and 5 from then on
//! clear = { base = 10, per_line = 4 }
//! lock.frames = { from_level = [[0, 30], [10, 20]] } # in steps
//! fall = { kind = "interval", milliseconds = { base = 800, times = 0.9, min = 5 } }
//! ```

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use stackwell_engine::keys::{Key, Type, Variant};
use stackwell_engine::spec::{Colour, Ratio, RuleSpec};
use stackwell_engine::{Fault, Rules};

use crate::characters::explained;
use crate::error::MAX_PROBLEMS;
use crate::misplaced::unknown_key;
use crate::node::{Content, Entry, Node};
use crate::source::Place;
use crate::{Error, Problem, drawing, inherited, spelling};

/// Written in place of a value, it unsets an optional key or removes an inherited entry.
pub(crate) const UNSET: &str = "none";

/// The keys of which a piece has exactly one.
const SHAPE_KEYS: [&str; 3] = ["shape", "cells", "facings"];

/// Rules part of the way through resolving, with the place where each key was last set.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    value: Value,
    places: Places,
    doubts: Doubts,
}

/// The keys are shared, since a draft is copied for every file that extends it.
type Places = BTreeMap<Arc<[String]>, Place>;
/// What could be read in two ways, by its key.
type Doubts = BTreeMap<Vec<String>, Vec<Problem>>;

impl Draft {
    pub fn new() -> Self {
        Self { value: json!(RuleSpec::default()), places: Places::new(), doubts: Doubts::new() }
    }

    pub fn apply(&mut self, patch: &Node) -> Result<(), Error> {
        let Self { value, places, doubts } = self;
        let mut merge = Merge::new(places, doubts);
        merge.value(Type::root(), value, patch);
        if merge.problems.is_empty() { Ok(()) } else { Err(Error::new(merge.problems)) }
    }

    /// What [`Draft::apply`] would return. Only the parts that the patch names are copied.
    pub fn try_out(&self, patch: &Node) -> Result<(), Error> {
        let part = |(name, value): (&String, &Value)| {
            (name.clone(), if patch.get(name).is_some() { value.clone() } else { Value::Null })
        };
        let value = self.value.as_object().into_iter().flatten().map(part).collect();
        Self { value, places: Places::new(), doubts: Doubts::new() }.apply(patch)
    }

    pub fn set_text(&mut self, key: &str, text: &str) {
        self.value[key] = text.into();
    }

    /// `file` is where to point when the key at fault is not in a file that the player can change.
    pub fn check(&self, file: &Place) -> Result<Rules, Error> {
        Rules::check(self.spec(file)?)
            .or_else(|faults| inherited::without_misfits(&self.value, faults, &|key| self.is_a_presets(key)))
            .map_err(|faults| Error::new(faults.0.iter().map(|fault| self.locate(fault, file)).collect()))
    }

    fn is_a_presets(&self, key: &[String]) -> bool {
        let source = self.places.get(key).map(|place| &place.source);
        source.is_some_and(|it| it.built_in && crate::presets().any(|name| name == it.name))
    }

    pub fn spec(&self, file: &Place) -> Result<RuleSpec, Problem> {
        RuleSpec::deserialize(&self.value).map_err(|error| Problem::at(file, error.to_string()))
    }

    pub fn doubts(&self) -> impl Iterator<Item = &Problem> {
        self.doubts.values().flatten()
    }

    /// Where a key was last set, if that is in a file that the writer of `file` can change.
    pub fn place(&self, key: &[String], file: &Place) -> Option<&Place> {
        self.places.get(key).filter(|place| place.is_editable_from(file))
    }

    pub fn locate(&self, fault: &Fault, file: &Place) -> Problem {
        let own = |key: &[String]| self.place(key, file);
        let piece = match &fault.key[..] {
            [list, index, ..] if list == "piece" => {
                index.parse().ok().and_then(|at: usize| self.value[list][at]["name"].as_str())
            }
            _ => None,
        };
        let subject = match piece {
            Some(name) if !name.is_empty() => format!("piece {name:?}"),
            _ if fault.key.len() > 1 && fault.key[0] == "piece" => "a piece".to_owned(),
            _ if fault.key == ["piece"] && !self.places.contains_key(&fault.key[..]) => {
                let how = "add `extends = \"modern\"` or another preset, or write [[piece]] tables";
                return Problem::at(file, format!("the file has no pieces: {how}"));
            }
            _ if fault.key == ["piece"] => {
                let how = "with [[piece]] tables or by `extends = \"lj65-center\"` or another preset";
                let place = own(&fault.key).unwrap_or(file);
                return Problem::at(place, format!("pieces: {}, {how}", fault.problem));
            }
            _ => format!("`{}`", fault.key.join(".")),
        };
        let at_key =
            (2.min(fault.key.len())..=fault.key.len()).rev().find_map(|depth| own(&fault.key[..depth]));
        // An inherited piece goes wrong when the well is changed round it.
        let at_well = ["width", "height", "scale", "walls", "fixed", "floor"]
            .iter()
            .find_map(|size| own(&["well".to_owned(), (*size).to_owned()]));
        // A name may hold any character. Elsewhere, one that the fault quotes may be its cause.
        let written = fault.key.last().map(String::as_str).into_iter().chain(at_key.map(Place::text));
        let is_quoted = |it: &char| fault.problem.contains(&it.escape_debug().to_string());
        let is_name = fault.key.last().is_some_and(|key| key == "name");
        let suspects = written.flat_map(str::chars).filter(|it| !is_name && !it.is_ascii() && is_quoted(it));
        let advice = fault
            .unknown
            .as_ref()
            .map(|(name, known)| spelling::advice(name, known.iter().map(String::as_str)));
        let problem = [Some(&fault.problem), advice.as_ref()]
            .into_iter()
            .flatten()
            .cloned()
            .collect::<Vec<_>>()
            .join(": ");
        Problem::at(
            at_key
                .or(at_well.filter(|_| piece.is_some() || ["garbage", "start"].contains(&&*fault.key[0])))
                .unwrap_or(file),
            explained(format!("{subject}: {problem}"), suspects),
        )
    }
}

/// Reads one value that is laid over nothing. The error is its first problem.
pub(crate) fn alone(kind: &Type, node: &Node) -> Result<Value, String> {
    let (places, doubts) = (&mut Places::new(), &mut Doubts::new());
    let mut merge = Merge::new(places, doubts);
    let mut value = Value::Null;
    merge.value(kind, &mut value, node);
    let Some(problem) = merge.problems.first() else { return Ok(value) };
    Err(problem.message().replace("``: ", "").replace("``", "it"))
}

struct Merge<'a> {
    places: &'a mut Places,
    doubts: &'a mut Doubts,
    path: Vec<String>,
    problems: Vec<Problem>,
    /// The keys are those of a `set`, which holds only what is written in it.
    is_patch: bool,
}

impl<'a> Merge<'a> {
    fn new(places: &'a mut Places, doubts: &'a mut Doubts) -> Self {
        Self { places, doubts, path: Vec::new(), problems: Vec::new(), is_patch: false }
    }

    fn value(&mut self, kind: &Type, base: &mut Value, node: &Node) {
        if self.problems.len() >= MAX_PROBLEMS {
            return;
        }
        self.places.insert(self.path[..].into(), node.place.clone());
        if let Err(problem) = self.try_value(kind, base, node) {
            self.problems.push(problem);
        }
    }

    fn try_value(&mut self, kind: &Type, base: &mut Value, node: &Node) -> Result<(), Problem> {
        match (kind, &node.content) {
            (Type::Table(keys), Content::Table(entries)) => self.table(keys, base, entries, node),
            (Type::Mechanism(variants), Content::Table(_) | Content::Text(_)) => {
                self.mechanism(variants, base, node)
            }
            (Type::Map { item, max }, Content::Table(entries)) => {
                self.within_limit(entries.len(), *max, node)?;
                self.map(item, base, entries);
                Ok(())
            }
            (Type::Patch, Content::Table(_)) => {
                let outer = std::mem::replace(&mut self.is_patch, true);
                let merged = self.try_value(Type::root(), base, node);
                self.is_patch = outer;
                merged
            }
            (Type::List { item, max, .. }, Content::Table(entries)) if self.path == ["piece"] => {
                self.within_limit(entries.len(), *max, node)?;
                entries.iter().try_for_each(|entry| self.piece(item, base, entry))
            }
            (Type::List { item, min, max }, Content::List(items)) => {
                if min == max && items.len() != *min {
                    return Err(node.problem(format!("{} takes exactly {min} values", self.name())));
                }
                self.within_limit(items.len(), *max, node)?;
                self.start_afresh(base, Value::Array(vec![Value::Null; items.len()]));
                for (index, node) in items.iter().enumerate() {
                    self.within(index.to_string(), |merge| merge.value(item, &mut base[index], node));
                }
                Ok(())
            }
            (Type::Forms { .. }, content) => {
                let form = kind.form_of(&match content {
                    Content::List(_) => json!([]),
                    Content::Table(_) => json!({}),
                    _ => Value::Null,
                });
                self.start_afresh(base, Value::Null);
                self.try_value(form, base, node)
            }
            _ => {
                // A word's own advice names its characters.
                let written = node.text().ok().filter(|_| !matches!(kind, Type::Word(_))).unwrap_or_default();
                *base = scalar(kind, node).map_err(|why| {
                    node.problem(explained(format!("{}: {why}", self.name()), written.chars()))
                })?;
                Ok(())
            }
        }
    }

    fn name(&self) -> String {
        let names: Vec<_> =
            self.path.iter().map(String::as_str).filter(|name| name.parse::<usize>().is_err()).collect();
        format!("`{}`", names.join("."))
    }

    fn within_limit(&self, count: usize, max: usize, node: &Node) -> Result<(), Problem> {
        let too_many = || node.problem(format!("{} has {count} entries: the limit is {max}", self.name()));
        if count > max { Err(too_many()) } else { Ok(()) }
    }

    fn within(&mut self, name: String, work: impl FnOnce(&mut Self)) {
        self.path.push(name);
        work(self);
        self.path.pop();
    }

    fn start_afresh(&mut self, base: &mut Value, fresh: Value) {
        let after = (Bound::Excluded(&self.path[..]), Bound::Unbounded);
        let below = self.places.range::<[String], _>(after).map(|(key, _)| key);
        let stale: Vec<_> = below.take_while(|key| key.starts_with(&self.path)).cloned().collect();
        for key in stale {
            self.places.remove(&key);
        }
        self.doubts.retain(|key, _| !key.starts_with(&self.path));
        *base = fresh;
    }

    fn table<'e>(
        &mut self,
        keys: &[Key],
        base: &mut Value,
        entries: impl IntoIterator<Item = &'e Entry>,
        node: &Node,
    ) -> Result<(), Problem> {
        if !base.is_object() {
            *base = Map::new().into();
        }
        let (mut seen, problems_before) = (Vec::new(), self.problems.len());
        for entry in entries.into_iter().take(keys.len() + MAX_PROBLEMS) {
            let Some(key) = keys.iter().find(|key| spelling::same(&key.name, &entry.key)) else {
                self.problems.push(unknown_key(entry, &self.path, keys));
                continue;
            };
            if seen.contains(&&key.name) {
                return Err(entry.problem(format!("`{}` is given twice: remove one", key.name)));
            }
            seen.push(&key.name);
            let slot = &mut base[&key.name];
            if slot.is_null() && !self.is_patch {
                *slot = key.default.clone().unwrap_or_default();
            }
            self.within(key.name.clone(), |merge| match drawing::held_by(&key.name) {
                _ if key.is_optional() && is_unset(&entry.value) => merge.start_afresh(slot, Value::Null),
                Some(drawn) => {
                    let (dotted, doubts) = drawing::with_dots(&entry.value, drawn);
                    merge.value(&key.kind, slot, &dotted);
                    merge.doubts.insert(merge.path.clone(), doubts);
                }
                None if key.name == "queue" => merge.value(&key.kind, slot, &joined(&entry.value)),
                None => merge.value(&key.kind, slot, &entry.value),
            });
        }
        let missing = keys.iter().find(|key| key.default.is_none() && base.get(&key.name).is_none());
        match missing.filter(|_| self.problems.len() == problems_before && !self.is_patch) {
            Some(key) => Err(node.problem(format!("{} needs `{}`. {}", self.name(), key.name, key.help))),
            None => Ok(()),
        }
    }

    fn map(&mut self, item: &Type, base: &mut Value, entries: &[Entry]) {
        let mut map = base.as_object_mut().map(std::mem::take).unwrap_or_default();
        for entry in entries {
            let name = entry.key.replace(' ', "").to_lowercase();
            if is_unset(&entry.value) && self.is_patch {
                map.insert(name, Value::Null);
            } else if is_unset(&entry.value) {
                map.shift_remove(&name);
            } else {
                let slot = map.entry(&name).or_insert(Value::Null);
                self.within(name, |merge| merge.value(item, slot, &entry.value));
            }
        }
        *base = map.into();
    }

    /// Changes, adds or removes the one piece that a `[piece.NAME]` table names.
    fn piece(&mut self, item: &Type, base: &mut Value, entry: &Entry) -> Result<(), Problem> {
        let Some(pieces) = base.as_array_mut() else { return Ok(()) };
        let names = || pieces.iter().map(|piece| piece["name"].as_str().unwrap_or_default());
        let found = names().position(|name| name == entry.key);
        let found = found.or_else(|| names().position(|name| spelling::same(name, &entry.key)));
        let is_drawn = SHAPE_KEYS.iter().any(|key| entry.value.get(key).is_some());
        let index = match (found, &entry.value.content) {
            (Some(index), _) if is_unset(&entry.value) => {
                pieces.remove(index);
                self.start_afresh(&mut Value::Null, Value::Null);
                return Ok(());
            }
            (Some(index), Content::Table(_)) => index,
            (None, Content::Table(_)) if is_drawn => pieces.len(),
            (None, _) if is_unset(&entry.value) || entry.value.entries().is_ok() => {
                let (name, advice) = (&entry.key, spelling::advice(&entry.key, names().collect::<Vec<_>>()));
                return Err(entry.problem(format!(
                    "there is no piece `{name}` to change, and a new one needs a `shape`: {advice}"
                )));
            }
            _ => {
                return Err(entry
                    .problem("head a piece with [[piece]], or with [piece.NAME] to change or add just one"));
            }
        };
        pieces.resize(pieces.len().max(index + 1), json!({ "name": entry.key }));
        // A new drawing has its own middle.
        if let Some(piece) = pieces[index].as_object_mut().filter(|_| is_drawn) {
            piece.retain(|key, _| key != "pivot" && !SHAPE_KEYS.contains(&key.as_str()));
        }
        self.within(index.to_string(), |merge| merge.value(item, &mut pieces[index], &entry.value));
        Ok(())
    }

    /// A mechanism's keys merge like a table's, unless the mechanism itself changes.
    fn mechanism(&mut self, variants: &[Variant], base: &mut Value, node: &Node) -> Result<(), Problem> {
        let entries = node.entries().unwrap_or_default();
        let named = if node.text().is_ok() { Some(node) } else { node.get("kind") };
        let is_own = |variant: &Variant, entry: &Entry| {
            variant.keys.iter().any(|key| spelling::same(&key.name, &entry.key))
        };
        let variant = match named {
            // A `set` that names no kind keeps the one in force, which the engine holds it to.
            None if self.is_patch => {
                let fits = |variant: &&Variant| entries.iter().filter(|entry| is_own(variant, entry)).count();
                let likeliest =
                    variants.iter().rev().max_by_key(fits).map_or(&[][..], |variant| &variant.keys);
                return self.table(likeliest, base, entries, node);
            }
            Some(name) => find_word(variants, name.text()?)
                .map_err(|why| name.problem(format!("{}: {why}", self.name())))?,
            None => find_word(variants, base["kind"].as_str().unwrap_or_default())
                .map_err(|why| node.problem(why))?,
        };
        if base["kind"] != *variant.name {
            self.start_afresh(base, json!({ "kind": variant.name }));
        }
        for entry in entries.iter().filter(|entry| !is_own(variant, entry)) {
            if let Some(other) = variants.iter().find(|other| is_own(other, entry)) {
                let (key, own, other) = (&entry.key, &variant.name, &other.name);
                let problem =
                    format!("`{key}` is not a key of kind \"{own}\": remove it, or add kind = \"{other}\"");
                return Err(entry.problem(problem));
            }
        }
        let keys = entries.iter().filter(|entry| !spelling::same(&entry.key, "kind"));
        self.table(&variant.keys, base, keys, node)
    }
}

/// A list of names as one text. Anything else is left as it is.
fn joined(node: &Node) -> Node {
    let names = node.typed().ok().filter(|_| matches!(node.content, Content::List(_)));
    Node { content: names.map_or_else(|| node.content.clone(), Content::Text), place: node.place.clone() }
}

fn is_unset(node: &Node) -> bool {
    node.text().is_ok_and(|text| spelling::same(text, UNSET))
}

fn find_word<'v>(variants: &'v [Variant], word: &str) -> Result<&'v Variant, String> {
    let names = variants.iter().map(|variant| variant.name.as_str());
    let found = variants.iter().find(|variant| spelling::same(&variant.name, word));
    found.ok_or_else(|| format!("there is no {word:?}: {}", spelling::advice(word, names)))
}

fn scalar(kind: &Type, node: &Node) -> Result<Value, String> {
    let written = if matches!(node.content, Content::List(_)) { None } else { node.typed().ok() };
    match (kind, written) {
        (Type::Switch, word) => {
            word.as_deref().and_then(spelling::switch).map(Value::from).ok_or("write true or false".into())
        }
        (Type::Whole { min, max }, text) => {
            let digits = text.as_deref().map(|text| text.strip_suffix(".0").unwrap_or(text));
            match digits.and_then(|digits| digits.parse::<i128>().ok()) {
                Some(number) if (i128::from(*min)..=i128::from(*max)).contains(&number) => {
                    Ok((number as i64).into())
                }
                Some(number) => Err(format!("{number} is out of range: use {min} to {max}")),
                None => Err(format!("write a whole number from {min} to {max}")),
            }
        }
        (Type::Ratio { .. }, Some(text)) => {
            text.parse::<Ratio>().map(|ratio| json!(ratio)).map_err(|bad| bad.to_string())
        }
        (Type::Colour, Some(text)) => {
            text.parse::<Colour>().map(|colour| json!(colour)).map_err(|bad| bad.to_string())
        }
        (Type::Word(variants), Some(word)) => {
            find_word(variants, &word).map(|variant| variant.name.as_str().into())
        }
        (Type::Text { .. }, Some(text)) => Ok(tidy(&text).into()),
        (Type::List { item, .. }, _) if matches!(**item, Type::Table(_)) => {
            Err("this is a list of tables: head each with double brackets, as in [[piece]]".to_owned())
        }
        (Type::List { .. }, _) => Err("write a list in square brackets".to_owned()),
        (Type::Table(_) | Type::Map { .. } | Type::Mechanism(_) | Type::Patch, _) => {
            Err("this must be a table of keys".to_owned())
        }
        _ => Err("write one value, not a list or table".to_owned()),
    }
}

/// Takes the indentation and stray spaces from each line, so that they do not make rules differ.
fn tidy(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
