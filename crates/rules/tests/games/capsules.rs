use stackwell_engine::{Contest, Ending, Event, Match, PlayerId, Verdict};

use crate::rig::{Plan, frames, plan};

/// A red and blue capsule dropped straight down makes two runs.
const TWO_RUNS: &str = "...rb.../...rb.../...rb...";

fn capsules(board: &str, queue: &str) -> Plan {
    plan("capsules").drawn(board, queue)
}

#[test]
fn auto_shift_repeats_after_16_frames_and_then_every_6() {
    assert_eq!(capsules("y.......", "RB").play("30:R").shifts(), [0, 16, 22]);
}

#[test]
fn each_speed_has_its_own_frames_a_row_and_rises_with_the_ninth_capsule() {
    let frames_a_row = |speed, placed| {
        let mut rig = capsules("y.......", &"RR ".repeat(20)).option("speed", speed).begin();
        let top = rig.place(placed).at().y;
        let mut frames_to = |y| (1..).find(|_| rig.play("1:-").at().y == y).unwrap();
        frames_to(top - 1);
        frames_to(top - 2)
    };
    assert_eq!(["low", "med", "high"].map(|speed| frames_a_row(speed, 0)), [40, 20, 14]);
    assert_eq!([7, 8, 17, 18].map(|placed| frames_a_row("low", placed)), [40, 38, 38, 36]);
}

#[test]
fn down_descends_on_every_other_frame_and_only_when_held_alone() {
    let rows = |runs| {
        let plan = capsules("y.......", "RB");
        plan.play("1:-").at().y - plan.play(runs).at().y
    };
    assert_eq!(["10:D", "10:DL"].map(rows), [5, 0]);
}

#[test]
fn a_lock_in_a_higher_row_is_followed_by_fewer_empty_frames() {
    let empty = |y: usize| {
        let board = format!("{}y......y", "...#..../".repeat(y));
        let rig = capsules(&board, "RB").play("100:D");
        rig.entries()[1] - rig.locks()[0] - 1
    };
    assert_eq!([4, 10, 11, 13].map(empty), [5, 11, 12, 12].map(|y| 46 - y));
}

#[test]
fn germs_score_double_each_up_to_the_sixth_and_more_at_a_higher_speed() {
    let score = |speed| {
        capsules(&format!("{TWO_RUNS}/y..##..."), "RB").option("speed", speed).begin().place(1).view().score()
    };
    assert_eq!(["low", "med", "high"].map(score), [6300, 12600, 18900]);
}

#[test]
fn clearing_the_last_germ_begins_the_next_level_with_an_empty_well_and_more_germs() {
    let mut rig = capsules(&format!("{TWO_RUNS}/#..##..."), "RB").level(3).begin();
    let view = rig.place(1).view();
    assert_eq!((view.level(), view.germs(), view.board().block_count(), view.ending()), (4, 20, 20, None));
}

#[test]
fn clearing_level_20_wins_the_game() {
    assert_eq!(capsules(TWO_RUNS, "RB").level(20).begin().place(1).game.ending(), Some(Ending::Finished));
}

fn duel(board: &str, runs: &str) -> (Match, Vec<Event>) {
    let setups = vec![capsules(board, "RB").setup(), capsules("y.......", "YY YY").setup()];
    let (mut game, mut events) = (Match::new(setups, Contest::Garbage { travel: 0 }).unwrap(), Vec::new());
    let mut first = frames("60:D");
    for held in frames(runs) {
        game.step(&[first.next().unwrap_or_default(), held], &mut |player, event| {
            events.extend((player != PlayerId::FIRST).then_some(event))
        });
    }
    (game, events)
}

#[test]
fn two_runs_send_two_halves_of_their_colours_four_columns_apart() {
    let (game, events) = duel(&format!("{TWO_RUNS}/y..##..."), "100:- 40:D");
    assert!(events.contains(&Event::GarbageFell { blocks: 2 }));
    let board = game.view(PlayerId::new(1)).board();
    let column = |letter| {
        let holds = |x, y| board.block(x, y).and_then(|it| it.hue()).is_some_and(|it| it.letter() == letter);
        (0..8).find(|&x| (0..16).any(|y| holds(x, y))).unwrap()
    };
    assert_eq!(column('R').abs_diff(column('B')), 4);
}

#[test]
fn one_run_sends_nothing_and_the_first_to_clear_the_germs_wins() {
    let (game, _) = duel("...r..../...r..../y..r....", "200:-");
    assert_eq!((game.view(PlayerId::FIRST).lines(), game.view(PlayerId::new(1)).pending_garbage()), (1, 0));
    assert_eq!(duel(TWO_RUNS, "200:-").0.verdict(), Some(Verdict::Winner(PlayerId::FIRST)));
}
