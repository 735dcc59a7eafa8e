use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use stackwell_engine::spec::{ClearGravity, TestedRows};
use stackwell_engine::{Buttons, Event, Handling, Match, PlayerId, Rules, Setup, Start};
use stackwell_records::{About, Playback, Recorder, Replay, Statistics};
use stackwell_review::{Move, Moves, Review};
use stackwell_rules::{NoFiles, RuleFile};

fn rules(text: &str) -> Rules {
    RuleFile::parse("test.toml", text.as_bytes(), &NoFiles).unwrap().rules().clone()
}

/// A solo game of the rule file `text`, which deals `queue` first.
fn recorder(text: &str, queue: &[&str]) -> Recorder {
    let (rules, mut start) = (rules(text), Start::default());
    let dealt = queue.iter().map(|name| rules.dealt_named(name).unwrap());
    (start.queue, start.queue_hues) = dealt.map(|it| (it.kind, it.hues)).unzip();
    Recorder::new(Match::solo(Setup::new(rules, Handling::default(), 1, start).unwrap()), About::default())
}

fn press(recorder: &mut Recorder, runs: &[(u32, Buttons)]) {
    for &(frames, held) in runs {
        (0..frames).for_each(|_| recorder.step(&[held], &mut |_, _| {}));
    }
}

fn tap(recorder: &mut Recorder, buttons: &[Buttons]) {
    buttons.iter().for_each(|&button| press(recorder, &[(1, button), (1, Buttons::NONE)]));
}

fn reviewed(recorder: &Recorder) -> Vec<Value> {
    let playback = Playback::new(recorder.replay());
    Moves::new(&playback).reviewed().map(|made| serde_json::from_str(&made.to_string()).unwrap()).collect()
}

#[test]
fn the_manuals_example_is_a_real_move() {
    let mut game = recorder(
        "extends = 'modern'\nstart.board = '#######.../########.#'",
        &["S", "T", "I", "O", "L", "J"],
    );
    tap(&mut game, &[Buttons::HOLD, Buttons::CW, Buttons::CW]);
    tap(&mut game, &[Buttons::RIGHT, Buttons::RIGHT, Buttons::RIGHT, Buttons::RIGHT, Buttons::UP]);
    let manual = include_str!("../../../docs/reference/moves.md").replace("\r\n", "\n");
    let example = manual.split("```json\n").nth(1).unwrap().split("```").next().unwrap();
    let mut made = reviewed(&game).remove(0);
    assert_eq!(made.as_object_mut().unwrap().shift_remove("review").unwrap()["verdict"], "good");
    assert_eq!(made, serde_json::from_str::<Value>(example).unwrap(), "{made}");
}

#[test]
fn a_piece_that_is_held_or_dropped_as_it_enters_has_the_position_from_before() {
    for extra in ["", "controls.initial_hold = true"] {
        let mut game =
            recorder(&format!("extends = 'modern'\n{extra}"), &["O", "I", "T", "S", "Z", "L", "J"]);
        press(&mut game, &[(1, Buttons::HOLD | Buttons::UP)]);
        let made = reviewed(&game).remove(0);
        let seen =
            json!([made["board"], made["queue"], made["hold"], made["held"], made["placement"]["piece"]]);
        assert_eq!(seen, json!([[], ["O", "I", "T", "S", "Z", "L"], null, true, "I"]), "{extra}");
    }
}

#[test]
fn a_piece_that_locks_by_itself_as_it_enters_has_the_board_that_it_met() {
    let timing = "timing = { fall.gravity = 4000, entry = 0, clear = 3, lock.frames = 0 }";
    let mut game = recorder(
        &format!("{timing}\nwell.width = 4\nstart.board = '#.##'\n[[piece]]\nname = 'I'\nshape = '####'"),
        &[],
    );
    press(&mut game, &[(12, Buttons::NONE)]);
    let moves = reviewed(&game);
    assert!(moves.len() > 2 && moves.iter().all(|made| made["board"] == json!(["#.##"])), "{moves:?}");
}

#[test]
fn moves_that_were_undone_are_not_there() {
    let mut game = recorder("extends = 'modern'", &["O", "I", "T"]);
    tap(&mut game, &[Buttons::UP, Buttons::LEFT, Buttons::UP]);
    game.rewind(game.last_entry(PlayerId::FIRST));
    tap(&mut game, &[Buttons::NONE, Buttons::RIGHT, Buttons::UP]);
    let placed: Vec<_> = reviewed(&game).iter().map(|made| made["placement"]["cells"][0].clone()).collect();
    assert_eq!(placed, [json!([4, 0]), json!([4, 2])]);
}

#[test]
fn a_covered_well_is_a_mistake_and_the_better_move_is_named() {
    let mut game =
        recorder(&format!("extends = 'nes'\nstart.board = '{}'", ["#####.####"; 4].join("/")), &["I"]);
    press(&mut game, &[(1, Buttons::NONE), (80, Buttons::DOWN)]);
    let review = &reviewed(&game)[0]["review"];
    assert_ne!(review["verdict"], "good");
    assert_eq!(review["best"]["cells"], json!([[5, 0], [5, 1], [5, 2], [5, 3]]));
}

#[test]
fn a_piece_of_colours_has_its_whole_chain() {
    let mut game = recorder("extends = 'pairs'\nstart.board = 'G...../RR..../RG..../GG....'", &["RB"]);
    tap(&mut game, &[Buttons::NONE, Buttons::LEFT]);
    press(&mut game, &[(300, Buttons::DOWN)]);
    let made = &reviewed(&game)[0];
    assert_eq!(made["board"], json!(["G.....", "RR....", "RG....", "GG...."]));
    assert_eq!(json!([made["queue"][0], made["placement"]["piece"]]), json!(["RB", "RB"]));
    assert_eq!(
        json!([made["clear"]["chain"], made["clear"]["blocks"], made["finesse"]]),
        json!([2, 8, null])
    );
    assert!(made["attack"].as_u64() > Some(0) && made["review"]["verdict"].is_string(), "{made}");
}

