//! Fixed cells, and the size of blocks.

use crate::goals::slabs;
use crate::rig::{SLABS, plan};

#[test]
fn a_floor_never_clears_and_garbage_rises_above_it() {
    let mut rig = slabs("well.floor = 2").queue("2.").begin();
    assert_eq!((rig.place(1).stack(), rig.view().lines()), ("==== ====".into(), 2));
    assert!(rig.outcomes()[0].perfect);
    rig.game.receive(&rig.setup, 1);
    let stack = rig.place(1).stack();
    assert!(
        stack.starts_with(".#.. ") && stack.ends_with(" ==== ====") && stack.matches('#').count() == 4,
        "{stack}"
    );
}

#[test]
fn walls_count_towards_a_full_row() {
    let mut rig = plan("modern").keys("well.walls = [3, 3]").queue("IO").begin();
    assert_eq!((rig.place(2).stack(), rig.view().lines()), ("===.##.=== ===.##.===".into(), 1));
    for seed in 0..20 {
        let dug = plan("modern").keys("well.walls = [3, 3]").mode("dig").seed(seed).begin().stack();
        assert!(dug.split(' ').all(|row| row.matches('#').count() == 3), "{dug}");
    }
}

#[test]
fn a_fixed_cell_holds_up_its_column_through_a_clear() {
    for gravity in ["rows", "cascade"] {
        let keys = format!("clearing.gravity = '{gravity}'\nstart.board = '#..#/...=/#.../..#./=.##'");
        let mut rig = slabs(&keys).queue(".").begin();
        let expected =
            if gravity == "rows" { "#..# ...= #... .... =.#." } else { "...# ...= #... #... =.#." };
        assert_eq!(rig.place(1).stack(), expected);
    }
}

#[test]
fn nothing_clears_where_no_row_is_tested() {
    assert_eq!(slabs("clearing.tested = 'none'").queue("2").begin().place(1).stack(), "#### ####");
}

#[test]
fn big_blocks_make_a_smaller_well_and_fall_as_fast_on_the_screen() {
    let rig = plan("nes").keys("well.scale = 2").level(9).play("1:-");
    assert_eq!((rig.view().board().width(), rig.view().rules().well().height), (5, 10));
    assert_eq!(rig.view().gravity().to_string(), "1/12");
    assert_eq!(plan("tap").keys("well.scale = 2").level(500).play("1:-").view().gravity().to_string(), "10");
    assert!(plan("tap").keys(SLABS).keys("well.scale = 2").fault().contains("the least is 4 × 4"));
}
