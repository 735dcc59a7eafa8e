use stackwell_app::{
    Input, Key,
    scene::{Item, Role, Value},
};

use crate::rig::{Rig, ms};

#[test]
fn two_taps_within_a_frame_stay_two() {
    let mut rig = Rig::playing("lj65-center");
    let column = rig.column(0);
    rig.tap("Left Left");
    rig.frames(30);
    assert_eq!(rig.column(0), column - 2);
}

#[test]
fn a_press_after_a_drop_does_not_move_the_dropped_piece() {
    let mut rig = Rig::playing("modern");
    let mut landing = rig.cells(0, Role::Ghost);
    rig.key("Space", true);
    rig.key("Left", true);
    rig.frames(3);
    let mut stack = rig.cells(0, Role::Stack);
    landing.sort();
    stack.sort();
    assert_eq!(stack, landing);
}

#[test]
fn a_system_repeat_is_not_a_press() {
    let mut rig = Rig::playing("modern");
    for _ in 0..5 {
        rig.key("Space", true);
        rig.frames(15);
    }
    assert_eq!(rig.cells(0, Role::Stack).len(), 4);
}

#[test]
fn the_newer_of_two_directions_within_a_frame_wins() {
    for (keys, wall) in [(["Left", "Right"], false), (["Right", "Left"], true)] {
        let mut rig = Rig::playing("modern");
        keys.into_iter().for_each(|key| rig.key(key, true));
        rig.frames(40);
        assert_eq!(rig.column(0) == 0, wall);
    }
}

#[test]
fn a_direction_held_in_the_countdown_is_charged_and_a_tap_is_forgotten() {
    let mut rig = Rig::new().launch("modern");
    rig.tap("Space");
    rig.key("Left", true);
    let mut rig = rig.begun();
    rig.frames(4);
    assert_eq!((rig.column(0), rig.cells(0, Role::Stack).len()), (0, 0));
}

#[test]
fn the_key_that_resumes_does_nothing_in_the_game() {
    let settings = "[display]\ncountdown = false\n[controls.all.solo]\ndrop = ['Enter']";
    let mut rig = Rig::with_settings(settings).launch("modern");
    rig.frames(5);
    rig.tap("Escape");
    rig.key("Enter", true);
    rig.frames(10);
    assert_eq!(rig.cells(0, Role::Stack), []);
    rig.key("Enter", false);
    rig.tap("Enter");
    rig.frames(10);
    assert_eq!(rig.cells(0, Role::Stack).len(), 4);
}

#[test]
fn losing_focus_pauses_and_releases_every_key() {
    let mut rig = Rig::playing("lj65-center");
    let column = rig.column(0);
    rig.key("Left", true);
    rig.frames(1);
    rig.send(Input::FocusLost);
    assert_eq!(rig.dialog().as_deref(), Some("Paused"));
    assert!(rig.well(0).field.blocks.is_empty());
    rig.tap("Enter");
    rig.wait(ms(2500));
    assert_eq!(rig.column(0), column - 1);
}

#[test]
fn with_no_releases_each_press_is_a_tap_and_down_still_drops() {
    let mut rig = Rig::playing("nes");
    rig.app.set_key_releases(false);
    let (column, row) = (rig.column(0), rig.cells(0, Role::Active)[0].1);
    rig.key("Left", true);
    rig.frames(30);
    for _ in 0..10 {
        rig.key("Down", true);
        rig.frames(2);
    }
    assert_eq!(rig.column(0), column - 1);
    assert!(rig.cells(0, Role::Active)[0].1 <= row - 8);
    assert!(rig.app.scene().hints.iter().any(|hint| hint.label.contains("releases")));
}

#[test]
fn a_rebound_key_has_one_action_and_is_kept() {
    let mut rig = Rig::new();
    rig.click("Controls");
    rig.click("Left");
    rig.tap("X");
    assert_eq!(rig.selected().1, Value::Action("Left · Pad Left · X".into()));
    assert!(rig.app.scene().notices[0].contains("Turn right"));

    let mut rig = rig.relaunch().launch("lj65-center").begun();
    let moved: Vec<_> = rig.cells(0, Role::Active).iter().map(|&(x, y)| (x - 1, y)).collect();
    rig.tap("X");
    rig.frames(1);
    assert_eq!(rig.cells(0, Role::Active), moved);
}

