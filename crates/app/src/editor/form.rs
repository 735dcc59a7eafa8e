//! The rows of a page, made from the type of what the page shows.

use serde_json::Value as Json;
use stackwell_engine::keys::Type;
use stackwell_rules::{Document, Slot};
use stackwell_scene::{Card, Item, Row, Tone, Value};

use super::{Path, conditions, piece, stack, values};
use crate::ui::Rows;

#[derive(Clone, PartialEq)]
pub(super) enum Id {
    /// The value at this path of the rule file.
    Slot(Path),
    /// The page's mechanism or form.
    Variant,
    Command(Command),
    Piece(piece::Id),
}

/// What can be done to the page as a whole.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    Try,
    Save,
    SaveCopy,
    Share,
    Add,
    StartAfresh,
    Type,
    Copy,
    Move(isize),
    Delete,
    Unset,
    Reset,
}

pub(super) fn under(page: &[String], step: impl ToString) -> Path {
    [page, &[step.to_string()]].concat()
}

/// The page that `path` is on, and its key or index there.
pub(super) fn parent<'d, 'p>(document: &'d Document, path: &'p [String]) -> Option<(Slot<'d>, &'p str)> {
    let (step, page) = path.split_last()?;
    Some((document.at(page)?, step))
}

/// What the thing at `path` is called.
pub(super) fn name(document: &Document, path: &[String]) -> String {
    let (Some((within, step)), Some(slot)) = (parent(document, path), document.at(path)) else {
        return String::new();
    };
    match (within.form(), step.parse::<usize>()) {
        (Type::Map { .. }, _) if conditions::is_by_counter(within) => values::label(step),
        (Type::Map { .. }, _) => step.into(),
        (Type::List { min, max, .. }, Ok(index)) => {
            let own = slot.value.get("name").and_then(Json::as_str).filter(|name| !name.is_empty());
            let part = part_name(document, &path[..path.len() - 1], index).filter(|_| min == max);
            own.map(Into::into).or(part).unwrap_or_else(|| (index + 1).to_string())
        }
        // An entry of such a list is headed in the singular, as `[[piece]]` is in a file.
        _ if ["trigger", "counter"].contains(&step)
            || slot.value.get(0).is_some_and(|first| first.get("name").is_some()) =>
        {
            values::label(step) + "s"
        }
        _ => values::label(step),
    }
}

/// The name of one part of a pair, from the `[x, y]` in the nearest help. Offsets that name none are that too.
fn part_name(document: &Document, pair: &[String], index: usize) -> Option<String> {
    let key = (0..=pair.len()).rev().find_map(|depth| document.at(&pair[..depth])?.key);
    let named = key.and_then(|key| key.help.split_once("`[")?.1.split_once("]`")).map(|(parts, _)| parts);
    let parts = named.or(pair.iter().any(|step| step == "kicks").then_some("x, y"))?;
    parts.split(", ").nth(index).map(values::label)
}

pub(super) fn add_slot(rows: &mut Rows<Id>, document: &Document, path: Path) {
    let Some(slot) = document.at(&path) else { return };
    let offers = values::offers(document, &path, slot);
    let mark = if slot.is_changed() { " •" } else { "" };
    let own_key = (0..=path.len()).rev().find_map(|depth| document.at(&path[..depth])?.key);
    let counter = parent(document, &path).filter(|&(within, _)| conditions::is_by_counter(within));
    let help = match counter {
        Some((_, name)) if let Some(help) = conditions::help(name) => Some(help),
        // The key's own help is about how a file writes pieces.
        _ if path == ["piece"] => Some("The pieces that are dealt. Draw your own, or change these."),
        _ if path.len() == 2 && path[0] == "piece" => {
            Some("Select it to draw it, or to change its colour and kicks.")
        }
        _ => own_key.map(|key| &*key.help),
    };
    let value = match slot.value.as_str() {
        Some(drawing) if stack::is_drawing(&path) => Value::Action(stack::summary(drawing)),
        _ => values::shown(slot, !offers.is_empty()),
    };
    let row = Row::new(name(document, &path) + mark, value);
    rows.add(Id::Slot(path), row.help(help.map(values::plain).unwrap_or_default()));
}

fn add_deed(rows: &mut Rows<Id>, command: Command, label: &str, help: &str) {
    rows.action(Id::Command(command), label, help);
}

/// The rows for what a page holds.
pub(super) fn add_contents(rows: &mut Rows<Id>, document: &Document, page: &[String], slot: Slot) {
    if let Some((offers, place)) = values::variants(slot) {
        let label = if matches!(slot.kind, Type::Forms { .. }) { "Form" } else { "Kind" };
        rows.add(
            Id::Variant,
            Row::new(label, Value::Choice(offers[place].label.clone())).help(&offers[place].help),
        );
    }
    if !slot.value.is_array() && !slot.value.is_object() {
        add_slot(rows, document, page.into());
    }
    slot.children().into_iter().for_each(|(step, _)| add_slot(rows, document, under(page, step)));
}

