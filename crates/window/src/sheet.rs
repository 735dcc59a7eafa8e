//! A card with the window to itself.

use eframe::egui::{Align, Align2, Rect, pos2, vec2};
use stackwell_scene::{Card, Item, layout};

use crate::{canvas::Canvas, card, plot};

// Lengths are in the canvas's units.
pub(crate) const WIDTH: f32 = 900.0;
const PADDING: f32 = 22.0;
const GAP: f32 = 18.0;
const NARROWEST_ITEM: f32 = 270.0;
const TALLEST_PLOT: f32 = 260.0;

pub(crate) fn draw(canvas: &mut Canvas, sheet: &Card, area: Rect) {
    let rows = layout::sheet_rows(sheet, area.width(), 2.0 * (NARROWEST_ITEM + PADDING) * canvas.unit);
    let height = |canvas: &mut Canvas, for_plot: f32| {
        canvas.measure(|canvas| contents(canvas, &sheet.title, &rows, area, for_plot))
    };
    let fit = (area.height() / height(canvas, plot::HEIGHT)).min(1.0);
    canvas.scaled(fit, |canvas| {
        let spare = (area.height() - height(canvas, 0.0)) / canvas.unit;
        let for_plot = layout::plot_height(&rows, spare, TALLEST_PLOT).max(plot::HEIGHT);
        let plate = area.with_max_y(area.top() + height(canvas, for_plot));
        canvas.plate(plate, canvas.palette.panel, canvas.palette.border);
        contents(canvas, &sheet.title, &rows, area, for_plot);
    });
}

/// Returns the height taken. `for_plot` is the height of a plot, in units.
fn contents(canvas: &mut Canvas, title: &str, rows: &[&[Item]], area: Rect, for_plot: f32) -> f32 {
    let unit = canvas.unit;
    let (inside, gap) = (area.shrink(PADDING * unit), GAP * unit);
    let title = canvas.letter(
        title,
        20.0,
        inside.width(),
        inside.center_top(),
        Align2::CENTER_TOP,
        canvas.palette.text,
    );
    let mut y = title.bottom();
    for row in rows {
        let stride = (inside.width() + 2.0 * gap) / row.len() as f32;
        let size = vec2(stride - 2.0 * gap, for_plot * unit);
        let draw = |(place, item): (usize, &Item)| {
            let at = pos2(inside.left() + place as f32 * stride, y + gap);
            let Item::Plot(each) = item else {
                return card::items(canvas, std::slice::from_ref(item), at, size.x, Align::Center);
            };
            plot::draw(canvas, each, Rect::from_min_size(at, size));
            size.y
        };
        y += gap + row.iter().enumerate().map(draw).fold(0.0, f32::max);
    }
    y + PADDING * unit - area.top()
}
