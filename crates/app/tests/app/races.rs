//! Racing a replay, and the daily game.

use std::rc::Rc;

use stackwell_app::{Launch, scene::Role};
use stackwell_engine::{Event, Kind};
use stackwell_records::{Archive, Class, Daily, Link, Replay};
use stackwell_rules::{Choices, NoFiles, RuleFile};

use crate::rig::{Rig, ms};

/// 2027-01-31, at noon UTC.
const NOON: u64 = 1_801_396_800;

fn newest(rig: &Rig) -> Replay {
    let archive = Archive::new(rig.store.clone());
    let replays = archive.replays().unwrap().into_iter().map(|name| archive.replay(&name).unwrap().0);
    replays.max_by_key(|replay| !replay.about.races.is_empty()).unwrap()
}

fn entered(replay: &Replay) -> Vec<Kind> {
    let (mut game, mut kinds) = (replay.start().clone(), Vec::new());
    while replay.step(&mut game, &mut |_, event| {
        if let Event::Entered { kind, .. } = event {
            kinds.push(kind);
        }
    }) {}
    kinds
}

/// A game with no chosen seed, dropped in the middle to its end.
fn recorded(rules: &str, keys: &str) -> Replay {
    let mut rig = Rig::new();
    rig.app.play(Launch::new(RuleFile::parse("own.toml", rules.as_bytes(), &NoFiles).unwrap())).unwrap();
    let mut rig = rig.begun();
    rig.play_to_the_end(keys, "Down");
    newest(&rig)
}

fn racing(replay: &Replay) -> Rig {
    let mut rig = Rig::new();
    rig.app.race(replay.clone()).unwrap();
    rig.begun()
}

#[test]
fn a_race_deals_the_replays_pieces_even_where_they_depend_on_timing() {
    let with_hold = "extends = 'modern'\nrandomizer.steps_each_frame = true\nsight.previews = 0";
    for (rules, keys) in
        [("extends = 'modern'", "Space"), ("extends = 'nes'", "Space"), (with_hold, "C Space")]
    {
        let replay = recorded(rules, keys);
        let mut rig = racing(&replay);
        rig.wait(ms(700));
        rig.play_to_the_end(keys, "Down");
        let (theirs, ours) = (entered(&replay), entered(&newest(&rig)));
        assert!(theirs.len() > 8);
        assert_eq!(ours[..9], theirs[..9], "{rules}");
    }
}

#[test]
fn the_replay_keeps_time_with_the_player_and_the_results_say_who_won() {
    let mut rig = racing(&recorded("extends = 'modern'", "Space"));
    rig.wait(ms(1000));
    assert!(
        rig.well(1).rival && rig.cells(1, Role::Stack).len() == 12 && rig.cells(0, Role::Stack).is_empty()
    );
    assert!(rig.figure("Points lead").starts_with('-'));
    rig.tap("Escape");
    rig.wait(ms(5000));
    rig.click("Restart");
    rig.frames(1);
    assert!(rig.cells(1, Role::Stack).is_empty());
    let mut rig = rig.begun();
    // A soft drop scores less than the replay's hard drops did.
    rig.play_to_the_end("Down", "Down");
    assert!(format!("{:?}", rig.app.scene().dialog).contains("You lost the race."));
}

#[test]
fn your_best_is_raced_from_the_set_up_and_is_still_there_after_a_break() {
    let mut rig = Rig::new();
    rig.click("Choose game");
    rig.tap("Enter");
    rig.click("Race your best");
    assert!(rig.app.scene().notices[0].contains("no best to race"));
    rig.click("Start");
    let mut rig = rig.begun();
    rig.play_to_the_end("Space", "Down");
    rig.click("Menu");
    rig.click("Race your best");
    let mut rig = rig.begun();
    rig.tap("Space");
    rig.wait(ms(1000));
    let stack = rig.cells(1, Role::Stack);
    rig.tap("Escape");
    rig.click("Save for later");
    let mut rig = rig.relaunch();
    rig.click("Resume game");
    assert!(!stack.is_empty() && rig.cells(1, Role::Stack) == stack);
}

#[test]
fn a_friends_link_is_raced_from_the_viewer() {
    let link = Link::Replay(recorded("extends = 'modern'", "Space").into()).address("").unwrap();
    let mut rig = Rig::new();
    rig.app.open_link(&link).unwrap();
    rig.click_hint("Race");
    assert_eq!(rig.app.scene().wells().count(), 2);
}

#[test]
fn the_daily_game_is_the_same_for_everyone_and_keeps_each_days_best() {
    let play = |entropy| {
        let mut rig =
            Rig::with(|platform| (platform.entropy, platform.calendar) = (entropy, Rc::new(|| NOON)));
        rig.app.daily(Some("2027-01-02".parse().unwrap()));
        rig.click("Play");
        let mut rig = rig.begun();
        rig.play_to_the_end("Space", "Down");
        rig.click("Menu");
        rig
    };
    let (mut rig, other) = (play(1), play(2));
    assert_eq!(newest(&rig).start().setups()[0].seed(), 20_270_102);
    assert_eq!(entered(&newest(&rig)), entered(&newest(&other)));
    assert_eq!(Archive::new(rig.store.clone()).boards().unwrap()[0].key.class, Class::Daily);
    let offers_race =
        |rig: &Rig| rig.app.scene().menu().unwrap().rows.iter().any(|it| it.label == "Race your best");
    assert!(offers_race(&rig));
    // Twelve days on, the rules are the same and the pieces are not.
    rig.tap("Down");
    (0..12).for_each(|_| rig.tap("Right"));
    assert!(!offers_race(&rig));
    (0..12).for_each(|_| rig.tap("Left"));
    rig.click("Race your best");
    assert_eq!(rig.app.scene().wells().count(), 2);
}

#[test]
fn every_daily_game_exists_and_the_order_never_changes() {
    let last: Daily = " 2027-01-31 ".parse().unwrap();
    for (preset, mode, _) in (0..30).map(|days| last.before(days).game()) {
        let choices = mode.into_iter().fold(Choices::default(), Choices::with_mode);
        RuleFile::preset(preset).unwrap().resolve(&choices).unwrap();
    }
    assert_eq!(last.game(), ("nes", None, Some(18)));
    assert!(["2027-02-30", "31/01/2027", "0001-01-01", ""].iter().all(|text| text.parse::<Daily>().is_err()));
}