/// The rows for what can be done to a page.
pub(super) fn add_commands(rows: &mut Rows<Id>, document: &Document, page: &[String], slot: Slot) {
    let mut deeds = Vec::new();
    let count = slot.children().len();
    if matches!(slot.form(), Type::List { max, .. } | Type::Map { max, .. } if count < *max) {
        let label = match page.last().map(String::as_str) {
            _ if conditions::is_by_counter(slot) => "Add a reading",
            _ if page == ["piece"] => "Add a piece",
            Some("trigger") => "Add a trigger",
            Some("counter") => "Add a counter",
            _ => "Add an entry",
        };
        deeds.push((Command::Add, label, ""));
    }
    if page == ["piece"] {
        deeds.push((Command::StartAfresh, "Start a new set", "Replaces all of these with one new piece."));
    }
    if values::is_typed(slot.kind) && slot.value.is_array() {
        deeds.push((Command::Type, "Type it all", "The whole list on one line, separated by commas."));
    }
    match parent(document, page).map(|(within, step)| (within.form(), within.children().len(), step)) {
        Some((Type::List { min, max, .. }, count, step)) => {
            let index = step.parse().unwrap_or(0);
            deeds.extend((count < *max).then_some((Command::Copy, "Make a copy", "")));
            deeds.extend((index > 0).then_some((Command::Move(-1), "Move up the list", "")));
            deeds.extend((index + 1 < count).then_some((Command::Move(1), "Move down the list", "")));
            deeds.extend((count > *min).then_some((Command::Delete, "Delete", "")));
        }
        Some((Type::Map { .. }, ..)) => {
            deeds.extend([(Command::Copy, "Make a copy", ""), (Command::Delete, "Delete", "")]);
        }
        _ => deeds.extend(slot.is_optional().then_some((Command::Unset, "Unset", ""))),
    }
    if slot.is_changed() && slot.inherited.is_some() {
        deeds.push((
            Command::Reset,
            "Reset",
            "Puts all of this back as it is in the game that this one extends.",
        ));
    }
    if !deeds.is_empty() {
        rows.heading("Actions");
    }
    deeds.into_iter().for_each(|(command, label, help)| add_deed(rows, command, label, help));
}

pub(super) fn add_file_commands(rows: &mut Rows<Id>, file: Option<&str>, folder: &str) {
    add_deed(rows, Command::Try, "Try it", "Play these rules now. Each change starts the game again.");
    add_deed(
        rows,
        Command::Save,
        "Save",
        &format!("To {}", file.map_or(format!("a new file in {folder}"), Into::into)),
    );
    // It is there before the first save too, so that saving moves no row from under the cursor.
    add_deed(rows, Command::SaveCopy, "Save a copy", &format!("To a new file in {folder}"));
    rows.add(Id::Command(Command::Share), crate::ui::rows::share_rules());
    rows.heading("Rules");
}

/// Whether Backspace takes what is at `path` out of its list or map, where otherwise it resets it.
pub(super) fn is_removable(document: &Document, path: &[String]) -> bool {
    parent(document, path).is_some_and(|(within, _)| match within.form() {
        Type::List { min, .. } => within.children().len() > *min,
        form => matches!(form, Type::Map { .. }),
    })
}

/// The key as a file names it, its range, and how it stands to what is inherited.
pub(super) fn details(document: &Document, path: &[String]) -> Option<Card> {
    let slot = document.at(path)?;
    let offers = values::offers(document, path, slot);
    let chosen = offers.into_iter().chain(values::variants(slot).into_iter().flat_map(|(offers, _)| offers));
    let meaning = chosen.into_iter().find(|offer| offer.value == *slot.value && !offer.help.is_empty());
    let mut items: Vec<_> =
        meaning.map(|it| Item::text(format!("{}: {}", it.label, it.help))).into_iter().collect();
    items.extend(values::range(slot).map(|range| Item::pair("Range", range)));
    items.push(match slot.as_inherited() {
        _ if !slot.is_changed() => Item::Text("As inherited.".into(), Tone::Quiet),
        None => Item::Text("New in this game.".into(), Tone::Bright),
        Some(inherited) => match values::summary(inherited) {
            was if was.is_empty() || was == values::summary(slot) => {
                Item::Text("Changed.".into(), Tone::Bright)
            }
            was => Item::Text(format!("Changed from: {was}"), Tone::Bright),
        },
    });
    let keys: Vec<_> = (1..=path.len()).map(|depth| name(document, &path[..depth])).collect();
    Some(Card::new(keys[keys.len().saturating_sub(2)..].join(": "), items))
}
