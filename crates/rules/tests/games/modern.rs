use stackwell_engine::spec::SoftDrop;
use stackwell_engine::{Buttons, Ending, Event, Spin};

use crate::rig::{Plan, SLABS, plan};

#[test]
fn each_bag_has_every_piece_once() {
    for bag in plan("modern").deals(70).as_bytes().chunks(7) {
        let mut bag = bag.to_vec();
        bag.sort_unstable();
        assert_eq!(bag, b"IJLOSTZ");
    }
}

#[test]
fn gravity_follows_the_formula_up_to_20g() {
    for level in 1..=20 {
        let seconds = (0.8 - 0.007 * f64::from(level - 1)).powi(level - 1);
        let gravity = f64::from(plan("modern").level(level as u32).begin().view().gravity());
        assert!((gravity - (1.0 / (60.0 * seconds)).min(20.0)).abs() < 2e-5, "level {level}: {gravity}");
    }
}

#[test]
fn buttons_work_on_the_frame_of_entry_and_drops_score() {
    let rig = plan("modern").queue("TO").play("1:LAU 10:D");
    assert_eq!((rig.stack().as_str(), rig.entries()), ("...#...... ...##..... ...#......", vec![0, 1]));
    assert_eq!(rig.view().score(), 2 * 19 + 3);
}

#[test]
fn hold_works_once_until_a_lock() {
    let rig = plan("modern").queue("TIOL").play("1:A 1:H 1:- 1:H 1:U 1:H");
    assert_eq!((rig.entered(), rig.at().facing), (vec!["T", "I", "O", "T"], 0));
}

#[test]
fn a_move_restarts_the_lock_delay_until_the_fifteenth() {
    let resting = plan("modern").active("T", 0, 4, 0);
    assert_eq!(resting.play("40:-").locks(), [29]);
    assert_eq!(resting.play("20:- 1:L 40:-").locks(), [49]);
    assert_eq!(resting.play(&"1:L 1:- 1:R 1:- ".repeat(10)).locks(), [28]);
}

#[test]
fn a_new_lowest_row_gives_the_moves_back() {
    let ledge = plan("modern").board("#####.....").active("O", 0, 3, 1);
    let wiggles = |count| "1:L 1:- 1:R 1:- ".repeat(count);
    let rig = ledge.play(&format!("{} 1:R 1:- 1:R 4:D {}", wiggles(6), "1:R 1:- 1:L 1:- ".repeat(7)));
    assert_eq!((rig.locks(), rig.at().y), (vec![], 0));
}

#[test]
fn spins_are_full_mini_or_none() {
    let spin = |game: Plan, runs| {
        let outcome = game.play(runs).outcomes()[0];
        (outcome.spin, outcome.lines, outcome.points, outcome.attack)
    };
    let slot = plan("modern").board("#......... ####...... ###...#### ####.#####");
    assert_eq!(spin(slot.clone().active("T", 1, 4, 1), "1:A 1:U"), (Spin::Full, 2, 1200, 4));
    assert_eq!(spin(slot.active("T", 2, 4, 1), "1:U"), (Spin::None, 2, 300, 1));
    let wall = plan("modern").board(".#########").active("T", 0, 1, 1);
    assert_eq!(spin(wall, "1:A 1:U"), (Spin::Mini, 1, 200, 0));
    let triple =
        plan("modern").board("##........ #......... #.######## #..####### #.########").active("T", 0, 2, 3);
    assert_eq!(spin(triple, "1:A 1:U"), (Spin::Full, 3, 1600, 6));
    // Only one corner beside the point is filled, but the turn took its last kick.
    let open =
        plan("modern").board("##........ #......... #.######## #..####### #..#######").active("T", 0, 2, 3);
    assert_eq!(spin(open, "1:A 1:U"), (Spin::Full, 2, 1200, 4));
}

