//! The bar under a replay.

use eframe::egui::{Align2, Rect, Vec2, pos2, vec2};
use stackwell_scene::{Nav, Timeline};

use crate::{canvas::Canvas, events::Target};

// Lengths are in the canvas's units.
const HEIGHT: f32 = 44.0;
const WIDEST: f32 = 900.0;
const BUTTON: f32 = 30.0;
/// In a narrower room, the bar has a line of its own above the buttons.
const ONE_LINE: f32 = 640.0;
const BAR_LINE: f32 = 34.0;

/// Draws at the foot of `room`, and returns the height that it takes.
pub(crate) fn draw(canvas: &mut Canvas, timeline: &Timeline, room: Rect) -> f32 {
    let unit = canvas.unit;
    let size = vec2(room.width().min(WIDEST * unit), (HEIGHT - 6.0) * unit);
    let plate = Align2::CENTER_BOTTOM.anchor_size(room.center_bottom() - vec2(0.0, 6.0 * unit), size);
    let above = if size.x < ONE_LINE * unit { BAR_LINE * unit } else { 0.0 };
    canvas.plate(plate.with_min_y(plate.top() - above), canvas.palette.panel, canvas.palette.border);
    let at = |x: f32| pos2(x, plate.center().y);
    for (place, nav) in [(0.9, Nav::Left), (1.9, Nav::Confirm), (2.9, Nav::Right)] {
        let area =
            Rect::from_center_size(at(plate.left() + place * BUTTON * unit), vec2(BUTTON * unit, size.y));
        button(canvas, area, nav, timeline.playing);
    }
    // The texts have fixed room, so that the bar stands still under the pointer.
    let (time, status) = (plate.right() - 14.0 * unit, plate.left() + 3.7 * BUTTON * unit);
    canvas.letter(&timeline.time, 11.0, 150.0 * unit, at(time), Align2::RIGHT_CENTER, canvas.palette.text);
    canvas.letter(
        &timeline.status,
        11.0,
        120.0 * unit,
        at(status),
        Align2::LEFT_CENTER,
        canvas.palette.muted,
    );
    let ends = if above > 0.0 {
        Rect::from_two_pos(at(plate.left() + 14.0 * unit), at(time)).translate(vec2(0.0, 4.0 * unit - above))
    } else {
        Rect::from_two_pos(at(status + 132.0 * unit), at(time - 162.0 * unit))
    };
    let track = ends.expand2(vec2(0.0, 3.0 * unit));
    let along = |fraction: f32| track.lerp_inside(vec2(fraction.clamp(0.0, 1.0), 0.5));
    canvas.fill(track, canvas.palette.border);
    canvas.fill(track.with_max_x(along(timeline.fraction).x), canvas.palette.heading);
    for &(fraction, tone) in &timeline.marks {
        canvas.arrow(along(fraction) - vec2(0.0, 11.0 * unit), Vec2::DOWN * 4.0 * unit, canvas.tone(tone));
    }
    canvas
        .fill(Rect::from_center_size(along(timeline.fraction), vec2(6.0, 16.0) * unit), canvas.palette.text);
    canvas.target(ends.expand2(vec2(10.0, 14.0) * unit), Target::Slider(Timeline::ROW, track));
    (HEIGHT + 4.0) * unit + above
}

fn button(canvas: &mut Canvas, area: Rect, nav: Nav, playing: bool) {
    let (unit, centre) = (canvas.unit, area.center());
    let bar =
        |offset: f32, size: Vec2| Rect::from_center_size(centre + vec2(offset * unit, 0.0), size * unit);
    match nav {
        Nav::Confirm if playing => {
            for offset in [-4.0, 4.0] {
                canvas.fill(bar(offset, vec2(5.0, 16.0)), canvas.palette.accent);
            }
        }
        Nav::Confirm => canvas.arrow(centre, Vec2::RIGHT * 8.0 * unit, canvas.palette.accent),
        _ => {
            let toward = if nav == Nav::Left { Vec2::LEFT } else { Vec2::RIGHT };
            canvas.arrow(centre + toward * 3.0 * unit, toward * 4.5 * unit, canvas.palette.muted);
            if playing {
                canvas.arrow(centre - toward * 4.0 * unit, toward * 4.5 * unit, canvas.palette.muted);
            } else {
                canvas.fill(bar(-toward.x * 4.0, vec2(3.0, 11.0)), canvas.palette.muted);
            }
        }
    }
    canvas.target(area, Target::Nav(nav));
}
