//! The obvious search, one position at a time, through the engine's own moves.

use std::collections::{BTreeMap, HashMap, HashSet};

use stackwell_engine::{Board, Footing, Placement, Rules, Spin, Turn};

/// 0 if no turn leads to a placement, and more for a better spin.
pub type SpinRank = u8;

pub fn spin_rank(spin: Spin) -> SpinRank {
    match spin {
        Spin::Full => 3,
        Spin::Mini => 2,
        _ => 1,
    }
}

/// Every resting position that is reached, in every facing.
pub fn search(
    rules: &Rules,
    board: &Board,
    start: Placement,
    half_turns: bool,
) -> HashMap<Placement, SpinRank> {
    let budget = rules.spec().rotation.floor_kicks;
    let rests = |at: Placement| !rules.fits(board, at.moved(0, -1));
    let (mut found, mut seen) = (HashMap::new(), HashSet::new());
    let mut waiting = vec![(start, 0, None)];
    while let Some((at, floor_kicks, by_last_kick)) = waiting.pop() {
        if !rules.fits(board, at) {
            continue;
        }
        if rests(at) {
            let best: &mut SpinRank = found.entry(at).or_default();
            *best = by_last_kick.map_or(0, |last| spin_rank(rules.spin(board, at, last))).max(*best);
        }
        if !seen.insert((at, floor_kicks)) {
            continue;
        }
        waiting.extend([(-1, 0), (1, 0), (0, -1)].map(|(x, y)| (at.moved(x, y), floor_kicks, None)));
        let footing = Footing::new(rests(at), budget.is_none_or(|most| floor_kicks < most));
        for turn in Turn::ALL.into_iter().filter(|&turn| half_turns || turn != Turn::Half) {
            if let Some(turned) = rules.turn(board, at, turn, footing) {
                let spent = u8::from(budget.is_some() && turned.at.y > at.y);
                waiting.push((turned.at, floor_kicks + spent, Some(turned.by_last_kick)));
            }
        }
    }
    found
}

/// The best spin_rank of each set of cells.
pub fn by_cells(
    rules: &Rules,
    found: impl IntoIterator<Item = (Placement, SpinRank)>,
) -> BTreeMap<Vec<(i32, i32)>, SpinRank> {
    let mut merged = BTreeMap::new();
    for (at, spin_rank) in found {
        let best: &mut SpinRank = merged.entry(rules.cells(at).collect()).or_default();
        *best = spin_rank.max(*best);
    }
    merged
}
