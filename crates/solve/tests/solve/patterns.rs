//! The language of queues.

use stackwell_engine::Rules;
use stackwell_engine::spec::{PieceSpec, RuleSpec};
use stackwell_solve::{Count, Error, Options, Pattern, Solver};

use crate::{example, names, preset};

/// Counts a pattern in a problem that takes far more pieces, so that every queue fails.
fn count(rules: &Rules, text: &str) -> Result<Count, Error> {
    let problem = Solver::new(rules, Options::default())?.problem(&[], 16)?;
    problem.count(&Pattern::parse(rules, text)?, 1, &|_| true)
}

fn queues(rules: &Rules, text: &str) -> String {
    let mut queues: Vec<_> = count(rules, text).unwrap().failures.iter().map(|it| names(rules, it)).collect();
    queues.sort();
    queues.join(" ")
}

#[test]
fn each_form_gives_its_queues() {
    let rules = &preset("modern");
    for (text, wanted) in [
        ("T,I,O", "TIO"),
        ("\u{feff} tio \r\n", "TIO"),
        ("[SZ] , O, [JL]", "SOJ SOL ZOJ ZOL"),
        ("[SZ]p2", "SZ ZS"),
        ("[ s, z ] P 2t", "SZT ZST"),
        ("[SZ]![SZ]", "SZS SZZ ZSS ZSZ"),
        ("[^TIJLO]", "S Z"),
        ("L*", "LI LJ LL LO LS LT LZ"),
        ("T,I;S,Z;[TS]I;", "SI SZ TI"),
        ("T,I\rS,Z\r", "SZ TI"),
        ("# none\r\nT,I # one\r\n\r\nS,Z", "SZ TI"),
        ("'T,I; S,Z'", "SZ TI"),
        ("'T,I';'S,Z'", "SZ TI"),
        ("#Q=[O](Z)IL", "OZIL"),
    ] {
        assert_eq!(queues(rules, text), wanted, "{text}");
    }
    for (text, wanted) in [("*p4", 840), ("*!", 5040), ("T,[^T]!", 720), ("*p2,*p2", 1764), ("*p3;T**", 229)]
    {
        assert_eq!(count(rules, text).unwrap().queues, wanted, "{text}");
    }
}

#[test]
fn pieces_have_the_names_of_the_rules() {
    let pentominoes = &example("pentominoes");
    assert_eq!(queues(pentominoes, "[FP]p2P"), "FPP PFP");
    assert_eq!(queues(pentominoes, "[FX]P"), "FP XP");
    assert_eq!(count(pentominoes, "*p2").unwrap().queues, 132);

    let mut spec = RuleSpec::default();
    spec.pieces = ["bar", "bar2", "é", "f", "F", "p5"].map(|name| PieceSpec::drawn(name, "##")).into();
    let rules = &Rules::check(spec).unwrap();
    assert_eq!(queues(rules, "BAR2bar[é f]F"), "bar2barfF bar2baréF");
    assert_eq!(queues(rules, "[fF] p5"), "Fp5 fp5");
}

#[test]
fn a_bad_pattern_says_where_and_why() {
    let rules = &preset("modern");
    for (text, wanted) in [
        ("T,X", "at character 3 of the queue, 'X' is not a piece of these rules: use "),
        ("TI;T\u{1b}", "at character 2 of pattern 2 of the queue, '\\u{1b}' is not a piece"),
        ("T[SZ", "at character 2 of the queue, '[' is never closed"),
        ("SZ]", "']' closes no '['"),
        ("[S[Z]]", "only the names of pieces"),
        ("[SZS]", "S is in the list twice"),
        ("[]", "leaves no piece"),
        ("[^TIJLOSZ]", "leaves no piece"),
        ("*p8", "a number from 1 to 7"),
        ("[SZ]p0", "a number from 1 to 2"),
        ("*p", "a number from 1 to 7"),
        ("*p99999999999999999999", "a number from 1 to 7"),
        ("T!", "'!' is out of place"),
        ("T;TI", "pattern 2 of the queue has a length of 2, and the first of 1"),
        (" ,; # T", "the queue is empty"),
        ("*!*!", "the limit is 10,000,000"),
        (&"*".repeat(64), "the limit is 10,000,000"),
        (&"T".repeat(65), "limit of 64 pieces"),
        (&"T;".repeat(600_000), "the limit is 1 MB"),
    ] {
        let error = count(rules, text).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}
