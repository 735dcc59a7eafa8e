//! Lessons, played with keys.

use stackwell_app::{
    Input,
    scene::{Item, Role, Value},
};
use stackwell_records::Store;

use crate::rig::{Rig, ms};

/// Each lesson, and what a player presses. `+` holds a key, `-` lets it go, and a number waits milliseconds.
const PLAYS: [(&str, &str); 12] = [
    ("First steps", "Left Left Left Left Up 300 Z Right Right Right Right Space"),
    ("A kick", "X +Down 1300 -Down 500 X Up"),
    ("A T-spin", "Z Right Right +Down 1300 -Down 500 Z Up"),
    ("Charging auto-shift", "+Left 3000 -Left"),
    ("Initial rotation", "Enter 600 +X 2200 -X Right Right Right Right"),
    ("A flip", "S Right Up"),
    ("A chain", "Z Right Right Right Up"),
    ("Stairs", "+Down 500 -Down 1200 Left Left +Down 700 -Down"),
    ("Germs", "X X Right Right +Down 700 -Down"),
    ("A diagonal", "X Right +Down 700 -Down"),
    ("Swap for a chain", "Up Left X Down Right X"),
    ("Pull and throw", "Right Down Right Down Left Left Left Up"),
];

fn play(rig: &mut Rig, keys: &str) {
    for word in keys.split(' ') {
        match (word.parse(), word.strip_prefix('+'), word.strip_prefix('-')) {
            (Ok(milliseconds), ..) => rig.wait(ms(milliseconds)),
            (_, Some(key), _) => rig.key(key, true),
            (.., Some(key)) => rig.key(key, false),
            _ => {
                rig.tap(word);
                rig.wait(ms(150));
            }
        }
    }
    rig.wait(ms(8000));
}

fn open(mut rig: Rig, lesson: &str) -> Rig {
    rig.click("Journey");
    rig.click(lesson);
    rig
}

fn pass_the_flip(rig: Rig) -> Rig {
    let mut rig = open(rig, "A flip");
    rig.tap("Enter");
    play(&mut rig, "S Right Up");
    assert_eq!(rig.dialog().as_deref(), Some("Passed"));
    rig
}

/// The lessons with a tick, as a new run lists them.
fn ticked(rig: Rig) -> Vec<String> {
    let mut rig = rig.relaunch();
    rig.click("Journey");
    let rows = rig.app.scene().menu().unwrap().rows.clone();
    rows.into_iter().filter(|row| row.value != Value::Action(String::new())).map(|row| row.label).collect()
}

fn pass_them_all(rig: Rig) -> Rig {
    let mut rig = open(rig, "First steps");
    for (name, keys) in PLAYS {
        assert_eq!(rig.dialog().as_deref(), Some(name));
        rig.tap("Enter");
        play(&mut rig, keys);
        assert_eq!(rig.dialog().as_deref(), Some("Passed"), "{name}");
        rig.tap("Enter");
    }
    rig
}

#[test]
fn each_pass_leads_to_the_next_lesson_and_is_kept_but_is_no_game() {
    let rig = pass_them_all(Rig::new());
    let kept = rig.store.list("").unwrap();
    assert!(kept.iter().all(|name| name == "lessons.json" || name == "settings.toml"), "{kept:?}");
    assert!(rig.store.list("replays").unwrap().is_empty());
    assert_eq!(ticked(rig), PLAYS.map(|(name, _)| name));
}

#[test]
fn the_players_handling_does_not_reach_a_lesson() {
    let handling =
        |family| format!("[handling.{family}.solo]\nshift_delay = 0\nshift_repeat = 0\nentry_delay = 0\n");
    let rig = Rig::with_settings(&["LJ65", "Modern", "Arcade", "Extreme", "Gravity"].map(handling).concat());
    assert_eq!(rig.app.scene().notices, Vec::<String>::new());
    pass_them_all(rig);
}

#[test]
fn with_no_key_releases_one_press_holds_the_key_and_the_lesson_says_so() {
    let plays = [("Charging auto-shift", "Left"), ("Initial rotation", "Z 2600 Right Right Right Right")];
    for (name, keys) in plays {
        let mut rig = Rig::new();
        rig.app.set_key_releases(false);
        let mut rig = open(rig, name);
        assert!(format!("{:?}", rig.app.scene().dialog).contains("one press holds it"));
        rig.tap("Enter");
        play(&mut rig, keys);
        assert_eq!(rig.dialog().as_deref(), Some("Passed"), "{name}");
    }
}

