//! Scenery that stands on the ground. The layer's height is its foot, and its colour goes on down from there.

use eframe::egui::{Rect, Vec2, pos2, vec2};

use super::brush::Brush;

/// Fills a skyline of `height`s from 0 to 1, given for each distance from the layer's place, in spans.
fn ridge(brush: &mut Brush, tallest: f32, step: f32, height: impl Fn(&Brush, f32, f32) -> f32) {
    let (area, foot) = (brush.area, brush.snap(brush.at.y));
    let step = brush.dot.unwrap_or(step * brush.span);
    let column = |nth| {
        let x = brush.snap(area.left()) + nth as f32 * step;
        [x, foot - tallest * height(brush, (x - brush.at.x) / brush.span, brush.outward(x)), foot]
    };
    let mut columns: Vec<_> = (-1..=(area.width() / step) as i32 + 2).map(column).collect();
    let (upper, lower) = (brush.ink(0), brush.ink(1));
    let ground = area.expand(step).with_min_y(foot);
    match (brush.dot, brush.extra_ink(2)) {
        (Some(dot), rim) => {
            // Two flat colours, the second a little way under the first.
            brush.columns(&columns, |_| rim.unwrap_or(upper));
            for (depth, colour) in [(1.0, upper), (4.0, lower)] {
                for (nth, column) in columns.iter_mut().enumerate() {
                    let ragged = if depth > 1.0 { 3.0 * brush.wander(nth as f32 / 4.0, 9) } else { 0.0 };
                    column[1] = (column[1] + dot * (depth + ragged)).min(foot);
                }
                brush.columns(&columns, |_| colour);
            }
        }
        (None, rim) => {
            brush.columns(&columns, |y| lower.lerp_to_gamma(upper, ((foot - y) / tallest).clamp(0.0, 1.0)));
            if let Some(rim) = rim {
                let path: Vec<_> = columns.iter().map(|&[x, top, _]| pos2(x, top)).collect();
                brush.line(&path, brush.span * 0.0026, rim);
            }
        }
    }
    if ground.is_positive() {
        brush.block(ground, lower, lower);
    }
}

pub(super) fn hills(brush: &mut Brush) {
    let (count, scrolled) = (brush.count(3) as f32, brush.time * 0.006);
    let scrolled =
        if brush.dot.is_some() { brush.snap(scrolled * brush.span) / brush.span } else { scrolled };
    ridge(brush, brush.size * 0.16, 0.014, |brush, along, _| {
        let along = (along + scrolled) * count;
        0.45 + 0.25 * (along * 2.4 + brush.chance(0, 1) * 6.0).sin() + 0.3 * brush.wander(along * 0.9, 0)
    });
}

/// They are lower in the middle, and do not move.
pub(super) fn mountains(brush: &mut Brush) {
    let count = brush.count(4) as f32;
    ridge(brush, brush.size * 0.34, 0.007, |brush, along, outward| {
        let peaks = |scale: f32, aspect| {
            let along = along * count * scale + brush.chance(0, aspect);
            let (whole, part) = (along.floor() as i32, along - along.floor());
            // Every other point is a summit, and the rest are passes.
            let [from, to] =
                [whole, whole + 1].map(|at| (at & 1) as f32 * 0.5 + 0.5 * brush.chance(at, aspect));
            from + (to - from) * part
        };
        (0.76 * peaks(1.5, 0) + 0.17 * peaks(4.7, 1) + 0.07 * peaks(13.0, 2)) * (0.4 + 0.6 * outward)
    });
}

pub(super) fn waves(brush: &mut Brush) {
    let (count, time) = (brush.count(5) as f32, brush.time + 20.0 * brush.chance(0, 0));
    ridge(brush, brush.size * 0.05, 0.012, |_, along, _| {
        0.5 + 0.3 * (along * count * 2.0 + time * 0.6).sin() + 0.2 * (along * count * 3.3 - time * 0.45).sin()
    });
}

