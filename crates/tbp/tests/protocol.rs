use std::io::Cursor;
use std::time::Duration;

use serde_json::{Value, json};
use stackwell_bot::{Aim, Bot};
use stackwell_engine::{Game, Rules, Setup};
use stackwell_rules::{NoFiles, RuleFile};
use stackwell_tbp::Thinking;

const AT_ONCE: Thinking = Thinking::AtLeast(Duration::ZERO);

fn preset(name: &str) -> Rules {
    RuleFile::preset(name).unwrap().rules().clone()
}

fn preset_in(name: &str, mode: &str) -> Setup {
    let choices = stackwell_rules::Choices::default().with_mode(mode);
    Setup::plain(RuleFile::preset(name).unwrap().resolve(&choices).unwrap(), 1)
}

/// The bot's answers and complaints.
fn served(messages: &[Value]) -> (Vec<Value>, Vec<String>) {
    let input: String = messages.iter().map(|message| format!("{message}\r\n")).collect();
    let (rules, mut output, mut complaints) = (preset("modern"), Vec::new(), Vec::new());
    let (bot, complain) = (Bot::new(&rules, Aim::Versus), |why: &str| complaints.push(why.to_owned()));
    stackwell_tbp::serve(&bot, &rules, AT_ONCE, Cursor::new(input), &mut output, complain).unwrap();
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
    let served = stackwell_tbp::serve(&bot, &rules, AT_ONCE, Cursor::new(""), Vec::new(), |_: &str| {});
    assert!(served.unwrap_err().to_string().contains("fixed cells"));
}

#[test]
fn a_game_of_colours_is_refused() {
    let rules = preset("pairs");
    let bot = Bot::new(&rules, Aim::Versus);
    let served = stackwell_tbp::serve(&bot, &rules, AT_ONCE, Cursor::new(""), Vec::new(), |_: &str| {});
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

#[test]
fn a_count_of_nodes_gives_the_same_answers_whatever_the_timing() {
    /// Gives a line at a time, after a pause.
    struct Slow(std::vec::IntoIter<String>, Duration);
    impl std::io::Read for Slow {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            std::thread::sleep(self.1);
            self.0.next().unwrap_or_default().as_bytes().read(buffer)
        }
    }
    let (rules, suggest) = (preset("modern"), json!({ "type": "suggest" }));
    let play = json!({ "type": "play", "move": upright_i() });
    let messages = [start(&["S", "I", "T", "O", "L", "J"]), suggest.clone(), play, suggest];
    let answers = |nodes, pause| {
        let lines: Vec<_> = messages.iter().map(|message| format!("{message}\n")).collect();
        let (input, mut output) = (Slow(lines.into_iter(), Duration::from_millis(pause)), Vec::new());
        let bot = Bot::new(&rules, Aim::Versus);
        stackwell_tbp::serve(&bot, &rules, Thinking::Nodes(nodes), input, &mut output, |why| panic!("{why}"))
            .unwrap();
        String::from_utf8(output).unwrap()
    };
    assert_eq!(answers(8000, 0).matches("location").count(), 32);
    assert_eq!(answers(8000, 0), answers(8000, 50));
    assert_ne!(answers(8000, 0), answers(2000, 0));
}

#[test]
fn what_a_bot_cannot_be_told_is_read_from_the_rules() {
    let caveat = |keys: &str, aim| {
        let text = format!("extends = 'modern'\nprogress.levels = 'fixed'\n{keys}");
        let setup =
            Setup::plain(RuleFile::parse("nes.toml", text.as_bytes(), &NoFiles).unwrap().rules().clone(), 1);
        stackwell_tbp::caveat(&Game::new(&setup).view(&setup), aim)
    };
    assert_eq!(caveat("", Aim::Solo), None);
    assert_eq!(caveat("scoring.clears.combo = 7", Aim::Versus), None);
    assert_eq!(caveat("garbage.attack.perfect = 1", Aim::Solo), None);
    let sprint = preset_in("modern", "sprint");
    assert_eq!(stackwell_tbp::caveat(&Game::new(&sprint).view(&sprint), Aim::Solo), None);
    assert_eq!(caveat("well.width = 8", Aim::Solo), None);
    for (keys, aim, words) in [
        ("controls.hold = false", Aim::Solo, "no hold"),
        ("sight.previews = 2", Aim::Solo, "only 2 previews"),
        ("rotation.kicks.i.between.'0>1' = [[1, 0]]", Aim::Solo, "other kicks than SRS"),
        ("timing.fall.gravity = 65536", Aim::Solo, "gravity of 60 rows a second"),
        ("clearing.gravity = 'sticky'", Aim::Solo, "sticky gravity"),
        ("clearing.gravity = 'cascade'", Aim::Solo, "cascade gravity"),
        ("randomizer.picker = { kind = 'bag', copies = 2 }", Aim::Solo, "another randomizer"),
        ("scoring.clears.combo = 7", Aim::Solo, "other scoring"),
        ("garbage.attack.perfect = 1\nwell.height = 12", Aim::Versus, "a well 12 high and other attacks"),
    ] {
        assert_eq!(
            caveat(keys, aim),
            Some(format!("The protocol cannot tell a bot that this game has {words}."))
        );
    }
    let nes = Setup::plain(preset("nes"), 1);
    let said = stackwell_tbp::caveat(&Game::new(&nes).view(&nes), Aim::Solo).unwrap();
    assert!(said.contains("no hold, only 1 preview, no kicks, rising gravity, no lock delay"), "{said}");
}

