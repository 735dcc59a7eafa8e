use serde_json::{Value, json};
use stackwell_rules::{Files, NoFiles};

fn simulate(input: &[u8]) -> Vec<Value> {
    let mut output = Vec::new();
    stackwell_records::simulate(input, &mut output, &NoFiles, &Default::default()).unwrap();
    String::from_utf8(output).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn result(scenario: Value) -> Value {
    simulate(scenario.to_string().as_bytes()).remove(0)
}

#[test]
fn spins_combos_and_attacks_are_counted_for_each_piece_and_in_all() {
    let active = json!({ "piece": "T", "facing": 1, "cells": [[1, 0], [1, 1], [1, 2], [2, 1]] });
    let board = ["#.........", "...#######", "#.########"];
    let found =
        result(json!({ "rules": "modern", "board": board, "active": active, "hold": "I", "queue": "OSZLJT",
        "options": { "incoming": 1, "gravity": 0 }, "inputs": ["1:A 1:U", "1:H 1:U"] }));
    let figures = |it: &Value| json!([it["spin"], it["combo"], it["attack"]]);
    let pieces: Vec<_> = found["pieces"].as_array().unwrap().iter().map(figures).collect();
    assert_eq!(pieces, [json!(["full", 1, 4]), json!([null, 0, 0])], "{found}");
    let state = json!([
        found["hold"],
        found["previews"].as_array().unwrap()[..4],
        found["back_to_back"],
        found["attack"]
    ]);
    assert_eq!(state, json!(["O", ["Z", "L", "J", "T"], true, 4]));
    let refused = result(json!({ "rules": "nes", "hold": "I", "inputs": "" }));
    assert_eq!(refused["error"], "line 1: `hold` names a piece, and these rules have no hold");
}

#[test]
fn a_path_has_the_first_frame_and_each_new_place() {
    let result =
        result(json!({ "rules": "modern", "queue": ["O"], "inputs": "2:- 1:L 2:- 1:U", "path": true }));
    let frames: Vec<_> =
        result["pieces"][0]["path"].as_array().unwrap().iter().map(|step| step[0].clone()).collect();
    assert_eq!(frames, [0, 2, 5]);
}

#[test]
fn an_active_piece_comes_back_as_it_can_be_given() {
    let first =
        result(json!({ "rules": "extreme", "queue": "F", "inputs": "1:A 1:F", "options": { "gravity": 0 } }));
    assert_eq!((&first["active"]["facing"], &first["active"]["flipped"]), (&json!(3), &json!(true)));
    assert_eq!(
        result(json!({ "rules": "extreme", "active": first["active"], "inputs": "" }))["active"],
        first["active"]
    );
}

#[test]
fn gravity_is_rows_a_frame_under_every_way_of_falling() {
    for rules in ["lj65-center", "nes", "tgm1", "modern", "extreme-classic"] {
        let fallen = |gravity: f64| {
            let active = json!({ "piece": "O", "cells": [[4, 15], [4, 16], [5, 15], [5, 16]] });
            let result = result(
                json!({ "rules": rules, "options": { "gravity": gravity }, "active": active, "inputs": "4:-" }),
            );
            15 - result["active"]["cells"][0][1].as_i64().unwrap()
        };
        assert_eq!([0.0, 0.5, 2.0].map(fallen), [0, 2, 8], "{rules}");
    }
}

#[test]
fn a_bad_scenario_gets_its_reason_and_the_rest_still_run() {
    let with = |key: &str, value: Value| {
        let mut scenario = json!({ "name": 7, "rules": "nes", "inputs": "1:-" });
        scenario[key] = value;
        scenario.to_string()
    };
    for (line, reason) in [
        ("{\"name\"".to_owned(), "not JSON"),
        ("[]".to_owned(), "must be a JSON object"),
        (with("rules", json!("ness")), "did you mean `nes`?"),
        (with("input", json!("")), "unknown key \"input\""),
        (with("inputs", json!("3:Q")), "the buttons are"),
        (with("inputs", json!("9999999:- 9999999:-")), "the limit is 10000000 frames"),
        (with("name", json!(" ".repeat(16 << 20))), "the limit is 16 MB"),
        (with("expect", json!(vec![0; 250_000])), "too many values: the limit is 250000"),
        (with("options", json!({ "level": 1.5 })), "`level`"),
        (with("queue", json!("T".repeat(100_001))), "the limit is 100000 pieces"),
        (with("queue", json!("TQ")), "there is no piece \"Q\""),
        (with("board", json!(["###"])), "row 1 has 3 cells, and the well is 10 wide"),
        (with("board", json!(vec!["#........."; 23])), "does not fit this well"),
        (with("options", json!({ "level": -1 })), "`level`"),
        (with("options", json!({ "level": 10000 })), "the limit is 9999"),
        (with("options", json!({ "codes": ["PEEENOLZ"] })), "add ZEEEVPAL"),
        (with("active", json!({ "piece": "T", "cells": [[0, 0]] })), "not the shape of T"),
        (
            with("active", json!({ "piece": "O", "cells": [[9, 0], [9, 1], [10, 0], [10, 1]] })),
            "does not fit",
        ),
    ] {
        let results = simulate(format!("\u{feff}\r\n{line}\r\n{}", with("path", json!(true))).as_bytes());
        let error = results[0]["error"].as_str().unwrap();
        assert!(error.starts_with("line 2: ") && error.contains(reason), "{error}");
        assert_eq!((results.len(), &results[1]["name"], &results[1]["over"]), (2, &json!(7), &json!(false)));
    }
}

#[test]
fn keys_and_whole_numbers_are_read_as_other_languages_write_them() {
    for level in [json!(18.0), json!(" 18")] {
        let result =
            result(json!({ "Name": "a", "rules": "nes", "options": { "level": level }, "inputs": "" }));
        assert_eq!((&result["name"], &result["level"]), (&json!("a"), &json!(18)));
    }
    assert_eq!(simulate(b"\xff\xfe{\0}\0")[0]["error"], "line 1: the input is UTF-16: save it as UTF-8");
}

#[test]
fn a_result_too_long_to_hold_is_refused() {
    struct PieceEachFrame;
    impl Files for PieceEachFrame {
        fn read(&self, _: &str) -> std::io::Result<Vec<u8>> {
            let timing = "timing = { fall.gravity = 72, entry = 0, clear = 0, lock.frames = 0 }";
            Ok(format!("{timing}\nwell.width = 4\n[[piece]]\nname = 'I'\nshape = '####'").into())
        }
    }
    let (scenario, mut output) =
        (br#"{"rules": "fast.toml", "path": true, "inputs": "9999999:-"}"#, Vec::new());
    stackwell_records::simulate(&scenario[..], &mut output, &PieceEachFrame, &Default::default()).unwrap();
    let error = &serde_json::from_slice::<Value>(&output).unwrap()["error"];
    assert_eq!(error, "line 1: the result is too long: the limit is 500000 pieces and path steps");
}

#[test]
fn swaps_are_made_at_rest_and_each_is_reported() {
    let board = ["..B...", "RRBRB."];
    let found = result(
        json!({ "rules": "swap", "options": { "no_rise": true }, "board": board, "swaps": [[4, 5], [2, 0]] }),
    );
    let chains: Vec<_> = found["pieces"].as_array().unwrap().iter().map(|it| it["chain"].clone()).collect();
    assert_eq!((json!(chains), &found["board"], &found["score"]), (json!([0, 2]), &json!([]), &json!(110)));
    for (scenario, why) in [
        (json!({ "rules": "swap", "swaps": [[5, 0]] }), "the last left cell is [4, 11]"),
        (json!({ "rules": "grab", "swaps": [] }), "no cursor that swaps"),
        (json!({ "rules": "swap", "swaps": [], "inputs": "" }), "give one"),
        (json!({ "rules": "swap", "inputs": ["1:A"] }), "no pieces"),
        (json!({ "rules": "swap", "queue": "RG", "inputs": "" }), "no piece"),
    ] {
        let error = result(scenario)["error"].to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn a_board_that_hangs_is_written_from_the_ceiling() {
    let board = ["B..G...", "...R..."];
    let pulled =
        result(json!({ "rules": "grab", "options": { "no_rise": true }, "board": board, "inputs": "1:D" }));
    assert_eq!(
        [&pulled["board"], &pulled["carried"], &pulled["cursor"]],
        [&json!(["B..G..."]), &json!("R"), &json!([3, 1])]
    );
}
