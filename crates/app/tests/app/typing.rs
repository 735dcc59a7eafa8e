//! Names and seeds, typed as people type them.

use stackwell_app::{Input, Nav, Pick, scene::Value};
use stackwell_records::Archive;

use crate::rig::{Rig, ms};

/// At the results of a game that is asked for a name, by a player who has given `known` before.
fn at_results(known: &str) -> Rig {
    let rig = Rig::new();
    Archive::new(rig.store.clone()).remember_name(known).unwrap();
    let mut rig = rig.launch("modern").begun();
    rig.play_to_the_end("Space", "Down");
    rig
}

#[test]
fn a_name_can_be_typed_at_once_whatever_its_letters() {
    for (known, name) in [("", "harry"), ("", "rob"), ("Ada", "Mark"), ("Ada", "Rob"), ("Ada", "rory")] {
        let mut rig = at_results(known);
        rig.type_keys(name);
        rig.wait(ms(2000));
        rig.tap("Enter");
        let archive = Archive::new(rig.store.clone());
        let board = archive.scores_of(archive.boards().unwrap().remove(0)).unwrap();
        assert_eq!((&*board.history()[0].name, &*rig.selected().0), (name, "Play again"));
        rig.type_keys("r");
        assert_eq!(rig.dialog(), None);
    }
}

#[test]
fn the_restart_key_alone_still_restarts_and_a_held_key_types_nothing() {
    let mut rig = at_results("Ada");
    "zzz".chars().for_each(|repeat| rig.send(Input::Text(repeat)));
    rig.type_keys(" r");
    rig.wait(ms(450));
    assert_eq!((rig.dialog(), &*Archive::new(rig.store.clone()).last_name()), (None, "Ada"));
}

#[test]
fn enter_keeps_a_typed_seed_and_an_erased_one() {
    for screens in [&["Practice"][..], &["Practice", "Edit a board"], &["Choose game", "Modern"]] {
        let mut rig = Rig::new();
        screens.iter().for_each(|label| rig.click(label));
        rig.pick("Seed", Pick::Hover);
        rig.type_keys("42");
        rig.tap("Enter Enter");
        assert_eq!(rig.selected().1, Value::Text("42".into()));
        [Nav::Erase, Nav::Erase, Nav::Confirm].into_iter().for_each(|nav| rig.send(Input::Nav(nav)));
        assert_eq!(rig.selected().1, Value::Text(String::new()));
        rig.tap("Enter");
        assert_ne!(rig.selected().1, Value::Text(String::new()));
    }
}

#[test]
fn the_text_cursor_moves_and_typing_follows_it() {
    let mut rig = at_results("");
    rig.type_keys("Ad");
    rig.send(Input::Text('é'));
    for (keys, typed, text) in [
        ("Left Left", "n", "Andé"),
        ("Home Left", "x", "xAndé"),
        ("Backspace Delete", "E", "Endé"),
        ("Right Delete", "", "Ené"),
        ("End Right Backspace", "o", "Eno"),
        ("Delete Home Backspace", "", "Eno"),
    ] {
        rig.tap(keys);
        rig.type_keys(typed);
        assert_eq!(rig.selected().1, Value::Text(text.into()), "{keys}");
    }
}

#[test]
fn a_long_paste_goes_in_whole_and_one_that_is_too_long_is_refused() {
    let mut rig = Rig::new();
    ["Practice", "Paste a fumen"].into_iter().for_each(|row| rig.click(row));
    let long = "v115@".to_owned() + &"A".repeat(1_000_000);
    rig.send(Input::Paste(long.clone()));
    rig.send(Input::Paste("A".repeat(3_000_000)));
    assert!(rig.selected().1 == Value::Text(long));
    assert_eq!(rig.app.scene().notices, ["That is too long to paste here."]);

    rig.send(Input::Paste("ad".into()));
    rig.tap("Left");
    rig.send(Input::Paste("bc\r\n".into()));
    assert_eq!(rig.selected().1, Value::Text("abcd".into()));
}
