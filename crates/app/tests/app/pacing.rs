use std::time::Duration;

use stackwell_app::{Input, Key};
use stackwell_sound::Cue;

use crate::rig::{Rig, ms};

/// Plays ten seconds of timed presses on a display of this rate, and returns the last picture.
fn play_at(hertz: u32) -> (String, stackwell_app::scene::Well) {
    let mut rig = Rig::new().launch("lj65-center");
    let keys = ["Left", "Z", "Up", "Right", "Right", "Up", "Down"].map(|name| Key::named(name).unwrap());
    let mut edges =
        (0..56).map(|it| (ms(1600 + 170 * it), keys[it as usize / 2 % 7], it % 2 == 0)).peekable();
    for refresh in 1..=hertz * 23 / 2 {
        let now = Duration::from_secs(refresh.into()) / hertz;
        while let Some((time, key, pressed)) = edges.next_if(|&(time, ..)| time <= now) {
            rig.app.input(time, Input::Key { key, pressed });
        }
        rig.advance_to(now);
    }
    (rig.figure("Time"), rig.well(0))
}

#[test]
fn a_game_is_the_same_on_every_display() {
    let (time, well) = play_at(60);
    assert_eq!(time, "0:09.98", "600 frames at 60.0988 a second");
    assert!(well.field.blocks.len() > 20);
    for hertz in [30, 144, 240] {
        assert_eq!(play_at(hertz), (time.clone(), well.clone()), "at {hertz} Hz");
    }
}

#[test]
fn frames_fall_due_at_the_rules_own_rate() {
    for (preset, expected) in [("lj65-center", 300), ("nes-pal", 250)] {
        let mut rig = Rig::playing(preset);
        let (end, mut frames) = (rig.now + ms(5001), 0);
        while rig.app.wake().unwrap() <= end {
            rig.frames(1);
            frames += 1;
        }
        assert_eq!(frames, expected, "{preset}");
    }
}

#[test]
fn a_press_reaches_the_next_frame() {
    let mut rig = Rig::playing("lj65-center");
    let column = rig.column(0);
    rig.advance_to(rig.app.wake().unwrap() - Duration::from_micros(1));
    rig.key("Left", true);
    assert_eq!(rig.column(0), column);
    rig.frames(1);
    assert_eq!(rig.column(0), column - 1);
}

#[test]
fn a_tap_read_after_a_stutter_is_not_a_hold() {
    let mut rig = Rig::playing("lj65-center");
    let (column, key) = (rig.column(0), Key::named("Left").unwrap());
    rig.key("Left", true);
    rig.app.input(rig.now + ms(50), Input::Key { key, pressed: false });
    rig.advance_to(rig.now + ms(400));
    assert_eq!(rig.column(0), column - 1);
}

#[test]
fn a_stall_pauses_and_does_not_catch_up() {
    let mut rig = Rig::playing("lj65-center");
    let time = rig.figure("Time");
    rig.advance_to(rig.now + Duration::from_secs(600));
    assert_eq!(rig.dialog().as_deref(), Some("Paused"));
    assert_eq!(rig.figure("Time"), time);
    assert!(rig.cues.try_iter().any(|cue| cue == Cue::DropEffects));
}

#[test]
fn a_slow_start_neither_pauses_nor_uses_up_the_countdown() {
    let mut rig = Rig::new().launch("lj65-center");
    rig.advance_to(ms(5000));
    assert_eq!((rig.dialog(), &*rig.well(0).field.banner.unwrap().text), (None, "3"));
}

#[test]
fn keys_pressed_during_a_stall_do_not_work_the_pause_menu() {
    let mut rig = Rig::playing("lj65-center");
    rig.app.input(rig.now + ms(900), Input::Key { key: Key::named("Down").unwrap(), pressed: true });
    rig.advance_to(rig.now + ms(1000));
    assert_eq!(rig.selected().0, "Resume");
}

#[test]
fn menus_and_pauses_ask_for_no_frames() {
    let mut rig = Rig::new();
    assert_eq!(rig.app.wake(), None);
    rig.tap("Down Enter");
    assert_eq!(rig.app.wake(), None);

    let mut rig = Rig::playing("lj65-center");
    rig.key("Left", true);
    rig.tap("Escape");
    assert_eq!(rig.app.wake(), None);
}

#[test]
fn at_one_picture_a_second_the_countdown_gives_up_and_says_why() {
    let mut rig = Rig::new().launch("lj65-center");
    (1..=6).for_each(|second| rig.advance_to(ms(1100 * second)));
    assert_eq!(rig.dialog().as_deref(), Some("Paused"));
    assert!(rig.app.scene().notices.concat().contains("too slow"));
    rig.click("Resume");
    assert_eq!(rig.begun().dialog(), None);
}
