//! The bot in games that clear rows, and its weights.

use stackwell_bot::{Aim, Bot, Player, Position, Skill, Tuning, Weights};
use stackwell_engine::{Buttons, Event, Game, Handling, Kind, Placement, Rules, Setup, Spin, Start};
use stackwell_rules::presets;

use crate::{gaps_between_presses, preset, rules, variant};

fn quick(tap_rate: f32, reaction: u32) -> Skill {
    let mut skill = Skill::default();
    skill.nodes = 400;
    skill.tap_rate = tap_rate;
    skill.reaction = reaction;
    skill
}

fn setup(rules: &Rules, level: u32, seed: u32, queue: &[Kind]) -> Setup {
    let mut start = Start::chosen(rules, Some(level));
    start.queue = queue.to_vec();
    Setup::new(rules.clone(), Handling::default(), seed, start).unwrap()
}

/// The buttons of each frame. Every piece must lock where the player said that it would.
fn record(setup: &Setup, mut player: Player, slice: u64, pieces: u32) -> (Vec<Buttons>, Game) {
    let (mut game, mut frames, rules) = (Game::new(setup), Vec::new(), setup.rules());
    while game.view(setup).pieces() < pieces && game.ending().is_none() {
        let buttons = player.play(&game.view(setup), slice);
        game.step(setup, buttons, &mut |event| {
            if let (Event::Locked(at), Some(target)) = (event, player.target()) {
                assert!(
                    rules.cells(at).eq(rules.cells(target)),
                    "{}: {at:?} is not {target:?}",
                    rules.spec().name
                );
            }
        });
        frames.push(buttons);
    }
    (frames, game)
}

fn plays_well(rules: Rules, pieces: u32) {
    let (setup, player) =
        (Setup::plain(rules.clone(), 7), Bot::new(&rules, Aim::Solo).player(quick(30.0, 0)));
    let game = record(&setup, player, u64::MAX, pieces).1;
    assert!(game.ending().is_none() && game.view(&setup).lines() > 0, "{:?}", rules.spec().name);
}

#[test]
fn it_plays_every_preset() {
    presets().for_each(|name| plays_well(preset(name), 60));
}

#[test]
fn it_plays_rules_that_it_has_never_seen() {
    for (name, text) in [
        ("narrow", "extends = 'modern'\nwell.width = 5"),
        ("vast", "extends = 'modern'\nwell = { width = 32, height = 64 }"),
        ("blind", "extends = 'modern'\nsight.previews = 0"),
        ("wide cascade", "extends = 'extreme'\nwell.width = 13\nclearing.gravity = 'cascade'"),
        ("tide", "extends = 'tap'\ngarbage.tide.pieces = 10"),
        (
            "gaps",
            "extends = 'nes'\n[[piece]]\nname = 'a'\nshape = '#.#'\n[[piece]]\nname = 'b'\nshape = '##/#.'",
        ),
    ] {
        plays_well(rules(&format!("name = '{name}'\n{text}")), 100);
    }
}

#[test]
fn it_taps_no_faster_than_it_is_told() {
    for (name, level, rate, frames_apart) in
        [("nes", 19, 12.0, 5), ("nes", 18, 6.0, 10), ("tgm1", 500, 10.0, 6), ("modern", 20, 7.0, 9)]
    {
        let (rules, skill) = (preset(name), quick(rate, 18));
        let (frames, game) =
            record(&setup(&rules, level, 3, &[]), Bot::new(&rules, Aim::Solo).player(skill), u64::MAX, 80);
        assert_eq!(game.ending(), None, "{name}");
        for gaps in gaps_between_presses(&frames) {
            assert!(gaps.len() >= 20 && gaps.iter().all(|&gap| gap >= frames_apart), "{name}");
        }
    }
}

