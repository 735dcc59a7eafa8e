//! Reads drawings of wells, and queues of pieces.

use super::{Fault, Piece, Rules, kind_named};
use crate::limits::{MAX_CURSOR_HEIGHT, MAX_CURSOR_WIDTH, MAX_DRAWN_QUEUE, MAX_ROWS, MAX_WIDTH};
use crate::spec::{Hue, Layout, RuleSpec, Well};
use crate::{Block, Board, Dealt, Hues, Kind, Links};

/// Rows from the bottom up, all of one width.
pub(crate) type Rows = Vec<Vec<Option<Block>>>;

/// A trigger's drawings, each with its queue.
#[derive(Debug)]
pub(crate) struct Drawings(pub Vec<(Rows, Vec<Dealt>)>);

impl Drawings {
    pub(super) fn read(spec: &RuleSpec, pieces: &[Piece], layout: &Layout, key: &str) -> Result<Self, Fault> {
        if layout.queues.len() > layout.boards.len() {
            return Err(Fault::at(
                &format!("{key}.queues"),
                "there are more queues than `boards`: give each one board",
            ));
        }
        let read = |(index, text): (usize, &String)| {
            let rows = rows(spec, text).map_err(|why| Fault::at(&format!("{key}.boards.{index}"), why))?;
            let pieces = layout
                .queues
                .get(index)
                .map_or(Ok(Vec::new()), |text| queue(spec, pieces, text))
                .and_then(|pieces| {
                    let too_long =
                        || format!("the queue has {} pieces: the limit is {MAX_DRAWN_QUEUE}", pieces.len());
                    if pieces.len() > MAX_DRAWN_QUEUE { Err(too_long()) } else { Ok(pieces) }
                });
            Ok((rows, pieces.map_err(|why| Fault::at(&format!("{key}.queues.{index}"), why))?))
        };
        layout.boards.iter().enumerate().map(read).collect::<Result<_, _>>().map(Self)
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '/']).map(str::trim).filter(|row| !row.is_empty())
}

fn rows(spec: &RuleSpec, text: &str) -> Result<Rows, String> {
    let lines: Vec<_> = lines(text).collect();
    let read = |(line, number): (&&str, usize)| {
        let cell = |mark: char| {
            match mark {
            '.' => Ok(None),
            '#' => Ok(Some(Block::Garbage(0))),
            '=' => Ok(Some(Block::Fixed)),
            _ if !spec.colours.hues.is_empty() => match Hue::from_letter(mark) {
                Some(hue) => Ok(Some(if mark.is_lowercase() { Block::Germ(hue) } else { Block::Colour(hue) })),
                None => Err(format!("row {number} has {mark:?}: use R, G, B, Y, P or O (small for a germ), `#` for nuisance, or `.`")),
            },
            _ => kind_named(spec, mark.encode_utf8(&mut [0; 4])).map(|kind| Some(Block::Piece(kind))).ok_or_else(|| {
                format!("row {number} has {mark:?}: use `#` for a block, `.` for none, `=` for a fixed cell, or a piece's letter")
            }),
        }
        };
        let cells = line.chars().map(cell).collect::<Result<Vec<_>, _>>()?;
        let (own, first) = (cells.len(), lines[0].chars().count());
        if own == first {
            Ok(cells)
        } else {
            Err(format!("row {number} has {own} cells, and row 1 has {first}: make them equal"))
        }
    };
    let mut rows = lines.iter().zip(1..).map(read).collect::<Result<Rows, _>>()?;
    if !spec.hangs() {
        rows.reverse();
    }
    Ok(rows)
}

/// A drawing of the whole width of `board`.
pub(super) fn whole_rows(spec: &RuleSpec, text: &str, board: &Board) -> Result<Rows, String> {
    let (rows, width, height) = (rows(spec, text)?, board.width(), board.height());
    match rows.first().map(Vec::len) {
        Some(own) if own != width => Err(format!("the rows have {own} cells, and the well is {width} wide")),
        _ if rows.len() > height => Err(format!("there are {} rows, and the well has {height}", rows.len())),
        _ => Ok(rows),
    }
}

/// Names parted by spaces or commas. A word that is no name is a run of one-letter names.
pub(super) fn queue(spec: &RuleSpec, pieces: &[Piece], text: &str) -> Result<Vec<Dealt>, String> {
    let has_letters = spec.pieces.iter().any(|piece| piece.name.chars().count() == 1);
    let mut queue = Vec::new();
    for word in text.split(|mark: char| mark.is_whitespace() || mark == ',').filter(|word| !word.is_empty()) {
        match dealt(spec, pieces, word) {
            Err(_) if has_letters && !word.contains(':') => {
                for letter in word.chars() {
                    queue.push(dealt(spec, pieces, &letter.to_string())?);
                }
            }
            read => queue.push(read?),
        }
    }
    Ok(queue)
}

/// One piece, by its name, its colours, or both with a colon between.
pub(super) fn dealt(spec: &RuleSpec, pieces: &[Piece], word: &str) -> Result<Dealt, String> {
    if spec.colours.hues.is_empty() || kind_named(spec, word).is_some() {
        return piece(spec, word).map(|kind| Dealt { kind, hues: Hues::NONE });
    }
    let (name, colours) = word.split_once(':').map_or((None, word), |(name, colours)| (Some(name), colours));
    let hues: Hues = colours.parse().map_err(|why| format!("there is no piece {word:?}: {why}"))?;
    let fits =
        |kind: &Kind| pieces.get(kind.index()).is_some_and(|it| it.facings()[0].cells().len() == hues.len());
    let kind = match name {
        Some(name) => Some(piece(spec, name)?).filter(fits),
        None => (0..pieces.len()).map(Kind::new).find(fits),
    };
    kind.map(|kind| Dealt { kind, hues })
        .ok_or_else(|| format!("{word:?} is no piece: give one colour for each block"))
}

