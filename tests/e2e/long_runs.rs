//! Commands that run for long, stopped by Ctrl-C.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::Value;

use crate::home::{Home, PROGRAM};

/// All that a million games print, when Ctrl-C follows the first line with `awaited` in it.
fn interrupted(arguments: &[&str], awaited: &str) -> String {
    let (home, mut command) = (Home::new(), Command::new(PROGRAM));
    command.args(arguments).args(["--games", "1000000", "--max-pieces", "20"]).envs(home.variables());
    let mut child = command.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    let (mut output, mut printed) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    while !printed.contains(awaited) {
        assert_ne!(output.read_line(&mut printed).unwrap(), 0, "{printed}");
    }
    // A terminal sends it to the bots that the program has started too.
    kill_process_group(Pid::from_child(&child), Signal::INT).unwrap();
    output.read_to_string(&mut printed).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    printed
}

#[test]
fn the_games_so_far_make_a_whole_document() {
    let outside = stackwell_tbp::command_line([PROGRAM, "tbp", "nes"]);
    for player in [&["--nodes", "100"][..], &["--bot", &outside, "--think", "0"]] {
        let printed = interrupted(&[&["bot", "nes", "--json"], player].concat(), "\"seed\": 2");
        let report: Value = serde_json::from_str(&printed).unwrap();
        let games = report["games"].as_array().unwrap();
        assert!(games.len() >= 2 && games.iter().all(|game| game["ending"] == "max-pieces"), "{printed}");
        assert_eq!(report["mean"]["pieces"], 20.0);
    }
}

#[test]
fn a_table_ends_with_its_averages_and_a_duel_with_its_standings() {
    let table = interrupted(&["bot", "nes", "--nodes", "100"], "         2 ");
    assert!(table.lines().last().unwrap().trim_start().starts_with("median"), "{table}");
    let ours = stackwell_tbp::command_line([PROGRAM, "tbp"]);
    let duel = interrupted(&["duel", "--bot", &ours, "--think", "0"], "seed 1");
    assert!(
        duel.ends_with(&format!("#1: 0, Stackwell #2: 0, drawn: {}\n", duel.lines().count() - 1)),
        "{duel}"
    );
}
