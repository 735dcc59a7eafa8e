//! `swap`: timings, the rising stack, stop time, play during a clear, puzzles and garbage.

use stackwell_engine::cursor::{CursorView, Motion};
use stackwell_engine::{Block, Ending, Event};

use crate::rig::{Plan, Rig, plan};

/// A game on this drawing, whose rows are parted by spaces.
pub fn drawn(preset: &str, rows: &str) -> Plan {
    plan(preset).keys(&format!("start.board = '{}'", rows.replace(' ', "/")))
}

fn still(rows: &str) -> Plan {
    drawn("swap", rows).option("no_rise", "on")
}

impl Rig {
    pub fn cursor(&self) -> CursorView<'_> {
        self.view().cursor().unwrap()
    }

    /// Taps the cursor to a cell.
    pub fn go(&mut self, x: usize, y: usize) -> &mut Self {
        use std::cmp::Ordering::{Greater, Less};
        loop {
            let at = self.cursor().at();
            self.play(match (x.cmp(&at.0), y.cmp(&at.1)) {
                (Less, _) => "1:L 1:-",
                (Greater, _) => "1:R 1:-",
                _ if self.setup.rules().hangs() => break,
                (_, Less) => "1:D 1:-",
                (_, Greater) => "1:U 1:-",
                _ => break,
            });
        }
        self
    }

    pub fn rest(&mut self) -> &mut Self {
        self.play("1:-");
        while !self.cursor().is_at_rest() {
            self.play("1:-");
        }
        self
    }

    /// The blocks as they are seen, top row first and parted by spaces.
    pub fn seen(&self) -> String {
        let (board, rules) = (self.view().board(), self.setup.rules());
        let row =
            |y| (0..board.width()).map(|x| board.block(x, y).map_or('.', |it| rules.mark_of(it))).collect();
        let mut rows: Vec<String> = (0..board.pile_height()).map(row).collect();
        if !rules.hangs() {
            rows.reverse();
        }
        rows.join(" ")
    }

    pub fn links(&self) -> Vec<u8> {
        self.outcomes().iter().map(|outcome| outcome.link).collect()
    }

    pub fn rows_came(&self) -> Vec<u32> {
        self.frames_of(|event| matches!(event, Event::RowCame { .. }))
    }
}

#[test]
fn a_clear_flashes_pops_and_hovers_for_the_frames_of_each_difficulty() {
    for (difficulty, flash, pop, hover) in [("easy", 61, 9, 12), ("normal", 49, 8, 9), ("hard", 37, 7, 6)] {
        let mut rig = still("B..... RRGR..").option("difficulty", difficulty).play("1:A");
        rig.rest();
        assert_eq!(rig.frames_of(|event| matches!(event, Event::Counted(_))), [4]);
        let pops = rig.frames_of(|event| matches!(event, Event::Popped { .. }));
        assert_eq!(pops, [1, 2, 3].map(|nth| 4 + flash + nth * pop));
        assert_eq!(rig.frames_of(|event| *event == Event::Landed), [pops[2] + hover + 1]);
        assert_eq!(rig.seen(), "B..G..");
    }
}

#[test]
fn the_cursor_moves_on_the_press_and_then_repeats_by_the_players_handling() {
    let mut game = still("R.....");
    assert_eq!(game.play("22:U").shifts(), [0, 12, 15, 18, 21]);
    assert_eq!(game.play("1:RU").cursor().at(), (3, 1));
    (game.handling.shift_delay, game.handling.shift_repeat) = (Some(5), Some(0));
    let rig = game.play("9:UR");
    assert_eq!((rig.shifts(), rig.cursor().at()), (vec![0, 5], (4, 11)));
}

#[test]
fn a_swap_pressed_during_another_waits_for_it() {
    let rig = still("..RG..").play("1:A 1:B 10:-");
    assert_eq!(rig.frames_of(|event| matches!(event, Event::Swapped { .. })), [0, 4]);
    assert_eq!(still("..RG..").play("1:A 1:B 1:U 10:-").view().pieces(), 1);
}

