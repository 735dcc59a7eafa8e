//! The Game Boy and Sega games, and the level tables that they share with others.

use stackwell_engine::Ending;

use crate::rig::{SLABS, plan};

#[test]
fn game_boy_pieces_enter_about_column_4_of_row_16() {
    for name in ["L", "J", "I", "O", "Z", "S", "T"] {
        let rig = plan("gameboy").queue(name).play("1:-");
        let cells: Vec<_> = rig.setup.rules().cells(rig.at()).collect();
        assert!(cells.contains(&(4, 16)) && (rig.at().x, rig.at().y) == (4, 16), "{name}: {cells:?}");
    }
}

#[test]
fn game_boy_auto_shift_and_delays() {
    assert_eq!(plan("gameboy").queue("T").play("45:R").shifts(), [0, 23, 32, 41]);
    let mut rig = plan("gameboy").keys(SLABS).queue(".1").begin();
    rig.play("1:- 60:D 1:- 200:D");
    let (locks, entries) = (rig.locks(), rig.entries());
    assert_eq!((entries[1] - locks[0], entries[2] - locks[1]), (2, 93));
}

#[test]
fn the_game_boy_level_first_rises_at_ten_lines_past_its_own_and_stops_at_20() {
    let level = |start, lines: u32| {
        let mut game = plan("gameboy").keys(SLABS).level(start).queue("1");
        game.start.lines = Some(lines - 1);
        game.play("1:- 200:D").view().level()
    };
    assert_eq!(
        [level(0, 9), level(0, 10), level(9, 99), level(9, 100), level(9, 110), level(9, 300)],
        [0, 1, 9, 10, 11, 20]
    );
}

#[test]
fn the_second_lock_at_the_entry_loses_the_game_boy_game() {
    let rig = plan("gameboy").level(20).board(&"#########. ".repeat(15)).queue("OOO").play("300:-");
    assert_eq!((rig.game.ending(), rig.view().pieces()), (Some(Ending::ToppedOut), 2));
}

#[test]
fn the_game_boy_picker_is_shy_of_the_l() {
    let setup = plan("gameboy").setup();
    let count = |name| {
        setup.deals().take(70_000).filter(|&kind| setup.rules().piece(kind).name() == name).count() / 70
    };
    // The published shares, in thousandths, are 107 for the L, 137 for J, I and Z, and 161 for O, S and T.
    for (name, share) in [("L", 107), ("J", 137), ("T", 161)] {
        assert!(count(name).abs_diff(share) < 6, "{name}: {}", count(name));
    }
}

#[test]
fn a_level_table_goes_on_by_its_last_gap() {
    let progress = plan("modern")
        .keys("progress.levels = { kind = 'table', lines = [3, 8, 15] }")
        .rules()
        .spec()
        .progress
        .clone();
    assert_eq!([1, 2, 3, 4, 5].map(|level| progress.first_rise(level).unwrap()), [3, 8, 15, 22, 29]);
    let mut rig = plan("modern")
        .keys(SLABS)
        .keys("progress.levels = { kind = 'table', lines = [3, 8, 15] }")
        .queue("444444")
        .begin();
    assert_eq!([1; 6].map(|pieces| rig.place(pieces).view().level()), [2, 3, 3, 4, 4, 5]);
}

#[test]
fn sega_turns_one_way_under_a_ceiling() {
    let facing = |runs| plan("sega").queue("T").play(runs).at().facing;
    assert_eq!([facing("1:- 1:A"), facing("50:- 1:A"), facing("50:- 1:B")], [0, 3, 3]);
}

#[test]
fn sega_scores_by_half_the_level_and_ten_times_for_an_all_clear() {
    let points = |level, board| {
        plan("sega").keys(SLABS).level(level).board(board).queue("2").play("1:- 99:D").points()[0]
    };
    assert_eq!(
        [points(1, "#..."), points(2, "#..."), points(15, "#..."), points(0, "")],
        [400, 800, 2000, 4000]
    );
}

#[test]
fn the_sega_level_rises_by_four_lines_or_by_time_and_its_pieces_loop() {
    let mut rig = plan("sega").keys(SLABS).queue("3333").begin();
    assert_eq!([1; 4].map(|pieces| rig.place(pieces).view().level()), [0, 1, 1, 2]);
    let idle = plan("sega").play("4500:-");
    assert_eq!((idle.view().level(), idle.view().lines()), (1, 0));
    let pieces: Vec<_> = idle.setup.deals().take(1100).collect();
    assert_eq!(pieces[..100], pieces[1000..]);
}
