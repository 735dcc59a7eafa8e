//! The arcade games' timing, levels, randomizers and scores.

use stackwell_engine::spec::Ratio;
use stackwell_engine::{Ending, Event};

use crate::rig::{Plan, SLABS, plan};

/// Entry delay, entry delay after a clear, auto-shift, lock delay and clear delay, as played at `level`.
fn delays(game: &Plan, level: u32) -> [u32; 5] {
    let game = game.clone().keys(SLABS).keys("progress.levels = 'fixed'\nprogress.stage = [{}]").level(level);
    let plain = game.clone().active(".", 0, 0, 0).queue(".").play("70:-");
    let shifted = game.clone().active(".", 0, 0, 0).play("16:R");
    let cleared = game.queue("1").begin().place(1).clone();
    let fell = cleared.frames_of(|event| *event == Event::Settled)[0];
    let lock = plain.locks()[0];
    [
        plain.entries()[0] - lock,
        cleared.entries()[1] - fell,
        shifted.shifts()[1],
        lock + 1,
        fell - cleared.locks()[0],
    ]
}

fn assert_delays(game: &Plan, table: &[(u32, [u32; 5])]) {
    for (index, (level, expected)) in table.iter().enumerate() {
        let last = table.get(index + 1).map_or(level + 90, |next| next.0 - 1);
        assert_eq!([delays(game, *level), delays(game, last)], [*expected; 2], "from level {level}");
    }
}

#[test]
fn master_delays() {
    for preset in ["tgm1", "ace-ars2"] {
        assert_delays(&plan(preset), &[(1, [30, 30, 15, 30, 41]), (900, [30, 30, 15, 30, 41])]);
    }
    let table = [
        (0, [27, 27, 15, 30, 40]),
        (500, [27, 27, 9, 30, 25]),
        (600, [27, 18, 9, 30, 16]),
        (700, [18, 14, 9, 30, 12]),
        (800, [14, 8, 9, 30, 6]),
        (900, [14, 8, 7, 17, 6]),
        (1000, [8, 8, 7, 17, 6]),
        (1100, [7, 7, 7, 15, 6]),
        (1200, [6, 6, 7, 15, 6]),
    ];
    assert_delays(&plan("tap"), &table[..6]);
    assert_delays(&plan("tgm3"), &table);
}

#[test]
fn death_and_shirase_delays() {
    let death = [
        (0, [18, 14, 11, 30, 12]),
        (100, [14, 8, 11, 26, 6]),
        (200, [14, 8, 10, 22, 6]),
        (300, [8, 8, 9, 18, 6]),
        (400, [7, 7, 7, 15, 5]),
        (500, [6, 6, 7, 15, 4]),
    ];
    assert_delays(&plan("tap").keys("with.death = true"), &death);
    let shirase = [
        (0, [12, 8, 9, 18, 6]),
        (100, [12, 7, 7, 18, 5]),
        (200, [12, 6, 7, 17, 4]),
        (300, [6, 6, 7, 15, 4]),
        (500, [6, 5, 5, 13, 3]),
        (600, [6, 5, 5, 12, 3]),
        (1100, [6, 5, 5, 10, 3]),
        (1200, [6, 5, 5, 8, 3]),
    ];
    assert_delays(&plan("tgm3").keys("with.shirase = true"), &shirase);
}

#[test]
fn the_gravity_curves() {
    let levels = [0, 30, 35, 40, 50, 60, 70, 80, 90, 100, 120, 140, 160, 170, 200];
    let levels =
        levels.into_iter().chain([220, 230, 233, 236, 239, 243, 247, 251, 300, 330, 360, 400, 420, 450, 500]);
    let gravity = [4, 6, 8, 10, 12, 16, 32, 48, 64, 80, 96, 112, 128, 144, 4];
    let gravity = gravity
        .into_iter()
        .chain([32, 64, 96, 128, 160, 192, 224, 256, 512, 768, 1024, 1280, 1024, 768, 5120]);
    let assert_gravity = |game: Plan, level, expected| {
        assert_eq!(
            Some(game.level(level).begin().view().gravity()),
            Ratio::new(expected, 256),
            "level {level}"
        );
    };
    let mut before = 4;
    for (level, expected) in levels.zip(gravity) {
        assert_gravity(plan("tgm3"), level, expected);
        assert_gravity(plan("tgm1"), level.max(1) - 1, std::mem::replace(&mut before, expected));
    }
    for (level, expected) in (1..).zip([4, 12, 48, 72, 96, 128, 256, 384, 512, 768, 1024, 1280, 5120, 5120]) {
        assert_gravity(plan("ace-ars"), level, expected);
    }
    assert_gravity(plan("tap").option("death", "on"), 0, 5120);
    assert_gravity(plan("tgm3").option("shirase", "on"), 0, 5120);
}

