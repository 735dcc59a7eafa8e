//! A rule file's options and a mode's parameters as rows, whatever they are.

use stackwell_rules::{Choice as Member, Mode, OptionKind, RuleOption};
use stackwell_scene::{Row, Value};

use crate::services::Choice;
use crate::ui::{Change, Rows, codes};

/// An option's place in its file and, for a set, which member.
#[derive(Clone, Copy)]
pub(crate) struct OptionId {
    /// Whether the file is the mode's.
    is_parameter: bool,
    option: usize,
    member: usize,
}

/// Its name among the choices.
fn key(option: &RuleOption, is_parameter: bool) -> String {
    if is_parameter { Mode::key(&option.name) } else { option.name.clone() }
}

fn value(choice: &Choice, option: &RuleOption, is_parameter: bool) -> String {
    choice.for_rules().options.remove(&key(option, is_parameter)).unwrap_or_else(|| option.default_value())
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
        if sets {
            rows.heading(&option.label);
        }
        let id = |member| name(OptionId { is_parameter: false, option: place, member });
        add_one(rows, option, &value(choice, option, false), id);
    }
}

/// Adds the mode's parameters that apply now.
pub(crate) fn add_parameters<Id>(rows: &mut Rows<Id>, choice: &Choice, name: impl Fn(OptionId) -> Id) {
    let (mode, chosen) = (choice.mode(), choice.for_rules());
    for (place, option) in mode.parameters.iter().enumerate().filter(|(_, it)| mode.offers(it, &chosen)) {
        let id = |member| name(OptionId { is_parameter: true, option: place, member });
        add_one(rows, option, &value(choice, option, true), id);
    }
}

fn add_one<Id>(rows: &mut Rows<Id>, option: &RuleOption, value: &str, id: impl Fn(usize) -> Id) {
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
            rows.add(id(0), Row::new(&option.label, Value::Choice(picked.label.clone())).help(help.trim()));
        }
        OptionKind::Set(members) => {
            for (index, member) in members.iter().enumerate() {
                let row = Row::new(&member.label, Value::Switch(is_member(value, &member.name)));
                rows.add(id(index), row.help(format!("{} {}", member.help, member.codes.join(" ")).trim()));
            }
        }
        _ => {}
    }
}

pub(crate) fn change(choice: &mut Choice, id: OptionId, change: Change) {
    let mode = choice.mode();
    let option = &if id.is_parameter { &mode.parameters } else { choice.game.options() }[id.option];
    let value = value(choice, option, id.is_parameter);
    let changed = match &option.kind {
        OptionKind::Switch => if change.switch(value == "on") { "on" } else { "off" }.into(),
        &OptionKind::Number { min, max, default } => {
            let (old, step) = (value.parse().unwrap_or(default), option.step);
            match change {
                Change::Step(way) => Change::Step(way.saturating_mul(step)).number(old, min, max),
                Change::Slide(_) => {
                    let slid = change.number(old, min, max);
                    if slid == max { max } else { slid - slid.saturating_sub(min) % step }
                }
                _ => old,
            }
            .to_string()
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
    choice.settings.options.insert(key(option, id.is_parameter), changed);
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
        let named =
            option.normalise(typed).map_err(|why| codes::unknown(option, members, typed).unwrap_or(why))?;
        let on = value(choice, option, false);
        let picked = members.iter().enumerate().filter(|(_, member)| is_member(&named, &member.name));
        let row = |(member, it): (usize, &Member)| {
            (
                OptionId { is_parameter: false, option: place, member },
                it.label.clone(),
                is_member(&on, &it.name),
            )
        };
        Ok(picked.map(row).collect())
    };
    coded(choice).map(read).reduce(Result::or).unwrap_or(Ok(Vec::new()))
}
