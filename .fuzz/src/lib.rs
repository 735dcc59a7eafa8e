//! What the fuzz targets share. The header of `run` says how to run them.

use stackwell_engine::{Buttons, Match, PlayerId, Setup, Tick};
use stackwell_records::{About, Playback, Recorder, Replay, Statistics};

/// Parts an input that stands for several files or chunks.
const DIVIDER: &[u8] = b"\n--\n";
/// A longer replay is read but not played, which would only slow the search.
const MAX_PLAYED_TICKS: u32 = 4000;

pub fn parts(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(input);
    std::iter::from_fn(move || {
        let whole = rest?;
        let end = whole.windows(DIVIDER.len()).position(|it| it == DIVIDER);
        rest = end.map(|end| &whole[end + DIVIDER.len()..]);
        Some(&whole[..end.unwrap_or(whole.len())])
    })
}

/// A replay file with sound packing and checksums. Each part is a chunk's kind and its contents.
pub fn replay_file<'a>(chunks: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut file = b"\x89SWR\r\n\x1a\x01".to_vec();
    for (kind, contents) in chunks.filter_map(<[u8]>::split_first) {
        let (start, length) = (file.len(), contents.len() as u16);
        file.push(*kind);
        file.extend((u32::from(length) + 5).to_le_bytes());
        // One stored block of DEFLATE.
        file.push(1);
        file.extend([length, !length].into_iter().flat_map(u16::to_le_bytes));
        file.extend(&contents[..length.into()]);
        file.extend(crc32fast::hash(&file[start..]).to_le_bytes());
    }
    file
}

/// Nothing in the text could act on a terminal.
#[track_caller]
pub fn assert_harmless(text: &str) {
    assert!(!text.contains(|it: char| it.is_control() && it != '\n'), "{text:?}");
}

/// Buttons that are the same on every run, with many drops.
pub fn mashing(mut state: u32) -> impl Iterator<Item = Buttons> {
    std::iter::repeat_with(move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let held = Buttons::from_bits((state >> 21 & state >> 10) as u16);
        std::iter::repeat_n(held, 1 + (state >> 8 & 3) as usize)
    })
    .flatten()
}

/// Plays some ticks, and looks at all that a screen would.
pub fn play(start: Match, ticks: usize) -> Recorder {
    let mut recorder = Recorder::new(start, About::default());
    for (first, second) in mashing(1).zip(mashing(2)).take(ticks) {
        recorder.step(&[first, second, first], &mut |_, _| {});
        for view in recorder.game().views() {
            std::hint::black_box((view.phase(), view.ghost(), view.lock_progress(), view.shift_charge()));
            std::hint::black_box((view.goal(), view.grade(), view.section_end(), view.level_frames_left()));
        }
        if recorder.game().is_over() {
            break;
        }
    }
    recorder
}

pub fn play_alone(setup: Setup) -> Recorder {
    play(Match::solo(setup), 400)
}

/// A replay that was read can be shown, played, taken over and written again.
pub fn check_replay(replay: Replay) {
    assert_harmless(&(replay.title() + &replay.about.name(PlayerId::FIRST) + replay.engine()));
    assert_harmless(&replay.summary().map(|summary| replay.describe(summary)).unwrap_or_default());
    if replay.ticks() > MAX_PLAYED_TICKS {
        return;
    }
    for statistics in Statistics::of(&replay) {
        assert!(statistics.speeds().all(f64::is_finite));
    }
    let mut playback = Playback::new(replay);
    playback.seek(Tick(playback.end().0 / 2));
    let mut recorder = playback.take_over();
    recorder.rewind(recorder.last_entry(PlayerId::FIRST));
    mashing(3).take(100).for_each(|held| recorder.step(&[held; Match::MAX_PLAYERS], &mut |_, _| {}));

    let (read, damage) = Replay::read(&recorder.replay().to_bytes()).expect("what we write can be read");
    assert!(damage.is_none() && read.buttons().eq(recorder.replay().buttons()));
    assert_eq!(Playback::new(read).divergence(), None);
}
