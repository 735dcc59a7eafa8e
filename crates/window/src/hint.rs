//! Keys drawn as key caps, with what they do.

use eframe::egui::{Align, Align2, Pos2, Rect, Shape, Vec2, pos2, vec2};
use stackwell_scene::Hint;

use crate::{canvas::Canvas, events::Target, palette};

/// A hint's height, in units.
pub(crate) const HEIGHT: f32 = 20.0;

/// Draws a hint rightward from `at`, the middle of its left edge, within `width`. Returns the width used.
pub(crate) fn draw(canvas: &mut Canvas, hint: &Hint, at: Pos2, width: f32) -> f32 {
    let unit = canvas.unit;
    let mut x = at.x;
    for key in &hint.keys {
        x += cap(canvas, key, pos2(x, at.y)) + 3.0 * unit;
    }
    x += 4.0 * unit;
    let right = canvas
        .text(&hint.label, 14.0, at.x + width - x, pos2(x, at.y), Align2::LEFT_CENTER, canvas.palette.muted)
        .right();
    if let Some(nav) = hint.nav {
        let line = Rect::from_two_pos(at, pos2(right, at.y));
        canvas.target(line.expand2(vec2(6.0, HEIGHT * 0.6) * unit), Target::Nav(nav));
    }
    right - at.x
}

fn cap(canvas: &mut Canvas, key: &str, at: Pos2) -> f32 {
    let unit = canvas.unit;
    let arrows = [("Left", Vec2::LEFT), ("Right", Vec2::RIGHT), ("Up", Vec2::UP), ("Down", Vec2::DOWN)];
    let arrow = arrows.iter().find(|(name, _)| *name == key.trim_start_matches("Pad "));
    let text = canvas.layout(if arrow.is_some() { "" } else { key }, 12.5, f32::INFINITY, 1, Align::LEFT);
    let size = vec2((text.size().x + 10.0 * unit).max(HEIGHT * unit), (HEIGHT - 2.0) * unit);
    let face = Align2::LEFT_CENTER.anchor_size(at - vec2(0.0, unit), size);
    canvas.add(Shape::rect_filled(
        face.translate(vec2(0.0, 2.0 * unit)),
        4.0 * unit,
        palette::shade(canvas.palette.border, -0.4),
    ));
    canvas.add(Shape::rect_filled(face, 4.0 * unit, canvas.palette.border));
    if let Some(&(_, toward)) = arrow {
        canvas.arrow(face.center(), toward * 4.0 * unit, canvas.palette.text);
    }
    if key.len() == 1 && !key.starts_with(char::is_alphanumeric) {
        // A comma or a full stop in the text face is too small to tell apart.
        canvas.letter(key, 10.0, size.x, face.center(), Align2::CENTER_CENTER, canvas.palette.text);
    } else {
        canvas.place(text, face.center(), Align2::CENTER_CENTER, canvas.palette.text);
    }
    size.x
}
