//! Scenery overhead, and light.

use std::f32::consts::{PI, TAU};

use eframe::egui::{Rect, Vec2, pos2, vec2};

use super::brush::{Brush, circle, light};
use crate::palette::CLEAR;

pub(super) fn sky(brush: &mut Brush) {
    // A multiple of each number of steps between colours, so that every colour has its place.
    let bands = if brush.dot.is_some() { brush.count(14).max(1) } else { 60 };
    let (area, is_banded) = (brush.area, brush.dot.is_some());
    for band in 0..bands {
        let [from, to] = [band, band + 1].map(|edge| edge as f32 / bands as f32);
        let (top, bottom) = (brush.blend(from), brush.blend(if is_banded { from } else { to }));
        let corners = [vec2(-0.1, from), vec2(1.1, if to < 1.0 { to } else { 1.1 })];
        brush.block(Rect::from_points(&corners.map(|at| area.lerp_inside(at))), top, bottom);
    }
}

pub(super) fn glow(brush: &mut Brush) {
    let sway = [0, 1].map(|axis| brush.wander(brush.time * 0.06, axis) - 0.5);
    let centre = brush.at + Vec2::from(sway) * brush.size * 0.2;
    brush.halo(centre, vec2(0.7, 0.5) * brush.size, brush.ink(0));
}

/// A disc, through whose lower part gaps slide down.
pub(super) fn sun(brush: &mut Brush) {
    const GAPS_FROM: f32 = -0.55;
    let (centre, radius, gaps) = (brush.at, brush.size * 0.12, brush.count(0));
    let (step, slid) = ((1.0 - GAPS_FROM) / gaps.max(1) as f32, (brush.time * 0.2).rem_euclid(1.0));
    let mut top = -1.0_f32;
    for gap in 0..=gaps {
        let place = if gap < gaps { GAPS_FROM + (gap as f32 + slid) * step } else { 1.0 };
        let half = (place - GAPS_FROM) * step * 0.26 * f32::from(gap < gaps);
        let [from, to] = [top, place - half].map(|y| y.clamp(-1.0, 1.0).asin());
        top = place + half;
        if to - from < 0.002 {
            continue;
        }
        let points = ((to - from) / PI * 40.0).ceil() as i32;
        let right = (0..=points).map(|nth| Vec2::angled(from + (to - from) * nth as f32 / points as f32));
        let left = right.clone().rev().filter(|way| way.x > 0.001).map(|way| vec2(-way.x, way.y));
        let outline: Vec<_> = right.chain(left).map(|way| centre + way * radius).collect();
        let [upper, lower] = [brush.ink(0), brush.ink(1)];
        brush.fill(&outline, |at| {
            upper.lerp_to_gamma(lower, ((at.y - centre.y) / radius / 2.0 + 0.5).clamp(0.0, 1.0))
        });
    }
}

pub(super) fn moon(brush: &mut Brush) {
    const CRATERS: [[f32; 3]; 6] = [
        [-0.34, -0.3, 0.23],
        [0.3, 0.24, 0.28],
        [0.36, -0.42, 0.12],
        [-0.3, 0.46, 0.14],
        [-0.66, 0.1, 0.09],
        [0.02, -0.68, 0.08],
    ];
    let (centre, radius, face, shade) = (brush.at, brush.size * 0.07, brush.ink(0), brush.ink(1));
    let is_smooth = brush.dot.is_none();
    if is_smooth {
        brush.halo(centre, Vec2::splat(radius * 4.0), light(face.gamma_multiply(0.3)));
    }
    let shaded =
        |by: Vec2| if is_smooth { ((by.x + by.y) / radius * 0.3 + 0.25).clamp(0.0, 1.0) } else { 0.0 };
    brush.fill(&circle(centre, radius), |at| face.lerp_to_gamma(shade, shaded(at - centre)));
    for [x, y, size] in CRATERS {
        let colour = shade.gamma_multiply(if is_smooth { 0.45 } else { 1.0 });
        brush.disc(centre + vec2(x, y) * radius, size * radius, colour);
    }
}

