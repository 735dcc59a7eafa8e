//! Other people's files, which are not part of the project. Put them in `../shared/samples`, or name their
//! folder in `STACKWELL_SAMPLES`, and run `cargo test -p stackwell-records -- --ignored`.

use std::path::PathBuf;

use serde_json::Value;
use stackwell_engine::{Ending, Event, PlayerId, Tick};
use stackwell_records::{Playback, Replay, fm2, fumen, text};

fn sample(name: &str) -> String {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples");
    let path = std::env::var_os("STACKWELL_SAMPLES").map_or_else(beside, PathBuf::from).join(name);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    assert!(!text.trim().is_empty(), "{} is empty", path.display());
    text
}

fn import(name: &str) -> Replay {
    fm2::import(sample(name).as_bytes(), 0).unwrap()
}

fn opening(replay: Replay) -> String {
    let rules = replay.start().setups()[0].rules().clone();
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
    for line in sample("fumen.jsonl").lines() {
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
    let replay = import("nes-normal-play.fm2");
    assert_eq!(&opening(replay.clone())[..10], "OLSTLZLOJI");
    let figures = &replay.summary().unwrap().players[0];
    assert_eq!((figures.score, figures.lines, figures.ending), (5200, 6, Some(Ending::ToppedOut)));
    // The console notices the top-out one frame after the lock.
    assert_eq!(297 + replay.ticks(), 2158);
}

#[test]
#[ignore = "needs files from outside the project"]
fn the_tool_assisted_movie_reaches_the_highest_score() {
    let replay = Replay::read(&import("nes-tas-1596.fm2").to_bytes()).unwrap().0;
    assert_eq!(&opening(replay.clone())[..10], "ZJITLTIJII");
    let mut playback = Playback::new(replay);
    let figures = &playback.summary().players[0];
    assert_eq!((figures.score, figures.lines, figures.level), (999_999, 172, 23));
    assert_eq!(playback.divergence(), None);
    // Frame 0 is the movie's line 291, and the last points come on its line 11514.
    playback.seek(Tick(11514 - 291));
    assert!(playback.game().view(PlayerId::FIRST).score() < 999_999);
    playback.step(&mut |_, _| {});
    assert_eq!(playback.game().view(PlayerId::FIRST).score(), 999_999);
}

#[test]
#[ignore = "needs files from outside the project"]
fn the_files_that_were_once_refused_are_read() {
    let pages = fumen::decode(&sample("faults/one-cell-over.fumen")).unwrap();
    assert_eq!(pages[0].board(), ["OO......##", "OO.IIII###"]);
    let [reset, paused] = ["faults/reset-first.fm2", "faults/pause.fm2"].map(import);
    let [reset, paused] = [&reset, &paused].map(|replay| &replay.summary().unwrap().players[0]);
    assert_eq!((reset.level, reset.pieces, &*text::time(reset.milliseconds)), (9, 1, "0:04.40"));
    assert_eq!((paused.level, paused.pieces), (9, 1));
}
