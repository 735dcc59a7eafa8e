//! The examples, and the bot among the mechanisms that they and the modes use.

use stackwell_bot::{Aim, Bot, Position};
use stackwell_engine::{Ending, Event};

use crate::run::{Run, run, run_file};

fn example(name: &str) -> Run {
    run_file(
        &std::fs::read_to_string(format!("{}/../../examples/{name}.toml", env!("CARGO_MANIFEST_DIR")))
            .unwrap(),
    )
}

#[test]
fn the_puzzle_is_won_by_its_solution_and_lost_without_it() {
    let mut puzzle = example("puzzle");
    puzzle.put(|cells, _| cells == [(6, 2), (7, 2), (8, 2), (9, 2)]).press("H-");
    puzzle.put(|cells, _| cells == [(6, 3), (7, 3), (8, 3), (9, 3)]).clear_most().clear_most();
    assert_eq!(puzzle.ending(), Some(Ending::Finished));
    assert_eq!(example("puzzle").dump(4).ending(), Some(Ending::Failed));
}

#[test]
fn the_bot_plays_in_a_shaped_well() {
    let mut funnel = example("shaped-well");
    assert_eq!(funnel.bot(100).ending(), None);
    assert!(funnel.view().lines() > 40);
}

#[test]
fn the_worst_pieces_beat_the_bot() {
    let mut spite = example("worst-piece");
    assert_eq!(spite.bot(2000).ending(), Some(Ending::ToppedOut));
}

#[test]
fn the_bot_follows_a_game_through_every_stage() {
    let mut gauntlet = example("stages");
    assert_eq!(gauntlet.bot(u32::MAX).ending(), Some(Ending::Finished));
    assert!(gauntlet.count(|event| *event == Event::RulesChanged) >= 3);
    assert_eq!(gauntlet.view().board().width(), 5);
}

#[test]
fn advice_is_for_the_rules_and_the_floor_of_the_moment() {
    let mut giants = example("stages");
    giants.bot_until(|view| view.board().width() == 5);
    let mut floored = run("nes", "line-cap effect=floor from=10");
    floored.bot_until(|view| view.board().floor() == 2);
    for run in [giants, floored] {
        let view = run.view();
        let mut analysis =
            Bot::new(run.setup.rules(), Aim::Solo).analyse(&Position::seen(&view).unwrap(), 200);
        analysis.finish();
        let rests = |at| view.rules().fits(view.board(), at) && view.rules().dropped(view.board(), at) == at;
        assert!(analysis.ranking().len() > 3 && analysis.ranking().iter().all(|advice| rests(advice.at)));
    }
}

#[test]
fn the_bot_plays_under_each_new_limit() {
    for keys in [
        "extends = 'sega'",
        "extends = 'league'",
        "extends = 'nes'\ncontrols.shift.tap_gap = 9",
        "extends = 'tgm1'\nrotation.anticlockwise_only = true",
        "extends = 'cascade'\nwell = { floor = 3, walls = [2, 0] }",
        "extends = 'modern'\nwell.fixed = '#........#/##......##/#........#/........../........../........../........../..........'",
        "extends = 'modern'\ncontrols.redo_faults = true",
    ] {
        let mut run = run_file(keys);
        assert_eq!(run.bot(60).ending(), None, "{keys}");
        assert!(
            run.view().lines() >= 15 && run.count(|event| matches!(event, Event::Redone(_))) == 0,
            "{keys}"
        );
    }
}

#[test]
fn the_bot_fills_a_well_in_which_nothing_clears() {
    let mut run = run("modern", "floor rows=0 no_clears=on");
    assert_eq!((run.bot(u32::MAX).ending(), run.view().lines()), (Some(Ending::ToppedOut), 0));
    assert!(run.view().pieces() >= 45, "{}", run.view().pieces());
}

#[test]
fn the_colour_examples_clear_by_colour() {
    for name in ["colour-tetrominoes", "wide-pairs"] {
        let mut run = example(name);
        assert_eq!(run.bot_until(|view| view.blocks_cleared() >= 20).ending(), None, "{name}");
        assert_eq!(run.count(|event| matches!(event, Event::Clearing { rows: 1.., .. })), 0, "{name}");
    }
}
