//! Fumen, the community's way to share boards: strings and links in, and strings out.
//!
//! # Fumen
//!
//! Versions 110 and 115 are read, bare or in a link. Words, brackets or punctuation round them do no harm,
//! and a quiz may have words after its pieces. A shortened link has to be opened first.
//!
//! As a start, a page gives its stack. A quiz comment such as `#Q=[I](T)SZ` gives the hold and the queue, and
//! otherwise the page's piece comes first. A board of up to 10 × 23 is written as version 115, with its hold
//! and queue as a quiz.
//!
//! `stackwell fumen --json` prints `{"fumen", "pages"}`, and each page has these keys.
//!
//! | key | meaning |
//! | --- | --- |
//! | `board` | The stack before the page's piece locks, top row first. A cell is a piece's letter, `#` for grey, or `.` for empty. |
//! | `piece` | `null`, or the `piece`, its `facing` in clockwise quarter turns, and its `cells` as `[x, y]` with row 0 on the floor. |
//! | `comment` | The comment, which is carried on from the page before unless it changes. |
//! | `garbage` | The row under the floor, only if it has a block. |

mod decode;
mod encode;
mod quiz;

use serde_json::{Value, json};
use stackwell_engine::{Block, Handling, Rules, Setup, Start};

pub use decode::decode;
pub use encode::{encode, encode_stacks};
use quiz::Quiz;

use crate::text;

const WIDTH: usize = 10;
const HEIGHT: usize = 23;
/// What a cell can hold, in the order of fumen's own numbers.
const LETTERS: &[u8; 9] = b".ILOZTJS#";
const EMPTY: u8 = b'.';
/// A number is written in these, from its lowest digit up.
const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

type Row = [u8; WIDTH];

/// Why a fumen cannot be read, played or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Fails for rules whose boards a fumen cannot stand for.
pub fn check_rules(rules: &Rules) -> Result<(), Error> {
    let why = "a fumen cannot hold the coloured blocks of this game: share a link instead";
    if rules.has_colours() { Err(Error(why.into())) } else { Ok(()) }
}

/// A page's piece.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Piece {
    #[serde(rename = "piece")]
    pub letter: char,
    /// Clockwise quarter turns from pointing up.
    pub facing: u8,
    /// By rising x and then y, with row 0 on the floor.
    pub cells: [(i8, i8); 4],
}

/// One page: the stack as it is before the page's piece locks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    pub piece: Option<Piece>,
    /// As its author wrote it. Show it through [`text::printable`].
    pub comment: String,
    /// From the floor up.
    rows: [Row; HEIGHT],
    garbage: Row,
    quiz: Option<Quiz>,
}

fn is_blank(row: &Row) -> bool {
    *row == [EMPTY; WIDTH]
}

fn letters(row: &Row) -> String {
    row.iter().map(|&letter| char::from(letter)).collect()
}

fn stack(rows: &[Row]) -> &[Row] {
    &rows[..rows.iter().rposition(|row| !is_blank(row)).map_or(0, |top| top + 1)]
}

impl Page {
    const BLANK: Self = Self {
        piece: None,
        comment: String::new(),
        rows: [[EMPTY; WIDTH]; HEIGHT],
        garbage: [EMPTY; WIDTH],
        quiz: None,
    };

    /// The stack, top row first: a piece's letter for its colour, `#` for grey and `.` for empty.
    pub fn board(&self) -> Vec<String> {
        stack(&self.rows).iter().rev().map(letters).collect()
    }

    /// The row under the floor, if it has any block.
    fn garbage(&self) -> Option<String> {
        (!is_blank(&self.garbage)).then(|| letters(&self.garbage))
    }

    fn to_json(&self) -> Value {
        let mut page = json!({ "board": self.board(), "piece": self.piece, "comment": self.comment });
        if let Some(garbage) = self.garbage() {
            page["garbage"] = garbage.into();
        }
        page
    }

    /// The page for a terminal: its well with the piece in small letters, and its comment.
    pub fn drawing(&self) -> String {
        let mut rows = self.rows;
        if let Some(piece) = &self.piece {
            piece.paint(&mut rows, piece.letter.to_ascii_lowercase());
        }
        let mut lines: Vec<String> =
            stack(&rows).iter().rev().map(|row| format!("|{}|", letters(row))).collect();
        lines.push(format!("+{}+", "-".repeat(WIDTH)));
        lines.extend(self.garbage().map(|row| format!(" {row}")));
        lines.extend((!self.comment.is_empty()).then(|| text::printable(&self.comment)));
        lines.join("\n")
    }

    /// A start with this stack. A quiz comment gives the hold and the queue; without one, the page's piece
    /// comes first. Colours that these rules have no piece for turn grey.
    pub fn start(&self, rules: &Rules) -> Result<Start, Error> {
        check_rules(rules)?;
        let kind = |letter: char| rules.kind_named(&letter.to_string());
        let block = |&letter: &u8| kind(letter.into()).map_or(Block::Garbage(0), Block::Piece);
        let blocks = |row: &Row| {
            let used = row.iter().rposition(|&letter| letter != EMPTY).map_or(0, |last| last + 1);
            row[..used].iter().map(|letter| (*letter != EMPTY).then(|| block(letter))).collect()
        };
        let mut start = Start::chosen(rules, None);
        start.board = stack(&self.rows).iter().map(blocks).collect();
        match self.quiz.clone() {
            Some(quiz) => {
                let dealt = |letter| {
                    kind(letter).ok_or_else(|| {
                        Error(format!("these rules have no {letter} piece for the fumen's quiz"))
                    })
                };
                start.queue = quiz.queue.into_iter().map(dealt).collect::<Result<_, _>>()?;
                start.hold = quiz.hold.filter(|_| rules.spec().controls.hold).map(dealt).transpose()?;
            }
            None => start.queue.extend(self.piece.as_ref().and_then(|piece| kind(piece.letter))),
        }
        let checked = Setup::new(rules.clone(), Handling::default(), 0, start.clone());
        checked.map(|_| start).map_err(|error| Error(format!("the fumen cannot be played: {error}")))
    }
}

impl Piece {
    fn paint(&self, rows: &mut [Row; HEIGHT], letter: char) {
        for (x, y) in self.cells {
            if let Some(cell) = rows.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
                *cell = letter as u8;
            }
        }
    }
}

/// The pages as one line of JSON, `{"fumen", "pages"}`, in which every control character is escaped.
pub fn to_json(source: &str, pages: &[Page]) -> String {
    let pages: Vec<Value> = pages.iter().map(Page::to_json).collect();
    let escaped =
        |it: char| if it.is_control() { format!("\\u{:04x}", u32::from(it)) } else { it.to_string() };
    json!({ "fumen": source, "pages": pages }).to_string().chars().map(escaped).collect()
}
