//! A gallery: every shelf by name, and beside or under them the pictures of the one that is selected.

use std::ops::Range;

use eframe::egui::{Align2, Color32, Rect, Vec2, pos2, vec2};
use stackwell_scene::{Block, Card, Field, Menu, Pane, Pick, Picture, Role, Row, Well};

use crate::{backdrop, block, canvas::Canvas, card, events::Target, menu, tiles, well};

// Lengths are in the canvas's units.
const WIDEST: f32 = 1060.0;
const GAP: f32 = 12.0;
const SHELF: Vec2 = vec2(250.0, 50.0);
const LOWEST_SHELF: f32 = 36.0;
/// A narrower shelf has no room for a picture beside its words.
const WITH_COVER: f32 = 150.0;
const NARROWEST_PICTURE: f32 = 78.0;
const DETAILS: f32 = 168.0;

/// `card` tells more of the selected row.
pub(crate) fn draw(canvas: &mut Canvas, menu: &Menu, card: Option<&Card>, room: Rect, pane: &mut Pane) {
    let (unit, shelves) = (canvas.unit, menu.shelves());
    let Some(open) = shelves.iter().find(|shelf| shelf.contains(&menu.selected)) else { return };
    let room = Rect::from_center_size(room.center(), vec2(room.width().min(WIDEST * unit), room.height()));
    let (gap, lowest, count) = (GAP * unit, menu::touchable(canvas, LOWEST_SHELF), shelves.len());
    let (columns, list, rest);
    if room.height() > room.width() * 1.1 {
        columns = 2;
        let height = (count.div_ceil(columns) as f32 * SHELF.y * 1.1 * unit).min(room.height() * 0.5);
        list = room.with_max_y(room.top() + height);
        rest = room.with_min_y(list.bottom() + gap / 2.0);
    } else {
        columns = if count as f32 * lowest <= room.height() { 1 } else { 2 };
        list = room.with_max_x(room.left() + (SHELF.x * unit * columns as f32).min(room.width() * 0.5));
        rest = room.with_min_x(list.right() + gap / columns as f32);
    }
    let in_column = count.div_ceil(columns);
    let size = list.size() / vec2(columns as f32, in_column as f32);
    for (place, rows) in shelves.iter().enumerate() {
        let corner = list.min + size * vec2((place / in_column) as f32, (place % in_column) as f32);
        let area = Rect::from_min_size(corner, size);
        shelf(canvas, menu, rows, area.shrink(2.0 * unit), rows == open);
        canvas.target(area, Target::Shelf(if rows == open { menu.selected } else { rows.start }));
    }

    let rest = rest.shrink(2.0 * unit);
    let details = rest.with_min_y(rest.bottom() - (DETAILS * unit).min(rest.height() * 0.42));
    pictures(canvas, menu, open, rest.with_max_y(details.top() - gap * 0.6));
    card::fill(canvas, &menu.about_selected(card), details, pane);
}

fn shelf(canvas: &mut Canvas, menu: &Menu, rows: &Range<usize>, area: Rect, is_open: bool) {
    let (unit, colours, heading) = (canvas.unit, canvas.palette, &menu.rows[rows.start - 1]);
    let (fill, edge, name, words) = match is_open {
        true => (colours.accent, colours.accent, colours.background, colours.background),
        false => (colours.panel, colours.border, colours.text, colours.muted),
    };
    canvas.plate(area, fill, edge);
    let mut left = area.left() + 8.0 * unit;
    if area.width() >= WITH_COVER * unit {
        let side = (area.height() - 8.0 * unit).min(area.width() * 0.22);
        let square =
            Align2::LEFT_CENTER.anchor_size(pos2(left - 2.0 * unit, area.center().y), Vec2::splat(side));
        cover(canvas, &menu.rows[rows.clone()], square);
        left = square.right() + 8.0 * unit;
    }
    let width = area.right() - left - 5.0 * unit;
    let size = (area.height() / unit * 0.3).min(13.0);
    canvas.letter(&heading.label, size, width, pos2(left, area.center().y - unit), Align2::LEFT_BOTTOM, name);
    let size = (size + 1.0) * (width * 0.97 / canvas.text_width(&heading.help, size + 1.0).max(1.0)).min(1.0);
    canvas.text(&heading.help, size, width, pos2(left, area.center().y + unit), Align2::LEFT_TOP, words);
}

fn stack(field: &Field) -> impl Iterator<Item = &Block> + Clone {
    field.blocks.iter().filter(|block| block.role == Role::Stack)
}

