//! Holds the search's picture of a colour game to the engine.

use stackwell_engine::colour::Stack;
use stackwell_engine::spec::{ClearBy, Hue};
use stackwell_engine::{Block, Buttons, Game, Handling, Rules, Setup, Start};
use stackwell_rules::RuleFile;

use super::routes::Routes;
use super::sketch::Sketch;
use super::well::Well;
use crate::hands::Hands;

fn preset(name: &str) -> Rules {
    RuleFile::preset(name).unwrap().rules().clone()
}

fn await_piece(game: &mut Game, setup: &Setup) {
    while game.view(setup).active().is_none() && game.ending().is_none() {
        game.step(setup, Buttons::NONE, &mut |_| {});
    }
}

fn longest_of_agreed_chains<const N: usize>(width: u8, size: u8) -> u8 {
    let mut spec = preset("pairs").spec().clone();
    spec.well.width = width;
    spec.clearing.by = ClearBy::Groups { size };
    let rules = Rules::check(spec).unwrap();
    let (board, mut random) = (rules.empty_board(), fastrand::Rng::with_seed(1));
    let well = Well::<N>::new(&rules, &board, 0);
    let chain = |_| {
        let mut stack = Stack::<N>::of(&board, &rules);
        for x in 0..well.width {
            for y in 0..random.usize(4..=well.rows) {
                let hue = Hue::ALL[random.usize(2..6)];
                stack.set(x, y, if random.u8(..12) == 0 { Block::Garbage(0) } else { Block::Colour(hue) });
            }
        }
        let links = Sketch::of(&stack, &well).resolve(&well, size, true).0;
        assert_eq!(links, stack.resolve(&rules).links, "groups of {size} in a well of {width}");
        links
    };
    (0..300).map(chain).max().unwrap()
}

#[test]
fn a_sketch_counts_the_links_that_the_engine_does() {
    for size in 2..=6 {
        assert!(longest_of_agreed_chains::<1>(6, size) >= 2);
        assert!(longest_of_agreed_chains::<4>(32, size) >= 2);
    }
}

#[test]
fn every_route_locks_where_it_says_and_leaves_the_stack_that_the_search_expects() {
    let mut random = fastrand::Rng::with_seed(2);
    for name in ["pairs", "capsules", "triples"] {
        let mut spec = preset(name).spec().clone();
        spec.colours.wild_every = spec.colours.wild_every.map(|_| 5);
        let (rules, mut clears) = (Rules::check(spec).unwrap(), 0);
        for seed in 0..12 {
            let start = Start::chosen(&rules, Some(seed + 1));
            let setup = Setup::new(rules.clone(), Handling::default(), seed + 2, start).unwrap();
            let mut game = Game::new(&setup);
            await_piece(&mut game, &setup);
            while game.ending().is_none() && game.view(&setup).pieces() < 25 {
                let view = game.view(&setup);
                let routes = Routes::find(&view, Hands::new(3), 0);
                let made = random.choice(routes.moves().collect::<Vec<_>>()).unwrap();
                let mut stack = Stack::<1>::of(view.board(), &rules);
                clears += Well::new(&rules, view.board(), 0).lock(&mut stack, &made).clears;
                let plan = routes.plan(&view, &made).unwrap().1;
                plan.iter().for_each(|planned| game.step(&setup, planned.buttons, &mut |_| {}));
                await_piece(&mut game, &setup);
                assert_eq!(stack, Stack::of(game.view(&setup).board(), &rules), "{name}, seed {seed}");
            }
        }
        assert!(clears > 5, "{name}: only {clears} clears were compared");
    }
}

/// The columns and rows of the first block, for each move of a red and green pair over columns of these heights.
fn pivots(heights: [usize; 6], level: u32, tap: u32) -> Vec<(i8, i8)> {
    let rules = preset("pairs");
    let mut start = Start::chosen(&rules, Some(level));
    let row = |y| heights.iter().map(|&height| (y < height).then_some(Block::Garbage(0))).collect();
    start.board = (0..13).map(row).collect();
    start.active = Some(rules.pieces()[0].entry());
    start.active_hues = "RG".parse().unwrap();
    let setup = Setup::new(rules, Handling::default(), 1, start).unwrap();
    let routes = Routes::find(&Game::new(&setup).view(&setup), Hands::new(tap), 0);
    let mut pivots: Vec<_> = routes.moves().map(|made| (made.at.x, made.at.y)).collect();
    pivots.sort_unstable();
    pivots
}

#[test]
fn routes_use_the_quick_turn_and_are_limited_by_time() {
    assert_eq!(pivots([0; 6], 1, 2).len(), 22);
    assert_eq!(pivots([13, 13, 0, 13, 13, 13], 1, 2), [(2, 0), (2, 1)]);
    assert!(pivots([0; 6], 1, 30).contains(&(5, 0)));
    assert!(!pivots([0; 6], 20, 30).contains(&(5, 0)));
}
