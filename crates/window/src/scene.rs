//! Laying out a whole scene.

use eframe::egui::{Align, Align2, Pos2, Rect, pos2, vec2};
use stackwell_scene::{
    Dialog, Element, Heading, Item, Menu, Scene, Scroll, Well,
    layout::{self, Medium, Portrait},
};

use crate::{arena, backdrop, bench, canvas::Canvas, card, hint, menu, palette, sheet, well};

// Lengths are in the canvas's units.
const MARGIN: f32 = 16.0;
const GAP: f32 = 20.0;
const CARD_WIDTH: f32 = 290.0;
const NARROWEST_WELL: f32 = 200.0;
const BESIDE_MENU: f32 = 225.0;
const TABLE_DIALOG: f32 = 620.0;
const HINTS_HEIGHT: f32 = 38.0;

/// How far hints can be enlarged in a line of the usual height.
const LARGEST_HINTS: f32 = 1.4;

pub(crate) fn draw(canvas: &mut Canvas, scene: &Scene, scroll: &mut Scroll) {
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
    match scene.key_colour {
        Some(colour) => canvas.fill(canvas.area, palette::rgb(colour)),
        None => backdrop::draw(canvas),
    }
    let footer = canvas.area.with_min_y(canvas.area.bottom() - HINTS_HEIGHT * unit);
    let mut room = canvas.area.shrink(MARGIN * unit).with_max_y(footer.top());
    let top = room;
    room.min.y += canvas.measure(|canvas| heading(canvas, &scene.heading, top));
    room.max.y -= scene.timeline.as_ref().map_or(0.0, |each| crate::timeline::draw(canvas, each, room));
    scene.demo.iter().for_each(|each| demo(canvas, each, scene.menu(), room));
    // The heading is drawn after the demo, which dims everything under it.
    heading(canvas, &scene.heading, top);
    let large: Vec<_> = scene.wells().collect();
    if large.len() > 2 || !scene.crowd().is_empty() {
        arena::draw(canvas, &large, scene.crowd(), room);
    } else {
        body(canvas, &scene.body, room, &mut scroll.body);
    }
    if let Some(each) = &scene.dialog {
        canvas.dim();
        let room = canvas.area.with_max_y(footer.top());
        canvas.enlarged(f32::MAX, |canvas| dialog(canvas, each, room, &mut scroll.dialog));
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
    canvas.enlarged(LARGEST_HINTS, |canvas| hint::line(canvas, &scene.hints, footer));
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
            let above = room.height() * 0.07;
            above + backdrop::logo(canvas, room.center_top() + vec2(0.0, above)) + above * 0.75
        }
        Heading::Title(title) => {
            let at = room.center_top() + vec2(0.0, 26.0 * unit);
            let text = canvas.letter(
                title,
                28.0,
                room.width() * 0.8,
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

/// Draws a well to the right of the menu in the middle of `room`, or in a tall room dimly behind it.
fn demo(canvas: &mut Canvas, demo: &Well, menu: Option<&Menu>, room: Rect) {
    let clear = menu.map_or(0.0, |menu| menu::size(menu).x / 2.0 + GAP).max(BESIDE_MENU);
    let beside = room.with_min_x(room.center().x + clear * canvas.unit);
    if beside.width() >= 0.6 * NARROWEST_WELL * canvas.unit {
        let width = well::width(canvas, demo, room.height()).min(beside.width());
        well::draw(canvas, demo, beside.with_max_x(beside.left() + width));
    } else if room.height() > room.width() {
        well::draw(canvas, demo, room);
        canvas.dim();
    }
}

/// An element's least and preferred width.
pub(crate) fn widths(canvas: &Canvas, element: &Element, height: f32) -> [f32; 2] {
    let unit = canvas.unit;
    match element {
        Element::Menu(each) => [0.85, 1.0].map(|part| menu::size(each).x * unit * part),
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

fn body(canvas: &mut Canvas, body: &[Element], room: Rect, first_row: &mut usize) {
    match layout::portrait(body, room.height() / room.width()) {
        None => {
            let medium = Medium::Scalable { gap: GAP * canvas.unit };
            let widths = |each: &Element| widths(canvas, each, room.height());
            for (each, left, width) in layout::columns(body, room.left()..room.right(), medium, widths) {
                let area = Rect::from_min_size(pos2(left, room.top()), vec2(width, room.height()));
                element(canvas, each, area, first_row);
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
            let height = (menu::size(rows).y * canvas.unit).min(room.height() * part);
            let (top, rest) = room.split_top_bottom_at_y(room.top() + height);
            menu::draw(canvas, rows, top, first_row);
            if !matches!(under, Element::Card(each) if card::height(canvas, each, rest.width()) > rest.height())
            {
                element(canvas, under, rest, first_row);
            }
        }
    }
}

pub(crate) fn element(canvas: &mut Canvas, element: &Element, area: Rect, first_row: &mut usize) {
    match element {
        Element::Menu(each) => menu::draw(canvas, each, area, first_row),
        Element::Bench(well, card) => bench::draw(canvas, well, card, area),
        Element::Well(each) => well::draw(canvas, each, area),
        Element::Crowd(crowd) => arena::draw_crowd(canvas, crowd, area),
        Element::Sheet(each) => sheet::draw(canvas, each, area),
        Element::Card(each) => {
            let fit = (area.height() / card::height(canvas, each, area.width())).min(1.0);
            canvas.scaled(fit, |canvas| card::draw(canvas, each, area.min, area.width()));
        }
    }
}

fn dialog(canvas: &mut Canvas, dialog: &Dialog, room: Rect, first_row: &mut usize) {
    let mut lay_out = |canvas: &mut Canvas, top: f32| {
        let unit = canvas.unit;
        let padding = 24.0 * unit;
        let has_table = dialog.card.items.iter().any(|item| matches!(item, Item::Table(_)));
        let least = if has_table { TABLE_DIALOG } else { 0.0 };
        let width =
            ((menu::size(&dialog.menu).x - 140.0).max(least) * unit).min(room.width() - 3.0 * padding);
        let mut pen = pos2(room.center().x - width / 2.0, top + padding);
        let centre = pen + vec2(width / 2.0, 0.0);
        pen.y += canvas
            .letter(&dialog.card.title, 26.0, width, centre, Align2::CENTER_TOP, canvas.palette.accent)
            .height();
        if !dialog.card.items.is_empty() {
            pen.y += padding
                + card::items(canvas, &dialog.card.items, pen + vec2(0.0, padding), width, Align::Center);
        }
        if !dialog.menu.rows.is_empty() {
            let size = vec2(width, (menu::size(&dialog.menu).y * unit).min(room.height() * 0.6));
            let area = Rect::from_min_size(pen + vec2(0.0, padding), size);
            menu::draw(canvas, &dialog.menu, area, first_row);
            pen.y = area.bottom();
        }
        Rect::from_min_max(pos2(pen.x - padding, top), Pos2::new(pen.x + width + padding, pen.y + padding))
    };
    // A menu that scrolls does not shrink with the rest, so one try may not be enough.
    let fit = (0..3).fold(1.0, |fit: f32, _| {
        let height = canvas.scaled(fit, |canvas| canvas.measure(|canvas| lay_out(canvas, 0.0)).height());
        fit * (room.height() * 0.96 / height).min(1.0)
    });
    canvas.scaled(fit, |canvas| {
        let size = canvas.measure(|canvas| lay_out(canvas, 0.0)).size();
        let plate = Rect::from_center_size(room.center(), size);
        canvas.plate(plate, canvas.palette.panel, canvas.palette.wall);
        lay_out(canvas, plate.top());
    });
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
