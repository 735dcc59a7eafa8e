//! What a field shows while the player draws in it: the cell cursor and the pivot.

use eframe::egui::{Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use stackwell_scene::Field;

use crate::{canvas::Canvas, events::Target};

/// `board` is where the field's visible rows are.
pub(crate) fn draw(canvas: &mut Canvas, field: &Field, board: Rect) {
    let cell = board.width() / f32::from(field.width.max(1));
    let point = |x: f32, y: f32| board.left_bottom() + vec2(x, -y) * cell;
    let line = canvas.thickness(cell / 14.0);
    if field.takes_pointer {
        let risen = board.translate(vec2(0.0, -field.risen() * cell));
        canvas.target(board.union(risen), Target::Cells(risen, (field.width, field.height)));
    }
    if let Some([x, y]) = field.pivot {
        canvas.add(Shape::circle_filled(point(x, y), cell * 0.19, canvas.palette.well));
        canvas.add(Shape::circle_stroke(point(x, y), cell * 0.12, Stroke::new(line, canvas.palette.text)));
    }
    if let Some((x, y)) = field.cursor {
        let square = Rect::from_center_size(point(f32::from(x) + 0.5, f32::from(y) + 0.5), Vec2::splat(cell));
        for (width, color) in [(2.0 * line, canvas.palette.well), (line, canvas.palette.accent)] {
            canvas.add(Shape::rect_stroke(square, 0, Stroke::new(width, color), StrokeKind::Middle));
        }
    }
}
