//! Games far longer than anyone plays. They take half a minute, so they run only when they are asked for:
//!
//! ```text
//! cargo test --workspace --test ten_hours -- --ignored --nocapture
//! ```
//!
//! Each records ten hours with overflow checks on, and then reads and verifies the replay. In `modern`, `nes`, `tgm1`
//! and `lj65-center` the well is four wide and has only the bar, so that every piece clears a line. A fifth game is
//! `modern` in Zen, with all its pieces. Each prints its result, the size of its file, and the memory that it ends with,
//! which may be no more than the buttons, a snapshot for every 1,024 ticks and the statistics take.

#[path = "records/play.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod play;

use stackwell_engine::{Buttons, Event, Game, Match, PlayerId, Setup, Tick};
use stackwell_records::{
    About, Archive, Figures, MAX_TICKS, MemoryStore, Playback, Recorder, Replay, Statistics, text,
};
use stackwell_rules::{NoFiles, RuleFile};

const SECONDS: u64 = 10 * 60 * 60;

/// A preset with no goal, and only a bar as wide as its well. Every piece clears a line at any speed, so the
/// figures grow as fast as the rules let them, and can be worked out.
fn bars(preset: &str, keys: &str) -> Setup {
    let text = format!(
        "extends = '{preset}'\n{keys}\nwell.width = 4\nprogress.stage = [{{}}]\n\
         randomizer = {{ picker = 'uniform', never_first = [] }}\n[[piece]]\nname = 'I'\nshape = '####'"
    );
    let file = RuleFile::parse("bars.toml", text.as_bytes(), &NoFiles);
    Setup::plain(file.unwrap_or_else(|error| panic!("{error}")).rules().clone(), 1)
}

fn tapping(button: Buttons) -> impl Iterator<Item = Buttons> {
    [button, Buttons::NONE].into_iter().cycle()
}

/// Plays for ten hours, and checks all that is the same in every game. Also returns the points of its clears.
fn play(name: &str, setup: Setup, buttons: impl Iterator<Item = Buttons>) -> (Figures, u64) {
    let ticks = setup.rules().clock_rate().of(SECONDS) as usize;
    let mut statistics = Statistics::new(&setup);
    let mut recorder = Recorder::new(Match::solo(setup), About::default());
    let (mut events, mut score, mut cleared) = (Vec::new(), 0, 0);
    let memory = allocation_counter::measure(|| {
        for held in buttons.take(ticks) {
            events.clear();
            recorder.step(&[held], &mut |_, event| events.push(event));
            let view = recorder.game().view(PlayerId::FIRST);
            statistics.observe(&view, &events);
            assert!(view.score() >= std::mem::replace(&mut score, view.score()));
            for event in &events {
                if let Event::Counted(outcome) = event {
                    cleared += outcome.points;
                }
            }
        }
    });

    let file = recorder.replay().to_bytes();
    let (replay, damage) = Replay::read(&file).unwrap();
    let playback = Playback::new(replay);
    assert_eq!((damage, playback.divergence(), playback.end().0 as usize), (None, None, ticks));
    let figures = playback.summary().players[0].clone();
    println!("{name}: {figures}; {} bytes of memory, {} of file", memory.bytes_current, file.len());
    assert_eq!(figures, Figures::of(&recorder.game().view(PlayerId::FIRST)));
    assert_eq!((figures.ending, statistics.samples().len() as u64), (None, SECONDS));
    assert_eq!(statistics.line_times().len(), figures.lines as usize);
    assert!(["9:59:59.98", "9:59:59.99", "10:00:00.00"].contains(&&*text::time(figures.milliseconds)));

    // A list may have room for twice what it holds.
    let lists = size_of::<[Buttons; 2]>() * ticks
        + size_of::<u32>() * ticks / 256
        + size_of_val(statistics.samples())
        + size_of_val(statistics.line_times());
    let snapshots = (size_of::<Game>() + 32) * (ticks / 1024);
    assert!(memory.bytes_current as usize <= 2 * lists + snapshots);
    (figures, cleared)
}

#[test]
#[ignore = "long"]
fn modern() {
    let (figures, cleared) = play("modern", bars("modern", ""), tapping(Buttons::UP));
    assert_eq!((figures.lines, figures.level), (figures.pieces, 1 + figures.lines / 10));
    assert!(figures.score >= cleared && cleared > u32::MAX.into());
}

#[test]
#[ignore = "long"]
fn modern_zen_with_its_own_pieces() {
    let (figures, _) = play("zen", play::setup("modern", "zen", 1), play::hands(1));
    assert!(figures.pieces > 100_000 && figures.level == 1);
}

#[test]
#[ignore = "long"]
fn nes() {
    let (figures, _) = play("nes", bars("nes", "with.uncapped = true"), tapping(Buttons::NONE));
    let singles = (1..=u64::from(figures.lines)).map(|lines| 40 * (lines / 10 + 1));
    assert_eq!((figures.level, figures.score), (figures.lines / 10, singles.sum()));
    assert!(figures.lines > 40_000);
}

#[test]
#[ignore = "long"]
fn arcade() {
    let (figures, cleared) = play("tgm1", bars("tgm1", ""), tapping(Buttons::DOWN));
    assert_eq!((figures.lines, figures.level, figures.score), (figures.pieces, 999, cleared));
}

#[test]
#[ignore = "long"]
fn lj65() {
    let (figures, cleared) = play("lj65", bars("lj65-center", ""), tapping(Buttons::DOWN));
    assert_eq!(figures.lines, figures.pieces);
    assert!(figures.score >= cleared && cleared > u32::MAX.into());
}

#[test]
#[ignore = "long"]
fn play_goes_on_past_the_longest_replay_and_spoils_none_of_it() {
    let mut recorder = play::recorder("modern", "zen", 1);
    let mut journal = Archive::new(std::rc::Rc::new(MemoryStore::default())).journal(&recorder);
    (0..MAX_TICKS).for_each(|_| recorder.step(&[Buttons::NONE], &mut |_, _| {}));
    assert_eq!(journal.keep(&recorder), Ok(()));
    (0..5000).for_each(|_| recorder.step(&[Buttons::NONE], &mut |_, _| {}));
    assert!(journal.keep(&recorder).unwrap_err().to_string().contains("as long as a replay can be"));
    recorder.rewind(recorder.last_entry(PlayerId::FIRST));
    assert_eq!(recorder.game().tick(), Tick(MAX_TICKS + 5000));
    let (replay, damage) = Replay::read(&recorder.replay().to_bytes()).unwrap();
    assert_eq!((replay.ticks(), damage, Playback::new(replay).divergence()), (MAX_TICKS, None, None));
}