/// They twinkle, and now and then one falls.
pub(super) fn stars(brush: &mut Brush) {
    let field = brush.area.with_max_y(brush.at.y);
    for star in 0..brush.count(110) {
        let [x, y, weight, pace] = [0, 1, 2, 3].map(|aspect| brush.chance(star, aspect));
        let (at, twinkle) = (field.lerp_inside(vec2(x, y)), (brush.time * (0.5 + pace) + x * 90.0).sin());
        let colour = brush.any_ink(star).gamma_multiply((0.68 + 0.32 * twinkle) * (1.0 - y * y * y));
        if let Some(dot) = brush.dot {
            let at = pos2(brush.snap(at.x), brush.snap(at.y));
            let square = Rect::from_min_size(at, Vec2::splat(dot));
            brush.block(square, colour, colour);
            for arm in [vec2(dot, 0.0), vec2(0.0, dot)].into_iter().filter(|_| weight > 0.88 && twinkle > 0.0)
            {
                brush.block(square.expand2(arm), colour.gamma_multiply(0.5), colour.gamma_multiply(0.5));
            }
            continue;
        }
        let radius = brush.size * (0.0012 + 0.0018 * weight.powi(4));
        brush.fill(&[Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| at + way * radius), |_| colour);
        for way in [Vec2::X, Vec2::Y].into_iter().filter(|_| weight > 0.93) {
            let (arm, pixel) = (way * radius * (3.5 + twinkle), brush.pixel);
            brush.stroke(&[at - arm, at, at + arm], |along| {
                (pixel, if along == 0.5 { colour } else { CLEAR })
            });
        }
    }
    let (turn, flight) = ((brush.time / 9.0).floor() as i32, brush.time.rem_euclid(9.0) - 4.0);
    if (0.0..1.0).contains(&flight) && brush.dot.is_none() {
        let start = field.lerp_inside(vec2(0.2 + 0.8 * brush.chance(turn, 4), 0.4 * brush.chance(turn, 5)));
        let (way, width) = (vec2(-0.36, 0.15) * brush.span, brush.span * 0.003);
        let colour = brush.ink(0).gamma_multiply((flight * PI).sin());
        let path = [start + way * (flight - 0.4), start + way * flight];
        brush.stroke(&path, |along| (width * along, colour.gamma_multiply(along)));
    }
}

pub(super) fn clouds(brush: &mut Brush) {
    /// The middle and radius of each billow, in half-lengths of the cloud.
    const BILLOWS: [[f32; 3]; 5] =
        [[-0.82, 0.18, 0.18], [-0.5, 0.27, 0.27], [-0.06, 0.36, 0.36], [0.42, 0.28, 0.27], [0.8, 0.2, 0.2]];
    let clouds = brush.count(5);
    for cloud in 0..clouds {
        let [start, height, weight] = [0, 1, 2].map(|aspect| brush.chance(cloud, aspect));
        let half = brush.size * (0.07 + 0.08 * weight);
        let course = brush.area.expand(half);
        let along = ((cloud as f32 + start * 0.6) / clouds as f32 + brush.time * (0.002 + 0.003 * weight))
            .rem_euclid(1.0);
        let mut foot =
            pos2(course.left() + along * course.width(), brush.at.y + (height - 0.5) * brush.span * 0.3);
        let steps = brush.dot.map_or(44, |dot| (2.0 * half / dot) as i32).max(2);
        if brush.dot.is_some() {
            foot = pos2(brush.snap(foot.x), brush.snap(foot.y));
        }
        let column = |step: i32| {
            let (x, place) = match brush.dot {
                Some(dot) => ((2 * step + 1) as f32 / steps as f32 - 1.0, (step - steps / 2) as f32 * dot),
                None => {
                    let x = -(PI * step as f32 / steps as f32).cos();
                    (x, x * half)
                }
            };
            let facing = if cloud % 2 == 0 { x } else { -x };
            let reach = BILLOWS.map(|[at, up, radius]| {
                let rise = (radius * radius - (facing - at).powi(2) + 1e-5).sqrt();
                (up + rise, up - rise)
            });
            let top = reach.iter().fold(0.1_f32, |top, reach| top.max(reach.0));
            let bottom =
                if x.abs() < 0.8 { 0.0 } else { reach.iter().fold(top, |low, reach| low.min(reach.1)) };
            [foot.x + place, foot.y - top * half, foot.y - bottom * half]
        };
        let columns: Vec<_> = (0..=steps).map(column).collect();
        let (upper, lower) = (brush.ink(0), brush.ink(1));
        if let Some(dot) = brush.dot {
            let shadow: Vec<_> =
                columns.iter().map(|&[x, top, bottom]| [x, top + dot, bottom + dot]).collect();
            brush.columns(&shadow, |_| lower);
            brush.columns(&columns, |_| upper);
        } else {
            brush.columns(&columns, |y| {
                lower.lerp_to_gamma(upper, ((foot.y - y) / half / 0.72).clamp(0.0, 1.0))
            });
        }
    }
}

