use stackwell_engine::spec::Hue;
use stackwell_engine::{Block, Contest, Ending, Event, Hues, Match, PlayerId};

use crate::rig::{Plan, Rig, frames, plan};

/// A red dropped in column 2 sets off two links.
const TWO_LINKS: &str = ".G..../GR..../GR..../GR....";

fn pairs(board: &str, queue: &str) -> Plan {
    plan("pairs").drawn(board, queue)
}

fn attacks(rig: &Rig) -> Vec<u32> {
    rig.outcomes().iter().filter(|it| it.lines > 0).map(|it| it.attack).collect()
}

#[test]
fn auto_shift_repeats_after_8_frames_and_then_every_2() {
    assert_eq!(plan("pairs").play("20:R").shifts(), [0, 8, 10]);
}

#[test]
fn a_pair_falls_a_row_in_16_frames_or_in_2_with_down_held() {
    let rows = |runs| plan("pairs").play("1:-").at().y - plan("pairs").play(runs).at().y;
    assert_eq!(["15:-", "16:-", "32:-", "3:D", "11:D"].map(rows), [0, 1, 2, 1, 5]);
}

#[test]
fn a_landed_pair_locks_after_16_frames_or_at_once_with_down() {
    let rig = plan("pairs").play("250:-");
    // The frame of the landing is the first of them.
    assert_eq!(rig.locks()[0] + 1 - rig.frames_of(|event| *event == Event::Landed)[0], 16);
    assert!(plan("pairs").play("24:D").locks().len() == 1);
}

#[test]
fn a_split_takes_longer_for_each_row_and_a_bounce_and_the_entry_delay_follow() {
    let wait = |rows: usize| {
        let rig = pairs(&"..#.../".repeat(rows), "RG").play("1:A 1:- 150:D");
        rig.entries()[1] - rig.locks()[0]
    };
    assert_eq!(wait(0), 20 + 12);
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(|rows| wait(rows) - wait(0)), [10, 16, 22, 24, 28, 32, 34, 36]);
}

#[test]
fn a_link_takes_50_frames_then_2_for_each_row_fallen_and_a_bounce() {
    let rig = pairs(TWO_LINKS, "RB").play("400:D");
    let clears = rig.frames_of(|event| matches!(event, Event::Clearing { .. }));
    assert_eq!([clears[0] - rig.locks()[0], clears[1] - clears[0]], [20, 50 + 3 * 2 + 20]);
}

#[test]
fn a_pair_between_two_columns_turns_over_at_a_second_press_within_20_frames() {
    let facing = |runs| pairs(&".#.#../".repeat(12), "RG").play(runs).at().facing;
    assert_eq!(["1:A", "1:A 19:- 1:A", "1:A 20:- 1:A", "1:A 1:- 1:B"].map(facing), [0, 2, 0, 2]);
}

/// The blocks of the first pairs, in order.
fn dealt(plan: Plan, count: usize) -> Vec<Hue> {
    let mut rig = plan.keys("progress.stage = [{ forgiving = true }]").begin();
    let next = |_| {
        let hues = rig.next_piece().view().active_hues();
        rig.place(1);
        hues
    };
    (0..count).map(next).flat_map(Hues::blocks).filter_map(Block::hue).collect()
}

#[test]
fn the_pool_has_the_colours_in_equal_shares_and_repeats_after_128_pairs() {
    for (colours, shares) in
        [("3", [86, 85, 85, 0, 0, 0]), ("4", [64, 64, 64, 64, 0, 0]), ("5", [52, 51, 51, 51, 51, 0])]
    {
        let blocks = dealt(plan("pairs").option("colours", colours), 140);
        assert_eq!(Hue::ALL.map(|hue| blocks[..256].iter().filter(|&&it| it == hue).count()), shares);
        assert_eq!(blocks[256..], blocks[..24]);
    }
}

#[test]
fn the_first_two_pairs_have_at_most_three_colours() {
    let openings: Vec<_> = (0..40).map(|seed| dealt(plan("pairs").seed(seed), 4)).collect();
    assert!(openings.iter().all(|blocks| !blocks[..4].contains(&Hue::Yellow)));
    assert!(openings.iter().any(|blocks| blocks[4..].contains(&Hue::Yellow)));
}

#[test]
fn five_colours_in_one_link_have_a_bonus_of_24() {
    let board = "GB.YP./GBRYP./GBRYP./GBRYP.";
    let plan = pairs(board, "RO").option("colours", "5").option("no_drop_points", "on");
    assert_eq!(plan.begin().place(1).view().score(), 10 * 20 * 24);
}

