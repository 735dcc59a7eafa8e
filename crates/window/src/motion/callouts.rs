//! Callouts, in the room that a well's panels leave beside it.

use eframe::egui::{Align, Align2, Rect, pos2, vec2};
use stackwell_scene::{
    Field,
    motion::{Callout, ease_out, part},
};

use super::light::faded;
use crate::canvas::Canvas;

// Lengths are in the canvas's units.
/// The room that most callouts fit in, and the least that they are given, even over the foot of a panel.
const AMPLE: f32 = 150.0;
const LEAST: f32 = 84.0;
const GAP: f32 = 3.0;
const PADDING: f32 = 7.0;
/// Shrunk further than this, details are left out instead.
const SMALLEST: f32 = 0.7;

/// Where callouts go, and the side of that on which the well is. `free` is what is under each column of panels.
pub(crate) fn room(canvas: &Canvas, free: [Option<Rect>; 2]) -> Option<(Rect, Align)> {
    let enough = |room: &Rect| room.height().min(AMPLE * canvas.unit);
    let (room, side) = match free {
        [Some(left), right] if right.is_none_or(|right| enough(&left) >= enough(&right)) => {
            (left, Align::Max)
        }
        [_, right] => (right?, Align::Min),
    };
    Some((room.with_min_y(room.top().min(room.bottom() - LEAST * canvas.unit)), side))
}

fn height(callout: &Callout) -> f32 {
    2.0 * PADDING + if callout.is_main { 23.0 } else { 13.0 }
}

/// The callouts that fit in `room`, each with a place of its own.
fn places(callouts: &[Callout], room: Rect, unit: f32) -> Vec<(&Callout, Rect)> {
    let mut shown: Vec<_> = callouts.iter().collect();
    let fit =
        |shown: &[&Callout]| room.height() / unit / shown.iter().map(|it| height(it) + GAP).sum::<f32>();
    while fit(&shown) < SMALLEST && shown.len() > 1 {
        shown.remove(shown.iter().rposition(|it| !it.is_main).unwrap_or(shown.len() - 1));
    }
    let (unit, mut top) = (unit * fit(&shown).min(1.0), room.top());
    let place = |callout| {
        let place = room.with_min_y(top).with_max_y(top + height(callout) * unit);
        top = place.bottom() + GAP * unit;
        (callout, place)
    };
    shown.into_iter().map(place).collect()
}

pub(crate) fn draw(canvas: &mut Canvas, field: &Field, room: Rect, side: Align) {
    for (nth, (callout, place)) in places(&field.callouts, room, canvas.unit).into_iter().enumerate() {
        let unit = place.height() / height(callout);
        // Each opens from the well's side, a moment after the one above.
        let age = callout.age - 0.035 * nth as f32;
        let open = if field.calm.no_motion { 1.0 } else { ease_out(part(age, 0.0, 0.16)) };
        let opacity = if canvas.is_keyed { 1.0 } else { part(callout.left, 0.0, 0.3) };
        let tone = canvas.tone(callout.tone);
        let anchor = Align2([side, Align::Center]);
        let plate = anchor.align_size_within_rect(place.size() * vec2(open, 1.0), place);
        let hot = if field.calm.no_flashes || !callout.is_main { 0.0 } else { 1.0 - part(age, 0.08, 0.25) };
        let near =
            canvas.palette.well.lerp_to_gamma(tone, if callout.is_main { 0.16 + 0.4 * hot } else { 0.06 });
        let [near, far] = [near, canvas.palette.well].map(|color| faded(color, opacity));
        if side == Align::Min {
            canvas.across(plate, near, far)
        } else {
            canvas.across(plate, far, near)
        }
        let bar = anchor.align_size_within_rect(vec2(3.0 * unit, place.height()), place);
        canvas.fill(bar, faded(tone, opacity * open));
        let at = pos2(anchor.pos_in_rect(&place).x - side.to_sign() * 10.0 * unit, place.center().y);
        let size = (height(callout) - 2.0 * PADDING) * unit / canvas.unit;
        if open > 0.5 {
            let color = faded(tone.lerp_to_gamma(canvas.palette.text, hot), opacity);
            canvas.letter(&callout.text, size, plate.width() - 16.0 * unit, at, anchor, color);
        }
    }
}

#[cfg(test)]
mod tests {
    use stackwell_scene::Tone;

    use super::*;

    #[test]
    fn callouts_keep_to_their_room_and_apart_and_details_go_first() {
        let callout = |nth: usize| Callout {
            text: nth.to_string(),
            tone: Tone::Plain,
            is_main: nth == 4,
            age: 0.0,
            left: 1.0,
        };
        let all: Vec<_> = (0..9).map(callout).collect();
        for (height, count) in [(30.0, 1), (84.0, 3), (150.0, 6), (400.0, 9)] {
            let room = Rect::from_min_size(pos2(10.0, 50.0), vec2(148.0, height));
            let placed = places(&all, room, 1.0);
            assert_eq!(placed.len(), count, "in {height}");
            assert!(placed.iter().any(|(callout, _)| callout.is_main));
            assert!(placed.iter().all(|(_, place)| room.contains_rect(*place)));
            assert!(placed.windows(2).all(|pair| pair[0].1.bottom() < pair[1].1.top()));
        }
    }
}
