//! Skipping through frames against its twin, which steps each of them.

use std::fmt::Debug;

use fastrand::Rng;
use stackwell_engine::{Buttons, Contest, Game, Match, Rules, Setup};
use stackwell_rules::{Choices, RuleFile, modes, presets, to_toml};

use crate::player::record_with_thought;
use crate::properties::{cases, random_choices, random_setup};
use crate::random_rules::{random_cursor_rules, random_rules};
use crate::rig::plan;

/// Runs from one frame to some seconds long, most of them of one button or none.
fn random_runs(rng: &mut Rng, frames: usize) -> Vec<Buttons> {
    use Buttons as B;
    let usual = [B::NONE, B::NONE, B::NONE, B::LEFT, B::RIGHT, B::LEFT, B::RIGHT, B::DOWN, B::CW, B::SKIP];
    let run = || {
        let held = match rng.u8(..8) {
            0 => B::from_bits(rng.u16(..) & rng.u16(..)),
            1 => usual[rng.usize(..usual.len())] | usual[rng.usize(..usual.len())],
            _ => usual[rng.usize(..usual.len())],
        };
        let longest = [1, 3, 12, 12, 40, 150][rng.usize(..6)];
        std::iter::repeat_n(held, rng.usize(1..=longest))
    };
    std::iter::repeat_with(run).flatten().take(frames).collect()
}

/// Compares every field, by way of the text that shows them all.
fn assert_same(skipped: &impl Debug, stepped: &impl Debug, context: impl Fn() -> String) {
    let (skipped, stepped) = (format!("{skipped:?}"), format!("{stepped:?}"));
    if skipped != stepped {
        let at = skipped.bytes().zip(stepped.bytes()).take_while(|(one, other)| one == other).count();
        let near = |text: &str| text.chars().skip(at.saturating_sub(120)).take(200).collect::<String>();
        panic!("skipped: {}\nstepped: {}\n{}", near(&skipped), near(&stepped), context());
    }
}

/// Plays the buttons both ways, in stretches of any length, and returns the frames played.
fn compare(setup: &Setup, mut buttons: &[Buttons], rng: &mut Rng) -> u32 {
    let (mut stepped, mut skipped) = (Game::new(setup), Game::new(setup));
    while !buttons.is_empty() && stepped.ending().is_none() {
        let (held, first) = (buttons[0], stepped.frame());
        let (is_one_run, is_heard) = (rng.u8(..4) == 0, rng.u8(..4) > 0);
        let length = match is_one_run {
            true => buttons.iter().take_while(|&&it| it == held).count(),
            false => rng.usize(..200).min(buttons.len()),
        };
        let stretch = buttons.split_off(..length).unwrap();
        let (mut expected, mut heard) = (Vec::new(), Vec::new());
        stretch.iter().for_each(|&held| stepped.step(setup, held, &mut |event| expected.push(event)));
        let mut hear = |event| heard.push(event);
        let listen = is_heard.then_some(&mut hear as _);
        let frames = match is_one_run {
            true => skipped.step_for(setup, held, length as u32, listen),
            false => skipped.step_through(setup, stretch, listen) as u32,
        };
        let context = || format!("after frame {first} and {stretch:?} in\n{}", to_toml(setup.rules()));
        assert_same(&skipped, &stepped, context);
        assert_eq!(frames, stepped.frame() - first, "{}", context());
        assert!(!is_heard || heard == expected, "{heard:?} is not {expected:?} {}", context());
        if rng.u8(..10) == 0 {
            let rows = rng.u32(1..4);
            [&mut stepped, &mut skipped].into_iter().for_each(|game| game.receive(setup, rows));
        }
    }
    stepped.frame()
}

