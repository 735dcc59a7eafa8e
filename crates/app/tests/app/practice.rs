//! Practice, its editor, saved positions and fumens.

use stackwell_app::{
    Clipboard, Input, Launch, PadButton, PadEvent, Pick, Touch,
    scene::{Role, Value},
};
use stackwell_engine::spec::RuleSpec;
use stackwell_records::{Archive, Class, fumen};
use stackwell_rules::{RuleFile, presets};

use crate::rig::{Rig, ms};

/// Four rows with the right-hand column open.
const READY_FOR_FOUR: &str = "v115@9gI8AeI8AeI8AeI8KeAgH";

fn launch(preset: &str, fumen: Option<&str>) -> Launch {
    let mut launch = Launch::new(RuleFile::preset(preset).unwrap());
    (launch.practice, launch.seed, launch.fumen) = (true, Some(1), fumen.map(String::from));
    launch
}

fn practising(preset: &str) -> Rig {
    let mut rig = Rig::new();
    rig.app.play(launch(preset, None)).unwrap();
    rig
}

/// The editor, on an empty well.
fn editing() -> Rig {
    let mut rig = practising("modern");
    rig.tap("E");
    rig
}

fn stack(rig: &Rig) -> Vec<(u8, u8)> {
    rig.cells(0, Role::Stack)
}

fn letter(rig: &Rig) -> Option<char> {
    rig.well(0).field.blocks.iter().find(|block| block.role == Role::Active)?.tile.letter
}

fn write(rig: &mut Rig, text: &str) {
    text.chars().for_each(|character| rig.send(Input::Text(character)));
}

/// Soft drops until the stack grows.
fn lock_a_piece(rig: &mut Rig) {
    let before = stack(rig).len();
    rig.tap("Enter");
    for _ in 0..400 {
        if stack(rig).len() > before {
            return;
        }
        rig.key("Down", true);
        rig.frames(8);
        rig.key("Down", false);
        rig.frames(1);
    }
    panic!("no piece locked");
}

/// The presets whose rules pass `test`.
fn presets_with(test: fn(&RuleSpec) -> bool) -> impl Iterator<Item = &'static str> {
    presets().filter(move |name| test(RuleFile::preset(name).unwrap().rules().spec()))
}

/// Each block of the piece in play, from its lowest on the left, with its colour.
fn piece(rig: &Rig) -> Vec<(u8, u8, [u8; 3])> {
    let blocks = rig.well(0).field.blocks.into_iter().filter(|block| block.role == Role::Active);
    let mut blocks: Vec<_> = blocks.map(|block| (block.x, block.y, block.tile.color)).collect();
    blocks.sort_unstable();
    blocks.iter().map(|&(x, y, colour)| (x - blocks[0].0, y.wrapping_sub(blocks[0].1), colour)).collect()
}

#[test]
fn undo_gives_the_last_piece_back_in_every_game_and_waits_for_a_move() {
    for preset in presets_with(|spec| !spec.pieces.is_empty()) {
        let mut rig = practising(preset);
        lock_a_piece(&mut rig);
        let first = stack(&rig);
        while piece(&rig).is_empty() {
            rig.frames(1);
        }
        let second = piece(&rig);
        lock_a_piece(&mut rig);
        rig.tap("U");
        assert_eq!((stack(&rig), piece(&rig), rig.app.wake()), (first, second, None), "{preset}");
        let column = rig.column(0);
        rig.tap("Left");
        rig.frames(4);
        assert_eq!(rig.column(0), column - 1, "{preset}");
        rig.tap("U");
        assert_eq!(stack(&rig), stack(&practising(preset)), "{preset}");
    }
}

#[test]
fn the_turn_that_ends_a_wait_is_never_lost() {
    // Under a ceiling, a piece has no room to turn where it enters.
    let presets = presets_with(|spec| !spec.pieces.is_empty() && !spec.well.ceiling);
    for (preset, undone) in presets.flat_map(|preset| [(preset, false), (preset, true)]) {
        let mut rig = practising(preset);
        if undone {
            lock_a_piece(&mut rig);
            lock_a_piece(&mut rig);
            rig.tap("U");
        }
        let before = piece(&rig);
        rig.tap("X");
        rig.frames(4);
        assert!(piece(&rig) != before || letter(&rig) == Some('O'), "{preset}");
    }
}

#[test]
fn rewind_runs_backwards_while_it_is_held() {
    let mut rig = practising("modern");
    rig.tap("Enter");
    rig.frames(120);
    let (time, piece) = (rig.figure("Time"), rig.cells(0, Role::Active));
    rig.tap("Space");
    rig.frames(60);
    rig.key("B", true);
    rig.frames(24);
    rig.key("B", false);
    assert_eq!((rig.figure("Time"), rig.cells(0, Role::Active), stack(&rig)), (time, piece, vec![]));
    assert_eq!(rig.app.wake(), None);
}

