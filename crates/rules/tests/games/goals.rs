//! Starts, conditions and counters.

use stackwell_engine::spec::Reading;
use stackwell_engine::{Block, Ending, Event};

use crate::rig::{Plan, SLABS, plan};

const TIDY_UP: &str = r#######"
[start]
board = """
######....
######....
"""
queue = "OO"

[[progress.stage]]
win = { perfect_clears = 1 }
lose = { pieces = 2 }
"#######;

pub fn slabs(keys: &str) -> Plan {
    plan("modern").keys(SLABS).keys("progress.levels = 'fixed'").keys(keys)
}

#[test]
fn a_puzzle_is_won_or_lost_and_the_win_is_judged_first() {
    let puzzle = plan("modern").keys(TIDY_UP);
    let begun = puzzle.begin();
    assert_eq!(begun.stack(), "######.... ######....");
    let targets: Vec<_> = begun.view().targets().map(|it| (it.label, it.now, it.min, it.loses)).collect();
    assert_eq!(targets, [("All clears", 0, 1, false), ("Pieces", 0, 2, true)]);
    assert_eq!(puzzle.play("20:R 1:U 1:- 1:R 1:- 1:R 1:U 30:-").game.ending(), Some(Ending::Finished));
    assert_eq!(puzzle.play("1:U 1:- 1:U 1:-").game.ending(), Some(Ending::Failed));
    assert_eq!(puzzle.play("1:U 30:-").game.ending(), None);
}

#[test]
fn a_start_reads_as_people_write_it() {
    let rig = plan("modern")
        .keys("start = { board = ' t=#......./ ', queue = ['i', 'SZ'], hold = 'l', score = 700 }")
        .play("1:-");
    let (view, kind) = (rig.view(), |name| rig.setup.rules().kind_named(name).unwrap());
    let blocks = [0, 1, 2, 3].map(|x| view.board().block(x, 0));
    assert_eq!(blocks, [Some(Block::Piece(kind("T"))), Some(Block::Fixed), Some(Block::Garbage(0)), None]);
    assert_eq!((rig.entered(), &view.previews()[..2]), (vec!["I"], &[kind("S"), kind("Z")][..]));
    assert_eq!((view.hold(), view.score()), (Some(kind("L")), 700));
}

#[test]
fn a_setups_own_board_and_queue_come_before_the_rules() {
    let rig = plan("modern").keys(TIDY_UP).board("#.........").queue("T").play("1:-");
    assert_eq!((rig.stack(), rig.entered()), ("#.........".into(), vec!["T"]));
}

#[test]
fn a_queue_that_is_all_there_is_ends_with_the_held_piece() {
    let game = plan("modern").keys("start = { queue = 'TIO', queue_only = true }");
    assert_eq!(game.play("1:-").view().previews().len(), 2);
    let mut rig = game.play("1:H 1:-");
    assert_eq!(rig.place(3).entered(), ["T", "I", "O", "T"]);
    assert_eq!(rig.game.ending(), Some(Ending::Failed));
    assert!(!game.begin().place(2).view().can_hold());
}

#[test]
fn mistakes_in_a_start_or_a_goal_name_their_line_and_cause() {
    for (keys, fault) in [
        ("start.board = '####'", "the rows have 4 cells, and the well is 10 wide"),
        ("start.board = '##########/#'", "row 2 has 1 cells, and row 1 has 10"),
        ("start.board = '####?#####'", "row 1 has '?'"),
        ("start.queue = 'TQ'", "there is no piece \"Q\""),
        ("progress.stage = [{ win = { perfect_clear = 1 } }]", "did you mean `perfect_clears`?"),
        ("progress.stage = [{ lose = { piece = 2 } }]", "write a list of names"),
        ("progress.counter = [{ name = 'Lines' }]", "there is already a counter"),
        ("progress.ranking = 'count'", "there is no counter to rank by"),
        ("progress.stage = [{ set.sight.preview = 0 }]", "did you mean `previews`?"),
        ("progress.stage = [{ set.timing.frame_rate = 50 }]", "cannot change in the course of a game"),
        ("progress.stage = [{ set.well.walls = [4, 4] }]", "its fixed cells are in the way"),
        ("piece.Q.colour = 'red'", "there is no piece `Q` to change"),
        ("well.scale = 3", "that leaves 3 × 6 blocks"),
    ] {
        let found = plan("modern").keys(keys).fault();
        assert!(found.starts_with("test.toml:2: ") && found.contains(fault), "{found}");
    }
}

#[test]
fn a_file_changes_adds_or_removes_one_inherited_piece() {
    let keys = "piece = { t.colour = 'red', I.shape = '###', Z = 'none', dot.shape = '#' }";
    let (own, modern) = (plan("modern").keys(keys).rules(), plan("modern").rules());
    let names: Vec<_> = own.pieces().iter().map(|piece| piece.name()).collect();
    assert_eq!(names, ["I", "J", "L", "O", "S", "T", "dot"]);
    let (i, t) = (&own.spec().pieces[0], &own.spec().pieces[5]);
    assert_eq!((i.pivot, i.kicks.as_deref()), (None, Some("i")));
    assert_eq!((t.spin, t.colour), (modern.spec().pieces[5].spin, "red".parse().ok()));
}

