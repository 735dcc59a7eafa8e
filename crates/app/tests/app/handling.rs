//! A player's own handling.

use stackwell_app::{
    Pick,
    scene::{Item, Role},
};

use crate::{
    options::{page, shown},
    rig::Rig,
};

fn handling(game: &str) -> Rig {
    let mut rig = page(Rig::new(), game);
    rig.click("Handling");
    rig
}

fn is_marked(rig: &Rig, player: usize) -> bool {
    let well = rig.well(player);
    well.left
        .iter()
        .flat_map(|card| &card.items)
        .any(|item| matches!(item, Item::Text(text, _) if text == "Modified"))
}

fn column_after_holding_left(rig: &mut Rig, frames: u32) -> u8 {
    rig.key("Left", true);
    rig.frames(frames);
    rig.key("Left", false);
    rig.column(0)
}

#[test]
fn figures_are_tried_in_the_well_and_used_by_play() {
    let mut rig = handling("Modern");
    assert_eq!(shown(&mut rig, "Auto-shift delay"), "10f, 167 ms");
    rig.pick("Auto-shift delay", Pick::Slide(0.1));
    rig.pick("Repeat", Pick::Slide(0.0));
    (0..4).for_each(|_| rig.pick("Soft drop", Pick::Next));
    assert_eq!(["Auto-shift delay", "Soft drop"].map(|row| shown(&mut rig, row)), ["3f, 50 ms", "Instant"]);
    assert_eq!(rig.app.wake(), None);
    rig.click("Try it");
    assert_eq!(column_after_holding_left(&mut rig, 4), 0);
    rig.tap("Escape");
    assert_eq!((rig.app.wake(), rig.selected().0), (None, "Try it".into()));

    let mut rig = rig.relaunch().launch("modern").begun();
    assert_eq!(column_after_holding_left(&mut rig, 4), 0);
    rig.tap("Down");
    rig.frames(1);
    assert_eq!(rig.cells(0, Role::Active), rig.cells(0, Role::Ghost));
    assert!(!is_marked(&rig, 0));
    assert!(column_after_holding_left(&mut rig.relaunch().launch("tgm1").begun(), 4) > 0);
}

#[test]
fn a_faithful_game_is_marked_until_it_is_reset() {
    for undo in [("Reset", Pick::Click), ("Repeat", Pick::Next)] {
        let mut rig = handling("NES");
        rig.pick("Repeat", Pick::Previous);
        rig.tap("Escape");
        assert_eq!(shown(&mut rig, "Handling"), "Modified");
        rig.click("Start");
        assert!(is_marked(&rig, 0));

        let mut rig = page(rig.relaunch(), "NES");
        rig.click("Handling");
        rig.pick(undo.0, undo.1);
        rig.tap("Escape");
        rig.click("Start");
        assert!(!is_marked(&rig, 0));
    }
}

#[test]
fn each_side_of_versus_has_its_own_game_and_handling() {
    let mut rig = Rig::with_settings(
        "seats.player1.game = 'nes'\nseats.player2.game = 'tgm3'\n[Handling.Arcade.Player2]\nentry_delay = 3",
    );
    assert_eq!(rig.app.scene().notices, [""; 0]);
    rig.click("Versus");
    rig.click("Start");
    assert_eq!([0, 1].map(|player| rig.well(player).title), ["Player 1: NES", "Player 2: TGM3"]);
    assert_eq!([0, 1].map(|player| is_marked(&rig, player)), [false, true]);
}

#[test]
fn the_largest_figures_that_a_file_can_hold_still_show_and_play() {
    let keys = ["shift_delay", "shift_repeat", "soft_drop", "drop_guard", "entry_delay", "clear_delay"];
    let settings = keys.map(|key| format!("handling.modern.solo.{key} = 65535\n")).concat();
    let mut rig = page(Rig::with_settings(&settings), "Modern");
    rig.click("Handling");
    assert_eq!(shown(&mut rig, "Soft drop"), "65535 × gravity");
    rig.click("Try it");
    rig.tap("Down Up");
    rig.frames(5);
    assert_eq!(rig.cells(0, Role::Stack).len(), 4);
}

#[test]
fn soft_drop_stops_at_instant_and_is_saved_without_leaving_the_screen() {
    let mut rig = Rig::new();
    ["Choose game", "Modern", "Handling"].into_iter().for_each(|row| rig.click(row));
    rig.pick("Soft drop", stackwell_app::Pick::Hover);
    (0..11).for_each(|_| rig.tap("Right"));
    let (_, saved, _) = stackwell_records::SettingsFile::open(&*rig.store);
    assert_eq!(saved.handling_of("Modern", "solo").soft_drop, Some(0));
}