/// Curtains of light, bright along their hems.
pub(super) fn aurora(brush: &mut Brush) {
    const STEPS: i32 = 130;
    let (area, time) = (brush.area, brush.time);
    for curtain in 0..brush.count(2).min(6) as u32 {
        let row = |step: i32| {
            let part = step as f32 / STEPS as f32;
            let along = (part - 0.5) * area.width() / brush.span + 40.0 * curtain as f32;
            let wander = |scale: f32, pace: f32, aspect| brush.wander(along * scale + time * pace, aspect);
            let fold = wander(1.7, 0.045, 0) * 0.3 + wander(5.0, -0.09, 1) * 0.06 - 0.18;
            let hem = pos2(
                area.left() + part * area.width(),
                brush.at.y + (fold - 0.1 * curtain as f32) * brush.size,
            );
            let streak = wander(34.0, 0.5, 2) * 0.3 + wander(11.0, -0.3, 3) * 0.3 + 0.4;
            let strength = streak * (0.25 + 0.75 * wander(2.2, -0.07, 4));
            let up = vec2(0.14, -1.0) * brush.size * (0.2 + 0.26 * streak);
            [(-0.1, 0, 0.0), (-0.02, 0, 0.4), (0.03, 0, 0.85), (0.25, 0, 0.42), (0.6, 1, 0.26), (1.0, 1, 0.0)]
                .map(|(height, ink, glow)| {
                    let shift = vec2(-0.03 * brush.size, 0.0) * (1.0 - part) * 2.0;
                    (hem + up * height + shift, light(brush.ink(ink).gamma_multiply(glow * strength)))
                })
        };
        let rows: Vec<_> = (0..=STEPS + 1).map(row).collect();
        brush.ribbon(rows);
    }
}

/// A sunburst, which turns.
pub(super) fn rays(brush: &mut Brush) {
    let (centre, count, reach) = (brush.at, brush.count(14), brush.size * 1.4);
    for ray in 0..count {
        let colour = brush.any_ink(ray);
        let way =
            |part: f32| Vec2::angled(TAU * (ray as f32 + part) / count as f32 + brush.time * 0.02) * reach;
        let sides =
            [(-0.008, 0.0), (0.008, 1.0), (0.492, 1.0), (0.508, 0.0)].map(|(part, lit)| (way(part), lit));
        brush.ribbon([(0.0, 1.0), (0.5, 0.6), (1.0, 0.0)].map(|(out, glow)| {
            sides.map(|(way, lit)| (centre + way * out, colour.gamma_multiply(glow * lit)))
        }));
    }
}

/// Soft beams that fan down from the layer's place.
pub(super) fn shafts(brush: &mut Brush) {
    let count = brush.count(12);
    for shaft in 0..count {
        let [place, width] = [0, 1].map(|aspect| brush.chance(shaft, aspect));
        let [sway, glow] = [2, 3].map(|aspect| brush.wander(brush.time * 0.16 + shaft as f32 * 7.3, aspect));
        let angle = PI * (0.2 + 0.6 * (shaft as f32 + place) / count as f32) + sway * 0.05;
        let (source, reach, colour) = (brush.at, brush.size * (1.2 + 0.5 * place), brush.ink(0));
        brush.ribbon([(0.0, 1.0), (0.55, 0.45), (1.0, 0.0)].map(|(out, strength)| {
            [(-1.0, 0.0), (-0.4, 1.0), (0.4, 1.0), (1.0, 0.0)].map(|(side, lit): (f32, f32)| {
                let way = Vec2::angled(angle + side * (0.025 + 0.05 * width));
                (
                    source + way * reach * out,
                    light(colour.gamma_multiply(lit * strength * (0.15 + 0.85 * glow))),
                )
            })
        }));
    }
}

/// The corners fade to one colour.
pub(super) fn vignette(brush: &mut Brush) {
    let (area, colour) = (brush.area, brush.ink(0));
    brush.ribbon((0..=28).map(|nth| {
        let way = Vec2::angled(TAU * nth as f32 / 28.0) * area.size();
        [(0.3, 0.0), (0.42, 0.1), (0.56, 0.42), (0.75, 1.0)]
            .map(|(out, depth)| (area.center() + way * out, colour.gamma_multiply(depth)))
    }));
}
