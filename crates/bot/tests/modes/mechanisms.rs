//! What each mode does that the others do not.

use stackwell_engine::spec::{Panel, Ratio, Reading};
use stackwell_engine::{Block, Ending, Event};
use stackwell_movegen::Stack;

use crate::ends::position;
use crate::run::{Run, perfect_clear, run, run_from};

const FULL: u32 = 0x3ff;

fn risen(run: &Run) -> usize {
    run.count(|event| matches!(event, Event::GarbageRose { .. }))
}

/// A game one line short of ten, with a line ready for its first piece.
fn at_tenth_line(line: &str) -> Run {
    let mut run = run_from("nes", line, |rules, start| {
        position(&[FULL >> 4], "I")(rules, start);
        start.lines = Some(9);
    });
    run.clear_most();
    run
}

#[test]
fn b_type_has_nine_heights() {
    let heights = (0..9).map(|height| run("nes", &format!("b-type stack={height}")).rows().len());
    assert_eq!(heights.collect::<Vec<_>>(), [0, 3, 5, 8, 10, 12, 14, 16, 18]);
}

#[test]
fn a_transition_starts_ten_lines_early_with_its_score() {
    let usual = run("nes", "transition level=18 points=500000");
    assert_eq!((usual.view().lines(), usual.view().score()), (120, 500_000));
    let mut quick = run("nes", "transition level=9 quick=on");
    assert_eq!(quick.bot_until(|view| view.lines() >= 10).view().level(), 10);
}

#[test]
fn steady_keeps_the_speed_whatever_the_level_does() {
    let speed = run("nes", "marathon level=5").next_piece().view().gravity();
    for (line, level, points) in [
        ("levels=fixed", 5, 240),
        ("levels=from-zero", 1, 80),
        ("levels=from-zero flat=on", 1, 240),
        ("levels=rising", 5, 240),
    ] {
        let run = at_tenth_line(&format!("steady level=5 {line}"));
        // A soft drop adds a few points to the single's 40 a level.
        let cleared = run
            .events
            .iter()
            .find_map(|it| if let Event::Counted(it) = it { Some(it.points / 40 * 40) } else { None });
        assert_eq!(
            (run.view().gravity(), run.view().level(), cleared),
            (speed, level, Some(points)),
            "{line}"
        );
    }
}

#[test]
fn each_cap_begins_at_its_line_or_level() {
    for cap in ["line-cap from=10", "level-cap from=1"] {
        let after = |effect| at_tenth_line(&format!("{cap} effect={effect}"));
        assert_eq!(after("double").view().gravity(), Ratio::whole(2), "{cap}");
        assert_eq!(after("invisible").view().rules().spec().sight.fade, Some(0), "{cap}");
        assert_eq!(after("halt").ending(), Some(Ending::Finished), "{cap}");
        let mut floored = run("nes", &format!("{cap} effect=floor"));
        assert_eq!(floored.bot_until(|view| view.lines() >= 20).view().board().floor(), 2, "{cap}");
    }
    assert!(
        at_tenth_line("line-cap from=20").view().rules().spec().timing
            == run("nes", "marathon").setup.rules().spec().timing
    );
}

#[test]
fn the_fast_modes_fall_as_they_say() {
    assert_eq!(run("nes", "killscreen").next_piece().view().gravity(), Ratio::whole(2));
    for preset in ["tgm1", "modern", "lj65-center", "sega"] {
        assert_eq!(run(preset, "20g").next_piece().view().gravity(), Ratio::whole(20), "{preset}");
    }
}

#[test]
fn the_shift_modes_change_how_far_a_piece_gets() {
    let shifts =
        |line, keys: &str| run("nes", line).next_piece().press(keys).count(|it| *it == Event::Shifted);
    assert_eq!([shifts("marathon", "L-L-L-"), shifts("das-only", "L-L-L-")], [3, 1]);
    assert_eq!([shifts("marathon", "LLLLLLL"), shifts("das-delay delay=4 repeat=2", "LLLLLLL")], [1, 3]);
}