#[cfg(unix)]
mod bots {
    use stackwell_bot::Skill;
    use stackwell_engine::{Block, Handling, Start};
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
        assert!(outcome("extreme", ":").unwrap_err().starts_with("the bot protocol"));
    }

    #[test]
    fn a_bot_that_always_holds_can_play_without_a_hold() {
        // Only when the hold has the piece in play does it name a move for that piece.
        let script = format!(
            r#"echo '{{"type":"ready"}}'; while read -r line; do case "$line" in
            *'"hold":"O","queue":["O"'*) move() {{ {}; }};; *'"hold":"T","queue":["T"'*) move() {{ {}; }};;
            *suggest*) move;; *quit*) exit;; esac; done"#,
            suggesting(&[("O", "north", 8, 0)]),
            suggesting(&[("T", "north", 1, 0)]),
        );
        for keys in ["controls.hold = false", "sight.previews = 0"] {
            let text = format!("extends = 'modern'\n{keys}");
            let rules = RuleFile::parse("own.toml", text.as_bytes(), &NoFiles).unwrap().rules().clone();
            let mut start = Start::default();
            start.queue.extend(["O", "T"].map(|name| rules.kind_named(name).unwrap()));
            let command = command_line(["sh", "-c", &script]);
            let mut bot = OutsideBot::launch(&command, &rules, Duration::ZERO, Skill::default()).unwrap();
            let setup = Setup::new(rules, Handling::default(), 1, start).unwrap();
            let (game, forfeit) = stackwell_tbp::solo(&mut bot, &setup, 2);
            assert_eq!((forfeit, game.view(&setup).board().rows()[0]), (None, 0b11_0000_0111), "{keys}");
        }
    }

    #[test]
    fn a_move_that_only_the_protocol_allows_is_not_the_bots_fault() {
        let mut start = Start::default();
        start.level = Some(29);
        start.board = vec![(0..10).map(|x| (x > 1).then_some(Block::Garbage(0))).collect(); 17];
        let message = outcome_from(start.clone(), "nes", &suggesting(&[("O", "north", 0, 0)])).unwrap_err();
        assert!(message.starts_with("Script cannot go on, through no fault of its own"), "{message}");
        for cheat in [("O", "north", 0, 5), ("T", "north", 4, 17)] {
            let message = outcome_from(start.clone(), "nes", &suggesting(&[cheat])).unwrap_err();
            assert!(message.starts_with("Script forfeits: it named an impossible move"), "{message}");
        }
    }

    #[test]
    fn a_duel_names_no_local_folder() {
        let script = r#"echo '{"type":"ready"}'; read -r line; echo 'no "/home/my ada/book.bin" here' >&2"#;
        let command = command_line(["/usr/bin/env", "sh", "-c", script, "/home/ada/bot"]);
        let (commands, rules) = ([command.clone(), command], preset("modern"));
        let duel = stackwell_tbp::BotMatch {
            rules,
            set: None,
            commands,
            think: Duration::ZERO,
            max_pieces: 5,
            about: Default::default(),
        };
        let line = duel.play(1, &Default::default()).unwrap().unwrap().to_string();
        assert!(
            line.contains("no \"…/book.bin\" here") && !line.contains("ada") && !line.contains("/usr"),
            "{line}"
        );
    }
}

#[test]
fn our_bot_heeds_garbage_that_it_is_told_of() {
    // The O can clear one line, which would spoil the well, or be stacked.
    let mut start = start(&["O", "O", "L", "I", "J"]);
    start["board"][3][8] = Value::Null;
    let clears = |rows: u32| {
        let messages =
            [start.clone(), json!({ "type": "incoming", "rows": rows }), json!({ "type": "suggest" })];
        let (answers, complaints) = served(&messages);
        assert!(complaints.is_empty() && answers[0]["features"] == json!(["incoming"]));
        let at = &answers[1]["moves"][0]["location"];
        (&at["x"], &at["y"]) == (&json!(8), &json!(3))
    };
    assert_eq!([0, 17].map(clears), [false, true]);
}
