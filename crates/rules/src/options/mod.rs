//! Options: named sets of changes that a file offers to the player.

mod declare;
mod list;

pub(crate) use declare::{declare, declare_parameters, is_plain, shown};
pub(crate) use list::OptionList;

use crate::characters::explained;
use crate::node::{Content, Entry, Node};
use crate::spelling;

/// The longest value. Matching it against every code takes time, and it may come from a stranger.
const MAX_TYPED_BYTES: usize = 2000;

/// One option of a rule file, or parameter of a mode. A menu can show it without knowing what it does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RuleOption {
    /// As in `--option NAME=VALUE`.
    pub name: String,
    /// Its name in a menu.
    pub label: String,
    /// One line on what it does, or nothing.
    pub help: String,
    /// The values that it takes.
    pub kind: OptionKind,
    /// It applies only while this other option has this value.
    pub needs: Option<(String, String)>,
    /// How far a menu moves a number at each press.
    pub step: i64,
    /// The value that a mode's switch or choice has unless it is set, where that is not the first.
    default: Option<String>,
    /// What a switch sets, or the key that a number sets.
    effect: Option<Node>,
    /// Wrong spellings of codes, each with the code that it means.
    misprints: Vec<(String, String)>,
}

/// The values that an option takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum OptionKind {
    /// `on` or `off`; off by default.
    Switch,
    /// One of these; the first by default.
    Choice(Vec<Choice>),
    /// Any number of these, parted by commas; none by default.
    Set(Vec<Choice>),
    /// A whole number.
    Number {
        /// The least.
        min: i64,
        /// The greatest.
        max: i64,
        /// The one at which it changes nothing.
        default: i64,
    },
}

/// One named value of an option.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// As it is typed.
    pub name: String,
    /// Its name in a menu.
    pub label: String,
    /// One line on what it does, or nothing.
    pub help: String,
    /// Codes that pick it when they are typed together.
    pub codes: Vec<String>,
    /// In a set, no two choices of one group can be on at once.
    pub group: Option<String>,
    set: Option<Node>,
}

impl RuleOption {
    /// The value that it has unless it is set. At that value, a rule file's option changes nothing.
    pub fn default_value(&self) -> String {
        if let Some(default) = &self.default {
            return default.clone();
        }
        match &self.kind {
            OptionKind::Switch => "off".to_owned(),
            OptionKind::Choice(choices) => choices[0].name.clone(),
            OptionKind::Set(_) => String::new(),
            OptionKind::Number { default, .. } => default.to_string(),
        }
    }

    /// The one way of writing what was typed: codes become the names of their choices, `YES` becomes `on`.
    /// The error says what is wrong with it.
    pub fn normalise(&self, typed: &str) -> Result<String, String> {
        let (name, typed) = (&self.name, typed.trim());
        if typed.len() > MAX_TYPED_BYTES {
            return Err(format!(
                "the value of option `{name}` is too long: the limit is {MAX_TYPED_BYTES} bytes"
            ));
        }
        let refused =
            |wanted: &str| explained(format!("option `{name}` is {wanted}, not `{typed}`"), typed.chars());
        let switch = spelling::switch(typed).map(|on| if on { "on" } else { "off" });
        match &self.kind {
            OptionKind::Switch => switch.map(str::to_owned).ok_or_else(|| refused("on or off")),
            OptionKind::Number { min, max, .. } => match typed.parse::<i64>() {
                Ok(number) if (*min..=*max).contains(&number) => Ok(number.to_string()),
                _ => Err(refused(&format!("a whole number from {min} to {max}"))),
            },
            OptionKind::Choice(choices) => {
                let names = choices.iter().map(|choice| choice.name.as_str());
                let found = names.clone().find(|name| spelling::same(name, typed));
                // `garbage = false` should find a choice named `off`.
                let found = found.or(names.clone().find(|name| Some(*name) == switch));
                found.map(str::to_owned).ok_or_else(|| {
                    format!("there is no {name} `{typed}`: {}", spelling::advice(typed, names))
                })
            }
            OptionKind::Set(choices) => {
                let names: Vec<_> =
                    self.pick_set(choices, typed)?.iter().map(|choice| choice.name.as_str()).collect();
                Ok(names.join(","))
            }
        }
    }

