//! A card with the window to itself.

use eframe::egui::{Align, Align2, Rect, pos2, vec2};
use stackwell_scene::{Card, Item, Pane, layout};

use crate::{canvas::Canvas, card, events::Target, pane, plot};

// Lengths are in the canvas's units.
pub(crate) const WIDTH: f32 = 900.0;
const PADDING: f32 = 22.0;
const GAP: f32 = 18.0;
const NARROWEST_ITEM: f32 = 270.0;
const TALLEST_PLOT: f32 = 260.0;

pub(crate) fn draw(canvas: &mut Canvas, sheet: &Card, area: Rect, pane: &mut Pane) {
    let rows = layout::sheet_rows(sheet, area.width(), 2.0 * (NARROWEST_ITEM + PADDING) * canvas.unit);
    let height = |canvas: &mut Canvas, for_plot: f32| {
        canvas.measure(|canvas| contents(canvas, &sheet.title, &rows, area, for_plot))
    };
    let scale = pane::scale(canvas, area.height(), |canvas| height(canvas, plot::HEIGHT));
    canvas.scaled(scale, |canvas| {
        let spare = (area.height() - height(canvas, 0.0)) / canvas.unit;
        let for_plot = layout::plot_height(&rows, spare, TALLEST_PLOT).max(plot::HEIGHT);
        let height = height(canvas, for_plot);
        let draw = |canvas: &mut Canvas, top: f32| {
            contents(canvas, &sheet.title, &rows, area.translate(vec2(0.0, top - area.top())), for_plot);
        };
        let selected =
            sheet.items.iter().find_map(|item| if let Item::Table(it) = item { it.selected } else { None });
        for (line, target) in canvas.targets_of(|canvas| draw(canvas, 0.0)) {
            if let Target::Row(row, _) = target
                && selected == Some(row)
            {
                pane.show_row(
                    row,
                    [line.top() - 3.0 * line.height(), line.bottom()],
                    pane::view(canvas, area).height(),
                );
            }
        }
        let plate = area.with_max_y(area.top() + height.min(area.height()));
        canvas.plate(plate, canvas.palette.panel, canvas.palette.border);
        pane::draw(canvas, pane, plate, height, draw);
    });
}

/// Returns the height taken. `for_plot` is the height of a plot, in units.
fn contents(canvas: &mut Canvas, title: &str, rows: &[&[Item]], area: Rect, for_plot: f32) -> f32 {
    let unit = canvas.unit;
    let padding = (PADDING * unit).min(area.width() * 0.03);
    let (inside, gap) = (area.shrink(padding), GAP * unit);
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
    y + padding - area.top()
}
