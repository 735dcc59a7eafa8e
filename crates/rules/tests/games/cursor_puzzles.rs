//! Every puzzle for a cursor can be solved with real buttons in its moves, and in no fewer.

use std::collections::HashSet;

use stackwell_engine::Ending;
use stackwell_engine::cursor::Pile;
use stackwell_engine::spec::{Cursor, CursorAction, Hue, Reading};
use stackwell_rules::Mode;

use crate::rig::{Plan, plan};

/// Each cell that the cursor goes to, and the button that is pressed there.
type Presses = Vec<(usize, usize, char)>;

/// Every way to pull blocks of one colour, going on from column `first`, and throw them.
fn throws(rules: &Cursor, pile: Pile, first: usize, held: Option<(Hue, u8)>) -> Vec<(Pile, u8, Presses)> {
    let mut moves = Vec::new();
    for x in 0..pile.width() {
        let (mut thrown, mut pulled) = (pile, pile);
        if let Some(chain) = held.and_then(|held| thrown.throw(rules, x, held)) {
            moves.push((thrown, chain.links, vec![(x, 0, 'A')]));
        }
        let run = pulled.pull(x).filter(|run| x >= first && held.is_none_or(|held| held.0 == run.0));
        if let Some((hue, count)) = run {
            let later = throws(rules, pulled, x + 1, Some((hue, count + held.map_or(0, |held| held.1))));
            moves.extend(
                later
                    .into_iter()
                    .map(|(pile, links, rest)| (pile, links, [vec![(x, 0, 'B')], rest].concat())),
            );
        }
    }
    moves
}

fn moves(rules: &Cursor, pile: Pile) -> Vec<(Pile, u8, Presses)> {
    if rules.action == CursorAction::Grab {
        return throws(rules, pile, 0, None);
    }
    let swap = |(x, y)| {
        let mut after = pile;
        let links = after.swap(rules, x, y)?.links;
        Some((after, links, vec![(x, y, 'A')]))
    };
    (0..pile.width()).flat_map(|x| (0..pile.height()).map(move |y| (x, y))).filter_map(swap).collect()
}

/// A solution with the fewest moves, and how many those are.
fn solve(puzzle: &Plan, most: u32) -> Option<(Presses, u32)> {
    let rig = puzzle.begin();
    let goal = rig.view().targets().find(|target| !target.loses).unwrap();
    let wins = |pile: &Pile, links: u8| match goal.reading {
        Some(Reading::Chain) => u32::from(links) >= goal.min,
        _ => (0..pile.width()).all(|x| pile.reach(x) == 0),
    };
    let (mut layer, mut seen) = (vec![(rig.cursor().pile(), Presses::new())], HashSet::new());
    for count in 1..=most {
        for (pile, before) in std::mem::take(&mut layer) {
            for (after, links, presses) in moves(rig.cursor().rules(), pile) {
                if wins(&after, links) {
                    return Some(([before, presses].concat(), count));
                } else if count < most && seen.insert(after) {
                    layer.push((after, [before.clone(), presses].concat()));
                }
            }
        }
    }
    None
}

#[test]
fn each_puzzle_takes_exactly_its_moves() {
    for (preset, mode, count) in
        [("swap", "swap-puzzles", 12), ("swap", "swap-chains", 10), ("grab", "grab-puzzles", 10)]
    {
        for number in 1..=count {
            let puzzle = plan(preset).mode(mode).option(&Mode::key("puzzle"), &number.to_string());
            let mut rig = puzzle.begin();
            let limit = rig.view().targets().find(|target| target.loses).unwrap().min;
            assert_eq!(rig.rest().view().score(), 0, "{mode} {number} clears by itself");
            let (presses, moves) =
                solve(&puzzle, limit).unwrap_or_else(|| panic!("{mode} {number} has no solution"));
            for (x, y, button) in presses {
                rig.go(x, y).play(&format!("1:{button}")).rest();
            }
            assert_eq!((moves, rig.view().ending()), (limit, Some(Ending::Finished)), "{mode} {number}");
        }
    }
}