#[test]
fn at_20g_a_piece_is_first_seen_on_the_stack_turned_as_held() {
    let game = plan("tgm1").level(500).queue("T");
    let (plain, turned, both) = (game.play("1:L").at(), game.play("1:A").at(), game.play("1:AB").at());
    assert_eq!(
        [(plain.x, plain.y, plain.facing), (turned.x, turned.y, turned.facing)],
        [(4, 1, 0), (4, 1, 1)]
    );
    assert_eq!(both.facing, 3);
}

#[test]
fn a_second_button_turns_again_while_the_first_is_held() {
    assert_eq!(plan("tgm1").queue("T").play("1:B 1:Bb").at().facing, 2);
}

#[test]
fn auto_shift_charges_in_the_entry_delay_and_rests_in_the_clear_delay() {
    let game = plan("tap").keys(SLABS).level(800);
    let shifts_after_entry = |queue, runs| {
        let rig = game.clone().queue(queue).play(runs);
        rig.shifts()[0] - rig.entries()[1]
    };
    assert_eq!(shifts_after_entry("..", "1:- 1:D 40:R"), 1);
    // Six frames of clear and eight of entry leave a charge of 8, where 9 repeats.
    assert_eq!(shifts_after_entry("1.", "1:- 1:D 40:R"), 1);
    assert_eq!(shifts_after_entry("1.", "1:- 1:D 9:- 40:R"), 5);
}

#[test]
fn down_held_over_locks_again_only_where_the_game_allows() {
    let locks =
        |game: Plan| game.queue("OOO").play("60:D").locks().windows(2).map(|pair| pair[1] - pair[0]).next();
    assert_eq!(locks(plan("tap").level(800)), Some(14 + 1));
    assert_eq!(locks(plan("tap").level(900)), Some(14 + 17));
    assert_eq!(locks(plan("tgm3").level(800)), Some(14 + 30));
}

#[test]
fn up_does_nothing_in_the_first_game_unless_asked_and_never_beside_a_shift() {
    let row = |game: Plan, runs| game.queue("T").play(runs).at().y;
    assert_eq!(row(plan("tgm1"), "2:U"), 19);
    assert_eq!(row(plan("tgm1").option("firm_drop", "on"), "2:U"), 1);
    assert_eq!(row(plan("tap"), "2:UL"), 19);
}

#[test]
fn hold_swaps_once_for_each_piece_and_works_at_entry_without_a_level() {
    let rig = plan("tgm3").queue("TIOL").play("1:H 1:- 1:H 1:UD 27:H");
    assert_eq!((rig.entered(), rig.view().level()), (vec!["I", "T"], 1));
    assert_eq!(rig.view().hold(), rig.setup.rules().kind_named("O"));
}

#[test]
fn only_a_clear_passes_a_section_stop() {
    let level = |preset, from, queue: &str| {
        plan(preset).keys(SLABS).level(from).queue(queue).begin().place(queue.len() as u32).view().level()
    };
    assert_eq!(level("tgm1", 97, "...."), 99);
    assert_eq!(level("tgm1", 97, "....1"), 101);
    assert_eq!(level("tgm1", 996, "...."), 998);
    assert_eq!(["1", "2", "3", "4"].map(|queue| level("tap", 0, queue)), [2, 3, 4, 5]);
    assert_eq!(["1", "2", "3", "4"].map(|queue| level("tgm3", 0, queue)), [2, 3, 5, 7]);
}

