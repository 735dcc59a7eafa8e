//! Games and rule files, as the menus list them.

use stackwell_engine::Rules;
use stackwell_engine::spec::{ClearBy, InitialTurn, UpDrop};
use stackwell_picture::Tiles;
use stackwell_rules::Error;
use stackwell_scene::{Card, Item, Row, Tone, Value};

use crate::services::{Catalog, Loaded, catalog};
use crate::ui::{Context, Rows, reminder};

/// The most problems that one card shows.
const MAX_PROBLEMS: usize = 3;

/// Adds a row for each of the player's files, under a heading.
pub(crate) fn add_files<Id>(rows: &mut Rows<Id>, catalog: &Catalog, id: impl Fn(&str, &Loaded) -> Id) {
    for (place, (path, loaded)) in catalog.files().iter().enumerate() {
        if place == 0 {
            rows.heading("Your files");
        }
        rows.add(id(path, loaded), file_row(path, loaded));
    }
}

pub(crate) fn file_row(path: &str, loaded: &Loaded) -> Row {
    let name = catalog::file_name(path);
    match loaded.as_ref().map(|game| game.rules().spec()) {
        Ok(spec) => Row::new(&spec.name, Value::Action(name.into())).help(if spec.description.is_empty() {
            path
        } else {
            &spec.description
        }),
        Err(error) => broken_row(name, error),
    }
}

/// The row of a file that cannot be played.
pub(crate) fn broken_row(name: &str, error: &Error) -> Row {
    Row::new(name, Value::Action("Has a mistake".into())).help(catalog::first_problem(error))
}

/// Why a file cannot be played.
pub(crate) fn broken(error: &Error) -> Card {
    let problems = catalog::problems(error).take(MAX_PROBLEMS).map(|text| Item::Text(text, Tone::Warning));
    let more = error.problems().len().saturating_sub(MAX_PROBLEMS);
    let more = (more > 0).then(|| Item::Text(format!("And {more} more."), Tone::Quiet));
    Card::new("Cannot be played", problems.chain(more).collect())
}

/// What a list of games shows beside one.
pub(crate) fn card(game: &Loaded, context: &Context) -> Card {
    game.as_ref().map_or_else(broken, |game| summary(&game.rules().spec().name, Ok(game.rules()), context))
}

/// The pieces and the main facts of a game, or why it cannot be played.
pub(crate) fn summary(title: &str, rules: Result<&Rules, &str>, context: &Context) -> Card {
    let rules = match rules {
        Ok(rules) => rules,
        Err(error) => return Card::new(title, vec![Item::Text(error.into(), Tone::Warning)]),
    };
    let spec = rules.spec();
    let tiles = Tiles::new(rules, spec.progress.first_level, &context.settings.display);
    let mut items = vec![Item::Pieces(tiles.shapes())];
    items.extend(facts(rules).into_iter().map(|(label, value)| Item::pair(label, value)));
    items.extend((!spec.author.is_empty()).then(|| Item::Text(format!("By {}", spec.author), Tone::Quiet)));
    Card::new(title, items)
}

/// What sets a game apart, as labels and values.
pub(crate) fn facts(rules: &Rules) -> Vec<(&'static str, String)> {
    let spec = rules.spec();
    let yes_or_no = |has| if has { "Yes" } else { "No" }.into();
    let drop = if spec.controls.up.drops == UpDrop::Never { "Soft only" } else { reminder::drop_name(rules) };
    let mut facts = vec![("Well", format!("{} × {}", spec.well.width, spec.well.height))];
    facts.extend(rules.has_colours().then(|| ("Colours", spec.colours.hues.len().to_string())));
    facts.extend(match spec.clearing.by {
        ClearBy::Groups { size } => Some(("Clears", format!("Groups of {size}"))),
        ClearBy::Runs { length, .. } => Some(("Clears", format!("Runs of {length}"))),
        _ => None,
    });
    if !rules.has_cursor() {
        facts.extend([
            ("Previews", spec.sight.previews.to_string()),
            ("Hold", yes_or_no(spec.controls.hold)),
            ("Ghost", yes_or_no(spec.sight.ghost)),
            ("Drop", drop.into()),
        ]);
        facts.extend((spec.rotation.initial != InitialTurn::Off).then(|| ("Initial turn", "IRS".into())));
        facts.extend(
            (spec.controls.hold && spec.controls.initial_hold).then(|| ("Initial hold", "IHS".into())),
        );
    }
    facts
}