#[test]
fn drop_points_and_what_an_attack_leaves_over_count_towards_the_next() {
    let plan = pairs("#.R.../#.R.../#.R...", "RG GG GB");
    let mut rig = plan.begin();
    rig.place(3);
    // Two clears of 40 points each: neither alone makes the 70 of one nuisance.
    assert_eq!((rig.view().score(), attacks(&rig)), (80 + 8 + 10 + 8, vec![0, 1]));
    let mut rig = plan.keys("scoring.soft_drop = 4").begin();
    assert_eq!(attacks(rig.place(1)), [(40 + 8 * 4) / 70]);
}

#[test]
fn an_all_clear_scores_2100_and_adds_30_to_the_next_attack() {
    let mut rig = pairs("", "RR RR GG GG").option("no_drop_points", "on").begin();
    assert_eq!(rig.place(2).view().score(), 2140);
    assert_eq!(attacks(rig.place(2)), [0, 30 + 80 / 70]);
}

#[test]
fn after_the_margin_time_a_nuisance_costs_less_every_16_seconds() {
    let sent = |seconds: u32| {
        let plan = pairs(TWO_LINKS, "RB").keys("timing.fall.frames = 60000").option("no_drop_points", "on");
        attacks(plan.play(&format!("{}:-", seconds * 60)).place(1)).iter().sum::<u32>()
    };
    assert_eq!([180, 192, 208, 224, 352, 900].map(sent), [70, 52, 35, 26, 1, 1].map(|price| 360 / price));
}

#[test]
fn nuisance_falls_as_full_rows_and_the_rest_in_different_columns() {
    let tops = (0..12).map(|seed| {
        let mut rig = pairs("", "RG").seed(seed).begin();
        rig.game.receive(&rig.setup, 10);
        let board = *rig.place(1).view().board();
        let column = |x| (0..14).filter(|&y| board.block(x, y) == Some(Block::Garbage(0))).count();
        let mut counts = [0, 1, 2, 3, 4, 5].map(column);
        let top = counts;
        counts.sort_unstable();
        assert_eq!(counts, [1, 1, 2, 2, 2, 2]);
        top
    });
    assert!(tops.collect::<std::collections::BTreeSet<_>>().len() > 4);
}

#[test]
fn at_most_30_nuisance_fall_after_one_pair() {
    let mut rig = plan("pairs").begin();
    rig.game.receive(&rig.setup, 40);
    rig.place(1);
    assert_eq!((rig.view().board().block_count(), rig.view().pending_garbage()), (32, 10));
}

#[test]
fn nuisance_waits_until_its_senders_chain_is_over() {
    let sender = pairs(TWO_LINKS, "RB").keys("garbage.attack.by_points.points = 20\ntiming.clear = 200");
    let setups = vec![sender.setup(), pairs("", &"RG BY ".repeat(9)).keys("well.height = 30").setup()];
    let mut game = Match::new(setups, Contest::Garbage { travel: 0 }).unwrap();
    let (mut settled, mut fell, mut waited) = (None, None, false);
    for (tick, held) in frames("700:D").enumerate() {
        game.step(&[held; 2], &mut |player, event| match event {
            Event::Settled if player == PlayerId::FIRST => settled = settled.or(Some(tick)),
            Event::GarbageFell { .. } => fell = fell.or(Some(tick)),
            Event::Locked(_) if player != PlayerId::FIRST && tick > 100 => waited |= settled.is_none(),
            _ => {}
        });
    }
    assert!(waited && settled.unwrap() < fell.unwrap(), "{settled:?} {fell:?}");
}

#[test]
fn six_nuisance_are_worth_a_row_and_the_change_is_kept() {
    let pending = |setups: [&Plan; 2], runs| {
        let mut game = Match::new(setups.map(Plan::setup).to_vec(), Contest::Garbage { travel: 0 }).unwrap();
        frames(runs).for_each(|held| game.step(&[held], &mut |_, _| {}));
        game.view(PlayerId::new(1)).pending_garbage()
    };
    // The links send 4 and 32.
    let chain = pairs(TWO_LINKS, "RB").keys("garbage.attack.by_points.points = 10\nscoring.soft_drop = 0");
    assert_eq!(pending([&chain, &plan("modern")], "200:D"), 6);
    let four_lines = plan("modern").keys(crate::rig::SLABS).board("#...").queue("4");
    assert_eq!(pending([&four_lines, &plan("pairs")], "1:U 1:-"), 24);
}

#[test]
fn a_game_is_won_at_its_thousandth_block_and_its_level_rises_every_50() {
    let mut rig = pairs("", &"RR ".repeat(500)).begin();
    assert_eq!([24, 2].map(|pieces| rig.place(pieces).view().level()), [1, 2]);
    assert_eq!(rig.place(473).game.ending(), None);
    assert_eq!(rig.place(1).game.ending(), Some(Ending::Finished));
}
