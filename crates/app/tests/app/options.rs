//! A game's own page: its levels, its codes and its pieces.

use stackwell_app::{
    Input, Pick,
    scene::{Element, Value},
};

use crate::rig::Rig;

/// The page of the game with this name.
pub fn page(mut rig: Rig, game: &str) -> Rig {
    rig.click("Choose game");
    rig.click(game);
    rig
}

/// The text of a row's value.
pub fn shown(rig: &mut Rig, label: &str) -> String {
    rig.pick(label, Pick::Hover);
    match rig.selected().1 {
        Value::Action(text) | Value::Choice(text) | Value::Text(text) | Value::Number { text, .. } => text,
        Value::Switch(on) => if on { "on" } else { "off" }.into(),
        Value::Heading => unreachable!("a heading cannot be selected"),
    }
}

fn enter_code(rig: &mut Rig, code: &str) {
    rig.pick("Type a code", Pick::Hover);
    code.chars().for_each(|letter| rig.send(Input::Text(letter)));
    rig.tap("Enter");
}

#[test]
fn the_level_row_shows_the_level_that_the_game_starts_on() {
    let mut rig = page(Rig::new(), "NES");
    rig.pick("Level", Pick::Slide(1.0));
    assert_eq!(shown(&mut rig, "Level"), "39");
    rig.pick("Level", Pick::Slide(0.0));
    rig.pick("Level", Pick::Next);
    rig.click("Start 20 levels up");
    assert_eq!(shown(&mut rig, "Level"), "21");
    rig.pick("Level", Pick::Next);
    rig.click("Start");
    assert_eq!(rig.figure("Level"), "22");
}

#[test]
fn typed_codes_switch_their_rows_on_and_rivals_off() {
    let mut rig = page(Rig::new(), "NES");
    rig.click("PAL auto-shift");
    enter_code(&mut rig, "zesakpae tekeopao");
    let rows = ["Auto-shift always charged", "Auto-shift every 4 frames", "PAL auto-shift", "Type a code"];
    assert_eq!(rows.map(|row| shown(&mut rig, row)), ["on", "on", "off", ""]);
    enter_code(&mut rig, "XZNASPVZ");
    assert!(rig.app.scene().notices.iter().any(|notice| notice.contains("add LPNAVPGG")));
    assert_eq!(["Level 19 speed", "Type a code"].map(|row| shown(&mut rig, row)), ["off", "XZNASPVZ"]);
}

#[test]
fn a_code_that_cannot_be_used_is_refused_in_one_plain_line() {
    for (typed, said) in [
        ("QQQQQQ", "There is no code QQQQQQ here. Each switch above shows its code."),
        ("zesakpae tekeopaa", "There is no code TEKEOPAA here. Did you mean TEKEOPAO?"),
    ] {
        let mut rig = Rig::new();
        ["Choose game", "NES"].into_iter().for_each(|label| rig.click(label));
        enter_code(&mut rig, typed);
        assert_eq!(rig.app.scene().notices, [said]);
    }
}

#[test]
fn b_type_has_heights_and_the_two_player_code_two_wells() {
    let mut rig = page(Rig::new(), "NES");
    rig.pick("Type", Pick::Next);
    rig.pick("Height", Pick::Previous);
    rig.click("Two players");
    let mut rig = rig.relaunch();
    rig.click("Play");
    assert_eq!((rig.figure("Lines left"), rig.app.scene().wells().count()), ("25".into(), 2));
    assert_eq!(rig.well(1).field.blocks.iter().map(|block| block.y).filter(|&y| y < 15).max(), Some(11));
}

#[test]
fn a_panel_is_switched_on_in_the_menu_and_kept() {
    let mut rig = page(Rig::new(), "Modern");
    rig.click("Panels");
    rig.click("Burn");
    assert_eq!(rig.relaunch().launch("tgm1").figure("Burn"), "0");
}

#[test]
fn kicks_are_listed_from_the_rules() {
    let mut rig = page(Rig::new(), "Modern");
    rig.click("Pieces and kicks");
    assert_eq!(["Kick 1", "Kick 3"].map(|row| shown(&mut rig, row)), ["2 left", "2 left, 1 down"]);
    rig.pick("Turn", Pick::Next);
    assert_eq!(shown(&mut rig, "Kick 1"), "1 left");
}

#[test]
fn every_row_of_every_piece_has_a_picture() {
    for preset in stackwell_rules::presets() {
        let file = stackwell_rules::RuleFile::preset(preset).unwrap();
        let mut rig = page(Rig::new(), &file.rules().spec().name);
        if file.rules().pieces().is_empty() {
            assert!(rig.app.scene().menu().unwrap().rows.iter().all(|row| row.label != "Pieces and kicks"));
            continue;
        }
        rig.click("Pieces and kicks");
        for _ in file.rules().pieces() {
            rig.pick("From facing", Pick::Previous);
            rig.pick("Turn", Pick::Previous);
            for _ in 0..rig.app.scene().menu().unwrap().rows.len() {
                rig.tap("Down");
                assert!(matches!(rig.app.scene().body[..], [Element::Menu(_), Element::Card(_)]));
            }
            rig.pick("Piece", Pick::Next);
        }
    }
}

#[test]
fn an_option_that_the_mode_undoes_is_out_of_sight_until_the_mode_is_changed() {
    let mut rig = page(Rig::new(), "Modern");
    rig.click("Endless");
    rig.pick("Mode", Pick::Next);
    assert!(!format!("{:?}", rig.app.scene()).contains("Endless"));
    rig.pick("Mode", Pick::Previous);
    assert_eq!(shown(&mut rig, "Endless"), "on");
}
