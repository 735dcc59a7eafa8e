use stackwell_engine::{Buttons, Contest, Event, Match, Setup, Verdict};

use crate::player::record;
use crate::rig::{SLABS, frames, plan};

const AT_ONCE: Contest = Contest::Garbage { travel: 0 };

fn played(setups: &[Setup; 2], contest: Contest, runs: [&str; 2]) -> Match {
    let mut game = Match::new(setups, contest);
    for (first, second) in frames(runs[0]).zip(frames(runs[1])) {
        game.step(setups, [first, second], &mut |_, _| {});
    }
    game
}

fn pending(game: &Match, setups: &[Setup; 2]) -> [u32; 2] {
    [0, 1].map(|player| game.games()[player].view(&setups[player]).pending_garbage())
}

#[test]
fn attacks_on_one_frame_cross_and_take_their_time_to_travel() {
    let setups = ["4", "3"].map(|queue| plan("modern").keys(SLABS).board("#...").queue(queue).setup());
    assert_eq!(pending(&played(&setups, AT_ONCE, ["1:U"; 2]), &setups), [2, 4]);
    let after = |runs| pending(&played(&setups, Contest::Garbage { travel: 8 }, [runs; 2]), &setups);
    assert_eq!([after("8:U"), after("9:U")], [[0, 0], [2, 4]]);
    assert_eq!(pending(&played(&setups, Contest::Score, ["9:U"; 2]), &setups), [0, 0]);
}

#[test]
fn the_first_to_top_out_loses_and_together_is_a_draw() {
    let setups = [plan("modern").setup(), plan("modern").setup()];
    let drops = "1:U 1:- ".repeat(30);
    assert_eq!(played(&setups, AT_ONCE, [&drops, "60:-"]).verdict(), Some(Verdict::Winner(1)));
    assert_eq!(played(&setups, AT_ONCE, [&drops, &drops]).verdict(), Some(Verdict::Draw));
}

#[test]
fn a_score_contest_goes_on_until_the_leader_is_overtaken_or_both_are_out() {
    let setups = [plan("modern").setup(), plan("modern").setup()];
    let drops = "1:U 1:- ".repeat(30);
    assert_eq!(played(&setups, Contest::Score, [&drops, "60:-"]).verdict(), None);
    assert_eq!(
        played(&setups, Contest::Score, [&format!("{drops} 9000:-"), "9000:D"]).verdict(),
        Some(Verdict::Winner(0))
    );
}

#[test]
fn the_first_to_finish_a_sprint_wins() {
    let setups =
        ["4", "1"].map(|queue| plan("modern").keys(SLABS).mode("sprint").queue(&queue.repeat(50)).setup());
    assert_eq!(
        played(&setups, Contest::Score, [&"1:U 20:- ".repeat(11); 2]).verdict(),
        Some(Verdict::Winner(0))
    );
}

#[test]
fn a_slower_game_skips_ticks() {
    let setups = [plan("nes-pal").setup(), plan("modern").setup()];
    assert_eq!(
        played(&setups, AT_ONCE, ["600:-"; 2]).games().each_ref().map(|game| game.frame()),
        [501, 600]
    );
}

#[test]
fn a_score_contest_deals_the_same_pieces_whatever_the_timing() {
    let setups = [plan("nes").level(9).setup(), plan("nes").level(19).setup()];
    let (mut game, mut dealt) = (Match::new(&setups, Contest::Score), [Vec::new(), Vec::new()]);
    for _ in 0..900 {
        game.step(&setups, [Buttons::NONE; 2], &mut |player, event| {
            if let Event::Entered { kind, .. } = event {
                dealt[player].push(kind);
            }
        });
    }
    assert!(dealt[0].len() > 6 && dealt[1].starts_with(&dealt[0]), "{dealt:?}");
}

#[test]
fn rows_sent_are_risen_cancelled_or_pending() {
    let setups = [plan("modern").seed(3).setup(), plan("lj65-center").seed(4).setup()];
    let buttons = setups.each_ref().map(|setup| record(setup, 3000));
    let (mut game, mut sent, mut settled) = (Match::new(&setups, AT_ONCE), [0; 2], [0; 2]);
    for (first, second) in buttons[0].iter().zip(&buttons[1]) {
        game.step(&setups, [*first, *second], &mut |player, event| match event {
            Event::Attacked { rows, cancelled } => {
                (sent[1 - player], settled[player]) = (sent[1 - player] + rows, settled[player] + cancelled)
            }
            Event::GarbageRose { .. } => settled[player] += 1,
            _ => {}
        });
        let pending = pending(&game, &setups);
        assert_eq!(sent, [settled[0] + pending[0], settled[1] + pending[1]]);
    }
    assert_ne!(sent, [0, 0]);
}
