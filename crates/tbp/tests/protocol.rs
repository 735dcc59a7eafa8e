use std::io::Cursor;
use std::time::Duration;

use serde_json::{Value, json};
use stackwell_bot::{Aim, Bot};
use stackwell_engine::Rules;
use stackwell_rules::RuleFile;

fn preset(name: &str) -> Rules {
    RuleFile::preset(name).unwrap().rules().clone()
}

/// The bot's answers and complaints.
fn served(messages: &[Value]) -> (Vec<Value>, Vec<String>) {
    let input: String = messages.iter().map(|message| format!("{message}\r\n")).collect();
    let (rules, mut output, mut complaints) = (preset("modern"), Vec::new(), Vec::new());
    let (bot, complain) = (Bot::new(&rules, Aim::Versus), |why: &str| complaints.push(why.to_owned()));
    stackwell_tbp::serve(&bot, &rules, Duration::ZERO, Cursor::new(input), &mut output, complain).unwrap();
    (
        String::from_utf8(output).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect(),
        complaints,
    )
}

#[test]
fn a_well_with_fixed_cells_is_refused() {
    let floor = stackwell_rules::Choices::default().with_mode("floor");
    let rules = RuleFile::preset("modern").unwrap().resolve(&floor).unwrap();
    let bot = Bot::new(&rules, Aim::Versus);
    let served =
        stackwell_tbp::serve(&bot, &rules, Duration::ZERO, Cursor::new(""), Vec::new(), |_: &str| {});
    assert!(served.unwrap_err().to_string().contains("fixed cells"));
}

#[test]
fn a_game_of_colours_is_refused() {
    let rules = preset("pairs");
    let bot = Bot::new(&rules, Aim::Versus);
    let served =
        stackwell_tbp::serve(&bot, &rules, Duration::ZERO, Cursor::new(""), Vec::new(), |_: &str| {});
    assert!(served.unwrap_err().to_string().contains("game of colours"));
}

/// Four rows that are full but for the right-hand column.
fn start(queue: &[&str]) -> Value {
    let row = |y| (0..10).map(|x| if y < 4 && x < 9 { json!("G") } else { Value::Null }).collect::<Value>();
    json!({ "type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false,
            "board": (0..40).map(row).collect::<Value>(), "novelty": 1 })
}

fn upright_i() -> Value {
    json!({ "location": { "type": "I", "orientation": "east", "x": 9, "y": 2 }, "spin": "none" })
}

#[test]
fn our_bot_greets_suggests_and_follows_a_move_with_an_implied_hold() {
    let suggest = json!({ "type": "suggest" });
    let (answers, complaints) = served(&[
        json!({ "type": "rules" }),
        json!({ "type": "novelty" }),
        start(&["S", "I"]),
        suggest.clone(),
        json!({ "type": "play", "move": upright_i() }),
        json!({ "type": "new_piece", "piece": "S" }),
        suggest,
        json!({ "type": "quit" }),
    ]);
    let types: Vec<_> = answers.iter().map(|answer| answer["type"].as_str().unwrap()).collect();
    assert_eq!((types, complaints), (vec!["info", "ready", "suggestion", "suggestion"], vec![]));
    assert_eq!(answers[2]["moves"][0], upright_i());
    let on_the_floor = &answers[3]["moves"][0]["location"];
    assert!(on_the_floor["type"] == "S" && on_the_floor["y"].as_i64().unwrap() <= 1, "{on_the_floor}");
}

#[test]
fn nonsense_is_reported_and_gets_no_move() {
    for (nonsense, complaint) in [
        (json!("start"), "line 2 is not a message"),
        (json!({ "type": "play", "move": upright_i() }), "cannot be played here"),
        (json!({ "type": "new_piece", "piece": "Q" }), "there is no piece 'Q'"),
        (json!({ "type": "start", "queue": [], "board": [[null]] }), "rows of 10 cells"),
    ] {
        let (answers, complaints) = served(&[start(&["T", "O"]), nonsense, json!({ "type": "suggest" })]);
        assert!(complaints[0].contains(complaint), "{complaints:?}");
        assert_eq!(answers[1]["moves"], json!([]));
    }
}

#[cfg(unix)]
mod bots {
    use stackwell_bot::Skill;
    use stackwell_engine::{Block, Handling, Setup, Start};
    use stackwell_tbp::{OutsideBot, command_line};

