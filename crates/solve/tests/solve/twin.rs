//! The solver against a plain search that presses the real game's buttons, in rules made at random.

use std::collections::BTreeSet;

use fastrand::Rng;
use stackwell_engine::spec::{ClearGravity, Curve, KickSet, KickSpec, PieceSpec, RuleSpec, TestedRows};
use stackwell_engine::{Buttons, Kind, Rules};
use stackwell_solve::{Hand, Lesson, Maker, Options, Pattern, Solver, at_leisure};

use crate::player::{Cells, Player, setup};
use crate::{finish, names, seeds};

const SHAPES: &[&str] = &[
    "#", "##", "###", "##/#.", "#.#", "#./.#", "####", "##/##", "###/.#.", "###/#..", "##./.##", "#.#/###",
    "###/##.",
];

fn random_rules(rng: &mut Rng) -> Rules {
    let mut spec = RuleSpec::default();
    let first = rng.usize(..SHAPES.len() - 3);
    let shapes = rng.choose_multiple(&SHAPES[first..(first + 6).min(SHAPES.len())], 3);
    spec.pieces =
        ["A", "B", "C"].iter().zip(shapes).map(|(name, shape)| PieceSpec::drawn(name, shape)).collect();
    let width = rng.usize(4..=6);
    (spec.well.width, spec.well.height, spec.well.hidden) = (width as u8, 8, 2);
    match rng.u8(..6) {
        0 => (spec.well.floor, spec.well.height) = (1, 9),
        1 => (spec.well.width, spec.well.walls) = (width as u8 + 2, [1, 1]),
        2 => {
            let mut row = || (0..width).map(|_| if rng.u8(..4) == 0 { '#' } else { '.' }).collect::<String>();
            spec.well.fixed = format!("{}/{}", row(), row());
        }
        _ => {}
    }
    let gravities = [ClearGravity::Sticky, ClearGravity::Cascade, ClearGravity::Blocks];
    spec.clearing.gravity = gravities.get(rng.usize(..6)).copied().unwrap_or(ClearGravity::Rows);
    spec.clearing.splits = rng.u8(..8) == 0;
    spec.clearing.tested = if rng.u8(..4) == 0 { TestedRows::NearPiece } else { TestedRows::All };
    (spec.controls.hold, spec.rotation.half_turns, spec.rotation.flips) =
        (rng.bool(), rng.bool(), rng.u8(..4) == 0);
    spec.rotation.floor_kicks = rng.bool().then(|| rng.u8(..2));
    let mut offsets =
        || (0..rng.u8(..4)).map(|_| KickSpec::Always([rng.i8(-1..=1), rng.i8(-2..=1)])).collect();
    let mut kicks = KickSet::default();
    (kicks.quarter, kicks.half, kicks.flip) = (offsets(), offsets(), offsets());
    spec.rotation.kicks.insert("default".into(), kicks);
    (spec.timing.clear, spec.timing.settle) = (Curve::Fixed(0), 1);
    at_leisure(&Rules::check(spec).unwrap()).unwrap()
}

/// The same rules, but play goes on after the well has emptied.
fn endless(rules: &Rules) -> Rules {
    let mut spec = rules.spec().clone();
    spec.progress.stages[0].win.clear();
    Rules::check(spec).unwrap()
}

/// A piece of a clear: its kind, the lines before it, and its cells.
type Tile = (Kind, u32, Cells);

struct Twin {
    lines: u32,
    /// The first row that no block may reach.
    top: i32,
    hold: bool,
    half_turns: bool,
}

impl Twin {
    /// Adds every way to finish to `found`.
    fn search(&self, player: Player, path: &mut Vec<Tile>, found: &mut Vec<Vec<Tile>>) {
        let view = player.view();
        if view.lines() >= self.lines {
            return found.extend(
                (view.lines() == self.lines && view.board().block_count() == 0).then(|| path.clone()),
            );
        }
        let mut holder = player;
        holder.press(Buttons::HOLD);
        for player in [Some(player), (self.hold && view.can_hold()).then_some(holder)].into_iter().flatten() {
            for (cells, presses) in player.places(self.half_turns) {
                if cells.iter().all(|&(_, y)| y < self.top) {
                    let mut next = player;
                    next.play(&presses);
                    path.push((player.view().active().unwrap().kind, view.lines(), cells));
                    self.search(next, path, found);
                    path.pop();
                }
            }
        }
    }
}

/// A clear's pieces in no order. Where whole rows fall, their cells are in the rows of the start.
fn tiling(rules: &Rules, stack: &stackwell_solve::Rows, lines: usize, path: &[Tile]) -> BTreeSet<Tile> {
    let (well, clearing) = (rules.empty_board(), &rules.spec().clearing);
    let fixed = &well.fixed_rows()[well.floor()..][..lines];
    if clearing.gravity != ClearGravity::Rows || clearing.splits || fixed.iter().any(|row| *row != fixed[0]) {
        return path.iter().cloned().collect();
    }
    let holes = |y: usize| {
        well.width()
            - fixed[0].count_ones() as usize
            - stack.get(y).map_or(0, |row| row.iter().flatten().count())
    };
    let mut rows: Vec<(i32, usize)> =
        (well.floor()..well.floor() + lines).map(|y| (y as i32, holes(y))).collect();
    let mut tile = |(kind, _, cells): &Tile| {
        let row = |y: i32| y as usize - well.floor();
        cells.iter().for_each(|&(_, y)| rows[row(y)].1 -= 1);
        let cells = cells.iter().map(|&(x, y)| (x, rows[row(y)].0)).collect();
        rows.retain(|row| row.1 > 0);
        (*kind, 0, cells)
    };
    path.iter().map(&mut tile).collect()
}

