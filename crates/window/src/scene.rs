//! Laying out a whole scene.

use eframe::egui::{Align, Align2, Rect, pos2, vec2};
use stackwell_scene::{
    Element, Heading, MenuKind, Scene, Scroll, Well,
    layout::{self, Medium, Portrait},
};

use crate::{
    arena, backdrop, bench, canvas::Canvas, card, dialog, footer::Footer, gallery, menu, sheet, tiles, well,
};

// Lengths are in the canvas's units.
const MARGIN: f32 = 16.0;
const GAP: f32 = 20.0;
const CARD_WIDTH: f32 = 290.0;
const NARROWEST_WELL: f32 = 200.0;
const HINTS_HEIGHT: f32 = 38.0;
/// A room with a side shorter than this has smaller margins and headings.
const ROOMY: f32 = 500.0;

/// How far hints can be enlarged in a line of the usual height.
const LARGEST_HINTS: f32 = 1.4;

/// Whether the room is small for what is in it, as it is on a phone or with a large interface.
pub(crate) fn is_cramped(canvas: &Canvas) -> bool {
    canvas.area.size().min_elem() < ROOMY * canvas.unit
}

pub(crate) fn draw(canvas: &mut Canvas, scene: &Scene, scroll: &mut Scroll) {
    scroll.pane.follow(scene);
    // In a game the wells keep their size, and only what is beside or over them is enlarged.
    if scene.body.iter().all(|element| matches!(element, Element::Well(_) | Element::Crowd(_))) {
        parts(canvas, scene, scroll);
    } else {
        canvas.enlarged(f32::MAX, |canvas| parts(canvas, scene, scroll));
    }
}

fn parts(canvas: &mut Canvas, scene: &Scene, scroll: &mut Scroll) {
    let unit = canvas.unit;
    canvas.is_keyed = scene.key_colour.is_some();
    // A well must not change its size as hints come and go.
    let one_line = scene.wells().next().is_some() && scene.timeline.is_none();
    let (hints, height) = canvas.enlarged(LARGEST_HINTS, |canvas| {
        let hints = Footer::new(canvas, &scene.hints, one_line);
        let height = hints.height(canvas);
        (hints, height)
    });
    let (margin, least) = if is_cramped(canvas) { (MARGIN / 2.0, 26.0) } else { (MARGIN, HINTS_HEIGHT) };
    let least = if canvas.by_finger && scene.hints.is_empty() { 0.0 } else { least };
    let footer = canvas.area.with_min_y(canvas.area.bottom() - height.max(least * unit));
    let mut room = canvas.area.shrink(margin * unit).with_max_y(footer.top() - 4.0 * unit);
    room.min.y += heading(canvas, &scene.heading, room);
    if let Some(each) = &scene.timeline {
        // Beside a small well its buttons would be too small for a finger.
        let scale = if canvas.by_finger { (0.85 / unit).max(1.0) } else { 1.0 };
        room.max.y -= canvas.scaled(scale, |canvas| crate::timeline::draw(canvas, each, room));
    }
    room = scene.demo.as_ref().map_or(room, |each| demo(canvas, each, scene, room));
    let large: Vec<_> = scene.wells().collect();
    if large.len() > 2 || !scene.crowd().is_empty() {
        arena::draw(canvas, &large, scene.crowd(), room);
    } else {
        body(canvas, &scene.body, room, scroll);
    }
    crate::motion::after_wells(canvas);
    if let Some(each) = &scene.dialog {
        canvas.dim();
        crate::motion::before_dialog(canvas);
        let room = canvas.area.with_max_y(footer.top());
        canvas.enlarged(f32::MAX, |canvas| dialog::draw(canvas, each, room, scroll));
    }
    if !canvas.is_keyed {
        canvas.gradient(
            footer,
            canvas.palette.well.gamma_multiply(0.55),
            canvas.palette.well.gamma_multiply(0.8),
        );
    } else if !scene.hints.is_empty() {
        canvas.fill(footer, canvas.palette.well);
    }
    canvas.enlarged(LARGEST_HINTS, |canvas| hints.draw(canvas, footer));
    // Pieces enter at the top of a well, so notices keep out of there.
    let edge = if scene.wells().next().is_some() { Align::BOTTOM } else { Align::TOP };
    canvas.enlarged(f32::MAX, |canvas| notices(canvas, &scene.notices, edge));
}

/// Draws the heading at the top of `room`, and returns its height.
fn heading(canvas: &mut Canvas, heading: &Heading, room: Rect) -> f32 {
    let unit = canvas.unit;
    match heading {
        Heading::None => 0.0,
        Heading::Logo => {
            let above = room.height() * if room.height() < ROOMY * unit { 0.025 } else { 0.05 };
            above + backdrop::logo(canvas, room.center_top() + vec2(0.0, above)) + above * 0.75
        }
        Heading::Title(title) => {
            let unit = unit * if is_cramped(canvas) { 0.62 } else { 1.0 };
            let (at, size) = (room.center_top() + vec2(0.0, 26.0 * unit), 28.0 * unit / canvas.unit);
            let text = canvas.letter(
                title,
                size,
                room.width() - 124.0 * unit,
                at,
                Align2::CENTER_CENTER,
                canvas.palette.text,
            );
            for (edge, outward) in [(text.left_center(), -1.0), (text.right_center(), 1.0)] {
                for (place, opacity) in [(26.0, 1.0), (40.0, 0.55), (54.0, 0.25)] {
                    let square = Rect::from_center_size(
                        edge + vec2(outward * place * unit, 0.0),
                        vec2(10.0, 10.0) * unit,
                    );
                    canvas.fill(square, canvas.palette.accent.gamma_multiply(opacity));
                }
            }
            66.0 * unit
        }
    }
}

