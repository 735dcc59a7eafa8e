//! Every puzzle of the colour games is won by a stored solution, with real buttons.

use stackwell_engine::Ending;
use stackwell_rules::{Mode, OptionKind};

use crate::run::run;

/// Each mode, its preset, and a solution for each puzzle. A move is two digits: the turns to the right, and then the
/// piece's leftmost column.
pub const PUZZLES: [(&str, &str, &[&str]); 3] = [
    (
        "chain-puzzles",
        "pairs",
        &[
            "23", "12", "00 02", "03", "00 22", "12", "02 03", "03 02 23", "02 25", "02 25 25", "02 10",
            "13 25",
        ],
    ),
    (
        "germ-puzzles",
        "capsules",
        &["13 33", "21", "02 02", "25", "02 22", "00 35", "14", "33 14", "22 24 03"],
    ),
    ("column-puzzles", "triples", &["11", "05", "02", "00 01", "02", "02 00", "03 05", "13 04"]),
];

#[test]
fn each_puzzle_is_won_by_its_solution_and_lost_by_dropping() {
    for (mode, preset, solutions) in PUZZLES {
        let kind = &Mode::named(mode).unwrap().parameters[0].kind;
        assert!(matches!(kind, OptionKind::Choice(all) if all.len() == solutions.len()), "{mode}");
        for (number, solution) in (1..).zip(solutions) {
            let line = format!("{mode} puzzle={number}");
            let mut solved = run(preset, &line);
            for digits in solution.split(' ').map(str::as_bytes) {
                assert_eq!(solved.ending(), None, "{line}");
                solved.turn_and_drop(digits[0] - b'0', (digits[1] - b'0').into());
            }
            assert_eq!(solved.ending(), Some(Ending::Finished), "{line}");
            assert_eq!(run(preset, &line).dump(4).ending(), Some(Ending::Failed), "{line}");
        }
    }
}
