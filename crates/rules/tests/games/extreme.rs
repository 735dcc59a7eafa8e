use stackwell_engine::Ending;

use crate::rig::plan;

#[test]
fn a_row_takes_two_thirds_as_long_every_ten_lines_down_to_a_millisecond() {
    for (lines, milliseconds) in
        [(9, 500.0), (10, 333.0), (20, 222.0), (30, 148.0), (40, 98.0), (50, 65.0), (900, 1.0)]
    {
        let mut game = plan("extreme");
        game.start.lines = Some(lines);
        let gravity = f64::from(game.begin().view().gravity());
        assert!((1000.0 / 60.0 / gravity - milliseconds).abs() < 1e-9, "{lines} lines");
    }
}

#[test]
fn five_lines_score_810() {
    let rig = plan("extreme").board(&"#########. ".repeat(5)).active("I", 1, 9, 9).play("1:U");
    assert_eq!(rig.points(), [810]);
}

#[test]
fn pieces_enter_centred_with_their_tops_on_the_top_row() {
    let rules = plan("extreme").rules();
    assert_eq!(rules.pieces().iter().filter(|piece| piece.facings()[0].cells().len() == 5).count(), 12);
    for piece in rules.pieces() {
        let cells: Vec<_> = rules.cells(piece.entry()).collect();
        assert_eq!(cells.iter().map(|(_, y)| *y).max(), Some(19), "{}", piece.name());
        assert!([8, 9].contains(&(cells[0].0 + cells[cells.len() - 1].0)), "{}", piece.name());
    }
}

#[test]
fn turns_and_flips_map_coordinates_as_the_piece_lies() {
    let game = plan("extreme")
        .keys("piece = [{ name = 'h', cells = [[0, 0], [1, 0], [-2, 1]] }]")
        .active("h", 0, 5, 10);
    let offsets = |runs| {
        let rig = game.play(runs);
        rig.setup.rules().facing(rig.at()).cells().to_vec()
    };
    assert_eq!(offsets("1:A"), [(0, -1), (0, 0), (1, 2)]);
    assert_eq!(offsets("1:A 1:F"), [(-1, 2), (0, -1), (0, 0)]);
    assert_eq!(offsets("1:F 1:A"), [(0, 0), (0, 1), (1, -2)]);
    assert_eq!(plan("extreme-classic").queue("L").play("1:F").at().facing, 0);
}

#[test]
fn a_piece_locks_when_its_next_fall_is_blocked_and_entering_on_the_stack_ends_the_game() {
    assert_eq!(plan("extreme").active("I", 0, 4, 1).play("70:-").locks(), [59]);
    assert_eq!(
        plan("extreme").board(&"....#..... ".repeat(20)).queue("I").play("1:-").game.ending(),
        Some(Ending::ToppedOut)
    );
}
