use stackwell_app::{
    Input, Launch, PadButton, PadEvent, Pick,
    scene::{Picture, Role, Value},
};
use stackwell_records::Store;
use stackwell_rules::RuleFile;
use stackwell_sound::Cue;

use crate::rig::{Rig, ms};

#[test]
fn from_launch_enter_starts_the_default_game() {
    let mut rig = Rig::new();
    rig.tap("Enter");
    assert_eq!(rig.well(0).field.banner.unwrap().text, "3");
    let rig = rig.begun();
    assert_eq!((&*rig.well(0).title, rig.well(0).field.banner), ("LJ65 Center", None));
    assert!(rig.cues.try_iter().any(|cue| matches!(cue, Cue::Play(_))));
}

#[test]
fn every_game_in_the_menu_has_a_description_and_plays_to_its_results() {
    let mut rig = Rig::new();
    rig.click("Choose game");
    let rows = rig.app.scene().menu().unwrap().rows.clone();
    let games: Vec<_> = rows.iter().filter(|row| matches!(row.picture, Some(Picture::Well(..)))).collect();
    assert!(games.len() >= 35);
    for game in games {
        assert!(!game.help.is_empty(), "{}", game.label);
        rig.click(&game.label);
        rig.tap("Enter");
        rig.play_to_the_end("Space", "Down");
        // A game with a goal of its own can be failed before the well fills.
        assert!(matches!(rig.dialog().as_deref(), Some("Game over" | "Failed")), "{}", game.label);
        rig.tap("Escape Escape");
    }
}

#[test]
fn the_last_choice_is_remembered() {
    let mut rig = Rig::new();
    rig.click("Choose game");
    rig.click("NES");
    rig.pick("Level", Pick::Slide(1.0));
    rig.tap("Left");
    let mut rig = rig.relaunch();
    rig.tap("Enter");
    assert_eq!((&*rig.well(0).title, &*rig.figure("Level")), ("NES", "38"));
}

#[test]
fn an_option_chosen_in_the_menu_reaches_the_game() {
    let mut rig = Rig::new();
    rig.click("Choose game");
    rig.tap("Enter");
    rig.pick("Speed", Pick::Previous);
    rig.click("Start");
    assert_eq!(rig.begun().figure("Speed"), "20 G");
}

#[test]
fn a_set_never_holds_two_members_that_conflict_and_options_come_and_go() {
    let mut rig = Rig::new();
    rig.click("Choose game");
    rig.click("NES");
    let has_height = |rig: &Rig| rig.app.scene().menu().unwrap().rows.iter().any(|row| row.label == "Height");
    assert!(!has_height(&rig));
    for row in ["Type", "Two players", "Auto-shift every 3 frames", "Auto-shift every 4 frames"] {
        rig.click(row);
    }
    assert!(has_height(&rig));
    rig.tap("Up");
    assert_eq!(rig.selected(), ("Auto-shift every 3 frames".into(), Value::Switch(false)));
    rig.click("Start");
    assert_eq!(rig.app.scene().wells().count(), 2);
}

#[test]
fn choices_that_no_longer_exist_are_dropped() {
    let stale = "[seats.solo]\ngame = 'gone'\n[seats.solo.games.lj65-center]\nmode = 'gone'\n\
        options = { gone = 'on', speed = 'gone' }";
    let mut rig = Rig::with_settings(stale);
    rig.tap("Enter");
    assert_eq!(rig.well(0).title, "LJ65 Center");
}

#[test]
fn a_bad_launch_says_what_is_wrong() {
    let mut launch = Launch::new(RuleFile::preset("lj65-center").unwrap());
    launch.settings.options.insert("speed".into(), "ludicrous".into());
    assert!(Rig::new().app.play(launch).unwrap_err().contains("ludicrous"));
}

