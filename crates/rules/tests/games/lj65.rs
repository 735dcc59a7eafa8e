use stackwell_engine::Event;

use crate::rig::{SLABS, plan};

#[test]
fn the_cartridge_deals_its_known_sequence() {
    let deals = plan("lj65-center").option("cartridge", "on").seed(0x1234_5678).deals(30);
    assert_eq!(deals, "TISJLTSJLOSZILSZITLZSIJLZOITLO");
}

#[test]
fn no_piece_recurs_within_three_and_small_seeds_differ() {
    let deals = plan("lj65-center").deals(500);
    assert!(deals.as_bytes().windows(4).all(|four| !four[..3].contains(&four[3])), "{deals}");
    assert_ne!(plan("lj65-center").seed(2).deals(8), deals[..8]);
}

#[test]
fn gravity_reaches_1g_on_piece_368_and_20g_on_piece_626() {
    let mut rig = plan("lj65-center").keys(SLABS).queue(&"1".repeat(700)).begin();
    let mut whole_g_after = |pieces| rig.place(pieces).view().gravity().of(1);
    assert_eq!([366, 1, 257, 1].map(&mut whole_g_after), [0, 1, 19, 20]);
}

#[test]
fn a_triple_and_then_a_double_score_1900() {
    let rig = plan("lj65-center").keys(SLABS).queue("32.1").begin().place(4).clone();
    assert_eq!(rig.points(), [900, 1000, 0, 100]);
}

#[test]
fn the_delay_after_a_lock_follows_lines_gravity_and_rotation_system() {
    for (preset, speed, queue, delay) in [
        ("center", "low", ".", 2),
        ("center", "low", "3", 24),
        ("center", "20g", ".", 16),
        ("bottom", "low", "1", 34),
    ] {
        let game = plan(&format!("lj65-{preset}")).keys(SLABS).option("speed", speed);
        let rig = game.queue(queue).begin().place(1).clone();
        assert_eq!(rig.entries()[1] - rig.locks()[0], delay, "{preset} {speed} {queue}");
    }
}

#[test]
fn auto_shift_repeats_from_the_twelfth_frame_and_a_release_does_not_wake_the_other_side() {
    let game = plan("lj65-center").active("T", 0, 1, 15);
    assert_eq!(game.play("14:R").shifts(), [0, 11, 12, 13]);
    assert_eq!(game.play("2:R 2:RL 30:R").shifts(), [0, 2]);
}

#[test]
fn a_turn_held_at_entry_acts_on_the_next_frame_only_if_it_is_still_down() {
    let game = plan("lj65-center").queue("T");
    assert_eq!(["1:A", "9:A", "1:A 1:-"].map(|runs| game.play(runs).at().facing), [0, 1, 0]);
}

#[test]
fn garbage_waits_for_a_lock_and_rises_a_row_every_two_frames() {
    let mut rig = plan("lj65-center").queue("OO").play("1:-");
    rig.game.receive(&rig.setup, 3);
    assert_eq!(rig.play("9:-").stack(), "");
    rig.place(1);
    assert_eq!(rig.frames_of(|event| matches!(event, Event::GarbageRose { blocks: 9 })), [11, 13, 15]);
    assert_eq!(rig.entries()[1], 10 + 1 + 2 * 3 + 1);
}

#[test]
fn only_the_cartridge_keeps_holes_off_the_walls() {
    let holes = |cartridge| {
        let game = plan("lj65-center").option("cartridge", cartridge).setup();
        (0..20).fold(0, |holes, seed| {
            let mut rig = crate::rig::Rig::new(game.with_seed(seed));
            rig.game.receive(&rig.setup, 10);
            rig.place(1).view().board().rows()[..10].iter().fold(holes, |holes, row| holes | !row & 0x3ff)
        })
    };
    assert_eq!([holes("off"), holes("on")], [0b11_1111_1111, 0b01_1111_1110]);
}

#[test]
fn the_garbage_option_decides_what_is_sent_and_what_rises() {
    let game = |garbage| plan("lj65-center").keys(SLABS).option("garbage", garbage).queue("12341111").begin();
    let sent = |garbage| game(garbage).place(4).outcomes().iter().map(|it| it.attack).collect::<Vec<_>>();
    assert_eq!([sent("versus"), sent("off")], [[0, 1, 2, 4], [0; 4]]);
    let rows = |garbage, pieces| game(garbage).place(pieces).view().board().stack_height();
    assert_eq!([rows("always", 7), rows("always", 8), rows("versus", 8)], [0, 1, 0]);
}