    use super::*;

    /// Plays an O with a shell script that greets, and then runs `on_suggest` each time it is asked.
    fn outcome(rules: &str, on_suggest: &str) -> Result<Vec<u32>, String> {
        outcome_from(Start::default(), rules, on_suggest)
    }

    fn outcome_from(mut start: Start, rules: &str, on_suggest: &str) -> Result<Vec<u32>, String> {
        let script = format!(
            r#"echo '{{"type":"info","name":"Script"}}'; echo '{{"type":"ready"}}'
            while read -r line; do case "$line" in *suggest*) {on_suggest};; *quit*) exit;; esac; done"#
        );
        let rules = preset(rules);
        start.queue.extend(rules.kind_named("O").into_iter().chain(rules.kind_named("T")));
        let launched = OutsideBot::launch(
            &command_line(["sh", "-c", &script]),
            &rules,
            Duration::ZERO,
            Skill::default(),
        );
        let setup = Setup::new(rules, Handling::default(), 1, start).unwrap();
        match stackwell_tbp::solo(&mut launched.map_err(|forfeit| forfeit.to_string())?, &setup, 1) {
            (_, Some(forfeit)) => Err(forfeit.to_string()),
            (game, None) => Ok(game.view(&setup).board().rows()[..2].to_vec()),
        }
    }

    fn suggesting(moves: &[(&str, &str, i32, i32)]) -> String {
        let one = |(piece, facing, x, y): &_| json!({ "location": { "type": piece, "orientation": facing, "x": x, "y": y } });
        format!(
            "echo '{}'",
            json!({ "type": "suggestion", "moves": moves.iter().map(one).collect::<Value>() })
        )
    }

    #[test]
    fn the_first_possible_move_is_made_with_buttons_in_any_four_block_game() {
        let moves = suggesting(&[("O", "north", 4, 7), ("T", "north", 1, 0), ("O", "south", 9, 1)]);
        assert_eq!(outcome("modern", &moves), Ok(vec![0b111, 0b10]));
        assert_eq!(outcome("nes", &moves), Ok(vec![0b11 << 8; 2]));
    }

    #[test]
    fn the_last_piece_clears_its_lines_before_the_game_is_stopped() {
        let mut start = Start::default();
        start.board = vec![(0..10).map(|x| (x < 8).then_some(Block::Garbage(0))).collect(); 2];
        assert_eq!(outcome_from(start, "nes", &suggesting(&[("O", "north", 8, 0)])), Ok(vec![0, 0]));
    }

    #[test]
    fn a_bot_that_fails_forfeits_with_the_reason() {
        for (on_suggest, reason) in [
            (
                suggesting(&[("O", "north", 4, 7)]),
                "it named an impossible move: 'O' facing north at x 4, y 7",
            ),
            (suggesting(&[("O", "west", 2_000_000_000, -128)]), "it named an impossible move"),
            (suggesting(&[]), "it has no move to suggest"),
            ("echo oops >&2; exit 3".to_owned(), "it died (exit status: 3), saying: oops"),
            ("echo hello".to_owned(), "its output is not the protocol: line 3"),
            (":".to_owned(), "it did not answer in time"),
        ] {
            let message = outcome("modern", &on_suggest).unwrap_err();
            assert!(message.starts_with(&format!("Script forfeits: {reason}")), "{message}");
        }
        assert!(outcome("extreme", ":").unwrap_err().contains("knows only the pieces"));
    }

    #[test]
    fn a_duel_names_no_local_folder() {
        let script = r#"echo '{"type":"ready"}'; read -r line; echo 'no "/home/my ada/book.bin" here' >&2"#;
        let command = command_line(["/usr/bin/env", "sh", "-c", script, "/home/ada/bot"]);
        let (commands, rules) = ([command.clone(), command], preset("modern"));
        let duel =
            stackwell_tbp::BotMatch { rules, set: None, commands, think: Duration::ZERO, max_pieces: 5 };
        let line = duel.play(1, &Default::default()).unwrap().unwrap().to_string();
        assert!(
            line.contains("no \"…/book.bin\" here") && !line.contains("ada") && !line.contains("/usr"),
            "{line}"
        );
    }
}
