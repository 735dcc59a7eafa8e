//! The journey, played with keys.

use std::sync::LazyLock;

use stackwell_app::{
    Input,
    scene::{Item, Role},
};
use stackwell_journey::CHAPTERS;
use stackwell_records::Store;

use crate::rig::{Rig, ms};

/// Some challenges, and what a player presses. `+` holds a key, `-` lets it go, and a number waits milliseconds.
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

/// From the title to the briefing of the challenge with this name.
fn open(rig: &mut Rig, name: &str) {
    static NAMES: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
        CHAPTERS.iter().map(|it| it.entries.iter().map(|it| it.challenge().name().into()).collect()).collect()
    });
    let index = NAMES.iter().position(|names| names.iter().any(|it| it == name)).expect(name);
    rig.home();
    rig.click("Journey");
    rig.click(&format!("{}. {}", index + 1, CHAPTERS[index].title));
    rig.click(name);
}

/// Tries the challenge that is open, and returns the title of the verdict.
fn try_it(rig: &mut Rig, keys: &str) -> String {
    rig.click(if rig.app.scene().menu().unwrap().rows.iter().any(|it| it.label == "Try it") {
        "Try it"
    } else {
        "Try again"
    });
    play(rig, keys);
    rig.dialog().expect("a verdict")
}

fn stored(rig: &Rig) -> Option<String> {
    rig.store.read("journey.json").unwrap().map(|bytes| String::from_utf8(bytes).unwrap())
}

fn words(rig: &Rig) -> String {
    format!("{:?}", rig.app.scene().dialog.unwrap().card)
}

#[test]
fn a_newcomer_needs_only_enter_to_go_from_one_challenge_to_the_next() {
    let mut rig = Rig::new();
    rig.click("Journey");
    assert_eq!((&*rig.selected().0, rig.selected().1.words()), ("Begin", "Let it fall"));
    let plays =
        [("Let it fall", "Up"), ("Left and right", "Left Left Left Left Up Right Right Right Right Up")];
    for (name, keys) in plays {
        rig.tap("Enter");
        assert_eq!(rig.dialog().as_deref(), Some(name));
        rig.tap("Enter");
        play(&mut rig, keys);
        assert_eq!(rig.dialog().as_deref(), Some("Three stars"));
    }
    assert!(rig.store.list("replays").unwrap().is_empty());
    let mut rig = rig.relaunch();
    rig.click("Journey");
    assert_eq!((&*rig.selected().0, rig.selected().1.words()), ("Continue", "Turn it round"));
    assert!(rig.app.scene().menu().unwrap().rows.iter().any(|row| row.words().contains("6/24")));
}

#[test]
fn every_challenge_opens_and_can_be_skipped() {
    let mut rig = Rig::new();
    rig.click("Journey");
    rig.tap("Enter");
    for (entry, place) in CHAPTERS.iter().flat_map(|chapter| chapter.entries).zip(0..) {
        if place > 0 {
            rig.click("Skip it");
        }
        assert_eq!(rig.dialog().as_deref(), Some(entry.challenge().name()));
        assert!(!format!("{:?}", rig.well(0)).contains("under Controls"), "{}", entry.id);
    }
    let mut rig = rig.relaunch();
    rig.click("Journey");
    assert_eq!(rig.selected().1.words(), "Shirase", "what was skipped holds nobody up");
}

#[test]
fn keys_pass_each_family_whatever_the_players_handling() {
    let handling =
        |family| format!("[handling.{family}.solo]\nshift_delay = 0\nshift_repeat = 0\nentry_delay = 0\n");
    let mut rig =
        Rig::with_settings(&["LJ65", "Modern", "Arcade", "Extreme", "Gravity"].map(handling).concat());
    for (name, keys) in PLAYS {
        open(&mut rig, name);
        assert_eq!(try_it(&mut rig, keys), "Three stars", "{name}");
    }
}

