//! Watching replays.

use stackwell_app::{
    Input, PadButton, PadEvent, Pick,
    scene::{Item, Role, Timeline, Tone},
};
use stackwell_engine::{Buttons, Contest, Match, PlayerId, Setup, Tick};
use stackwell_picture::Live;
use stackwell_records::{About, Archive, Class, DisplaySettings, Recorder, Replay, Store};
use stackwell_rules::RuleFile;
use stackwell_sound::Sound;

use crate::rig::{Rig, ms};

fn setup(preset: &str) -> Setup {
    Setup::plain(RuleFile::preset(preset).unwrap().rules().clone(), 7)
}

/// Pieces are steered to each side in turn and after the first few are left to fall, so that the game lasts.
fn recorded(game: Match, ticks: u32, date: u64) -> Replay {
    let mut recorder = Recorder::new(game, About::new("test", Default::default(), date));
    for tick in 0..ticks {
        let down = if tick < 800 { Buttons::DOWN } else { Buttons::NONE };
        let held = [Buttons::LEFT, Buttons::CW, Buttons::RIGHT, down, Buttons::NONE];
        recorder.step(&[held[tick as usize / 23 % 5], held[tick as usize / 31 % 5]], &mut |_, _| {});
    }
    recorder.replay()
}

fn solo(ticks: u32) -> Replay {
    recorded(Match::solo(setup("nes")), ticks, 0)
}

fn watching(replay: Replay) -> Rig {
    let mut rig = Rig::new();
    rig.app.watch(replay, None);
    rig
}

#[test]
fn a_dropped_replay_pauses_the_game_and_opens() {
    let mut rig = Rig::playing("modern");
    rig.send(Input::Dropped("Best.SWR".into(), Some(solo(100).to_bytes())));
    assert!(timeline(&rig).playing);
    rig.tap("Escape");
    assert_eq!(rig.dialog().as_deref(), Some("Paused"));
    rig.send(Input::Dropped("empty.swr".into(), Some(Vec::new())));
    assert!(rig.app.scene().notices[0].starts_with("empty.swr: "));
}

fn timeline(rig: &Rig) -> Timeline {
    rig.app.scene().timeline.expect("a timeline")
}

fn frame(rig: &Rig) -> u32 {
    timeline(rig).status.split_once("frame ").expect("a pause").1.parse().unwrap()
}

#[test]
fn it_plays_at_each_speed_and_rests_while_paused() {
    for (keys, frames) in
        [("Up Down", 120), ("Up Up", 480), ("Down Down", 60), ("Down Down Down Down Down", 15)]
    {
        let mut rig = watching(solo(1000));
        rig.tap(keys);
        rig.wait(ms(2000));
        rig.tap("Space");
        assert_eq!((frame(&rig), rig.app.wake()), (frames, None), "{keys}");
    }
}

#[test]
fn keys_the_pad_and_the_pointer_all_seek() {
    let mut rig = watching(solo(1000));
    rig.tap("Right Enter");
    assert_eq!(frame(&rig), 300);
    for (keys, reached) in [
        ("Right Period", 302),
        ("Left", 301),
        ("7", 700),
        ("PageUp", 650),
        ("End Left", 999),
        ("Home Comma", 0),
    ] {
        rig.tap(keys);
        assert_eq!(frame(&rig), reached, "{keys}");
    }
    rig.send(Input::Pick(Timeline::ROW, Pick::Slide(0.25)));
    assert_eq!((frame(&rig), timeline(&rig).fraction), (250, 0.25));
    rig.pad(0, PadEvent::Connected("Pad".into()));
    rig.pad(0, PadEvent::Button(PadButton::RightBumper, 1.0));
    assert_eq!(frame(&rig), 300);
    rig.tap("End Right Enter");
    assert_eq!((timeline(&rig).playing, timeline(&rig).fraction), (true, 0.0));
}

#[test]
fn a_seek_shows_what_playing_would_with_every_count() {
    let versus = Match::new(vec![setup("nes"), setup("nes-pal")], Contest::Score).unwrap();
    let mut display = DisplaySettings::default();
    (display.panels.drought, display.panels.buttons) = (true, true);
    for replay in [solo(2500), recorded(versus, 2500, 0)] {
        let [mut played, mut sought] =
            [replay.clone(), replay].map(|it| Live::of_replay(it, &Sound::default()));
        assert_eq!(played.playback().end(), Tick(2500));
        for tick in 0..=2500 {
            played.seek(Tick(tick));
            if tick % 125 == 0 {
                sought.seek(Tick(2500 - tick));
                sought.seek(Tick(2500));
                sought.seek(Tick(tick));
                assert_eq!(
                    sought.body(&display, None, |_, _| {}),
                    played.body(&display, None, |_, _| {}),
                    "tick {tick}"
                );
            }
        }
    }
}

