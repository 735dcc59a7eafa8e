//! The characters and colours of one block.

use ratatui::style::Style;
use stackwell_scene::{
    Block, BlockStyle, Joins, Mark, Rgb, Role,
    theme::{BLACK, Skin, WHITE, mix},
};

use crate::look::{Depth, Look};

pub(super) type Glyph = (char, Style);

/// One character of a block that is `rows` high and twice as wide.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) column: u16,
    pub(super) row: u16,
    pub(super) rows: u16,
}

/// The edges of its body that a [`Part`] lies on.
#[derive(Clone, Copy)]
pub(super) struct Edges {
    pub(super) left: bool,
    pub(super) right: bool,
    pub(super) top: bool,
    pub(super) bottom: bool,
}

impl Edges {
    pub(super) fn of(joins: Joins, part: Part) -> Self {
        Self {
            left: part.column == 0 && !joins.left,
            right: part.column + 1 == 2 * part.rows && !joins.right,
            top: part.row == 0 && !joins.up,
            bottom: part.row + 1 == part.rows && !joins.down,
        }
    }
}

/// The block's colour in this theme.
fn own_color(look: Look, block: &Block) -> Rgb {
    look.blocks.colour_of(&block.tile, &look.palette)
}

/// The one colour that stands for the whole block.
pub(super) fn color(look: Look, block: &Block) -> Rgb {
    let own = own_color(look, block);
    match block.tile.style {
        _ if is_hollow(block) => mix(look.palette.well, own, 0.4),
        BlockStyle::Wall => mix(own, BLACK, 0.35),
        BlockStyle::Rimmed => mix(own, WHITE, 0.85),
        _ => mix(own, WHITE, block.glow),
    }
}

/// Whether it only marks a place, as a ghost does.
pub(super) fn is_hollow(block: &Block) -> bool {
    block.role == Role::Ghost
        || matches!(block.tile.style, BlockStyle::Faint | BlockStyle::Outline | BlockStyle::Dotted)
}

pub(super) fn glyph(look: Look, block: &Block, part: Part) -> Glyph {
    let (tile, edges) = (block.tile, Edges::of(block.tile.joins, part));
    let fg = look.fg(own_color(look, block));
    match tile.style {
        _ if block.size < 0.35 => ('·', look.fg(color(look, block))),
        _ if block.size < 0.7 => ('▒', look.fg(color(look, block))),
        _ if let Some(emblem) = tile.emblem => super::colour::glyph(look, block, emblem, part),
        BlockStyle::Wall if look.rich() => (' ', look.bg(color(look, block))),
        BlockStyle::Wall => ('/', fg),
        BlockStyle::Bracket if part.rows == 1 => (['[', ']'][usize::from(part.column)], fg.bold()),
        BlockStyle::Bracket => (outline(edges, ['┌', '┐', '└', '┘', ' ', '│']), fg.bold()),
        BlockStyle::Outline if part.rows == 1 => (['[', ']'][usize::from(part.column)], fg),
        BlockStyle::Outline => (outline(edges, ['┌', '┐', '└', '┘', '─', '│']), fg),
        BlockStyle::Dotted if part.rows == 1 => (':', fg),
        BlockStyle::Dotted => (outline(edges, [':', ':', ':', ':', '·', ':']), fg),
        BlockStyle::Faint if tile.mark.is_some() => (mark(block, part).unwrap_or(' '), fg),
        BlockStyle::Faint if look.depth == Depth::True => {
            (' ', look.bg(mix(look.palette.well, own_color(look, block), 0.3)))
        }
        BlockStyle::Faint => ('░', fg),
        _ if look.depth == Depth::Mono => {
            let style = if block.glow > 0.5 { Style::new().bold() } else { Style::new().reversed() };
            (mark(block, part).or(tile.letter).unwrap_or('#'), style)
        }
        _ => {
            let (character, style) = if look.rich() && look.unicode {
                shaded(look, block, part, edges)
            } else {
                plain(look, block, edges)
            };
            match mark(block, part) {
                Some(mark) if look.rich() => {
                    (mark, style.patch(look.fg(contrast(color(look, block)))).bold())
                }
                Some(mark) => (mark, style),
                None => (character, style),
            }
        }
    }
}