#[test]
fn a_hard_drop_locks_at_once_and_the_next_piece_follows() {
    let mut run = run("nes", "hard-drop");
    assert_eq!(run.next_piece().press("U-U-U-").view().pieces(), 3);
}

#[test]
fn a_drought_deals_fewer_bars() {
    let bars = |line| {
        let setup = run("nes", line).setup;
        setup.deals().take(1400).filter(|&kind| Some(kind) == setup.rules().kind_named("I")).count()
    };
    assert!(
        (60..140).contains(&bars("drought chance=8")) && bars("marathon") > 160,
        "{}",
        bars("drought chance=8")
    );
}

#[test]
fn the_display_modes_ask_for_their_panels_and_the_classic_ones_have_no_cap() {
    let spec = |line| run("nes", line).setup.rules().spec().clone();
    for (line, panel) in [("hz", Panel::Tapping), ("input-display", Panel::Buttons), ("pace", Panel::Pace)] {
        assert!(spec(line).look.panels.contains(&panel), "{line}");
    }
    assert_eq!(spec("pace target=1200000").look.pace_goal, Some(1_200_000));
    assert!(spec("stacking").look.marks_flaws && spec("blind").sight.fade == Some(0));
    for mode in stackwell_rules::modes().iter().filter(|mode| mode.group.starts_with("Classic")) {
        assert_eq!(run("nes", &mode.name).setup.rules().spec().scoring.cap, None, "{}", mode.name);
    }
}

#[test]
fn a_hit_scores_and_a_miss_takes_the_score_back() {
    for (line, points) in [("t-spins", 100), ("tap-quantity rows=2", 1200)] {
        let mut run = run("nes", line);
        for hits in 1..=12 {
            assert!(run.clear_most().view().score() >= points * u64::from(hits), "{line}");
            assert_eq!(run.counters(), [hits], "{line}");
        }
        assert_eq!(run.put(|_, lines| lines == 0).view().score(), 0, "{line}");
    }
}

#[test]
fn tap_quantity_tints_the_next_gap_which_is_never_the_same() {
    let mut run = run("nes", "tap-quantity");
    for _ in 0..10 {
        let (gap, next) = (FULL & !run.rows()[0], run.view().foretold());
        assert_eq!(run.clear_most().rows(), [FULL & !next; 4]);
        assert!(gap != next && next.count_ones() == 1);
    }
}

#[test]
fn every_piece_of_every_setup_can_get_under_its_overhang() {
    for preset in ["nes", "modern"] {
        for board in ["z-spin", "t-s-spin", "t-tuck", "i-tuck", "j-l-tuck", "shelf", "j-l-spin", "j-l-deep"] {
            let mut run = run(preset, &format!("setups board={board}"));
            let rows = run.rows();
            let is_covered = |&(x, y): &(i32, i32)| rows.iter().skip(y as usize).any(|row| row >> x & 1 == 1);
            for _ in 0..4 {
                assert_eq!(run.put(|cells, _| cells.iter().any(is_covered)).rows(), rows, "{preset} {board}");
            }
            let tucks = run.events.iter().filter(|event| {
                matches!(event, Event::Locked(at) if run.setup.rules().cells(*at).any(|cell| is_covered(&cell)))
            });
            assert_eq!(tucks.count(), 4, "{preset} {board}");
        }
    }
}

#[test]
fn the_wells_are_drawn_as_asked() {
    assert_eq!(run("nes", "quick-tap tower=5").dump(2).rows(), [1 << 1; 5]);
    assert_eq!(run("nes", "quick-tap tower=16 side=right").rows(), [1 << 8; 16]);
    assert_eq!(run("nes", "floor rows=12").view().board().floor(), 12);
    assert_eq!(run("nes", "crunch left=3 right=1").rows()[19], 0b10_0000_0111);
    assert_eq!(run("nes", "checkerboard rows=3").rows(), [0x2aa, 0x155, 0x2aa]);
    let mut big = run("tap", "big");
    assert_eq!((big.next_piece().view().board().width(), big.view().rules().well().height), (5, 10));
    assert_eq!(big.setup.rules().spec().look.medals.as_ref().unwrap().fours, [1, 2, 4]);
    assert_eq!(run("modern", "big").setup.rules().spec().look.medals, None);
}

