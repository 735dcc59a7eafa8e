use stackwell_engine::{Buttons, Contest, Event, Match, PlayerId, Tick};
use stackwell_records::{About, Damage, Playback, Recorder, Replay, Statistics, Unreadable};

use crate::play::{play, recorder, setup, zen};

fn digests(game: &Match) -> Vec<u64> {
    game.views().map(|view| view.digest()).collect()
}

pub fn reopened(recorder: &Recorder) -> Playback {
    let (replay, damage) = Replay::read(&recorder.replay().to_bytes()).unwrap();
    let mut playback = Playback::new(replay);
    playback.seek(Tick(u32::MAX));
    assert_eq!((damage, playback.divergence()), (None, None));
    assert_eq!(digests(playback.game()), digests(recorder.game()));
    playback
}

/// The file with each chunk's unpacked contents edited, and its checksums made right again.
pub fn edited(file: &[u8], mut edit: impl FnMut(u8, &mut Vec<u8>)) -> Vec<u8> {
    let (mut out, mut rest) = (file[..8].to_vec(), &file[8..]);
    while let [kind, a, b, c, d, after @ ..] = rest {
        let (packed, after) = after.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        let mut contents = miniz_oxide::inflate::decompress_to_vec(packed).unwrap();
        edit(*kind, &mut contents);
        let packed = miniz_oxide::deflate::compress_to_vec(&contents, 1);
        let chunk = [&[*kind][..], &(packed.len() as u32).to_le_bytes(), &packed].concat();
        out.extend([&chunk[..], &crc32fast::hash(&chunk).to_le_bytes()].concat());
        rest = &after[4..];
    }
    out
}

pub fn replaced(file: &[u8], chunk: u8, old: &str, new: &str) -> Vec<u8> {
    edited(file, |kind, json| {
        if kind == chunk {
            *json = String::from_utf8_lossy(json).replacen(old, new, 1).into_bytes();
        }
    })
}

#[test]
fn every_preset_plays_again_from_its_file() {
    for preset in stackwell_rules::presets() {
        let mut game = recorder(preset, "marathon", 3);
        play(&mut game, 3, 3000);
        assert_eq!(
            reopened(&game).replay().start().setups()[0].rules(),
            game.game().view(PlayerId::FIRST).rules()
        );
    }
}

#[test]
fn a_match_at_two_frame_rates_plays_again() {
    for contest in [Contest::Score, Contest::Garbage { travel: 8 }] {
        let setups = [setup("modern", "marathon", 1), setup("nes-pal", "marathon", 2)];
        let mut game = Recorder::new(Match::new(setups.into(), contest).unwrap(), About::default());
        play(&mut game, 5, 30_000);
        assert!(game.game().verdict().is_some());
        assert_eq!(reopened(&game).replay().title(), "Modern against NES PAL");
        assert_eq!(reopened(&game).summary().verdict, game.game().verdict());
    }
}

#[test]
fn any_buttons_survive_the_file() {
    let (mut game, mut random) = (recorder("modern", "zen", 1), fastrand::Rng::with_seed(1));
    for frames in [1, 15, 16, 17, 255, 256, 257, 5000].into_iter().chain([1; 3000]) {
        let held = Buttons::from_bits(random.u16(..));
        (0..frames).for_each(|_| game.step(&[held], &mut |_, _| {}));
    }
    assert!(reopened(&game).replay().buttons().eq(game.replay().buttons()));
}

#[test]
fn ten_minutes_of_fast_play_take_under_20_kb() {
    let replay = zen(1, 36_000).replay();
    let statistics = &Statistics::of(&replay)[0];
    assert!(statistics.pieces_a_second() > 3.0 && statistics.keys_a_piece() > 3.0);
    assert!(replay.to_bytes().len() < 20_000, "{}", replay.to_bytes().len());
}

#[test]
fn seeking_gives_the_same_game_as_playing() {
    let mut playback = Playback::new(zen(2, 5000).replay());
    let mut seen = vec![digests(playback.game())];
    while playback.step(&mut |_, _| {}) {
        seen.push(digests(playback.game()));
    }
    for tick in [4000, 1, 1024, 1023, 1025, 5000, 2048, 2047, 3333] {
        playback.seek(Tick(tick));
        assert_eq!(digests(playback.game()), seen[tick as usize]);
        assert_eq!(
            playback.game().view(PlayerId::FIRST).held(),
            playback.replay().held(Tick(tick - 1)).unwrap()[0]
        );
    }
}

