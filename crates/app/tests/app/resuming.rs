//! What is left unfinished or unsaved is not lost.

use std::rc::Rc;

use stackwell_app::{Input, Touch, scene::Role};
use stackwell_records::{Archive, FailedWrite, MemoryStore, Store};

use crate::faulty::FaultyStore;
use crate::rig::{Rig, ms};

impl Rig {
    fn drop_pieces(&mut self, pieces: u32) {
        for _ in 0..pieces {
            self.tap("Space");
            self.wait(ms(300));
        }
    }

    /// Starts again with the files as they are now, as after a kill.
    fn crash(&self) -> Self {
        let store = Rc::new(MemoryStore::default());
        for path in self.store.paths().unwrap() {
            store.write(&path, &self.store.read(&path).unwrap().unwrap()).unwrap();
        }
        Self::on(store)
    }
}

#[test]
fn every_saved_game_is_kept_and_listed() {
    let mut rig = Rig::new();
    for pieces in 1..=5 {
        rig = rig.launch("modern").begun();
        rig.drop_pieces(pieces);
        rig.tap("Escape");
        rig.click("Save for later");
    }
    let mut rig = rig.relaunch();
    rig.click("Saved games");
    let mut blocks = Vec::new();
    for _ in 0..5 {
        rig.tap("Enter");
        blocks.push(rig.cells(0, Role::Stack).len());
        rig.tap("Escape");
        rig.click("Save for later");
        rig.tap("Down");
    }
    blocks.sort_unstable();
    assert_eq!((blocks, rig.store.list("replays").unwrap().len()), (vec![4, 8, 12, 16, 20], 0));
    rig.tap("Backspace");
    rig.click("End it");
    assert_eq!(
        (rig.app.scene().menu().unwrap().rows.len(), rig.store.list("replays").unwrap().len()),
        (4, 1)
    );
}

#[test]
fn a_crash_loses_nothing_from_before_a_pause() {
    let mut rig = Rig::playing("modern");
    rig.drop_pieces(2);
    let stack = rig.cells(0, Role::Stack);
    rig.send(Input::FocusLost);
    let mut rig = rig.crash();
    rig.click("Resume game");
    assert_eq!((stack.len(), rig.cells(0, Role::Stack)), (8, stack));
}

#[test]
fn a_painted_board_and_practice_outlast_the_program() {
    let mut rig = Rig::new();
    rig.click("Practice");
    rig.click("Edit a board");
    (0..3).for_each(|column| rig.send(Input::Cell(column, 0, Touch::Press)));
    let mut rig = rig.crash();
    rig.click("Resume game");
    assert_eq!((rig.cells(0, Role::Stack).len(), &*rig.selected().0), (3, "Play from here"));

    rig.tap("Enter");
    let mut rig = rig.crash();
    assert_eq!(rig.store.list("unfinished").unwrap().len(), 1);
    rig.click("Resume game");
    rig.drop_pieces(2);
    let mut rig = rig.relaunch();
    rig.click("Resume game");
    assert_eq!(rig.cells(0, Role::Stack).len(), 11);
    rig.tap("U");
    assert_eq!(rig.cells(0, Role::Stack).len(), 7);

    rig.tap("Escape");
    rig.click("Leave practice");
    assert_eq!(
        (rig.store.list("unfinished").unwrap().len(), rig.store.list("replays").unwrap().len()),
        (0, 1)
    );
}

#[test]
fn a_reload_of_rules_ends_no_game() {
    let mut rig = Rig::with_rules(&[("mine.toml", "extends = 'modern'")]);
    ["Choose game", "mine", "Start"].into_iter().for_each(|label| rig.click(label));
    let mut rig = rig.begun();
    rig.drop_pieces(2);
    rig.tap("Escape");
    let save = |rig: &mut Rig, text: &str| {
        rig.store.write("rules/mine.toml", format!("extends = 'modern'\n{text}").as_bytes()).unwrap();
        rig.wait(ms(600));
        rig.click("Resume");
        let shown = (rig.well(0).title, rig.cells(0, Role::Stack).len());
        rig.tap("Escape");
        shown
    };
    assert_eq!(save(&mut rig, "name = 'Mine'\ndescription = 'New words'"), ("Mine".into(), 8));
    assert_eq!(save(&mut rig, "well.width = 6"), ("mine".into(), 0));
    let mut rig = rig.relaunch();
    rig.click("Resume game");
    assert_eq!((rig.well(0).field.width, rig.cells(0, Role::Stack).len()), (10, 8));
}

/// At the title, with one game over and one saved for later, both on a full disk.
fn on_a_full_disk() -> (Rig, Rc<FaultyStore>) {
    let store = Rc::new(FaultyStore::full());
    let mut rig = Rig::with(|platform| platform.store = store.clone()).launch("modern").begun();
    rig.play_to_the_end("Space", "Down");
    rig.click("Play again");
    let mut rig = rig.begun();
    rig.drop_pieces(1);
    rig.tap("Escape");
    rig.click("Save for later");
    rig.wait(ms(60_000));
    (rig, store)
}

#[test]
fn games_that_met_a_full_disk_are_saved_once_there_is_room() {
    for quits_at_once in [false, true] {
        let (mut rig, store) = on_a_full_disk();
        let warning = "Not saved yet: a game of Modern; an unfinished game of Modern (cannot save replays/";
        assert!(rig.app.scene().notices[0].starts_with(warning), "{:?}", rig.app.scene().notices);
        let losses = rig.app.losses();
        store.is_full.set(false);
        if quits_at_once {
            rig.app.quit();
        } else {
            rig.wait(ms(2100));
            assert_eq!(rig.app.scene().notices, ["Everything is saved now."]);
            assert_eq!(rig.app.scene().menu().unwrap().rows[0].label, "Resume game");
        }
        let archive = Archive::new(store.files.clone());
        assert_eq!(
            [archive.replays().unwrap().len(), archive.boards().unwrap().len(), archive.unfinished().len()],
            [1; 3]
        );
        assert!(losses.try_recv().is_err());
    }
}

#[test]
fn quitting_with_games_unsaved_is_asked_about_and_reported() {
    let (mut rig, _) = on_a_full_disk();
    let losses = rig.app.losses();
    rig.click("Quit");
    assert_eq!((&*rig.dialog().unwrap(), &*rig.selected().0), ("Quit without saving?", "Stay"));
    rig.click("Quit");
    assert!(rig.app.is_finished());
    drop(rig.app);
    assert!(losses.try_recv().unwrap().starts_with("This could not be saved: a game of Modern;"));
}

#[test]
fn the_results_of_every_game_tell_of_writes_that_failed_during_play() {
    let store = Rc::new(FaultyStore::default());
    let mut rig = Rig::with(|platform| platform.store = store.clone()).launch("modern").begun();
    let failed = |path: &str| FailedWrite { path: path.into(), cause: "no room".into() };
    store
        .failed
        .replace(["player.json", "replays/a.swr", "replays/b.swr", "scores/a.jsonl"].map(failed).into());
    for _ in 0..2 {
        rig.play_to_the_end("Space", "Down");
        assert_eq!(
            rig.app.scene().notices,
            ["Not saved yet: replays; scores; settings or progress (no room)."]
        );
        rig.wait(ms(30_000));
        rig.click("Play again");
    }
}
