//! Writes one page, in version 115.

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
    let number = |kind: Kind| {
        (1..GREY).find(|&it| rules.kind_named(&char::from(LETTERS[it]).to_string()) == Some(kind))
    };
    let (start, mut cells) = (opening::in_full(rules, start), [0; CELLS]);
    for (y, row) in opening::with_walls(rules, start.board.clone()).iter().enumerate() {
        for (x, block) in row.iter().enumerate().filter_map(|(x, block)| Some((x, (*block)?))) {
            if x >= WIDTH || y >= HEIGHT {
                return Err(Error(format!("a fumen holds only {WIDTH} columns and {HEIGHT} rows")));
            }
            cells[(HEIGHT - 1 - y) * WIDTH + x] = match block {
                Block::Piece(kind) => number(kind).unwrap_or(GREY),
                _ => GREY,
            };
        }
    }
    let letter = |kind: Kind| number(kind).map(|it| char::from(LETTERS[it]));
    let coming = start.active.iter().map(|at| at.kind).chain(start.queue.iter().copied());
    let queue = coming.map_while(letter).take(Quiz::MAX_QUEUE).collect();
    let quiz = Quiz { hold: start.hold.and_then(letter), queue, ..Quiz::default() };
    Ok(page(&cells, &quiz.to_string()))
}

/// `cells` are from the top left, and `comment` is in ASCII.
fn page(cells: &[usize; CELLS], comment: &str) -> String {
    let mut text = String::from("v115@");
    let mut write = |number: usize, digits: usize| {
        text.extend((0..digits).map(|place| char::from(DIGITS.as_bytes()[number >> (6 * place) & 63])));
    };
    for run in cells.chunk_by(PartialEq::eq) {
        write((run[0] + 8) * CELLS + run.len() - 1, 2);
    }
    if *cells == [0; CELLS] {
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
