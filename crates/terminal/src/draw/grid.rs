//! Blocks on a grid, as lines of text at any scale: a well's inside, a preview, the logo.

use ratatui::{
    style::{Color, Style},
    text::{Line, Span},
};
use stackwell_scene::{Block, BlockStyle, Field, Rgb, Role, Shape, theme::mix};

use super::{
    canvas::Lines,
    colour,
    tile::{self, Glyph, Part},
};
use crate::look::{Depth, Look};

/// How large a cell is drawn. At every scale but `Narrow` it is about square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scale {
    /// One column, and half a row.
    Half,
    /// One character, which is the least that can show an emblem.
    Narrow,
    /// This many rows, and twice as many columns.
    Rows(u16),
}

impl Scale {
    pub(super) const NORMAL: Self = Self::Rows(1);

    /// The scale of a cell that is `times` as large, or as near under that as characters allow.
    pub(super) fn times(self, times: u8) -> Self {
        match self {
            _ if times < 2 => self,
            Self::Half | Self::Narrow => Self::Rows((times / 2).into()),
            Self::Rows(rows) => Self::Rows(rows * u16::from(times)),
        }
    }

    pub(super) fn columns(self, cells: u8) -> u16 {
        match self {
            Self::Half | Self::Narrow => cells.into(),
            Self::Rows(rows) => 2 * rows * u16::from(cells),
        }
    }

    pub(super) fn rows(self, cells: u8) -> u16 {
        match self {
            Self::Half => cells.div_ceil(2).into(),
            Self::Narrow => cells.into(),
            Self::Rows(rows) => rows * u16::from(cells),
        }
    }
}

pub(super) struct Grid {
    width: u8,
    height: u8,
    cells: Vec<Option<Block>>,
    /// The colour behind the lowest rows, which also get a dot in each empty cell, and how many they are.
    board: (Rgb, u8),
    /// The columns of the board that are tinted, a bit each.
    tinted: u32,
    /// The row that rests on the line which the stack must keep under.
    limit: Option<u16>,
}

impl Grid {
    pub(super) fn new(width: u8, height: u8) -> Self {
        Self {
            width,
            height,
            cells: vec![None; usize::from(width) * usize::from(height)],
            board: ([0; 3], 0),
            tinted: 0,
            limit: None,
        }
    }

    pub(super) fn of(shape: &Shape) -> Self {
        let mut grid = Self::new(shape.width, shape.height);
        shape.tiles.iter().for_each(|&(x, y, tile)| grid.set(Block::new(x, y, tile, Role::Stack)));
        grid
    }

    pub(super) fn with_board(self, color: Rgb, rows: u8) -> Self {
        Self { board: (color, rows), ..self }
    }

    pub(super) fn with_guides(self, field: &Field) -> Self {
        Self { tinted: field.tinted, limit: field.limit.map(u16::from), ..self }
    }

    fn is_tinted(&self, x: u16) -> bool {
        self.tinted.checked_shr(x.into()).is_some_and(|bits| bits & 1 == 1)
    }

    /// A block outside the grid is left out.
    pub(super) fn set(&mut self, block: Block) {
        let y = (f32::from(block.y) + block.lift).round();
        if block.x < self.width && (0.0..f32::from(self.height)).contains(&y) && block.size > 0.0 {
            self.cells[y as usize * usize::from(self.width) + usize::from(block.x)] = Some(block);
        }
    }

    fn get(&self, x: u16, y: u16) -> Option<&Block> {
        self.cells.get(usize::from(y) * usize::from(self.width) + usize::from(x))?.as_ref()
    }

    /// The grid's lines of text, from the top down.
    pub(super) fn lines(&self, look: Look, scale: Scale) -> Lines {
        let line = |row| {
            let mut spans: Vec<Span> = Vec::new();
            for column in 0..scale.columns(self.width) {
                let (character, style) = match scale {
                    Scale::Half => self.halves(look, column, 2 * row),
                    Scale::Narrow => self.narrow(look, column, row),
                    Scale::Rows(rows) => self.whole(look, column, row, rows),
                };
                match spans.last_mut().filter(|span| span.style == style) {
                    Some(span) => span.content.to_mut().push(character),
                    None => spans.push(Span::styled(character.to_string(), style)),
                }
            }
            Line::from(spans)
        };
        (0..scale.rows(self.height)).rev().map(line).collect()
    }

