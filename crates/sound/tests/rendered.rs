//! What comes out of the mixer.

use stackwell_sound::{Cue, Effect, EffectSet, Mixer, Song};

/// Low, so that whole songs render quickly.
const RATE: u32 = 16_000;
const VICTORY: Cue = Cue::Effect(EffectSet::Chip, Effect::Victory);

fn play() -> Cue {
    Cue::Play(Song::named("lantern").unwrap())
}

fn mixer(cues: &[Cue]) -> Mixer {
    let mut mixer = Mixer::new(RATE);
    cues.iter().for_each(|cue| mixer.apply(cue.clone()));
    mixer
}

fn take(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    let mut samples = vec![f32::NAN; 2 * (seconds * RATE as f32) as usize];
    mixer.fill(&mut samples);
    samples
}

fn render(cues: &[Cue], seconds: f32) -> Vec<f32> {
    take(&mut mixer(cues), seconds)
}

fn whole_effect(set: EffectSet, effect: Effect) -> Vec<f32> {
    let mut mixer = mixer(&[Cue::Effect(set, effect)]);
    let mut samples = Vec::new();
    while !mixer.is_idle() {
        samples.extend(take(&mut mixer, 0.01));
        assert!(samples.len() < 10 * RATE as usize, "{set:?} {effect:?} lasts over five seconds");
    }
    samples
}

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

