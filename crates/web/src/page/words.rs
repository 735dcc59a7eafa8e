//! A scene as lines of text, for a screen reader.

use stackwell_app::scene::{Card, Element, Heading, Item, Menu, Scene, Value};

pub(super) fn of(scene: &Scene) -> String {
    let mut lines = scene.notices.clone();
    match &scene.heading {
        Heading::None => {}
        Heading::Logo => lines.push("Stackwell".into()),
        Heading::Title(title) => lines.push(title.clone()),
    }
    if let Some(dialog) = &scene.dialog {
        lines.extend(card(&dialog.card));
    }
    lines.extend(scene.menu().into_iter().flat_map(menu));
    for well in scene.wells() {
        lines.push(well.title.clone());
        lines.extend(well.field.banner.iter().map(|banner| banner.text.clone()));
        lines.extend(well.left.iter().chain(&well.right).flat_map(card));
    }
    for element in &scene.body {
        if let Element::Card(each) | Element::Sheet(each) | Element::Bench(_, each) = element {
            lines.extend(card(each));
        }
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

fn card(card: &Card) -> impl Iterator<Item = String> {
    [card.title.clone()].into_iter().chain(card.items.iter().map(|item| match item {
        Item::Text(text, _) => text.clone(),
        Item::Figure { label, value, .. } | Item::Pair(label, value) => format!("{label}: {value}"),
        Item::Keys(hint) => format!("{}: {}", hint.label, hint.keys.join(" ")),
        Item::Table(table) => {
            let rows = table.titles().into_iter().chain(table.rows.iter().map(|(cells, _)| cells.clone()));
            rows.map(|cells| cells.join("\t")).collect::<Vec<_>>().join("\n")
        }
        _ => String::new(),
    }))
}

fn menu(menu: &Menu) -> impl Iterator<Item = String> {
    let rows = menu.rows.iter().enumerate().map(|(index, row)| {
        let value = match &row.value {
            Value::Action(text) | Value::Choice(text) | Value::Text(text) | Value::Number { text, .. } => {
                text
            }
            Value::Switch(true) => "On",
            Value::Switch(false) => "Off",
            _ => "",
        };
        let mark = if index == menu.selected { "Selected: " } else { "" };
        format!("{mark}{}{}{value}", row.label, if value.is_empty() { "" } else { ": " })
    });
    rows.chain([menu.help().into()])
}
