//! The wells of a match of three or more: some large, and a crowd of small ones.

use eframe::egui::{Align2, Color32, Pos2, Rect, vec2};
use stackwell_scene::{SmallWell, Well, layout};

use crate::{canvas::Canvas, palette, well};

/// A small well's width over its height, with its frame.
const ASPECT: f32 = 0.48;
/// In the canvas's units.
const GAP: f32 = 8.0;
/// The most of a wide room's width that the large wells take, and of a tall one's height that the crowd does.
const LARGE_SHARE: f32 = 0.64;
const CROWD_SHARE: f32 = 0.2;

/// The width that a crowd prefers, given this height.
pub(crate) fn crowd_width(crowd: &[SmallWell], height: f32) -> f32 {
    crowd.len().div_ceil(2) as f32 * ASPECT * height / 2.0
}

pub(crate) fn draw(canvas: &mut Canvas, large: &[&Well], crowd: &[SmallWell], room: Rect) {
    let (gap, count) = (2.0 * GAP * canvas.unit, large.len() as f32);
    let each = large.iter().map(|it| well::width(canvas, it, room.height())).fold(1.0, f32::max);
    let mut rest = room;
    if room.height() > room.width() && !crowd.is_empty() {
        let height = (room.width() / crowd.len() as f32 / ASPECT).min(room.height() * CROWD_SHARE);
        draw_crowd(canvas, crowd, room.with_max_y(room.top() + height));
        rest.min.y += height + gap / 2.0;
    } else if !crowd.is_empty() {
        let wanted = crowd_width(crowd, room.height());
        let share = 1.0 - (1.0 - LARGE_SHARE) / count.max(1.0).sqrt();
        let own = (count * each).min((room.width() * share).max(room.width() - wanted - gap));
        let small = wanted.min(room.width() - own - gap);
        let whole = Rect::from_center_size(room.center(), vec2(own + gap + small, room.height()));
        draw_crowd(canvas, crowd, whole.with_min_x(whole.right() - small));
        rest = whole.with_max_x(whole.left() + own);
    }
    // Panels give way before a well does, so a large well makes do with less than it prefers.
    let aspect = 0.8 * each / room.height();
    let [columns, rows] =
        layout::grid(large.len(), [rest.width(), rest.height()], aspect).map(|it| it as f32);
    let size = rest.size() / vec2(columns, rows);
    for (nth, each) in large.iter().enumerate() {
        let place = vec2(nth as f32 % columns, (nth as f32 / columns).floor());
        let area = Rect::from_min_size(rest.min + place * size, size).shrink2(vec2(gap / 4.0, 0.0));
        canvas.scaled(1.0 / rows, |canvas| well::draw(canvas, each, area));
    }
}

pub(crate) fn draw_crowd(canvas: &mut Canvas, crowd: &[SmallWell], room: Rect) {
    let [columns, rows] =
        layout::grid(crowd.len(), [room.width(), room.height()], ASPECT).map(|it| it as f32);
    let height = (room.height() / rows).min(room.width() / columns / ASPECT);
    let size = vec2(height * ASPECT, height);
    let corner = room.center() - size * vec2(columns, rows) / 2.0;
    for (nth, small) in crowd.iter().enumerate() {
        let place = vec2(nth as f32 % columns, (nth as f32 / columns).floor());
        let area = Rect::from_min_size(corner + place * size, size);
        draw_small(canvas, small, area.shrink((GAP * canvas.unit / 2.0).min(size.x * 0.025)));
    }
}

fn draw_small(canvas: &mut Canvas, small: &SmallWell, area: Rect) {
    let line = (area.height() * 0.075).max(11.0);
    let (edge, text) = (palette::rgb(small.edge(&canvas.theme.palette)), line * 0.8 / canvas.unit);
    let tint = small
        .colour
        .map_or(canvas.palette.panel, |it| canvas.palette.panel.lerp_to_gamma(palette::rgb(it), 0.3));
    canvas.plate(area, tint, edge);
    let inside = area.shrink(area.width() * 0.04);
    let field = inside.shrink2(vec2(0.0, line));
    let scale = area.width() / 260.0 / canvas.unit;
    canvas.scaled(scale, |canvas| well::draw_bare(canvas, &small.field, field));
    let name = if small.is_target { canvas.palette.accent } else { canvas.palette.text };
    canvas.text(&small.name, text, inside.width(), inside.center_top(), Align2::CENTER_TOP, name);
    canvas.text(
        &small.note,
        text,
        inside.width(),
        inside.center_bottom(),
        Align2::CENTER_BOTTOM,
        canvas.palette.muted,
    );
    let size = field.width() * 0.16;
    if small.is_target {
        sights(canvas, field.center_top() + vec2(0.0, size * 2.2), size, canvas.palette.accent);
    }
    if small.is_attacker {
        canvas.arrow(field.left_top() + vec2(size, size), vec2(-size * 0.55, 0.0), canvas.palette.warning);
    }
}

/// Four corners round a dot.
fn sights(canvas: &mut Canvas, centre: Pos2, reach: f32, color: Color32) {
    let line = canvas.thickness(reach / 5.0);
    canvas.fill(Rect::from_center_size(centre, vec2(line, line) * 2.0), color);
    for way in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)] {
        let corner = centre + way * reach;
        for arm in [vec2(reach * 0.6, line), vec2(line, reach * 0.6)] {
            canvas.fill(Rect::from_two_pos(corner, corner - way * arm), color);
        }
    }
}
