//! Known answers, limits, and ways to stop.

use stackwell_engine::{Kind, Rules};
use stackwell_solve::{Error, Options, Pattern, Problem, Solver, read_stack};

use crate::{example, preset};

/// The usual opening for a perfect clear, with its I still to come.
const OPENER: &str = "###.....##/###....###/###...####/###....###";

fn problem(rules: &Rules, drawing: &str, lines: usize) -> Result<Problem, Error> {
    Solver::new(rules, Options::default().half_turns(false))?.problem(&read_stack(rules, drawing)?, lines)
}

fn count(problem: &Problem, pattern: &str, threads: usize) -> (u64, u64) {
    let count =
        problem.count(&Pattern::parse(problem.rules(), pattern).unwrap(), threads, &|_| true).unwrap();
    assert_eq!(
        (count.tried, count.failures.len() as u64),
        (count.queues, (count.queues - count.solved).min(100))
    );
    (count.solved, count.queues)
}

fn drawings(problem: &Problem, pattern: &str) -> Vec<String> {
    let found =
        problem.solutions(&Pattern::parse(problem.rules(), pattern).unwrap(), 99, &mut |_| true).unwrap();
    found.list.iter().map(|solution| problem.drawing(solution)).collect()
}

#[test]
fn the_usual_opener_has_its_known_chance_on_any_number_of_threads() {
    let opener = problem(&preset("modern"), OPENER, 4).unwrap();
    assert_eq!([1, 3].map(|threads| count(&opener, "I,*p4", threads)), [(711, 840); 2]);
    // Pieces that cannot matter are cut off before the limit is applied.
    assert_eq!(count(&opener, "I,*!,*!", 1), (711, 840));
}

#[test]
fn a_count_that_tries_the_likeliest_moves_first_misses_nothing() {
    let rules = &preset("modern");
    let problem = problem(rules, "#........./##......../####....../#####.....", 4).unwrap();
    let count = problem.count(&Pattern::parse(rules, "SZO,[TIJLS]!").unwrap(), 1, &|_| true).unwrap();
    let kind = |name: char| rules.kind_named(&name.to_string()).unwrap();
    let (mut queues, rest) = (vec![Vec::from_iter("SZO".chars().map(kind))], "TIJLS".chars().map(kind));
    for _ in 0..5 {
        let longer = |queue: Vec<Kind>| {
            let unused: Vec<_> = rest.clone().filter(|it| !queue[3..].contains(it)).collect();
            unused.into_iter().map(move |it| [&queue[..], &[it]].concat())
        };
        queues = queues.into_iter().flat_map(longer).collect();
    }
    let has_clear = |queue: &&Vec<Kind>| {
        let hand = stackwell_solve::Hand { queue: queue.to_vec(), held: None, may_hold: true };
        let mut search = problem.search(&hand);
        crate::finish(|| search.advance(100_000)).is_some()
    };
    assert_eq!((count.solved, count.queues), (queues.iter().filter(has_clear).count() as u64, 120));
    assert!((1..120).contains(&count.solved), "{count:?}");
}

#[test]
fn a_full_row_clears_first_and_a_piece_is_drawn_across_rows_that_went_before_it() {
    let rules = &preset("modern");
    assert_eq!(
        drawings(&problem(rules, "########../##########/########..", 3).unwrap(), "O"),
        ["########aa/##########/########aa"]
    );
    assert_eq!(drawings(&problem(rules, "##########", 1).unwrap(), "*"), ["##########"]);
}

#[test]
fn holes_that_are_spread_past_one_number_are_still_solved() {
    let rows = [[".#########"; 8].join("/"), ["#########."; 8].join("/")].join("/");
    // The lower shaft opens only when the upper one has cleared.
    assert_eq!(count(&problem(&preset("modern"), &rows, 16).unwrap(), "III[IT]", 1), (1, 2));
}

#[test]
fn a_chain_counts_only_where_blocks_fall() {
    let stack = "#........./######..../.#########";
    let counts = ["lj65-center", "cascade", "sticky"].map(|name| {
        let rules = &preset(name);
        let solver = Solver::new(rules, Options::default()).unwrap();
        let hand =
            stackwell_solve::Hand { queue: vec![rules.kind_named("I").unwrap()], ..Default::default() };
        let setup = crate::player::setup(rules, &read_stack(rules, stack).unwrap(), &hand);
        let mut search = solver.search(stackwell_engine::Game::new(&setup).view(&setup).board(), &hand);
        crate::finish(|| search.advance(100)).is_some()
    });
    assert_eq!(counts, [false, true, true]);
}

#[test]
fn pentominoes_are_solved_in_their_own_well() {
    let problem =
        problem(&example("pentominoes"), "#########.../#########.../##########../##########..", 4).unwrap();
    assert!(count(&problem, "*p3", 1).0 > 0);
    assert_eq!(count(&problem, "PP", 1), (1, 1));
    assert_eq!(count(&problem, "XX", 1), (0, 1));
}

#[test]
fn a_search_can_be_stopped_and_a_list_cut_short() {
    let empty = problem(&preset("modern"), "", 4).unwrap();
    let pattern = &Pattern::parse(empty.rules(), "*p7,*p4").unwrap();
    let stopped = empty.count(pattern, 2, &|_| false).unwrap();
    assert!(stopped.queues == 4_233_600 && stopped.tried < stopped.queues);
    assert!(!empty.solutions(pattern, usize::MAX, &mut |_| false).unwrap().is_complete);
    let cut = empty.solutions(pattern, 3, &mut |_| true).unwrap();
    assert_eq!((cut.list.len(), cut.is_complete), (3, false));
}

#[test]
fn what_cannot_be_solved_rightly_is_refused() {
    let modern = &preset("modern");
    for (refused, wanted) in [
        (problem(&preset("pairs"), "", 4), "deal colours"),
        (problem(&example("colour-tetrominoes"), "", 4), "deal colours"),
        (problem(&preset("swap"), "", 4), "have a cursor"),
        (problem(modern, OPENER, 3), "the stack is 4 rows high"),
        (problem(modern, "", 0), "at least 1 line"),
        (problem(&preset("nes"), "", 19), "the limit in this well is 18"),
        (problem(modern, "########../###", 4), "row 2 of the board has a width of 3, and the well of 10"),
        (problem(modern, "########-.", 4), "row 1 of the board has '-'"),
        (problem(modern, &"........../".repeat(70), 4), "higher than this well"),
    ] {
        let error = refused.err().unwrap().to_string();
        assert!(error.contains(wanted), "{error}");
    }
    let opener = problem(modern, OPENER, 4).unwrap();
    assert!(
        [7, 200].iter().all(|&kind| opener.count(&Pattern::of(&[Kind::new(kind)]), 1, &|_| true).is_err())
    );
    let obstacle = |problem: &Problem, text| problem.obstacle(&Pattern::parse(modern, text).unwrap());
    assert_eq!(obstacle(&opener, "*p4"), None);
    assert!(obstacle(&opener, "*p3").unwrap().contains("at least 4 pieces"));
    assert!(
        obstacle(&problem(modern, OPENER, 5).unwrap(), "*!").unwrap().contains("26, is not a multiple of 4")
    );
}
