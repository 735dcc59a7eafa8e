//! The blocks of games that deal colours, and what their wells have besides.

mod pen;
pub(crate) mod well;

use std::{f32::consts::TAU, sync::OnceLock};

use eframe::egui::{Align2, Color32, Rangef, Rect, Vec2, ecolor::Hsva, vec2};
use stackwell_scene::{BlockStyle, Emblem, Joins, Mark, Tile};

use self::pen::{Pen, placed, ring, rounded};
use crate::{
    canvas::Canvas,
    palette::{self, shade},
};

/// In a cell of fewer pixels than this, the emblem takes the place of a face.
const SMALLEST_FACE: f32 = 26.0;
/// How far toward black a rim is, and an emblem on a light body.
const RIM: f32 = -0.5;
const INK: f32 = -0.62;

/// Draws a tile that has `emblem` over `cell`, lit toward white by `glow`, and only `between` two heights.
pub(crate) fn draw(canvas: &mut Canvas, cell: Rect, between: Rangef, tile: &Tile, emblem: Emblem, glow: f32) {
    let color = shade(palette::rgb(tile.color), glow);
    let pen = &mut Pen { canvas, cell, between };
    let has_face = pen.pixels() >= SMALLEST_FACE;
    let (centre, size, ink) = match tile.style {
        BlockStyle::Blob => blob(pen, color, tile.joins, has_face),
        BlockStyle::Bead => bead(pen, color, tile.joins),
        BlockStyle::Pill => pill(pen, color, tile.joins),
        BlockStyle::Gem => gem(pen, color, emblem),
        BlockStyle::Germ => germ(pen, color, has_face),
        BlockStyle::Stone => stone(pen, color),
        BlockStyle::Faint | BlockStyle::Outline | BlockStyle::Dotted => {
            pen.disc(Vec2::ZERO, 0.36, color.gamma_multiply(0.16));
            (Vec2::ZERO, 0.21, color.gamma_multiply(0.8))
        }
        _ => panel(pen, color),
    };
    let at = cell.center() + centre * cell.width();
    match tile.mark {
        Some(Mark::Letter(letter)) if cell.width() >= 10.0 && between.contains(at.y - cell.width() / 4.0) => {
            let height = cell.width() * (size * 1.6).max(0.3) / pen.canvas.unit;
            if between.contains(at.y + cell.width() / 4.0) {
                pen.canvas.letter(&letter.to_string(), height, cell.width(), at, Align2::CENTER_CENTER, ink);
            }
        }
        _ if size > 0.0 => pen.fill(&placed(outline(emblem), centre, size), ink),
        _ => {}
    }
}

/// Draws an emblem alone, to about `size` cells from the middle of `cell`.
pub(crate) fn emblem(canvas: &mut Canvas, cell: Rect, emblem: Emblem, size: f32, color: Color32) {
    Pen { canvas, cell: cell.scale_from_center(size), between: Rangef::EVERYTHING }
        .fill(outline(emblem), color);
}

/// An emblem's edge, about 1 from its middle.
fn outline(emblem: Emblem) -> &'static [Vec2] {
    static KNOWN: [OnceLock<Vec<Vec2>>; 8] = [const { OnceLock::new() }; 8];
    KNOWN[emblem as usize].get_or_init(|| trace(emblem))
}

