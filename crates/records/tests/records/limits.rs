//! Files past the limits of `docs/reference/limits.md`. Those of replays, links and `sim` are with their other tests.

use std::fs;
use std::rc::Rc;

use stackwell_records::{Archive, FolderStore, MAX_REPLAY_BYTES, MemoryStore, Replay, Store, Unreadable};
use stackwell_records::{fm2, fumen};

use crate::play::zen;

#[test]
fn a_huge_file_in_the_store_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    let error = FolderStore::new(folder.path()).read("huge").unwrap_err();
    assert_eq!(error.to_string(), "it is too large: the limit is 64 MB");
}

#[cfg(unix)]
#[test]
fn a_pipe_in_the_store_is_neither_read_nor_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (pipe, store) = (folder.path().join("pipe"), FolderStore::new(folder.path()));
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    for outcome in [store.read("pipe").map(drop), store.write("pipe", b"?"), store.append("pipe", b"?")] {
        assert_eq!(outcome.unwrap_err().to_string(), "it is not an ordinary file");
    }
    assert!(!pipe.is_file());
}

#[test]
fn a_huge_position_is_refused() {
    let store = Rc::new(MemoryStore::default());
    store.write("positions/huge.json", &vec![b' '; (4 << 20) + 1]).unwrap();
    assert!(Archive::new(store).positions().1[0].to_string().ends_with("the limit is 4 MB"));
}

#[test]
fn a_huge_replay_or_movie_is_refused() {
    let mut file = zen(1, 1).replay().to_bytes();
    file.resize(MAX_REPLAY_BYTES + 1, 0);
    assert_eq!(Replay::read(&file).unwrap_err(), Unreadable::TooLarge);
    let error = fm2::import(&vec![0; fm2::MAX_MOVIE_BYTES + 1], 0).unwrap_err();
    assert!(error.cause.ends_with("the limit is 40 MB"));
}

#[test]
fn a_fumen_has_at_most_so_many_pages_and_characters() {
    let pages = |count: usize| fumen::decode(&format!("v115@{}", "vhAAgH".repeat(count)));
    assert_eq!(pages(10_000).unwrap().len(), 10_000);
    assert!(pages(10_001).unwrap_err().to_string().ends_with("the limit is 10000 pages"));
    assert!(pages(200_000).unwrap_err().to_string().ends_with("the limit is 1048576 characters"));
}

#[test]
fn a_score_line_cannot_make_a_table_wide() {
    let store = Rc::new(MemoryStore::default());
    let archive = Archive::new(store.clone());
    let (key, mut score) = archive.save(&zen(1, 1).replay()).unwrap().score.unwrap();
    let long = "a".repeat(1000);
    score.name = long.clone();
    score.figures.grade = Some((1, long.clone()));
    for replay in [score.replay.clone(), long] {
        score.replay = replay;
        store
            .append(&format!("scores/{key}.jsonl"), format!("{}\n", serde_json::json!(score)).as_bytes())
            .unwrap();
    }
    let board = archive.leaderboard(key).unwrap();
    let [read] = board.history() else { panic!("there is one score") };
    assert_eq!(
        (read.name.len(), read.figures.grade.as_ref().unwrap().1.len(), board.unreadable),
        (64, 64, 1)
    );
}
