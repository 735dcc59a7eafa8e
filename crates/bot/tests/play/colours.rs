//! The bot in games that clear by colour.

use stackwell_bot::{Aim, Bot, Position, Skill};
use stackwell_engine::{Ending, Event, Game, Handling, Rules, Setup, Spin, Start};

use crate::{gaps_between_presses, preset, variant};

fn effort(nodes: u64) -> Skill {
    let mut skill = Skill::default();
    skill.nodes = nodes;
    skill
}

fn at_level(rules: &Rules, level: u32, seed: u32) -> Setup {
    Setup::new(rules.clone(), Handling::default(), seed, Start::chosen(rules, Some(level))).unwrap()
}

fn play_out(setup: &Setup, nodes: u64, pieces: u32) -> Game {
    Bot::new(setup.rules(), Aim::Solo).play_out(setup, effort(nodes), pieces, |_| {})
}

#[test]
fn it_builds_long_chains() {
    let longest = |seed| {
        let setup = Setup::plain(preset("pairs"), seed);
        play_out(&setup, 2000, 50).view(&setup).longest_chain()
    };
    let chains = [1, 2, 3, 4].map(longest);
    assert!(chains.iter().sum::<u8>() >= 32, "{chains:?}");
}

#[test]
fn it_reaches_the_ending_of_each_game() {
    for (name, level) in [("pairs", 1), ("capsules", 20), ("triples", 1)] {
        let setup = at_level(&preset(name), level, 5);
        assert_eq!(play_out(&setup, 1000, 2000).ending(), Some(Ending::Finished), "{name}");
    }
}

#[test]
fn it_plays_colour_rules_that_it_has_never_seen() {
    let by_colour = "colours.hues = ['red', 'green', 'blue']\nclearing.gravity = 'blocks'\nclearing.by = ";
    for (preset, changes) in [
        ("pairs", "well.width = 10\ncontrols.hold = true".to_owned()),
        ("pairs", "well = { width = 32, height = 16 }\nclearing.splits = false".to_owned()),
        (
            "pairs",
            "sight.previews = 0\ncolours.wild_every = 7\ntiming.fall = { kind = 'timer', frames = 0 }"
                .to_owned(),
        ),
        ("pairs", "clearing.by = { kind = 'runs', length = 3 }".to_owned()),
        ("capsules", "clearing.by = { kind = 'groups', size = 4 }".to_owned()),
        ("triples", "clearing.gravity = 'rows'\ncontrols.hold = true".to_owned()),
        ("modern", format!("{by_colour}{{ kind = 'groups', size = 5 }}")),
        ("tgm1", format!("{by_colour}{{ kind = 'runs', length = 4 }}")),
    ] {
        let setup = Setup::plain(variant(preset, &changes), 3);
        let game = play_out(&setup, 600, 60);
        let view = game.view(&setup);
        assert!(view.pieces() == 60 && view.ending().is_none(), "{preset}: {changes}");
        assert!(view.blocks_cleared() > 0, "{preset}: {changes}");
    }
}

#[test]
fn it_keeps_to_its_tapping_rate_and_its_target_in_small_slices() {
    let mut skill = effort(1000);
    skill.tap_rate = 10.0;
    skill.reaction = 12;
    for (name, level) in [("pairs", 10), ("capsules", 10), ("triples", 15)] {
        let setup = at_level(&preset(name), level, 4);
        let (mut player, mut game) = (Bot::new(setup.rules(), Aim::Solo).player(skill), Game::new(&setup));
        let mut frames = Vec::new();
        while game.view(&setup).pieces() < 30 {
            assert_eq!(game.ending(), None, "{name}");
            let held = player.play(&game.view(&setup), 200);
            frames.push(held);
            game.step(&setup, held, &mut |event| {
                if let Event::Locked(at) = event {
                    assert_eq!(Some(at), player.target(), "{name}");
                }
            });
        }
        for gaps in gaps_between_presses(&frames) {
            assert!(gaps.len() >= 10 && gaps.iter().all(|&gap| gap >= 6), "{name}");
        }
    }
}

#[test]
fn it_answers_waiting_nuisance_with_the_chain_that_it_has() {
    let cancels = |seed: &u32| {
        let setup = Setup::plain(preset("pairs"), *seed);
        let bot = Bot::new(setup.rules(), Aim::Versus);
        let mut game = bot.play_out(&setup, effort(1500), 16, |_| {});
        let (mut player, mut offset) = (bot.player(effort(1500)), 0);
        assert!(game.view(&setup).longest_chain() < 4);
        game.receive(&setup, 60);
        while game.view(&setup).pieces() < 19 && game.ending().is_none() {
            game.step(&setup, player.play(&game.view(&setup), u64::MAX), &mut |event| {
                if let Event::Attacked { cancelled, .. } = event {
                    offset += cancelled;
                }
            });
        }
        offset >= 12
    };
    assert!([1, 2, 3, 4, 5, 6, 7, 8].iter().filter(|seed| cancels(seed)).count() >= 3);
}

#[test]
fn advice_tells_the_colours_apart() {
    let rules = preset("capsules");
    let mut start = Start::chosen(&rules, Some(0));
    let germ = stackwell_engine::Block::Germ(stackwell_engine::spec::Hue::Red);
    start.board = vec![(0..8).map(|x| (x == 6).then_some(germ)).collect(); 3];
    start.active = Some(rules.pieces()[0].entry());
    start.active_hues = "RB".parse().unwrap();
    let setup = Setup::new(rules.clone(), Handling::default(), 2, start).unwrap();
    let (game, bot) = (Game::new(&setup), Bot::new(&rules, Aim::Solo));
    let view = game.view(&setup);
    for position in [Position::seen(&view), bot.position_in_time(&view, &Skill::default())] {
        let mut analysis = bot.analyse(&position.unwrap(), 3000);
        while !analysis.advance(100) {}
        let best = analysis.ranking()[0];
        assert!(
            rules.blocks(best.at, best.hues).any(|(x, y, block)| (x, y, block.hue()) == (6, 3, germ.hue()))
        );
        let mut turned_over = best.at;
        turned_over.facing ^= 2;
        assert_eq!(analysis.judge(best.at, Spin::None), Some(best));
        assert!(analysis.judge(turned_over, Spin::None).unwrap().value < best.value - 10.0);
    }
    assert!(bot.analyse(&Position::new(&[], &[rules.kinds().next().unwrap()]), 100).ranking().is_empty());
}