    fn pick_set<'c>(&self, choices: &'c [Choice], typed: &str) -> Result<Vec<&'c Choice>, String> {
        let correct = |word| {
            self.misprints.iter().find(|(wrong, _)| spelling::same(wrong, word)).map_or(word, |pair| &pair.1)
        };
        let words: Vec<_> =
            typed.split([',', '+', ';', ' ']).filter(|word| !word.is_empty()).map(correct).collect();
        let known =
            choices.iter().flat_map(|choice| choice.codes.iter().chain([&choice.name])).map(String::as_str);
        if let Some(word) = words.iter().find(|word| !known.clone().any(|name| spelling::same(name, word))) {
            let advice = spelling::advice(word, known);
            return Err(format!("unknown code `{word}` in option `{}`: {advice}", self.name));
        }
        let was_typed = |name: &String| words.iter().any(|word| spelling::same(word, name));
        let mut picked: Vec<&Choice> = Vec::new();
        for choice in choices {
            let (given, missing): (Vec<_>, Vec<_>) = choice.codes.iter().cloned().partition(was_typed);
            if !given.is_empty() && !missing.is_empty() {
                let (given, missing) = (given.join(" "), missing.join(" and "));
                return Err(format!("{given} is only part of \"{}\": add {missing}", choice.label));
            }
            if given.is_empty() && !was_typed(&choice.name) {
                continue;
            }
            if let Some(rival) =
                picked.iter().find(|other| other.group.is_some() && other.group == choice.group)
            {
                return Err(format!("{} and {} conflict: choose one", rival.described(), choice.described()));
            }
            picked.push(choice);
        }
        Ok(picked)
    }

    /// What a menu calls a normalised value.
    pub(crate) fn label_of(&self, value: &str) -> String {
        let (OptionKind::Choice(choices) | OptionKind::Set(choices)) = &self.kind else {
            return value.into();
        };
        let picked = choices.iter().filter(|choice| value.split(',').any(|name| name == choice.name));
        picked.map(|choice| choice.label.as_str()).collect::<Vec<_>>().join(" + ")
    }

    /// The changes that a rule file's option makes at a normalised value, in order.
    pub(crate) fn patches(&self, value: &str) -> Vec<Node> {
        if value == self.default_value() { Vec::new() } else { self.effects(value) }
    }

    /// The same for a mode's parameter, whose default may make changes too.
    pub(crate) fn effects(&self, value: &str) -> Vec<Node> {
        match (&self.kind, &self.effect) {
            (OptionKind::Switch, _) if value == "off" => Vec::new(),
            (OptionKind::Choice(choices) | OptionKind::Set(choices), _) => {
                let picked = choices.iter().filter(|choice| value.split(',').any(|name| name == choice.name));
                picked.filter_map(|choice| choice.set.clone()).collect()
            }
            (OptionKind::Number { .. }, Some(key)) => {
                let node = |content| Node { content, place: key.place.clone() };
                let entry =
                    |name: &str, value| Entry { key: name.to_owned(), place: key.place.clone(), value };
                let wrap = |value, name: &str| node(Content::Table(vec![entry(name, value)]));
                let number = node(Content::Text(value.to_owned()));
                vec![key.text().unwrap_or_default().rsplit('.').fold(number, wrap)]
            }
            (_, set) => set.iter().cloned().collect(),
        }
    }

    /// Values that between them make every change that the option can.
    pub(crate) fn trial_values(&self) -> Vec<String> {
        match &self.kind {
            OptionKind::Switch => vec!["on".to_owned()],
            OptionKind::Choice(choices) | OptionKind::Set(choices) => {
                choices.iter().map(|choice| choice.name.clone()).collect()
            }
            OptionKind::Number { min, max, .. } => vec![min.to_string(), max.to_string()],
        }
    }
}

impl Choice {
    fn described(&self) -> String {
        let typed = if self.codes.is_empty() { self.name.clone() } else { self.codes.join(" ") };
        format!("{typed} ({})", self.label)
    }
}
