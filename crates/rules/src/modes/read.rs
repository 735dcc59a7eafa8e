//! Reads a mode file, and puts its parameters' values into what it sets.
//!
//! # The keys of a mode file
//!
//! Every key is optional.
//!
//! | key | meaning |
//! | --- | --- |
//! | `name` | Its name in menus, of up to 60 characters. The default is the file's name. |
//! | `description` | One line, of up to 300 characters. |
//! | `group` | The group that lists it: a built-in one, or a new one. The default is `Your modes`. |
//! | `author` | Who wrote it, as its card shows. |
//! | `needs` | What a game [must have](#needs) for the mode to be offered. |
//! | `set` | The changes: any keys of a [rule file](rule-files.md), merged as a file is with the one that it extends. |
//! | `where` | Each `[where.NEED]` table has more changes, made only in games that meet that need. |
//! | `option` | Each `[option.NAME]` table is a [parameter](#parameters). |
//!
//! # Parameters
//!
//! A parameter is a row under **Mode** in the menus. `--option NAME=VALUE` sets it on the command line, and
//! `options` sets it in `stackwell sim`. Each mode remembers its own values.
//!
//! | kind | keys | its value |
//! | --- | --- | --- |
//! | number | `min`, `default` and `max`. `step` is how far the menu moves it. | the number |
//! | choice | `choice.NAME` tables, each with an optional `label`, `help` and `set`. `default` names a choice other than the first. | the choice's name |
//! | switch | An optional `set`, which applies while it is on. `default = true` starts it on. | `on` or `off` |
//!
//! Any parameter may have a `label` and a `help`. With `needs = { other = "value" }`, it is offered only
//! while another parameter has that value. In any of the mode's changes, `"$NAME"` in quotes stands for the
//! parameter's value. That works inside lists and stages, and inside a longer text such as `"Clear $goal
//! lines"` or `"$rows/60"`.
//!
//! Put the main parameter first. A title shows its value after the mode's name, and other values after their
//! labels, leaving out those at their defaults: "Narrow sprint 50, columns 8".
//!
//! If the game has an option of the same name, the plain name means the game's option, and `mode.NAME` means
//! the parameter. A parameter cannot be named `level`, `lines`, `score`, `mode`, `seed`, `set`, `gravity` or
//! `frame_counter`, because `stackwell sim` takes those. A mode has at most 32 parameters, each with at most
//! 32 choices.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::Mode;
use super::needs::Need;
use crate::node::{Content, Node};
use crate::options::{self, shown};
use crate::source::Source;
use crate::{Problem, RuleOption, spelling, text};

const KEYS: [&str; 8] = ["name", "description", "group", "author", "needs", "set", "where", "option"];
/// The group of a mode that names none.
const OWN_GROUP: &str = "Your modes";
const MAX_NAME_CHARS: usize = 60;

pub(super) fn mode(source: &Arc<Source>) -> Result<Mode, Problem> {
    let table = Node::parse(source)?;
    if let Some(key) = table.get("extends").or(table.get("piece")) {
        return Err(key.problem("this is a rule file, not a mode: a mode has its keys under [set]"));
    }
    table.allow_only(&KEYS)?;
    let path = Path::new(&source.name);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem: String = text::printable(&stem).chars().take(MAX_NAME_CHARS).collect();
    let name = match path.file_name().map(|name| name.to_string_lossy()) {
        _ if source.built_in => source.name.clone(),
        Some(name) if name.to_lowercase().ends_with(".toml") => name.into_owned(),
        name => format!("{}.toml", name.unwrap_or_default()),
    };
    let need = |node: &Node| Need::named(node.text()?).map_err(|why| node.problem(why));
    let needs = match table.get("needs") {
        None => Vec::new(),
        Some(Node { content: Content::List(items), .. }) => {
            items.iter().map(need).collect::<Result<_, _>>()?
        }
        Some(one) => vec![need(one)?],
    };
    let parameters = table.get("option").map_or(Ok(Vec::new()), options::declare_parameters)?;
    let set = table.get("set").cloned();
    let mut cases = Vec::new();
    for entry in table.get("where").map_or(Ok(&[][..]), Node::entries)? {
        cases.push((Need::named(&entry.key).map_err(|why| entry.problem(why))?, entry.value.clone()));
    }
    let chosen =
        parameters.iter().flat_map(|it| it.trial_values().into_iter().flat_map(|value| it.effects(&value)));
    for patch in set.iter().chain(cases.iter().map(|(_, patch)| patch)).cloned().chain(chosen) {
        patch.entries()?;
        check_names(&patch, &parameters)?;
    }
    Ok(Mode {
        name,
        label: short_name(&table, "name")?.unwrap_or(stem),
        help: text::printable(&shown(&table, "description")?.unwrap_or_default()),
        group: short_name(&table, "group")?.unwrap_or_else(|| OWN_GROUP.to_owned()),
        author: short_name(&table, "author")?.unwrap_or_default(),
        parameters,
        needs,
        set,
        cases,
        head: table.place,
    })
}

/// Whether the file has a mode's keys, and not those that every rule file needs one of.
pub(super) fn is_mode(source: &Arc<Source>) -> Option<bool> {
    let table = Node::parse(source).ok()?;
    let has_any = |keys: &[&str]| keys.iter().any(|key| table.get(key).is_some());
    Some(!has_any(&["extends", "piece"]) && has_any(&["set", "where", "needs", "group", "option"]))
}

fn short_name(table: &Node, key: &str) -> Result<Option<String>, Problem> {
    let Some(node) = table.get(key) else { return Ok(None) };
    let name = text::printable(&node.typed()?);
    if name.chars().count() > MAX_NAME_CHARS {
        return Err(node.problem(format!("`{key}` is too long: the limit is {MAX_NAME_CHARS} characters")));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}

/// The name that `text` starts with, and what follows it.
fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter| !options::is_plain(letter)).unwrap_or(text.len()))
}

/// Refuses a value that is only `$NAME`, where there is no such parameter.
fn check_names(node: &Node, parameters: &[RuleOption]) -> Result<(), Problem> {
    match &node.content {
        Content::List(items) => items.iter().try_for_each(|item| check_names(item, parameters)),
        Content::Table(entries) => entries.iter().try_for_each(|entry| check_names(&entry.value, parameters)),
        Content::Text(text) => {
            let names = parameters.iter().map(|it| it.name.as_str());
            match text.trim().strip_prefix('$').map(split_name) {
                Some((name, "")) if !name.is_empty() && !names.clone().any(|it| spelling::same(it, name)) => {
                    let advice = spelling::advice(name, names);
                    Err(node.problem(format!("there is no [option.{name}] for `${name}`: {advice}")))
                }
                _ => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

/// Replaces each `$NAME` in the patch's texts by the value of that name.
pub(super) fn fill_in(node: &mut Node, values: &BTreeMap<String, String>) {
    match &mut node.content {
        Content::List(items) => items.iter_mut().for_each(|item| fill_in(item, values)),
        Content::Table(entries) => entries.iter_mut().for_each(|entry| fill_in(&mut entry.value, values)),
        Content::Text(text) if text.contains('$') => {
            let mut parts = text.split('$');
            let start = parts.next().unwrap_or_default().to_owned();
            *text = parts.fold(start, |filled, part| {
                let (name, rest) = split_name(part);
                match values.iter().find(|(known, _)| spelling::same(known, name)) {
                    Some((_, value)) => filled + value + rest,
                    None => filled + "$" + part,
                }
            });
        }
        _ => {}
    }
}
