//! A leaderboard's lines, its description, `player.json`, and the chunks of a game that was left unfinished.
#![no_main]

use std::{rc::Rc, sync::LazyLock};

use stackwell_engine::Setup;
use stackwell_fuzz::{assert_harmless, mashing, parts, play_alone, replay_file};
use stackwell_records::{Archive, BoardKey, MemoryStore, Playback, Replay, Store, score_table};
use stackwell_rules::RuleFile;

static GAME: LazyLock<Replay> = LazyLock::new(|| {
    play_alone(Setup::plain(RuleFile::preset("modern").unwrap().rules().clone(), 1)).replay()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let store = Rc::new(MemoryStore::default());
    let key = BoardKey::of(&GAME.start().setups()[0], GAME.about.marks);
    let mut parts = parts(input);
    for path in [format!("scores/{key}.jsonl"), format!("scores/{key}.json"), "player.json".into()] {
        store.write(&path, parts.next().unwrap_or_default()).unwrap();
    }
    store.write("unfinished/game.swr", &replay_file(parts)).unwrap();
    let archive = Archive::new(store);

    assert_harmless(&(archive.last_name() + &archive.boards().unwrap()[0].heading()));
    let boards = [archive.leaderboard(key).unwrap()];
    let (mut text, mut json) = (Vec::new(), Vec::new());
    score_table::write_text(&mut text, &boards, usize::MAX).unwrap();
    score_table::write_csv(&mut text, &boards, usize::MAX).unwrap();
    assert_harmless(str::from_utf8(&text).unwrap());
    score_table::write_json(&mut json, &boards, usize::MAX).unwrap();
    let rows: Vec<serde_json::Value> = serde_json::from_slice(&json).unwrap();
    assert_eq!(rows.len(), boards[0].history().len());

    // Whatever the files held, a new game is kept, and no old one is lost. Saving is slow, so few inputs get it.
    if input.len().is_multiple_of(8) {
        let saved = archive.save(&GAME).unwrap();
        let after = archive.leaderboard(key).unwrap();
        assert!(after.place(&saved.replay).is_some());
        assert!(boards[0].history().iter().all(|score| after.place(&score.replay).is_some()));
    }

    for game in archive.unfinished().iter().filter(|game| game.replay.ticks() < 4000) {
        let (mut recorder, mut journal) = archive.resume(game).unwrap();
        for held in mashing(1).take(130) {
            recorder.step(&[held], &mut |_, _| {});
            journal.keep(&recorder).unwrap();
        }
        let (replay, damage) = archive.replay(&journal.finish(&recorder).unwrap().replay).unwrap();
        assert_eq!((damage, Playback::new(replay).divergence()), (None, None));
    }
});
