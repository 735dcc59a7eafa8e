use stackwell_engine::Spin;

use crate::rig::{Plan, SLABS, plan};

fn attacks(game: Plan, queue: &str) -> Vec<u32> {
    // A block on the floor keeps these from being all clears, and the dot breaks a combo.
    let mut rig = game.keys(SLABS).board("#...").queue(queue).begin();
    rig.place(queue.len() as u32).outcomes().iter().map(|outcome| outcome.attack).collect()
}

#[test]
fn a_combo_multiplies_the_attack() {
    assert_eq!(attacks(plan("league"), "1111111"), [0, 0, 1, 1, 1, 1, 2]);
    assert_eq!(attacks(plan("league"), "22244"), [1, 1, 1, 7, 10]);
}

#[test]
fn a_long_run_of_back_to_backs_is_paid_out_when_it_breaks() {
    assert_eq!(attacks(plan("league"), "4.4.4.4.4.1"), [4, 0, 5, 0, 5, 0, 5, 0, 5, 0, 4]);
    assert_eq!(attacks(plan("league"), "4.4.4.4.1").last(), Some(&0));
    assert_eq!(
        attacks(plan("league").option("chaining", "on"), "4.4.4.4.4.1"),
        [4, 0, 5, 0, 5, 0, 6, 0, 6, 0, 0]
    );
}

#[test]
fn garbage_travels_and_rises_eight_rows_at_a_time() {
    let mut rig = plan("league").begin();
    rig.game.receive(&rig.setup, 11);
    assert_eq!(rig.play("1:U 20:-").view().pending_garbage(), 11);
    assert_eq!(rig.play("1:U").view().pending_garbage(), 3);
}

#[test]
fn any_piece_spins_as_a_mini_and_nothing_waits() {
    let rig = plan("league").board("#####..### ####..####").queue("SO").play("1:A 70:D 1:A 1:U 1:-");
    assert_eq!((rig.outcomes()[0].spin, rig.outcomes()[0].lines), (Spin::Mini, 2));
    assert_eq!(rig.entries()[1] - rig.locks()[0], 1);
}

#[test]
fn a_sprint_has_no_levels() {
    let mut rig = plan("league").keys(SLABS).mode("sprint").queue("44444").begin();
    assert_eq!(rig.place(5).view().level(), 1);
}

#[test]
fn the_i_kicks_alike_both_ways() {
    let rules = plan("league").rules();
    let kicks = &rules.spec().rotation.kicks["i"].between;
    for (one, other) in [("0>1", "0>3"), ("1>0", "3>0"), ("1>2", "3>2"), ("2>1", "2>3")] {
        let offsets =
            |turn: &str| serde_json::from_value::<Vec<[i8; 2]>>(serde_json::json!(kicks[turn])).unwrap();
        assert_eq!(offsets(one), offsets(other).iter().map(|&[x, y]| [-x, y]).collect::<Vec<_>>());
    }
}
