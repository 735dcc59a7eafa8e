//! Reads queue patterns, in the language of solution-finder.

use stackwell_engine::{Kind, Rules};

use crate::Error;

const MAX_BYTES: usize = 1 << 20;
pub(crate) const MAX_LENGTH: usize = 64;

/// A set of queues, such as `T,*p4` or `[SZ]p2;[^T]p2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The queues of any of these, which are equally long.
    pub(crate) alternatives: Vec<Vec<Draw>>,
}

/// One place in a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Draw {
    /// The pieces that the bag began with, a bit each.
    pub bag: u64,
    /// How many have been taken from that bag already.
    pub taken: u8,
}

impl Draw {
    pub fn choices(self) -> u32 {
        self.bag.count_ones() - u32::from(self.taken)
    }

    pub fn kinds(self) -> impl Iterator<Item = Kind> {
        crate::world::bits(self.bag).map(Kind::new)
    }
}

impl Pattern {
    /// Just this queue. Pieces after the first 64 are left out.
    pub fn of(queue: &[Kind]) -> Self {
        let draw = |kind: &Kind| Draw { bag: 1u64.unbounded_shl(kind.index() as u32), taken: 0 };
        Self { alternatives: vec![queue.iter().take(MAX_LENGTH).map(draw).collect()] }
    }

    /// Reads a pattern whose pieces are named as in these rules.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, Error> {
        if text.len() > MAX_BYTES {
            return Err(Error("the queue pattern is too long: the limit is 1 MB".into()));
        }
        let text = unquoted(text.trim_start_matches('\u{feff}')).replace("\r\n", "\n");
        let parts: Vec<_> = text.split([';', '\n', '\r']).map(unquoted).collect();
        let mut alternatives: Vec<Vec<Draw>> = Vec::new();
        for (number, &part) in (1..).zip(&parts) {
            let which = || {
                if parts.len() > 1 { format!("pattern {number} of the queue") } else { "the queue".into() }
            };
            let mut reader = Reader::new(rules, part);
            let draws = reader.draws().map_err(|cause| {
                let place = part[..reader.began].chars().count() + 1;
                Error(format!("at character {place} of {}, {cause}", which()))
            })?;
            match alternatives.first().map(Vec::len) {
                _ if draws.is_empty() => {}
                Some(first) if first != draws.len() => {
                    let lengths = format!("has a length of {}, and the first of {first}", draws.len());
                    return Err(Error(format!("{} {lengths}: make them equal", which())));
                }
                _ => alternatives.push(draws),
            }
        }
        if alternatives.is_empty() {
            return Err(Error("the queue is empty: name its pieces, or give a pattern such as *p4".into()));
        }
        Ok(Self { alternatives })
    }

    /// The pieces in each queue.
    pub fn length(&self) -> usize {
        self.alternatives[0].len()
    }

    /// Every piece that some queue has, a bit each.
    pub(crate) fn kinds(&self) -> u64 {
        self.alternatives.iter().flatten().fold(0, |all, draw| all | draw.bag)
    }
}

/// Windows passes single quotes on to the program.
fn unquoted(text: &str) -> &str {
    let inner = text.trim().strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    inner.filter(|inner| !inner.contains('\'')).unwrap_or(text)
}

struct Reader<'a> {
    rules: &'a Rules,
    text: &'a str,
    rest: &'a str,
    /// Where the thing that is being read began.
    began: usize,
}

impl<'a> Reader<'a> {
    fn new(rules: &'a Rules, text: &'a str) -> Self {
        Self { rules, text, rest: text, began: 0 }
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    /// Passes over commas, spaces and these marks, and returns whether anything but a comment is left.
    fn has_more(&mut self, marks: &str) -> bool {
        self.rest =
            self.rest.trim_start_matches(|it: char| it == ',' || it.is_whitespace() || marks.contains(it));
        self.began = self.text.len() - self.rest.len();
        !self.rest.is_empty() && !self.rest.starts_with('#')
    }

    fn draws(&mut self) -> Result<Vec<Draw>, String> {
        self.has_more("");
        // A fumen's quiz, `#Q=[hold](current)next`, is one queue.
        let marks = if self.eat("#Q=") { "[]()" } else { "" };
        let mut draws = Vec::new();
        while self.has_more(marks) {
            let (bag, count) = if self.eat("*") {
                (self.all(), self.count(self.all())?)
            } else if self.eat("[") {
                let bag = self.bag()?;
                (bag, self.count(bag)?)
            } else {
                (1 << self.piece()?.index(), 1)
            };
            draws.extend((0..count).map(|taken| Draw { bag, taken }));
            if draws.len() > MAX_LENGTH {
                return Err(format!("it passes the limit of {MAX_LENGTH} pieces"));
            }
        }
        Ok(draws)
    }

    fn all(&self) -> u64 {
        self.rules.kinds().fold(0, |all, kind| all | 1 << kind.index())
    }

    fn piece(&mut self) -> Result<Kind, String> {
        if let Some((kind, rest)) = self.rules.kind_at_start(self.rest) {
            self.rest = rest;
            return Ok(kind);
        }
        Err(match self.rest.chars().next().unwrap_or_default() {
            ']' => "']' closes no '['".into(),
            '[' | '*' => "a list in [ ] may hold only the names of pieces".into(),
            mark @ ('!' | '0'..='9') => format!("{mark:?} is out of place: write *!, *p4, [SZ]! or [SZ]p2"),
            other => {
                let names: Vec<_> =
                    self.rules.pieces().iter().map(|it| it.name().escape_debug().to_string()).collect();
                format!("{other:?} is not a piece of these rules: use {}", names.join(", "))
            }
        })
    }

    /// What follows a `[`.
    fn bag(&mut self) -> Result<u64, String> {
        let (opened, mut bag) = (self.began, 0u64);
        let is_inverted = self.has_more("") && self.eat("^");
        while self.has_more("") && !self.rest.starts_with(']') {
            let kind = self.piece()?;
            if bag >> kind.index() & 1 == 1 {
                return Err(format!("{} is in the list twice", self.rules.piece(kind).name().escape_debug()));
            }
            bag |= 1 << kind.index();
        }
        self.began = opened;
        match if is_inverted { self.all() & !bag } else { bag } {
            _ if !self.eat("]") => Err("'[' is never closed".into()),
            0 => Err("the list in [ ] leaves no piece".into()),
            bag => Ok(bag),
        }
    }

    /// How many pieces are taken from a bag: all for `!`, N for `pN`, and otherwise one.
    fn count(&mut self, bag: u64) -> Result<u8, String> {
        let (size, after) = (bag.count_ones() as u8, self.rest.trim_start());
        if let Some(rest) = after.strip_prefix('!') {
            self.rest = rest;
            return Ok(size);
        }
        let Some(number) = after.strip_prefix(['p', 'P']).map(str::trim_start) else { return Ok(1) };
        let rest = number.trim_start_matches(|it: char| it.is_ascii_digit());
        let digits = &number[..number.len() - rest.len()];
        let is_spaced = after.len() < self.rest.len();
        let name_length = self.rules.kind_at_start(after).map(|(_, rest)| after.len() - rest.len());
        let is_name = name_length.is_some_and(|length| digits.is_empty() || is_spaced && length > 1);
        match digits.parse() {
            _ if is_name => Ok(1),
            Ok(count) if (1..=size).contains(&count) => {
                self.rest = rest;
                Ok(count)
            }
            _ => Err(format!(
                "'p' needs a number from 1 to {size}, which is how many pieces there are to choose from"
            )),
        }
    }
}
