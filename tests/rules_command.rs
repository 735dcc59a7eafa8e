//! `stackwell rules`, and the names by which commands know a game.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// A player's home with these files in its rules folder.
fn home(files: &[(&str, &str)]) -> TempDir {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("rules")).unwrap();
    for (name, text) in files {
        fs::write(home.path().join("rules").join(name), text).unwrap();
    }
    home
}

/// `Ok` is the output, and `Err` the complaint.
fn run(home: &TempDir, line: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stackwell"));
    command.args(line.split(' ')).current_dir(home).env("STACKWELL_HOME", home.path());
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_game_in_the_rules_folder_is_listed_and_answers_to_its_name() {
    let home = &home(&[
        ("narrow.toml", "extends = 'nes'\ndescription = 'Six wide.'\nwell.width = 6"),
        ("nes.toml", "extends = 'nes'\nname = 'Not the preset'\nwell.width = 8"),
        ("broken.toml", "well.width = 1"),
    ]);
    let list = run(home, "rules list").unwrap();
    for line in
        ["  narrow         Six wide.", "  nes.toml       Not the preset", "  broken         Has a mistake"]
    {
        assert!(list.contains(line), "{list}");
    }
    let width = |name: &str| {
        run(home, &format!("rules check {name}")).unwrap().split(" of ").nth(1).unwrap().to_owned()
    };
    assert_eq!(
        ["narrow", "Narrow.toml", "nes", "nes.toml"].map(width),
        ["6 × 20\n", "6 × 20\n", "10 × 20\n", "8 × 20\n"]
    );
    assert!(run(home, "play narow").unwrap_err().contains("did you mean `narrow`?"));
    assert!(run(home, "play broken").unwrap_err().contains("1 is out of range"));

    fs::write(home.path().join("narrow.toml"), "extends = 'nes'\nwell.width = 5").unwrap();
    assert_eq!(width("narrow"), "5 × 20\n", "the working folder comes first");
}

#[test]
fn a_file_that_fails_the_check_for_a_flaw_still_opens() {
    let text = "extends = 'modern'\nlook.songs = ['polka']\ngarbage.start = { kind = 'holes', rows = 18 }";
    let home = &home(&[("deep.toml", text)]);
    let complaint = run(home, "rules check deep").unwrap_err();
    for part in ["deep.toml:3:", "only 10 of these 18 rows", "deep.toml:2:", "there is no song \"polka\""] {
        assert!(complaint.contains(part), "{complaint}");
    }
    assert!(run(home, "rules show deep").unwrap().contains("rows = 18"));
}

#[test]
fn every_preset_passes_the_check() {
    let names: Vec<_> = stackwell_rules::presets().collect();
    let said = run(&home(&[]), &format!("rules check {}", names.join(" "))).unwrap();
    assert_eq!(said.matches("ok: ").count(), names.len());
}

#[test]
fn a_players_mode_is_listed_checked_and_played_by_name_or_path() {
    let home = &home(&[]);
    fs::create_dir(home.path().join("modes")).unwrap();
    let narrow = "needs = ['hold']\nset.well.width = '$n'\noption.n = { min = 4, default = 6, max = 8 }";
    fs::write(home.path().join("modes/narrow.toml"), narrow).unwrap();
    fs::write(home.path().join("modes/slip.toml"), "\nneeds = ['hld']").unwrap();
    let list = run(home, "rules list").unwrap();
    for part in [" Your modes\n  narrow", "n: 4 to 8; by default 6", "slip.toml:2: there is no need"] {
        assert!(list.contains(part), "{list}");
    }
    for name in ["narrow", "modes/narrow.toml"] {
        assert!(run(home, &format!("rules check {name}")).unwrap().contains("ok: narrow, a mode for"));
        let shown = run(home, &format!("rules show modern --mode {name} --option n=7")).unwrap();
        assert!(shown.contains("width = 7"));
    }
    assert!(run(home, "rules check slip").unwrap_err().contains("did you mean `hold`?"));
    assert!(run(home, "play nes --mode narrow").unwrap_err().contains("it needs rules with hold"));
    assert!(run(home, "play nes --mode sprint --option goal=41").unwrap_err().contains("no goal `41`"));
}

#[test]
fn an_example_answers_to_its_name_unless_the_player_has_a_file_of_that_name() {
    assert!(run(&home(&[]), "rules check pentominoes").unwrap().contains("ok: Pentominoes"));
    let own = home(&[("Pentominoes.toml", "extends = 'nes'\nname = 'Mine'")]);
    assert!(run(&own, "rules check pentominoes").unwrap().contains("ok: Mine"));
}

#[test]
fn sim_knows_the_player_s_games_and_modes_and_the_examples_by_name() {
    let home = home(&[("narrow.toml", "extends = 'modern'\nwell.width = 6")]);
    fs::create_dir(home.path().join("modes")).unwrap();
    fs::write(home.path().join("modes/wide.toml"), "set.well.width = 12").unwrap();
    let scenarios = [r#""narrow""#, r#""modern", "options": {"mode": "wide"}"#, r#""four-wide""#]
        .map(|rules| format!(r#"{{"rules": {rules}, "inputs": ["1:U"]}}"#));
    fs::write(home.path().join("scenarios"), scenarios.join("\n")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_stackwell"));
    command.arg("sim").env("STACKWELL_HOME", home.path());
    let output = command.stdin(fs::File::open(home.path().join("scenarios")).unwrap()).output().unwrap();
    let results = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let widths: Vec<_> = results.map(|result| result.unwrap()["board"][0].as_str().map(str::len)).collect();
    assert_eq!(widths, [Some(6), Some(12), Some(4)]);
}
