//! Choosing modes and their parameters, and a player's own mode files.

use stackwell_app::{Clipboard, Input, Pick, scene::Value};
use stackwell_records::{Archive, Backup, Examples, MemoryStore, Restore, Store};
use stackwell_rules::RuleFile;

use crate::rig::Rig;

const NARROW: &str = "name = 'Narrow'\ngroup = 'Mine'\nneeds = ['hold']\nset.well.width = '$goal'
option.goal = { label = 'Columns', min = 4, default = 6, max = 8, step = 2 }";

/// The page of the Modern game, for a player with these mode files.
fn modern(files: &[(&str, &str)]) -> Rig {
    let mut rig = Rig::new();
    files.iter().for_each(|(name, text)| rig.store.write(&format!("modes/{name}"), text.as_bytes()).unwrap());
    ["Choose game", "Modern"].into_iter().for_each(|label| rig.click(label));
    rig
}

fn value(rig: &Rig, label: &str) -> Option<String> {
    let rows = rig.app.scene().menu().unwrap().rows.clone();
    rows.into_iter().find(|row| row.label == label).map(|row| match row.value {
        Value::Choice(text) | Value::Action(text) | Value::Text(text) => text,
        Value::Number { text, .. } => text,
        other => format!("{other:?}"),
    })
}

/// Opens the list of modes, and turns to the group that has this row. Returns whether any has.
fn find(rig: &mut Rig, label: &str) -> bool {
    rig.click("Mode");
    (0..10).any(|_| {
        rig.tap("Right");
        value(rig, label).is_some()
    })
}

fn choose(rig: &mut Rig, label: &str) {
    assert!(find(rig, label), "no {label}");
    rig.click(label);
}

#[test]
fn a_parameter_is_a_row_under_its_mode_and_names_the_game() {
    let mut rig = modern(&[]);
    assert_eq!(value(&rig, "Lines"), None);
    choose(&mut rig, "Sprint");
    rig.tap("Down Right");
    assert_eq!(rig.selected(), ("Lines".into(), Value::Choice("100".into())));
    let mut rig = rig.relaunch();
    rig.click("Play");
    let rig = rig.begun();
    assert_eq!([rig.well(0).title, rig.figure("Lines left")], ["Modern - Sprint 100", "100"]);
}

#[test]
fn two_modes_keep_their_own_values_of_one_name() {
    let mut rig = modern(&[("narrow.toml", NARROW)]);
    choose(&mut rig, "Sprint");
    rig.pick("Lines", Pick::Previous);
    choose(&mut rig, "Narrow");
    assert_eq!(value(&rig, "Columns").unwrap(), "6");
    rig.pick("Columns", Pick::Next);
    let mut rig = rig.relaunch();
    ["Choose game", "Modern"].into_iter().for_each(|label| rig.click(label));
    assert_eq!(value(&rig, "Columns").unwrap(), "8");
    choose(&mut rig, "Sprint");
    assert_eq!(value(&rig, "Lines").unwrap(), "20");
}

#[test]
fn a_mode_is_offered_only_where_it_suits_and_in_versus_it_must_suit_both() {
    for (second, is_offered) in [("modern", true), ("nes", false)] {
        let mut rig =
            Rig::with_settings(&format!("seats.player1.game = 'modern'\nseats.player2.game = '{second}'"));
        rig.store.write("modes/narrow.toml", NARROW.as_bytes()).unwrap();
        rig.click("Versus");
        assert_eq!(find(&mut rig, "Narrow"), is_offered);
        rig.tap("Escape Left");
        assert_eq!(value(&rig, "Mode").unwrap() == "Narrow", is_offered);
        if is_offered {
            rig.pick("Columns", Pick::Previous);
            rig.click("Start");
            assert_eq!([0, 1].map(|player| rig.well(player).field.width), [4, 4]);
        }
    }
}

