//! A rule file's options as rows, whatever they are.

use stackwell_rules::{Choice as Member, OptionKind, RuleOption};
use stackwell_scene::{Row, Value};

use crate::services::Choice;
use crate::ui::{Change, Rows};

/// An option's place in its file and, for a set, which member.
#[derive(Clone, Copy)]
pub(crate) struct OptionId {
    option: usize,
    member: usize,
}

fn value(choice: &Choice, option: &RuleOption) -> String {
    choice.settings.options.get(&option.name).cloned().unwrap_or_else(|| option.default_value())
}

fn offered(choice: &Choice) -> impl Iterator<Item = (usize, &RuleOption)> {
    let chosen = choice.for_rules();
    choice.game.options().iter().enumerate().filter(move |(_, option)| choice.game.offers(option, &chosen))
}

fn is_member(value: &str, name: &str) -> bool {
    value.split(',').any(|member| member == name)
}

/// Adds the options that apply now. A set is a run of switches under a heading, so the sets come last.
pub(crate) fn add<Id>(rows: &mut Rows<Id>, choice: &Choice, name: impl Fn(OptionId) -> Id) {
    add_some(rows, choice, false, &name);
    add_some(rows, choice, true, &name);
}

/// Adds either the `sets` or the other options.
pub(crate) fn add_some<Id>(rows: &mut Rows<Id>, choice: &Choice, sets: bool, name: impl Fn(OptionId) -> Id) {
    for (place, option) in offered(choice).filter(|(_, it)| matches!(it.kind, OptionKind::Set(_)) == sets) {
        let (value, id) = (value(choice, option), |member| name(OptionId { option: place, member }));
        match &option.kind {
            OptionKind::Switch => {
                rows.add(id(0), Row::new(&option.label, Value::Switch(value == "on")).help(&option.help))
            }
            &OptionKind::Number { min, max, default } => {
                rows.add(
                    id(0),
                    Row::number(&option.label, value.parse().unwrap_or(default), min, max).help(&option.help),
                );
            }
            OptionKind::Choice(choices) => {
                let picked = choices.iter().find(|each| each.name == value).unwrap_or(&choices[0]);
                let help = format!("{} {}", option.help, picked.help);
                rows.add(
                    id(0),
                    Row::new(&option.label, Value::Choice(picked.label.clone())).help(help.trim()),
                );
            }
            OptionKind::Set(members) => {
                rows.heading(&option.label);
                for (index, member) in members.iter().enumerate() {
                    let row = Row::new(&member.label, Value::Switch(is_member(&value, &member.name)));
                    rows.add(
                        id(index),
                        row.help(format!("{} {}", member.help, member.codes.join(" ")).trim()),
                    );
                }
            }
            _ => {}
        }
    }
}

pub(crate) fn change(choice: &mut Choice, id: OptionId, change: Change) {
    let option = &choice.game.options()[id.option];
    let value = value(choice, option);
    let changed = match &option.kind {
        OptionKind::Switch => if change.switch(value == "on") { "on" } else { "off" }.into(),
        &OptionKind::Number { min, max, default } => {
            change.number(value.parse().unwrap_or(default), min, max).to_string()
        }
        OptionKind::Choice(choices) => {
            let place = choices.iter().position(|each| each.name == value).unwrap_or(0);
            choices[change.cycle(place, choices.len())].name.clone()
        }
        OptionKind::Set(members) => {
            let switched = &members[id.member];
            let on = change.switch(is_member(&value, &switched.name));
            // Switching one on switches off any that it conflicts with.
            let kept = members.iter().filter(|member| match member.name == switched.name {
                true => on,
                false => {
                    is_member(&value, &member.name)
                        && !(on && member.group.is_some() && member.group == switched.group)
                }
            });
            kept.map(|member| &*member.name).collect::<Vec<_>>().join(",")
        }
        _ => value,
    };
    choice.settings.options.insert(option.name.clone(), changed);
}

/// The sets on offer whose members have codes.
fn coded(choice: &Choice) -> impl Iterator<Item = (usize, &RuleOption, &[Member])> {
    offered(choice).filter_map(|(place, option)| match &option.kind {
        OptionKind::Set(members) if members.iter().any(|it| !it.codes.is_empty()) => {
            Some((place, option, &**members))
        }
        _ => None,
    })
}

pub(crate) fn has_codes(choice: &Choice) -> bool {
    coded(choice).next().is_some()
}

/// The rows that `typed` codes stand for, each with its label and whether it is on. The error is for the player.
pub(crate) fn of_codes(choice: &Choice, typed: &str) -> Result<Vec<(OptionId, String, bool)>, String> {
    let read = |(place, option, members): (usize, &RuleOption, &[Member])| -> Result<_, String> {
        let (named, on) = (option.normalise(typed)?, value(choice, option));
        let picked = members.iter().enumerate().filter(|(_, member)| is_member(&named, &member.name));
        let row = |(member, it): (usize, &Member)| {
            (OptionId { option: place, member }, it.label.clone(), is_member(&on, &it.name))
        };
        Ok(picked.map(row).collect())
    };
    coded(choice).map(read).reduce(Result::or).unwrap_or(Ok(Vec::new()))
}
