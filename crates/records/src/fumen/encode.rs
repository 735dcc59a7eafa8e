//! Writes pages, in version 115.

use stackwell_engine::{Block, Kind, Rules, Start};

use super::{DIGITS, Error, HEIGHT, LETTERS, Quiz, WIDTH};
use crate::opening;

/// With the row under the floor.
const CELLS: usize = (HEIGHT + 1) * WIDTH;
const GREY: usize = 8;

/// A one-page fumen of a start's stack, with its hold and queue as a quiz where fumen has those pieces. Fixed
/// cells are grey.
pub fn encode(rules: &Rules, start: &Start) -> Result<String, Error> {
    super::check_rules(rules)?;
    let start = opening::in_full(rules, start);
    let cells = cells(rules, &opening::with_walls(rules, start.board.clone()))?;
    let letter = |kind: Kind| number(rules, kind).map(|it| char::from(LETTERS[it]));
    let coming = start.active.iter().map(|at| at.kind).chain(start.queue.iter().copied());
    let queue = coming.map_while(letter).take(Quiz::MAX_QUEUE).collect();
    let quiz = Quiz { hold: start.hold.and_then(letter), queue, ..Quiz::default() };
    Ok(format!("v115@{}", page(&[0; CELLS], &cells, &quiz.to_string())))
}

/// A fumen with a page for each stack. It fails unless the fumen would show them truly: the well has 10 columns, and
/// each piece in the stacks has a colour there.
pub fn encode_stacks(rules: &Rules, stacks: &[opening::Rows]) -> Result<String, Error> {
    super::check_rules(rules)?;
    let is_foreign = |block: &Option<Block>| match *block {
        Some(Block::Piece(kind)) => {
            number(rules, kind).is_none() || rules.piece(kind).facings()[0].cells().len() != 4
        }
        _ => false,
    };
    if usize::from(rules.well().width) != WIDTH || stacks.iter().flatten().flatten().any(is_foreign) {
        return Err(Error(format!("a fumen holds only {WIDTH} columns and the seven tetrominoes")));
    }
    let (mut text, mut before) = (String::from("v115@"), [0; CELLS]);
    for stack in stacks {
        text += &page(&before, &cells(rules, stack)?, "");
        // A reader clears the full rows before it turns the page.
        let is_kept = |row: &&Vec<Option<Block>>| row.len() < WIDTH || row.contains(&None);
        before = cells(rules, &stack.iter().filter(is_kept).cloned().collect())?;
    }
    Ok(text)
}

/// Fumen's number for a piece.
fn number(rules: &Rules, kind: Kind) -> Option<usize> {
    (1..GREY).find(|&it| rules.kind_named(&char::from(LETTERS[it]).to_string()) == Some(kind))
}

/// Fumen's number for each cell, from the top left.
fn cells(rules: &Rules, rows: &opening::Rows) -> Result<[usize; CELLS], Error> {
    let mut cells = [0; CELLS];
    for (y, row) in rows.iter().enumerate() {
        for (x, block) in row.iter().enumerate().filter_map(|(x, block)| Some((x, (*block)?))) {
            if x >= WIDTH || y >= HEIGHT {
                return Err(Error(format!("a fumen holds only {WIDTH} columns and {HEIGHT} rows")));
            }
            cells[(HEIGHT - 1 - y) * WIDTH + x] = match block {
                Block::Piece(kind) => number(rules, kind).unwrap_or(GREY),
                _ => GREY,
            };
        }
    }
    Ok(cells)
}

/// A page is written as its changes to the one before. `comment` is in ASCII.
fn page(before: &[usize; CELLS], cells: &[usize; CELLS], comment: &str) -> String {
    let mut text = String::new();
    let mut write = |number: usize, digits: usize| {
        text.extend((0..digits).map(|place| char::from(DIGITS.as_bytes()[number >> (6 * place) & 63])));
    };
    let changes: [usize; CELLS] = std::array::from_fn(|at| 8 + cells[at] - before[at]);
    for run in changes.chunk_by(PartialEq::eq) {
        write(run[0] * CELLS + run.len() - 1, 2);
    }
    if cells == before {
        // No more pages leave the stack unchanged.
        write(0, 1);
    }
    let (standard_colours, has_comment) = (1 << 2, usize::from(!comment.is_empty()) << 3);
    write((standard_colours | has_comment) * CELLS * 32, 3);
    if !comment.is_empty() {
        let escape =
            |it: u8| if it.is_ascii_alphanumeric() { char::from(it).into() } else { format!("%{it:02X}") };
        let escaped: String = comment.bytes().map(escape).collect();
        write(escaped.len(), 2);
        for four in escaped.as_bytes().chunks(4) {
            write(four.iter().rfold(0, |number, letter| number * 96 + usize::from(letter - b' ')), 5);
        }
    }
    text
}