#[test]
fn a_checkerboard_costs_ten_points_a_line_and_a_top_out_costs_all() {
    let mut won = run("modern", "checkerboard rows=5");
    assert_eq!(won.bot(u32::MAX).view().score(), 2000 - 10 * u64::from(won.view().lines()));
    assert_eq!(run("modern", "checkerboard rows=5").dump(60).view().score(), 0);
}

#[test]
fn each_kind_of_garbage_comes_in_its_own_way() {
    assert_eq!(run("nes", "garbage kind=ready").dump(1).rows()[..4], [FULL >> 1; 4]);
    assert_eq!(risen(run("nes", "garbage kind=hard").bot(8)), 4);
    assert!(risen(run("nes", "garbage kind=normal").bot(40)) > 0);
    let mut smart = run_from("nes", "garbage kind=smart", position(&[FULL & !4, FULL & !2], ""));
    assert!(risen(smart.bot(40)) > 0);
    let tall = [FULL & !1; 9];
    assert_eq!(risen(run_from("nes", "garbage kind=normal", position(&tall, "OOO")).dump(3)), 0);
    assert_ne!(run_from("nes", "garbage kind=scramble", position(&tall, "OOO")).dump(3).rows()[..9], tall);
}

#[test]
fn a_low_stack_is_lost_at_its_limit_even_by_a_clear() {
    let ending = |line| run_from("nes", line, position(&[FULL >> 1; 4], "I")).clear_most().ending();
    assert_eq!([ending("low-stack limit=4"), ending("low-stack limit=5")], [Some(Ending::Failed), None]);
}

#[test]
fn normal_gives_two_items_and_a_bonus_for_time() {
    let mut run = run("tap", "normal");
    for level in [100, 200] {
        run.bot_until(|view| matches!(view.active_block(), Block::Item(_)) && view.level() >= level);
        assert!((level..level + 10).contains(&run.view().level()));
    }
    run.bot_until(|view| view.level() == 300);
    assert!(run.view().roll().is_some() && run.view().gravity() == Ratio::whole(20));
    assert_eq!(run.count(|event| *event == Event::Redrawn), 2);
    assert_eq!(run.setup.rules().spec().progress.stages[0].time_bonus, Some([300, 1253]));
}

#[test]
fn tgm_plus_raises_its_pattern_ever_sooner() {
    for (level, misses) in [(0, 13), (900, 4)] {
        let mut run = run("tap", &format!("tgm-plus level={level}"));
        let (mut holes, mut at) = (Vec::new(), Vec::new());
        while holes.len() < 5 {
            if risen(run.bot(1)) > holes.len() {
                holes.push(FULL & !run.rows()[0]);
                at.push(run.view().reading(Reading::Misses));
            }
        }
        assert_eq!(at[..3], [misses, 2 * misses, 3 * misses]);
        assert_eq!(holes, [1, 1, 1, 1, 1 << 9]);
    }
}

#[test]
fn a_section_loops_and_keeps_its_best_lap() {
    for level in [200, 900] {
        let mut run = run("tap", &format!("section level={level}"));
        let laps = [1, 2].map(|lap| {
            run.bot_until(|view| view.counters().next().unwrap().value == Some(lap)).counters()[1]
        });
        assert_eq!(run.counters(), [2, laps[1], laps[0].min(laps[1])]);
        assert!(laps[0] > 1000 && run.ending().is_none() && (level..level + 5).contains(&run.view().level()));
    }
}

