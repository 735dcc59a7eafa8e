//! The perfect-clear trainer and the endless puzzles.

use stackwell_app::{
    Input, Pick,
    scene::{BlockStyle, Item, Role},
};

use crate::rig::{Rig, ms};

const TRAINER: &str = "Perfect clears";
const PUZZLES: &str = "Endless puzzles";

fn choosing(game: &str) -> Rig {
    Rig::with_settings(&format!("[seats.solo]\ngame = '{game}'"))
}

fn open(mut rig: Rig, row: &str) -> Rig {
    rig.click("Practice");
    rig.pick("Seed", Pick::Hover);
    rig.send(Input::Text('5'));
    rig.click(row);
    rig.wait(ms(2000));
    rig
}

/// The title of the coach's card, and what it says.
fn advice(rig: &Rig) -> (String, String) {
    let said = |card: stackwell_app::scene::Card| match card.items.first()? {
        Item::Text(text, _) => Some((card.title.clone(), text.clone())),
        _ => None,
    };
    rig.well(0).left.into_iter().find_map(said).unwrap()
}

fn tally(rig: &Rig) -> [String; 2] {
    ["Solved", "Streak"].map(|label| rig.figure(label))
}

fn press(rig: &mut Rig, keys: &str) {
    for key in keys.split_whitespace() {
        rig.key(key, true);
        rig.wait(ms(40));
        rig.key(key, false);
        rig.wait(ms(if key == "Space" { 1000 } else { 40 }));
    }
}

fn outline(rig: &Rig) -> Vec<(u8, u8)> {
    let is_hint =
        |it: &stackwell_app::scene::Block| it.tile.style == BlockStyle::Outline && it.tile.color == [255; 3];
    let mut cells: Vec<_> =
        rig.well(0).field.blocks.into_iter().filter(is_hint).map(|it| (it.x, it.y)).collect();
    cells.sort_unstable();
    cells
}

/// Plays the hint for one piece, which must be a straight drop, and returns the keys that did so.
fn follow_hint(rig: &mut Rig) -> String {
    let mut keys = String::new();
    rig.tap("H");
    let mut press = |rig: &mut Rig, key: &str| {
        press(rig, key);
        keys += &format!("{key} ");
    };
    if advice(rig).1 == "Hold first" {
        press(rig, "C");
    }
    assert_eq!(advice(rig).1, "As outlined");
    let wanted = outline(rig);
    let from_corner = |mut cells: Vec<(u8, u8)>| {
        cells.sort_unstable();
        let (left, low) = cells[0];
        cells.iter().map(|&(x, y)| (x - left, i16::from(y) - i16::from(low))).collect::<Vec<_>>()
    };
    let mut turns = 0..3;
    while from_corner(rig.cells(0, Role::Active)) != from_corner(wanted.clone()) {
        turns.next().expect("some facing is the hint's");
        press(rig, "X");
    }
    for _ in 0..rig.column(0).abs_diff(wanted[0].0) {
        press(rig, if rig.column(0) < wanted[0].0 { "Right" } else { "Left" });
    }
    press(rig, "Space");
    keys
}

fn solve_by_hints(rig: &mut Rig) -> String {
    let mut keys = String::new();
    while advice(rig).1 != "Solved" {
        keys += &follow_hint(rig);
        assert_eq!(rig.well(0).right[0].title, "Next", "the panel stays when the queue runs out");
    }
    rig.wait(ms(4000));
    assert_eq!(rig.dialog().as_deref(), Some("Solved"));
    keys
}

#[test]
fn the_coach_says_when_the_clear_is_lost_and_an_undo_brings_it_back() {
    let mut rig = open(Rig::new(), TRAINER);
    let (stack, piece) = (rig.cells(0, Role::Stack), rig.cells(0, Role::Active));
    rig.wait(ms(60_000));
    assert_eq!(
        (advice(&rig).1.as_str(), outline(&rig), rig.cells(0, Role::Active)),
        ("Empty the well", vec![], piece)
    );
    follow_hint(&mut rig);
    assert_eq!((advice(&rig).1.as_str(), outline(&rig)), ("Still possible", vec![]));
    press(&mut rig, "Space Space");
    assert_eq!(advice(&rig).1, "No way left: undo");
    press(&mut rig, "U U");
    assert_eq!(advice(&rig).1, "Still possible");
    rig.click_hint("Retry");
    assert_eq!(rig.cells(0, Role::Stack), stack);
}

#[test]
fn the_tally_counts_each_problem_once() {
    let mut rig = open(Rig::new(), TRAINER);
    press(&mut rig, "Space Space Space Space Space");
    rig.wait(ms(2000));
    assert_eq!((rig.dialog().as_deref(), tally(&rig)), (Some("Not yet"), ["0/0", "0"].map(String::from)));
    let failed = rig.cells(0, Role::Stack);
    rig.click("Undo");
    assert_eq!((rig.dialog(), rig.cells(0, Role::Stack).len() + 4), (None, failed.len()));
    rig.tap("R");
    let first = rig.cells(0, Role::Stack);
    rig.tap("Enter");
    rig.wait(ms(2000));
    assert_ne!(rig.cells(0, Role::Stack), first);
    assert_eq!(tally(&rig), ["0/1", "0"]);

    rig.tap("Escape");
    rig.pick("Pieces", Pick::Hover);
    rig.tap("Left Left Left Escape");
    rig.wait(ms(2000));
    let keys = solve_by_hints(&mut rig);
    assert_eq!(keys.matches("Space").count(), 2);
    rig.click("Play it again");
    press(&mut rig, &keys);
    assert_eq!((advice(&rig).1.as_str(), tally(&rig)), ("Solved", ["1/2", "0"].map(String::from)));
}

#[test]
fn a_puzzle_solved_with_no_hint_opens_the_next_level_for_good() {
    for game in ["modern", "nes", "cascade"] {
        let mut hinted = open(choosing(game), PUZZLES);
        let keys = solve_by_hints(&mut hinted);
        hinted.click("Next problem");
        hinted.wait(ms(2000));
        assert_eq!(advice(&hinted).0, "Level 1");

        // The same seed gives the same puzzle.
        let mut rig = open(choosing(game), PUZZLES);
        press(&mut rig, &keys);
        rig.wait(ms(4000));
        assert_eq!(tally(&rig), ["1/1", "1"], "{game}");
        rig.click("Next level");
        rig.wait(ms(2000));
        press(&mut rig, "Space");
        assert_eq!(advice(&rig), ("Level 2".into(), "Empty the well".into()));
        assert_eq!(advice(&open(rig.relaunch(), PUZZLES)).0, "Level 2");
    }
}

#[test]
fn a_game_of_colours_is_told_why_it_has_neither() {
    for row in [TRAINER, PUZZLES] {
        let rig = open(choosing("pairs"), row);
        assert_eq!(rig.app.scene().name(), "Practice");
        assert!(format!("{:?}", rig.app.scene().notices).contains("needs a game that clears rows"));
    }
}
