//! A player's own timings.

use stackwell_engine::Handling;

use crate::rig::{Plan, plan};

fn handled(delay: (u16, u8), repeat: (u16, u8)) -> Plan {
    let mut game = plan("modern").keys("well.width = 32").queue("OT");
    (game.handling.shift_delay, game.handling.shift_delay_tenths) = (Some(delay.0), delay.1);
    (game.handling.shift_repeat, game.handling.shift_repeat_tenths) = (Some(repeat.0), repeat.1);
    game
}

#[test]
fn fractions_of_a_frame_add_up() {
    assert_eq!(handled((7, 5), (1, 5)).play("15:R").shifts(), [0, 8, 9, 11, 12, 14]);
    assert_eq!(handled((2, 0), (0, 5)).play("5:R").shifts(), [0, 2, 3, 3, 4, 4]);
}

#[test]
fn the_cut_holds_back_a_piece_that_enters_with_auto_shift_against_the_wall() {
    let first_shift = |cut| {
        let mut game = handled((8, 0), (0, 0));
        game.handling.shift_cut = cut;
        game.play("20:R 1:RU 10:R").shifts().into_iter().find(|&frame| frame > 20)
    };
    assert_eq!([0, 4].map(first_shift), [Some(21), Some(24)]);
}

#[test]
fn a_change_takes_effect_at_once_and_marks_the_game_for_good() {
    let mut rig = plan("nes").queue("O").play("1:-");
    let mut quick = Handling::default();
    (quick.shift_delay, quick.shift_repeat) = (Some(3), Some(1));
    rig.game.set_handling(&rig.setup, quick).unwrap();
    assert_eq!(rig.play("6:R").shifts(), [1, 4, 5, 6]);
    rig.game.set_handling(&rig.setup, Handling::default()).unwrap();
    assert!(rig.view().is_modified());
}

#[test]
fn a_tap_gap_makes_tapping_no_faster_than_auto_shift() {
    let rig = plan("nes").keys("controls.shift.tap_gap = 6").queue("O").play(&"1:R 1:- ".repeat(7));
    assert_eq!(rig.shifts(), [0, 6, 12]);
}
