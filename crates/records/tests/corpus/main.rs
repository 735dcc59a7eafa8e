//! What players stored with release 0.1.0 opens whole, and plays as it did.
//!
//! The files in `tests/corpus/v1` are never recorded again. If a test here fails, mend the program.

mod keys;
mod observe;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use serde_json::{Map, Value, json};
use stackwell_engine::keys::Type;

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/corpus/v1");

static MANIFEST: LazyLock<Value> = LazyLock::new(|| serde_json::from_slice(&read("manifest.json")).unwrap());

fn read(path: &str) -> Vec<u8> {
    fs::read(Path::new(CORPUS).join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn text(path: &str) -> String {
    String::from_utf8(read(path)).unwrap()
}

/// Every file under a folder, by its path from there.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        if path.is_dir() {
            found.extend(files(&path).into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else {
            found.insert(name, fs::read(path).unwrap());
        }
    }
    found
}

/// A part of the manifest. Each path is printed as it is reached, so that a failure shows which it was.
fn listed(part: &str) -> impl Iterator<Item = (&'static String, &'static Value)> {
    let entries = MANIFEST[part].as_object().unwrap();
    assert!(!entries.is_empty(), "{part}");
    entries.iter().inspect(|(path, _)| println!("{path}"))
}

/// Asserts that `found` has all that `expected` has. Its tables may have more, as later releases add keys.
fn assert_holds(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (Value::Object(_), Value::Object(entries)) => {
            entries.iter().for_each(|(key, each)| assert_holds(&found[key], each, &format!("{place}/{key}")));
        }
        (Value::Array(found), Value::Array(items)) if found.len() == items.len() => {
            (0..items.len()).for_each(|at| assert_holds(&found[at], &items[at], &format!("{place}/{at}")));
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

/// Rules that extend a preset follow its corrections, so their digest holds only while the preset's does. The
/// keys that they set themselves always hold.
fn assert_rules(found: &Value, expected: &Value, place: &str) {
    assert_holds(&found["keys"], &expected["keys"], place);
    let is_corrected = expected["preset"]
        .as_array()
        .is_some_and(|preset| observe::resolve_preset(preset[0].as_str().unwrap(), &preset[1]) != preset[2]);
    assert!(
        is_corrected || found["digest"] == expected["digest"],
        "{place}: the digest is {}",
        found["digest"]
    );
}

#[test]
fn no_file_is_missing_unlisted_or_changed() {
    let mut found = files(Path::new(CORPUS));
    assert!(found.values().map(Vec::len).sum::<usize>() < 1_000_000);
    found.retain(|path, _| !["manifest.json", "README.md", ".gitattributes"].contains(&path.as_str()));
    for (path, bytes) in &found {
        assert_eq!(MANIFEST["checksums"][path], format!("{:08x}", crc32fast::hash(bytes)), "{path}");
        let has_results =
            ["replays", "rule-files", "links"].iter().any(|part| MANIFEST[part][path].is_object());
        let has_own_test = ["keys.txt", "rooms.json", "browser-storage.json"].contains(&path.as_str());
        assert!(has_results || has_own_test || path.starts_with("data-folder/"), "no test opens {path}");
    }
    listed("checksums").for_each(|(path, _)| assert!(found.contains_key(path), "{path} is missing"));
}

#[test]
fn replays_play_as_they_were_recorded() {
    for (path, expected) in listed("replays") {
        let replay = observe::read_replay(&read(path));
        assert_eq!(observe::board(&replay), expected["board"], "{path}");
        assert_holds(&observe::play(replay), &expected["play"], path);
    }
}

#[test]
fn replays_keep_their_rules_and_what_they_say_of_their_games() {
    for (path, expected) in listed("replays") {
        assert_holds(&observe::about(&observe::read_replay(&read(path))), &expected["about"], path);
    }
}

#[test]
fn the_replays_use_every_released_key_and_variant() {
    let mut used = BTreeSet::new();
    for (path, _) in listed("replays") {
        let rules = observe::rules_of(observe::read_replay(&read(path)));
        rules.iter().for_each(|rules| keys::note_used(Type::root(), rules, "", &mut used));
    }
    let released = text("keys.txt");
    assert_eq!(released.lines().filter(|name| !used.contains(*name)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_released_preset_mode_and_option_is_played_and_still_offered() {
    let mut played = BTreeSet::new();
    for (_, expected) in listed("replays") {
        let (preset, choices) =
            (expected["about"]["preset"].as_str().unwrap(), &expected["about"]["choices"]);
        if MANIFEST["presets"][preset].is_array() {
            observe::resolve_preset(preset, choices);
            played.insert(preset.to_owned());
            played.insert(choices["mode"].as_str().unwrap_or("marathon").to_owned());
            let options = choices["options"].as_object().unwrap().iter();
            played
                .extend(options.map(|(name, value)| format!("{preset} {name}={}", value.as_str().unwrap())));
        }
    }
    let mut released = Vec::from(["marathon", "sprint", "ultra", "dig", "zen"].map(str::to_owned));
    for (preset, options) in listed("presets") {
        released.push(preset.clone());
        released.extend(
            options.as_array().unwrap().iter().map(|it| format!("{preset} {}", it.as_str().unwrap())),
        );
    }
    released.retain(|name| !played.contains(name));
    assert_eq!(released, [""; 0]);
}

/// The manifest's events and results are those of the replays, as another test shows.
#[test]
fn every_kind_of_event_and_ending_occurs() {
    let games: Vec<_> = listed("replays").map(|(_, expected)| expected["play"].to_string()).collect();
    let events =
        ["clears", "holds", "kicks", "spins", "minis", "chains", "back-to-backs", "perfects", "garbage"];
    let rarer = ["cancels", "rolls", "cools", "regrets", "forgiven"];
    let endings = ["topped-out", "out-of-time", "finished", "winner", "draw"];
    for (names, fewest) in [(&events[..], 5), (&rarer, 2), (&endings, 2), (&["forfeit"], 1)] {
        for name in names {
            let count = games.iter().filter(|game| game.contains(&format!("\"{name}"))).count();
            assert!(count >= fewest, "only {count} games have {name}");
        }
    }
}

#[test]
fn rule_files_give_the_same_rules() {
    for (path, expected) in listed("rule-files") {
        let file = observe::load_rule_file(&format!("{CORPUS}/{path}"));
        assert_rules(&observe::rule_file(&file, &json!({})), expected, path);
        for picked in expected["picked"].as_array().into_iter().flatten() {
            assert_rules(&observe::rule_file(&file, &picked["choices"]), picked, path);
        }
    }
}

#[test]
fn links_open() {
    for (path, expected) in listed("links") {
        if path.starts_with("links/rules") {
            assert_rules(
                &observe::rule_file(&observe::link_to_rules(&text(path)), &json!({})),
                expected,
                path,
            );
        } else {
            assert_holds(&observe::link(&text(path)), expected, path);
        }
    }
}

fn assert_store(name: &str, files: &BTreeMap<String, Vec<u8>>) {
    let (found, expected) = (observe::store(files), &MANIFEST["stores"][name]);
    assert_holds(&found, &expected["holds"], name);
    for (path, rules) in expected["rules"].as_object().unwrap() {
        assert_rules(&observe::rule_file(&observe::stored_rule_file(path, files), &json!({})), rules, path);
    }
}

#[test]
fn a_used_data_folder_opens_whole() {
    assert_store("data-folder", &files(&Path::new(CORPUS).join("data-folder")));
}

/// The page kept a file as the item `stackwell/PATH`, with one character for each byte.
#[test]
fn the_files_in_a_browsers_storage_open_whole() {
    let items: Map<_, _> = serde_json::from_slice(&read("browser-storage.json")).unwrap();
    let file = |(item, value): (&String, &Value)| {
        let bytes = value.as_str().unwrap().chars().map(|it| u8::try_from(it).unwrap());
        Some((item.strip_prefix("stackwell/")?.to_owned(), bytes.collect()))
    };
    assert_store("browser-storage.json", &items.iter().filter_map(file).collect());
}