fn trace(emblem: Emblem) -> Vec<Vec2> {
    match emblem {
        Emblem::Heart => {
            let point = |t: f32| {
                let up = 13.0 * t.cos() - 5.0 * (2.0 * t).cos() - 2.0 * (3.0 * t).cos() - (4.0 * t).cos();
                vec2(t.sin().powi(3), -(up + 2.0) / 15.5)
            };
            [0_u8, 2, 3, 4, 5, 6, 7, 8, 12, 16, 17, 18, 19, 20, 21, 22]
                .map(|nth| point(TAU * f32::from(nth) / 24.0))
                .into()
        }
        Emblem::Triangle => vec![vec2(0.0, -0.98), vec2(1.02, 0.82), vec2(-1.02, 0.82)],
        Emblem::Circle => ring(16, |_| 0.9),
        Emblem::Star => placed(&ring(10, |nth| [1.1, 0.54][nth % 2]), vec2(0.0, 0.08), 1.0),
        Emblem::Diamond => ring(4, |nth| [1.06, 0.86][nth % 2]),
        Emblem::Square => rounded(Vec2::splat(-0.8), Vec2::splat(0.8), [0.0; 4]),
        Emblem::Cross => {
            let arm = [vec2(0.0, -0.34), vec2(0.56, -0.9), vec2(0.9, -0.56)];
            std::iter::successors(Some(arm), |arm| Some(arm.map(|it| -it.rot90())))
                .take(4)
                .flatten()
                .collect()
        }
        Emblem::Sparkle => ring(16, |nth| [1.08, 0.6, 0.84, 0.6][nth % 4]),
    }
}

/// Where a body wants its emblem, how large, and in what colour.
type Badge = (Vec2, f32, Color32);

/// A bar this wide from the centre to each joined side.
fn necks(pen: &mut Pen, joins: Joins, width: f32, color: Color32) {
    let sides = [
        (joins.left, Vec2::LEFT),
        (joins.right, Vec2::RIGHT),
        (joins.up, Vec2::UP),
        (joins.down, Vec2::DOWN),
    ];
    for (_, way) in sides.into_iter().filter(|side| side.0) {
        let side = way.rot90() * width / 2.0;
        pen.bar(side, way / 2.0 - side, color);
    }
}

fn eyes(pen: &mut Pen, height: f32) {
    for x in [-0.15, 0.15] {
        pen.disc(vec2(x, height), 0.105, Color32::WHITE);
        pen.disc(vec2(x * 0.9, height + 0.015), 0.058, palette::INK);
    }
}

fn blob(pen: &mut Pen, color: Color32, joins: Joins, has_face: bool) -> Badge {
    for (half, neck, color) in [(0.48, 0.7, shade(color, RIM)), (0.435, 0.61, color)] {
        pen.fill(
            &rounded(Vec2::splat(-half), Vec2::splat(half), [0.98, 0.98, 0.8, 0.8].map(|it| it * half)),
            color,
        );
        necks(pen, joins, neck, color);
    }
    if !has_face {
        return (Vec2::ZERO, 0.26, shade(color, INK));
    }
    pen.oval(vec2(-0.08, -0.335), vec2(0.13, 0.045), shade(color, 0.55));
    eyes(pen, -0.15);
    (vec2(0.0, 0.18), 0.185, shade(color, INK))
}

fn bead(pen: &mut Pen, color: Color32, joins: Joins) -> Badge {
    necks(pen, joins, 0.4, shade(color, RIM));
    pen.disc(Vec2::ZERO, 0.46, shade(color, RIM));
    necks(pen, joins, 0.3, shade(color, -0.1));
    pen.shade(&ring(24, |_| 0.42), |at| shade(color, -(at.x * 0.35 + at.y * 0.7)));
    pen.disc(vec2(-0.2, -0.23), 0.065, Color32::WHITE.gamma_multiply(0.85));
    (vec2(0.0, 0.02), 0.22, shade(color, INK))
}

