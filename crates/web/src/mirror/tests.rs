use super::{Origin::*, bodies::MOST_BODIES, *};

const BOARD: &str = "scores/a.jsonl";
const GAME: &str = "unfinished/a.swr";

/// Stands for IndexedDB. A transaction that leaves it over its quota fails, unless it only removes.
struct Database {
    files: BTreeMap<String, Vec<u8>>,
    quota: usize,
    transactions: usize,
}

impl Database {
    fn new(files: &[(&str, &str)]) -> Self {
        let files = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
        Self { files, quota: usize::MAX, transactions: 0 }
    }

    fn full(files: &[(&str, &str)]) -> Self {
        Self { quota: files.iter().map(|(_, text)| text.len()).sum(), ..Self::new(files) }
    }

    fn get(&self, paths: BTreeSet<String>) -> Files {
        paths.into_iter().map(|path| (path.clone(), self.files.get(&path).cloned())).collect()
    }

    fn text(&self, path: &str) -> Option<&str> {
        self.files.get(path).map(|bytes| str::from_utf8(bytes).unwrap())
    }

    fn tab(&mut self) -> Mirror {
        let mut tab = Mirror::new(self.files.keys().cloned());
        self.serve(&mut tab);
        tab
    }

    /// Does all that the tab asks, and returns the paths of the writes that clashed.
    fn serve(&mut self, tab: &mut Mirror) -> Vec<String> {
        let wanted = tab.start_fetch();
        tab.fetched(Ok(self.get(wanted)));
        let mut clashes = Vec::new();
        while let Some(batch) = tab.queue().batch() {
            self.transactions += 1;
            let applied = batch.apply(self.get(batch.reads()));
            let mut after = self.files.clone();
            after.retain(|path, _| !applied.changed.contains(path));
            let kept = after.len();
            after.extend(
                applied.changed.iter().filter_map(|it| Some((it.clone(), applied.files[it].clone()?))),
            );
            if after.len() > kept && after.values().map(Vec::len).sum::<usize>() > self.quota {
                tab.sent(&batch, Err("full".into()));
            } else {
                self.files = after;
                clashes.extend(applied.clashes.iter().map(|it| it.path.clone()));
                tab.sent(&batch, Ok(applied.files));
            }
        }
        clashes
    }
}

fn text(tab: &mut Mirror, path: &str) -> String {
    String::from_utf8(tab.read(path).unwrap().unwrap()).unwrap()
}

fn unsaved(tab: &Mirror) -> Vec<String> {
    tab.failed_writes().into_iter().map(|it| it.path).collect()
}

#[test]
fn a_finished_game_waits_for_room_and_is_in_the_database_throughout() {
    let mut database = Database::full(&[(GAME, "game"), ("replays/old.swr", "an old game")]);
    let mut tab = database.tab();
    tab.write("replays/a.swr", b"game over", Own);
    tab.append(BOARD, b"1", Own).unwrap();
    tab.remove(GAME, Own);
    database.serve(&mut tab);
    assert_eq!(unsaved(&tab), ["replays/a.swr", BOARD]);
    assert_eq!(text(&mut tab, "replays/a.swr"), "game over");
    assert!(!tab.exists(GAME));
    assert_eq!(database.text(GAME), Some("game"));

    tab.remove("replays/old.swr", Own);
    database.serve(&mut tab);
    assert!(unsaved(&tab).is_empty());
    assert_eq!(database.files, Database::new(&[("replays/a.swr", "game over"), (BOARD, "1")]).files);
}

#[test]
fn a_move_in_a_full_store_keeps_the_original() {
    let mut database = Database::full(&[("rules/a.toml", "a"), ("positions/b.json", "b")]);
    let mut tab = database.tab();
    tab.write("positions/c.json", b"ccc", Own);
    tab.remove("positions/b.json", Own);
    tab.advanced();
    tab.rename("rules/a.toml", "rules/d.toml", Own).unwrap();
    database.serve(&mut tab);
    assert_eq!(database.files.keys().collect::<Vec<_>>(), ["positions/b.json", "rules/a.toml"]);
}

#[test]
fn deleting_an_unsaved_file_ends_the_failure() {
    let mut database = Database::full(&[]);
    let mut tab = database.tab();
    for text in ["a", "b", "c"] {
        tab.write("rules/a.toml", text.as_bytes(), Own);
        database.serve(&mut tab);
        tab.advanced();
    }
    assert_eq!(tab.queue().pending().len(), 1);
    tab.remove("rules/a.toml", Own);
    database.serve(&mut tab);
    assert!(tab.queue().pending().is_empty() && tab.queue().failure().is_none());
    assert!(database.files.is_empty());
}

