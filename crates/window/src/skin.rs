//! An ordinary block, in each of the skins that a theme can choose.

use eframe::egui::{Color32, Pos2, Rect, vec2};
use stackwell_scene::{Joins, theme::Skin};

use crate::{
    block::{inset, sides},
    canvas::{Canvas, corners},
    mesh::strip,
    palette::{CLEAR, shade},
};

/// In pixels: a smaller block is only its colour.
const SMALLEST_SKIN: f32 = 7.0;

pub(crate) fn draw(canvas: &mut Canvas, body: Rect, color: Color32, joins: Joins) {
    let size = body.width();
    if size < SMALLEST_SKIN * canvas.pixel {
        return canvas.fill(body, color);
    }
    let pixel = canvas.pixel;
    let within = |part: f32| inset(body, joins, (size * part / pixel).round().max(1.0) * pixel);
    // A sheen on each cell would show the seams of a joined body.
    let is_alone = joins == Joins::default();
    let sheen = |amount: f32| [amount, -amount].map(|by| shade(color, if is_alone { by } else { 0.0 }));
    let lit = |amounts: [f32; 4]| amounts.map(|amount| shade(color, amount));
    match canvas.theme.blocks.skin {
        Skin::Flat | Skin::Glint => canvas.fill(body, color),
        Skin::Bevel => {
            let ([top, bottom], face) = (sheen(0.11), within(0.133));
            canvas.gradient(face, top, bottom);
            rim(canvas, [body, face], joins, [lit([0.5, -0.26, -0.45, 0.2]); 2]);
        }
        Skin::Neon => {
            let (tube, core) = (within(0.07), within(0.3));
            canvas.fill(body, shade(color, 0.5));
            canvas.fill(core, shade(color, -0.5));
            rim(canvas, [tube, core], joins, [[color; 4], lit([-0.5; 4])]);
        }
        Skin::Glass => {
            let ([bottom, top], pane) = (sheen(0.22), within(0.05));
            canvas.gradient(pane, top.gamma_multiply(0.9), bottom.gamma_multiply(0.9));
            rim(canvas, [body, pane], joins, [lit([0.7, 0.25, 0.4, 0.55]); 2]);
            if !is_alone {
                let edge = lit([0.5, 0.1, 0.3, 0.35]);
                rim(canvas, [pane, within(0.26)], joins, [edge, [Color32::TRANSPARENT; 4]]);
            } else {
                let gleam = [(0.0, 0.0), (1.0, 0.0), (1.0, 0.18), (0.0, 0.62)];
                let glow = [0.42, 0.2, 0.1, 0.14].map(|it| Color32::WHITE.gamma_multiply(it));
                canvas.quad(gleam.map(|(x, y)| pane.lerp_inside(vec2(x, y))), glow);
            }
        }
        Skin::Jelly if is_alone => {
            rounded(canvas, body, size * 0.24, [shade(color, -0.12), shade(color, -0.38)]);
            rounded(canvas, within(0.07), size * 0.19, [shade(color, -0.04), shade(color, 0.22)]);
            let gloss =
                Rect::from_min_max(body.lerp_inside(vec2(0.17, 0.13)), body.lerp_inside(vec2(0.83, 0.44)));
            rounded(canvas, gloss, size * 0.14, [0.72, 0.1].map(|it| Color32::WHITE.gamma_multiply(it)));
        }
        Skin::Jelly | Skin::Tile => {
            let ([top, bottom], edge, face) = (sheen(0.07), within(0.05), within(0.2));
            canvas.fill(body, shade(color, -0.4));
            canvas.gradient(face, top, bottom);
            rim(canvas, [edge, face], joins, [lit([0.26, -0.06, -0.14, 0.12]), [top, color, bottom, color]]);
        }
        Skin::Metal => {
            let face = within(0.08);
            let glare = face.lerp_inside(vec2(0.0, 0.42)).y;
            let [top, bottom] = sheen(0.42);
            canvas.gradient(face.with_max_y(glare), top, color);
            canvas.gradient(face.with_min_y(glare), color.lerp_to_gamma(bottom, 0.55), color);
            rim(canvas, [body, face], joins, [lit([0.7, -0.4, -0.6, 0.3]); 2]);
        }
        Skin::Lcd => {
            let ink = if canvas.theme.palette.is_light() { canvas.palette.text } else { shade(color, 0.45) };
            canvas.fill(body, ink);
            canvas.fill(within(0.11), color);
            if is_alone {
                // The middle differs with the shade, since a screen of four shades has little else to go by.
                let is_pale = color.intensity() > 0.42;
                canvas.fill(within(0.32), if is_pale { ink } else { canvas.palette.well });
                canvas
                    .fill(within(0.42), if color.intensity() > 0.55 { color } else { Color32::TRANSPARENT });
            }
        }
        Skin::Hatch => {
            let face = within(0.07);
            canvas.fill(body, shade(color, 0.75));
            canvas.fill(face, shade(color, -0.12));
            let at = |along: f32| {
                [vec2(along.min(1.0), (along - 1.0).max(0.0)), vec2((along - 1.0).max(0.0), along.min(1.0))]
            };
            for from in [0.17, 0.67, 1.17, 1.67] {
                let ([a, d], [b, c]) = (at(from), at(from + 0.16));
                canvas.quad([a, b, c, d].map(|it| face.lerp_inside(it)), [shade(color, 0.4); 4]);
            }
        }
    }
}

/// What is between an outer and an inner box, with the colours of each one's sides clockwise from the top.
fn rim(canvas: &mut Canvas, boxes: [Rect; 2], joins: Joins, [outside, inside]: [[Color32; 4]; 2]) {
    let [outer, inner] = boxes.map(corners);
    for side in (0..4).filter(|&side| !sides(joins)[side]) {
        let next = (side + 1) % 4;
        let colors = [outside[side], outside[side], inside[side], inside[side]];
        canvas.quad([outer[side], outer[next], inner[next], inner[side]], colors);
    }
}

/// A box with round corners, shaded from top to bottom.
fn rounded(canvas: &mut Canvas, area: Rect, radius: f32, [top, bottom]: [Color32; 2]) {
    /// How far each row is from the top or bottom, and how far in it begins, in radii.
    const CURVE: [(f32, f32); 4] = [(0.0, 1.0), (0.134, 0.5), (0.5, 0.134), (1.0, 0.0)];
    let area = Rect::from_min_max(canvas.snap_point(area.min), canvas.snap_point(area.max));
    let upper = CURVE.map(|(down, inward)| (area.top() + down * radius, inward * radius));
    let lower = CURVE.map(|(up, inward)| (area.bottom() - up * radius, inward * radius));
    let half = canvas.pixel / 2.0;
    let rows = upper.iter().chain(lower.iter().rev()).map(|&(y, inward)| {
        let color = top.lerp_to_gamma(bottom, (y - area.top()) / area.height());
        let (left, right) = (area.left() + inward, area.right() - inward);
        let fade = half + inward * 0.12;
        [(left - fade, CLEAR), (left + fade, color), (right - fade, color), (right + fade, CLEAR)]
            .map(|(x, color)| (Pos2::new(x, y), color))
    });
    canvas.mesh(|mesh| strip(mesh, rows));
}
