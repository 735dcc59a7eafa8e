//! Blocks, in each style.

use eframe::egui::{Align2, Color32, Pos2, Rangef, Rect, Vec2, vec2};
use stackwell_scene::{BlockStyle, Joins, Mark, Pattern, Shape, Tile, theme::Skin};

use crate::{
    canvas::{Canvas, corners},
    palette::{self, shade},
};

/// Draws `tile` over `cell`, lit toward white by `glow`.
pub(crate) fn draw(canvas: &mut Canvas, cell: Rect, tile: &Tile, glow: f32) {
    if let Some(emblem) = tile.emblem {
        if matches!(tile.style, BlockStyle::Outline | BlockStyle::Dotted) {
            draw(canvas, cell, &Tile { emblem: None, ..*tile }, glow);
        }
        return crate::colour::draw(canvas, cell, Rangef::EVERYTHING, tile, emblem, glow);
    }
    let color = shade(palette::rgb(canvas.theme.tile_colour(tile)), glow);
    let size = cell.width();
    let seam = if size > 8.0 * canvas.pixel { canvas.thickness(size / 30.0) } else { 0.0 };
    let joins = tile.joins;
    let body = inset(cell, Joins { left: true, up: true, ..joins }, seam);
    let line = canvas.thickness(size / 12.0);
    match canvas.theme.blocks.style_of(tile) {
        BlockStyle::Flat => canvas.fill(body, color),
        BlockStyle::Faint => canvas.fill(body, color.gamma_multiply(0.38)),
        BlockStyle::Wall => {
            canvas.fill(cell, shade(color, 0.3));
            canvas.fill(inset(cell, joins, canvas.thickness(size / 16.0)), shade(color, -0.4));
        }
        BlockStyle::Bracket => brackets(canvas, cell.shrink(line), color, line),
        BlockStyle::Glint | BlockStyle::Rimmed => {
            let dot = canvas.thickness(size / 8.0);
            let body = inset(cell, Joins { left: true, up: true, ..joins }, seam.max(line));
            canvas.fill(body, color);
            // These were drawn for a black well, and in a pale one need a line round them.
            let is_light = canvas.theme.palette.is_light();
            let white = if is_light { shade(canvas.palette.well, 0.4) } else { Color32::WHITE };
            if is_light {
                canvas.fill(body, canvas.palette.text);
                canvas.fill(inset(body, joins, line), color);
            }
            let corner = if is_light { inset(body, joins, line).min } else { body.min };
            let mut glint = vec![(0.0, 0.0)];
            if tile.style == BlockStyle::Rimmed {
                canvas.fill(inset(body, joins, dot + corner.x - body.left()), white);
            } else {
                glint.extend([(1.0, 1.0), (2.0, 1.0), (1.0, 2.0)]);
            }
            for (x, y) in glint {
                canvas.fill(Rect::from_min_size(corner + vec2(x, y) * dot, vec2(dot, dot)), white);
            }
        }
        BlockStyle::Outline | BlockStyle::Dotted => {
            canvas.fill(body, color.gamma_multiply(0.12));
            outline(canvas, body, shade(color, 0.2), line, tile);
        }
        _ => crate::skin::draw(canvas, body, color, joins),
    }
    let Some(mark) = tile.mark else { return };
    if tile.style == BlockStyle::Bevel
        && !matches!(canvas.theme.blocks.skin, Skin::Bevel | Skin::Flat | Skin::Glint | Skin::Tile)
    {
        // A mark needs a plain ground.
        canvas.fill(inset(body, joins, canvas.thickness(size * 0.13)), color);
    }
    let ink = match tile.style {
        BlockStyle::Faint => canvas.palette.text,
        BlockStyle::Rimmed => palette::INK,
        _ if color.intensity() < 0.3 => Color32::WHITE,
        _ => palette::INK,
    };
    match mark {
        Mark::Letter(letter) if size >= 10.0 => {
            let height = size * 0.44 / canvas.unit;
            canvas.letter(&letter.to_string(), height, size, body.center(), Align2::CENTER_CENTER, ink);
        }
        Mark::Pattern(each) => pattern(canvas, body, each, ink.gamma_multiply(0.8)),
        _ => {}
    }
}

fn brackets(canvas: &mut Canvas, body: Rect, color: Color32, line: f32) {
    let arm = body.width() * 0.32;
    for (x, inward) in [(body.left(), 1.0), (body.right(), -1.0)] {
        let (top, bottom) = (Pos2::new(x, body.top()), Pos2::new(x, body.bottom()));
        canvas.fill(Rect::from_two_pos(top, bottom + vec2(inward * line, 0.0)), color);
        canvas.fill(Rect::from_two_pos(top, top + vec2(inward * arm, line)), color);
        canvas.fill(Rect::from_two_pos(bottom, bottom + vec2(inward * arm, -line)), color);
    }
}

fn pattern(canvas: &mut Canvas, body: Rect, pattern: Pattern, ink: Color32) {
    let dot = Vec2::splat(canvas.thickness(body.width() / 9.0));
    let whole = dot * f32::from(Pattern::SIZE);
    if whole.x < body.width() {
        let corner = canvas.snap_point(body.center() - whole / 2.0);
        for (x, y) in pattern.dots() {
            canvas.fill(Rect::from_min_size(corner + vec2(x.into(), y.into()) * dot, dot), ink);
        }
    }
}

/// `area` less `by` on each side that is not joined.
pub(crate) fn inset(area: Rect, joins: Joins, by: f32) -> Rect {
    let unless = |joined| if joined { 0.0 } else { by };
    Rect::from_min_max(
        area.min + vec2(unless(joins.left), unless(joins.up)),
        area.max - vec2(unless(joins.right), unless(joins.down)),
    )
}

/// Whether each side is joined, clockwise from the top.
pub(crate) fn sides(joins: Joins) -> [bool; 4] {
    [joins.up, joins.right, joins.down, joins.left]
}

fn outline(canvas: &mut Canvas, body: Rect, color: Color32, line: f32, tile: &Tile) {
    const DOTS_A_SIDE: u8 = 4;
    let path = corners(body.shrink(line / 2.0));
    for side in (0..4).filter(|&side| !sides(tile.joins)[side]) {
        let (from, to) = (path[side], path[(side + 1) % 4]);
        if tile.style == BlockStyle::Outline {
            canvas.fill(Rect::from_two_pos(from, to).expand(line / 2.0), color);
            continue;
        }
        for dot in 0..=DOTS_A_SIDE {
            let centre = from.lerp(to, f32::from(dot) / f32::from(DOTS_A_SIDE));
            let corner = canvas.snap_point(centre - vec2(line, line) / 2.0);
            canvas.fill(Rect::from_min_size(corner, vec2(line, line)), color);
        }
    }
}

/// Draws a piece round `centre`, with cells of about the size `cell`.
pub(crate) fn shape(canvas: &mut Canvas, shape: &Shape, centre: Pos2, cell: f32) {
    let cell = canvas.thickness(cell - canvas.pixel / 2.0);
    let origin =
        canvas.snap_point(centre + vec2(-f32::from(shape.width), f32::from(shape.height)) * cell / 2.0);
    for (x, y, tile) in &shape.tiles {
        let corner = origin + vec2(f32::from(*x), -f32::from(*y) - 1.0) * cell;
        draw(canvas, Rect::from_min_size(corner, vec2(cell, cell)), tile, 0.0);
    }
}
