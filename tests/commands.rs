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
    assert!(run(folder, "rules new mine.toml").unwrap_err().contains("mine.toml: cannot be written"));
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
fn what_stands_in_a_games_place_is_told_where_it_belongs() {
    let folder = &TempDir::new().unwrap();
    for (line, advice) in [
        ("play sprint", "add --mode sprint"),
        ("bot ultra", "add --mode ultra"),
        ("solve v115@vhAAgH --queue T", "after --fumen"),
        ("bot tnue nes", "is not `tune`"),
    ] {
        let complaint = run(folder, line).unwrap_err();
        assert!(complaint.contains(advice), "{complaint}");
    }
}

#[test]
fn a_mistyped_replay_command_is_named_as_the_fault() {
    assert!(!run(&TempDir::new().unwrap(), "replay nope").unwrap_err().contains("os error"));
    let error = run(&TempDir::new().unwrap(), "replay verfy game.swr").unwrap_err();
    assert!(error.contains("verfy: this is not `verify`, `moves`, `export` or `import`"), "{error}");
}

#[test]
fn sim_and_perft_print_only_their_answers() {
    let folder = &TempDir::new().unwrap();
    let scenario = r#"{"rules": "modern", "queue": "I", "inputs": "1:U"}"#;
    assert_eq!(json(run_with_input(folder, &["sim"], scenario))["board"][0], "...####...");
    assert_eq!(run(folder, "perft modern IOL").unwrap(), "5266\n");
    std::fs::write(folder.path().join("walled.toml"), "extends = 'modern'\nwell.walls = [3, 3]").unwrap();
    assert!(run(folder, "perft walled.toml I").unwrap_err().contains("fixed cells"));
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
fn the_bot_reports_its_longest_chain_and_tools_for_rows_refuse_colours() {
    let folder = &TempDir::new().unwrap();
    let report = json(run(folder, "bot pairs --max-pieces 45 --nodes 1000 --json"));
    assert!(report["games"][0]["chain"].as_u64() >= Some(6), "{report}");
    assert_eq!(report["mean"]["chain"].as_f64(), report["games"][0]["chain"].as_f64());
    for line in ["bot tune pairs", "bot pairs --weights w.json", "perft pairs RG", "tbp capsules"] {
        assert!(run(folder, line).unwrap_err().contains("colour"), "{line}");
    }
}

#[test]
fn a_recorded_game_plays_back_to_the_result_that_was_reported() {
    let (folder, outside) = (&TempDir::new().unwrap(), stackwell_tbp::command_line([PROGRAM, "tbp", "nes"]));
    for player in [["--nodes", "200"], ["--bot", &outside]] {
        let flags = ["bot", "nes", "--max-pieces", "12", "--json", "--record", "game.swr"];
        let report = json(run_with_input(folder, &[&flags[..], &player].concat(), ""));
        let (game, checked) = (&report["games"][0], run(folder, "replay verify game.swr").unwrap());
        let result = format!("score {}, lines {}, level 0, pieces 12", game["score"], game["lines"]);
        assert!(checked.contains(&result), "{checked}{report}");
        let bytes = std::fs::read(folder.path().join("game.swr")).unwrap();
        let replay = stackwell_records::Replay::read(&bytes).unwrap().0;
        assert!(replay.about.marks.bot && game["frames"] == replay.summary().unwrap().ticks);
    }
}

#[test]
fn no_file_is_written_under_a_name_that_says_another_kind() {
    let folder = &TempDir::new().unwrap();
    for (line, extension) in [
        ("bot nes --record game.JSON", ".swr"),
        ("rules new mine.json", ".toml"),
        ("bot tune nes --out weights.swr", ".json"),
    ] {
        assert!(run(folder, line).unwrap_err().contains(&format!("end it in {extension}")), "{line}");
    }
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 0);
    for name in ["game", "game.1", "Game.SWR"] {
        run(folder, &format!("bot nes --max-pieces 1 --record {name}")).unwrap();
        run(folder, &format!("replay verify {name}")).unwrap();
    }
}

