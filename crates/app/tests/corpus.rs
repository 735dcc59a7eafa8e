//! The game starts on a data folder of release 0.1.0. The records crate's corpus test opens the rest of it.

use std::{fs, path::Path, rc::Rc, time::Duration};

use stackwell_app::{App, Input, Pick, Platform};
use stackwell_records::{MemoryStore, Store};

fn copy(folder: &Path, prefix: &str, store: &MemoryStore) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let path = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            copy(&entry.path(), &format!("{path}/"), store);
        } else {
            store.write(&path, &fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

#[test]
fn a_game_waits_to_be_resumed_and_lessons_stay_passed() {
    let (store, mut platform) = (Rc::new(MemoryStore::default()), Platform::in_memory());
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/corpus/v1/data-folder"), "", &store);
    platform.store = store;
    let mut app = App::new(platform);
    app.advance(Duration::ZERO);
    let title = app.scene();
    assert_eq!(title.notices, [""; 0]);
    let row = |label| title.menu().unwrap().rows.iter().position(|row| row.label.starts_with(label));
    assert!(row("Resume").is_some());

    app.input(Duration::ZERO, Input::Pick(row("Journey").unwrap(), Pick::Click));
    app.advance(Duration::ZERO);
    let mut starred = Vec::new();
    for (index, _) in
        app.scene().menu().unwrap().rows.iter().enumerate().filter(|(_, it)| it.label.contains(". "))
    {
        app.input(Duration::ZERO, Input::Pick(index, Pick::Click));
        app.advance(Duration::ZERO);
        let rows = app.scene().menu().unwrap().rows.clone();
        starred.extend(rows.into_iter().filter(|row| row.value.words() == "★☆☆").map(|row| row.label));
        app.input(Duration::ZERO, Input::Nav(stackwell_app::Nav::Back));
        app.advance(Duration::ZERO);
    }
    assert_eq!(starred, ["First steps", "A T-spin"]);
}
