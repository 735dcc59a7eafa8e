//! The generator against a plain search, on random rules and boards, with each set of instructions.

mod plain;
mod random;

use fastrand::Rng;
use stackwell_engine::{Board, Kind, Placement, Rules, Spin};
use stackwell_movegen::{Generator, Instructions, Options, Perft, Stack};

/// Set `STACKWELL_SEEDS` for a longer run.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("STACKWELL_SEEDS").map_or(300, |seeds| seeds.parse().expect("a number of seeds"))
}

#[test]
fn placements_and_spins_are_those_of_a_plain_search() {
    let mut spin_ranks = [0; 4];
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let (rules, half_turns) = (random::rules(rng), rng.bool());
        let compile =
            |set| Generator::new(&rules, Options::default().half_turns(half_turns).instructions(set));
        let generators: Vec<_> = Instructions::available().into_iter().map(compile).collect();
        for round in 0..4 {
            let board = random::board(rng, &rules);
            let mut start = rules.piece(Kind::new(0)).entry();
            if round == 0 {
                start = start.moved(rng.i8(-3..=3), rng.i8(-8..=8));
                start.facing = rng.u8(..rules.piece(Kind::new(0)).facings().len() as u8);
            }
            let expected = plain::search(&rules, &board, start, half_turns);
            let distinct = plain::by_cells(&rules, expected.clone());
            distinct.values().for_each(|&spin_rank| spin_ranks[usize::from(spin_rank)] += 1);
            for generator in &generators {
                let case = format!("seed {seed}, round {round}, {:?}", generator.instructions());
                let (stack, mut placements, mut landings) = (Stack::from(&board), Vec::new(), Vec::new());
                generator.placements(&stack, start, &mut placements);
                generator.landings(&stack, start, &mut landings);
                let counts = [generator.count(&stack, start) as usize, placements.len(), landings.len()];
                assert_eq!(counts, [distinct.len(); 3], "{case}");

                assert!(placements.iter().all(|at| expected.contains_key(at)), "{case}");
                let cells = plain::by_cells(&rules, placements.iter().map(|&at| (at, 0)));
                assert!(cells.keys().eq(distinct.keys()), "{case}");

                assert!(
                    landings.iter().all(|landing| landing.by_turn || landing.spin == Spin::None),
                    "{case}"
                );
                let rated =
                    landings.iter().map(|to| (to.at, if to.by_turn { plain::spin_rank(to.spin) } else { 0 }));
                assert!(rated.clone().all(|(at, spin_rank)| expected.get(&at) == Some(&spin_rank)), "{case}");
                assert_eq!(plain::by_cells(&rules, rated), distinct, "{case}");
            }
        }
    }
    assert!(spin_ranks.iter().all(|&count| count > 50), "too few of some kind of landing: {spin_ranks:?}");
}

/// The rows that are left, and those that were full.
fn place_plainly(rules: &Rules, board: &Board, at: Placement) -> (Vec<u32>, u64) {
    let (mut rows, full) = (board.rows().to_vec(), u32::MAX >> (32 - board.width()));
    for (x, y) in rules.cells(at).filter(|&(_, y)| y < board.height() as i32) {
        rows[y as usize] |= 1 << x;
    }
    let cleared = (0..rows.len()).filter(|&y| rows[y] == full).map(|y| 1 << y).sum();
    rows.retain(|&row| row != full);
    rows.truncate(rows.iter().rposition(|&row| row != 0).map_or(0, |y| y + 1));
    (rows, cleared)
}

#[test]
fn perft_counts_what_one_search_at_a_time_does() {
    let (mut total, mut placements) = (0, Vec::new());
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let (rules, half_turns) = (random::rules(rng), rng.bool());
        let boards = [rules.empty_board(), random::board(rng, &rules), random::board(rng, &rules)];
        for set in Instructions::available() {
            let generator =
                Generator::new(&rules, Options::default().half_turns(half_turns).instructions(set));
            for stack in boards.iter().map(Stack::from) {
                generator.placements(&stack, generator.entry(0), &mut placements);
                let after = |&at| {
                    let mut child = stack;
                    generator.place(&mut child, at);
                    u64::from(generator.count(&child, generator.entry(0)))
                };
                let expected: u64 = placements.iter().map(after).sum();
                assert_eq!(
                    Perft::new(&generator).count(&stack, &[Kind::new(0); 2]),
                    expected,
                    "seed {seed}, {set:?}"
                );
                total += expected;
            }
        }
    }
    assert!(total > 100_000, "only {total} sequences");
}

#[test]
fn placing_writes_the_cells_and_removes_full_rows() {
    let (mut clears, mut placements) = (0, Vec::new());
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let rules = random::rules(rng);
        let generator = Generator::new(&rules, Options::default());
        for board in std::iter::repeat_with(|| random::board(rng, &rules)).take(8) {
            generator.placements(&Stack::from(&board), generator.entry(0), &mut placements);
            for &at in &placements {
                let mut stack = Stack::from_rows(&rules, board.rows());
                let cleared = generator.place(&mut stack, at);
                let (rows, full) = place_plainly(&rules, &board, at);
                assert_eq!((stack, cleared), (Stack::from_rows(&rules, &rows), full), "seed {seed}");
                assert_eq!(stack.rows().collect::<Vec<_>>(), rows, "seed {seed}");
                assert!((0..300).all(|y| stack.row(y) == rows.get(y).copied().unwrap_or(0)), "seed {seed}");
                clears += cleared.count_ones();
            }
        }
    }
    assert!(clears > 100);
}