#[test]
fn a_lesson_waits_for_a_move_and_one_key_retries_a_miss() {
    let mut rig = open(Rig::new(), "A kick");
    rig.tap("Enter");
    let start = rig.well(0).field;
    assert!(rig.cells(0, Role::Ghost).ends_with(&[(4, 0), (5, 0), (5, 1), (6, 1)]), "the outline");
    assert_eq!(rig.app.wake(), None);
    for retry in ["Enter", "R"] {
        play(&mut rig, "Up");
        assert_eq!(rig.dialog().as_deref(), Some("Not yet"));
        rig.tap(retry);
        assert_eq!((rig.dialog(), &rig.well(0).field), (None, &start));
    }
    rig.tap("Left");
    rig.send(Input::FocusLost);
    assert_eq!((rig.app.wake(), &rig.well(0).field), (None, &start));
    assert!(ticked(rig).is_empty());
}

#[test]
fn watching_the_solution_is_no_pass() {
    let mut rig = open(Rig::new(), "A T-spin");
    let before = rig.cells(0, Role::Stack).len();
    rig.click("Show me");
    rig.wait(ms(3800));
    assert_eq!(rig.cells(0, Role::Stack).len(), before + 4 - 20);
    rig.wait(ms(2000));
    assert_eq!(rig.dialog().as_deref(), Some("A T-spin"));
    assert!(ticked(rig).is_empty());
}

#[test]
fn the_steps_name_the_players_own_keys() {
    let rig = open(Rig::with_settings("[controls.all.solo]\nflip = ['Q']"), "A flip");
    let items = rig.app.scene().dialog.unwrap().card.items;
    assert!(items.iter().any(|item| matches!(item, Item::Keys(hint) if hint.keys == ["Q"])), "{items:?}");
}

#[test]
fn a_list_that_cannot_be_read_is_never_overwritten() {
    for (text, kept_as, ticks) in
        [("{\"passed", "lessons.json.damaged", 1), ("{\"version\":2}", "lessons.json", 0)]
    {
        let rig = Rig::new();
        rig.store.write("lessons.json", text.as_bytes()).unwrap();
        let rig = pass_the_flip(rig);
        assert_eq!(rig.store.read(kept_as).unwrap().unwrap(), text.as_bytes());
        assert_eq!(ticked(rig).len(), ticks);
    }
}

#[test]
fn a_pass_is_added_to_what_the_file_holds() {
    let rig = Rig::new();
    rig.store.write("lessons.json", "\u{feff}{\"version\":1,\"passed\":[\"later\"]}\r\n".as_bytes()).unwrap();
    let stored = pass_the_flip(rig).store.read("lessons.json").unwrap().unwrap();
    assert_eq!(stored, br#"{"version":1,"passed":["later","flip"]}"#);
}

fn own_lesson(text: &str) -> (Rig, Result<(), String>) {
    let mut rig = Rig::new();
    let file = stackwell_rules::RuleFile::parse("mine.toml", text.as_bytes(), &stackwell_rules::NoFiles);
    let outcome = rig.app.play(stackwell_app::Launch::new(file.unwrap()));
    (rig, outcome)
}

#[test]
fn a_players_own_file_with_a_guide_is_coached_and_a_bad_guide_is_explained() {
    let text = include_str!("../../lessons/flip.toml");
    let (mut rig, outcome) = own_lesson(text);
    assert_eq!((outcome, rig.dialog().as_deref()), (Ok(()), Some("A flip")));
    rig.tap("Enter");
    play(&mut rig, "S Right Up");
    assert_eq!(rig.dialog().as_deref(), Some("Passed"));
    assert!(ticked(rig).is_empty());
    let faults = [
        ("[\"flip\"]", "[\"flop\"]", "no action \"flop\""),
        ("40:-", "4000000000:-", "limit is 36000"),
        ("4:F", "F", "4:LA"),
    ];
    for (right, wrong, cause) in faults {
        let error = own_lesson(&text.replace(right, wrong)).1.unwrap_err();
        assert!(error.contains("mine.toml: look.guide") && error.contains(cause), "{error}");
    }
}
