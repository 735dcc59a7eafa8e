//! Other people's files, which are not part of the project. Put them in `../shared/samples`, or name their
//! folder in `STACKWELL_SAMPLES`, and run `cargo test -p stackwell-records -- --ignored`.

use std::path::PathBuf;

use serde_json::Value;
use stackwell_engine::{Ending, Event};
use stackwell_records::{Playback, Replay, fm2, fumen};

fn sample(name: &str) -> Option<String> {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples");
    std::fs::read_to_string(
        std::env::var_os("STACKWELL_SAMPLES").map_or_else(beside, PathBuf::from).join(name),
    )
    .ok()
}

fn opening(replay: Replay) -> String {
    let rules = replay.lineup().setups()[0].rules().clone();
    let (mut playback, mut names) = (Playback::new(replay), String::new());
    while playback.step(&mut |_, event| {
        if let Event::Entered { kind, .. } = event {
            names += rules.piece(kind).name();
        }
    }) {}
    names
}

#[test]
#[ignore = "needs files from outside the project"]
fn every_fumen_gives_its_pages() {
    for line in sample("fumen.jsonl").unwrap_or_default().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let source = case["fumen"].as_str().unwrap();
        let printed: Value =
            serde_json::from_str(&fumen::to_json(source, &fumen::decode(source).unwrap())).unwrap();
        assert_eq!(printed["pages"].to_string(), case["pages"].to_string(), "{}", case["name"]);
    }
}

#[test]
#[ignore = "needs files from outside the project"]
fn the_plain_movie_gives_its_score() {
    let Some(movie) = sample("nes-normal-play.fm2") else { return };
    let replay = fm2::import(movie.as_bytes(), 0).unwrap();
    assert_eq!(&opening(replay.clone())[..10], "OLSTLZLOJI");
    let figures = &replay.summary().unwrap().players[0];
    assert_eq!((figures.score, figures.lines, figures.ending), (5200, 6, Some(Ending::ToppedOut)));
    // The console notices the top-out one frame after the lock.
    assert_eq!(297 + replay.ticks(), 2158);
}

#[test]
#[ignore = "needs files from outside the project"]
fn the_tool_assisted_movie_is_followed_up_to_its_first_quirk() {
    let Some(movie) = sample("nes-tas-1596.fm2") else { return };
    let error = fm2::import(movie.as_bytes(), 0).unwrap_err();
    let before: Vec<&str> = movie.lines().take(error.line.unwrap() - 1).collect();
    let pieces = opening(fm2::import(before.join("\n").as_bytes(), 0).unwrap());
    assert!(
        !pieces.is_empty() && pieces.chars().zip("ZJITLTIJII".chars()).all(|(a, b)| a == b),
        "{pieces}: {error}"
    );
}
