//! What must hold for any rules with a cursor, and any buttons.

use fastrand::Rng;
use stackwell_engine::cursor::Motion;
use stackwell_engine::{Contest, Event, Game, Match, Setup, View};
use stackwell_rules::to_toml;

use crate::properties::{cases, random_buttons, random_setup, roll_back_every_tick};
use crate::random_rules::random_cursor_rules;
use crate::rig::plan;

/// The blocks in the well or in hand that have not been matched.
fn blocks_in_play(view: &View) -> i64 {
    let (cursor, board) = (view.cursor().unwrap(), view.board());
    let cells = (0..board.height()).flat_map(|y| (0..board.width()).map(move |x| cursor.motion(x, y)));
    let going = cells.filter(|it| {
        matches!(it, Motion::Flashing(_) | Motion::Doomed | Motion::Popping(_) | Motion::Popped)
    });
    i64::from(board.block_count()) + cursor.carried().map_or(0, |(_, count)| i64::from(count))
        - going.count() as i64
}

/// Plays random buttons, checking each frame, and returns the matches made.
fn audit(setup: &Setup, frames: usize, rng: &mut Rng) -> u32 {
    let mut game = Game::new(setup);
    let (mut blocks, mut matches) = (blocks_in_play(&game.view(setup)), 0);
    for held in random_buttons(rng, frames) {
        if rng.u16(..400) == 0 {
            game.receive(setup, rng.u32(1..9));
        }
        let counted = allocation_counter::measure(|| {
            game.step(setup, held, &mut |event| match event {
                Event::Clearing { blocks: cleared, .. } => {
                    (blocks, matches) = (blocks - i64::from(cleared), matches + 1)
                }
                Event::RowCame { blocks: new } | Event::GarbageRose { blocks: new } => {
                    blocks += i64::from(new)
                }
                Event::BlocksAdded { count } => blocks += i64::from(count),
                Event::BlocksLost { count } => blocks -= i64::from(count),
                _ => {}
            });
        });
        let view = game.view(setup);
        let context =
            || format!("frame {} of seed {} in\n{}", view.frame(), setup.seed(), to_toml(setup.rules()));
        assert_eq!((counted.count_total, blocks_in_play(&view)), (0, blocks), "{}", context());
        let (cursor, board) = (view.cursor().unwrap(), view.board());
        assert!(cursor.at().0 < board.width() && cursor.at().1 <= board.height(), "{}", context());
        assert!(cursor.rise().is_none_or(|rise| rise.elapsed < rise.total), "{}", context());
        assert!(view.active().is_none() && view.previews().is_empty() && view.hold().is_none());
        let _ = (
            view.digest(),
            view.active_block(),
            view.goal(),
            view.targets().count(),
            view.foresee().timings(),
        );
        if view.ending().is_some() {
            break;
        }
    }
    matches
}

#[test]
fn any_cursor_rules_account_for_every_block_without_allocating() {
    let cases = cases(150);
    let mut matches = 0;
    for case in 0..cases {
        let rng = &mut Rng::with_seed(case);
        let setup = random_setup(random_cursor_rules(rng), rng);
        let _ = (setup.rules().flaws(), setup.rules().ignored_values());
        assert_eq!(setup.deals().next(), None);
        matches += audit(&setup, 500, rng);
    }
    assert!(matches > 100, "only {matches} matches");
    for name in ["swap", "grab"] {
        let matches: u32 =
            (0..3).map(|seed| audit(&plan(name).seed(seed).setup(), 2000, &mut Rng::with_seed(1))).sum();
        assert!(matches > 5, "{name}");
    }
}

#[test]
fn cursor_games_survive_forced_rollback_against_each_other_and_row_games() {
    let rng = &mut Rng::with_seed(5);
    let eager = |name| plan(name).keys("cursor.attack.block = 1").setup();
    let setups = vec![eager("swap"), plan("modern").setup(), eager("grab"), eager("swap")];
    let buttons: Vec<_> = setups.iter().map(|setup| crate::player::record(setup, 900)).collect();
    let start = Match::new(setups, Contest::Garbage { travel: 5 }).unwrap();
    assert!(roll_back_every_tick(&start, &buttons, rng) > 5);
}

/// With no delays but the fall, a pile's quick answer and the game's frames can differ only where blocks land at
/// different times, which takes a second link.
#[test]
fn a_pile_resolves_a_swap_as_the_game_does() {
    let mut clears = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let keys =
            "colours.hues = ['red', 'green', 'blue', 'yellow']\ncursor.rows = { ragged = 0, frames = 0 }";
        let mut rig = plan("swap").keys(keys).seed(seed as u32).begin();
        let (x, y, mut pile) = (rng.usize(..5), rng.usize(..6), rig.cursor().pile());
        let Some(chain) = pile.swap(rig.cursor().rules(), x, y).filter(|chain| chain.links < 2) else {
            continue;
        };
        rig.go(x, y).play("1:A").rest();
        if rig.outcomes().len() < 2 {
            assert_eq!((rig.cursor().pile(), rig.view().score()), (pile, chain.points.into()), "seed {seed}");
            clears += u32::from(chain.links);
        }
    }
    assert!(clears > 20, "only {clears} clears");
}