#[test]
fn a_worse_try_is_told_what_it_lacks_and_takes_no_star_away() {
    let mut rig = Rig::new();
    open(&mut rig, "Let it fall");
    assert_eq!(try_it(&mut rig, "Enter 6000 Up"), "Two stars");
    assert!(words(&rig).contains("☆ Take 4 seconds or less (you: 6)"), "{}", words(&rig));
    assert_eq!(try_it(&mut rig, "Enter 14000 Up"), "Passed");
    assert!(words(&rig).contains("You keep your best: ★★☆"));
    assert!(stored(&rig).unwrap().contains(r#""first-drop":2"#));
}

#[test]
fn with_no_key_releases_one_press_holds_the_key_and_the_briefing_says_so() {
    let plays = [("Charging auto-shift", "Left"), ("Initial rotation", "Z 2600 Right Right Right Right")];
    for (name, keys) in plays {
        let mut rig = Rig::new();
        rig.app.set_key_releases(false);
        open(&mut rig, name);
        assert!(words(&rig).contains("one press holds it"));
        assert_ne!(try_it(&mut rig, keys), "Not yet", "{name}");
    }
}

#[test]
fn a_challenge_waits_for_a_move_and_one_key_retries_a_miss() {
    let mut rig = Rig::new();
    open(&mut rig, "A kick");
    rig.tap("Enter");
    let start = rig.well(0).field.blocks;
    assert!(rig.cells(0, Role::Ghost).ends_with(&[(4, 0), (5, 0), (5, 1), (6, 1)]), "the outline");
    for retry in ["Enter", "R"] {
        play(&mut rig, "Up");
        assert_eq!(rig.dialog().as_deref(), Some("Not yet"));
        rig.tap(retry);
        rig.wait(ms(3000));
        assert_eq!((rig.dialog(), &rig.well(0).field.blocks), (None, &start));
    }
    assert_eq!(stored(&rig), None);
}

#[test]
fn an_interruption_or_the_menu_keeps_the_try_and_stops_its_clock() {
    let mut rig = Rig::new();
    open(&mut rig, "Left and right");
    rig.tap("Enter");
    for key in ["Left", "Left", "Left", "Left", "Up"] {
        rig.tap(key);
        rig.wait(ms(100));
    }
    rig.send(Input::FocusLost);
    rig.wait(ms(60_000));
    rig.tap("Right Escape");
    assert_eq!(rig.selected().0, "Resume");
    rig.wait(ms(60_000));
    rig.tap("Enter");
    play(&mut rig, "Right Right Right Right Up");
    assert_eq!(rig.dialog().as_deref(), Some("Three stars"));
}

#[test]
fn watching_a_solution_shows_a_pass_and_earns_nothing() {
    // NES rules change for a chosen seed, and the others have the bot's buttons.
    for name in ["A T-spin", "Level 9", "Twenty G", "The rising stack"] {
        let mut rig = Rig::new();
        open(&mut rig, name);
        rig.click("Show me");
        let mut last = rig.well(0);
        while rig.dialog().is_none() {
            last = rig.well(0);
            rig.wait(ms(500));
        }
        assert_eq!(last.field.banner.map(|banner| banner.text).as_deref(), Some("Three stars"), "{name}");
        assert_eq!((rig.dialog().as_deref(), stored(&rig)), (Some(name), None));
    }
}

#[test]
fn the_steps_name_the_players_own_keys_or_the_buttons_of_a_touch_screen() {
    let keys = |rig: &Rig| {
        let well = rig.well(0);
        let items = well.left.into_iter().chain(well.right).flat_map(|card| card.items);
        items
            .flat_map(|item| if let Item::Keys(hint) = item { hint.keys } else { Vec::new() })
            .collect::<Vec<_>>()
    };
    let mut rig = Rig::with_settings("[controls.all.solo]\nturn_right = ['Q']");
    open(&mut rig, "A kick");
    rig.tap("Enter");
    assert_eq!(keys(&rig), ["Q", "Down", "Q", "Up"]);
    rig.app.set_touch(true);
    assert_eq!(keys(&rig), ["↻", "Down", "↻", "Drop"]);
}

#[test]
fn progress_that_cannot_be_read_is_never_overwritten() {
    for (text, kept_as) in [("{\"stars", "journey.json.damaged"), ("{\"version\":2}", "journey.json")] {
        let mut rig = Rig::new();
        rig.store.write("journey.json", text.as_bytes()).unwrap();
        open(&mut rig, "Let it fall");
        assert!(rig.app.scene().notices.concat().contains("journey.json"));
        try_it(&mut rig, "Up");
        assert_eq!(rig.store.read(kept_as).unwrap().unwrap(), text.as_bytes());
    }
}

#[test]
fn a_pass_is_added_to_what_another_copy_has_written_meanwhile() {
    let mut rig = Rig::new();
    open(&mut rig, "Let it fall");
    rig.store
        .write("journey.json", "\u{feff}{\"version\":1,\"stars\":{\"later\":2}}\r\n".as_bytes())
        .unwrap();
    try_it(&mut rig, "Up");
    let expected = r#"{"version":1,"stars":{"first-drop":3,"later":2},"next":"left-and-right"}"#;
    assert_eq!(stored(&rig).unwrap(), expected);
}

fn own_challenge(text: &str) -> (Rig, Result<(), String>) {
    let mut rig = Rig::new();
    let file = stackwell_rules::RuleFile::parse("mine.toml", text.as_bytes(), &stackwell_rules::NoFiles);
    let outcome = rig.app.play(stackwell_app::Launch::new(file.unwrap()));
    (rig, outcome)
}

#[test]
fn a_players_own_file_with_a_guide_is_coached_and_a_bad_guide_is_explained() {
    let text = include_str!("../../../journey/challenges/extreme/flip.toml");
    let (mut rig, outcome) = own_challenge(text);
    assert_eq!((outcome, rig.dialog().as_deref()), (Ok(()), Some("A flip")));
    rig.tap("Enter");
    play(&mut rig, "S Right Up");
    assert_eq!(rig.dialog().as_deref(), Some("Three stars"));
    assert_eq!(stored(&rig), None);
    let faults = [
        ("[\"flip\"]", "[\"flop\"]", "no action \"flop\""),
        ("40:-", "4000000000:-", "limit is 36000"),
        ("4:F", "F", "4:LA"),
        ("[{ seconds", "[{ secnods", "secnods"),
    ];
    for ((right, wrong, cause), key) in faults.into_iter().zip(["steps", "solution", "solution", "stars"]) {
        let error = own_challenge(&text.replace(right, wrong)).1.unwrap_err();
        let line = 1 + text.lines().position(|line| line.starts_with(key)).unwrap();
        assert!(error.contains(&format!("mine.toml:{line}:")) && error.contains(cause), "{error}");
    }
}
