//! Reads versions 110 and 115.

use super::{DIGITS, EMPTY, Error, HEIGHT, LETTERS, Page, Piece, Quiz, Row, WIDTH};

const MAX_BYTES: usize = 1 << 20;
const MAX_PAGES: usize = 10_000;
/// Places in a text that look like the start of a fumen and are tried.
const MAX_TRIES: usize = 8;

/// The pages of the first fumen in a text: a bare string or a link, perhaps among other words. There is at least
/// one page.
pub fn decode(text: &str) -> Result<Vec<Page>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error(format!("the fumen is too long: the limit is {MAX_BYTES} characters")));
    }
    let text = unescape(text);
    let version =
        |at: usize| text.get(at.checked_sub(3)?..at).filter(|it| it.bytes().all(|it| it.is_ascii_digit()));
    let starts = text.match_indices('@').filter_map(|(at, _)| Some((version(at)?, &text[at + 1..])));
    let mut tries = starts.take(MAX_TRIES).map(|(version, rest)| match version {
        "115" => Reader { rest, height: HEIGHT, unchanged: 0 }.pages(),
        "110" => Reader { rest, height: HEIGHT - 2, unchanged: 0 }.pages(),
        _ => Err(Error(format!("this fumen is of version {version}: only 110 and 115 can be read"))),
    });
    let hint = "a fumen begins with v115@, and a shortened link has to be opened first";
    let first = tries.next().ok_or_else(|| Error(format!("this is not a fumen: {hint}")))?;
    // A link's label may be a shortened copy of the link.
    first.or_else(|error| tries.find_map(Result::ok).ok_or(error))
}

type Fault = &'static str;

const CUT_OFF: Fault = "is cut off";

struct Reader<'a> {
    /// The text that has not been read.
    rest: &'a str,
    /// Rows above the floor in this version.
    height: usize,
    /// Pages to come that have no changes to the stack written.
    unchanged: u32,
}

/// Fumen breaks its strings with `?`, and mail and forums with white space.
fn is_break(letter: char) -> bool {
    letter == '?' || letter.is_whitespace()
}

/// Whether a text begins with pages and not with a word. Pages mix small letters with capitals all through.
fn looks_like_pages(text: &str) -> bool {
    let word = text.split(|letter| letter != '?' && !DIGITS.contains(letter)).next().unwrap_or_default();
    word.bytes().any(|it| it.is_ascii_lowercase()) && word.bytes().skip(1).any(|it| it.is_ascii_uppercase())
}

impl Reader<'_> {
    fn pages(mut self) -> Result<Vec<Page>, Error> {
        let (mut state, mut pages) = (Page::BLANK, Vec::new());
        loop {
            let gap = self.rest;
            self.rest = gap.trim_start_matches(is_break);
            let gap = &gap[..gap.len() - self.rest.len()];
            let may_be_words = !pages.is_empty() && self.unchanged == 0 && gap.contains(char::is_whitespace);
            if !pages.is_empty() && self.is_at_end() || may_be_words && !looks_like_pages(self.rest) {
                return Ok(pages);
            } else if pages.len() == MAX_PAGES {
                return Err(Error(format!("the fumen is too long: the limit is {MAX_PAGES} pages")));
            }
            match self.page(&mut state) {
                Ok(page) => pages.push(page),
                Err(_) if may_be_words && !gap.contains('?') => return Ok(pages),
                Err(cause) => {
                    let stray = self.rest.chars().next().filter(|_| cause == CUT_OFF);
                    let by = stray.map_or(String::new(), |letter| format!(" by the character {letter:?}"));
                    return Err(Error(format!("page {} of the fumen {cause}{by}", pages.len() + 1)));
                }
            }
        }
    }

    /// A stray character with more pages after it is damage, not the end.
    fn is_at_end(&self) -> bool {
        let mut letters = self.rest.chars();
        match letters.next() {
            None | Some('&' | '#') => true,
            Some(letter) => !DIGITS.contains(letter) && !looks_like_pages(letters.as_str()),
        }
    }

    fn digit(&mut self) -> Result<u32, Fault> {
        self.rest = self.rest.trim_start_matches(is_break);
        let digit = self.rest.chars().next().and_then(|letter| DIGITS.find(letter)).ok_or(CUT_OFF)?;
        self.rest = &self.rest[1..];
        Ok(digit as u32)
    }

    fn number(&mut self, digits: u32) -> Result<u32, Fault> {
        (0..digits).map(|place| Ok(self.digit()? << (6 * place))).sum()
    }

    fn cells(&self) -> usize {
        (self.height + 1) * WIDTH
    }

    /// Reads the changes to `state` that make a page, and leaves `state` as the next page finds it.
    fn page(&mut self, state: &mut Page) -> Result<Page, Fault> {
        match self.unchanged.checked_sub(1) {
            Some(left) => self.unchanged = left,
            None => self.change_stack(state)?,
        }
        let action = self.number(3)? as usize;
        let (kind, turn, place) = (action % 8, action / 8 % 4, action / 32 % self.cells());
        let [rises, mirrors, _, has_comment, floats] =
            [0, 1, 2, 3, 4].map(|bit| (action / 32 / self.cells()) >> bit & 1 == 1);
        if has_comment {
            state.comment = self.comment()?;
            state.quiz = Quiz::parse(&state.comment);
        }
        let (x, y) = ((place % WIDTH) as i8, self.height as i8 - 1 - (place / WIDTH) as i8);
        let piece = (kind > 0).then(|| piece(LETTERS[kind].into(), [2, 1, 0, 3][turn], x, y));
        if piece.iter().flat_map(|it| it.cells).any(|(x, y)| !(0..WIDTH as i8).contains(&x) || y < 0) {
            return Err("has its piece outside the well");
        }
        let page = Page { piece, ..state.clone() };
        if !floats {
            lock(state, page.piece.as_ref(), rises, mirrors);
        }
        if let Some(quiz) = &state.quiz {
            state.comment = quiz.to_string();
            if quiz.is_spent() {
                state.quiz = Quiz::parse(&state.comment);
            }
        }
        Ok(page)
    }

    fn change_stack(&mut self, page: &mut Page) -> Result<(), Fault> {
        const UNKNOWN: Fault = "has a stack that makes no sense";
        let mut cells = page.rows[..self.height].iter_mut().rev().chain([&mut page.garbage]).flatten();
        let mut left = self.cells();
        while left > 0 {
            let number = self.number(2)? as usize;
            let (change, run) = (number / self.cells(), number % self.cells() + 1);
            // Some editors write a last run that passes the end, and fumen itself reads those.
            left = left.saturating_sub(run);
            for cell in cells.by_ref().take(run) {
                let old = LETTERS.iter().position(|letter| letter == cell).unwrap_or(0);
                *cell = *(old + change).checked_sub(8).and_then(|new| LETTERS.get(new)).ok_or(UNKNOWN)?;
            }
            if change == 8 && run == self.cells() {
                self.unchanged = self.number(1)?;
            }
        }
        Ok(())
    }

    fn comment(&mut self) -> Result<String, Fault> {
        let length = self.number(2)? as usize;
        let mut escaped = String::new();
        while escaped.len() < length {
            let four = self.number(5)?;
            escaped.extend((0..4).map(|place| char::from(b' ' + (four / 96u32.pow(place) % 96) as u8)));
        }
        Ok(unescape(&escaped[..length]))
    }
}