#[test]
fn who_wrote_a_game_and_what_it_says_do_not_make_another_leaderboard() {
    let digest = |author, words| {
        let keys = format!("author = '{author}'\nprogress.counter = [{{ label = '{words}' }}]");
        plan("nes")
            .keys(&keys)
            .keys(&format!("progress.stage = [{{ trigger = [{{ say = '{words}' }}] }}]"))
            .rules()
            .digest()
    };
    assert_eq!(digest("Ada", "one"), digest("Bo", "two"));
    assert_ne!(plan("modern").keys(TIDY_UP).rules().digest(), plan("modern").rules().digest());
}

#[test]
fn readings_follow_the_stage_the_last_piece_and_the_well() {
    let mut rig = slabs("progress.stage = [{ lose.pieces = 99 }]").board("#.## #.##").queue("44.2").begin();
    rig.place(4);
    let expected = [
        (Reading::Pieces, 4),
        (Reading::Lines, 11),
        (Reading::Clears, 4),
        (Reading::Misses, 0),
        (Reading::Fours, 2),
        (Reading::Attack, 12),
        (Reading::GarbageCleared, 1),
        (Reading::BottomClears, 1),
        (Reading::Cleared, 2),
        (Reading::Reach, 3),
        (Reading::Height, 1),
        (Reading::Blocks, 3),
        (Reading::GarbageRows, 1),
        (Reading::UnreadyRows, 4),
    ];
    let read = expected.map(|(reading, _)| (reading, rig.view().reading(reading)));
    assert_eq!(read, expected);
    let zigzag = plan("modern").board("...#...... ###.###### ##.####### #.######## .#########").begin();
    assert_eq!([Reading::Zigzag, Reading::Holes].map(|it| zigzag.view().reading(it)), [4, 4]);
}

#[test]
fn counters_filter_reset_and_keep() {
    let keys = "progress.counter = [
        { name = 'streak', when.cleared = 2, reset.cleared.max = 1 },
        { name = 'best', label = 'Best', of = 'streak', keeps = 'most' },
        { name = 'dots', when.piece = ['.'] },
        { name = 'least', when.cleared = 1, of = 'cleared', keeps = 'least' }]
        progress.stage = [{ win = { best = 3, dots = 1 } }]";
    let mut rig = slabs(keys).queue("2323412.").begin();
    let values = |rig: &crate::rig::Rig| rig.view().counters().map(|it| it.value).collect::<Vec<_>>();
    assert_eq!(values(&rig), [Some(0), None, Some(0), None]);
    assert_eq!(values(rig.place(7)), [Some(1), Some(5), Some(0), Some(1)]);
    assert_eq!((rig.game.ending(), rig.place(1).game.ending()), (None, Some(Ending::Finished)));
}

#[test]
fn a_condition_on_the_clock_does_not_wait_for_a_piece() {
    let rig = plan("nes")
        .keys("progress.stage = [{ lose.seconds = 2, loss_scores_nothing = true }]\nstart.score = 9")
        .play("500:-");
    assert_eq!((rig.game.ending(), rig.game.frame(), rig.view().score()), (Some(Ending::Failed), 120, 0));
}

#[test]
fn a_stage_repeats_from_its_first_level() {
    let keys = "progress.stage = [{ win.sections = 1, repeats = true, empties_well = true }]
        progress.counter = [{ when.sections = 1 }]";
    let mut rig = plan("tgm1").keys(SLABS).keys(keys).level(300).queue(&"4".repeat(50)).begin();
    rig.place(41);
    assert_eq!((rig.view().counters().next().unwrap().value, rig.view().level() / 100), (Some(2), 3));
    assert_eq!((rig.game.ending(), rig.view().sections().count()), (None, 1));
}

#[test]
fn a_finish_earns_points_for_each_second_under_its_time() {
    let keys = "scoring = { clears.lines = [0], clears.perfect = 0, soft_drop = 0, hard_drop = 0 }
        progress.stage = [{ lines = 1, time_bonus = [10, 100] }]";
    assert_eq!(slabs(keys).queue("1").play("70:- 1:U 30:-").view().score(), 900);
}

#[test]
fn a_finesse_fault_is_counted_or_taken_back() {
    let (shortest, wasteful) = ("1:- 20:L 1:U 2:-", "1:- 1:L 1:- 1:L 1:- 1:L 1:U 2:-");
    let strict = plan("modern").keys("progress.stage = [{ lose.faults = 1 }]").queue("TO");
    assert_eq!(
        [shortest, wasteful].map(|keys| strict.play(keys).game.ending()),
        [None, Some(Ending::Failed)]
    );
    let mut rig = plan("modern").keys("controls.redo_faults = true").queue("TO").play(wasteful);
    assert_eq!((rig.entered(), rig.view().score(), rig.stack()), (vec!["T", "T"], 0, String::new()));
    assert_eq!(rig.frames_of(|event| matches!(event, Event::Redone(_))), [6]);
    assert_eq!(rig.play(shortest).entered(), ["T", "T", "O"]);
}
