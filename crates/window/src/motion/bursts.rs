//! The light and the particles of a well's events.

use std::f32::consts::{PI, TAU};

use eframe::egui::{Align2, Color32, Rect, Vec2, pos2, vec2};
use stackwell_scene::{
    Field,
    motion::{Burst, Cause, Herald, Mote, ease_out, overshoot, part},
    theme::Effect,
};

use super::{bounds, flash_color, light::faded, particles, rows};
use crate::{
    canvas::Canvas,
    palette::{self, CLEAR, shade},
    well::Grid,
};

/// The share of its particles that one of a crowd has.
const GLANCED: f32 = 0.25;

/// Whether the theme shows full rows vanishing, in place of the field's own blocks.
pub(crate) fn shows_clear(canvas: &Canvas, field: &Field) -> bool {
    let last = field.bursts.iter().rfind(|burst| burst.vanishes.is_some());
    last.is_some_and(|burst| burst.effect(&canvas.theme.effects).strength > 0.0)
}

/// Gives `draw` each burst that the theme shows, with its effect and the colour of its light.
fn each(canvas: &mut Canvas, field: &Field, draw: impl Fn(&mut Canvas, &Burst, &Effect, Color32)) {
    let theme = canvas.theme.clone();
    for burst in &field.bursts {
        let effect = burst.effect(&theme.effects);
        let mut color = burst.color(effect, theme.palette.accent);
        if effect.colours.is_empty() && !burst.blocks.is_empty() {
            // Rows have many colours, and the first may be garbage's.
            let is_of_rows = burst.blocks.len() >= field.width.into();
            color = if is_of_rows { theme.palette.accent } else { theme.blocks.recolour(color) };
        }
        if effect.strength > 0.0 {
            draw(canvas, burst, effect, palette::rgb(color));
        }
    }
}

/// Draws what goes between the back of the well and its blocks, where it hides nothing.
pub(crate) fn behind(canvas: &mut Canvas, field: &Field, grid @ Grid { board, cell }: Grid) {
    if field.streak > 0.0 {
        let color = canvas.palette.heading.lerp_to_gamma(canvas.palette.accent, field.streak);
        let lit = board.with_min_y(board.bottom() - board.height() * (0.35 + 0.65 * field.streak));
        wall_light(canvas, lit, cell * (0.5 + field.streak), CLEAR, faded(color, 0.3 + 0.4 * field.streak));
    }
    each(canvas, field, |canvas, burst, effect, color| {
        let ([x, y], strength) = (burst.centre(), effect.strength.min(1.3));
        match burst.cause {
            Cause::Drop(rows) => trail(canvas, burst, rows, grid, faded(color, 0.5 * strength)),
            Cause::Clear | Cause::Four if burst.power > 1.9 && burst.age < 0.6 && burst.blocks.len() > 1 => {
                let left = (1.0 - part(burst.age, 0.0, 0.6)).powi(2);
                let light = faded(color, strength * left * (0.07 * burst.power).min(0.45));
                let (middle, reach) = (grid.point(x, y).y, cell * 2.6 * burst.power);
                canvas.down(
                    board.with_max_y(middle).with_min_y(middle - reach).intersect(board),
                    CLEAR,
                    light,
                );
                canvas.down(
                    board.with_min_y(middle).with_max_y(middle + reach).intersect(board),
                    light,
                    CLEAR,
                );
                wall_light(canvas, board, cell * 0.3 * burst.power, faded(light, 0.4), light);
            }
            Cause::Level | Cause::Perfect if burst.age < 0.9 => {
                // A wave of light climbs the well.
                let (done, length) = (part(burst.age, 0.0, 0.9), 0.4 * board.height());
                let front = board.bottom() - 1.4 * board.height() * done;
                let wave = board.with_min_y(front).with_max_y(front + length).intersect(board);
                let at = |y: f32| faded(color, 0.26 * strength * (1.0 - part(y, front, length)));
                canvas.down(wave, at(wave.top()), at(wave.bottom()));
                wall_light(canvas, wave, cell * 1.2, at(wave.top()), at(wave.bottom()));
                canvas.down(wave.with_max_y(front + cell / 8.0), shade(color, 0.6), color);
            }
            _ => {}
        }
    });
    field.herald.iter().for_each(|each| herald(canvas, each, field, grid));
}

/// Light on both sides of the walls of `area`, which fades over `reach`.
fn wall_light(canvas: &mut Canvas, area: Rect, reach: f32, top: Color32, bottom: Color32) {
    let outward = if canvas.is_keyed { 0.0 } else { reach };
    let sides =
        [(area.left(), reach), (area.left(), -outward), (area.right(), -reach), (area.right(), outward)];
    for (x, by) in sides.into_iter().filter(|_| area.is_positive()) {
        let corners = [(x, area.top()), (x + by, area.top()), (x + by, area.bottom()), (x, area.bottom())];
        canvas.quad(corners.map(Into::into), [top, CLEAR, CLEAR, bottom]);
    }
}

/// A streak over each column of a piece that has dropped `rows`.
fn trail(canvas: &mut Canvas, burst: &Burst, rows: u8, grid: Grid, color: Color32) {
    let left = 1.0 - part(burst.age, 0.0, 0.28);
    let is_top = |[x, y]: [f32; 2]| burst.blocks.iter().all(|(other, _)| other[0] != x || other[1] <= y);
    for &([x, y], _) in burst.blocks.iter().filter(|(at, _)| left > 0.0 && is_top(*at)) {
        let (half, length) = (0.25 + 0.25 * left, f32::from(rows.min(12)) * left.sqrt());
        let streak = Rect::from_two_pos(grid.point(x - half, y), grid.point(x + half, y + 0.5 + length));
        canvas.down(streak.intersect(grid.board), CLEAR, faded(color, left));
    }
}

