//! Games and rule files, as the menus list them.

use std::rc::Rc;

use stackwell_engine::Rules;
use stackwell_engine::spec::{ClearBy, UpDrop};
use stackwell_picture::Tiles;
use stackwell_rules::{Error, RuleFile};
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
        let name = catalog::file_name(path);
        let row = match loaded.as_ref().map(|game| game.rules().spec()) {
            Ok(spec) => Row::new(&spec.name, Value::Action(name.into()))
                .help(if spec.description.is_empty() { path } else { &spec.description }),
            Err(error) => {
                Row::new(name, Value::Action("Has a mistake".into())).help(catalog::first_problem(error))
            }
        };
        rows.add(id(path, loaded), row);
    }
}

/// Adds a row for each example, under a heading.
pub(crate) fn add_examples<Id>(rows: &mut Rows<Id>, catalog: &Catalog, id: impl Fn(Rc<RuleFile>) -> Id) {
    rows.heading("Examples");
    for game in catalog.examples() {
        let spec = game.rules().spec();
        rows.action(id(game.clone()), &spec.name, &spec.description);
    }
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
    let yes_or_no = |has| if has { "Yes" } else { "No" };
    let drop = if spec.controls.up.drops == UpDrop::Never { "Soft only" } else { reminder::drop_name(rules) };
    let tiles = Tiles::new(rules, spec.progress.first_level, &context.settings.display);
    let mut items = vec![Item::Pieces(tiles.shapes())];
    items.push(Item::pair("Well", format!("{} × {}", spec.well.width, spec.well.height)));
    items.extend(rules.has_colours().then(|| Item::pair("Colours", spec.colours.hues.len())));
    items.extend(match spec.clearing.by {
        ClearBy::Groups { size } => Some(Item::pair("Clears", format!("Groups of {size}"))),
        ClearBy::Runs { length, .. } => Some(Item::pair("Clears", format!("Runs of {length}"))),
        _ => None,
    });
    if !rules.has_cursor() {
        items.extend([
            Item::pair("Previews", spec.sight.previews),
            Item::pair("Hold", yes_or_no(spec.controls.hold)),
            Item::pair("Ghost", yes_or_no(spec.sight.ghost)),
            Item::pair("Drop", drop),
        ]);
    }
    items.extend((!spec.author.is_empty()).then(|| Item::Text(format!("By {}", spec.author), Tone::Quiet)));
    Card::new(title, items)
}