/// Undoes `%41` and `%u3042`, as JavaScript's `unescape` does.
fn unescape(mut text: &str) -> String {
    let hex = |digits: &str| u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    let mut units = Vec::new();
    while let Some((plain, rest)) = text.split_once('%') {
        units.extend(plain.encode_utf16());
        let long = || Some((hex(rest.strip_prefix('u')?.get(..4)?)?, 5));
        let (unit, used) = long().or_else(|| Some((hex(rest.get(..2)?)?, 2))).unwrap_or((b'%'.into(), 0));
        units.push(unit);
        text = &rest[used..];
    }
    String::from_utf16_lossy(&units) + text
}

fn piece(letter: char, facing: u8, x: i8, y: i8) -> Piece {
    let upright = match letter {
        'I' => [(-1, 0), (0, 0), (1, 0), (2, 0)],
        'L' => [(-1, 0), (0, 0), (1, 0), (1, 1)],
        'O' => [(0, 0), (1, 0), (0, 1), (1, 1)],
        'Z' => [(-1, 1), (0, 1), (0, 0), (1, 0)],
        'T' => [(-1, 0), (0, 0), (1, 0), (0, 1)],
        'J' => [(-1, 1), (-1, 0), (0, 0), (1, 0)],
        _ => [(-1, 0), (0, 0), (0, 1), (1, 1)],
    };
    // Facings that look alike are stored as one of them.
    let drawn_as = match (letter, facing) {
        ('O', _) => 1,
        ('I', _) => facing % 2,
        ('S' | 'Z', 0) => 2,
        ('S', 1) => 3,
        ('Z', 3) => 1,
        _ => facing,
    };
    let turned = upright.map(|cell| (0..drawn_as).fold(cell, |(right, up): (i8, i8), _| (up, -right)));
    let mut cells = turned.map(|(right, up)| (x + right, y + up));
    cells.sort_unstable();
    Piece { letter, facing, cells }
}

fn lock(page: &mut Page, piece: Option<&Piece>, rises: bool, mirrors: bool) {
    if let Some(piece) = piece {
        piece.paint(&mut page.rows, piece.letter);
        if let Some(quiz) = &mut page.quiz {
            quiz.spend(piece.letter);
        }
    }
    let risen = rises.then(|| std::mem::replace(&mut page.garbage, [EMPTY; WIDTH]));
    let mut kept = risen.into_iter().chain(page.rows.into_iter().filter(|row: &Row| row.contains(&EMPTY)));
    page.rows = std::array::from_fn(|_| kept.next().unwrap_or([EMPTY; WIDTH]));
    if mirrors {
        page.rows.iter_mut().for_each(|row| row.reverse());
    }
}