/// A drawing of joins, whose rows lie over those of a board from the bottom.
pub(super) fn links(text: &str) -> Result<Links, String> {
    let lines: Vec<_> = lines(text).collect();
    let mut links = vec![[0; 2]; lines.len()];
    for ((y, line), number) in lines.iter().rev().enumerate().zip((1..=lines.len()).rev()) {
        for (x, mark) in line.chars().take(MAX_WIDTH).enumerate() {
            match mark {
                '>' => links[y][0] |= 1 << x,
                '<' => links[y][0] |= 1 << x >> 1,
                '^' => links[y][1] |= 1 << x,
                'v' | 'V' if y > 0 => links[y - 1][1] |= 1 << x,
                '.' => {}
                _ => {
                    return Err(format!(
                        "row {number} has {mark:?}: point to a partner with `<`, `>`, `^` or `v`, or use `.`"
                    ));
                }
            }
        }
    }
    Ok(links)
}

impl Rules {
    /// Reads a drawing of a stack, as `start.board` is written, into rows from row 0 on.
    pub fn read_board(&self, text: &str) -> Result<Vec<Vec<Option<Block>>>, String> {
        whole_rows(self.spec(), text, &self.0.empty_board)
    }

    /// Reads a drawing of joins, as `start.links` is written.
    pub fn read_links(&self, text: &str) -> Result<Links, String> {
        links(text)
    }

    /// A block as such a drawing has it.
    pub fn mark_of(&self, block: Block) -> char {
        match block {
            Block::Fixed => '=',
            Block::Colour(hue) => hue.letter(),
            Block::Germ(hue) => hue.letter().to_ascii_lowercase(),
            Block::Piece(kind) if !self.has_colours() => self.piece(kind).name().parse().unwrap_or('#'),
            _ => '#',
        }
    }

    /// The piece that [`Rules::name_of`] gives this name. The error says why there is none.
    pub fn dealt_named(&self, name: &str) -> Result<Dealt, String> {
        dealt(self.spec(), self.pieces(), name.trim())
    }
}

pub(super) fn piece(spec: &RuleSpec, name: &str) -> Result<Kind, String> {
    kind_named(spec, name).ok_or_else(|| {
        let names: Vec<_> = spec.pieces.iter().map(|piece| piece.name.as_str()).collect();
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        format!("there is no piece {name:?}: these rules have {names}")
    })
}

/// The well in blocks, and its board with only the fixed cells.
pub(super) fn well(spec: &RuleSpec) -> Result<(Well, Board), Fault> {
    let Well { width, height, hidden, scale, floor, walls: [left, right], .. } = spec.well;
    let (width, height, hidden) = (width / scale, height / scale, hidden.div_ceil(scale));
    let hidden = if spec.cursor.is_some() { 0 } else { hidden };
    for (key, size, most) in
        [("well.width", width, MAX_CURSOR_WIDTH), ("well.height", height, MAX_CURSOR_HEIGHT)]
    {
        if spec.cursor.is_some() && usize::from(size) > most {
            return Err(Fault::at(
                key,
                format!("{size} is too many for a game with a cursor: use at most {most}"),
            ));
        }
    }
    if width.min(height) < 4 {
        let problem =
            format!("that leaves {width} × {height} blocks, and the least is 4 × 4: make the well larger");
        return Err(Fault::at("well.scale", problem));
    }
    if left + right >= width {
        return Err(Fault::at("well.walls", format!("these fill a well {width} wide: use fewer columns")));
    }
    if floor >= height {
        return Err(Fault::at("well.floor", format!("this fills a well {height} high: use fewer rows")));
    }
    let mut board =
        Board::new(width, (height + hidden).min(MAX_ROWS as u8), spec.well.ceiling.then_some(height));
    let drawn = whole_rows(spec, &spec.well.fixed, &board).map_err(|why| Fault::at("well.fixed", why))?;
    board.top_row_sticks = spec.well.top_row_sticks;
    let full = board.full_row();
    for y in 0..board.height() {
        let drawn = drawn
            .get(y)
            .into_iter()
            .flatten()
            .rev()
            .fold(0, |row, cell| row << 1 | u32::from(cell.is_some()));
        let open = if y < floor.into() { 0 } else { full >> right >> left << left };
        board.fix(y, drawn | (full & !open));
    }
    Ok((Well { width, height, hidden, ..spec.well.clone() }, board))
}

/// For each kind, the kind that is its mirror image, or else itself.
pub(super) fn mirror_images(pieces: &[Piece]) -> Vec<Kind> {
    let image = |(own, piece): (usize, &Piece)| {
        let facing = &piece.facings()[0];
        let mirrored = facing.outline.masks.map(|row| row.reverse_bits() >> (32 - facing.outline.width));
        let is_image = |other: &Piece| other.facings().iter().any(|facing| facing.outline.masks == mirrored);
        Kind::new(if is_image(piece) { own } else { pieces.iter().position(is_image).unwrap_or(own) })
    };
    pieces.iter().enumerate().map(image).collect()
}
