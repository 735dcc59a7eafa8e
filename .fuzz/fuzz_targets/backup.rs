//! Backups, restored over a player's files.
//!
//! An input that begins as a zip archive does is taken as one. In any other, each part is a path on one line
//! and then a file, and they are packed with sound checksums so that the readers behind the archive are reached.
#![no_main]

use std::io::{Cursor, Write};
use std::rc::Rc;

use stackwell_fuzz::{assert_harmless, parts, replay_file};
use stackwell_records::{Archive, Backup, MemoryStore, Restore, Restored, Store};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// The files that the player has already. No restore may change them.
const OWN: [(&str, &str); 5] = [
    ("rules/base.toml", "extends = 'nes'"),
    ("modes/mine.toml", "label = 'Mine'"),
    ("themes/mine.toml", "name = 'Mine'"),
    ("themes/sky.png", "sky"),
    ("replays/first.swr", "first"),
];

fn packed(input: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for part in parts(input).chain([&b"stackwell-backup.json\n{\"version\":1}"[..]]) {
        let mut halves = part.splitn(2, |&byte| byte == b'\n');
        let path = String::from_utf8_lossy(halves.next().unwrap_or_default());
        let file = halves.next().unwrap_or_default();
        // A replay has checksums of its own. Each line is one of its chunks.
        let replay = path.ends_with(".swr").then(|| replay_file(file.split(|&byte| byte == b'\n')));
        // A path that comes twice is packed once.
        if zip.start_file(path, options).is_ok() {
            zip.write_all(replay.as_deref().unwrap_or(file)).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn restore(archive: &Archive, backup: &[u8]) -> Result<Restored, String> {
    let mut restore = Restore::new(archive, backup.to_vec())?;
    while !restore.step().expect("only a store can stop a restore") {}
    Ok(restore.restored().clone())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let backup = if Restore::recognises(input) { input.to_vec() } else { packed(input) };
    let store = Rc::new(MemoryStore::default());
    OWN.iter().for_each(|(path, text)| store.write(path, text.as_bytes()).unwrap());
    if input.len().is_multiple_of(2) {
        store.write("settings.toml", b"sound.music = 3").unwrap();
    }
    let archive = Archive::new(store.clone());
    let restored = match restore(&archive, &backup) {
        Ok(restored) => restored,
        Err(why) => return assert_harmless(&why),
    };
    assert_harmless(&(restored.to_string() + &restored.faults.concat()));
    for (path, text) in OWN {
        assert_eq!(store.read(path).unwrap().as_deref(), Some(text.as_bytes()));
    }
    let paths = store.paths().unwrap();
    for path in &paths {
        let leaves_the_folder = path.split(['/', '\\']).any(|part| ["", ".."].contains(&part));
        assert!(!leaves_the_folder && !path.contains(':'), "{path:?}");
    }

    // A second restore adds nothing.
    let again = restore(&archive, &backup).unwrap();
    assert_eq!((again.scores, store.paths().unwrap()), (0, paths));

    // Whatever was taken in can be backed up, and comes back. Packing is slow, so few inputs get it.
    if !input.len().is_multiple_of(7) {
        return;
    }
    let mut backup = Backup::new(&archive).unwrap();
    while !backup.step().unwrap() {}
    let elsewhere =
        restore(&Archive::new(Rc::new(MemoryStore::default())), &backup.finish().unwrap()).unwrap();
    assert!(elsewhere.replays > restored.replays);
});
