//! A rule file's options as rows, whatever they are.

use stackwell_rules::{OptionKind, RuleOption};

use crate::{
    choice::Choice,
    page::{Change, Rows},
    scene::{Row, Value},
};

/// An option's place in its file and, for a set, which member.
#[derive(Clone, Copy)]
pub(super) struct OptionId {
    option: usize,
    member: usize,
}

fn value(choice: &Choice, option: &RuleOption) -> String {
    choice.settings.options.get(&option.name).cloned().unwrap_or_else(|| option.default_value())
}

fn is_member(value: &str, name: &str) -> bool {
    value.split(',').any(|member| member == name)
}

/// Adds the options that apply now. A set is a run of switches under a heading, so the sets come last.
pub(super) fn add<Id>(rows: &mut Rows<Id>, choice: &Choice, name: impl Fn(OptionId) -> Id) {
    let chosen = choice.for_rules();
    let mut options: Vec<_> = choice
        .game
        .options()
        .iter()
        .enumerate()
        .filter(|(_, option)| choice.game.offers(option, &chosen))
        .collect();
    options.sort_by_key(|(_, option)| matches!(option.kind, OptionKind::Set(_)));
    for (place, option) in options {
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

pub(super) fn change(choice: &mut Choice, id: OptionId, change: Change) {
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
