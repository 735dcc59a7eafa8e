//! Rows that lead from several features to another.

use stackwell_engine::Handling;
use stackwell_picture::meters::METERS;
use stackwell_scene::{Row, Value};

use crate::services::Choice;
use crate::ui::Context;

pub(crate) fn handling(choice: &Choice) -> Row {
    let note = match (choice.handling == Handling::default(), choice.spec().controls.free_handling) {
        (true, _) => "The game's own",
        (false, true) => "Your own",
        (false, false) => "Modified",
    };
    Row::new("Handling", Value::Action(note.into()))
        .help("DAS, ARR, soft drop (SDF) and delays (ARE), with a well to try them in.")
}

pub(crate) fn panels(context: &Context) -> Row {
    let mut chosen = context.settings.display.panels;
    let on = METERS.iter().filter(|meter| *(meter.switch)(&mut chosen)).count();
    Row::new("Panels", Value::Action(format!("{on} of {} on", METERS.len())))
        .help("More to read beside the well, in every game: pace, drought, tapping rate and others.")
}

pub(crate) fn share_rules() -> Row {
    Row::action("Share link").help("Copies a link that holds these rules, as they are set up here.")
}

pub(crate) fn keep_rules() -> Row {
    Row::action("Keep this game").help("Copies it, with any files that it extends, to your own rule files.")
}