fn pill(pen: &mut Pen, color: Color32, Joins { left, right, up, down }: Joins) -> Badge {
    let body = |half: f32, joined: f32| {
        let reach = |is_joined| if is_joined { joined } else { half };
        let radii = [left || up, up || right, right || down, down || left];
        let radii = radii.map(|is_square| if is_square { 0.0 } else { half * 0.98 });
        rounded(-vec2(reach(left), reach(up)), vec2(reach(right), reach(down)), radii)
    };
    pen.fill(&body(0.46, 0.5), shade(color, RIM));
    let is_upright = (up || down) && !(left || right);
    pen.shade(&body(0.415, 0.485), |at| shade(color, -0.55 * if is_upright { at.x } else { at.y }));
    let (before, after) = if is_upright { (up, down) } else { (left, right) };
    let ends = [if before { -0.42 } else { -0.14 }, if after { 0.42 } else { 0.14 }];
    let [from, to] = ends.map(|along| if is_upright { vec2(-0.31, along) } else { vec2(along, -0.31) });
    pen.line(from, to, 0.06, shade(color, 0.7));
    (vec2(0.0, 0.03), 0.23, shade(color, INK))
}

/// A wild gem has every colour among its facets.
fn gem(pen: &mut Pen, color: Color32, emblem: Emblem) -> Badge {
    let shape = outline(emblem);
    let [rim, girdle, table] = [0.5, 0.45, 0.26].map(|size| placed(shape, Vec2::ZERO, size));
    pen.fill(&rim, shade(color, -0.65));
    pen.fill(&girdle, color);
    for this in 0..shape.len() {
        let next = (this + 1) % shape.len();
        let light = (shape[next] - shape[this]).normalized().rot90().dot(vec2(-0.5, -0.86));
        let facet = match emblem {
            Emblem::Sparkle => Hsva::new(this as f32 / shape.len() as f32, 0.85, 1.0, 1.0).into(),
            _ => shade(color, light * 0.45),
        };
        pen.fill(&[girdle[this], girdle[next], table[next], table[this]], facet);
    }
    pen.shade(&table, |at| shade(color, 0.1 - at.y * 0.7));
    pen.fill(&placed(&ring(8, |nth| [1.0, 0.3][nth % 2]), vec2(-0.1, -0.1), 0.11), Color32::WHITE);
    (Vec2::ZERO, 0.0, palette::INK)
}

fn panel(pen: &mut Pen, color: Color32) -> Badge {
    let square = |half: f32, radius| rounded(Vec2::splat(-half), Vec2::splat(half), [radius; 4]);
    pen.shade(&square(0.48, 0.13), |at| shade(color, -0.1 - at.y * 1.0));
    pen.shade(&square(0.41, 0.08), |at| shade(color, -0.04 - at.y * 0.25));
    (Vec2::ZERO, 0.28, shade(color, INK))
}

/// Dark with a bright edge, as no other block is.
fn germ(pen: &mut Pen, color: Color32, has_face: bool) -> Badge {
    pen.fill(&ring(20, |nth| [0.52, 0.37][nth % 2]), color);
    pen.disc(Vec2::ZERO, 0.4, color);
    pen.disc(Vec2::ZERO, 0.345, shade(color, -0.72));
    if !has_face {
        return (Vec2::ZERO, 0.23, shade(color, 0.25));
    }
    for side in [-1.0, 1.0] {
        let eye = [vec2(0.04, -0.11), vec2(0.24, -0.21), vec2(0.22, -0.06), vec2(0.08, -0.04)];
        let mut eye = eye.map(|it| vec2(it.x * side, it.y));
        if side < 0.0 {
            eye.reverse();
        }
        pen.fill(&eye, Color32::WHITE);
    }
    (vec2(0.0, 0.15), 0.155, shade(color, 0.25))
}

fn stone(pen: &mut Pen, color: Color32) -> Badge {
    let lump = ring(11, |nth| [0.93, 1.04, 1.0, 0.95, 1.08, 0.98, 0.98, 1.08, 0.94, 1.02, 1.04][nth]);
    pen.fill(&placed(&lump, Vec2::ZERO, 0.48), shade(color, -0.6));
    pen.shade(&placed(&lump, Vec2::ZERO, 0.43), |at| shade(color, -0.15 - at.y * 0.7));
    (Vec2::ZERO, 0.19, shade(color, INK))
}
