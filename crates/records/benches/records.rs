//! Times opening leaderboards among 50,000 games and seeking in an hour's game, and shows how time and memory grow
//! with a player's files.

#[path = "../tests/records/play.rs"]
mod play;

use std::hint::black_box;
use std::rc::Rc;
use std::time::{Duration, Instant};

use stackwell_engine::Tick;
use stackwell_records::{
    Archive, Backup, FolderStore, MemoryStore, Playback, Replay, Restore, RuleFolder, Statistics, Store,
};
use stackwell_rules::RuleFile;

const GAMES: usize = 50_000;
const MENU: Duration = Duration::from_millis(100);
const FRAME: Duration = Duration::from_micros(16_667);

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn median<T>(mut work: impl FnMut() -> T) -> Duration {
    let mut times = [(); 7].map(|()| timed(&mut work));
    times.sort();
    times[3]
}

fn report(what: &str, time: Duration, budget: Option<Duration>) {
    let share = budget.map(|it| format!("{:.2} of {it:.1?}", time.as_secs_f64() / it.as_secs_f64()));
    println!("{what:<52} {:>8.2} ms  {}", time.as_secs_f64() * 1000.0, share.unwrap_or_default());
}

fn leaderboards(boards: usize) {
    let folder = tempfile::tempdir().unwrap();
    let store = Rc::new(FolderStore::new(folder.path()));
    let archive = Archive::new(store.clone());
    let mut game = play::recorder("modern", "marathon", 1);
    game.about_mut().names = vec!["Zoë".into()];
    play::play(&mut game, 1, 600);
    let (key, score) = archive.save(&game.replay()).unwrap().score.unwrap();
    let description = store.read(&format!("scores/{key}.json")).unwrap().unwrap();

    // The one real score is varied and written in bulk, as 50,000 synced saves would take minutes.
    let mut random = fastrand::Rng::with_seed(1);
    for board in 0..boards {
        let (mut key, mut score, mut lines) = (key, score.clone(), String::new());
        key.level += board as u32;
        for _ in 0..GAMES / boards {
            score.replay = format!("20261225-063000-{:08x}", random.u32(..));
            score.date += 300;
            score.figures.score = random.u64(..1_000_000);
            lines += &format!("\n{}\n", serde_json::to_string(&score).unwrap());
        }
        std::fs::write(folder.path().join(format!("scores/{key}.jsonl")), lines).unwrap();
        std::fs::write(folder.path().join(format!("scores/{key}.json")), &description).unwrap();
    }
    assert_eq!(archive.boards().unwrap().len(), boards);
    assert_eq!(archive.leaderboard(key).unwrap().history().len(), GAMES / boards);
    let menu = median(|| (archive.boards(), archive.unfinished()));
    report(&format!("{GAMES} games on {boards} boards: list the boards"), menu, Some(MENU));
    report(
        &format!("{GAMES} games on {boards} boards: open one"),
        median(|| archive.leaderboard(key)),
        Some(MENU),
    );
}

/// Reports the time of `work`, and the most that it had allocated at once.
fn weigh<T>(what: &str, work: impl FnOnce() -> T) {
    let mut time = Duration::ZERO;
    let memory = allocation_counter::measure(|| time = timed(work));
    report(&format!("{what}, in {:.1} MB", memory.bytes_max as f64 / f64::from(1 << 20)), time, None);
}

/// A player with so many rule files, and as many replays.
fn library(count: usize) {
    let store = Rc::new(MemoryStore::default());
    let replay = play::zen(1, 3600).replay().to_bytes();
    for (number, preset) in (0..count).zip(["modern", "nes", "tgm3", "lj65-center"].iter().cycle()) {
        let text = format!("extends = '{preset}'\nwell.width = {}", 8 + number % 5);
        store.write(&format!("rules/game-{number}.toml"), text.as_bytes()).unwrap();
        store.write(&format!("replays/{number}.swr"), &replay).unwrap();
    }
    let folder = RuleFolder::new(store.clone());
    let load = |name: &String| RuleFile::load(name, &folder).unwrap();
    weigh(&format!("{count} rule files: load"), || folder.names().iter().map(load).collect::<Vec<_>>());

    let file = tempfile::tempfile().unwrap();
    weigh(&format!("{} files: back up", 2 * count), || {
        let mut backup = Backup::writing(&Archive::new(store), &file).unwrap();
        while !backup.step().unwrap() {}
        backup.close().unwrap();
    });
    weigh(&format!("{} files: restore to memory", 2 * count), || {
        let mut restore = Restore::reading(&Archive::new(Rc::new(MemoryStore::default())), file).unwrap();
        while !restore.step().unwrap() {}
    });
}

fn main() {
    [50, 500, 5000].into_iter().for_each(library);
    leaderboards(1);
    leaderboards(1000);

    println!("ten minutes of fast play: {} bytes", play::zen(1, 36_000).replay().to_bytes().len());
    let hour = play::zen(1, 216_000).replay();
    let file = hour.to_bytes();
    report("an hour's game: read and check", median(|| Playback::new(Replay::read(&file).unwrap().0)), None);
    report("an hour's game: statistics", median(|| Statistics::of(&hour)), None);
    let (mut playback, mut random) = (Playback::new(hour), fastrand::Rng::with_seed(1));
    let seeks = (0..1000).map(|_| timed(|| playback.seek(Tick(random.u32(..=216_000)))));
    report("an hour's game: the slowest of 1000 seeks", seeks.max().unwrap(), Some(FRAME));
}