#[test]
fn clearing_hovering_and_empty_cells_are_not_swapped() {
    assert_eq!(still("RRGR..").play("1:A 10:- 1:A 10:-").view().pieces(), 1);
    assert_eq!(still("R.....").play("1:A").view().pieces(), 0);
    let mut rig = still("..R... ..G...").play("1:U 1:A 5:-");
    assert!(matches!(rig.cursor().motion(3, 1), Motion::Hovering(_)));
    assert_eq!(rig.play("1:A").rest().view().pieces(), 1);
}

#[test]
fn a_block_moved_into_place_during_a_clear_carries_the_chain_on() {
    // The blue block falls beside the other two only if the far one is brought in.
    let mut rig = still("..B... RRRB.B").begin();
    rig.play("1:-").go(4, 0).play("1:A").rest();
    assert_eq!((rig.links(), rig.points(), rig.seen()), (vec![0, 1], vec![30, 80], String::new()));
    assert_eq!(rig.view().longest_chain(), 2);
}

#[test]
fn a_match_with_no_marked_block_is_no_link() {
    let mut late = still("..B... RRRB.B").begin();
    late.rest().go(4, 0).play("1:A").rest();
    assert_eq!(late.links(), [0, 0]);
    let mut beside = still("R...B. R..BG. R..BY.").begin();
    beside.play("1:-").go(3, 2).play("1:A").rest();
    assert_eq!(beside.links(), [0, 0]);
}

#[test]
fn a_row_takes_the_frames_of_its_level_and_brings_the_cursor_with_it() {
    for (level, frames) in [(1, 942), (10, 515), (20, 256), (30, 138), (40, 73), (50, 47)] {
        let mut rig = plan("swap").level(level).begin();
        let (next, (x, y)) = (rig.cursor().next_row().to_vec(), rig.cursor().at());
        rig.play(&format!("{frames}:-"));
        assert_eq!((rig.rows_came(), rig.cursor().at()), (vec![frames - 1], (x, y + 1)));
        assert!((0..6).all(|x| rig.view().board().block(x, 0) == Some(Block::Colour(next[x]))));
    }
}

#[test]
fn the_rows_make_no_match_by_themselves_and_end_the_game_at_the_top() {
    for seed in 0..20 {
        let rig = plan("swap").seed(seed).level(50).play("600:-");
        assert_eq!((rig.view().ending(), rig.view().score()), (Some(Ending::ToppedOut), 0));
        assert_eq!(rig.view().board().pile_height(), 12);
        let over = rig.frames_of(|event| matches!(event, Event::Over(_)));
        assert_eq!(over, [rig.rows_came().last().unwrap() + 1]);
    }
}

#[test]
fn hurrying_brings_a_whole_row_and_never_loses_the_game() {
    assert_eq!(plan("swap").play("1:H 100:-").rows_came(), [15]);
    let rig = plan("swap").play("400:H");
    assert_eq!((rig.view().ending(), rig.view().board().pile_height()), (None, 11));
}

#[test]
fn combos_and_chains_stop_the_stack_for_longer_near_the_top() {
    let tower = ".....G .....Y ".repeat(5);
    for (difficulty, chain, danger) in [("easy", 300, 600), ("normal", 180, 420), ("hard", 120, 240)] {
        let stop = |rows: &str| {
            let mut rig = drawn("swap", rows).option("difficulty", difficulty).begin();
            // The frame on which all comes to rest is the first of the stop.
            rig.rest().cursor().stop_time() + 1
        };
        assert_eq!([stop("RRR..."), stop("RRRR.."), stop("..B... RRRBB.")], [1, 120, chain]);
        assert_eq!(stop(&format!("{tower}RRRR.B")), danger);
    }
    let mut rig = drawn("swap", "RRRR.B").begin();
    assert_eq!(rig.rest().play("119:-").cursor().rise().unwrap().elapsed, 0);
    assert_eq!(rig.play("1:-").cursor().rise().unwrap().elapsed, 1);
    assert_eq!(drawn("swap", "RRRR.B").begin().rest().play("1:H").cursor().stop_time(), 0);
}

