//! Laying out a whole scene.

use eframe::egui::{Align, Align2, Pos2, Rect, pos2, vec2};
use stackwell_app::scene::{Dialog, Element, Heading, Scene, Well};

use crate::{
    backdrop, bench,
    canvas::Canvas,
    card, hint,
    menu::{self, Scroll},
    palette, sheet, upright, well,
};

/// In units.
const MARGIN: f32 = 16.0;
const GAP: f32 = 20.0;
const CARD_WIDTH: f32 = 290.0;
const NARROWEST_WELL: f32 = 200.0;
const BESIDE_MENU: f32 = 225.0;
const HINTS_HEIGHT: f32 = 38.0;

pub(crate) fn draw(canvas: &mut Canvas, scene: &Scene, scroll: &mut Scroll) {
    let unit = canvas.unit;
    backdrop::draw(canvas);
    let footer = canvas.area.with_min_y(canvas.area.bottom() - HINTS_HEIGHT * unit);
    let mut room = canvas.area.shrink(MARGIN * unit).with_max_y(footer.top());
    let top = room;
    room.min.y += canvas.measure(|canvas| heading(canvas, &scene.heading, top));
    room.max.y -= scene.timeline.as_ref().map_or(0.0, |each| crate::timeline::draw(canvas, each, room));
    scene.demo.iter().for_each(|each| demo(canvas, each, room));
    // After the demo, whose veil would dim it.
    heading(canvas, &scene.heading, top);
    body(canvas, &scene.body, room, &mut scroll.body);
    if let Some(each) = &scene.dialog {
        canvas.veil();
        dialog(canvas, each, canvas.area.with_max_y(footer.top()), &mut scroll.dialog);
    }
    canvas.gradient(footer, palette::PIT.gamma_multiply(0.55), palette::PIT.gamma_multiply(0.8));
    hint::line(canvas, &scene.hints, footer);
    // Pieces enter at the top of a well, so notices keep out of there.
    notices(canvas, &scene.notices, if scene.wells().next().is_some() { Align::BOTTOM } else { Align::TOP });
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
            let text =
                canvas.letter(title, 28.0, room.width() * 0.8, at, Align2::CENTER_CENTER, palette::INK);
            for (edge, outward) in [(text.left_center(), -1.0), (text.right_center(), 1.0)] {
                for (place, opacity) in [(26.0, 1.0), (40.0, 0.55), (54.0, 0.25)] {
                    let square = Rect::from_center_size(
                        edge + vec2(outward * place * unit, 0.0),
                        vec2(10.0, 10.0) * unit,
                    );
                    canvas.fill(square, palette::AMBER.gamma_multiply(opacity));
                }
            }
            66.0 * unit
        }
    }
}

/// Draws a well to the right of the menu in the middle of `room`, or in a tall room dimly behind it.
fn demo(canvas: &mut Canvas, demo: &Well, room: Rect) {
    let beside = room.with_min_x(room.center().x + BESIDE_MENU * canvas.unit);
    if beside.width() >= 0.6 * NARROWEST_WELL * canvas.unit {
        let width = well::width(canvas, demo, room.height()).min(beside.width());
        well::draw(canvas, demo, beside.with_max_x(beside.left() + width));
    } else if room.height() > room.width() {
        well::draw(canvas, demo, room);
        canvas.veil();
    }
}

/// The width that an element needs, and the width that it would like.
fn widths(canvas: &Canvas, element: &Element, height: f32) -> (f32, f32) {
    let unit = canvas.unit;
    match element {
        Element::Menu(each) => (menu::size(each).x * unit * 0.85, menu::size(each).x * unit),
        Element::Card(_) => (CARD_WIDTH * unit * 0.85, CARD_WIDTH * unit),
        Element::Sheet(_) => (CARD_WIDTH * unit, sheet::WIDTH * unit),
        Element::Bench(..) => (bench::WIDTHS.0 * unit, bench::WIDTHS.1 * unit),
        Element::Well(each) => {
            let liked = well::width(canvas, each, height);
            (liked.min(NARROWEST_WELL * unit), liked)
        }
    }
}

fn body(canvas: &mut Canvas, elements: &[Element], room: Rect, first_row: &mut usize) {
    if upright::draw(canvas, elements, room, first_row) {
        return;
    }
    let gap = GAP * canvas.unit;
    let mut columns: Vec<_> =
        elements.iter().map(|each| (each, widths(canvas, each, room.height()))).collect();
    let total = |columns: &[(&Element, (f32, f32))]| {
        columns
            .iter()
            .fold((-gap, -gap), |sum, (_, (needed, liked))| (sum.0 + needed + gap, sum.1 + liked + gap))
    };
    while total(&columns).0 > room.width()
        && let Some(last_card) = columns.iter().rposition(|(each, _)| matches!(each, Element::Card(_)))
    {
        columns.remove(last_card);
    }
    let (needed, liked) = total(&columns);
    let share = ((room.width() - needed) / (liked - needed).max(1.0)).clamp(0.0, 1.0);
    let squeeze = (room.width() / needed.max(1.0)).min(1.0);
    let mut x = room.center().x - liked.min(room.width()) / 2.0;
    for (element, (needed, liked)) in columns {
        let width = (needed + (liked - needed) * share) * squeeze;
        let area = Rect::from_min_size(pos2(x, room.top()), vec2(width, room.height()));
        match element {
            Element::Menu(each) => menu::draw(canvas, each, area, first_row),
            Element::Bench(well, card) => bench::draw(canvas, well, card, area),
            Element::Well(each) => well::draw(canvas, each, area),
            Element::Sheet(each) => sheet::draw(canvas, each, area),
            Element::Card(each) => {
                let fit = (area.height() / card::height(canvas, each, width)).min(1.0);
                canvas.scaled(fit, |canvas| card::draw(canvas, each, area.min, width));
            }
        }
        x += width + gap * squeeze;
    }
}

fn dialog(canvas: &mut Canvas, dialog: &Dialog, room: Rect, first_row: &mut usize) {
    let mut lay_out = |canvas: &mut Canvas, top: f32| {
        let unit = canvas.unit;
        let padding = 24.0 * unit;
        let width = ((menu::size(&dialog.menu).x - 140.0) * unit).min(room.width() - 3.0 * padding);
        let mut pen = pos2(room.center().x - width / 2.0, top + padding);
        let centre = pen + vec2(width / 2.0, 0.0);
        pen.y += canvas
            .letter(&dialog.card.title, 26.0, width, centre, Align2::CENTER_TOP, palette::AMBER)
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
        canvas.plate(plate, palette::PANEL, palette::WALL);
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
        canvas.plate(plate, palette::PANEL, palette::TEAL);
        canvas.place(text, plate.center(), Align2::CENTER_CENTER, palette::INK);
        at.y -= edge.to_sign() * (plate.height() + 6.0 * unit);
    }
}
