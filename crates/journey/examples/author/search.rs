//! Finding a solution among the moves that a person could make.

use std::collections::HashSet;

use stackwell_engine::{Buttons, Game, View, spec::Reading};
use stackwell_journey::{
    Challenge, Solution,
    moves::{self, Move, Pace},
};

/// The most moves in a solution.
const DEEPEST: usize = 80;

/// A game part way through a solution.
struct Line {
    game: Game,
    buttons: Vec<Buttons>,
    /// The rows of the drawing that are still in the well, from the floor.
    drawing: Vec<Vec<char>>,
}

/// The solution with the most stars and then the fewest moves, of those that a beam of this `width` finds.
pub fn best(
    challenge: &Challenge,
    width: usize,
    places: Option<&str>,
    pace: Pace,
) -> Result<Solution, String> {
    let (setup, most) = (&challenge.setup, 1 + challenge.stars.len() as u8);
    let drawing = places.iter().flat_map(|it| it.rsplit('/')).map(|row| row.chars().collect()).collect();
    let mut beam = vec![Line { game: Game::new(setup), buttons: Vec::new(), drawing }];
    let (mut best, mut ends, mut depth) = ((0, Vec::new()), [0; 4], 0);
    while !beam.is_empty() && best.0 < most && depth < DEEPEST {
        let (mut next, mut seen) = (Vec::new(), HashSet::new());
        for line in &beam {
            for made in moves::all(&line.game, setup, pace) {
                let view = made.game.view(setup);
                let Some(drawing) = line.drawing_after(&made, &view) else { continue };
                let buttons = [&*line.buttons, &*made.buttons].concat();
                if let Some(stars) = challenge.verdict(&view).map(|verdict| verdict.stars()) {
                    ends[usize::from(stars)] += 1;
                    if stars > best.0 || stars == best.0 && buttons.len() < best.1.len() {
                        best = (stars, buttons);
                    }
                } else if seen.insert(position(&view)) {
                    next.push((promise(&view), Line { game: made.game, buttons, drawing }));
                }
            }
        }
        next.sort_by_key(|(promise, line)| (-promise, line.buttons.len()));
        beam = next.into_iter().take(width).map(|(_, line)| line).collect();
        depth += 1;
    }
    println!("  endings found with 0, 1, 2 and 3 stars: {ends:?}");
    if best.0 == 0 {
        Err(format!("no solution was found: all had ended by move {depth}"))
    } else {
        Ok(Solution(best.1))
    }
}

impl Line {
    /// What is left of the drawing after a move. `None` if the move does not keep to it.
    fn drawing_after(&self, made: &Move, view: &View) -> Option<Vec<Vec<char>>> {
        let (rules, board, mut drawing) = (view.rules(), view.board(), self.drawing.clone());
        let agrees = |x: usize, y: usize, mark: char| {
            self.drawing.get(y).and_then(|row| row.get(x)).is_some_and(|&it| it == mark || it == '?')
        };
        if drawing.is_empty() {
            return Some(drawing);
        }
        if rules.has_colours() && view.reading(Reading::Cleared) > 0 {
            // Blocks fall after a clear by colour, so only the last move of a drawing may make one.
            return view.ending().map(|_| drawing);
        }
        let is_kept = if rules.has_colours() {
            let mut cells = (0..board.stack_height()).flat_map(|y| (0..board.width()).map(move |x| (x, y)));
            cells.all(|(x, y)| board.block(x, y).is_none_or(|block| agrees(x, y, rules.mark_of(block))))
        } else {
            let letter = rules.piece(made.locked?.kind).name().chars().next()?;
            made.blocks.iter().all(|&(x, y, _)| agrees(x as usize, y as usize, letter))
        };
        let mut rows = 0..;
        drawing.retain(|_| rows.next().is_some_and(|y| made.cleared >> y & 1 == 0));
        is_kept.then_some(drawing)
    }
}

/// What tells one position of a search from another.
fn position(view: &View) -> impl Eq + std::hash::Hash + use<> {
    let board = view.board();
    let cells = (0..board.stack_height()).flat_map(|y| (0..board.width()).map(move |x| board.block(x, y)));
    let cells: Vec<_> = cells.map(|cell| cell.map(|block| block.hue())).collect();
    let counts: Vec<_> = view.counters().map(|count| count.value).collect();
    let carried = view.cursor().and_then(|cursor| cursor.carried());
    (cells, counts, carried, view.hold(), view.pieces(), view.combo(), view.reading(Reading::Attack))
}

/// A rough measure of how near a position is to any usual goal. Higher is better.
fn promise(view: &View) -> i64 {
    let (board, read) = (view.board(), |reading| i64::from(view.reading(reading)));
    let cells = || (0..board.stack_height()).flat_map(|y| (0..board.width()).map(move |x| (x, y)));
    if view.rules().has_colours() {
        let hue = |x, y| (x < board.width()).then(|| board.block(x, y)?.hue()).flatten();
        let alike = |(x, y)| [hue(x + 1, y), hue(x, y + 1)].map(|next| next.is_some() && next == hue(x, y));
        let joins = cells().flat_map(alike).filter(|&alike| alike).count() as i64;
        return 10 * joins - 60 * read(Reading::Germs) - 5 * read(Reading::Blocks) - read(Reading::Height);
    }
    let top = |x| (0..board.stack_height()).rev().find(|&y| board.block(x, y).is_some()).map_or(0, |y| y + 1);
    let steps: usize = (1..board.width()).map(|x| top(x).abs_diff(top(x - 1))).sum();
    let is_hole = |x, y| board.block(x, y).is_none() && y < top(x);
    let cover: usize = cells().filter(|&(x, y)| is_hole(x, y)).map(|(x, y)| top(x) - y).sum();
    let harm = 30 * read(Reading::Holes) + 4 * cover as i64 + 3 * steps as i64 + 2 * read(Reading::Height);
    25 * read(Reading::Attack) + 40 * read(Reading::GarbageCleared) + 8 * read(Reading::Lines) - harm
}

/// The buttons for a cursor's moves.
pub fn walk(challenge: &Challenge, moves: &str, pace: Pace) -> Result<Solution, String> {
    let read = |word: &str| match (word.strip_prefix('-'), word.strip_prefix('+'), word.split_once(',')) {
        (Some(x), ..) => Some(((x.parse().ok()?, 0), Buttons::DOWN)),
        (_, Some(x), _) => Some(((x.parse().ok()?, 0), Buttons::UP)),
        (.., cell) => Some(((cell?.0.parse().ok()?, cell?.1.parse().ok()?), Buttons::CW)),
    };
    let (mut game, mut buttons) = (Game::new(&challenge.setup), Vec::new());
    for word in moves.split_whitespace() {
        let (cell, button) = read(word).ok_or_else(|| format!("{word:?} is not X,Y or -X or +X"))?;
        let made = moves::press_at(&game, &challenge.setup, pace, cell, button);
        game = made.game;
        buttons.extend(made.buttons);
    }
    Ok(Solution(buttons))
}