#[test]
fn a_broken_mode_is_listed_with_its_file_line_and_cause() {
    let mut rig = modern(&[("a.toml", "\nneeds = ['spin']"), ("b.toml", "\n\nset.well.widht = 4")]);
    for (name, wanted) in
        [("a.toml", "a.toml, line 2: there is no need"), ("b.toml", "b.toml, line 3: unknown key")]
    {
        assert!(find(&mut rig, name));
        rig.click(name);
        let scene = rig.app.scene();
        let menu = scene.menu().unwrap();
        assert!(menu.rows[menu.selected].help.starts_with(wanted), "{menu:#?}");
        rig.tap("Escape");
    }
    assert_eq!(value(&rig, "Mode").unwrap(), "Marathon");
}

#[test]
fn a_mode_that_is_opened_is_kept_and_a_restore_keeps_both_of_one_name() {
    let mut rig = Rig::with_settings("seats.solo.game = 'modern'");
    rig.app.open_files(vec![("narrow.toml".into(), NARROW.into())]);
    assert_eq!(value(&rig, "Mode").unwrap(), "Narrow");
    let mut backup = Backup::new(&Archive::new(rig.store.clone())).unwrap();
    while !backup.step().unwrap() {}

    let other = std::rc::Rc::new(MemoryStore::default());
    other.write("modes/narrow.toml", b"set.well.width = 5").unwrap();
    let mut restore = Restore::new(&Archive::new(other.clone()), backup.finish().unwrap()).unwrap();
    while !restore.step().unwrap() {}
    assert_eq!(other.read("modes/narrow-2.toml").unwrap().unwrap(), NARROW.as_bytes());
    assert_eq!(other.read("modes/narrow.toml").unwrap().unwrap(), b"set.well.width = 5");
}

#[test]
fn a_link_carries_a_players_own_mode() {
    let mut rig = modern(&[("narrow.toml", NARROW)]);
    choose(&mut rig, "Narrow");
    rig.pick("Columns", Pick::Next);
    rig.click("Share link");
    let Some(Clipboard::Copy(link)) = rig.app.take_clipboard() else { panic!("nothing was copied") };
    let mut other = Rig::new();
    other.app.open_link(&link).unwrap();
    other.send(Input::FocusLost);
    assert!(!other.store.exists("modes/narrow.toml"));
    other.click("Keep this mode");
    assert!(other.store.exists("modes/narrow.toml"));
    other.click("Start");
    assert_eq!((other.well(0).field.width, &*other.well(0).title), (8, "Modern - Narrow 8"));
}

#[test]
fn every_example_is_in_the_list_and_is_remembered() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")).unwrap();
    assert_eq!(folder.flatten().filter(|it| it.path().is_file()).count(), Examples::paths().count());
    for path in Examples::paths() {
        let (mut rig, name) =
            (Rig::new(), RuleFile::load(path, &Examples).unwrap().rules().spec().name.clone());
        ["Choose game", &name].into_iter().for_each(|label| rig.click(label));
        let mut rig = rig.relaunch();
        rig.click("Play");
        assert!(rig.well(0).title.ends_with(&name), "{path}");
    }
}

#[test]
fn the_level_follows_the_mode_on_both_sides_and_comes_back() {
    let games = "seats.solo = { game = 'nes', games.nes.level = 18 }
seats.player1.game = 'nes'
seats.player2 = { game = 'nes', games.nes.level = 18 }";
    let start = || {
        let rig = Rig::with_settings(games);
        rig.store.write("modes/low.toml", b"set.progress.highest_start = 5").unwrap();
        rig
    };
    let mut rig = start();
    ["Choose game", "NES"].into_iter().for_each(|label| rig.click(label));
    rig.pick("Mode", Pick::Previous);
    assert_eq!(value(&rig, "Level").unwrap(), "5");
    rig.pick("Mode", Pick::Next);
    assert_eq!(value(&rig, "Level").unwrap(), "18");

    let mut rig = start();
    rig.click("Versus");
    rig.pick("Mode", Pick::Previous);
    rig.click("Start");
    let well = rig.well(1);
    assert_eq!(well.left.iter().chain(&well.right).find_map(|card| card.value("Level")), Some("5"));
}
