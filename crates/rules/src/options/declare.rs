//! Reads the `[option.NAME]` tables of a file.
//!
//! # Options
//!
//! An option is a named change that the player can pick in the menu, or with `--option NAME=VALUE`. At its
//! default it changes nothing.
//!
//! ```toml
//! extends = "modern"
//!
//! [option.blind] # a switch
//! label = "No previews"
//! help = "Take each piece as it comes."
//! set.sight.previews = 0
//!
//! [option.gravity_kind] # one of these; the first is the default
//! choice.rows = { label = "Rows" }
//! choice.sticky = { label = "Sticky", set.clearing.gravity = "sticky" }
//!
//! [option.settle] # a number
//! key = "timing.settle"
//! min = 0
//! default = 2
//! max = 10
//! needs = { gravity_kind = "sticky" }
//! ```
//!
//! | key | meaning |
//! | --- | --- |
//! | `label`, `help` | What menus show for an option or a choice. |
//! | `set` | The keys that a switch or a choice changes. Options apply in the order of the file. |
//! | `choice.NAME` | One choice. |
//! | `many` | If it is true, any number of the choices can be on. They are separated by commas. |
//! | `choice.NAME.group` | No two choices of one group can be on at once. |
//! | `choice.NAME.codes` | Codes that pick the choice when they are typed together. |
//! | `misprints` | A table of wrong spellings of codes, each with the code that it means. |
//! | `key` | The key that a number sets. |
//! | `min`, `default`, `max`, `step` | A number's bounds, and how far the menu moves it. |
//! | `needs` | Another option, and the value at which this one applies. |
//!
//! Options are inherited, unless they set keys of a mechanism that the file has replaced. `option.NAME =
//! false` withdraws an option, and `option.NAME.without = […]` withdraws some of its choices. `with` fixes an
//! inherited option, and takes it off the menu:
//!
//! ```toml
//! extends = "tap"
//! with = { death = true }
//! ```

use super::{Choice, OptionKind, OptionList, RuleOption};
use crate::characters::explained;
use crate::node::{Content, Entry, Node};
use crate::{Problem, spelling};

const MAX_OPTIONS: usize = 32;
const MAX_CHOICES: usize = 32;
/// Codes that together pick one choice.
const MAX_CODES: usize = 8;
const MAX_NAME_BYTES: usize = 40;
const MAX_TEXT_CHARS: usize = 300;
/// Dots in the key that a number sets.
const MAX_KEY_DEPTH: usize = 8;
/// `sim` takes these beside a file's own options.
const RESERVED: [&str; 7] = ["level", "lines", "score", "mode", "seed", "gravity", "frame_counter"];

/// Adds a file's options to those that it inherits. One of the same name is replaced; `NAME = false`
/// withdraws it, and `without` withdraws some of its choices.
pub(crate) fn declare(options: &mut Vec<RuleOption>, table: &Node) -> Result<(), Problem> {
    for entry in table.entries()? {
        let name = plain_name(entry)?;
        let inherited = options.iter().position(|option| spelling::same(&option.name, &name));
        let withdrawn = matches!(entry.value.content, Content::Switch(false));
        match (inherited, entry.value.get("without")) {
            (Some(index), _) if withdrawn => drop(options.remove(index)),
            (Some(index), Some(names)) => {
                entry.value.allow_only(&["without"])?;
                withdraw_choices(&mut options[index], names)?;
            }
            (Some(index), None) => options[index] = read(name, &entry.value, Owner::Rules)?,
            (None, without) if withdrawn || without.is_some() => {
                return Err(entry.unknown(options.iter().map(|option| option.name.as_str())));
            }
            (None, _) if table.place.source.built_in || !RESERVED.contains(&name.as_str()) => {
                options.push(read(name, &entry.value, Owner::Rules)?);
            }
            (None, _) => {
                return Err(entry.problem(format!("`{name}` is taken: give the option another name")));
            }
        }
        if options.len() > MAX_OPTIONS {
            return Err(entry.problem(format!("there are too many options: the limit is {MAX_OPTIONS}")));
        }
    }
    Ok(())
}

