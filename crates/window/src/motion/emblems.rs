//! What a ceremony awards. Each is drawn round a centre, to about a radius.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use eframe::{
    egui::{Align2, Color32, Pos2, Shape, Stroke, Vec2, vec2},
    emath::Rot2,
};
use stackwell_scene::motion::{GOLD, overshoot, part};

use crate::{canvas::Canvas, palette::rgb};

pub(super) const PALE: Color32 = rgb(GOLD[0]);
pub(super) const BRIGHT: Color32 = rgb(GOLD[1]);
pub(super) const DEEP: Color32 = rgb(GOLD[2]);
pub(super) const NIGHT: Color32 = Color32::from_rgb(14, 9, 26);
const RUBY: Color32 = Color32::from_rgb(214, 40, 72);

/// Fills a convex outline whose points are in radii from `centre`.
fn patch(canvas: &mut Canvas, centre: Pos2, radius: f32, outline: &[(f32, f32)], color: Color32) {
    let mut points: Vec<_> = outline.iter().map(|&point| centre + Vec2::from(point) * radius).collect();
    // egui smooths only an outline that goes clockwise.
    if (points[1] - points[0]).rot90().dot(points[2] - points[1]) > 0.0 {
        points.reverse();
    }
    canvas.add(Shape::convex_polygon(points, color, Stroke::NONE));
}

/// The right half of something and its mirror image, lit from the left.
fn halves(canvas: &mut Canvas, centre: Pos2, radius: f32, right: &[(f32, f32)], colors: [Color32; 2]) {
    let left: Vec<_> = right.iter().map(|&(x, y)| (-x, y)).collect();
    patch(canvas, centre, radius, &left, colors[0]);
    patch(canvas, centre, radius, right, colors[1]);
}

/// A coin with a milled edge and a dark face.
fn medal(canvas: &mut Canvas, centre: Pos2, radius: f32, turn: f32) {
    for nth in 0..24_u8 {
        let turn = Rot2::from_angle(turn + f32::from(nth) * TAU / 24.0);
        let tooth = [vec2(0.88, -0.12), vec2(1.06, 0.0), vec2(0.88, 0.12)].map(|it| (turn * it).into());
        patch(canvas, centre, radius, &tooth, if nth % 2 == 0 { BRIGHT } else { DEEP });
    }
    for (size, rise, color) in
        [(0.93, 0.0, DEEP), (0.9, 0.02, PALE), (0.88, 0.0, BRIGHT), (0.78, 0.0, DEEP), (0.75, 0.0, NIGHT)]
    {
        canvas.add(Shape::circle_filled(centre - vec2(0.0, rise * radius), size * radius, color));
    }
    canvas.glow(centre, 0.75 * radius, DEEP.gamma_multiply(0.6));
}

pub(super) fn tick(canvas: &mut Canvas, centre: Pos2, radius: f32, turn: f32) {
    medal(canvas, centre, radius, turn);
    let path = [vec2(-0.38, 0.02), vec2(-0.1, 0.3), vec2(0.4, -0.28)].map(|it| centre + it * radius);
    canvas.add(Shape::line(path.into(), Stroke::new(0.18 * radius, PALE)));
}

pub(super) fn grade(canvas: &mut Canvas, centre: Pos2, radius: f32, turn: f32, name: &str) {
    medal(canvas, centre, radius, turn);
    for (drop, color) in [(0.045, DEEP), (0.0, PALE)] {
        let at = centre + vec2(0.0, drop * radius);
        canvas.letter(name, 0.62 * radius / canvas.unit, 1.15 * radius, at, Align2::CENTER_CENTER, color);
    }
}

/// Five points, each with a lit face and a dark one.
pub(super) fn star(canvas: &mut Canvas, centre: Pos2, radius: f32, turn: f32) {
    for nth in 0..10_u8 {
        let corner = |nth: u8| {
            let length = if nth.is_multiple_of(2) { 1.15 } else { 0.52 };
            (Vec2::angled(turn + f32::from(nth) * PI / 5.0 - FRAC_PI_2) * length).into()
        };
        let shaded = if (2..7).contains(&nth) { [DEEP, BRIGHT] } else { [BRIGHT, PALE] };
        patch(
            canvas,
            centre,
            radius,
            &[(0.0, 0.0), corner(nth), corner(nth + 1)],
            shaded[usize::from(nth % 2)],
        );
    }
}