#[test]
fn counts_lists_and_hints_agree_with_a_plain_search() {
    let (mut solved, mut unsolved) = (0, 0);
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let rules = &random_rules(rng);
        // A puzzle's stack, since few others have a clear.
        let mut maker =
            Maker::new(&Solver::new(rules, Options::default()).unwrap(), Lesson::level(rng.u32(1..5)), seed);
        let Some(puzzle) = finish(|| maker.advance(10_000)) else { continue };
        let (rules, stack, hold, half_turns) = (&endless(rules), &puzzle.stack, rng.bool(), rng.bool());
        let solver = Solver::new(rules, Options::default().hold(hold).half_turns(half_turns)).unwrap();
        let Ok(problem) = solver.problem(stack, puzzle.lines) else { continue };
        let (lines, floor) = (puzzle.lines as u32, rules.empty_board().floor());
        let twin = Twin { lines, top: (floor + puzzle.lines) as i32, hold, half_turns };

        let mut queues =
            BTreeSet::from([[puzzle.hand.queue.clone(), vec![Kind::new(0); 2]].concat()[..3].to_vec()]);
        queues.extend((0..4).map(|_| (0..3).map(|_| Kind::new(rng.usize(..3))).collect()));
        let (mut failures, mut tilings) = (Vec::new(), BTreeSet::new());
        for queue in &queues {
            let (hand, mut found) = (Hand { queue: queue.clone(), held: None, may_hold: true }, Vec::new());
            let setup = setup(rules, stack, &hand);
            twin.search(Player::new(&setup), &mut Vec::new(), &mut found);
            tilings.extend(found.iter().map(|path| tiling(rules, stack, puzzle.lines, path)));
            let mut search = problem.search(&hand);
            let solution = finish(|| search.advance(7));
            assert_eq!(solution.is_some(), !found.is_empty(), "seed {seed}, {}", names(rules, queue));
            match solution {
                Some(solution) => assert_eq!(Player::new(&setup).follow(&solution), lines, "seed {seed}"),
                None => failures.push(queue.clone()),
            }
        }
        (solved, unsolved) = (solved + queues.len() - failures.len(), unsolved + failures.len());

        let text: Vec<_> = queues.iter().map(|queue| names(rules, queue)).collect();
        let pattern = &Pattern::parse(rules, &text.join(";")).unwrap();
        failures.iter_mut().for_each(|queue| queue.truncate(problem.pieces_used(pattern)));
        failures.dedup();
        assert_eq!(problem.count(pattern, 1, &|_| true).unwrap().failures, failures, "seed {seed}");
        let listed = problem.solutions(pattern, usize::MAX, &mut |_| true).unwrap().list;
        assert_eq!(listed.len(), tilings.len(), "seed {seed}");
        for solution in &listed {
            let setup = setup(rules, stack, &Hand { queue: solution.queue.clone(), ..Hand::default() });
            assert_eq!(Player::new(&setup).follow(solution), lines, "seed {seed}");
        }
    }
    assert!(solved > 40 && unsolved > 40, "{solved} solved and {unsolved} not");
}

/// Whether any play wins, with every block below `top`.
fn can_win(player: Player, top: i32) -> bool {
    let mut holder = player;
    holder.press(Buttons::HOLD);
    let wins_by = |player: Player| {
        let mut places =
            player.places(true).into_iter().filter(|(cells, _)| cells.iter().all(|&(_, y)| y < top));
        places.any(|(_, presses)| {
            let mut next = player;
            next.play(&presses);
            can_win(next, top)
        })
    };
    player.has_won() || wins_by(player) || player.view().can_hold() && wins_by(holder)
}

#[test]
fn a_game_is_told_truly_whether_it_can_still_be_won() {
    let mut verdicts = [0, 0];
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let rules = &random_rules(rng);
        let solver = Solver::new(rules, Options::default()).unwrap();
        let mut maker = Maker::new(&solver, Lesson::level(5), seed);
        let Some(puzzle) = finish(|| maker.advance(10_000)) else { continue };
        let setup = setup(rules, &puzzle.stack, &puzzle.hand);
        let entry = |piece: &stackwell_engine::Piece| rules.cells(piece.entry()).map(|(_, y)| y).min();
        let (mut player, top) = (Player::new(&setup), rules.pieces().iter().filter_map(entry).min().unwrap());
        let mut places = player.places(true);
        places.sort_by_key(|(cells, _)| cells.iter().map(|&(_, y)| y).sum::<i32>());
        player.play(&places[rng.usize(..places.len().min(2))].1);
        if rng.bool() {
            player.press(Buttons::HOLD);
        }
        let view = player.view();
        let Some(active) = view.active() else { continue };
        let queue = [active.kind].into_iter().chain(view.coming().map(|it| it.kind)).collect();
        let mut search =
            solver.search(view.board(), &Hand { queue, held: view.hold(), may_hold: view.can_hold() });
        let solution = finish(|| search.advance(100));
        assert_eq!(solution.is_some(), can_win(player, top), "seed {seed}");
        verdicts[usize::from(solution.is_some())] += 1;
        solution.inspect(|solution| assert!(player.follow(solution) > 0 && player.has_won(), "seed {seed}"));
    }
    assert!(verdicts.iter().all(|&count| count > 5), "{verdicts:?}");
}
