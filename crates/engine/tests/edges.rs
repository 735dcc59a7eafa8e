//! Rules and games at the edge of what passes the check.

use serde_json::{Value, json};
use stackwell_engine::{Buttons, Event, Faults, Game, Handling, Kind, Rules, Setup, Start};

/// `keys`, in a well four wide whose one piece clears a line by itself.
fn checked(mut keys: Value) -> Result<Rules, Faults> {
    keys["well"]["width"] = json!(4);
    keys["piece"] = json!([{ "name": "bar", "shape": "####" }]);
    Rules::check(serde_json::from_value(keys).unwrap())
}

fn setup(keys: Value) -> Setup {
    Setup::plain(checked(keys).unwrap(), 1)
}

fn played(setup: &Setup, buttons: impl IntoIterator<Item = Buttons>) -> Game {
    let mut game = Game::new(setup);
    buttons.into_iter().for_each(|held| game.step(setup, held, &mut |_| {}));
    game
}

fn hard_drops(count: usize) -> impl Iterator<Item = Buttons> {
    [Buttons::UP, Buttons::NONE].into_iter().cycle().take(2 * count)
}

#[test]
fn score_level_and_clock_are_exact_after_a_hundred_thousand_lines() {
    let setup = setup(json!({
        "timing": { "clear": 0 },
        "scoring": { "clears": { "kind": "table", "lines": [1200], "times": "new-level-plus-one" } },
        "progress": { "levels": { "kind": "lines", "every": 10 } },
    }));
    let game = played(&setup, hard_drops(100_000));
    let view = game.view(&setup);
    let score: u64 = (1..=100_000).map(|lines| 1200 * (lines / 10 + 1)).sum();
    assert!(score > u32::MAX.into());
    assert_eq!((view.score(), view.lines(), view.level(), view.clock()), (score, 100_000, 10_000, 200_000));
}

#[test]
fn a_level_that_rises_with_pieces_stops_at_the_largest_number() {
    let levels = json!({ "kind": "pieces", "section": 65535, "last": u32::MAX, "per_clear": [65535] });
    let setup = setup(json!({ "timing": { "clear": 0 }, "progress": { "levels": levels } }));
    assert_eq!(played(&setup, hard_drops(66_000)).view(&setup).level(), u32::MAX);
}

#[test]
fn grade_points_are_earned_at_the_largest_level() {
    let grades = json!({
        "kind": "points", "names": ["low", "high"], "from_rank": [0, 1], "points": [[[0, 1]]],
        "multipliers": [[10]], "level_step": 1,
    });
    let rules =
        checked(json!({ "progress": { "levels": { "kind": "lines", "every": 1 }, "grades": grades } }));
    let mut start = Start::default();
    start.lines = Some(u32::MAX);
    let setup = Setup::new(rules.unwrap(), Handling::default(), 1, start).unwrap();
    assert_eq!(played(&setup, hard_drops(1)).view(&setup).grade(), Some((1, "high")));
}

#[test]
fn a_huge_attack_rises_in_parts_and_none_of_it_is_lost() {
    let setup = setup(json!({ "timing": { "clear": 0 } }));
    let (mut game, mut risen) = (Game::new(&setup), 0);
    game.receive(&setup, u32::MAX);
    game.step(&setup, Buttons::UP, &mut |event| {
        risen += u32::from(matches!(event, Event::GarbageRose { .. }))
    });
    assert_eq!((risen, game.view(&setup).pending_garbage()), (1024, u32::MAX - 1024));
}

#[test]
fn a_stages_pause_comes_before_its_first_piece() {
    let entries = |stages: Value| {
        let setup = setup(json!({ "timing": { "clear": 0, "entry": 10 }, "progress": { "stage": stages } }));
        let (mut game, mut entries) = (Game::new(&setup), Vec::new());
        for (frame, held) in (0..).zip(hard_drops(30)) {
            game.step(&setup, held, &mut |event| {
                entries.extend(matches!(event, Event::Entered { .. }).then_some(frame))
            });
        }
        entries
    };
    assert_eq!(entries(json!([{ "pause": 30 }])), [30, 40, 50]);
    assert_eq!(entries(json!([{ "frames": 5 }, { "pause": 30 }])), [0, 40, 50]);
    assert_eq!(entries(json!([{ "lines": 1 }, { "pause": 30 }])), [0, 40, 50]);
}

/// Under every way of falling, with no gravity, and faster or slower than a row a frame.
#[test]
fn a_soft_drop_scores_the_rows_that_it_falls() {
    let falls = [
        json!({ "kind": "timer", "frames": 0 }),
        json!({ "kind": "accumulator", "gravity": 0, "unit": 1 }),
        json!({ "kind": "height", "gravity": 0 }),
    ];
    for (fall, (speed, frames)) in falls.iter().flat_map(|fall| [(fall, (0.5, 12)), (fall, (1.0, 6))]) {
        let setup = setup(json!({
            "timing": { "fall": fall }, "controls": { "down": { "speed": speed } }, "scoring": { "soft_drop": 1 },
        }));
        let game = played(&setup, vec![Buttons::DOWN; frames]);
        let view = game.view(&setup);
        let fell = (setup.rules().piece(Kind::new(0)).entry().y - view.active().unwrap().y) as u64;
        assert!((5..=6).contains(&fell), "{fell} rows at {speed} under {fall}");
        assert_eq!(view.score(), fell, "at {speed} under {fall}");
    }
}

#[test]
fn steps_out_of_order_are_named_by_their_whole_key() {
    let stages = json!([{}, { "level_seconds": { "from_level": [[5, 1], [2, 1]] } }]);
    let Faults(faults) = checked(json!({ "progress": { "stage": stages } })).unwrap_err();
    assert_eq!(faults[0].key.join("."), "progress.stage.1.level_seconds.from_level.1");
}