/// What this part of a block shows of its mark.
fn mark(block: &Block, Part { column, row, rows }: Part) -> Option<char> {
    let (character, columns) = match block.tile.mark? {
        Mark::Letter(letter) => (letter, rows - 1..rows),
        Mark::Pattern(pattern) => (pattern.character(), rows - 1..rows + 1),
    };
    (row == (rows - 1) / 2 && columns.contains(&column)).then_some(character)
}

fn contrast([red, green, blue]: Rgb) -> Rgb {
    if 3 * u16::from(red) + 6 * u16::from(green) + u16::from(blue) > 1000 { BLACK } else { WHITE }
}

/// `characters` are the four corners, a horizontal edge and a vertical one.
pub(super) fn outline(Edges { left, right, top, bottom }: Edges, characters: [char; 6]) -> char {
    match (top || bottom, left || right) {
        (true, true) => characters[2 * usize::from(bottom) + usize::from(right)],
        (true, false) => characters[4],
        (false, true) => characters[5],
        (false, false) => ' ',
    }
}

fn shaded(look: Look, block: &Block, part: Part, edges: Edges) -> Glyph {
    let face = color(look, block);
    let (light, dark) = (mix(face, WHITE, 0.45), mix(face, BLACK, 0.45));
    let on = |fg, bg| look.fg(fg).patch(look.bg(bg));
    // In a pale well, a pale block has only its edge to be seen by.
    let is_boxed = look.blocks.skin == Skin::Lcd && block.tile.style != BlockStyle::Flat;
    let edge = if look.palette.is_light() && contrast(face) == BLACK { look.palette.text } else { light };
    match look.blocks.style_of(&block.tile) {
        _ if is_boxed && part.rows == 1 => (['[', ']'][usize::from(part.column)], on(edge, face).bold()),
        _ if is_boxed => (outline(edges, ['┌', '┐', '└', '┘', '─', '│']), on(edge, face).bold()),
        BlockStyle::Flat => (' ', look.bg(face)),
        BlockStyle::Rimmed if part.rows == 1 => {
            (['[', ']'][usize::from(part.column)], on(own_color(look, block), face).bold())
        }
        BlockStyle::Rimmed => (
            outline(
                edges,
                ['▛', '▜', '▙', '▟', if edges.top { '▀' } else { '▄' }, if edges.left { '▌' } else { '▐' }],
            ),
            on(own_color(look, block), face),
        ),
        BlockStyle::Glint if edges.left && edges.top => ('▘', on(WHITE, face)),
        BlockStyle::Glint if edges.right => ('▕', on(look.palette.well, face)),
        BlockStyle::Glint => (if edges.bottom { '▁' } else { ' ' }, on(look.palette.well, face)),
        _ => {
            // A character has two colours, so its background shows the sides and its foreground the foot.
            let bg = match (edges.left, edges.right) {
                (true, _) => mix(face, WHITE, 0.14),
                (_, true) => mix(face, BLACK, 0.1),
                _ => face,
            };
            match (edges.bottom, edges.top) {
                (true, _) => ('▁', on(dark, bg)),
                (_, true) => ('▔', on(light, bg)),
                _ => (' ', on(dark, bg)),
            }
        }
    }
}

fn plain(look: Look, block: &Block, edges: Edges) -> Glyph {
    let character = match edges {
        _ if block.tile.style == BlockStyle::Flat => ' ',
        Edges { left: true, .. } => '[',
        Edges { right: true, .. } => ']',
        Edges { bottom: true, .. } => '_',
        _ => ' ',
    };
    let face = color(look, block);
    if look.rich() {
        (character, look.fg(mix(face, BLACK, 0.5)).patch(look.bg(face)))
    } else {
        (character, look.fg(face).reversed())
    }
}
