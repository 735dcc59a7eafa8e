//! What makes a well readable at speed: the next pieces over it, and a dim stack with a line round it.

use ratatui::{layout::Rect, text::Span};
use stackwell_scene::{
    Block, BlockStyle, Field, NextAbove, Role,
    theme::{BLACK, StackLook, mix},
};

use super::{
    canvas::Canvas,
    grid::{Grid, Scale},
};

/// Draws the next piece over the columns in which it will enter, and the one after it small. `strip` is their room.
pub(super) fn next(canvas: &mut Canvas, above: &NextAbove, field: &Field, strip: Rect, scale: Scale) {
    let Some((first, later)) = above.shapes.split_first() else { return };
    let look = canvas.look;
    let mut x = strip.x + strip.width.saturating_sub(scale.columns(first.width)) / 2;
    if field.scale() == 1 {
        x = strip.x + scale.columns(field.width.saturating_sub(first.width) / 2);
    }
    if x >= strip.x + 5 {
        canvas.line(Span::styled("Next", look.heading()), strip);
    }
    let height = scale.rows(first.height).min(strip.height);
    let place =
        Rect { x, y: strip.y + (strip.height - height) / 2, width: scale.columns(first.width), height };
    canvas.lines(Grid::of(first).lines(look, scale), place);
    let mut x = (strip.x + strip.width / 2 + scale.columns(2) + 2).max(place.right() + 1);
    for shape in later {
        let place = Rect { x, y: strip.bottom() - Scale::Half.rows(shape.height).min(strip.height), ..strip };
        canvas.lines(Grid::of(shape).lines(look, Scale::Half), Rect { width: shape.width.into(), ..place });
        x += u16::from(shape.width) + 1;
    }
}

/// `block`, darker if it is part of a stack that is dimmed. Few colours cannot be darkened without being confused.
pub(super) fn dimmed(canvas: &Canvas, field: &Field, mut block: Block) -> Block {
    let is_dim = field.stack_look(&canvas.theme.layout) != StackLook::Plain && field.ceremony.is_none();
    if is_dim && block.role == Role::Stack && canvas.look.rich() {
        block.tile.color = mix(block.tile.color, BLACK, 0.45);
    }
    block
}

/// A character has room for one side of the line, and the top matters most.
pub(super) fn outline(canvas: &mut Canvas, field: &Field, board: Rect, scale: Scale) {
    let look = canvas.look;
    let is_on = field.stack_look(&canvas.theme.layout) == StackLook::Outlined && field.ceremony.is_none();
    if !(is_on && look.rich() && look.unicode && scale >= Scale::NORMAL) {
        return;
    }
    for (block, [top, right, bottom, left]) in field.outline() {
        if block.y >= field.height
            || block.lift != 0.0
            || block.tile.mark.is_some()
            || block.tile.style == BlockStyle::Bracket
        {
            continue;
        }
        let (x, y) = (board.x + scale.columns(block.x), board.bottom() - scale.rows(block.y + 1));
        let square = Rect::new(x, y, scale.columns(1), scale.rows(1));
        for at in square.positions() {
            let sides = [
                (top && at.y == y, '▔'),
                (left && at.x == x, '▏'),
                (right && at.x + 1 == square.right(), '▕'),
                (bottom && at.y + 1 == square.bottom(), '▁'),
            ];
            if let Some(((_, sign), cell)) = sides.into_iter().find(|it| it.0).zip(canvas.buffer.cell_mut(at))
            {
                cell.set_char(sign).set_style(look.fg(look.palette.text));
            }
        }
    }
}
