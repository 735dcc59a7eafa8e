//! A well with nothing in it: its walls, its back and the guides on that, as the theme has them.

use eframe::egui::{Color32, Rect, pos2, vec2};
use stackwell_scene::{
    Field,
    theme::{Guides, Walls},
};

use crate::{
    canvas::Canvas,
    palette::{self, shade},
};

/// Draws walls that are `wall` thick round the visible rows, `board`, and what is behind the blocks.
pub(crate) fn draw(canvas: &mut Canvas, field: &Field, board: Rect, wall: f32) {
    let cell = board.width() / f32::from(field.width.max(1));
    back(canvas, field, board, cell);
    guides(canvas, field, board, cell);
    let color = palette::rgb(canvas.theme.palette.wall_in(field.danger));
    let thin = canvas.thickness(wall / 4.0);
    match canvas.theme.frame.walls {
        Walls::Bevel => {
            band(canvas, board, 0.0, wall, [color, shade(color, -0.5)]);
            band(canvas, board, 0.0, thin, [shade(color, 0.55), color]);
        }
        Walls::Glow => {
            if !canvas.is_keyed {
                halo(canvas, board, wall * 3.0, color.gamma_multiply(0.4));
            }
            band(canvas, board, 0.0, 2.0 * thin, [color; 2]);
            band(canvas, board, 0.0, thin, [shade(color, 0.75), shade(color, 0.4)]);
        }
        Walls::Double => {
            band(canvas, board, 0.0, wall, [canvas.palette.panel; 2]);
            band(canvas, board, 0.0, canvas.thickness(wall / 8.0), [color; 2]);
            band(canvas, board, wall - canvas.thickness(wall * 0.4), wall, [color; 2]);
        }
        Walls::Bricks => {
            band(canvas, board, 0.0, wall, [shade(color, -0.55); 2]);
            for (nth, brick) in courses(board, wall, cell * 0.5) {
                let brick = Rect::from_min_max(brick.min, brick.max - vec2(canvas.pixel, canvas.pixel));
                canvas.fill(brick, shade(color, [0.0, -0.16, 0.08][nth % 3]));
                canvas.fill(brick.with_max_y(brick.top() + thin), shade(color, 0.4));
            }
        }
        Walls::Steel => {
            band(canvas, board, 0.0, wall, [shade(color, -0.75); 2]);
            for (_, plate) in courses(board, wall, cell * 2.0) {
                let plate = plate.shrink(canvas.pixel);
                canvas.gradient(plate, shade(color, 0.25), shade(color, -0.5));
                let rivet = Rect::from_center_size(plate.center(), vec2(thin, thin) * 1.5);
                canvas.fill(rivet.translate(vec2(0.0, canvas.pixel)), shade(color, -0.75));
                canvas.fill(rivet, shade(color, 0.7));
            }
        }
        Walls::Stripes => {
            band(canvas, board, 0.0, wall, [color; 2]);
            for (_, part) in courses(board, wall, cell) {
                let at = |x, y| {
                    part.lerp_inside(if part.width() > part.height() { vec2(y, x) } else { vec2(x, y) })
                };
                canvas
                    .quad([at(0.0, 0.3), at(1.0, 0.0), at(1.0, 0.5), at(0.0, 0.8)], [shade(color, 0.85); 4]);
            }
        }
        Walls::Ruler => {
            band(canvas, board, 0.0, thin, [color; 2]);
            let line = canvas.thickness(wall / 8.0);
            for row in 0..=field.height {
                let (y, long) =
                    (board.bottom() - f32::from(row) * cell, if row % 5 == 0 { 1.2 } else { 0.7 });
                for (x, outward) in [(board.left(), -long), (board.right(), long)] {
                    canvas.fill(Rect::from_two_pos(pos2(x, y), pos2(x + outward * wall, y + line)), color);
                }
            }
            for x in (0..=field.width).map(|column| board.left() + f32::from(column) * cell) {
                let foot = pos2(x, board.bottom());
                canvas.fill(Rect::from_two_pos(foot, foot + vec2(-line, wall * 0.8)), color);
            }
        }
    }
}

