//! Holds the bot's model of the game to the engine and the move generator.

use stackwell_engine::spec::ClearGravity;
use stackwell_engine::{Block, Buttons, Event, Game, Handling, Phase, Rules, Setup, Spin, Start};
use stackwell_rules::{RuleFile, presets};

use crate::field::Field;
use crate::model::{Model, State};
use crate::pace::Pace;
use crate::pilot::Hands;
use crate::planner::Planner;
use crate::reach::{Landing, Reach, SearchStart};
use crate::search::Choice;
use crate::weights::Style;
use crate::{Aim, Bot, Skill};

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

#[test]
fn a_lock_leaves_the_stack_that_the_engine_does() {
    let (mut random, mut clears) = (fastrand::Rng::with_seed(3), 0);
    for rules in [preset("modern"), preset("sticky")] {
        let model = Model::new(&rules);
        for seed in 0..40 {
            let mut rows = rough_rows(&mut random);
            rows.iter_mut().for_each(|row| *row &= !0b11);
            rows[2..4].fill(0b11_1111_1100);
            rows[2] |= 0b10;
            let setup = setup_on(&rules, &rows, 1, seed);
            let first = Game::new(&setup);
            let planner = Planner::foresee(&model, &first.view(&setup), Hands::new(2)).unwrap();
            for landing in landings_of(&model, &planner) {
                let Some((_, plan)) = planner.prove([Choice { hold: false, landing }].into_iter(), 0) else {
                    continue;
                };
                let (mut game, mut state) = (first, State::new(Field::from_rows(10, &rows)));
                plan.iter().for_each(|planned| game.step(&setup, planned.buttons, &mut |_| {}));
                while !matches!(game.view(&setup).phase(), Phase::Entry(_) | Phase::Falling) {
                    game.step(&setup, Buttons::NONE, &mut |_| {});
                }
                let (lock, view) = (model.lock(&mut state, landing), game.view(&setup));
                assert_eq!(
                    (state.field, lock.lines.into()),
                    (Field::from_rows(10, view.board().rows()), view.lines())
                );
                clears += u32::from(lock.lines > 0 && rules.spec().clearing.gravity == ClearGravity::Sticky);
            }
        }
    }
    assert!(clears > 5, "only {clears} sticky clears were compared");
}

#[test]
fn the_style_follows_from_the_rules_and_not_their_name() {
    let styles = [
        ("nes", Style::Fours),
        ("tgm1", Style::Fours),
        ("modern", Style::Spins),
        ("lj65-center", Style::Combos),
    ];
    for (name, style) in styles.into_iter().chain([("extreme", Style::Survive)]) {
        let mut spec = preset(name).spec().clone();
        spec.name = "Other".to_owned();
        spec.family = String::new();
        let bot = Bot::new(&Rules::check(spec).unwrap(), Aim::Solo);
        assert_eq!((bot.style, !bot.weights.networks.is_empty()), (style, name == "nes"), "{name}");
    }
    assert_eq!(Bot::new(&preset("modern"), Aim::Versus).style, Style::Attack);
    assert!(presets().all(|name| Bot::new(&preset(name), Aim::Versus).weights.networks.is_empty()));
}

#[test]
fn among_fixed_cells_a_lock_leaves_the_stack_that_the_engine_does() {
    let mut spec = preset("modern").spec().clone();
    spec.well.floor = 1;
    spec.well.fixed = "........#./#........./##......##/###....###/###....###/..........".to_owned();
    let rules = Rules::check(spec).unwrap();
    let (bot, setup) = (Bot::new(&rules, Aim::Solo), Setup::plain(rules, 4));
    let (mut player, mut game) = (bot.player(Skill { nodes: 100, ..Skill::default() }), Game::new(&setup));
    let mut state = State::new(bot.model.empty_field());
    while game.view(&setup).lines() < 60 {
        assert_eq!(game.ending(), None);
        let (held, mut locked) = (player.play(&game.view(&setup), u64::MAX), None);
        if game.view(&setup).active().is_some() {
            assert_eq!(state.field, Field::from_rows(10, game.view(&setup).board().rows()));
        }
        game.step(&setup, held, &mut |event| {
            if let Event::Locked(at) = event {
                locked = Some(at);
            }
        });
        if let Some(at) = locked {
            bot.model.lock(&mut state, Landing { spot: bot.model.cells_of(at), spin: Spin::None });
        }
    }
}
