//! Keyboards of other layouts, and the controls that a pause leads to.

use stackwell_app::{Input, Key, Pick, scene::Value};

use stackwell_records::Store;

use crate::rig::Rig;

/// What the controls call the keys that turn left and right, which a US keyboard calls Z and X.
fn turns(rig: &mut Rig) -> String {
    rig.tap("Escape");
    rig.click("Controls");
    let rows = rig.app.scene().menu().unwrap().rows.clone();
    rig.tap("Escape Escape");
    let first_key = |label: &str| match &rows.iter().find(|row| row.label == label).expect(label).value {
        Value::Action(keys) => keys.split(' ').next().unwrap().to_owned(),
        value => panic!("{value:?}"),
    };
    first_key("Turn left") + &first_key("Turn right")
}

fn typed(rig: &mut Rig, place: &str, character: char) {
    rig.send(Input::KeyLabel(Key::named(place).unwrap(), character));
}

#[test]
fn one_letter_in_another_place_tells_where_the_others_are() {
    let mut rig = Rig::playing("lj65-center");
    assert_eq!(turns(&mut rig), "ZX");
    // Each presses the key on which their keyboard has a Z.
    for (place, labels) in [("Y", "YX"), ("W", "WX"), ("Slash", ";Q"), ("Z", "ZX")] {
        typed(&mut rig, place, 'z');
        rig = rig.relaunch().launch("lj65-center").begun();
        assert_eq!(turns(&mut rig), labels, "{place}");
    }
}

#[test]
fn labels_that_were_saved_wrong_are_mended() {
    let saved = || Rig::with_settings("key_labels = { Z = 'X', X = 'C' }").launch("lj65-center").begun();
    let mut pressed = saved();
    typed(&mut pressed, "Z", 'z');
    let mut told = saved();
    told.app
        .set_key_labels([("Z", 'y'), ("X", 'x')].map(|(place, typed)| (Key::named(place).unwrap(), typed)));
    assert_eq!([turns(&mut pressed), turns(&mut told)], ["ZX", "YX"]);
}

#[test]
fn being_told_the_layout_writes_no_file() {
    let mut rig = Rig::new();
    rig.app.set_key_labels([(Key::named("Z").unwrap(), 'y')]);
    assert_eq!(rig.relaunch().store.read("settings.toml").ok().flatten(), None);
}

#[test]
fn a_terminal_neither_shows_nor_loses_the_windows_labels() {
    let mut rig = Rig::with_settings("key_labels = { Z = 'Y' }");
    rig.app.name_keys_as_typed();
    let mut rig = rig.launch("lj65-center").begun();
    assert_eq!(turns(&mut rig), "ZX");
    assert_eq!(turns(&mut rig.relaunch().launch("lj65-center").begun()), "YX");
}

#[test]
fn a_key_bound_from_the_pause_works_in_a_game_with_controls_of_its_own() {
    let mut rig = Rig::with_settings("controls.modern.solo.left = ['J']").launch("modern").begun();
    rig.tap("Escape");
    rig.click("Controls");
    rig.click("Left");
    rig.tap("K Escape Escape");
    let mut rig = rig.begun();
    let column = rig.column(0);
    rig.tap("K");
    rig.frames(2);
    assert_eq!(rig.column(0), column - 1);
}

#[test]
fn resetting_controls_asks_first() {
    let mut rig = Rig::with_settings("controls.modern.solo.left = ['J']").launch("modern").begun();
    rig.tap("Escape");
    rig.click("Controls");
    for (answer, is_kept) in [("Keep them", true), ("Reset", false)] {
        rig.click("Reset these controls");
        rig.click(answer);
        rig.pick("Left", Pick::Hover);
        assert_eq!(matches!(rig.selected().1, Value::Action(keys) if keys.contains('J')), is_kept);
    }
}