fn correlation(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

/// The rise and fall of loudness about its mean, in windows of `frames`.
fn contour(samples: &[f32], frames: usize) -> Vec<f32> {
    let levels: Vec<_> = samples.chunks_exact(2 * frames).map(loudness).collect();
    let mean = levels.iter().sum::<f32>() / levels.len() as f32;
    levels.into_iter().map(|level| level - mean).collect()
}

/// The frequency of a steady wave, from the spacing of its falls through zero.
fn hertz(samples: &[f32]) -> f32 {
    let left: Vec<_> = samples.iter().step_by(2).collect();
    let falls: Vec<_> = (1..left.len()).filter(|&i| *left[i - 1] > 0.0 && *left[i] <= 0.0).collect();
    (falls.len() - 1) as f32 * RATE as f32 / (falls[falls.len() - 1] - falls[0]) as f32
}

fn during(samples: &[f32], from: f32, to: f32) -> &[f32] {
    &samples[2 * (from * RATE as f32) as usize..2 * (to * RATE as f32) as usize]
}

fn every_effect() -> Vec<Effect> {
    use Effect::*;
    let play = [Shift, Turn, InitialRotation, Flip, Hold, Land, Lock, HardDrop, Spin, PerfectClear, Settle];
    let news = [LevelUp, SectionPassed, GradeUp, GarbageWarning, GarbageRise, GameOver, Victory, Rocket];
    let honours = [Star, PersonalBest, GrandMaster];
    let screens = [CountdownTick, CountdownGo, Pause, MenuMove, MenuAccept, MenuBack];
    let counted = (1..=5).map(|lines| Clear { lines }).chain((1..=16).map(|count| Combo { count }));
    let previews = (0..64).map(|piece| Preview { piece });
    let colour = [Swap, Pull, Throw, GarbageFall, Link { count: 1 }, Link { count: 24 }, Pop { count: 1 }];
    play.into_iter()
        .chain(colour)
        .chain(news)
        .chain(honours)
        .chain(screens)
        .chain(counted)
        .chain(previews)
        .collect()
}

#[test]
fn songs_and_sets_are_found_by_id() {
    assert_eq!(
        Song::ids().into_iter().filter_map(Song::named).collect::<Vec<_>>(),
        Song::all().collect::<Vec<_>>()
    );
    assert_eq!(Song::named(" Snowfall ").as_ref().map(Song::title), Some("Snowfall"));
    assert_eq!(EffectSet::named("MAZE"), Some(EffectSet::Maze));
    assert_eq!((Song::named("maze"), EffectSet::named("")), (None, None));
}

#[test]
fn songs_are_long_even_clean_and_loop_in_time() {
    for song in Song::all() {
        let seconds = song.duration().unwrap().as_secs_f32();
        assert!(seconds >= 60.0, "{song:?} lasts {seconds} s");
        let samples = render(&[Cue::Play(song.clone())], seconds + 8.0);
        assert!(peak(&samples) < 0.7, "{song:?} reaches the limiter: {}", peak(&samples));
        for level in samples.chunks_exact(8 * RATE as usize).map(loudness) {
            assert!((0.05..0.16).contains(&level), "{song:?} has a passage at {level}");
        }
        let [first, again] = [0.0, seconds].map(|at| contour(during(&samples, at + 1.0, at + 7.0), 500));
        assert!(correlation(&first, &again) > 0.8, "{song:?}: {}", correlation(&first, &again));
    }
}

#[test]
fn hurry_plays_the_same_music_in_five_sevenths_of_the_time() {
    let play = || Cue::Play(Song::named("snowfall").unwrap());
    let plain = render(&[play()], 14.0);
    let hurried = render(&[play(), Cue::Hurry(true)], 10.0);
    assert!(correlation(&contour(&plain, 700), &contour(&hurried, 500)) > 0.8);
    assert!(correlation(&contour(&plain, 500), &contour(&hurried, 500)) < 0.3);
    assert_eq!(render(&[play(), Cue::Hurry(true), Cue::Hurry(false)], 14.0), plain);
}

#[test]
fn every_effect_is_audible_clean_and_unlike_the_others() {
    let mut heard: Vec<(EffectSet, Effect, Vec<f32>)> = Vec::new();
    for &set in EffectSet::ALL {
        for effect in every_effect() {
            let samples = whole_effect(set, effect);
            assert!((0.04..0.7).contains(&peak(&samples)), "{set:?} {effect:?}: {}", peak(&samples));
            assert!(peak(&samples[samples.len() - 2..]) < 0.001, "{set:?} {effect:?} ends with a click");
            for (other_set, other, other_samples) in &heard {
                let likeness = correlation(&samples, other_samples);
                assert!(likeness < 0.9, "{set:?} {effect:?} is {likeness} like {other_set:?} {other:?}");
            }
            heard.push((set, effect, samples));
        }
    }
}

#[test]
fn counts_out_of_range_sound_like_the_nearest() {
    let chip = |effect| whole_effect(EffectSet::Chip, effect);
    assert_eq!(chip(Effect::Clear { lines: 0 }), chip(Effect::Clear { lines: 1 }));
    assert_eq!(chip(Effect::Clear { lines: u32::MAX }), chip(Effect::Clear { lines: 5 }));
    assert_eq!(chip(Effect::Combo { count: u32::MAX }), chip(Effect::Combo { count: 16 }));
    assert_eq!(chip(Effect::Preview { piece: 255 }), chip(Effect::Preview { piece: 45 }));
}

#[test]
fn the_countdown_is_a_440_at_any_sample_rate() {
    for rate in [RATE, 44_100, 48_000, 192_000] {
        let mut mixer = Mixer::new(rate);
        mixer.apply(Cue::Effect(EffectSet::Chip, Effect::CountdownTick));
        let mut samples = vec![0.0; 2 * rate as usize / 10];
        mixer.fill(&mut samples);
        let pitch = hertz(&samples) * rate as f32 / RATE as f32;
        assert!((pitch - 440.0).abs() < 1.5, "{pitch} Hz at {rate}");
    }
}

#[test]
fn a_combo_rises_in_pitch() {
    for &set in EffectSet::ALL {
        let pitch = |count| hertz(during(&whole_effect(set, Effect::Combo { count }), 0.18, 0.22));
        for count in 1..16 {
            assert!(pitch(count + 1) > pitch(count) * 1.04, "{set:?} {count}");
        }
    }
}

#[test]
fn each_link_of_a_chain_is_a_step_higher() {
    for &set in EffectSet::ALL {
        let pitch = |count| hertz(during(&whole_effect(set, Effect::Link { count }), 0.13, 0.27));
        for count in 1..24 {
            assert!(pitch(count + 1) > pitch(count) * 1.04, "{set:?} {count}");
        }
    }
}

#[test]
fn the_volumes_are_independent() {
    let (music, effect) = (render(&[play()], 1.0), render(&[VICTORY], 1.0));
    assert_eq!(render(&[Cue::EffectsVolume(0), play(), VICTORY], 1.0), music);
    assert_eq!(render(&[Cue::MusicVolume(0), play(), VICTORY], 1.0), effect);
    assert_eq!(render(&[Cue::EffectsVolume(255), VICTORY], 1.0), effect);
    for (cues, full) in [([Cue::MusicVolume(50), play()], music), ([Cue::EffectsVolume(50), VICTORY], effect)]
    {
        assert!((loudness(&render(&cues, 1.0)) / loudness(&full) - 0.25).abs() < 0.01);
    }
}

#[test]
fn each_way_of_silencing_fades_and_then_idles() {
    assert!(mixer(&[]).is_idle() && mixer(&[VICTORY, Cue::DropEffects]).is_idle());
    let music = [Cue::Stop, Cue::Pause, Cue::MusicVolume(0)].map(|stop| (play(), stop));
    for (start, stop) in
        music.into_iter().chain([(VICTORY, Cue::DropEffects), (VICTORY, Cue::EffectsVolume(0))])
    {
        let mut mixer = mixer(std::slice::from_ref(&start));
        take(&mut mixer, 0.5);
        mixer.apply(stop.clone());
        assert!(!mixer.is_idle());
        let fade = take(&mut mixer, 0.02);
        assert!(correlation(&fade[..32], &render(&[start], 0.51)[RATE as usize..][..32]) > 0.99, "{stop:?}");
        assert!(mixer.is_idle(), "{stop:?}");
        assert_eq!(peak(&take(&mut mixer, 0.5)), 0.0, "{stop:?}");
    }
}

#[test]
fn a_song_dies_away_over_two_seconds() {
    let (mut dying, whole) = (mixer(&[play(), Cue::DieAway]), render(&[play()], 2.0));
    let samples = take(&mut dying, 2.1);
    let share =
        |from| loudness(during(&samples, from, from + 0.2)) / loudness(during(&whole, from, from + 0.2));
    assert!(share(0.0) > 0.8 && (0.2..0.3).contains(&share(0.9)) && share(1.8) < 0.02);
    assert!(dying.is_idle());
}

#[test]
fn a_paused_song_keeps_its_place() {
    let resumed_after = |seconds| {
        let mut mixer = mixer(&[play()]);
        take(&mut mixer, 2.0);
        mixer.apply(Cue::Pause);
        take(&mut mixer, seconds);
        mixer.apply(Cue::Resume);
        take(&mut mixer, 2.0)
    };
    assert_eq!(resumed_after(0.5), resumed_after(3.0));
    let unbroken = render(&[play()], 4.5);
    assert!(
        correlation(&contour(&resumed_after(0.5), 800), &contour(during(&unbroken, 2.012, 4.012), 800)) > 0.9
    );
}

#[test]
fn everything_at_once_does_not_clip() {
    let mut cues = vec![play()];
    for &set in EffectSet::ALL {
        cues.extend(every_effect().into_iter().map(|effect| Cue::Effect(set, effect)));
    }
    assert!((0.7..1.0).contains(&peak(&render(&cues, 1.0))));
    assert_eq!(render(&[VICTORY; 1000], 1.0), render(&[VICTORY], 1.0));
}

#[test]
fn the_size_of_the_buffer_changes_nothing() {
    let cues = [play(), VICTORY];
    let whole = render(&cues, 1.0);
    let (mut mixer, mut pieces) = (mixer(&cues), vec![0.0; whole.len()]);
    pieces.chunks_mut(37).for_each(|piece| mixer.fill(piece));
    assert_eq!(pieces, whole);
}