#[test]
fn the_memory_modes_hide_the_stack() {
    for (preset, line, frames) in [("tgm3", "roll fade=0", 0), ("modern", "invisible fade=20", 20)] {
        let mut run = run(preset, line);
        let x = run.dump(1).press(&"-".repeat(frames)).rows()[0].trailing_zeros();
        assert_eq!(run.view().cell(x as usize, 0).unwrap().fades_in, Some(0), "{line}");
    }
    assert_eq!(run("tgm3", "roll").next_piece().view().gravity(), Ratio::whole(20));
}

#[test]
fn cheese_is_refilled_to_ten_rows_until_all_have_come() {
    let mut race = run("modern", "cheese");
    while race.ending().is_none() {
        let dug = race.view().reading(Reading::GarbageCleared);
        assert_eq!(race.view().reading(Reading::GarbageRows), (18 - dug).min(10));
        race.bot(1);
    }
    let moves = |line| run("modern", line).rows().windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert!(moves("cheese messiness=0") == 0 && moves("cheese messiness=100") >= 8);
    let mut endless = run("modern", "cheese rows=none messiness=0");
    assert!(endless.bot(60).ending().is_none() && endless.counters()[0] > 18);
}

#[test]
fn survival_raises_a_row_a_second() {
    let mut run = run("modern", "survival");
    assert_eq!(risen(run.press(&"-".repeat(200)).dump(1)), 3);
}

#[test]
fn four_wide_starts_with_a_residue_and_on_hard_a_miss_loses() {
    let mut hard = run("modern", "four-wide misses=1");
    assert!([3, 6].contains(&hard.view().board().block_count()) && hard.rows()[10] == 0b11_1000_0111);
    assert_eq!(hard.put(|_, lines| lines == 0).ending(), Some(Ending::Failed));
    assert_eq!(run("modern", "four-wide").put(|_, lines| lines == 0).ending(), None);
}

#[test]
fn every_stored_perfect_clear_can_be_solved_by_straight_drops() {
    let setup = run("modern", "perfect-trainer").setup;
    let rules = setup.rules();
    let layout = rules.spec().progress.stages[0].triggers[0].draw.as_ref().unwrap();
    assert_eq!([layout.boards.len(), layout.queues.len()], [24; 2]);
    for (board, queue) in layout.boards.iter().zip(&layout.queues) {
        let row = |row: &str| row.chars().rev().fold(0, |bits, mark| bits << 1 | u32::from(mark != '.'));
        let stack = Stack::from_rows(rules, &board.rsplit('/').map(row).collect::<Vec<_>>());
        let kinds: Vec<_> = queue.chars().map(|name| rules.kind_named(&name.to_string()).unwrap()).collect();
        assert_eq!(
            perfect_clear(rules, &stack, &kinds, 4).map(|moves| moves.len()),
            Some(kinds.len()),
            "{board}"
        );
    }
}

#[test]
fn blitz_has_its_own_levels_and_pays_for_an_all_clear() {
    let mut run = run_from("modern", "blitz", position(&[FULL >> 1; 4], "I"));
    assert_eq!(run.clear_most().view().level(), 2);
    assert!((4300..4400).contains(&run.view().score()), "{}", run.view().score());
}

#[test]
fn an_attack_backfires() {
    let mut run = run_from("modern", "backfire delay=0", position(&[FULL >> 1; 5], "IO"));
    assert_eq!(risen(run.clear_most().dump(1)), 4);
}

#[test]
fn a_wasted_press_loses_or_is_played_again() {
    let wasted = "-L-R-U--";
    assert_eq!(run("modern", "finesse").next_piece().press(wasted).ending(), Some(Ending::Failed));
    assert_eq!(run("modern", "finesse-coach").next_piece().press(wasted).view().pieces(), 0);
    assert_eq!(run("modern", "finesse-coach redo=off").next_piece().press(wasted).view().pieces(), 1);
}
