//! The ways in which full rows vanish.

use eframe::{
    egui::{Color32, Rect, Vec2, vec2},
    emath::Rot2,
};
use stackwell_scene::{
    Tile,
    motion::{Burst, Dice, ease_out, part},
    theme::Vanish,
};

use super::{flash_color, light::faded};
use crate::{
    block,
    canvas::Canvas,
    palette::{self, CLEAR, shade},
    well::Grid,
};

/// Draws the rows of `burst`, which take `length` seconds to go. `tint` is the colour of its light.
pub(super) fn draw(
    canvas: &mut Canvas,
    burst: &Burst,
    length: f32,
    grid @ Grid { board, cell }: Grid,
    tint: Color32,
) {
    let (style, light) = (canvas.theme.effects.rows, flash_color(canvas));
    // Blocks that leave their row are out of the way sooner than they are gone.
    let done = burst.age / length / if matches!(style, Vanish::Tumble | Vanish::Float) { 1.7 } else { 1.0 };
    if done >= 1.0 {
        return;
    }
    for (nth, row) in burst.blocks.chunk_by(|one, other| one.0[1] == other.0[1]).enumerate() {
        let middle = grid.point(0.0, row[0].0[1]).y;
        let band = Rect::from_x_y_ranges(board.x_range(), middle - cell / 2.0..=middle + cell / 2.0);
        let blocks = row.iter().zip(0..).map(|(([x, y], tile), column)| {
            let square = grid.square(x - 0.5, y - 0.5);
            let tile = Tile { joins: Default::default(), ..*tile };
            (square, tile, Dice::new(burst.seed, 64 * nth as u32 + column))
        });
        match style {
            Vanish::Flash => {
                for (square, tile, _) in blocks {
                    let outward = (square.center().x - board.center().x).abs() / board.width();
                    whole(canvas, square, &tile, 1.0 - part(done, 0.15 + 0.7 * outward, 0.3), 0.75);
                }
                let beam = band.expand2(vec2(0.0, cell * (0.1 - 0.55 * done)));
                canvas.fill(beam, faded(light, 0.85 * (1.0 - done)));
                let (haze, reach) = (faded(tint, 0.45 * (1.0 - done)), vec2(0.0, cell * (0.4 + done)));
                canvas.down(Rect::from_two_pos(band.left_top() - reach, band.right_top()), CLEAR, haze);
                canvas.down(
                    Rect::from_two_pos(band.left_bottom(), band.right_bottom() + reach).intersect(board),
                    haze,
                    CLEAR,
                );
            }
            Vanish::Sweep => {
                // Every other row is crossed the other way.
                let way = if nth % 2 == 0 { 1.0 } else { -1.0 };
                let front = board.center().x + way * board.width() * (1.6 * done - 0.5);
                for (square, tile, _) in blocks.filter(|it| (it.0.center().x - front) * way > 0.0) {
                    whole(canvas, square, &tile, 1.0, 0.35);
                }
                let stops = [
                    (-0.6 * board.width(), CLEAR),
                    (-cell, faded(tint, 0.9)),
                    (0.0, light),
                    (cell / 2.0, CLEAR),
                ];
                for pair in stops.map(|(by, color)| (front + way * by, color)).windows(2) {
                    let [(left, first), (right, second)] =
                        if way > 0.0 { [pair[0], pair[1]] } else { [pair[1], pair[0]] };
                    let at = |x: f32| first.lerp_to_gamma(second, part(x, left, right - left));
                    let area = band.with_min_x(left).with_max_x(right).intersect(board);
                    canvas.across(area, at(area.left()), at(area.right()));
                }
            }
            Vanish::Dissolve => {
                for (square, tile, mut dice) in blocks {
                    let color = colour_of(canvas, &tile);
                    for dot in (0..9_u8).map(|dot| vec2((dot % 3).into(), (dot / 3).into())) {
                        let left = dice.between(0.1, 1.0) - done;
                        if left > 0.0 {
                            let area =
                                Rect::from_min_size(square.min + dot * cell / 3.0, Vec2::splat(cell / 3.0));
                            canvas.fill(area, if left < 0.15 { light } else { color });
                        }
                    }
                }
            }
            Vanish::Squash => {
                let (flat, short) = (ease_out(part(done, 0.0, 0.5)), part(done, 0.45, 0.5).powi(2));
                let line = band.scale_from_center2(vec2(1.0 - short, 1.0 - 0.88 * flat));
                for (square, tile, _) in blocks.filter(|_| flat < 0.9) {
                    let color = colour_of(canvas, &tile).lerp_to_gamma(light, flat);
                    canvas.fill(Rect::from_x_y_ranges(square.x_range(), line.y_range()), color);
                }
                let ends = [line.left_center(), line.right_center()];
                canvas.ribbon(&ends.map(|end| (end, cell * 0.6, faded(tint, 0.45 * flat))));
                canvas.fill(line, faded(light, flat));
                canvas.glow(band.center(), cell * 1.4 * short, faded(light, 4.0 - 4.0 * done));
            }
            Vanish::Tumble => {
                for (square, tile, mut dice) in blocks {
                    let outward = (square.center().x - board.center().x) / board.width();
                    let thrown =
                        vec2(5.0 * outward + dice.between(-1.0, 1.0), 8.0 * done - dice.between(2.5, 5.5));
                    let (at, turn) = (
                        square.center() + thrown * cell * done,
                        Rot2::from_angle(dice.between(-6.0, 6.0) * done),
                    );
                    let color = shade(colour_of(canvas, &tile), (0.7 - 4.0 * done).max(0.0));
                    for (size, color) in [(0.5, shade(color, -0.35)), (0.38, color)] {
                        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
                        let outline = corners.map(|it| turn * it * cell * size * (1.0 - done * done));
                        canvas.fan(at, outline, [shade(color, 0.2), color]);
                    }
                }
            }
            Vanish::Burn => {
                for (square, tile, mut dice) in blocks {
                    let outward = (square.center().x - board.center().x).abs() / board.width();
                    let burnt = part(done, 1.05 * outward + 0.1 * dice.roll(), 0.38);
                    if burnt == 0.0 {
                        whole(canvas, square, &tile, 1.0, 0.2);
                    } else if burnt < 1.0 {
                        let flame = shade(tint, 0.9 - 1.6 * burnt);
                        let tongue = [
                            (-0.5, 0.0),
                            (dice.between(-0.3, 0.3), -1.1 - burnt),
                            (0.5, 0.0),
                            (0.3, 0.5),
                            (-0.3, 0.5),
                        ];
                        canvas.glow(square.center(), 1.5 * cell, faded(tint, 0.7 * (1.0 - burnt)));
                        let outline = tongue.map(|it| Vec2::from(it) * cell * (1.0 - burnt * burnt));
                        canvas.fan(square.center(), outline, [Color32::WHITE, flame]);
                    }
                }
            }
            Vanish::Float => {
                for (square, tile, mut dice) in blocks {
                    let gone = part(done, 0.25 * dice.roll(), 0.75);
                    let drift =
                        vec2(0.4 * (5.0 * gone + dice.between(0.0, 6.0)).sin(), -dice.between(1.5, 4.0));
                    whole(
                        canvas,
                        square.translate(drift * gone * cell),
                        &tile,
                        1.0 - gone.powf(1.3),
                        0.25 + 0.4 * gone,
                    );
                }
            }
        }
    }
}

/// The colour that the theme gives a tile.
fn colour_of(canvas: &Canvas, tile: &Tile) -> Color32 {
    palette::rgb(canvas.theme.blocks.recolour(tile.color))
}

/// A block as the well has it, at this part of its size.
fn whole(canvas: &mut Canvas, square: Rect, tile: &Tile, size: f32, glow: f32) {
    if size > 0.1 {
        block::draw(canvas, square.scale_from_center(size), tile, glow);
    }
}
