//! A greedy player for any rules, to give tests and benchmarks games in which lines clear.

use stackwell_engine::{Block, Board, Buttons, Game, Setup};

/// The buttons of each frame, until the game ends or about `frames` have passed.
pub fn record(setup: &Setup, frames: usize) -> Vec<Buttons> {
    record_with_thought(setup, frames, 0)
}

/// The same, by a player who first leaves each piece alone for `thought` frames.
pub fn record_with_thought(setup: &Setup, frames: usize, thought: usize) -> Vec<Buttons> {
    if setup.rules().has_cursor() {
        return fidget(frames);
    }
    let (mut game, mut played) = (Game::new(setup), Vec::new());
    let reach = i32::from(setup.rules().spec().well.width) / 2;
    while played.len() < frames && game.ending().is_none() {
        let tries = (0..4).flat_map(|turns| (-reach..=reach).map(move |shifts| (turns, shifts)));
        let tried = tries.map(|(turns, shifts)| place(game, setup, thought, turns, shifts));
        let best = tried.min_by_key(|(game, _)| {
            let board = game.view(setup).board();
            (game.ending().is_some(), untidiness(board) + 20 * clashes(board))
        });
        let (after, buttons) = best.unwrap();
        game = after;
        played.extend(buttons);
    }
    played
}

/// Moves a cursor about and acts with it, in an order that is the same in every release.
fn fidget(frames: usize) -> Vec<Buttons> {
    let stroke = |nth: usize| {
        let mixed = (nth as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 61;
        let way = [Buttons::LEFT, Buttons::RIGHT, Buttons::UP, Buttons::DOWN][mixed as usize / 2];
        [way, Buttons::NONE, [Buttons::CW, Buttons::CCW][mixed as usize % 2], Buttons::NONE]
    };
    (0..frames.div_ceil(4)).flat_map(stroke).collect()
}

/// Taps the piece into place, drops it, and waits for the next.
fn place(mut game: Game, setup: &Setup, thought: usize, turns: i32, shifts: i32) -> (Game, Vec<Buttons>) {
    let side = if shifts < 0 { Buttons::LEFT } else { Buttons::RIGHT };
    let tap = |index| {
        let while_below = |count: i32, button| if index < count { button } else { Buttons::NONE };
        while_below(turns, Buttons::CW) | while_below(shifts.abs(), side)
    };
    let taps = (0..turns.max(shifts.abs())).flat_map(|index| [Buttons::NONE, tap(index)]);
    let mut moves = std::iter::repeat_n(Buttons::NONE, thought)
        .chain(taps)
        .chain([Buttons::NONE, Buttons::UP, Buttons::NONE])
        .chain(std::iter::repeat(Buttons::DOWN));
    let (pieces, mut played) = (game.view(setup).pieces(), Vec::new());
    loop {
        let view = game.view(setup);
        let locked = view.pieces() > pieces;
        if view.ending().is_some() || locked && view.active().is_some() || played.len() > 1000 {
            return (game, played);
        }
        let held = if locked { Buttons::NONE } else { moves.next().unwrap() };
        game.step(setup, held, &mut |_| {});
        played.push(held);
    }
}

fn untidiness(board: &Board) -> u32 {
    let full = u32::MAX >> (32 - board.width());
    let (mut covered, mut sum) = (0, 0);
    for (y, &row) in (0..board.stack_height() as u32).zip(board.rows()).rev() {
        let edges =
            ((row ^ row >> 1) & full >> 1).count_ones() + (!row & (1 | full ^ full >> 1)).count_ones();
        sum += 40 * (covered & !row).count_ones() + 8 * edges + y * row.count_ones();
        covered |= row;
    }
    sum
}

/// The pairs of touching blocks that differ in colour.
fn clashes(board: &Board) -> u32 {
    let hue = |x, y| board.block(x, y).and_then(Block::hue);
    let cells = (0..board.stack_height()).flat_map(|y| (0..board.width()).map(move |x| (x, y)));
    let pairs = cells.flat_map(|(x, y)| [hue(x + 1, y), hue(x, y + 1)].map(|other| hue(x, y).zip(other)));
    pairs.flatten().filter(|(one, other)| one != other).count() as u32
}
