//! Holds the bot's model of the game to the engine and the move generator.

mod classic;

use stackwell_engine::spec::{ClearGravity, Levels};
use stackwell_engine::{Block, Event, Game, Handling, Outcome, Placement, Rules, Setup, Spin, Start};
use stackwell_rules::{RuleFile, presets};

use crate::field::Field;
use crate::hands::Hands;
use crate::model::{Lock, Model};
use crate::pace::Pace;
use crate::planner::Planner;
use crate::reach::{Landing, Reach, SearchStart};
use crate::search::Choice;
use crate::style::Style;
use crate::{Aim, Bot, Position, Skill};

fn preset(name: &str) -> Rules {
    RuleFile::preset(name).unwrap().rules().clone()
}

/// A ragged stack with holes and overhangs, and no full row.
fn rough_rows(random: &mut fastrand::Rng) -> Vec<u32> {
    let thinned = |y| {
        if y < 3 { random.u32(..1024) | random.u32(..1024) } else { random.u32(..1024) & random.u32(..1024) }
    };
    (0..7).map(thinned).enumerate().map(|(y, row)| row & !(1 << (y * 3 % 10))).collect()
}

fn setup_on(rules: &Rules, rows: &[u32], level: u32, seed: u32) -> Setup {
    let mut start = Start::chosen(rules, Some(level));
    let cells = |row: &u32| (0..10).map(|x| (row >> x & 1 == 1).then_some(Block::Garbage(0))).collect();
    start.board = rows.iter().map(cells).collect();
    Setup::new(rules.clone(), Handling::default(), seed, start).unwrap()
}

fn landings_of(model: &Model, planner: &Planner) -> Vec<Landing> {
    let (mut reach, (pace, start)) = (Reach::default(), planner.position.timing.unwrap());
    reach.search(model, &pace, &planner.position.state(model).field, planner.position.queue[0], &start);
    reach.landings
}

#[test]
fn with_time_for_anything_it_reaches_what_the_move_generator_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in ["modern", "nes", "tgm1", "ace-ars", "extreme"] {
        let model = Model::new(&preset(name));
        for _ in 0..200 {
            let (field, kind) =
                (Field::from_rows(10, &rough_rows(&mut random)), random.u8(..model.kinds.len() as u8).into());
            let (mut timed, mut free) = (Reach::default(), Reach::default());
            timed.search(&model, &Pace::LEISURE, &field, kind, &SearchStart::ENTRY);
            free.search_at_leisure(&model, &field.stack(&model.rules), kind);
            assert!(!free.landings.is_empty(), "{name} {field:?}");
            assert!(free.landings.iter().all(|landing| timed.landings.contains(landing)), "{name} {field:?}");
            let plain = timed.landings.iter().filter(|landing| landing.spin == Spin::None);
            assert_eq!(plain.count(), free.landings.len(), "{name} {field:?}");
        }
    }
}

#[test]
fn the_engine_bears_out_nearly_every_route_of_the_model() {
    let mut random = fastrand::Rng::with_seed(2);
    let games = [
        ("nes", 18, 5),
        ("nes", 18, 12),
        ("nes", 29, 2),
        ("tgm1", 500, 2),
        ("tgm3", 500, 4),
        ("modern", 1, 2),
        ("modern", 20, 2),
    ];
    for (name, level, tap) in games.into_iter().chain([("lj65-bottom", 0, 6), ("extreme", 9, 3)]) {
        let mut spec = preset(name).spec().clone();
        spec.timing.first_wait = 0;
        let rules = Rules::check(spec).unwrap();
        let (model, mut promised, mut proven) = (Model::new(&rules), 0, 0);
        for seed in 0..20 {
            let setup = setup_on(&rules, &rough_rows(&mut random), level, seed);
            let game = Game::new(&setup);
            let planner = Planner::foresee(&model, &game.view(&setup), Hands::new(tap)).unwrap();
            for landing in landings_of(&model, &planner) {
                promised += 1;
                proven +=
                    u32::from(planner.prove([Choice { hold: false, landing }].into_iter(), 0).is_some());
            }
        }
        assert!(promised > 100 && proven * 100 >= promised * 97, "{name} at {level}: {proven} of {promised}");
    }
}

