//! A player's own handling.

use stackwell_app::{
    Pick,
    scene::{Item, Role},
};
use stackwell_engine::{PlayerId, Tick};
use stackwell_records::{Archive, BoardKey, Class, Playback, Replay, Store};

use crate::{
    options::{page, shown},
    rig::{Rig, ms},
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
    assert_eq!(shown(&mut rig, "Shift delay (DAS)"), "10f, 167 ms");
    rig.pick("Shift delay (DAS)", Pick::Slide(0.1));
    rig.pick("Shift repeat (ARR)", Pick::Slide(0.0));
    (0..4).for_each(|_| rig.pick("Soft drop (SDF)", Pick::Next));
    assert_eq!(
        ["Shift delay (DAS)", "Soft drop (SDF)"].map(|row| shown(&mut rig, row)),
        ["3f, 50 ms", "Instant"]
    );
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
    for undo in [("Reset", Pick::Click), ("Shift repeat (ARR)", Pick::Next)] {
        let mut rig = handling("NES");
        rig.pick("Shift repeat (ARR)", Pick::Previous);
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
    let keys =
        ["shift_delay", "shift_repeat", "shift_cut", "soft_drop", "drop_guard", "entry_delay", "clear_delay"];
    let settings = keys.map(|key| format!("handling.modern.solo.{key} = 65535\n")).concat();
    let mut rig = page(Rig::with_settings(&settings), "Modern");
    rig.click("Handling");
    assert_eq!(shown(&mut rig, "Soft drop (SDF)"), "65535 × gravity");
    rig.click("Try it");
    rig.tap("Down Up");
    rig.frames(5);
    assert_eq!(rig.cells(0, Role::Stack).len(), 4);
}

#[test]
fn soft_drop_stops_at_instant_and_is_saved_without_leaving_the_screen() {
    let mut rig = Rig::new();
    ["Choose game", "Modern", "Handling"].into_iter().for_each(|row| rig.click(row));
    rig.pick("Soft drop (SDF)", stackwell_app::Pick::Hover);
    (0..11).for_each(|_| rig.tap("Right"));
    let (_, saved, _) = stackwell_records::SettingsFile::open(&*rig.store);
    assert_eq!(saved.handling_of("Modern", "solo").soft_drop, Some(0));
}

#[test]
fn fractions_are_typed_or_stepped_and_kept() {
    let mut rig = handling("Modern");
    rig.pick("Shift delay (DAS)", Pick::Hover);
    rig.type_keys("7.5");
    rig.tap("Down");
    rig.type_keys("1");
    rig.pick("Step", Pick::Next);
    rig.pick("Shift repeat (ARR)", Pick::Previous);
    rig.pick("DAS cut (DCD)", Pick::Next);
    let figures = ["7.5f, 125 ms", "0.9f, 15 ms", "1f, 17 ms"];
    assert_eq!(
        ["Shift delay (DAS)", "Shift repeat (ARR)", "DAS cut (DCD)"].map(|row| shown(&mut rig, row)),
        figures
    );
    let mut rig = page(rig.relaunch(), "Modern");
    let file = String::from_utf8(rig.store.read("settings.toml").unwrap().unwrap()).unwrap();
    assert!(
        ["shift_delay = 7.5\n", "shift_repeat = 0.9\n", "shift_cut = 1\n"].iter().all(|it| file.contains(it)),
        "{file}"
    );
    rig.click("Handling");
    rig.pick("Shift delay (DAS)", Pick::Next);
    assert_eq!(shown(&mut rig, "Shift delay (DAS)"), "8f, 133 ms");
    let file = String::from_utf8(rig.store.read("settings.toml").unwrap().unwrap()).unwrap();
    assert!(file.contains("shift_delay = 8\n"), "{file}");
}

#[test]
fn a_figure_that_is_no_time_is_refused_with_its_line() {
    for figure in ["-1", "nan", "65536", "'fast'"] {
        let rig = Rig::with_settings(&format!("[handling.modern.solo]\nshift_delay = {figure}\n"));
        assert!(rig.app.scene().notices.concat().contains("line 2: write a number of frames"), "{figure}");
    }
}

/// From the pause, makes Left go all the way at once, and comes back to the pause.
fn quicken(rig: &mut Rig, row: &str) {
    rig.tap("Escape");
    rig.click(row);
    rig.pick("Shift delay (DAS)", Pick::Slide(0.05));
    rig.pick("Shift repeat (ARR)", Pick::Slide(0.0));
    rig.tap("Escape");
}

fn only_replay(rig: &Rig) -> Replay {
    let [name] = &rig.store.list("replays").unwrap()[..] else { panic!("not one replay") };
    let (replay, damage) = Archive::new(rig.store.clone()).replay(name.trim_end_matches(".swr")).unwrap();
    assert_eq!((damage, Playback::new(replay.clone()).divergence()), (None, None));
    replay
}

#[test]
fn a_change_from_the_pause_is_played_saved_resumed_and_ranked_as_modified() {
    let mut rig = page(Rig::new(), "LJ65 Center");
    rig.click("Start");
    let mut rig = rig.begun();
    rig.tap("Space");
    rig.wait(ms(1000));
    quicken(&mut rig, "Handling");
    rig.click("Save for later");
    let mut rig = rig.relaunch();
    rig.click("Resume game");
    let mut rig = rig.begun();
    assert_eq!(column_after_holding_left(&mut rig, 4), 0);
    rig.tap("Escape");
    rig.click("Handling (modified)");
    rig.click("Reset");
    rig.tap("Escape Escape");
    let mut rig = rig.begun();
    assert!(is_marked(&rig, 0));
    rig.tap("R");
    assert!(!is_marked(&rig, 0));
    let replay = only_replay(&rig);
    assert_eq!((replay.handling_changes().len(), BoardKey::of_replay(&replay).class), (2, Class::Modified));
}

#[test]
fn a_saved_game_takes_up_new_handling_unless_that_would_mark_it() {
    for (preset, family, is_free) in [("modern", "modern", true), ("lj65-center", "lj65", false)] {
        let mut rig = Rig::playing(preset);
        rig.tap("Space");
        rig.wait(ms(1000));
        rig.tap("Escape");
        rig.click("Save for later");
        let store = rig.relaunch().store;
        let mut settings = stackwell_records::Settings::default();
        let mut quick = stackwell_records::HandlingSettings::default();
        (quick.shift_delay, quick.shift_repeat) = ("1".parse().ok(), "0".parse().ok());
        settings.set_handling(family, "solo", quick);
        assert_eq!(stackwell_records::SettingsFile::open(&*store).0.save(&*store, &settings), None);
        let mut rig = Rig::on(store);
        rig.click("Resume game");
        assert!(rig.app.scene().notices.concat().contains("new handling"));
        let mut rig = rig.begun();
        assert_eq!((column_after_holding_left(&mut rig, 4) == 0, is_marked(&rig, 0)), (is_free, false));
        rig.tap("R");
        assert_eq!(column_after_holding_left(&mut rig.begun(), 4), 0);
    }
}

#[test]
fn each_seat_changes_its_own_handling_and_a_restart_keeps_it() {
    let mut rig = Rig::with_settings("seats.player1.game = 'nes'\nseats.player2.game = 'nes'");
    rig.click("Versus");
    rig.click("Start");
    let mut rig = rig.begun();
    quicken(&mut rig, "Player 2 handling");
    rig.click("Resume");
    let mut rig = rig.begun();
    assert_eq!([0, 1].map(|player| is_marked(&rig, player)), [false, true]);
    rig.tap("Escape");
    rig.click("Restart");
    assert_eq!([0, 1].map(|player| is_marked(&rig, player)), [false, true]);
}

#[test]
fn in_practice_an_undo_past_a_change_keeps_the_new_handling() {
    let mut rig = Rig::with_settings("seats.solo.game = 'modern'");
    rig.click("Practice");
    rig.click("Start");
    for _ in 0..3 {
        rig.tap("Space");
        rig.wait(ms(300));
    }
    quicken(&mut rig, "Handling");
    rig.tap("Escape");
    rig.click("Undo");
    assert_eq!(column_after_holding_left(&mut rig, 4), 0);
    rig.tap("Escape");
    rig.click("Leave practice");
    let replay = only_replay(&rig);
    let [change] = replay.handling_changes() else { panic!("not one change") };
    assert!(change.player == PlayerId::FIRST && change.tick > Tick::START);
}

#[test]
fn the_settings_lead_to_the_handling_of_the_last_game() {
    let mut rig = Rig::with_settings("seats.solo.game = 'modern'\n[handling.modern.solo]\nshift_delay = 6");
    ["Settings", "Handling"].into_iter().for_each(|row| rig.click(row));
    assert_eq!(shown(&mut rig, "Shift delay (DAS)"), "6f, 100 ms");
}

#[test]
fn a_look_at_the_handling_leaves_a_resumed_game_unmarked() {
    let mut rig = Rig::playing("lj65-center");
    rig.tap("Space");
    rig.wait(ms(1000));
    let mut rig = rig.relaunch();
    ["Settings", "Handling"].into_iter().for_each(|row| rig.click(row));
    rig.pick("Shift delay (DAS)", Pick::Slide(0.05));
    rig.home();
    rig.click("Resume game");
    rig.tap("Escape");
    rig.click("Handling (modified)");
    rig.tap("Escape Escape");
    assert!(!is_marked(&rig.begun(), 0));
}

#[test]
fn a_typed_number_is_frames_or_else_milliseconds_or_a_soft_drop_factor() {
    for (row, typed, time) in [
        ("Shift delay (DAS)", "100", "6f, 100 ms"),
        ("Shift delay (DAS)", "125", "7.5f, 125 ms"),
        ("Shift delay (DAS)", "12", "12f, 200 ms"),
        ("Shift repeat (ARR)", "33", "2f, 33 ms"),
        ("Entry delay (ARE)", "110", "7f, 117 ms"),
        ("Soft drop (SDF)", "35", "35 × gravity"),
        ("Soft drop (SDF)", "0", "Instant"),
    ] {
        let mut rig = handling("Modern");
        rig.pick(row, Pick::Hover);
        rig.type_keys(typed);
        assert_eq!(shown(&mut rig, row), time);
    }
}
