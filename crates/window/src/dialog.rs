//! A box over the body. Its menu goes under its card, or in a short room beside it, and neither shrinks to fit.

use eframe::egui::{Align, Align2, Rect, pos2, vec2};
use stackwell_scene::{Dialog, Item, Scroll};

use crate::{canvas::Canvas, card, menu, pane, scene};

// Lengths are in the canvas's units.
const FOR_TABLE: f32 = 620.0;
const FOR_CARD: f32 = 380.0;
/// The width of a menu that stands beside the card.
const FOR_MENU: f32 = 280.0;
/// The most of the height that a menu takes from a card that does not fit over it.
const MENU_SHARE: f32 = 0.45;

pub(crate) fn draw(canvas: &mut Canvas, dialog: &Dialog, room: Rect, scroll: &mut Scroll) {
    let Dialog { card, menu } = dialog;
    let unit = canvas.unit;
    let padding = if scene::is_cramped(canvas) { 13.0 } else { 24.0 } * unit;
    let most = room.shrink(6.0 * unit + padding).size();
    let has_table = card.items.iter().any(|item| matches!(item, Item::Table(_)));
    let for_card = if has_table { FOR_TABLE } else { FOR_CARD } * unit;
    let gap = if menu.rows.is_empty() { 0.0 } else { padding };
    let words =
        |canvas: &mut Canvas, width: f32| canvas.measure(|canvas| contents(canvas, dialog, 0.0, 0.0, width));

    let mut width =
        if card.items.is_empty() { (menu::width(menu) - 140.0) * unit } else { for_card }.min(most.x);
    let fits = words(canvas, width) + gap + menu::least_height(canvas, menu, width) <= most.y;
    let (size, upper, lower);
    if !fits && most.x > most.y && !card.items.is_empty() && !menu.rows.is_empty() {
        let beside = (FOR_MENU * unit).min(most.x * 0.42);
        width = for_card.min(most.x - beside - gap);
        let rows = menu::height(canvas, menu, beside).min(most.y);
        size = vec2(width + gap + beside, words(canvas, width).max(rows).min(most.y));
        upper = Rect::from_min_size(pos2(0.0, 0.0), vec2(width, size.y));
        lower = Rect::from_min_size(pos2(width + gap, (size.y - rows) / 2.0), vec2(beside, rows));
    } else {
        // Buttons that do not fit in one column are given the width for two.
        width = if fits { width } else { width.max(menu::width(menu) * unit).min(most.x) };
        let above = words(canvas, width);
        let rows = menu::height(canvas, menu, width).min((most.y - above - gap).max(most.y * MENU_SHARE));
        let area = Rect::from_min_size(pos2(0.0, 0.0), vec2(width, rows));
        let rows =
            if gap > 0.0 { canvas.measure(|canvas| menu::draw(canvas, menu, area, &mut 0)) } else { 0.0 };
        size = vec2(width, (above + gap + rows).min(most.y));
        upper = Rect::from_min_size(pos2(0.0, 0.0), vec2(width, size.y - rows - gap));
        lower = Rect::from_min_size(pos2(0.0, size.y - rows), vec2(width, rows + 0.5));
    }

    let inside = Rect::from_center_size(room.center(), size);
    canvas.plate(inside.expand(padding), canvas.palette.panel, canvas.palette.wall);
    let [upper, lower] = [upper, lower].map(|part| part.translate(inside.min.to_vec2()));
    let scale = pane::scale(canvas, upper.height(), |canvas| words(canvas, width));
    canvas.scaled(scale, |canvas| {
        let height = words(canvas, width);
        pane::draw(canvas, &mut scroll.pane, upper.expand2(vec2(10.0 * unit, 0.0)), height, |canvas, top| {
            contents(canvas, dialog, upper.left(), top, width);
        });
    });
    if gap > 0.0 {
        menu::draw(canvas, menu, lower, &mut scroll.dialog);
    }
}

/// Draws the title and the card's items, and returns their height.
fn contents(canvas: &mut Canvas, Dialog { card, .. }: &Dialog, left: f32, top: f32, width: f32) -> f32 {
    let (size, gap) = if scene::is_cramped(canvas) { (20.0, 12.0) } else { (26.0, 22.0) };
    let mut y = top + 3.0 * canvas.unit;
    if !card.title.is_empty() {
        let at = pos2(left + width / 2.0, y);
        y += canvas.letter(&card.title, size, width, at, Align2::CENTER_TOP, canvas.palette.accent).height();
        y += if card.items.is_empty() { 0.0 } else { gap * canvas.unit };
    }
    y + card::items(canvas, &card.items, pos2(left, y), width, Align::Center) + 3.0 * canvas.unit - top
}
