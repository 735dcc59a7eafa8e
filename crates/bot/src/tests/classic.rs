//! Games like `nes`: kept auto-shift, the course that a network learns, and stored networks.

use base64::prelude::{BASE64_STANDARD, Engine};
use stackwell_engine::{Buttons, Event, Game, Handling, Placement, Rules, Setup, Spin, Start};

use super::{landings_of, preset, setup_on};
use crate::course::{Course, Outlook};
use crate::field::Field;
use crate::hands::Hands;
use crate::model::Model;
use crate::pace::Pace;
use crate::planner::Planner;
use crate::reach::{Landing, Reach, SearchStart};
use crate::search::Choice;
use crate::{Aim, Bot, Skill, Weights};

/// The rules of `nes`, in which the first piece falls at once.
fn prompt_nes(auto_shift: bool) -> Rules {
    let mut spec = preset("nes").spec().clone();
    spec.timing.first_wait = 0;
    spec.controls.shift.charges = auto_shift;
    Rules::check(spec).unwrap()
}

fn dealing(setup: &Setup, names: &[&str]) -> Setup {
    let mut start = setup.start().clone();
    start.queue = names.iter().map(|name| setup.rules().kind_named(name).unwrap()).collect();
    Setup::new(setup.rules().clone(), Handling::default(), 1, start).unwrap()
}

/// Puts an O in this column of a stack 9 high, and then tries for the well on the left with an I, at 5 taps a
/// second. Returns whether that clears four lines.
fn reaches_the_far_well(auto_shift: bool, column: u8) -> bool {
    let rules = prompt_nes(auto_shift);
    let mut rows = vec![0b11_1111_1110; 9];
    rows.push(0b01_0000_0000);
    let setup = dealing(&setup_on(&rules, &rows, 18, 1), &["O", "I"]);
    let (model, mut game, mut hands) = (Model::new(&rules), Game::new(&setup), Hands::new(12));
    for (x, y) in [(column, 9), (0, 0)] {
        let planner = Planner::foresee(&model, &game.view(&setup), hands).unwrap();
        let wanted = landings_of(&model, &planner).into_iter().filter(|it| (it.spot.x, it.spot.y) == (x, y));
        let Some((_, plan)) = planner.prove(wanted.map(|landing| Choice { hold: false, landing }), 0) else {
            assert_eq!(x, 0, "the O cannot get there");
            return false;
        };
        for planned in plan {
            let (view, sides) = (game.view(&setup), Buttons::LEFT | Buttons::RIGHT);
            assert!(hands.can_press(&view, (planned.buttons - view.held()) & sides));
            hands.hold_down(&view, planned.buttons);
            game.step(&setup, planned.buttons, &mut |_| {});
        }
    }
    (0..50).for_each(|_| game.step(&setup, Buttons::NONE, &mut |_| {}));
    game.view(&setup).lines() == 4
}

#[test]
fn a_wall_charge_takes_the_next_piece_where_tapping_cannot() {
    // In column 6 the O rests against a block. In column 4 it has nothing to charge on.
    assert!(reaches_the_far_well(true, 6));
    assert!(!reaches_the_far_well(true, 4));
    assert!(!reaches_the_far_well(false, 6));
}

#[test]
fn it_reaches_all_that_steady_tapping_does_with_a_turn_on_the_first_tap() {
    let rules = prompt_nes(true);
    let model = Model::new(&rules);
    for (level, height) in
        [18, 19, 29].into_iter().flat_map(|level| (0..16).map(move |height| (level, height)))
    {
        for (side, row) in [(Buttons::LEFT, 0b11_1111_1110), (Buttons::RIGHT, 0b01_1111_1111)] {
            for name in ["I", "J", "L", "S", "Z", "T"] {
                let rows = vec![row; height];
                let setup = dealing(&setup_on(&rules, &rows, level, 1), &[name]);
                let (mut game, mut locked) = (Game::new(&setup), None::<Placement>);
                let pace = Pace::of(&game.view(&setup).foresee(), 5);
                while locked.is_none() {
                    let tap = if game.frame().is_multiple_of(5) { side } else { Buttons::NONE };
                    let turn = if game.frame() == 0 { Buttons::CW } else { Buttons::NONE };
                    game.step(&setup, tap | turn, &mut |event| {
                        if let Event::Locked(at) = event {
                            locked = Some(at);
                        }
                    });
                }
                let (spot, mut reach) = (model.cells_of(locked.unwrap()), Reach::default());
                reach.search(&model, &pace, &Field::from_rows(10, &rows), spot.kind, &SearchStart::ENTRY);
                let landing = Landing { spot, spin: Spin::None };
                assert!(reach.landings.contains(&landing), "{name} over {height} rows at level {level}");
            }
        }
    }
}

