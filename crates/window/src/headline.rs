//! The top of the results: a kind word, and a few large figures side by side.

use eframe::egui::{Align2, Pos2, Rect, vec2};

use crate::canvas::Canvas;

// Lengths are in the canvas's units.
const WORD: f32 = 44.0;
const BOX: f32 = 72.0;
const GAP: f32 = 8.0;
/// Narrower than this, the first figure has a line to itself.
const ONE_LINE: f32 = 480.0;

/// Draws it downward from `at`, and returns its height.
pub(crate) fn draw(
    canvas: &mut Canvas,
    word: &str,
    figures: &[(String, String)],
    at: Pos2,
    width: f32,
) -> f32 {
    let unit = canvas.unit;
    canvas.letter(word, 22.0, width, at + vec2(width / 2.0, 0.0), Align2::CENTER_TOP, canvas.palette.green);
    let (first, rest) = figures.split_at(if width < ONE_LINE * unit { 1 } else { 3 }.min(figures.len()));
    let mut top = at.y + (WORD - GAP) * unit;
    for (line, row) in [first, rest].into_iter().filter(|row| !row.is_empty()).enumerate() {
        let each = (width + GAP * unit) / row.len() as f32;
        for (nth, (label, value)) in row.iter().enumerate() {
            let corner = Pos2::new(at.x + nth as f32 * each, top);
            let area = Rect::from_min_size(corner, vec2(each - GAP * unit, BOX * unit));
            canvas.plate(area, canvas.palette.well, canvas.palette.border);
            let inside = area.shrink(9.0 * unit);
            let (size, color) =
                if line + nth == 0 { (34.0, canvas.palette.accent) } else { (28.0, canvas.palette.text) };
            canvas.letter(
                label,
                12.0,
                inside.width(),
                inside.center_top(),
                Align2::CENTER_TOP,
                canvas.palette.muted,
            );
            let middle = inside.center_bottom() - vec2(0.0, 17.0 * unit);
            canvas.letter(value, size, inside.width(), middle, Align2::CENTER_CENTER, color);
        }
        top += (BOX + GAP) * unit;
    }
    top - GAP * unit - at.y
}