/// Reads a mode's parameters.
pub(crate) fn declare_parameters(table: &Node) -> Result<Vec<RuleOption>, Problem> {
    let mut parameters: Vec<RuleOption> = Vec::new();
    if let Some(extra) = table.entries()?.get(MAX_OPTIONS) {
        return Err(extra.problem(format!("there are too many options: the limit is {MAX_OPTIONS}")));
    }
    for entry in table.entries()? {
        let name = plain_name(entry)?;
        let taken = RESERVED.into_iter().chain(["set"]).chain(parameters.iter().map(|it| &*it.name));
        if taken.into_iter().any(|taken| spelling::same(taken, &name)) {
            return Err(entry.problem(format!("`{name}` is taken: give the option another name")));
        }
        parameters.push(read(name, &entry.value, Owner::Mode)?);
    }
    let list = OptionList { owner: &table.place.source.name, options: &parameters };
    for (entry, parameter) in table.entries()?.iter().zip(&parameters) {
        if let Some((name, value)) = &parameter.needs {
            let names = parameters.iter().map(|it| it.name.as_str());
            let unknown =
                || format!("there is no option `{name}` to need: {}", spelling::advice(name, names));
            let needed = list.find(name).ok_or_else(unknown).and_then(|other| other.normalise(value));
            needed.map_err(|why| entry.problem(why))?;
        }
    }
    Ok(parameters)
}

/// The kind of file that declares an option.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Rules,
    Mode,
}

/// Whether a name may have this character.
pub(crate) fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || "-_".contains(letter)
}

fn plain_name(entry: &Entry) -> Result<String, Problem> {
    if !(1..=MAX_NAME_BYTES).contains(&entry.key.len()) || !entry.key.chars().all(is_plain) {
        let rule = format!("a name here has 1 to {MAX_NAME_BYTES} letters, digits, `-` and `_`");
        return Err(entry.problem(explained(rule, entry.key.chars().filter(|&it| !is_plain(it)))));
    }
    Ok(entry.key.to_lowercase())
}

/// Text that a menu will show.
pub(crate) fn shown(table: &Node, key: &str) -> Result<Option<String>, Problem> {
    table.get(key).map(|node| short_text(node, key)).transpose()
}

fn short_text(node: &Node, key: &str) -> Result<String, Problem> {
    let text = node.typed()?;
    if text.chars().count() > MAX_TEXT_CHARS || text.contains(char::is_control) {
        return Err(node.problem(format!("write `{key}` on one line of at most {MAX_TEXT_CHARS} characters")));
    }
    Ok(text)
}

fn read(name: String, table: &Node, owner: Owner) -> Result<RuleOption, Problem> {
    let in_mode = owner == Owner::Mode;
    let (own_keys, kind, effect): (&[&str], _, _) = if let Some(choices) = table.get("choice") {
        let many = table.get("many").map_or(Ok(false), read_switch)?;
        let choices = read_choices(choices)?;
        if let Some(set) = choices[0].set.as_ref().filter(|_| !many && !in_mode) {
            return Err(set.problem(
                "the first choice is the default, which changes nothing: put these keys in the file itself",
            ));
        }
        let kind = if many { OptionKind::Set(choices) } else { OptionKind::Choice(choices) };
        (&["choice", "many", "misprints"], kind, None)
    } else if let Some(key) = table.get("key") {
        if key.text()?.split('.').count() > MAX_KEY_DEPTH {
            return Err(key.problem("write the key that the number sets, such as \"well.width\""));
        }
        (&["key", "min", "max", "default", "step"], read_number(table)?, Some(key))
    } else if in_mode && table.get("min").or(table.get("max")).is_some() {
        (&["min", "max", "default", "step"], read_number(table)?, None)
    } else {
        (&["set", "choice", "key"], OptionKind::Switch, table.get("set"))
    };
    let mode_keys: &[&str] = if in_mode { &["default"] } else { &[] };
    table.allow_only(&[own_keys, &["label", "help", "needs"], mode_keys].concat())?;
    if matches!(kind, OptionKind::Switch) && effect.is_none() && !in_mode {
        return Err(table.problem("an option needs `set` (a switch), `choice` tables, or `key` (a number)"));
    }
    let mut option = RuleOption {
        label: shown(table, "label")?.unwrap_or_else(|| name.clone()),
        help: shown(table, "help")?.unwrap_or_default(),
        needs: pairs(table, "needs", 1)?.pop(),
        misprints: pairs(table, "misprints", MAX_CHOICES)?,
        step: table.get("step").map_or(Ok(1), read_step)?,
        default: None,
        effect: effect.cloned(),
        name,
        kind,
    };
    if let Some(default) = table.get("default").filter(|_| in_mode) {
        option.default = Some(option.normalise(&default.typed()?).map_err(|why| default.problem(why))?);
    }
    Ok(option)
}

