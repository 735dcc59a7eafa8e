//! Random rules and boards.

use fastrand::Rng;
use stackwell_engine::spec::{CentreColumn, Entry, KickSet, KickSpec, PieceSpec, RuleSpec, SpinTest};
use stackwell_engine::{Block, Board, Rules};

fn pick<T: Copy>(rng: &mut Rng, from: &[T]) -> T {
    from[rng.usize(..from.len())]
}

pub fn rules(rng: &mut Rng) -> Rules {
    std::iter::repeat_with(|| Rules::check(spec(rng)))
        .take(1000)
        .flatten()
        .next()
        .expect("some rules are valid")
}

fn spec(rng: &mut Rng) -> RuleSpec {
    let mut spec = RuleSpec::default();
    let (widest, tallest) = pick(rng, &[(6, 24), (12, 12), (12, 24), (12, 24), (32, 12), (32, 64)]);
    spec.well.width = rng.u8(4..=widest);
    spec.well.height = rng.u8(4..=tallest);
    if (widest, tallest) == (32, 64) && rng.bool() {
        (spec.well.width, spec.well.height) = (widest, tallest);
    }
    spec.well.hidden = rng.u8(0..6);
    spec.well.entry = pick(rng, &[Entry::Inside, Entry::Above]);
    spec.well.ceiling = rng.u8(..4) == 0;
    spec.well.floor = pick(rng, &[0, 0, 0, 2]);
    spec.well.walls = pick(rng, &[[0, 0], [0, 0], [0, 0], [1, 2]]);
    spec.rotation.anticlockwise_only = rng.u8(..6) == 0;
    spec.rotation.half_turns = rng.bool();
    spec.rotation.flips = rng.u8(..3) == 0;
    spec.rotation.floor_kicks = pick(rng, &[None, None, None, None, Some(0), Some(1), Some(3)]);
    spec.rotation.kick_headroom = pick(rng, &[None, None, Some(0), Some(1), Some(3)]);
    spec.rotation.kicks.insert("default".to_owned(), kick_set(rng));
    spec.pieces = vec![piece(rng)];
    spec
}

fn piece(rng: &mut Rng) -> PieceSpec {
    let (span, most) = pick(rng, &[(2, 4), (3, 4), (3, 5), (4, 4), (4, 6), (8, 5), (8, 16)]);
    let count = rng.usize(1..=most);
    let facings = rng.usize(1..=4);
    let mut drawing = || {
        let mut cells: Vec<char> =
            (0..span * span).map(|cell| if cell < count { '#' } else { '.' }).collect();
        rng.shuffle(&mut cells);
        cells.chunks(span).map(String::from_iter).collect::<Vec<_>>().join("/")
    };
    let drawings: Vec<String> = (0..facings).map(|_| drawing()).collect();
    let mut piece = match rng.u8(..3) {
        0 => {
            let mut piece = PieceSpec::drawn("P", "");
            piece.shape = None;
            piece.facings = Some(drawings);
            piece
        }
        1 => PieceSpec::drawn("P", &drawings[0]),
        _ => PieceSpec::drawn("P", pick(rng, &["####", "##/##", ".#./###", "##./.##", "#../###", "#.#/###"])),
    };
    piece.spin = pick(
        rng,
        &[
            SpinTest::Never,
            SpinTest::Corners,
            SpinTest::Immobile,
            SpinTest::ImmobileMini,
            SpinTest::CornersOrImmobile,
        ],
    );
    piece.entry = pick(rng, &[[0, 0], [0, 0], [1, -2], [-1, 3]]);
    piece
}

fn kick_set(rng: &mut Rng) -> KickSet {
    let (reach, conditional) = (pick(rng, &[1, 2, 2, 3, 8]), rng.u8(..3) == 0);
    let kicks = |rng: &mut Rng| -> Vec<KickSpec> {
        let kick = |rng: &mut Rng| {
            let offset = [rng.i8(-reach..=reach), rng.i8(-reach..=reach)];
            if conditional && rng.bool() {
                KickSpec::Landed { if_landed: offset }
            } else {
                KickSpec::Always(offset)
            }
        };
        (0..rng.u8(..7)).map(|_| kick(rng)).collect()
    };
    let pair = |rng: &mut Rng| {
        let from = rng.u8(..4);
        format!("{from}>{}", (from + rng.u8(1..4)) % 4)
    };
    let columns =
        [CentreColumn::Off, CentreColumn::Off, CentreColumn::FirstBlocked, CentreColumn::AllBlocked];
    let mut set = KickSet::default();
    set.quarter = kicks(rng);
    set.half = kicks(rng);
    set.flip = kicks(rng);
    set.between = (0..rng.u8(..8)).map(|_| (pair(rng), kicks(rng))).collect();
    set.centre_column = pick(rng, &columns);
    set
}

/// Noise up to a random height, from sparse to nearly solid.
pub fn board(rng: &mut Rng, rules: &Rules) -> Board {
    let mut board = rules.empty_board();
    let tallest = pick(rng, &[board.height() / 2, board.height()]);
    let percent = pick(rng, &[4, 12, 25, 40, 60, 92]);
    for y in 0..rng.usize(..=tallest) {
        for x in 0..board.width() {
            board.set(x, y, (rng.u8(..100) < percent).then_some(Block::Garbage(0)));
        }
    }
    board
}