#[test]
fn a_piece_affects_nothing_until_it_has_been_shown_for_the_reaction_time() {
    let rules = preset("nes");
    let (bot, mut reacted) = (Bot::new(&rules, Aim::Solo), 0);
    for seed in 0..12 {
        let known: Vec<_> = Setup::plain(rules.clone(), seed).deals().take(6).collect();
        let games = [0, 3, 6].map(|kind: u8| {
            setup(&rules, 18, seed + u32::from(kind), &[&known[..], &[kind.into()]].concat())
        });
        let [first, others @ ..] =
            games.each_ref().map(|it| record(it, bot.player(quick(12.0, 18)), u64::MAX, 6).0);
        let (mut game, mut shown) = (Game::new(&games[0]), 0);
        for (frame, &buttons) in first.iter().enumerate() {
            game.step(&games[0], buttons, &mut |event| {
                if matches!(event, Event::Entered { .. }) {
                    shown = frame;
                }
            });
        }
        for other in others {
            assert_eq!(first[..shown + 18], other[..shown + 18]);
            reacted += u32::from(first != other);
        }
    }
    assert!(reacted > 0);
}

#[test]
fn foresight_tells_nothing_beyond_the_previews() {
    let rules = preset("modern");
    let foreseen = |seed, last| {
        let setup = setup(&rules, 1, seed, &[0, 1, 2, 3, 4, last].map(Kind::new));
        let mut game = Game::new(&setup);
        game.receive(&setup, 3);
        let mut sight = game.view(&setup).foresee();
        (0..12).for_each(|frame| sight.step([Buttons::UP, Buttons::NONE][frame % 2], &mut |_| {}));
        sight.view().digest()
    };
    assert!((1..6).all(|seed| foreseen(seed, seed as usize) == foreseen(0, 0)));
}

#[test]
fn it_plays_the_same_game_again_in_small_slices() {
    let rules = preset("modern");
    let play =
        || record(&setup(&rules, 5, 1, &[]), Bot::new(&rules, Aim::Solo).player(quick(30.0, 0)), 60, 40);
    let (frames, game) = play();
    assert!(game.ending().is_none() && frames == play().0);
}

#[test]
fn it_thinks_in_the_background_with_no_slices() {
    let rules = preset("modern");
    let (setup, mut player) =
        (Setup::plain(rules.clone(), 1), Bot::new(&rules, Aim::Solo).player(quick(30.0, 0)).in_background());
    let mut game = Game::new(&setup);
    while game.view(&setup).lines() == 0 && game.ending().is_none() {
        game.step(&setup, player.play(&game.view(&setup), 0), &mut |_| {});
        if player.target().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }
    assert_eq!(game.ending(), None);
}

#[test]
fn it_advises_a_spin_and_values_every_other_move_below_it() {
    let rules = preset("modern");
    let queue = ["T", "O", "L"].map(|name| rules.kind_named(name).unwrap());
    let position = Position::new(&[0b11_1110_1111, 0b11_1100_0111, 0b00_0000_1111], &queue);
    let bot = Bot::new(&rules, Aim::Versus);
    let (mut sliced, mut parallel) = (bot.analyse(&position, 5000), bot.analyse(&position, 5000));
    while !sliced.advance(100) {}
    parallel.finish();
    let ranking = sliced.ranking();
    assert_eq!(ranking, parallel.ranking());
    assert!(ranking.len() > 40 && ranking.is_sorted_by(|a, b| a.value >= b.value));
    let spin = *ranking.iter().find(|advice| advice.spin == Spin::Full && advice.at.facing == 2).unwrap();
    assert_eq!(sliced.judge(spin.at, Spin::Full), Some(spin));
    assert!(ranking.iter().all(|other| other.hold || other.value <= spin.value));
    assert_eq!(sliced.judge(spin.at.moved(0, 9), Spin::None), None);
    assert!(bot.analyse(&Position::new(&[], &[Kind::new(99)]), 100).ranking().is_empty());
}

