use stackwell_engine::{Block, Buttons, Game, Handling, Match, Setup};
use stackwell_records::{About, Recorder, Statistics};

use crate::play::{hands, setup};

/// Plays presses, each of one frame or as in `30L`, with a frame's rest after each.
fn played(preset: &str, board: &[&str], queue: &str, presses: &str) -> Statistics {
    let plain = setup(preset, "sprint", 1);
    let mut start = plain.start().clone();
    let row = |row: &&str| row.chars().map(|it| (it == '#').then_some(Block::Garbage(0))).collect();
    start.board = board.iter().rev().map(row).collect();
    start.queue = queue.chars().map(|it| plain.rules().kind_named(&it.to_string()).unwrap()).collect();
    let setup = Setup::new(plain.rules().clone(), Handling::default(), 1, start).unwrap();
    let mut game = Recorder::new(Match::solo(setup), About::default());
    for press in presses.split(' ') {
        let (frames, letter) = press.split_at(press.len() - 1);
        let held = Buttons::from_letter(letter.parse().unwrap()).unwrap_or_default();
        let run = std::iter::repeat_n(held, frames.parse().unwrap_or(1)).chain([Buttons::NONE]);
        run.for_each(|held| game.step(&[held], &mut |_, _| {}));
    }
    Statistics::of(&game.replay()).remove(0)
}

#[test]
fn faults_are_the_presses_beyond_the_fewest() {
    for (preset, queue, presses, faults) in [
        ("modern", "T", "- U", 0),
        ("modern", "T", "40L U", 0),
        ("modern", "T", "L L L U", 2),
        ("modern", "T", "A A A U", 2),
        ("modern", "O", "L R A U", 3),
        ("modern", "O", "40L R U", 0),
        ("modern", "TO", "L L H U", 0),
        ("nes", "T", "- A A 50D", 0),
        ("nes", "S", "- A A 50D", 2),
    ] {
        let statistics = played(preset, &[], queue, presses);
        assert_eq!(
            (statistics.finesse.judged_pieces, statistics.finesse.faults),
            (1, faults),
            "{preset} {presses}"
        );
    }
}

#[test]
fn a_tuck_is_not_judged() {
    let statistics = played("modern", &["###.......", ".........."], "I", "75D 25L U");
    assert_eq!((statistics.pieces, statistics.finesse.judged_pieces, statistics.finesse.faults), (1, 0, 0));
}

#[test]
fn clears_splits_and_rates_are_counted() {
    let statistics = played("modern", &["#########."; 4], "IO", "A 55R U 57- U");
    assert_eq!((statistics.clears.by_lines[&4], statistics.clears.perfect), (1, 1));
    assert_eq!(statistics.line_times(), [983; 4]);
    assert_eq!((statistics.percent_in_fours(), statistics.burn()), (Some(100), 0));
    assert_eq!((statistics.pieces_a_second(), statistics.keys_a_piece()), (1.0, 2.0));
    assert_eq!(statistics.samples().iter().map(|it| it.height).collect::<Vec<_>>(), [4, 2]);
    assert_eq!(statistics.speeds().collect::<Vec<_>>(), [1.0, 1.0]);
}

#[test]
fn an_earlier_or_a_later_snapshot_gives_the_statistics_of_its_moment() {
    let plain = setup("modern", "zen", 1);
    let mut spec = plain.rules().spec().clone();
    spec.well.width = 4;
    let setup = Setup::plain(stackwell_engine::Rules::check(spec).unwrap(), 1);
    let play = |game: &mut Game, statistics: &mut Statistics, seed| {
        for held in hands(seed).take(2000) {
            let mut events = Vec::new();
            game.step(&setup, held, &mut |event| events.push(event));
            statistics.observe(&game.view(&setup), &events);
        }
    };
    let shown = |game: &Game, it: &Statistics| {
        let view = game.view(&setup);
        let meters = (it.is_whole(&view), it.burn(), it.drought(&view), it.pace(&view));
        (
            it.keys,
            it.finesse.faults,
            it.clears.clone(),
            it.samples().to_vec(),
            it.line_times().to_vec(),
            meters,
        )
    };
    let (mut game, mut statistics) = (Game::new(&setup), Statistics::new(&setup));
    let [early, late] = [1, 2].map(|seed| {
        play(&mut game, &mut statistics, seed);
        (game, statistics.snapshot(), statistics.clone())
    });
    assert!((1..late.2.line_times().len()).contains(&early.2.line_times().len()));
    for (game, snapshot, then) in [&early, &late, &early] {
        statistics.restore(snapshot);
        assert_eq!(shown(game, &statistics), shown(game, then));
    }
    let (mut game, _, mut never_rewound) = early;
    play(&mut { game }, &mut never_rewound, 3);
    play(&mut game, &mut statistics, 3);
    assert_eq!(shown(&game, &statistics), shown(&game, &never_rewound));
}
