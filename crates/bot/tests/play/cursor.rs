//! The bot in the games with a cursor.

use stackwell_bot::cursor::{Analysis, Step, longest_chain};
use stackwell_bot::{Aim, Bot, Position, Skill, Strength};
use stackwell_engine::{Ending, Game, Setup};

use crate::variant;

/// The stacks that a frame has time to judge.
const SLICE: u64 = 3000;

fn setup(preset: &str, keys: &str, seed: u32) -> Setup {
    Setup::plain(variant(preset, keys), seed)
}

fn play(setup: &Setup, skill: Skill, frames: u32) -> Game {
    let (mut game, mut player) = (Game::new(setup), Bot::new(setup.rules(), Aim::Solo).player(skill));
    while game.frame() < frames && game.ending().is_none() {
        game.step(setup, player.play(&game.view(setup), SLICE), &mut |_| {});
    }
    game
}

#[test]
fn each_strength_survives_and_the_stronger_score_more() {
    for preset in ["swap", "grab"] {
        let setup = setup(preset, "progress.stage = [{}]", 1);
        let games: Vec<_> =
            Strength::ALL.iter().map(|strength| play(&setup, strength.skill(), 3600)).collect();
        let scores: Vec<_> = games.iter().map(|game| game.view(&setup).score()).collect();
        assert!(scores[0] > 0 && scores[..4].is_sorted() && scores[4] > scores[2], "{preset}: {scores:?}");
        assert!(games.iter().all(|game| game.ending().is_none()), "{preset}");
        assert!(games[4].view(&setup).longest_chain() >= 4, "{preset}");
    }
}

#[test]
fn it_solves_a_puzzle_within_its_moves() {
    for (preset, board, moves) in
        [("swap", ".GB.../.BG.../.GB...", 1), ("swap", "G.G..G/BYBYBY", 6), ("grab", "RB.B..R/BR.....", 4)]
    {
        let stage = format!(
            "progress.stage = [{{ win = {{ blocks = {{ max = 0 }} }}, lose = {{ pieces = {moves} }} }}]"
        );
        let setup = setup(preset, &format!("start.board = '{board}'\ncursor.rows.frames = 0\n{stage}"), 1);
        assert_eq!(play(&setup, Skill::default(), 3000).ending(), Some(Ending::Finished), "{board}");
    }
}

#[test]
fn the_hint_is_the_move_that_starts_a_chain() {
    let setup = setup("grab", "start.board = 'BY....R/BY...../RR...../BR.....'\ncursor.rows.frames = 0", 1);
    let game = Game::new(&setup);
    assert_eq!(longest_chain(&game.view(&setup)).unwrap().1, 2);
    let mut analysis = Analysis::new(&game.view(&setup), 0).unwrap();
    assert!(analysis.advance(u64::MAX));
    let ranked = analysis.ranking();
    assert!(ranked.is_sorted_by(|one, other| one.value >= other.value));
    let chain = ranked.iter().find(|advice| advice.step == Step::Carry { from: 6, to: 1 }).unwrap();
    assert_eq!((chain.links, chain.moves), (2, 1));
    let rows = self::setup("modern", "", 1);
    assert!(Analysis::new(&Game::new(&rows).view(&rows), 100).is_none());
}

#[test]
fn the_slowest_reaction_makes_one_move_and_there_is_no_advice_for_pieces() {
    let (setup, mut skill) = (setup("swap", "", 1), Skill::default());
    (skill.reaction, skill.nodes) = (u32::MAX, 1);
    assert!((1..=2).contains(&play(&setup, skill, 600).view(&setup).pieces()));
    let analysis = Bot::new(setup.rules(), Aim::Solo).choose(&Position::new(&[], &[]), 100);
    assert!(analysis.ranking().is_empty());
}

/// Prints each strength's figures.
#[test]
#[ignore = "slow"]
fn every_strength_clears_blocks_in_whole_games() {
    for (preset, strength) in
        ["swap", "grab"].into_iter().flat_map(|it| Strength::ALL.iter().map(move |own| (it, own)))
    {
        let (mut wins, mut score, mut chain, mut seconds) = (0, 0, 0, 0);
        for seed in 100..110 {
            let setup = setup(preset, "", seed);
            let game = play(&setup, strength.skill(), 200_000);
            let view = game.view(&setup);
            assert!(view.blocks_cleared() > 30, "{preset}, {strength:?}, seed {seed}");
            wins += u32::from(view.ending() == Some(Ending::Finished));
            (score, chain, seconds) =
                (score + view.score(), chain + u32::from(view.longest_chain()), seconds + view.frame() / 60);
        }
        let chain = f64::from(chain) / 10.0;
        println!(
            "{preset} {strength:?}: {wins} wins, score {}, longest chain {chain}, {} s",
            score / 10,
            seconds / 10
        );
    }
}
