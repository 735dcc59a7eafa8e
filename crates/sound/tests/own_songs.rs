//! Songs that a player writes or brings.

use stackwell_sound::{Cue, Mixer, Song};

const RATE: u32 = 16_000;
const TUNE: &str = "tempo 120 beat 1 bar 4\ninstrument lead pulse level 10\nsection a\nchords Bb | Am\nlead bb4:4 | 1:2 5\norder a\n";

fn render(song: Song, seconds: u32) -> Vec<f32> {
    let (mut mixer, mut samples) = (Mixer::new(RATE), vec![0.0; (2 * RATE * seconds) as usize]);
    mixer.apply(Cue::Play(song));
    mixer.fill(&mut samples);
    samples
}

/// Half a second of A 440, as a mono WAV file.
fn wav(rate: u32) -> Vec<u8> {
    let sine = |at: u32| (at as f32 * 440.0 * std::f32::consts::TAU / rate as f32).sin() * 20_000.0;
    let data: Vec<u8> = (0..rate / 2).flat_map(|at| (sine(at) as i16).to_le_bytes()).collect();
    let length = data.len() as u32;
    let format = [16, 0x0001_0001, rate, rate * 2, 0x0010_0002].map(u32::to_le_bytes).concat();
    [b"RIFF", &(36 + length).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &length.to_le_bytes(), &data]
        .concat()
}

#[test]
fn a_recording_keeps_its_pitch_at_any_rate_and_loops() {
    for rate in [8_000, 44_100] {
        let samples = render(Song::from_recording("a.wav", wav(rate)).unwrap(), 3);
        let last_second: Vec<_> = samples[4 * RATE as usize..].iter().step_by(2).collect();
        let cycles = last_second.windows(2).filter(|pair| *pair[0] > 0.0 && *pair[1] <= 0.0).count();
        assert!(cycles.abs_diff(440) <= 1, "{cycles} Hz from {rate}");
    }
}

#[test]
fn what_is_no_recording_is_refused() {
    let refusal = |bytes: &[u8]| Song::from_recording("a.ogg", bytes).unwrap_err();
    assert_eq!(refusal(b""), "it is not an MP3, Ogg Vorbis or WAV file");
    assert_eq!(refusal(TUNE.as_bytes()), "it is not an MP3, Ogg Vorbis or WAV file");
    assert_eq!(refusal(&wav(8_000)[..44]), "it has no sound in it, or is damaged");
    let mut crowded = wav(8_000);
    crowded[22..24].fill(0xff);
    assert_eq!(refusal(&crowded), "it is not an MP3, Ogg Vorbis or WAV file");
}

#[test]
fn notation_reads_the_same_however_it_was_saved() {
    let clean = render(Song::from_notation("a.txt", TUNE).unwrap(), 4);
    assert!(clean.iter().any(|&sample| sample > 0.05));
    let typed =
        TUNE.replace("tempo", "#mine\n  Tempo").replace("lead bb4", "LEAD\tBb4").replace('\n', " \r\n");
    assert_eq!(render(Song::from_notation("a.txt", &typed).unwrap(), 4), clean);
}

#[test]
fn faulty_notation_is_refused_with_its_line() {
    let long = format!("order {}", "a ".repeat(2000));
    let crowded = format!("chords {0}\nlead {1}", ["C"; 257].join(" | "), "c4:4");
    for (old, new, fault) in [
        ("tempo 120", "tempo 0", "line 1: `0` must be from 20 to 400"),
        ("tempo 120", "tempo NaN", "line 1: `nan` must be from 20 to 400"),
        ("bar 4", "bar 0", "line 1: `0` must be from 1 to 96"),
        ("tempo 120 beat 1 bar 4", "tempo 120", "line 1: write it as `tempo 120 beat 4 bar 16`"),
        ("tempo 120 beat 1 bar 4", "", "line 6: `order` needs a `tempo` line above it"),
        ("level 10", "level 1e30", "line 2: `1e30` must be from 0 to 100"),
        ("level 10", "attack 0", "line 2: `0` must be from 1 to 5000"),
        ("bb4:4", "bb4:4294967295", "line 5: `4294967295` must be from 1 to 999"),
        ("bb4:4", "bb4:0", "line 5: `0` must be from 1 to 999"),
        ("bb4:4", "bb40:4", "line 5: `bb40` is not a note"),
        ("Am", "AM7", "line 4: `AM7` is not a chord"),
        ("Bb | Am", "Bb | | Am", "line 4: a bar has no chord"),
        ("order a", "order a+99", "line 6: `99` must be from 0 to 24"),
        ("order a", "order b", "line 6: there is no section `b` above"),
        ("order a", &long, "line 6: a song plays at most 256 sections"),
        ("chords Bb | Am\nlead bb4:4 | 1:2 5", &crowded, "line 4: a section has at most 256 bars"),
        ("order a", "", "there is nothing to play: a song needs a section with notes, and an `order`"),
    ] {
        assert_eq!(Song::from_notation("a.txt", &TUNE.replace(old, new)).unwrap_err(), fault);
    }
}