#[test]
fn a_family_may_have_keys_of_its_own() {
    let mut rig = Rig::new();
    rig.click("Controls");
    rig.click("Games");
    rig.click("Left");
    rig.tap("J");
    for (preset, moves) in [("lj65-center", 1), ("modern", 0)] {
        rig = rig.relaunch().launch(preset).begun();
        let column = rig.column(0);
        rig.tap("J");
        rig.frames(2);
        assert_eq!(column - rig.column(0), moves, "{preset}");
    }
}

#[test]
fn a_family_in_the_settings_file_may_be_in_any_letter_case() {
    for family in ["NES", "nes", "All"] {
        let settings = format!("[controls.{family}.solo]\nleft = ['j']");
        let mut rig = Rig::with_settings(&settings).launch("nes").begun();
        let column = rig.column(0);
        rig.tap("J");
        rig.frames(2);
        assert_eq!(rig.column(0), column - 1, "{family}");
    }
}

#[test]
fn no_binding_locks_the_player_out_of_the_menus() {
    let settings = "[controls.all.solo]\npause = []\ndrop = ['Escape']\nrestart = ['Enter', 'Up', 'Down']";
    let mut rig = Rig::with_settings(settings).launch("modern").begun();
    rig.tap("Escape Down Down");
    assert_eq!(rig.selected().0, "Controls");
    rig.tap("Enter");
    assert_eq!(rig.app.scene().name(), "Controls");
}

#[test]
fn the_controls_screen_lists_the_devices_and_shows_what_is_held() {
    let mut rig = Rig::new();
    rig.click("Controls");
    rig.pad(0, stackwell_app::PadEvent::Connected("Arcade stick".into()));
    rig.key("X", true);
    let shown = rig.app.scene().details();
    assert!(["Arcade stick (Player 1)", "Turn right: X"].iter().all(|it| shown.contains(&it.to_string())));
    rig.key("X", false);
    assert!(!rig.app.scene().details().contains(&"Turn right: X".into()));
}

#[test]
fn a_turn_held_through_the_countdown_turns_the_first_arcade_piece_as_it_enters() {
    let shape = |held: bool| {
        let mut rig = Rig::new().launch("tgm1");
        rig.key("Z", held);
        rig.begun().cells(0, stackwell_app::scene::Role::Active)
    };
    assert_ne!(shape(true), shape(false));
}

#[test]
fn controls_show_with_the_players_own_names_until_used() {
    let shown = |rig: &Rig| -> Vec<String> {
        let items = rig.well(0).right.into_iter().flat_map(|card| card.items);
        items
            .filter_map(|item| if let Item::Keys(hint) = item { Some(hint.keys.concat()) } else { None })
            .collect()
    };
    let mut rig = Rig::playing("lj65-center");
    rig.send(Input::KeyLabel(Key::named("Z").unwrap(), 'y'));
    assert_eq!(shown(&rig), ["LeftRight", "YX", "Down", "Up"]);
    rig.tap("Left Down");
    assert_eq!(shown(&rig.relaunch().launch("lj65-center")), ["YX", "Up"]);
}

#[test]
fn both_ways_from_the_pause_open_the_controls_that_the_game_uses() {
    for (preset, games) in [("nes", "NES"), ("modern", "All games"), ("swap", "Cursor")] {
        for way in [&["Controls"][..], &["Settings", "Controls"]] {
            let mut rig = Rig::with_settings("[controls.nes.solo]\nleft = ['j']").launch(preset).begun();
            rig.tap("Escape");
            way.iter().for_each(|row| rig.click(row));
            rig.pick("Games", stackwell_app::Pick::Hover);
            assert_eq!(rig.selected().1, Value::Choice(games.into()));
        }
    }
}