#[test]
fn a_command_replaces_its_own_earlier_file_and_no_other_kind() {
    let folder = &TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    assert!(run(folder, "backup all.zip").unwrap_err().contains("nothing to save"));
    std::fs::write(path("settings.toml"), "# Mine").unwrap();
    for (line, name) in [
        ("bot nes --max-pieces 1 --record game.swr", "game.swr"),
        ("bot nes --max-pieces 1 --games 2 --seed 4 --record many.swr", "many-5.swr"),
        ("bot tune nes --rounds 0 --nodes 1 --out weights.json", "weights.json"),
        ("backup all.zip", "all.zip"),
    ] {
        // An empty file, as `mktemp` makes, is nothing to lose.
        std::fs::write(path(name), "").unwrap();
        run(folder, line).unwrap();
        run(folder, line).unwrap();

        std::fs::write(path(name), "mine").unwrap();
        assert!(run(folder, &format!("{line} --force")).unwrap_err().contains("it exists, and is not"));
        assert_eq!(std::fs::read_to_string(path(name)).unwrap(), "mine");
    }
    assert!(run(folder, "replay verify many-4.swr").unwrap().contains("pieces 1"));
}

#[test]
fn only_force_replaces_a_persons_game_or_the_last_copy_of_a_file() {
    let folder = &TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    let record = "bot nes --max-pieces 1 --record game.swr";
    run(folder, record).unwrap();
    let mut played = stackwell_records::Replay::read(&std::fs::read(path("game.swr")).unwrap()).unwrap().0;
    played.about.marks.bot = false;
    std::fs::write(path("game.swr"), played.to_bytes()).unwrap();
    assert!(run(folder, record).unwrap_err().contains("add --force"));
    assert_eq!(std::fs::read(path("game.swr")).unwrap(), played.to_bytes());
    run(folder, &format!("{record} --force")).unwrap();

    std::fs::remove_file(path("game.swr")).unwrap();
    let elsewhere = &TempDir::new().unwrap();
    let backup = path("all.zip");
    let back_up = |home, more: &[&str]| {
        run_with_input(home, &[&["backup", backup.to_str().unwrap()], more].concat(), "")
    };
    std::fs::create_dir(path("rules")).unwrap();
    std::fs::write(path("rules/mine.toml"), "extends = 'nes'").unwrap();
    std::fs::write(elsewhere.path().join("settings.toml"), "# Mine").unwrap();
    back_up(folder, &[]).unwrap();
    assert!(back_up(elsewhere, &[]).unwrap_err().contains("it holds rules/mine.toml"));
    back_up(elsewhere, &["--force"]).unwrap();
}