#[test]
fn back_to_back_combos_and_all_clears_score_and_send() {
    let played = |board, queue: &str| {
        let rig = plan("modern")
            .keys(SLABS)
            .level(2)
            .board(board)
            .queue(queue)
            .begin()
            .place(queue.len() as u32)
            .clone();
        rig.outcomes().iter().map(|outcome| (outcome.points, outcome.attack)).collect::<Vec<_>>()
    };
    assert_eq!(played("#...", "4.414"), [(1600, 4), (0, 0), (2400, 5), (300, 0), (1800, 5)]);
    assert_eq!(played("", "3"), [(4600, 8)]);
    let sent: Vec<_> = played("#...", &"1".repeat(14)).iter().map(|(_, rows)| *rows).collect();
    assert_eq!(sent, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]);
}

#[test]
fn an_attack_cancels_first_and_the_rest_rises_after_a_piece_that_clears_nothing() {
    let mut rig = plan("modern").keys(SLABS).board("#...").queue("3.").begin();
    rig.game.receive(&rig.setup, 1);
    rig.game.receive(&rig.setup, 4);
    assert_eq!((rig.place(1).view().pending_garbage(), rig.stack().as_str()), (3, "#..."));
    assert!(rig.events.iter().any(|(_, event)| *event == Event::Attacked { rows: 0, cancelled: 2 }));
    let rows = rig.place(1).view().board().rows().to_vec();
    assert_eq!((rows[0].count_ones(), rows[1], rows[2], rows[3]), (3, rows[0], rows[0], 0b0011));
}

#[test]
fn the_marathon_ends_at_150_lines_unless_it_is_endless() {
    let game = plan("modern").keys(SLABS).queue(&"3".repeat(60));
    let rig = game.begin().place(60).clone();
    assert_eq!(
        (rig.game.ending(), rig.view().lines(), rig.entries()[1] - rig.locks()[0]),
        (Some(Ending::Finished), 150, 20)
    );
    assert_eq!(game.option("endless", "on").begin().place(60).view().level(), 19);
}

#[test]
fn the_newer_direction_wins_and_the_older_resumes() {
    let game = plan("modern").queue("O");
    assert_eq!(game.play("15:R").shifts(), [0, 10, 12, 14]);
    assert_eq!(["2:R", "2:R 2:RL", "2:R 2:RL 2:R"].map(|runs| game.play(runs).at().x), [5, 4, 5]);
}

#[test]
fn a_direction_held_through_the_countdown_is_charged() {
    let mut game = plan("modern").queue("O");
    game.start.held = Buttons::RIGHT | Buttons::UP;
    let rig = game.play("3:RU");
    assert_eq!((rig.shifts(), rig.locks()), (vec![0, 2], vec![]));
}

#[test]
fn handling_is_the_players_and_marks_only_a_faithful_preset() {
    for (preset, modified) in [("modern", false), ("nes", true), ("lj65-center", true), ("tgm3", true)] {
        let mut game = plan(preset).active("T", 0, 2, 15);
        game.handling.shift_delay = Some(3);
        game.handling.shift_repeat = Some(0);
        game.handling.soft_drop = Some(SoftDrop::INSTANT);
        assert_eq!(game.play("4:R").shifts(), [0, 3, 3, 3, 3, 3], "{preset}");
        assert!(game.play("2:D").view().active().is_none_or(|at| at.y <= 1), "{preset}");
        assert_eq!(game.setup().is_modified(), modified);
    }
}

#[test]
fn the_guard_swallows_a_drop_meant_for_a_piece_that_locked_by_itself() {
    let mut game = plan("modern").active("T", 0, 4, 0);
    game.handling.drop_guard = 5;
    assert_eq!(game.play("34:- 1:U").locks(), [29]);
    assert_eq!(game.play("35:- 1:U").locks(), [29, 35]);
    assert_eq!(game.play("1:U 1:- 1:U").locks(), [0, 2]);
}
