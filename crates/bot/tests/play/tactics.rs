//! Combos, chains and garbage: the play that needs a set-up.

use stackwell_bot::{Aim, Bot, Position, Skill, Tuning, Weights};
use stackwell_engine::{Block, Buttons, Event, Game, Handling, Rules, Setup, Spin, Start};

use crate::{preset, rules};

/// The score after 200 pieces, the longest combo in lines, and the lines that fell into place in chains.
fn play(bot: &Bot, rules: &Rules) -> (u64, u32, u32) {
    let mut skill = Skill::default();
    skill.nodes = 1500;
    let (setup, mut player) = (Setup::plain(rules.clone(), 9), bot.player(skill));
    let (mut game, mut longest, mut chained) = (Game::new(&setup), 0, 0);
    while game.view(&setup).pieces() < 200 {
        assert_eq!(game.ending(), None);
        game.step(&setup, player.play(&game.view(&setup), u64::MAX), &mut |event| match event {
            Event::Counted(outcome) if outcome.link > 0 => chained += u32::from(outcome.lines),
            _ => {}
        });
        longest = longest.max(game.view(&setup).combo());
    }
    (game.view(&setup).score(), longest, chained)
}

#[test]
fn it_builds_long_combos_where_they_pay() {
    for name in ["lj65-center", "lj65-bottom", "sticky"] {
        let rules = preset(name);
        let (score, longest, _) = play(&Bot::new(&rules, Aim::Solo), &rules);
        assert!(score > 45_000 && longest >= 13, "{name}: {score} points, and a combo of {longest}");
    }
}

#[test]
fn it_builds_chains_under_cascade_gravity() {
    let rules = preset("cascade");
    let (score, _, chained) = play(&Bot::new(&rules, Aim::Solo), &rules);
    assert!(score > 45_000 && chained >= 15, "{score} points, and {chained} lines in chains");
}

#[test]
fn it_learns_combos_in_a_well_that_it_has_never_seen() {
    let rules = rules("extends = 'lj65-center'\nwell = { width = 7, height = 16 }\ntiming.fall.growth = []");
    let (bot, mut tuning) = (Bot::new(&rules, Aim::Solo), Tuning::default());
    (tuning.rounds, tuning.network_moves) = (0, 200_000);
    let mut skill = Skill::default();
    skill.nodes = 1;
    let json = bot.tune(&Setup::plain(rules.clone(), 1), skill, tuning, &|_| true).to_json();
    let weights = Weights::from_json(json.as_bytes()).unwrap();
    assert!(json.contains("tactician") && weights.to_json() == json);
    let (_, longest, _) = play(&bot.with_weights(weights), &rules);
    assert!(longest >= 7, "its longest combo has {longest} lines");

    let damaged = json.replacen("\"numbers\": \"", "\"numbers\": \"AQID", 1);
    assert!(Weights::from_json(damaged.as_bytes()).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn it_changes_its_move_to_hold_off_garbage_that_comes_while_it_waits() {
    let rules = rules("extends = 'modern'\ncontrols.hold = false");
    let mut start = Start::default();
    let row = |gap: std::ops::Range<usize>| {
        (0..10).map(|x| (!gap.contains(&x)).then_some(Block::Garbage(0))).collect()
    };
    // The O can clear one line, which would spoil the well, or be stacked.
    start.board = vec![row(9..10), row(9..10), row(9..10), row(8..10)];
    start.queue = ["O", "L", "I", "J", "S", "T"].map(|name| rules.kind_named(name).unwrap()).to_vec();
    let setup = Setup::new(rules.clone(), Handling::default(), 1, start).unwrap();
    let lines_with = |garbage| {
        let mut skill = Skill::default();
        skill.linger = 0.5;
        let (mut game, mut player) = (Game::new(&setup), Bot::new(&rules, Aim::Versus).player(skill));
        while game.view(&setup).pieces() == 0 {
            if game.frame() == 10 {
                game.receive(&setup, garbage);
            }
            game.step(&setup, player.play(&game.view(&setup), u64::MAX), &mut |_| {});
        }
        game.step(&setup, Buttons::NONE, &mut |_| {});
        game.view(&setup).lines()
    };
    assert_eq!([0, 17].map(lines_with), [0, 1]);
}

#[test]
fn a_lock_in_a_position_follows_the_rules_of_what_falls() {
    // The bar clears the second row. That frees the block over the bottom row's gap, or leaves it hanging.
    let rows = [0b11_1111_1110, 0b00_0011_1111, 0b00_0000_0001];
    for (name, after) in [("lj65-center", &[0b11_1111_1110, 1][..]), ("cascade", &[])] {
        let rules = preset(name);
        let (bot, mut position) = (Bot::new(&rules, Aim::Solo), Position::new(&rows, &[]));
        let entry = rules.piece(rules.kind_named("I").unwrap()).entry();
        assert!(!bot.lock(&mut position, entry.moved(0, -19), Spin::None));
        assert!(!bot.lock(&mut position, entry.moved(4, -19), Spin::None));
        assert!(bot.lock(&mut position, entry.moved(3, -19), Spin::None));
        assert_eq!(position.rows, after, "{name}");
    }
}

#[test]
fn a_stack_far_above_the_well_is_judged_without_a_panic() {
    let rules = preset("modern");
    let mut rows = [1; 64];
    rows[59] = 0;
    let position = Position::new(&rows, &[rules.kind_named("O").unwrap()]);
    let mut analysis = Bot::new(&rules, Aim::Versus).analyse(&position, 100);
    analysis.finish();
    assert!(!analysis.ranking().is_empty());
}