fn back(canvas: &mut Canvas, field: &Field, board: Rect, cell: f32) {
    let colours = canvas.palette;
    let headroom = board.with_max_y(board.top()).with_min_y(board.top() - f32::from(field.headroom) * cell);
    if canvas.is_keyed {
        canvas.fill(headroom, colours.well);
    }
    canvas.gradient(headroom, Color32::TRANSPARENT, colours.well.gamma_multiply(0.7));
    let opacity = if canvas.is_keyed { 1.0 } else { canvas.theme.frame.opacity };
    let lit =
        |color: Color32| color.lerp_to_gamma(Color32::WHITE, field.flash * 0.45).gamma_multiply(opacity);
    let top = colours.well.lerp_to_gamma(colours.warning, field.danger * 0.14);
    canvas.gradient(board, lit(top), lit(colours.well.lerp_to_gamma(colours.panel, 0.35)));
}

fn guides(canvas: &mut Canvas, field: &Field, board: Rect, cell: f32) {
    let (ink, pixel) = (canvas.palette.wall, canvas.pixel);
    let columns = (1..field.width).map(|x| board.left() + f32::from(x) * cell);
    // Marks across would stand still behind a stack that rises.
    let rows = if field.hangs || field.next_row.is_empty() { field.height } else { 0 };
    let rows = (1..=rows).map(|y| board.bottom() - f32::from(y) * cell);
    match canvas.theme.frame.guides {
        Guides::None => {}
        Guides::Dots if rows.len() > 0 && cell > 12.0 * pixel => {
            let size = canvas.thickness(cell / 14.0);
            for at in rows.flat_map(|y| columns.clone().map(move |x| pos2(x, y))) {
                let corner = canvas.snap_point(at - vec2(size, size) / 2.0);
                canvas.fill(Rect::from_min_size(corner, vec2(size, size)), ink.gamma_multiply(0.35));
            }
        }
        Guides::Columns | Guides::Dots => {
            for x in columns.step_by(2) {
                canvas.fill(board.with_min_x(x).with_max_x(x + cell), ink.gamma_multiply(0.06));
            }
        }
        Guides::Lines => {
            let line = ink.gamma_multiply(0.11);
            columns.for_each(|x| canvas.fill(board.with_min_x(x - pixel).with_max_x(x), line));
            rows.for_each(|y| canvas.fill(board.with_min_y(y - pixel).with_max_y(y), line));
        }
    }
}

/// The part of the walls and floor that is between `from` and `to` outside `board`, shaded from top to bottom.
fn band(canvas: &mut Canvas, board: Rect, from: f32, to: f32, [top, bottom]: [Color32; 2]) {
    let (inner, outer) = (board.expand(from), board.expand(to).with_min_y(board.top()));
    canvas.gradient(outer.with_max_x(inner.left()).with_max_y(inner.bottom()), top, bottom);
    canvas.gradient(outer.with_min_x(inner.right()).with_max_y(inner.bottom()), top, bottom);
    canvas.fill(outer.with_min_y(inner.bottom()), bottom);
}

/// Light that fades over `reach` outside the walls and floor.
fn halo(canvas: &mut Canvas, board: Rect, reach: f32, light: Color32) {
    let path = |it: Rect| [it.left_top(), it.left_bottom(), it.right_bottom(), it.right_top()];
    let (inner, outer) = (path(board), path(board.expand(reach).with_min_y(board.top())));
    for side in 0..3 {
        let corners = [inner[side], inner[side + 1], outer[side + 1], outer[side]];
        canvas.quad(corners, [light, light, Color32::TRANSPARENT, Color32::TRANSPARENT]);
    }
}

/// The walls and the floor, cut into numbered parts that are about `length` long.
fn courses(board: Rect, wall: f32, length: f32) -> impl Iterator<Item = (usize, Rect)> {
    // A well of a few pixels would otherwise have more parts than can be seen.
    let cut = move |from: f32, to: f32| {
        let count = ((to - from) / length.max(6.0)).round().max(1.0);
        let at = move |nth: usize| from + (to - from) * nth as f32 / count;
        (0..count as usize).map(move |nth| (nth, at(nth)..=at(nth + 1)))
    };
    let sides = cut(board.top(), board.bottom()).flat_map(move |(nth, down)| {
        [board.left() - wall, board.right()].map(|x| (nth, Rect::from_x_y_ranges(x..=x + wall, down.clone())))
    });
    let floor = cut(board.left() - wall, board.right() + wall).map(move |(nth, across)| {
        (nth, Rect::from_x_y_ranges(across, board.bottom()..=board.bottom() + wall))
    });
    sides.chain(floor)
}
