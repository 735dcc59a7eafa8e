//! Clearing by colour, in any rules.

use fastrand::Rng;
use stackwell_engine::colour::Stack;
use stackwell_engine::{Block, Board, Buttons, Ending, Event, Game, Rules, Setup};

use crate::rig::plan;

#[test]
fn a_turn_of_a_triple_moves_each_colour_down_and_the_bottom_one_to_the_top() {
    let stack = |runs| plan("triples").drawn("", "RGB").play(runs).place(1).stack();
    assert_eq!(stack("1:-"), "...R.. ...G.. ...B..");
    assert_eq!(stack("1:A"), "...B.. ...R.. ...G..");
}

#[test]
fn a_link_of_triples_scores_by_its_blocks_the_level_and_its_number() {
    let points = |board| plan("triples").drawn(board, "YGR").level(3).begin().place(1).points();
    assert_eq!(points(".GG.../.RR..."), [10 * 6 * 3]);
    assert_eq!(points(".RR.GG"), [10 * 3 * 3, 10 * 3 * 3 * 2]);
}

#[test]
fn every_hundredth_triple_is_wild_and_scores_10000_on_the_floor() {
    let mut rig = plan("triples").keys("progress.stage = [{ forgiving = true }]").begin();
    let wild: Vec<_> = (2..=200).filter(|_| rig.place(1).view().active_hues().is_wild()).collect();
    assert_eq!(wild, [100, 200]);
    let mut rig = plan("triples").drawn("", "***").begin();
    assert_eq!((rig.place(1).view().score(), rig.stack().as_str()), (10000, ""));
}

#[test]
fn a_block_left_above_the_well_ends_triples() {
    let ending =
        |rows| plan("triples").drawn(&"..#.../".repeat(rows), "RGB").play("1:L").place(1).game.ending();
    assert_eq!([10, 11].map(ending), [None, Some(Ending::ToppedOut)]);
}

#[test]
fn tetrominoes_clear_by_colour_and_keep_their_colours_through_turns_and_the_hold() {
    let keys = "colours.hues = ['red', 'blue']\nclearing.by = { kind = 'groups', size = 5 }";
    let mut rig = plan("modern").keys(keys).drawn("", "T:BRRR I:RRRR O:BBBR").begin();
    assert_eq!(rig.play("1:H 1:- 1:U 1:-").next_piece().stack(), "...RRRR...");
    assert_eq!(rig.play("1:H 1:- 1:A 1:- 1:U 1:-").next_piece().stack(), ".....B.... ..........");
    assert_eq!(rig.view().blocks_cleared(), 7);
}

#[test]
fn colours_are_in_the_digest_of_rules_that_deal_them() {
    let digest = |board| plan("pairs").drawn(board, "RG").begin().view().digest();
    assert_ne!(digest("R....."), digest("G....."));
}

#[test]
fn clearing_by_colour_without_colours_is_refused() {
    assert!(plan("modern").keys("clearing.by = 'groups'").fault().contains("colours.hues"));
}

fn random_colour_rules(rng: &mut Rng) -> Rules {
    let by = [
        "{ kind = 'groups', size = 3 }",
        "{ kind = 'runs', length = 3, diagonal = true }",
        "{ kind = 'runs', length = 3 }",
    ];
    let keys = format!(
        "colours.hues = ['red', 'green', 'blue']\ncolours.wild_every = 9999\nclearing = {{ by = {}, gravity = '{}', splits = {} }}",
        rng.choice(by).unwrap(),
        rng.choice(["rows", "sticky", "cascade", "blocks"]).unwrap(),
        rng.bool(),
    );
    plan(rng.choice(["pairs", "capsules", "triples", "modern"]).unwrap()).keys(&keys).rules()
}

/// Bots resolve whole chains in a [`Stack`], and the game plays them out frame by frame on its board.
#[test]
fn a_stack_resolves_each_lock_as_the_game_does() {
    let mut chains = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let setup = Setup::plain(random_colour_rules(rng), rng.u32(..));
        let (rules, mut game, mut expected) = (setup.rules(), Game::new(&setup), None);
        while game.ending().is_none() && game.frame() < 6000 {
            let (before, mut locked, mut entered) = (game, None, false);
            let held = Buttons::DOWN
                | rng.choice([Buttons::LEFT, Buttons::RIGHT, Buttons::CW, Buttons::NONE]).unwrap();
            let held = if rng.bool() { Buttons::DOWN } else { held };
            game.step(&setup, held, &mut |event| match event {
                Event::Locked(at) => locked = Some(at),
                Event::Entered { .. } => entered = true,
                _ => {}
            });
            let (view, before) = (game.view(&setup), before.view(&setup));
            if locked.is_some() && before.active().is_none() {
                // The piece locked as it entered, and so was never seen.
                expected = None;
            } else if let Some(at) = locked {
                let mut stack = Stack::<4>::of(before.board(), rules);
                let empty = stack.filled();
                rules
                    .blocks(at, before.active_hues())
                    .for_each(|(x, y, block)| stack.set(x as usize, y as usize, block));
                stack.join(stack.filled() & !empty);
                let chain = stack.resolve(rules);
                chains += u32::from(chain.links > 1);
                expected = Some((
                    stack,
                    before.blocks_cleared() + chain.blocks,
                    before.germs() > 0 && stack.germs().is_empty(),
                ));
            }
            if let Some((stack, blocks, is_won)) = expected.take_if(|_| entered) {
                assert_eq!(view.blocks_cleared(), blocks, "seed {seed}");
                assert!(is_won || holds(&stack, view.board()), "seed {seed}");
            }
        }
    }
    assert!(chains > 50, "only {chains} chains");
}

fn holds(stack: &Stack<4>, board: &Board) -> bool {
    let hue = |cell: usize| board.block(cell % board.width(), cell / board.width()).and_then(Block::hue);
    let has_own = |cell| hue(cell).is_some_and(|hue| stack.of_hue(hue).cells().any(|it| it == cell));
    stack.filled().count() == board.block_count() && stack.filled().cells().all(has_own)
}
