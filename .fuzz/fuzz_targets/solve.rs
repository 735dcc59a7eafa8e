//! Queue patterns, and after a `|` the drawing of a stack.
#![no_main]

use std::sync::LazyLock;

use stackwell_fuzz::assert_harmless;
use stackwell_rules::RuleFile;
use stackwell_solve::{Error, Options, Pattern, Solver, read_stack};

static SOLVERS: LazyLock<[Solver; 2]> = LazyLock::new(|| {
    ["modern", "cascade"]
        .map(|name| Solver::new(RuleFile::preset(name).unwrap().rules(), Options::default()).unwrap())
});

fn solve(solver: &Solver, pattern: &str, drawing: &str) -> Result<(), Error> {
    let (pattern, stack) = (Pattern::parse(solver.rules(), pattern)?, read_stack(solver.rules(), drawing)?);
    let problem = solver.problem(&stack, stack.len().max(2))?;
    let count = problem.count(&pattern, 1, &|_| false)?;
    let found = problem.solutions(&pattern, 3, &mut |_| false)?;
    if count.tried == count.queues && found.is_complete {
        assert_eq!(count.solved == 0, found.list.is_empty());
    }
    found.list.iter().for_each(|solution| assert_harmless(&problem.drawing(solution)));
    Ok(())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let (pattern, drawing) = text.split_once('|').unwrap_or((&text, ""));
    for solver in &*SOLVERS {
        if let Err(why) = solve(solver, pattern, drawing) {
            assert_harmless(&why.to_string());
        }
    }
});
