//! The player's own rule files, as the menus list them.

use stackwell_rules::Error;

use crate::{
    catalog::{self, Loaded},
    choice::Choice,
    context::Context,
    input::bindings::Seat,
    page::Rows,
    scene::{Card, Item, Row, Tone, Value},
};

/// The most problems that one card shows.
const MAX_PROBLEMS: usize = 3;

/// Adds a row for each file, under a heading.
pub(crate) fn add_rows<Id>(rows: &mut Rows<Id>, context: &Context, id: impl Fn(&str, &Loaded) -> Id) {
    for (place, (path, loaded)) in context.catalog.files().enumerate() {
        if place == 0 {
            rows.heading("Your files");
        }
        let name = catalog::file_name(path);
        let row = match loaded.as_ref().map(|game| game.rules().spec()) {
            Ok(spec) => Row::new(&spec.name, Value::Action(name.into()))
                .help(if spec.description.is_empty() { path } else { &spec.description }),
            Err(error) => Row::new(name, Value::Action("Has a mistake".into())).help(first_problem(error)),
        };
        rows.add(id(path, loaded), row);
    }
}

pub(crate) fn first_problem(error: &Error) -> String {
    catalog::problems(error).next().unwrap_or_default()
}

/// Why a file cannot be played.
pub(crate) fn broken(error: &Error) -> Card {
    let problems = catalog::problems(error).take(MAX_PROBLEMS).map(|text| Item::Text(text, Tone::Warning));
    let more = error.problems().len().saturating_sub(MAX_PROBLEMS);
    let more = (more > 0).then(|| Item::Text(format!("And {more} more."), Tone::Quiet));
    Card::new("Cannot be played", problems.chain(more).collect())
}

/// Lists a file and makes it the game that Play starts, or tells the player what is wrong with it.
pub(crate) fn choose(path: &str, bytes: Option<Vec<u8>>, context: &mut Context) -> Result<String, String> {
    let game = context.catalog.open(path, bytes).0.clone().map_err(|error| first_problem(&error))?;
    let choice = Choice::of(game, Seat::Solo, context);
    choice.remember(Seat::Solo, context);
    Ok(choice.spec().name.clone())
}
