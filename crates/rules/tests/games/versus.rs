mod terms;

use stackwell_engine::{Buttons, Contest, Event, Game, Match, PlayerId, Setup, Tick, Verdict};

use crate::player::record;
use crate::rig::{SLABS, frames, plan};

const AT_ONCE: Contest = Contest::Garbage { travel: 0 };
const IDLE: &str = "1:-";

/// Plays each player's runs until the longest is over.
fn play(game: &mut Match, runs: &[&str]) {
    let runs: Vec<Vec<_>> = runs.iter().map(|runs| frames(runs).collect()).collect();
    for tick in 0..runs.iter().map(Vec::len).max().unwrap() {
        let held: Vec<_> = runs.iter().map(|run| run.get(tick).copied().unwrap_or_default()).collect();
        game.step(&held, &mut |_, _| {});
    }
}

fn played(setups: &[Setup], contest: Contest, runs: &[&str]) -> Match {
    let mut game = Match::new(setups.to_vec(), contest).unwrap();
    play(&mut game, runs);
    game
}

fn pending(game: &Match) -> Vec<u32> {
    game.views().map(|view| view.pending_garbage()).collect()
}

/// Each player's place, or 0 while it is open.
fn places(game: &Match) -> Vec<u8> {
    game.placings().iter().map(|place| place.unwrap_or(0)).collect()
}

fn won_by(index: usize) -> Option<Verdict> {
    Some(Verdict::Winner(PlayerId::new(index)))
}

/// Hard drops that top out within 60 frames, after a wait.
fn top_out_after(frames: u32) -> String {
    format!("{frames}:- {}", "1:U 1:- ".repeat(30))
}

#[test]
fn attacks_on_one_frame_cross_and_take_their_time_to_travel() {
    let setups = ["4", "3"].map(|queue| plan("modern").keys(SLABS).board("#...").queue(queue).setup());
    assert_eq!(pending(&played(&setups, AT_ONCE, &["1:U"; 2])), [2, 4]);
    let after = |runs| pending(&played(&setups, Contest::Garbage { travel: 8 }, &[runs; 2]));
    assert_eq!([after("8:U"), after("9:U")], [[0, 0], [2, 4]]);
    assert_eq!(pending(&played(&setups, Contest::Score, &["9:U"; 2])), [0, 0]);
}

#[test]
fn the_first_to_top_out_loses_and_together_is_a_draw() {
    let setups = [plan("modern").setup(), plan("modern").setup()];
    let drops = "1:U 1:- ".repeat(30);
    assert_eq!(played(&setups, AT_ONCE, &[&drops, "60:-"]).verdict(), won_by(1));
    assert_eq!(played(&setups, AT_ONCE, &[&drops, &drops]).verdict(), Some(Verdict::Draw));
}

#[test]
fn a_score_contest_goes_on_until_the_leader_is_overtaken_or_both_are_out() {
    let setups = [plan("modern").setup(), plan("modern").setup()];
    let drops = "1:U 1:- ".repeat(30);
    assert_eq!(played(&setups, Contest::Score, &[&drops, "60:-"]).verdict(), None);
    assert_eq!(played(&setups, Contest::Score, &[&format!("{drops} 9000:-"), "9000:D"]).verdict(), won_by(0));
}

#[test]
fn the_first_to_finish_a_sprint_wins() {
    let setups =
        ["4", "1"].map(|queue| plan("modern").keys(SLABS).mode("sprint").queue(&queue.repeat(50)).setup());
    assert_eq!(played(&setups, Contest::Score, &[&*"1:U 20:- ".repeat(11); 2]).verdict(), won_by(0));
}

#[test]
fn slower_games_skip_ticks() {
    let setups = ["nes-pal", "modern"].map(|name| plan(name).setup());
    let frames = |game: Match| game.views().map(|view| view.frame()).collect::<Vec<_>>();
    assert_eq!(frames(played(&setups, AT_ONCE, &["600:-"])), [501, 600]);
    let setups =
        [30, 50, 120, 60].map(|rate| plan("modern").keys(&format!("timing.frame_rate = {rate}")).setup());
    let game = played(&setups, AT_ONCE, &["600:-"]);
    assert_eq!((game.rate().of(1), game.tick()), (120, Tick(600)));
    assert_eq!(frames(game), [150, 250, 600, 300]);
}

#[test]
fn a_score_contest_deals_the_same_pieces_whatever_the_timing() {
    let setups = vec![plan("nes").level(9).setup(), plan("nes").level(19).setup()];
    let (mut game, mut dealt) = (Match::new(setups, Contest::Score).unwrap(), [Vec::new(), Vec::new()]);
    for _ in 0..900 {
        game.step(&[], &mut |player, event| {
            if let Event::Entered { kind, .. } = event {
                dealt[player].push(kind);
            }
        });
    }
    assert!(dealt[0].len() > 6 && dealt[1].starts_with(&dealt[0]), "{dealt:?}");
}

#[test]
fn a_match_has_one_to_eight_players() {
    let of = |count| Match::new(vec![plan("modern").setup(); count], Contest::Score);
    assert_eq!(of(0).unwrap_err().to_string(), "a match has 1 to 8 players, not 0");
    assert!(of(9).is_err());
    assert_eq!(
        [1, 2, 8].map(|count| of(count).unwrap().contest()),
        [None, Some(Contest::Score), Some(Contest::Score)]
    );
}

