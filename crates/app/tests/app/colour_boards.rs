//! Painting, practising and recording the games that clear by colour.

use stackwell_app::{
    Clipboard, Input, Launch, Pick, Touch,
    scene::{Role, Tile},
};
use stackwell_engine::{Block, Setup, spec::Hue};
use stackwell_records::{Archive, Store, opening};
use stackwell_rules::RuleFile;

use crate::options::shown;
use crate::rig::{Rig, ms};

const GAMES: [&str; 3] = ["pairs", "capsules", "triples"];

fn practising(preset: &str) -> Rig {
    let (mut rig, mut launch) = (Rig::new(), Launch::new(RuleFile::preset(preset).unwrap()));
    (launch.practice, launch.seed) = (true, Some(1));
    rig.app.play(launch).unwrap();
    rig
}

fn blocks(rig: &Rig) -> Vec<(u8, u8, Tile)> {
    let blocks = rig.well(0).field.blocks.into_iter();
    blocks
        .filter(|it| matches!(it.role, Role::Stack | Role::Active))
        .map(|it| (it.x, it.y, it.tile))
        .collect()
}

fn paint(rig: &mut Rig, colour: &str, cells: &[(u8, u8)]) {
    for _ in 0..20 {
        if shown(rig, "Colour") != colour {
            rig.tap("Right");
        }
    }
    assert_eq!(shown(rig, "Colour"), colour);
    cells.iter().for_each(|&(x, y)| rig.send(Input::Cell(x, y, Touch::Press)));
}

fn type_queue(rig: &mut Rig, text: &str) {
    rig.pick("Queue", Pick::Hover);
    text.chars().for_each(|letter| rig.send(Input::Text(letter)));
}

fn saved(rig: &mut Rig) -> Setup {
    rig.click("Save position");
    rig.tap("Enter");
    Archive::new(rig.store.clone()).positions().0.pop().unwrap().setup
}

fn hold_down(rig: &mut Rig, milliseconds: u64) {
    rig.key("Down", true);
    rig.wait(ms(milliseconds));
    rig.key("Down", false);
}

#[test]
fn a_board_takes_colours_germs_and_nuisance_and_a_queue_of_colours() {
    let mut rig = practising("pairs");
    rig.tap("E");
    paint(&mut rig, "Red", &[(0, 0), (1, 0), (2, 0)]);
    paint(&mut rig, "Blue germ", &[(1, 0)]);
    paint(&mut rig, "Nuisance", &[(2, 0), (3, 0), (3, 0)]);
    type_queue(&mut rig, "rg pBx yy r");
    assert_eq!(shown(&mut rig, "Queue"), "RG BY YR");
    rig.tap("Backspace");
    rig.click("Add to queue");
    assert_eq!(shown(&mut rig, "Queue"), "RG BY R");
    rig.click("Add to queue");
    let setup = saved(&mut rig);
    let row = [Block::Colour(Hue::Red), Block::Germ(Hue::Blue), Block::Garbage(0)].map(Some);
    assert_eq!(setup.start().board, [[row, [None; 3]].concat()]);
    let names: Vec<_> =
        opening::queue(setup.start()).into_iter().map(|it| setup.rules().name_of(it)).collect();
    assert_eq!(names, ["RG", "BY", "RR"]);
}

#[test]
fn a_position_keeps_its_colours_and_joins_through_a_link_and_a_relaunch() {
    for preset in GAMES {
        let mut rig = practising(preset);
        hold_down(&mut rig, 700);
        rig.wait(ms(1000));
        rig.tap("E");
        rig.click("Play from here");
        let before = blocks(&rig);
        assert!(before.len() >= 2, "{preset}");
        rig.tap("Escape");
        rig.click("Share link");
        let Some(Clipboard::Copy(link)) = rig.app.take_clipboard() else { panic!("nothing was copied") };
        let mut other = Rig::new();
        other.app.open_link(&link).unwrap();
        assert_eq!(blocks(&other), before, "{preset}");

        other.tap("Escape");
        let start = saved(&mut other).start().clone();
        assert_eq!(start.links.is_empty(), preset != "capsules", "{preset}");
        assert_eq!(start.queue_hues.len(), start.queue.len(), "{preset}");
        other.tap("Left");
        other.wait(ms(300));
        other.tap("Escape");
        let played = blocks(&other);
        let mut other = other.relaunch();
        other.click("Resume game");
        assert_eq!(blocks(&other), played, "{preset}");
    }
}

#[test]
fn a_position_that_is_taken_in_a_chain_is_the_one_after_it() {
    let mut rig = practising("pairs");
    rig.tap("E");
    paint(&mut rig, "Red", &[(2, 0), (2, 1), (2, 2)]);
    type_queue(&mut rig, "RG BB");
    rig.click("Play from here");
    hold_down(&mut rig, 900);
    assert_eq!(rig.figure("Score").parse::<u32>().unwrap() / 10, 4);
    rig.tap("E");
    assert_eq!(rig.cells(0, Role::Stack), [(2, 0)]);
    assert!(shown(&mut rig, "Queue").starts_with("BB"));
}