/// Towers, whose windows light up and go dark.
pub(super) fn city(brush: &mut Brush) {
    let (area, foot, upper, lower) = (brush.area, brush.snap(brush.at.y), brush.ink(0), brush.ink(1));
    let usual = brush.span / brush.count(16).clamp(4, 40) as f32;
    let pane = brush.dot.unwrap_or_else(|| brush.snap(usual / 13.0).max(brush.pixel));
    let (mut left, mut tower) = (brush.snap(area.left() - usual / 2.0), 0);
    while left < area.right() {
        let [breadth, height, crown] = [0, 1, 2].map(|aspect| brush.chance(tower, aspect));
        let across = (usual * (0.6 + 0.8 * breadth) / pane / 2.0).max(2.0) as i32;
        let width = (2 * across + 1) as f32 * pane;
        let height =
            brush.size * 0.36 * (0.3 + 0.7 * height) * (0.4 + 0.6 * brush.outward(left + width / 2.0));
        let body = Rect::from_x_y_ranges(left..=left + width, brush.snap(foot - height)..=foot);
        brush.block(body, upper, if brush.dot.is_some() { upper } else { lower });
        if crown > 0.45 {
            let roof = body
                .shrink2(vec2(2.0 * pane, 0.0))
                .with_max_y(body.top())
                .with_min_y(body.top() - 3.0 * pane);
            brush.block(roof, upper, upper);
            let mast = Rect::from_min_size(roof.center_top() - vec2(0.5, 8.0) * pane, vec2(0.7, 8.0) * pane);
            if crown > 0.75 {
                brush.block(mast, upper, upper);
            }
        }
        if let Some(lamp) = brush.extra_ink(2) {
            let floors = ((height / pane) as i32 / 3 - 1).min(40);
            for (floor, room) in (0..floors).flat_map(|floor| (0..across).map(move |room| (floor, room))) {
                let window = tower * 4096 + floor * 64 + room;
                if brush.chance(window, 3) < 0.12 + 0.26 * crown {
                    let glow = (brush.wander(brush.time * 0.07 + window as f32 % 977.0 * 1.37, 4) * 2.4
                        - 0.4)
                        .clamp(0.0, 1.0);
                    let corner = body.min + vec2(1.0 + 2.0 * room as f32, 2.0 + 3.0 * floor as f32) * pane;
                    let size = vec2(pane, if brush.dot.is_some() { pane } else { brush.snap(1.4 * pane) });
                    brush.block(
                        Rect::from_min_size(corner, size),
                        lamp.gamma_multiply(glow),
                        lamp.gamma_multiply(glow),
                    );
                }
            }
        }
        left += width + brush.snap(pane * 2.0 * brush.chance(tower, 5));
        tower += 1;
    }
    if foot < area.bottom() {
        brush.block(area.expand(usual).with_min_y(foot), lower, lower);
    }
}

pub(super) fn pines(brush: &mut Brush) {
    let (area, foot, count, colour) = (brush.area, brush.at.y, brush.count(30), brush.ink(0));
    let girth = if brush.dot.is_some() { 1.4 } else { 1.0 };
    for tree in 0..count {
        let x = area.left() + area.width() * (tree as f32 + brush.chance(tree, 0)) / count as f32;
        let height = brush.size * 0.2 * (0.5 + 0.5 * brush.chance(tree, 1)) * (0.3 + 0.7 * brush.outward(x));
        let lean = if brush.dot.is_some() { 0.0 } else { (brush.time * 0.5 + x * 0.01).sin() * 0.014 };
        let at =
            |across: f32, up: f32| pos2(x + (across * girth + lean * up * up) * height, foot - up * height);
        for [top, bottom, half] in
            [[1.0, 0.68, 0.1], [0.84, 0.46, 0.16], [0.64, 0.24, 0.21], [0.44, -0.02, 0.26]]
        {
            brush.fill(&[at(0.0, top), at(half, bottom), at(-half, bottom)], |_| colour);
        }
    }
    if foot < area.bottom() {
        brush.block(area.expand(brush.span).with_min_y(foot), colour, colour);
    }
}

/// Fronds that sway, most of them toward the sides.
pub(super) fn kelp(brush: &mut Brush) {
    const JOINTS: i32 = 22;
    let (area, upper, lower) = (brush.area, brush.ink(0), brush.ink(1));
    for frond in 0..brush.count(14) {
        let [place, length, phase] = [0, 1, 2].map(|aspect| brush.chance(frond, aspect));
        let inward = place * place * 0.36;
        let x = area.left() + area.width() * if frond % 2 == 0 { inward } else { 1.0 - inward };
        let height = brush.size * (0.24 + 0.34 * length) * (1.0 - 1.5 * inward);
        let joint = |nth: i32| {
            let up = nth as f32 / JOINTS as f32;
            let sway = (up * 7.0 - brush.time * 0.8 + phase * 9.0).sin() * 0.045
                + (brush.time * 0.3 + phase).sin() * 0.06;
            pos2(x, brush.at.y) + Vec2::new(sway * up.sqrt(), -up) * height
        };
        let (path, width): (Vec<_>, _) = ((0..=JOINTS).map(joint).collect(), brush.size * 0.02);
        let ripple = |up: f32| 1.0 + 0.3 * (up * 20.0 + phase * 6.0).sin();
        brush.stroke(&path, |up| {
            (width * (1.0 - up.powi(3)) * (0.5 + up) * ripple(up), lower.lerp_to_gamma(upper, up))
        });
    }
}