/// Plays carelessly, and holds the model to the engine at every lock. Returns how many locks began a chain.
fn compare_locks(rules: &Rules, seed: u32) -> u32 {
    let (bot, setup) = (Bot::new(rules, Aim::Solo), Setup::plain(rules.clone(), seed));
    let skill = Skill { nodes: 100, slips: 0.3, seed: seed.into(), ..Skill::default() };
    let (model, mut player, mut game) = (&bot.model, bot.player(skill), Game::new(&setup));
    let (mut state, mut lock, mut chains) = (model.state_of(model.empty), Lock::default(), 0);
    let unit = (1..=4).map(|lines| {
        let mut clear = Outcome::default();
        clear.lines = lines;
        game.view(&setup).foresee().appraise(clear).points as f32 / f32::from(lines)
    });
    // A piece may enter and lock in one frame, so several can pass between two views.
    let (unit, mut locks) = (unit.fold(0.0, f32::max), Vec::<(Placement, Vec<Outcome>)>::new());
    while game.view(&setup).pieces() < 150 && game.ending().is_none() {
        let view = game.view(&setup);
        if let Some(seen) = Position::seen(&view) {
            for (at, mut outcomes) in locks.drain(..) {
                lock = model.lock(&mut state, Landing { spot: model.cells_of(at), spin: outcomes[0].spin });
                outcomes.retain(|outcome| outcome.lines > 0);
                let lines = outcomes.iter().map(|outcome| outcome.lines).sum();
                assert_eq!((lock.lines, lock.links.into()), (lines, outcomes.len()), "{state:?}");
                let points = outcomes.iter().map(|outcome| outcome.points).sum::<u64>() as f32;
                assert!((lock.worth.points * unit - points).abs() < 1.0, "{lock:?} scored {points}");
                chains += u32::from(lock.links > 1);
            }
            let seen = seen.state(model);
            assert_eq!((state.field, state.joins, state.run), (seen.field, seen.joins, seen.run), "{lock:?}");
            assert!(!model.combo_counts_lines || state.run_lines == seen.run_lines);
        }
        let held = player.play(&view, u64::MAX);
        game.step(&setup, held, &mut |event| match event {
            Event::Locked(at) => locks.push((at, Vec::new())),
            Event::Counted(outcome) => locks.last_mut().unwrap().1.push(outcome),
            _ => {}
        });
    }
    assert!(game.view(&setup).lines() > 0);
    chains
}

#[test]
fn a_lock_leaves_the_stack_and_scores_the_points_that_the_engine_does() {
    let shaped = "........#./#........./##......##/###....###/###....###/..........";
    for name in ["cascade", "modern"] {
        for gravity in [ClearGravity::Rows, ClearGravity::Sticky, ClearGravity::Cascade, ClearGravity::Blocks]
        {
            let mut chains = 0;
            for (seed, (fixed, splits)) in (0..).zip([("", false), ("", false), (shaped, false), ("", true)])
            {
                let mut spec = preset(name).spec().clone();
                spec.progress.levels = Levels::Fixed {};
                (spec.clearing.gravity, spec.clearing.splits) = (gravity, splits);
                (spec.well.floor, spec.well.fixed) = (u8::from(!fixed.is_empty()), fixed.to_owned());
                chains += compare_locks(&Rules::check(spec).unwrap(), seed);
            }
            let makes_chains = matches!(gravity, ClearGravity::Cascade | ClearGravity::Blocks);
            assert!(!makes_chains || chains > 0, "{name} under {gravity:?} made no chain to compare");
        }
    }
}

#[test]
fn the_style_follows_from_the_rules_and_not_their_name() {
    let styles = [
        ("nes", Style::Fours),
        ("tgm1", Style::Fours),
        ("modern", Style::Spins),
        ("lj65-center", Style::Combos),
        ("cascade", Style::Chains),
    ];
    for (name, style) in styles.into_iter().chain([("extreme", Style::Survive)]) {
        let mut spec = preset(name).spec().clone();
        spec.name = "Other".to_owned();
        spec.family = String::new();
        let bot = Bot::new(&Rules::check(spec).unwrap(), Aim::Solo);
        assert_eq!((bot.style, !bot.weights.networks.is_empty()), (style, name == "nes"), "{name}");
    }
    assert_eq!(Bot::new(&preset("modern"), Aim::Versus).style, Style::Attack);
    let has_tactics = |name, aim| {
        let bot = Bot::new(&preset(name), aim);
        bot.weights.tactician.as_ref().is_some_and(|tactician| tactician.suits(&bot.model))
    };
    assert!(has_tactics("modern", Aim::Versus) && !has_tactics("league", Aim::Versus));
    assert!(!has_tactics("tap", Aim::Solo) && !has_tactics("lj65-center", Aim::Versus));
    assert!(presets().all(|name| Bot::new(&preset(name), Aim::Versus).weights.networks.is_empty()));
}
