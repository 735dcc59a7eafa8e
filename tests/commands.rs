//! The commands that need no screen, run as a user runs them.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_stackwell");

/// Runs in `folder`, which is also the player's home. `Ok` is the output, and `Err` the complaint.
fn run_with_input(folder: &TempDir, arguments: &[&str], input: &str) -> Result<String, String> {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).current_dir(folder).env("STACKWELL_HOME", folder.path());
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn run(folder: &TempDir, line: &str) -> Result<String, String> {
    run_with_input(folder, &line.split(' ').collect::<Vec<_>>(), "")
}

fn json(text: Result<String, String>) -> Value {
    serde_json::from_str(&text.unwrap()).unwrap()
}

#[test]
fn a_rule_file_is_begun_checked_shown_and_compared() {
    let folder = &TempDir::new().unwrap();
    run(folder, "rules new mine --extends nes").unwrap();
    assert!(run(folder, "rules new mine.toml").unwrap_err().contains("cannot create mine.toml"));
    assert_eq!(run(folder, "rules check mine.toml").unwrap(), "ok: mine, 7 pieces in a well of 10 × 20\n");

    let shown = run(folder, "rules show mine.toml --option codes=tekeopao").unwrap();
    std::fs::write(folder.path().join("shown.toml"), &shown).unwrap();
    assert!(run(folder, "rules diff mine.toml shown.toml").unwrap().contains("+ controls.shift.repeat = 4"));

    std::fs::write(folder.path().join("bad.toml"), "extends = 'nes'\nwell.hieght = 9").unwrap();
    let complaint = run(folder, "rules check bad.toml").unwrap_err();
    assert!(
        complaint.contains("bad.toml:2:6") && complaint.contains("did you mean `height`?"),
        "{complaint}"
    );
    assert_eq!(json(run(folder, "rules schema"))["properties"]["well"]["properties"]["width"]["maximum"], 32);
}

#[test]
fn a_mistyped_preset_gets_a_suggestion() {
    assert!(run(&TempDir::new().unwrap(), "play tgm4").unwrap_err().contains("did you mean `tgm1`?"));
}

#[test]
fn sim_and_perft_print_only_their_answers() {
    let folder = &TempDir::new().unwrap();
    let scenario = r#"{"rules": "modern", "queue": "I", "inputs": "1:U"}"#;
    assert_eq!(json(run_with_input(folder, &["sim"], scenario))["board"][0], "...####...");
    assert_eq!(run(folder, "perft modern IOL").unwrap(), "5266\n");
}

#[test]
fn a_fumen_is_printed_as_pages() {
    let printed = json(run(&TempDir::new().unwrap(), "fumen v115@bhI8KeAgH --json"));
    assert_eq!(printed["pages"][0]["board"], serde_json::json!(["#########."]));
}

#[test]
fn the_bot_reports_each_game() {
    let report = json(run(&TempDir::new().unwrap(), "bot nes --games 2 --max-pieces 30 --nodes 200 --json"));
    let games = report["games"].as_array().unwrap();
    assert!(
        games.len() == 2 && games.iter().all(|game| game["pieces"] == 30 && game["lines"] != 0),
        "{report}"
    );
}

#[test]
fn our_bot_plays_itself_through_the_protocol() {
    let ours = stackwell_tbp::command_line([PROGRAM, "tbp"]);
    let arguments = ["duel", "--bot", &ours, "--think", "0", "--max-pieces", "20"];
    let printed = run_with_input(&TempDir::new().unwrap(), &arguments, "");
    assert_eq!(printed.unwrap(), "seed 1: drawn\nStackwell 0, Stackwell 0, drawn 1\n");
}
