//! Two wells in a window that is taller than it is wide, where side by side both would be tiny.

use eframe::egui::Rect;
use stackwell_app::scene::Well;

use crate::{canvas::Canvas, well};

/// The part of the width that is left to a rival's well.
const RIVAL: f32 = 0.22;

pub(crate) fn draw(canvas: &mut Canvas, [first, second]: [&Well; 2], room: Rect) {
    if !second.rival {
        let (top, bottom) = room.split_top_bottom_at_fraction(0.5);
        well::draw(canvas, first, top);
        return well::draw(canvas, second, bottom);
    }
    let (own, beside) = room.split_left_right_at_fraction(1.0 - RIVAL);
    well::draw(canvas, first, own);
    let bare = Well { field: second.field.clone(), ..Well::default() };
    canvas.scaled(0.5, |canvas| well::draw(canvas, &bare, beside.with_min_x(beside.left() + 4.0)));
}
