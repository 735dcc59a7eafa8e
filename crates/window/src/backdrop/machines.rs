//! Scenery that is drawn with a ruler and compasses.

use std::f32::consts::TAU;

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::brush::{Brush, circle};

/// A ruled plain that runs to the horizon, and comes toward the player.
pub(super) fn floor(brush: &mut Brush) {
    let (area, horizon, colour) = (brush.area, brush.at, brush.ink(0));
    let (depth, width) = (area.bottom() - horizon.y, brush.span * 0.003);
    if depth <= 0.0 {
        return;
    }
    if let Some(far) = brush.extra_ink(1) {
        brush.block(area.with_min_y(horizon.y), far, brush.ink(2));
    }
    for line in 0..20 {
        let near = 1.0 / (0.9 + 0.42 * (line as f32 + (-brush.time * 0.45).rem_euclid(1.0)));
        let y = horizon.y + depth * (near - 0.107) * 1.12;
        let path = [pos2(area.left(), y), pos2(area.right(), y)];
        brush.line(&path, width * (0.4 + near), colour.gamma_multiply((near * 1.3).min(1.0)));
    }
    for line in -40..=40 {
        let across = line as f32 * brush.size * 0.26;
        let path = [horizon + vec2(across * 0.12, 0.0), horizon + vec2(across * 1.12, depth)];
        if area.x_range().contains(path[0].x) {
            brush.stroke(&path, |near| (width * (0.4 + near), colour.gamma_multiply(0.3 + 0.7 * near)));
        }
    }
    brush.line(&[pos2(area.left(), horizon.y), pos2(area.right(), horizon.y)], width, colour);
}

/// Squared paper, on which every fifth line is stronger.
pub(super) fn paper(brush: &mut Brush) {
    let (area, pixel) = (brush.area, brush.pixel);
    let step = brush.snap(brush.size * 0.03).max(4.0 * pixel);
    for axis in [0, 1] {
        let origin = brush.snap(brush.at[axis]);
        let lines = ((area.min[axis] - origin) / step) as i32..=((area.max[axis] - origin) / step) as i32;
        for line in lines {
            let (mut from, mut to) = (area.min, area.max);
            from[axis] = origin + line as f32 * step;
            to[axis] = from[axis] + brush.dot.unwrap_or(pixel);
            let colour =
                brush.ink(0).gamma_multiply(if line % brush.count(5).max(1) == 0 { 1.0 } else { 0.4 });
            brush.block(Rect::from_min_max(from, to), colour, colour);
        }
    }
}

/// Polygons that twist as they grow out of one point.
pub(super) fn tunnel(brush: &mut Brush) {
    const RINGS: i32 = 14;
    let (centre, sides, flown) = (brush.at, brush.count(6).clamp(3, 48), brush.time * 0.22);
    for ring in 0..RINGS {
        let out = (ring as f32 + flown.rem_euclid(1.0)) / RINGS as f32;
        let (radius, turn) = (brush.size * 0.12 * (out * 2.8).exp(), out * 0.9 + brush.time * 0.03);
        let way = |corner: i32| Vec2::angled(TAU * corner as f32 / sides as f32 + turn) * radius;
        let colour =
            brush.any_ink(ring - flown.floor() as i32).gamma_multiply(out * (8.0 - 8.0 * out).min(1.0));
        brush.ribbon((0..=sides).map(|corner| {
            [(0.82, 0.0), (1.0, 0.22)]
                .map(|(part, glow)| (centre + way(corner) * part, colour.gamma_multiply(glow)))
        }));
        brush.ring((0..sides).map(|corner| centre + way(corner)).collect(), radius * 0.007, colour);
    }
}

/// A cogwheel. Those whose size is in proportion to their teeth turn as if in mesh.
pub(super) fn gear(brush: &mut Brush) {
    const SPOKES: i32 = 6;
    let (centre, radius, teeth) = (brush.at, brush.size * 0.2, brush.count(20).max(6));
    let (turn, depth) = (brush.time * 1.6 / teeth as f32, 2.2 / teeth as f32);
    let at = |angle: f32, out: f32| centre + Vec2::angled(angle + turn) * radius * out;
    let (rim, hub) = (0.8 - depth * 1.2, 0.2);
    let profile: Vec<_> = (0..=teeth * 4)
        .map(|nth| {
            let (along, out) = [(0.0, -1.0), (0.16, 1.0), (0.44, 1.0), (0.6, -1.0)][nth as usize % 4];
            (TAU * ((nth / 4) as f32 + along) / teeth as f32, 1.0 + out * depth * 0.7)
        })
        .collect();
    let spokes = (0..SPOKES).map(|spoke| TAU * spoke as f32 / SPOKES as f32);
    let spokes: Vec<[Pos2; 4]> = spokes
        .map(|way| [at(way - 0.3, hub), at(way - 0.06, rim), at(way + 0.06, rim), at(way + 0.3, hub)])
        .collect();
    if let Some(body) = brush.extra_ink(1) {
        let sheen = brush.ink(2);
        let lit =
            |at: Pos2| body.lerp_to_gamma(sheen, (0.5 + (at.y - centre.y) / radius / 2.0).clamp(0.0, 1.0));
        brush.ribbon(
            profile.iter().map(|&(angle, out)| [at(angle, rim), at(angle, out)].map(|it| (it, lit(it)))),
        );
        spokes.iter().for_each(|spoke| brush.fill(spoke, lit));
        brush.fill(&circle(centre, radius * hub), lit);
    }
    let (edge, width) = (brush.ink(0), brush.span * 0.002);
    brush.line(&profile.iter().map(|&(angle, out)| at(angle, out)).collect::<Vec<_>>(), width, edge);
    for out in [rim, hub, hub * 0.45] {
        brush.ring(circle(centre, radius * out), width, edge);
    }
    for side in spokes.iter().flat_map(|spoke| spoke.chunks(2)) {
        brush.line(side, width, edge);
    }
}

/// A ring of ticks, and arcs that turn inside it at their own speeds.
pub(super) fn dial(brush: &mut Brush) {
    let (centre, radius, ticks, width) = (brush.at, brush.size * 0.3, brush.count(60), brush.span * 0.002);
    let colour = brush.ink(0);
    brush.ring(circle(centre, radius), width, colour);
    for tick in 0..ticks {
        let way = Vec2::angled(TAU * tick as f32 / ticks as f32 + brush.time * 0.02) * radius;
        brush.line(&[centre + way, centre + way * if tick % 5 == 0 { 0.93 } else { 0.97 }], width, colour);
    }
    for (arc, (out, weight)) in (0..).zip([(1.06, 3.0), (0.86, 1.0), (0.8, 6.0), (0.68, 1.0), (1.14, 1.0)]) {
        let [start, length, pace] = [0, 1, 2].map(|aspect| brush.chance(arc, aspect));
        let from = start * TAU + brush.time * (0.04 + 0.08 * pace) * if arc % 2 == 0 { 1.0 } else { -1.0 };
        let point =
            |nth: i32| centre + Vec2::angled(from + (1.2 + 2.6 * length) * nth as f32 / 36.0) * radius * out;
        brush.line(&(0..=36).map(point).collect::<Vec<_>>(), width * weight, brush.any_ink(arc + 1));
    }
}