#[test]
fn a_swap_is_a_move_and_is_compared_with_the_longest_chain() {
    let mut game = recorder("extends = 'swap'\nstart.board = '..B.../RRBRB.'", &[]);
    press(&mut game, &[(1, Buttons::NONE), (1, Buttons::CW), (400, Buttons::NONE)]);
    let [made] = &reviewed(&game)[..] else { panic!("one move") };
    assert_eq!(made["board"], json!(["..B...", "RRBRB."]));
    assert_eq!(made["placement"], json!({ "piece": "swap", "facing": 0, "cells": [[2, 0], [3, 0]] }));
    assert_eq!(made["clear"]["chain"], 2);
    assert_eq!(made["review"], json!({ "verdict": "good", "loss": 0.0, "best": null }));
}

#[test]
fn a_throw_has_the_board_from_before_its_pull() {
    let mut game = recorder("extends = 'grab'\nstart.board = 'BGBGBGB/...R...'", &[]);
    let board = stackwell_records::notation::board(&game.game().view(PlayerId::FIRST));
    tap(&mut game, &[Buttons::DOWN, Buttons::LEFT, Buttons::UP]);
    let [made] = &reviewed(&game)[..] else { panic!("one move") };
    assert_eq!(json!([made["board"], made["spawn"], made["lock"]]), json!([board, 0, 4]));
    assert_eq!(json!([made["placement"]["piece"], made["placement"]["cells"][0][0]]), json!(["throw", 2]));
}

#[test]
fn a_review_finds_the_same_however_it_is_sliced() {
    let mut game = recorder("extends = 'modern'", &[]);
    tap(&mut game, &[Buttons::UP, Buttons::LEFT, Buttons::UP, Buttons::CW, Buttons::UP, Buttons::UP]);
    let replay = game.replay();
    let losses = |nodes| {
        let (mut review, mut losses) = (Review::new(&replay, 1), Vec::new());
        while !review.is_done() {
            review.advance(&replay, nodes, &mut |finding| losses.push((finding.moves.start, finding.loss)));
        }
        losses
    };
    assert_eq!(losses(1).len(), 4);
    assert_eq!(losses(1), losses(u64::MAX));
}

fn replays_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { replays_in(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|it| it == "swr")).collect()
}

/// The plain way to the next board: lay the cells, and take out full rows.
fn board_after(made: &Move, width: usize) -> Vec<String> {
    let mut rows: Vec<Vec<u8>> = made.position.board.iter().rev().map(|row| row.clone().into()).collect();
    rows.resize(80, vec![b'.'; width]);
    made.placement.cells.iter().for_each(|&(x, y)| rows[y as usize][x as usize] = b'#');
    let rows =
        rows.into_iter().rev().filter(|row| row.contains(&b'.')).skip_while(|row| !row.contains(&b'#'));
    rows.map(|row| String::from_utf8(row).unwrap()).collect()
}

#[test]
fn every_replay_of_the_corpus_adds_up_move_by_move() {
    let paths = replays_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/corpus/v1"));
    let mut boards_followed = 0;
    for path in &paths {
        let playback = Playback::new(Replay::read(&std::fs::read(path).unwrap()).unwrap().0);
        let (all, (statistics, end)) =
            (Moves::new(&playback).collect::<Vec<_>>(), Statistics::with_end(playback.replay()));
        let (mut game, mut is_disturbed) = (playback.replay().start().clone(), false);
        while playback.replay().step(&mut game, &mut |_, event| {
            use Event::*;
            is_disturbed |=
                matches!(event, GarbageRose { .. } | BlocksLost { .. } | BlocksAdded { .. } | Redrawn);
        }) {}
        for (player, statistics) in end.players().zip(statistics) {
            let (view, name) = (end.view(player), path.display());
            let moves: Vec<_> = all.iter().filter(|made| made.player == player.index()).collect();
            let sum = |figure: fn(&Move) -> u32| moves.iter().map(|made| figure(made)).sum::<u32>();
            let lines =
                statistics.clears.by_lines.iter().map(|(&lines, count)| u32::from(lines) * count).sum();
            assert_eq!(
                [moves.len() as u32, sum(|it| it.clear.lines), sum(|it| it.attack)],
                [view.pieces(), lines, statistics.clears.attack],
                "{name}"
            );
            assert_eq!(
                sum(|it| it.finesse.as_ref().map_or(0, |it| it.faults)),
                statistics.finesse.faults,
                "{name}"
            );
            for Move { position, held, placement, index, .. } in &moves {
                let expected = if *held {
                    position.hold.as_ref().or(position.queue.get(1))
                } else {
                    Some(&position.queue[0])
                };
                assert!(expected.is_none_or(|piece| *piece == placement.piece), "{name}, move {index}");
            }
            let (clearing, well) = (&view.rules().spec().clearing, view.rules().well());
            let is_plain = clearing.gravity == ClearGravity::Rows && clearing.tested == TestedRows::All;
            for pair in moves.windows(2).filter(|_| is_plain && !is_disturbed && !well.hidden_rows_fixed) {
                assert_eq!(
                    board_after(pair[0], well.width.into()),
                    pair[1].position.board,
                    "{name}: {}",
                    pair[0]
                );
                boards_followed += 1;
            }
        }
    }
    assert!(paths.len() > 150 && boards_followed > 4000, "{} replays, {boards_followed} boards", paths.len());
}
