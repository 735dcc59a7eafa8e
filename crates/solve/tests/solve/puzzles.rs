//! Generated puzzles.

use stackwell_engine::spec::{PieceSpec, RuleSpec};
use stackwell_engine::{Block, Rules};
use stackwell_solve::{Lesson, Maker, Options, Puzzle, Solver, at_leisure};

use crate::player::{Player, setup};
use crate::{example, finish, preset, seeds};

fn solver(rules: &Rules) -> Solver {
    Solver::new(&at_leisure(rules).unwrap(), Options::default()).unwrap()
}

fn make(solver: &Solver, lesson: Lesson, seed: u64) -> Puzzle {
    let mut maker = Maker::new(solver, lesson, seed);
    finish(|| maker.advance(10_000)).unwrap()
}

#[test]
fn every_game_of_rows_has_puzzles_that_its_buttons_can_win() {
    let examples =
        ["pentominoes", "triominoes", "four-wide", "shaped-well", "nes-cascade", "stages"].map(example);
    let games: Vec<_> =
        stackwell_rules::presets().map(preset).chain(examples).filter(|it| !it.has_colours()).collect();
    assert!(games.len() > 20);
    for (rules, solver) in games.iter().map(|rules| (rules, solver(rules))) {
        let lessons = [Lesson::level(1), Lesson::level(10), Lesson::level(99), Lesson::ending(4)];
        for (lesson, seed) in lessons.into_iter().flat_map(|it| seeds(1).map(move |seed| (it, seed))) {
            let puzzle = make(&solver, lesson, seed);
            let setup = setup(solver.rules(), &puzzle.stack, &puzzle.hand);
            let mut player = Player::new(&setup);
            assert_eq!(player.view().coming().count() + 1, puzzle.hand.queue.len());
            assert_eq!(player.follow(&puzzle.solution) as usize, puzzle.lines);
            assert!(player.has_won() && puzzle.solution.steps.len() > 1, "{}: {lesson:?}", rules.spec().name);
        }
    }
}

#[test]
fn a_seed_gives_one_puzzle_however_the_work_is_sliced() {
    let solver = solver(&preset("modern"));
    for lesson in [Lesson::level(22), Lesson::ending(5)] {
        let mut maker = Maker::new(&solver, lesson, 7);
        assert_eq!(finish(|| maker.advance(1)), Some(make(&solver, lesson, 7)));
        assert_ne!(make(&solver, lesson, 7), make(&solver, lesson, 8));
    }
}

#[test]
fn levels_bring_more_pieces_and_then_overhangs() {
    let solver = solver(&preset("modern"));
    let puzzles = [1, 3, 7, 12, 18, 25].map(|level| make(&solver, Lesson::level(level), 1));
    assert_eq!(puzzles.each_ref().map(|it| it.solution.steps.len()), [2, 3, 4, 5, 6, 7]);
    let is_roof =
        |rows: &[Vec<Option<Block>>]| rows[0].iter().zip(&rows[1]).any(|it| it.0.is_none() && it.1.is_some());
    assert_eq!(puzzles.map(|it| it.stack.windows(2).any(is_roof)), [false, false, false, true, true, true]);
}

#[test]
fn an_ending_keeps_the_colours_of_the_pieces_before_it() {
    let puzzle = make(&solver(&preset("modern")), Lesson::ending(4), 3);
    assert_eq!((puzzle.solution.steps.len(), puzzle.hand.queue.len()), (4, 5));
    assert!(puzzle.stack.iter().flatten().flatten().all(|block| matches!(block, Block::Piece(_))));
}

#[test]
fn a_well_with_no_room_has_no_puzzle() {
    let mut spec = RuleSpec::default();
    (spec.well.height, spec.pieces) = (4, vec![PieceSpec::drawn("pole", "#/#/#/#")]);
    let mut maker = Maker::new(&solver(&Rules::check(spec).unwrap()), Lesson::ending(3), 0);
    assert_eq!(finish(|| maker.advance(100_000)), None);
}
