//! What must hold for any rules and any buttons.

use std::collections::BTreeSet;

use fastrand::Rng;
use stackwell_engine::spec::{ClearBy, SoftDrop, TopOut};
use stackwell_engine::{
    Block, Buttons, Contest, Event, Game, Handling, Match, Phase, PlayerId, Rules, Setup, Start, View,
};
use stackwell_rules::{Choices, NoFiles, OptionKind, RuleFile, modes, presets, to_toml};

use crate::player::record;
use crate::random_rules::{random_cursor_rules, random_rules};
use crate::rig::plan;

/// How many cases a test tries: `STACKWELL_CASES`, or else `usual`.
pub fn cases(usual: u64) -> u64 {
    std::env::var("STACKWELL_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

pub fn random_buttons(rng: &mut Rng, frames: usize) -> Vec<Buttons> {
    let run =
        |rng: &mut Rng| std::iter::repeat_n(Buttons::from_bits(rng.u16(..) & rng.u16(..)), rng.usize(1..5));
    std::iter::repeat_with(|| run(rng)).flatten().take(frames).collect()
}

/// Plays the buttons, checking each frame, and returns the lines cleared.
fn audit(setup: &Setup, buttons: &[Buttons], rng: &mut Rng) -> u32 {
    let (rules, mut game) = (setup.rules(), Game::new(setup));
    // The blocks of full rows or of a match, which stay in the well through the clear delay.
    let going = |view: &View, rows: u64| {
        let board = view.board();
        let goes = |x, y: usize| match board.block(x, y) {
            None | Some(Block::Fixed) => false,
            _ => rows >> y & 1 == 1 || view.is_marked(x, y),
        };
        (0..board.height()).map(|y| (0..board.width()).filter(|&x| goes(x, y)).count() as i64).sum::<i64>()
    };
    let may_enter_overlapped = !rules.spec().well.top_out.contains(&TopOut::EnterOverlapped);
    let (mut blocks, mut lines) = (i64::from(game.view(setup).board().block_count()), 0);
    let mut last_cleared = 0;
    for &held in buttons {
        if rng.u16(..400) == 0 {
            game.receive(setup, rng.u32(1..5));
        }
        let mut locks = 0;
        game.step(setup, held, &mut |event| match event {
            Event::Locked(at) => (blocks, locks) = (blocks + rules.cells(at).count() as i64, locks + 1),
            Event::Clearing { blocks: cleared, .. } => {
                blocks -= i64::from(cleared);
                last_cleared = cleared;
                lines += 1;
            }
            Event::GarbageRose { blocks: risen } => blocks += i64::from(risen),
            Event::GarbageFell { blocks: fallen } => blocks += i64::from(fallen),
            Event::BlocksAdded { count } => blocks += i64::from(count),
            Event::BlocksLost { count } => blocks -= i64::from(count),
            _ => {}
        });
        let view = game.view(setup);
        let context = || format!("frame {} of seed {} in\n{}", view.frame(), setup.seed(), to_toml(rules));
        assert!(locks <= 1, "{}", context());
        let unaccounted = i64::from(view.board().block_count()) - blocks;
        match view.phase() {
            Phase::Clearing { rows, .. } => {
                assert_eq!(unaccounted, going(&view, rows), "{}", context())
            }
            // A time limit can end the game while full rows are still showing.
            Phase::Over(_) => {
                assert!([0, last_cleared.into()].contains(&unaccounted), "{}", context());
                break;
            }
            _ => assert_eq!(unaccounted, 0, "{}", context()),
        }
        let board = view.board();
        assert!(
            board.rows().iter().zip(board.fixed_rows()).all(|(row, fixed)| row & fixed == *fixed),
            "{}",
            context()
        );
        let _ = (view.targets().count(), view.counters().count(), view.said(), view.roll());
        if let Some(at) = view.active() {
            let rules = view.rules();
            let unmoved = (at.x, at.y) == (rules.piece(at.kind).entry().x, rules.piece(at.kind).entry().y);
            assert!(
                rules.fits(view.board(), at) || may_enter_overlapped && unmoved,
                "overlap: {}",
                context()
            );
            assert!(view.ghost().is_none_or(|ghost| ghost.y <= at.y) && view.gravity().numerator() >= 0);
            let _ =
                (view.goal(), view.sections().count(), view.section_end(), view.shift_charge(), view.grade());
        }
    }
    lines
}

pub fn random_choices(file: &RuleFile, rng: &mut Rng) -> Choices {
    let mut choices = Choices::default().with_mode(&rng.choice(modes()).unwrap().name);
    for option in file.options() {
        let value = match &option.kind {
            OptionKind::Choice(choices) | OptionKind::Set(choices) => &rng.choice(choices).unwrap().name,
            _ => rng.choice(["on", "off"]).unwrap(),
        };
        choices = choices.with_option(&option.name, value);
    }
    if file.resolve(&file.tidied(&choices)).is_err() {
        choices.mode = None;
    }
    file.tidied(&choices)
}

#[test]
fn presets_account_for_every_block_under_any_options() {
    let mut rng = Rng::with_seed(1);
    for name in presets() {
        let file = RuleFile::preset(name).unwrap();
        // `cursor_properties` has the count for these.
        if file.rules().has_cursor() {
            continue;
        }
        let mut clears = 0;
        for seed in 0..8 {
            let setup = Setup::plain(file.resolve(&random_choices(&file, &mut rng)).unwrap(), seed);
            let buttons = if seed % 2 == 0 { record(&setup, 1500) } else { random_buttons(&mut rng, 3000) };
            clears += audit(&setup, &buttons, &mut rng);
        }
        assert!(clears > 0, "{name}");
    }
}

pub fn random_setup(rules: Rules, rng: &mut Rng) -> Setup {
    let (mut handling, mut start) = (Handling::default(), Start::default());
    if rng.u8(..4) == 0 {
        handling.shift_delay = Some(rng.u16(..3));
        handling.shift_repeat = Some(rng.u16(..3));
        handling.shift_delay_tenths = rng.u8(..10);
        handling.shift_repeat_tenths = rng.u8(..10);
        handling.shift_cut = rng.u16(..4);
        handling.entry_delay = Some(0);
        handling.clear_delay = Some(0);
        handling.soft_drop = Some(SoftDrop::INSTANT);
    }
    if rng.u8(..4) == 0 {
        start.level = Some(rng.u32(..=9999));
        start.lines = Some(u32::MAX - rng.u32(..20));
        start.score = u64::MAX - rng.u64(..1000);
        start.frame_counter = u32::MAX;
    }
    Setup::new(rules, handling, rng.u32(..), start).unwrap()
}

#[test]
fn any_rules_that_pass_the_check_play_soundly() {
    let cases = cases(300);
    let (mut by_rows, mut by_colour) = (0, 0);
    for case in 0..cases {
        let rng = &mut Rng::with_seed(case);
        let setup = random_setup(random_rules(rng), rng);
        let is_by_rows = setup.rules().spec().clearing.by == ClearBy::Rows {};
        *(if is_by_rows { &mut by_rows } else { &mut by_colour }) +=
            audit(&setup, &random_buttons(rng, 1500), rng);
    }
    assert!(by_rows > 100 && by_colour > 100, "only {by_rows} and {by_colour} clears");
}

/// Before each tick, plays on with wrong buttons and a forfeit, and goes back. Nothing of that may remain.
/// Returns the attacks made.
pub fn roll_back_every_tick(start: &Match, buttons: &[Vec<Buttons>], rng: &mut Rng) -> u32 {
    let (mut straight, mut rolled, mut attacks) = (start.clone(), start.clone(), 0);
    for tick in 0..buttons.iter().map(Vec::len).max().unwrap() {
        let saved = rolled.clone();
        for _ in 0..rng.u8(1..4) {
            rolled.step(&random_buttons(rng, buttons.len()), &mut |_, _| {});
        }
        rolled.retire(PlayerId::new(rng.usize(..buttons.len())));
        rolled.restore(&saved);
        let held: Vec<_> = buttons.iter().map(|own| own.get(tick).copied().unwrap_or_default()).collect();
        let [expected, found] = [&mut straight, &mut rolled].map(|game| {
            let mut events = Vec::new();
            game.step(&held, &mut |player, event| events.push((player, event)));
            (events, game.tick(), game.digest(), game.placings().to_vec())
        });
        assert_eq!(found, expected, "in\n{}", to_toml(start.setup(PlayerId::FIRST).rules()));
        attacks +=
            expected.0.iter().filter(|(_, event)| matches!(event, Event::Attacked { .. })).count() as u32;
    }
    attacks
}

#[test]
fn a_match_of_any_size_and_rules_survives_forced_rollback() {
    let rng = &mut Rng::with_seed(3);
    let mut entrants: Vec<_> = presets().map(|name| plan(name).setup()).collect();
    entrants.extend((0..20).map(|_| random_setup(random_rules(rng), rng)));
    let (mut rest, mut attacks) = (&entrants[..], 0);
    for count in (1..=Match::MAX_PLAYERS).cycle() {
        let Some(setups) = rest.split_off(..count.min(rest.len())).filter(|it| !it.is_empty()) else { break };
        let buttons: Vec<_> = setups.iter().map(|setup| record(setup, 600)).collect();
        let start = Match::new(setups.to_vec(), Contest::Garbage { travel: 5 }).unwrap();
        attacks += roll_back_every_tick(&start, &buttons, rng);
    }
    assert!(attacks > 0);
}

#[test]
fn any_rules_are_written_as_a_file_that_loads_the_same() {
    let rng = &mut Rng::with_seed(2);
    let of_presets = presets().map(|name| RuleFile::preset(name).unwrap().rules().clone());
    let random = (0..50).map(|case| if case < 40 { random_rules(rng) } else { random_cursor_rules(rng) });
    for rules in of_presets.chain(random) {
        let text = to_toml(&rules);
        let file = RuleFile::parse("shown.toml", text.as_bytes(), &NoFiles)
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(*file.rules(), rules, "{text}");
    }
}

#[test]
fn a_step_never_allocates() {
    let play = |setup: &Setup, buttons: &[Buttons]| {
        let mut game = Game::new(setup);
        let counted = allocation_counter::measure(|| {
            buttons.iter().for_each(|&held| game.step(setup, held, &mut |_| {}))
        });
        assert_eq!(counted.count_total, 0, "{}", to_toml(setup.rules()));
        game.view(setup).pieces()
    };
    for name in presets() {
        let setup = plan(name).setup();
        assert!(play(&setup, &record(&setup, 1500)) > 5, "{name}");
    }
    let rng = &mut Rng::with_seed(4);
    let pieces: u32 =
        (0..40).map(|_| play(&random_setup(random_rules(rng), rng), &random_buttons(rng, 500))).sum();
    assert!(pieces > 100, "only {pieces} pieces");
}

#[test]
fn a_match_steps_and_is_restored_without_allocating() {
    let setup = plan("modern").setup();
    let buttons = record(&setup, 1500);
    for count in [1, 2, 8] {
        let start = Match::new(vec![setup.clone(); count], Contest::Garbage { travel: 5 }).unwrap();
        let mut game = start.clone();
        let counted = allocation_counter::measure(|| {
            buttons.iter().for_each(|&held| game.step(&[held; 8], &mut |_, _| {}));
            assert!(game.view(PlayerId::FIRST).pieces() > 5);
            game.restore(&start);
        });
        assert_eq!(counted.count_total, 0, "{count} players");
    }
}

/// Stored replays and leaderboards hold these digests. If one changes, so has a promise.
#[test]
fn digests_are_the_same_on_every_machine_and_in_every_release() {
    let digests = |name| {
        let setup = plan(name).seed(7).setup();
        let mut game = Game::new(&setup);
        // The recorded player only taps and drops, so the last frames show gravity and auto-shift.
        for held in record(&setup, 2000).into_iter().chain([Buttons::LEFT; 100]) {
            game.step(&setup, held, &mut |_| {});
        }
        (name, setup.rules().digest(), game.view(&setup).digest())
    };
    let all: Vec<_> = presets().map(digests).collect();
    let lines = all.iter().map(|(name, rules, game)| format!("{name} {rules:016x} {game:016x}\n"));
    assert_eq!(lines.collect::<String>(), include_str!("digests.txt"));
    let games: BTreeSet<_> = all.iter().map(|(_, _, game)| game).collect();
    assert_eq!(games.len(), all.len(), "two presets play this game alike");
}
