//! What triggers do, and keys that change in the course of a game.

use stackwell_engine::spec::Effect;
use stackwell_engine::{Block, Ending, Event};

use crate::goals::slabs;
use crate::rig::{Plan, plan};

fn on(game: Plan, triggers: &str) -> Plan {
    game.keys(&format!("progress.stage = [{{ trigger = [{triggers}] }}]"))
}

fn holes(stack: &str) -> Vec<usize> {
    stack.split(' ').filter_map(|row| row.find('.')).collect()
}

#[test]
fn a_trigger_sets_and_changes_the_score_and_gives_its_reason_for_a_loss() {
    let game = slabs(
        "scoring = { clears.lines = [0], clears.perfect = 0, clears.combo = 0, soft_drop = 0, hard_drop = 0 }",
    );
    let triggers = "{ at_start = true, once = true, score = 100 }, { points = -10, per = 'cleared' },
        { when.piece = ['.'], end = 'lose', say = 'No dots' }, { when.score.max = 70, say = 'Unheard' }";
    let mut rig = on(game, triggers).queue("3.").begin();
    assert_eq!((rig.place(1).view().score(), rig.view().said()), (70, ""));
    assert_eq!((rig.place(1).game.ending(), rig.view().said()), (Some(Ending::Failed), "No dots"));
    assert!(rig.view().said_last_piece());
}

#[test]
fn every_fires_for_each_interval_and_keeps_the_remainder() {
    let mut rig = on(slabs(""), "{ every.lines = 3, feed.holes = 'solid' }").queue("2224").begin();
    assert_eq!([1, 1, 1, 1].map(|pieces| rig.place(pieces).view().board().floor()), [0, 1, 2, 3]);
}

#[test]
fn a_feed_on_the_clock_waits_in_sight_for_the_lock() {
    let mut rig = on(plan("modern"), "{ every.seconds = 1, feed = {} }").play("185:-");
    assert_eq!((rig.view().pending_garbage(), rig.view().board().stack_height()), (3, 0));
    assert_eq!(rig.place(1).frames_of(|event| matches!(event, Event::GarbageRose { blocks: 9 })).len(), 3);
}

#[test]
fn a_refill_tops_the_garbage_up_until_its_total() {
    let feed = "{ at_start = true, feed = { refill = 2, total = 3, holes = { kind = 'pattern', columns = [[1], [1], [-1, 0]] } } }";
    let mut rig = on(slabs(""), feed).queue("..").begin();
    assert_eq!(rig.stack(), "#.## #.##");
    assert_eq!(rig.place(1).stack(), "#.## .##.");
    assert_eq!(rig.place(1).stack(), ".##.");
}

#[test]
fn messiness_is_the_chance_that_the_hole_moves() {
    let moves = |percent: u32| {
        let feed = format!("{{ at_start = true, feed = {{ rows = 18, holes.between_rows = {percent} }} }}");
        let stack = |seed| holes(&on(plan("modern"), &feed).seed(seed).begin().stack());
        (0..20).map(|seed| stack(seed).windows(2).filter(|pair| pair[0] != pair[1]).count()).sum::<usize>()
    };
    assert!(moves(0) == 0 && (80..125).contains(&moves(30)) && moves(100) > 330, "of 340");
}

#[test]
fn a_narrow_drawing_goes_anywhere_but_where_it_was_and_is_foretold() {
    let draw = "{ at_start = true, draw = { boards = ['#.#'], rows = 2, place = 'random', sides = 'edge', foretold = true } }";
    let mut rig = on(plan("modern"), draw).begin();
    let mut gaps = Vec::new();
    for _ in 0..80 {
        let foretold = rig.view().foretold();
        let [upper, lower] = holes(&rig.place(1).stack())[..] else { panic!("{}", rig.stack()) };
        assert_eq!((1 << upper, rig.view().board().block_count()), (foretold, 18));
        gaps.push(lower);
    }
    assert!(gaps.windows(2).all(|pair| pair[0] != pair[1]) && (0..10).all(|x| gaps.contains(&x)));
}

#[test]
fn a_drawing_is_mirrored_with_its_queue_and_comes_in_turn() {
    let draw = "{ at_start = true, draw = { boards = ['##', '#.'], queues = ['JST', 'O'], mirror = 'always', sides = 'empty' } }";
    let mut rig = on(plan("modern"), draw).play("1:-");
    let names: Vec<_> =
        rig.view().previews()[..2].iter().map(|&kind| rig.setup.rules().piece(kind).name()).collect();
    assert_eq!((rig.stack(), rig.entered(), names), ("........##".into(), vec!["L"], vec!["Z", "T"]));
    assert_eq!((rig.place(1).stack(), rig.entered()), (".........#".into(), vec!["L", "O"]));
}

#[test]
fn an_item_acts_once_when_any_of_it_is_cleared() {
    let after = |effect: &str| {
        let item = format!("{{ at_start = true, once = true, item = '{effect}' }}");
        on(slabs(""), &item).board("#... .#.. ..#. ..##").queue("1").play("1:-")
    };
    assert_eq!(after("thin").view().active_block(), Block::Item(Effect::Thin));
    assert_eq!(after("thin").place(1).stack(), ".#.. ..##");
    assert_eq!(after("close-holes").place(1).stack(), "..#.");
    let scrambled = after("scramble").place(1).stack();
    assert!(scrambled.starts_with("#... .#.. ..#. ") && !scrambled.ends_with("..##"), "{scrambled}");
}

#[test]
fn a_stage_changes_keys_for_as_long_as_it_lasts() {
    let keys = "progress.stage = [{ win.pieces = 1 }, { win.pieces = 1, set = { sight.previews = 1, timing.fall.gravity = 0 } },
        { set.well.width = 6 }]";
    let mut rig = plan("modern").keys(keys).begin();
    let seen = |rig: &crate::rig::Rig| {
        (rig.view().previews().len(), rig.view().gravity().numerator() > 0, rig.view().board().width())
    };
    assert_eq!(seen(rig.place(1)), (1, false, 10));
    assert_eq!((seen(rig.place(1)), rig.stack()), ((5, true, 6), String::new()));
}

#[test]
fn a_piece_enters_again_if_its_well_changes_under_it() {
    let rig = plan("modern")
        .keys("progress.stage = [{ frames = 30 }, { set.well.width = 4 }]")
        .queue("TO")
        .play("40:R");
    assert_eq!(rig.entered(), ["T", "T"]);
    assert!(rig.view().rules().fits(rig.view().board(), rig.at()));
}

#[test]
fn a_presets_set_gives_way_to_the_file_that_extends_it() {
    let rules = plan("tap").keys("timing.fall = { kind = 'timer', frames = 9 }").rules();
    let timing = &rules.spec().progress.stages[0].triggers[0].set.0["timing"];
    assert_eq!((timing.get("fall"), &timing["clear"]), (None, &6.into()));
}

#[test]
fn an_attack_comes_back_to_its_sender() {
    let mut rig = slabs("garbage = { returns = 0, attack.perfect = 0 }").queue("4.").begin();
    assert_eq!(rig.place(1).view().pending_garbage(), 4);
    assert_eq!(rig.place(1).view().board().stack_height(), 5);
}
