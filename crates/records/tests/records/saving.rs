use std::cell::Cell;
use std::io::{self, ErrorKind};
use std::rc::Rc;

use stackwell_engine::{PlayerId, Tick};
use stackwell_records::{
    Archive, BoardKey, FolderStore, Marks, MemoryStore, Position, Recorder, Store, StoreError,
};

use crate::play::{hands, setup, zen};

/// A store on which every change fails after a number of them, as after a kill or on a full disk.
struct Failing {
    files: Rc<MemoryStore>,
    changes_left: Cell<i32>,
    kind: ErrorKind,
    /// The eighths of the first failed append that reach the file.
    eighths: usize,
}

impl Failing {
    fn spend(&self) -> io::Result<()> {
        self.changes_left.set(self.changes_left.get() - 1);
        if self.changes_left.get() < 0 { Err(self.kind.into()) } else { Ok(()) }
    }
}

impl Store for Failing {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        self.files.read(path)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.spend().and_then(|()| self.files.write(path, bytes))
    }

    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        if self.changes_left.get() == 0 {
            self.files.append(path, &bytes[..bytes.len() * self.eighths / 8])?;
        }
        self.spend().and_then(|()| self.files.append(path, bytes))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.spend().and_then(|()| self.files.rename(from, to))
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.spend().and_then(|()| self.files.remove(path))
    }

    fn paths(&self) -> io::Result<Vec<String>> {
        self.files.paths()
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.list(folder)
    }
}

fn key() -> BoardKey {
    BoardKey::of(&setup("modern", "zen", 0), Marks::default())
}

/// The length of each game on the board, oldest first. Every replay must be whole.
fn games(archive: &Archive, key: BoardKey) -> Vec<u32> {
    let board = archive.leaderboard(key).unwrap();
    let replays = board.history().iter().map(|score| archive.replay(&score.replay).unwrap());
    replays.inspect(|(_, damage)| assert_eq!(*damage, None)).map(|(replay, _)| replay.ticks()).collect()
}

/// Plays 300 ticks with a journal, saves them, and enters a name.
fn session(archive: &Archive, mut game: Recorder) -> Result<(), StoreError> {
    let mut journal = archive.journal(&game);
    for held in hands(7).take(300) {
        game.step(&[held], &mut |_, _| {});
        journal.keep(&game)?;
    }
    archive.rename(&mut journal.finish(&game)?, "Ada")?;
    archive.remember_name("Ada")
}

#[test]
fn a_kill_or_a_full_disk_at_any_moment_loses_no_earlier_game() {
    let (key, earlier, fresh, later) = (key(), zen(1, 50).replay(), zen(2, 0), zen(3, 70).replay());
    let mut outcomes = Vec::new();
    for (changes, eighths) in (0..10).flat_map(|changes| [0, 1, 7, 8].map(|it| (changes, it))) {
        let files = Rc::new(MemoryStore::default());
        let archive = Archive::new(files.clone());
        archive.save(&earlier).unwrap();
        let failing = Failing { files, changes_left: changes.into(), kind: ErrorKind::StorageFull, eighths };
        let outcome = session(&Archive::new(Rc::new(failing)), fresh.clone());
        assert_eq!(outcome.is_ok(), changes == 9, "{changes}: {outcome:?}");

        for unfinished in archive.unfinished() {
            let (game, journal) = archive.resume(&unfinished).unwrap();
            journal.finish(&game).unwrap();
        }
        archive.save(&later).unwrap();
        outcomes.push(games(&archive, key));
    }
    outcomes.dedup();
    assert_eq!(outcomes, [&[50, 70][..], &[50, 120, 70], &[50, 240, 70], &[50, 300, 70]]);
}

#[test]
fn a_read_only_store_is_reported_from_the_first_write_and_again_at_the_end() {
    let files = Rc::new(MemoryStore::default());
    Archive::new(files.clone()).save(&zen(1, 50).replay()).unwrap();
    let failing = Failing { files, changes_left: 0.into(), kind: ErrorKind::PermissionDenied, eighths: 0 };
    let (archive, game) = (Archive::new(Rc::new(failing)), zen(2, 10));
    let mut journal = archive.journal(&game);
    assert_eq!((0..1000).filter(|_| journal.keep(&game).is_err()).count(), 1000 - 119);
    let message = journal.finish(&game).unwrap_err().to_string();
    assert!(
        message.starts_with("cannot save replays/") && message.ends_with("permission denied"),
        "{message}"
    );
    assert_eq!(games(&archive, key()), [50]);
}