pub(super) fn cup(canvas: &mut Canvas, centre: Pos2, radius: f32) {
    for side in [-1.0, 1.0] {
        let handle = centre + vec2(side * 0.62, -0.42) * radius;
        canvas.add(Shape::circle_stroke(handle, 0.27 * radius, Stroke::new(0.11 * radius, DEEP)));
    }
    let shade = BRIGHT.lerp_to_gamma(DEEP, 0.35);
    halves(canvas, centre, radius, &[(0.0, 0.1), (0.09, 0.1), (0.15, 0.66), (0.0, 0.66)], [shade, DEEP]);
    halves(canvas, centre, radius, &[(0.0, 0.6), (0.3, 0.6), (0.46, 0.78), (0.0, 0.78)], [BRIGHT, shade]);
    halves(canvas, centre, radius, &[(0.0, 0.78), (0.54, 0.78), (0.54, 0.96), (0.0, 0.96)], [shade, DEEP]);
    let bowl = [(0.0, -0.85), (0.66, -0.85), (0.63, -0.4), (0.52, -0.08), (0.32, 0.17), (0.0, 0.3)];
    halves(canvas, centre, radius, &bowl, [BRIGHT, shade]);
    halves(
        canvas,
        centre,
        radius,
        &[(0.0, -0.97), (0.73, -0.97), (0.7, -0.83), (0.0, -0.83)],
        [PALE, BRIGHT],
    );
    patch(canvas, centre, radius, &[(-0.52, -0.72), (-0.4, -0.72), (-0.33, -0.12), (-0.47, -0.35)], PALE);
    star(canvas, centre - vec2(0.0, 0.36 * radius), 0.22 * radius, 0.0);
}

/// Two branches round a medal of `radius`, of which this much has `grown`.
pub(super) fn laurel(canvas: &mut Canvas, centre: Pos2, radius: f32, grown: f32) {
    const PAIRS: u8 = 9;
    for (nth, side) in (0..PAIRS).rev().flat_map(|nth| [(nth, -1.0), (nth, 1.0)]) {
        let along = f32::from(nth) / f32::from(PAIRS);
        let size = overshoot(part(grown, 0.75 * along, 0.25)) * (0.52 - 0.14 * along);
        let angle = FRAC_PI_2 - 0.12 - 2.3 * along;
        for (splay, colors) in
            [(-0.5, [DEEP, BRIGHT]), (0.55, [BRIGHT, PALE])].into_iter().filter(|_| size > 0.05)
        {
            let (root, turn) = (Vec2::angled(angle) * 1.36, Rot2::from_angle(angle - FRAC_PI_2 + splay));
            for (edge, color) in [-1.0, 1.0].into_iter().zip(colors) {
                let half = [(0.0, 0.0), (0.25, 0.16), (0.55, 0.18), (1.0, 0.0)];
                let half =
                    half.map(|(x, y)| ((root + turn * vec2(x, y * edge) * size) * vec2(side, 1.0)).into());
                patch(canvas, centre, radius, &half, color);
            }
        }
    }
}

/// `foot` is the middle of its band.
pub(super) fn crown(canvas: &mut Canvas, foot: Pos2, radius: f32) {
    for (x, lean, height) in
        [(-0.62, -1.0, 0.85), (0.62, 1.0, 0.85), (-0.34, -0.52, 1.0), (0.34, 0.52, 1.0), (0.0, 0.0, 1.25)]
    {
        patch(canvas, foot, radius, &[(x - 0.24, 0.0), (lean, -height), (x, 0.0)], BRIGHT);
        patch(canvas, foot, radius, &[(x, 0.0), (lean, -height), (x + 0.24, 0.0)], DEEP);
        canvas.add(Shape::circle_filled(foot + vec2(lean, -height) * radius, 0.1 * radius, PALE));
    }
    halves(canvas, foot, radius, &[(0.0, -0.16), (0.88, -0.16), (0.82, 0.16), (0.0, 0.16)], [PALE, BRIGHT]);
    for x in [-0.5, 0.0, 0.5] {
        patch(canvas, foot, radius, &[(x, -0.12), (x + 0.12, 0.0), (x, 0.12), (x - 0.12, 0.0)], RUBY);
    }
}