#[test]
fn writes_that_cross_lose_nothing() {
    let mut database = Database::new(&[(BOARD, "12")]);
    let mut tabs = [database.tab(), database.tab(), database.tab()];
    tabs[0].append(BOARD, b"3", Own).unwrap();
    tabs[0].write("positions/1.json", b"first", Own);
    tabs[1].append(BOARD, b"4", Own).unwrap();
    tabs[1].write("positions/1.json", b"second", Own);
    tabs[2].write(BOARD, b"2", Own);
    let clashes = tabs.each_mut().map(|tab| database.serve(tab));
    assert_eq!(clashes, [&[][..], &["positions/1.json"], &[]]);
    assert_eq!(database.text(BOARD), Some("234"));
    assert_eq!(text(&mut tabs[1], "positions/1.json"), "first");
}

#[test]
fn the_stars_of_two_tabs_are_merged_and_not_written_over() {
    for files in [&[][..], &[("journey.json", "old")]] {
        let mut database = Database::new(files);
        let mut tabs = [database.tab(), database.tab()];
        tabs[0].write("journey.json", b"first", Own);
        tabs[1].write("journey.json", b"second", Own);
        assert_eq!(tabs.each_mut().map(|tab| database.serve(tab)), [&[][..], &["journey.json"]]);
    }
}

#[test]
fn an_ended_tabs_changes_are_made_once_however_far_it_got() {
    let steps: [fn(&mut Mirror); 6] = [
        |tab| tab.append(GAME, b"x", Own).unwrap(),
        |tab| tab.append(GAME, b"x", Own).unwrap(),
        |tab| tab.append(BOARD, b"2", Own).unwrap(),
        |tab| tab.write(GAME, b"rewound", Own),
        |tab| tab.append(GAME, b"y", Own).unwrap(),
        |tab| tab.remove("rules/a.toml", Own),
    ];
    let start = || Database::new(&[(GAME, "game"), (BOARD, "1"), ("rules/a.toml", "a")]);
    let mut ended = start().tab();
    steps.iter().for_each(|step| step(&mut ended));
    for made in 0..=steps.len() {
        let mut database = start();
        let mut tab = database.tab();
        steps[..made].iter().for_each(|step| step(&mut tab));
        database.serve(&mut tab);
        for mut heir in [database.tab(), database.tab()] {
            ended.queue().pending().iter().for_each(|it| heir.push(Change::clone(&it.change), Inherited));
            assert_eq!(text(&mut heir, GAME), "rewoundy");
            database.serve(&mut heir);
            assert_eq!(database.files, Database::new(&[(GAME, "rewoundy"), (BOARD, "12")]).files, "{made}");
        }
    }
}

#[test]
fn thousands_of_replays_go_in_batches_and_leave_memory() {
    let mut database = Database::new(&[]);
    let mut tab = database.tab();
    let paths: Vec<_> = (0..3000).map(|number| format!("replays/{number}.swr")).collect();
    paths.iter().for_each(|path| tab.write(path, path.as_bytes(), Own));
    database.serve(&mut tab);
    assert_eq!((database.files.len(), database.transactions), (3000, 6));
    tab.advanced();
    assert!(paths.iter().all(|path| text(&mut tab, path) == *path));
    tab.advanced();
    assert_eq!(paths.iter().filter(|path| tab.read(path).is_ok()).count(), MOST_BODIES);
    assert_eq!(tab.read(&paths[0]).unwrap_err().kind(), io::ErrorKind::WouldBlock);
    database.serve(&mut tab);
    assert_eq!(text(&mut tab, &paths[0]), paths[0]);
}

#[test]
fn a_replay_that_cannot_be_fetched_is_an_error_until_the_retry() {
    let mut database = Database::new(&[("replays/a.swr", "a")]);
    let mut tab = database.tab();
    tab.read("replays/a.swr").unwrap_err();
    tab.start_fetch();
    tab.fetched(Err("the disk failed".into()));
    assert_eq!(tab.read("replays/a.swr").unwrap_err().to_string(), "the disk failed");
    tab.retry();
    tab.read("replays/a.swr").unwrap_err();
    database.serve(&mut tab);
    assert_eq!(text(&mut tab, "replays/a.swr"), "a");
}