#[test]
fn slow_motion_slows_the_clock_and_never_passes_full_speed() {
    for (keys, time) in [("Minus Minus", "0:01.00"), ("Equals Equals", "0:02.00")] {
        let mut rig = practising("modern");
        rig.tap(keys);
        rig.tap("Enter");
        rig.wait(ms(2001));
        assert_eq!(rig.figure("Time"), time);
    }
}

#[test]
fn a_lost_game_can_be_undone_and_no_practice_is_faithful() {
    let mut rig = Rig::new();
    rig.click("Practice");
    rig.click("Start");
    while rig.well(0).field.banner.is_none() {
        rig.tap("Space Down");
        rig.wait(ms(300));
    }
    rig.tap("U");
    assert_eq!(rig.well(0).field.banner, None);
    rig.tap("R");
    lock_a_piece(&mut rig);
    rig.tap("Escape");
    rig.click("Leave practice");
    let archive = Archive::new(rig.store.clone());
    let classes: Vec<_> = archive.boards().unwrap().iter().map(|board| board.key.class).collect();
    assert_eq!((classes, archive.replays().unwrap().len()), (vec![Class::Practice], 2));
}

#[test]
fn the_practice_keys_can_be_rebound_and_the_hints_follow() {
    let mut rig = Rig::with_settings("version = 1\n[controls.all.solo]\nundo = [\"Q\"]\n");
    rig.app.play(launch("modern", None)).unwrap();
    lock_a_piece(&mut rig);
    let hint = rig.app.scene().hints.into_iter().find(|hint| hint.label == "Undo").unwrap();
    assert_eq!(hint.keys, ["Q"]);
    rig.tap("U");
    assert_eq!(stack(&rig).len(), 4);
    rig.tap("Q");
    assert_eq!(stack(&rig), []);
    lock_a_piece(&mut rig);
    rig.send(Input::Nav(hint.nav.unwrap()));
    assert_eq!(stack(&rig), []);
}

#[test]
fn a_board_is_drawn_with_the_pointer_the_keys_or_a_pad() {
    let mut rig = editing();
    rig.send(Input::Cell(0, 0, Touch::Press));
    rig.send(Input::Cell(3, 0, Touch::Drag));
    rig.send(Input::Cell(1, 0, Touch::Erase));
    rig.click("Draw");
    rig.tap("Up Enter");
    rig.pad(0, PadEvent::Connected("Pad".into()));
    for button in [PadButton::Up, PadButton::South, PadButton::East] {
        rig.pad(0, PadEvent::Button(button, 1.0));
        rig.pad(0, PadEvent::Button(button, 0.0));
    }
    assert_eq!(stack(&rig), [(0, 0), (2, 0), (3, 0), (1, 1), (1, 2)]);
    rig.click("Clear");
    rig.click("Undo");
    rig.click("Undo");
    rig.click("Play from here");
    assert_eq!(stack(&rig), [(0, 0), (2, 0), (3, 0), (1, 1)]);
}

#[test]
fn a_long_queue_is_dealt_in_order_and_outlasts_an_edit() {
    let mut rig = editing();
    rig.pick("Queue", Pick::Hover);
    write(&mut rig, "tiq?OOOOOOSZ");
    rig.tap("Backspace");
    rig.click("Play from here");
    assert_eq!(letter(&rig), Some('T'));
    rig.tap("Space");
    rig.frames(20);
    rig.tap("E");
    rig.pick("Queue", Pick::Hover);
    assert_eq!((rig.selected().1, stack(&rig).len()), (Value::Text("IOOOOOOS".into()), 4));
}

#[test]
fn a_set_seed_deals_the_same_pieces_on_every_try() {
    for (seed, same) in [("42", true), ("", false)] {
        let mut rig = Rig::new();
        rig.click("Practice");
        rig.pick("Seed", Pick::Hover);
        write(&mut rig, seed);
        rig.click("Start");
        let mut tried = || {
            rig.tap("R");
            (0..3).for_each(|_| lock_a_piece(&mut rig));
            stack(&rig)
        };
        assert_eq!(tried() == tried(), same);
    }
}