#[test]
fn a_folder_that_cannot_be_made_is_reported() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = session(&Archive::new(Rc::new(FolderStore::new(file.path()))), zen(1, 0)).unwrap_err();
    assert!(error.to_string().contains(file.path().to_str().unwrap()), "{error}");
}

#[test]
fn two_copies_at_once_keep_every_score() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Archive::new(Rc::new(FolderStore::new(folder.path())));
    let copy = |first| (first..first + 6).for_each(|seed| session(&open(), zen(seed, 0)).unwrap());
    std::thread::scope(|scope| drop([0, 6].map(|first| scope.spawn(move || copy(first)))));
    assert_eq!(games(&open(), key()), [300; 12]);
    assert_eq!(std::fs::read_dir(folder.path().join("unfinished")).unwrap().count(), 0);
}

#[test]
fn a_game_is_offered_for_resuming_only_once_nobody_plays_it() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| Archive::new(Rc::new(FolderStore::new(folder.path()))));
    let mut game = zen(1, 0);
    let mut journal = first.journal(&game);
    for (tick, held) in hands(1).take(700).enumerate() {
        game.step(&[held], &mut |_, _| {});
        if tick == 399 {
            game.rewind(Tick(300));
        }
        journal.keep(&game).unwrap();
    }
    assert!(second.unfinished().is_empty());
    drop(journal);

    let [unfinished] = &second.unfinished()[..] else { panic!("one game was left") };
    let (resumed, journal) = second.resume(unfinished).unwrap();
    assert!(first.unfinished().is_empty() && first.resume(unfinished).is_err());
    game.rewind(Tick(500));
    assert_eq!(resumed.game().view(PlayerId::FIRST).digest(), game.game().view(PlayerId::FIRST).digest());
    assert!(resumed.about().marks.rewound);
    journal.discard().unwrap();
    assert!(first.unfinished().is_empty());
}

#[test]
fn an_unreadable_file_is_set_aside_before_another_takes_its_name() {
    let files = Rc::new(MemoryStore::default());
    let archive = Archive::new(files.clone());
    let position = Position::new("a", "nes", Default::default(), setup("nes", "dig", 1));
    let save_all = || {
        archive.rename(&mut archive.save(&zen(1, 10).replay()).unwrap(), "Ada").unwrap();
        archive.remember_name("Ada").unwrap();
        archive.save_position(&position).unwrap();
    };
    (0..2).for_each(|_| save_all());
    let [saved] = &files.list("positions").unwrap()[..] else { panic!("a sound file is simply replaced") };
    let paths = ["player.json".to_owned(), format!("scores/{}.json", key()), format!("positions/{saved}")];
    paths.iter().for_each(|path| files.write(path, b"{ mine").unwrap());
    save_all();
    for path in paths {
        assert_eq!(files.read(&format!("{path}.damaged")).unwrap().unwrap(), b"{ mine");
    }
    assert_eq!((archive.last_name(), archive.positions().0.len()), ("Ada".to_owned(), 1));
}

#[test]
fn an_unreadable_unfinished_game_is_set_aside_and_told_of_once() {
    let files = Rc::new(MemoryStore::default());
    let sound = zen(1, 10).replay().to_bytes();
    let newer = [&sound[..7], &[2]].concat();
    for (name, bytes) in [("cut", &sound[..20]), ("newer", &newer), ("sound", &sound)] {
        files.write(&format!("unfinished/{name}.swr"), bytes).unwrap();
    }
    let archive = Archive::new(files.clone());
    let [told] = &archive.set_aside_unreadable()[..] else { panic!("one is unreadable") };
    assert!(told.to_string().contains("cut.swr: it is cut off"), "{told}");
    assert_eq!(files.list("unfinished").unwrap(), ["cut.swr.damaged", "newer.swr", "sound.swr"]);
    assert_eq!((archive.set_aside_unreadable().len(), archive.unfinished().len()), (0, 1));
}