#[test]
fn every_preset_skips_as_it_steps_in_every_mode() {
    let rng = &mut Rng::with_seed(1);
    for name in presets() {
        let file = RuleFile::preset(name).unwrap();
        let in_modes = modes().iter().map(|mode| Choices::default().with_mode(&mode.name));
        let choices: Vec<_> = in_modes.chain([random_choices(&file, rng)]).collect();
        let mut frames = 0;
        for rules in choices.iter().filter_map(|choices| file.resolve(choices).ok()) {
            frames += compare(&Setup::plain(rules, rng.u32(..)), &random_runs(rng, 600), rng);
        }
        let setup = plan(name).setup();
        frames += compare(&setup, &record_with_thought(&setup, 1000, 9), rng);
        assert!(frames > 1000, "{name}: only {frames} frames");
    }
}

#[test]
fn any_rules_skip_as_they_step() {
    let mut frames = 0;
    for case in 0..cases(300) {
        let rng = &mut Rng::with_seed(case);
        let rules = if case % 20 == 0 { random_cursor_rules(rng) } else { random_rules(rng) };
        frames += u64::from(compare(&random_setup(rules, rng), &random_runs(rng, 1500), rng));
    }
    assert!(frames > 100 * cases(300), "only {frames} frames");
}

/// Most random rules have a clock or a goal that leaves little to skip. These have only random timings.
#[test]
fn any_timings_skip_as_they_step() {
    let (nes, mut frames) = (plan("nes").rules(), 0);
    for case in 0..cases(300) {
        let rng = &mut Rng::with_seed(case);
        let (mut spec, random) = (nes.spec().clone(), random_rules(rng));
        if rng.u8(..4) > 0 {
            spec.controls = random.spec().controls.clone();
        }
        if rng.bool() {
            spec.timing = random.spec().timing.clone();
        }
        spec.rotation.initial = random.spec().rotation.initial;
        spec.well.width = rng.u8(4..=10);
        spec.controls.stalls = rng.bool();
        spec.progress.stages[0].forgiving = true;
        if let Ok(rules) = Rules::check(spec) {
            frames += u64::from(compare(&random_setup(rules, rng), &random_runs(rng, 1500), rng));
        }
    }
    assert!(frames > 1000 * cases(300), "only {frames} frames");
}

#[test]
fn a_console_game_with_pauses_and_skipped_frames_skips_as_it_steps() {
    for seed in 0..cases(300) as u32 / 10 {
        let rng = &mut Rng::with_seed(seed.into());
        let keys = "controls.stalls = true\nwell.width = 4\nprogress.stage = [{ forgiving = true }]";
        let setup = plan("nes").keys(keys).level(rng.u32(9..30)).seed(seed).setup();
        assert_eq!(compare(&setup, &random_runs(rng, 4000), rng), 4000);
    }
}

#[test]
fn a_match_skips_as_it_steps_to_its_end_and_past_it() {
    let rng = &mut Rng::with_seed(2);
    for players in [1, 1, 3] {
        let setups = vec![plan("nes").level(19).setup(); players];
        let mut stepped = Match::new(setups, Contest::Garbage { travel: 5 }).unwrap();
        let mut skipped = stepped.clone();
        for stretch in random_runs(rng, 5000 * players).chunks(500 * players) {
            let (mut expected, mut heard) = (Vec::new(), Vec::new());
            stretch
                .chunks(players)
                .for_each(|held| stepped.step(held, &mut |who, it| expected.push((who, it))));
            skipped.step_through(stretch, Some(&mut |who, it| heard.push((who, it))));
            assert_eq!(heard, expected);
            assert_same(&skipped, &stepped, || format!("{players} players"));
        }
        assert!(skipped.is_over());
    }
}

#[test]
fn skipping_never_allocates() {
    let (setup, buttons) = (plan("nes").level(9).setup(), random_runs(&mut Rng::with_seed(3), 2000));
    let mut game = Game::new(&setup);
    let counted = allocation_counter::measure(|| {
        game.step_through(&setup, &buttons, None);
        game.step_for(&setup, Buttons::NONE, u32::MAX, None);
    });
    assert_eq!(counted.count_total, 0);
    assert!(game.ending().is_some());
}
