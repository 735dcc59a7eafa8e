//! The pages on what is stored and printed, from the doc comments of the types and modules that define it.

use serde_json::Value;
use stackwell_rules::NoFiles;

use crate::page::{Page, code};
use crate::source::Source;

fn records() -> Source {
    Source::of(&["crates/records/src"])
}

pub fn statistics(page: &mut Page) {
    let source = records();
    let topics = [
        "What each statistic means",
        "Which statistics a game shows",
        "Finesse",
        "Pace",
        "Tapping",
        "Medals and the secret grade",
    ];
    page.sections(&source, &topics);
    page.heading(2, "Panels");
    page.text("**Panels**, in the settings, adds these beside the well in every game.");
    page.members("panel", &source, "PanelSettings");
    page.section(2, &Source::of(&["crates/picture/src"]), "Marks in and beside the well");
    page.section(2, &source, "Which leaderboard a game goes on");
    page.members("class", &source, "Class");
    page.section(2, &source, "Ranking");
    page.section(2, &source, "The columns of `stackwell scores --csv`");
    let mut csv = Vec::new();
    stackwell_records::score_table::write_csv(&mut csv, &[], 0).unwrap();
    page.must_name(str::from_utf8(&csv).unwrap().trim().split(',').map(|column| column.trim_matches('"')));
}

pub fn stored_files(page: &mut Page) {
    let (source, engine) = (records(), Source::of(&["crates/engine/src"]));
    page.section(2, &source, "The data folder");

    page.section(2, &source, "Replays");
    page.heading(3, "`H`: the header, in JSON");
    page.members("key", &source, "Header");
    page.members("key of `about`", &source, "About");
    page.members("key of `marks`", &source, "Marks");
    page.section(3, &source, "A setup");
    page.members("key", &source, "StoredSetup");
    page.members("key of `handling`", &engine, "Handling");
    page.members("key of `start`", &Source::of(&["crates/engine/src/setup.rs"]), "Start");
    page.section(3, &source, "Changes of handling");
    page.section(3, &source, "Keys that do not affect play");
    page.section(3, &source, "`B`: the buttons");
    page.text(&source.section("Changes of buttons"));
    page.heading(3, "`E`: the result, in JSON");
    page.members("key", &source, "Summary");
    page.inner_members("key of `players`", &source, "Summary", "players");
    page.heading(3, "The terms of a match");
    page.text(engine.docs("Terms"));
    page.members("term", &engine, "Terms");
    page.members("key of `sides`", &engine, "Side");
    page.section(3, &engine, "How a match is played");
    page.heading(3, "Digests");
    page.text(&format!("**A game's digest.** {}", engine.docs("View::digest")));
    page.text(&format!("**The digest that a replay stores.** {}", engine.docs("Match::digest")));
    page.section(2, &source, "FCEUX movies");

    page.heading(2, "Positions");
    page.text("A saved practice position is a JSON object.");
    page.members("key", &Source::of(&["crates/records/src/position.rs"]), "Stored");
    page.section(2, &source, "Links");
    page.members("key of `game`", &source, "StoredGame");
    page.section(2, &source, "Leaderboards");
    page.members("key of a line", &source, "Score");
    page.text(source.docs("StoredInfo"));
    page.members("key", &source, "StoredInfo");
    page.section(2, &source, "The journey");
    page.members("key of `journey.json`", &source, "Progress");
    page.section(2, &source, "Backups");
}

pub fn sim(page: &mut Page) {
    let source = Source::of(&["crates/records/src/sim", "crates/records/src/notation.rs"]);
    page.text(&source.section("Scenarios in, results out"));
    page.section(2, &source, "Boards, cells and pieces");
    page.section(2, &source, "A scenario");
    page.must_name(source.strings("KEYS"));
    page.section(3, &source, "Buttons");
    page.heading(2, "A result");
    page.text("It has the scenario's `name`, and these keys.");
    page.members("key", &source, "Report");
    page.members("key of `pieces`", &source, "Locked");
    page.members("key of `active`", &source, "Placed");

    let run = |scenario: &str| {
        let mut result = Vec::new();
        stackwell_records::simulate(scenario.as_bytes(), &mut result, &NoFiles, &Default::default()).unwrap();
        serde_json::from_slice::<Value>(&result).unwrap()
    };
    let examples = page.examples("json");
    assert_eq!(run(examples[0]), serde_json::from_str::<Value>(examples[1]).unwrap());
    examples[2..].iter().for_each(|scenario| assert!(run(scenario)["pieces"][0]["chain"] == 1, "{scenario}"));
}

/// `crates/review/tests/moves.rs` plays its example.
pub fn moves(page: &mut Page) {
    let source = Source::of(&["crates/review/src", "crates/records/src/notation.rs"]);
    page.text(&source.section("A line for each move"));
    page.heading(2, "Keys");
    page.members("key", &source, "Move");
    for key in ["placement", "clear", "finesse"] {
        page.inner_members(&format!("key of {}", code(key)), &source, "Move", key);
    }
    page.section(2, &source, "The review");
    let opinion = source.members("Opinion").into_iter().map(|key| [code(key.name), key.docs]);
    page.table(["key of `review`", "meaning"], opinion);
}

pub fn bot_protocol(page: &mut Page) {
    let source = Source::of(&["crates/tbp/src"]);
    let topics = [
        "Which games it can describe",
        "An outside bot in our game",
        "What a bot cannot be told",
        "When a bot cannot go on",
        "Our bot in another game",
        "Waiting garbage",
        "Duels",
    ];
    page.sections(&source, &topics);
}
