//! Renaming, deleting, and files in and out, from the menus.

use std::{fs, io, rc::Rc};

use stackwell_app::{App, Input, Pick, Transfer, scene::Value};
use stackwell_records::{Archive, Store};
use stackwell_rules::{Disk, Files};

use crate::faulty::FaultyStore;
use crate::rig::{Rig, ms};

/// At the title, after one game that has a score.
fn after_a_game(mut rig: Rig) -> Rig {
    rig = rig.launch("modern").begun();
    rig.play_to_the_end("Space", "Down");
    rig.click("Menu");
    rig
}

impl Rig {
    fn download(&mut self) -> (String, Vec<u8>) {
        let Some(Transfer::Download(name, bytes)) = self.app.take_transfer() else { panic!("no download") };
        (name, bytes)
    }

    fn upload(&mut self, files: &[(&str, &[u8])]) {
        self.app.open_files(files.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect());
    }

    fn archive(&self) -> Archive {
        Archive::new(self.store.clone())
    }
}

#[test]
fn a_replay_is_renamed_sent_kept_and_deleted() {
    let mut rig = after_a_game(Rig::new());
    rig.click("Replays");
    rig.tap("M");
    rig.click("Rename");
    rig.type_keys("My best");
    rig.tap("Enter");
    rig.click("Save as a file");
    let (name, file) = rig.download();
    assert!(name.ends_with("-my-best.swr"), "{name}");

    rig.click("Delete");
    rig.tap("Enter");
    assert_eq!(rig.archive().replays().unwrap().len(), 1, "Enter alone must not delete");
    rig.click("Delete");
    rig.click("Delete only the replay");
    assert_eq!((&*rig.selected().0, rig.archive().boards().unwrap().len()), ("Back", 1));

    let mut friend = Rig::new();
    friend.upload(&[(&name, &file)]);
    friend.click_hint("More");
    friend.click("Keep");
    let mut friend = friend.relaunch();
    friend.click("Replays");
    assert_eq!((&*friend.selected().0, friend.archive().boards().unwrap().len()), ("My best", 0));
}

#[test]
fn a_score_is_renamed_saved_and_deleted() {
    let mut rig = after_a_game(Rig::new());
    rig.click("Scores");
    rig.tap("Enter M");
    rig.click("Player's name");
    rig.type_keys("=Ada");
    rig.tap("Enter Escape Escape M");
    assert!(String::from_utf8(rig.download().1).unwrap().contains(",\"'=Ada\","));
    rig.tap("Enter Backspace");
    rig.click("Delete");
    rig.click("Delete both");
    assert_eq!(rig.selected().0, "Back");
    assert_eq!([rig.store.list("scores").unwrap(), rig.store.list("replays").unwrap()], [[""; 0]; 2]);
}

#[test]
fn rules_are_opened_with_their_parent_kept_renamed_and_deleted() {
    let mut rig = Rig::new();
    rig.click("Open");
    rig.click("Choose files");
    assert_eq!(rig.app.take_transfer(), Some(Transfer::Upload));
    rig.upload(&[
        ("child.toml", b"extends = '../common/base'"),
        ("base.toml", b"extends = 'nes'\nwell.width = 6"),
    ]);
    rig.tap("Enter");
    rig.click("Keep this game");
    let mut rig = rig.relaunch();
    assert_eq!(rig.store.list("rules").unwrap(), ["base.toml", "child.toml"]);

    ["Settings", "Rule files", "child", "Rename"].into_iter().for_each(|label| rig.click(label));
    rig.type_keys("Thin well");
    rig.tap("Enter");
    let mut rig = rig.relaunch();
    rig.click("Play");
    assert_eq!((&*rig.well(0).title, rig.well(0).field.width), ("Thin well", 6));

    let mut rig = rig.relaunch();
    ["Settings", "Rule files", "base", "Delete"].into_iter().for_each(|label| rig.click(label));
    assert!(rig.app.scene().message()[1].ends_with("no longer play: thin-well.toml."));
    rig.click("Delete the file");
    assert_eq!(rig.store.list("rules").unwrap(), ["thin-well.toml"]);
}

#[test]
fn a_desktop_saves_a_backup_in_a_folder_and_another_restores_it() {
    struct Writable;
    impl Files for Writable {
        fn read(&self, path: &str) -> io::Result<Vec<u8>> {
            Disk.read(path)
        }

        fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
            fs::write(path, bytes)
        }
    }
    let folder = tempfile::TempDir::new().unwrap();
    fs::create_dir(folder.path().join("stick")).unwrap();
    let desktop = || {
        Rig::with(|platform| {
            (platform.folder, platform.files) = (Some(folder.path().into()), Rc::new(Writable))
        })
    };
    let mut rig = after_a_game(desktop());
    rig.click("Settings");
    rig.pick("Music", Pick::Previous);
    for is_again in [false, true] {
        rig.click("Back up everything");
        rig.wait(ms(50));
        if !is_again {
            rig.click("stick");
        }
        rig.pick("Name", Pick::Hover);
        rig.type_keys("all");
        rig.tap("Enter");
    }
    assert_eq!(rig.dialog().unwrap(), "Replace the file?");
    assert!(folder.path().join("stick/all.zip").is_file());

    let mut other = desktop();
    ["Settings", "Restore a backup", "stick", "all.zip", "Restore"]
        .into_iter()
        .for_each(|label| other.click(label));
    other.wait(ms(50));
    assert!(other.app.scene().message()[0].starts_with("Added 1 replay, 1 score"));
    other.tap("Enter Escape");
    other.pick("Music", Pick::Hover);
    assert!(matches!(other.selected().1, Value::Number { text, .. } if text == "6"));
    assert_eq!(other.archive().replays().unwrap(), rig.archive().replays().unwrap());
}

#[test]
fn two_copies_that_both_save_position_1_keep_both() {
    let first = Rig::new();
    let mut rigs = [Rig::on(first.store.clone()), first];
    for (rig, column) in rigs.iter_mut().zip(0..) {
        rig.click("Practice");
        rig.click("Edit a board");
        rig.send(Input::Cell(column, 0, stackwell_app::Touch::Press));
        rig.click("Save position");
    }
    rigs.iter_mut().for_each(|rig| rig.tap("Enter"));
    let names: Vec<_> = rigs[0].archive().positions().0.into_iter().map(|position| position.name).collect();
    assert_eq!(names, ["Position 1", "Position 2"]);
}

#[test]
fn screens_wait_for_a_replay_that_has_to_be_fetched() {
    let files = after_a_game(Rig::new()).relaunch().store;
    type Check = fn(&mut App) -> bool;
    let ways: [(&[&str], &str, Check); 3] = [
        (&["Replays"], "Up", |app| app.scene().menu().unwrap().rows[0].label == "Modern"),
        (&["Scores"], "Enter Enter", |app| app.scene().timeline.is_some()),
        (&["Settings", "Back up everything"], "Up", |app| app.take_transfer().is_some()),
    ];
    for (rows, keys, has_arrived) in ways {
        let store = Rc::new(FaultyStore { files: files.clone(), is_slow: true, ..FaultyStore::default() });
        let mut rig = Rig::with(|platform| platform.store = store.clone());
        rows.iter().for_each(|label| rig.click(label));
        rig.tap(keys);
        rig.wait(ms(20));
        assert!(!has_arrived(&mut rig.app), "{rows:?}");
        store.fetched.replace(store.asked.take());
        rig.wait(ms(20));
        assert!(has_arrived(&mut rig.app), "{rows:?}");
    }
}
