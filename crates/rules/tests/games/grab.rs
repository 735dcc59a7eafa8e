//! `grab`: pulls, throws, flood fill, chains and the descending rows.

use stackwell_engine::spec::Hue;
use stackwell_engine::{Ending, Event};

use crate::rig::{Plan, Rig, plan};
use crate::swap::drawn;

fn still(rows: &str) -> Plan {
    drawn("grab", rows).option("no_rise", "on")
}

impl Rig {
    fn carry(&mut self, from: usize, to: usize) -> &mut Self {
        self.go(from, 0).play("1:D").go(to, 0).play("1:U")
    }
}

#[test]
fn a_pull_takes_the_lowest_run_and_then_only_more_of_its_colour() {
    let mut rig = still("GRB.... R...... R......").begin();
    assert_eq!(rig.go(0, 0).play("1:D").cursor().carried(), Some((Hue::Red, 2)));
    assert_eq!(rig.go(2, 0).play("1:B").go(1, 0).play("1:B").cursor().carried(), Some((Hue::Red, 3)));
    assert_eq!((rig.seen().as_str(), rig.view().pieces()), ("G.B....", 0));
    assert_eq!((rig.go(5, 0).play("1:A").rest().view().score(), rig.view().pieces()), (30, 1));
}

#[test]
fn only_a_thrown_three_in_a_column_clears_and_it_takes_all_that_is_joined() {
    assert_eq!(still("RR....R").begin().carry(6, 2).rest().seen(), "RRR....");
    assert_eq!(still("R...... R...... R......").play("100:-").view().score(), 0);
    let mut rig = still("RRRGR.R RG.R...").begin();
    assert_eq!(rig.carry(6, 0).rest().seen(), ".G.GR.. ...R...");
    assert_eq!((rig.outcomes()[0].blocks, rig.view().lines(), rig.points()), (5, 1, vec![70]));
}

#[test]
fn blocks_that_close_upwards_make_the_next_link() {
    let mut rig = still("BY....R BY..... RR..... BR.....").begin();
    assert_eq!(rig.carry(6, 1).rest().seen(), ".Y..... .Y.....");
    assert_eq!((rig.links(), rig.points()), (vec![0, 1], vec![50, 130]));
}

#[test]
fn a_match_thrown_during_a_clear_extends_the_chain_and_a_later_one_does_not() {
    let game = still("RR.BB.. R..B...");
    assert_eq!(game.begin().carry(1, 0).carry(4, 3).rest().links(), [0, 1]);
    assert_eq!(game.begin().carry(1, 0).rest().carry(4, 3).rest().links(), [0, 0]);
}

#[test]
fn blocks_that_do_not_fit_stay_in_hand() {
    let mut rig = still(&format!("GR..... BR..... {}G......", "G...... B...... ".repeat(4))).begin();
    assert_eq!(rig.carry(1, 0).rest().cursor().carried(), Some((Hue::Red, 1)));
    assert_eq!((rig.play("1:U").view().pieces(), rig.view().ending()), (1, None));
}

#[test]
fn rows_descend_until_one_has_no_room() {
    let rig = plan("grab").play("5000:-");
    assert_eq!(rig.rows_came(), (1..=8).map(|row| 480 * row - 1).collect::<Vec<_>>());
    assert_eq!(rig.frames_of(|event| *event == Event::Over(Ending::ToppedOut)), [480 * 9 - 1]);
    assert_eq!(drawn("grab", "R......").play("200:-").rows_came(), [11, 23]);
}

#[test]
fn the_quota_wins_and_carried_blocks_are_not_cleared() {
    let goal = |win| still("RR..... .R.....").keys(&format!("progress.stage = [{{ win = {win} }}]")).begin();
    assert_eq!(goal("{ blocks_cleared = 3 }").carry(0, 1).rest().view().ending(), Some(Ending::Finished));
    let mut rig = goal("{ blocks = { max = 0 } }");
    assert_eq!(rig.carry(0, 2).go(1, 0).play("1:D").go(2, 0).play("1:D").rest().view().ending(), None);
    assert_eq!(rig.play("1:U").rest().view().ending(), Some(Ending::Finished));
}

#[test]
fn garbage_comes_as_rows_of_colours() {
    let mut rig = still("R......").begin();
    rig.game.receive(&rig.setup, 2);
    assert_eq!((rig.play("100:-").view().board().block_count(), rig.view().pending_garbage()), (15, 0));
    assert!(rig.seen().ends_with(" R......") && !rig.seen().contains('#'));
}