fn herald(canvas: &mut Canvas, herald: &Herald, field: &Field, grid @ Grid { board, .. }: Grid) {
    // It stands in the middle of what the stack leaves, or not at all.
    let (top, height) = (f32::from(field.stack_top()), f32::from(field.height));
    if field.hangs || top > 0.75 * height {
        return;
    }
    let opacity = part(herald.age, 0.0, 0.1) * (1.0 - part(herald.age, Herald::LIFE - 0.5, 0.5));
    let grown = if field.calm.no_motion { 1.0 } else { 0.5 + 0.5 * overshoot(part(herald.age, 0.0, 0.35)) };
    let at = pos2(board.center().x, grid.point(0.0, (0.58 * height).max(top.midpoint(height))).y);
    let (width, accent) = (board.width() * 0.82 * grown, canvas.palette.accent);
    let size = width.min(board.height() * 0.42) * 0.36 / canvas.unit;
    canvas.glow(at, board.width() / 2.0, faded(accent, 0.22 * opacity));
    let text =
        canvas.letter(&herald.text, size, width, at, Align2::CENTER_CENTER, faded(accent, 0.8 * opacity));
    let over = text.center_top() - vec2(0.0, text.height() * 0.2);
    canvas.letter(
        &herald.caption,
        size * 0.34,
        width,
        over,
        Align2::CENTER_BOTTOM,
        faded(canvas.palette.text, 0.8 * opacity),
    );
    let (line, reach) = (text.bottom() + text.height() * 0.22, width / 2.0 * grown);
    let rule = |x: f32| {
        (pos2(at.x + x, line), text.height() * 0.04, faded(accent, if x == 0.0 { opacity } else { 0.0 }))
    };
    canvas.ribbon(&[-reach, 0.0, reach].map(rule));
}

/// Draws what goes over the stack, and under the piece in play.
pub(crate) fn over(canvas: &mut Canvas, field: &Field, grid @ Grid { board, cell }: Grid, is_glanced: bool) {
    let (bounds, share) = (bounds(canvas, board), if is_glanced { GLANCED } else { 1.0 });
    each(canvas, field, |canvas, burst, effect, color| {
        burst.vanishes.into_iter().for_each(|length| rows::draw(canvas, burst, length, grid, color));
        if !canvas.is_keyed {
            shock(canvas, burst, grid, faded(color, effect.strength));
        }
        let theme = canvas.theme.clone();
        burst.motes(field, effect, theme.palette.accent, share, &mut |mote| {
            let is_of_block = effect.colours.is_empty() && !burst.blocks.is_empty();
            let color = if is_of_block { theme.blocks.recolour(mote.color) } else { mote.color };
            particles::draw(canvas, &Mote { color, ..mote }, board.left_bottom(), cell, bounds);
        });
    });
}

/// The rings and beams that only a rare move earns.
fn shock(canvas: &mut Canvas, burst: &Burst, grid @ Grid { board, cell }: Grid, color: Color32) {
    let ([x, y], power) = (burst.centre(), burst.power);
    let (centre, done) = (grid.point(x, y), part(burst.age, 0.0, 0.55));
    if done >= 1.0 {
        return;
    }
    let (spread, left) = (ease_out(done), 1.0 - done);
    match burst.cause {
        // Three blades whirl out from the piece.
        Cause::Spin => {
            for blade in [0.0, 1.0, 2.0] {
                let point = |nth: usize| {
                    let along = nth as f32 / 9.0;
                    let angle = blade * TAU / 3.0 + 5.0 * spread + 1.6 * along;
                    let radius = cell * (1.3 + 0.45 * power * spread) * (0.8 + 0.2 * along);
                    let light = faded(shade(color, 0.7 * along), 2.0 * along * left);
                    (
                        centre + Vec2::angled(angle) * radius,
                        cell * 0.4 * left * (PI * along * along).sin(),
                        light,
                    )
                };
                canvas.ribbon(&std::array::from_fn::<_, 10, _>(point));
            }
        }
        Cause::Chain if power >= 1.0 => {
            canvas.ring(
                centre,
                cell * (1.0 + (1.5 + 0.7 * power) * spread),
                cell * 0.5,
                faded(color, 0.6 * left),
            );
        }
        // A flare bursts through both walls, and for the very best a ring follows it.
        Cause::Clear | Cause::Four if power >= 3.0 && burst.blocks.len() > 1 => {
            let reach = (board.width() * (0.55 + 0.11 * power * spread)).min(canvas.area.width() / 2.0);
            for (half, light) in [(1.1, faded(color, 0.6 * left)), (0.25, faded(flash_color(canvas), left))] {
                let point = |along: f32| {
                    let x = canvas.area.x_range().clamp(board.center().x + along * reach);
                    (
                        pos2(x, centre.y),
                        half * cell * left * (1.0 - along.abs()),
                        faded(light, 1.3 - along.abs()),
                    )
                };
                let path = [-1.0, -0.5, 0.0, 0.5, 1.0].map(point);
                canvas.ribbon(&path);
            }
            if power >= 4.0 {
                canvas.ring(centre, cell * 1.8 * power * spread, cell * 1.2, faded(color, 0.5 * left * left));
            }
        }
        _ => {}
    }
}
