//! Scenery that drifts across the window, and comes round again.

use std::f32::consts::{PI, TAU};

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::brush::{Brush, circle, light};

/// One thing that drifts.
struct Mote {
    at: Pos2,
    /// From 0 for the furthest, which is small and slow, to 1.
    near: f32,
    /// How far it has come, from 0 at the top to 1 at the bottom.
    down: f32,
    /// An angle of its own, which grows with time.
    phase: f32,
}

/// The `nth` thing that is carried by `wind`, in windows a second, and sways by so much of a span.
fn mote(brush: &Brush, nth: i32, wind: Vec2, sway: f32) -> Mote {
    let [x, y, near, start] = [0, 1, 2, 3].map(|aspect| brush.chance(nth, aspect));
    let carried = vec2(x, y) + wind * brush.time * (0.45 + 0.55 * near);
    let (place, phase) = (carried - carried.floor(), start * TAU + brush.time * (0.5 + start));
    let at =
        brush.area.expand(brush.span * 0.12).lerp_inside(place) + vec2(phase.sin() * sway * brush.span, 0.0);
    Mote { at, near, down: place.y, phase }
}

/// Pieces of four blocks, which turn as they sink.
pub(super) fn pieces(brush: &mut Brush) {
    const SHAPES: [[(i8, i8); 4]; 5] = [
        [(-2, 0), (0, 0), (2, 0), (0, -2)],
        [(-3, 0), (-1, 0), (1, 0), (3, 0)],
        [(-2, 1), (0, 1), (0, -1), (2, -1)],
        [(-2, 1), (0, 1), (2, 1), (2, -1)],
        [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    ];
    for piece in 0..brush.count(9) {
        let Mote { at, near, phase, .. } = mote(brush, piece, vec2(0.0, 0.012), 0.0);
        let angle = if brush.dot.is_some() { (phase * 0.2).floor() * PI / 2.0 } else { phase * 0.1 };
        let half = brush.size * (0.009 + 0.011 * near);
        let right = Vec2::angled(angle) * brush.dot.map_or(half, |dot| brush.snap(half).max(dot));
        let at = if brush.dot.is_some() { pos2(brush.snap(at.x), brush.snap(at.y)) } else { at };
        let colour = brush.any_ink(piece).gamma_multiply(0.4 + 0.6 * near);
        for (x, y) in SHAPES[piece as usize % SHAPES.len()] {
            let corner = |(by_x, by_y): (f32, f32)| {
                at + right * (f32::from(x) + by_x) - right.rot90() * (f32::from(y) + by_y)
            };
            let square = [(-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)].map(corner);
            brush.fill(&square, |_| colour.gamma_multiply(0.3));
            if brush.dot.is_none() {
                brush.ring(square.to_vec(), brush.span * 0.0025, colour);
            }
        }
    }
}

/// Points of light that rise and die.
pub(super) fn embers(brush: &mut Brush) {
    for ember in 0..brush.count(50) {
        let Mote { at, near, down, phase } = mote(brush, ember, vec2(0.008, -0.06), 0.02);
        let colour = light(brush.any_ink(ember).gamma_multiply(down * (0.75 + 0.25 * (phase * 3.0).sin())));
        let radius = brush.size * (0.0012 + 0.002 * near * near);
        brush.halo(at, Vec2::splat(radius * 6.0), colour.gamma_multiply(0.45));
        brush.disc(at, radius, colour);
    }
}

pub(super) fn bubbles(brush: &mut Brush) {
    for bubble in 0..brush.count(20) {
        let Mote { at, near, .. } = mote(brush, bubble, vec2(0.0, -0.035), 0.012);
        let (radius, colour) = (brush.size * (0.004 + 0.018 * near.powi(3)), brush.any_ink(bubble));
        brush.disc(at, radius, colour.gamma_multiply(0.16));
        brush.ring(circle(at, radius), radius * 0.09 + 0.5, colour.gamma_multiply(0.7));
        brush.disc(at - Vec2::splat(radius * 0.38), radius * 0.18, colour);
    }
}

pub(super) fn snow(brush: &mut Brush) {
    for flake in 0..brush.count(70) {
        let Mote { at, near, .. } = mote(brush, flake, vec2(0.006, 0.04), 0.012);
        let colour = brush.any_ink(flake).gamma_multiply(0.35 + 0.65 * near);
        match brush.dot {
            Some(dot) => brush.block(Rect::from_min_size(at, Vec2::splat(dot)), colour, colour),
            None => brush.disc(at, brush.size * (0.001 + 0.0024 * near * near), colour),
        }
    }
}

pub(super) fn petals(brush: &mut Brush) {
    const OUTLINE: [(f32, f32); 8] = [
        (-1.0, 0.0),
        (-0.4, -0.5),
        (0.35, -0.62),
        (1.0, -0.28),
        (0.78, 0.0),
        (1.0, 0.28),
        (0.35, 0.62),
        (-0.4, 0.5),
    ];
    for petal in 0..brush.count(28) {
        let Mote { at, near, phase, .. } = mote(brush, petal, vec2(-0.022, 0.035), 0.025);
        let along = Vec2::angled(phase * 0.7) * brush.size * (0.006 + 0.008 * near);
        let (across, colour) =
            (-along.rot90() * (0.3 + 0.7 * (phase * 1.3).sin().abs()), brush.any_ink(petal));
        brush.fill(&OUTLINE.map(|(x, y)| at + along * x + across * y), |_| colour);
    }
}

/// The place of the `nth` of a flock that crosses at the layer's height, and how far ahead one length is.
fn flock(brush: &Brush, nth: i32, pace: f32, length: f32) -> (Pos2, Vec2) {
    let [behind, height, weight] = [0, 1, 2].map(|aspect| brush.chance(nth, aspect));
    let along = (brush.chance(0, 3) + brush.time * pace + behind * 0.2).rem_euclid(1.0);
    let bob = (along * 11.0).sin() * 0.03 + (brush.time * 0.7 + weight * 9.0).sin() * 0.006;
    let course = brush.area.expand(brush.size * length * 2.0);
    let at =
        pos2(course.left() + along * course.width(), brush.at.y + (bob + (height - 0.5) * 0.14) * brush.span);
    (at, vec2(brush.heading * brush.size * length * (0.6 + 0.4 * weight), 0.0))
}

pub(super) fn fish(brush: &mut Brush) {
    const BODY: [(f32, f32); 8] = [
        (-0.75, 0.0),
        (-0.3, -0.3),
        (0.25, -0.4),
        (0.75, -0.24),
        (1.0, 0.0),
        (0.75, 0.22),
        (0.25, 0.36),
        (-0.3, 0.28),
    ];
    for fish in 0..brush.count(9) {
        let ((at, ahead), colour) = (flock(brush, fish, 0.014, 0.02), brush.any_ink(fish));
        let tail = -1.1 - 0.12 * (brush.time * 5.0 + fish as f32).sin();
        // Turned right round and not mirrored, so that the outline stays clockwise.
        let place = |(x, y): (f32, f32)| at + ahead * x - ahead.rot90() * y;
        brush.fill(&BODY.map(place), |_| colour);
        brush.fill(&[(tail, -0.38), (-0.62, 0.0), (tail, 0.38), (tail + 0.1, 0.0)].map(place), |_| colour);
    }
}

pub(super) fn birds(brush: &mut Brush) {
    for bird in 0..brush.count(5) {
        let ((at, ahead), colour) = (flock(brush, bird, 0.008, 0.02), brush.any_ink(bird));
        let (wing, beat) = (ahead.x.abs(), (brush.time * 3.2 + bird as f32 * 1.9).sin());
        for side in [-1.0, 1.0] {
            let path =
                [(0.0, 0.0), (0.25, 0.22 + 0.1 * beat), (0.55, 0.3 + 0.22 * beat), (1.0, 0.16 + 0.5 * beat)];
            let path = path.map(|(out, up)| at + vec2(out * side, -up) * wing);
            brush.stroke(&path, |out| (wing * 0.2 * (1.0 - 0.8 * out), colour));
        }
    }
}