    fn behind(&self, look: Look, x: u16, y: u16) -> Style {
        match y < self.board.1.into() {
            true if self.is_tinted(x) && look.rich() => {
                look.bg(mix(self.board.0, look.palette.heading, 0.25))
            }
            true => look.bg(self.board.0),
            false => Style::new(),
        }
    }

    /// One character of a cell that is `rows` high. `row` counts up from the floor.
    fn whole(&self, look: Look, column: u16, row: u16, rows: u16) -> Glyph {
        let (x, y) = (column / (2 * rows), row / rows);
        let part = Part { column: column % (2 * rows), row: rows - 1 - row % rows, rows };
        let (character, style) = match self.get(x, y) {
            Some(block) => tile::glyph(look, block, part),
            None if self.limit == Some(y) && part.row + 1 == rows => ('_', look.fg(look.palette.warning)),
            None if y < self.board.1.into() && self.is_tinted(x) && !look.rich() => ('\'', Style::new()),
            None if y < self.board.1.into() && (part.column, part.row) == (rows, rows / 2) => (
                '·',
                if look.rich() {
                    look.fg(mix(self.board.0, look.palette.wall, 0.4))
                } else {
                    Style::new().dim()
                },
            ),
            None => (' ', Style::new()),
        };
        (character, self.behind(look, x, y).patch(style))
    }

    /// A whole cell in one character. A germ has its letter, as nothing else would tell it from a ghost.
    fn narrow(&self, look: Look, x: u16, y: u16) -> Glyph {
        let Some((block, emblem)) = self.get(x, y).and_then(|it| Some((it, it.tile.emblem?))) else {
            return self.whole(look, 2 * x + 1, y, 1);
        };
        let sign = match block.role {
            Role::Ghost if block.tile.style != BlockStyle::Outline => '.',
            _ if block.tile.style == BlockStyle::Germ => emblem.letter().to_ascii_lowercase(),
            _ => colour::sign(look, &block.tile, emblem),
        };
        (sign, self.behind(look, x, y).patch(colour::body(look, block)))
    }

    /// The cell at `y` and the one above it, in one character.
    fn halves(&self, look: Look, x: u16, y: u16) -> Glyph {
        let blocks = [y + 1, y].map(|y| self.get(x, y).filter(|block| block.size >= 0.5));
        // Where colour cannot be relied on, one emblem says more than two colours do.
        let needs_sign = |block: &&Block| {
            block.tile.emblem.is_some() && (block.tile.mark.is_some() || look.depth == Depth::Mono)
        };
        let is_signed = |&y: &u16| self.get(x, y).filter(needs_sign).is_some_and(|it| !tile::is_hollow(it));
        if let Some(y) = [y + 1, y].into_iter().find(is_signed) {
            return self.narrow(look, x, y);
        }
        // With no dim colours, a ghost can only be told apart by a character of its own.
        let shown = blocks.map(|block| block.filter(|block| look.rich() || !tile::is_hollow(block)));
        let [upper, lower] = shown.map(|block| block.map(|block| look.color(tile::color(look, block))));
        let [top, bottom, both] = if look.unicode { ['▀', '▄', '█'] } else { ['"', 'o', '8'] };
        let behind = self.behind(look, x, y);
        match (upper, lower, blocks) {
            (Some(upper), Some(lower), _) if upper == lower || !look.unicode => (both, behind.fg(upper)),
            // `Reset` means the text colour only as a foreground, so that half takes the foreground.
            (Some(upper), Some(Color::Reset), _) => (bottom, Style::new().fg(Color::Reset).bg(upper)),
            (Some(upper), Some(lower), _) => (top, Style::new().fg(upper).bg(lower)),
            (Some(upper), None, _) => (top, behind.fg(upper)),
            (None, Some(lower), _) => (bottom, behind.fg(lower)),
            (.., [Some(_), Some(_)]) => (':', behind),
            (.., [Some(_), None]) => ('\'', behind),
            (.., [None, Some(_)]) => ('.', behind),
            _ if self.limit == Some(y) => ('_', behind.patch(look.fg(look.palette.warning))),
            _ if self.limit == Some(y + 1) => ('-', behind.patch(look.fg(look.palette.warning))),
            _ if y < self.board.1.into() && self.is_tinted(x) && !look.rich() => ('|', behind),
            _ => (' ', behind),
        }
    }
}
