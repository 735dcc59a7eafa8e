//! A start as it is played, with whatever it leaves to the rules.

use stackwell_engine::spec::ClearGravity;
use stackwell_engine::{Block, Board, Dealt, Game, Handling, Links, Rules, Setup, Start};

/// A stack's rows from the floor up, as a [`Start`] holds them.
pub type Rows = Vec<Vec<Option<Block>>>;

/// `start`, with the board, queue and held piece of the rules' own `[start]` where it has none.
pub fn in_full(rules: &Rules, start: &Start) -> Start {
    let (own, mut full) = (&rules.spec().start, start.clone());
    let Ok(setup) = Setup::new(rules.clone(), Handling::default(), 0, start.clone()) else { return full };
    if full.board.is_empty() && !own.board.trim().is_empty() {
        let board = *Game::new(&setup).view(&setup).board();
        full.board = without_walls(rules, rows(&board));
        full.links = links(rules, &board);
    }
    set_queue(&mut full, (0..).map_while(|place| setup.queued(place)).collect());
    set_hold(&mut full, hold(start).or_else(|| rules.dealt_named(own.hold.as_deref()?).ok()));
    full
}

/// A start's own queue, with any colours that it has been given.
pub fn queue(start: &Start) -> Vec<Dealt> {
    let hues = start.queue_hues.iter().copied().chain(std::iter::repeat(Default::default()));
    start.queue.iter().zip(hues).map(|(&kind, hues)| Dealt { kind, hues }).collect()
}

pub fn set_queue(start: &mut Start, queue: Vec<Dealt>) {
    (start.queue, start.queue_hues) = queue.into_iter().map(|it| (it.kind, it.hues)).unzip();
    while start.queue_hues.pop_if(|hues| hues.is_empty()).is_some() {}
}

/// A start's own held piece.
pub fn hold(start: &Start) -> Option<Dealt> {
    start.hold.map(|kind| Dealt { kind, hues: start.hold_hues })
}

pub fn set_hold(start: &mut Start, hold: Option<Dealt>) {
    (start.hold, start.hold_hues) = (hold.map(|it| it.kind), hold.unwrap_or_default().hues);
}

/// The joins of `board`, in rules whose starts have any.
pub fn links(rules: &Rules, board: &Board) -> Links {
    let are_kept = rules.has_colours() && rules.spec().clearing.gravity == ClearGravity::Cascade;
    let mut links = if are_kept { board.links() } else { Links::new() };
    while links.pop_if(|row| *row == [0; 2]).is_some() {}
    links
}

/// Puts `block` in a start's stack, with no join to its neighbours.
pub fn paint(start: &mut Start, width: usize, (x, y): (usize, usize), block: Option<Block>) {
    start.board.resize(start.board.len().max(y + 1), Vec::new());
    start.board[y].resize(width, None);
    start.board[y][x] = block;
    if let Some([right, up]) = start.links.get_mut(y) {
        *right &= !(1 << x | 1 << x >> 1);
        *up &= !(1 << x);
    }
    if let Some([_, up]) = start.links.get_mut(y.wrapping_sub(1)) {
        *up &= !(1 << x);
    }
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