/// A corner of the fullest stack among the first of `rows`, which tells a shelf from the others even when it is tiny.
fn cover(canvas: &mut Canvas, rows: &[Row], square: Rect) {
    let blocks =
        |picture: &&Picture| if let Picture::Well(field, _) = picture { stack(field).count() } else { 0 };
    match rows.iter().take(2).rev().filter_map(|row| row.picture.as_ref()).max_by_key(blocks) {
        Some(Picture::Sign(sign)) => tiles::badge(canvas, sign, square),
        Some(Picture::Well(field, theme)) => canvas.inset(square, theme, |canvas| {
            canvas.fill(square, canvas.palette.well);
            let count = field.width.clamp(1, if field.by_colour { 4 } else { 6 });
            let cell = canvas.thickness(square.width() / f32::from(count) - canvas.pixel / 2.0);
            let corner = canvas.snap_point(square.center() - Vec2::splat(cell * f32::from(count) / 2.0));
            let stack = stack(field).filter(|it| it.x < count);
            let top = stack.clone().map(|it| it.y).max().unwrap_or(0).max(count - 1);
            for each in stack.filter(|it| top - it.y < count) {
                let at = corner + vec2(each.x.into(), (top - each.y).into()) * cell;
                block::draw(canvas, Rect::from_min_size(at, Vec2::splat(cell)), &each.tile, 0.0);
            }
        }),
        None => {}
    }
}

/// The pictures of a shelf side by side, a page at a time.
fn pictures(canvas: &mut Canvas, menu: &Menu, rows: &Range<usize>, mut area: Rect) {
    let unit = canvas.unit;
    let narrowest = (NARROWEST_PICTURE * unit).min(area.height() * 0.6);
    let mut page = rows.clone();
    if rows.len() as f32 * narrowest > area.width() {
        let arrow = 24.0 * unit;
        let ends = [area.with_max_x(area.left() + arrow), area.with_min_x(area.right() - arrow)];
        area = area.shrink2(vec2(arrow, 0.0));
        let most = ((area.width() / narrowest.max(area.height() * 0.36)) as usize).max(1);
        let each = rows.len().div_ceil(rows.len().div_ceil(most));
        let start = menu.selected - (menu.selected - rows.start) % each;
        page = start..rows.end.min(start + each);
        for (end, toward, row) in [(ends[0], Vec2::LEFT, page.start - 1), (ends[1], Vec2::RIGHT, page.end)] {
            if rows.contains(&row) {
                let height = end.height().min(64.0 * unit);
                let button = Rect::from_center_size(end.center(), vec2(end.width() - 2.0 * unit, height));
                canvas.plate(button, canvas.palette.panel, canvas.palette.border);
                canvas.arrow(end.center(), toward * 6.0 * unit, canvas.palette.accent);
                canvas.target(end, Target::Shelf(row));
            }
        }
    }
    let width = (area.width() / page.len() as f32).min(area.height() * 0.9);
    let size = vec2(width, area.height().min(width * 2.6));
    let corner = area.center() - size * vec2(page.len() as f32, 1.0) / 2.0;
    for (place, index) in page.enumerate() {
        let area = Rect::from_min_size(corner + vec2(place as f32 * width, 0.0), size);
        let selected = index == menu.selected;
        picture(
            canvas,
            &menu.rows[index],
            area.shrink2(vec2(3.0, if selected { 0.0 } else { 6.0 }) * unit),
            selected,
        );
        canvas.target(area, Target::Row(index, Pick::Click));
    }
}

fn picture(canvas: &mut Canvas, row: &Row, area: Rect, selected: bool) {
    let (unit, colours) = (canvas.unit, canvas.palette);
    let (fill, edge, ink) = match selected {
        true => (colours.accent, colours.accent, colours.background),
        false => (colours.panel, colours.border, colours.text),
    };
    if selected {
        canvas.plate(area.expand(2.5 * unit), colours.accent.gamma_multiply(0.3), Color32::TRANSPARENT);
    }
    canvas.plate(area, fill, edge);
    let caption = area.with_min_y(area.bottom() - (34.0 * unit).min(area.height() * 0.24));
    let inside = area.shrink(4.0 * unit).with_max_y(caption.top());
    match &row.picture {
        Some(Picture::Sign(sign)) => {
            canvas.fill(inside, tiles::INK);
            tiles::draw_sign(canvas, sign, inside.center(), inside.size().min_elem() * 0.65);
        }
        Some(Picture::Well(field, theme)) => canvas.inset(inside, theme, |canvas| {
            backdrop::swatch(canvas);
            miniature(canvas, field, inside.shrink2(inside.size() * vec2(0.07, 0.06)));
        }),
        None => {}
    }
    let size = (caption.height() / unit * 0.5).min(16.0);
    menu::fitted(
        canvas,
        &row.label,
        size,
        caption.shrink2(vec2(4.0 * unit, 0.0)),
        Align2::CENTER_CENTER,
        ink,
    );
}

fn miniature(canvas: &mut Canvas, field: &Field, area: Rect) {
    // A well leaves room under it for a title, which this one does without.
    let scale = area.width() / 260.0 / canvas.unit;
    let spare = well::TITLE_HEIGHT * canvas.unit * scale;
    let bare = Well { field: Field { headroom: 0, ..field.clone() }, rival: true, ..Well::default() };
    canvas.scaled(scale, |canvas| well::draw(canvas, &bare, area.with_max_y(area.bottom() + spare)));
}
