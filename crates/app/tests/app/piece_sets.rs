//! The Piece set row.

use stackwell_app::{Clipboard, Input, Pick, scene::Value};
use stackwell_records::{Replay, Store};

use crate::rig::Rig;

fn type_set(rig: &mut Rig, text: &str) {
    rig.pick("Piece set", Pick::Hover);
    text.chars().for_each(|character| rig.send(Input::Text(character)));
}

/// Plays to the end, and returns each player's set and seed, with whether the seed counts as chosen.
fn played(rig: &mut Rig, drop: &str, down: &str) -> Vec<(String, u32, bool)> {
    rig.play_to_the_end(drop, down);
    let name = rig.store.list("replays").unwrap().pop().unwrap();
    let replay = Replay::read(&rig.store.read(&format!("replays/{name}")).unwrap().unwrap()).unwrap().0;
    let setups = replay.start().setups().iter();
    setups.map(|it| (it.start().set.unwrap().to_string(), it.seed(), replay.about.marks.set_seed)).collect()
}

#[test]
fn a_typed_set_goes_through_a_link_and_a_restart() {
    let mut rig = Rig::new();
    ["Choose game", "Modern"].into_iter().for_each(|label| rig.click(label));
    type_set(&mut rig, " 1a 2x");
    rig.click("Start");
    assert!(rig.app.scene().notices.concat().contains("six digits"));
    type_set(&mut rig, "b3C 4");
    assert_eq!(rig.selected().1, Value::Text("1A2B3C".into()));
    rig.click("Share link");
    let Some(Clipboard::Copy(link)) = rig.app.take_clipboard() else { panic!("nothing was copied") };
    let mut other = Rig::new();
    other.app.open_link(&link).unwrap();
    other.click("Start");
    let mut other = other.begun();
    other.tap("R");
    assert_eq!(played(&mut other.begun(), "Space", "Down"), [("1A2B3C".into(), 0x1A2B3C, true)]);
}

#[test]
fn both_players_get_the_set() {
    let mut rig = Rig::with_settings("seats.player1.game = 'modern'\nseats.player2.game = 'nes'");
    rig.click("Versus");
    type_set(&mut rig, "4c2a0b");
    rig.click("Start");
    assert_eq!(played(&mut rig.begun(), "W", "S"), vec![("4C2A0B".into(), 0x4C2A0B, true); 2]);
}

#[test]
fn other_pieces_have_no_such_row() {
    let mut rig = Rig::new();
    ["Choose game", "Pentominoes"].into_iter().for_each(|label| rig.click(label));
    assert!(rig.app.scene().menu().unwrap().rows.iter().all(|row| row.label != "Piece set"));
}