#[test]
fn the_ghost_goes_at_level_100_except_in_ace() {
    let has_ghost = |preset, level| plan(preset).level(level).play("1:-").view().ghost().is_some();
    assert_eq!([has_ghost("tap", 99), has_ghost("tap", 100), has_ghost("ace-ars", 100)], [true, false, true]);
}

#[test]
fn the_score_formulas() {
    let points = |preset, board| {
        plan(preset)
            .keys(SLABS)
            .level(100)
            .board(board)
            .queue("23")
            .play("1:- 1:U 25:D 60:- 1:U 25:D")
            .points()
    };
    // The first piece is firm-dropped 17 rows and locked by one frame of Down, two frames after entering.
    assert_eq!(points("tap", "#...")[0], (26 + 1 + 2 * 17) * 2 * 3 + 51 + 7 * 28);
    assert_eq!(points("tgm3", "")[..], [(26 + 1 + 18) * 2 * 3 + 51 + 28, (27 + 1 + 12) * 3 * 7 + 54 + 11]);
    let first = plan("tgm1").keys(SLABS).level(500).queue("42.1").begin().place(4).points();
    assert_eq!(first, [(126 + 1) * 4 * 7 * 4, (127 + 1) * 2 * 9 * 4, 0, 128 + 1]);
}

#[test]
fn no_game_opens_with_s_z_or_o() {
    for preset in ["tgm1", "tap", "tgm3", "ace-ars"] {
        let setup = plan(preset).setup();
        let opener = |seed| crate::rig::Rig::new(setup.with_seed(seed)).play("1:-").entered().concat();
        let openers: std::collections::BTreeSet<_> = (0..100).map(opener).collect();
        assert_eq!(openers.into_iter().collect::<String>(), "IJLT", "{preset}");
    }
}

#[test]
fn more_draws_repeat_less_and_the_pool_shortens_droughts() {
    let [four, six, pool] = ["tgm1", "tap", "tgm3"].map(|preset| plan(preset).deals(3000));
    let repeats =
        |deals: &str| deals.as_bytes().windows(5).filter(|five| five[..4].contains(&five[4])).count();
    // A draw is among four of seven pieces: (4/7)^4 is 10.7% and (4/7)^6 is 3.5%, less when they repeat.
    assert!((220..340).contains(&repeats(&four)), "{}", repeats(&four));
    assert!((60..130).contains(&repeats(&six)), "{}", repeats(&six));
    let droughts = |deals: &str| {
        "IJLOSTZ".chars().flat_map(|piece| deals.split(piece)).filter(|gap| gap.len() > 12).count()
    };
    assert!(droughts(&pool) * 3 < droughts(&six), "{} against {}", droughts(&pool), droughts(&six));
}

#[test]
fn shirase_copies_the_bottom_row_at_each_quota() {
    for (level, quota) in [(500, 20), (600, 18), (700, 10), (800, 9), (900, 8)] {
        let game = plan("tgm3").option("shirase", "on").keys("well.height = 30").keys(SLABS).level(level);
        let mut rig = game.board("#..#").queue(&format!("1{}", ".".repeat(20))).begin();
        let copies = |stack: String| stack.matches("##.#").count();
        assert_eq!(copies(rig.place(quota).stack()), 1, "level {level}");
        assert_eq!(copies(rig.place(1).stack()), 2, "level {level}");
    }
}

#[test]
fn ace_has_a_time_limit_for_each_level_and_ends_at_150_lines() {
    for (level, seconds) in [(2, 120), (3, 90)] {
        let rig = plan("ace-ars").keys("timing.fall.gravity = 0").level(level).play("9000:-");
        assert_eq!((rig.game.ending(), rig.game.frame()), (Some(Ending::OutOfTime), seconds * 60));
    }
    let rig = plan("ace-ars").keys(SLABS).queue(&"3".repeat(60)).begin().place(60).clone();
    assert_eq!((rig.game.ending(), rig.view().lines(), rig.view().score()), (Some(Ending::Finished), 150, 0));
}
