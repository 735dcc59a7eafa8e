//! Pickers, and piece sets.

use std::collections::HashSet;

use stackwell_engine::{BadPieceSet, Handling, PieceSet, Setup, SetupError};

use crate::rig::{Plan, plan};

fn dealt(game: &Plan, count: usize) -> String {
    let setup = game.setup();
    setup.deals().take(count).map(|kind| setup.rules().piece(kind).name()).collect()
}

#[test]
fn a_set_deals_the_cartridges_pieces_in_any_rules_however_they_are_played() {
    for (set, pieces) in [
        ("123456", "ZTZIJIJOZTSOSZJZOSLIOIJIJSTZST"),
        ("4c2a0b", "OZSZLZIJIZTJOZLOTJZLJIIJZOLOIS"),
        (" 9E 37 F9 ", "OSZTSISTIZJILTJSJZIJOOLSZJTLSL"),
        ("0002A7", "SJZLLZLISZSLLJTSZLLJJSJSITSJLZ"),
        ("D1CE80", "ZOZISITZILZOJTOSIOILTZTOZTJOIS"),
    ] {
        for preset in ["nes", "nes-pal", "modern"] {
            let mut game = plan(preset);
            game.start.set = Some(set.parse().unwrap());
            assert_eq!(game.deals(30), pieces, "{set} in {preset}");
        }
    }
}

#[test]
fn a_set_that_cannot_be_dealt_is_refused() {
    let faults = ["12345", "+12345", "12345G", "0001FF"].map(|text| text.parse::<PieceSet>().unwrap_err());
    assert_eq!(faults, [BadPieceSet::Digits, BadPieceSet::Digits, BadPieceSet::Digits, BadPieceSet::Stalls]);
    let mut game = plan("extreme");
    game.start.set = "123456".parse().ok();
    assert_eq!(Setup::new(game.rules(), Handling::default(), 0, game.start).unwrap_err(), SetupError::Set);
}

#[test]
fn the_deals_of_a_randomizer_that_steps_on_every_frame_do_not_loop() {
    let pieces = dealt(&plan("nes"), 20_000);
    assert!(pieces.as_bytes().windows(12).collect::<HashSet<_>>().len() > 19_000);
}

#[test]
fn the_deals_of_any_other_are_those_of_its_game() {
    let game = plan("modern").keys("well.width = 30\nwell.height = 64");
    assert_eq!(dealt(&game, 10), game.deals(10));
}

#[test]
fn a_sequence_repeats() {
    let game =
        plan("nes").keys("randomizer.picker = { kind = 'sequence', pieces = ['T', 'none such', 's'] }");
    assert_eq!(dealt(&game, 5), "TSTST");
}

#[test]
fn weights_set_the_odds() {
    let pieces = dealt(
        &plan("modern").keys("randomizer.picker = { kind = 'weighted', weights = { S = 5, I = 0 } }"),
        5000,
    );
    let [s, i, t] = ['S', 'I', 'T'].map(|name| pieces.matches(name).count());
    assert!((2400..2600).contains(&s) && i == 0 && (430..570).contains(&t), "{s} {i} {t}");
}

#[test]
fn a_redeal_makes_droughts() {
    let bars = |chance: u8| {
        let keys = format!("randomizer.redeal = {{ pieces = ['I'], chance = {chance}, out_of = 16 }}");
        dealt(&plan("nes").keys(&keys), 7000).matches('I').count()
    };
    assert!(
        (900..1100).contains(&bars(0)) && (450..650).contains(&bars(8)) && bars(16) == 0,
        "{} {}",
        bars(0),
        bars(8)
    );
}

#[test]
fn the_worst_picker_withholds_what_the_stack_needs() {
    for seed in 0..20 {
        let game = plan("modern").keys("randomizer.picker = 'worst'\nsight.previews = 0").seed(seed);
        assert!("SZ".contains(&dealt(&game, 1)), "only these leave a hole on a flat floor");
        assert!("SZO".contains(&dealt(&game.board(&"#########. ".repeat(4)), 1)));
    }
}