#[test]
fn a_saved_position_is_drilled_after_a_relaunch_and_deleted_when_confirmed() {
    let mut rig = editing();
    rig.send(Input::Cell(9, 0, Touch::Press));
    rig.click("Save position");
    write(&mut rig, "Größe");
    rig.tap("Enter");
    let mut rig = rig.relaunch();
    rig.click("Practice");
    rig.click("Saved positions");
    rig.click("Größe");
    lock_a_piece(&mut rig);
    rig.tap("R");
    assert_eq!(stack(&rig), [(9, 0)]);
    rig.tap("Escape");
    rig.click("Leave practice");
    let kept = |rig: &Rig| Archive::new(rig.store.clone()).positions().0.len();
    rig.tap("Backspace Escape");
    assert_eq!(kept(&rig), 1);
    rig.tap("Backspace Down Enter");
    assert_eq!((kept(&rig), &*rig.selected().0), (0, "Back"));
}

#[test]
fn a_fumen_goes_in_by_a_paste_and_out_by_a_copy() {
    let mut rig = editing();
    rig.click("Paste a fumen");
    rig.tap("Enter");
    assert_eq!(rig.app.take_clipboard(), Some(Clipboard::Paste));
    write(&mut rig, &format!("https://example.org/?{READY_FOR_FOUR}\n"));
    rig.tap("Enter");
    assert_eq!(stack(&rig).len(), 36);
    rig.click("Copy as a fumen");
    rig.click("Copy the link");
    let Some(Clipboard::Copy(link)) = rig.app.take_clipboard() else { panic!("nothing was copied") };
    assert_eq!(fumen::decode(&link).unwrap()[0].board(), ["#########."; 4]);
}

#[test]
fn a_launch_starts_from_a_fumen_or_says_why_not() {
    let mut rig = Rig::new();
    assert!(rig.app.play(launch("nes", Some("v115@!"))).unwrap_err().contains("fumen"));
    rig.app.play(launch("nes", Some(READY_FOR_FOUR))).unwrap();
    assert_eq!(stack(&rig).len(), 36);
}

#[test]
fn a_finger_reaches_every_command_by_its_hint() {
    let mut rig = practising("modern");
    assert!(rig.app.scene().hints.iter().all(|hint| hint.nav.is_some()));
    rig.tap("Enter");
    rig.frames(90);
    rig.click_hint("Rewind");
    assert_eq!((rig.figure("Time"), rig.app.wake()), ("0:00.50".into(), None));
    for speed in ["3/4×", "1/2×", "1/4×", "1/8×", "1×"] {
        rig.click_hint("Speed");
        assert_eq!(rig.figure("Speed"), speed);
    }
    rig.click_hint("Hint");
    rig.click_hint("Menu");
    rig.pick("Hints", Pick::Hover);
    assert_eq!(rig.selected().1, Value::Switch(true));
}

#[test]
fn a_stroke_that_begins_on_nothing_is_undone_by_itself() {
    let mut rig = editing();
    rig.send(Input::Cell(1, 0, Touch::Press));
    rig.send(Input::Cell(0, 0, Touch::Erase));
    rig.send(Input::Cell(2, 0, Touch::Drag));
    assert_eq!(stack(&rig), []);
    rig.click("Undo");
    assert_eq!(stack(&rig), [(1, 0)]);
}

#[test]
fn a_stray_escape_does_not_lose_a_board() {
    let mut rig = editing();
    rig.send(Input::Cell(1, 0, Touch::Press));
    rig.tap("Escape");
    assert_eq!(stack(&rig), [(1, 0)]);
    assert!(rig.app.scene().notices[0].contains("Go back again"));
    rig.tap("Escape");
    assert_eq!(stack(&rig), []);
}

#[test]
fn a_paste_takes_the_place_of_a_rows_text_unless_that_is_being_typed() {
    let paste = |rig: &mut Rig, text: &str| {
        rig.send(Input::Paste(text.into()));
        rig.selected().1.words().to_owned()
    };
    let mut rig = editing();
    rig.click("Paste a fumen");
    paste(&mut rig, "v115@vhAAgH");
    assert_eq!(paste(&mut rig, &format!("{READY_FOR_FOUR}\r\n")), READY_FOR_FOUR);
    rig.tap("Down");
    assert_eq!(paste(&mut rig, "v115@vhAAgH"), "v115@vhAAgH");

    let mut rig = Rig::new();
    rig.click("Practice");
    rig.pick("Seed", stackwell_app::Pick::Hover);
    assert_eq!([paste(&mut rig, "12"), paste(&mut rig, "34")], ["12", "34"]);
    rig.type_keys("5");
    assert_eq!(paste(&mut rig, "67"), "34567");
}

#[test]
fn a_touch_screen_has_every_command_even_if_no_key_does() {
    let mut rig = Rig::with_settings("[controls.all.solo]\nundo = []");
    rig.app.set_touch(true);
    rig.app.play(launch("modern", None)).unwrap();
    rig.tap("Up");
    rig.wait(ms(100));
    assert_eq!(stack(&rig).len(), 4);
    rig.click_hint("Undo");
    assert_eq!(stack(&rig).len(), 0);
}