#[test]
fn a_puzzle_is_judged_at_rest_and_takes_no_swap_past_its_limit() {
    let puzzle = |rows| {
        still(rows).keys("progress.stage = [{ win = { blocks = { max = 0 } }, lose = { pieces = 1 } }]")
    };
    assert_eq!(puzzle("RRPRPP").play("1:A").rest().view().ending(), Some(Ending::Finished));
    assert_eq!(puzzle("RRPRPP").play("1:LA").rest().view().ending(), Some(Ending::Failed));
    let mut rig = puzzle("B..... RRGR..").play("1:A 6:- 1:RA");
    assert_eq!((rig.view().pieces(), rig.rest().view().ending()), (1, Some(Ending::Failed)));
    let chain = still("..B... RRRBB.").keys("progress.stage = [{ win = { chain = 2, blocks_cleared = 6 } }]");
    assert_eq!(chain.begin().rest().view().ending(), Some(Ending::Finished));
}

#[test]
fn triggers_draw_and_feed_and_a_forgiving_stage_plays_on() {
    let trigger = "{ when = { blocks = { max = 0 } }, draw.boards = ['GB....'], feed.rows = 1 }";
    let mut rig =
        still("RRPRPP").keys(&format!("progress.stage = [{{ trigger = [{trigger}] }}]")).play("1:A 300:-");
    assert_eq!((rig.rest().view().board().block_count(), rig.seen().matches('#').count()), (7, 5));
    let rig = plan("swap").level(50).keys("progress.stage = [{ forgiving = true }]").play("600:-");
    assert_eq!((rig.view().ending(), rig.frames_of(|event| *event == Event::Forgiven).len()), (None, 1));
}

#[test]
fn garbage_falls_in_and_a_clear_beside_it_turns_it_into_colours() {
    let mut rig = still("RRGRBY").begin();
    rig.game.receive(&rig.setup, 6);
    assert_eq!(rig.play("90:-").seen(), "RRGRBY");
    assert_eq!(rig.rest().seen(), "###### RRGRBY");
    assert!(!rig.cursor().can_swap(0, 1));
    rig.play("1:A 10:-");
    assert!((0..6).all(|x| rig.cursor().motion(x, 1) == Motion::Thawing));
    assert!(!rig.rest().seen().contains('#'));
}

#[test]
fn combos_and_links_attack_after_cancelling() {
    let mut rig = still("...B.. RRRRBB").begin();
    rig.game.receive(&rig.setup, 2);
    let attacks = rig.rest().events.iter().filter_map(|(_, event)| match event {
        Event::Attacked { rows, cancelled } => Some((*rows, *cancelled)),
        _ => None,
    });
    assert_eq!(attacks.collect::<Vec<_>>(), [(1, 2), (6, 0)]);
}

#[test]
fn the_digest_covers_the_cursor_and_foresight_hides_later_rows() {
    let digest = |runs| still("RG....").play(runs).view().digest();
    assert_ne!(digest("1:L"), digest("1:-"));
    let rig = plan("swap").begin();
    let (mut real, mut ahead) = (rig.clone(), rig.view().foresee());
    crate::rig::frames("16:H").for_each(|held| ahead.step(held, &mut |_| {}));
    real.play("16:H");
    assert!((0..6).all(|x| ahead.view().board().block(x, 0) == real.view().board().block(x, 0)));
    assert_ne!(ahead.view().cursor().unwrap().next_row(), real.cursor().next_row());
}

#[test]
fn rules_that_a_cursor_cannot_play_are_refused_by_their_key() {
    for (keys, key) in [
        ("well.width = 13", "well.width"),
        ("well.height = 17", "well.height"),
        ("colours.hues = []", "colours.hues"),
        ("piece = [{ name = 'I', shape = '####' }]", "piece"),
        ("progress.stage = [{ set.cursor.action = 'grab' }]", "cursor"),
    ] {
        let fault = plan("swap").keys(keys).fault();
        assert!(fault.contains(key), "{fault}");
    }
}