#[test]
fn a_fumen_is_refused_with_the_reason() {
    for row in ["Copy as a fumen", "Paste a fumen"] {
        let mut rig = practising("pairs");
        rig.tap("E");
        rig.click(row);
        assert!(rig.app.scene().notices.concat().contains("cannot hold the coloured blocks"), "{row}");
    }
    let mut launch = Launch::new(RuleFile::preset("capsules").unwrap());
    launch.fumen = Some("v115@vhAAgH".into());
    launch.practice = true;
    assert!(Rig::new().app.play(launch).unwrap_err().contains("cannot hold the coloured blocks"));
}

#[test]
fn results_statistics_and_the_leaderboard_have_chains_and_no_lines() {
    let mut rig = Rig::with_settings(
        "[seats.solo]\ngame = 'capsules'\ngames.capsules.mode = 'germ-puzzles'
games.capsules.parameters.germ-puzzles.puzzle = '4'",
    );
    rig.click("Play");
    let mut rig = rig.begun();
    for key in ["X", "X", "Right", "Right"] {
        rig.tap(key);
        rig.wait(ms(100));
    }
    hold_down(&mut rig, 9000);
    let card = rig.details();
    let figures = ["Longest chain", "Blocks", "Germs cleared", "All clears", "Lines", "Finesse faults"];
    assert_eq!(figures.map(|it| card.value(it)), [Some("2"), Some("8"), Some("2"), Some("1"), None, None]);
    for (row, wanted) in [("Statistics", r#"["Chains of 2", "1"]"#), ("Leaderboard", "Longest chain")] {
        rig.click(row);
        let sheet = format!("{:?}", rig.app.scene().body);
        assert!(sheet.contains(wanted) && !sheet.contains("Lines") && !sheet.contains("Singles"), "{sheet}");
        rig.tap("Escape");
    }
}

/// What the editor saves for a game that is made from the one with this name.
fn invented(game: &str, edit: impl FnOnce(&mut Rig)) -> RuleFile {
    let mut rig = Rig::new();
    ["Invent a game", game].into_iter().for_each(|label| rig.click(label));
    edit(&mut rig);
    rig.tap("S");
    let name = rig.store.list("rules").unwrap().pop().unwrap();
    let text = rig.store.read(&format!("rules/{name}")).unwrap().unwrap();
    RuleFile::parse(&name, &text, &stackwell_rules::NoFiles).unwrap()
}

#[test]
fn the_editor_paints_a_board_in_colours() {
    let file = invented("Capsules", |rig| {
        ["Start", "Board"].into_iter().for_each(|label| rig.click(label));
        rig.tap(
            "Enter Right PageDown Enter Right PageDown PageDown Enter Right PageUp PageUp Enter Left Left",
        );
        rig.tap("PageUp PageUp PageUp Enter");
    });
    assert_eq!(file.rules().spec().start.board.trim(), "Y#yR....");
}

#[test]
fn the_editor_keeps_the_order_of_a_pieces_colours() {
    let file = invented("Triples", |rig| {
        ["Pieces", "column"].into_iter().for_each(|label| rig.click(label));
        rig.tap("Down Down Down Left");
    });
    assert_eq!(file.rules().spec().pieces[0].facings.clone().unwrap().concat().replace('/', ""), "123312");
}

#[test]
fn undo_takes_back_a_swap_a_throw_or_a_pull() {
    for (preset, first, second) in [("swap", "X", "Right X"), ("grab", "Down Left Up", "Left Down Left Up")] {
        let mut rig = practising(preset);
        let play = |rig: &mut Rig, keys: &str| {
            for key in keys.split(' ') {
                rig.tap(key);
                rig.wait(ms(100));
            }
            rig.wait(ms(1500));
            blocks(rig)
        };
        let (start, after) = (blocks(&rig), play(&mut rig, first));
        for keys in [second].into_iter().chain((preset == "grab").then_some("Left Down")) {
            assert!(start != after && play(&mut rig, keys) != after, "{preset}");
            rig.tap("U");
            assert_eq!(blocks(&rig), after, "{preset} {keys}");
        }
        rig.tap("U");
        assert_eq!(blocks(&rig), start, "{preset}");
    }
}

#[test]
fn a_board_for_a_cursor_is_played_as_it_was_painted_and_has_no_queue() {
    for (preset, row) in [("swap", 0), ("grab", 11)] {
        let mut rig = practising(preset);
        let dealt = blocks(&rig);
        rig.tap("E");
        assert_eq!(rig.cells(0, Role::Stack).len(), dealt.len(), "{preset}");
        assert!(rig.app.scene().menu().unwrap().rows.iter().all(|row| row.label != "Queue"));
        rig.click("Clear");
        paint(&mut rig, "Blue", &[(0, row), (4, row)]);
        assert_eq!(saved(&mut rig).start().board.len(), 1, "{preset}");
        rig.click("Play from here");
        // In play, a hanging well has a row more, for the grabber.
        let row = if row == 0 { 0 } else { rig.well(0).field.height - 1 };
        assert_eq!(rig.cells(0, Role::Stack), [(0, row), (4, row)], "{preset}");
    }
}

#[test]
fn the_editor_paints_a_stack_that_hangs_from_its_ceiling() {
    let file = invented("Grab", |rig| {
        ["Start", "Board"].into_iter().for_each(|label| rig.click(label));
        [(1, 11), (1, 10), (2, 11)].into_iter().for_each(|(x, y)| rig.send(Input::Cell(x, y, Touch::Press)));
    });
    assert_eq!(file.rules().spec().start.board.trim(), ".RR....\n.R.....");
}
