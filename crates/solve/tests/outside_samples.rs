//! Other people's files, which are not part of the project. Put them in `../shared/samples`, or name their
//! folder in `STACKWELL_SAMPLES`, and run `cargo test -p stackwell-solve -- --ignored`.

use std::path::PathBuf;

use serde_json::Value;
use stackwell_records::fumen;
use stackwell_rules::RuleFile;
use stackwell_solve::{Options, Pattern, Solver};

#[test]
#[ignore = "needs files from outside the project"]
fn every_count_agrees_with_solution_finder() {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples");
    let path =
        std::env::var_os("STACKWELL_SAMPLES").map_or_else(beside, PathBuf::from).join("perfect-clears.jsonl");
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    assert!(text.lines().count() >= 400, "{} lacks cases", path.display());
    let rules = RuleFile::preset("modern").unwrap().rules().clone();
    let solvers = [false, true]
        .map(|hold| Solver::new(&rules, Options::default().hold(hold).half_turns(false)).unwrap());
    for line in text.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let number = |key: &str| case[key].as_u64().unwrap();
        let stack = fumen::decode(case["fumen"].as_str().unwrap()).unwrap()[0].start(&rules).unwrap().board;
        let solver = &solvers[usize::from(case["hold"].as_bool().unwrap())];
        let pattern = Pattern::parse(&rules, case["queue"].as_str().unwrap()).unwrap();
        let count =
            solver.problem(&stack, number("lines") as usize).unwrap().count(&pattern, 2, &|_| true).unwrap();
        assert_eq!((count.solved, count.queues), (number("solved"), number("queues")), "{line}");
    }
}
