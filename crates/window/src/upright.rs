//! Bodies in a window that is taller than it is wide, where side by side their parts would be tiny.

use eframe::egui::Rect;
use stackwell_app::scene::{Element, Menu, Well};

use crate::{bench, canvas::Canvas, card, menu, well};

/// The part of the width that is left to a rival's well.
const RIVAL: f32 = 0.22;
/// The most of the height that a menu takes over a well.
const MENU: f32 = 0.42;

/// Draws `elements` if `room` is tall enough and there is a layout for them, and returns whether it did.
pub(crate) fn draw(canvas: &mut Canvas, elements: &[Element], room: Rect, first_row: &mut usize) -> bool {
    let tallness = room.height() / room.width();
    match elements {
        [Element::Well(own), Element::Well(other)] if other.rival && tallness > 1.0 => {
            with_rival(canvas, own, other, room);
        }
        _ if tallness < 1.25 => return false,
        [Element::Well(first), Element::Well(second)] => {
            let (top, bottom) = room.split_top_bottom_at_fraction(0.5);
            well::draw(canvas, first, top);
            well::draw(canvas, second, bottom);
        }
        [Element::Menu(rows), Element::Well(each)] => {
            let rest = under_menu(canvas, rows, room, MENU, first_row);
            well::draw(canvas, each, rest);
        }
        [Element::Menu(rows), Element::Bench(well, card)] => {
            let rest = under_menu(canvas, rows, room, MENU, first_row);
            bench::draw(canvas, well, card, rest);
        }
        [Element::Menu(rows), Element::Card(each)] => {
            let rest = under_menu(canvas, rows, room, 1.0, first_row);
            if card::height(canvas, each, rest.width()) <= rest.height() {
                card::draw(canvas, each, rest.min, rest.width());
            }
        }
        _ => return false,
    }
    true
}

fn with_rival(canvas: &mut Canvas, own: &Well, rival: &Well, room: Rect) {
    let (left, beside) = room.split_left_right_at_fraction(1.0 - RIVAL);
    well::draw(canvas, own, left);
    let bare = Well { field: rival.field.clone(), ..Well::default() };
    canvas.scaled(0.5, |canvas| well::draw(canvas, &bare, beside.with_min_x(beside.left() + 4.0)));
}

/// Draws a menu in at most this `part` of the height, and returns the room that is left.
fn under_menu(canvas: &mut Canvas, rows: &Menu, room: Rect, part: f32, first_row: &mut usize) -> Rect {
    let height = (menu::size(rows).y * canvas.unit).min(room.height() * part);
    let (top, rest) = room.split_top_bottom_at_y(room.top() + height);
    menu::draw(canvas, rows, top, first_row);
    rest
}
