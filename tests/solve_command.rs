//! `stackwell solve`, run as a user runs it.

use std::process::{Command, Output};

use serde_json::{Value, json};
use stackwell_records::fumen;
use tempfile::TempDir;

const OPENER: &str = "--fumen v115@9gD8DeF8CeG8BeH8CeC8JeAgH";

fn run(line: &str) -> Output {
    let (home, mut command) = (TempDir::new().unwrap(), Command::new(env!("CARGO_BIN_EXE_stackwell")));
    command.arg("solve").args(line.split(' ')).env("STACKWELL_HOME", home.path()).output().unwrap()
}

fn words(line: &str) -> String {
    let output = run(line);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn answer(line: &str) -> Value {
    serde_json::from_str(&words(&format!("{line} --json"))).unwrap()
}

#[test]
fn the_queues_that_clear_are_counted() {
    let line = format!("{OPENER} --queue *p4 --lines 4 --no-half-turns");
    assert!(words(&line).starts_with("Solved 514 of 840 (61.19%)\nNo clear: "));
    let (with, without) = (answer(&line), answer(&format!("modern {line} --no-hold")));
    assert_eq!(
        [&with["solved"], &with["queues"], &with["complete"]],
        [&json!(514), &json!(840), &json!(true)]
    );
    assert_eq!(without["queues"], 210);
    assert_eq!(answer("puzzle")["solved"], 1);
}

#[test]
fn solutions_are_fumens_of_full_rows() {
    let found = answer(&format!("{OPENER} --queue *p4 --solutions"));
    let fumens = found["solutions"].as_array().unwrap();
    let mut boards: Vec<_> =
        fumens.iter().map(|it| fumen::decode(it.as_str().unwrap()).unwrap()[0].board().concat()).collect();
    boards.sort();
    boards.dedup();
    assert!(boards.len() > 10 && boards.len() == fumens.len());
    assert!(boards.iter().all(|it| it.len() == 40 && it.matches('#').count() == 28 && !it.contains('.')));
    assert_eq!(found["plays"][0]["moves"].as_array().unwrap().len(), 3);
    assert_eq!(answer(&format!("{OPENER} --queue *p4 --solutions --limit 2"))["complete"], false);
}

#[test]
fn where_blocks_fall_a_fumen_has_a_page_for_each_piece() {
    let found = answer("cascade --board ######..../######.... --queue II --lines 2 --solutions");
    let pages = fumen::decode(found["solutions"][0].as_str().unwrap()).unwrap();
    assert_eq!(
        pages.iter().map(|page| page.board().join("/")).collect::<Vec<_>>(),
        ["######..../######IIII", "######IIII"]
    );
}

#[test]
fn other_wells_and_pieces_are_drawn() {
    let drawn = words("pentominoes --board #########.../##########.. --queue p --lines 2 --solutions");
    assert_eq!(drawn, "Solved 1 of 1 (100.00%)\n\nP\n#########aaa\n##########aa\n");
}

#[test]
fn what_cannot_be_solved_is_explained() {
    for (line, wanted) in [
        ("pairs --queue *".into(), "these rules deal colours"),
        ("--lines 4".into(), "give --queue"),
        ("--fumen nonsense --queue T".into(), "this is not a fumen"),
        (format!("{OPENER} --queue T --page 2"), "there is no page 2"),
        (format!("{OPENER} --queue T,Q"), "at character 3 of the queue"),
        (format!("{OPENER} --queue T --lines 2"), "the stack is 4 rows high"),
    ] {
        let output = run(&line);
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(wanted),
            "{output:?}"
        );
    }
    let short = run(&format!("{OPENER} --queue TI"));
    assert!(
        short.stdout.starts_with(b"Solved 0 of 1")
            && String::from_utf8_lossy(&short.stderr).contains("at least 3 pieces")
    );
}
