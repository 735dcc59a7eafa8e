//! Plots: a title and key over a dark panel, with a figure at each end of each axis.

use eframe::egui::{Align, Align2, Rect, Shape, Stroke, pos2, vec2};
use stackwell_scene::{Plot, Series, Tone};

use crate::canvas::Canvas;

/// The least height that shows anything, in units.
pub(crate) const HEIGHT: f32 = 130.0;
const LABEL: f32 = 13.0;

pub(crate) fn draw(canvas: &mut Canvas, plot: &Plot, area: Rect) {
    let unit = canvas.unit;
    let labels = plot.up.each_ref().map(|it| canvas.layout(it, LABEL, area.width() / 3.0, 1, Align::LEFT));
    let indent = labels.iter().map(|label| label.size().x).fold(0.0, f32::max) + 7.0 * unit;
    let panel = Rect::from_min_max(area.min + vec2(indent, 22.0 * unit), area.max - vec2(0.0, 19.0 * unit));
    let heading = panel.with_min_y(area.top()).with_max_y(panel.top() - 6.0 * unit);
    let room = key(canvas, &plot.series, heading) - heading.left();
    canvas.letter(
        &plot.title,
        11.0,
        room.max(0.0),
        heading.left_center(),
        Align2::LEFT_CENTER,
        canvas.palette.heading,
    );

    canvas.fill(panel, canvas.palette.well);
    let inside = panel.shrink(6.0 * unit);
    for quarter in 0..=4_u8 {
        let y = inside.top() + inside.height() * f32::from(quarter) / 4.0;
        let rule = panel.with_min_y(y).with_max_y(y + canvas.pixel);
        canvas.fill(rule, canvas.palette.well.lerp_to_gamma(canvas.palette.border, 0.5));
    }
    for (label, y) in labels.into_iter().zip([inside.bottom(), inside.top()]) {
        canvas.place(label, pos2(panel.left() - 7.0 * unit, y), Align2::RIGHT_CENTER, canvas.palette.muted);
    }
    let ends = [(panel.left_bottom(), Align2::LEFT_TOP), (panel.right_bottom(), Align2::RIGHT_TOP)];
    for (label, (at, anchor)) in plot.across.iter().zip(ends) {
        canvas.text(
            label,
            LABEL,
            panel.width() / 2.0,
            at + vec2(0.0, 3.0 * unit),
            anchor,
            canvas.palette.muted,
        );
    }
    for each in &plot.series {
        series(canvas, each, inside);
    }
}

/// Draws the key against the right of `line`, and returns its left edge.
fn key(canvas: &mut Canvas, series: &[Series], line: Rect) -> f32 {
    let unit = canvas.unit;
    let mut pen = line.right_center();
    for each in series {
        let name = canvas.text(
            &each.name,
            LABEL,
            line.width() / 3.0,
            pen,
            Align2::RIGHT_CENTER,
            canvas.palette.muted,
        );
        let size = if each.joined { vec2(14.0, 2.0) } else { vec2(4.0, 4.0) } * unit;
        let swatch = Align2::RIGHT_CENTER.anchor_size(name.left_center() - vec2(6.0 * unit, 0.0), size);
        canvas.fill(swatch, canvas.tone(each.tone));
        pen.x = swatch.left() - 14.0 * unit;
    }
    pen.x
}

fn series(canvas: &mut Canvas, series: &Series, area: Rect) {
    let (unit, color) = (canvas.unit, canvas.tone(series.tone));
    let points: Vec<_> = series.points.iter().map(|&[x, y]| area.lerp_inside(vec2(x, 1.0 - y))).collect();
    if !series.joined || points.len() == 1 {
        let radius = if points.len() > 100 { 1.6 } else { 2.8 } * unit;
        return points.into_iter().for_each(|point| canvas.add(Shape::circle_filled(point, radius, color)));
    }
    let stands_out = series.tone != Tone::Quiet;
    if stands_out {
        let wash =
            |y: f32| color.gamma_multiply(0.22 * (area.bottom() - y).max(0.0) / area.height().max(1.0));
        for pair in points.windows(2) {
            let corners = [pair[0], pair[1], pos2(pair[1].x, area.bottom()), pos2(pair[0].x, area.bottom())];
            canvas.quad(corners, corners.map(|corner| wash(corner.y)));
        }
    }
    canvas.add(Shape::line(points, Stroke::new(if stands_out { 2.0 } else { 1.2 } * unit, color)));
}