#[test]
fn a_game_taken_over_or_rewound_is_marked_and_plays_again() {
    let mut playback = Playback::new(zen(2, 3000).replay());
    playback.seek(Tick(1500));
    let mut game = playback.take_over();
    play(&mut game, 9, 2000);
    game.rewind(Tick(1024));
    play(&mut game, 10, 1100);
    let again = reopened(&game);
    assert_eq!((again.end().0, again.replay().about.marks.rewound), (2124, true));
    assert_eq!(playback.end().0, 3000);
}

#[test]
fn undo_goes_back_one_piece_at_a_time() {
    for preset in ["modern", "nes", "tgm1"] {
        let mut game = recorder(preset, "marathon", 4);
        (0..20_000).for_each(|_| game.step(&[Buttons::NONE], &mut |_, _| {}));
        let locked = game.game().view(PlayerId::FIRST).pieces();
        assert!(locked > 5);
        for pieces in (0..locked).rev() {
            game.rewind(game.last_entry(PlayerId::FIRST));
            assert_eq!(game.game().view(PlayerId::FIRST).pieces(), pieces, "{preset}");
            let mut enters = false;
            game.step(&[Buttons::NONE], &mut |_, event| enters |= matches!(event, Event::Entered { .. }));
            assert!(enters, "{preset}");
        }
        reopened(&game);
    }
}

#[test]
fn a_file_cut_or_changed_anywhere_says_so_and_gives_only_true_frames() {
    let whole = zen(1, 4500).replay();
    let file = whole.to_bytes();
    let mut lengths = Vec::new();
    for at in (0..file.len()).filter(|at| at % 23 == 0 || !(16..file.len() - 8).contains(at)) {
        let mut changed = file.clone();
        changed[at] ^= 0x10;
        for (replay, damage) in [&file[..at], &changed].into_iter().filter_map(|it| Replay::read(it).ok()) {
            let true_frames = whole.buttons().take(replay.ticks() as usize);
            assert!(damage.is_some() && replay.buttons().eq(true_frames), "byte {at}");
            lengths.push(replay.ticks());
        }
    }
    lengths.sort_unstable();
    lengths.dedup();
    assert_eq!(lengths, [0, 2048, 4096, 4500]);
    let (replay, damage) = Replay::read(&file[..file.len() - 1]).unwrap();
    assert_eq!((damage, Playback::new(replay).divergence()), (Some(Damage::CutOff { ticks: 4500 }), None));
}

#[test]
fn a_file_edited_with_care_diverges_at_a_named_frame() {
    let file = zen(1, 1000).replay().to_bytes();
    let divergence = |file: Vec<u8>| {
        Playback::new(Replay::read(&file).unwrap().0).divergence().map(|it| (it.matched.0, it.tick.0))
    };
    assert_eq!(divergence(replaced(&file, b'H', "\"seed\":1", "\"seed\":2")), Some((0, 256)));
    assert_eq!(divergence(replaced(&file, b'E', "\"score\":", "\"score\":9")), Some((768, 1000)));
}

#[test]
fn files_past_the_limits_are_refused() {
    let file = zen(1, 100).replay().to_bytes();
    let swollen = |chunk| {
        edited(&file, |kind, contents| {
            contents.resize(if kind == chunk { 5 << 20 } else { contents.len() }, b' ')
        })
    };
    assert_eq!(Replay::read(&swollen(b'H')).unwrap_err(), Unreadable::Altered);
    let endless = edited(&file, |kind, contents| {
        contents[4..8].iter_mut().filter(|_| kind == b'B').for_each(|it| *it = 255)
    });
    for file in [swollen(b'B'), endless] {
        assert!(matches!(Replay::read(&file).unwrap().1, Some(Damage::Altered { ticks: 0, .. })));
    }
    let crowded = replaced(&file, b'H', "\"piece\":[", &format!("\"piece\":[{}", "{},".repeat(50_000)));
    assert!(
        Replay::read(&crowded).unwrap_err().to_string().ends_with("too many objects: the limit is 50000")
    );
    let wide = Replay::read(&replaced(&file, b'H', "\"width\":10", "\"width\":99")).unwrap_err();
    assert!(wide.to_string().contains("width"), "{wide}");
    assert_eq!(Replay::read(&[&file[..7], &[2]].concat()).unwrap_err(), Unreadable::Newer(2));
    assert_eq!(Replay::read(b"version 3").unwrap_err(), Unreadable::NotAReplay);
}