#[test]
fn a_match_of_one_is_its_game() {
    let setup = plan("nes").level(19).setup();
    let (mut bare, mut game) = (Game::new(&setup), Match::solo(setup.clone()));
    assert!(!game.retire(PlayerId::FIRST));
    for held in record(&setup, 500).into_iter().chain([Buttons::NONE; 3000]) {
        bare.step(&setup, held, &mut |_| {});
        game.step(&[held], &mut |_, _| {});
        assert_eq!(game.view(PlayerId::FIRST).digest(), bare.view(&setup).digest());
        assert_eq!((game.tick(), game.is_over()), (Tick(bare.frame()), bare.ending().is_some()));
    }
    assert_eq!((places(&game), game.verdict()), (vec![1], None));
}

#[test]
fn players_are_placed_as_they_top_out_and_ties_share_a_place() {
    let setups = vec![plan("modern").setup(); 5];
    let [early, middle, late] = [1, 100, 200].map(top_out_after);
    let mut game = played(&setups, AT_ONCE, &[&middle, IDLE, &early, &middle, IDLE]);
    assert_eq!((places(&game), game.is_over(), game.verdict()), (vec![3, 0, 5, 3, 0], false, None));
    play(&mut game, &[IDLE, &early]);
    assert_eq!((places(&game), game.verdict()), (vec![3, 2, 5, 3, 1], won_by(4)));

    let game = played(&setups, AT_ONCE, &[&late, &middle, &late, &early, &late]);
    assert_eq!((places(&game), game.verdict()), (vec![1, 4, 1, 5, 1], Some(Verdict::Draw)));
}

#[test]
fn a_score_contest_places_by_score_whoever_ends_first() {
    let with_score = |score| {
        let mut plan = plan("modern");
        plan.start.score = score;
        plan.setup()
    };
    let (setups, drops) = ([9000, 0, 5000, 5000].map(with_score), top_out_after(1));
    let mut game = played(&setups, Contest::Score, &[&drops, IDLE, &drops, &drops]);
    assert_eq!(places(&game), [0; 4], "the second player may yet pass them all");
    play(&mut game, &[IDLE, &drops]);
    assert_eq!((places(&game), game.verdict()), (vec![1, 4, 2, 2], won_by(0)));
    let game = played(&setups, Contest::Score, &[IDLE, &drops, &drops, &drops]);
    assert_eq!((places(&game), game.view(PlayerId::FIRST).ending()), (vec![1, 4, 2, 2], None));
}

#[test]
fn a_race_goes_on_for_the_lower_places() {
    let setups = ["2", "4", "1", "2"]
        .map(|queue| plan("modern").keys(SLABS).mode("sprint").queue(&queue.repeat(50)).setup());
    let drops = "1:U 20:- ".repeat(11);
    let mut game = played(&setups, Contest::Score, &[&*drops; 4]);
    assert_eq!((places(&game), game.verdict()), (vec![0, 1, 0, 0], None));
    play(&mut game, &[&*drops; 4]);
    assert_eq!((places(&game), game.verdict()), (vec![2, 1, 4, 2], won_by(1)));
}

#[test]
fn a_player_who_retires_stops_takes_the_worst_open_place_and_is_attacked_no_more() {
    let setups = vec![plan("modern").keys(SLABS).board("#...").queue("4").setup(); 4];
    let [first, second, third, fourth] = [0, 1, 2, 3].map(PlayerId::new);
    let mut game = played(&setups, AT_ONCE, &["5:-"]);
    assert!(game.retire(second) && !game.retire(second) && !game.will_step(second));
    play(&mut game, &["1:U", "1:U"]);
    assert_eq!((pending(&game), game.view(second).frame()), (vec![0, 0, 4, 0], 5));
    assert!(game.retire(first));
    assert_eq!([game.target(third), game.target(fourth)], [fourth, third]);
    assert!(game.retire(fourth) && !game.retire(third));
    assert_eq!((places(&game), game.verdict()), (vec![3, 4, 1, 2], won_by(2)));
}

#[test]
fn every_row_sent_is_in_flight_pending_cancelled_or_risen() {
    let presets = ["modern", "lj65-center", "modern", "nes-pal"];
    let setups: Vec<_> =
        (0..8).map(|player| plan(presets[player % 4]).seed(3 + player as u32).setup()).collect();
    let buttons: Vec<_> = setups.iter().map(|setup| record(setup, 3000)).collect();
    let mut sent_past_a_neighbour = 0;
    for count in 2..=Match::MAX_PLAYERS {
        let travel = (count as u8 - 2) * 10;
        let mut game = Match::new(setups[..count].to_vec(), Contest::Garbage { travel }).unwrap();
        let (mut sent, mut settled) = (Vec::new(), vec![0; count]);
        while !game.is_over() && game.tick() < Tick(3000) {
            let next = |player: PlayerId| buttons[player].get(game.view(player).frame() as usize).copied();
            let held: Vec<_> = game.players().map(|player| next(player).unwrap_or_default()).collect();
            let before = game.clone();
            game.step(&held, &mut |player, event| match event {
                Event::Attacked { rows, cancelled } => {
                    let mut after = (1..count).map(|steps| PlayerId::new((player.index() + steps) % count));
                    let target = after.find(|&other| before.placings()[other].is_none()).unwrap();
                    sent_past_a_neighbour += u32::from(target.index() != (player.index() + 1) % count);
                    sent.push((before.tick() + u32::from(travel), target, rows));
                    settled[player] += cancelled;
                }
                Event::GarbageRose { .. } => settled[player] += 1,
                _ => {}
            });
            for player in game.players() {
                let arrived = sent.iter().filter(|&&(due, target, _)| due < game.tick() && target == player);
                let arrived: u32 = arrived.map(|(.., rows)| rows).sum();
                assert_eq!(arrived, settled[player] + game.view(player).pending_garbage(), "{count} players");
            }
        }
        assert!(settled.iter().sum::<u32>() > 0, "{count} players");
    }
    assert!(sent_past_a_neighbour > 0);
}
