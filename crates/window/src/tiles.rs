//! A few large choices, each with a sign and a colour of its own: the title's, and those of the pages behind it.

use eframe::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, pos2, vec2};
use stackwell_scene::{Menu, Pick, Picture, Row};

use crate::{canvas::Canvas, events::Target, menu, palette};

// Lengths are in the canvas's units.
pub(crate) const WIDTH: f32 = 460.0;
const TALLEST: f32 = 84.0;
/// Lower than this, tiles go in two columns if there is the width.
const LOWEST: f32 = 40.0;
const NARROWEST: f32 = 150.0;
const GAP: f32 = 6.0;
/// How far the selected tile stands out from the others.
const STANDS_OUT: f32 = 14.0;
/// For words on a sign's colour, which is a light one in every theme.
pub(crate) const INK: Color32 = Color32::from_rgb(16, 14, 34);

/// The columns that the tiles take in a room of this size.
pub(crate) fn columns(canvas: &Canvas, menu: &Menu, room: Rect) -> usize {
    let lowest = menu::touchable(canvas, LOWEST);
    let is_short = room.height() < lowest * menu.rows.iter().map(share).sum::<f32>();
    if is_short && room.width() >= 2.0 * NARROWEST * canvas.unit { 2 } else { 1 }
}

/// A row with no sign is a lesser choice, and is lower.
fn share(row: &Row) -> f32 {
    if row.picture.is_some() { 1.0 } else { 0.7 }
}

pub(crate) fn draw(canvas: &mut Canvas, menu: &Menu, room: Rect) {
    let (unit, columns) = (canvas.unit, columns(canvas, menu, room));
    let share = |row: &Row| if columns == 1 { share(row) } else { 1.0 };
    let in_column = menu.rows.len().div_ceil(columns);
    let shares: f32 = menu.rows.iter().take(in_column).map(share).sum();
    let height = (room.height() / shares).min(TALLEST * unit);
    let width = (room.width() / columns as f32).min(WIDTH * unit);
    let left = room.center().x - width * columns as f32 / 2.0;
    let top = room.top() + (room.height() - height * shares) * 0.3;
    let mut y = top;
    for (index, row) in menu.rows.iter().enumerate() {
        y = if index % in_column == 0 { top } else { y };
        let area = Rect::from_min_size(
            pos2(left + (index / in_column) as f32 * width, y),
            vec2(width, height * share(row)),
        );
        let selected = index == menu.selected;
        let inset = if columns > 1 {
            GAP / 2.0
        } else if selected {
            0.0
        } else {
            STANDS_OUT
        };
        tile(canvas, row, area.shrink2(vec2(inset, GAP / 2.0) * unit), selected);
        canvas.target(area, Target::Row(index, Pick::Click));
        y = area.bottom();
    }
}

fn tile(canvas: &mut Canvas, row: &Row, area: Rect, selected: bool) {
    let (unit, colours) = (canvas.unit, canvas.palette);
    let Some(Picture::Sign(sign)) = &row.picture else {
        let area = Rect::from_center_size(area.center(), vec2(area.width().min(220.0 * unit), area.height()));
        return menu::button(canvas, &row.label, 13.0, area, selected);
    };
    let hue = sign.tiles.first().map_or(colours.accent, |(.., tile)| palette::rgb(tile.color));
    let (fill, edge) = match selected {
        true => (hue, palette::shade(hue, 0.65)),
        false => (colours.panel.lerp_to_gamma(hue, 0.13), colours.panel.lerp_to_gamma(hue, 0.5)),
    };
    if selected {
        canvas.plate(area.expand(3.0 * unit), hue.gamma_multiply(0.28), Color32::TRANSPARENT);
    }
    canvas.plate(area, fill, edge);
    stripes(canvas, area, if selected { Color32::from_white_alpha(60) } else { hue.gamma_multiply(0.1) });

    let side = (area.height() - 10.0 * unit).min(area.width() * 0.2);
    let badge = Align2::LEFT_CENTER.anchor_size(area.left_center() + vec2(7.0 * unit, 0.0), vec2(side, side));
    self::badge(canvas, sign, badge);

    let (label, note) = if selected { (INK, INK) } else { (colours.text, colours.muted) };
    let left = badge.right() + (side * 0.3).min(16.0 * unit);
    let width = area.right() - left - 10.0 * unit;
    let size = (area.height() / unit * 0.31).min(21.0);
    let small = (size * 0.95).clamp(11.0, 16.0);
    let words = row.value.words();
    let below = if words.is_empty() { 0.0 } else { (small * 1.2 + size * 0.25) * unit };
    if canvas.text_width(words, small * 0.8) < width {
        let small = small * (width / canvas.text_width(words, small).max(1.0) * 0.97).clamp(0.8, 1.0);
        let top = area.center().y - (size * unit + below) / 2.0 + unit;
        canvas.letter(&row.label, size, width, pos2(left, top), Align2::LEFT_TOP, label);
        canvas.text(words, small, width, pos2(left, top + size * 1.25 * unit), Align2::LEFT_TOP, note);
    } else {
        // The note takes a second line, and the label makes way for it.
        let inside = area.shrink2(vec2(0.0, area.height() * 0.06)).with_min_x(left).with_max_x(left + width);
        let (upper, lower) = inside.split_top_bottom_at_fraction(0.4);
        canvas.letter(&row.label, size * 0.85, width, upper.left_center(), Align2::LEFT_CENTER, label);
        menu::fitted(canvas, words, small, lower, Align2::LEFT_TOP, note);
    }
}

/// Draws a sign on a dark square.
pub(crate) fn badge(canvas: &mut Canvas, sign: &stackwell_scene::Shape, square: Rect) {
    canvas.add(Shape::rect_filled(square, 4.0 * canvas.unit, INK));
    draw_sign(canvas, sign, square.center(), square.width() * 0.8);
}

/// A sign keeps its own bright colour, where a theme's blocks might be too dark for the badge.
pub(crate) fn draw_sign(canvas: &mut Canvas, sign: &stackwell_scene::Shape, centre: Pos2, size: f32) {
    let cell = canvas.thickness(size / f32::from(sign.width.max(sign.height)) - canvas.pixel / 2.0);
    let corner =
        canvas.snap_point(centre + vec2(-f32::from(sign.width), f32::from(sign.height)) * cell / 2.0);
    let seam = canvas.snap(cell / 9.0);
    for &(x, y, tile) in &sign.tiles {
        let at = corner + vec2(x.into(), -f32::from(y) - 1.0) * cell;
        let color = palette::rgb(tile.color);
        let square = Rect::from_min_size(at, vec2(cell - seam, cell - seam));
        canvas.gradient(square, palette::shade(color, 0.25), palette::shade(color, -0.1));
    }
}

/// Slanted bands at a tile's right end.
fn stripes(canvas: &mut Canvas, area: Rect, color: Color32) {
    let (area, step) = (area.shrink(canvas.thickness(canvas.unit)), area.height() * 0.2);
    for (from, width) in [(1.2, 1.6), (3.3, 0.8), (4.6, 0.35)] {
        let (right, left) = (area.right() - from * step, area.right() - (from + width) * step);
        let (top, bottom, slant) = (area.top(), area.bottom(), 2.0 * step);
        let corners =
            vec![pos2(left, top), pos2(right, top), pos2(right - slant, bottom), pos2(left - slant, bottom)];
        canvas.add(Shape::convex_polygon(corners, color, Stroke::NONE));
    }
}