#[test]
fn a_top_out_costs_the_lines_that_are_left_before_a_speed_that_the_hands_cannot_play() {
    let (rules, model) = (preset("nes"), Model::new(&preset("nes")));
    let game_at =
        |level| Setup::new(rules.clone(), Handling::default(), 1, Start::chosen(&rules, Some(level)));
    let setup = game_at(18).unwrap();
    let game = Game::new(&setup);
    let (course, whole) = Course::of(&model, game.view(&setup).foresee(), 5);
    assert_eq!(course.stages.iter().map(|stage| stage.lines).collect::<Vec<_>>(), [130, 100, 0]);
    assert!(course.ends && !Course::of(&model, game.view(&setup).foresee(), 2).0.ends);
    assert_eq!(course, Bot::new(&rules, Aim::Solo).weights.networks[0].course);

    let learnt = course.situations(&whole, 240);
    assert!(learnt[..=230].is_sorted_by(|a, b| a.context.stake > b.context.stake));
    assert_eq!((learnt[230].context.stake, learnt[240].par), (0.0, learnt[230].par));
    let met = |setup: &Setup, lines, tap| {
        let game = Game::new(setup);
        let mut foresight = game.view(setup).foresee();
        foresight.skip_lines(lines);
        course.situations(&Outlook::of(foresight, tap), 0)[0].context
    };
    for lines in [0, 60, 129, 130, 229, 230] {
        assert_eq!(met(&setup, lines, 5), learnt[usize::from(lines)].context);
    }
    assert_eq!(met(&game_at(19).unwrap(), 229, 5), learnt[229].context);
    assert!(met(&setup, 230, 3).stake > 10.0 * learnt[130].context.stake);
    assert!(met(&setup, 229, 2).stake > learnt[130].context.stake);
}

#[test]
fn hands_that_are_too_slow_for_the_networks_high_stacks_last_without_auto_shift() {
    let rules = prompt_nes(false);
    let bot = Bot::new(&rules, Aim::Solo);
    for (tap_rate, nodes) in [(6.0, 6000), (5.5, 1000)] {
        let skill = Skill { tap_rate, reaction: 18, nodes, ..Skill::default() };
        let lasts = |&seed: &u32| {
            bot.play_out(&setup_on(&rules, &[], 18, seed), skill, 200, |_| {}).ending().is_none()
        };
        let lasted = [1, 2, 3, 4, 5, 6].iter().filter(|seed| lasts(seed)).count();
        assert!(lasted >= 4, "{lasted} games of 6 at {tap_rate} taps a second");
    }
}

fn weights_with(network: &str) -> Result<Weights, String> {
    let text = format!(r#"{{"version": 1, "airborne": {{}}, "grounded": {{}}, "networks": [{network}]}}"#);
    Weights::from_json(text.as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn a_network_that_was_saved_for_one_speed_plays() {
    // It dislikes high columns directly, and covered cells through its last hidden unit.
    let (mut outputs, mut rows) = ([[0_i16; 8]; 40], vec![[0_i16; 48]; 1354]);
    outputs[39] = [-1024; 8];
    for column in rows[24..].chunks_mut(133) {
        (0..24).for_each(|height| column[height][..8].fill(-20 * (height * height) as i16));
        column[115..127].iter_mut().for_each(|cover| cover[47] = 4096);
    }
    let numbers = outputs.as_flattened().iter().chain(rows.as_flattened());
    let numbers = BASE64_STANDARD.encode(numbers.flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
    let saved =
        weights_with(&format!(r#"{{"suits": 2880114672, "rows_a_tap": 2.5, "numbers": "{numbers}"}}"#));
    let saved = saved.unwrap();
    let saved_again = Weights::from_json(saved.to_json().as_bytes()).unwrap();
    let setup = Setup::plain(preset("nes"), 1);
    let lines = |weights| {
        let bot = Bot::new(setup.rules(), Aim::Solo).with_weights(weights);
        bot.play_out(&setup, Skill { nodes: 400, ..Skill::default() }, 60, |_| {}).view(&setup).lines()
    };
    assert!(lines(saved) >= 18 && lines(saved_again) >= 18);
    assert!(lines(weights_with("").unwrap()) < 5);
}

#[test]
fn a_damaged_network_is_refused_with_the_reason() {
    let course = |lines| {
        format!(
            r#""course": {{"stages": [{{"rows_a_tap": 1, "lines": {lines}}}, {{"rows_a_tap": 2, "lines": 0}}], "ends": true}},"#
        )
    };
    for (keys, numbers, reason) in [
        (course(9), "AAAA", "damaged"),
        (course(9), "////////A", "damaged"),
        (course(9), "A A", "damaged"),
        (course(0), "AAAA", "course is impossible"),
        (r#""course": {"stages": [], "ends": false},"#.to_owned(), "AAAA", "course is impossible"),
        (r#""rows_a_tap": 1,"#.to_owned(), "AAAA", "damaged"),
        (String::new(), "AAAA", "needs either"),
    ] {
        let error = weights_with(&format!(r#"{{"suits": 1, {keys} "numbers": "{numbers}"}}"#)).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}