#[test]
fn a_piece_above_the_tallest_well_is_not_locked() {
    let rules = variant("nes", "well = { height = 62, hidden = 2 }");
    let (bot, mut position) = (Bot::new(&rules, Aim::Solo), Position::new(&[], &[]));
    let at = |y| Placement { y, ..rules.piece(rules.kind_named("O").unwrap()).entry() };
    assert!((65..100).all(|y| !bot.lock(&mut position, at(y), Spin::None)));
    assert!(bot.lock(&mut position, at(30), Spin::None));
}

#[test]
fn the_largest_effort_is_accepted() {
    let bot = Bot::new(&preset("nes"), Aim::Solo);
    let mut analysis = bot.analyse(&Position::new(&[], &[Kind::new(0)]), u64::MAX);
    analysis.finish();
    assert!(!analysis.ranking().is_empty());
}

#[test]
fn an_autopilot_declines_pieces_and_games_that_its_rules_lack() {
    let mut autopilot = Bot::new(&preset("modern"), Aim::Solo).autopilot(Skill::default());
    let mut steers = |name, change: fn(Placement) -> Placement| {
        let setup = Setup::plain(preset(name), 1);
        let mut game = Game::new(&setup);
        while game.view(&setup).active().is_none() {
            game.step(&setup, Buttons::NONE, &mut |_| {});
        }
        let view = game.view(&setup);
        let falls = std::iter::successors(view.active(), |at| Some(at.moved(0, -1)));
        let landed = falls.take_while(|&at| view.rules().fits(view.board(), at)).last().unwrap();
        autopilot.steer_to(&view, change(landed), Spin::None)
    };
    assert!(steers("modern", |at| at));
    assert!(!steers("modern", |at| Placement { kind: Kind::new(7), ..at }));
    assert!(!steers("modern", |at| Placement { facing: 9, ..at }));
    assert!(!steers("extreme", |at| at));
}

#[test]
fn tuned_weights_are_saved_and_play() {
    let rules = rules("extends = 'nes'\nwell = { width = 5, height = 8 }");
    let (setup, bot, mut tuning) =
        (Setup::plain(rules.clone(), 1), Bot::new(&rules, Aim::Solo), Tuning::default());
    tuning.rounds = 1;
    tuning.network_moves = 1;
    let json = bot.tune(&setup, quick(30.0, 0), tuning, &|_| true).to_json();
    let weights = Weights::from_json(json.as_bytes()).unwrap();
    assert!(json.contains("networks") && weights.to_json() == json);
    assert!(bot.with_weights(weights).play_out(&setup, quick(30.0, 0), 30, |_| {}).view(&setup).lines() > 5);
}

#[test]
fn tuning_that_is_stopped_keeps_what_it_has_learnt_and_begins_nothing_more() {
    let rules = rules("extends = 'nes'\nwell = { width = 5, height = 8 }");
    let (setup, bot, mut tuning) =
        (Setup::plain(rules.clone(), 1), Bot::new(&rules, Aim::Solo), Tuning::default());
    let first_step = |tuning| bot.tune(&setup, quick(30.0, 0), tuning, &|share| share == 0.0).to_json();
    tuning.network_moves = 1_000_000_000;
    tuning.rounds = 1000;
    assert!(!first_step(tuning).contains("networks"));
    tuning.rounds = 0;
    assert!(first_step(tuning).contains("networks"));
}

#[test]
fn faulty_weights_are_refused_with_the_reason() {
    let read = |text: &str| Weights::from_json(text.as_bytes()).map_err(|error| error.to_string());
    let sample = r#"{"version": 1, "airborne": {"holes": -4}, "grounded": {}}"#;
    assert_eq!(read(&format!("{sample}\r\n")).unwrap(), read(sample).unwrap());
    for (right, wrong, reason) in
        [("1", "2", "version 2"), ("holes", "hoels", "hoels"), ("-4", "1e30", "out of range")]
    {
        assert!(read(&sample.replace(right, wrong)).unwrap_err().contains(reason));
    }
}