fn read_step(node: &Node) -> Result<i64, Problem> {
    whole(node)
        .filter(|&step| step >= 1)
        .ok_or_else(|| node.problem("`step` is a whole number of at least 1"))
}

/// A whole number, in quotes or not.
fn whole(node: &Node) -> Option<i64> {
    node.typed().ok()?.parse().ok()
}

fn read_switch(node: &Node) -> Result<bool, Problem> {
    let typed = node.typed()?;
    spelling::switch(&typed).ok_or_else(|| node.problem(explained("write true or false", typed.chars())))
}

fn pairs(table: &Node, key: &str, most: usize) -> Result<Vec<(String, String)>, Problem> {
    let entries = table.get(key).map_or(Ok(&[][..]), Node::entries)?;
    if let Some(extra) = entries.get(most) {
        let count = entries.len();
        return Err(extra.problem(format!("`{key}` has {count} entries: the limit is {most}")));
    }
    entries.iter().map(|entry| Ok((entry.key.to_lowercase(), short_text(&entry.value, key)?))).collect()
}

fn read_number(table: &Node) -> Result<OptionKind, Problem> {
    match ["min", "default", "max"].map(|key| table.get(key).and_then(whole)) {
        [Some(min), Some(default), Some(max)] if (min..=max).contains(&default) => {
            Ok(OptionKind::Number { min, max, default })
        }
        _ => Err(table.problem(
            "a number option needs whole numbers `min`, `default` and `max`, in that order of size",
        )),
    }
}

fn read_choices(table: &Node) -> Result<Vec<Choice>, Problem> {
    if !(1..=MAX_CHOICES).contains(&table.entries()?.len()) {
        return Err(table.problem(format!("an option has 1 to {MAX_CHOICES} choices")));
    }
    let read = |entry: &Entry| {
        let (name, table) = (plain_name(entry)?, &entry.value);
        table.allow_only(&["label", "help", "set", "codes", "group"])?;
        let codes = shown(table, "codes")?.unwrap_or_default();
        let codes: Vec<_> = codes.split(',').filter(|code| !code.is_empty()).map(str::to_owned).collect();
        if codes.len() > MAX_CODES {
            return Err(table.problem(format!("a choice has at most {MAX_CODES} codes")));
        }
        Ok(Choice {
            label: shown(table, "label")?.unwrap_or_else(|| name.clone()),
            help: shown(table, "help")?.unwrap_or_default(),
            group: shown(table, "group")?,
            set: table.get("set").cloned(),
            codes,
            name,
        })
    };
    table.entries()?.iter().map(read).collect()
}

fn withdraw_choices(option: &mut RuleOption, names: &Node) -> Result<(), Problem> {
    let (kept_first, choices) = match &mut option.kind {
        OptionKind::Choice(choices) => (1, choices),
        OptionKind::Set(choices) => (0, choices),
        _ => return Err(names.problem("this option has no choices to withdraw")),
    };
    for name in names.typed()?.split(',') {
        let known = choices[kept_first..].iter().map(|choice| choice.name.as_str());
        let index = known.clone().position(|known| spelling::same(known, name));
        let unknown =
            || names.problem(format!("`{name}` cannot be withdrawn: {}", spelling::advice(name, known)));
        choices.remove(kept_first + index.ok_or_else(unknown)?);
    }
    Ok(())
}
