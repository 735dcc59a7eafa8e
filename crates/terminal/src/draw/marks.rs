//! What a field shows while the player draws in it: the cell cursor and the pivot.

use ratatui::{layout::Rect, style::Style};
use stackwell_scene::{Field, Tone};

use super::{canvas::Canvas, grid::Scale};
use crate::pointer::Target;

/// `board` is where the field's visible rows are.
pub(super) fn draw(canvas: &mut Canvas, field: &Field, board: Rect, scale: Scale) {
    if field.takes_pointer {
        canvas.targets.push((board, Target::Cells(board, (field.width, field.height))));
    }
    let bright = canvas.look.tone(Tone::Bright);
    let mut mark = |x: u16, up: u16, character: char, style: Style| {
        let at = (board.x + x, board.bottom().saturating_sub(up));
        if let Some(cell) = canvas.buffer.cell_mut(at).filter(|_| board.contains(at.into())) {
            // A block that is drawn in the foreground colour has to stay in sight behind the mark.
            let bg = if cell.symbol() == "█" { cell.fg } else { cell.bg };
            cell.set_char(character).set_style(style.bg(bg));
        }
    };
    if let Some([x, y]) = field.pivot {
        let up = y / f32::from(field.height.max(1)) * f32::from(board.height);
        mark((x * f32::from(scale.columns(1))) as u16, up.ceil() as u16, 'o', bright);
    }
    match (field.cursor, scale) {
        (None, _) => {}
        (Some((x, y)), Scale::Half) => {
            mark(x.into(), scale.rows(y + 1), ['v', '^'][usize::from(y % 2)], bright)
        }
        (Some((x, y)), Scale::Narrow) => mark(x.into(), scale.rows(y + 1), '+', bright),
        (Some((x, y)), Scale::Rows(_)) => {
            for up in scale.rows(y) + 1..=scale.rows(y + 1) {
                mark(scale.columns(x), up, '[', bright.reversed());
                mark(scale.columns(x + 1) - 1, up, ']', bright.reversed());
            }
        }
    }
}