#[test]
fn the_buttons_held_are_shown() {
    let mut rig = watching(solo(100));
    let mut pad_after = |keys| {
        rig.tap(keys);
        let items =
            rig.well(0).left.into_iter().filter(|card| card.title != "Hold").flat_map(|card| card.items);
        items.filter(|item| matches!(item, Item::Piece { .. })).collect::<Vec<_>>()
    };
    let (idle, left, turn) = (pad_after("Enter"), pad_after("1"), pad_after("3"));
    assert!(matches!(idle[..], [Item::Piece { .. }]));
    assert!(idle != left && left != turn && turn != idle);
}

#[test]
fn a_game_that_is_taken_over_goes_on_from_that_frame_and_is_never_faithful() {
    let mut rig = watching(solo(2000));
    rig.tap("Enter 9");
    let seen = (rig.cells(0, Role::Stack), rig.cells(0, Role::Active));
    assert!(!seen.0.is_empty());
    rig.tap("T");
    assert_eq!((rig.cells(0, Role::Stack), rig.cells(0, Role::Active)), seen);
    rig.key("Down", true);
    rig.wait(ms(1000));
    rig.tap("Escape");
    rig.click("Leave practice");
    assert_eq!(frame(&rig), 1800);
    let boards = Archive::new(rig.store.clone()).boards().unwrap();
    assert_eq!(boards.iter().map(|board| board.key.class).collect::<Vec<_>>(), [Class::Practice]);
}

#[test]
fn a_match_is_taken_over_by_two() {
    let game = Match::new(vec![setup("modern"), setup("nes")], Contest::Garbage { travel: 0 }).unwrap();
    let mut rig = watching(recorded(game, 1000, 0));
    rig.tap("Enter 9");
    let stacks = |rig: &Rig| [0, 1].map(|player| rig.cells(player, Role::Stack));
    let seen = stacks(&rig);
    rig.tap("T");
    assert_eq!((rig.app.scene().timeline, stacks(&rig)), (None, seen));
}

#[test]
fn a_cut_off_replay_says_so_and_plays_what_is_left() {
    let bytes = solo(2500).to_bytes();
    let cuts = (0..bytes.len()).filter_map(|length| Replay::read(&bytes[..length]).ok());
    let (replay, damage) = cuts.into_iter().find(|(replay, _)| replay.ticks() > 0).unwrap();
    let (mut rig, ticks) = (Rig::new(), replay.ticks());
    rig.app.watch(replay, damage);
    assert!(rig.app.scene().notices[0].contains("cut off"));
    rig.tap("CloseBracket");
    assert_eq!((frame(&rig), timeline(&rig).marks), (ticks, vec![(1.0, Tone::Warning)]));
    let note = Item::Text("The rest of the file is damaged.".into(), Tone::Warning);
    assert!(ticks < 2500 && rig.well(0).left.iter().any(|card| card.items.contains(&note)));
}

#[test]
fn the_list_reads_one_page_with_the_newest_first() {
    let mut rig = Rig::new();
    let archive = Archive::new(rig.store.clone());
    for number in 0..500 {
        rig.store.write(&format!("replays/19000101-{number:06}.swr"), b"rubbish").unwrap();
    }
    for (ticks, date) in [(60, 10), (121, 20)] {
        archive.save_replay(&recorded(Match::solo(setup("nes")), ticks, date)).unwrap();
    }
    rig.click("Replays");
    assert_eq!(rig.app.scene().menu().unwrap().rows.len(), 13);
    rig.tap("Enter");
    assert!(timeline(&rig).time.ends_with("/ 0:02.01"));
    rig.tap("Escape Down Down Enter");
    assert!(rig.app.scene().notices[0].contains("not a Stackwell replay"));
    rig.pick("Page", Pick::Slide(1.0));
    assert_eq!(rig.app.scene().menu().unwrap().rows.last().unwrap().label, "19000101-000000");
}

#[test]
fn a_tap_on_the_hint_goes_round_the_speeds() {
    let mut rig = watching(solo(600));
    for speed in ["2×", "4×", "8×", "16×", "1/8×"] {
        rig.click_hint("Speed");
        assert_eq!(timeline(&rig).status, speed);
    }
}

#[test]
fn a_forfeit_shows_its_winner_at_the_end_only() {
    let game = Match::new(vec![setup("modern"), setup("modern")], Contest::Score).unwrap();
    let mut recorder = Recorder::new(game, About::new("test", Default::default(), 0));
    (0..60).for_each(|_| recorder.step(&[], &mut |_, _| {}));
    recorder.forfeit(PlayerId::FIRST);
    let mut rig = watching(recorder.replay());
    let banners = |rig: &Rig| [0, 1].map(|player| rig.well(player).field.banner.map(|banner| banner.text));
    assert_eq!(banners(&rig), [None, None]);
    rig.tap("End");
    assert_eq!(banners(&rig), [Some("Forfeit".into()), Some("Winner!".into())]);
}
