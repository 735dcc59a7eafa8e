//! What a well of colours has besides its stack: the fatal cells, the next row, the hand and waiting nuisance.

use eframe::egui::{Align2, Color32, Rangef, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use stackwell_scene::{Block, Emblem, Field, Hand, Tile, theme};

use super::{
    outline,
    pen::{Pen, placed},
    stone,
};
use crate::{canvas::Canvas, palette, well::Grid};

fn pen(canvas: &mut Canvas, cell: Rect) -> Pen<'_> {
    Pen { canvas, cell, between: Rangef::EVERYTHING }
}

fn tile(canvas: &mut Canvas, cell: Rect, between: Rangef, tile: &Tile) {
    tile.emblem.into_iter().for_each(|emblem| super::draw(canvas, cell, between, tile, emblem, 0.0));
}

/// Draws what goes behind the blocks.
pub(crate) fn behind(canvas: &mut Canvas, field: &Field, grid @ Grid { board, cell }: Grid) {
    for &(x, y) in &field.fatal {
        let cross = placed(outline(Emblem::Cross), Vec2::ZERO, 0.3);
        let color = canvas.palette.warning.gamma_multiply(0.5);
        pen(canvas, grid.square(x.into(), y.into())).fill(&cross, color);
    }
    let (y, between) = match field.hangs {
        true => (f32::from(field.height) + 0.2, Rangef::new(board.top() - cell, board.top())),
        false => (field.rise - 1.0, board.y_range()),
    };
    for Block { x, tile: next, .. } in &field.next_row {
        let dim = Tile { color: theme::mix(next.color, canvas.theme.palette.well, 0.58), ..*next };
        let size = if field.hangs { 0.7 } else { 1.0 };
        let square = grid.square(f32::from(*x), y - (1.0 - size) / 3.0);
        tile(canvas, square.scale_from_center(size), between, &dim);
    }
    if field.hangs {
        // The ceiling fills up as the next row nears.
        let wall = palette::rgb(canvas.theme.palette.wall_in(field.danger));
        let ceiling = Rect::from_two_pos(board.left_top(), board.right_top() - vec2(0.0, cell * 0.2));
        canvas.fill(ceiling.expand2(vec2(canvas.thickness(cell * 0.28), 0.0)), wall);
        let meter = ceiling.shrink2(vec2(0.0, cell * 0.06));
        canvas.fill(meter.with_max_x(board.left() + board.width() * field.rise), canvas.palette.accent);
    }
    if let Some(Hand::Grab { x, reach, carried }) = field.hand {
        let color = carried.map_or(canvas.palette.text, |(tile, _)| palette::rgb(tile.color));
        let beam = grid.square(x.into(), 0.0).union(grid.square(x.into(), reach.into()));
        canvas.gradient(beam, color.gamma_multiply(0.05), color.gamma_multiply(0.16));
        for dot in 2..2 * (u16::from(reach) + 1) {
            let at = grid.square(x.into(), f32::from(dot) / 2.0 - 0.25);
            pen(canvas, at).disc(Vec2::ZERO, 0.055, color.gamma_multiply(0.7));
        }
    }
}

/// Draws what goes over the stack.
pub(crate) fn over(canvas: &mut Canvas, field: &Field, grid @ Grid { cell, .. }: Grid) {
    let square = |x: u8, y: u8| grid.square(x.into(), f32::from(y) + field.risen());
    for &(x, y) in &field.pointed {
        frame(canvas, square(x, y).shrink(cell * 0.06), cell * 0.07, canvas.palette.heading);
    }
    match field.hand {
        Some(Hand::Swap { x, y }) => {
            let (left, right) = (square(x, y), square(x + 1, y));
            frame(canvas, left.union(right), cell * 0.11, canvas.palette.text);
            for (end, way) in [(left.right_top(), Vec2::DOWN), (left.right_bottom(), Vec2::UP)] {
                canvas.arrow(end + way * cell * 0.08, way * cell * 0.09, canvas.palette.text);
            }
        }
        Some(Hand::Grab { x, carried, .. }) => grabber(canvas, square(x, 0), carried, x + 1 < field.width),
        None => {}
    }
    tray(canvas, field, grid);
}

fn frame(canvas: &mut Canvas, area: Rect, line: f32, color: Color32) {
    let line = canvas.thickness(line);
    for (width, color) in [(1.8 * line, canvas.palette.well), (line, color)] {
        canvas.add(Shape::rect_stroke(area, 1.6 * line, Stroke::new(width, color), StrokeKind::Middle));
    }
}

/// A claw, which closes on what it carries. Their count goes beside it.
fn grabber(canvas: &mut Canvas, cell: Rect, carried: Option<(Tile, u8)>, has_room_right: bool) {
    if let Some((held, count)) = carried {
        let ball = cell.scale_from_center(0.74).translate(vec2(0.0, -0.1 * cell.width()));
        tile(canvas, ball, Rangef::EVERYTHING, &held);
        let beside = cell.center() + vec2(if has_room_right { 1.0 } else { -1.0 } * cell.width(), 0.0);
        let size = 0.45 * cell.width() / canvas.unit;
        canvas.letter(
            &count.to_string(),
            size,
            cell.width(),
            beside,
            Align2::CENTER_CENTER,
            canvas.palette.text,
        );
    }
    let colors = canvas.palette;
    let (pen, tip) = (&mut pen(canvas, cell), if carried.is_some() { 0.3 } else { 0.4 });
    for side in [-1.0, 1.0] {
        let joints = [vec2(0.0, 0.38), vec2(0.3, 0.3), vec2(0.44, 0.0), vec2(tip, -0.34)];
        let joints = joints.map(|it| vec2(it.x * side, it.y));
        joints.windows(2).for_each(|ends| pen.line(ends[0], ends[1], 0.1, colors.text));
        joints[1..].iter().for_each(|&joint| pen.disc(joint, 0.065, colors.accent));
    }
    pen.oval(vec2(0.0, 0.4), vec2(0.2, 0.1), colors.accent);
}

/// The waiting nuisance, in the highest row: as many of its symbols as fit, and its count.
fn tray(canvas: &mut Canvas, field: &Field, grid @ Grid { board, cell }: Grid) {
    if field.nuisance == 0 {
        return;
    }
    let row = grid.square(0.0, f32::from(field.height) + f32::from(field.headroom) - 1.0);
    let band = row.with_max_x(board.right()).shrink2(vec2(0.0, cell * 0.1));
    canvas.plate(band, canvas.palette.well.gamma_multiply(0.8), canvas.palette.warning);
    let (at, size) = (band.right_center() - vec2(cell * 0.2, 0.0), 0.42 * cell / canvas.unit);
    let count = canvas.letter(
        &field.nuisance.to_string(),
        size,
        band.width(),
        at,
        Align2::RIGHT_CENTER,
        canvas.palette.text,
    );
    let mut left = band.left() + cell * 0.15;
    for symbol in field.tray() {
        let (side, color) =
            [(0.4, canvas.palette.muted), (0.62, canvas.palette.accent), (0.74, canvas.palette.warning)]
                [symbol];
        let place = Rect::from_center_size(band.left_center(), Vec2::splat(side * cell));
        let place = place.translate(vec2(left - place.left(), 0.0));
        if place.right() > count.left() - cell * 0.1 {
            break;
        }
        let pen = &mut pen(canvas, place);
        let (centre, size, ink) = stone(pen, color);
        pen.fill(&placed(outline(Emblem::Cross), centre, size), ink);
        left = place.right();
    }
}