#[test]
fn our_bot_plays_itself_through_the_protocol() {
    let ours = stackwell_tbp::command_line([PROGRAM, "tbp"]);
    let arguments = ["duel", "--bot", &ours, "--think", "0", "--max-pieces", "20", "--option", "endless"];
    let printed = run_with_input(&TempDir::new().unwrap(), &arguments, "");
    assert_eq!(printed.unwrap(), "seed 1: drawn\nStackwell #1: 0, Stackwell #2: 0, drawn: 1\n");
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_duel_is_repeatable_and_is_recorded_over_nothing() {
    let folder = &TempDir::new().unwrap();
    let ours = stackwell_tbp::command_line([PROGRAM, "tbp", "--nodes", "500"]);
    let duel = |flags: &str| {
        let bots =
            ["duel", "--bot", &ours, "--against", &ours, "--think", "0", "--max-pieces", "15", "--json"];
        run_with_input(folder, &bots.into_iter().chain(flags.split(' ')).collect::<Vec<_>>(), "")
    };
    let report = json(duel("--games 2 --seed 7 --record d.swr"));
    assert_eq!((&report["draws"], &report["games"][1]["replay"]), (&2.into(), &"d-8.swr".into()));
    assert!(run(folder, "replay verify d-7.swr d-8.swr").unwrap().contains("ok"));

    let printed = run(folder, "replay moves d-8.swr").unwrap();
    for (player, figures) in report["games"][1]["players"].as_array().unwrap().iter().enumerate() {
        let last = lines(&printed).into_iter().rfind(|made| made["player"] == player).unwrap();
        assert_eq!(
            (&last["name"], &last["lines"], &last["index"]),
            (&figures["name"], &figures["lines"], &14.into())
        );
    }
    duel("--seed 8 --record again.swr").unwrap();
    assert_eq!(run(folder, "replay moves again.swr").unwrap(), printed);

    assert!(
        duel("--games 2 --seed 6 --record d.swr")
            .unwrap_err()
            .contains("d-7.swr: cannot be written: it exists")
    );
    assert!(!folder.path().join("d-6.swr").exists());
    assert!(duel("--record .").unwrap_err().contains("it names a folder"));
}

#[cfg(unix)]
#[test]
fn a_duel_that_is_interrupted_leaves_whole_json() {
    use std::io::{BufRead, BufReader, Read};
    let (folder, quitter) = (TempDir::new().unwrap(), r#"sh -c 'echo {\"type\":\"ready\"}'"#);
    let mut command = Command::new(PROGRAM);
    command.args(["duel", "nes", "--bot", quitter, "--against", quitter, "--games", "1000000", "--json"]);
    let mut child = command
        .env("STACKWELL_HOME", folder.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut text).unwrap();
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT)
        .unwrap();
    out.read_to_string(&mut text).unwrap();
    let (report, said) =
        (json(Ok(text)), String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap());
    assert_eq!(report["wins"][1], report["games"].as_array().unwrap().len());
    assert_eq!(report["games"][0]["ending"], "forfeit");
    assert!(said.starts_with("The protocol cannot tell a bot that this game has no hold"), "{said}");
}

#[test]
fn moves_are_printed_as_far_as_the_replay_is_sound() {
    let folder = &TempDir::new().unwrap();
    run(folder, "bot nes --max-pieces 6 --nodes 200 --record game.swr").unwrap();
    let reviewed = lines(&run(folder, "replay moves game.swr --review").unwrap());
    assert!(reviewed.len() == 6 && reviewed.iter().all(|made| made["review"]["loss"].is_number()));

    let bytes = std::fs::read(folder.path().join("game.swr")).unwrap();
    std::fs::write(folder.path().join("cut.swr"), &bytes[..bytes.len() - 3]).unwrap();
    let moves = |file| {
        let mut command = Command::new(PROGRAM);
        command.args(["replay", "moves", file]).current_dir(folder).env("STACKWELL_HOME", folder.path());
        command
    };
    let cut = moves("cut.swr").output().unwrap();
    assert_eq!((cut.status.code(), cut.stdout), (Some(1), moves("game.swr").output().unwrap().stdout));
    assert!(String::from_utf8(cut.stderr).unwrap().contains("cut.swr: "));

    std::fs::write(folder.path().join("game.FM2"), "version 3").unwrap();
    assert!(run(folder, "replay moves game.FM2").unwrap_err().contains("`stackwell replay import`"));

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let unread = moves("game.swr").stdout(writer).output().unwrap();
    assert_eq!((unread.status.code(), unread.stderr.len()), (Some(0), 0));
}

#[test]
fn every_command_reads_options_and_reports_a_rule_file_in_the_same_way() {
    let folder = &TempDir::new().unwrap();
    std::fs::write(folder.path().join("bad.toml"), "extends = 'nes'\nwell.hieght = 9").unwrap();
    let report = run(folder, "rules check bad.toml").unwrap_err();
    for command in ["play", "rules show", "bot", "bot tune", "tbp", "duel --bot none", "perft"] {
        let queue = if command == "perft" { " I" } else { "" };
        assert_eq!(run(folder, &format!("{command} bad.toml{queue}")).unwrap_err(), report, "{command}");
        let line =
            format!("{command} nes{queue} --option Uncapped --option codes=xyz --option codes=tekeopao");
        let complaint = run(folder, &line).unwrap_err();
        assert!(complaint.to_lowercase().contains("xyz"), "{command}: {complaint}");
    }
}

#[test]
fn tuned_weights_are_found_again_and_replace_nothing_else() {
    let folder = &TempDir::new().unwrap();
    let (file, text) =
        (folder.path().join("small.toml"), "extends = 'nes'\nwell = { width = 5, height = 8 }");
    std::fs::write(&file, text).unwrap();
    let tune = |flags: &str| run(folder, &format!("bot tune small.toml --rounds 0 --nodes 1{flags}"));
    assert!(tune(" --out small.toml").unwrap_err().contains("is not a file of weights"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), text);
    assert!(tune(" --out nowhere/new.json").unwrap_err().contains("cannot be written"));
    tune(" --versus --out versus.json").unwrap();
    tune(" --versus --weights versus.json --out ./versus.json").unwrap();
    assert!(run(folder, "tbp --weights versus.json").unwrap().contains("info"));

    let saved = tune("").unwrap();
    assert_eq!(tune("").unwrap(), saved);
    assert!(tune(" --weights versus.json").unwrap_err().contains("--force"));
    let play = || run(folder, "bot small.toml --max-pieces 200 --nodes 1").unwrap();
    let tuned = play();
    let careless = r#"{"version": 1, "airborne": {"height": 1}, "grounded": {"height": 1}}"#;
    std::fs::write(&saved["Saved the weights in ".len()..saved.len() - 2], careless).unwrap();
    assert_ne!(play(), tuned);
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let folder = TempDir::new().unwrap();
    for (line, status) in [
        ("rules list", 0),
        ("completions bash", 0),
        ("scores --csv", 0),
        ("scores --json", 0),
        ("perft modern I", 0),
        ("bot nes --max-pieces 1 --json", 0),
        ("rules check nes missing.toml", 1),
        ("replay verify missing.swr", 1),
        ("rules", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(PROGRAM);
        command.args(line.split(' ')).current_dir(&folder).env("STACKWELL_HOME", folder.path());
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(status), "{line}");
    }
}

#[test]
fn the_terminal_may_be_asked_for_before_the_command() {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(PROGRAM);
    command.args(["--terminal", "play", "nes"]).env("STACKWELL_HOME", folder.path()).env("DISPLAY", "none");
    let complaint = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(complaint.contains("needs a terminal"), "{complaint}");
}

#[test]
fn flags_that_make_no_match_are_refused_with_the_reason() {
    let folder = &TempDir::new().unwrap();
    let cases = [
        ("--cpu champion", "the strengths are beginner, casual"),
        ("--cpu expert@9", "from 0.2 to 5"),
        ("--people 8 --cpu casual", "these flags make 9"),
        ("--people 1", "these flags make 1"),
        ("--cpu casual --names a,b,c", "--names goes as far as player 3"),
        ("--cpu casual --teams red,blue", "three or more players"),
        ("--people 3 --teams red,red,red", "everybody is on one team"),
        ("--cpu casual --handicaps 5%", "10 to 400 percent"),
        ("--cpu casual --contest score --handicaps 50%", "a number of points"),
        ("--cpu casual --contest score --mode zen", "cannot be lost"),
        ("--first-to 2 --practice", "cannot be used with"),
    ];
    for (flags, reason) in cases {
        let complaint = run(folder, &format!("play modern --terminal {flags}")).unwrap_err();
        assert!(complaint.contains(reason), "{flags}: {complaint}");
    }
}

#[test]
fn themes_are_listed_shown_and_checked() {
    let home = TempDir::new().unwrap();
    let write = |name: &str, text: &str| std::fs::write(home.path().join(name), text).unwrap();
    std::fs::create_dir(home.path().join("themes")).unwrap();
    write("themes/mine.toml", &run(&home, "themes show Reef").unwrap());
    write("themes/bad.toml", "\n[frame]\nwalls = 'straw'");
    write("murky.toml", "palette.muted = '#223'");
    let list = run(&home, "themes").unwrap();
    let line = |id: &str| list.lines().find(|line| line.starts_with(id)).expect(id);
    assert!(
        line("neon").ends_with("For Modern.") && line("mine").contains("Sunlight through water"),
        "{list}"
    );
    assert!(line("bad").contains("bad.toml:3: unknown word `straw`"), "{list}");
    assert!(run(&home, "themes check themes/mine.toml murky.toml").unwrap().contains("My Reef can be used"));
    assert!(run(&home, "rules check murky.toml").unwrap_err().contains("`stackwell themes check`"));
    assert!(run(&home, "themes check gone.toml").unwrap_err().contains("gone.toml: there is no such file"));
    assert!(run(&home, "themes show nion").unwrap_err().contains("use one of dusk"));
    assert!(run(&home, "play --theme bad").unwrap_err().contains("bad.toml:3:"));
}
