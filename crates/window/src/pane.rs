//! A box whose contents are too tall for it. They shrink a little, or else scroll; nothing is left out.

use eframe::egui::{Align2, Rect, Vec2, pos2, vec2};
use stackwell_scene::{Hint, Nav, Pane};

use crate::{canvas::Canvas, events::Target, hint};

/// In units: the line under contents that scroll, which says how.
const STRIP: f32 = 24.0;
/// In points: contents are not shrunk to a unit below this, where they would be hard to read.
const LEGIBLE_UNIT: f32 = 0.8;

/// The scale at which contents of this `height` fit `room`, or 1 if they have to scroll.
pub(crate) fn scale(canvas: &mut Canvas, room: f32, height: impl Fn(&mut Canvas) -> f32) -> f32 {
    let fits = |&scale: &f32| {
        (scale == 1.0 || canvas.unit * scale >= LEGIBLE_UNIT) && canvas.scaled(scale, &height) <= room + 0.5
    };
    [1.0, 0.92, 0.85].into_iter().find(fits).unwrap_or(1.0)
}

/// The part of `area` in which contents that scroll are seen.
pub(crate) fn view(canvas: &Canvas, area: Rect) -> Rect {
    area.with_max_y(area.bottom() - (STRIP * canvas.unit).min(area.height() / 2.0))
}

/// Shows contents of this `height` in `area`. `contents` draws them from the top that it is given.
pub(crate) fn draw(
    canvas: &mut Canvas,
    pane: &mut Pane,
    area: Rect,
    height: f32,
    contents: impl FnOnce(&mut Canvas, f32),
) {
    if height <= area.height() + 0.5 {
        return contents(canvas, area.top());
    }
    let (unit, view) = (canvas.unit, view(canvas, area));
    let offset = pane.fit(height, view.height(), 24.0 * unit);
    canvas.target(area, Target::Pane);
    canvas.clipped(view.with_min_y(view.top() + 2.0 * unit), |canvas| contents(canvas, view.top() - offset));
    bar(canvas, view, offset / height, view.height() / height);

    let strip = area.with_min_y(view.bottom());
    let rule = Rect::from_min_size(strip.min, vec2(strip.width(), canvas.thickness(unit)));
    canvas.fill(rule.shrink2(vec2(8.0 * unit, 0.0)), canvas.palette.border);
    let (label, toward) = if pane.is_at_end() { ("Top", Vec2::UP) } else { ("More", Vec2::DOWN) };
    let keys = if canvas.by_finger { Vec::new() } else { vec![pane.key().into()] };
    let words = Hint { keys, label: label.into(), nav: None };
    let width = canvas.measure(|canvas| hint::draw(canvas, &words, strip.min, f32::INFINITY));
    let place = Align2::CENTER_CENTER.anchor_size(strip.center() - vec2(7.0 * unit, 0.0), vec2(width, 0.0));
    hint::draw(canvas, &words, place.min, f32::INFINITY);
    canvas.arrow(place.max + vec2(10.0 * unit, 0.0), toward * 4.0 * unit, canvas.palette.accent);
    canvas.target(strip, Target::Nav(Nav::READ_ON));
}

/// Shows down the right of `view` which part of the whole is in sight.
pub(crate) fn bar(canvas: &mut Canvas, view: Rect, before: f32, shown: f32) {
    let unit = canvas.unit;
    let corner = pos2(view.right() - 6.0 * unit, view.top() + 10.0 * unit);
    let track = Rect::from_min_size(corner, vec2(3.0 * unit, (view.height() - 20.0 * unit).max(0.0)));
    let thumb = (track.height() * shown).max(8.0 * unit).min(track.height());
    let top = track.top() + (track.height() - thumb) * before / (1.0 - shown).max(f32::EPSILON);
    canvas.fill(track, canvas.palette.border.gamma_multiply(0.6));
    canvas.fill(track.with_min_y(top).with_max_y(top + thumb), canvas.palette.heading);
}