/// Draws a well to the right of the tiles if there is the width, and returns the room that is left for them.
fn demo(canvas: &mut Canvas, demo: &Well, scene: &Scene, room: Rect) -> Rect {
    let columns = scene.menu().map_or(1, |menu| tiles::columns(canvas, menu, room));
    let (width, gap) = (well::width(canvas, demo, room.height()), GAP * canvas.unit);
    let for_tiles = (tiles::WIDTH * canvas.unit * columns as f32).min(room.width() - width - gap);
    if for_tiles < 0.7 * tiles::WIDTH * canvas.unit * columns as f32 {
        return room;
    }
    let both = Rect::from_center_size(room.center(), vec2(for_tiles + gap + width, room.height()));
    well::draw(canvas, demo, both.with_min_x(both.right() - width));
    both.with_max_x(both.left() + for_tiles)
}

/// An element's least and preferred width.
pub(crate) fn widths(canvas: &Canvas, element: &Element, height: f32) -> [f32; 2] {
    let unit = canvas.unit;
    match element {
        Element::Menu(each) => [0.85, 1.0].map(|part| menu::width(each) * unit * part),
        Element::Card(_) => [0.85, 1.0].map(|part| CARD_WIDTH * unit * part),
        Element::Sheet(_) => [CARD_WIDTH * unit, sheet::WIDTH * unit],
        Element::Crowd(crowd) => [arena::crowd_width(crowd, height); 2],
        Element::Bench(..) => bench::WIDTHS.map(|width| width * unit),
        Element::Well(each) => {
            let preferred = well::width(canvas, each, height);
            [preferred.min(NARROWEST_WELL * unit), preferred]
        }
    }
}

fn body(canvas: &mut Canvas, body: &[Element], room: Rect, scroll: &mut Scroll) {
    if let [Element::Menu(each), rest @ ..] = body {
        match each.kind() {
            MenuKind::Tiles if rest.is_empty() => return tiles::draw(canvas, each, room),
            MenuKind::Gallery => {
                return gallery::draw(
                    canvas,
                    each,
                    rest.first().and_then(Element::card),
                    room,
                    &mut scroll.pane,
                );
            }
            _ => {}
        }
    }
    match layout::portrait(body, room.height() / room.width()) {
        None => {
            let medium =
                Medium::Scalable { gap: if is_cramped(canvas) { GAP / 2.0 } else { GAP } * canvas.unit };
            let widths = |each: &Element| widths(canvas, each, room.height());
            for (each, left, width) in layout::columns(body, room.left()..room.right(), medium, widths) {
                let area = Rect::from_min_size(pos2(left, room.top()), vec2(width, room.height()));
                element(canvas, each, area, scroll);
            }
        }
        Some(Portrait::Rival(own, part, rival)) => {
            let (left, right) = room.split_left_right_at_fraction(part);
            well::draw(canvas, own, left);
            let bare = Well { field: rival.field.clone(), ..Well::default() };
            canvas.scaled(0.5, |canvas| well::draw(canvas, &bare, right.with_min_x(right.left() + 4.0)));
        }
        Some(Portrait::Stacked(first, second)) => {
            let (top, bottom) = room.split_top_bottom_at_fraction(0.5);
            well::draw(canvas, first, top);
            well::draw(canvas, second, bottom);
        }
        Some(Portrait::UnderMenu(rows, part, under)) => {
            // The menu's share does not depend on what is under it, which changes with the selection.
            let top = room.with_max_y(room.top() + room.height() * part);
            let bottom = menu::draw(canvas, rows, top, &mut scroll.body);
            element(canvas, under, room.with_min_y(bottom + 8.0 * canvas.unit), scroll);
        }
    }
}

pub(crate) fn element(canvas: &mut Canvas, element: &Element, area: Rect, scroll: &mut Scroll) {
    match element {
        Element::Menu(each) => _ = menu::draw(canvas, each, area, &mut scroll.body),
        Element::Bench(well, card) => bench::draw(canvas, well, card, area, &mut scroll.pane),
        Element::Well(each) => well::draw(canvas, each, area),
        Element::Crowd(crowd) => arena::draw_crowd(canvas, crowd, area),
        Element::Sheet(each) => sheet::draw(canvas, each, area, &mut scroll.pane),
        Element::Card(each) => card::draw_in(canvas, each, area, &mut scroll.pane),
    }
}

fn notices(canvas: &mut Canvas, notices: &[String], edge: Align) {
    let unit = canvas.unit;
    let padding = vec2(14.0, 9.0) * unit;
    let anchor = Align2([Align::Center, edge]);
    let mut at = anchor.pos_in_rect(&canvas.area.shrink(6.0 * unit));
    for notice in notices {
        let text =
            canvas.layout(notice, 15.0, (640.0 * unit).min(canvas.area.width() * 0.85), 10, Align::LEFT);
        let plate = anchor.anchor_size(at, text.size() + 2.0 * padding);
        canvas.plate(plate, canvas.palette.panel, canvas.palette.heading);
        canvas.place(text, plate.center(), Align2::CENTER_CENTER, canvas.palette.text);
        at.y -= edge.to_sign() * (plate.height() + 6.0 * unit);
    }
}
