//! The characters of a block that has an emblem. Each shows its colour's symbol, or failing that its letter.

use ratatui::style::Style;
use stackwell_scene::{
    Block, BlockStyle, Emblem, Joins, Mark, Tile,
    theme::{BLACK, mix},
};

use super::tile::{self, Glyph, Part};
use crate::look::Look;

/// The one character that names a block. As in a drawing, a germ's letter is in lower case.
pub(super) fn sign(look: Look, tile: &Tile, emblem: Emblem) -> char {
    match tile.mark {
        None | Some(Mark::Pattern(_)) if look.rich() && look.unicode => emblem.symbol(),
        _ if tile.style == BlockStyle::Germ => emblem.letter().to_ascii_lowercase(),
        _ => emblem.letter(),
    }
}

/// Solid blocks are dark on their colour, and germs and ghosts their colour on dark.
pub(super) fn body(look: Look, block: &Block) -> Style {
    let (own, lit) = (block.tile.color, tile::color(look, block));
    match block.tile.style {
        _ if tile::is_hollow(block) && look.rich() => look.fg(mix(look.palette.well, own, 0.75)),
        _ if tile::is_hollow(block) => look.fg(own).dim(),
        BlockStyle::Germ => look.fg(lit).patch(look.bg(mix(look.palette.well, lit, 0.2))).bold(),
        _ if look.rich() => look.fg(mix(own, BLACK, 0.72)).patch(look.bg(lit)),
        _ if block.glow > 0.2 => look.fg(own).bold(),
        _ => look.fg(own).reversed(),
    }
}

pub(super) fn glyph(look: Look, block: &Block, emblem: Emblem, part: Part) -> Glyph {
    let (sign, body) = (sign(look, &block.tile, emblem), body(look, block));
    if part.rows == 1 {
        small(look, block, sign, body, part.column)
    } else {
        large(look, block, sign, body, part)
    }
}

/// Two characters: the sign, and one that shows what the block is and how it is joined.
fn small(look: Look, block: &Block, sign: char, body: Style, column: u16) -> Glyph {
    let Joins { left, right, up, down } = block.tile.joins;
    let edge = if look.rich() && look.unicode { '▕' } else { '|' };
    let pair = match block.tile.style {
        BlockStyle::Outline => ['[', sign],
        _ if tile::is_hollow(block) => [sign, '.'],
        BlockStyle::Germ => [sign, '*'],
        BlockStyle::Stone => [sign, sign],
        BlockStyle::Pill if right && !left => ['(', sign],
        BlockStyle::Pill if left && !right => [sign, ')'],
        BlockStyle::Pill if down && !up => [sign, '\\'],
        BlockStyle::Pill if up && !down => [sign, '/'],
        _ => [sign, if right { ' ' } else { edge }],
    };
    // A line under a block parts it from the one beneath.
    let is_solid = !tile::is_hollow(block) && block.tile.style != BlockStyle::Germ;
    (pair[usize::from(column)], if is_solid && !down { body.underlined() } else { body })
}

fn large(
    look: Look,
    block: &Block,
    sign: char,
    body: Style,
    part @ Part { column, row, rows }: Part,
) -> Glyph {
    let (style, edges) = (block.tile.style, tile::Edges::of(block.tile.joins, part));
    let is_middle = (rows - 1..=rows).contains(&column);
    let is_corner = (edges.left || edges.right) && (edges.top || edges.bottom);
    let is_fine = look.rich() && look.unicode;
    let character = match style {
        _ if is_middle && row == rows / 2 => sign,
        BlockStyle::Outline => tile::outline(edges, ['┌', '┐', '└', '┘', '─', '│']),
        _ if tile::is_hollow(block) => ' ',
        BlockStyle::Blob if is_middle && row + 1 == rows / 2 => {
            if is_fine {
                '•'
            } else {
                'o'
            }
        }
        BlockStyle::Germ if is_middle && row + 1 == rows / 2 => ['>', '<'][usize::from(column == rows)],
        BlockStyle::Germ => tile::outline(edges, ['\\', '/', '/', '\\', '|', '-']),
        _ if is_middle && row + 1 == rows / 2 && rows == 2 => sign,
        BlockStyle::Panel if edges.right => {
            if is_fine {
                '▕'
            } else {
                '|'
            }
        }
        BlockStyle::Panel => ' ',
        _ if is_corner && is_fine => {
            return (tile::outline(edges, ['▟', '▙', '▜', '▛', ' ', ' ']), look.fg(tile::color(look, block)));
        }
        _ => tile::outline(edges, ['/', '\\', '\\', '/', ' ', ' ']),
    };
    (character, if style == BlockStyle::Panel && edges.bottom { body.underlined() } else { body })
}
