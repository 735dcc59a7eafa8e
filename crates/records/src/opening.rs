//! A start as it is played, with whatever it leaves to the rules.

use stackwell_engine::{Block, Board, Game, Handling, Rules, Setup, Start};

/// A stack's rows from the floor up, as a [`Start`] holds them.
pub type Rows = Vec<Vec<Option<Block>>>;

/// `start`, with the board, queue and held piece of the rules' own `[start]` where it has none.
pub fn in_full(rules: &Rules, start: &Start) -> Start {
    let (own, mut full) = (&rules.spec().start, start.clone());
    let Ok(setup) = Setup::new(rules.clone(), Handling::default(), 0, start.clone()) else { return full };
    if full.board.is_empty() && !own.board.trim().is_empty() {
        full.board = without_walls(rules, rows(Game::new(&setup).view(&setup).board()));
    }
    full.queue = setup.queue().to_vec();
    full.hold = full.hold.or_else(|| rules.kind_named(own.hold.as_deref()?));
    full
}

/// Every row of `board` that has anything in it.
pub fn rows(board: &Board) -> Rows {
    (0..board.stack_height()).map(|y| (0..board.width()).map(|x| board.block(x, y)).collect()).collect()
}

/// `rows` without the fixed cells that every game of these rules has.
pub fn without_walls(rules: &Rules, mut rows: Rows) -> Rows {
    let walls = rules.empty_board();
    for (y, row) in rows.iter_mut().enumerate() {
        row.iter_mut()
            .enumerate()
            .filter(|(x, _)| walls.block(*x, y).is_some())
            .for_each(|(_, it)| *it = None);
    }
    while rows.pop_if(|row| row.iter().all(Option::is_none)).is_some() {}
    rows
}

/// `rows` in the well of these rules, with its fixed cells as far up as the visible rows go.
pub fn with_walls(rules: &Rules, mut rows: Rows) -> Rows {
    let walls = rules.empty_board();
    for y in 0..walls.stack_height().min(rules.well().height.into()) {
        rows.resize(rows.len().max(y + 1), Vec::new());
        rows[y].resize(walls.width(), None);
        rows[y].iter_mut().enumerate().for_each(|(x, cell)| *cell = walls.block(x, y).or(*cell));
    }
    rows
}