#[test]
fn a_gamepad_works_the_menus_and_a_held_direction_repeats() {
    let mut rig = Rig::new();
    rig.pad(0, PadEvent::Connected("Pad\u{1b}[2J".into()));
    assert_eq!(rig.app.scene().notices, ["Gamepad connected: Pad [2J"]);
    for button in [PadButton::Up, PadButton::Up, PadButton::South].into_iter().chain([PadButton::Down; 3]) {
        rig.pad(0, PadEvent::Button(button, 1.0));
        rig.pad(0, PadEvent::Button(button, 0.0));
    }
    rig.pad(0, PadEvent::Button(PadButton::Left, 1.0));
    rig.wait(ms(1500));
    assert_eq!(rig.selected(), ("Music".into(), Value::Number { text: "0".into(), fraction: 0.0 }));
    assert!(rig.cues.try_iter().any(|cue| cue == Cue::MusicVolume(0)));
    assert_eq!(rig.app.scene().hints[1].keys, ["Pad B"]);
}

#[test]
fn a_pick_outside_the_menu_does_nothing() {
    let mut rig = Rig::new();
    rig.send(Input::Pick(99, Pick::Click));
    assert_eq!(rig.selected().0, "Play");
    rig.click("Quit");
    assert!(rig.app.is_finished());
}

#[test]
fn damaged_settings_are_reported_and_the_game_starts() {
    let mut rig = Rig::with_settings("[sound");
    assert!(rig.app.scene().notices[0].contains("settings.toml.damaged"));
    assert_eq!(rig.store.read("settings.toml.damaged").unwrap().unwrap(), b"[sound");
    rig.wait(ms(30_000));
    assert_eq!((rig.app.scene().notices.len(), rig.app.wake()), (0, None));

    let rig = Rig::with_settings("[controls.all.solo]\nlefft = []\nright = ['Hyper', ' pad b ']");
    assert!(rig.app.scene().notices[0].ends_with("lefft, Hyper."));
}

#[test]
fn the_title_has_seven_choices_and_all_else_is_one_step_behind_them() {
    let mut rig = Rig::new();
    let labels: Vec<_> = rig.app.scene().menu().unwrap().rows.iter().map(|row| row.label.clone()).collect();
    assert_eq!(
        labels,
        ["Play", "Choose game", "Journey", "Versus", "Practice", "Records", "Settings", "Quit"]
    );
    for label in
        ["Daily game", "Invent a game", "Local match", "Online", "Scores", "Replays", "Open", "Controls"]
    {
        rig.click(label);
        let scene = rig.app.scene();
        assert_eq!(scene.name(), label);
        let helps = scene.menu().unwrap().rows.iter().map(|row| row.help.clone());
        for words in helps.chain(scene.details()) {
            assert!(!words.contains("stackwell ") && !words.contains(" --"), "a command in a menu: {words}");
        }
        rig.tap("Escape Escape");
        assert_eq!(rig.app.scene().name(), "Stackwell");
    }
}

#[test]
fn in_the_gallery_up_and_down_change_the_family_and_left_and_right_the_game() {
    let mut rig = Rig::new();
    rig.click("Choose game");
    for (keys, game) in
        [("Right", "LJ65 Bottom"), ("Down Down Down", "TGM1"), ("Left", "Sega"), ("Up", "NES")]
    {
        rig.tap(keys);
        assert_eq!(rig.selected().0, game);
    }
    assert_eq!(rig.app.scene().news(), ["Choose game", "NES: For nerves of steel"]);
    let scene = rig.app.scene();
    let mut shelves = scene.menu().unwrap().rows.iter().filter(|row| row.value == Value::Heading);
    assert!(shelves.all(|shelf| !shelf.help.is_empty()), "a family with no word on who it is for");
}

#[test]
fn every_game_has_a_picture_of_its_own_and_so_has_a_players_file_as_it_is_now() {
    let mut rig = Rig::new();
    let slow = "extends = 'nes'\nname = 'Mine'\nwell = { width = 32, height = 64 }";
    for (file, width) in
        [(slow, 32), ("extends = 'modern'\nname = 'Mine'\nwell = { width = 4, height = 4 }", 4)]
    {
        rig.store.write("rules/mine.toml", file.as_bytes()).unwrap();
        rig.click("Choose game");
        let mut seen = Vec::new();
        for row in rig.app.scene().menu().unwrap().rows.clone() {
            let Some(Picture::Well(field, _)) = row.picture else { continue };
            let has_stack = field.blocks.iter().any(|block| block.role == Role::Stack);
            assert!(has_stack && !seen.contains(&field), "{}", row.label);
            seen.push(field);
        }
        assert_eq!((seen.len(), seen[35].width), (36, width));
        rig.home();
    }
}
